//! A body that turns in a shift, as a row of poses.

use alloc::vec::Vec;

use crate::error::Error;
use crate::geometry::{Hinge, Shape};
use crate::math::{Angle, Bounds, Fraction, Offset, Units};
use crate::store::Store;

/// With this many, a point that goes 12,000 px in a shift takes steps of 3 px.
pub(super) const MOST_POSES: u64 = 4096;

#[derive(Debug)]
pub(super) struct Turn {
    pub(super) slot: u32,
    pub(super) by: Angle,
    /// As the shift begins, and so is the pivot.
    pub(super) hinge: Hinge,
    pub(super) pivot: Units,
    /// The shape at even steps of the turn, without the rest of its motion. There is one step, unless
    /// the turn has been [cut finer](Self::cut_for).
    poses: Vec<Shape>,
}

impl Turn {
    pub(super) fn new(store: &Store, slot: u32, by: Angle) -> Result<Self, Error> {
        let (hinge, pivot) = (store.hinge(slot).map_err(too_far)?, store.pivot(slot));
        let poses = [store.shape(&store[slot]), hinge.turned(by, pivot).map_err(too_far)?].into();
        Ok(Self { slot, by, hinge, pivot, poses })
    }

    /// Cuts it into steps in which no point goes further than a quarter of something of this size.
    pub(super) fn cut_for(&mut self, size: Units) -> Result<(), Error> {
        // An actor that is larger than the body has its far corners turned the most.
        let arc = self.by.arc(self.hinge.radius().max(size.reach())) as u64;
        let steps = (4 * arc).div_ceil(size.x.min(size.y).max(1) as u64);
        let steps = steps.next_power_of_two().min(MOST_POSES) as i64;
        if steps > self.steps() {
            self.poses.truncate(1);
            for step in 1..=steps {
                let pose = self.hinge.turned(self.by.until(Fraction::new(step, steps)), self.pivot);
                self.poses.push(pose.map_err(too_far)?);
            }
        }
        Ok(())
    }

    /// A power of two.
    pub(super) fn steps(&self) -> i64 {
        self.poses.len() as i64 - 1
    }

    /// The last pose that it has reached by the moment `t`.
    pub(super) fn pose(&self, t: Fraction) -> &Shape {
        &self.poses[t.floor_of(self.steps()) as usize]
    }

    /// How far that pose is turned.
    pub(super) fn until(&self, t: Fraction) -> Angle {
        self.by.until(Fraction::new(t.floor_of(self.steps()), self.steps()))
    }

    /// The way from the pivot to a point of the body at the moment `t`. `point` is that way at rest.
    pub(super) fn arm(&self, point: Units, t: Fraction) -> Units {
        (self.hinge.angle + self.until(t)).turn(Offset::from(point)).rounded()
    }

    /// The reverse of [`arm`](Self::arm).
    pub(super) fn point_at(&self, arm: Units, t: Fraction) -> Units {
        (-(self.hinge.angle + self.until(t))).turn(Offset::from(arm)).rounded()
    }

    /// A box round all that it covers as it turns.
    pub(super) fn cover(&self) -> Bounds {
        let circle = Bounds::point(self.pivot).padded(self.hinge.radius() + 1);
        let grown = self.poses[0].bounds.padded(self.hinge.reach(self.by));
        grown.intersection(circle).map_or(grown, |it| it.union(self.poses[0].bounds))
    }

    /// The shape and its hinge as the shift ends, before the rest of its motion.
    pub(super) fn end(&self) -> (Shape, Hinge) {
        let shape = self.pose(Fraction::ONE).clone();
        let (pivot, angle) =
            (self.pivot - shape.bounds.min, (self.hinge.angle + self.by).wrapped());
        (shape, Hinge { rest: self.hinge.rest.clone(), pivot, angle })
    }
}

fn too_far(_: Error) -> Error {
    Error::OutOfRange { argument: "shifts" }
}
