//! Which cells of a layer are one zone: the connected components of the tiles that merge.
//!
//! No layer stores them. The cells under one actor nearly always join each other, which settles the
//! matter. Only when they do not is the layer searched, and what the search learns is cached.

mod adjacency;
mod flood;

use alloc::vec::Vec;

use adjacency::Adjacency;
use flood::Flood;

use super::layer::{Cell, TileLayer};
use super::palette::{Tile, TilePart};
use crate::groups::Groups;

/// What parts must have in common to merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material {
    pub(crate) groups: Groups,
    pub(crate) tag: u64,
}

impl Material {
    #[inline]
    fn parts(self, layer: &TileLayer, tile: Tile) -> impl Iterator<Item = &TilePart> {
        layer.parts(tile).iter().filter(move |part| part.material() == Some(self))
    }

    #[inline]
    fn is_in(self, layer: &TileLayer, tile: Tile) -> bool {
        self.parts(layer, tile).next().is_some()
    }
}

impl TilePart {
    /// `None` if it merges with nothing.
    #[inline]
    pub(crate) fn material(&self) -> Option<Material> {
        (!self.each_cell).then_some(Material { groups: self.groups, tag: self.tag })
    }
}

/// The zones of one material in one layer. It is a cache: no answer depends on what it holds, so
/// long as it is told of every edit. It is good for one palette.
#[derive(Debug)]
pub(crate) struct Zones {
    adjacency: Adjacency,
    flood: Flood,
    /// The cells round one that is edited.
    ring: Vec<Cell>,
    /// For each cell of a list, the index of one that it is joined to: its own, or a lower.
    parents: Vec<usize>,
    /// The flood's number for a zone, and the index of a cell in it.
    seeds: Vec<(usize, usize)>,
}

impl Zones {
    pub(crate) fn new(layer: &TileLayer, material: Material) -> Self {
        Self {
            adjacency: Adjacency::new(layer, material),
            flood: Flood::default(),
            ring: Vec::new(),
            parents: Vec::new(),
            seeds: Vec::new(),
        }
    }

    /// For each of `cells`, the index of the first of them that is in the same zone. They are
    /// sorted and distinct, and all hold the material.
    pub(crate) fn partition(&mut self, layer: &TileLayer, cells: &[Cell]) -> &[usize] {
        let Self { adjacency, flood, parents, seeds, .. } = self;
        join_among(adjacency, layer, cells, parents);
        if parents.iter().any(|&first| first != 0) {
            flood.trim(layer);
            seeds.clear();
            let firsts = (0..cells.len()).filter(|&index| parents[index] == index);
            seeds.extend(firsts.map(|index| (flood.seed(cells[index]), index)));
            flood.tell_apart(adjacency, layer, seeds);
            for zone in seeds.chunk_by(|a, b| a.0 == b.0) {
                zone.iter().for_each(|&(_, index)| parents[index] = zone[0].1);
            }
            flatten(parents);
        }
        parents
    }

    /// Whether to replace `old` in `cell` with `new` may split a zone or join two.
    pub(crate) fn may_reshape(
        &mut self,
        layer: &TileLayer,
        cell: Cell,
        [old, new]: [Option<Tile>; 2],
    ) -> bool {
        !self.adjacency.are_alike(layer, old, new)
            && (self.may_bridge(layer, cell, old) || self.may_bridge(layer, cell, new))
    }

    /// Takes note that `new` has replaced `old` in `cell`.
    pub(crate) fn note_edit(
        &mut self,
        layer: &TileLayer,
        cell: Cell,
        [old, new]: [Option<Tile>; 2],
    ) {
        if self.flood.is_empty() || self.adjacency.are_alike(layer, old, new) {
            return;
        }
        if self.may_bridge(layer, cell, old) {
            return self.forget_cells();
        }
        self.flood.remove(cell);
        if let Some(new) = self.adjacency.holding(layer, new) {
            self.adjacency.neighbors(layer, cell, new, |next| self.flood.extend(next, cell));
        }
    }

    /// For when any of the layer's cells may have changed.
    pub(crate) fn forget_cells(&mut self) {
        self.flood.clear();
    }

    /// Whether `tile` in `cell` has neighbours that are not joined close by without it.
    fn may_bridge(&mut self, layer: &TileLayer, cell: Cell, tile: Option<Tile>) -> bool {
        let Self { adjacency, ring, parents, .. } = self;
        let Some(tile) = adjacency.holding(layer, tile) else { return false };
        ring.clear();
        layer.search(&adjacency.surroundings(layer, cell), |other, tile| {
            if other != cell && adjacency.material.is_in(layer, tile) {
                ring.push(other);
            }
        });
        ring.sort_unstable();
        join_among(adjacency, layer, ring, parents);
        let (mut first, mut are_apart) = (None, false);
        adjacency.neighbors(layer, cell, tile, |next| {
            if let Ok(index) = ring.binary_search(&next) {
                are_apart |= *first.get_or_insert(parents[index]) != parents[index];
            }
        });
        are_apart
    }
}

/// Union-find among sorted `cells` alone. Each gets the index of the first that it is joined to.
fn join_among(
    adjacency: &mut Adjacency,
    layer: &TileLayer,
    cells: &[Cell],
    parents: &mut Vec<usize>,
) {
    parents.clear();
    parents.extend(0..cells.len());
    for (index, &cell) in cells.iter().enumerate().skip(1) {
        let Some(tile) = layer.tile(cell) else { continue };
        adjacency.neighbors(layer, cell, tile, |next| {
            if next < cell
                && let Ok(earlier) = cells[..index].binary_search(&next)
            {
                let [a, b] = [earlier, index].map(|it| root(parents, it));
                parents[a.max(b)] = a.min(b);
            }
        });
    }
    flatten(parents);
}

/// Points each straight at its root, given that no parent comes after its child.
fn flatten(parents: &mut [usize]) {
    for index in 0..parents.len() {
        parents[index] = parents[parents[index]];
    }
}

/// The find of union-find, with path halving.
fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
