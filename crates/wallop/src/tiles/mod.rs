//! Editable grids of palette indices. The grid is its own broad phase.

mod chunks;
mod layer;
mod palette;

pub use layer::{Cell, TileLayer};
pub(crate) use palette::TilePart;
pub use palette::{Part, Tile};
