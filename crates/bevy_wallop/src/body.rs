//! What an entity is in the world.

use bevy_ecs::prelude::*;
use bevy_math::primitives::{Circle, Rectangle};
use bevy_reflect::prelude::*;
use wallop::{ActorSettings, Anchor, Direction, Error, Groups, Posed, Role, Shape, Span, View};

use crate::opaque;
use crate::shape::IntoShape;
use crate::tracked::Tracked;
use crate::velocity::LastMove;

/// Gives an entity a shape in the world, about its `Transform`. Insert another to change it.
///
/// An actor stays upright and unscaled, and setting its translation teleports it. Any other body
/// takes its whole transform and those of its ancestors, and moving or turning it carries and pushes actors.
/// The default is a solid square of 1 px.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Tracked, LastMove)]
#[must_use]
#[doc(alias = "collider", alias = "rigid_body")]
pub struct Body {
    /// One, unless it was made from a map's object with several shapes.
    pub(crate) parts: Vec<Part>,
    settings: Option<ActorSettings>,
    #[reflect(remote = opaque::Height)]
    height: Option<Span>,
    senses: Groups,
    is_round: bool,
}

/// One of Wallop's bodies.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(Clone)]
pub(crate) struct Part {
    pub(crate) role: Role,
    #[reflect(remote = opaque::Shape)]
    pub(crate) shape: Result<Shape, Error>,
    pub(crate) groups: Groups,
    pub(crate) tag: u64,
    pub(crate) facing: Option<Direction>,
}

impl Default for Body {
    fn default() -> Self {
        Self::solid(Rectangle::default())
    }
}

impl Body {
    pub(crate) fn of(parts: Vec<Part>) -> Self {
        Self { parts, settings: None, height: None, senses: Groups::NONE, is_round: false }
    }

    fn new(role: Role, shape: impl IntoShape) -> Self {
        Self::of(vec![Part {
            role,
            shape: shape.into_shape(),
            groups: role.group(),
            tag: 0,
            facing: None,
        }])
    }

    /// A kinematic character, whose collider is the axis-aligned box around `shape`.
    pub fn actor(shape: impl IntoShape) -> Self {
        Self::new(Role::Actor, shape)
    }

    /// An actor that is a circle, and so slides around corners.
    pub fn round_actor(radius: f32) -> Self {
        Self { is_round: true, ..Self::actor(Circle::new(radius)) }
    }

    /// Blocks from every side.
    pub fn solid(shape: impl IntoShape) -> Self {
        Self::new(Role::Solid, shape)
    }

    /// A one-way platform, which blocks only from above.
    #[doc(alias = "one_way_platform")]
    pub fn plank(shape: impl IntoShape) -> Self {
        Self::new(Role::Plank, shape)
    }

    /// Reports the actors that [enter](crate::Entered) and [leave](crate::Exited) it.
    #[doc(alias = "sensor")]
    pub fn trigger(shape: impl IntoShape) -> Self {
        Self::new(Role::Trigger, shape)
    }

    /// Sets its collision groups, replacing the one of its role.
    pub fn groups(mut self, groups: Groups) -> Self {
        self.parts.iter_mut().for_each(|part| part.groups = groups);
        self
    }

    /// Sets how an actor moves and what it meets.
    pub fn settings(self, settings: ActorSettings) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Gives it a range of height above the ground, for a top-down game or a beat 'em up.
    pub fn height(self, height: Span) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Makes a trigger also report the solids, one-way platforms and triggers in any of `groups`,
    /// as for a pressure plate. In those messages this trigger is the
    /// [`actor`](crate::Entered::actor).
    pub fn senses(self, groups: Groups) -> Self {
        Self { senses: groups, ..self }
    }

    /// Sets the side of the screen from which a one-way platform blocks. The default is from above.
    pub fn facing(mut self, side: Direction) -> Self {
        self.parts.iter_mut().for_each(|part| part.facing = Some(side));
        self
    }

    /// Its role.
    pub fn role(&self) -> Role {
        self.parts.first().map_or(Role::Solid, |part| part.role)
    }

    pub(crate) fn is_actor(&self) -> bool {
        self.role() == Role::Actor
    }

    /// One of its parts for the world, where `posed` is.
    pub(crate) fn define(&self, part: &Part, posed: Posed, view: View) -> wallop::Body {
        let (bounds, settings) =
            (posed.bounds(), self.settings.unwrap_or(ActorSettings::default().view(view)));
        let body = match part.role {
            Role::Actor if self.is_round => {
                wallop::Body::round_actor(bounds.units(Anchor::Center), bounds.size().x / 2.0)
                    .settings(settings)
            }
            Role::Actor => wallop::Body::actor(bounds).settings(settings),
            Role::Plank => {
                part.facing.into_iter().fold(wallop::Body::plank(posed), wallop::Body::facing)
            }
            Role::Trigger => wallop::Body::trigger(posed).senses(self.senses),
            _ => wallop::Body::solid(posed),
        };
        self.height.into_iter().fold(body.groups(part.groups).tag(part.tag), wallop::Body::height)
    }
}

impl Part {
    pub(crate) fn shape(&self) -> Result<&Shape, Error> {
        self.shape.as_ref().map_err(Error::clone)
    }
}
