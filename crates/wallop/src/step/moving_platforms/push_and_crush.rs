//! The pushes of one substep, and the crushes that come of them.
//!
//! A push is found by making, against the pusher alone, the move that the actor makes relative to
//! it: where that slide ends is where it must go.

use super::ride::{Planks, Ride};
use crate::groups::Role;
use crate::math::{Bounds, Units};
use crate::mover::{ForcedMotion, Mover};
use crate::step::blockers::{ChosenBlockers, Search};
use crate::store::{Candidate, ColliderKey};

/// One push can slide the actor back into an earlier pusher, which then gets another turn.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pusher {
    slot: u32,
    /// The last thing that stood in the way of its push.
    obstacle: Option<ColliderKey>,
    has_crushed: bool,
    /// Whether its last push was bent or cut short.
    fell_short: bool,
}

impl Pusher {
    fn new(slot: u32) -> Self {
        Self { slot, obstacle: None, has_crushed: false, fell_short: false }
    }
}

impl<'a> Ride<'a> {
    /// A body where it is at the substep's start (0) or end (1).
    fn body_at(&self, slot: u32, end: usize) -> Candidate<'a> {
        let found = self.store.candidate(slot);
        found.moved(self.motions.until(found.key, self.substep[end]))
    }

    fn step_of(&self, key: ColliderKey) -> Units {
        self.motions.until(key, self.substep[1]) - self.motions.until(key, self.substep[0])
    }

    /// How far the actor has gone in this substep, as seen from the body in `slot`.
    fn travel_relative_to(&self, slot: u32) -> Units {
        self.now.min - self.before.min - self.step_of(ColliderKey::Body(slot))
    }

    /// How far the body in `slot` must push the actor from where it is now.
    fn push_from(&mut self, slot: u32) -> Units {
        let (body, relative) = (self.body_at(slot, 0), self.travel_relative_to(slot));
        let is_near =
            relative != Units::ZERO && body.shape.bounds.overlaps(&self.before.swept(relative));
        if !is_near || (body.role != Role::Plank && body.shape.overlaps(&self.before)) {
            return Units::ZERO;
        }
        let search: &Search = &|_, visit| visit(body);
        let (store, def, nudge_left) = (self.store, self.def, self.nudge_left);
        let mover = Mover { source: &ChosenBlockers { store, search }, def, start: self.before };
        if !mover.would_hit(relative, &mut self.scratch.mover) {
            return Units::ZERO;
        }
        let motion = ForcedMotion { by: relative, nudge_left, is_carried: false };
        let plan = mover.plan_forced(motion, &mut self.scratch.mover);
        self.nudge_left = plan.nudge_left;
        plan.travel - relative
    }

    /// Whether a solid that was outside the actor as the substep began ends it inside.
    fn has_entered(&self, slot: u32) -> bool {
        let (start, end) = (self.body_at(slot, 0), self.body_at(slot, 1));
        end.role != Role::Plank
            && end.shape.overlaps(&self.now)
            && !start.shape.overlaps(&self.before)
    }

    /// Adds the moving bodies that have come near, but for any that has already crushed the actor.
    /// The lowest rank comes last, so that of two that close in, it is the one that finds no room.
    fn find_pushers(&mut self) {
        let (store, pushers) = (self.store, &mut self.scratch.pushers);
        let (known, crushes) = (pushers.len(), &self.scratch.crushes[self.first_crush..]);
        self.motions.search_bodies(store, &self.before.union(self.now), self.filter, |found| {
            if let ColliderKey::Body(slot) = found.key
                && self.motions.of(found.key) != Units::ZERO
                && pushers.iter().all(|pusher| pusher.slot != slot)
                && crushes.iter().all(|&[pusher, _]| pusher != found.key)
            {
                pushers.push(Pusher::new(slot));
            }
        });
        pushers[known..]
            .sort_unstable_by_key(|pusher| core::cmp::Reverse(store[pusher.slot].order));
    }

    /// Gives each pusher a turn, in rounds, as in Gauss–Seidel relaxation. It ends when a round moves
    /// nothing, or after [`MOST_ROUNDS`]. A solid that is then still inside the actor has crushed it.
    pub(super) fn take_pushes(&mut self) {
        self.scratch.pushers.clear();
        self.find_pushers();
        let mut have_had_a_turn = 0;
        for _ in 0..MOST_ROUNDS {
            let was = self.now;
            for index in 0..self.scratch.pushers.len() {
                let Pusher { slot, has_crushed, fell_short, .. } = self.scratch.pushers[index];
                let has_passed = fell_short && self.is_fast(slot);
                if !has_crushed
                    && (index >= have_had_a_turn || has_passed || self.has_entered(slot))
                {
                    self.take_push(index);
                }
            }
            have_had_a_turn = self.scratch.pushers.len();
            if self.now == was {
                break;
            }
            self.find_pushers();
        }
        for index in 0..self.scratch.pushers.len() {
            let Pusher { slot, obstacle, has_crushed, .. } = self.scratch.pushers[index];
            let pusher = ColliderKey::Body(slot);
            let is_news = self.scratch.crushes[self.first_crush..].iter().all(|it| it[0] != pusher);
            if is_news && (has_crushed || self.has_entered(slot)) {
                let other = self
                    .scratch
                    .pushers
                    .iter()
                    .map(|it| ColliderKey::Body(it.slot))
                    .find(|&it| it != pusher);
                self.scratch.crushes.push([pusher, obstacle.or(other).unwrap_or(pusher)]);
            }
        }
    }

    /// One pusher's turn: finds how far it must push the actor, and moves the actor that far.
    ///
    /// ```text
    ///    ┌────┐▶ ┌─┐     ▐        ┌────┐┌─┐▐             ┌───┬┬┐▐
    ///    └────┘  └─┘     ▐        └────┘└─┘▐             └───┴┴┘▐
    ///    pusher  actor  wall      pushed: there is room   crushed: there is none
    /// ```
    ///
    /// The actor slides as in any move, so a ramp lifts it over the pusher's way. If the pusher still
    /// ends inside it, the push is made again at most twice, each time with less in its way: first
    /// without one-way platforms, which never crush, and then without an obstacle that closes in and
    /// is itself the crusher.
    fn take_push(&mut self, index: usize) {
        let slot = self.scratch.pushers[index].slot;
        let (pusher, push) = (ColliderKey::Body(slot), self.push_from(slot));
        if push == Units::ZERO {
            return;
        }
        let (from, turns) = (self.now, self.scratch.turns.len());
        let retry = |ride: &mut Self, passed: ColliderKey| {
            ride.now = from;
            ride.scratch.turns.truncate(turns);
            ride.travel(push, Planks::GiveWay, false, &|key| key == pusher || key == passed)
        };
        let mut obstacle = self.travel(push, Planks::Hold, false, &|key| key == pusher);
        if self.store[slot].role == Role::Plank {
            return;
        }
        if self.is_overrun(slot, obstacle, from) {
            obstacle = retry(self, pusher);
        }
        // Where the obstacle closes in too and has the lower rank, it is the one that crushes.
        if let Some(rival @ ColliderKey::Body(rival_slot)) = obstacle
            && self.step_of(rival).dot(push) < 0
            && self.store.rank(rival) < self.store.rank(pusher)
            && self.is_overrun(slot, obstacle, from)
        {
            obstacle = retry(self, rival);
            let pushers = &mut self.scratch.pushers;
            let crusher =
                Pusher { obstacle: Some(pusher), has_crushed: true, ..Pusher::new(rival_slot) };
            match pushers.iter_mut().find(|it| it.slot == rival_slot) {
                Some(known) => *known = crusher,
                None => pushers.push(crusher),
            }
        }
        let has_passed_through = self.is_overrun(slot, obstacle, from) && !self.has_entered(slot);
        let record = &mut self.scratch.pushers[index];
        (record.obstacle, record.has_crushed) = (obstacle.or(record.obstacle), has_passed_through);
        record.fell_short = self.now != from.moved(push);
    }

    /// Whether a body could get right through the actor within this substep.
    fn is_fast(&self, slot: u32) -> bool {
        let size = self.now.size_units();
        self.travel_relative_to(slot).reach() >= size.x.min(size.y)
    }

    /// Whether a pusher that met `obstacle` in pushing the actor from `from` ends inside it, or has
    /// gone through it: right through, or across a corner of one who could not budge.
    fn is_overrun(&mut self, slot: u32, obstacle: Option<ColliderKey>, from: Bounds) -> bool {
        if obstacle.is_none() || self.has_entered(slot) {
            return obstacle.is_some();
        }
        if self.is_fast(slot) {
            return self.push_from(slot) != Units::ZERO;
        }
        // One unit may be only rounding.
        self.now == from && self.push_from(slot).reach() > 1
    }
}
