//! Finding the tiles in an area or along a line.

use core::num::NonZeroU32;

use super::chunks::{Chunk, SIDE};
use super::{Cell, SQUARES, Tile, TileLayer, columns, first_cell, rows};
use crate::grid::{Probe, Walk};
use crate::math::{Bounds, Units};

/// A longer ray goes row by row, which skips empty space faster than cell by cell.
const SHORT_RAY_CELLS: i64 = 256;

impl TileLayer {
    /// `area` relative to the grid, and widened so that it covers every cell whose parts it meets.
    #[inline(always)]
    fn in_grid(&self, area: &Bounds) -> Bounds {
        let overhang = self.footprint.max - self.cell_size;
        Bounds { min: area.min - overhang, max: area.max - self.footprint.min }.moved(-self.origin)
    }

    /// The first and last column and row whose tiles may overlap `area`.
    #[inline(always)]
    pub(super) fn cells_near(&self, area: &Bounds) -> Bounds {
        let area = self.in_grid(area);
        Bounds { min: self.cell_of(area.min), max: self.cell_of(area.max - Units::splat(1)) }
    }

    /// Visits each chunk that holds some of `cells`, with its share of them.
    #[inline(always)]
    pub(super) fn chunks_in(&self, cells: Bounds, mut visit: impl FnMut(&Chunk, Bounds)) {
        let mut from = cells.min;
        while from.y <= cells.max.y {
            let to = cells.max.min(Units::new(from.x | (SIDE - 1), from.y | (SIDE - 1)));
            visit(self.chunks.at(from.x, from.y), Bounds { min: from, max: to });
            from = if to.x < cells.max.x {
                Units::new(to.x + 1, from.y)
            } else {
                Units::new(cells.min.x, to.y + 1)
            };
        }
    }

    /// Visits the tiles that may overlap `area`, in no useful order.
    #[inline(always)]
    pub(crate) fn search(&self, area: &Bounds, mut visit: impl FnMut(Cell, Tile)) {
        let Some(cells) = self.used.and_then(|used| self.cells_near(area).intersection(used))
        else {
            return;
        };
        let spanned = cells.size_units();
        if (spanned.x / SIDE) * (spanned.y / SIDE) > self.chunks.count() as i64 {
            return self.search_every_chunk(cells, &mut visit);
        }
        self.chunks_in(cells, |chunk, cells| tiles_in(chunk, cells, &mut visit));
    }

    /// For an area that has more places for chunks than the layer has chunks.
    #[cold]
    fn search_every_chunk(&self, cells: Bounds, mut visit: &mut dyn FnMut(Cell, Tile)) {
        for (column, row, chunk) in self.chunks.iter() {
            if let Some(cells) =
                Bounds::sized(Units::new(column, row), Units::splat(SIDE - 1)).intersection(cells)
            {
                tiles_in(chunk, cells, &mut visit);
            }
        }
    }

    /// Visits the tiles that `probe` may touch by the moment `limit`, roughly in the order met.
    /// `visit` returns the limit from there on.
    #[inline(always)]
    pub(crate) fn search_along(
        &self,
        probe: &Probe,
        limit: f64,
        mut visit: impl FnMut(Cell, Tile) -> f64,
    ) {
        let start = self.in_grid(&probe.start);
        let cell = self.cell_of(start.min);
        let within = start.min - self.offset_of(cell);
        let runs_on_border =
            (probe.by.x == 0 && within.x == 0) || (probe.by.y == 0 && within.y == 0);
        let is_short = probe.by.reach() < SHORT_RAY_CELLS * self.cell_size.x.min(self.cell_size.y);
        if start.min == start.max && is_short && !runs_on_border {
            self.search_cell_by_cell(cell, within, probe.by, limit, visit);
        } else {
            self.search_row_by_row(start, probe.by, limit, &mut visit);
        }
    }

    /// For a point that starts `within` a cell, on a layer where nothing overhangs.
    #[inline(always)]
    fn search_cell_by_cell(
        &self,
        mut cell: Units,
        within: Units,
        by: Units,
        limit: f64,
        mut visit: impl FnMut(Cell, Tile) -> f64,
    ) {
        // Moments are counted in `whole`ths of the way, which makes each border's a whole number.
        let speed = Units::new(by.x.abs(), by.y.abs()).max(Units::splat(1));
        let whole = speed.x * speed.y;
        let moment = |limit: f64| (limit * (1.0 + 1e-9) * whole as f64) as i64;
        let first_border = |by: i64, within: i64, size: i64, pace: i64| match by {
            0 => i64::MAX,
            _ => pace * if by < 0 { within } else { size - within },
        };
        let mut next = Units::new(
            first_border(by.x, within.x, self.cell_size.x, speed.y),
            first_border(by.y, within.y, self.cell_size.y, speed.x),
        );
        let pace = Units::new(self.cell_size.x * speed.y, self.cell_size.y * speed.x);
        let step = Units::new(by.x.signum(), by.y.signum());
        let mut until = moment(limit);
        let mut chunk = self.chunks.at(cell.x, cell.y);
        loop {
            if let Some(tile) = chunk.tile(cell.x, cell.y) {
                until = moment(visit(Cell::at(cell.x, cell.y), tile));
            }
            if next.x.min(next.y) > until {
                return;
            }
            if next.x == next.y {
                // Through a corner, the cell on the side that is not stepped into is touched too.
                let beside = Cell::at(cell.x + step.x, cell.y);
                if let Some(tile) = self.tile(beside) {
                    until = moment(visit(beside, tile));
                }
            }
            // All ones to go along x, else zero: a branch here would be a toss of a coin.
            let along_x = -i64::from(next.x < next.y);
            let previous = cell;
            cell += Units::new(step.x & along_x, step.y & !along_x);
            next += Units::new(pace.x & along_x, pace.y & !along_x);
            if ((cell.x ^ previous.x) | (cell.y ^ previous.y)) & -SIDE != 0 {
                chunk = self.chunks.at(cell.x, cell.y);
            }
        }
    }

    fn search_row_by_row(
        &self,
        start: Bounds,
        by: Units,
        mut limit: f64,
        visit: &mut dyn FnMut(Cell, Tile) -> f64,
    ) {
        let Some(used) = self.used else { return };
        let mut walk = Walk::new(start, by, self.cell_size, used.min.y..=used.max.y);
        let leftward = by.x < 0;
        while let Some(row) = walk.next_row(limit) {
            let (first, last) = walk.columns(&row, limit);
            let (mut first, mut last) = (first.max(used.min.x), last.min(used.max.x));
            while first <= last {
                // The next stretch of the row that lies within one chunk.
                let (from, to) = if leftward {
                    (first.max(last & -SIDE), last)
                } else {
                    (first, last.min(first | (SIDE - 1)))
                };
                let chunk = self.chunks.at(from, row.row);
                let Some(filled) = NonZeroU32::new(chunk.filled(row.row, from, to)) else {
                    (first, last) = if leftward { (first, from - 1) } else { (to + 1, last) };
                    continue;
                };
                let column = from
                    + i64::from(if leftward { filled.ilog2() } else { filled.trailing_zeros() });
                if let Some(tile) = chunk.tile(column, row.row) {
                    limit = visit(Cell::at(column, row.row), tile);
                }
                let (least, most) = walk.columns(&row, limit);
                (first, last) = if leftward {
                    (first.max(least), column - 1)
                } else {
                    (column + 1, last.min(most))
                };
            }
        }
    }
}

#[inline(always)]
fn tiles_in(chunk: &Chunk, cells: Bounds, visit: &mut impl FnMut(Cell, Tile)) {
    let mut from = cells.min;
    while from.y <= cells.max.y {
        let last = (cells.max - from).min(Units::splat(SQUARES - 1));
        let mut filled = chunk.filled_from(from) & columns(0, last.x) & rows(0, last.y);
        while filled != 0 {
            let cell = first_cell(from, filled);
            filled &= filled - 1;
            if let Some(tile) = chunk.tile(cell.column.into(), cell.row.into()) {
                visit(cell, tile);
            }
        }
        from.x += SQUARES;
        if from.x > cells.max.x {
            from = Units::new(cells.min.x, from.y + SQUARES);
        }
    }
}
