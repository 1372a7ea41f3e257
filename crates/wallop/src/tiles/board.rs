//! A few cells of a layer as one word, so that a box is tested against them all at once.

use super::bits::{SQUARES, Squares, columns, rows};
use super::{Cell, TileLayer};
use crate::math::{Bounds, Units};

/// The cells of a layer in a small area, where it has nothing but plain solid blocks.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    /// The cell of the first square.
    pub(crate) first: Units,
    pub(crate) blocks: Squares,
}

impl TileLayer {
    /// `None` if `area` holds other tiles, or more cells than a board.
    #[inline(always)]
    pub(crate) fn board(&self, area: &Bounds) -> Option<Board> {
        let cells = self.cells_near(area);
        let last = cells.size_units();
        if last.reach() >= SQUARES {
            return None;
        }
        let (mut filled, mut blocks) = (0, 0);
        self.chunks_in(cells, |chunk, Bounds { min, .. }| {
            let offset = min - cells.min;
            let place = |squares: Squares| {
                (squares & columns(0, last.x - offset.x)) << (offset.y * SQUARES + offset.x)
            };
            filled |= place(chunk.filled_from(min));
            blocks |= place(chunk.blocks_from(min));
        });
        let wanted = rows(0, last.y);
        ((filled ^ blocks) & wanted == 0)
            .then_some(Board { first: cells.min, blocks: blocks & wanted })
    }
}

/// The first of `squares` by row and then column, on a board that starts at the cell `first`.
#[inline(always)]
pub(crate) fn first_cell(first: Units, squares: Squares) -> Cell {
    let bit = i64::from(squares.trailing_zeros());
    Cell::at(first.x + bit % SQUARES, first.y + bit / SQUARES)
}
