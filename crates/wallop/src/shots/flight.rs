//! A shot that has been checked and put on the lattice.

use crate::geometry::Posed;
use crate::groups::Groups;
use crate::height::Span;
use crate::kinds::Kind;
use crate::math::{Advance, Anchor, Bounds, Given, Units};
use crate::query::CastPath;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// Including the radius.
    pub(super) bounds: Bounds,
    pub(super) radius: i64,
    /// 1 for a capsule that falls to the right, -1 for one that rises, and 0 for what is upright.
    pub(super) slant: i64,
    pub(super) by: Units,
    pub(super) advance: Advance,
    pub(super) bounces: u32,
    /// How much of the tick has passed as it starts: none, unless it has bounced.
    pub(super) begins: f32,
    pub(super) depth: Span,
    pub(super) has_lane: bool,
    /// Only if what it meets has to be remembered.
    pub(super) id: Option<u64>,
    pub(super) hits: Groups,
    pub(super) stopped_by: Groups,
    pub(super) deals: u32,
    pub(super) pierce: u32,
    pub(super) kind: Kind,
    pub(super) grazes: bool,
}

impl Flight {
    #[inline(always)]
    pub(super) fn shape(&self) -> Posed<'static> {
        let core = self.bounds.padded(-self.radius);
        let [top_left, top_right, bottom_right, bottom_left] = core.corners();
        match self.slant {
            0 => Posed::rounded_box(core, self.radius),
            1 => Posed::round([top_left, bottom_right], self.radius),
            _ => Posed::round([bottom_left, top_right], self.radius),
        }
    }

    #[inline(always)]
    pub(super) fn center(&self) -> Units {
        self.bounds.units(Anchor::Center)
    }

    /// Its way along `by`, which is its own motion or within rounding of that.
    #[inline(always)]
    pub(super) fn path<'a>(&self, shape: &'a Posed, by: Units) -> CastPath<'a> {
        CastPath { mover: shape, by, advance: self.advance_in_floats() }
    }

    /// `None` for a game that works in units. It has no sum to round, so its `t` is exact.
    #[inline(always)]
    pub(super) fn advance_in_floats(&self) -> Option<Advance> {
        Advance::of_shape(self.advance.at, self.advance.by)
    }

    /// Whether it is a point or a line, and so can be on a chain without overlapping it.
    #[inline(always)]
    pub(super) fn is_thin(&self) -> bool {
        let size = self.bounds.size_units();
        (self.radius == 0) & ((size.x == 0) | (size.y == 0) | (self.slant != 0))
    }

    /// The shifts at which the next tick may start, unless a clear way shows that they are free.
    #[inline(always)]
    pub(super) fn doubtful_ends(&self) -> Option<Bounds> {
        Some(self.advance.shifts_at(1.0))
            .filter(|&ends| self.is_thin() || ends != Bounds::point(self.by))
    }

    /// The same shot, starting again `shift` further on and moving `by`.
    pub(super) fn restarted(&self, shift: Units, by: Units) -> Self {
        let bounds = self.bounds.moved(shift);
        let center = bounds.units(Anchor::Center);
        let advance = match self.advance.at {
            Some(Given::Pixels(_)) => Advance {
                at: Some(Given::Pixels(center.to_pixels())),
                by: Given::Pixels(by.to_pixels()),
            },
            _ => Advance { at: Some(Given::exactly(center)), by: Given::exactly(by) },
        };
        Self { bounds, by, advance, ..*self }
    }

    /// The same for everything within `margin` of it.
    pub(super) fn halo(&self, margin: i64) -> Self {
        Self { bounds: self.bounds.padded(margin), radius: self.radius + margin, ..*self }
    }
}
