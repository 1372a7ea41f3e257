//! The corners of convex pieces, which are where a line of sight or a rope can change its course.

use core::f64::consts::{PI, TAU};

use crate::geometry::{GO_ON, Hull, Hulls, Posed};
use crate::math::{Bounds, Offset, SweptAabb, UNITS_PER_PIXEL, Units};
use crate::store::Candidate;

/// How far the polygon that stands for a curve may be from it, in units.
const TOLERANCE: f64 = UNITS_PER_PIXEL as f64 / 8.0;

/// On which side of a curve its polygon lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Inside,
    Outside,
}

/// Visits the pieces of `found` that are near `area`, with the part of a compound that each is of.
pub(super) fn pieces(found: &Candidate, area: &Bounds, mut visit: impl FnMut(u32, &Hull)) {
    Posed::from(found.shape).hulls(&SweptAabb::still(area.padded(1)), &mut |part, hull| {
        visit(part, hull);
        GO_ON
    });
}

/// Visits points whose convex hull is the piece, or for a round piece a polygon close to it.
pub(super) fn corners(hull: &Hull, fit: Fit, mut visit: impl FnMut(Units)) {
    let mut spare = [Units::ZERO; 4];
    let core = hull.outline(&mut spare).iter().map(|&corner| corner + hull.origin);
    if hull.radius == 0 {
        return core.for_each(visit);
    }
    // A side of a regular polygon of n corners is r·π²/2n² from its circle.
    let radius = hull.radius as f64;
    let count = (PI * libm::sqrt(radius / (2.0 * TOLERANCE)) / 4.0) as u32 * 4 + 8;
    let reach = match fit {
        Fit::Inside => radius - 1.0,
        Fit::Outside => radius / libm::cos(PI / f64::from(count)) + 1.0,
    };
    for index in 0..count {
        let (y, x) = libm::sincos(TAU * f64::from(index) / f64::from(count));
        let out = (Offset { x, y } * reach).rounded();
        core.clone().for_each(|corner| visit((corner + out).clamped_to_range()));
    }
}
