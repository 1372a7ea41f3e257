//! Editable grids of palette indices. The grid is its own broad phase.

mod bits;
mod board;
mod chunks;
mod layer;
mod palette;
mod search;
mod trace;
mod zones;

pub(crate) use board::{Board, first_cell};
pub(crate) use chunks::Chunks;
#[cfg(feature = "serde")]
pub(crate) use chunks::SIDE;
pub use layer::{Cell, TileLayer};
pub(crate) use palette::{OtherParts, Palette, TilePart};
pub use palette::{Part, Tile};
pub(crate) use trace::{BlockEntry, Trace};
pub(crate) use zones::{Material, Zones};
