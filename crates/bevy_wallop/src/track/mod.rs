//! Keeps the records in step with the entities.
//!
//! Everything is found by comparing values with the records, and is applied in the order of
//! spawning. Change detection and the order of a query are not the same after a rollback.

mod hierarchy;
mod roll_call;
mod transforms;

pub(crate) use hierarchy::follow_parents;
pub(crate) use roll_call::{relink, roll_call};
pub(crate) use transforms::{read, write};
