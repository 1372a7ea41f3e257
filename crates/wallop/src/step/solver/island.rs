//! Solves a shift, one island at a time: the actors that it reaches, and all that they may run into.
//!
//! An island's shift is cut into substeps in which nothing near goes further than half the size of its
//! smallest actor, so that things happen in their true order. In each, the actors are carried by their
//! floors and then pushed by what runs into them. Islands and pushers go by key, so the order in which
//! the game gives them cannot matter.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::flood::IslandScenery;
use super::load::is_level_with;
use super::plan::{Plan, PlannedCrush};
use super::{Reach, Solver, SolverScratch};
use crate::error::Error;
#[cfg(test)]
use crate::fast_paths::FastPath;
use crate::geometry::View;
use crate::groups::Groups;
use crate::height::Span;
use crate::math::{Angle, Fraction, Units};
use crate::step::shift::{Belts, Shift};
use crate::step::standings::STANDING_REACH;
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
        lists.islands.begin_shift(store);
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
        let Self { motions, witnesses, threatened, disturbed, .. } = self;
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
        let (cover, moves) = (motions.cover(movable, bounds), motions.moves(movable));
        store.search_actors(&cover.padded(STANDING_REACH), |slot, actor, def| {
            if moves {
                disturbed.push(slot);
            }
            if !actor.bounds().overlaps(&cover.padded(1)) {
                return;
            }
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

impl Solver<'_> {
    fn solve_island(
        &mut self,
        first: u32,
        speed: i64,
        crushes: &mut Vec<PlannedCrush>,
    ) -> Result<(), Error> {
        let scenery = self.flood(first, speed);
        #[cfg(test)]
        let scenery = if FastPath::RigidIsland.is_off() { IslandScenery::Mixed } else { scenery };
        if let IslandScenery::Rigid(by) = scenery {
            #[cfg(test)]
            FastPath::RigidIsland.note();
            for &slot in &self.lists.island {
                self.places.glide(slot, by);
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
