//! Hit tests between any two shapes, with no world. None of them allocates.

mod backoff;
mod cast;
mod clearance;
mod closest;
mod contact;
mod exit;
mod intersection;
mod mask_outline;
mod overlap;
mod piece_pairs;
mod probes;
mod report;
mod sweep;
mod thin;

pub(crate) use backoff::{Backoff, Trust, time_at_flat_face};
pub(crate) use cast::{Cast, CastSource, Feature, TimeOfImpact};
pub(crate) use clearance::ROUNDING;
pub use closest::{Closest, closest, distance};
pub use contact::{Penetration, contact};
pub(crate) use exit::Exit;
pub(crate) use intersection::shared_bounds;
pub use intersection::{Intersection, intersection};
pub(crate) use overlap::first_overlap;
pub use overlap::{contains, overlap, overlap_inclusive};
pub use probes::Probes;
pub(crate) use report::{CastPath, HitReport, MaskNormal};
pub use sweep::{Impact, ray, sweep};
pub(crate) use sweep::{first_impact, first_toi, first_touch};
