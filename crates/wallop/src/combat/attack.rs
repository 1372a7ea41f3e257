//! What an attack does, and starting and ending one.

use super::Arena;
use super::boxes::{Boxes, Turning};
use super::orientation::Bearing;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::{AttackId, FighterId};
use crate::kinds::{Kind, Kinds};
use crate::math::{UNITS_PER_PIXEL, distance_to_units};

/// The properties of an attack, apart from its hitboxes. By default it hits each fighter of any
/// other team once, can be blocked, and lasts until it is ended.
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
#[doc(alias = "hitbox")]
pub struct Attack {
    pub(crate) reach: f32,
    pub(crate) tag: u64,
    pub(crate) kind: Kind,
    pub(crate) priority: i32,
    pub(crate) teams: Option<Groups>,
    pub(crate) rehit: Option<u32>,
    pub(crate) targets: Option<u32>,
    pub(crate) lasting: Option<u32>,
    pub(crate) scenery: Groups,
    pub(crate) stopped_by: Groups,
    pub(crate) is_unblockable: bool,
    pub(crate) is_passive: bool,
    pub(crate) is_swept: bool,
    pub(crate) clashes: bool,
    pub(crate) parries: Kinds,
}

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
            clashes: false,
            parries: Kinds::NONE,
        }
    }

    /// A parry: an attack that stops attacks of these kinds when their hitboxes overlap its own,
    /// whatever their priority, unless they are unblockable. Each is reported as
    /// [`Parried`](crate::Outcome::Parried), and cannot then hit this fighter.
    ///
    /// It hits nobody, unless you set [`hits`](Self::hits).
    #[doc(alias = "deflect", alias = "counter")]
    pub const fn parry(kinds: Kinds) -> Self {
        Self { parries: kinds, ..Self::new().hits(Groups::NONE) }
    }

    /// Sets its user data, such as damage, which each [`Blow`](crate::Blow) carries.
    pub const fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets its damage type. It passes through a fighter that is immune to that, and can still hit
    /// it later.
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

    /// Makes it clash with other attacks that do. When their hitboxes overlap, each is stopped
    /// unless it has the higher priority. It is then reported as a
    /// [`Clash`](crate::Outcome::Clash), and cannot hit the other's fighter.
    #[doc(alias = "clank")]
    pub const fn clashes(self) -> Self {
        Self { clashes: true, ..self }
    }

    /// Makes it hit the fighters in any of `teams`, allies included. It never hits the attacker.
    pub const fn hits(self, teams: Groups) -> Self {
        Self { teams: Some(teams), ..self }
    }

    /// Lets it hit the same thing again after `ticks`. Ticks of [hit-stop](Arena::pause) do not
    /// count.
    pub const fn rehit(self, ticks: u32) -> Self {
        Self { rehit: Some(ticks), ..self }
    }

    /// Limits how many different fighters it hits in its whole life. The nearest come first.
    pub const fn targets(self, most: u32) -> Self {
        Self { targets: Some(most), ..self }
    }

    /// Sets its active frames: it ends after `ticks`. Ticks of [hit-stop](Arena::pause) do not
    /// count.
    pub const fn lasting(self, ticks: u32) -> Self {
        Self { lasting: Some(ticks), ..self }
    }

    /// Makes it also hit the world's bodies and tiles that are in any of `groups`, each once.
    pub const fn scenery(self, groups: Groups) -> Self {
        Self { scenery: groups, ..self }
    }

    /// Keeps it from reaching through the world's bodies and tiles that are in any of `groups`.
    pub const fn stopped_by(self, groups: Groups) -> Self {
        Self { stopped_by: groups, ..self }
    }

    /// Makes it ignore guards, shields and parries.
    pub const fn unblockable(self) -> Self {
        Self { is_unblockable: true, ..self }
    }

    /// Makes it contact damage, which ignores priority, trades, clashes and parries. Make its
    /// hitbox larger than the pushboxes, or those will hold it out of reach.
    pub const fn passive(self) -> Self {
        Self { is_passive: true, ..self }
    }

    /// Makes it hit everything that it passed through during the tick, at any speed. That covers
    /// relative motion, rotation the shorter way around, scaling, and the way from one frame's
    /// hitboxes to the next.
    ///
    /// Rotation from before the attack began does not count. Nor does a flip: a mirroring, or an
    /// exact half turn.
    pub const fn swept(self) -> Self {
        Self { is_swept: true, ..self }
    }

    pub(crate) fn checked(self) -> Result<Rules, Error> {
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
pub(crate) struct Rules {
    pub(crate) attack: Attack,
    pub(crate) reach: i64,
}

impl Rules {
    pub(super) const USUAL: Self = Self { attack: Attack::new(), reach: 5 * UNITS_PER_PIXEL };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LiveAttack {
    /// The attacker's slot.
    pub(crate) owner: u32,
    pub(crate) boxes: Boxes,
    pub(crate) turning: Turning,
    pub(crate) rules: Rules,
    pub(crate) serial: u64,
    /// The tick in which it began, and one more for each that a pause has taken up since.
    pub(crate) began: u64,
    /// How many different fighters it has hit or been spent on.
    pub(crate) targets: u32,
    /// If it is swept, and began after its fighter turned or scaled in this tick: how that stood.
    pub(crate) bearing_at_start: Option<Bearing>,
    /// If it is swept, and has been given other shapes in this tick: those that it had.
    pub(crate) boxes_before: Option<Boxes>,
}

impl LiveAttack {
    #[inline]
    pub(super) fn may_hit(&self, last_hit: Option<u64>, tick: u64) -> bool {
        let rehit = self.rules.attack.rehit;
        last_hit.is_none_or(|hit| rehit.is_some_and(|ticks| tick >= hit + u64::from(ticks)))
    }

    /// Whether time matters to it.
    pub(super) fn has_clock(&self) -> bool {
        self.rules.attack.rehit.or(self.rules.attack.lasting).is_some()
    }
}

impl Arena {
    /// Starts an attack with these hitboxes, which follow the fighter. Its other attacks stay live.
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

    /// Replaces a live attack's hitboxes. It still remembers whom it has hit. If it is
    /// [swept](Attack::swept), each convex hitbox is swept from the old one of the same name.
    pub fn reshape(&mut self, attack: AttackId, boxes: impl Into<Boxes>) -> Result<(), Error> {
        let boxes = boxes.into();
        self.attacks.get(attack.0).ok_or(Error::StaleHandle { argument: "attack" })?;
        boxes.check("boxes")?;
        let live = &mut self.attacks[attack.0.slot];
        let before = core::mem::replace(&mut live.boxes, boxes);
        if live.rules.attack.is_swept && live.boxes_before.is_none() && before != live.boxes {
            (live.boxes_before, self.may_have_turns) = (Some(before), true);
        }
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
        let fighter = &self.fighters[owner];
        let is_after_turn = rules.attack.is_swept && fighter.bearing_before.is_some();
        AttackId(self.attacks.insert(LiveAttack {
            owner,
            boxes,
            turning,
            rules,
            serial,
            began,
            targets: 0,
            bearing_at_start: is_after_turn.then(|| fighter.stance.bearing()),
            boxes_before: None,
        }))
    }
}
