//! The actor along one axis, among the squares of a board or the boxes of a list.

use super::BoxSet;
use crate::spatial::{BoardLines, COLUMNS, GridAxis, ROWS};

/// An actor's extent along one axis, as it lies among some boxes. No end is moved out of the area that those
/// were found in. A set may have bits for what is no box.
pub(crate) trait Extent: Copy {
    fn size(self) -> i64;

    /// Those that reach past its low end, were that moved `by`.
    fn ending_after(self, by: i64) -> BoxSet;

    /// Those that begin before its high end, were that moved `by`.
    fn beginning_before(self, by: i64) -> BoxSet;

    /// How far it can go in the direction of `by` until it meets one of `boxes`, which are all in its way.
    fn gap(self, by: i64, boxes: BoxSet) -> i64;

    /// Those that it overlaps, with its ends moved by this much.
    #[inline(always)]
    fn overlapped(self, low: i64, high: i64) -> BoxSet {
        self.ending_after(low) & self.beginning_before(high)
    }

    #[inline(always)]
    fn swept(self, by: i64) -> BoxSet {
        self.overlapped(by.min(0), by.max(0))
    }

    /// Those that begin just at its high end, were that moved `by`.
    #[inline(always)]
    fn beginning_at_end(self, by: i64) -> BoxSet {
        self.beginning_before(by + 1) & !self.beginning_before(by)
    }

    /// As much of `by` as stops short of `boxes`, which are all in its way.
    #[inline(always)]
    fn clamp(self, by: i64, boxes: BoxSet) -> i64 {
        if boxes == 0 { by } else { self.gap(by, boxes) }
    }
}

/// In units from the edge of a board, whose squares are the boxes.
#[derive(Clone, Copy)]
pub(crate) struct OnBoard<'a, const IS_X: bool> {
    pub(crate) axis: &'a GridAxis,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl<const IS_X: bool> OnBoard<'_, IS_X> {
    const LINES: &'static BoardLines = if IS_X { &COLUMNS } else { &ROWS };
}

impl<const IS_X: bool> Extent for OnBoard<'_, IS_X> {
    #[inline(always)]
    fn size(self) -> i64 {
        self.high - self.low
    }

    #[inline(always)]
    fn ending_after(self, by: i64) -> BoxSet {
        Self::LINES.from(self.axis.nearby_cell_of(self.low + by))
    }

    #[inline(always)]
    fn beginning_before(self, by: i64) -> BoxSet {
        Self::LINES.up_to(self.axis.nearby_cell_of(self.high + by - 1))
    }

    #[inline(always)]
    fn gap(self, by: i64, boxes: BoxSet) -> i64 {
        let in_one_row =
            || boxes.to_le_bytes().into_iter().fold(0, |all, row| all | u64::from(row));
        let (lines, bits_per_line) =
            (if IS_X { in_one_row() } else { boxes }, Self::LINES.bits_apart);
        if by < 0 {
            (i64::from(lines.ilog2()) / bits_per_line + 1) * self.axis.cell - self.low
        } else {
            i64::from(lines.trailing_zeros()) / bits_per_line * self.axis.cell - self.high
        }
    }
}

/// Among up to eight boxes, each of which has the lowest bit of a byte in a set.
///
/// Their sides are kept four to a word, in lanes of 16 bits whose top bit is clear. So a subtraction compares four.
#[derive(Clone, Copy)]
pub(crate) struct InList {
    size: i64,
    /// How far each begins from the high end, plus [`REACH`](Self::REACH). Even boxes are in the first word.
    begins: [u64; 2],
    /// The same for where each ends, from the low end.
    ends: [u64; 2],
}

impl InList {
    pub(crate) const MOST: usize = 8;
    /// No end may be moved as far as this.
    pub(crate) const REACH: i64 = 1 << 14;
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    const TOP_BITS: u64 = Self::EACH_LANE << 15;

    #[inline(always)]
    pub(crate) fn new(size: i64) -> Self {
        Self { size, begins: [0; 2], ends: [0; 2] }
    }

    #[inline(always)]
    pub(crate) fn bit(index: usize) -> BoxSet {
        1 << (8 * index)
    }

    /// Those of the first `count` boxes, of which there is at least one.
    #[inline(always)]
    pub(crate) fn first_bits(count: usize) -> BoxSet {
        0x0101_0101_0101_0101 >> (8 * (Self::MOST - count))
    }

    /// That of the lowest bit.
    #[inline(always)]
    pub(crate) fn index(boxes: BoxSet) -> usize {
        boxes.trailing_zeros() as usize / 8 % Self::MOST
    }

    /// Once for each box, which is near the actor. Its two sides are measured from the low end.
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, [low, high]: [i64; 2]) {
        let in_lane = |side: i64| ((side + Self::REACH) as u64) << (index / 2 * 16);
        self.begins[index % 2] |= in_lane((low - self.size).max(-Self::REACH));
        self.ends[index % 2] |= in_lane(high.min(Self::REACH - 1));
    }

    #[inline(always)]
    fn at_least(sides: [u64; 2], least: i64) -> BoxSet {
        let least = (least + Self::REACH) as u64 * Self::EACH_LANE;
        let compared = |word: u64| ((word | Self::TOP_BITS) - least) & Self::TOP_BITS;
        compared(sides[0]) >> 15 | compared(sides[1]) >> 7
    }
}

impl Extent for &InList {
    #[inline(always)]
    fn size(self) -> i64 {
        self.size
    }

    #[inline(always)]
    fn ending_after(self, by: i64) -> BoxSet {
        InList::at_least(self.ends, by + 1)
    }

    #[inline(always)]
    fn beginning_before(self, by: i64) -> BoxSet {
        !InList::at_least(self.begins, by)
    }

    #[inline(always)]
    fn gap(self, by: i64, mut boxes: BoxSet) -> i64 {
        let (mut gap, sides) = (by, if by < 0 { self.ends } else { self.begins });
        while boxes != 0 {
            let index = InList::index(boxes);
            let side = i64::from((sides[index % 2] >> (index / 2 * 16)) as u16) - InList::REACH;
            gap = if by < 0 { gap.max(side) } else { gap.min(side) };
            boxes &= boxes - 1;
        }
        gap
    }
}
