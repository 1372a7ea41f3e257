//! The broad phase of a world: what passes a filter, in an area or along a line.

use super::filter::Filter;
use super::neighbours::NeighbourList;
use super::stored_body::StoredBody;
use super::tiles::{Board, Cell, OtherParts, Tile, TileLayer};
use super::{Candidate, ColliderKey, Movable, Store};
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, SweptAabb};
use crate::mover::MoverDef;
use crate::spatial::SearchMask;

/// Up to this many layers, looking at each is quicker than their grid.
pub(super) const FEW_LAYERS: u32 = 3;

/// A search lists up to this many layers or bodies before it visits them. More take a slower way.
pub(super) const MOST_NEAR: usize = 8;

pub(crate) type NearSlots = [u32; MOST_NEAR];

/// A board, with its layer and the slot of that.
type LayerBoard<'a> = (u32, &'a TileLayer, Board<'a>);

impl Store {
    /// Whether anything at all may be in one of `groups`.
    #[inline]
    pub(crate) fn may_have(&self, groups: Groups) -> bool {
        self.may_have_bodies(groups) || self.layer_grid.may_have(SearchMask::members(groups))
    }

    /// Visits what passes `filter` and has bounds that overlap `area`, in no useful order.
    #[inline(always)]
    pub(crate) fn search<'a>(
        &'a self,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        self.search_tiles(area, filter, &mut visit);
        self.search_bodies(
            area,
            filter,
            #[inline(always)]
            |slot| visit(self.candidate(slot)),
        );
    }

    #[inline(always)]
    pub(crate) fn search_tiles<'a>(
        &'a self,
        area: &Bounds,
        filter: Filter,
        visit: &mut impl FnMut(Candidate<'a>),
    ) {
        for (slot, layer) in self.layers_near(|| *area, filter) {
            search_layer(slot, layer, area, filter, visit);
        }
    }

    /// The same for one layer or body.
    #[inline]
    pub(crate) fn search_within<'a>(
        &'a self,
        movable: Movable,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        match movable {
            Movable::Layer(slot) if self.layers[slot].offers(filter.groups) => {
                search_layer(slot, &self.layers[slot].tiles, area, filter, &mut visit)
            }
            Movable::Body(slot)
                if self[slot].enabled
                    && filter.groups.intersects(self[slot].groups)
                    && self[slot].bounds().overlaps(area)
                    && self.admits(filter, slot) =>
            {
                visit(self.candidate(slot))
            }
            _ => {}
        }
    }

    /// The same for the bodies that are no actors.
    #[inline]
    pub(crate) fn search_scenery_bodies(
        &self,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(u32),
    ) {
        self.grid.search_scenery(area, SearchMask::members(filter.groups), |slot| {
            if self.bodies[slot].bounds().overlaps(area) && self.admits(filter, slot) {
                visit(slot);
            }
        });
    }

    /// Visits the actors that overlap `area`, whatever their groups.
    #[inline]
    pub(crate) fn search_actors(
        &self,
        area: &Bounds,
        mut visit: impl FnMut(u32, &StoredBody, &MoverDef),
    ) {
        self.grid.search(area, SearchMask::ACTORS, |slot| {
            let actor = &self.bodies[slot];
            if let Some(def) = self.def(actor).filter(|_| actor.bounds().overlaps(area)) {
                visit(slot, actor, def);
            }
        });
    }

    /// Whether any actor at all may sense the body in `slot`.
    #[inline(always)]
    pub(crate) fn may_be_sensed(&self, slot: u32) -> bool {
        self.grid.may_have(SearchMask::sensers(self.bodies[slot].groups))
    }

    #[inline(always)]
    pub(crate) fn search_bodies(&self, area: &Bounds, filter: Filter, mut visit: impl FnMut(u32)) {
        if !self.may_have_bodies(filter.groups) {
            return;
        }
        let mut room = NearSlots::default();
        let Some(near) = self.list_bodies(area, filter.groups, filter.except, &mut room) else {
            return self.search_many_bodies(area, filter, &mut visit);
        };
        for &slot in near {
            if self.admits(filter, slot) {
                visit(slot);
            }
        }
    }

    /// The bodies in any of `groups` with bounds that overlap `area`, unless they are many. With no visitor in
    /// it, the search keeps to registers.
    #[inline(never)]
    pub(crate) fn list_bodies<'a>(
        &self,
        area: &Bounds,
        groups: Groups,
        asker: Option<BodyId>,
        room: &'a mut NearSlots,
    ) -> Option<&'a [u32]> {
        let list = self.neighbours_of(asker, area, groups);
        let Some(listed) = list.and_then(|list| self.listed_bodies(list, area, groups)) else {
            return self.list_bodies_from_grid(area, groups, room);
        };
        let mut count = 0;
        for slot in listed {
            room[count % MOST_NEAR] = slot;
            count += 1;
        }
        if self.grid.groups_of_actors().intersects(groups) {
            count = self.add_actors(area, groups, room, count);
        }
        (count < MOST_NEAR).then(|| &room[..count])
    }

    /// The same for all but actors, from a `list` that covers the search, unless that has given up.
    #[inline(always)]
    pub(crate) fn listed_bodies<'a>(
        &self,
        list: NeighbourList<'a>,
        area: &Bounds,
        groups: Groups,
    ) -> Option<impl Iterator<Item = u32> + Clone> {
        let listed = list.bodies_near(area)?.filter(move |&slot| {
            self[slot].groups.intersects(groups) & self[slot].bounds().overlaps(area)
        });
        debug_assert_eq!(listed.clone().count(), {
            let mut count = 0;
            self.search_scenery_bodies(area, Filter::new(groups), |_| count += 1);
            count
        });
        Some(listed)
    }

    /// To a `room` that has `count` bodies. Returns the new count.
    #[inline(never)]
    fn add_actors(
        &self,
        area: &Bounds,
        groups: Groups,
        room: &mut NearSlots,
        mut count: usize,
    ) -> usize {
        self.grid.search_actors(area, SearchMask::members(groups), |slot| {
            room[count % MOST_NEAR] = slot;
            count += usize::from(self.bodies[slot].bounds().overlaps(area));
        });
        count
    }

    #[inline(never)]
    fn list_bodies_from_grid<'a>(
        &self,
        area: &Bounds,
        groups: Groups,
        room: &'a mut NearSlots,
    ) -> Option<&'a [u32]> {
        let mut count = 0;
        self.grid.search(
            area,
            SearchMask::members(groups),
            #[inline(always)]
            |slot| {
                room[count % MOST_NEAR] = slot;
                count += usize::from(self.bodies[slot].bounds().overlaps(area));
            },
        );
        (count < MOST_NEAR).then(|| &room[..count])
    }

    #[inline(always)]
    fn neighbours_of(
        &self,
        asker: Option<BodyId>,
        area: &Bounds,
        groups: Groups,
    ) -> Option<NeighbourList<'_>> {
        self.neighbours(asker?.0.slot, area, groups)
    }

    #[inline(never)]
    fn search_many_bodies(&self, area: &Bounds, filter: Filter, visit: &mut dyn FnMut(u32)) {
        self.grid.search(area, SearchMask::members(filter.groups), |slot| {
            if self.bodies[slot].bounds().overlaps(area) && self.admits(filter, slot) {
                visit(slot);
            }
        });
    }

    /// Visits what passes `filter` and may be touched by `swept`. `visit` returns the moment after
    /// which nothing matters any more, 1 to see everything.
    #[inline(always)]
    pub(crate) fn search_along<'a>(
        &'a self,
        swept: &SweptAabb,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>) -> f64,
    ) {
        let mut limit = 1.0;
        for (slot, layer) in self.layers_near(|| swept.area(), filter) {
            layer.search_along(swept, limit, |cell, tile| {
                for found in parts_at(slot, layer, cell, tile, filter) {
                    limit = visit(found);
                }
                limit
            });
        }
        self.search_bodies_along(swept, filter, limit, visit);
    }

    #[inline]
    pub(super) fn search_bodies_along<'a>(
        &'a self,
        swept: &SweptAabb,
        filter: Filter,
        mut limit: f64,
        mut visit: impl FnMut(Candidate<'a>) -> f64,
    ) {
        let area = swept.area();
        self.grid.search_along(swept, SearchMask::members(filter.groups), limit, |slot| {
            if self.bodies[slot].bounds().overlaps(&area) && self.admits(filter, slot) {
                limit = visit(self.candidate(slot));
            }
            limit
        });
    }

    #[inline]
    pub(crate) fn may_have_bodies(&self, groups: Groups) -> bool {
        self.grid.may_have(SearchMask::members(groups))
    }

    /// At least the layers that are switched on, touch `area` and have a tile in any of the filter's groups.
    #[inline(always)]
    pub(crate) fn layers_near(
        &self,
        area: impl FnOnce() -> Bounds,
        Filter { groups, except, .. }: Filter,
    ) -> impl Iterator<Item = (u32, &TileLayer)> {
        let (mut near, all) = ([0; MOST_NEAR], self.layers.slot_count());
        let listed = if all > FEW_LAYERS {
            self.list_layers(&area(), groups, except, &mut near)
        } else {
            None
        };
        (0..listed.unwrap_or(all)).filter_map(move |index| {
            let slot = if listed.is_some() { near[index as usize % MOST_NEAR] } else { index };
            let layer = self.layers.in_slot(slot)?;
            layer.offers(groups).then_some((slot, &layer.tiles))
        })
    }

    /// A layer with plain blocks or planks in `area`, if there is any, and all other tiles there. It looks
    /// at the layers that have any of `groups`, and declines with `None` if those are many.
    /// Any `list` covers the search.
    #[inline(always)]
    pub(crate) fn board_in(
        &self,
        area: &Bounds,
        groups: Groups,
        list: Option<NeighbourList<'_>>,
    ) -> Option<(Option<LayerBoard<'_>>, OtherParts)> {
        let mut room: NearSlots = core::array::from_fn(|it| it as u32);
        let near = match (self.layers.slot_count(), list.and_then(NeighbourList::layers)) {
            (few @ ..=FEW_LAYERS, _) => &room[..few as usize],
            (_, Some(listed)) => listed,
            (_, None) => {
                let count = self.list_layers_from_grid(area, groups, &mut room)?;
                room.get(..count as usize)?
            }
        };
        let (mut found, mut others) = (None, OtherParts::NONE);
        for &slot in near {
            if let Some(layer) = self.layers.in_slot(slot).filter(|it| it.offers(groups)) {
                let board = layer.tiles.board(area);
                others = others.and(board.others);
                match found {
                    _ if board.blocks | board.planks == 0 => {}
                    None => found = Some((slot, &layer.tiles, board)),
                    Some(_) => others = others.and(OtherParts::boxes(layer.tiles.groups)),
                }
            }
        }
        Some((found, others))
    }

    /// [`board_in`](Self::board_in), for a world that has no more than one layer.
    #[inline(always)]
    pub(crate) fn only_board_in(
        &self,
        area: &Bounds,
        groups: Groups,
    ) -> (Option<LayerBoard<'_>>, OtherParts) {
        debug_assert!(self.layers.slot_count() <= 1);
        let Some((slot, layer)) = self.only_layer(groups) else { return (None, OtherParts::NONE) };
        let board = layer.board(area);
        ((board.blocks | board.planks != 0).then_some((slot, layer, board)), board.others)
    }

    /// The world's layer, if it has just one, and that is switched on and has a tile in any of `groups`.
    #[inline(always)]
    pub(super) fn only_layer(&self, groups: Groups) -> Option<(u32, &TileLayer)> {
        let layer = self.layers.in_slot(0).filter(|_| self.layers.slot_count() == 1)?;
        layer.offers(groups).then_some((0, &layer.tiles))
    }

    /// Returns how many there are, unless they do not fit. Some may have been moved away or removed.
    #[inline(never)]
    fn list_layers(
        &self,
        area: &Bounds,
        groups: Groups,
        asker: Option<BodyId>,
        near: &mut NearSlots,
    ) -> Option<u32> {
        let Some(listed) = self.neighbours_of(asker, area, groups).and_then(|it| it.layers())
        else {
            return self.list_layers_from_grid(area, groups, near);
        };
        debug_assert!({
            let mut all = NearSlots::default();
            self.list_layers_from_grid(area, groups, &mut all)
                .is_some_and(|it| all[..it as usize].iter().all(|it| listed.contains(it)))
        });
        near.iter_mut().zip(listed).for_each(|(place, &slot)| *place = slot);
        Some(listed.len() as u32)
    }

    #[inline(never)]
    pub(super) fn list_layers_from_grid(
        &self,
        area: &Bounds,
        groups: Groups,
        near: &mut NearSlots,
    ) -> Option<u32> {
        let mut count = 0;
        self.layer_grid.search(area, SearchMask::members(groups), |slot| {
            if self.layers[slot].tiles.bounds().is_some_and(|it| it.touches(area)) {
                near[count % MOST_NEAR] = slot;
                count += 1;
            }
        });
        (count <= MOST_NEAR).then_some(count as u32)
    }

    #[inline]
    fn admits(&self, filter: Filter, slot: u32) -> bool {
        filter.except.is_none_or(|asker| !self.ignore_each_other(asker.0.slot, slot))
            && self.bodies[slot].height.overlaps(filter.height)
    }
}

#[inline(always)]
fn search_layer<'a>(
    slot: u32,
    layer: &'a TileLayer,
    area: &Bounds,
    filter: Filter,
    visit: &mut impl FnMut(Candidate<'a>),
) {
    layer.search(
        area,
        #[inline(always)]
        |cell, tile| {
            for found in parts_at(slot, layer, cell, tile, filter) {
                if found.shape.bounds.overlaps(area) {
                    visit(found);
                }
            }
        },
    );
}

#[inline(always)]
fn parts_at(
    slot: u32,
    layer: &TileLayer,
    cell: Cell,
    tile: Tile,
    Filter { groups, height, .. }: Filter,
) -> impl Iterator<Item = Candidate<'_>> {
    let corner = layer.corner_of(cell);
    let parts = layer.parts(tile).iter().enumerate();
    let parts = parts
        .filter(move |(_, part)| part.groups.intersects(groups) && part.height.overlaps(height));
    parts.map(move |(number, part)| Candidate {
        key: ColliderKey::Tile { layer: slot, cell, tile, part: number as u32 },
        shape: part.shape.view(corner),
        role: part.role,
        groups: part.groups,
    })
}
