//! An entity's fighter in the arena.

mod systems;

use std::borrow::Cow;
use std::mem::discriminant;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use wallop::{Arena, Attack, Boxes, Clips, Error, FighterId, Groups, Kinds, Perspective};

pub(crate) use systems::{enlist, separate, strike, take_orders};

use crate::opaque;
use crate::shape::flip;
use crate::tracked::Tracked;

/// Gives an entity hitboxes and hurtboxes, so that it can attack and be hit by fighters and
/// bullets.
///
/// With an actor's [`Body`](crate::Body) it follows that actor, and in side view its boxes are
/// relative to the feet. Otherwise they are relative to its translation. Calls on it take effect in
/// the next [`Combat`](crate::WallopSystems::Combat) stage, and one that fails gives a
/// [`Fault`](crate::Fault).
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Tracked)]
#[must_use]
pub struct Fighter {
    #[reflect(remote = opaque::FighterDefinition)]
    definition: wallop::Fighter,
    orders: Vec<Order>,
    #[reflect(ignore)]
    status: Status,
    clip: String,
    picture: u32,
    is_finished: bool,
    facing: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    #[default]
    New,
    /// For its clips to load.
    #[cfg_attr(not(feature = "clips"), expect(dead_code))]
    Waiting,
    Enlisted(FighterId),
    /// Its clips have been replaced, and it is to carry on with the new ones.
    Outdated(FighterId),
    Refused,
}

#[derive(Reflect, Clone, Debug)]
#[reflect(opaque, Clone)]
enum Order {
    Play(Cow<'static, str>),
    KeepPlaying(Cow<'static, str>),
    Attack(Boxes, Attack),
    EndAttacks,
    Face(Vec2),
    Guard(bool),
    Immune(Kinds),
    Pause(u32),
}

/// For its scale, weight, thickness or key. Its place is the entity's.
impl From<wallop::Fighter> for Fighter {
    fn from(definition: wallop::Fighter) -> Self {
        let (orders, clip) = (Vec::new(), String::new());
        Self {
            definition,
            orders,
            status: Status::New,
            clip,
            picture: 0,
            is_finished: false,
            facing: Vec2::X,
        }
    }
}

/// In the team of actors, as a [`Target`](crate::Target) is.
impl Default for Fighter {
    fn default() -> Self {
        Self::new(Groups::ACTOR)
    }
}

impl Fighter {
    /// One with no shapes, facing right. Those that share one of the groups in `team` are friends.
    pub fn new(team: Groups) -> Self {
        wallop::Fighter::new(team).into()
    }

    /// Sets its hurtboxes, which are used while no frame of a clip has any.
    pub fn hurt(self, hurt: impl Into<Boxes>) -> Self {
        Self { definition: self.definition.hurt(hurt), ..self }
    }

    /// Sets its pushboxes, which are used while no frame of a clip has any.
    pub fn push(self, push: impl Into<Boxes>) -> Self {
        Self { definition: self.definition.push(push), ..self }
    }

    /// Gives it clips to play.
    pub fn clips(self, clips: &Clips) -> Self {
        Self { definition: self.definition.clips(clips), ..self }
    }

    /// Replaces its clips. It keeps its facing, guard and immunities, and starts its clip again if
    /// there is still one of that name.
    pub fn set_clips(&mut self, clips: &Clips) {
        self.definition = self.definition.clone().clips(clips);
        self.status = match self.status {
            Status::Enlisted(id) | Status::Outdated(id) => Status::Outdated(id),
            _ => Status::New,
        };
    }

    /// Keeps a new fighter out of the arena until it is [given clips](Self::set_clips), and returns whether it is new.
    #[cfg(feature = "clips")]
    pub(crate) fn wait_for_clips(&mut self) -> bool {
        if self.status == Status::New {
            self.status = Status::Waiting;
        }
        self.status == Status::Waiting
    }

    #[cfg(feature = "clips")]
    pub(crate) fn stop_waiting(&mut self) {
        if self.status == Status::Waiting {
            self.status = Status::New;
        }
    }

    /// Plays a clip from its first frame.
    pub fn play(&mut self, clip: impl Into<Cow<'static, str>>) {
        self.orders.push(Order::Play(clip.into()));
    }

    /// Plays a clip, unless that is its clip already.
    pub fn keep_playing(&mut self, clip: impl Into<Cow<'static, str>>) {
        self.orders.push(Order::KeepPlaying(clip.into()));
    }

    /// Starts an attack, beside any that it has already.
    pub fn attack(&mut self, boxes: impl Into<Boxes>, attack: Attack) {
        self.orders.push(Order::Attack(boxes.into(), attack));
    }

    /// Ends all its attacks.
    pub fn end_attacks(&mut self) {
        self.orders.push(Order::EndAttacks);
    }

    /// Turns it along a vector of any length. Zero changes nothing.
    pub fn face(&mut self, toward: Vec2) {
        self.orders.push(Order::Face(toward));
    }

    /// Raises or lowers its guard.
    pub fn set_guarding(&mut self, guarding: bool) {
        self.orders.push(Order::Guard(guarding));
    }

    /// Sets the kinds of attack and bullet that pass through it, as for invincibility frames.
    pub fn set_immune(&mut self, kinds: impl Into<Kinds>) {
        self.orders.push(Order::Immune(kinds.into()));
    }

    /// Holds its clip still for `ticks`: hit-stop.
    pub fn pause(&mut self, ticks: u32) {
        self.orders.push(Order::Pause(ticks));
    }

    /// The name of the clip that it played in the last tick.
    pub fn clip(&self) -> Option<&str> {
        Some(self.clip.as_str()).filter(|name| !name.is_empty())
    }

    /// The number of the picture to draw, as for a texture atlas.
    pub fn picture(&self) -> u32 {
        self.picture
    }

    /// Whether its clip has played to its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The way that it faced in the last tick.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// While it is not in the arena, only the last order of each kind is of any use.
    fn thin_orders(&mut self) {
        for order in std::mem::take(&mut self.orders) {
            self.orders.retain(|earlier| discriminant(earlier) != discriminant(&order));
            if !matches!(order, Order::Attack(..) | Order::Pause(_)) {
                self.orders.push(order);
            }
        }
    }

    fn mirror(&mut self, arena: &Arena, id: FighterId) -> Result<(), Error> {
        self.facing = flip(arena.fighter(id)?.facing);
        self.clip.clear();
        if let Some(playhead) = arena.playhead(id)? {
            self.clip.push_str(playhead.clip);
            (self.picture, self.is_finished) = (playhead.picture, playhead.is_finished);
        }
        Ok(())
    }
}

impl Order {
    fn give(self, arena: &mut Arena, id: FighterId) -> Result<(), Error> {
        match self {
            Self::Play(clip) => arena.play(id, &clip),
            Self::KeepPlaying(clip) => arena.keep_playing(id, &clip),
            Self::Attack(boxes, attack) => arena.attack(id, boxes, attack).map(drop),
            Self::EndAttacks => arena.end_attacks(id),
            Self::Face(toward) => arena.face(id, flip(toward)),
            Self::Guard(guarding) => arena.set_guarding(id, guarding),
            Self::Immune(kinds) => arena.set_immune(id, kinds),
            Self::Pause(ticks) => arena.pause(id, ticks),
        }
    }
}

/// An entity's place as a position and a lane. On a street, its y is its lane.
pub(crate) fn stand(at: Vec2, perspective: Perspective) -> (Vec2, f32) {
    if perspective == Perspective::Belt { (Vec2::new(at.x, 0.0), -at.y) } else { (flip(at), 0.0) }
}
