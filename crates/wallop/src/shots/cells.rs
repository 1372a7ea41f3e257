//! A grid over floats, and where a box lies within one of its cells.
//!
//! A coordinate becomes a count of *steps*, of which a cell has 64. A greater coordinate never has
//! a lesser count, so boxes that meet in floats also meet in steps, whatever was rounded.

use super::cull_box::CullBox;
use crate::math::{greater, lesser};

const STEP_BITS: u32 = 6;
const LAST_STEP: u32 = (1 << STEP_BITS) - 1;

/// Added to this, a lesser float is rounded to a whole number, which is left in the lowest bits.
pub(super) const NO_FRACTION: f32 = (1 << 23) as f32;

/// The most columns or rows, as a float cannot count more steps.
pub(super) const MOST_LINES: u32 = NO_FRACTION as u32 >> STEP_BITS;

/// Square cells over an area, within a rim of cells that hold all that lies outside it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    /// The top-left corner of the first cell.
    pub(super) origin: [f32; 2],
    steps_per_pixel: f32,
    last_step: [f32; 2],
    /// How far apart two rows are in a table.
    pub(super) stride: u32,
}

impl Cells {
    pub(super) fn over([low, high]: [[f32; 2]; 2], side: f32) -> Self {
        let counts = [0, 1].map(|axis| ((high[axis] - low[axis]) / side) as u32 + 3);
        let counts = counts.map(|count| count.min(MOST_LINES));
        Self {
            origin: low.map(|low| low - side),
            steps_per_pixel: (1 << STEP_BITS) as f32 / side,
            last_step: counts.map(|count| ((count << STEP_BITS) - 1) as f32),
            stride: counts[0],
        }
    }

    /// How many columns and rows there are.
    pub(super) fn counts(&self) -> [u32; 2] {
        self.last_step.map(|last| (last as u32 + 1) >> STEP_BITS)
    }

    #[inline(always)]
    pub(super) fn steps(&self, point: [f32; 2]) -> Steps {
        let on = |axis: usize| {
            let steps = (point[axis] - self.origin[axis]) * self.steps_per_pixel;
            let steps = lesser(self.last_step[axis], greater(0.0, steps));
            (steps + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
        };
        Steps([on(0), on(1)])
    }

    /// The place of a column and a row in a table.
    #[inline(always)]
    pub(super) fn number(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column)
    }

    /// The cell that holds the top-left corner of `cull_box`, and how the cull box lies to that
    /// cell.
    #[inline(always)]
    pub(super) fn locate(&self, cull_box: CullBox) -> (u32, Footprint) {
        let [low, high] = cull_box.corners();
        let (low, high) = (self.steps(low), self.steps(high));
        let on = |axis: usize| {
            let (low, high) = (low.0[axis] as i32, high.0[axis] as i32);
            let end = (high - (low & !(LAST_STEP as i32))).clamp(0, FARTHEST.into());
            end as u32 | (!low as u32 & LAST_STEP) << 8
        };
        (self.number(low.cell()), Footprint(on(0) | on(1) << 16))
    }
}

/// A point, from the corner of a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steps([u32; 2]);

impl Steps {
    /// Its column and row.
    #[inline(always)]
    pub(super) fn cell(self) -> [u32; 2] {
        [self.0[0] >> STEP_BITS, self.0[1] >> STEP_BITS]
    }
}

/// All that is this many steps or more from the start of a cell counts as one place.
const FARTHEST: u8 = 126;

/// A box that starts in some cell, as two bytes for each axis: how far past the start of the cell
/// it ends, and how far before the end of the cell it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footprint(u32);

/// The least that each byte of a [`Footprint`] must be for it to meet any of a cell's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Threshold(u32);

impl Threshold {
    pub(super) const EMPTY: Self = Self(u32::from_le_bytes([FARTHEST + 1; 4]));

    /// For the box from `low` to `high`, which does not end before `cell` begins.
    #[inline(always)]
    pub(super) fn of([low, high]: [Steps; 2], cell: [u32; 2]) -> Self {
        let on = |axis: usize| {
            let start = cell[axis] << STEP_BITS;
            let begins = low.0[axis].saturating_sub(start).min(FARTHEST.into());
            begins | (start + LAST_STEP).saturating_sub(high.0[axis]) << 8
        };
        Self(on(0) | on(1) << 16)
    }

    /// The lesser of each byte.
    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        let takes_other = (at_least(self.0, other.0) >> 7) * 0xFF;
        Self(self.0 & !takes_other | other.0 & takes_other)
    }

    #[inline(always)]
    pub(super) fn is_reached_by(self, Footprint(bytes): Footprint) -> bool {
        at_least(bytes, self.0) == TOP_BITS
    }
}

const TOP_BITS: u32 = 0x8080_8080;

/// Compares four numbers of seven bits. A byte that is too low has to borrow its own top bit, so
/// it loses that and leaves its neighbours alone.
#[inline(always)]
fn at_least(bytes: u32, least: u32) -> u32 {
    ((bytes | TOP_BITS) - least) & TOP_BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_reaches_the_threshold_of_all_that_it_meets_and_of_little_else() {
        let mut random = fastrand::Rng::with_seed(1);
        let cells = Cells::over([[-50.0; 2], [50.0; 2]], 23.7);
        // Quarters of a pixel make many boxes touch exactly, and some lie beyond the rim.
        let mut cull_box = || CullBox {
            center: [(); 2].map(|()| random.i32(-280..280) as f32 / 4.0),
            reach: [(); 2].map(|()| random.i32(0..80) as f32 / 4.0),
        };
        let (mut met, mut missed, mut kept) = (0, 0, 0);
        for _ in 0..50_000 {
            let (shot, target, other) = (cull_box(), cull_box(), cull_box());
            let (cell, footprint) = (cells.steps(shot.corners()[0]).cell(), cells.locate(shot).1);
            let [own, others] = [target, other].map(|it| {
                let corners = it.corners().map(|corner| cells.steps(corner));
                let is_filed = (0..2).all(|axis| cell[axis] <= corners[1].cell()[axis]);
                if is_filed { Threshold::of(corners, cell) } else { Threshold::EMPTY }
            });
            assert!(!Threshold::EMPTY.is_reached_by(footprint));
            if shot.meets(&target) {
                let with_others = [own, own.or(others), others.or(own)];
                assert!(with_others.iter().all(|it| it.is_reached_by(footprint)), "{shot:?}");
                met += 1;
            } else if own != Threshold::EMPTY {
                (missed, kept) = (missed + 1, kept + u32::from(own.is_reached_by(footprint)));
            }
        }
        assert!(met > 3000 && kept < missed / 2, "{met} met, and {kept} of {missed} were kept");
    }
}
