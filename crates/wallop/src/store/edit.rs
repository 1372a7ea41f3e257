//! The changes that a store takes. None gives events: [`WorldState`](crate::step::WorldState) makes
//! them all, and sees to that.

use alloc::sync::Arc;

use super::body::Body;
use super::search::FEW_LAYERS;
use super::stored_body::{Order, Record, StoredBody};
use super::tiles::TileLayer;
use super::{Mechanism, Movable, Store, StoredLayer};
use crate::error::Error;
use crate::geometry::{Geometry, Hinge, Paint, Posed, Shape};
use crate::groups::{Groups, Role};
use crate::handles::{BodyId, LayerId};
use crate::height::Span;
use crate::math::{Bounds, Units};
use crate::mover::MoverDef;
use crate::spatial::SearchMask;

pub(super) const NO_MASK: Error =
    Error::Invalid { argument: "body", expected: "one whose shape is a mask" };

impl StoredLayer {
    /// Whether it is switched on, and may have a tile in any of `groups`.
    #[inline(always)]
    pub(crate) fn offers(&self, groups: Groups) -> bool {
        self.enabled && self.tiles.groups.intersects(groups)
    }

    /// How its grid is to hold it, if at all.
    pub(super) fn filing(&self) -> Option<(Bounds, SearchMask)> {
        Some((
            self.tiles.bounds().filter(|_| self.enabled)?,
            SearchMask::members(self.tiles.groups),
        ))
    }
}

impl Store {
    pub(crate) fn insert_disabled_body(&mut self, body: Body) -> Result<BodyId, Error> {
        let Body {
            shape,
            role,
            groups,
            height,
            key,
            tag,
            settings,
            belt,
            pivot,
            senses,
            facing,
            is_round,
        } = body;
        role.check_facing(facing.is_some())?;
        let shape = shape?;
        let hinge = pivot.map(|pivot| Hinge::new(shape.clone(), pivot?)).transpose()?;
        let mechanism = Mechanism { belt: belt?, senses, hinge, foothold: None }.fit_for(role)?;
        let Shape { bounds, geometry } = shape;
        if settings.is_some() && role != Role::Actor {
            return Err(Error::NotAnActor { argument: "body" });
        }
        let def = settings.map(MoverDef::new).transpose()?.map(|it| MoverDef { is_round, ..it });
        let (geometry, order) = (self.insert_geometry(geometry), self.next_order(key));
        let record =
            Record { bounds, role, groups, height, enabled: false, order, tag, def, facing };
        let handle = self.bodies.insert(StoredBody::new(record, geometry, &mut self.defs));
        self.edit_mechanism(handle.slot, |it| *it = mechanism);
        Ok(BodyId(handle))
    }

    pub(crate) fn remove_disabled_body(&mut self, slot: u32) {
        let body = self.bodies[slot];
        debug_assert!(!body.enabled, "it is still in the grid");
        self.ignoring.forget(slot);
        self.edit_mechanism(slot, |it| *it = Mechanism::default());
        self.rides.end(slot);
        self.neighbours.changes.forget(slot);
        self.odometers.forget(Movable::Body(slot));
        self.bodies.remove(slot);
        self.remove_geometry(body.geometry());
        if let Some(def) = body.def() {
            self.defs.release(def);
        }
    }

    /// Changes a body in any way, and files it afresh.
    pub(crate) fn edit_body(&mut self, slot: u32, change: impl FnOnce(&mut StoredBody)) {
        let (is_actor, old) = (self.bodies[slot].role == Role::Actor, self.bodies[slot].bounds());
        self.edits += u64::from(is_actor);
        self.grid.remove(slot);
        change(&mut self.bodies[slot]);
        let body = &self.bodies[slot];
        if !is_actor {
            self.neighbours.changes.note(old);
            self.neighbours.changes.note(body.bounds());
        }
        if body.enabled {
            let mask = self.search_mask(body);
            self.grid.insert(slot, &body.bounds(), mask);
        }
    }

    /// Moves a body to `bounds`, which are of its size.
    #[inline(always)]
    pub(crate) fn place(&mut self, slot: u32, bounds: Bounds) {
        let from = self.bodies[slot].bounds().min;
        self.place_actor(slot, bounds);
        if self.bodies[slot].role != Role::Actor {
            self.neighbours.changes.note_move(slot, from, bounds);
        }
    }

    /// The same, with none of the upkeep that scenery takes.
    #[inline(always)]
    pub(crate) fn place_actor(&mut self, slot: u32, bounds: Bounds) {
        debug_assert_eq!(bounds.size_units(), self.bodies[slot].bounds().size_units());
        debug_assert!(bounds.within_range("").is_ok(), "{bounds:?} is out of range");
        let from = self.bodies[slot].bounds().min;
        self.bodies[slot].set_bounds(bounds);
        self.grid.relocate(slot, from, bounds.min);
    }

    pub(crate) fn edit_actor(&mut self, slot: u32, bounds: Bounds, def: MoverDef) {
        self.bodies[slot].set_def(def, &mut self.defs);
        self.edit_body(slot, |body| body.set_bounds(bounds));
    }

    /// For a body that is no actor. `hinge` is that of the new shape.
    pub(crate) fn set_shape(&mut self, slot: u32, shape: Shape, hinge: Option<Hinge>) {
        let Shape { bounds, geometry } = shape;
        self.edit_mechanism(slot, |it| it.hinge = hinge);
        self.remove_geometry(self.bodies[slot].geometry());
        let geometry = self.insert_geometry(geometry);
        self.edit_body(slot, |body| body.set_shape(bounds, geometry));
    }

    pub(crate) fn set_height(&mut self, slot: u32, height: Span) {
        self.edits += 1;
        self.bodies[slot].height = height;
    }

    pub(crate) fn set_ignoring(&mut self, a: u32, b: u32, ignoring: bool) {
        self.edits += 1;
        self.ignoring.set(a, b, ignoring);
    }

    /// Returns how many pixels of the body's mask changed.
    pub(crate) fn paint(&mut self, slot: u32, shape: &Posed, paint: Paint) -> Result<u32, Error> {
        let body = self.bodies[slot];
        match Arc::make_mut(&mut Arc::make_mut(&mut self.shapes)[body.geometry().ok_or(NO_MASK)?]) {
            Geometry::Mask { mask, transform } => {
                let changed = mask.paint(&transform.moved(body.bounds().min), shape, paint);
                if self.mechanisms.contains_key(&slot)
                    && let Some(Mechanism { hinge: Some(hinge), .. }) =
                        Arc::make_mut(&mut self.mechanisms).get_mut(&slot)
                {
                    hinge.replace_pixels(mask);
                }
                Ok(changed)
            }
            _ => Err(NO_MASK),
        }
    }

    pub(crate) fn insert_disabled_layer(&mut self, tiles: TileLayer) -> LayerId {
        let order = self.next_order(tiles.key);
        LayerId(self.layers.insert(StoredLayer { tiles, enabled: false, order }))
    }

    pub(crate) fn remove_disabled_layer(&mut self, slot: u32) {
        self.odometers.forget(Movable::Layer(slot));
        self.layers.remove(slot);
    }

    /// For a motion that has been [checked](TileLayer::check_move).
    pub(crate) fn move_layer(&mut self, slot: u32, by: Units) {
        self.edit_layer(slot, |layer| layer.tiles.move_by(by));
    }

    /// Changes a layer in any way, and files it afresh.
    pub(crate) fn edit_layer<T>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut StoredLayer) -> T,
    ) -> T {
        let old = self.layers[slot].filing();
        let result = change(&mut self.layers[slot]);
        if self.layers[slot].filing() != old {
            self.file_layer(slot);
        }
        result
    }

    pub(super) fn file_layer(&mut self, slot: u32) {
        self.layer_grid.remove(slot);
        if let Some((bounds, mask)) = self.layers[slot].filing() {
            self.layer_grid.insert(slot, &bounds, mask);
            self.note_change_to_layer(bounds);
        }
    }

    /// A few layers are in no neighbour list.
    fn note_change_to_layer(&mut self, bounds: Bounds) {
        if self.layers.slot_count() > FEW_LAYERS {
            self.neighbours.changes.note(bounds);
        }
    }

    fn next_order(&mut self, key: i64) -> Order {
        self.added += 1;
        Order { key, added: self.added }
    }

    fn insert_geometry(&mut self, geometry: Option<Arc<Geometry>>) -> Option<u32> {
        geometry.map(|geometry| Arc::make_mut(&mut self.shapes).insert(geometry).slot)
    }

    fn remove_geometry(&mut self, slot: Option<u32>) {
        if let Some(slot) = slot {
            Arc::make_mut(&mut self.shapes).remove(slot);
        }
    }
}
