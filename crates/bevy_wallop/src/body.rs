//! An entity's body in the world.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{EulerRot, Vec2};
use bevy_transform::components::Transform;
use wallop::{ActorSettings, Anchor, Error, Groups, Perspective, Pose, Role, Shape, Span, View};

use crate::messages::Faults;
use crate::shape::{IntoShape, flip};
use crate::space::{Placed, Space};
use crate::track::Track;
use crate::velocity::LastMove;

/// Gives an entity a shape in the world, about its `Transform`. Insert another to change it.
///
/// An actor stays upright and unscaled, and setting its translation teleports it. Any other body
/// takes the `Transform`'s scale and its turn about z, and moving it carries and pushes actors.
/// Of an entity's ancestors only the translations count.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = remove)]
#[require(Track, LastMove)]
#[must_use]
pub struct Body {
    role: Role,
    shape: Result<Shape, Error>,
    groups: Option<Groups>,
    settings: Option<ActorSettings>,
    height: Option<Span>,
}

impl Body {
    fn new(role: Role, shape: impl IntoShape) -> Self {
        Self { role, shape: shape.into_shape(), groups: None, settings: None, height: None }
    }

    /// Whatever walks, falls or is pushed: the upright box round `shape`.
    pub fn actor(shape: impl IntoShape) -> Self {
        Self::new(Role::Actor, shape)
    }

    /// Blocks from every side.
    pub fn solid(shape: impl IntoShape) -> Self {
        Self::new(Role::Solid, shape)
    }

    /// Blocks only from above.
    pub fn plank(shape: impl IntoShape) -> Self {
        Self::new(Role::Plank, shape)
    }

    /// Reports the actors that [enter](crate::Entered) and [leave](crate::Exited) it.
    pub fn trigger(shape: impl IntoShape) -> Self {
        Self::new(Role::Trigger, shape)
    }

    /// Puts it in these groups, in place of the one of its role.
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups: Some(groups), ..self }
    }

    /// Sets how an actor moves and what it meets.
    pub fn settings(self, settings: ActorSettings) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Gives it a span of height above the ground, in a game seen from above or along a street.
    pub fn height(self, height: Span) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Its role.
    pub fn role(&self) -> Role {
        self.role
    }

    pub(crate) fn is_actor(&self) -> bool {
        self.role == Role::Actor
    }

    fn shape(&self) -> Result<&Shape, Error> {
        self.shape.as_ref().map_err(Error::clone)
    }

    fn pose(&self, transform: &Transform) -> Pose {
        if self.is_actor() {
            return Pose::new();
        }
        // A quarter turn must come out of the quaternion exact.
        let degrees =
            (transform.rotation.to_euler(EulerRot::ZYX).0.to_degrees() * 1024.0).round() / 1024.0;
        Pose::new().scale(transform.scale.truncate()).turn(-degrees)
    }

    fn add_to(&self, space: &mut Space, pose: Pose, at: Vec2) -> Result<Placed, Error> {
        let posed = self.shape()?.posed(pose.at(flip(at)))?;
        let view = if space.perspective == Perspective::Side { View::Side } else { View::Top };
        let settings = self.settings.unwrap_or(ActorSettings::default().view(view));
        let body = match self.role {
            Role::Actor => wallop::Body::actor(posed.bounds()).settings(settings),
            Role::Plank => wallop::Body::plank(posed),
            Role::Trigger => wallop::Body::trigger(posed),
            _ => wallop::Body::solid(posed),
        };
        let body = body.groups(self.groups.unwrap_or(self.role.group()));
        let id = space.world.add(self.height.into_iter().fold(body, wallop::Body::height))?;
        Ok(Placed { id, feet: self.feet(pose)?, pose })
    }

    fn feet(&self, pose: Pose) -> Result<Vec2, Error> {
        Ok(self.shape()?.posed(pose)?.bounds().feet().into())
    }
}

fn remove(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut space) = world.get_resource_mut::<Space>() {
        space.remove_body(context.entity);
    }
}

pub(crate) fn add(
    mut space: ResMut<Space>,
    mut bodies: Query<(Entity, &Body, &Transform, &mut Track), Changed<Body>>,
    mut faults: Faults,
) {
    for (entity, body, transform, mut track) in &mut bodies {
        track.jump();
        space.remove_body(entity);
        if let Some(placed) =
            faults.ok(entity, body.add_to(&mut space, body.pose(transform), track.at))
        {
            space.bodies.insert(entity, placed);
            space.owners.bodies.insert(placed.id, entity);
        }
    }
}

/// Teleports actors, and turns and scales the rest.
pub(crate) fn follow_transforms(
    mut space: ResMut<Space>,
    mut tracks: Query<(Entity, &Body, Ref<Transform>, &mut Track)>,
    mut faults: Faults,
) {
    let Space { world, arena, bodies, fighters, .. } = &mut *space;
    for (entity, body, transform, mut track) in &mut tracks {
        let Some(placed) = bodies.get_mut(&entity) else { continue };
        faults.attempt(entity, || {
            if body.is_actor() && track.asked != track.from {
                track.jump();
                world.teleport(placed.id, Anchor::Feet, flip(track.asked) + placed.feet)?;
                fighters.get(&entity).map_or(Ok(()), |&fighter| arena.mark_teleported(fighter))?;
            } else if transform.is_changed() && placed.pose != body.pose(&transform) {
                let (shape, pose) = (body.shape()?, body.pose(&transform));
                world.set_shape(placed.id, shape.posed(pose.at(flip(track.from)))?)?;
                (placed.pose, placed.feet) = (pose, body.feet(pose)?);
            }
            Ok(())
        });
    }
}
