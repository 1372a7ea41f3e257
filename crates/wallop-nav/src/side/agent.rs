//! Who a graph is for.

use wallop::{ActorSettings, BodyId, Error, Groups, Platformer, PlatformerSettings, Vec2, World};

/// A kind of character in side view: its size, how it moves, and what kills it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Agent {
    /// The size of its box while it stands.
    pub size: Vec2,
    /// The settings of its controller.
    pub legs: PlatformerSettings,
    /// The settings of its actor. Default: those of a new actor.
    pub actor: ActorSettings,
    /// The groups that it must not enter or, if they block it, touch. Default: [`Groups::HAZARD`].
    pub deadly: Groups,
    /// The groups of bodies that move, such as lifts, which a graph leaves out. Default: none.
    pub moving: Groups,
}

impl Agent {
    /// A box of `size` that is moved by a [`Platformer`] with these settings.
    pub fn new(size: impl Into<Vec2>, legs: PlatformerSettings) -> Self {
        let (size, actor) = (size.into(), ActorSettings::default());
        Self { size, legs, actor, deadly: Groups::HAZARD, moving: Groups::NONE }
    }

    /// The kind of a character that is already in a world. It must be a box.
    pub fn of(world: &World, actor: BodyId, legs: &Platformer) -> Result<Self, Error> {
        if world.is_round(actor)? {
            return Err(Error::Invalid { argument: "actor", expected: "a box, for a graph" });
        }
        let size = world.standing_size(actor)?.to_pixels();
        Ok(Self::new(size, legs.settings().clone()).actor(world.settings(actor)?))
    }

    /// Sets [`actor`](field@Self::actor).
    pub fn actor(self, actor: ActorSettings) -> Self {
        Self { actor, ..self }
    }

    /// Sets [`deadly`](field@Self::deadly).
    pub fn deadly(self, deadly: Groups) -> Self {
        Self { deadly, ..self }
    }

    /// Sets [`moving`](field@Self::moving).
    pub fn moving(self, moving: Groups) -> Self {
        Self { moving, ..self }
    }

    /// A time in whole ticks, as the controller rounds it.
    pub(crate) fn ticks(&self, seconds: f32) -> u32 {
        (seconds * self.legs.ticks_per_second + 0.5) as u32
    }
}
