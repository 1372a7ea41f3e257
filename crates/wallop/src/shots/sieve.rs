//! Ruling out most of a block of shots, without a branch for each.

use core::ops::BitOr;

use super::index::Index;
use super::patch::{Cells, Patch, swept};
use super::shot::Sketch;
use crate::MAX_COORDINATE;
use crate::lanes::{LANES, Lanes, Signs, each, load};

/// How many shots are sieved together. All that is kept on them fits the nearest cache.
pub(super) const BLOCK: usize = 256;

/// What stays within this, by the reckoning of floats, is surely in range.
const SAFE: f32 = MAX_COORDINATE - 4.0;

/// An x and a y for each shot. The axes are treated alike, so they can share a vector.
type Column<T> = [[T; 2]; BLOCK];

/// Some of a block's shots. Each has two bits, as it has two lanes, and counts if the first is set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kept([u64; BLOCK / 32]);

impl Kept {
    #[inline(always)]
    pub(super) fn keep_if(&mut self, shot: usize, is_kept: bool) {
        self.0[shot % BLOCK / 32] |= u64::from(is_kept) << (shot % 32 * 2);
    }

    #[inline(always)]
    pub(super) fn has(&self, shot: usize) -> bool {
        self.0[shot % BLOCK / 32] >> (shot % 32 * 2) & 1 == 1
    }

    /// In order.
    #[inline(always)]
    pub(super) fn list(self, room: &mut [u8; BLOCK]) -> &[u8] {
        let mut count = 0;
        for (word, bits) in self.0.iter().enumerate() {
            let mut bits = bits & 0x5555_5555_5555_5555;
            while bits != 0 {
                room[count % BLOCK] = (word * 32 + bits.trailing_zeros() as usize / 2) as u8;
                (bits, count) = (bits & (bits - 1), count + 1);
            }
        }
        &room[..count]
    }
}

impl BitOr for Kept {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Block {
    centers: Column<f32>,
    motions: Column<f32>,
    reaches: Column<f32>,
    cells: Column<u32>,
    /// The shots whose cells have targets still to test, each with its link.
    pending: Column<u32>,
    near: [u8; BLOCK],
}

impl Default for Block {
    fn default() -> Self {
        let (floats, numbers) = ([[0.0; 2]; BLOCK], [[0; 2]; BLOCK]);
        let (centers, motions, reaches) = (floats, floats, floats);
        Self { centers, motions, reaches, cells: numbers, pending: numbers, near: [0; BLOCK] }
    }
}

#[inline(always)]
fn signs(test: impl Fn(usize) -> bool) -> Signs {
    each(|lane| -i32::from(test(lane)))
}

impl Block {
    #[inline(always)]
    pub(super) fn set(&mut self, shot: usize, Sketch { center, by, reach }: Sketch) {
        let shot = shot % BLOCK;
        (self.centers[shot], self.motions[shot], self.reaches[shot]) = (center, by, reach);
    }

    #[inline(always)]
    pub(super) fn patch(&self, shot: usize) -> Patch {
        let shot = shot % BLOCK;
        let (center, by, reach) = (self.centers[shot], self.motions[shot], self.reaches[shot]);
        Patch::along(Sketch { center, by, reach })
    }

    /// The centres and reaches of the patches, in the lanes from `first` on.
    #[inline(always)]
    fn patches(&self, first: usize) -> ([f32; LANES], [f32; LANES]) {
        let centers = load(self.centers.as_flattened(), first);
        let motions = load(self.motions.as_flattened(), first);
        let reaches = load(self.reaches.as_flattened(), first);
        let patch = |lane: usize| swept(centers[lane], motions[lane], reaches[lane]);
        (each(|lane| patch(lane).0), each(|lane| patch(lane).1))
    }

    /// The shots that are of unusual reach or may be unsound, and those that may meet a target.
    #[inline(always)]
    pub(super) fn sieve(&mut self, lanes: impl Lanes, index: &Index) -> [Kept; 2] {
        let (mut unusual, mut near) = ([0; BLOCK / 4], [0; BLOCK / 4]);
        let (area, usual_reach) = (index.unfiled_area, index.usual_reach);
        for chunk in 0..BLOCK / 4 {
            let (centers, reaches) = self.patches(chunk * LANES);
            let meeting = |patch: &Patch| {
                let axes = lanes.passed(signs(|lane| {
                    (centers[lane] - patch.center[lane % 2]).abs()
                        <= reaches[lane] + patch.reach[lane % 2]
                }));
                axes & axes >> 1 & 0x55
            };
            let usual = lanes.passed(signs(|lane| {
                (centers[lane].abs() + reaches[lane] < SAFE) & (reaches[lane] <= usual_reach)
            }));
            if usual != 0xFF {
                unusual[chunk] = !(usual & usual >> 1) as u8;
            }
            if meeting(&area) != 0 {
                for &target in &index.unfiled {
                    near[chunk] |= meeting(&index.patches[target as usize]) as u8;
                }
            }
        }
        let kept = |bytes: [u8; BLOCK / 4]| {
            Kept(core::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
        };
        let mut near = kept(near);
        if !index.heads.is_empty() {
            self.find_cells(&index.cells);
            self.look_up(index, &mut near);
        }
        [kept(unusual), near]
    }

    /// Finds each shot's column, and its row times the stride.
    #[inline(always)]
    pub(super) fn find_cells(&mut self, cells: &Cells) {
        let (cells, factors) = (*cells, [1, cells.stride]);
        for first in (0..2 * BLOCK).step_by(LANES) {
            let (centers, _) = self.patches(first);
            let lines =
                each(|lane| cells.line(lane % 2, centers[lane]).wrapping_mul(factors[lane % 2]));
            self.cells.as_flattened_mut()[first..first + LANES].copy_from_slice(&lines);
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, shot: usize) -> u32 {
        let [column, row] = self.cells[shot % BLOCK];
        column.wrapping_add(row)
    }

    /// Goes down the lists of all the shots' cells in step, so that their loads overlap.
    #[inline(always)]
    fn look_up(&mut self, index: &Index, kept: &mut Kept) {
        let (mut pending, mut near) = (0, 0);
        for shot in 0..BLOCK {
            let head = index.head(self.cell(shot));
            self.pending[pending % BLOCK] = [shot as u32, head];
            pending += usize::from(head != 0);
        }
        while pending > 0 {
            for place in 0..core::mem::take(&mut pending) {
                let [shot, link] = self.pending[place % BLOCK];
                let link = index.links[link as usize];
                let meets = self.patch(shot as usize).meets(&index.patches[link.target as usize]);
                self.near[near % BLOCK] = shot as u8;
                near += usize::from(meets);
                self.pending[pending % BLOCK] = [shot, link.next];
                pending += usize::from(!meets & (link.next != 0));
            }
        }
        self.near[..near].iter().for_each(|&shot| kept.keep_if(shot.into(), true));
    }
}
