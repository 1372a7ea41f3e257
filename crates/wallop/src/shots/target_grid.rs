//! The broad phase of a batch: a grid of its targets.
//!
//! Each target is filed under every cell that it covers when grown by the reach of a usual bullet: one
//! no faster or larger than most of those sampled. Such a bullet then looks only in the cell of its own
//! top-left corner.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::cells::{Cells, MOST_LINES, Steps, Threshold};
use super::cull_box::CullBox;
use super::flight::Flight;
use super::target_table::TargetTable;
use crate::math::{Bounds, MAX_COORDINATE, Units, greater, to_pixels};
use crate::spatial::at_least;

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
pub(super) struct TargetGrid {
    /// One for each target.
    pub(super) cull_boxes: Vec<CullBox>,
    /// The targets that are not in the grid, but are tested against every shot.
    pub(super) unfiled: Vec<u32>,
    /// A shot of greater reach has to look in more than one cell.
    pub(super) usual_reach: f32,
    pub(super) cells: Cells,
    /// Of a cell, in pixels.
    side: f32,
    /// One for each cell. The length is a power of two, and cells beyond it wrap round. It is empty
    /// if no target is filed.
    pub(super) thresholds: Vec<Threshold>,
    /// The first link of each cell whose threshold is not empty.
    heads: Vec<u32>,
    /// The first is blank. Then each target has one, shared by all the lists that end with it.
    /// The rest belong to one list each.
    pub(super) links: Vec<Link>,
    filed: Vec<Filed>,
}

#[derive(Debug)]
struct Filed {
    target: u32,
    corners: [Steps; 2],
    /// The first and last cell in which a usual shot can start and meet it.
    cells: [[u32; 2]; 2],
}

fn count([first, last]: [[u32; 2]; 2]) -> u64 {
    u64::from(last[0] - first[0] + 1) * u64::from(last[1] - first[1] + 1)
}

impl TargetGrid {
    pub(super) fn build(&mut self, table: &TargetTable, shots: usize, usual_reach: f32) {
        self.usual_reach = usual_reach;
        self.cull_boxes.clear();
        self.unfiled.clear();
        self.thresholds.clear();
        let (mut all, mut size_bits) = (None::<Bounds>, 0);
        for target in 0..table.summaries.len() as u32 {
            let area = table.get(target).area();
            let cull_box = area.map_or(CullBox::NOWHERE, CullBox::around);
            self.cull_boxes.push(cull_box);
            if let Some(area) = area {
                all = Some(all.map_or(area, |all| all.union(area)));
                size_bits += cull_box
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
            let all = CullBox::around(all);
            let finest = 2.0 * (all.longest_reach() + usual_reach) / (MOST_LINES - 4) as f32;
            let links =
                self.lay_out(all, greater(typical_reach * 1.25, greater(finest, 4.0)), shots);
            self.file(links);
        }
    }

    /// Chooses the cells and the targets that are worth filing, and counts the links for them.
    fn lay_out(&mut self, all: CullBox, mut side: f32, shots: usize) -> usize {
        let most = (CELLS_PER_TARGET * self.unfiled.len() as u64).min(i32::MAX as u64);
        loop {
            let before = |corner: [f32; 2]| corner.map(|it| it - 2.0 * self.usual_reach);
            let [low, high] = all.corners();
            (self.cells, self.side) = (Cells::over([before(low), high], side), side);
            self.filed.clear();
            let mut links = 0;
            for &target in &self.unfiled {
                let [low, high] = self.cull_boxes[target as usize].corners();
                let corners = [low, high].map(|corner| self.cells.steps(corner));
                let cells = [self.cells.steps(before(low)).cell(), corners[1].cell()];
                if count(cells) <= shots as u64 / SHOTS_PER_CELL {
                    links += count(cells);
                    self.filed.push(Filed { target, corners, cells });
                }
            }
            if links < most {
                let mut filed = self.filed.iter().peekable();
                self.unfiled.retain(|&target| filed.next_if(|it| it.target == target).is_none());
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
        self.thresholds.resize(length as usize, Threshold::EMPTY);
        let (thresholds, mut used) = (&mut self.thresholds[..], 1 + self.cull_boxes.len() as u32);
        let heads = at_least(&mut self.heads, thresholds.len());
        let links = at_least(&mut self.links, used as usize + links + 1);
        for &Filed { target, corners, cells: [first, last] } in &self.filed {
            links[1 + target as usize] = Link { target, next: 0 };
            for row in first[1]..last[1] + 1 {
                for column in first[0]..last[0] + 1 {
                    let place = self.cells.number([column, row]) as usize & (heads.len() - 1);
                    let was_occupied = thresholds[place] != Threshold::EMPTY;
                    thresholds[place] = thresholds[place].or(Threshold::of(corners, [column, row]));
                    links[used as usize] = Link { target, next: heads[place] };
                    heads[place] = select(was_occupied, used, 1 + target);
                    used += u32::from(was_occupied);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn has_grid(&self) -> bool {
        !self.thresholds.is_empty()
    }

    /// Replaces `near` with the targets that the cull box of a usual shot meets, in order.
    pub(super) fn search_on(&self, cull_box: &CullBox, near: &mut Vec<u32>) {
        near.clear();
        near.extend(
            self.unfiled.iter().filter(|&&it| cull_box.meets(&self.cull_boxes[it as usize])),
        );
        if self.has_grid() {
            self.follow(cull_box, self.cells.locate(*cull_box).0, near);
        }
        tidy(near);
    }

    /// Replaces `near` with the targets that any shot may meet, in order.
    pub(super) fn search(&self, flight: &Flight, near: &mut Vec<u32>) {
        let cull_box = CullBox::around(flight.bounds.swept(flight.by));
        let is_near = |&target: &u32| cull_box.meets(&self.cull_boxes[target as usize]);
        near.clear();
        near.extend(self.unfiled.iter().copied().filter(is_near));
        if !self.has_grid() {
            return;
        }
        let cells = self.cells_over(&cull_box);
        let [columns, rows] = [0, 1].map(|axis| u64::from(cells[1][axis] - cells[0][axis]));
        // The box round a long slanted way is mostly empty, so that is taken a stretch at a time.
        let crossed = (to_pixels(flight.by.x.abs().min(flight.by.y.abs())) / self.side) as u32;
        let halvings = (crossed + 1).ilog2();
        let looks = (((columns >> halvings) + 2) * ((rows >> halvings) + 2)) << halvings;
        if looks > 4 + self.filed.len() as u64 / 2 {
            near.extend(self.filed.iter().map(|it| it.target).filter(is_near));
        } else {
            let Units { x, y } = flight.by;
            let gone = |part: i64| Units::new((x * part) >> halvings, (y * part) >> halvings);
            for [from, to] in (0..1 << halvings).map(|part| [part, part + 1].map(gone)) {
                let stretch = flight.bounds.moved(from).swept(to - from).padded(1);
                self.search_cells(&CullBox::around(stretch), near);
            }
        }
        tidy(near);
    }

    /// The first and last cell in which usual shots start that cover `cull_box` between them.
    #[inline(always)]
    fn cells_over(&self, cull_box: &CullBox) -> [[u32; 2]; 2] {
        let [low, high] = cull_box.corners();
        let inner = [0, 1].map(|axis| greater(low[axis], high[axis] - 2.0 * self.usual_reach));
        [self.cells.steps(low).cell(), self.cells.steps(inner).cell()]
    }

    #[inline(always)]
    fn search_cells(&self, cull_box: &CullBox, near: &mut Vec<u32>) {
        let [first, last] = self.cells_over(cull_box);
        for row in first[1]..last[1] + 1 {
            for column in first[0]..last[0] + 1 {
                self.follow(cull_box, self.cells.number([column, row]), near);
            }
        }
    }

    /// The first link of a cell that has any.
    #[inline(always)]
    pub(super) fn head(&self, cell: u32) -> Link {
        self.links[self.heads[cell as usize & (self.thresholds.len() - 1)] as usize]
    }

    #[inline(always)]
    fn follow(&self, cull_box: &CullBox, cell: u32, near: &mut Vec<u32>) {
        let threshold = self.thresholds[cell as usize & (self.thresholds.len() - 1)];
        let mut next = (threshold != Threshold::EMPTY).then(|| self.head(cell));
        while let Some(link) = next {
            if cull_box.meets(&self.cull_boxes[link.target as usize]) {
                near.push(link.target);
            }
            next = (link.next != 0).then(|| self.links[link.next as usize]);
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
