//! What was met, as an entity.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use wallop::Collider;

use crate::opaque;

/// A body or a tile that was met.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The entity of the body, or that of a tile's level. `None` for what the game put in the
    /// [`Space`](crate::Space) itself.
    pub entity: Option<Entity>,
    /// Its role and groups, and which body or cell it is.
    #[reflect(remote = opaque::Collider)]
    pub collider: Collider,
}
