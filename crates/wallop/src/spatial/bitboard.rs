//! Eight by eight cells as one word, so that a box is tested against them all at once.

/// Eight rows of eight cells, a bit for each, with the top row in the lowest byte.
pub(crate) type Bitboard = u64;

/// How many columns and rows of [`Bitboard`] there are.
pub(crate) const SQUARES: i64 = 8;

/// The columns, or the rows, of the squares.
pub(crate) struct BoardLines {
    /// All the squares that come before each line.
    before: [Bitboard; 16],
    pub(crate) bits_apart: i64,
}

pub(crate) static COLUMNS: BoardLines = BoardLines::new(0x0101_0101_0101_0101, 1);

pub(crate) static ROWS: BoardLines = BoardLines::new(0xFF, SQUARES);

impl BoardLines {
    const fn new(first_line: Bitboard, bits_apart: i64) -> Self {
        let (mut before, mut line) = ([Bitboard::MAX; 16], 0);
        before[0] = 0;
        while line < SQUARES as usize {
            before[line + 1] = before[line] | first_line << (line as i64 * bits_apart);
            line += 1;
        }
        Self { before, bits_apart }
    }

    #[inline(always)]
    pub(crate) fn from(&self, first: i64) -> Bitboard {
        !self.before[first as usize % 16]
    }

    #[inline(always)]
    pub(crate) fn up_to(&self, last: i64) -> Bitboard {
        self.before[last as usize % 8 + 1]
    }
}
