//! Pixels outside, the lattice inside, and the conversions between them.

mod advance;
mod angle;
mod bounds;
mod direction;
mod foreign;
mod fraction;
mod given;
mod min_max;
mod offset;
mod pixels;
mod swept_aabb;
mod transform;
mod units;

pub(crate) use advance::Advance;
pub(crate) use angle::Angle;
pub use bounds::{Anchor, Bounds, ToBounds};
pub(crate) use direction::Frame;
pub use direction::{Direction, Directions};
pub(crate) use fraction::{Fraction, scale};
pub(crate) use given::Given;
pub(crate) use min_max::{greater, lesser};
pub(crate) use offset::Offset;
pub use pixels::{Rect, Vec2};
pub(crate) use swept_aabb::SweptAabb;
pub(crate) use transform::{Keeps, Transform};
pub use units::{MAX_COORDINATE, ToUnits, UNITS_PER_PIXEL, Units};
pub(crate) use units::{distance_to_units, lattice, narrow_units, size_to_units, to_pixels};
