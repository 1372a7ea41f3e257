//! Finds places and the edges between them, one place at a time.
//!
//! Places lie on a grid along each floor and ladder, and at its ends. The walks from a place are
//! found before any stunt, so that a stunt which ends where a walk would can be left out.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use wallop::{Error, Stance, Units, World};

use super::agent::Agent;
use super::flights::Flights;
use super::places::{COST_PER_TICK, Edge, Place, PlaceId, Places, Posture, Way};
use super::probe::{Arrival, Pose, Probe};
use super::repertoire::Repertoire;
use super::steering::Gait;
use super::stunt::Stunt;
use crate::aabb::{Aabb, to_pixels};

/// The end of a floor is found to within this part of the spacing.
const FINE: i64 = 32;

/// What a stunt costs beyond its own time, in seconds: it may have to slow down for it.
const STUNT_PENALTY: f32 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub(crate) probe: Probe,
    pub(crate) places: Places,
    /// What was tried from the last place that had its stunts.
    pub(crate) flights: Flights,
    pub(crate) needs_walks: VecDeque<PlaceId>,
    pub(crate) needs_stunts: VecDeque<PlaceId>,
    pub(crate) has_ladders: bool,
}

impl Builder {
    pub(crate) fn new(world: &World, agent: &Agent) -> Result<Self, Error> {
        let probe = Probe::new(world, agent)?;
        // No further apart than it is wide, so that its boxes cover the floor.
        let spacing = (probe.size.x / FINE).max(8) * FINE;
        Ok(Self {
            has_ladders: probe.overlaps(probe.extent, agent.legs.ladders),
            places: Places::new(spacing),
            flights: Flights::default(),
            needs_walks: VecDeque::new(),
            needs_stunts: VecDeque::new(),
            probe,
        })
    }

    /// The character at rest at a place.
    pub(crate) fn pose_at(&mut self, id: PlaceId) -> Pose {
        let Place { feet, posture, height, floor, .. } = self.places[id];
        let mut pose = Pose { height, floor, ..self.probe.at_rest(feet) };
        match posture {
            Posture::Climbing => pose.state.stance = Stance::Climbing,
            Posture::Falling => {}
            Posture::Standing | Posture::Crouching => {
                pose.state.stance = Stance::Grounded;
                pose.state.velocity.x = 0.0 - self.probe.grip(floor).belt;
            }
        }
        pose
    }

    pub(crate) fn posture(&self, pose: &Pose) -> Posture {
        match pose.state.stance {
            Stance::Climbing => Posture::Climbing,
            Stance::Grounded if pose.height < self.probe.size.y => Posture::Crouching,
            Stance::Grounded => Posture::Standing,
            _ => Posture::Falling,
        }
    }

    /// The place where the probe rests, which may be new.
    pub(crate) fn place_here(&mut self) -> PlaceId {
        let mut pose = self.probe.pose;
        let upright = Aabb::standing(pose.feet, self.probe.size);
        if pose.height < self.probe.size.y && !self.probe.overlaps(upright, self.probe.solids()) {
            pose.height = self.probe.size.y;
        }
        let (posture, Pose { feet, height, floor, .. }) = (self.posture(&pose), pose);
        self.places.at(feet, posture).unwrap_or_else(|| {
            let (edges, reach) = (Vec::new(), Aabb::point(feet));
            let id = self.places.add(Place { feet, posture, height, floor, edges, reach });
            self.needs_walks.push_back(id);
            id
        })
    }

    /// The nearest known place that the probe can steer to. It is left in any pose.
    pub(crate) fn known_place(&mut self) -> Option<PlaceId> {
        let (pose, spacing) = (self.probe.pose, self.places.spacing);
        if let Some(id) = self.places.at(pose.feet, self.posture(&pose)) {
            return Some(id);
        } else if !pose.has_footing() {
            return None;
        }
        let area = Aabb::point(pose.feet).padded(Units::new(spacing, 2 * spacing));
        let is_like = |it: &Place| {
            it.posture != Posture::Falling
                && (it.posture == Posture::Climbing) == pose.is_climbing()
        };
        let distance =
            |it: &Place| (it.feet.x - pose.feet.x).abs() + (it.feet.y - pose.feet.y).abs();
        let near = self.places.within(area).filter(|&id| is_like(&self.places[id]));
        let mut near: Vec<_> = near.map(|id| (distance(&self.places[id]), id)).collect();
        near.sort_unstable();
        near.into_iter().take(3).map(|it| it.1).find(|&id| {
            self.probe.put(&pose);
            self.probe.can_steer_to(self.places[id].feet, gait_to(self.places[id].posture))
        })
    }

    /// The place for a probe that has a footing, which may be new. `None` if it cannot stop.
    pub(crate) fn settle(&mut self) -> Option<PlaceId> {
        if !self.probe.brake() {
            return None;
        }
        let pose = self.probe.pose;
        self.known_place().or_else(|| {
            let gait = gait_to(self.posture(&pose));
            let (x, y) = (self.nearest_line(pose.feet.x), self.nearest_line(pose.feet.y));
            let x = if pose.is_climbing() { self.ladder_line(pose.feet) } else { x };
            self.probe.put(&pose);
            if self.probe.go_to(Units::new(x, y), gait) == Arrival::Failed {
                self.probe.put(&pose);
            }
            Some(self.place_here())
        })
    }

    fn nearest_line(&self, at: i64) -> i64 {
        let spacing = self.places.spacing;
        (at + spacing / 2).div_euclid(spacing) * spacing
    }

    /// The first line of the grid past `at`, on that side.
    fn next_line(&self, at: i64, side: i64) -> i64 {
        side * ((side * at).div_euclid(self.places.spacing) + 1) * self.places.spacing
    }

    /// The x at which a climber near `feet` has its places: the middle of a narrow ladder, as for
    /// the controller, or else a line of the grid.
    fn ladder_line(&self, feet: Units) -> i64 {
        let (size, mut middle) = (self.probe.size, None::<i64>);
        let spine = Aabb::standing(feet + Units::new(0, 1), Units::new(size.x / 2, size.y + 1));
        _ = self.probe.world.bounds_in(spine.bounds(), self.probe.agent.legs.ladders, |_, it| {
            if it.size_units().x <= 2 * size.x {
                let both = middle.into_iter().chain([it.units(wallop::Anchor::Feet).x]);
                middle = both.min_by_key(|&x| ((x - feet.x).abs(), x));
            }
        });
        middle.unwrap_or(self.nearest_line(feet.x))
    }

    /// Does the next piece of work. It returns the place, if that was to try its stunts.
    pub(crate) fn step(&mut self) -> Option<PlaceId> {
        if let Some(id) = self.needs_walks.pop_front() {
            self.add_walks(id);
            return None;
        }
        let id = self.needs_stunts.pop_front()?;
        self.add_stunts(id);
        Some(id)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.needs_walks.is_empty() && self.needs_stunts.is_empty()
    }

    fn add_walks(&mut self, id: PlaceId) {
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
            let speed = self.probe.agent.legs.climb_speed;
            self.join(from, Gait::Climb, way.x.abs().max(way.y.abs()), speed);
        }
    }

    fn walk(&mut self, from: PlaceId, side: i64) {
        let pose = self.pose_at(from);
        let mut gait = gait_to(self.places[from].posture);
        let mut end = self.farthest(&pose, side, gait);
        if end.is_none() && gait == Gait::Walk && self.probe.agent.legs.crouch_height.is_some() {
            gait = Gait::Crawl;
            end = self.farthest(&pose, side, gait);
        }
        let Some(end) = end else { return };
        self.probe.put(&end);
        let speed = match gait {
            Gait::Crawl => self.probe.agent.legs.crouch_speed,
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
        let ticks = to_pixels(length) / speed * self.probe.agent.legs.ticks_per_second;
        let cost = (ticks * COST_PER_TICK as f32).clamp(1.0, 1e6) as u32;
        let to = self.place_here();
        self.places[from].edges.push(Edge { to, cost: cost.max(1), way: Way::Steer(gait) });
    }

    fn add_stunts(&mut self, id: PlaceId) {
        let pose = self.pose_at(id);
        self.probe.travelled = self.places[id].reach;
        self.flights.begin(pose);
        Repertoire::try_all(&mut self.probe, &mut self.flights, self.has_ladders);

        let mut landings = core::mem::take(&mut self.flights.landings);
        landings.sort_by_key(|&node| self.flights.nodes[node].depth);
        let mut reach = self.probe.travelled;
        // The places that are already had: itself, and then where each stunt that is kept ends.
        let mut had = alloc::vec![id];
        for &node in &landings {
            if self.is_among(self.flights.pose(node), &had, &mut reach) {
                continue;
            }
            self.probe.put(self.flights.pose(node));
            let Some(to) = self.settle() else { continue };
            reach = reach.union(self.probe.travelled).union(Aabb::point(self.places[to].feet));
            while let Some(new) = self.needs_walks.pop_front() {
                self.add_walks(new);
            }
            if !had.iter().any(|&it| self.places.are_joined(it, to, &mut reach)) {
                had.push(to);
                self.add_stunt(id, self.flights.stunt(node), self.flights.nodes[node].depth, to);
            }
        }
        self.places[id].reach = reach;
        self.flights.landings = landings;
    }

    /// A short cut for the most common landing: on a level floor that one of `had` is on.
    fn is_among(&self, pose: &Pose, had: &[PlaceId], reach: &mut Aabb) -> bool {
        let Units { x, y } = pose.feet;
        let left = x.div_euclid(self.places.spacing) * self.places.spacing;
        let at = |x| self.places.at(Units::new(x, y), Posture::Standing);
        let Some((left, right)) = at(left).zip(at(left + self.places.spacing)) else {
            return false;
        };
        pose.is_grounded()
            && self.places.beside(left, 1) == Some(right)
            && had.iter().any(|&it| self.places.are_joined(it, left, reach))
    }

    pub(crate) fn add_stunt(&mut self, from: PlaceId, stunt: Stunt, ticks: u32, to: PlaceId) {
        let (ticks, way) = (ticks + self.probe.agent.ticks(STUNT_PENALTY), Way::Stunt(stunt));
        self.places[from].edges.push(Edge { to, cost: ticks.saturating_mul(COST_PER_TICK), way });
    }
}

/// How a character in this posture gets about.
pub(crate) fn gait_to(posture: Posture) -> Gait {
    match posture {
        Posture::Climbing => Gait::Climb,
        Posture::Crouching => Gait::Crawl,
        Posture::Standing | Posture::Falling => Gait::Walk,
    }
}
