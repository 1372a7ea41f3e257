//! Shots that bounce off the scenery within a tick.
//!
//! The way of such a shot is a row of straight *legs*. Each begins where `at + by * t` puts the end
//! of the one before, and is swept as a shot of its own over what is left of the tick. The hits of
//! all the legs then take effect in order of time, like those of a shot that pierces.

use alloc::vec::Vec;

use super::flight::Flight;
use super::narrow_phase::KeptShot;
use super::pending_hit::{Behind, Fate, HitKind, NearMiss, PendingHit};
use super::report::Ricochet;
use super::resolve::Resolution;
use super::scenery::SceneryHit;
use super::sweep::Sweep;
use crate::math::{Angle, Given, Offset, Units, Vec2, lesser};
use crate::query::HitReport;
use crate::spatial::make_room;

/// In a slot of just its own width a shot would bounce without end. After this many it waits for
/// the next tick.
const MOST_BOUNCES: usize = 64;

/// The way of a shot after a bounce.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    shot: u32,
    flight: Flight,
    /// Its motion over a whole tick.
    by: Vec2,
}

/// The moment of the tick that is `t` of the way from `from` to its end.
fn moment(from: f32, t: f32) -> f32 {
    lesser(from + t * (1.0 - from), 1.0_f32.next_down())
}

impl Leg {
    /// The leg that follows `stop`, on one that moves `by` in a whole tick. It is mirrored as seen from
    /// the surface, so a bat that is swung at it adds to its speed.
    fn after(kept_shot: &KeptShot, stop: &SceneryHit, by: Vec2) -> Self {
        let (flight, HitReport { t, normal, free, .. }) = (kept_shot.flight, stop.report);
        let begins = moment(flight.begins, t);
        let (left, outward) =
            (1.0 - f64::from(begins), Offset { x: normal.x.into(), y: normal.y.into() });
        let surface = stop.surface_velocity(flight, left);
        let by = by - normal * (2.0 * lesser((by - surface).dot(normal), 0.0));
        // Rounding must not turn it back into a wall that it only skims.
        let rest = Given::Pixels((by - surface) * (1.0 - begins)).unrounded();
        let is_skimming = Offset::from(rest.rounded()).dot(outward) < 1.0;
        let rest = if is_skimming { rest.rounded_toward(outward) } else { rest.rounded() };
        let (shift, along) = match stop.motion {
            None => (
                flight.advance_in_floats().map_or(free - flight.center(), |it| it.shift_at(t)),
                Units::ZERO,
            ),
            Some(motion) if motion.turn == Angle::ZERO || flight.has_lane => {
                let way = (Offset::from(motion.by) * left).rounded();
                let way = if flight.has_lane { Units::new(way.x, 0) } else { way };
                (free - way - flight.center(), way)
            }
            Some(motion) => (
                free - motion.way_to(free, left) - flight.center(),
                Given::Pixels(surface * (1.0 - begins)).unrounded().rounded(),
            ),
        };
        let next = flight.restarted(shift, (rest + along).clamped_to_range());
        let flight = Flight { bounces: flight.bounces - 1, begins, ..next };
        Self { shot: kept_shot.slot, flight, by }
    }
}

impl Sweep<'_> {
    /// Lists all that a shot meets on all its legs. `first` is stopped by the scenery.
    #[inline(never)]
    pub(super) fn sweep_ricochet(&mut self, first: &KeptShot) {
        let listed = [self.scratch.pending.len(), self.scratch.near_misses.len()];
        let (mut flight, mut stop) = (*first.flight, first.stop);
        let mut by = Vec2::from(flight.advance.by.roughly());
        for count in 1.. {
            let kept_shot = KeptShot { flight: &flight, stop, ..*first };
            self.gather_leg(&kept_shot, listed);
            let Some((wall, pending_hit)) = stop.zip(self.scenery_hit(&kept_shot)) else { break };
            let pending_hit = PendingHit {
                t: moment(flight.begins, pending_hit.t),
                behind: Behind::Listed,
                ..pending_hit
            };
            if wall.inside || flight.bounces == 0 {
                self.add(pending_hit);
                break;
            }
            let mut leg = Leg::after(&kept_shot, &wall, by);
            if count == MOST_BOUNCES {
                // A surface that moves takes it along.
                let along =
                    wall.motion.map_or(Units::ZERO, |_| wall.report.free - leg.flight.center());
                leg.flight = leg.flight.restarted(Units::ZERO, along);
            }
            self.add(PendingHit { what: HitKind::Bounce, ..pending_hit });
            make_room(&mut self.scratch.legs, 1);
            self.scratch.legs.push(leg);
            (flight, by) = (leg.flight, leg.by);
            stop = self
                .field
                .setting
                .scenery
                .filter(|_| count < MOST_BOUNCES)
                .and_then(|it| it.stop_of(&flight));
        }
        if let Some(last) = self.scratch.pending[listed[0]..].last_mut() {
            last.behind = Behind::Nothing;
        }
        self.scratch.near_misses[listed[1]..].sort_unstable_by_key(|it| it.target);
    }

    /// Lists the targets on a leg, but for those that an earlier one met.
    fn gather_leg(&mut self, leg: &KeptShot, [pending, near_misses]: [usize; 2]) {
        let from = leg.flight.begins;
        self.field.setting.grid.search(leg.flight, &mut self.scratch.near);
        let first = self.scratch.pending.len();
        for place in 0..self.scratch.near.len() {
            let target = self.scratch.near[place];
            // The target is kept where the tick began, so take off the shot how far that has come.
            let motion = self.field.table.summaries[target as usize].by;
            let gone = (Offset::from(motion) * f64::from(from)).rounded();
            let Flight { bounds, by, .. } = *leg.flight;
            let flight = Flight { bounds: bounds.moved(-gone), by: by + gone, ..*leg.flight };
            let kept_shot = KeptShot { flight: &flight, ..*leg };
            if self.scratch.pending[pending..].iter().all(|it| it.target != target)
                && let Some(reached) = self.reach(&kept_shot, target)
            {
                let pending_hit = self.pending_hit(&kept_shot, &reached, Behind::Listed);
                let t = moment(from, pending_hit.t);
                let point = pending_hit.point + motion.to_pixels() * (t - pending_hit.t);
                self.add(PendingHit { t, point, ..pending_hit });
            }
            if flight.grazes
                && self.scratch.near_misses[near_misses..].iter().all(|it| it.target != target)
                && let Some(miss) = self.near_miss(&kept_shot, target)
            {
                self.scratch.near_misses.push(NearMiss { t: moment(from, miss.t), ..miss });
            }
        }
        self.scratch.pending[first..].sort_unstable_by_key(|it| (it.t.to_bits(), it.target));
    }
}

impl Resolution<'_, '_> {
    /// The leg that a shot is on at the moment `t`, and how much of it has passed.
    #[inline(always)]
    pub(super) fn leg_at(&self, shot: u32, t: f32) -> Option<(Flight, f32)> {
        let legs = &self.found.legs;
        let begun = &legs[..legs.partition_point(|leg| (leg.shot, leg.flight.begins) <= (shot, t))];
        match begun.last().filter(|leg| leg.shot == shot) {
            Some(leg) => Some((leg.flight, (t - leg.flight.begins) / (1.0 - leg.flight.begins))),
            None => Some(((self.flight_at)(shot as usize)?.ok()?, t)),
        }
    }

    /// Replaces `list` with where the shots that bounced, and were not spent, end the tick.
    pub(super) fn list_ricochets(&self, list: &mut Vec<Ricochet>) {
        let pending = &self.found.pending;
        let flies_on = |shot: u32| {
            let own = pending[pending.partition_point(|it| it.shot < shot)..].iter();
            own.take_while(|it| it.shot == shot).all(|it| it.fate != Fate::Spent)
        };
        list.clear();
        list.extend(self.found.legs.chunk_by(|a, b| a.shot == b.shot).filter_map(|legs| {
            let &Leg { shot, flight, by, .. } = legs.last().filter(|leg| flies_on(leg.shot))?;
            let end = flight.center() + flight.advance.shift_at(1.0);
            let (shot, bounces) = (shot as usize, legs.len() as u32);
            Some(Ricochet { shot, bounces, at: end.to_pixels(), by, end })
        }));
    }
}
