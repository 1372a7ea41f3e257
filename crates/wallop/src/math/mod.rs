//! Pixels outside, the lattice inside, and the conversions between them.

mod bounds;
mod direction;
mod foreign;
mod fraction;
mod given;
mod offset;
mod pixels;
#[cfg(feature = "serde")]
mod saved;
mod span;
mod transform;
mod units;

pub use bounds::{Anchor, Bounds, ToBounds};
pub(crate) use direction::Frame;
pub use direction::{Direction, Directions};
pub(crate) use fraction::{Fraction, scale};
pub(crate) use given::Given;
pub(crate) use offset::Offset;
pub use pixels::{Rect, Vec2};
#[cfg(feature = "serde")]
pub(crate) use saved::SavedTransform;
pub use span::Span;
pub(crate) use transform::{Keeps, Transform};
pub use units::{MAX_COORDINATE, ToUnits, UNITS_PER_PIXEL, Units};
pub(crate) use units::{distance_to_units, lattice, size_to_units, to_pixels};
