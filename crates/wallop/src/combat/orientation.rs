//! How a fighter's facing and scale place its shapes.

use super::Perspective;
use super::boxes::{BoxPart, Boxes, Turning};
use crate::error::Error;
use crate::geometry::{Pose, Posed, Shape};
use crate::math::{Bounds, Units, Vec2, greater};
use crate::settings::finite;

/// Which way a fighter faces, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation {
    /// Its larger component is [`Self::FACING`] long.
    pub(crate) facing: Units,
    /// The same as an angle, for shapes that turn.
    pub(crate) degrees: f32,
    /// Facing straight up or down leaves this as it was.
    pub(crate) is_mirrored: bool,
    pub(crate) scale: f32,
}

/// What a swept attack follows of a [`Orientation`]. A mirroring is a flip, and is not swept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bearing {
    pub(crate) degrees: f32,
    pub(crate) scale: f32,
}

impl Orientation {
    const FACING: i64 = 1 << 20;

    pub(crate) const PLAIN: Self =
        Self { facing: Units::new(Self::FACING, 0), degrees: 0.0, is_mirrored: false, scale: 1.0 };

    /// Turned to face `toward`, unless that is no direction in this perspective.
    pub(crate) fn facing(self, toward: Vec2, perspective: Perspective) -> Result<Self, Error> {
        finite([("toward", toward.x), ("toward", toward.y)])?;
        let (x, y) = (toward.x, if perspective == Perspective::Top { toward.y } else { 0.0 });
        let longer = greater(x.abs(), y.abs());
        if longer == 0.0 {
            return Ok(self);
        }
        let [x, y] = [x, y].map(|part| (part / longer * Self::FACING as f32) as i64);
        let degrees = match perspective {
            Perspective::Top => libm::atan2(y as f64, x as f64).to_degrees() as f32,
            Perspective::Side | Perspective::Belt => 0.0,
        };
        let is_mirrored = if x == 0 { self.is_mirrored } else { x < 0 };
        Ok(Self { facing: Units::new(x, y), degrees, is_mirrored, ..self })
    }

    pub(crate) fn scaled(self, scale: f32) -> Result<Self, Error> {
        finite([("scale", scale)])?;
        if !(1.0 / 64.0..=64.0).contains(&scale) {
            return Err(Error::Invalid { argument: "scale", expected: "from 1/64 to 64" });
        }
        Ok(Self { scale, ..self })
    }

    pub(super) fn bearing(&self) -> Bearing {
        Bearing { degrees: self.degrees, scale: self.scale }
    }

    /// As it was when it had `bearing`, with an angle that is less than a half turn from its own.
    /// A half turn has no shorter way round, and is a flip.
    pub(super) fn earlier(&self, bearing: Bearing) -> Self {
        /// A half turn, less what a game's own sines and cosines may be off by.
        const FLIP: f32 = 179.999;
        let turn = self.degrees - bearing.degrees;
        let from =
            bearing.degrees + if turn.abs() > 180.0 { 360.0_f32.copysign(turn) } else { 0.0 };
        let degrees = if (self.degrees - from).abs() < FLIP { from } else { self.degrees };
        Self { degrees, scale: bearing.scale, ..*self }
    }

    #[inline]
    pub(super) fn placement(&self, turning: Turning, perspective: Perspective) -> Placement {
        let turning = if perspective == Perspective::Top { turning } else { Turning::Mirrors };
        let is_mirrored = turning == Turning::Mirrors && self.is_mirrored;
        let across = if is_mirrored { -self.scale } else { self.scale };
        let degrees = if turning == Turning::Turns { self.degrees } else { 0.0 };
        Placement { across, down: self.scale, degrees }
    }

    /// `boxes` at a position, turning as `usually` unless they say otherwise.
    #[inline]
    pub(super) fn place<'a>(
        &self,
        (boxes, usually): (&'a Boxes, Turning),
        at: Units,
        perspective: Perspective,
    ) -> Placed<'a> {
        let placement = self.placement(boxes.turning_or(usually), perspective);
        Placed { boxes, placement, at }
    }
}

/// A scale and then a turn, about a fighter's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub(super) across: f32,
    pub(super) down: f32,
    pub(super) degrees: f32,
}

impl Placement {
    pub(super) const PLAIN: Self = Self { across: 1.0, down: 1.0, degrees: 0.0 };

    /// At `t` of the way to `other`, which is mirrored alike.
    pub(super) fn toward(self, other: Self, t: f32) -> Self {
        let down = self.down + (other.down - self.down) * t;
        let degrees = self.degrees + (other.degrees - self.degrees) * t;
        Self { across: down.copysign(self.across), down, degrees }
    }

    pub(super) fn pose(&self) -> Pose {
        Pose::new().scale([self.across, self.down]).turn(self.degrees)
    }

    pub(super) fn point(&self, point: Units) -> Units {
        self.shape(&Shape { bounds: Bounds::point(point), geometry: None }).bounds().min
    }

    #[inline]
    pub(super) fn shape<'a>(&self, shape: &'a Shape) -> Posed<'a> {
        match self.exactly(shape.bounds) {
            Some(bounds) if shape.geometry.is_none() => bounds.into(),
            _ => self.posed(shape),
        }
    }

    #[inline(never)]
    fn posed<'a>(&self, shape: &'a Shape) -> Posed<'a> {
        shape.posed(self.pose()).expect("the limits on shapes and scales keep this in range")
    }

    /// Where a box ends up, if it is at most mirrored.
    #[inline]
    fn exactly(&self, Bounds { min, max }: Bounds) -> Option<Bounds> {
        let (left, right) = if self.across < 0.0 { (-max.x, -min.x) } else { (min.x, max.x) };
        (self.down == 1.0 && self.degrees == 0.0)
            .then_some(Bounds { min: Units::new(left, min.y), max: Units::new(right, max.y) })
    }
}

/// A set of shapes where they are in the arena.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'a> {
    pub(super) boxes: &'a Boxes,
    pub(super) placement: Placement,
    pub(super) at: Units,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (&'a BoxPart, Posed<'a>)> + Clone {
        self.boxes
            .parts()
            .iter()
            .map(|part| (part, self.placement.shape(&part.shape).moved(self.at)))
    }

    /// `None` if there are no shapes.
    #[inline]
    pub(super) fn bounds(&self) -> Option<Bounds> {
        match self.placement.exactly(self.boxes.bounds()?) {
            Some(bounds) => Some(bounds.moved(self.at)),
            None => self.iter().map(|(_, shape)| shape.bounds()).reduce(Bounds::union),
        }
    }
}
