//! The interval of time in which a moving point is in a piece.

use core::cmp::Ordering;
use core::ops::BitOr;

use super::Convex;
use crate::math::{Bounds, Fraction, Units};

/// When a point that moves along a line is within a piece, border included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) enter: Fraction,
    pub(crate) exit: Fraction,
    /// The normals of the faces by which it enters: the same one twice, except at a corner.
    /// They mean nothing when `enter` is below 0.
    pub(crate) faces: [Units; 2],
    /// Whether the line goes through the interior, and does not just graze the border.
    pub(crate) pierces: bool,
}

impl Interval {
    #[inline]
    pub(crate) fn is_at_corner(&self) -> bool {
        self.faces[0] != self.faces[1]
    }

    /// The part of the line from `from` that is within `bounds`. `None` if it runs beside them.
    #[inline(always)]
    pub(super) fn within(bounds: &Bounds, from: Units, by: Units) -> Option<Self> {
        let mut interval = Interval {
            enter: Fraction::BEFORE,
            exit: Fraction::AFTER,
            faces: [Units::ZERO; 2],
            pierces: true,
        };
        let (low, high) = (bounds.min - from, bounds.max - from);
        // Flipping the signs leaves each axis one face to enter by and one to leave by.
        let (near_x, far_x, sign_x) =
            if by.x < 0 { (-high.x, -low.x, -1) } else { (low.x, high.x, 1) };
        let (near_y, far_y, sign_y) =
            if by.y < 0 { (-high.y, -low.y, -1) } else { (low.y, high.y, 1) };
        interval.clip(Units::new(-sign_x, 0), near_x, by.x.abs())?;
        interval.clip(Units::new(0, -sign_y), near_y, by.y.abs())?;
        interval.clip(Units::new(sign_x, 0), -far_x, -by.x.abs())?;
        interval.clip(Units::new(0, sign_y), -far_y, -by.y.abs())?;
        Some(interval)
    }

    /// The span, if the clipping has left any of it after the start and before the end.
    #[inline(always)]
    pub(super) fn remaining(mut self) -> Option<Self> {
        let order = self.enter.cmp(&self.exit);
        self.pierces &= order.is_lt();
        (order.is_le() && self.exit > Fraction::ZERO && self.enter < Fraction::ONE).then_some(self)
    }

    /// Keeps the part of the line behind a face. `None` if the line runs wholly outside it.
    #[inline(always)]
    pub(super) fn clip(&mut self, normal: Units, clearance: i64, closing: i64) -> Option<()> {
        match closing.cmp(&0) {
            Ordering::Greater => {
                let t = Fraction::new(clearance, closing);
                match t.cmp(&self.enter) {
                    Ordering::Greater => (self.enter, self.faces) = (t, [normal; 2]),
                    Ordering::Equal => self.add_face(normal),
                    Ordering::Less => {}
                }
            }
            Ordering::Less => self.exit = self.exit.min(Fraction::new(-clearance, -closing)),
            Ordering::Equal if clearance > 0 => return None,
            Ordering::Equal => self.pierces &= clearance < 0,
        }
        Some(())
    }

    /// A side of the bounds may pass through a corner without being a face. The two true faces
    /// are the outermost, so `faces` is kept in clockwise order and only ever widens.
    #[inline]
    fn add_face(&mut self, normal: Units) {
        if self.faces[0].cross(normal) < 0 {
            self.faces[0] = normal;
        } else if self.faces[1].cross(normal) > 0 {
            self.faces[1] = normal;
        }
    }
}

/// The sides of a line on which something lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides {
    pub(crate) left: bool,
    pub(crate) right: bool,
}

impl Sides {
    pub(crate) const BOTH: Self = Self { left: true, right: true };

    /// The sides of the line from the origin along `by` on which `points` lie.
    pub(super) fn of(points: impl IntoIterator<Item = Units>, by: Units) -> Self {
        let turns = points.into_iter().map(|point| by.cross(point));
        turns
            .map(|turn| Self { left: turn < 0, right: turn > 0 })
            .fold(Self::default(), Self::bitor)
    }
}

impl BitOr for Sides {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { left: self.left || other.left, right: self.right || other.right }
    }
}

impl Convex<'_> {
    /// When the point is within the piece, if it ever is after the start and before the end.
    #[inline(always)]
    pub(crate) fn span(&self, from: Units, by: Units) -> Option<Interval> {
        let mut interval = Interval::within(&self.bounds, from, by)?;
        if self.radius > 0 {
            return interval.remaining().and_then(|_| self.round_span(from, by));
        }
        for slant in self.slants() {
            interval.clip(slant.normal, slant.clearance(from), -slant.normal.dot(by))?;
        }
        interval.remaining()
    }

    /// The span, if the point goes through the interior.
    #[inline]
    pub(crate) fn pierced(&self, from: Units, by: Units) -> Option<Interval> {
        self.span(from, by).filter(|interval| interval.pierces)
    }

    /// The sides of a line that grazes it on which the piece lies. A chain that the line crosses
    /// lies on both, and one that it runs along on neither.
    pub(crate) fn sides(&self, from: Units, by: Units) -> Sides {
        if self.radius > 0 {
            return Sides::of([self.core_corners()[0] - from], by);
        }
        let uncut = self.bounds.corners().into_iter().filter(|&corner| self.touches(corner));
        let corners = uncut.chain(self.slants().flat_map(|slant| slant.ends));
        Sides::of(corners.map(|corner| corner - from), by)
    }
}
