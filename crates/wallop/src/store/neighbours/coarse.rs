//! Boxes and areas in few bits, measured from the corner of a neighbour list's area.

use core::ops::Range;

use super::MOST_REACH;
use crate::math::Bounds;

/// A box within a list's area, to the nearest 2 px outward, so that one subtraction tests all four sides.
///
/// Each side has a byte with its top bit clear: left, top, and then right and bottom counted backward.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CoarseBox(u32);

impl CoarseBox {
    const SHIFT: u32 = (2 * MOST_REACH).ilog2() - 7;
    const TOP_BITS: u32 = 0x8080_8080;

    #[inline(always)]
    pub(super) fn of(Bounds { min, max }: Bounds) -> Self {
        let byte = |side: i64| (side >> Self::SHIFT) as u32;
        Self((byte(min.x) | byte(min.y) << 8 | byte(max.x) << 16 | byte(max.y) << 24) ^ 0x7F7F_0000)
    }

    /// Whether none of the other's sides is past the side of this that faces it.
    #[inline(always)]
    pub(super) fn touches(self, other: Self) -> bool {
        let facing = !self.0.rotate_left(16) | Self::TOP_BITS;
        (facing - other.0) & Self::TOP_BITS == Self::TOP_BITS
    }
}

/// An occupancy grid over a list's area: a bit for each square of 8 px, and a word for each row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Occupancy([u32; 32]);

impl Occupancy {
    const SHIFT: u32 = (2 * MOST_REACH / 32).ilog2();

    /// The rows that a box touches, and its bits in each.
    #[inline(always)]
    fn squares(Bounds { min, max }: Bounds) -> (Range<usize>, u32) {
        let line = |side: i64| (side >> Self::SHIFT) as usize % 32;
        (line(min.y)..line(max.y) + 1, u32::MAX << line(min.x) & u32::MAX >> (31 - line(max.x)))
    }

    pub(super) fn fill(&mut self, bounds: Bounds) {
        let (rows, bits) = Self::squares(bounds);
        self.0[rows].iter_mut().for_each(|row| *row |= bits);
    }

    #[inline(always)]
    pub(super) fn touches(&self, bounds: Bounds) -> bool {
        let (rows, bits) = Self::squares(bounds);
        self.0[rows].iter().any(|row| row & bits != 0)
    }
}
