//! The edges along floors and ladders, and the grid that they put places on.

use wallop::Units;

use super::builder::{Builder, gait_to};
use super::places::{COST_PER_TICK, Edge, Place, PlaceId, Posture, Way};
use super::probe::{Arrival, Pose};
use super::steering::Gait;
use crate::aabb::{Aabb, to_pixels};

/// The end of a floor is found to within this part of the spacing.
pub(super) const FINE: i64 = 32;

impl Builder {
    pub(super) fn nearest_line(&self, at: i64) -> i64 {
        let spacing = self.places.spacing;
        (at + spacing / 2).div_euclid(spacing) * spacing
    }

    /// The first line of the grid past `at`, on that side.
    fn next_line(&self, at: i64, side: i64) -> i64 {
        side * ((side * at).div_euclid(self.places.spacing) + 1) * self.places.spacing
    }

    /// The x at which a climber near `feet` has its places: the middle of a narrow ladder, as for
    /// the controller, or else a line of the grid.
    pub(super) fn ladder_line(&self, feet: Units) -> i64 {
        let (size, mut middle) = (self.probe.size, None::<i64>);
        let spine = Aabb::standing(feet + Units::new(0, 1), Units::new(size.x / 2, size.y + 1));
        let (agent, spine) = (&self.probe.agent, self.probe.on_screen(spine));
        _ = self.probe.world.bounds_in(spine, agent.controller.ladders, |_, ladder| {
            let ladder = agent.frame().enter(Aabb::from(ladder));
            if ladder.size().x <= 2 * size.x {
                let both = middle.into_iter().chain([ladder.feet().x]);
                middle = both.min_by_key(|&x| ((x - feet.x).abs(), x));
            }
        });
        middle.unwrap_or(self.nearest_line(feet.x))
    }

    pub(super) fn add_walks(&mut self, id: PlaceId) {
        let Place { feet, posture, .. } = self.places[id];
        self.probe.travelled = Aabb::point(feet);
        for side in [-1, 1] {
            if posture == Posture::Climbing {
                let row = self.next_line(feet.y, side);
                let ahead = feet + Units::new(side * self.places.spacing, 0);
                self.climb(id, Units::new(self.ladder_line(Units::new(feet.x, row)), row));
                self.climb(id, Units::new(self.ladder_line(ahead), feet.y));
            } else if posture != Posture::Falling {
                self.walk(id, side);
            }
        }
        self.places[id].reach = self.probe.travelled;
        self.needs_stunts.push_back(id);
    }

    fn climb(&mut self, from: PlaceId, to: Units) {
        let pose = self.pose_at(from);
        self.probe.put(&pose);
        let arrival = self.probe.go_to(to, Gait::Climb);
        let way = self.probe.pose.feet - pose.feet;
        // Only the top of a ladder is a place off the grid.
        let is_top = arrival == Arrival::Blocked && way.y < 0 && self.probe.pose.feet.x == to.x;
        if (arrival == Arrival::Arrived && way != Units::ZERO) || is_top {
            let speed = self.probe.agent.controller.climb_speed;
            self.join(from, Gait::Climb, way.x.abs().max(way.y.abs()), speed);
        }
    }

    fn walk(&mut self, from: PlaceId, side: i64) {
        let pose = self.pose_at(from);
        let mut gait = gait_to(self.places[from].posture);
        let mut end = self.farthest(&pose, side, gait);
        if end.is_none()
            && gait == Gait::Walk
            && self.probe.agent.controller.crouch_height.is_some()
        {
            gait = Gait::Crawl;
            end = self.farthest(&pose, side, gait);
        }
        let Some(end) = end else { return };
        self.probe.put(&end);
        let speed = match gait {
            Gait::Crawl => self.probe.agent.controller.crouch_speed,
            _ => self.probe.grip(pose.floor).top_speed,
        };
        let belt = side as f32 * self.probe.grip(pose.floor).belt;
        self.join(from, gait, (end.feet.x - pose.feet.x).abs(), speed + belt);
    }

    /// Where it rests after going to the next line of the grid, or as near to it as is safe.
    fn farthest(&mut self, pose: &Pose, side: i64, gait: Gait) -> Option<Pose> {
        let (line, fine) = (side * self.next_line(pose.feet.x, side), self.places.spacing / FINE);
        let mut go_to = |step: i64| {
            self.probe.put(pose);
            let arrival = self.probe.go_to(Units::new(side * step * fine, 0), gait);
            (arrival != Arrival::Failed).then_some(self.probe.pose)
        };
        // Steps count from the origin, so that every walk to one ledge ends at the same place.
        let first = (side * pose.feet.x).div_euclid(fine);
        let (mut safe, mut unsafe_step) = (first, line / fine);
        let mut end = go_to(unsafe_step);
        if end.is_none() {
            while unsafe_step - safe > 1 {
                let middle = safe + (unsafe_step - safe) / 2;
                *(if go_to(middle).is_some() { &mut safe } else { &mut unsafe_step }) = middle;
            }
            // It keeps a step back from the very edge.
            end = if safe - 1 > first { go_to(safe - 1) } else { None };
        }
        end.filter(|end| side * (end.feet.x - pose.feet.x) > 0)
    }

    /// Adds the edge by which the probe has just steered `length` units from `from`.
    fn join(&mut self, from: PlaceId, gait: Gait, length: i64, speed: f32) {
        let ticks = to_pixels(length) / speed * self.probe.agent.controller.ticks_per_second;
        let cost = (ticks * COST_PER_TICK as f32).clamp(1.0, 1e6) as u32;
        let to = self.place_here();
        self.places[from].edges.push(Edge { to, cost: cost.max(1), way: Way::Steer(gait) });
    }
}
