//! A sparse grid of tiles: a shared table of shared pages of shared chunks. A clone copies nothing,
//! and an edit after it copies the table, one page and one chunk.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bits::ChunkBits;
use super::layer::Cell;
use super::palette::Tile;
use crate::checksum::share_of_sum;
use crate::math::Units;
use crate::spatial::{Bitboard, hash};

const SHIFT: u32 = 5;
pub(crate) const SIDE: i64 = 1 << SHIFT;

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    /// One bit for each cell that holds a tile, so that empty stretches cost nothing.
    filled: ChunkBits,
    /// Those of them that hold a plain block.
    blocks: ChunkBits,
    block_kinds: BlockKinds,
    /// The filled cells again, a word for each row, for what follows a line.
    rows: [u32; SIDE as usize],
    tiles: [[Option<Tile>; SIDE as usize]; SIDE as usize],
}

/// Which plain blocks a chunk has ever held. With only one, a cast that meets it need not read the
/// tiles, which are most of a chunk and so seldom in the cache.
#[derive(Clone, Copy, Debug)]
enum BlockKinds {
    None,
    One(Tile),
    Several,
}

impl BlockKinds {
    #[inline]
    fn with(self, tile: Tile) -> Self {
        match self {
            Self::None => Self::One(tile),
            Self::One(only) if only == tile => self,
            _ => Self::Several,
        }
    }
}

static EMPTY: Chunk = Chunk {
    filled: ChunkBits::NONE,
    blocks: ChunkBits::NONE,
    block_kinds: BlockKinds::None,
    rows: [0; _],
    tiles: [[None; _]; _],
};

/// How many chunks a page has on each side.
const PAGE_SIDE: i64 = 8;

/// Row by row.
type Page = [Option<Arc<Chunk>>; (PAGE_SIDE * PAGE_SIDE) as usize];

/// A page's column and row, counted in pages. As two fields, they make a table several times as slow to clone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PagePlace(u64);

impl PagePlace {
    #[inline]
    fn of(column: i64, row: i64) -> Self {
        const PAGE_SHIFT: u32 = SHIFT + PAGE_SIDE.ilog2();
        Self(u64::from((column >> PAGE_SHIFT) as u32) | ((row >> PAGE_SHIFT) as u64) << 32)
    }

    #[inline(always)]
    fn column_and_row(self) -> (i32, i32) {
        (self.0 as i32, (self.0 >> 32) as i32)
    }
}

#[inline]
fn within_page(column: i64, row: i64) -> usize {
    let [x, y] = [column, row].map(|it| (it >> SHIFT) & (PAGE_SIDE - 1));
    (y * PAGE_SIDE + x) as usize
}

#[inline]
fn within_chunk(coordinate: i64) -> usize {
    (coordinate & (SIDE - 1)) as usize
}

type PageEntry = Option<(PagePlace, Arc<Page>)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Chunks {
    /// Open addressing: a power of two long, and at most half full.
    pub(crate) table: Arc<[PageEntry]>,
    pub(crate) pages: usize,
    /// Of chunks.
    pub(crate) count: usize,
    /// The sum of the shares of every chunk's rows.
    pub(crate) checksum: u64,
}

impl PartialEq for Chunks {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum && self.first_other_cell(other).is_none()
    }
}

impl Eq for Chunks {}

impl Chunks {
    #[inline(always)]
    fn slot(table: &[PageEntry], place: PagePlace) -> usize {
        let (x, y) = place.column_and_row();
        let mut slot = hash(x.into(), y.into(), table.len());
        while matches!(table.get(slot), Some(Some((other, _))) if *other != place) {
            slot = (slot + 1) & (table.len() - 1);
        }
        slot
    }

    /// The chunk that holds a cell.
    #[inline(always)]
    pub(super) fn at(&self, column: i64, row: i64) -> &Chunk {
        match self.table.get(Self::slot(&self.table, PagePlace::of(column, row))) {
            Some(Some((_, page))) => page[within_page(column, row)].as_deref().unwrap_or(&EMPTY),
            _ => &EMPTY,
        }
    }

    /// Whether one is a clone of the other, and neither has been edited since.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.table, &other.table)
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Every chunk with its top-left cell, in no useful order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i64, i64, &Chunk)> {
        self.table.iter().flatten().flat_map(|(place, page)| {
            let (x, y) = place.column_and_row();
            let first = |page: i32, chunk: i64| (i64::from(page) * PAGE_SIDE + chunk) * SIDE;
            (0..).zip(page.iter()).filter_map(move |(at, chunk)| {
                Some((first(x, at % PAGE_SIDE), first(y, at / PAGE_SIDE), chunk.as_deref()?))
            })
        })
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
                let chunk = self.edit(column, row);
                let old = chunk.share_of_row(column, row);
                chunk.tiles[y][x..x + run.len()].copy_from_slice(run);
                for (x, tile) in (x..).zip(run) {
                    chunk.filled.set(x, y, tile.is_some());
                    let block = tile.filter(|&tile| is_block(tile));
                    chunk.blocks.set(x, y, block.is_some());
                    chunk.block_kinds =
                        block.map_or(chunk.block_kinds, |it| chunk.block_kinds.with(it));
                }
                chunk.rows[y] = chunk.filled.row(y);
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

    /// The chunk that holds a cell, as this grid's own.
    fn edit(&mut self, column: i64, row: i64) -> &mut Chunk {
        let place = PagePlace::of(column, row);
        let is_new = !matches!(self.table.get(Self::slot(&self.table, place)), Some(Some(_)));
        self.pages += usize::from(is_new);
        if 2 * self.pages > self.table.len() {
            let mut larger: Vec<_> = alloc::vec![None; (2 * self.pages).next_power_of_two()];
            for entry in self.table.iter().flatten() {
                let slot = Self::slot(&larger, entry.0);
                larger[slot] = Some(entry.clone());
            }
            self.table = larger.into();
        }
        let table = Arc::make_mut(&mut self.table);
        let entry = &mut table[Self::slot(table, place)];
        let (_, page) = entry.get_or_insert_with(|| (place, Arc::new([const { None }; _])));
        let chunk = &mut Arc::make_mut(page)[within_page(column, row)];
        self.count += usize::from(chunk.is_none());
        Arc::make_mut(chunk.get_or_insert_with(|| Arc::new(EMPTY.clone())))
    }
}

impl Chunk {
    #[inline(always)]
    pub(super) fn is_filled(&self, column: i64, row: i64) -> bool {
        self.rows[within_chunk(row)] >> within_chunk(column) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn is_block(&self, column: i64, row: i64) -> bool {
        self.blocks.get(within_chunk(column), within_chunk(row))
    }

    /// The tile in a cell that holds a plain block.
    #[inline(always)]
    pub(super) fn block(&self, column: i64, row: i64) -> Option<Tile> {
        debug_assert!(self.is_block(column, row));
        if let BlockKinds::One(only) = self.block_kinds {
            Some(only)
        } else {
            self.tile(column, row)
        }
    }

    /// What the row of this chunk that holds a cell adds to the checksum.
    fn share_of_row(&self, column: i64, row: i64) -> u64 {
        let (fours, _) = self.tiles[within_chunk(row)].as_chunks::<4>();
        let pack = |word: u64, &tile| word << 16 | u64::from(Tile::number(tile));
        let words: [u64; SIDE as usize / 4] =
            core::array::from_fn(|index| fours[index].iter().fold(0, pack));
        share_of_sum(((column >> SHIFT) << 32 ^ row) as u64, &words)
    }

    #[inline]
    pub(crate) fn tile(&self, column: i64, row: i64) -> Option<Tile> {
        self.tiles[within_chunk(row)][within_chunk(column)]
    }

    /// The filled cells of `row` from column `first` to `last`, which are both in this chunk.
    /// Bit 0 stands for `first`.
    #[inline]
    pub(crate) fn filled(&self, row: i64, first: i64, last: i64) -> u32 {
        let up_to_last = u32::MAX >> (SIDE as usize - 1 - within_chunk(last));
        (self.rows[within_chunk(row)] & up_to_last) >> within_chunk(first)
    }

    /// The filled cells among the eight by eight from `cell` on.
    #[inline(always)]
    pub(super) fn filled_from(&self, cell: Units) -> Bitboard {
        self.filled.squares(within_chunk(cell.x), within_chunk(cell.y))
    }

    /// Those of them that are plain blocks.
    #[inline(always)]
    pub(super) fn blocks_from(&self, cell: Units) -> Bitboard {
        self.blocks.squares(within_chunk(cell.x), within_chunk(cell.y))
    }
}
