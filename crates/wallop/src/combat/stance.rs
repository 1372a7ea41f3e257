//! How a fighter's facing and scale place its shapes.

use super::{BoxPart, Boxes, Perspective, Turning};
use crate::state::checksum_by_fields;
use crate::tuning::{finite, greater};
use crate::{Bounds, Error, Pose, Posed, Shape, Units, Vec2};

/// Which way a fighter faces, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stance {
    /// Its larger component is [`Self::FACING`] long.
    pub(super) facing: Units,
    /// The same as an angle, for shapes that turn.
    degrees: f32,
    /// Facing straight up or down leaves this as it was.
    pub(super) is_mirrored: bool,
    pub(super) scale: f32,
}

checksum_by_fields!(Stance: facing, is_mirrored, scale; degrees);

impl Stance {
    const FACING: i64 = 1 << 20;

    pub(super) const PLAIN: Self =
        Self { facing: Units::new(Self::FACING, 0), degrees: 0.0, is_mirrored: false, scale: 1.0 };

    /// Turned to face `toward`, unless that is no direction in this perspective.
    pub(super) fn facing(self, toward: Vec2, perspective: Perspective) -> Result<Self, Error> {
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

    pub(super) fn scaled(self, scale: f32) -> Result<Self, Error> {
        finite([("scale", scale)])?;
        if !(1.0 / 64.0..=64.0).contains(&scale) {
            return Err(Error::Invalid { argument: "scale", expected: "from 1/64 to 64" });
        }
        Ok(Self { scale, ..self })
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    across: f32,
    down: f32,
    degrees: f32,
}

impl Placement {
    pub(super) fn pose(&self) -> Pose {
        Pose::new().scale([self.across, self.down]).turn(self.degrees)
    }

    pub(super) fn point(&self, point: Units) -> Units {
        self.shape(&Shape { bounds: Bounds::point(point), geometry: None }).bounds().min
    }

    #[inline]
    fn shape<'a>(&self, shape: &'a Shape) -> Posed<'a> {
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
