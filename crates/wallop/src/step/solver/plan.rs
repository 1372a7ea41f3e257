//! What the solver gives back: where all go, who is crushed, and who may have events.

use alloc::vec::Vec;

use super::places::Places;
use super::{Solver, SolverScratch};
use crate::error::Error;
use crate::math::{Angle, Bounds};
use crate::step::motions::Motions;
use crate::store::{ColliderKey, Displacement, Movable, Order, Store};

/// An actor between a pusher and an obstacle.
#[derive(Clone, Copy, Debug)]
pub(in crate::step) struct PlannedCrush {
    pub(in crate::step) slot: u32,
    pub(in crate::step) between: [ColliderKey; 2],
    pub(super) serial: usize,
}

/// A change that has been worked out and not yet made.
#[derive(Debug, Default)]
pub(in crate::step) struct Plan {
    /// Of the scenery. Once it is [finished](Self::finish), of the actors that may be sensed too.
    pub(in crate::step) motions: Motions,
    /// How many of the motions are the scenery's.
    pub(in crate::step) scenery: usize,
    pub(in crate::step) places: Places,
    /// The actors that may have events, in the order of those.
    pub(in crate::step) witnesses: Vec<(Order, u32)>,
    /// In the same order.
    pub(in crate::step) crushes: Vec<PlannedCrush>,
    /// The actors that scenery may move, each with the speed of the fastest that comes up to it.
    pub(super) threatened: Vec<(i64, Order, u32)>,
    /// The actors that scenery moves near.
    pub(in crate::step) disturbed: Vec<u32>,
}

impl Plan {
    /// Forgets all but the motions.
    pub(super) fn begin(&mut self) {
        self.scenery = self.motions.len();
        self.places.clear();
        self.witnesses.clear();
        self.crushes.clear();
        self.threatened.clear();
        self.disturbed.clear();
    }

    /// Refuses a plan that takes an actor out of range. From here on the actors count as moving too,
    /// for those that sense them.
    pub(super) fn finish(&mut self, store: &Store, argument: &'static str) -> Result<(), Error> {
        let Self { motions, places, witnesses, crushes, .. } = self;
        for member in places.members().iter().filter(|it| it.has_moved()) {
            let (slot, start) = (member.slot, store[member.slot].bounds());
            let size = member.now.within_range(argument)?.size_units();
            let from = match member.rides_rigidly {
                true => start,
                false => Bounds::sized(places.path(slot)[0].at, size).within_range(argument)?,
            };
            if store.may_have(store.senses(&store[slot])) {
                witnesses.push((store[slot].order, slot));
            }
            if store.may_be_sensed(slot) {
                motions.add(
                    Movable::Body(slot),
                    Displacement { by: member.now.min - from.min, turn: Angle::ZERO },
                );
                store.search_actors(
                    &start.union(from).union(member.now).padded(1),
                    |other, body, def| {
                        if def.senses.intersects(store[slot].groups) {
                            witnesses.push((body.order, other));
                        }
                    },
                );
            }
        }
        witnesses.extend(crushes.iter().map(|it| (store[it.slot].order, it.slot)));
        witnesses.sort_unstable();
        witnesses.dedup();
        crushes.sort_unstable_by_key(|it| (store[it.slot].order, it.serial));
        Ok(())
    }
}

impl SolverScratch {
    /// For a change in which the scenery stands still.
    pub(super) fn begin_without_shift<'a>(&'a mut self, store: &'a Store) -> Solver<'a> {
        let Self { mover, plan, lists } = self;
        plan.motions.clear();
        plan.begin();
        Solver::new(store, &plan.motions, &mut plan.places, (mover, lists))
    }
}
