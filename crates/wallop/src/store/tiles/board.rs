//! A few cells of a layer as one word, so that a box is tested against them all at once.

use super::chunks::SIDE;
use super::layer::{Cell, TileLayer};
use crate::groups::Groups;
use crate::math::{Bounds, Units};
use crate::spatial::{Bitboard, COLUMNS, ROWS, SQUARES};

/// The cells of a layer in a small area, where it has nothing but plain solid blocks.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    /// The cell of the first square.
    pub(crate) first: Units,
    pub(crate) blocks: Bitboard,
    /// All that the area covers.
    squares: Bitboard,
}

impl Board {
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
    /// `None` if `area` holds other tiles in any of `groups`, or more cells than a board.
    #[inline(always)]
    pub(crate) fn board(&self, area: &Bounds, groups: Groups) -> Option<Board> {
        let first = self.cell_of(area.min - self.origin);
        let last = self.cell_of(area.max - Units::splat(1) - self.origin);
        let size = last - first;
        if (size.x | size.y) >= SQUARES || self.overhang.touches(|| *area) {
            return self.bare_board(area);
        }
        let chunk = self.chunks.at(first.x, first.y);
        let (mut filled, mut blocks) = (chunk.filled_from(first), chunk.blocks_from(first));
        if ((first.x ^ last.x) | (first.y ^ last.y)) & -SIDE != 0 {
            (filled, blocks) = self.across_chunks(Bounds { min: first, max: last });
        }
        let wanted = COLUMNS.up_to(size.x) & ROWS.up_to(size.y);
        let others = (filled ^ blocks) & wanted;
        let is_plain = others == 0 || !self.has_any_in(groups, first, others);
        is_plain.then_some(Board { first, blocks: blocks & wanted, squares: wanted })
    }

    /// Whether any of `cells` is filled, or they are more than a board.
    #[inline(always)]
    pub(crate) fn may_have_tile_in(&self, cells @ Bounds { min, max }: Bounds) -> bool {
        let size = max - min;
        if (size.x | size.y) >= SQUARES || ((min.x ^ max.x) | (min.y ^ max.y)) & -SIDE != 0 {
            return (size.x | size.y) >= SQUARES || self.across_chunks(cells).0 & ROWS.up_to(size.y) != 0;
        }
        self.chunks.at(min.x, min.y).filled_from(min) & COLUMNS.up_to(size.x) & ROWS.up_to(size.y) != 0
    }

    /// Whether any of `squares`, on a board that starts at the cell `first`, has a part in `groups`.
    #[inline(never)]
    fn has_any_in(&self, groups: Groups, first: Units, mut squares: Bitboard) -> bool {
        while squares != 0 {
            let parts = self.tile(first_cell(first, squares)).map_or(&[][..], |it| self.parts(it));
            if parts.iter().any(|part| part.groups.intersects(groups)) {
                return true;
            }
            squares &= squares - 1;
        }
        false
    }

    /// An empty board, if the layer has nothing near `area`.
    #[inline(never)]
    fn bare_board(&self, area: &Bounds) -> Option<Board> {
        let cells = self.cells_near(area);
        let mut is_bare = cells.size_units().reach() < SIDE;
        if is_bare {
            self.search(area, |_, _| is_bare = false);
        }
        is_bare.then_some(Board { first: cells.min, blocks: 0, squares: 0 })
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
