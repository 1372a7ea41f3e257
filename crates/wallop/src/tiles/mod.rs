//! Editable grids of palette indices. The grid is its own broad phase.

mod bits;
mod board;
mod chunks;
mod layer;
mod palette;
mod search;
mod trace;

pub(crate) use bits::{COLUMNS, Lines, ROWS, SQUARES, Squares};
pub(crate) use board::{Board, first_cell};
pub use layer::{Cell, TileLayer};
pub(crate) use palette::TilePart;
pub use palette::{Part, Tile};
pub(crate) use trace::Trace;
