//! Finding the targets near a shot.
//!
//! Each target is filed under every cell that it covers when grown by the reach of a usual shot.
//! Such a shot then looks only in the cell of its own centre.

use alloc::vec::Vec;

use super::flight::Flight;
use super::patch::{Cells, Patch};
use super::roster::Roster;
use crate::radix::at_least;
use crate::tuning::greater;
use crate::{Bounds, MAX_COORDINATE};

/// Up to this many targets, testing each against all the shots beats a grid.
pub(super) const FEW_TARGETS: usize = 6;

/// Filing a target under one cell costs about as much as testing it against this many shots.
const SHOTS_PER_CELL: u64 = 12;

/// Cells grow until a target has no more than this many on average.
const CELLS_PER_TARGET: u64 = 16;

/// The reach up to which a shot's motion is surely in range.
pub(super) const MOST_REACH: f32 = MAX_COORDINATE / 4.0;

/// One target in the list of a cell. A `next` of 0 ends the list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub(super) target: u32,
    pub(super) next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Index {
    /// One for each target.
    pub(super) patches: Vec<Patch>,
    /// The targets that are not in the grid, but are tested against every shot.
    pub(super) unfiled: Vec<u32>,
    /// Holds all of those.
    pub(super) unfiled_area: Patch,
    /// A shot of greater reach has to look in more than one cell.
    pub(super) usual_reach: f32,
    pub(super) cells: Cells,
    /// A bit for each cell that has a list. The length is a power of two, and cells beyond it wrap
    /// round. It is empty if no target is filed.
    pub(super) occupied: Vec<u32>,
    /// The first link of each of those lists.
    pub(super) heads: Vec<Link>,
    /// The links that follow.
    pub(super) links: Vec<Link>,
    /// The first and last cell of each filed target.
    filed: Vec<(u32, [[u32; 2]; 2])>,
}

fn count([first, last]: [[u32; 2]; 2]) -> u64 {
    u64::from(last[0] - first[0] + 1) * u64::from(last[1] - first[1] + 1)
}

impl Index {
    pub(super) fn build(&mut self, roster: &Roster, shots: usize, usual_reach: f32) {
        self.usual_reach = usual_reach;
        self.patches.clear();
        self.unfiled.clear();
        self.occupied.clear();
        let (mut all, mut size_bits) = (None::<Bounds>, 0);
        for target in 0..roster.briefs.len() as u32 {
            let area = roster.mark(target).area();
            let patch = area.map_or(Patch::NOWHERE, Patch::around);
            self.patches.push(patch);
            if let Some(area) = area {
                all = Some(all.map_or(area, |all| all.union(area)));
                size_bits += patch
                    .reach
                    .map(|it| u64::from((it + usual_reach).to_bits()))
                    .iter()
                    .sum::<u64>();
                self.unfiled.push(target);
            }
        }
        if let Some(all) = all.filter(|_| self.unfiled.len() > FEW_TARGETS) {
            // A float's bits are about its logarithm, so this is a mean that giants do not sway.
            let typical_reach =
                f32::from_bits((size_bits / (2 * self.unfiled.len() as u64)) as u32);
            let entries =
                self.lay_out(Patch::around(all), greater(typical_reach * 1.25, 4.0), shots);
            self.file(entries);
        }
        let areas = self.unfiled.iter().filter_map(|&target| roster.mark(target).area());
        self.unfiled_area = areas.reduce(Bounds::union).map_or(Patch::NOWHERE, Patch::around);
    }

    /// Chooses the cells and the targets that are worth filing, and counts the links for them.
    fn lay_out(&mut self, all: Patch, mut side: f32, shots: usize) -> usize {
        let most = (CELLS_PER_TARGET * self.unfiled.len() as u64).min(u32::MAX.into());
        loop {
            self.cells = Cells::over(all.corners(self.usual_reach), side);
            self.filed.clear();
            let mut links = 0;
            for &target in &self.unfiled {
                let [low, high] = self.patches[target as usize].corners(self.usual_reach);
                let range = [self.cells.of(low), self.cells.of(high)];
                if count(range) <= shots as u64 / SHOTS_PER_CELL {
                    links += count(range);
                    self.filed.push((target, range));
                }
            }
            if links < most {
                let mut filed = self.filed.iter().peekable();
                self.unfiled.retain(|&target| filed.next_if(|it| it.0 == target).is_none());
                return links as usize;
            }
            side *= 2.0;
        }
    }

    fn file(&mut self, links: usize) {
        if links == 0 {
            return;
        }
        let [columns, rows] = self.cells.counts().map(u64::from);
        let length = (columns * rows).min(4 * links as u64).next_power_of_two().clamp(32, 1 << 30);
        if length < columns * rows {
            // The golden section keeps the rows that wrap round from falling on each other.
            self.cells.stride = ((length * 0x9E37_79B9) >> 32) as u32 | 1;
        }
        self.occupied.resize(length as usize / 32, 0);
        let (occupied, stride, mut used) = (&mut self.occupied[..], self.cells.stride, 0);
        let heads = at_least(&mut self.heads, length as usize);
        let links = at_least(&mut self.links, links + 2);
        for &(target, [first, last]) in &self.filed {
            for row in first[1]..last[1] + 1 {
                for column in first[0]..last[0] + 1 {
                    let place =
                        row.wrapping_mul(stride).wrapping_add(column) as usize & (heads.len() - 1);
                    let was_occupied = occupied[place / 32] >> (place % 32) & 1;
                    occupied[place / 32] |= 1 << (place % 32);
                    links[used as usize + 1] = heads[place];
                    used += was_occupied;
                    heads[place] = Link { target, next: used * was_occupied };
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn has_grid(&self) -> bool {
        !self.occupied.is_empty()
    }

    /// Replaces `near` with the targets that the patch of a usual shot meets, in order. `first` is
    /// the first of them in its cell's list.
    #[inline(always)]
    pub(super) fn search_on(&self, patch: &Patch, first: Option<Link>, near: &mut Vec<u32>) {
        near.clear();
        near.extend(self.unfiled.iter().filter(|&&it| patch.meets(&self.patches[it as usize])));
        if let Some(first) = first {
            near.push(first.target);
            self.follow(patch, self.after(first), near);
        }
        tidy(near);
    }

    /// Replaces `near` with the targets that any shot may meet, in order.
    pub(super) fn search(&self, flight: &Flight, near: &mut Vec<u32>) {
        let patch = Patch::around(flight.bounds.swept(flight.by));
        let is_near = |&target: &u32| patch.meets(&self.patches[target as usize]);
        near.clear();
        near.extend(self.unfiled.iter().copied().filter(is_near));
        if !self.has_grid() {
            return;
        }
        let [first, last] = patch.corners(-self.usual_reach).map(|corner| self.cells.of(corner));
        if count([first, last]) > 1 + self.filed.len() as u64 / 4 {
            near.extend(self.filed.iter().map(|it| it.0).filter(is_near));
        } else {
            for row in first[1]..last[1] + 1 {
                for column in first[0]..last[0] + 1 {
                    let cell = row.wrapping_mul(self.cells.stride).wrapping_add(column);
                    self.follow(&patch, self.head(cell), near);
                }
            }
        }
        tidy(near);
    }

    /// `cell` is a column plus a row times the stride.
    #[inline(always)]
    fn head(&self, cell: u32) -> Option<Link> {
        let place = cell as usize & (32 * self.occupied.len() - 1);
        (self.occupied[place / 32] >> (place % 32) & 1 == 1).then(|| self.heads[place])
    }

    #[inline(always)]
    fn after(&self, link: Link) -> Option<Link> {
        (link.next != 0).then(|| self.links[link.next as usize])
    }

    #[inline(always)]
    fn follow(&self, patch: &Patch, mut next: Option<Link>, near: &mut Vec<u32>) {
        while let Some(link) = next {
            if patch.meets(&self.patches[link.target as usize]) {
                near.push(link.target);
            }
            next = self.after(link);
        }
    }
}

#[inline(always)]
fn tidy(near: &mut Vec<u32>) {
    if near.len() > 1 {
        near.sort_unstable();
        near.dedup();
    }
}
