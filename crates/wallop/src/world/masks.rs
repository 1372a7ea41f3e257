//! Bodies that are masks: terrain that wears away and grows.

use alloc::sync::Arc;

use super::{Watched, World};
use crate::mask::Paint;
use crate::shape::Geometry;
use crate::{BodyId, Error, Mask, ToShape};

const NO_MASK: Error = Error::Invalid { argument: "body", expected: "one whose shape is a mask" };

impl World {
    /// The pixels of a body whose shape is a mask, as they are now.
    pub fn mask(&self, body: BodyId) -> Result<&Mask, Error> {
        self.scene.body(body, "body")?;
        match self.scene.found(body.0.slot).shape.geometry {
            Some(Geometry::Mask { mask, .. }) => Ok(mask),
            _ => Err(NO_MASK),
        }
    }

    /// Does [`Mask::carve`] on a body whose shape is a mask, with `shape` given in the world.
    ///
    /// ```
    /// use wallop::{Body, Groups, Mask, Shape, World};
    ///
    /// let mut world = World::new();
    /// let dirt = world.add(Body::solid(Mask::from_fn(64, 64, |_, _| true)?.at([0.0, 100.0])?))?;
    /// world.carve(dirt, Shape::circle([32.0, 100.0], 10.0)?)?;
    /// let hit = world.ray([32.0, 0.0], [32.0, 200.0], Groups::SOLID)?.unwrap();
    /// assert_eq!(hit.point.y, 110.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn carve(&mut self, body: BodyId, shape: impl ToShape) -> Result<u32, Error> {
        self.paint(body, shape, Paint::Carve)
    }

    /// Does [`Mask::fill`] on a body whose shape is a mask, with `shape` given in the world. An
    /// actor that this buries is rescued by its next move, if it can be.
    pub fn fill(&mut self, body: BodyId, shape: impl ToShape) -> Result<u32, Error> {
        self.paint(body, shape, Paint::Fill)
    }

    fn paint(&mut self, body: BodyId, shape: impl ToShape, paint: Paint) -> Result<u32, Error> {
        self.mask(body)?;
        let (shape, stored) = (shape.checked_posed("shape")?, self.scene.bodies[body.0.slot]);
        let slot = stored.geometry().ok_or(NO_MASK)?;
        self.watch(Watched::Body(body.0.slot), |scene| {
            match Arc::make_mut(&mut Arc::make_mut(&mut scene.shapes)[slot]) {
                Geometry::Mask { mask, transform } => {
                    Ok(mask.paint(&transform.moved(stored.bounds().min), &shape, paint))
                }
                _ => Err(NO_MASK),
            }
        })
    }
}
