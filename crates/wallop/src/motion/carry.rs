//! What a shift does to one actor: it is carried by its floor, then pushed by what runs into it.
//!
//! The shift is cut into beats in which nothing near goes further than half the actor's size, so
//! that things happen in their true order. A push is found by making, against the pusher alone,
//! the move that the actor makes relative to it: where that slide ends is where it must go.

use alloc::vec::Vec;

use super::mover::Mover;
use super::terrain::{Search, Terrain};
use crate::math::Fraction;
use crate::world::{Found, Motions, Scene, Source, Waypoint};
use crate::{Bounds, Direction, Error, Filter, Role, Units};

/// Faster shifts still push exactly and tunnel through nothing: only the order of events is coarser.
const MOST_BEATS: u64 = 256;

/// One push can slide the actor back into an earlier pusher, which then gets another turn.
const MOST_ROUNDS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// These two hold the results, one actor after another.
    pub(super) path: Vec<Waypoint>,
    /// The pusher and the obstacle.
    pub(super) crushes: Vec<[Source; 2]>,
    mover: super::Scratch,
    pushers: Vec<Pusher>,
    turns: Vec<Units>,
}

impl Scratch {
    pub(super) fn clear(&mut self) {
        self.path.clear();
        self.crushes.clear();
    }
}

#[derive(Clone, Copy, Debug)]
struct Pusher {
    slot: u32,
    /// The last thing that stood in the way of its push.
    obstacle: Option<Source>,
    has_crushed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Planks {
    Hold,
    GiveWay,
}

pub(super) struct Ride<'a> {
    scene: &'a Scene,
    motions: &'a Motions,
    slot: u32,
    filter: Filter,
    /// The actor as the beat began, and now.
    before: Bounds,
    now: Bounds,
    /// When the beat begins and ends.
    beat: [Fraction; 2],
    nudge_left: i64,
    /// Where this actor's crushes begin in the scratch space.
    first_crush: usize,
    scratch: &'a mut Scratch,
}

impl<'a> Ride<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        motions: &'a Motions,
        slot: u32,
        scratch: &'a mut Scratch,
    ) -> Result<Self, Error> {
        let (body, gait) = scene.actor(scene.id(slot))?;
        let filter = Filter::new(gait.blocked_by).except(scene.id(slot));
        let (before, beat) = (body.bounds, [Fraction::ZERO; 2]);
        Ok(Self {
            scene,
            motions,
            slot,
            filter,
            before,
            now: before,
            beat,
            nudge_left: gait.nudge.into(),
            first_crush: scratch.crushes.len(),
            scratch,
        })
    }

    /// Appends the actor's path and its crushes to the scratch space.
    pub(super) fn run(&mut self, speed: i64) -> Result<(), Error> {
        let (scene, motions, size) = (self.scene, self.motions, self.now.size_units());
        let mut terrain =
            Terrain::new(scene, scene.id(self.slot), &mut self.scratch.mover.gathered)?;
        let carrier = terrain
            .carrier(&mut self.scratch.mover.supports, |source| motions.of(source) != Units::ZERO);
        let carry = carrier.map_or(Units::ZERO, |source| motions.of(source));
        // A power of two, so that round numbers stay round.
        let beats = (2 * speed as u64)
            .div_ceil(size.x.min(size.y) as u64)
            .next_power_of_two()
            .min(MOST_BEATS) as i64;
        self.scratch.path.push(Waypoint { at: self.now.min, t: Fraction::ZERO });
        for beat in 0..beats {
            (self.before, self.beat) =
                (self.now, [beat, beat + 1].map(|beat| Fraction::new(beat, beats)));
            self.scratch.turns.clear();
            self.scratch.turns.push(self.now.min);
            if carry != Units::ZERO {
                let by = self.beat[1].of(carry) - self.beat[0].of(carry);
                self.travel(by, Planks::Hold, true, &|source| motions.of(source) == carry)?;
            }
            self.take_pushes()?;
            self.now.within_range("shifts")?;
            self.record_beat(beat, beats);
        }
        Ok(())
    }

    /// Gives the turns of this beat moments in proportion to the distance covered.
    fn record_beat(&mut self, beat: i64, beats: i64) {
        let Scratch { path, turns, .. } = &mut *self.scratch;
        let legs = turns.windows(2).map(|leg| (leg[1], (leg[1] - leg[0]).reach()));
        let (whole, mut covered) = (legs.clone().map(|leg| leg.1).sum::<i64>(), 0);
        if whole == 0 {
            return path.push(Waypoint { at: self.now.min, t: self.beat[1] });
        }
        for (at, length) in legs {
            covered += length;
            path.push(Waypoint { at, t: Fraction::new(beat * whole + covered, beats * whole) });
        }
    }

    /// A body where it is at the beat's start (0) or end (1).
    fn body_at(&self, slot: u32, end: usize) -> Found<'a> {
        let found = self.scene.found(slot);
        found.moved(self.motions.until(found.source, self.beat[end]))
    }

    fn step_of(&self, source: Source) -> Units {
        self.motions.until(source, self.beat[1]) - self.motions.until(source, self.beat[0])
    }

    /// Moves the actor among things as they are at the beat's end, but for those that it `passes`
    /// or is inside. Returns the last thing that stood in its way.
    fn travel(
        &mut self,
        by: Units,
        planks: Planks,
        is_carried: bool,
        passes: &dyn Fn(Source) -> bool,
    ) -> Result<Option<Source>, Error> {
        let Self { scene, motions, filter, now, beat: [_, end], .. } = *self;
        let search: &Search = &|area, visit| {
            motions.search(scene, area, filter, |found| {
                let found = found.moved(motions.until(found.source, end));
                let blocks = match found.role {
                    Role::Actor => false,
                    Role::Plank => planks == Planks::Hold,
                    _ => !found.shape.overlaps(&now),
                };
                if blocks && !passes(found.source) {
                    visit(found);
                }
            });
        };
        let super::Scratch { gathered, path, .. } = &mut self.scratch.mover;
        let terrain = Terrain::new(scene, scene.id(self.slot), gathered)?.among(search, now);
        let mut mover = Mover::new(terrain, by, path, None);
        (mover.nudge_left, mover.is_carried) = (self.nudge_left, is_carried);
        mover.run_unreported();
        (self.now, self.nudge_left) = (now.moved(mover.at - now.min), mover.nudge_left);
        let obstacle =
            (mover.at != now.min + by).then(|| mover.terrain.obstacle(mover.at, by)).flatten();
        self.scratch.turns.extend_from_slice(path);
        Ok(obstacle)
    }

    /// How far the body in `slot` must push the actor from where it is now.
    fn push_from(&mut self, slot: u32) -> Result<Units, Error> {
        let (body, step) = (self.body_at(slot, 0), self.step_of(Source::Body(slot)));
        let relative = self.now.min - self.before.min - step;
        let is_near =
            relative != Units::ZERO && body.shape.bounds.overlaps(&self.before.swept(relative));
        if !is_near || (body.role != Role::Plank && body.shape.overlaps(&self.before)) {
            return Ok(Units::ZERO);
        }
        let search: &Search = &|_, visit| visit(body);
        let super::Scratch { gathered, path, .. } = &mut self.scratch.mover;
        let mut terrain = Terrain::new(self.scene, self.scene.id(self.slot), gathered)?
            .among(search, self.before);
        if terrain.fly(self.before.min, relative, false).met.is_none() {
            return Ok(Units::ZERO);
        }
        let mut mover = Mover::new(terrain, relative, path, None);
        mover.nudge_left = self.nudge_left;
        mover.run_unreported();
        self.nudge_left = mover.nudge_left;
        Ok(mover.at + step - self.now.min)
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
    fn find_pushers(&mut self) -> bool {
        let (scene, pushers) = (self.scene, &mut self.scratch.pushers);
        let (known, crushes) = (pushers.len(), &self.scratch.crushes[self.first_crush..]);
        self.motions.search_bodies(scene, &self.before.union(self.now), self.filter, |found| {
            if let Source::Body(slot) = found.source
                && self.motions.of(found.source) != Units::ZERO
                && pushers.iter().all(|pusher| pusher.slot != slot)
                && crushes.iter().all(|&[pusher, _]| pusher != found.source)
            {
                pushers.push(Pusher { slot, obstacle: None, has_crushed: false });
            }
        });
        pushers[known..]
            .sort_unstable_by_key(|pusher| core::cmp::Reverse(scene.bodies[pusher.slot].order));
        pushers.len() > known
    }

    fn take_pushes(&mut self) -> Result<(), Error> {
        self.scratch.pushers.clear();
        self.find_pushers();
        let mut have_had_a_turn = 0;
        for _ in 0..MOST_ROUNDS {
            let was = self.now;
            for index in 0..self.scratch.pushers.len() {
                let Pusher { slot, has_crushed, .. } = self.scratch.pushers[index];
                if !has_crushed && (index >= have_had_a_turn || self.has_entered(slot)) {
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
            let Pusher { slot, obstacle, has_crushed } = self.scratch.pushers[index];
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
        if self.is_overrun(slot, obstacle)? {
            obstacle = retry(self, pusher)?;
        }
        // Where the obstacle closes in too and has the lower key, it is the one that crushes.
        if let Some(rival @ Source::Body(rival_slot)) = obstacle
            && self.step_of(rival).dot(push) < 0
            && self.scene.rank(rival) < self.scene.rank(pusher)
            && self.is_overrun(slot, obstacle)?
        {
            obstacle = retry(self, rival)?;
            let pushers = &mut self.scratch.pushers;
            let crusher = Pusher { slot: rival_slot, obstacle: Some(pusher), has_crushed: true };
            match pushers.iter_mut().find(|it| it.slot == rival_slot) {
                Some(known) => *known = crusher,
                None => pushers.push(crusher),
            }
        }
        let has_passed_through = self.is_overrun(slot, obstacle)? && !self.has_entered(slot);
        let record = &mut self.scratch.pushers[index];
        (record.obstacle, record.has_crushed) = (obstacle.or(record.obstacle), has_passed_through);
        Ok(())
    }

    /// Whether a pusher that met `obstacle` ends inside the actor or, being fast, beyond it.
    fn is_overrun(&mut self, slot: u32, obstacle: Option<Source>) -> Result<bool, Error> {
        let size = self.now.size_units();
        let relative = self.now.min - self.before.min - self.step_of(Source::Body(slot));
        let is_fast = relative.reach() >= size.x.min(size.y);
        Ok(obstacle.is_some()
            && (self.has_entered(slot) || (is_fast && self.push_from(slot)? != Units::ZERO)))
    }
}

impl Terrain<'_> {
    /// What is most in the way of a move from `place`: ahead, or else on any side.
    fn obstacle(&self, place: Units, by: Units) -> Option<Source> {
        let touched = Direction::ALL
            .into_iter()
            .flat_map(|side| self.meetings(place, side.unit()).map(move |met| (side, met)));
        let least = touched.min_by_key(|(side, (obstacle, span))| {
            // A floor that only bends a sideways push is not what stops it.
            let is_underfoot = by.y <= 0
                && span.faces.iter().any(|&normal| self.gait.slope_limit.is_floor(normal));
            (is_underfoot, -side.unit().dot(by), self.scene.rank(obstacle.source))
        });
        least.map(|(_, (obstacle, _))| obstacle.source)
    }
}
