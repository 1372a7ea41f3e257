//! What the plugin tells the game. An entity in a message may have been despawned since.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use wallop::{Direction, Error, ShotHit};

use crate::space::{Piece, Space};

/// An actor came into a trigger. A fast one can enter and leave in one tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entered {
    /// Who came in.
    pub actor: Entity,
    /// What it came into.
    pub trigger: Piece,
}

/// An actor left a trigger, or one of the two is gone.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exited {
    /// Who left.
    pub actor: Entity,
    /// What it left.
    pub trigger: Piece,
}

/// A moving solid squeezed an actor against another.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crushed {
    /// Who was squeezed.
    pub actor: Entity,
    /// What pushed it.
    pub pusher: Piece,
    /// What it was pushed against.
    pub obstacle: Piece,
}

/// An actor met another that it senses or is blocked by.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Met {
    /// The one that senses the other.
    pub actor: Entity,
    /// The one that it met.
    pub other: Piece,
    /// The side of `actor` on which they met. `Down` is a stomp.
    pub side: Direction,
}

/// A bullet hit something.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BulletHit {
    /// The bullet, which is gone if the hit spent it.
    pub bullet: Entity,
    /// The entity of the target, fighter, body or level.
    pub struck: Option<Entity>,
    /// Where to put the spark.
    pub point: Vec2,
    /// Out of what it hit.
    pub normal: Vec2,
    /// The bullet's [`deals`](field@crate::Bullet::deals).
    pub deals: u32,
    /// The part, whether that was a shield, and whether the bullet is spent.
    pub details: ShotHit,
}

/// A bullet passed within a target's margin.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grazed {
    /// The bullet.
    pub bullet: Entity,
    /// The target.
    pub target: Entity,
    /// Whether it is the first tick in which this one grazes it.
    pub first: bool,
}

/// A fighter's attack struck an entity.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Blow {
    /// Who struck.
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

/// Wallop refused something, such as a shape with no area or a speed of NaN. It is logged too.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// Whose it was, if that is known.
    pub entity: Option<Entity>,
    /// What was wrong.
    pub error: Error,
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
        let report = |error| {
            let entity = entity.into();
            match entity {
                Some(entity) => log::warn!("entity {entity}: {error}"),
                None => log::warn!("{error}"),
            }
            self.writer.write(Fault { entity, error });
        };
        result.map_err(report).ok()
    }

    pub(crate) fn attempt(
        &mut self,
        entity: Entity,
        work: impl FnOnce() -> Result<(), Error>,
    ) -> Option<()> {
        self.ok(entity, work())
    }
}

pub(crate) fn publish(
    mut space: ResMut<Space>,
    mut entered: MessageWriter<Entered>,
    mut exited: MessageWriter<Exited>,
    mut crushed: MessageWriter<Crushed>,
) {
    while let Some(event) = space.world.next_event() {
        let owner = |actor| space.owners.bodies.get(&actor).copied();
        match event {
            wallop::Event::Enter(it) if let Some(actor) = owner(it.actor) => {
                entered.write(Entered { actor, trigger: space.piece(it.trigger) });
            }
            wallop::Event::Exit(it) if let Some(actor) = owner(it.actor) => {
                exited.write(Exited { actor, trigger: space.piece(it.trigger) });
            }
            wallop::Event::Crush(it) if let Some(actor) = owner(it.actor) => {
                crushed.write(Crushed {
                    actor,
                    pusher: space.piece(it.pusher),
                    obstacle: space.piece(it.obstacle),
                });
            }
            _ => {}
        }
    }
    space.forget_leavers();
}
