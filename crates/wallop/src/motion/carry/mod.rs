//! What a shift does to one actor: it is carried by its floor, then pushed by what runs into it.
//!
//! The shift is cut into beats in which nothing near goes further than half the actor's size, so
//! that things happen in their true order.

mod pushes;

use alloc::vec::Vec;

use pushes::Pusher;

use super::mover::Mover;
use super::terrain::{Search, Terrain};
use crate::math::Fraction;
use crate::world::{Motions, Scene, Source, Waypoint};
use crate::{Bounds, Direction, Error, Filter, Role, Units};

/// Faster shifts still push exactly and tunnel through nothing: only the order of events is coarser.
const MOST_BEATS: u64 = 256;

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
        let filter = scene.filter_for(slot, gait.blocked_by);
        let (before, beat) = (body.bounds(), [Fraction::ZERO; 2]);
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
        let (motions, size) = (self.motions, self.now.size_units());
        let (start, first_waypoint) = (self.now.min, self.scratch.path.len());
        let mut carry = self.carrier()?.map_or(Units::ZERO, |source| motions.of(source));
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
    fn carrier(&mut self) -> Result<Option<Source>, Error> {
        let Self { scene, motions, filter, now, slot, .. } = *self;
        let search: &Search = &|area, visit| {
            scene.search(area, filter, |found| {
                if found.role == Role::Plank || !found.shape.overlaps(&now) {
                    visit(found);
                }
            });
        };
        let super::Scratch { gathered, supports, .. } = &mut self.scratch.mover;
        let mut terrain = Terrain::new(scene, scene.id(slot), gathered)?.among(search, now);
        Ok(terrain.carrier(supports, |source| motions.of(source) != Units::ZERO))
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
