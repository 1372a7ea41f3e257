//! A copy of some of a mask's pixels, in which a look at one needs no search for its chunk.

use core::ops::RangeInclusive;

use super::Mask;
use super::chunk::SIDE;
use super::pieces::runs;
use crate::math::Units;

const HEIGHT: usize = 128;

/// Some rows of one column of chunks, and what lies round them.
pub(super) struct Patch {
    /// The column before its own, its own, and the one after.
    words: [[u64; HEIGHT]; 3],
    /// The pixel that is first in those.
    origin: Units,
    rows: usize,
}

impl Patch {
    /// How many more rows it has above and below.
    pub(super) const MARGIN: usize = 16;
    /// The most rows of its own.
    pub(super) const ROWS: usize = HEIGHT - 2 * Self::MARGIN;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { words: [[0; HEIGHT]; 3], origin: Units::ZERO, rows: 0 }
    }

    pub(super) fn load(&mut self, mask: &Mask, column: i64, rows: RangeInclusive<i64>) {
        let top = rows.start() - Self::MARGIN as i64;
        (self.origin, self.rows) = (Units::new((column - 1) * SIDE, top), rows.count());
        for (column, words) in (column - 1..).zip(&mut self.words) {
            let (mut y, mut rest) = (top, &mut words[..self.rows + 2 * Self::MARGIN]);
            while !rest.is_empty() {
                let first = y.rem_euclid(SIDE) as usize;
                let (part, others) = rest.split_at_mut(rest.len().min(SIDE as usize - first));
                let stored = mask.chunk_rows(column, y).get(first..).unwrap_or_default();
                let (copied, clear) = part.split_at_mut(stored.len().min(part.len()));
                copied.copy_from_slice(&stored[..copied.len()]);
                clear.fill(0);
                (y, rest) = (y + part.len() as i64, others);
            }
        }
    }

    /// Beyond the margin, the answer is that for some other pixel.
    #[inline(always)]
    pub(super) fn get(&self, pixel: Units) -> bool {
        let Units { x, y } = pixel - self.origin;
        let word = self.words.get(x as usize / SIDE as usize).map(|it| it[y as usize % HEIGHT]);
        word.is_some_and(|word| word >> (x & (SIDE - 1)) & 1 == 1)
    }

    /// Visits each clear pixel of its own rows, among the bits of `window`, that has a set one beside it and
    /// another above or below. They come with the way to those two.
    #[inline(always)]
    pub(super) fn inner_corners(&self, window: u64, mut visit: impl FnMut(Units, Units)) {
        let [before, own, after] = &self.words;
        let rows = own[Self::MARGIN - 1..][..self.rows + 2].array_windows();
        for (row, &[above, word, below]) in (Self::MARGIN..).zip(rows) {
            if (above | below) & !word & window == 0 {
                continue;
            }
            let (left, right) = (word << 1 | before[row] >> 63, word >> 1 | after[row] << 63);
            for (wall, walls) in [(-1, left), (1, right)] {
                for (floor, floors) in [(-1, above), (1, below)] {
                    for [x, _] in runs(walls & floors & !word & window, u64::MAX) {
                        visit(
                            self.origin + Units::new(SIDE + x, row as i64),
                            Units::new(wall, floor),
                        );
                    }
                }
            }
        }
    }
}
