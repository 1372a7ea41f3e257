//! One bit for each cell of a chunk, laid out so that any 8 by 8 of them load as one word.

use super::chunks::SIDE;
use crate::spatial::{Bitboard, COLUMNS};

/// Upright bands of eight columns, a byte for each row. The padding stays zero.
#[derive(Clone, Debug)]
pub(super) struct ChunkBits([[u8; SIDE as usize + 8]; SIDE as usize / 8 + 1]);

impl ChunkBits {
    pub(super) const NONE: Self = Self([[0; _]; _]);

    pub(super) fn set(&mut self, x: usize, y: usize, on: bool) {
        let byte = &mut self.0[x / 8][y];
        *byte = *byte & !(1 << (x % 8)) | u8::from(on) << (x % 8);
    }

    #[inline(always)]
    pub(super) fn get(&self, x: usize, y: usize) -> bool {
        self.0[x / 8][y] >> (x % 8) & 1 != 0
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> u32 {
        u32::from_le_bytes(core::array::from_fn(|band| self.0[band][y]))
    }

    /// The squares from (`x`, `y`) on. Those past the chunk's edge are clear.
    #[inline(always)]
    pub(super) fn squares(&self, x: usize, y: usize) -> Bitboard {
        let band = |band: usize| {
            self.0[band][y..].first_chunk().map_or(0, |&rows| u64::from_le_bytes(rows))
        };
        let from_first_band = COLUMNS.up_to(7 - x as i64 % 8);
        band(x / 8) >> (x % 8) & from_first_band | band(x / 8 + 1) << (8 - x % 8) & !from_first_band
    }
}
