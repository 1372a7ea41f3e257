//! Ruling out most of a block of shots, without a branch for each.

use core::ops::BitOr;

use super::index::{Index, Link};
use super::patch::{Cells, Patch, Sketch, swept};
use crate::MAX_COORDINATE;
use crate::lanes::{Floats, LANES, Lanes, each, load};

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
    fn from_bytes(bytes: [u8; BLOCK / 4]) -> Self {
        Self(core::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, shot: usize) {
        self.0[shot % BLOCK / 32] |= 1 << (shot % 32 * 2);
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

/// The shots of a block that need an exact look, by the reason.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sieved {
    /// Of more than the usual reach, or perhaps unsound.
    pub(super) unusual: Kept,
    pub(super) near_filed: Kept,
    pub(super) near_unfiled: Kept,
    pub(super) near_terrain: Kept,
}

#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Block {
    centers: Column<f32>,
    motions: Column<f32>,
    reaches: Column<f32>,
    /// Each shot's column, and its row times the stride: in the index, and in the clearing.
    cells: [Column<u32>; 2],
    /// The links that are being tested.
    links: [Link; BLOCK],
    /// For a shot that is near a filed target, the first link that it met.
    pub(super) met: [Link; BLOCK],
}

impl Default for Block {
    fn default() -> Self {
        let [centers, motions, reaches] = [[[0.0; 2]; BLOCK]; 3];
        Self {
            centers,
            motions,
            reaches,
            cells: [[[0; 2]; BLOCK]; 2],
            links: [Link::default(); BLOCK],
            met: [Link::default(); BLOCK],
        }
    }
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

    #[inline(always)]
    fn index_cell(&self, shot: usize) -> u32 {
        let [column, row] = self.cells[0][shot % BLOCK];
        column.wrapping_add(row)
    }

    #[inline(always)]
    pub(super) fn clearing_cell(&self, shot: usize) -> u32 {
        let [column, row] = self.cells[1][shot % BLOCK];
        column.wrapping_add(row)
    }

    /// The centres and reaches of the patches of four shots.
    #[inline(always)]
    fn patches<L: Lanes>(&self, lanes: L, four: usize) -> (L::Floats, L::Floats) {
        let centers = lanes.floats(load(self.centers.as_flattened(), four * LANES));
        let motions = lanes.floats(load(self.motions.as_flattened(), four * LANES));
        let reaches = lanes.floats(load(self.reaches.as_flattened(), four * LANES));
        swept(
            centers,
            motions,
            reaches,
            #[inline(always)]
            |it: L::Floats| it.magnitude(),
        )
    }

    /// Leaves `near_terrain` to the caller, but finds the cells of the `clearing` for it.
    #[inline(always)]
    pub(super) fn sieve(
        &mut self,
        lanes: impl Lanes,
        index: &Index,
        clearing: Option<&Cells>,
    ) -> Sieved {
        let (mut unusual, mut near) = ([0; BLOCK / 4], [0; BLOCK / 4]);
        let (safe, usual_reach) = (lanes.pairs([SAFE; 2]), lanes.pairs([index.usual_reach; 2]));
        let area = index.unfiled_area;
        for four in 0..BLOCK / 4 {
            let patches @ (centers, reaches) = self.patches(lanes, four);
            let usual =
                (centers.magnitude() + reaches).at_most(safe) & reaches.at_most(usual_reach);
            if usual != 0xFF {
                unusual[four] = !(usual & usual >> 1) as u8;
            }
            if meeting(lanes, patches, &area) != 0 {
                for &target in &index.unfiled {
                    near[four] |= meeting(lanes, patches, &index.patches[target as usize]);
                }
            }
        }
        let (mut near_filed, near_terrain) = (Kept::default(), Kept::default());
        if index.has_grid() {
            self.find_cells(lanes, 0, index.cells);
            near_filed = self.look_up(lanes, index);
        }
        if let Some(&cells) = clearing {
            self.find_cells(lanes, 1, cells);
        }
        let [unusual, near_unfiled] = [unusual, near].map(Kept::from_bytes);
        Sieved { unusual, near_filed, near_unfiled, near_terrain }
    }

    #[inline(always)]
    fn find_cells(&mut self, lanes: impl Lanes, grid: usize, cells: Cells) {
        for four in 0..BLOCK / 4 {
            let lines = cells.of_four(lanes, self.patches(lanes, four).0);
            self.cells[grid].as_flattened_mut()[four * LANES..][..LANES].copy_from_slice(&lines);
        }
    }

    /// Goes down the lists of all the shots' cells in step, and in short loops, so that many loads
    /// are under way at once.
    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, index: &Index) -> Kept {
        let (occupied, patches) = (&index.occupied[..], &index.patches[..]);
        let heads = &index.heads[..32 * occupied.len()];
        let (mut pending, mut near, mut count, mut near_count) = ([0; BLOCK], [0; BLOCK], 0, 0);
        for first in (0..BLOCK).step_by(LANES) {
            let signs = each(|lane| {
                let cell = self.index_cell(first + lane) as usize;
                (occupied[(cell / 32) & (occupied.len() - 1)] << (!cell % 32)) as i32
            });
            let (shots, more) = lanes.packed(each(|lane| (first + lane) as u32), signs);
            pending[count..count + LANES].copy_from_slice(&shots);
            count += more;
        }
        for (place, &shot) in pending[..count].iter().enumerate() {
            self.links[place % BLOCK] =
                heads[self.index_cell(shot as usize) as usize & (heads.len() - 1)];
        }
        while count > 0 {
            let mut meetings = [false; BLOCK];
            for ((meets, &shot), link) in
                meetings.iter_mut().zip(&pending[..count]).zip(&self.links)
            {
                *meets = self.patch(shot as usize).meets(&patches[link.target as usize]);
            }
            for (place, meets) in meetings[..core::mem::take(&mut count)].iter().enumerate() {
                let (shot, link) = (pending[place], self.links[place]);
                self.met[shot as usize % BLOCK] = link;
                (near[near_count % BLOCK], pending[count % BLOCK]) = (shot as u8, shot);
                self.links[count % BLOCK] = link;
                near_count += usize::from(*meets);
                count += usize::from(!meets & (link.next != 0));
            }
            self.links[..count].iter_mut().for_each(|link| *link = index.links[link.next as usize]);
        }
        let mut kept = Kept::default();
        near[..near_count].iter().for_each(|&shot| kept.keep(shot.into()));
        kept
    }
}

/// Those of four shots' patches that meet `other`, as a byte of [`Kept`].
#[inline(always)]
fn meeting<L: Lanes>(lanes: L, (centers, reaches): (L::Floats, L::Floats), other: &Patch) -> u8 {
    let apart = (centers - lanes.pairs(other.center)).magnitude();
    let axes = apart.at_most(reaches + lanes.pairs(other.reach));
    (axes & axes >> 1 & 0x55) as u8
}
