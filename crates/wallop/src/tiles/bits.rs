//! One bit for each cell of a chunk, laid out so that any 8 by 8 of them load as one word.

use super::chunks::SIDE;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Eight rows of eight cells, a bit for each, with the top row in the lowest byte.
pub(crate) type Squares = u64;

/// How many columns and rows of [`Squares`] there are.
pub(crate) const SQUARES: i64 = 8;

/// The squares in the columns from `first` to `last`.
#[inline(always)]
pub(crate) fn columns(first: i64, last: i64) -> Squares {
    ((2 << last) - (1 << first)) * FIRST_COLUMN
}

/// The squares in the rows from `first` to `last`.
#[inline(always)]
pub(crate) fn rows(first: i64, last: i64) -> Squares {
    (0x100_u64 << (SQUARES * last)).wrapping_sub(1 << (SQUARES * first))
}

/// Upright bands of eight columns, a byte for each row. The padding stays zero.
#[derive(Clone, Debug)]
pub(super) struct Bits([[u8; SIDE as usize + 8]; SIDE as usize / 8 + 1]);

impl Bits {
    pub(super) const NONE: Self = Self([[0; _]; _]);

    pub(super) fn set(&mut self, x: usize, y: usize, on: bool) {
        let byte = &mut self.0[x / 8][y];
        *byte = *byte & !(1 << (x % 8)) | u8::from(on) << (x % 8);
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> u32 {
        u32::from_le_bytes(core::array::from_fn(|band| self.0[band][y]))
    }

    /// The squares from (`x`, `y`) on. Those past the chunk's edge are clear.
    #[inline(always)]
    pub(super) fn squares(&self, x: usize, y: usize) -> Squares {
        let band = |band: usize| {
            self.0[band][y..].first_chunk().map_or(0, |&rows| u64::from_le_bytes(rows))
        };
        let from_first_band = columns(0, 7 - x as i64 % 8);
        band(x / 8) >> (x % 8) & from_first_band | band(x / 8 + 1) << (8 - x % 8) & !from_first_band
    }
}
