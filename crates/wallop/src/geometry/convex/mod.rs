//! Exact tests of a point against one convex piece.
//!
//! A box meets a piece exactly where the box's corner meets the piece *grown* by the box's size. So
//! every test of a box is a test of a point, and a ray is a box of no size. The same goes for any
//! two convex pieces, by way of their [Minkowski difference](MinkowskiDifference).

mod entry;
mod envelope;
mod hull;
mod interval;
mod minkowski;
mod profile;
mod round;
mod rounded;
mod separating_axis;
mod slab;

use core::cmp::Ordering;

pub(crate) use entry::FirstEntry;
pub(crate) use envelope::Envelope;
pub(crate) use hull::{
    CornerBuffer, FEW, FewCorners, Hull, MOST_CORNERS, edges, is_convex, sturdiness, wrap,
};
pub(crate) use interval::{Interval, Sides};
pub(crate) use minkowski::MinkowskiDifference;
pub(crate) use profile::{ColumnHeight, Ground};
pub(crate) use separating_axis::SeparatingAxis;
pub(crate) use slab::slab_entry;

use crate::math::{Bounds, Frame, Units};

/// A face that is neither level nor upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlantedEdge {
    /// Points outward, in lowest terms.
    pub(crate) normal: Units,
    pub(crate) ends: [Units; 2],
}

impl SlantedEdge {
    /// The face from `from` to `to` on an outline that runs clockwise, if it is slanted.
    pub(crate) fn between(from: Units, to: Units) -> Option<Self> {
        let run = to - from;
        if run.x == 0 || run.y == 0 {
            return None;
        }
        let (mut divisor, mut remainder) = (run.x.abs(), run.y.abs());
        while remainder != 0 {
            (divisor, remainder) = (remainder, divisor % remainder);
        }
        Some(Self { normal: Units::new(run.y / divisor, -run.x / divisor), ends: [from, to] })
    }

    /// The same face, in a frame that is not mirrored.
    #[inline]
    pub(crate) fn seen_in(&self, frame: Frame) -> Self {
        Self { normal: frame.enter(self.normal), ends: self.ends.map(|end| frame.enter(end)) }
    }

    /// The higher end.
    pub(crate) fn top(&self) -> Units {
        if self.ends[0].y < self.ends[1].y { self.ends[0] } else { self.ends[1] }
    }

    /// Whether it lies in line with `lower`, and goes on upward from where that ends.
    pub(crate) fn continues(&self, lower: &Self) -> bool {
        let (tip, foot) = (lower.top(), self.ends[0].y.max(self.ends[1].y));
        self.normal == lower.normal
            && self.clearance(tip) == 0
            && self.top().y < tip.y
            && tip.y <= foot
    }

    /// Positive outside the face and negative behind it, in multiples of `1 / |normal|`.
    #[inline]
    pub(crate) fn clearance(&self, point: Units) -> i64 {
        self.normal.dot(point - self.ends[0])
    }
}

/// A convex piece, placed in the world and grown by a box.
///
/// It is its bounds with corners cut off by slants, so most tiles have none and a ramp has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Convex<'a> {
    /// Grown, and including the radius.
    pub(crate) bounds: Bounds,
    /// As the shape stores them: relative to `origin`, and not grown.
    pub(crate) local_slants: &'a [SlantedEdge],
    pub(crate) origin: Units,
    pub(crate) grown_by: Units,
    /// Above zero for a circle or capsule, whose slants are those of its core.
    pub(crate) radius: i64,
}

impl Convex<'_> {
    #[inline]
    pub(crate) fn of_box(bounds: Bounds) -> Self {
        Self { bounds, local_slants: &[], origin: bounds.min, grown_by: Units::ZERO, radius: 0 }
    }

    /// The same piece as a box of `size` meets it.
    #[inline]
    pub(crate) fn grown(mut self, size: Units) -> Self {
        self.bounds.min -= size;
        self.grown_by += size;
        self
    }

    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.local_slants.is_empty() && self.radius == 0
    }

    /// Whether it had an inside before it was grown. A link of a chain has none.
    pub(crate) fn has_inside(&self) -> bool {
        let size = self.bounds.size_units() - self.grown_by;
        let is_link = matches!(self.local_slants, [a, b] if a.ends == [b.ends[1], b.ends[0]]);
        self.radius > 0 || (size.x > 0 && size.y > 0 && !is_link)
    }

    /// The slants in the world. Each has moved with the corner of the box that would touch it.
    #[inline]
    pub(crate) fn slants(&self) -> impl Iterator<Item = SlantedEdge> {
        self.local_slants.iter().map(|&SlantedEdge { normal, ends }| {
            let corner = Units::new(
                if normal.x < 0 { self.grown_by.x } else { 0 },
                if normal.y < 0 { self.grown_by.y } else { 0 },
            );
            SlantedEdge {
                normal,
                ends: [ends[0] + self.origin - corner, ends[1] + self.origin - corner],
            }
        })
    }

    /// Whether a face or a corner of the bounds shows that none of it is in front of a line.
    #[inline]
    pub(crate) fn is_behind(&self, on_line: Units, normal: Units) -> bool {
        let Bounds { min, max } = self.bounds;
        let corner = Units::new(
            if normal.x < 0 { min.x } else { max.x },
            if normal.y < 0 { min.y } else { max.y },
        );
        let face = || self.slants().find(|slant| slant.normal == normal && self.radius == 0);
        normal.dot(face().map_or(corner, |face| face.ends[0]) - on_line) <= 0
    }

    /// Whether one of its slanted faces has all of `area` in front of it. The bounds of a long sliver,
    /// as in the triangles of a polygon, overlap much that the sliver is nowhere near. A slope fills half
    /// of its bounds, and is not worth the test.
    #[inline]
    pub(crate) fn plainly_misses(&self, area: &Bounds) -> bool {
        let deepest = |normal: Units| {
            let x = if normal.x < 0 { area.max.x } else { area.min.x };
            Units::new(x, if normal.y < 0 { area.max.y } else { area.min.y })
        };
        self.radius == 0
            && self.local_slants.len() > 1
            && self.slants().any(|slant| slant.clearance(deepest(slant.normal)) > 0)
    }

    /// Whether a point that goes straight between two places plainly stays more than `margin` from it on
    /// some axis.
    #[inline(always)]
    pub(crate) fn is_clear_of_line(&self, [from, to]: [Units; 2], margin: i64) -> bool {
        if self.radius > 0 {
            let (area, core) = (Bounds::spanning(from, to), self.bounds.padded(-self.radius));
            let gap = (core.min - area.max).max(area.min - core.max) - Units::splat(margin);
            let gap = gap.max(Units::ZERO);
            return gap.wide_dot(gap) > i128::from(self.radius).pow(2);
        }
        self.slants().any(|slant @ SlantedEdge { normal, .. }| {
            slant.clearance(from).min(slant.clearance(to))
                > margin * (normal.x.abs() + normal.y.abs())
        })
    }

    /// Whether `point` is strictly inside.
    #[inline]
    pub(crate) fn contains(&self, point: Units) -> bool {
        if !self.bounds.overlaps(&Bounds::point(point)) {
            return false;
        }
        if self.radius > 0 {
            return self.distance(point).against_radius == Ordering::Less;
        }
        self.slants().all(|slant| slant.clearance(point) < 0)
    }

    /// Whether `point` is inside or on the border.
    pub(crate) fn touches(&self, point: Units) -> bool {
        if self.radius > 0 {
            return self.distance(point).against_radius != Ordering::Greater;
        }
        self.bounds.encloses(&Bounds::point(point))
            && self.slants().all(|slant| slant.clearance(point) <= 0)
    }
}
