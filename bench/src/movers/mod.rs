//! A crowd that runs, turns at walls and jumps at random. The same game drives every mover.

pub(crate) mod batch;
mod cliffs;
mod from_above;
mod lifts;
mod macroquad;
mod ours;
mod rapier;
pub(crate) mod scenery;

use fastrand::Rng;

use crate::map::{Ground, Map};
use crate::race::{Contender, Outcome, race};

const SIZE: [f32; 2] = [12.0, 24.0];
const SPEED: f32 = 3.0;
const GRAVITY: f32 = 0.5;
const JUMP: f32 = 9.0;
const FALL_CAP: f32 = 12.0;
/// One grounded tick in this many starts a jump, which keeps about half the crowd in the air.
const TICKS_PER_JUMP: u32 = 40;
const TICKS_PER_ROUND: usize = 30;
const CHECKED_TICKS: usize = 600;

#[derive(Clone, Copy, Default)]
struct Flags {
    floor: bool,
    ceiling: bool,
    wall: bool,
}

impl Flags {
    #[inline]
    fn of(moved: wallop::Moved) -> Self {
        let wall = moved.blocked.left() || moved.blocked.right();
        Self { floor: moved.touching.floor(), ceiling: moved.blocked.up(), wall }
    }
}

trait Mover {
    fn name(&self) -> &'static str;

    fn remark(&self) -> String {
        String::new()
    }

    /// Does whatever comes before the runners' moves.
    fn begin_tick(&mut self) {}

    /// Moves runner number `index` by pixels, with y down.
    fn advance(&mut self, index: usize, by: [f32; 2]) -> Flags;
}

struct Crowd<M> {
    mover: M,
    velocities: Vec<[f32; 2]>,
    random: Rng,
    moves: usize,
    grounded: usize,
    turns: usize,
}

impl<M: Mover> Crowd<M> {
    fn new(mover: M, count: usize) -> Self {
        let velocities = (0..count).map(|index| [if index % 2 == 0 { SPEED } else { -SPEED }, 0.0]);
        Self {
            mover,
            velocities: velocities.collect(),
            random: Rng::with_seed(3),
            moves: 0,
            grounded: 0,
            turns: 0,
        }
    }

    fn tick(&mut self) {
        self.mover.begin_tick();
        for (index, [run, fall]) in self.velocities.iter_mut().enumerate() {
            *fall = (*fall + GRAVITY).clamp(-JUMP, FALL_CAP);
            let flags = self.mover.advance(index, [*run, *fall]);
            if flags.wall {
                *run = -*run;
            }
            if flags.floor {
                *fall = if self.random.u32(..TICKS_PER_JUMP) == 0 { -JUMP } else { 0.0 };
            } else if flags.ceiling {
                *fall = 0.0;
            }
            self.grounded += usize::from(flags.floor);
            self.turns += usize::from(flags.wall);
        }
        self.moves += self.velocities.len();
    }
}

impl<M: Mover> Contender for Crowd<M> {
    fn name(&self) -> &'static str {
        self.mover.name()
    }

    fn round(&mut self) -> usize {
        (0..TICKS_PER_ROUND).for_each(|_| self.tick());
        TICKS_PER_ROUND * self.velocities.len()
    }

    fn remark(&self) -> String {
        let share = |count: usize| 100.0 * count as f64 / self.moves as f64;
        format!(
            "{:.0}% of moves end on a floor, {:.1}% at a wall{}",
            share(self.grounded),
            share(self.turns),
            self.mover.remark()
        )
    }
}

fn course(ground: Ground, scale: usize) -> (Map, Vec<[f32; 2]>) {
    let (map, mut random) = (Map::new(ground, scale), Rng::with_seed(2));
    let places = (0..1000 * scale).map(|_| map.free_place(&mut random)).collect();
    (map, places)
}

/// A whole tick with moving platforms, beside our own tick without them.
pub(crate) fn lifts(scale: usize) -> Outcome {
    let (map, places) = course(Ground::Stepped, scale);
    let with_lifts = || Crowd::new(lifts::Lifts::new(&map, &places, 200 * scale), places.len());
    let mut checked = with_lifts();
    checked.mover.checks = true;
    (0..CHECKED_TICKS).for_each(|_| checked.tick());
    let mut without = Crowd::new(ours::Wallop::new(&map, &places), places.len());
    race(&mut with_lifts(), &mut [&mut without], checked.mover.unreported == 0)
}

pub(crate) fn run(ground: Ground, scale: usize) -> Outcome {
    let (map, places) = course(ground, scale);
    let count = places.len();

    let mut checked = Crowd::new(ours::Wallop::new(&map, &places), count);
    let agree = (0..CHECKED_TICKS).all(|_| {
        checked.tick();
        checked.mover.is_clear_of(&map)
    });

    let mut ours = Crowd::new(ours::Wallop::new(&map, &places), count);
    let mut boxes =
        Crowd::new(rapier::Rapier::new(&map, &places, rapier::Terrain::MergedBoxes), count);
    let mut outline =
        Crowd::new(rapier::Rapier::new(&map, &places, rapier::Terrain::Outline), count);
    match ground {
        Ground::Sloped => race(&mut ours, &mut [&mut boxes, &mut outline], agree),
        Ground::Stepped => {
            let mut macroquad = Crowd::new(macroquad::Platformer::new(&map, &places), count);
            race(&mut ours, &mut [&mut macroquad, &mut boxes, &mut outline], agree)
        }
    }
}
