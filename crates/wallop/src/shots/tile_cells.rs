//! Which cells of a tile layer a cull box covers, by floats that err on the side of more.

use super::cells::NO_FRACTION;
use crate::math::{Bounds, Units, greater, lesser, to_pixels};
use crate::spatial::Bitboard;
use crate::store::TileLayer;

/// Far more than the roundings of a place can add up to, as a share of the largest number on the way.
const ERROR: f32 = 1.0 / (1 << 19) as f32;

/// What a shot gains by being put on the lattice, and by where its end may be, in pixels.
const ROUNDING: f32 = 1.0 / 16.0;

/// The first and last column, and the first and last row.
pub(super) type CellRange = [[u32; 2]; 2];

/// The cells of a layer that have been used. They are counted from 1, within a rim of empty ones.
pub(super) struct TileCells<'a> {
    layer: &'a TileLayer,
    /// The cell that is counted as (0, 0).
    rim: Units,
    axes: [CellAxis; 2],
}

#[derive(Clone, Copy)]
struct CellAxis {
    /// Where the rim begins, for the low and the high side of a box.
    starts: [f32; 2],
    cells_per_pixel: f32,
    /// The count of the far rim.
    last: f32,
}

impl<'a> TileCells<'a> {
    /// For boxes that are grown by `margin`. `None` if it has never had a tile.
    pub(super) fn of(layer: &'a TileLayer, margin: i64) -> Option<Self> {
        let (used, all, cell) = (layer.used?, layer.bounds()?, layer.cell_size);
        let rim = used.min - Units::splat(1);
        let corner = layer.origin + Units::new(rim.x * cell.x, rim.y * cell.y);
        let [low, high] = [layer.footprint.max - cell, layer.footprint.min].map(|it| corner + it);
        let largest = to_pixels(all.min.reach().max(all.max.reach()) + cell.reach());
        let margin = to_pixels(margin) + ROUNDING + largest * ERROR;
        let axis = |low: i64, high: i64, cell: i64, last: i64| CellAxis {
            starts: [to_pixels(low) + margin, to_pixels(high) - margin],
            cells_per_pixel: 1.0 / to_pixels(cell),
            last: lesser(last as f32, NO_FRACTION / 2.0),
        };
        let last = used.size_units() + Units::splat(2);
        let axes = [axis(low.x, high.x, cell.x, last.x), axis(low.y, high.y, cell.y, last.y)];
        Some(Self { layer, rim, axes })
    }

    /// For the box with these top-left and bottom-right `corners`.
    #[inline(always)]
    pub(super) fn covered_by(&self, corners: [[f32; 2]; 2]) -> CellRange {
        let count = |axis: usize, side: usize| {
            let CellAxis { starts, cells_per_pixel, last } = self.axes[axis];
            let cells = (corners[side][axis] - starts[side]) * cells_per_pixel - 0.5;
            (lesser(last, greater(0.0, cells)) + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
        };
        [[count(0, 0), count(0, 1)], [count(1, 0), count(1, 1)]]
    }

    /// Whether those cells are not all on the rim. A dead slot covers none.
    #[inline(always)]
    pub(super) fn reaches_in(&self, covered: CellRange) -> bool {
        let on = |axis: usize| {
            let ([first, last], rim) = (covered[axis], self.axes[axis].last);
            (first <= last) & (last > 0) & ((first < rim as u32) | (rim == NO_FRACTION / 2.0))
        };
        on(0) & on(1)
    }

    /// Floats cannot count all the cells of a huge layer.
    #[inline(always)]
    pub(super) fn can_count(&self, [columns, rows]: CellRange) -> bool {
        columns[1].max(rows[1]) < NO_FRACTION as u32 / 2
    }

    #[inline(always)]
    pub(super) fn may_have_tile_in(&self, range @ [columns, rows]: CellRange) -> bool {
        let [min, max] = [0, 1].map(|end| self.cell([columns[end], rows[end]]));
        !self.can_count(range) || self.layer.may_have_tile_in(Bounds { min, max })
    }

    /// The filled cells among the eight by eight from `first` on.
    #[inline(always)]
    pub(super) fn filled_from(&self, first: [u32; 2]) -> Bitboard {
        self.layer.filled_from(self.cell(first))
    }

    #[inline(always)]
    fn cell(&self, [column, row]: [u32; 2]) -> Units {
        self.rim + Units::new(column.into(), row.into())
    }
}
