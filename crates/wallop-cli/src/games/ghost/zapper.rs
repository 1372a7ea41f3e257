//! Jagged shapes that must not be touched, and how they move.

use std::f32::consts::TAU;

use fastrand::Rng;
use wallop::{Error, Mask, Shape, Vec2};

use super::body::{Body, Placed};
use crate::runtime::{across, lerp};

/// Half the thickness of a line of lightning, and how far its kinks stray.
const RADIUS: f32 = 2.2;
const KINK: f32 = 3.0;
const SWAY_TICKS: f32 = 220.0;

#[derive(Clone, Debug)]
pub(super) struct Zapper {
    pub(super) body: Body,
    at: Vec2,
    /// Degrees a tick, clockwise.
    spin: f32,
    /// How far it swings to either side.
    sway: Vec2,
}

impl Zapper {
    pub(super) fn bolt(from: [f32; 2], to: [f32; 2]) -> Result<Self, Error> {
        let way = Vec2::from(to) - from.into();
        Self::of_lines(from, [lightning(way, &mut dice(from))])
    }

    pub(super) fn fan(at: [f32; 2], arms: u8, length: f32) -> Result<Self, Error> {
        let mut dice = dice(at);
        let tip = |arm| Vec2::from_angle(f32::from(arm) / f32::from(arms) * TAU) * length;
        Self::of_lines(at, (0..arms).map(|arm| lightning(tip(arm), &mut dice)))
    }

    /// A ring with one gap.
    pub(super) fn cage(at: [f32; 2], radius: f32) -> Result<Self, Error> {
        let mut dice = dice(at);
        let corner = |step: u8| {
            Vec2::from_angle(f32::from(step + 8) / 28.0 * TAU)
                * (radius + kink(step.into(), &mut dice))
        };
        Self::of_lines(at, [(0..=20).map(corner).collect()])
    }

    /// A ball of uneven spikes.
    pub(super) fn burr(at: [f32; 2], radius: f32) -> Result<Self, Error> {
        let mut dice = dice(at);
        let corner = |step: u8| {
            let reach = if step.is_multiple_of(2) { 0.8 + 0.2 * dice.f32() } else { 0.45 };
            Vec2::from_angle(f32::from(step) / 14.0 * TAU) * (radius * reach)
        };
        Self::of_shape(at, &Shape::polygon((0..14).map(corner))?)
    }

    pub(super) fn spinning(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    pub(super) fn swaying(self, sway: [f32; 2]) -> Self {
        Self { sway: sway.into(), ..self }
    }

    /// Where it is `ticks` into a stage.
    pub(super) fn placed(&self, ticks: f32) -> Placed<'_> {
        let placed =
            self.body.at(self.at + self.sway * Vec2::from_angle(ticks / SWAY_TICKS * TAU).y);
        Placed { pose: placed.pose.turn(self.spin * ticks), ..placed }
    }

    fn of_lines(at: [f32; 2], lines: impl IntoIterator<Item = Vec<Vec2>>) -> Result<Self, Error> {
        let mut links = Vec::new();
        for line in lines {
            for ends in line.windows(2) {
                links.push(Shape::capsule(ends[0], ends[1], RADIUS)?);
            }
        }
        Self::of_shape(at, &Shape::compound(links)?)
    }

    /// Paints `shape`, whose origin is the pivot, into a mask that just holds it.
    fn of_shape(at: [f32; 2], shape: &Shape) -> Result<Self, Error> {
        let rect = shape.bounds().rect();
        let pivot = -Vec2::new(rect.x.round(), rect.y.round());
        let mut pixels = Mask::new(rect.w.ceil() as u32, rect.h.ceil() as u32)?;
        pixels.fill(shape.at(pivot)?);
        Ok(Self { body: Body::new(pixels, pivot)?, at: at.into(), spin: 0.0, sway: Vec2::ZERO })
    }
}

/// Seeded by its place, so that no two zappers are alike.
fn dice([x, y]: [f32; 2]) -> Rng {
    Rng::with_seed((x * 1000.0 + y) as u64)
}

fn kink(step: u32, dice: &mut Rng) -> f32 {
    KINK * (0.2 + 0.8 * dice.f32()) * if step.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// A zigzag from the origin to `tip`.
fn lightning(tip: Vec2, dice: &mut Rng) -> Vec<Vec2> {
    let steps = (tip.length() / 8.0).ceil() as u32;
    let corner = |step| {
        let aside = if step == 0 || step == steps { 0.0 } else { kink(step, dice) };
        lerp(Vec2::ZERO, tip, step as f32 / steps as f32) + across(tip.normalized()) * aside
    };
    (0..=steps).map(corner).collect()
}
