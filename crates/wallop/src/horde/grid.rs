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
    /// The columns have a vector's worth of places to spare.
    pub(super) x: Vec<i32>,
    pub(super) y: Vec<i32>,
    pub(super) radius: Vec<f32>,
    pub(super) weight: Vec<f32>,
    levels: Vec<Level>,
    cell_of_disc: Vec<u32>,
    disc_at_place: Vec<u32>,
    spare: Vec<Disc>,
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
    pub(super) fn choose_cells(&mut self, discs: &mut [Disc]) {
        let least = discs.iter().map(|disc| disc.radius).min().unwrap_or(1);
        let class =
            |radius: i32| if radius < 2 * least { 0 } else { (radius / least).ilog2() as u8 };
        let mut classes = [Level::default(); MOST_LEVELS];
        for disc in &mut *discs {
            disc.level = class(disc.radius);
            let level = &mut classes[usize::from(disc.level)];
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
        if self.levels.len() > 1 {
            discs.iter_mut().for_each(|disc| disc.level = numbers[usize::from(disc.level)]);
        }
        self.starts.resize(first_cell as usize + 1, 0);
    }

    /// Puts `discs` in order of cell, and fills the columns from them.
    pub(super) fn sort(&mut self, discs: &mut Vec<Disc>) {
        self.starts.fill(0);
        // Each cell is counted one place late. Dealing then moves its start on to the next cell's.
        let next = &mut self.starts[1..];
        let cells = at_least(&mut self.cell_of_disc, discs.len());
        for (disc, cell) in discs.iter().zip(&mut *cells) {
            let level = &self.levels[usize::from(disc.level)];
            *cell = level.first_cell + level.cell(level.line(disc.at[0]), level.line(disc.at[1]));
            next[*cell as usize] += 1;
        }
        counts_to_starts(0, next);
        let order = at_least(&mut self.disc_at_place, discs.len());
        for (index, &cell) in (0..).zip(&*cells) {
            order[next[cell as usize] as usize] = index;
            next[cell as usize] += 1;
        }
        self.spare.clear();
        self.spare.extend(order.iter().map(|&index| discs[index as usize]));
        core::mem::swap(discs, &mut self.spare);

        let room = discs.len() + LANES;
        let (x, y) = (at_least(&mut self.x, room), at_least(&mut self.y, room));
        let (radius, weight) = (at_least(&mut self.radius, room), at_least(&mut self.weight, room));
        for (place, disc) in discs.iter().enumerate() {
            [x[place], y[place]] = disc.at;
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
