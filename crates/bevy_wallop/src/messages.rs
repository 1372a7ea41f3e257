//! What the plugin tells the game, as messages and to observers. An entity in a message may have been despawned since.

use std::ops::Deref;

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use wallop::{Direction, Error, ShotHit};

use crate::piece::Piece;
use crate::space::Space;

/// An actor came into a trigger. A fast one can enter and leave in one tick.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entered {
    /// Who came in.
    #[event_target]
    pub actor: Entity,
    /// What it came into.
    pub trigger: Piece,
}

/// An actor left a trigger, or one of the two is gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exited {
    /// Who left.
    #[event_target]
    pub actor: Entity,
    /// What it left.
    pub trigger: Piece,
}

/// A moving solid squeezed an actor against another.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crushed {
    /// Who was squeezed.
    #[event_target]
    pub actor: Entity,
    /// What pushed it.
    pub pusher: Piece,
    /// What it was pushed against.
    pub obstacle: Piece,
}

/// An actor met another that it senses or is blocked by.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Met {
    /// The one that senses the other.
    #[event_target]
    pub actor: Entity,
    /// The one that it met.
    pub other: Piece,
    /// The side of `actor` on which they met. `Down` is a stomp.
    pub side: Direction,
}

/// A bullet hit something.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BulletHit {
    /// The bullet, which is gone if the hit spent it.
    #[event_target]
    pub bullet: Entity,
    /// The entity of the target, fighter or body, or that of a tile's level.
    pub struck: Option<Entity>,
    /// Where to put the spark.
    pub point: Vec2,
    /// The outward normal of what it hit.
    pub normal: Vec2,
    /// The bullet's [`deals`](field@crate::Bullet::deals).
    pub deals: u32,
    /// The part, whether that was a shield, and whether the bullet is spent.
    pub details: ShotHit,
}

/// A bullet passed within a target's margin.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grazed {
    /// The bullet.
    #[event_target]
    pub bullet: Entity,
    /// The target.
    pub target: Entity,
    /// Whether it is the first tick in which this one grazes it.
    pub first: bool,
}

/// A fighter's attack struck an entity.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Blow {
    /// Who struck.
    #[event_target]
    pub attacker: Entity,
    /// A fighter, or the entity of some scenery.
    pub victim: Entity,
    /// Where to put the spark.
    pub point: Vec2,
    /// The way to knock the victim back.
    pub away: Vec2,
    /// The attack's tag, the outcome and the parts.
    pub details: wallop::Blow,
}

/// The same message, sent to the other party's observers: the trigger that was [`Entered`], the
/// pusher that [`Crushed`], the other actor that was [`Met`], or what a bullet or a [`Blow`] hit.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::prelude::*, bevy_wallop::prelude::*};
/// fn spawn_coin(mut commands: Commands) {
///     let take = |entered: On<Received<Entered>>, mut commands: Commands| {
///         commands.entity(entered.entity).despawn();
///     };
///     commands.spawn(Body::trigger(Circle::new(4.0))).observe(take);
/// }
/// ```
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Received<M: Message> {
    /// The other party.
    pub entity: Entity,
    /// What happened.
    pub message: M,
}

impl<M: Message> Deref for Received<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.message
    }
}

/// Writes a message, and shows it to the observers of its first entity and then those of `other`.
pub(crate) fn announce<M>(commands: &mut Commands, message: M, other: Option<Entity>)
where
    M: Message + Clone + for<'a> Event<Trigger<'a> = EntityTrigger>,
{
    commands.queue(move |world: &mut World| {
        world.write_message(message.clone());
        world.trigger(message.clone());
        other
            .into_iter()
            .for_each(|entity| world.trigger(Received { entity, message: message.clone() }));
    });
}

/// Wallop refused something, such as a shape with no area or a speed of NaN. It is logged too.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Whose it was, if that is known.
    pub entity: Option<Entity>,
    /// What was wrong.
    pub error: Error,
}

impl Fault {
    pub(crate) fn logged(entity: Option<Entity>, error: Error) -> Self {
        match entity {
            Some(entity) => log::warn!("entity {entity}: {error}"),
            None => log::warn!("{error}"),
        }
        Self { entity, error }
    }
}

#[derive(SystemParam)]
pub(crate) struct Faults<'w> {
    writer: MessageWriter<'w, Fault>,
}

impl Faults<'_> {
    pub(crate) fn ok<T>(
        &mut self,
        entity: impl Into<Option<Entity>>,
        result: Result<T, Error>,
    ) -> Option<T> {
        result.map_err(|error| self.writer.write(Fault::logged(entity.into(), error))).ok()
    }

    pub(crate) fn attempt(
        &mut self,
        entity: Entity,
        work: impl FnOnce() -> Result<(), Error>,
    ) -> Option<()> {
        self.ok(entity, work())
    }
}

pub(crate) fn publish(mut space: ResMut<Space>, mut commands: Commands) {
    space.take_farewells();
    space.take_events();
    for &event in &space.events {
        let owner = |actor| space.owners.bodies.get(&actor).copied();
        match event {
            wallop::Event::Enter(it) if let Some(actor) = owner(it.actor) => {
                let trigger = space.piece(it.trigger);
                announce(&mut commands, Entered { actor, trigger }, trigger.entity);
            }
            wallop::Event::Exit(it) if let Some(actor) = owner(it.actor) => {
                let trigger = space.piece(it.trigger);
                announce(&mut commands, Exited { actor, trigger }, trigger.entity);
            }
            wallop::Event::Crush(it) if let Some(actor) = owner(it.actor) => {
                let [pusher, obstacle] = [it.pusher, it.obstacle].map(|it| space.piece(it));
                announce(&mut commands, Crushed { actor, pusher, obstacle }, pusher.entity);
            }
            _ => {}
        }
    }
    space.events.clear();
    space.forget_leavers();
}
