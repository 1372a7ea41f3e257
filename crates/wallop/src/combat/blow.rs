//! The hits that a tick of fighting reports. The API calls them blows.

use alloc::sync::Arc;

use crate::handles::{AttackId, FighterId};
use crate::kinds::Kind;
use crate::math::{Bounds, Direction, Vec2};
use crate::store::Collider;

/// The outcome of a [`Blow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It landed.
    Hit,
    /// It landed, and the target struck back in the same tick with equal priority.
    Trade,
    /// It was blocked by a guard or a shield.
    Guarded,
    /// It met an attack of the target's, and both [clash](crate::Attack::clashes). It did not land.
    Clash,
    /// A [parry](crate::Attack::parry) of the target's stopped it.
    Parried,
}

/// What a [`Blow`] hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Victim {
    /// A fighter.
    Fighter(FighterId),
    /// A body or cell of the world, for an attack that hits [scenery](crate::Attack::scenery).
    Scenery(Collider),
}

/// A hit: one attack meeting one fighter, body or tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "hit")]
pub struct Blow {
    /// The attacking fighter.
    pub attacker: FighterId,
    /// The attacker's user data.
    pub attacker_tag: u64,
    /// The attack that hit.
    pub attack: AttackId,
    /// The attack's user data.
    pub tag: u64,
    /// The attack's kind.
    pub kind: Kind,
    /// What it struck.
    pub victim: Victim,
    /// The victim's user data.
    pub victim_tag: u64,
    /// How it ended.
    pub outcome: Outcome,
    /// The victim's attack that stopped this one, in a clash or a parry.
    pub stopped_by: Option<AttackId>,
    /// The side of the victim that the attacker was on. It can be up or down only in top-down view.
    pub side: Direction,
    /// The direction for knockback: a unit vector from the attacker to the victim. It is
    /// horizontal, except in top-down view.
    pub away: Vec2,
    /// The bounding box of the overlap between the hitboxes and the hurtboxes, without the lane.
    pub region: Bounds,
    /// The victim's lane, or for scenery the attacker's.
    pub lane: f32,
    pub(super) attack_part: Arc<str>,
    pub(super) hurt_part: Option<Arc<str>>,
}

impl Blow {
    /// The fighter that it struck, if it struck one.
    pub fn fighter(&self) -> Option<FighterId> {
        match self.victim {
            Victim::Fighter(fighter) => Some(fighter),
            Victim::Scenery(_) => None,
        }
    }

    /// The name of the hitbox that struck. Of several, the first in its set.
    pub fn attack_part(&self) -> &str {
        &self.attack_part
    }

    /// The name of the hurtbox that was hit, or of the shield or hitbox that stopped the attack. Of
    /// several, the first in its set. It is empty for a body or a tile.
    pub fn hurt_part(&self) -> &str {
        self.hurt_part.as_deref().unwrap_or_default()
    }
}
