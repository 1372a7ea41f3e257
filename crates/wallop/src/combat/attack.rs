//! What an attack does, and starting and ending one.

use super::{Arena, Boxes, FighterId, Turning};
use crate::math::distance_to_units;
use crate::slots::Handle;
use crate::state::checksum_by_fields;
use crate::{Error, Groups, Kind};

/// Names a live attack. It goes stale when the attack ends, and never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AttackId(pub(super) Handle);

checksum_by_fields!(AttackId: 0);

/// What an attack does, apart from its shapes. By default it hits each fighter of any other team
/// once, can be guarded, and lasts until it is ended.
///
/// ```
/// use wallop::{Attack, Groups};
///
/// const JAB: Attack = Attack::new().tag(4).lasting(6);
/// const DIVE: Attack = Attack::new().tag(9).priority(2).swept().stopped_by(Groups::SOLID);
/// const THORNS: Attack = Attack::new().tag(1).passive().rehit(30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Attack {
    pub(super) reach: f32,
    pub(super) tag: u64,
    pub(super) kind: Kind,
    pub(super) priority: i32,
    pub(super) teams: Option<Groups>,
    pub(super) rehit: Option<u32>,
    pub(super) targets: Option<u32>,
    pub(super) lasting: Option<u32>,
    pub(super) scenery: Groups,
    pub(super) stopped_by: Groups,
    pub(super) is_unblockable: bool,
    pub(super) is_passive: bool,
    pub(super) is_swept: bool,
}

checksum_by_fields!(Attack:
    reach, tag, kind, priority, teams, rehit, targets, lasting, scenery, stopped_by, is_unblockable,
    is_passive, is_swept
);

impl Attack {
    /// The default.
    pub const fn new() -> Self {
        Self {
            reach: 5.0,
            tag: 0,
            kind: Kind(0),
            priority: 0,
            teams: None,
            rehit: None,
            targets: None,
            lasting: None,
            scenery: Groups::NONE,
            stopped_by: Groups::NONE,
            is_unblockable: false,
            is_passive: false,
            is_swept: false,
        }
    }

    /// Gives it a number of the game's own, for damage and knockback, which its blows carry.
    pub const fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets its kind. A fighter that is immune to that is passed over, and may be hit later.
    pub const fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Sets how far it extends to each side of the attacker's lane. The default is 5 px.
    pub const fn reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// When two fighters would hit each other in one tick, only the higher priority lands, and
    /// equal ones trade. The default is 0.
    pub const fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Has it hit the fighters in any of `teams`, friends or not. It never hits the attacker.
    pub const fn hits(self, teams: Groups) -> Self {
        Self { teams: Some(teams), ..self }
    }

    /// Lets it hit the same thing again once `ticks` have passed.
    pub const fn rehit(self, ticks: u32) -> Self {
        Self { rehit: Some(ticks), ..self }
    }

    /// Limits how many different fighters it hits in its whole life. The nearest come first.
    pub const fn targets(self, most: u32) -> Self {
        Self { targets: Some(most), ..self }
    }

    /// Has it end by itself after `ticks`.
    pub const fn lasting(self, ticks: u32) -> Self {
        Self { lasting: Some(ticks), ..self }
    }

    /// Has it also hit the world's bodies and cells that are in any of `groups`, each once.
    pub const fn scenery(self, groups: Groups) -> Self {
        Self { scenery: groups, ..self }
    }

    /// Keeps it from reaching through whatever in the world is in any of `groups`.
    pub const fn stopped_by(self, groups: Groups) -> Self {
        Self { stopped_by: groups, ..self }
    }

    /// Has neither a guard nor a shield stop it.
    pub const fn unblockable(self) -> Self {
        Self { is_unblockable: true, ..self }
    }

    /// Has it simply land, and take no part in priority or trades: a body that hurts to touch.
    /// Make it larger than the push shapes, which leave two fighters only touching.
    pub const fn passive(self) -> Self {
        Self { is_passive: true, ..self }
    }

    /// Has it hit all that it passed during the tick, by relative motion, at any speed.
    pub const fn swept(self) -> Self {
        Self { is_swept: true, ..self }
    }

    pub(super) fn checked(self) -> Result<Rules, Error> {
        for (argument, ticks) in [("rehit", self.rehit), ("lasting", self.lasting)] {
            if ticks == Some(0) {
                return Err(Error::Invalid { argument, expected: "at least 1 tick" });
            }
        }
        Ok(Rules { attack: self, reach: distance_to_units(self.reach, "reach")? })
    }
}

impl Default for Attack {
    fn default() -> Self {
        Self::new()
    }
}

/// An [`Attack`], checked and on the lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) attack: Attack,
    pub(super) reach: i64,
}

checksum_by_fields!(Rules: attack; reach);

impl Rules {
    pub(super) const USUAL: Self =
        Self { attack: Attack::new(), reach: 5 * crate::UNITS_PER_PIXEL };
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LiveAttack {
    /// The attacker's slot.
    pub(super) owner: u32,
    pub(super) boxes: Boxes,
    pub(super) turning: Turning,
    pub(super) rules: Rules,
    pub(super) serial: u64,
    pub(super) began: u64,
    /// How many different fighters it has hit or been spent on.
    pub(super) targets: u32,
}

checksum_by_fields!(LiveAttack: owner, boxes, turning, rules, serial, began, targets);

impl Arena {
    /// Starts an attack, beside any that the fighter has already. Its shapes follow the fighter.
    pub fn attack(
        &mut self,
        fighter: FighterId,
        boxes: impl Into<Boxes>,
        attack: Attack,
    ) -> Result<AttackId, Error> {
        let boxes = boxes.into();
        self.stored(fighter, "fighter")?;
        boxes.check("boxes")?;
        Ok(self.start_attack(fighter.0.slot, (boxes, Turning::Turns), attack.checked()?))
    }

    /// Gives a live attack other shapes. It still remembers whom it has hit.
    pub fn reshape(&mut self, attack: AttackId, boxes: impl Into<Boxes>) -> Result<(), Error> {
        let boxes = boxes.into();
        self.attacks.get(attack.0).ok_or(Error::StaleHandle { argument: "attack" })?;
        boxes.check("boxes")?;
        self.attacks[attack.0.slot].boxes = boxes;
        Ok(())
    }

    /// Whether an attack has not yet ended.
    pub fn is_live(&self, attack: AttackId) -> bool {
        self.attacks.get(attack.0).is_some()
    }

    /// Ends an attack, and returns whether it was still live.
    pub fn end_attack(&mut self, attack: AttackId) -> bool {
        self.is_live(attack) && self.attacks.remove(attack.0.slot).is_some()
    }

    /// Ends all a fighter's attacks. A clip plays on, and starts its next swing when that comes.
    pub fn end_attacks(&mut self, fighter: FighterId) -> Result<(), Error> {
        self.stored(fighter, "fighter")?;
        self.attacks.retain(|attack| attack.owner != fighter.0.slot);
        Ok(())
    }

    pub(super) fn start_attack(
        &mut self,
        owner: u32,
        (boxes, turning): (Boxes, Turning),
        rules: Rules,
    ) -> AttackId {
        let (serial, began) = (self.next_serial(), self.tick);
        let attack = LiveAttack { owner, boxes, turning, rules, serial, began, targets: 0 };
        AttackId(self.attacks.insert(attack))
    }
}
