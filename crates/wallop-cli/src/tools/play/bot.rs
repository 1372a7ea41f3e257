//! A seeded player that explores. It rehearses a few random stunts on a copy of the game, and
//! performs the one that leads where it has been least.

use std::collections::HashMap;

use fastrand::Rng;
use wallop::{Bounds, Error, Vec2, View};

use super::spawn;
use super::stage::PlayedMap;
use super::state::{Outcome, State};
use crate::runtime::Input;

const REHEARSALS: usize = 8;

/// One stunt in this many is not rehearsed, so that the bot also blunders into walls and pits.
const WHIM: u8 = 10;

/// The most ticks that a stunt is drawn out by, to see where it comes down.
const LONGEST_FALL: u32 = 90;

/// After this many ticks with nothing new, it takes itself to be in a dead end.
const PATIENCE: u32 = 300;

/// A second or so of button presses.
#[derive(Clone, Copy, Debug, Default)]
struct Stunt {
    ticks: u32,
    /// The arrows held.
    arrows: Input,
    /// Until this tick it does not steer, so that it can jump up first and then onto a ledge.
    steers_from: u32,
    jumps_from: u32,
    jumps_for: u32,
}

impl Stunt {
    fn random(rng: &mut Rng, view: View) -> Self {
        let (sideways, vertical) = match view {
            View::Top => (rng.u8(..3), rng.u8(..3)),
            _ => (rng.u8(..9) / 4, rng.u8(..6)),
        };
        let (left, right, up, down) = (sideways == 0, sideways == 1, vertical == 0, vertical == 1);
        Self {
            ticks: rng.u32(15..70),
            arrows: Input { left, right, up, down, ..Input::default() },
            steers_from: if rng.u8(..4) == 0 { rng.u32(..20) } else { 0 },
            jumps_from: rng.u32(1..20),
            jumps_for: if rng.u8(..3) == 0 { 0 } else { rng.u32(4..40) },
        }
    }

    fn input(&self, tick: u32) -> Input {
        let steers = tick >= self.steers_from;
        Input {
            left: self.arrows.left && steers,
            right: self.arrows.right && steers,
            jump: (self.jumps_from..self.jumps_from + self.jumps_for).contains(&tick),
            ..self.arrows
        }
    }
}

#[derive(Debug)]
pub(super) struct Bot {
    rng: Rng,
    tile: f32,
    view: View,
    stunt: Stunt,
    stunt_tick: u32,
    /// Ticks spent in each tile-sized square.
    visits: HashMap<(i32, i32), u32>,
    ticks_since_news: u32,
    floors: Vec<Bounds>,
}

impl Bot {
    pub(super) fn new(stage: &PlayedMap, seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            tile: stage.tile,
            view: stage.view,
            stunt: Stunt::default(),
            stunt_tick: 0,
            visits: HashMap::new(),
            ticks_since_news: 0,
            floors: spawn::free_floors(stage),
        }
    }

    /// Has it stay in a dead end.
    pub(super) fn on_foot(self) -> Self {
        Self { floors: Vec::new(), ..self }
    }

    /// What to press this tick.
    pub(super) fn input(&mut self, state: &State) -> Result<Input, Error> {
        let visits = self.visits.entry(self.square(state.hero_center())).or_default();
        self.ticks_since_news =
            if *visits == 0 { 0 } else { self.ticks_since_news.saturating_add(1) };
        *visits = visits.saturating_add(1);

        if self.stunt_tick >= self.stunt.ticks {
            (self.stunt, self.stunt_tick) = (self.best_stunt(state)?, 0);
        }
        self.stunt_tick += 1;
        Ok(self.stunt.input(self.stunt_tick - 1))
    }

    /// When it is getting nowhere, a floor that it has not been on, to go on from. Real maps have
    /// doors, lifts and springs that a plain box cannot use.
    pub(super) fn way_out(&mut self) -> Option<Bounds> {
        while self.ticks_since_news >= PATIENCE && !self.floors.is_empty() {
            // `u64`, because `usize` would draw differently on a 32-bit machine.
            let index = self.rng.u64(..self.floors.len() as u64);
            let floor = self.floors.swap_remove(index as usize);
            if self.visits_at(floor.center()) == 0 {
                self.stunt = Stunt::default();
                return Some(floor);
            }
        }
        None
    }

    pub(super) fn squares_visited(&self) -> usize {
        self.visits.len()
    }

    fn best_stunt(&mut self, state: &State) -> Result<Stunt, Error> {
        if self.rng.u8(..WHIM) == 0 {
            return Ok(Stunt::random(&mut self.rng, self.view));
        }
        let mut best = (f32::NEG_INFINITY, Stunt::default());
        for _ in 0..REHEARSALS {
            let mut stunt = Stunt::random(&mut self.rng, self.view);
            let promise = self.rehearse(&mut stunt, state.clone())?;
            if promise > best.0 {
                best = (promise, stunt);
            }
        }
        Ok(best.1)
    }

    /// How much that is new a stunt leads to, for the time that it takes. Draws it out until the
    /// hero lands.
    fn rehearse(&self, stunt: &mut Stunt, mut state: State) -> Result<f32, Error> {
        let mut news = 0.0;
        for tick in 0..stunt.ticks + LONGEST_FALL {
            if tick == stunt.ticks {
                if self.view == View::Top || state.moved.touching.floor() {
                    break;
                }
                stunt.ticks += 1;
            }
            let from = self.square(state.hero_center());
            if state.tick(stunt.input(tick))? == Outcome::Respawned {
                return Ok(-1.0);
            }
            if self.square(state.hero_center()) != from {
                // There is a lot of empty air, and little to be learnt in it.
                let worth = if state.moved.touching.sides().is_empty() { 1.0 } else { 4.0 };
                news += worth / (1.0 + self.visits_at(state.hero_center()) as f32);
            }
        }
        Ok(news / stunt.ticks as f32)
    }

    fn visits_at(&self, point: Vec2) -> u32 {
        self.visits.get(&self.square(point)).copied().unwrap_or(0)
    }

    fn square(&self, point: Vec2) -> (i32, i32) {
        ((point.x / self.tile).floor() as i32, (point.y / self.tile).floor() as i32)
    }
}
