//! The jumps, falls and dashes that are tried from each place.
//!
//! A take-off is followed by a few ways to steer. The main ones then branch wherever an ability
//! is worth using: at the apex, on the way down, at a wall or at a ladder.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashSet;
use wallop::{Groups, Stance, Units};

use super::flights::{End, Flights, NodeId, ROOT};
use super::probe::Probe;
use super::stunt::Keys;
use crate::aabb::{Aabb, to_pixels};

/// The most branches of each kind from one place. Wall jumps have their own, as they come in chains.
const MOST_BRANCHES: usize = 24;

/// An ability, used in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Trick {
    AirJump,
    WallJump,
    WallClimb,
    Dash,
}

/// Fills a tree with what can be done from its root.
pub(crate) struct Repertoire<'a> {
    probe: &'a mut Probe,
    flights: &'a mut Flights,
    /// The ticks of a full jump's rise.
    rise: u32,
    longest: u32,
    branches: VecDeque<(NodeId, Trick)>,
    /// Roughly where each trick has been tried, and with what left.
    tried: HashSet<(Trick, Units, u8, u8)>,
    grabbed: Vec<Units>,
    has_ladders: bool,
}

impl<'a> Repertoire<'a> {
    pub(crate) fn try_all(probe: &'a mut Probe, flights: &'a mut Flights, has_ladders: bool) {
        let rise = probe.agent.ticks(probe.agent.controller.time_to_apex).max(2);
        let longest = longest_flight(probe);
        let (branches, tried, grabbed) = (VecDeque::new(), HashSet::new(), Vec::new());
        let mut it = Self { probe, flights, rise, longest, branches, tried, grabbed, has_ladders };
        let root = *it.flights.pose(ROOT);
        if root.is_grounded() {
            it.leave_floor();
        } else if root.is_climbing() {
            it.leave_ladder();
        } else {
            [0, -1, 1].into_iter().for_each(|side| it.fall(ROOT, side));
        }
        it.use_abilities();
    }

    fn leave_floor(&mut self) {
        let (root, controller) = (*self.flights.pose(ROOT), &self.probe.agent.controller);
        let drops = controller.drops_through_planks && root.floor.intersects(Groups::PLANK);
        let dashes = controller.dash.is_some();
        if self.has_ladders {
            for y in [-1, 1] {
                self.flights.hold(self.probe, ROOT, Keys::arrows(0, y), 1);
            }
        }
        if drops {
            let (dropped, end) = self.hold(ROOT, Keys { y: 1, ..Keys::jumping(0) }, 1);
            if end == End::Timed && self.flights.pose(dropped).feet.y > root.feet.y {
                [0, -1, 1].into_iter().for_each(|side| self.fall(dropped, side));
            }
        }
        self.jump_every_way();
        for side in [-1, 1] {
            self.run_up(side);
        }
        if dashes {
            self.branches.push_back((ROOT, Trick::Dash));
        }
    }

    fn leave_ladder(&mut self) {
        let size = self.probe.size;
        let pixels = to_pixels(2 * size.x.max(size.y));
        let ticks = self.probe.agent.ticks(pixels / self.probe.agent.controller.climb_speed);
        for (x, y) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let (mut at, mut end) = (ROOT, End::Timed);
            for _ in 0..ticks.min(self.longest) {
                (at, end) = self.hold(at, Keys::arrows(x, y), 1);
                if end != End::Timed || !self.flights.pose(at).is_climbing() {
                    break;
                }
            }
            if end == End::Timed && !self.flights.pose(at).has_footing() {
                self.fall(at, x);
            }
        }
        self.jump_every_way();
    }

    fn jump_every_way(&mut self) {
        if !self.probe.agent.controller.can_jump {
            return;
        }
        let rise = self.rise;
        // Straight up, and from there to either side: onto a ledge, or out of a shaft.
        let up = self.main_flight(ROOT, Keys::jumping(0));
        for side in [-1, 1] {
            for tick in [rise / 2, rise] {
                self.turn(&up, tick, Keys::jumping(side));
            }
            let out = self.main_flight(ROOT, Keys::jumping(side));
            // Let go of jump early, to keep under a roof. Stop short. Come back round an overhang.
            for tick in [1, rise / 3] {
                self.turn(&out, tick, Keys::arrows(side, 0));
            }
            for tick in [rise * 2 / 3, rise * 4 / 3] {
                self.turn(&out, tick, Keys::jumping(0));
            }
            self.turn(&out, rise / 2, Keys::jumping(-side));
        }
    }

    /// Runs until it is at full speed or out of floor, and jumps at the last moment.
    fn run_up(&mut self, side: i8) {
        let grip = self.probe.grip(self.flights.pose(ROOT).floor);
        let (agent, width) = (&self.probe.agent, to_pixels(self.probe.size.x));
        let seconds = grip.top_speed / grip.acceleration + width / grip.top_speed;
        let ticks = agent.ticks(seconds).clamp(2, agent.ticks(3.0).max(2));
        let (coyote, can_jump) =
            (agent.ticks(agent.controller.coyote_time), agent.controller.can_jump);
        let (run, mut at, mut is_edge) = (Keys::arrows(side, 0), ROOT, false);
        for _ in 0..ticks {
            let (next, end) = self.hold(at, run, 1);
            let (before, after) = (self.flights.pose(at), self.flights.pose(next));
            if end == End::Timed && after.feet.x == before.feet.x && after.wall == side {
                return;
            }
            is_edge = end == End::Died || !after.is_grounded();
            if !is_edge {
                at = next;
                continue;
            }
            if end == End::Timed {
                self.fall(next, side);
                let (late, end) = self.hold(next, run, coyote);
                if can_jump && end == End::Timed {
                    self.main_flight(late, Keys::jumping(side));
                }
            }
            break;
        }
        // Away from an edge a run-up adds little, unless there is little control in the air.
        let controller = &self.probe.agent.controller;
        let is_nimble = controller.air.acceleration * controller.air_control * 0.25
            >= grip.top_speed
            && controller.air.top_speed >= grip.top_speed;
        if can_jump && at != ROOT && (is_edge || !is_nimble) {
            let out = self.main_flight(at, Keys::jumping(side));
            self.turn(&out, 1, run);
            self.turn(&out, self.rise / 2, run);
        }
    }

    /// Falls from `from` toward `side`: all the way, for a while, or back under the ledge.
    fn fall(&mut self, from: NodeId, side: i8) {
        let out = self.main_flight(from, Keys::arrows(side, 0));
        if side != 0 {
            for (tick, x) in [(1, 0), (self.rise / 2, 0), (self.rise, 0), (1, -side)] {
                self.turn(&out, tick, Keys::arrows(x, 0));
            }
            self.turn(&out, self.rise * 2 / 3, Keys::arrows(-side, 0));
        }
    }

    fn use_abilities(&mut self) {
        let (mut wall_jumps, mut others) = (0, 0);
        while let Some((at, trick)) = self.branches.pop_front() {
            let count = if trick == Trick::WallJump { &mut wall_jumps } else { &mut others };
            if *count == MOST_BRANCHES {
                continue;
            }
            *count += 1;
            let super::flights::Node { keys, pose, .. } = self.flights.nodes[at];
            if trick == Trick::WallClimb {
                self.flight(at, Keys { grab: true, ..Keys::arrows(keys.x, -1) });
                continue;
            } else if trick == Trick::Dash {
                let sides = if keys.x == 0 { &[-1, 1][..] } else { &[keys.x] };
                let ways = sides.iter().flat_map(|&x| [(x, 0), (x, -1)]).chain([(0, -1)]);
                ways.for_each(|(x, y)| self.dash(at, x, y));
                continue;
            }
            let (released, end) = self.hold(at, Keys::arrows(keys.x, 0), u32::from(keys.jump));
            if end == End::Timed {
                let ahead = if trick == Trick::WallJump { -pose.wall } else { keys.x };
                let sides = if ahead == 0 { &[0, -1, 1][..] } else { &[ahead, -ahead] };
                for &side in sides {
                    self.main_flight(released, Keys::jumping(side));
                }
            }
        }
    }

    fn dash(&mut self, from: NodeId, x: i8, y: i8) {
        let time = self.probe.agent.controller.dash.map_or(0.0, |it| it.time);
        let ticks = self.probe.agent.ticks(time).max(1);
        let (at, end) = self.hold(from, Keys { dash: true, ..Keys::arrows(x, y) }, 1);
        if end == End::Timed
            && let (at, End::Timed) = self.hold(at, Keys::arrows(x, 0), ticks - 1)
        {
            for side in if x == 0 { [-1, 1] } else { [x, 0] } {
                self.main_flight(at, Keys::arrows(side, 0));
            }
        }
    }

    fn hold(&mut self, from: NodeId, keys: Keys, ticks: u32) -> (NodeId, End) {
        self.flights.hold(self.probe, from, keys, ticks.min(self.longest))
    }

    /// Holds `keys` to the end, and returns the nodes that are in the air.
    fn flight(&mut self, from: NodeId, keys: Keys) -> Range<NodeId> {
        let first = self.flights.nodes.len();
        let (at, mut end) = self.hold(from, keys, 1);
        // A jump that does not get off the ground would run on for as long as a flight may last.
        if end == End::Timed && !self.flights.pose(at).has_footing() {
            end = self.hold(at, keys, self.longest).1;
        }
        let has_footing = |node| self.flights.pose(node).has_footing();
        let last = self.flights.nodes.len() - 1;
        let in_the_air =
            first..last + usize::from(last < first || (end != End::Landed && !has_footing(last)));
        if end == End::Timed && !in_the_air.is_empty() {
            self.get_out(last, keys.x);
        }
        in_the_air
    }

    /// Pulls up onto the ledge that it hangs from, or jumps out of the water that it floats in.
    fn get_out(&mut self, from: NodeId, side: i8) {
        let keys = match self.flights.pose(from).state.stance {
            Stance::Hanging => Keys::arrows(side, -1),
            Stance::Swimming => Keys::jumping(side),
            _ => return,
        };
        let (released, End::Timed) = self.hold(from, Keys::arrows(side, 0), 1) else { return };
        self.hold(released, keys, self.longest);
        // A jump that is held to its end would overshoot a narrow bank.
        if keys.jump
            && let (over, End::Timed) = self.hold(released, keys, self.rise * 2 / 3)
        {
            self.hold(over, Keys::jumping(0), self.longest);
        }
    }

    /// Changes to `keys` after `tick` ticks of a flight, if it lasts that long.
    fn turn(&mut self, flight: &Range<NodeId>, tick: u32, keys: Keys) {
        let at = flight.start + tick.max(1) as usize - 1;
        if at < flight.end {
            self.flight(at, keys);
        }
    }

    /// A flight from which abilities are tried too.
    fn main_flight(&mut self, from: NodeId, keys: Keys) -> Range<NodeId> {
        let flight = self.flight(from, keys);
        let (controller, level) = (&self.probe.agent.controller, self.flights.pose(from).feet.y);
        let (air_jumps, dashes) = (controller.air_jumps, controller.dash.map_or(0, |it| it.count));
        let (can_jump, jumps_off_walls) = (controller.can_jump, controller.wall_jump.is_some());
        let climbs_walls = controller.wall_climb.is_some();
        let nodes = || flight.clone().map(|node| (node, self.flights.pose(node)));
        let apex = nodes().find(|it| it.1.state.velocity.y >= 0.0);
        let back_down = nodes().find(|it| it.1.state.velocity.y > 0.0 && it.1.feet.y > level);
        let at_wall = || nodes().filter(|it| it.1.wall != 0 && it.1.wall == keys.x);
        let highest_at_wall = at_wall().min_by_key(|it| it.1.feet.y);

        let mut found = Vec::new();
        for (node, pose) in apex.into_iter().chain(back_down) {
            if can_jump && pose.state.air_jumps_used < air_jumps {
                found.push((node, Trick::AirJump));
            }
            if pose.state.dashes_used < dashes {
                found.push((node, Trick::Dash));
            }
        }
        if can_jump && jumps_off_walls {
            found.extend(highest_at_wall.map(|it| (it.0, Trick::WallJump)));
        }
        found.extend(highest_at_wall.filter(|_| climbs_walls).map(|it| (it.0, Trick::WallClimb)));
        for (node, trick) in found {
            let (pose, cell) = (self.flights.pose(node), self.probe.size.x);
            let near = Units::new(pose.feet.x.div_euclid(cell), pose.feet.y.div_euclid(cell));
            if self.tried.insert((trick, near, pose.state.air_jumps_used, pose.state.dashes_used)) {
                match trick {
                    Trick::WallJump => self.branches.push_front((node, trick)),
                    _ => self.branches.push_back((node, trick)),
                }
            }
        }
        if self.has_ladders {
            self.grab_ladders(flight.clone(), keys);
        }
        flight
    }

    /// Presses up wherever a flight passes a ladder, unless it has done so close by.
    fn grab_ladders(&mut self, flight: Range<NodeId>, keys: Keys) {
        let (size, ladders) = (self.probe.size, self.probe.agent.controller.ladders);
        let spine = Units::new(size.x / 2, size.y);
        let feet = flight.clone().map(|node| Aabb::standing(self.flights.pose(node).feet, spine));
        let swept = feet.fold(Aabb::EMPTY, Aabb::union);
        if swept.is_empty() || !self.probe.overlaps(swept, ladders) {
            return;
        }
        for node in flight {
            let feet = self.flights.pose(node).feet;
            let is_close =
                |it: &Units| (it.x - feet.x).abs() < size.x && (it.y - feet.y).abs() < 2 * size.y;
            if !self.grabbed.iter().any(is_close)
                && self.probe.overlaps(Aabb::standing(feet, spine), ladders)
                && self.hold(node, Keys { y: -1, ..keys }, 1).1 == End::Landed
            {
                self.grabbed.push(feet);
            }
        }
    }
}

/// The ticks after which a flight is given up.
pub(crate) fn longest_flight(probe: &Probe) -> u32 {
    probe.agent.ticks(20.0).clamp(60, 20_000)
}
