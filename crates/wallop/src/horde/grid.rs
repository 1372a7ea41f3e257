//! A counting sort of discs by cell, so that the neighbours in a row of cells lie side by side.
//!
//! Radii that are within a factor of two share a level, whose cells are just wider than its largest disc.
//! So a few giants do not coarsen the grid of the rest. A level's cells are numbered row by row, modulo
//! a table of about twice as many places as it has discs, so empty distance costs nothing.
//!
//! ```text
//! cell    │ 7 │ 8 │ 9 │ …  │ 7+stride │ 8+stride │ 9+stride │
//! x, y, … │a b│   │c d e│ … │ f        │ g h      │ i        │     two rows near g: a..=e and f..=i
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use super::member::Disc;
use crate::spatial::{LANES, at_least, counts_to_starts};

/// How far past its edge a disc looks for neighbours, in radii. Cells allow for it.
pub(super) const MOST_HEADWAY: f32 = 0.25;

/// Radii are below 2^19 units.
const MOST_LEVELS: usize = 20;

/// A level with no more discs than this is searched whole.
const FEW: u32 = 2 * LANES as u32;

#[derive(Debug, Default)]
pub(super) struct SortedGrid {
    /// The disc at each place of the columns.
    pub(super) discs: Vec<u32>,
    /// The columns have a vector's worth of places to spare.
    pub(super) x: Vec<i32>,
    pub(super) y: Vec<i32>,
    pub(super) radius: Vec<f32>,
    pub(super) weight: Vec<f32>,
    levels: Vec<Level>,
    /// For each disc, its level and then its cell.
    level_of: Vec<u8>,
    cell_of: Vec<u32>,
    /// The first place of each cell, level after level, and then the end of the last.
    starts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    count: u32,
    largest_radius: i32,
    /// Cells to the unit, times 2^32.
    scale: u64,
    first_cell: u32,
    /// A power of two.
    cells: u32,
    /// Odd, so that a column of cells visits every place of the table.
    stride: u32,
}

impl Level {
    /// The column or row that holds a coordinate.
    #[inline(always)]
    fn line(&self, coordinate: i32) -> u32 {
        ((u64::from((coordinate + (1 << 30)) as u32) * self.scale) >> 32) as u32
    }

    #[inline(always)]
    fn cell(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.cells - 1)
    }
}

impl SortedGrid {
    /// Sets the levels up for a tick.
    pub(super) fn choose_cells(&mut self, discs: &[Disc]) {
        let least = discs.iter().map(|disc| disc.radius).min().unwrap_or(1);
        let class =
            |radius: i32| if radius < 2 * least { 0 } else { (radius / least).ilog2() as u8 };
        self.level_of.clear();
        self.level_of.extend(discs.iter().map(|disc| class(disc.radius)));
        let mut classes = [Level::default(); MOST_LEVELS];
        for (disc, &class) in discs.iter().zip(&self.level_of) {
            let level = &mut classes[usize::from(class)];
            (level.count, level.largest_radius) =
                (level.count + 1, level.largest_radius.max(disc.radius));
        }
        self.levels.clear();
        let (mut first_cell, mut numbers) = (0, [0; MOST_LEVELS]);
        for (level, number) in classes.into_iter().zip(&mut numbers).filter(|it| it.0.count > 0) {
            let cells = (2 * level.count).next_power_of_two().min(1 << 26);
            let width = level.largest_radius as f32 * (2.0 + MOST_HEADWAY);
            let scale = (1 << 32) / (width as u64 + 1);
            let stride = cells.isqrt() | 1;
            *number = self.levels.len() as u8;
            self.levels.push(Level { scale, first_cell, cells, stride, ..level });
            first_cell += cells;
        }
        self.level_of.iter_mut().for_each(|it| *it = numbers[usize::from(*it)]);
        self.starts.resize(first_cell as usize + 1, 0);
    }

    /// Fills the columns from where the discs are now.
    pub(super) fn sort(&mut self, discs: &[Disc]) {
        self.starts.fill(0);
        // Each cell is counted one place late. Dealing then moves its start on to the next cell's.
        let next = &mut self.starts[1..];
        let cell_of = at_least(&mut self.cell_of, discs.len());
        for ((disc, &level), cell) in discs.iter().zip(&self.level_of).zip(&mut *cell_of) {
            let level = &self.levels[usize::from(level)];
            *cell = level.first_cell + level.cell(level.line(disc.at[0]), level.line(disc.at[1]));
            next[*cell as usize] += 1;
        }
        counts_to_starts(0, next);
        let room = discs.len() + LANES;
        let (x, y) = (at_least(&mut self.x, room), at_least(&mut self.y, room));
        let (radius, weight) = (at_least(&mut self.radius, room), at_least(&mut self.weight, room));
        let order = at_least(&mut self.discs, room);
        for ((index, disc), &cell) in (0..).zip(discs).zip(&*cell_of) {
            let place = next[cell as usize] as usize;
            next[cell as usize] += 1;
            (x[place], y[place], order[place]) = (disc.at[0], disc.at[1], index);
            (radius[place], weight[place]) = (disc.radius as f32, disc.weight);
        }
    }

    /// Visits ranges of places that hold, once each, at least the discs that overlap this circle.
    #[inline(always)]
    pub(super) fn near(&self, [x, y]: [i32; 2], radius: i32, mut visit: impl FnMut(Range<usize>)) {
        for level in &self.levels {
            let starts = &self.starts[level.first_cell as usize..][..=level.cells as usize];
            let places =
                |from: u32, to: u32| starts[from as usize] as usize..starts[to as usize] as usize;
            let reach = radius + level.largest_radius;
            let (left, top) = (level.line(x - reach), level.line(y - reach));
            let (width, height) =
                (level.line(x + reach) + 1 - left, level.line(y + reach) + 1 - top);
            // Past this, two rows could share places of the table.
            let spanned = u64::from(height) * u64::from(level.stride);
            let is_wide = width > level.stride || spanned > level.cells.into();
            if is_wide || level.count <= FEW {
                visit(places(0, level.cells));
                continue;
            }
            for row in top..top + height {
                let from = level.cell(left, row);
                if from + width > level.cells {
                    visit(places(0, from + width - level.cells));
                }
                visit(places(from, (from + width).min(level.cells)));
            }
        }
    }
}
