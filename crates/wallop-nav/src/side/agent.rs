//! Who a graph is for.

use wallop::{
    ActorSettings, BodyId, Bounds, Error, Groups, Platformer, PlatformerSettings, Units, Vec2,
    World,
};

use super::frame::Frame;
use crate::aabb::Aabb;

/// A kind of character in side view: its size, how it moves, and what kills it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Agent {
    /// The size of its box on the screen, while it stands.
    pub size: Vec2,
    /// Whether it is the circle in that box. Default: false.
    pub is_round: bool,
    /// The settings of its controller.
    pub controller: PlatformerSettings,
    /// The settings of its actor, which say where down is. Default: those of a new actor.
    pub actor: ActorSettings,
    /// The groups that it must not enter or, if they block it, touch. Default: [`Groups::HAZARD`].
    pub deadly: Groups,
    /// The groups of bodies that move, such as lifts, which a graph leaves out. Default: none.
    pub moving: Groups,
}

impl Agent {
    /// A box of `size` that is moved by a [`Platformer`] with these settings.
    pub fn new(size: impl Into<Vec2>, controller: PlatformerSettings) -> Self {
        let (size, actor) = (size.into(), ActorSettings::default());
        Self {
            size,
            is_round: false,
            controller,
            actor,
            deadly: Groups::HAZARD,
            moving: Groups::NONE,
        }
    }

    /// A [round actor](wallop::Body::round_actor) that is moved by a [`Platformer`] with these settings.
    pub fn round(radius: f32, controller: PlatformerSettings) -> Self {
        Self { is_round: true, ..Self::new([2.0 * radius; 2], controller) }
    }

    /// The kind of a character that is already in a world.
    pub fn of(world: &World, actor: BodyId, controller: &Platformer) -> Result<Self, Error> {
        let agent =
            Self::new(world.standing_size(actor)?.to_pixels(), controller.settings().clone());
        Ok(Self { is_round: world.is_round(actor)?, ..agent }.actor(world.settings(actor)?))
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

    /// The middle of the side of `bounds` that is down for it. A graph's points are such feet.
    pub fn feet(&self, bounds: Bounds) -> Units {
        self.frame().leave(self.frame().enter(Aabb::from(bounds)).feet())
    }

    /// The groups of the scenery that can change where it goes.
    pub fn scenery(&self) -> Groups {
        let water = self.controller.swim.map_or(Groups::NONE, |it| it.water);
        self.actor.blocked_by | self.deadly | self.controller.ladders | water
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame(self.actor.down)
    }

    /// A time in whole ticks, as the controller rounds it.
    pub(crate) fn ticks(&self, seconds: f32) -> u32 {
        (seconds * self.controller.ticks_per_second + 0.5) as u32
    }
}
