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
use super::walks::FINE;
use crate::aabb::Aabb;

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
            has_ladders: probe.overlaps(probe.extent, agent.controller.ladders),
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
        if pose.height < self.probe.size.y
            && !self.probe.would_overlap(pose.feet, self.probe.solids())
        {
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
