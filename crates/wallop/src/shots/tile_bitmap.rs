//! A flat copy of which cells of a layer are filled, over where most of a batch is. With it, one load
//! tells whether a shot is near a tile.
//!
//! It is cut into upright bands of eight columns, a byte for each row. A band starts at every fourth
//! column, so any five columns and four rows lie within four bytes in a row.

use alloc::vec::Vec;

use super::tile_cells::{CellRange, TileCells};
use crate::spatial::at_least;

/// Copying eight rows of a band costs what it saves about this many shots.
const SHOTS_PER_WORD: u64 = 3;

#[derive(Debug, Default)]
pub(super) struct TileBitmap {
    /// The first column and row.
    first: [u32; 2],
    /// How many there are of each.
    counts: [u32; 2],
    bytes: Vec<u8>,
}

/// Which four bytes hold some cells, and their bits in those. It has no bits if they do not fit.
#[derive(Clone, Copy)]
pub(super) struct BitmapWord {
    pub(super) offset: u32,
    pub(super) bits: u32,
}

impl TileBitmap {
    /// Copies the cells in `range`, if that is worth it for so many `shots`.
    pub(super) fn fill(&mut self, cells: &TileCells, range: CellRange, shots: usize) {
        let [columns, rows] = range.map(|[first, last]| (last + 1).saturating_sub(first));
        let (bands, eights) = (columns.div_ceil(4), rows.div_ceil(8));
        let words = u64::from(bands) * u64::from(eights);
        (self.first, self.counts) = (range.map(|[first, _]| first), [0; 2]);
        if !(1..=(shots as u64 / SHOTS_PER_WORD).min(1 << 28)).contains(&words)
            || !cells.can_count(range)
        {
            return;
        }
        self.counts = [columns, 8 * eights];
        let (places, _) = at_least(&mut self.bytes, 8 * (words as usize + 1)).as_chunks_mut();
        for (band, places) in (0..bands).zip(places.chunks_mut(eights as usize)) {
            for (eight, place) in (0..).zip(places) {
                let first = [self.first[0] + 4 * band, self.first[1] + 8 * eight];
                *place = cells.filled_from(first).to_le_bytes();
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.counts == [0; 2]
    }

    #[inline(always)]
    pub(super) fn window(&self, [columns, rows]: CellRange) -> BitmapWord {
        let [left, right] = [columns[0], columns[1]].map(|it| it.wrapping_sub(self.first[0]));
        let [top, bottom] = [rows[0], rows[1]].map(|it| it.wrapping_sub(self.first[1]));
        let (last_bit, last_byte) = (right.wrapping_sub(left & !3), bottom.wrapping_sub(top));
        let is_within = (left <= right)
            & (right < self.counts[0])
            & (top <= bottom)
            & (bottom < self.counts[1]);
        let fits = u32::from(is_within & (last_bit < 8) & (last_byte < 4)).wrapping_neg();
        let in_row = (2_u32 << (last_bit % 8)).wrapping_sub(1 << (left % 4));
        let in_column = 0x0101_0101_u32 >> (8 * (3 - last_byte % 4));
        let offset = (left / 4).wrapping_mul(self.counts[1]).wrapping_add(top);
        BitmapWord { offset: offset & fits, bits: in_row.wrapping_mul(in_column) & fits }
    }

    #[inline(always)]
    pub(super) fn load(&self, offset: u32) -> u32 {
        let mut bytes = [0; 4];
        bytes.copy_from_slice(&self.bytes[offset as usize..offset as usize + 4]);
        u32::from_le_bytes(bytes)
    }
}
