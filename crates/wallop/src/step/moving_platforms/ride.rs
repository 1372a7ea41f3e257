//! What a shift does to one actor: it is carried by its floor, then pushed by what runs into it.
//!
//! The shift is cut into substeps in which nothing near goes further than half the actor's size, so
//! that things happen in their true order.

use alloc::vec::Vec;

use super::motions::{Motions, Waypoint};
use super::push_and_crush::Pusher;
use crate::error::Error;
use crate::groups::Role;
use crate::math::{Bounds, Fraction, Units};
use crate::mover::{ForcedMotion, Mover, MoverDef, MoverScratch};
use crate::step::blockers::{ChosenBlockers, Search};
use crate::store::{ColliderKey, Filter, Store};

/// Faster shifts still push exactly and tunnel through nothing: only the order of events is coarser.
const MOST_SUBSTEPS: u64 = 256;

#[derive(Debug, Default)]
pub(super) struct RideScratch {
    /// These two hold the results, one actor after another.
    pub(super) path: Vec<Waypoint>,
    /// The pusher and the obstacle.
    pub(super) crushes: Vec<[ColliderKey; 2]>,
    pub(super) mover: MoverScratch<ColliderKey>,
    pub(super) pushers: Vec<Pusher>,
    pub(super) turns: Vec<Units>,
}

impl RideScratch {
    pub(super) fn clear(&mut self) {
        self.path.clear();
        self.crushes.clear();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Planks {
    Hold,
    GiveWay,
}

pub(super) struct Ride<'a> {
    pub(super) store: &'a Store,
    pub(super) motions: &'a Motions,
    pub(super) def: &'a MoverDef,
    pub(super) filter: Filter,
    /// The actor as the substep began, and now.
    pub(super) before: Bounds,
    pub(super) now: Bounds,
    /// When the substep begins and ends.
    pub(super) substep: [Fraction; 2],
    pub(super) nudge_left: i64,
    /// Where this actor's crushes begin in the scratch space.
    pub(super) first_crush: usize,
    pub(super) scratch: &'a mut RideScratch,
}

impl<'a> Ride<'a> {
    pub(super) fn new(
        store: &'a Store,
        motions: &'a Motions,
        slot: u32,
        scratch: &'a mut RideScratch,
    ) -> Result<Self, Error> {
        let (body, def) = store.actor(store.id(slot))?;
        let filter = store.filter_for(slot, def.blocked_by);
        let (before, substep) = (body.bounds(), [Fraction::ZERO; 2]);
        Ok(Self {
            store,
            motions,
            def,
            filter,
            before,
            now: before,
            substep,
            nudge_left: def.nudge.into(),
            first_crush: scratch.crushes.len(),
            scratch,
        })
    }

    /// Appends the actor's path and its crushes to the scratch space.
    pub(super) fn run(&mut self, speed: i64) -> Result<(), Error> {
        let (motions, size) = (self.motions, self.now.size_units());
        let (start, first_waypoint) = (self.now.min, self.scratch.path.len());
        let mut carry = self.carrier().map_or(Units::ZERO, |key| motions.of(key));
        // A power of two, so that round numbers stay round.
        let substeps = (2 * speed as u64)
            .div_ceil(size.x.min(size.y) as u64)
            .next_power_of_two()
            .min(MOST_SUBSTEPS) as i64;
        self.scratch.path.push(Waypoint { at: self.now.min, t: Fraction::ZERO });
        for substep in 0..substeps {
            (self.before, self.substep) =
                (self.now, [substep, substep + 1].map(|substep| Fraction::new(substep, substeps)));
            self.scratch.turns.clear();
            self.scratch.turns.push(self.now.min);
            if carry != Units::ZERO {
                let by = self.substep[1].of(carry) - self.substep[0].of(carry);
                self.travel(by, Planks::Hold, true, &|key| motions.of(key) == carry);
            }
            self.take_pushes();
            self.now.within_range("shifts")?;
            self.record_substep(substep, substeps);
            // A lift that has crushed its rider leaves it flush with the obstacle.
            if self.scratch.crushes[self.first_crush..].iter().any(|it| motions.of(it[0]) == carry)
            {
                carry = Units::ZERO;
            }
        }
        // Triggers are placed to the nearest unit at each waypoint, so none is better than many.
        if self.scratch.path[first_waypoint..].iter().all(|waypoint| waypoint.at == start) {
            self.scratch.path.truncate(first_waypoint);
        }
        Ok(())
    }

    /// The moving floor that it stands on. A solid that it is inside is no floor.
    fn carrier(&mut self) -> Option<ColliderKey> {
        let Self { store, motions, def, filter, now, .. } = *self;
        let search: &Search = &|area, visit| {
            store.search(area, filter, |found| {
                if found.role == Role::Plank || !found.shape.overlaps(&now) {
                    visit(found);
                }
            });
        };
        let mover = Mover { source: &ChosenBlockers { store, search }, def, start: now };
        mover.carrier(|key| motions.of(key) != Units::ZERO, &mut self.scratch.mover)
    }

    /// Gives the turns of this substep moments in proportion to the distance covered.
    fn record_substep(&mut self, substep: i64, substeps: i64) {
        let RideScratch { path, turns, .. } = &mut *self.scratch;
        let legs = turns.windows(2).map(|leg| (leg[1], (leg[1] - leg[0]).reach()));
        let (whole, mut covered) = (legs.clone().map(|leg| leg.1).sum::<i64>(), 0);
        if whole == 0 {
            return path.push(Waypoint { at: self.now.min, t: self.substep[1] });
        }
        for (at, length) in legs {
            covered += length;
            path.push(Waypoint {
                at,
                t: Fraction::new(substep * whole + covered, substeps * whole),
            });
        }
    }

    /// Moves the actor among things as they are at the substep's end, but for those that it `passes`
    /// or is inside. Returns the last thing that stood in its way.
    pub(super) fn travel(
        &mut self,
        by: Units,
        planks: Planks,
        is_carried: bool,
        passes: &dyn Fn(ColliderKey) -> bool,
    ) -> Option<ColliderKey> {
        let Self { store, motions, def, filter, now, nudge_left, substep: [_, end], .. } = *self;
        let search: &Search = &|area, visit| {
            motions.search(store, area, filter, |found| {
                let found = found.moved(motions.until(found.key, end));
                let blocks = match found.role {
                    Role::Actor => false,
                    Role::Plank => planks == Planks::Hold,
                    _ => !found.shape.overlaps(&now),
                };
                if blocks && !passes(found.key) {
                    visit(found);
                }
            });
        };
        let mover = Mover { source: &ChosenBlockers { store, search }, def, start: now };
        let plan =
            mover.plan_forced(ForcedMotion { by, nudge_left, is_carried }, &mut self.scratch.mover);
        (self.now, self.nudge_left) = (now.moved(plan.travel), plan.nudge_left);
        self.scratch.turns.extend_from_slice(plan.turns);
        plan.obstacle
    }
}
