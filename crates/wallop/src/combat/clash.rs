//! Attacks that meet attacks: clashes and parries.
//!
//! They are found before any blow. An attack that is stopped is then spent on the fighter who stopped
//! it, in place of whatever it would have done to that fighter's hurt shapes.

use alloc::vec::Vec;

use super::Arena;
use super::attack::LiveAttack;
use super::blow::Outcome;
use super::hit_memory::HitRecord;
use super::hitbox_test::{AttackContact, AttackTest, ShapeContact, meet};
use super::swing::Swing;
use crate::handles::AttackId;
use crate::kinds::Kinds;
use crate::math::{Bounds, Fraction, Units};
use crate::query::shared_bounds;
use crate::spatial::HashGrid;
use crate::world::World;

#[derive(Debug, Default)]
pub(super) struct Clashes {
    attacks: HashGrid,
    /// By the attack's slot, and at most one for each fighter.
    stops: Vec<Stop>,
}

/// One attack stopped by another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    attack: u32,
    pub(super) by: AttackId,
    /// The slot of the fighter whose attack that is.
    pub(super) fighter: u32,
    pub(super) outcome: Outcome,
    /// The indexes of its own shape and of the other's.
    parts: [usize; 2],
    region: Bounds,
    t: Fraction,
    toward: Units,
}

/// A live attack as it moves in this tick.
struct Blade<'a> {
    id: AttackId,
    live: &'a LiveAttack,
    test: AttackTest<'a>,
    swing: Option<Swing<'a>>,
}

impl LiveAttack {
    #[inline]
    fn can_stop_others(&self) -> bool {
        let attack = &self.rules.attack;
        (attack.clashes || attack.parries != Kinds::NONE) && !attack.is_passive
    }
}

impl Clashes {
    pub(super) fn find(&mut self, arena: &Arena, world: Option<&World>) {
        let Self { attacks, stops } = self;
        stops.clear();
        if !arena.attacks.iter().any(|(_, live)| live.can_stop_others()) {
            return;
        }
        let blade = |slot| Blade::new(arena, world, slot);
        let active = || arena.attacks.iter().filter(|(_, live)| !live.rules.attack.is_passive);
        attacks.fill(active().filter_map(|(slot, _)| Some((slot, blade(slot).area()?))));
        for (slot, _) in active().filter(|(_, live)| live.can_stop_others()) {
            let theirs = blade(slot);
            let Some(area) = theirs.area() else { continue };
            attacks.search(&area, |other| stops.extend(blade(other).stop_by(&theirs)));
        }
        stops.sort_unstable_by_key(|it| {
            let serial = arena.attacks[it.by.0.slot].serial;
            (it.attack, it.fighter, it.outcome != Outcome::Parried, it.t, serial)
        });
        stops.dedup_by_key(|it| (it.attack, it.fighter));
    }

    #[inline]
    pub(super) fn stops_of(&self, attack: u32) -> &[Stop] {
        let from = &self.stops[self.stops.partition_point(|it| it.attack < attack)..];
        &from[..from.partition_point(|it| it.attack == attack)]
    }
}

impl Stop {
    pub(super) fn contact<'a>(&self, arena: &'a Arena) -> AttackContact<'a> {
        let Self { parts: [ours, theirs], region, t, toward, .. } = *self;
        let attack_part = &arena.attacks[self.attack].boxes.parts()[ours];
        let hurt_part = Some(&arena.attacks[self.by.0.slot].boxes.parts()[theirs]);
        AttackContact { attack_part, hurt_part, region, t, toward, is_guarded: false }
    }
}

impl<'a> Blade<'a> {
    fn new(arena: &'a Arena, world: Option<&'a World>, slot: u32) -> Self {
        let live = &arena.attacks[slot];
        let (attacker, boxes) = (&arena.fighters[live.owner], (&live.boxes, live.turning));
        let mut test =
            AttackTest::new((arena, world), (attacker, attacker.spot), boxes, &live.rules);
        test.motion = attacker.motion_to(attacker.spot, arena.tick);
        let is_swept = live.rules.attack.is_swept;
        let swing = is_swept.then(|| attacker.attack_swing(live, arena.tick, arena.perspective));
        Self { id: AttackId(arena.attacks.handle(slot)), live, test, swing: swing.flatten() }
    }

    /// Round all that it passed.
    fn area(&self) -> Option<Bounds> {
        let bounds = self.swing.and_then(|it| it.bounds()).or_else(|| self.test.shapes.bounds())?;
        Some(bounds.swept(-self.test.motion.at))
    }

    /// Whether it could still hit the fighter of `other`.
    fn threatens(&self, other: &Self) -> bool {
        let arena = self.test.arena;
        let fighter = HitRecord::Fighter(arena.id(other.live.owner));
        self.test.is_foe(other.test.attacker)
            && self.live.may_hit(arena.memory.last_hit(self.id, fighter), arena.tick)
    }

    fn stop_by(&self, other: &Self) -> Option<Stop> {
        let (ours, theirs) = (&self.live.rules.attack, &other.live.rules.attack);
        let outcome = if !self.threatens(other) {
            return None;
        } else if theirs.parries.contains(ours.kind) && !ours.is_unblockable {
            Outcome::Parried
        } else if ours.clashes && theirs.clashes && ours.priority <= theirs.priority {
            other.threatens(self).then_some(Outcome::Clash)?
        } else {
            return None;
        };
        // The older one asks, so that both get the same answer.
        let (parts, t, contact) = if self.live.serial < other.live.serial {
            self.first_contact(other)?
        } else {
            let ([theirs, ours], t, contact) = other.first_contact(self)?;
            ([ours, theirs], t, ShapeContact { offset: -contact.offset, ..contact })
        };
        let (test, target, region) = (&self.test, other.test.attacker, contact.region);
        let toward =
            test.arena.perspective.flattened(target.spot.at - test.spot.at - contact.offset);
        let (attack, by, fighter) = (self.id.0.slot, other.id, other.live.owner);
        let reaches = |it: &Self| it.test.is_in_sight(Units::ZERO, region, it.test.spot.lane, None);
        (reaches(self) && reaches(other)).then_some(Stop {
            attack,
            by,
            fighter,
            outcome,
            parts,
            region,
            t,
            toward,
        })
    }

    /// Which two shapes met first, and at what moment. They are swept if either attack is.
    fn first_contact(&self, other: &Self) -> Option<([usize; 2], Fraction, ShapeContact)> {
        let (ours, theirs) = (&self.test, &other.test);
        let is_swept = ours.rules.attack.is_swept || theirs.rules.attack.is_swept;
        let motion = if is_swept { theirs.motion } else { ours.motion };
        let passage = ours.passage(theirs.rules.reach, theirs.spot, motion)?;
        let swings = [self, other].map(|it| it.swing.unwrap_or(Swing::steady(it.test.shapes)));
        let mut first = None::<([usize; 2], ShapeContact)>;
        for (our, (_, shape)) in ours.shapes.iter().enumerate() {
            for (their, (_, against)) in theirs.shapes.iter().enumerate() {
                let contact = if self.swing.is_some() || other.swing.is_some() {
                    let standing = passage.ends_in_lane.then(|| shared_bounds(&shape, &against));
                    let against = swings[1].part(their);
                    swings[0].part(our).meet(&passage, &against, standing.flatten(), |_| true)
                } else {
                    meet(&shape, &passage, &against)
                };
                if let Some(contact) =
                    contact.filter(|it| first.is_none_or(|first| it.t < first.1.t))
                {
                    first = Some(([our, their], contact));
                }
            }
        }
        first.map(|(parts, contact)| (parts, passage.moment(contact.t), contact))
    }
}
