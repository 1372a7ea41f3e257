//! Editable grids of palette indices. The grid is its own broad phase.

mod bits;
mod board;
mod chunks;
mod layer;
mod palette;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod trace;

pub(crate) use bits::{COLUMNS, Lines, ROWS, SQUARES, Squares};
pub(crate) use board::{Board, first_cell};
pub use layer::{Cell, TileLayer};
pub(crate) use palette::TilePart;
pub use palette::{Part, Tile};
#[cfg(feature = "serde")]
pub(crate) use saved::SavedLayer;
pub(crate) use trace::Trace;
