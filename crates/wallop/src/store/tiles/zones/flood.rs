//! A flood fill that goes only as far as a question needs, and resumes for the next.
//!
//! Each seed starts a set of cells, and sets that meet are united. A set that can spread no further
//! is a whole zone. The sets in question spread in turn until at most one can, so to tell a puddle
//! from a lake costs about as much as the puddle.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::adjacency::Adjacency;
use super::root;
use crate::store::tiles::chunks::SIDE;
use crate::store::tiles::layer::{Cell, TileLayer};

/// A bit for each cell of a chunk.
type Rows = [u32; SIDE as usize];

const NONE: Rows = [0; _];

/// The cells of one set that lie in one chunk.
#[derive(Debug)]
struct FloodPatch {
    /// The chunk's top-left cell.
    corner: Cell,
    cells: Rows,
    /// Those of them whose neighbours may not be in the set yet.
    frontier: Rows,
    is_queued: bool,
    /// In the patch that stands for a set: how many of the set's patches are queued.
    queued_in_set: u32,
}

#[derive(Debug, Default)]
pub(super) struct Flood {
    patches: Vec<FloodPatch>,
    /// Union-find over the patches. A set is numbered by its root.
    parents: Vec<usize>,
    /// The corner and number of each patch. Sorted.
    by_chunk: Vec<(Cell, usize)>,
    queue: VecDeque<usize>,
    /// The sets in question that can still spread. Sorted.
    open: Vec<usize>,
}

/// The corner of a cell's chunk, and its row and bit there.
fn locate(Cell { column, row }: Cell) -> (Cell, usize, u32) {
    let side = SIDE as i32;
    let corner = Cell::new(column & -side, row & -side);
    (corner, (row - corner.row) as usize, 1 << (column - corner.column))
}

impl Flood {
    pub(super) fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.patches.clear();
        self.parents.clear();
        self.by_chunk.clear();
        self.queue.clear();
    }

    /// Starts afresh if many zones have been asked about, so that it stays small beside the layer.
    pub(super) fn trim(&mut self, layer: &TileLayer) {
        if self.patches.len() > 2 * layer.chunks.count() + 64 {
            self.clear();
        }
    }

    /// The set that `cell` is in, which is a new one if need be.
    pub(super) fn seed(&mut self, cell: Cell) -> usize {
        self.patch_with(cell).unwrap_or_else(|| {
            let patch = self.add_patch(locate(cell).0);
            self.claim(cell, patch);
            patch
        })
    }

    /// Puts a new `cell` in the set of its `neighbor`, if that is in one.
    pub(super) fn extend(&mut self, neighbor: Cell, cell: Cell) {
        if let Some(set) = self.patch_with(neighbor) {
            self.claim(cell, set);
        }
    }

    /// Takes out a cell whose loss splits nothing.
    pub(super) fn remove(&mut self, cell: Cell) {
        let (corner, row, bit) = locate(cell);
        for place in self.in_chunk(corner) {
            let patch = &mut self.patches[self.by_chunk[place].1];
            patch.cells[row] &= !bit;
            patch.frontier[row] &= !bit;
        }
    }

    /// Renumbers the sets of `seeds` so that those of one zone are equal, and sorts them.
    pub(super) fn tell_apart(
        &mut self,
        adjacency: &mut Adjacency,
        layer: &TileLayer,
        seeds: &mut [(usize, usize)],
    ) {
        self.open.clear();
        self.open.extend(seeds.iter().map(|seed| seed.0));
        while self.count_open() > 1 {
            for _ in 0..self.queue.len() {
                let Some(patch) = self.queue.pop_front() else { break };
                if self.open.binary_search(&root(&mut self.parents, patch)).is_ok() {
                    self.spread(adjacency, layer, patch);
                } else {
                    self.queue.push_back(patch);
                }
            }
        }
        seeds.iter_mut().for_each(|seed| seed.0 = root(&mut self.parents, seed.0));
        seeds.sort_unstable();
    }

    fn count_open(&mut self) -> usize {
        self.open.retain_mut(|set| {
            *set = root(&mut self.parents, *set);
            self.patches[*set].queued_in_set > 0
        });
        self.open.sort_unstable();
        self.open.dedup();
        self.open.len()
    }

    /// Adds the neighbours of a patch's frontier to its set.
    fn spread(&mut self, adjacency: &mut Adjacency, layer: &TileLayer, number: usize) {
        self.patches[root(&mut self.parents, number)].queued_in_set -= 1;
        let patch = &mut self.patches[number];
        let (corner, mut frontier) = (patch.corner, patch.frontier);
        (patch.frontier, patch.is_queued) = (NONE, false);
        let fills_chunk = !adjacency.overhangs;
        if fills_chunk {
            frontier = self.fill_chunk(adjacency, layer, number, frontier);
        }
        for (row, mut bits) in (corner.row..).zip(frontier) {
            while bits != 0 {
                let cell = Cell::new(corner.column + bits.trailing_zeros() as i32, row);
                bits &= bits - 1;
                let Some(tile) = layer.tile(cell) else { continue };
                let material = adjacency.material;
                adjacency.neighbors(layer, cell, tile, |next| {
                    if !(fills_chunk && locate(next).0 == corner)
                        && layer.tile(next).is_some_and(|tile| material.is_in(layer, tile))
                    {
                        self.claim(next, number);
                    }
                });
            }
        }
    }

    /// Spreads by shared sides through a whole chunk, a row at a time. Returns what it reached of
    /// the chunk's border.
    fn fill_chunk(
        &mut self,
        adjacency: &Adjacency,
        layer: &TileLayer,
        number: usize,
        mut reached: Rows,
    ) -> Rows {
        const LAST: usize = SIDE as usize - 1;
        let FloodPatch { corner, cells, .. } = &mut self.patches[number];
        let (corner, chunk) = (*corner, layer.chunks.at(corner.column.into(), corner.row.into()));
        let free: Rows = core::array::from_fn(|row| {
            let holds = |&column: &i64| {
                cells[row] >> column & 1 == 0
                    && adjacency.holding(layer, chunk.tile(column, row as i64)).is_some()
            };
            (0..SIDE).filter(holds).fold(0, |bits, column| bits | 1 << column)
        });
        let mut before = NONE;
        while reached != before {
            before = reached;
            for row in (0..=LAST).chain((0..LAST).rev()) {
                let beside = reached[row.saturating_sub(1)] | reached[LAST.min(row + 1)];
                let (mut bits, mut fewer) = (reached[row] | beside & free[row], 0);
                while bits != fewer {
                    (fewer, bits) = (bits, bits | (bits << 1 | bits >> 1) & free[row]);
                }
                reached[row] = bits;
            }
        }
        cells.iter_mut().zip(reached).for_each(|(bits, more)| *bits |= more);
        for place in self.in_chunk(corner) {
            let other = self.by_chunk[place].1;
            if self.patches[other].cells.iter().zip(reached).any(|(a, b)| a & b != 0) {
                self.unite(number, other);
            }
        }
        reached[1..LAST].iter_mut().for_each(|bits| *bits &= 1 | 1 << LAST);
        reached
    }

    /// Puts `cell` in the set of the patch `from`.
    fn claim(&mut self, cell: Cell, from: usize) {
        if let Some(owner) = self.patch_with(cell) {
            return self.unite(from, owner);
        }
        let ((corner, row, bit), set) = (locate(cell), root(&mut self.parents, from));
        let mut near = self.in_chunk(corner).map(|place| self.by_chunk[place].1);
        let number = near.find(|&it| root(&mut self.parents, it) == set).unwrap_or_else(|| {
            let number = self.add_patch(corner);
            self.parents[number] = set;
            number
        });
        let patch = &mut self.patches[number];
        patch.cells[row] |= bit;
        patch.frontier[row] |= bit;
        if !core::mem::replace(&mut patch.is_queued, true) {
            self.queue.push_back(number);
            self.patches[set].queued_in_set += 1;
        }
    }

    fn unite(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|patch| root(&mut self.parents, patch));
        if a != b {
            let (kept, merged) = (a.min(b), a.max(b));
            self.parents[merged] = kept;
            self.patches[kept].queued_in_set += self.patches[merged].queued_in_set;
        }
    }

    /// Adds an empty patch that is a set of its own.
    fn add_patch(&mut self, corner: Cell) -> usize {
        let (number, cells, frontier) = (self.patches.len(), NONE, NONE);
        self.patches.push(FloodPatch {
            corner,
            cells,
            frontier,
            is_queued: false,
            queued_in_set: 0,
        });
        self.parents.push(number);
        self.by_chunk.insert(self.in_chunk(corner).end, (corner, number));
        number
    }

    fn patch_with(&self, cell: Cell) -> Option<usize> {
        let (corner, row, bit) = locate(cell);
        let mut near = self.by_chunk[self.in_chunk(corner)].iter().map(|it| it.1);
        near.find(|&patch| self.patches[patch].cells[row] & bit != 0)
    }

    /// Where a chunk's patches are in `by_chunk`.
    fn in_chunk(&self, corner: Cell) -> Range<usize> {
        let first = self.by_chunk.partition_point(|it| it.0 < corner);
        first..first + self.by_chunk[first..].iter().take_while(|it| it.0 == corner).count()
    }
}
