//! How fast an entity is to move, and what came of its last move.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use wallop::{Directions, Touching};

use crate::opaque;
use crate::piece::Piece;
use crate::tracked::Tracked;

/// Pixels a second. It moves a [`Body`](crate::Body), a [`Bullet`](crate::Bullet), a [`Target`](crate::Target), a
/// [`Fighter`](crate::Fighter) or a level, and only the game changes it: there is no gravity.
///
/// An actor that has a [`Controller`](crate::Controller) or a [`LooseBody`](crate::LooseBody) goes by that.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Tracked)]
pub struct Velocity(pub Vec2);

/// Makes this entity's [`Body`](crate::Body) a conveyor belt, which moves whatever rests on it at
/// this many pixels a second. In side view, only the component across gravity counts.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[doc(alias = "belt", alias = "surface_velocity")]
pub struct Conveyor(pub Vec2);

/// The result of an actor's last move, such as whether it is on the ground.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LastMove {
    /// The floors, walls and ceilings that it is flush against.
    #[reflect(remote = opaque::Touching)]
    pub touching: Touching,
    /// The directions in which it lost some of its move.
    #[reflect(remote = opaque::Directions)]
    pub blocked: Directions,
    /// What it stands on.
    pub floor: Option<Piece>,
    /// How far a platform, a conveyor or another actor had carried it since the move before.
    pub carried: Vec2,
    /// Whether it is too deep in a solid to be freed.
    pub stuck: bool,
}
