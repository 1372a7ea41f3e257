//! All that the plugin knows of one entity.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Mat2, Vec2};
use smallvec::SmallVec;
use wallop::{BodyId, Bounds, Direction, FighterId, Input, LayerId, Units, World};

use crate::body::Body;
use crate::frame::Attitude;

/// What moves an entity, and so what becomes of it when its `Transform` or its parent moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mover {
    Actor,
    Bullet,
    /// Of the horde.
    Member,
    /// A level, or a body that is no actor.
    Platform,
    #[default]
    Other,
}

/// What each stage compares with the entity comes first, and fills one cache line. What an actor's move
/// needs comes next.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Record {
    pub(crate) entity: Entity,
    /// That of its [`Tracked`](crate::Tracked).
    pub(crate) stamp: u64,
    /// Its `Transform`, as last read or written.
    pub(crate) seen: Affine2,
    /// The [`Body`] that its bodies are made from.
    pub(crate) definition: Option<Arc<Body>>,
    pub(crate) mover: Mover,
    pub(crate) is_level: bool,
    /// Whether its definition is that of an actor.
    pub(crate) is_actor: bool,
    /// Neither it nor an ancestor is disabled.
    pub(crate) is_active: bool,
    /// The last roll call at which its entity was found.
    pub(crate) found_in: u16,
    /// Whether it had a parent, as last read.
    pub(crate) is_child: bool,
    /// If not, it only holds the place of one that is gone.
    pub(super) is_in_use: bool,

    /// From its parent's frame to the world's.
    pub(crate) parent: Affine2,
    /// What its translation is to become.
    pub(crate) offset: Vec2,
    /// In the world: where it is, and where this tick's sweep of it starts.
    pub(crate) at: Vec2,
    pub(crate) from: Vec2,
    /// What a chase has chosen for the coming move: an input in place of its controller's own, or a
    /// way to go beyond its velocity.
    pub(crate) input: Option<Input>,
    pub(crate) stride: Vec2,
    /// The translation that it was last teleported to in this tick.
    pub(crate) landing: Option<Vec2>,
    /// Its bodies were made from another definition.
    pub(crate) is_stale: bool,
    pub(crate) placement: Placement,

    /// Counts entities as they enter the space, and so is the same in every run.
    pub(crate) serial: u64,
    /// The slot of its nearest ancestor that has a record.
    pub(crate) carrier: Option<usize>,
    /// From its parent's frame to its carrier's, or else to the world's.
    pub(crate) between: Affine2,
    /// From its own frame to the world's, without the translation.
    pub(crate) axes: Mat2,
    /// What the game has done to its `Transform`, until that has been applied to `at`.
    pub(crate) edit: Option<Edit>,
    /// It has been teleported, and its bodies and children have yet to follow.
    pub(crate) is_jumping: bool,
    /// Its body was refused, and the fault has been reported.
    pub(crate) is_refused: bool,
    pub(crate) fighter: Option<FighterId>,
    /// A bullet has met its own target, which it will not do again.
    pub(crate) has_met_itself: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edit {
    TurnedOrScaled,
    Moved,
    Teleported,
}

/// What the world holds of an entity, and how that stands.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Placement {
    /// One for each part of the definition, or none.
    pub(crate) bodies: SmallVec<[BodyId; 1]>,
    /// The entity's place, as its bodies have it.
    pub(crate) at: Units,
    /// From an actor's place to the middle of its lower edge, with y down, and its size as defined.
    pub(crate) feet: Units,
    pub(crate) size: Units,
    /// A level's.
    pub(crate) layers: Vec<LayerId>,
    /// The same, as its layers have it.
    pub(crate) layers_at: Units,
    /// What their shapes were made with, and the turn that shifts have brought them to since.
    pub(crate) attitude: Attitude,
    pub(crate) turn: f32,
    pub(crate) is_enabled: bool,
    /// The actor that it is a child of, which does not meet it.
    pub(crate) wearer: Option<BodyId>,
}

impl Placement {
    /// From an actor's place to the middle of the lower edge of its `bounds`. As it crouches, the
    /// entity stays with the side that it stands on.
    #[inline(always)]
    pub(crate) fn feet_of(&self, actor: BodyId, bounds: Bounds, world: &World) -> Units {
        let Units { x, y } = self.size - bounds.size_units();
        let down =
            ((x, y) != (0, 0)).then(|| world.settings(actor).ok()).flatten().map(|it| it.down);
        match down {
            Some(Direction::Up) => self.feet - Units::new(0, y),
            Some(Direction::Left) => self.feet - Units::new(x / 2, y / 2),
            Some(Direction::Right) => self.feet - Units::new(-x / 2, y / 2),
            _ => self.feet,
        }
    }
}

impl Record {
    pub(crate) fn new(entity: Entity, stamp: u64, serial: u64) -> Self {
        let placement = Placement {
            bodies: SmallVec::new(),
            layers: Vec::new(),
            at: Units::ZERO,
            layers_at: Units::ZERO,
            attitude: Attitude::UPRIGHT,
            turn: 0.0,
            is_enabled: false,
            feet: Units::ZERO,
            size: Units::ZERO,
            wearer: None,
        };
        Self {
            entity,
            stamp,
            serial,
            mover: Mover::Other,
            is_level: false,
            is_active: false,
            found_in: 0,
            is_child: false,
            is_in_use: true,
            seen: Affine2::IDENTITY,
            offset: Vec2::ZERO,
            carrier: None,
            between: Affine2::IDENTITY,
            parent: Affine2::IDENTITY,
            axes: Mat2::IDENTITY,
            at: Vec2::ZERO,
            from: Vec2::ZERO,
            edit: None,
            is_jumping: false,
            landing: None,
            definition: None,
            is_actor: false,
            is_stale: false,
            is_refused: false,
            placement,
            fighter: None,
            has_met_itself: false,
            input: None,
            stride: Vec2::ZERO,
        }
    }

    pub(crate) fn define(&mut self, body: Option<Body>) {
        self.is_actor = body.as_ref().is_some_and(Body::is_actor);
        self.definition = body.map(Arc::new);
    }

    /// From its own frame to the world's.
    pub(crate) fn frame(&self) -> Affine2 {
        Affine2 { matrix2: self.axes, translation: self.at }
    }

    /// Its body, once the world has it.
    #[inline]
    pub(crate) fn body(&self) -> Option<BodyId> {
        self.placement.bodies.first().copied().filter(|_| !self.is_stale)
    }

    /// Its body, if that is an actor which moves by itself.
    #[inline]
    pub(crate) fn actor(&self) -> Option<BodyId> {
        if self.mover == Mover::Actor && self.is_active { self.body() } else { None }
    }

    /// Moves it in the world, and works out the translation that puts it there.
    #[inline]
    pub(crate) fn move_to(&mut self, at: Vec2) {
        self.at = at;
        let Affine2 { matrix2, translation } = self.parent;
        if matrix2 == Mat2::IDENTITY {
            self.offset = at - translation;
        } else if matrix2.determinant().is_normal() {
            self.offset = matrix2.inverse() * (at - translation);
        }
    }

    /// Has it appear where it is, with no way between.
    pub(crate) fn jump(&mut self) {
        (self.from, self.is_jumping, self.landing) = (self.at, true, Some(self.offset));
    }
}
