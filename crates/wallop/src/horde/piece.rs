//! A convex piece of scenery, and the plane that keeps a circle out of it.

use core::ops::Range;

use super::member::Disc;
use super::planes::Plane;
use crate::geometry::edges;
use crate::groups::Groups;
use crate::height::Span;
use crate::math::{Bounds, Units};
use crate::store::Movable;

/// A convex core, padded by a radius.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Including the radius.
    pub(super) bounds: Bounds,
    pub(super) radius: i64,
    /// Where its corners are kept, clockwise. A core that is an upright box has none.
    pub(super) corners: Range<usize>,
    pub(super) owner: Movable,
    pub(super) groups: Groups,
    pub(super) height: Span,
}

impl Piece {
    #[inline]
    pub(super) fn blocks(&self, disc: &Disc) -> bool {
        self.groups.intersects(disc.blocked_by) && self.height.overlaps(disc.height)
    }

    /// A plane that has all of the piece behind it, for a circle at `at` that wants to go `by`.
    /// There is none if the centre is in the core.
    ///
    /// It is the tangent at the nearest point. But a circle that is about to pass a corner, and is
    /// clear of the face beyond, gets that face: the tangent would be a bump at every seam.
    #[inline]
    pub(super) fn plane(&self, all: &[Units], at: Units, radius: i64, by: Units) -> Option<Plane> {
        let radius = radius + self.radius;
        if !self.corners.is_empty() {
            return plane_of_polygon(&all[self.corners.clone()], at, radius, by);
        }
        let core = self.bounds.padded(-self.radius);
        let out = at - at.max(core.min).min(core.max);
        let normal = if out == Units::ZERO {
            return None;
        } else if out.x == 0
            || (out.y.abs() >= radius && nears(out.x.abs(), -out.x.signum() * by.x))
        {
            Units::new(0, out.y.signum())
        } else if out.y == 0
            || (out.x.abs() >= radius && nears(out.y.abs(), -out.y.signum() * by.y))
        {
            Units::new(out.x.signum(), 0)
        } else {
            out
        };
        Some(Plane::new(normal, out, radius))
    }
}

/// Whether a step would cross the tangent at a corner, which cuts the way at half the distance.
#[inline]
fn nears(distance: i64, step: i64) -> bool {
    distance <= 2 * step
}

fn plane_of_polygon(corners: &[Units], at: Units, radius: i64, by: Units) -> Option<Plane> {
    let mut is_outside = corners.len() < 3;
    for [from, to] in edges(corners) {
        let (edge, out) = (to - from, at - from);
        let clearance = edge.outward().dot(out);
        if clearance >= 0 && (0..=edge.dot(edge)).contains(&edge.dot(out)) {
            return (clearance > 0).then(|| Plane::new(edge.outward(), out, radius));
        }
        is_outside |= clearance > 0;
    }
    let distance = |&index: &usize| (at - corners[index]).dot(at - corners[index]);
    let nearest = (0..corners.len()).min_by_key(distance).filter(|_| is_outside)?;
    let beside = |offset: usize| corners[(nearest + offset) % corners.len()] - corners[nearest];
    let (out, next, last) = (at - corners[nearest], beside(1), beside(corners.len() - 1));
    let face = [(next, next.outward()), (last, -last.outward())]
        .into_iter()
        .filter(|&(edge, _)| nears(-edge.dot(out), edge.dot(by)))
        .map(|(_, normal)| Plane::new(normal, out, radius))
        .find(|plane| plane.room >= 0);
    Some(face.unwrap_or_else(|| Plane::new(out, out, radius)))
}
