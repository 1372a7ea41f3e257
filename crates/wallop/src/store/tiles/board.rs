//! A few cells of a layer as one word, so that a box is tested against them all at once.

use super::chunks::{Chunk, SIDE};
use super::layer::{Cell, TileLayer};
use super::palette::{OtherParts, Tile};
use crate::math::{Bounds, Units};
use crate::spatial::{Bitboard, COLUMNS, ROWS, SQUARES};

/// The cells of a layer in a small area.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    /// The cell of the first square.
    pub(crate) first: Units,
    /// The plain solid blocks.
    pub(crate) blocks: Bitboard,
    /// The tiles whose first part is a plain one-way platform along the top of the cell.
    pub(crate) planks: Bitboard,
    pub(crate) others: OtherParts,
    /// All that the area covers.
    squares: Bitboard,
    /// The chunk that holds all of those, if one does.
    chunk: Option<&'a Chunk>,
}

impl Board<'_> {
    /// The first of `squares`, and the tile there.
    #[inline(always)]
    pub(crate) fn first_tile(&self, layer: &TileLayer, squares: Bitboard) -> Option<(Cell, Tile)> {
        layer.first_tile(self.chunk, self.first, squares)
    }

    /// Whether the blocks make up whole rows and columns, so that no outer corner is in the area.
    #[inline]
    pub(crate) fn has_only_walls(&self) -> bool {
        let (holes, first_column) = (self.squares ^ self.blocks, COLUMNS.up_to(0));
        let rows = holes.to_le_bytes();
        let open_rows = Bitboard::from_le_bytes(rows.map(|row| if row == 0 { 0 } else { u8::MAX }));
        let open_columns =
            Bitboard::from(rows.into_iter().fold(0, |all, row| all | row)) * first_column;
        self.blocks & open_rows & open_columns == 0
    }
}

impl TileLayer {
    /// Where the area is more than a board, or tiles overhang it, they all count among the others.
    #[inline(always)]
    pub(crate) fn board(&self, area: &Bounds) -> Board<'_> {
        let first = self.cell_of(area.min - self.origin);
        let last = self.cell_of(area.max - Units::splat(1) - self.origin);
        let size = last - first;
        if (size.x | size.y) >= SQUARES || self.overhang.touches(|| *area) {
            return self.bare_board(area);
        }
        let is_in_one_chunk = ((first.x ^ last.x) | (first.y ^ last.y)) & -SIDE == 0;
        let chunk = is_in_one_chunk.then(|| self.chunks.at(first.x, first.y));
        let (filled, blocks) = match chunk {
            Some(chunk) => (chunk.filled_from(first), chunk.blocks_from(first)),
            None => self.across_chunks(Bounds { min: first, max: last }),
        };
        let wanted = COLUMNS.up_to(size.x) & ROWS.up_to(size.y);
        let (planks, others) = match (filled ^ blocks) & wanted {
            0 => (0, OtherParts::NONE),
            rest => self.sort_out(chunk, first, rest),
        };
        Board { first, blocks: blocks & wanted, planks, others, squares: wanted, chunk }
    }

    #[inline(always)]
    fn first_tile(
        &self,
        chunk: Option<&Chunk>,
        first: Units,
        squares: Bitboard,
    ) -> Option<(Cell, Tile)> {
        let cell = first_cell(first, squares);
        let (column, row) = (cell.column.into(), cell.row.into());
        Some((cell, chunk.unwrap_or_else(|| self.chunks.at(column, row)).tile(column, row)?))
    }

    /// Whether any of `cells` is filled, or they are more than a board.
    #[inline(always)]
    pub(crate) fn may_have_tile_in(&self, cells @ Bounds { min, max }: Bounds) -> bool {
        let size = max - min;
        if (size.x | size.y) >= SQUARES || ((min.x ^ max.x) | (min.y ^ max.y)) & -SIDE != 0 {
            return (size.x | size.y) >= SQUARES
                || self.across_chunks(cells).0 & ROWS.up_to(size.y) != 0;
        }
        self.chunks.at(min.x, min.y).filled_from(min) & COLUMNS.up_to(size.x) & ROWS.up_to(size.y)
            != 0
    }

    /// The filled cells among the eight by eight from `first` on.
    #[inline]
    pub(crate) fn filled_from(&self, first: Units) -> Bitboard {
        if (first.x & (SIDE - 1)).max(first.y & (SIDE - 1)) <= SIDE - SQUARES {
            return self.chunks.at(first.x, first.y).filled_from(first);
        }
        self.across_chunks(Bounds::sized(first, Units::splat(SQUARES - 1))).0
    }

    /// The tile in a cell that holds a plain block.
    #[inline(always)]
    pub(crate) fn block(&self, cell: Cell) -> Option<Tile> {
        let Units { x, y } = cell.to_units();
        self.chunks.at(x, y).block(x, y)
    }

    /// The planks among `squares`, on a board that starts at the cell `first`, and the groups of the rest.
    #[inline(never)]
    fn sort_out(
        &self,
        chunk: Option<&Chunk>,
        first: Units,
        mut squares: Bitboard,
    ) -> (Bitboard, OtherParts) {
        let (mut planks, mut others) = (0, OtherParts::NONE);
        while squares != 0 {
            let rest = squares & (squares - 1);
            if let Some((_, tile)) = self.first_tile(chunk, first, squares) {
                let (has_plank, groups) = self.palette.plank_and_others(tile);
                planks |= if has_plank { squares ^ rest } else { 0 };
                others = others.and(groups);
            }
            squares = rest;
        }
        (planks, others)
    }

    #[inline(never)]
    fn bare_board(&self, area: &Bounds) -> Board<'_> {
        let cells = self.cells_near(area);
        let mut others = OtherParts { all: self.groups, not_boxes: self.groups };
        if cells.size_units().reach() < SIDE {
            others = OtherParts::NONE;
            self.search(area, |_, tile| others = others.and(OtherParts::of(self.parts(tile))));
        }
        Board { first: cells.min, blocks: 0, planks: 0, others, squares: 0, chunk: None }
    }

    #[inline(never)]
    fn across_chunks(&self, cells: Bounds) -> (Bitboard, Bitboard) {
        let (mut filled, mut blocks) = (0, 0);
        self.chunks_in(cells, |chunk, Bounds { min, max }| {
            let offset = min - cells.min;
            let place = |squares: Bitboard| {
                (squares & COLUMNS.up_to(max.x - min.x)) << (offset.y * SQUARES + offset.x)
            };
            filled |= place(chunk.filled_from(min));
            blocks |= place(chunk.blocks_from(min));
        });
        (filled, blocks)
    }
}

/// The first of `squares` by row and then column, on a board that starts at the cell `first`.
#[inline(always)]
pub(crate) fn first_cell(first: Units, squares: Bitboard) -> Cell {
    let bit = i64::from(squares.trailing_zeros());
    Cell::at(first.x + bit % SQUARES, first.y + bit / SQUARES)
}
