//! The pushes of one beat, and the crushes that come of them.
//!
//! A push is found by making, against the pusher alone, the move that the actor makes relative to
//! it: where that slide ends is where it must go.

use super::{Planks, Ride};
use crate::motion::mover::Mover;
use crate::motion::terrain::{Search, Terrain};
use crate::world::{Found, Source};
use crate::{Bounds, Error, Role, Units};

/// One push can slide the actor back into an earlier pusher, which then gets another turn.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pusher {
    slot: u32,
    /// The last thing that stood in the way of its push.
    obstacle: Option<Source>,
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
    /// A body where it is at the beat's start (0) or end (1).
    fn body_at(&self, slot: u32, end: usize) -> Found<'a> {
        let found = self.scene.found(slot);
        found.moved(self.motions.until(found.source, self.beat[end]))
    }

    fn step_of(&self, source: Source) -> Units {
        self.motions.until(source, self.beat[1]) - self.motions.until(source, self.beat[0])
    }

    /// How far the actor has gone in this beat, as seen from the body in `slot`.
    fn travel_relative_to(&self, slot: u32) -> Units {
        self.now.min - self.before.min - self.step_of(Source::Body(slot))
    }

    /// How far the body in `slot` must push the actor from where it is now.
    fn push_from(&mut self, slot: u32) -> Result<Units, Error> {
        let (body, relative) = (self.body_at(slot, 0), self.travel_relative_to(slot));
        let is_near =
            relative != Units::ZERO && body.shape.bounds.overlaps(&self.before.swept(relative));
        if !is_near || (body.role != Role::Plank && body.shape.overlaps(&self.before)) {
            return Ok(Units::ZERO);
        }
        let search: &Search = &|_, visit| visit(body);
        let crate::motion::Scratch { gathered, path, .. } = &mut self.scratch.mover;
        let mut terrain = Terrain::new(self.scene, self.scene.id(self.slot), gathered)?
            .among(search, self.before);
        if terrain.fly(self.before.min, relative, false).met.is_none() {
            return Ok(Units::ZERO);
        }
        let mut mover = Mover::new(terrain, relative, path, None);
        mover.nudge_left = self.nudge_left;
        mover.run_unreported();
        self.nudge_left = mover.nudge_left;
        Ok(mover.at - (self.before.min + relative))
    }

    /// Whether a solid that was outside the actor as the beat began ends it inside.
    fn has_entered(&self, slot: u32) -> bool {
        let (start, end) = (self.body_at(slot, 0), self.body_at(slot, 1));
        end.role != Role::Plank
            && end.shape.overlaps(&self.now)
            && !start.shape.overlaps(&self.before)
    }

    /// Adds the moving bodies that have come near, but for any that has already crushed the actor.
    /// The lowest key comes last, so that of two that close in, it is the one that finds no room.
    fn find_pushers(&mut self) {
        let (scene, pushers) = (self.scene, &mut self.scratch.pushers);
        let (known, crushes) = (pushers.len(), &self.scratch.crushes[self.first_crush..]);
        self.motions.search_bodies(scene, &self.before.union(self.now), self.filter, |found| {
            if let Source::Body(slot) = found.source
                && self.motions.of(found.source) != Units::ZERO
                && pushers.iter().all(|pusher| pusher.slot != slot)
                && crushes.iter().all(|&[pusher, _]| pusher != found.source)
            {
                pushers.push(Pusher::new(slot));
            }
        });
        pushers[known..]
            .sort_unstable_by_key(|pusher| core::cmp::Reverse(scene.bodies[pusher.slot].order));
    }

    pub(super) fn take_pushes(&mut self) -> Result<(), Error> {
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
                    self.take_push(index)?;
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
            let pusher = Source::Body(slot);
            let is_news = self.scratch.crushes[self.first_crush..].iter().all(|it| it[0] != pusher);
            if is_news && (has_crushed || self.has_entered(slot)) {
                let other = self
                    .scratch
                    .pushers
                    .iter()
                    .map(|it| Source::Body(it.slot))
                    .find(|&it| it != pusher);
                self.scratch.crushes.push([pusher, obstacle.or(other).unwrap_or(pusher)]);
            }
        }
        Ok(())
    }

    fn take_push(&mut self, index: usize) -> Result<(), Error> {
        let slot = self.scratch.pushers[index].slot;
        let (pusher, push) = (Source::Body(slot), self.push_from(slot)?);
        if push == Units::ZERO {
            return Ok(());
        }
        let (from, turns) = (self.now, self.scratch.turns.len());
        let retry = |ride: &mut Self, passed: Source| {
            ride.now = from;
            ride.scratch.turns.truncate(turns);
            ride.travel(push, Planks::GiveWay, false, &|source| {
                source == pusher || source == passed
            })
        };
        let mut obstacle = self.travel(push, Planks::Hold, false, &|source| source == pusher)?;
        if self.scene.bodies[slot].role == Role::Plank {
            return Ok(());
        }
        if self.is_overrun(slot, obstacle, from)? {
            obstacle = retry(self, pusher)?;
        }
        // Where the obstacle closes in too and has the lower key, it is the one that crushes.
        if let Some(rival @ Source::Body(rival_slot)) = obstacle
            && self.step_of(rival).dot(push) < 0
            && self.scene.rank(rival) < self.scene.rank(pusher)
            && self.is_overrun(slot, obstacle, from)?
        {
            obstacle = retry(self, rival)?;
            let pushers = &mut self.scratch.pushers;
            let crusher =
                Pusher { obstacle: Some(pusher), has_crushed: true, ..Pusher::new(rival_slot) };
            match pushers.iter_mut().find(|it| it.slot == rival_slot) {
                Some(known) => *known = crusher,
                None => pushers.push(crusher),
            }
        }
        let has_passed_through = self.is_overrun(slot, obstacle, from)? && !self.has_entered(slot);
        let record = &mut self.scratch.pushers[index];
        (record.obstacle, record.has_crushed) = (obstacle.or(record.obstacle), has_passed_through);
        record.fell_short = self.now != from.moved(push);
        Ok(())
    }

    /// Whether a body could get right through the actor within this beat.
    fn is_fast(&self, slot: u32) -> bool {
        let size = self.now.size_units();
        self.travel_relative_to(slot).reach() >= size.x.min(size.y)
    }

    /// Whether a pusher that met `obstacle` in pushing the actor on `from` ends inside it, or has
    /// gone through it: right through, or across a corner of one who could not budge.
    fn is_overrun(
        &mut self,
        slot: u32,
        obstacle: Option<Source>,
        from: Bounds,
    ) -> Result<bool, Error> {
        if obstacle.is_none() || self.has_entered(slot) {
            return Ok(obstacle.is_some());
        }
        if self.is_fast(slot) {
            return Ok(self.push_from(slot)? != Units::ZERO);
        }
        // One unit may be only rounding.
        Ok(self.now == from && self.push_from(slot)?.reach() > 1)
    }
}
