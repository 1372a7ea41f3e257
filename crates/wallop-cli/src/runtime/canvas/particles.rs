//! Bursts of specks, which only the picture knows of.

use std::f32::consts::TAU;

use fastrand::Rng;
use wallop::{Rect, Vec2};

use super::Color;
use super::scaled::ScaledCanvas;
use crate::runtime::game::TICK;

/// A kind of burst, in pixels and seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spray {
    pub(crate) count: u32,
    pub(crate) colors: &'static [Color],
    /// The most, along each axis.
    pub(crate) speed: Vec2,
    pub(crate) gravity: f32,
    pub(crate) seconds: f32,
    pub(crate) size: f32,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    spray: &'static Spray,
    at: Vec2,
    velocity: Vec2,
    color: Color,
    seconds_left: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Particles {
    alive: Vec<Particle>,
    rng: Rng,
}

impl Particles {
    /// Seeded, so that a recording comes out the same every time.
    pub(crate) fn new() -> Self {
        Self { alive: Vec::new(), rng: Rng::with_seed(1) }
    }

    pub(crate) fn tick(&mut self) {
        self.alive.retain_mut(|particle| {
            particle.at += particle.velocity * TICK;
            particle.velocity.y += particle.spray.gravity * TICK;
            particle.seconds_left -= TICK;
            particle.seconds_left > 0.0
        });
    }

    /// From 0 to 1, for placing a burst at random.
    pub(crate) fn roll(&mut self) -> f32 {
        self.rng.f32()
    }

    pub(crate) fn burst(&mut self, spray: &'static Spray, at: Vec2) {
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

    pub(crate) fn draw(&self, scaled: &mut ScaledCanvas, blend: f32) {
        for &Particle { spray, at, velocity, color, seconds_left } in &self.alive {
            let size = (spray.size * seconds_left / spray.seconds).ceil();
            scaled
                .rect(Rect::centered(at + velocity * (blend * TICK), Vec2::new(size, size)), color);
        }
    }
}
