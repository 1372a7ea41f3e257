//! The two axes beside the plane of a world: height above the ground, and a belt-scroller's lanes.

mod lanes;
mod span;

pub(crate) use lanes::{footprint, lanes_within};
pub use span::Span;
pub(crate) use span::{HeightWay, time_of_overlap};
