//! Which cells of a grid a box covers, at rest or on its way.

use core::ops::RangeInclusive;

use crate::math::{Bounds, Units};

/// The cells that a swept box touches, row by row in the order in which it gets to them.
///
/// It errs on the side of more cells, so its floats never show in a result.
#[derive(Debug)]
pub(crate) struct GridWalk {
    /// The swept box's left and right edges at the start, and its motion, all in cells.
    left: f64,
    right: f64,
    by_x: f64,
    row: i64,
    row_step: i64,
    rows_left: i64,
    /// When the swept box reaches and leaves `row`, and how much later it does so for the next.
    reaches: f64,
    leaves: f64,
    time_per_row: f64,
}

/// One row of a [`GridWalk`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridWalkRow {
    pub(crate) row: i64,
    from: f64,
    until: f64,
}

/// Rounds toward minus infinity without a call to `floor`, which plain x86-64 would need.
#[inline]
fn floor(cells: f64) -> i64 {
    let truncated = cells as i64;
    truncated - i64::from(truncated as f64 > cells)
}

impl GridWalk {
    /// `start` is relative to the grid, and already widened by whatever overhangs a cell.
    /// Rows outside `rows` are left out.
    #[inline]
    pub(crate) fn new(start: Bounds, by: Units, cell: Units, rows: RangeInclusive<i64>) -> Self {
        let start = start.padded(1);
        let first = (start.min.y + by.y.min(0)).div_euclid(cell.y).max(*rows.start());
        let last = (start.max.y + by.y.max(0)).div_euclid(cell.y).min(*rows.end());
        let (row, row_step) = if by.y < 0 { (last, -1) } else { (first, 1) };
        let (reaches, leaves, time_per_row) = if by.y == 0 {
            (0.0, 1.0, 0.0)
        } else {
            let (to_top, to_bottom) =
                (row * cell.y - start.max.y, (row + 1) * cell.y - start.min.y);
            let (near, far) = if by.y < 0 { (to_bottom, to_top) } else { (to_top, to_bottom) };
            let pace = 1.0 / by.y as f64;
            (near as f64 * pace, far as f64 * pace, (cell.y * row_step) as f64 * pace)
        };
        let per_unit = 1.0 / cell.x as f64;
        Self {
            left: start.min.x as f64 * per_unit,
            right: start.max.x as f64 * per_unit,
            by_x: by.x as f64 * per_unit,
            row,
            row_step,
            rows_left: last - first + 1,
            reaches,
            leaves,
            time_per_row,
        }
    }

    /// The next row that the swept box gets to by the moment `limit`.
    #[inline]
    pub(crate) fn next_row(&mut self, limit: f64) -> Option<GridWalkRow> {
        if self.rows_left <= 0 || self.reaches > limit {
            return None;
        }
        let from = if self.reaches > 0.0 { self.reaches } else { 0.0 };
        let row = GridWalkRow { row: self.row, from, until: self.leaves };
        self.row += self.row_step;
        self.rows_left -= 1;
        self.reaches += self.time_per_row;
        self.leaves += self.time_per_row;
        Some(row)
    }

    /// The first and last column of `row` that the swept box touches by the moment `limit`.
    #[inline]
    pub(crate) fn columns(&self, row: &GridWalkRow, limit: f64) -> (i64, i64) {
        let until = if row.until < limit { row.until } else { limit };
        let (a, b) = (row.from * self.by_x, until * self.by_x);
        let (least, most) = (if a < b { a } else { b }, if a < b { b } else { a });
        (floor(self.left + least), floor(self.right + most))
    }
}

/// One axis of a grid: finds cells by a multiplication, where a division would take five times as
/// long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridAxis {
    pub(crate) cell: i64,
    reciprocal: u64,
    /// Enough whole cells to make any offset positive, in units and in cells.
    bias: i64,
    bias_cells: i64,
}

impl GridAxis {
    /// `cell` is at most 2^29 units.
    pub(crate) fn new(cell: i64) -> Self {
        let bias_cells = (1 << 32) / cell + 1;
        Self { cell, reciprocal: (1 << 63) / cell as u64 + 1, bias: bias_cells * cell, bias_cells }
    }

    /// `offset / cell`, rounded down. It is exact for offsets within ±2^32 units.
    #[inline(always)]
    pub(crate) fn cell_of(&self, offset: i64) -> i64 {
        self.nearby_cell_of(offset + self.bias) - self.bias_cells
    }

    /// The same, for an offset that is not negative.
    #[inline(always)]
    pub(crate) fn nearby_cell_of(&self, offset: i64) -> i64 {
        ((u128::from(2 * offset as u64) * u128::from(self.reciprocal)) >> 64) as i64
    }
}

/// A cell's place in a table of `length`. The factors are the powers of the plastic number's
/// inverse, which spread any rectangle of cells evenly.
#[inline(always)]
pub(crate) fn hash(x: i64, y: i64, length: usize) -> usize {
    let mixed =
        (x as u32).wrapping_mul(0xC13F_A9A9).wrapping_add((y as u32).wrapping_mul(0x91E1_0DA5));
    ((u64::from(mixed) * length as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::GridAxis;

    #[test]
    fn an_axis_divides_exactly_on_both_sides_of_every_border() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let largest = 1 << random.u32(0..=29);
            let cell = random.i64(1..=largest);
            let border = random.i64(-(1 << 32) + 1..1 << 32) / cell * cell;
            for offset in [border - 1, border, border + 1] {
                assert_eq!(
                    GridAxis::new(cell).cell_of(offset),
                    offset.div_euclid(cell),
                    "{offset} / {cell}"
                );
            }
        }
    }
}
