//! How fast an entity is to move, and what came of its last move.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wallop::{Directions, Touching};

use crate::space::Piece;
use crate::track::Track;

/// Pixels a second. It moves a [`Body`](crate::Body), a [`Bullet`](crate::Bullet), a [`Target`](crate::Target) or a
/// [`Fighter`](crate::Fighter), and only the game changes it: there is no gravity.
///
/// An actor that has a [`Controller`](crate::Controller) or a [`LooseBody`](crate::LooseBody) goes by that.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Track)]
pub struct Velocity(pub Vec2);

/// What came of an actor's last move.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LastMove {
    /// The floors, walls and ceilings that it is flush against.
    pub touching: Touching,
    /// The directions in which it lost some of its move.
    pub blocked: Directions,
    /// What it stands on.
    pub floor: Option<Piece>,
    /// Whether it is too deep in a solid to be freed.
    pub stuck: bool,
}
