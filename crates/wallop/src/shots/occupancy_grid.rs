//! Which of the world's groups are near each part of a batch, so that a shot in the open needs no
//! search of its own.

use alloc::vec::Vec;

use super::batch_stats::BatchStats;
use super::cells::Cells;
use super::scenery::Scenery;
use crate::groups::Groups;
use crate::math::{Bounds, UNITS_PER_PIXEL, Units, greater, to_pixels};
use crate::store::Filter;

/// A cell costs a search, which has to be shared by about this many shots.
const SHOTS_PER_CELL: f32 = 8.0;

/// Larger cells are seldom empty, and slow to search.
const LARGEST_SIDE: f32 = 128.0;

/// More than floats and the grid's steps can misplace a shot by, anywhere in the world. In pixels.
const SLACK: f32 = 4.0;

#[derive(Debug, Default)]
pub(super) struct OccupancyGrid {
    pub(super) cells: Cells,
    side: f32,
    usual_reach: f32,
    shifted: i64,
    /// Each is found when it is first asked for.
    groups: Vec<Option<Groups>>,
}

impl OccupancyGrid {
    /// No scenery has been `shifted` further in this tick.
    pub(super) fn begin(
        &mut self,
        BatchStats { usual_reach, area }: BatchStats,
        shots: usize,
        shifted: i64,
    ) {
        self.shifted = shifted;
        let [w, h] = [0, 1].map(|axis| area[1][axis] - area[0][axis]);
        let cells = greater(shots as f32 / SHOTS_PER_CELL, 1.0);
        let side = greater(libm::sqrtf(w * h / cells), (w + h) / cells);
        (self.side, self.usual_reach) = (greater(side, greater(usual_reach, 8.0)), usual_reach);
        self.cells = Cells::over(area, self.side);
        let [columns, rows] = self.cells.counts();
        self.groups.clear();
        let known = (greater(self.side, to_pixels(shifted)) > LARGEST_SIDE).then_some(Groups::ALL);
        self.groups.resize(columns as usize * rows as usize, known);
    }

    /// At least the groups that a shot of usual reach can meet, if its centre is in `cell`.
    #[inline(always)]
    pub(super) fn groups_near(&mut self, cell: u32, scenery: &Scenery) -> Groups {
        self.groups[cell as usize].unwrap_or_else(|| self.search(cell, scenery))
    }

    #[inline(never)]
    fn search(&mut self, cell: u32, scenery: &Scenery) -> Groups {
        let (lines, counts) =
            ([cell % self.cells.stride, cell / self.cells.stride], self.cells.counts());
        let mut groups = Groups::ALL;
        if (0..2).all(|axis| (1..counts[axis] - 1).contains(&lines[axis])) {
            let units = |pixels: f64| (pixels * UNITS_PER_PIXEL as f64) as i64;
            let [x, y] = [0, 1].map(|axis| {
                units(
                    f64::from(self.cells.origin[axis])
                        + (f64::from(lines[axis]) + 0.5) * f64::from(self.side),
                )
            });
            let reach = units((self.side / 2.0 + self.usual_reach + SLACK).into());
            let area = Bounds::point(Units::new(x, y)).padded(reach + self.shifted);
            groups = Groups::NONE;
            let (store, all) = (scenery.store, Filter::new(Groups::ALL));
            store.search_bodies(&area, all, |slot| groups |= store[slot].groups);
            if !scenery.has_few_layers() {
                store.search_tiles(&area, all, &mut |found| groups |= found.groups);
            }
        }
        *self.groups[cell as usize].insert(groups)
    }
}
