//! A shape that turns about a pivot.

use alloc::sync::Arc;

use super::Shape;
use super::geometry::Geometry;
use crate::error::Error;
use crate::geometry::mask::Mask;
use crate::math::{Angle, Bounds, Offset, Transform, Units};

/// The shape is posed afresh from its rest for each angle, so turning adds up no error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hinge {
    /// The shape at an angle of zero, with the pivot at the origin.
    pub(crate) rest: Shape,
    /// From the corner of the shape's bounds as it stands, so that a move leaves it as it is.
    pub(crate) pivot: Units,
    pub(crate) angle: Angle,
}

impl Hinge {
    /// For `shape` as it stands, about a point of the world.
    pub(crate) fn new(shape: Shape, pivot: Units) -> Result<Self, Error> {
        let rest = shape.clone().moved(-pivot);
        rest.bounds.within_range("pivot")?;
        Ok(Self { rest, pivot: pivot - shape.bounds.min, angle: Angle::ZERO })
    }

    /// The same with its pivot moved `by`, and the shape left where it is.
    pub(crate) fn with_pivot_moved(&self, by: Units) -> Result<Self, Error> {
        let rest = self.rest.clone().moved(-(-self.angle).turn(by.into()).rounded());
        rest.bounds.within_range("pivot")?;
        Ok(Self { rest, pivot: self.pivot + by, angle: self.angle })
    }

    /// No point of the shape is further than this from the pivot.
    pub(crate) fn radius(&self) -> i64 {
        let Bounds { min, max } = self.rest.bounds;
        max.max(-min).length() as i64 + 1
    }

    /// No point of the shape gets further than this from where it was, as it turns `by`.
    pub(crate) fn reach(&self, by: Angle) -> i64 {
        by.arc(self.radius()).min(2 * self.radius()) + 2
    }

    /// The shape turned `by` from where it stands, about a `pivot` in the world.
    pub(crate) fn turned(&self, by: Angle, pivot: Units) -> Result<Shape, Error> {
        let across = (self.angle + by).turn(Offset { x: 1.0, y: 0.0 });
        self.rest.placed(&Transform::new([across, across.turned()], pivot)).map(Shape::from)
    }

    /// For a mask that has been carved or filled.
    pub(crate) fn replace_pixels(&mut self, pixels: &Mask) {
        if let Some(Geometry::Mask { mask, .. }) = self.rest.geometry.as_mut().map(Arc::make_mut) {
            mask.clone_from(pixels);
        }
    }
}
