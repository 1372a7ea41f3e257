//! Keeps the records in step with the entities.
//!
//! Everything is found by comparing values with the records, and is applied in the order of
//! spawning. Change detection and the order of a query are not the same after a rollback.

mod hierarchy;
mod roll_call;
mod transforms;

use bevy_ecs::prelude::*;

pub(crate) use hierarchy::follow_parents;
pub(crate) use roll_call::relink;
pub(crate) use transforms::write;

/// Gives each entity a record, and reads its components into that.
pub(crate) fn read() -> impl System<In = (), Out = ()> {
    IntoSystem::into_system(roll_call::roll_call.pipe(transforms::read))
}
