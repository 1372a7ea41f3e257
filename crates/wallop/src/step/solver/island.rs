//! Solves a shift, one island at a time: the actors that it reaches, and all that they may run into.
//!
//! An island's shift is cut into substeps in which nothing near goes further than half the size of its
//! smallest actor, so that things happen in their true order. In each, the actors are carried by their
//! floors and then pushed by what runs into them. Islands and pushers go by key, so the order in which
//! the game gives them cannot matter.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::load::{is_level_with, is_on_top};
use super::plan::{Plan, PlannedCrush};
use super::{Reach, Solver, SolverScratch};
use crate::error::Error;
#[cfg(test)]
use crate::fast_paths::FastPath;
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Angle, Direction, Fraction, Units};
use crate::step::shift::{Belts, Shift};
use crate::store::{ColliderKey, Displacement, Filter, Movable, Store};

/// Faster shifts still push exactly and tunnel through nothing: only the order of events is coarser.
const MOST_SUBSTEPS: u64 = 256;

impl SolverScratch {
    /// Replaces the plan.
    #[inline]
    pub(in crate::step) fn solve_shift(
        &mut self,
        store: &Store,
        shifts: impl Iterator<Item = Shift>,
        belts: Belts,
    ) -> Result<(), Error> {
        self.plan.motions.read(store, shifts)?;
        self.plan.motions.belts = belts;
        self.solve_islands(store)
    }

    fn solve_islands(&mut self, store: &Store) -> Result<(), Error> {
        let Self { mover, plan, lists } = self;
        plan.begin();
        plan.find_threatened(store)?;
        let mut solver = Solver::new(store, &plan.motions, &mut plan.places, (mover, lists));
        for &(speed, _, slot) in &plan.threatened {
            if solver.places.join(store, slot) {
                solver.solve_island(slot, speed, &mut plan.crushes)?;
            }
        }
        plan.finish(store, "shifts")
    }
}

impl Plan {
    /// Lists the actors near what moves and near belts, those with the fastest first.
    fn find_threatened(&mut self, store: &Store) -> Result<(), Error> {
        for index in 0..self.motions.len() {
            self.add_bystanders(store, self.motions.nth(index))?;
        }
        let bodies = store
            .mechanisms()
            .filter(|(_, it)| it.belt != Units::ZERO)
            .map(|(slot, _)| Movable::Body(slot));
        let layers = store
            .layers()
            .iter()
            .filter(|(_, it)| it.tiles.belt_speed > 0)
            .map(|(slot, _)| Movable::Layer(slot));
        for belt in bodies.chain(layers) {
            if self.motions.belts == Belts::Run && !self.motions.moves(belt) {
                self.add_bystanders(store, belt)?;
            }
        }
        self.threatened.sort_unstable_by_key(|&(speed, order, _)| (Reverse(speed), order));
        Ok(())
    }

    /// Notes the actors that a body or layer touches on its way.
    fn add_bystanders(&mut self, store: &Store, movable: Movable) -> Result<(), Error> {
        let Some(bounds) = store.bounds_of(movable) else { return Ok(()) };
        let Self { motions, witnesses, threatened, .. } = self;
        let Displacement { by, turn } = motions.displacement(movable);
        let (groups, height, belt) = match movable {
            Movable::Body(slot) => (
                store[slot].groups,
                store[slot].height,
                store.belt_of(ColliderKey::Body(slot)).reach(),
            ),
            Movable::Layer(slot) => (
                store.layers()[slot].tiles.groups,
                Span::ENDLESS,
                store.layers()[slot].tiles.belt_speed,
            ),
        };
        let arc = motions.turn(movable).map_or(0, |it| it.by.arc(it.hinge.radius()));
        let (speed, mut smallest) = (by.reach() + belt + arc, None::<Units>);
        store.search_actors(&motions.cover(movable, bounds).padded(1), |slot, actor, def| {
            let is_level = actor.height.overlaps(height) || is_level_with(height, actor.height);
            let holds_it =
                store.rides.of(slot).holds.is_some_and(|it| store.movable(it) == Some(movable));
            let moves_it = holds_it
                || def.blocked_by.intersects(groups)
                || (belt > 0 && def.view == View::Top);
            let senses_it =
                def.senses.intersects(groups) && (by != Units::ZERO || turn != Angle::ZERO);
            if is_level && moves_it && speed > 0 {
                threatened.push((speed, actor.order, slot));
            }
            if is_level && senses_it {
                witnesses.push((actor.order, slot));
            }
            if is_level && (moves_it || senses_it) {
                let size = actor.bounds().size_units();
                smallest = smallest
                    .into_iter()
                    .chain([size])
                    .min_by_key(|it| (it.x.min(it.y), Reverse(it.reach())));
            }
        });
        smallest.map_or(Ok(()), |size| motions.cut_turn_for(movable, size))
    }
}

/// What is near an island.
#[derive(Clone, Copy, Debug)]
enum Scenery {
    /// Nothing yet.
    Unseen,
    /// All of it goes straight by this, and every actor so far stands flat on it or on another.
    Rigid(Units),
    Mixed,
}

impl Solver<'_> {
    fn solve_island(
        &mut self,
        first: u32,
        speed: i64,
        crushes: &mut Vec<PlannedCrush>,
    ) -> Result<(), Error> {
        let scenery = self.flood(first, speed);
        #[cfg(test)]
        let scenery = if FastPath::RigidIsland.is_off() { Scenery::Mixed } else { scenery };
        if let Scenery::Rigid(by) = scenery {
            #[cfg(test)]
            FastPath::RigidIsland.note();
            for &slot in &self.lists.island {
                match self.places[slot].carrier.filter(|_| by != Units::ZERO) {
                    Some(carrier) => self.places.glide(slot, by, carrier),
                    None => self.places[slot].is_done = true,
                }
            }
            return Ok(());
        }
        self.reach = if self.lists.island.len() == 1 { Reach::Alone } else { Reach::Island };
        self.lists.island.sort_unstable_by_key(|&slot| self.store[slot].order);
        let (substeps, first_crush) = (self.count_substeps(speed), crushes.len());
        self.find_carriers();
        for substep in 0..substeps {
            self.places.substep = substep;
            self.substep = [substep, substep + 1].map(|it| Fraction::new(it, substeps));
            for &slot in &self.lists.island {
                self.places[slot].before = self.places[slot].now;
            }
            self.carry();
            self.take_pushes(crushes, first_crush);
            for &slot in &self.lists.island {
                self.places[slot].now.within_range("shifts")?;
            }
        }
        self.keep_footholds();
        self.lists.island.iter().for_each(|&slot| self.places[slot].is_done = true);
        self.places.finish(substeps);
        Ok(())
    }

    /// Lists the island: all who block or are blocked by one of it, within what the two may travel.
    /// On the way it finds whether the whole of it simply rides, as a stack on a lift does.
    fn flood(&mut self, first: u32, speed: i64) -> Scenery {
        let (store, has_company) = (self.store, self.store.may_have_blocking_actors());
        let (mut scenery, mut next) = (Scenery::Unseen, 0);
        self.lists.island.clear();
        self.lists.island.push(first);
        while let Some(&slot) = self.lists.island.get(next) {
            let (bounds, mut floors) = (self.places[slot].now, Floors::default());
            if has_company {
                store.search_actors(&bounds.padded(2 * speed + 2), |other, body, _| {
                    if other == slot {
                        return;
                    }
                    let is_under = is_on_top(store, (other, &body.bounds()), (slot, &bounds));
                    let meets = is_under
                        || store.blocks(slot, other)
                        || store.blocks(other, slot)
                        || is_on_top(store, (slot, &bounds), (other, &body.bounds()));
                    if meets && self.places.join(store, other) {
                        self.lists.island.push(other);
                    } else if meets && self.places[other].is_done {
                        scenery = Scenery::Mixed;
                    }
                    if meets && (body.is_round() || body.bounds().overlaps(&bounds)) {
                        scenery = Scenery::Mixed;
                    } else if is_under {
                        floors.add(ColliderKey::Body(other));
                    }
                });
            }
            if !matches!(scenery, Scenery::Mixed) {
                scenery = self.scenery_near(slot, speed, scenery, floors);
            }
            next += 1;
        }
        scenery
    }

    /// Adds what is near one member to what is known, and notes its floor.
    fn scenery_near(
        &mut self,
        slot: u32,
        speed: i64,
        mut scenery: Scenery,
        mut floors: Floors,
    ) -> Scenery {
        let (store, motions, bounds) = (self.store, self.motions, self.places[slot].now);
        let area = match scenery {
            Scenery::Rigid(by) => bounds.swept(by),
            _ => bounds.padded(speed),
        };
        let filter = self.def_and_filter(slot).1;
        motions.search_scenery(store, &area.padded(1), filter, |found| {
            let Displacement { by, turn } = motions.displacement(found.key.movable());
            let is_plain = turn == Angle::ZERO
                && by.reach() <= speed
                && found.shape.is_box()
                && store.facing_of(found.key).is_none()
                && !found.shape.bounds.overlaps(&bounds)
                && store.belt_of(found.key) == Units::ZERO;
            scenery = match scenery {
                Scenery::Unseen if is_plain => Scenery::Rigid(by),
                Scenery::Rigid(known) if is_plain && known == by => scenery,
                _ => Scenery::Mixed,
            };
            let top = found.shape.bounds;
            if top.min.y == bounds.max.y
                && top.overlaps_in_x(&bounds)
                && (found.role != Role::Plank || top.min.x < top.max.x)
            {
                floors.add(found.key);
            }
        });
        let is_free = (self.places[slot].view, self.places[slot].down)
            == (View::Side, Direction::Down)
            && !store[slot].is_round()
            && store.rides.of(slot).holds.is_none();
        self.places[slot].carrier = floors.only().filter(|_| is_free);
        if self.places[slot].carrier.is_some() { scenery } else { Scenery::Mixed }
    }

    /// A power of two, so that round numbers stay round.
    fn count_substeps(&self, speed: i64) -> i64 {
        let mut most = 1;
        for &slot in &self.lists.island {
            let (bounds, filter) = (self.places[slot].now, self.def_and_filter(slot).1);
            let side = bounds.size_units().x.min(bounds.size_units().y) as u64;
            most = most.max(
                (2 * speed as u64).div_ceil(side).next_power_of_two().min(MOST_SUBSTEPS) as i64,
            );
            if self.motions.has_turns() {
                let filter = Filter { groups: Groups::ALL, height: Span::ENDLESS, ..filter };
                self.motions.search_scenery(
                    self.store,
                    &bounds.padded(2 * speed),
                    filter,
                    |found| {
                        most = most
                            .max(self.motions.turn(found.key.movable()).map_or(1, |it| it.steps()));
                    },
                );
            }
        }
        most
    }
}

/// The flat floors under an actor.
#[derive(Clone, Copy, Debug, Default)]
enum Floors {
    #[default]
    None,
    /// One body, or tiles of one layer.
    One(ColliderKey),
    Several,
}

impl Floors {
    fn add(&mut self, key: ColliderKey) {
        *self = match *self {
            Self::None => Self::One(key),
            Self::One(known) if known.movable() == key.movable() => Self::One(first_of(known, key)),
            _ => Self::Several,
        };
    }

    fn only(self) -> Option<ColliderKey> {
        if let Self::One(key) = self { Some(key) } else { None }
    }
}

/// Of two tiles in one floor, the one that the mover names: that further left.
fn first_of(a: ColliderKey, b: ColliderKey) -> ColliderKey {
    let place = |key| match key {
        ColliderKey::Tile { cell, part, .. } => (cell.column, cell.row, part),
        ColliderKey::Body(_) => (0, 0, 0),
    };
    if place(b) < place(a) { b } else { a }
}
