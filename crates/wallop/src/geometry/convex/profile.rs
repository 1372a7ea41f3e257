//! A piece as ground: how high its top is in each column of a [`Frame`].
//!
//! Corners lie on the lattice, so between two neighbouring columns the top is a single face.

use super::Convex;
use crate::math::{Frame, Units};

/// Where a surface crosses a column. The lesser height is the higher one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct ColumnHeight {
    /// The last free unit.
    pub(crate) free: i64,
    /// The part of a unit between that and the surface. It only breaks ties.
    pub(crate) slack: f64,
}

/// The top of a piece between one column and the next, in a frame's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub(crate) near: ColumnHeight,
    pub(crate) far: ColumnHeight,
    pub(crate) normal: Units,
    /// The column at which this face ends.
    pub(crate) end: i64,
    /// The face's two ends, the one behind first. A curve has none.
    pub(crate) line: Option<[Units; 2]>,
}

impl ColumnHeight {
    #[inline]
    pub(crate) fn on_line(point: Units, normal: Units, column: i64) -> Self {
        let (fall, run) = ((column - point.x) * normal.x, -normal.y);
        if run == 1 {
            return Self { free: point.y + fall, slack: 0.0 };
        }
        Self {
            free: point.y + fall.div_euclid(run),
            slack: fall.rem_euclid(run) as f64 / run as f64,
        }
    }
}

impl Convex<'_> {
    /// The top between `column` and the next, both of which are within the bounds.
    #[inline(always)]
    pub(crate) fn ground(&self, frame: Frame, column: i64) -> Ground {
        if self.radius > 0 {
            return self.round_ground(frame, column, self.round_height(frame, column));
        }
        let bounds = frame.enter_box(&self.bounds);
        let mut end = bounds.max.x;
        for slant in self.slants() {
            let normal = frame.enter(slant.normal);
            if normal.y > 0 {
                continue;
            }
            let (a, b) = (frame.enter(slant.ends[0]), frame.enter(slant.ends[1]));
            let (first, last) = if a.x < b.x { (a, b) } else { (b, a) };
            if column < first.x {
                end = end.min(first.x);
            } else if column < last.x {
                return Ground {
                    near: ColumnHeight::on_line(first, normal, column),
                    far: ColumnHeight::on_line(first, normal, column + 1),
                    normal,
                    end: last.x,
                    line: Some([first, last]),
                };
            }
        }
        let level = ColumnHeight { free: bounds.min.y, slack: 0.0 };
        let line = Some([Units::new(column, level.free), Units::new(end, level.free)]);
        Ground { near: level, far: level, normal: Units::new(0, -1), end, line }
    }

    /// Its [`ground`](Self::ground) if that is not above `at`, and otherwise the last free unit above it.
    #[inline(always)]
    pub(crate) fn ground_below(&self, frame: Frame, at: Units) -> Result<Ground, i64> {
        if self.radius > 0 {
            let near = self.round_height(frame, at.x);
            return if near.free < at.y {
                Err(near.free)
            } else {
                Ok(self.round_ground(frame, at.x, near))
            };
        }
        let ground = self.ground(frame, at.x);
        if ground.near.free < at.y { Err(ground.near.free) } else { Ok(ground) }
    }

    /// The last free unit above the piece in `column`, which is within the bounds.
    #[inline]
    pub(crate) fn height(&self, frame: Frame, column: i64) -> i64 {
        if self.radius > 0 {
            return self.round_height(frame, column).free;
        }
        let planes = self.slants().filter_map(|slant| {
            let normal = frame.enter(slant.normal);
            (normal.y < 0)
                .then(|| ColumnHeight::on_line(frame.enter(slant.ends[0]), normal, column).free)
        });
        planes.fold(frame.enter_box(&self.bounds).min.y, i64::max)
    }
}
