//! What ties an entity to its record in the space.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::smoothing::Smoothed;

/// Ties an entity to its state in the [`Space`](crate::Space). It comes with each of Wallop's
/// components.
///
/// Roll it back with them: an entity that is spawned again with it takes up its old state.
#[derive(Component, Clone, Copy, Debug)]
#[component(clone_behavior = Ignore)]
#[require(Transform, Smoothed)]
pub struct Tracked {
    /// Tells entities apart, and rises in the order of spawning. Only that order has any effect, for
    /// the numbers differ from run to run.
    pub(crate) stamp: u64,
    /// Where its record was last found.
    pub(crate) slot: usize,
}

impl Default for Tracked {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { stamp: NEXT.fetch_add(1, Ordering::Relaxed), slot: usize::MAX }
    }
}

/// Insert this when you set a `Transform`, to teleport the entity and its children: nothing is
/// carried, pushed, swept or smoothed. The plugin then removes it.
///
/// An actor or a bullet always teleports, and needs none.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Teleport;
