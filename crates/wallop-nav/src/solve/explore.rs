//! Seeded random play, for the ways that the repertoire lacks.
//!
//! It keeps the best flight through each cell of the air, and plays on from those: the method of
//! Go-Explore. A landing at a place that was out of reach becomes an edge like any other.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use fastrand::Rng;
use hashbrown::HashMap;

use crate::aabb::to_pixels;
use crate::side::{Builder, End, Keys, NodeId, PlaceId, Pose, ROOT, Stunt};

/// How many flights are tried from each place in a round, and from each new best in the air.
const TRIES: [u32; 2] = [6, 3];

/// A cell of the air, the way that the character goes, and the air jumps and dashes it has used.
type Cell = (i32, i32, i8, u8, u8);

/// A pose to play on from, and how it came about.
#[derive(Clone, Debug)]
struct Lead {
    place: PlaceId,
    runs: Vec<(Keys, u32)>,
    pose: Pose,
    /// Its cell and its height there. A place has none.
    record: Option<(Cell, f32)>,
    tries: u32,
}

/// One flight, which is in the builder's tree. Its root is where `runs` from `place` lead.
pub(super) struct Sortie {
    pub(super) place: PlaceId,
    runs: Vec<(Keys, u32)>,
    /// Where it has come down.
    pub(super) landing: Option<NodeId>,
}

impl Sortie {
    /// The whole stunt up to `node`, and its ticks.
    pub(super) fn stunt(&self, builder: &Builder, node: NodeId) -> (Stunt, u32) {
        let Stunt { runs, last } = builder.flights.stunt(node);
        let ticks =
            self.runs.iter().map(|it| it.1).sum::<u32>() + builder.flights.nodes[node].depth;
        (Stunt { runs: self.runs.iter().chain(&*runs).copied().collect(), last }, ticks)
    }

    /// The flights of the repertoire, which begin at the place itself.
    pub(super) fn from_rest(place: PlaceId) -> Self {
        Self { place, runs: Vec::new(), landing: None }
    }
}

#[derive(Debug)]
pub(super) struct Explorer {
    rng: Rng,
    /// The least y, in pixels, that a flight through each cell could still rise to.
    records: HashMap<Cell, f32>,
    leads: VecDeque<Lead>,
}

impl Explorer {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), records: HashMap::new(), leads: VecDeque::new() }
    }

    pub(super) fn start_from(&mut self, builder: &mut Builder, place: PlaceId) {
        let pose = builder.pose_at(place);
        self.leads.push_back(Lead { place, runs: Vec::new(), pose, record: None, tries: TRIES[0] });
    }

    /// Plays one flight. `None` once there is nothing left to try.
    pub(super) fn fly(&mut self, builder: &mut Builder) -> Option<Sortie> {
        let lead = loop {
            let lead = self.leads.front_mut()?;
            let is_beaten = lead.record.is_some_and(|(cell, top)| self.records[&cell] < top);
            if lead.tries > 0 && !is_beaten {
                lead.tries -= 1;
                break lead.clone();
            }
            self.leads.pop_front();
        };
        builder.flights.begin(lead.pose);
        let landing = self.play(builder, lead.runs.last().map_or(Keys::NONE, |it| it.0));
        let sortie = Sortie { place: lead.place, runs: lead.runs, landing };
        self.note_records(builder, &sortie);
        Some(sortie)
    }

    fn play(&mut self, builder: &mut Builder, mut keys: Keys) -> Option<NodeId> {
        let (controller, rng) = (&builder.probe.agent.controller, &mut self.rng);
        let rise = builder.probe.agent.ticks(controller.time_to_apex).clamp(2, 1000);
        let (dashes, rejumps) =
            (controller.dash.is_some(), controller.air_jumps > 0 || controller.wall_jump.is_some());
        let climbs_walls = controller.wall_climb.is_some();
        let (mut at, mut ticks_on_foot) = (ROOT, 0);
        for _ in 0..200 {
            let pose = builder.flights.pose(at);
            let has_footing = pose.has_footing();
            if rng.u8(..if has_footing && keys.x == 0 { 1 } else { 3 }) == 0 {
                keys.x = [-1, -1, 0, 1, 1][rng.u8(..5) as usize];
            }
            keys.jump = match keys.jump {
                true if pose.state.velocity.y < 0.0 => rng.u8(..5) > 0,
                true => false,
                false if has_footing || (rejumps && pose.wall != 0) => rng.bool(),
                false => rng.u8(..3) == 0,
            };
            keys.grab = climbs_walls && rng.u8(..4) > 0;
            keys.dash = dashes && !keys.dash && rng.u8(..5) == 0;
            keys.y = if keys.dash {
                rng.i8(-1..=1)
            } else {
                [-1, -1, 1, 0, 0, 0, 0, 0][rng.u8(..8) as usize]
            };
            let longest = if rng.bool() { rise / 3 + 1 } else { rise };
            let ticks = if keys.dash { 1 } else { rng.u32(1..=longest) };
            ticks_on_foot += if has_footing { ticks } else { 0 };
            let (next, end) = builder.flights.hold(&mut builder.probe, at, keys, ticks);
            match end {
                End::Landed => return Some(next),
                End::Timed if ticks_on_foot <= 4 * rise || !has_footing => at = next,
                _ => break,
            }
        }
        None
    }

    /// Keeps a few of the poses in which the last flight did better than any before it.
    fn note_records(&mut self, builder: &Builder, sortie: &Sortie) {
        let (size, gravity) = (builder.probe.size, builder.probe.agent.controller.gravity());
        let (side, margin) = ((size.x * 2 / 3).max(1), to_pixels(size.y) / 8.0);
        let mut last_kept = 0;
        for (index, node) in builder.flights.nodes.iter().enumerate().skip(1) {
            let Pose { feet, state, .. } = node.pose;
            if node.pose.has_footing() {
                continue;
            }
            let (speed, [x, y]) = (state.velocity, [feet.x, feet.y].map(|it| it.div_euclid(side)));
            let heading = if speed.x < 0.0 { -1 } else { 1 };
            let cell = (x as i32, y as i32, heading, state.air_jumps_used, state.dashes_used);
            let top = to_pixels(feet.y) + speed.y * speed.y.abs() / (2.0 * gravity);
            let record = self.records.entry(cell).or_insert(f32::MAX);
            if top < *record - margin {
                *record = top;
                if index >= last_kept + 4 {
                    last_kept = index;
                    self.keep(builder, sortie, index, Some((cell, top)));
                }
            }
        }
    }

    /// Has it play on from `node` of the last flight.
    fn keep(
        &mut self,
        builder: &Builder,
        sortie: &Sortie,
        node: NodeId,
        record: Option<(Cell, f32)>,
    ) {
        let mut runs = sortie.runs.clone();
        for node in &builder.flights.nodes[1..=node] {
            match runs.last_mut() {
                Some((keys, ticks)) if *keys == node.keys => *ticks += 1,
                _ => runs.push((node.keys, 1)),
            }
        }
        let (place, pose) = (sortie.place, *builder.flights.pose(node));
        self.leads.push_back(Lead { place, runs, pose, record, tries: TRIES[1] });
    }

    /// Has it play on from a landing at which there is no stopping, as on ice or a fast belt.
    pub(super) fn slide_on(&mut self, builder: &Builder, sortie: &Sortie, landing: NodeId) {
        let (feet, side) = (builder.flights.pose(landing).feet, builder.places.spacing);
        let cell = (feet.x.div_euclid(side) as i32, feet.y.div_euclid(side) as i32, 0, 0, 0);
        if self.records.insert(cell, 0.0).is_none() {
            (0..TRIES[0]).for_each(|_| self.keep(builder, sortie, landing, None));
        }
    }
}
