//! Circles that press toward one moving point, among the movers' tiles and round pillars.

mod grid;
mod rapier;

use std::collections::HashMap;

use fastrand::Rng;
use wallop::{Horde, HordeMember, HordeReport, Vec2, World};

use crate::map::TILE;
use crate::pillars::Pillars;
use crate::race::{Contender, Outcome, race};

const RADIUS: f32 = 5.0;
const SPEED: f32 = 1.0;
/// Everyone starts from the horde that Wallop has packed for this long.
const PACKING_TICKS: usize = 600;
const TICKS_PER_ROUND: usize = 2;

/// One way to move a horde.
trait Solver {
    fn name(&self) -> &'static str;

    /// How long it has to reach an overlap of its own, with a horde of `_count`.
    fn settling_ticks(&self, _count: usize) -> usize {
        120
    }

    /// Moves each circle for a tick in which it wants to go at `SPEED` toward `goal`.
    fn tick(&mut self, places: &mut [Vec2], goal: Vec2);
}

#[inline]
fn toward(goal: Vec2, at: Vec2) -> Vec2 {
    let way = goal - at;
    way * (SPEED / way.dot(way).sqrt().clamp(SPEED, f32::MAX))
}

struct Wallop<'a> {
    world: &'a World,
    horde: Horde,
    report: HordeReport,
}

impl Solver for Wallop<'_> {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn tick(&mut self, places: &mut [Vec2], goal: Vec2) {
        let describe = |_, &at: &Vec2| Some(HordeMember::new(at, RADIUS).by(toward(goal, at)));
        self.horde.resolve(places, describe, self.world, &mut self.report).unwrap();
        self.report.moves.iter().for_each(|moved| places[moved.member] = moved.at);
    }
}

struct Field {
    pillars: Pillars,
    middle: Vec2,
}

impl Field {
    fn new(scale: usize) -> Self {
        let pillars = Pillars::new(scale);
        Self { middle: Vec2::new(pillars.map.columns as f32 * TILE / 2.0, 900.0), pillars }
    }

    fn is_free(&self, at: Vec2) -> bool {
        self.pillars.is_free(at, RADIUS)
    }

    fn ours(&self) -> Wallop<'_> {
        Wallop { world: &self.pillars.world, horde: Horde::default(), report: HordeReport::new() }
    }

    /// Fills the free places nearest to the middle, loosely, and lets them close in.
    fn packed(&self, count: usize) -> Vec<Vec2> {
        let (pitch, mut random) = (2.4 * RADIUS, Rng::with_seed(5));
        let columns = (self.pillars.map.columns as f32 * TILE / pitch) as usize;
        let mut place = |index: usize| {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            Vec2::new(column * pitch + random.f32(), TILE + row * pitch + random.f32())
        };
        let mut places: Vec<Vec2> = (0..columns * 150).map(&mut place).collect();
        places.sort_by_cached_key(|&at| (at - self.middle).length().to_bits());
        let mut places: Vec<_> =
            places.into_iter().filter(|&at| self.is_free(at)).take(count).collect();
        random.shuffle(&mut places);
        let mut chase = Chase { solver: self.ours(), places, middle: self.middle, tick: 0 };
        (0..PACKING_TICKS).for_each(|_| chase.tick());
        chase.places
    }

    fn settled<S: Solver>(&self, solver: S, places: &[Vec2]) -> Chase<S> {
        let mut chase =
            Chase { solver, places: places.to_vec(), middle: self.middle, tick: PACKING_TICKS };
        (0..chase.solver.settling_ticks(places.len())).for_each(|_| chase.tick());
        chase
    }

    /// Races `peers`, and then sees that none of ours is in a solid, and that no peer overlaps less.
    fn race<const N: usize>(&self, places: &[Vec2], peers: [impl Solver; N]) -> Outcome {
        let mut ours = self.settled(self.ours(), places);
        let mut peers = peers.map(|peer| self.settled(peer, places));
        let mut outcome =
            race(&mut ours, &mut peers.each_mut().map(|it| it as &mut dyn Contender), true);
        let overlap = mean_overlap(&ours.places);
        outcome.agree = ours.places.iter().all(|&at| self.is_free(at))
            && peers.iter().all(|peer| overlap <= mean_overlap(&peer.places));
        outcome
    }
}

struct Chase<S> {
    solver: S,
    places: Vec<Vec2>,
    middle: Vec2,
    tick: usize,
}

impl<S: Solver> Chase<S> {
    /// The goal goes round a circle, as fast as those who chase it.
    fn tick(&mut self) {
        let goal = self.middle + Vec2::from_angle(self.tick as f32 * SPEED / 100.0) * 100.0;
        self.solver.tick(&mut self.places, goal);
        self.tick += 1;
    }
}

impl<S: Solver> Contender for Chase<S> {
    fn name(&self) -> &'static str {
        self.solver.name()
    }

    fn round(&mut self) -> usize {
        (0..TICKS_PER_ROUND).for_each(|_| self.tick());
        TICKS_PER_ROUND * self.places.len()
    }

    fn remark(&self) -> String {
        format!("mean overlap {:.2} px", mean_overlap(&self.places))
    }
}

/// The mean over the circles of each one's deepest overlap with another.
fn mean_overlap(places: &[Vec2]) -> f32 {
    let cell = |at: Vec2| [at.x, at.y].map(|it| (it / (2.0 * RADIUS)).floor() as i32);
    let mut cells = HashMap::<_, Vec<usize>>::new();
    places
        .iter()
        .enumerate()
        .for_each(|(index, &at)| cells.entry(cell(at)).or_default().push(index));
    let deepest = |(index, &at): (usize, &Vec2)| {
        let [column, row] = cell(at);
        let near = (0..9).filter_map(|it| cells.get(&[column + it % 3 - 1, row + it / 3 - 1]));
        let others = near.flatten().filter(|&&other| other != index);
        let overlaps = others.map(|&other| 2.0 * RADIUS - (places[other] - at).length());
        overlaps.chain([0.0]).max_by(f32::total_cmp).unwrap()
    };
    places.iter().enumerate().map(deepest).sum::<f32>() / places.len() as f32
}

pub(crate) fn beside_rapier(scale: usize) -> Outcome {
    let field = Field::new(scale);
    let places = field.packed(10_000 * scale);
    field.race(&places, [rapier::Rapier::new(&field.pillars, &places)])
}

pub(crate) fn beside_a_grid(scale: usize) -> Outcome {
    let field = Field::new(scale);
    field.race(&field.packed(10_000 * scale), [1, 4].map(grid::PlainGrid::new))
}
