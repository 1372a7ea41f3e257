//! One of a horde: as a game describes it, and as a tick keeps it.

use crate::error::Error;
use crate::groups::Groups;
use crate::height::Span;
use crate::math::{Bounds, Given, ToUnits, UNITS_PER_PIXEL, Units, Vec2, distance_to_units};
use crate::settings::positive;

/// The most that a radius, or a tick's motion on an axis, can be. Sums of overlaps then fit 32 bits.
const MOST: i64 = 1024 * UNITS_PER_PIXEL;

/// One enemy of a horde at the start of a tick, for [`Horde::resolve`](super::Horde::resolve),
/// which reports any bad input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "agent", alias = "boid")]
pub struct HordeMember {
    center: Given,
    by: Given,
    radius: f32,
    weight: f32,
    blocked_by: Groups,
    height: Span,
}

impl HordeMember {
    /// A circle with a radius of up to 1,024 px.
    #[inline(always)]
    pub fn new(center: impl ToUnits, radius: f32) -> Self {
        Self {
            center: center.given(),
            by: Given::Pixels(Vec2::ZERO),
            radius,
            weight: 1.0,
            blocked_by: Groups::SOLID,
            height: Span::ENDLESS,
        }
    }

    /// Sets the motion that it wants in this tick, up to 1,024 px on each axis. By default it
    /// stands still.
    #[inline(always)]
    pub fn by(self, by: impl ToUnits) -> Self {
        Self { by: by.given(), ..self }
    }

    /// Sets its weight, at least 0.001. Of two that overlap, the lighter gives way more. Default: 1.
    #[doc(alias = "mass")]
    #[inline(always)]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets the groups of the world's bodies and tiles that are walls to it, each with its whole
    /// shape. Default: [`Groups::SOLID`].
    #[inline(always)]
    pub fn blocked_by(self, blocked_by: Groups) -> Self {
        Self { blocked_by, ..self }
    }

    /// Makes it pass over or under the bodies and tiles whose range of height does not overlap
    /// `height`.
    #[inline(always)]
    pub fn height(self, height: Span) -> Self {
        Self { height, ..self }
    }

    #[inline(always)]
    pub(super) fn checked(&self, member: u32) -> Result<Disc, Error> {
        let Self { weight, blocked_by, height, .. } = *self;
        let (center, by) = (self.center.checked("center")?, self.by.checked("by")?);
        let radius = distance_to_units(self.radius, "radius")?;
        positive([("weight", weight)])?;
        if radius == 0 {
            return Err(Error::NoArea { argument: "radius" });
        } else if radius.max(by.reach()) > MOST {
            let argument = if radius > MOST { "radius" } else { "by" };
            return Err(Error::Invalid { argument, expected: "at most 1,024 px" });
        }
        Bounds::point(center).padded(radius).within_range("center")?;
        let (at, by, radius) = (narrow(center), narrow(by), radius as i32);
        Ok(Disc {
            member,
            start: at,
            at,
            by,
            step: [0; 2],
            radius,
            weight,
            blocked_by,
            height,
            level: 0,
            blocked: false,
            stuck: false,
        })
    }
}

/// A member on the lattice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    /// Its index in the game's list.
    pub(super) member: u32,
    pub(super) start: [i32; 2],
    pub(super) at: [i32; 2],
    /// What it wants of the tick, and what it gets of this pass.
    pub(super) by: [i32; 2],
    pub(super) step: [i32; 2],
    pub(super) radius: i32,
    pub(super) weight: f32,
    pub(super) blocked_by: Groups,
    pub(super) height: Span,
    /// Its level of the grid.
    pub(super) level: u8,
    pub(super) blocked: bool,
    pub(super) stuck: bool,
}

impl Disc {
    /// A step that would leave the range of coordinates is not taken.
    #[inline]
    pub(super) fn take_step(&mut self) {
        let end = widen(self.at) + widen(self.step);
        if Bounds::point(end).padded(self.radius.into()).within_range("by").is_ok() {
            self.at = narrow(end);
        }
    }
}

#[inline(always)]
pub(super) fn narrow(Units { x, y }: Units) -> [i32; 2] {
    [x as i32, y as i32]
}

#[inline(always)]
pub(super) fn widen([x, y]: [i32; 2]) -> Units {
    Units::new(x.into(), y.into())
}
