//! Tells which of the tiles that an actor senses are one zone.

use alloc::vec::Vec;

use super::TileEdit;
use super::sensed::{Sensed, Zone, kind_of};
use crate::spatial::SearchMask;
use crate::store::{Cell, Material, Order, Store, Tile, TileLayer, Zones};

/// What is known of the zones of each layer, by its slot, and each material. Sorted.
#[derive(Debug, Default)]
struct KnownZones(Vec<((u32, Material), Zones)>);

impl KnownZones {
    fn get(&mut self, slot: u32, layer: &TileLayer, material: Material) -> &mut Zones {
        let key = (slot, material);
        let index = self.0.binary_search_by_key(&key, |it| it.0).unwrap_or_else(|index| {
            self.0.insert(index, (key, Zones::new(layer, material)));
            index
        });
        &mut self.0[index].1
    }
}

/// It must be told of every change to a layer's cells or palette.
#[derive(Debug, Default)]
pub(crate) struct ZoneCache {
    known: KnownZones,
    /// Each actor with a cell that it senses, and the first such cell of the same zone.
    members: Vec<((Order, Zone), Cell)>,
    cells: Vec<Cell>,
}

impl ZoneCache {
    /// Has all the tiles of one zone that an actor senses in `lists` go by the first of their cells.
    pub(super) fn merge<T: AsMut<Sensed>>(&mut self, store: &Store, lists: &mut [&mut [T]]) {
        let Self { known, members, cells } = self;
        members.clear();
        for item in lists.iter_mut().flat_map(|list| list.iter_mut()) {
            if let pair @ (_, Zone::Merged { first, .. }) = item.as_mut().pair {
                members.push((pair, first));
            }
        }
        if members.len() < 2 {
            return;
        }
        members.sort_unstable_by_key(|it| it.0);
        members.dedup_by_key(|it| it.0);
        for alike in members.chunk_by_mut(|a, b| kind_of(a.0) == kind_of(b.0)) {
            let [((_, Zone::Merged { layer, material, .. }), _), _, ..] = *alike else { continue };
            let tiles = &store.layers()[layer].tiles;
            cells.clear();
            cells.extend(alike.iter().map(|it| it.1));
            let firsts = known.get(layer, tiles, material).partition(tiles, cells);
            alike.iter_mut().zip(firsts).for_each(|(member, &first)| member.1 = cells[first]);
        }
        for item in lists.iter_mut().flat_map(|list| list.iter_mut()) {
            let pair = &mut item.as_mut().pair;
            if let Ok(index) = members.binary_search_by_key(pair, |it| it.0)
                && let Zone::Merged { first, .. } = &mut pair.1
            {
                *first = members[index].1;
            }
        }
    }

    /// Whether an edit from the first tile to the second may split or join zones that are sensed.
    pub(super) fn may_reshape(&mut self, store: &Store, edit: TileEdit) -> bool {
        let TileEdit { layer: slot, cell, tiles: edit } = edit;
        let layer = &store.layers()[slot].tiles;
        materials(layer, edit).any(|material| {
            store.grid().may_have(SearchMask::sensers(material.groups))
                && self.known.get(slot, layer, material).may_reshape(layer, cell, edit)
        })
    }

    /// Takes note that the second tile has replaced the first.
    pub(super) fn note_edit(&mut self, store: &Store, edit: TileEdit) {
        let TileEdit { layer: slot, cell, tiles: edit } = edit;
        let layer = &store.layers()[slot].tiles;
        for ((of_slot, material), zones) in &mut self.known.0 {
            if *of_slot == slot && materials(layer, edit).any(|it| it == *material) {
                zones.note_edit(layer, cell, edit);
            }
        }
    }

    /// For a layer that is removed, or whose palette changes.
    pub(crate) fn forget_layer(&mut self, slot: u32) {
        self.known.0.retain(|((of_slot, _), _)| *of_slot != slot);
    }

    /// Keeps only what will still hold when `new` has replaced `old`.
    pub(crate) fn carry_over(&mut self, old: &Store, new: &Store) {
        self.known.0.retain_mut(|&mut ((slot, _), ref mut zones)| {
            let Some(layer) = new.layers.get(old.layers.handle(slot)) else { return false };
            let (old, new) = (&old.layers[slot].tiles, &layer.tiles);
            if !old.shares_cells_with(new) {
                zones.forget_cells();
            }
            old.shares_palette_with(new)
        });
    }
}

fn materials(layer: &TileLayer, tiles: [Option<Tile>; 2]) -> impl Iterator<Item = Material> {
    tiles.into_iter().flatten().flat_map(|tile| layer.parts(tile)).filter_map(|it| it.material())
}
