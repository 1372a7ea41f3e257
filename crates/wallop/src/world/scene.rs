//! What a world stores, and the searches that everything else is built on.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::gaits::Gaits;
use super::stored::{Order, StoredBody};
use crate::grid::Probe;
use crate::index::{Index, Marks};
use crate::settings::Gait;
use crate::shape::{Geometry, ShapeView};
use crate::slots::Slots;
use crate::state::checksum_by_fields;
use crate::tiles::TilePart;
use crate::{
    BodyId, Bounds, Cell, Collider, Error, Filter, Groups, LayerId, Role, Thing, Tile, TileLayer,
    Units,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredLayer {
    pub(crate) tiles: TileLayer,
    pub(crate) enabled: bool,
    pub(crate) order: Order,
}

checksum_by_fields!(StoredLayer: tiles, enabled, order);

/// The order of results that tie: layers before bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Tile(Order, Cell, u32),
    Body(Order),
}

/// Where a collider is stored. It is good until the world next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Body(u32),
    Tile { layer: u32, cell: Cell, tile: Tile, part: u32 },
}

/// What a search turns up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<'a> {
    pub(crate) source: Source,
    pub(crate) shape: ShapeView<'a>,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
}

impl Found<'_> {
    #[inline]
    pub(crate) fn moved(mut self, by: Units) -> Self {
        self.shape.bounds = self.shape.bounds.moved(by);
        self
    }
}

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub(crate) bodies: Slots<StoredBody>,
    pub(crate) layers: Slots<StoredLayer>,
    pub(super) shapes: Arc<Slots<Arc<Geometry>>>,
    pub(super) gaits: Gaits,
    /// Holds the bodies that are switched on.
    pub(super) index: Index,
    /// The slots of bodies that ignore each other: sorted, and each pair the lower slot first.
    pub(super) ignoring: Vec<[u32; 2]>,
    pub(super) added: u64,
}

impl Scene {
    #[inline]
    pub(crate) fn body(&self, id: BodyId, argument: &'static str) -> Result<&StoredBody, Error> {
        self.bodies.get(id.0).ok_or(Error::StaleHandle { argument })
    }

    #[inline]
    pub(crate) fn actor(&self, id: BodyId) -> Result<(&StoredBody, &Gait), Error> {
        let body = self.body(id, "actor")?;
        Ok((body, self.gait(body).ok_or(Error::NotAnActor { argument: "actor" })?))
    }

    /// Every actor has one, and nothing else does.
    #[inline(always)]
    pub(crate) fn gait(&self, body: &StoredBody) -> Option<&Gait> {
        body.gait().map(|slot| &self.gaits[slot])
    }

    #[inline(always)]
    pub(super) fn senses(&self, body: &StoredBody) -> Groups {
        self.gait(body).map_or(Groups::NONE, |gait| gait.senses)
    }

    /// A rectangle has none.
    #[inline(always)]
    pub(super) fn geometry(&self, body: &StoredBody) -> Option<&Geometry> {
        body.geometry().map(|slot| &*self.shapes[slot])
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> BodyId {
        BodyId(self.bodies.handle(slot))
    }

    pub(crate) fn layer(&self, id: LayerId) -> Result<&StoredLayer, Error> {
        self.layers.get(id.0).ok_or(Error::StaleHandle { argument: "layer" })
    }

    pub(crate) fn checked(&self, filter: impl Into<Filter>) -> Result<Filter, Error> {
        let filter = filter.into();
        filter.except.map(|body| self.body(body, "filter")).transpose()?;
        Ok(filter)
    }

    pub(super) fn next_order(&mut self, key: i64) -> Order {
        self.added += 1;
        Order { key, added: self.added }
    }

    /// Changes a body in any way, and files it afresh.
    pub(crate) fn edit_body(&mut self, slot: u32, change: impl FnOnce(&mut StoredBody)) {
        self.index.remove(slot);
        change(&mut self.bodies[slot]);
        let body = &self.bodies[slot];
        if body.enabled {
            let senses = self.senses(body);
            let marks =
                Marks { member_of: body.groups, senses, is_actor: body.role == Role::Actor };
            self.index.insert(slot, &body.bounds(), marks);
        }
    }

    /// Moves a body to `bounds`, which are of its size.
    #[inline(always)]
    pub(crate) fn place(&mut self, slot: u32, bounds: Bounds) {
        self.bodies[slot].set_bounds(bounds);
        self.index.relocate(slot, bounds.min);
    }

    /// What the body in `slot` meets of `groups`.
    #[inline(always)]
    pub(crate) fn filter_for(&self, slot: u32, groups: Groups) -> Filter {
        Filter::new(groups).except(self.id(slot)).height(self.bodies[slot].height)
    }

    /// Whether two bodies do not meet, whatever their groups.
    #[inline]
    pub(crate) fn pass_each_other(&self, a: u32, b: u32) -> bool {
        !self.bodies[a].height.overlaps(self.bodies[b].height) || self.ignore_each_other(a, b)
    }

    /// Every body ignores itself.
    #[inline]
    fn ignore_each_other(&self, a: u32, b: u32) -> bool {
        a == b || self.ignoring.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }

    /// Whether anything at all may be in one of `groups`.
    #[inline]
    pub(crate) fn may_have(&self, groups: Groups) -> bool {
        self.may_have_bodies(groups) || self.layers_with(groups).next().is_some()
    }

    /// Visits what passes `filter` and has bounds that overlap `area`, in no useful order.
    #[inline(always)]
    pub(crate) fn search<'a>(
        &'a self,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Found<'a>),
    ) {
        self.search_tiles(area, filter, &mut visit);
        self.search_bodies(area, filter, |slot| visit(self.found(slot)));
    }

    #[inline(always)]
    pub(super) fn search_tiles<'a>(
        &'a self,
        area: &Bounds,
        filter: Filter,
        visit: &mut impl FnMut(Found<'a>),
    ) {
        for (slot, layer) in self.layers_with(filter.groups) {
            layer.search(area, |cell, tile| {
                for found in parts_at(slot, layer, cell, tile, filter) {
                    if found.shape.bounds.overlaps(area) {
                        visit(found);
                    }
                }
            });
        }
    }

    /// Visits the actors that overlap `area`, whatever their groups.
    #[inline]
    pub(crate) fn search_actors(
        &self,
        area: &Bounds,
        mut visit: impl FnMut(u32, &StoredBody, &Gait),
    ) {
        self.index.search(area, Marks::ACTORS, |slot| {
            let actor = &self.bodies[slot];
            if let Some(gait) = self.gait(actor).filter(|_| actor.bounds().overlaps(area)) {
                visit(slot, actor, gait);
            }
        });
    }

    /// Whether any actor at all may sense the body in `slot`.
    #[inline]
    pub(crate) fn may_be_sensed(&self, slot: u32) -> bool {
        self.index.may_have(Marks::sensers(self.bodies[slot].groups))
    }

    /// Whether the body in `slot` meets one of `groups` with bounds that overlap `area`.
    #[inline(always)]
    pub(crate) fn has_body_in(&self, area: &Bounds, slot: u32, groups: Groups) -> bool {
        self.may_have_bodies(groups) && self.finds_body_in(area, slot, groups)
    }

    #[inline(never)]
    fn finds_body_in(&self, area: &Bounds, slot: u32, groups: Groups) -> bool {
        let mut any = false;
        self.index.search(area, Marks::members(groups), |other| {
            if self.bodies[other].bounds().overlaps(area) && !self.pass_each_other(slot, other) {
                any = true;
            }
        });
        any
    }

    #[inline(always)]
    pub(super) fn search_bodies(&self, area: &Bounds, filter: Filter, mut visit: impl FnMut(u32)) {
        self.index.search(area, Marks::members(filter.groups), |slot| {
            if self.bodies[slot].bounds().overlaps(area) && self.admits(filter, slot) {
                visit(slot);
            }
        });
    }

    /// Visits what passes `filter` and may be touched by `probe`. `visit` returns the moment after
    /// which nothing matters any more, 1 to see everything.
    #[inline(always)]
    pub(crate) fn search_along<'a>(
        &'a self,
        probe: &Probe,
        filter: Filter,
        mut visit: impl FnMut(Found<'a>) -> f64,
    ) {
        let mut limit = 1.0;
        for (slot, layer) in self.layers_with(filter.groups) {
            layer.search_along(probe, limit, |cell, tile| {
                for found in parts_at(slot, layer, cell, tile, filter) {
                    limit = visit(found);
                }
                limit
            });
        }
        self.search_bodies_along(probe, filter, limit, visit);
    }

    #[inline]
    pub(super) fn search_bodies_along<'a>(
        &'a self,
        probe: &Probe,
        filter: Filter,
        mut limit: f64,
        mut visit: impl FnMut(Found<'a>) -> f64,
    ) {
        let area = probe.area();
        self.index.search_along(probe, Marks::members(filter.groups), limit, |slot| {
            if self.bodies[slot].bounds().overlaps(&area) && self.admits(filter, slot) {
                limit = visit(self.found(slot));
            }
            limit
        });
    }

    #[inline]
    pub(super) fn may_have_bodies(&self, groups: Groups) -> bool {
        self.index.may_have(Marks::members(groups))
    }

    #[inline]
    pub(crate) fn layers_with(&self, groups: Groups) -> impl Iterator<Item = (u32, &TileLayer)> {
        let layers = self
            .layers
            .iter()
            .filter(move |(_, layer)| layer.enabled && layer.tiles.groups.intersects(groups));
        layers.map(|(slot, layer)| (slot, &layer.tiles))
    }

    #[inline]
    fn admits(&self, filter: Filter, slot: u32) -> bool {
        filter.except.is_none_or(|asker| !self.ignore_each_other(asker.0.slot, slot))
            && self.bodies[slot].height.overlaps(filter.height)
    }

    #[inline]
    pub(crate) fn found(&self, slot: u32) -> Found<'_> {
        let body @ &StoredBody { role, groups, .. } = &self.bodies[slot];
        let shape = ShapeView { bounds: body.bounds(), geometry: self.geometry(body) };
        Found { source: Source::Body(slot), shape, role, groups }
    }

    #[inline(always)]
    pub(crate) fn collider(&self, source: Source) -> Collider {
        match source {
            Source::Body(slot) => {
                let StoredBody { role, groups, tag, .. } = self.bodies[slot];
                let thing = Thing::Body(self.id(slot));
                Collider { thing, part: 0, role, groups, tag }
            }
            Source::Tile { layer, cell, tile, part } => {
                let TilePart { role, groups, tag, .. } =
                    self.layers[layer].tiles.parts(tile)[part as usize];
                let thing = Thing::Tile(LayerId(self.layers.handle(layer)), cell);
                Collider { thing, part, role, groups, tag }
            }
        }
    }

    /// A body's collider names the part of its compound.
    #[inline(always)]
    pub(crate) fn collider_part(&self, (source, part): (Source, u32)) -> Collider {
        let collider = self.collider(source);
        if let Source::Body(_) = source { Collider { part, ..collider } } else { collider }
    }

    pub(crate) fn shape_of(&self, source: Source) -> ShapeView<'_> {
        match source {
            Source::Body(slot) => self.found(slot).shape,
            Source::Tile { layer, cell, tile, part } => {
                let tiles = &self.layers[layer].tiles;
                tiles.parts(tile)[part as usize].shape.view(tiles.corner_of(cell))
            }
        }
    }

    #[inline]
    pub(crate) fn rank(&self, source: Source) -> Rank {
        match source {
            Source::Body(slot) => Rank::Body(self.bodies[slot].order),
            Source::Tile { layer, cell, part, .. } => {
                Rank::Tile(self.layers[layer].order, cell, part)
            }
        }
    }

    /// The rank of a collider that is in the world now.
    pub(crate) fn rank_of(&self, collider: &Collider) -> Rank {
        match collider.thing {
            Thing::Body(body) => Rank::Body(self.bodies[body.0.slot].order),
            Thing::Tile(layer, cell) => {
                Rank::Tile(self.layers[layer.0.slot].order, cell, collider.part)
            }
        }
    }
}

#[inline(always)]
fn parts_at(
    slot: u32,
    layer: &TileLayer,
    cell: Cell,
    tile: Tile,
    Filter { groups, height, .. }: Filter,
) -> impl Iterator<Item = Found<'_>> {
    let corner = layer.corner_of(cell);
    let parts = layer.parts(tile).iter().enumerate();
    let parts = parts
        .filter(move |(_, part)| part.groups.intersects(groups) && part.height.overlaps(height));
    parts.map(move |(number, part)| Found {
        source: Source::Tile { layer: slot, cell, tile, part: number as u32 },
        shape: part.shape.view(corner),
        role: part.role,
        groups: part.groups,
    })
}

impl Clone for Scene {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { bodies, layers, shapes, gaits, index, ignoring, added } = source;
        self.bodies.copy_from(bodies);
        self.layers.clone_from(layers);
        self.shapes.clone_from(shapes);
        self.gaits.copy_from(gaits);
        self.index.clone_from(index);
        self.ignoring.clone_from(ignoring);
        self.added = *added;
    }
}
