//! A sparse grid of tiles: a shared table of shared chunks, so that a clone copies nothing and an
//! edit after it copies one chunk.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bits::{Bits, Squares};
use super::{Cell, Tile};
use crate::Units;
use crate::grid::hash;
use crate::state::{checksum_by_fields, share_of_sum};

const SHIFT: u32 = 5;
pub(super) const SIDE: i64 = 1 << SHIFT;

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// One bit for each cell that holds a tile, so that empty stretches cost nothing.
    filled: Bits,
    /// Those of them that hold a plain block.
    blocks: Bits,
    tiles: [[Option<Tile>; SIDE as usize]; SIDE as usize],
}

static EMPTY: Chunk = Chunk { filled: Bits::NONE, blocks: Bits::NONE, tiles: [[None; _]; _] };

/// A chunk's column and row, counted in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(i32, i32);

impl Place {
    #[inline]
    fn of(column: i64, row: i64) -> Self {
        Self((column >> SHIFT) as i32, (row >> SHIFT) as i32)
    }
}

#[inline]
fn within_chunk(coordinate: i64) -> usize {
    (coordinate & (SIDE - 1)) as usize
}

type Entry = Option<(Place, Arc<Chunk>)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Chunks {
    /// Open addressing: a power of two long, and at most half full.
    table: Arc<[Entry]>,
    count: usize,
    /// The sum of the shares of every chunk's rows.
    checksum: u64,
}

checksum_by_fields!(Chunks: checksum; table, count);

impl PartialEq for Chunks {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum && self.first_other_cell(other).is_none()
    }
}

impl Eq for Chunks {}

impl Chunks {
    #[inline(always)]
    fn slot(table: &[Entry], place: Place) -> usize {
        let mut slot = hash(place.0.into(), place.1.into(), table.len());
        while matches!(table.get(slot), Some(Some((other, _))) if *other != place) {
            slot = (slot + 1) & (table.len() - 1);
        }
        slot
    }

    /// The chunk that holds a cell.
    #[inline(always)]
    pub(super) fn at(&self, column: i64, row: i64) -> &Chunk {
        match self.table.get(Self::slot(&self.table, Place::of(column, row))) {
            Some(Some((_, chunk))) => chunk,
            _ => &EMPTY,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Every chunk with its top-left cell, in no useful order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i64, i64, &Chunk)> {
        let entries = self.table.iter().flatten();
        entries.map(|(Place(x, y), chunk)| (i64::from(*x) * SIDE, i64::from(*y) * SIDE, &**chunk))
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Option<Tile> {
        let (column, row) = (cell.column.into(), cell.row.into());
        self.at(column, row).tile(column, row)
    }

    /// Writes `tiles` rightward from `first`.
    pub(super) fn set_row(
        &mut self,
        first: Cell,
        mut tiles: &[Option<Tile>],
        is_block: impl Fn(Tile) -> bool,
    ) {
        let (mut column, row) = (i64::from(first.column), i64::from(first.row));
        while !tiles.is_empty() {
            let (x, y) = (within_chunk(column), within_chunk(row));
            let (run, rest) = tiles.split_at(tiles.len().min(SIDE as usize - x));
            if self.at(column, row).tiles[y][x..x + run.len()] != *run {
                let chunk = self.edit(Place::of(column, row));
                let old = chunk.share_of_row(column, row);
                chunk.tiles[y][x..x + run.len()].copy_from_slice(run);
                for (x, tile) in (x..).zip(run) {
                    chunk.filled.set(x, y, tile.is_some());
                    chunk.blocks.set(x, y, tile.is_some_and(&is_block));
                }
                let new = chunk.share_of_row(column, row);
                self.checksum = self.checksum.wrapping_sub(old).wrapping_add(new);
            }
            (column, tiles) = (column + run.len() as i64, rest);
        }
    }

    pub(super) fn first_other_cell(&self, other: &Self) -> Option<Cell> {
        let first_in = |(left, top, _)| {
            let (ours, theirs) = (self.at(left, top), other.at(left, top));
            if core::ptr::eq(ours, theirs) {
                return None;
            }
            let mut pairs = ours.tiles.as_flattened().iter().zip(theirs.tiles.as_flattened());
            let index = pairs.position(|(our, their)| our != their)? as i64;
            Some(Cell::at(left + index % SIDE, top + index / SIDE))
        };
        self.iter().chain(other.iter()).filter_map(first_in).min()
    }

    fn edit(&mut self, place: Place) -> &mut Chunk {
        let is_new = !matches!(self.table.get(Self::slot(&self.table, place)), Some(Some(_)));
        self.count += usize::from(is_new);
        if 2 * self.count > self.table.len() {
            let mut larger: Vec<_> = alloc::vec![None; (2 * self.count).next_power_of_two()];
            for entry in self.table.iter().flatten() {
                let slot = Self::slot(&larger, entry.0);
                larger[slot] = Some(entry.clone());
            }
            self.table = larger.into();
        }
        let table = Arc::make_mut(&mut self.table);
        let entry = &mut table[Self::slot(table, place)];
        let empty = || (place, Arc::new(EMPTY.clone()));
        Arc::make_mut(&mut entry.get_or_insert_with(empty).1)
    }
}

impl Chunk {
    /// What the row of this chunk that holds a cell adds to the checksum.
    fn share_of_row(&self, column: i64, row: i64) -> u64 {
        let (fours, _) = self.tiles[within_chunk(row)].as_chunks::<4>();
        let pack = |word: u64, &tile| word << 16 | u64::from(Tile::number(tile));
        let words: [u64; SIDE as usize / 4] =
            core::array::from_fn(|index| fours[index].iter().fold(0, pack));
        share_of_sum(((column >> SHIFT) << 32 ^ row) as u64, &words)
    }

    #[inline]
    pub(super) fn tile(&self, column: i64, row: i64) -> Option<Tile> {
        self.tiles[within_chunk(row)][within_chunk(column)]
    }

    /// The filled cells of `row` from column `first` to `last`, which are both in this chunk.
    /// Bit 0 stands for `first`.
    #[inline]
    pub(super) fn filled(&self, row: i64, first: i64, last: i64) -> u32 {
        let up_to_last = u32::MAX >> (SIDE as usize - 1 - within_chunk(last));
        (self.filled.row(within_chunk(row)) & up_to_last) >> within_chunk(first)
    }

    /// The filled cells among the eight by eight from `cell` on.
    #[inline(always)]
    pub(super) fn filled_from(&self, cell: Units) -> Squares {
        self.filled.squares(within_chunk(cell.x), within_chunk(cell.y))
    }

    /// Those of them that are plain blocks.
    #[inline(always)]
    pub(super) fn blocks_from(&self, cell: Units) -> Squares {
        self.blocks.squares(within_chunk(cell.x), within_chunk(cell.y))
    }
}
