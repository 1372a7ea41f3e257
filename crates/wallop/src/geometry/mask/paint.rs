//! Carving and filling.

use alloc::sync::Arc;
use core::ops::Range;

use super::chunk::SIDE;
use super::{Mask, bits_between};
use crate::geometry::convex::{CornerBuffer, Hull, MinkowskiDifference};
use crate::geometry::shape::{AsPosed, GO_ON, Hulls, Posed};
use crate::math::{Bounds, SweptAabb, Transform, UNITS_PER_PIXEL, Units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Carve,
    Fill,
}

impl Mask {
    /// Clears the pixels whose centres `shape` [contains](crate::contains), and says how many were
    /// set. What lies past the mask's edge is left out.
    pub fn carve(&mut self, shape: impl AsPosed) -> u32 {
        self.paint(&Transform::IDENTITY, &shape.as_posed(), Paint::Carve)
    }

    /// Sets the pixels whose centres `shape` [contains](crate::contains), and says how many were
    /// clear. What lies past the mask's edge is left out.
    pub fn fill(&mut self, shape: impl AsPosed) -> u32 {
        self.paint(&Transform::IDENTITY, &shape.as_posed(), Paint::Fill)
    }

    /// `transform` takes the mask to the space that `shape` is in.
    pub(crate) fn paint(&mut self, transform: &Transform, shape: &Posed, paint: Paint) -> u32 {
        let frame = Bounds::sized(Units::ZERO, self.size_units());
        let (reach, mut changed) = (SweptAabb::still(transform.bounds_of(&frame)), 0);
        shape.hulls(&reach, &mut |_, hull| {
            let near = transform.undo(&hull.bounds, Units::ZERO).map_or(frame, |(near, _)| near);
            let pixel = |units: i64| units.div_euclid(UNITS_PER_PIXEL);
            let columns = pixel(near.min.x).max(0)..(pixel(near.max.x) + 1).min(self.width.into());
            let mut room = CornerBuffer::default();
            let places = MinkowskiDifference::new(&Hull::point(Units::ZERO), hull, &mut room);
            for y in pixel(near.min.y).max(0)..(pixel(near.max.y) + 1).min(self.height.into()) {
                let centre = |x: i64| {
                    transform.apply(
                        Units::new(x, y) * UNITS_PER_PIXEL + Units::splat(UNITS_PER_PIXEL / 2),
                    )
                };
                let is_covered = |&x: &i64| places.owns(centre(x));
                let guess = crossing(hull, &columns, centre);
                // The piece is convex, so all that lies between two covered pixels is covered.
                if let Some(first) = guess.clone().find(is_covered) {
                    let last = guess.rev().find(is_covered).unwrap_or(first);
                    let start = (columns.start..first).rev().take_while(is_covered).last();
                    let end = (last + 1..columns.end).take_while(is_covered).last();
                    changed +=
                        self.paint_run(start.unwrap_or(first)..end.unwrap_or(last) + 1, y, paint);
                }
            }
            GO_ON
        });
        changed
    }

    fn paint_run(&mut self, run: Range<i64>, y: i64, paint: Paint) -> u32 {
        let height = (i64::from(self.height) - y / SIDE * SIDE).min(SIDE) as usize;
        let mut changed = 0;
        for column in run.start / SIDE..=(run.end - 1) / SIDE {
            let word = self.word(column, y);
            let wrong = if paint == Paint::Carve { word } else { !word };
            let flips = wrong & bits_between(run.start - column * SIDE, run.end - column * SIDE);
            if flips != 0 {
                let index = (y / SIDE * self.chunks_across() + column) as usize;
                Arc::make_mut(&mut self.chunks)[index].flip(height, (y % SIDE) as usize, flips);
                changed += flips.count_ones();
            }
        }
        changed
    }
}

/// About which of `columns` have their centres in `hull`.
fn crossing(hull: &Hull, columns: &Range<i64>, centre: impl Fn(i64) -> Units) -> Range<i64> {
    let steps = columns.end - 1 - columns.start;
    if steps < 4 {
        return columns.clone();
    }
    // Each centre is rounded to the lattice, so they stray up to two units from a straight line.
    let (from, to, mut room) =
        (centre(columns.start), centre(columns.end - 1), CornerBuffer::default());
    let nib = Hull::upright(Bounds::point(from).padded(2), 0);
    MinkowskiDifference::new(&nib, hull, &mut room).span(to - from).map_or(0..0, |span| {
        let [enter, exit] =
            [span.enter, span.exit].map(|t| t.to_f64().clamp(0.0, 1.0) * steps as f64);
        columns.start + enter as i64..columns.end.min(columns.start + exit as i64 + 2)
    })
}
