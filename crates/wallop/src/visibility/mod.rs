//! Queries from one point outward: what is nearest, what can be seen, and what a rope catches on.

mod corners;
mod nearest;
mod rope;
mod sight;

pub use nearest::Proximity;
pub(crate) use nearest::nearest;
pub use rope::RopeCorner;
pub(crate) use rope::rope_corner;
pub use sight::Sight;
pub(crate) use sight::list_visible;
