//! The second half of a substep: scenery pushes the actors in its way.
//!
//! A push is found by making, against the pusher alone, the move that the actor makes relative to
//! it: where that slide ends is where it must go.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Solver;
use super::plan::PlannedCrush;
use super::stride::{Drive, Force};
use crate::groups::{Groups, Role};
use crate::math::{Bounds, Fraction, Units};
use crate::mover::{ForcedMotion, Mover, MoverScratch};
use crate::step::blockers::{ChosenBlockers, Search};
use crate::store::{Candidate, ColliderKey, Movable};

/// One push can slide an actor back into an earlier pusher, which then gets another turn.
const MOST_ROUNDS: usize = 8;

/// What pushes as one: a body, or all the solids or all the one-way platforms of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PushingFace {
    pub(super) of: Movable,
    pub(super) is_plank: bool,
}

impl PushingFace {
    #[inline]
    pub(super) fn of(found: &Candidate) -> Self {
        Self { of: found.key.movable(), is_plank: found.role == Role::Plank }
    }
}

/// A face that has come near a member.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pusher {
    slot: u32,
    face: PushingFace,
    /// The first of its colliders that came near.
    key: ColliderKey,
    /// The last thing that stood in the way of its push.
    obstacle: Option<ColliderKey>,
    has_crushed: bool,
    /// Whether its last push was bent or cut short.
    fell_short: bool,
}

impl Pusher {
    fn new(slot: u32, face: PushingFace, key: ColliderKey) -> Self {
        Self { slot, face, key, obstacle: None, has_crushed: false, fell_short: false }
    }
}

impl Solver<'_> {
    /// Gives each pusher a turn, in rounds, as in Gauss–Seidel relaxation. It ends when a round moves
    /// nothing, or after [`MOST_ROUNDS`]. A solid that is then still inside an actor has crushed it.
    /// This island's `crushes` begin at `first`.
    pub(super) fn take_pushes(&mut self, crushes: &mut Vec<PlannedCrush>, first: usize) {
        self.lists.pushers.clear();
        self.find_pushers(&crushes[first..]);
        let mut have_had_a_turn = 0;
        for _ in 0..MOST_ROUNDS {
            let mark = self.places.mark();
            for index in 0..self.lists.pushers.len() {
                let Pusher { slot, face, has_crushed, fell_short, .. } = self.lists.pushers[index];
                let has_passed = fell_short && self.is_fast(slot, face);
                if !has_crushed
                    && (index >= have_had_a_turn
                        || has_passed
                        || self.entered(slot, face).is_some())
                {
                    self.take_push(index);
                }
            }
            have_had_a_turn = self.lists.pushers.len();
            if self.places.mark() == mark {
                break;
            }
            self.find_pushers(&crushes[first..]);
        }
        for index in 0..self.lists.pushers.len() {
            let Pusher { slot, face, key, obstacle, has_crushed, .. } = self.lists.pushers[index];
            if let Some(pusher) = self.entered(slot, face).or(has_crushed.then_some(key)) {
                let other =
                    self.lists.pushers.iter().find(|it| it.slot == slot && it.face.of != face.of);
                let obstacle = obstacle.or(other.map(|it| it.key)).unwrap_or(pusher);
                self.crush(slot, [pusher, obstacle], crushes, first);
            }
        }
    }

    /// Adds the moving scenery that has come near each member, but for any that has crushed it. The lowest
    /// rank comes last, so that of two that close in, it is the one that finds no room. A carrier is pushed
    /// before its riders.
    fn find_pushers(&mut self, crushes: &[PlannedCrush]) {
        let (store, motions, known) = (self.store, self.motions, self.lists.pushers.len());
        for index in 0..self.lists.island.len() {
            let slot = self.lists.island[index];
            let (member, filter) = (&self.places[slot], self.def_and_filter(slot).1);
            let pushers = &mut self.lists.pushers;
            let first_own = pushers.len();
            motions.search_scenery(store, &member.before.union(member.now), filter, |found| {
                let (face, key) = (PushingFace::of(&found), found.key);
                let is_it = |it: &Pusher| it.slot == slot && it.face == face;
                if let Some(seen) = pushers[first_own..].iter_mut().find(|it| is_it(it)) {
                    seen.key = if store.rank(key) < store.rank(seen.key) { key } else { seen.key };
                } else if motions.moves(face.of)
                    && !pushers[..known].iter().any(is_it)
                    && !crushes
                        .iter()
                        .any(|it| it.slot == slot && it.between[0].movable() == face.of)
                {
                    pushers.push(Pusher::new(slot, face, key));
                }
            });
        }
        let places = &*self.places;
        self.lists.pushers[known..].sort_unstable_by_key(|it| {
            let rank = (store.rank_as_one(it.face.of), it.face.is_plank);
            (Reverse(rank), Reverse(places.depth(store, it.slot)), store[it.slot].order)
        });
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
        let Pusher { slot, face, key, .. } = self.lists.pushers[index];
        let push = self.push_from(slot, face);
        if push == Units::ZERO {
            return;
        }
        let (from, mark) = (self.places[slot].now, self.places.mark());
        let attempt = |solver: &mut Self, breaks_planks, rival| {
            solver.places.undo(mark);
            solver.force = Some(Force { passes: [Some(face), rival], breaks_planks, leaves: None });
            let obstacle = solver.shove(slot, Drive::Pushed(push), Groups::ALL);
            solver.force = None;
            obstacle
        };
        let mut obstacle = attempt(self, false, None);
        if face.is_plank {
            return;
        }
        if self.is_overrun(slot, face, obstacle, from) {
            obstacle = attempt(self, true, None);
        }
        // Where the obstacle closes in too and has the lower rank, it is the one that crushes.
        if let Some(rival_key) = obstacle
            && let rival = (PushingFace { of: rival_key.movable(), is_plank: false })
            && self.step_of(rival.of).dot(push) < 0
            && self.store.rank_as_one(rival.of) < self.store.rank_as_one(face.of)
            && self.is_overrun(slot, face, obstacle, from)
        {
            obstacle = attempt(self, true, Some(rival));
            let crusher = Pusher {
                obstacle: Some(key),
                has_crushed: true,
                ..Pusher::new(slot, rival, rival_key)
            };
            match self.lists.pushers.iter_mut().find(|it| it.slot == slot && it.face == rival) {
                Some(known) => *known = crusher,
                None => self.lists.pushers.push(crusher),
            }
        }
        let has_passed_through =
            self.is_overrun(slot, face, obstacle, from) && self.entered(slot, face).is_none();
        let record = &mut self.lists.pushers[index];
        (record.obstacle, record.has_crushed) = (obstacle.or(record.obstacle), has_passed_through);
        record.fell_short = self.places[slot].now != from.moved(push);
    }

    /// How far a member has gone in this substep, as seen from a face.
    fn travel_relative_to(&self, slot: u32, face: PushingFace) -> Units {
        self.places[slot].now.min - self.places[slot].before.min - self.step_of(face.of)
    }

    /// How far a face must push a member from where it is now.
    fn push_from(&mut self, slot: u32, face: PushingFace) -> Units {
        if let Some(turn) = self.motions.turn(face.of) {
            return self.push_from_turning(slot, face, turn);
        }
        let (before, relative) = (self.places[slot].before, self.travel_relative_to(slot, face));
        self.slide_along(slot, (face, self.substep[0]), before, before.min + relative)
    }

    /// Slides a member from `from` toward `goal`, against nothing but a face as it stands at some moment.
    /// Returns the way from the goal to where it ends.
    pub(super) fn slide_along(
        &mut self,
        slot: u32,
        face: (PushingFace, Fraction),
        from: Bounds,
        goal: Units,
    ) -> Units {
        let (by, nudge_left) = (goal - from.min, self.places[slot].nudge_left);
        if by == Units::ZERO {
            return Units::ZERO;
        }
        let motion = ForcedMotion { by, nudge_left, is_carried: false, lists_contacts: false };
        let plan = self.against(slot, face, from, |mover, scratch| {
            mover.would_hit(by, scratch).then(|| mover.plan_forced(motion, scratch))
        });
        let Some(plan) = plan else { return Units::ZERO };
        self.places[slot].nudge_left = plan.nudge_left;
        plan.travel - by
    }

    /// Calls `ask` with a member at `start`, among nothing but a face. A solid that it is inside is left out.
    pub(super) fn against<T>(
        &mut self,
        slot: u32,
        (face, t): (PushingFace, Fraction),
        start: Bounds,
        ask: impl FnOnce(Mover<ChosenBlockers>, &mut MoverScratch<ColliderKey>) -> T,
    ) -> T {
        let (store, motions, (def, filter)) = (self.store, self.motions, self.def_and_filter(slot));
        let search: &Search = &|area, visit| {
            motions.search_within(store, (face.of, t), area, filter, |found| {
                if PushingFace::of(&found) == face
                    && (face.is_plank || !store[slot].silhouette_at(start).overlaps(&found.shape))
                {
                    visit(found);
                }
            });
        };
        ask(Mover { source: &ChosenBlockers { store, search }, def, start }, self.mover)
    }

    /// The first solid of a face that overlaps a member at `bounds`, of those that `count`.
    pub(super) fn first_overlap(
        &self,
        slot: u32,
        (face, t): (PushingFace, Fraction),
        bounds: &Bounds,
        counts: impl Fn(ColliderKey) -> bool,
    ) -> Option<ColliderKey> {
        let (store, filter, mut first) = (self.store, self.def_and_filter(slot).1, None);
        self.motions.search_within(store, (face.of, t), bounds, filter, |found| {
            if !face.is_plank
                && PushingFace::of(&found) == face
                && store[slot].silhouette_at(*bounds).overlaps(&found.shape)
                && counts(found.key)
            {
                first = first.into_iter().chain([found.key]).min_by_key(|&key| store.rank(key));
            }
        });
        first
    }

    /// The first solid of a face that was outside a member as the substep began, and ends it inside.
    pub(super) fn entered(&self, slot: u32, face: PushingFace) -> Option<ColliderKey> {
        let (member, [start, end]) = (&self.places[slot], self.substep);
        let was_outside =
            |key| self.first_overlap(slot, (face, start), &member.before, |it| it == key).is_none();
        self.first_overlap(slot, (face, end), &member.now, was_outside)
    }

    /// Whether a face could get right through a member within this substep.
    fn is_fast(&self, slot: u32, face: PushingFace) -> bool {
        let size = self.places[slot].now.size_units();
        self.travel_relative_to(slot, face).reach() >= size.x.min(size.y)
    }

    /// Whether a face that met `obstacle` in pushing a member from `from` ends inside it, or has gone
    /// through it: right through, or across a corner of one who could not budge.
    fn is_overrun(
        &mut self,
        slot: u32,
        face: PushingFace,
        obstacle: Option<ColliderKey>,
        from: Bounds,
    ) -> bool {
        if obstacle.is_none() || self.entered(slot, face).is_some() {
            return obstacle.is_some();
        }
        if self.is_fast(slot, face) {
            return self.push_from(slot, face) != Units::ZERO;
        }
        // One unit may be only rounding.
        self.places[slot].now == from && self.push_from(slot, face).reach() > 1
    }
}
