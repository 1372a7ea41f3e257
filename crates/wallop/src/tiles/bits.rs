//! One bit for each cell of a chunk, laid out so that any 8 by 8 of them load as one word.

use super::chunks::SIDE;

/// Eight rows of eight cells, a bit for each, with the top row in the lowest byte.
pub(crate) type Squares = u64;

/// How many columns and rows of [`Squares`] there are.
pub(crate) const SQUARES: i64 = 8;

/// The columns, or the rows, of the squares.
pub(crate) struct Lines {
    /// All the squares that come before each line.
    before: [Squares; 16],
    pub(crate) bits_apart: i64,
}

pub(crate) static COLUMNS: Lines = Lines::new(0x0101_0101_0101_0101, 1);
pub(crate) static ROWS: Lines = Lines::new(0xFF, SQUARES);

impl Lines {
    const fn new(first_line: Squares, bits_apart: i64) -> Self {
        let (mut before, mut line) = ([Squares::MAX; 16], 0);
        before[0] = 0;
        while line < SQUARES as usize {
            before[line + 1] = before[line] | first_line << (line as i64 * bits_apart);
            line += 1;
        }
        Self { before, bits_apart }
    }

    #[inline(always)]
    pub(crate) fn from(&self, first: i64) -> Squares {
        !self.before[first as usize % 16]
    }

    #[inline(always)]
    pub(crate) fn up_to(&self, last: i64) -> Squares {
        self.before[last as usize % 8 + 1]
    }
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
        let from_first_band = COLUMNS.up_to(7 - x as i64 % 8);
        band(x / 8) >> (x % 8) & from_first_band | band(x / 8 + 1) << (8 - x % 8) & !from_first_band
    }
}
