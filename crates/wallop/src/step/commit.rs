//! Carries out plans and edits, and queues their events.
//!
//! [`WorldState`] lends its store to be changed only inside [`edit`](WorldState::edit). So every change
//! to a world passes through this file, and no trigger can miss it.

use alloc::collections::VecDeque;

use super::events::{Crush, Event, EventQueue};
use super::height::HeightPlan;
use super::motions::Waypoint;
use super::report::Moved;
use super::routes::{Route, Routes};
use super::shift::{Belts, Shift};
use super::short_move::ShortMove;
use super::solver::{Plan, SolverScratch};
use super::standings::Standings;
use super::triggers::{TileEdit, Triggers, Watched, may_cross, may_sense};
use super::turn::Turn;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::{BodyId, LayerId};
use crate::math::{Bounds, Direction, Fraction, Units};
use crate::mover::MoverDef;
use crate::store::{
    Body, Carried, Cell, ColliderKey, Displacement, Mechanism, Movable, Part, Store, StoredBody,
    Thing, Tile, TileLayer,
};

/// All that a snapshot of a world holds.
#[derive(Debug, Default)]
pub(crate) struct WorldState {
    store: Store,
    events: EventQueue,
    /// These three hold buffers and caches: no part of the state.
    triggers: Triggers,
    standings: Standings,
    routes: Routes,
}

impl WorldState {
    #[cfg(feature = "serde")]
    pub(crate) fn new(store: Store, events: VecDeque<Event>) -> Self {
        Self { store, events: EventQueue(events), ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn events(&self) -> &VecDeque<Event> {
        &self.events.0
    }

    #[inline]
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.events.0.pop_front()
    }

    /// Moves the actor in `slot` along the `path` of a plan to `end`.
    #[inline]
    pub(crate) fn commit_move(&mut self, slot: u32, path: &[Units], end: Bounds) {
        if may_sense(&self.store, slot) {
            // Depenetration is a teleport: it crosses nothing on its way.
            let start = Bounds::sized(path[0], end.size_units());
            if start != self.store[slot].bounds() {
                self.edit(Watched::Body(slot), |store| store.place(slot, start));
            }
            if may_cross(&self.store, slot, Bounds::around_path(path)) {
                self.triggers.cross_along(&self.store, slot, path);
                self.queue_crossings();
            }
        }
        self.commit_quiet_move(slot, end);
    }

    /// The same for a move that is known to cross no trigger.
    #[inline(always)]
    pub(super) fn commit_quiet_move(&mut self, slot: u32, end: Bounds) {
        self.standings.forget_for_move(&self.store, slot, &end);
        self.store.place_actor(slot, end);
        self.store.rides.end(slot);
    }

    /// For a move that is yet to be planned. It changes no result.
    #[inline(always)]
    pub(super) fn keep_neighbour_list(&mut self, slot: u32, by: Units) {
        self.store.keep_neighbour_list(slot, by);
    }

    /// Makes a move that is known to get nowhere, if it is one.
    #[inline(always)]
    pub(super) fn stay(&mut self, actor: BodyId, by: Units) -> Option<Moved> {
        (by.x == 0 || by.y == 0).then_some(())?;
        self.store.actor(actor).ok()?;
        let moved = self.standings.ask(&self.store, actor.0.slot, by)?;
        self.store.rides.end(actor.0.slot);
        Some(moved)
    }

    /// For a move that has just been committed.
    #[inline(always)]
    pub(super) fn note_standing(&mut self, slot: u32, moved: &Moved) {
        self.standings.note(&self.store, slot, moved);
    }

    #[inline(always)]
    pub(super) fn route(&self, slot: u32) -> Route {
        self.routes.of(slot)
    }

    #[inline(always)]
    pub(super) fn note_route(&mut self, slot: u32, route: Route) {
        self.routes.set(slot, route, self.store.bodies().slot_count());
    }

    #[inline(always)]
    pub(super) fn commit_short_move(&mut self, slot: u32, short: ShortMove) -> Moved {
        let ShortMove { start, moved, may_cross, .. } = short;
        if may_cross {
            self.triggers.cross_along(&self.store, slot, &[start, moved.bounds.min]);
            self.queue_crossings();
        }
        self.commit_quiet_move(slot, moved.bounds);
        self.note_standing(slot, &moved);
        moved
    }

    /// For a plan of the solver's, of the own move of the actor in `slot`.
    pub(super) fn commit_own_move(&mut self, slot: u32, plan: &Plan) {
        // Depenetration is a teleport here too.
        let bounds = self.store[slot].bounds();
        if let Some(start) = plan.places.path(slot).first().filter(|it| it.at != bounds.min) {
            self.edit(Watched::Body(slot), |store| {
                store.place(slot, bounds.moved(start.at - bounds.min))
            });
        }
        self.commit(plan);
        self.store.rides.end(slot);
    }

    /// Resizes the actor in `slot`, whose riders have a `plan`. It takes no time, for them too.
    pub(super) fn commit_resize(&mut self, slot: u32, bounds: Bounds, def: MoverDef, plan: &Plan) {
        let places =
            plan.places.members().iter().map(|it| it.now.union(self.store[it.slot].bounds()));
        self.edit(Watched::Area(places.fold(bounds, Bounds::union), Groups::ALL), |store| {
            move_actors(store, plan);
            store.edit_actor(slot, bounds, def);
        });
    }

    pub(crate) fn shift(
        &mut self,
        shifts: impl Iterator<Item = Shift>,
        belts: Belts,
        scratch: &mut SolverScratch,
    ) -> Result<(), Error> {
        scratch.solve_shift(&self.store, shifts, belts)?;
        self.commit_shift(&scratch.plan);
        Ok(())
    }

    fn commit_shift(&mut self, plan: &Plan) {
        self.queue_events_of(plan);
        self.triggers.cross_sensors(&self.store, &plan.motions);
        self.queue_crossings();
        for &slot in plan.disturbed.iter().filter(|&&it| !plan.places.rides_rigidly(it)) {
            self.standings.forget(slot);
        }
        self.move_actors(plan);
        let scenery = || plan.motions.iter().take(plan.scenery);
        for (movable, Displacement { by, .. }) in scenery() {
            match movable {
                Movable::Layer(slot) => self.store.move_layer(slot, by),
                Movable::Body(slot) => {
                    let turned = plan.motions.turn(movable).map(Turn::end);
                    let turns = turned.is_some();
                    if let Some((shape, hinge)) = turned {
                        self.store.set_shape(slot, shape, Some(hinge));
                    }
                    self.store.place(slot, self.store[slot].bounds().moved(by));
                    if turns {
                        self.disturb(Watched::Body(slot));
                    }
                }
            }
        }
        self.store.note_shift(scenery());
        for member in plan.places.members().iter().filter(|it| it.foothold.is_some()) {
            self.store.edit_mechanism(member.slot, |it| it.foothold = member.foothold);
        }
    }

    /// Parts each of `actors` from those that it is jammed in, where there is room.
    pub(crate) fn part_jammed(
        &mut self,
        actors: impl Iterator<Item = u32>,
        scratch: &mut SolverScratch,
    ) -> Result<(), Error> {
        scratch.solve_jams(&self.store, actors).map(|()| self.commit(&scratch.plan))
    }

    /// Pushes the first of two actors out of the second.
    pub(crate) fn push_out(
        &mut self,
        pair: [u32; 2],
        way: Direction,
        scratch: &mut SolverScratch,
    ) -> Result<(), Error> {
        scratch.solve_shove(&self.store, pair, way).map(|()| self.commit(&scratch.plan))
    }

    /// For a plan of the solver's that moves only actors.
    fn commit(&mut self, plan: &Plan) {
        self.queue_events_of(plan);
        self.move_actors(plan);
    }

    fn move_actors(&mut self, plan: &Plan) {
        for member in plan.places.members().iter().filter(|it| !it.rides_rigidly) {
            self.standings.forget_for_move(&self.store, member.slot, &member.now);
        }
        move_actors(&mut self.store, plan);
    }

    fn queue_events_of(&mut self, plan: &Plan) {
        let mut crushes = plan.crushes.iter().peekable();
        for &(_, slot) in &plan.witnesses {
            let (at, path) = (self.store[slot].bounds().min, plan.places.path(slot));
            let standing_still = [Fraction::ZERO, Fraction::ONE].map(|t| Waypoint { at, t });
            let path = if path.is_empty() { &standing_still } else { path };
            self.triggers.cross_in_shift(&self.store, slot, path, &plan.motions);
            self.queue_crossings();
            while let Some(crush) = crushes.next_if(|it| it.slot == slot) {
                self.queue_crush(slot, crush.between);
            }
        }
    }

    /// It causes no event.
    pub(crate) fn edit_mechanism(&mut self, slot: u32, new: Mechanism) -> Result<(), Error> {
        let new = new.fit_for(self.store[slot].role)?;
        self.store.edit_mechanism(slot, |it| *it = new);
        Ok(())
    }

    pub(crate) fn hold_on(&mut self, slot: u32, to: Thing) {
        self.store.rides.edit(slot).holds = Some(to);
    }

    /// For a motion that is known to keep it in range.
    pub(crate) fn teleport_layer(&mut self, slot: u32, by: Units) {
        let tiles = &self.store.layers()[slot].tiles;
        let area = tiles.bounds().unwrap_or(tiles.room_at(Cell::default())).swept(by);
        self.edit(Watched::Area(area, tiles.groups), |store| store.move_layer(slot, by));
    }

    /// For a plan that was made for the body in `slot`.
    pub(crate) fn commit_heights(&mut self, slot: u32, plan: &HeightPlan) {
        for (actor, crushed_against) in plan.actors() {
            self.triggers.cross_in_height(&self.store, actor, &plan.heights);
            self.queue_crossings();
            if let Some(obstacle) = crushed_against {
                self.queue_crush(actor, [ColliderKey::Body(slot), obstacle]);
            }
        }
        for (moved, height) in plan.heights.iter() {
            self.store.set_height(moved, height);
            self.disturb(Watched::Body(moved));
        }
    }

    /// Makes a change that takes no time and edits no cell. Its events are the overlaps that stand
    /// only before it, or only after it.
    pub(crate) fn edit<T>(&mut self, watched: Watched, change: impl FnOnce(&mut Store) -> T) -> T {
        self.triggers.look_before(&self.store, watched);
        self.disturb(watched);
        let result = change(&mut self.store);
        self.disturb(watched);
        self.triggers.look_after(&self.store, watched);
        self.queue_crossings();
        result
    }

    /// Forgets the standings that a change can affect.
    fn disturb(&mut self, watched: Watched) {
        let store = &self.store;
        let area = match watched {
            _ if !self.standings.is_in_use() => return,
            Watched::Area(area, _) => area,
            Watched::Body(slot) => {
                self.standings.forget(slot);
                if !store.may_block_actors(store[slot].groups) {
                    return;
                }
                store[slot].bounds()
            }
        };
        self.standings.forget_near(store, area);
    }

    pub(crate) fn edit_body(
        &mut self,
        body: BodyId,
        change: impl FnOnce(&mut StoredBody),
    ) -> Result<(), Error> {
        self.store.body(body, "body")?;
        self.edit(Watched::Body(body.0.slot), |store| store.edit_body(body.0.slot, change));
        Ok(())
    }

    /// For a handle that is known to be an actor's.
    pub(crate) fn edit_actor(&mut self, actor: BodyId, bounds: Bounds, def: MoverDef) {
        self.edit(Watched::Body(actor.0.slot), |store| store.edit_actor(actor.0.slot, bounds, def));
    }

    pub(crate) fn add_body(&mut self, body: Body) -> Result<BodyId, Error> {
        let id = self.store.insert_disabled_body(body)?;
        self.edit_body(id, |body| body.enabled = true).map(|()| id)
    }

    pub(crate) fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.edit_body(body, |body| body.enabled = false)?;
        self.store.remove_disabled_body(body.0.slot);
        Ok(())
    }

    pub(crate) fn add_layer(&mut self, layer: TileLayer) -> LayerId {
        let id = self.store.insert_disabled_layer(layer);
        self.switch_layer(id.0.slot, true);
        id
    }

    pub(crate) fn remove_layer(&mut self, slot: u32) {
        self.switch_layer(slot, false);
        self.store.remove_disabled_layer(slot);
        self.triggers.zones.forget_layer(slot);
    }

    pub(crate) fn switch_layer(&mut self, slot: u32, enabled: bool) {
        let tiles = &self.store.layers()[slot].tiles;
        let area = tiles.bounds().unwrap_or(tiles.room_at(Cell::default()));
        self.edit(Watched::Area(area, tiles.groups), |store| {
            store.edit_layer(slot, |layer| layer.enabled = enabled)
        });
    }

    pub(crate) fn define_tile(
        &mut self,
        slot: u32,
        parts: impl IntoIterator<Item = Part>,
    ) -> Result<Tile, Error> {
        self.triggers.zones.forget_layer(slot);
        self.store.edit_layer(slot, |layer| layer.tiles.define(parts))
    }

    pub(crate) fn set_tile(
        &mut self,
        slot: u32,
        cell: Cell,
        tile: Option<Tile>,
    ) -> Result<(), Error> {
        let tiles = &self.store.layers()[slot].tiles;
        tiles.cell_bounds(cell)?;
        if tile.is_some_and(|tile| !tiles.has(tile)) {
            return Err(Error::UnknownTile { argument: "tile" });
        }
        let edit = TileEdit { layer: slot, cell, tiles: [tiles.tile(cell), tile] };
        let watched = self.triggers.look_before_tile_edit(&self.store, edit);
        self.disturb(Watched::Area(self.store.layers()[slot].tiles.room_at(cell), Groups::ALL));
        self.store.edit_layer(slot, |layer| layer.tiles.set(cell, tile))?;
        self.triggers.look_after_tile_edit(&self.store, edit, watched);
        self.queue_crossings();
        Ok(())
    }

    #[inline]
    fn queue_crossings(&mut self) {
        if self.triggers.has_crossings() {
            self.events.extend(self.store.bodies().slot_count(), self.triggers.take_events());
        }
    }

    /// For the actor in `slot`, between a pusher and an obstacle.
    fn queue_crush(&mut self, slot: u32, between: [ColliderKey; 2]) {
        let [pusher, obstacle] = between.map(|key| self.store.collider(key));
        let (actor, actor_tag) = (self.store.id(slot), self.store[slot].tag);
        let crush = Event::Crush(Crush { actor, actor_tag, pusher, obstacle });
        self.events.extend(self.store.bodies().slot_count(), [crush]);
    }
}

fn move_actors(store: &mut Store, plan: &Plan) {
    for member in plan.places.members().iter().filter(|it| it.has_moved()) {
        store.place_actor(member.slot, member.now);
        if let Some((by, carrier)) = member.carried {
            let carrier = store.thing(carrier);
            store.rides.add(member.slot, Carried { by, carrier });
        }
    }
}

impl Clone for WorldState {
    fn clone(&self) -> Self {
        Self {
            store: self.store.clone(),
            events: self.events.clone(),
            triggers: Triggers::default(),
            standings: Standings::default(),
            routes: Routes::default(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.triggers.zones.carry_over(&self.store, &source.store);
        self.standings.forget_all();
        self.store.clone_from(&source.store);
        self.events.0.clone_from(&source.events.0);
    }
}
