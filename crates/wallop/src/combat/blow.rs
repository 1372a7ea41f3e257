//! The hits that a tick of fighting reports. The API calls them blows.

use alloc::sync::Arc;

use crate::handles::{AttackId, FighterId};
use crate::kinds::Kind;
use crate::math::{Bounds, Direction, Vec2};
use crate::store::Collider;

/// How a blow ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It landed.
    Hit,
    /// It landed, and the target struck back in the same tick with equal priority.
    Trade,
    /// A guard or a shield took it.
    Guarded,
    /// It met an attack of the target's, and both [clash](crate::Attack::clashes). It did not land.
    Clash,
    /// A [parry](crate::Attack::parry) of the target's stopped it.
    Parried,
}

/// What a blow struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Victim {
    /// A fighter.
    Fighter(FighterId),
    /// A body or cell of the world, for an attack that hits [scenery](crate::Attack::scenery).
    Scenery(Collider),
}

/// One attack striking one thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "hit")]
pub struct Blow {
    /// Who struck.
    pub attacker: FighterId,
    /// The game's own number for the attacker.
    pub attacker_tag: u64,
    /// With which attack.
    pub attack: AttackId,
    /// The game's own number for the attack.
    pub tag: u64,
    /// The attack's kind.
    pub kind: Kind,
    /// What it struck.
    pub victim: Victim,
    /// The game's own number for the victim.
    pub victim_tag: u64,
    /// How it ended.
    pub outcome: Outcome,
    /// The attack of the victim's that stopped it, in a clash or a parry.
    pub stopped_by: Option<AttackId>,
    /// The side of the victim on which the attacker was. Only from above can it be up or down.
    pub side: Direction,
    /// From the attacker to the victim, of length 1, for knockback. Level, unless seen from above.
    pub away: Vec2,
    /// The bounds of all that the attack and hurt shapes share, without the lane.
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

    /// The name of the attack shape that struck. Of several, the first in its set.
    pub fn attack_part(&self) -> &str {
        &self.attack_part
    }

    /// The name of the shield or attack shape that took the blow, or else of the hurt shape that was
    /// struck: of several, the first in its set. It is empty for scenery.
    pub fn hurt_part(&self) -> &str {
        self.hurt_part.as_deref().unwrap_or_default()
    }
}
