//! Broad phases and what they are built of. Nothing here knows a shape: only boxes and cells.

mod bitboard;
mod body_grid;
mod grid_walk;
mod hash_grid;
mod packed_tree;
mod radix_sort;
pub(crate) mod simd;
mod sweep_and_prune;

pub(crate) use bitboard::{Bitboard, BoardLines, COLUMNS, ROWS, SQUARES};
pub(crate) use body_grid::{BodyGrid, SearchMask};
pub(crate) use grid_walk::{GridAxis, GridWalk, hash};
pub(crate) use hash_grid::HashGrid;
pub(crate) use packed_tree::PackedTree;
pub(crate) use radix_sort::{RadixSort, at_least, counts_to_starts, make_room};
pub(crate) use simd::{Instructions, LANES, Lanes, each, load, with_lanes};
pub use sweep_and_prune::BroadPhase;
