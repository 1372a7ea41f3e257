//! Hit tests between any two shapes, with no world. None of them allocates.

mod cast;
mod closest;
mod contact;
mod intersection;
mod overlap;
mod pairs;
mod probes;
mod sweep;

pub(crate) use cast::{Cast, Course, Meeting, Strike};
pub use closest::{Closest, closest, distance};
pub use contact::{Penetration, contact};
pub(crate) use intersection::shared_bounds;
pub use intersection::{Intersection, intersection};
pub(crate) use overlap::first_overlap;
pub use overlap::{contains, overlap, overlap_inclusive};
pub use probes::Probes;
pub use sweep::{Impact, ray, sweep};
pub(crate) use sweep::{first_impact, first_strike, first_touch};
