//! Ellipses, and capsules that are scaled unequally, as polygons within 1/4 px of them.

use alloc::vec::Vec;
use core::f64::consts::FRAC_PI_2;

use crate::math::{Offset, Transform, UNITS_PER_PIXEL, Units};

/// How many chords a quarter turn takes where the radius is at most `radius`.
fn chords_per_quarter(radius: f64) -> usize {
    // A chord across an angle `a` strays at most `r * a^2 / 8` from its arc. Rounding adds a unit.
    let tolerance = (UNITS_PER_PIXEL / 4 - 2) as f64;
    (libm::ceil(FRAC_PI_2 / libm::sqrt(8.0 * tolerance / radius)) as usize).max(2)
}

/// The corners of an ellipse that fills a box of `size` at the origin, symmetric both ways.
pub(super) fn ellipse(size: Units) -> Vec<Units> {
    let steps = chords_per_quarter(size.reach() as f64 / 2.0);
    let inset = |size: i64, share: f64| (size as f64 / 2.0 * (1.0 - share) + 0.5) as i64;
    let top_left: Vec<Units> = (0..=steps)
        .map(|step| {
            let (sin, cos) = libm::sincos(FRAC_PI_2 * step as f64 / steps as f64);
            Units::new(inset(size.x, cos).min(size.x / 2), inset(size.y, sin).min(size.y / 2))
        })
        .collect();
    let top_right = top_left.iter().rev().map(|point| Units::new(size.x - point.x, point.y));
    let top = top_left.iter().copied().chain(top_right);
    top.clone().chain(top.map(|point| size - point)).collect()
}

/// A capsule under a transform. Its corners are worked out as they are asked for.
pub(super) struct Oval<'a> {
    ends: [Units; 2],
    /// From the second end to the tip beyond it.
    nose: Offset,
    steps: usize,
    transform: &'a Transform,
}

impl<'a> Oval<'a> {
    pub(super) fn new(ends: [Units; 2], radius: i64, transform: &'a Transform) -> Self {
        let length = if ends[0] == ends[1] { Units::new(1, 0) } else { ends[1] - ends[0] };
        let steps = chords_per_quarter(radius as f64 * transform.greatest_scale());
        Self { ends, nose: Offset::toward(length) * radius as f64, steps, transform }
    }

    /// Half a turn round each end. A circle has each end's first corner twice.
    pub(super) fn count(&self) -> usize {
        2 * (2 * self.steps + 1)
    }

    /// Clockwise in the capsule's own space.
    pub(super) fn corner(&self, index: usize) -> Units {
        let (end, step) = (index / (self.count() / 2), index % (self.count() / 2));
        let quarters = (step as f64 - self.steps as f64) / self.steps as f64;
        let (sin, cos) = libm::sincos(quarters * FRAC_PI_2);
        let nose = if end == 0 { -self.nose } else { self.nose };
        let corner = Offset::from(self.ends[end]) + nose * cos + nose.turned() * sin;
        self.transform.apply_between_units(corner)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Units> {
        (0..self.count()).map(|index| self.corner(index))
    }
}
