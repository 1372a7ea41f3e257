//! A list of points as a cheap stand-in for a shape.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::report::CastPath;
use super::sweep::{Impact, first_impact};
use crate::error::Error;
use crate::geometry::{AsPosed, Mask, Pose};
use crate::math::{Advance, Bounds, ToUnits, UNITS_PER_PIXEL, Units, Vec2};

/// Points that are given once, in local space, and tested wherever a [`Pose`] puts them.
///
/// They say which side of a sprite is touched, but miss what passes between them. Cloning is cheap.
///
/// ```
/// use wallop::{Pose, Probes, Shape};
///
/// let feelers = Probes::new([[-8.0, 0.0], [8.0, 0.0]])?;
/// let wall = Shape::rect([105.0, 0.0, 16.0, 200.0])?;
/// assert!(feelers.hits(Pose::new().at([100.0, 50.0]), &wall)?.eq([1]));
///
/// let hit = feelers.sweep(Pose::new().at([47.0, 50.0]), [100.0, 0.0], &wall)?.unwrap();
/// assert_eq!((hit.t, hit.parts[0]), (0.5, 1));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probes {
    points: Arc<[Units]>,
}

impl Probes {
    /// An empty list hits nothing.
    pub fn new(points: impl IntoIterator<Item = impl ToUnits>) -> Result<Self, Error> {
        let points = points.into_iter().map(|point| point.checked("points"));
        Ok(Self { points: points.collect::<Result<_, _>>()? })
    }

    pub(crate) fn of_units(points: Arc<[Units]>) -> Self {
        Self { points }
    }

    /// The numbers, from 0, of the points that `shape` [contains](crate::contains).
    pub fn hits(
        &self,
        pose: Pose,
        shape: impl AsPosed,
    ) -> Result<impl Iterator<Item = usize>, Error> {
        let points = self.placed(pose)?.enumerate();
        Ok(points.filter(move |&(_, point)| shape.as_posed().owns(point)).map(|(number, _)| number))
    }

    /// Where the first of the points would go into `shape` if they all moved by `by`. The mover's
    /// [part](Impact::parts) is that point's number, and on a tie the lowest.
    pub fn sweep(
        &self,
        pose: Pose,
        by: impl ToUnits,
        shape: impl AsPosed,
    ) -> Result<Option<Impact>, Error> {
        let (by, shape) = (by.given(), shape.as_posed());
        let (by, advance) = (by.checked("by")?, Advance::of_shape(None, by));
        let strikes = (0..).zip(self.placed(pose)?).filter_map(|(number, point)| {
            let tip = Bounds::point(point).into();
            Some((number, tip, first_impact(&tip, by, &shape)?))
        });
        Ok(strikes.min_by_key(|(.., toi)| toi.t).map(|(number, tip, toi)| Impact {
            parts: [number, toi.owner[1]],
            ..CastPath { mover: &tip, by, advance }.impact(&toi, &shape)
        }))
    }

    /// Where `pose` puts the points, in their order.
    pub fn points(&self, pose: Pose) -> Result<impl ExactSizeIterator<Item = Vec2>, Error> {
        Ok(self.placed(pose)?.map(Units::to_pixels))
    }

    fn placed(&self, pose: Pose) -> Result<impl ExactSizeIterator<Item = Units>, Error> {
        let transform = pose.checked()?;
        let is_in_range = |&point: &Units| {
            transform.can_apply(&Bounds::point(point))
                && transform.apply(point).within_range("pose").is_ok()
        };
        if !self.points.iter().all(is_in_range) {
            return Err(Error::OutOfRange { argument: "pose" });
        }
        Ok(self.points.iter().map(move |&point| transform.apply(point)))
    }
}

impl Mask {
    /// At most `count` points along the edges of the set pixels, each the centre of one.
    ///
    /// Each is as far as can be from those before it, so tips come first and gaps are even.
    pub fn probes(&self, count: usize) -> Probes {
        let on_edge = |column: i64, y: i64| {
            let open = !self.word(column, y - 1) | !self.word(column, y + 1);
            self.word(column, y) & open | self.left_edges(column, y) | self.right_edges(column, y)
        };
        let mut candidates: Vec<_> = self.pixels(on_edge).map(|pixel| (pixel, i64::MAX)).collect();
        let farthest_from = |from: Units, candidates: &mut [(Units, i64)]| {
            for (pixel, room) in candidates.iter_mut() {
                *room = (*room).min((*pixel - from).dot(*pixel - from));
            }
            candidates.iter().rev().max_by_key(|(_, room)| *room).map(|&(pixel, _)| pixel)
        };
        let first =
            candidates.first().and_then(|&(top, _)| farthest_from(top, &mut candidates.clone()));
        let count = count.min(candidates.len());
        let chosen = core::iter::successors(first, |&last| farthest_from(last, &mut candidates));
        let centre = |pixel: Units| pixel * UNITS_PER_PIXEL + Units::splat(UNITS_PER_PIXEL / 2);
        Probes::of_units(chosen.take(count).map(centre).collect())
    }
}
