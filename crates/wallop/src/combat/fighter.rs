//! A fighter as a game gives it, as it reads it, and as the arena keeps it.

use super::Perspective;
use super::attack::LiveAttack;
use super::boxes::{BoxRole, Boxes, Turning};
use super::clip::Clips;
use super::follow::Following;
use super::hold::Grip;
use super::orientation::{Bearing, Orientation, Placed};
use super::playhead::Player;
use super::swing::Swing;
use super::travel::Spot;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::{BodyId, FighterId};
use crate::kinds::Kinds;
use crate::math::{Anchor, Bounds, ToUnits, Units, Vec2};
use crate::world::World;

/// A fighter to [add](crate::Arena::add) to an arena, which reports any bad input.
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias = "hurtbox")]
pub struct Fighter {
    pub(super) team: Groups,
    pub(super) at: Result<Units, Error>,
    pub(super) lane: f32,
    pub(super) actor: Option<Result<Following, Error>>,
    pub(super) anchor: Option<Anchor>,
    pub(super) facing: Vec2,
    pub(super) scale: f32,
    pub(super) thickness: f32,
    pub(super) weight: f32,
    pub(super) hurt: Boxes,
    pub(super) push: Boxes,
    pub(super) clips: Clips,
    pub(super) key: i64,
    pub(super) tag: u64,
}

impl Fighter {
    /// A fighter with no shapes, at the origin and facing right. Those that share one of the
    /// groups in `team` are on the same team, and shots' filters meet it by them.
    pub fn new(team: Groups) -> Self {
        Self {
            team,
            at: Ok(Units::ZERO),
            lane: 0.0,
            actor: None,
            anchor: None,
            facing: Vec2::ZERO,
            scale: 1.0,
            thickness: 5.0,
            weight: 1.0,
            hurt: Boxes::new(),
            push: Boxes::new(),
            clips: Clips::new(),
            key: 0,
            tag: 0,
        }
    }

    /// Sets its position, about which its shapes scale, mirror and turn.
    pub fn at(self, at: impl ToUnits) -> Self {
        Self { at: at.checked("at"), ..self }
    }

    /// Sets its depth in a beat 'em up. The default is 0.
    pub fn lane(self, lane: f32) -> Self {
        Self { lane, ..self }
    }

    /// Makes it follow an actor's position. Pushes and holds then move that actor, so walls stop
    /// them.
    ///
    /// In a beat 'em up the actor's y gives the lane, and the lower end of its range of height
    /// gives the fighter's y.
    pub fn following(self, world: &World, actor: BodyId) -> Self {
        Self { actor: Some(Following::read(world, actor)), ..self }
    }

    /// Sets the point of its actor that it follows. The default is the feet when seen from the
    /// side, and otherwise the centre.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Sets its facing, as [`Arena::face`](crate::Arena::face) does.
    pub fn facing(self, toward: impl Into<Vec2>) -> Self {
        Self { facing: toward.into(), ..self }
    }

    /// Scales all its shapes, by 1/64 to 64.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets how far it extends to each side of its lane. The default is 5 px.
    pub fn thickness(self, thickness: f32) -> Self {
        Self { thickness, ..self }
    }

    /// Sets how hard it is to push. The default is 1; only a wall moves one of infinite weight.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets its hurtboxes, which are used while no frame of a clip has any.
    pub fn hurt(self, hurt: impl Into<Boxes>) -> Self {
        Self { hurt: hurt.into(), ..self }
    }

    /// Sets its pushboxes, which are used while no frame of a clip has any.
    pub fn push(self, push: impl Into<Boxes>) -> Self {
        Self { push: push.into(), ..self }
    }

    /// Gives it clips to [play](crate::Arena::play).
    pub fn clips(self, clips: &Clips) -> Self {
        Self { clips: clips.clone(), ..self }
    }

    /// Sets the key that breaks ties between fighters, lowest first. The default is 0, and equal
    /// keys go by the order of adding.
    pub fn key(self, key: i64) -> Self {
        Self { key, ..self }
    }

    /// Sets its user data, which comes back in every blow that names it.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }
}

/// A fighter's position and state, from [`Arena::fighter`](crate::Arena::fighter).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FighterState {
    /// Its position. In a beat 'em up it is drawn at `lane + at.y`.
    pub at: Vec2,
    /// Its position, exactly.
    pub units: Units,
    /// Its depth in a beat 'em up.
    pub lane: f32,
    /// Of length 1. Seen from the side it is straight left or right.
    pub facing: Vec2,
    /// Whether it last faced more left than right.
    pub is_mirrored: bool,
    /// Whether it guards.
    pub is_guarding: bool,
    /// The kinds of attack that its guard stops.
    pub guard_kinds: Kinds,
    /// The kinds of attack and bullet that it is immune to.
    pub immune: Kinds,
    /// The groups that make its team.
    pub team: Groups,
    /// The actor that it follows.
    pub actor: Option<BodyId>,
    /// The fighter that it holds.
    pub holding: Option<FighterId>,
    /// The fighter that holds it.
    pub held_by: Option<FighterId>,
    /// Its user data.
    pub tag: u64,
}

/// By key, then by when it was added.
pub(super) type FighterOrder = (i64, u64);

/// What every tick reads comes first, to share as few lines of the cache as it can.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct StoredFighter {
    pub(crate) spot: Spot,
    /// Where it was as the tick `moved_in` began, unless it has jumped since.
    pub(crate) began: Option<Spot>,
    pub(crate) moved_in: u64,
    /// Round its hurt shapes, relative to its position.
    pub(crate) hurt_bounds: Option<Bounds>,
    pub(crate) actor: Option<(BodyId, Anchor)>,
    pub(crate) team: Groups,
    pub(crate) thickness: i64,
    /// The last tick in which its x changed.
    pub(crate) still_since: u64,
    /// Where it was last left by `separate`, unless it has jumped since.
    pub(crate) parted: Option<Spot>,
    pub(crate) stance: Orientation,
    pub(crate) is_guarding: bool,
    pub(crate) is_pushing: bool,
    pub(crate) weight: f32,
    pub(crate) immune: Kinds,
    pub(crate) grip: Grip,
    pub(crate) hurt: Boxes,
    pub(crate) push: Boxes,
    pub(crate) player: Player,
    pub(crate) order: FighterOrder,
    pub(crate) tag: u64,
    /// How it stood as this tick began, if it has turned or scaled since.
    pub(crate) bearing_before: Option<Bearing>,
    pub(crate) guard_kinds: Kinds,
}

impl StoredFighter {
    #[inline]
    pub(super) fn hurt_at(&self, at: Units, perspective: Perspective) -> Placed<'_> {
        self.stance.place(self.boxes(BoxRole::Hurt, &self.hurt), at, perspective)
    }

    /// How its hurt shapes have turned or scaled in `tick`, if they have.
    #[inline]
    pub(super) fn hurt_swing(&self, tick: u64, perspective: Perspective) -> Option<Swing<'_>> {
        let bearing = self.bearing_before.filter(|_| !self.has_teleported(tick))?;
        let boxes = self.boxes(BoxRole::Hurt, &self.hurt);
        let [from, to] = [self.stance.earlier(bearing), self.stance]
            .map(|stance| stance.place(boxes, self.spot.at, perspective));
        Swing::new(from, to)
    }

    /// How the shapes of its swept attack have turned, scaled or changed in `tick`, if they have.
    pub(super) fn attack_swing<'a>(
        &self,
        live: &'a LiveAttack,
        tick: u64,
        perspective: Perspective,
    ) -> Option<Swing<'a>> {
        let bearing = live.bearing_at_start.or(self.bearing_before);
        if self.has_teleported(tick) || (bearing.is_none() && live.boxes_before.is_none()) {
            return None;
        }
        let turning = live.boxes.turning_or(live.turning);
        let before = live.boxes_before.as_ref().filter(|it| it.turning_or(live.turning) == turning);
        let stance = bearing.map_or(self.stance, |bearing| self.stance.earlier(bearing));
        let from =
            stance.place((before.unwrap_or(&live.boxes), turning), self.spot.at, perspective);
        Swing::new(from, self.stance.place((&live.boxes, turning), self.spot.at, perspective))
    }

    #[inline]
    pub(super) fn push_at(&self, at: Units, perspective: Perspective) -> Placed<'_> {
        self.stance.place(self.boxes(BoxRole::Push, &self.push), at, perspective)
    }

    /// To be called when its hurt shapes, facing or scale have changed.
    pub(crate) fn refit(&mut self, perspective: Perspective) {
        self.hurt_bounds = self.hurt_at(Units::ZERO, perspective).bounds();
    }

    #[inline]
    fn boxes<'a>(&'a self, role: BoxRole, own: &'a Boxes) -> (&'a Boxes, Turning) {
        self.player.boxes(role).unwrap_or((own, Turning::AsDrawn))
    }
}
