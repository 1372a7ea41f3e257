//! Ruling out most of a block of shots, without a branch for each.
//!
//! Each loop does one thing to whole columns, so that the compiler makes it of vectors.

use core::ops::{BitOr, BitOrAssign};

use super::cells::{Cells, Footprint, Threshold};
use super::cull_box::CullBox;
use super::target_grid::{Link, TargetGrid};
use super::tile_bitmap::{BitmapWord, TileBitmap};
use super::tile_cells::TileCells;
use crate::math::MAX_COORDINATE;
use crate::spatial::{LANES, Lanes, each, load};

/// How many shots are sieved together. All that is kept on them fits the nearest cache.
pub(super) const BLOCK: usize = 256;

/// What stays within this, by the reckoning of floats, is surely in range.
const SAFE: f32 = MAX_COORDINATE - 4.0;

type Column<T> = [T; BLOCK];

/// To load these is quicker than to count them out.
static NUMBERS: Column<u32> = {
    let (mut numbers, mut shot) = ([0; BLOCK], 0);
    while shot < BLOCK {
        numbers[shot] = shot as u32;
        shot += 1;
    }
    numbers
};

/// Why a shot needs an exact look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reasons(u32);

impl Reasons {
    const NONE: Self = Self(0);
    /// It is near the target that [`Block::near_target`] names.
    pub(super) const TARGET: Self = Self(1);
    /// It is near targets that have to be searched for.
    pub(super) const OTHERS: Self = Self(2);
    pub(super) const SCENERY: Self = Self(4);
    /// It has more than the usual reach, or may be unsound.
    pub(super) const UNUSUAL: Self = Self(8);

    #[inline(always)]
    pub(super) fn has_any(self, reasons: Self) -> bool {
        self.0 & reasons.0 != 0
    }

    #[inline(always)]
    pub(super) fn when(self, holds: bool) -> Self {
        Self(self.0 * u32::from(holds))
    }
}

impl BitOr for Reasons {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Reasons {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Some of a block's shots, in order.
#[derive(Debug)]
struct KeptList {
    shots: [u32; BLOCK + LANES],
    count: usize,
}

impl KeptList {
    const EMPTY: Self = Self { shots: [0; BLOCK + LANES], count: 0 };

    #[inline(always)]
    fn choose(&mut self, lanes: impl Lanes, is_chosen: impl Fn(usize) -> bool) {
        let mut count = 0;
        for first in (0..BLOCK / LANES).map(|eight| eight * LANES) {
            let signs = each(|lane| -i32::from(is_chosen(first + lane)));
            let (shots, more) = lanes.packed(load(&NUMBERS, first), signs);
            self.shots[count % BLOCK..][..LANES].copy_from_slice(&shots);
            count += more;
        }
        self.count = count;
    }
}

#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Block {
    centers: [Column<f32>; 2],
    reaches: [Column<f32>; 2],
    pub(super) reasons: Column<Reasons>,
    pub(super) near_target: Column<u32>,
    /// In whichever grid is being asked.
    pub(super) cells: Column<u32>,
    /// The first and last column and row, in whichever tile layer is being asked.
    tiles: [[Column<u32>; 2]; 2],
    /// The two halves of each [`BitmapWord`] on that layer.
    windows: [Column<u32>; 2],
    footprints: Column<Footprint>,
    thresholds: Column<Threshold>,
    /// The links that are being tested, one for each shot of the list.
    links: Column<Link>,
    /// All ones for each of those whose target its shot meets.
    meetings: Column<u32>,
    list: KeptList,
}

impl Default for Block {
    fn default() -> Self {
        Self {
            centers: [[0.0; BLOCK]; 2],
            reaches: [[0.0; BLOCK]; 2],
            reasons: [Reasons::NONE; BLOCK],
            near_target: [0; BLOCK],
            cells: [0; BLOCK],
            tiles: [[[0; BLOCK]; 2]; 2],
            windows: [[0; BLOCK]; 2],
            footprints: [Footprint::default(); BLOCK],
            thresholds: [Threshold::EMPTY; BLOCK],
            links: [Link::default(); BLOCK],
            meetings: [0; BLOCK],
            list: KeptList::EMPTY,
        }
    }
}

impl Block {
    #[inline(always)]
    pub(super) fn fill(&mut self, cull_boxes: impl ExactSizeIterator<Item = CullBox>) {
        let count = cull_boxes.len();
        (0..BLOCK).zip(cull_boxes).for_each(|(shot, cull_box)| self.set(shot, cull_box));
        (count..BLOCK).for_each(|shot| self.set(shot, CullBox::NOWHERE));
    }

    #[inline(always)]
    fn set(&mut self, shot: usize, CullBox { center, reach }: CullBox) {
        [self.centers[0][shot], self.centers[1][shot]] = center;
        [self.reaches[0][shot], self.reaches[1][shot]] = reach;
    }

    #[inline(always)]
    pub(super) fn cull_box(&self, shot: usize) -> CullBox {
        CullBox {
            center: [self.centers[0][shot], self.centers[1][shot]],
            reach: [self.reaches[0][shot], self.reaches[1][shot]],
        }
    }

    /// Gives each shot its reasons, apart from the scenery.
    #[inline(always)]
    pub(super) fn cull(&mut self, lanes: impl Lanes, grid: &TargetGrid) {
        let usual_reach = grid.usual_reach;
        for shot in 0..BLOCK {
            let CullBox { center, reach } = self.cull_box(shot);
            let is_usual = |axis: usize| {
                (center[axis].abs() + reach[axis] <= SAFE) & (reach[axis] <= usual_reach)
            };
            self.reasons[shot] = Reasons::UNUSUAL.when(!(is_usual(0) & is_usual(1)));
        }
        for &target in &grid.unfiled {
            let target = grid.cull_boxes[target as usize];
            for shot in 0..BLOCK {
                self.reasons[shot] |= Reasons::OTHERS.when(self.cull_box(shot).meets(&target));
            }
        }
        if grid.has_grid() {
            self.look_up(lanes, grid);
            self.follow_links(grid);
        }
    }

    /// Lists the shots that reach the threshold of their cell.
    #[inline(always)]
    fn look_up(&mut self, lanes: impl Lanes, grid: &TargetGrid) {
        let (cells, thresholds) = (grid.cells, &grid.thresholds[..]);
        for shot in 0..BLOCK {
            (self.cells[shot], self.footprints[shot]) = cells.locate(self.cull_box(shot));
        }
        for (threshold, &cell) in self.thresholds.iter_mut().zip(&self.cells) {
            *threshold = thresholds[cell as usize & (thresholds.len() - 1)];
        }
        self.list.choose(lanes, |shot| self.thresholds[shot].is_reached_by(self.footprints[shot]));
    }

    /// Goes down the lists of all those shots' cells in step, so that many loads are under way at
    /// once.
    #[inline(always)]
    fn follow_links(&mut self, grid: &TargetGrid) {
        let (cull_boxes, links) = (&grid.cull_boxes[..], &grid.links[..]);
        for (link, &shot) in self.links.iter_mut().zip(&self.list.shots[..self.list.count]) {
            *link = grid.head(self.cells[shot as usize % BLOCK]);
        }
        while self.list.count > 0 {
            let (mut left, count) = (0, self.list.count.min(BLOCK));
            // In one loop with the next, the compiler would branch on each answer.
            for place in 0..count {
                let (shot, link) = (self.list.shots[place] as usize % BLOCK, self.links[place]);
                let meets = self.cull_box(shot).meets(&cull_boxes[link.target as usize]);
                self.meetings[place] = u32::from(meets).wrapping_neg();
            }
            for place in 0..count {
                let (shot, Link { target, next }, meets) = (
                    self.list.shots[place] as usize % BLOCK,
                    self.links[place],
                    self.meetings[place],
                );
                let is_another = self.reasons[shot].has_any(Reasons::TARGET);
                self.reasons[shot].0 |=
                    (Reasons::TARGET | Reasons::OTHERS.when(is_another)).0 & meets;
                self.near_target[shot] = target & meets | self.near_target[shot] & !meets;
                (self.list.shots[left % BLOCK], self.links[left % BLOCK]) =
                    (shot as u32, links[next as usize]);
                left += usize::from(next != 0);
            }
            self.list.count = left;
        }
    }

    /// Adds [`Reasons::SCENERY`] for the shots that are near a tile of one layer.
    #[inline(always)]
    pub(super) fn cull_by_tiles(
        &mut self,
        lanes: impl Lanes,
        cells: &TileCells,
        bitmap: &TileBitmap,
    ) {
        for shot in 0..BLOCK {
            let [columns, rows] = cells.covered_by(self.cull_box(shot).corners());
            [self.tiles[0][0][shot], self.tiles[0][1][shot]] = columns;
            [self.tiles[1][0][shot], self.tiles[1][1][shot]] = rows;
        }
        let ([columns, rows], [offsets, bits]) = (&self.tiles, &mut self.windows);
        let covered =
            |shot: usize| [[columns[0][shot], columns[1][shot]], [rows[0][shot], rows[1][shot]]];
        if bitmap.is_empty() {
            bits.fill(0);
        } else {
            for shot in 0..BLOCK {
                BitmapWord { offset: offsets[shot], bits: bits[shot] } =
                    bitmap.window(covered(shot));
            }
            let filled = offsets;
            filled.iter_mut().for_each(|it| *it = bitmap.load(*it));
            for shot in 0..BLOCK {
                self.reasons[shot] |= Reasons::SCENERY.when(filled[shot] & bits[shot] != 0);
            }
            if bits.iter().fold(true, |all, &it| all & (it != 0)) {
                return;
            }
        }
        self.list.choose(lanes, |shot| (bits[shot] == 0) & cells.reaches_in(covered(shot)));
        for shot in self.list.shots[..self.list.count].iter().map(|&it| it as usize % BLOCK) {
            self.reasons[shot] |= Reasons::SCENERY.when(cells.may_have_tile_in(covered(shot)));
        }
    }

    /// Finds the cell that holds each shot's centre.
    #[inline(always)]
    pub(super) fn place_in(&mut self, cells: Cells) {
        for shot in 0..BLOCK {
            self.cells[shot] = cells.number(cells.steps(self.cull_box(shot).center).cell());
        }
    }

    /// Lists the shots that have any reason, for [`kept`](Self::kept).
    #[inline(always)]
    pub(super) fn keep(&mut self, lanes: impl Lanes) {
        self.list.count = 0;
        if self.reasons.iter().fold(Reasons::NONE, |all, &it| all | it) != Reasons::NONE {
            self.list.choose(lanes, |shot| self.reasons[shot] != Reasons::NONE);
        }
    }

    #[inline(always)]
    pub(super) fn kept(&self) -> &[u32] {
        &self.list.shots[..self.list.count]
    }
}
