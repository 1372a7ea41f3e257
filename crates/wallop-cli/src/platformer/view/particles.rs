//! Dust, sparkles and confetti.

use std::f32::consts::TAU;

use fastrand::Rng;
use wallop::{Jump, Stance, Vec2};

use super::art::{CREAM, GOLD, ORANGE, RED, STEEL, TEAL};
use crate::canvas::{Color, Easel};
use crate::game::TICK;
use crate::geometry::centered;
use crate::platformer::cast::Happening;
use crate::platformer::state::{Phase, State};

/// A kind of burst, in pixels and seconds.
#[derive(Clone, Copy, Debug)]
struct Spray {
    count: u32,
    colors: &'static [Color],
    /// The most, along each axis.
    speed: Vec2,
    gravity: f32,
    seconds: f32,
    size: f32,
}

const DUST: Spray = Spray {
    count: 7,
    colors: &[CREAM],
    speed: Vec2::new(50.0, 8.0),
    gravity: -70.0,
    seconds: 0.32,
    size: 3.0,
};
const WISP: Spray = Spray { count: 1, speed: Vec2::new(10.0, 8.0), ..DUST };
const GUST: Spray = Spray { count: 10, colors: &[CREAM, TEAL], gravity: 160.0, ..DUST };
const RUBBLE: Spray =
    Spray { count: 14, colors: &[CREAM, STEEL], speed: Vec2::new(120.0, 14.0), size: 4.0, ..DUST };
const SPARKLE: Spray = Spray { colors: &[GOLD, CREAM], speed: Vec2::new(55.0, 55.0), ..DUST };
const SPLAT: Spray = Spray {
    count: 16,
    colors: &[RED, CREAM],
    speed: Vec2::new(100.0, 100.0),
    gravity: 240.0,
    seconds: 0.5,
    size: 4.0,
};
const FUR: Spray = Spray { count: 28, colors: &[ORANGE, CREAM, TEAL], ..SPLAT };
const CONFETTI: Spray =
    Spray { count: 30, colors: &[GOLD, TEAL, RED, CREAM], gravity: 90.0, seconds: 0.9, ..SPLAT };

#[derive(Clone, Copy, Debug)]
struct Particle {
    spray: &'static Spray,
    at: Vec2,
    velocity: Vec2,
    color: Color,
    seconds_left: f32,
}

#[derive(Debug)]
pub(super) struct Particles {
    alive: Vec<Particle>,
    rng: Rng,
}

impl Particles {
    /// Seeded, so that a recording comes out the same every time.
    pub(super) fn new() -> Self {
        Self { alive: Vec::new(), rng: Rng::with_seed(1) }
    }

    pub(super) fn tick(&mut self, state: &State) {
        self.alive.retain_mut(|particle| {
            particle.at += particle.velocity * TICK;
            particle.velocity.y += particle.spray.gravity * TICK;
            particle.seconds_left -= TICK;
            particle.seconds_left > 0.0
        });
        let (scene, feet, legs) = (&state.scene, state.scene.feet(), &state.scene.legs.state);
        let above = |point: Vec2, height: f32| point - Vec2::new(0.0, height);
        for happening in &scene.happenings {
            match *happening {
                Happening::Jump(Jump::Air) => self.burst(&GUST, feet),
                Happening::Jump(_) | Happening::Landing { speed: 120.0.. } => {
                    self.burst(&DUST, feet)
                }
                Happening::Coin(at) => self.burst(&SPARKLE, at),
                Happening::Stomp(_, at) => self.burst(&SPLAT, above(at, 5.0)),
                Happening::Checkpoint(at) => self.burst(&SPARKLE, above(at, 20.0)),
                Happening::Goal => self.burst(&CONFETTI, above(feet, 20.0)),
                Happening::Death(_) => self.burst(&FUR, above(feet, 7.0)),
                Happening::Landing { .. } | Happening::Push => {}
            }
        }
        if state.phase == Phase::Dying {
            return;
        }
        for crusher in scene.machines.iter().filter(|machine| machine.slams(scene.ticks)) {
            self.burst(&RUBBLE, crusher.feet(scene.ticks));
        }
        let runs = legs.stance == Stance::Grounded && legs.velocity.x.abs() > 50.0;
        if (runs || legs.stance == Stance::WallSliding) && scene.ticks.is_multiple_of(7) {
            self.burst(&WISP, above(feet, 1.0));
        }
        if state.phase == Phase::Ending && state.phase_ticks.is_multiple_of(20) {
            let offset = Vec2::new(self.rng.f32() * 280.0 - 220.0, self.rng.f32() * -90.0 - 20.0);
            self.burst(&CONFETTI, feet + offset);
        }
    }

    fn burst(&mut self, spray: &'static Spray, at: Vec2) {
        for index in 0..spray.count as usize {
            let (sin, cos) = libm::sincosf(self.rng.f32() * TAU);
            let vigor = 0.5 + self.rng.f32() / 2.0;
            self.alive.push(Particle {
                spray,
                at,
                velocity: Vec2::new(cos * spray.speed.x, sin * spray.speed.y) * vigor,
                color: spray.colors[index % spray.colors.len()],
                seconds_left: spray.seconds,
            });
        }
    }

    pub(super) fn draw(&self, easel: &mut Easel, blend: f32) {
        for &Particle { spray, at, velocity, color, seconds_left } in &self.alive {
            let size = (spray.size * seconds_left / spray.seconds).ceil();
            easel.rect(centered(at + velocity * (blend * TICK), Vec2::new(size, size)), color);
        }
    }
}
