//! Finding the tiles in an area or along a line.

use core::num::NonZeroU32;

use super::board::first_cell;
use super::chunks::{Chunk, SIDE};
use super::layer::{Cell, TileLayer};
use super::palette::Tile;
use crate::math::{Bounds, SweptAabb, Units};
use crate::spatial::{COLUMNS, GridWalk, ROWS, SQUARES};

impl TileLayer {
    /// `area` relative to the grid, and widened so that it covers every cell whose parts it meets
    /// anywhere within `reach`.
    #[inline(always)]
    fn in_grid(&self, area: &Bounds, reach: &Bounds) -> Bounds {
        if !self.overhang.touches(|| *reach) {
            return area.moved(-self.origin);
        }
        let overhang = self.footprint.max - self.cell_size;
        Bounds { min: area.min - overhang, max: area.max - self.footprint.min }.moved(-self.origin)
    }

    /// The first and last column and row whose tiles may overlap `area`.
    #[inline(always)]
    pub(super) fn cells_near(&self, area: &Bounds) -> Bounds {
        let area = self.in_grid(area, area);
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
        self.chunks_in(
            cells,
            #[inline(always)]
            |chunk, cells| tiles_in(chunk, cells, &mut visit),
        );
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

    /// Visits the tiles that `swept` may touch by the moment `limit`, roughly in the order met.
    /// `visit` returns the limit from there on.
    pub(crate) fn search_along(
        &self,
        swept: &SweptAabb,
        mut limit: f64,
        mut visit: impl FnMut(Cell, Tile) -> f64,
    ) {
        let (start, by) = (self.in_grid(&swept.start, &swept.area()), swept.by);
        let Some(used) = self.used else { return };
        let mut walk = GridWalk::new(start, by, self.cell_size, used.min.y..=used.max.y);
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
        let mut filled = chunk.filled_from(from) & COLUMNS.up_to(last.x) & ROWS.up_to(last.y);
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
