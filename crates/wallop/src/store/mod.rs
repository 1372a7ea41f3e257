//! What a world holds: bodies and tile layers, and the searches and casts among them.
//!
//! Other modules can read a [`Store`] but not write to it, except through the calls in [`edit`].

mod body;
mod cast;
mod cast_ray_blocks;
mod cast_source;
mod cast_whole_tiles;
mod collider;
mod def_table;
mod edit;
mod filter;
mod ignored_pairs;
mod invariants;
mod mechanism;
mod mismatch;
mod moved_scenery;
mod neighbours;
mod odometers;
mod overlaps;
mod rides;
mod search;
mod stored_body;
mod tiles;

use alloc::sync::Arc;
#[cfg(feature = "serde")]
use alloc::vec::Vec;
use core::ops::Index;

pub use body::Body;
pub use cast::Hit;
pub(crate) use cast_source::Owner;
pub use collider::{Collider, Thing};
pub(crate) use def_table::DefTable;
use edit::NO_MASK;
pub use filter::Filter;
use ignored_pairs::IgnoredPairs;
pub(crate) use mechanism::{Foothold, Mechanism, Mechanisms};
pub use mismatch::Mismatch;
pub(crate) use moved_scenery::{MovedScenery, SceneryMotion};
pub(crate) use neighbours::NeighbourList;
use neighbours::NeighbourLists;
pub(crate) use odometers::{Displacement, Odometer, Odometers};
pub use rides::Carried;
#[cfg(feature = "serde")]
pub(crate) use rides::Ride;
pub(crate) use rides::Rides;
pub(crate) use search::NearSlots;
pub(crate) use stored_body::{Order, Record, StoredBody};
#[cfg(feature = "serde")]
pub(crate) use tiles::SIDE;
pub(crate) use tiles::{Board, Chunks, Material, Palette, TilePart, Zones, first_cell};
pub use tiles::{Cell, Part, Tile, TileLayer};

use crate::error::Error;
use crate::geometry::{Geometry, Mask, OneWay, Posed, Shape, ShapeView};
use crate::groups::{Groups, Role};
use crate::handles::{BodyId, Handle, LayerId, Slots};
use crate::height::Span;
use crate::math::{Bounds, Direction, Directions, Units};
use crate::mover::MoverDef;
use crate::snapshot::copy_flat;
use crate::spatial::{BodyGrid, SearchMask};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredLayer {
    pub(crate) tiles: TileLayer,
    pub(crate) enabled: bool,
    pub(crate) order: Order,
}

/// The order of results that tie: layers before bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Tile(Order, Cell, u32),
    Body(Order),
}

/// Where a collider is stored. It is good until the world next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColliderKey {
    Body(u32),
    Tile { layer: u32, cell: Cell, tile: Tile, part: u32 },
}

/// The slot of what moves as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Movable {
    Layer(u32),
    Body(u32),
}

impl ColliderKey {
    #[inline]
    pub(crate) fn movable(self) -> Movable {
        match self {
            Self::Body(slot) => Movable::Body(slot),
            Self::Tile { layer, .. } => Movable::Layer(layer),
        }
    }
}

/// What a search turns up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'a> {
    pub(crate) key: ColliderKey,
    pub(crate) shape: ShapeView<'a>,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
}

impl Candidate<'_> {
    #[inline]
    pub(crate) fn moved(mut self, by: Units) -> Self {
        self.shape.bounds = self.shape.bounds.moved(by);
        self
    }
}

#[derive(Debug, Default)]
pub(crate) struct Store {
    bodies: Slots<StoredBody>,
    pub(crate) layers: Slots<StoredLayer>,
    shapes: Arc<Slots<Arc<Geometry>>>,
    defs: DefTable,
    /// Holds the bodies that are switched on.
    grid: BodyGrid,
    /// Holds the layers that are switched on and have had a tile.
    layer_grid: BodyGrid,
    ignoring: IgnoredPairs,
    mechanisms: Arc<Mechanisms>,
    pub(crate) rides: Rides,
    odometers: Odometers,
    added: u64,
    /// These two are no part of the state, and are never copied.
    edits: u64,
    neighbours: NeighbourLists,
}

/// What is saved of a store. The rest follows from it.
pub(crate) struct StoreContents<'a> {
    pub(crate) bodies: &'a Slots<StoredBody>,
    pub(crate) layers: &'a Slots<StoredLayer>,
    pub(crate) ignoring: &'a IgnoredPairs,
    pub(crate) mechanisms: &'a Mechanisms,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "no checksum covers it"))]
    pub(crate) rides: &'a Rides,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "no checksum covers it"))]
    pub(crate) odometers: &'a Odometers,
    pub(crate) added: u64,
}

/// The body in a slot that is known to be in use.
impl Index<u32> for Store {
    type Output = StoredBody;

    #[inline(always)]
    fn index(&self, slot: u32) -> &StoredBody {
        &self.bodies[slot]
    }
}

impl Store {
    /// `bodies` name their slots in `shapes` and `defs`.
    #[cfg(feature = "serde")]
    pub(crate) fn from_tables(
        bodies: Slots<StoredBody>,
        layers: Slots<StoredLayer>,
        (shapes, defs): (Slots<Arc<Geometry>>, DefTable),
        ignoring: Vec<[u32; 2]>,
        (mechanisms, rides, odometers): (Mechanisms, Rides, Odometers),
        added: u64,
    ) -> Self {
        let slots: Vec<_> = bodies.iter().map(|(slot, _)| slot).collect();
        let (shapes, layer_slots): (_, Vec<_>) =
            (Arc::new(shapes), layers.iter().map(|(slot, _)| slot).collect());
        let mechanisms = Arc::new(mechanisms);
        let mut store = Self {
            bodies,
            layers,
            shapes,
            defs,
            ignoring: ignoring.into_iter().collect(),
            mechanisms,
            rides,
            odometers,
            added,
            ..Self::default()
        };
        slots.into_iter().for_each(|slot| store.edit_body(slot, |_| {}));
        layer_slots.into_iter().for_each(|slot| store.file_layer(slot));
        store
    }

    pub(crate) fn contents(&self) -> StoreContents<'_> {
        let Self {
            bodies,
            layers,
            shapes: _,
            defs: _,
            grid: _,
            layer_grid: _,
            ignoring,
            mechanisms,
            rides,
            odometers,
            added,
            edits: _,
            neighbours: _,
        } = self;
        StoreContents { bodies, layers, ignoring, mechanisms, rides, odometers, added: *added }
    }

    #[inline(always)]
    pub(crate) fn bodies(&self) -> &Slots<StoredBody> {
        &self.bodies
    }

    #[inline(always)]
    pub(crate) fn layers(&self) -> &Slots<StoredLayer> {
        &self.layers
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> &BodyGrid {
        &self.grid
    }

    /// A count that goes up with whatever can change which actors meet, other than their places.
    pub(crate) fn edits(&self) -> u64 {
        self.edits
    }

    /// A body with what it has in the tables, as their slots are no part of the state.
    pub(crate) fn described(&self, body: &StoredBody) -> (Record, Option<&Geometry>) {
        (body.record(&self.defs), self.geometry(body))
    }

    pub(crate) fn height_of(&self, key: ColliderKey) -> Span {
        match key {
            ColliderKey::Body(slot) => self.bodies[slot].height,
            ColliderKey::Tile { layer, tile, part, .. } => {
                self.layers[layer].tiles.parts(tile)[part as usize].height
            }
        }
    }

    #[inline]
    pub(crate) fn standing_size(&self, actor: BodyId) -> Result<Units, Error> {
        let (body, def) = self.actor(actor)?;
        Ok(def.standing_size.unwrap_or(body.bounds().size_units()))
    }

    /// The side that a plank blocks from, if that is stated.
    #[inline]
    pub(crate) fn facing_of(&self, key: ColliderKey) -> Option<Direction> {
        match key {
            ColliderKey::Body(slot) => self.bodies[slot].facing,
            ColliderKey::Tile { layer, tile, part, .. } => {
                self.layers[layer].tiles.parts(tile)[part as usize].facing
            }
        }
    }

    /// Whether it is a tile that is nothing but a solid which fills its cell.
    #[inline(always)]
    pub(crate) fn is_plain_block(&self, key: ColliderKey) -> bool {
        matches!(key, ColliderKey::Tile { layer, tile, .. } if self.layers[layer].tiles.palette.is_block(tile))
    }

    /// The way of what a plank stops.
    #[inline]
    pub(crate) fn way_of(&self, key: ColliderKey) -> Direction {
        OneWay::way(self.facing_of(key))
    }

    /// At least the directions that are down for some actor.
    #[inline]
    pub(crate) fn downs(&self) -> Directions {
        self.defs.downs
    }

    pub(crate) fn shape(&self, body: &StoredBody) -> Shape {
        if body.is_round() {
            return Posed::from(body.silhouette().view()).into();
        }
        Shape {
            bounds: body.bounds(),
            geometry: body.geometry().map(|slot| self.shapes[slot].clone()),
        }
    }

    pub(crate) fn mask(&self, body: BodyId) -> Result<&Mask, Error> {
        match self.geometry(self.body(body, "body")?) {
            Some(Geometry::Mask { mask, .. }) => Ok(mask),
            _ => Err(NO_MASK),
        }
    }

    /// What the grid files a body under.
    fn search_mask(&self, body: &StoredBody) -> SearchMask {
        SearchMask {
            member_of: body.groups,
            senses: self.senses(body),
            is_actor: body.role == Role::Actor,
        }
    }

    #[inline]
    pub(crate) fn body(&self, id: BodyId, argument: &'static str) -> Result<&StoredBody, Error> {
        self.bodies.get(id.0).ok_or(Error::StaleHandle { argument })
    }

    #[inline]
    pub(crate) fn actor(&self, id: BodyId) -> Result<(&StoredBody, &MoverDef), Error> {
        let body = self.body(id, "actor")?;
        Ok((body, self.def(body).ok_or(Error::NotAnActor { argument: "actor" })?))
    }

    /// Every actor has one, and nothing else does.
    #[inline(always)]
    pub(crate) fn def(&self, body: &StoredBody) -> Option<&MoverDef> {
        body.def().map(|slot| &self.defs[slot])
    }

    #[inline(always)]
    pub(crate) fn senses(&self, body: &StoredBody) -> Groups {
        self.def(body).map_or(Groups::NONE, |def| def.senses)
    }

    /// A rectangle has none.
    #[inline(always)]
    pub(crate) fn geometry(&self, body: &StoredBody) -> Option<&Geometry> {
        body.geometry().map(|slot| &*self.shapes[slot])
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> BodyId {
        BodyId(self.bodies.handle(slot))
    }

    pub(crate) fn layer(&self, id: LayerId) -> Result<&StoredLayer, Error> {
        self.layers.get(id.0).ok_or(Error::StaleHandle { argument: "layer" })
    }

    /// The slot of a thing that may have been removed.
    pub(crate) fn movable(&self, thing: Thing) -> Option<Movable> {
        match thing {
            Thing::Body(BodyId(it)) => self.bodies.get(it).and(Some(Movable::Body(it.slot))),
            Thing::Tile(LayerId(it), _) => self.layers.get(it).and(Some(Movable::Layer(it.slot))),
        }
    }

    fn handle_of(&self, movable: Movable) -> Handle {
        match movable {
            Movable::Body(slot) => self.bodies.handle(slot),
            Movable::Layer(slot) => self.layers.handle(slot),
        }
    }

    /// A box round it, unless it is switched off or has never had a tile.
    pub(crate) fn bounds_of(&self, movable: Movable) -> Option<Bounds> {
        match movable {
            Movable::Body(slot) => self[slot].enabled.then(|| self[slot].bounds()),
            Movable::Layer(slot) => self.layers[slot].filing().map(|(bounds, _)| bounds),
        }
    }

    /// The rank of a body, or of a layer as a whole.
    pub(crate) fn rank_as_one(&self, movable: Movable) -> Rank {
        match movable {
            Movable::Body(slot) => Rank::Body(self[slot].order),
            Movable::Layer(slot) => Rank::Tile(self.layers[slot].order, Cell::default(), 0),
        }
    }

    pub(crate) fn checked(&self, filter: impl Into<Filter>) -> Result<Filter, Error> {
        let filter = filter.into();
        filter.except.map(|body| self.body(body, "filter")).transpose()?;
        Ok(filter)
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

    /// Whether the body in `slot` blocks the one in `actor`.
    #[inline(always)]
    pub(crate) fn blocks(&self, slot: u32, actor: u32) -> bool {
        self.def(&self[actor]).is_some_and(|def| def.blocked_by.intersects(self[slot].groups))
            && self[slot].enabled
            && self[actor].enabled
            && !self.pass_each_other(slot, actor)
    }

    /// Whether the actor in `slot` would be blocked by `other`, were their spans of height to meet.
    pub(crate) fn is_blocked_at_some_height(&self, slot: u32, other: u32) -> bool {
        self.def(&self[slot]).is_some_and(|def| def.blocked_by.intersects(self[other].groups))
            && !self.ignore_each_other(slot, other)
    }

    /// Whether something in `groups` may block any actor at all.
    #[inline(always)]
    pub(crate) fn may_block_actors(&self, groups: Groups) -> bool {
        self.defs.blockers.intersects(groups)
    }

    /// Whether the body in `slot` is an actor that blocks no actor, and neither meets nor `looks_at` any.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn keeps_to_itself(&self, slot: u32, looks_at: Groups) -> bool {
        let (body, actors) = (&self[slot], self.grid.groups_of_actors());
        self.def(body).is_some_and(|def| !(def.blocked_by | looks_at).intersects(actors))
            && !self.may_block_actors(body.groups)
    }

    /// Whether any actor at all may block another.
    #[inline]
    pub(crate) fn may_have_blocking_actors(&self) -> bool {
        self.may_block_actors(self.grid.groups_of_actors())
    }

    /// Every body ignores itself.
    #[inline]
    pub(super) fn ignore_each_other(&self, a: u32, b: u32) -> bool {
        a == b || self.ignoring.contains(a, b)
    }

    #[inline]
    pub(crate) fn candidate(&self, slot: u32) -> Candidate<'_> {
        let body @ &StoredBody { role, groups, .. } = &self.bodies[slot];
        let shape = ShapeView {
            bounds: body.bounds(),
            geometry: self.geometry(body),
            is_round: body.is_round(),
        };
        Candidate { key: ColliderKey::Body(slot), shape, role, groups }
    }

    #[inline(always)]
    pub(crate) fn thing(&self, key: ColliderKey) -> Thing {
        match key {
            ColliderKey::Body(slot) => Thing::Body(self.id(slot)),
            ColliderKey::Tile { layer, cell, .. } => {
                Thing::Tile(LayerId(self.layers.handle(layer)), cell)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn collider(&self, key: ColliderKey) -> Collider {
        match key {
            ColliderKey::Body(slot) => {
                let StoredBody { role, groups, tag, .. } = self.bodies[slot];
                Collider { thing: self.thing(key), part: 0, role, groups, tag }
            }
            ColliderKey::Tile { layer, tile, part, .. } => {
                let TilePart { role, groups, tag, .. } =
                    self.layers[layer].tiles.parts(tile)[part as usize];
                Collider { thing: self.thing(key), part, role, groups, tag }
            }
        }
    }

    /// A body's collider names the part of its compound.
    #[inline(always)]
    pub(crate) fn collider_part(&self, (key, part): (ColliderKey, u32)) -> Collider {
        let collider = self.collider(key);
        if let ColliderKey::Body(_) = key { Collider { part, ..collider } } else { collider }
    }

    pub(crate) fn shape_of(&self, key: ColliderKey) -> ShapeView<'_> {
        match key {
            ColliderKey::Body(slot) => self.candidate(slot).shape,
            ColliderKey::Tile { layer, cell, tile, part } => {
                let tiles = &self.layers[layer].tiles;
                tiles.parts(tile)[part as usize].shape.view(tiles.corner_of(cell))
            }
        }
    }

    #[inline]
    pub(crate) fn rank(&self, key: ColliderKey) -> Rank {
        match key {
            ColliderKey::Body(slot) => Rank::Body(self.bodies[slot].order),
            ColliderKey::Tile { layer, cell, part, .. } => {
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

impl Clone for Store {
    fn clone(&self) -> Self {
        Self {
            bodies: self.bodies.clone(),
            layers: self.layers.clone(),
            shapes: self.shapes.clone(),
            defs: self.defs.clone(),
            grid: self.grid.clone(),
            layer_grid: self.layer_grid.clone(),
            ignoring: self.ignoring.clone(),
            mechanisms: self.mechanisms.clone(),
            rides: self.rides.clone(),
            odometers: self.odometers.clone(),
            added: self.added,
            edits: 0,
            neighbours: NeighbourLists::default(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            bodies,
            layers,
            shapes,
            defs,
            grid,
            layer_grid,
            ignoring,
            mechanisms,
            rides,
            odometers,
            added,
            edits: _,
            neighbours: _,
        } = source;
        self.bodies.copy_from(bodies);
        self.layers.clone_from(layers);
        self.shapes.clone_from(shapes);
        self.defs.copy_from(defs);
        self.grid.clone_from(grid);
        self.layer_grid.clone_from(layer_grid);
        self.ignoring.clone_from(ignoring);
        if !Arc::ptr_eq(&self.mechanisms, mechanisms) {
            self.mechanisms.clone_from(mechanisms);
        }
        copy_flat(&mut self.rides.0, &rides.0);
        self.odometers.clone_from(odometers);
        self.neighbours.changes.note_everywhere();
        (self.added, self.edits) = (*added, self.edits + 1);
    }
}
