//! A way from above, and the moves that follow it.

use alloc::sync::Arc;

use wallop::{Checksum, UNITS_PER_PIXEL, Units};

use super::footprint::length;
use crate::aabb::to_units;

/// Straight lines from corner to corner, and how far along them a walker has got. A clone is a
/// snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    points: Arc<[Units]>,
    /// The walker is on the line from this point to the next, so many units along it.
    line: usize,
    along: i64,
}

impl Path {
    pub(super) fn new(points: Arc<[Units]>) -> Self {
        Self { points, line: 0, along: 0 }
    }

    /// Where the centre starts, turns and ends.
    pub fn points(&self) -> &[Units] {
        &self.points
    }

    /// From start to end, in pixels.
    pub fn length(&self) -> f32 {
        let lines = self.points.windows(2).map(|it| length(it[1] - it[0]));
        (lines.sum::<f64>() / UNITS_PER_PIXEL as f64) as f32
    }

    /// The next move for [`move_by`](wallop::World::move_by), which nothing that the path knew of
    /// will block. It goes `distance` pixels, or to the next turn if that is nearer. `None` at the end.
    pub fn advance(&mut self, distance: f32) -> Option<Units> {
        let &[from, to, ..] = &self.points[self.line..] else { return None };
        let (way, whole) = (to - from, length(to - from));
        // Each point is rounded from the line itself, so that errors do not add up.
        let point = |along: i64| {
            let share = libm::fmin(along as f64 / whole, 1.0);
            let part = |it: i64| libm::round(it as f64 * share) as i64;
            Units::new(part(way.x), part(way.y))
        };
        let before = point(self.along);
        self.along = self.along.saturating_add(to_units(distance).max(0));
        let after = point(self.along);
        if after == way {
            (self.line, self.along) = (self.line + 1, 0);
        }
        Some(after - before)
    }
}

impl Checksum for Path {
    fn checksum(&self) -> u64 {
        (&self.points[..], self.line, self.along).checksum()
    }
}

#[cfg(feature = "serde")]
mod form {
    use alloc::vec::Vec;

    use wallop::{Error, Units};

    use super::Path;
    use crate::saved::{Saved, ensure, in_range, saved};

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct SavedPath {
        points: Vec<Units>,
        line: u32,
        along: i64,
    }

    saved!(Path);

    impl Saved for Path {
        type Form = SavedPath;

        fn save(&self) -> SavedPath {
            let Self { points, line, along } = self;
            SavedPath { points: points.to_vec(), line: *line as u32, along: *along }
        }

        fn load(SavedPath { points, line, along }: SavedPath) -> Result<Self, Error> {
            ensure((line as usize) < points.len(), "line", "the index of one of `points`")?;
            ensure(along >= 0, "along", "at least 0")?;
            let points = points.into_iter().map(|it| in_range(it, "points"));
            Ok(Self { points: points.collect::<Result<_, _>>()?, line: line as usize, along })
        }
    }
}
