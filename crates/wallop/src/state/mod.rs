//! What all state has in common: a checksum, a cheap copy and a saved form.

mod checksum;
mod copy;
mod mismatch;
#[cfg(feature = "serde")]
mod saved;
mod snapshot;

pub use checksum::Checksum;
pub(crate) use checksum::{checksum_by_fields, checksum_by_variant, fold, share_of_sum};
pub(crate) use copy::copy_flat;
pub use mismatch::Mismatch;
#[cfg(feature = "serde")]
pub(crate) use saved::{Saved, Serials, Table, ensure, versioned};
