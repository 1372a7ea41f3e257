//! Finding all of a tick's blows, and settling them together.

use alloc::vec::Vec;

use super::attack::LiveAttack;
use super::fighter::Order;
use super::memory::Mark;
use super::near::Near;
use super::reach::{Strike, Touch};
use super::travel::Spot;
use super::{Arena, AttackId, Blow, Outcome, Victim};
use crate::math::{Fraction, to_pixels};
use crate::world::Rank;
use crate::{Direction, Error, Units, World};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    targets: Near,
    found: Vec<Found>,
    /// The attacker, target and priority of each blow that takes part in trades. Sorted.
    contests: Vec<([u32; 2], i32)>,
    /// Where each of `found` comes in the list that the game gets.
    listing: Vec<(Order, Place, u64, usize)>,
}

/// A blow that has yet to be settled.
#[derive(Debug)]
struct Found {
    blow: Blow,
    place: Place,
    /// For a limit on targets: when they met, and the square of the distance between them then.
    nearness: (Fraction, i128),
    is_new_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Fighter(Order),
    Scenery(Rank),
}

impl Arena {
    /// Ends a tick, and replaces `blows` with those struck in it: by the attacker's key, then the
    /// target's, with scenery last.
    ///
    /// All are found from the same state and then settled together, so nobody is favoured.
    /// `world` may be `None` if no fighter follows an actor; then there is no scenery.
    pub fn resolve<'a>(
        &mut self,
        world: impl Into<Option<&'a World>>,
        blows: &mut Vec<Blow>,
    ) -> Result<(), Error> {
        self.resolve_in(world.into(), blows)
    }

    fn resolve_in(&mut self, world: Option<&World>, blows: &mut Vec<Blow>) -> Result<(), Error> {
        self.catch_up(world)?;
        let mut scratch = core::mem::take(&mut self.resolving);
        self.find_blows(world, &mut scratch);
        self.settle(&mut scratch, blows);
        self.resolving = scratch;
        self.end_tick();
        Ok(())
    }

    fn find_blows(&self, world: Option<&World>, Scratch { targets, found, .. }: &mut Scratch) {
        found.clear();
        let sweeps = self.attacks.iter().map(|(_, it)| it.rules.attack.is_swept);
        let Some(is_any_swept) = sweeps.reduce(|a, b| a | b) else { return };
        targets.fill(self.fighters.iter().filter_map(|(slot, it)| {
            let bounds = it.hurt_bounds?.moved(it.spot.at);
            let way_back = || -it.motion_to(it.spot, self.tick).at;
            Some((slot, if is_any_swept { bounds.swept(way_back()) } else { bounds }))
        }));
        for (slot, live) in self.attacks.iter() {
            let (id, attacker) = (AttackId(self.attacks.handle(slot)), &self.fighters[live.owner]);
            let boxes = (&live.boxes, live.turning);
            let mut strike =
                Strike::new((self, world), (attacker, attacker.spot), boxes, &live.rules);
            if live.rules.attack.is_swept {
                strike.motion = attacker.motion_to(attacker.spot, self.tick);
            }
            self.find_fighters(&strike, (id, live), targets, found);
            self.find_scenery(&strike, (id, live), found);
        }
    }

    #[inline]
    fn find_fighters(
        &self,
        strike: &Strike,
        (id, live): (AttackId, &LiveAttack),
        targets: &Near,
        found: &mut Vec<Found>,
    ) {
        let Some(bounds) = strike.shapes.bounds() else { return };
        let (attack, start) = (&live.rules.attack, found.len());
        targets.search(&bounds.swept(-strike.motion.at), |slot| {
            let target = &self.fighters[slot];
            let spot = target.spot;
            let motion =
                if attack.is_swept { target.motion_to(spot, self.tick) } else { Spot::default() };
            if let Some(passage) = strike.passage(target.thickness, spot, motion)
                && strike.is_meant_for(target)
                && let victim = Victim::Fighter(self.id(slot))
                && let last_hit = self.memory.last_hit(id, victim.into())
                && live.may_hit(last_hit, self.tick)
                && let Some(touch) = strike.touch(target, spot, &passage)
            {
                let Units { x, y } = touch.toward;
                found.push(Found {
                    blow: self.blow((id, live), (victim, target.tag), spot.lane, touch),
                    place: Place::Fighter(target.order),
                    nearness: (touch.t, i128::from(x).pow(2) + i128::from(y).pow(2)),
                    is_new_target: last_hit.is_none(),
                });
            }
        });
        if let Some(most) = attack.targets {
            let own = &mut found[start..];
            own.sort_unstable_by_key(|it| (it.is_new_target, it.nearness, it.place));
            let known = own.partition_point(|it| !it.is_new_target);
            found.truncate((start + known).saturating_add((most - live.targets) as usize));
        }
    }

    #[inline]
    fn find_scenery(
        &self,
        strike: &Strike,
        (id, live): (AttackId, &LiveAttack),
        found: &mut Vec<Found>,
    ) {
        let (Some(world), start) = (strike.world, found.len()) else { return };
        strike.touch_scenery(|collider, touch| {
            let victim = Victim::Scenery(collider);
            if live.may_hit(self.memory.last_hit(id, victim.into()), self.tick) {
                found.push(Found {
                    blow: self.blow((id, live), (victim, collider.tag), strike.spot.lane, touch),
                    place: Place::Scenery(world.scene.rank_of(&collider)),
                    // Keeps the attack's shapes in their order through the sort.
                    nearness: (touch.t, found.len() as i128),
                    is_new_target: false,
                });
            }
        });
        // However many shapes met however many parts of a thing, that is one blow.
        found[start..].sort_unstable_by_key(|it| (it.place, it.nearness));
        let mut kept = start;
        for index in start..found.len() {
            let (mark, region) = (Mark::from(found[index].blow.victim), found[index].blow.region);
            match found[start..kept].last_mut() {
                Some(Found { blow, .. }) if mark == blow.victim.into() => {
                    blow.region = blow.region.union(region);
                }
                _ => {
                    found.swap(kept, index);
                    kept += 1;
                }
            }
        }
        found.truncate(kept);
    }

    fn blow(
        &self,
        (attack, live): (AttackId, &LiveAttack),
        (victim, victim_tag): (Victim, u64),
        lane: i64,
        touch: Touch,
    ) -> Blow {
        let attacker = &self.fighters[live.owner];
        let away = if touch.toward == Units::ZERO { attacker.stance.facing } else { touch.toward };
        Blow {
            attacker: self.id(live.owner),
            attacker_tag: attacker.tag,
            attack,
            tag: live.rules.attack.tag,
            kind: live.rules.attack.kind,
            victim,
            victim_tag,
            outcome: if touch.is_guarded { Outcome::Guarded } else { Outcome::Hit },
            side: Direction::nearest(-away),
            away: away.normalized(),
            region: touch.region,
            lane: to_pixels(lane),
            attack_part: touch.attack_part.name.clone(),
            hurt_part: touch.hurt_part.map(|part| part.name.clone()),
        }
    }

    /// The attacker, target and priority of a blow that takes part in trades.
    fn contest(&self, blow: &Blow) -> Option<([u32; 2], i32)> {
        let attack = &self.attacks[blow.attack.0.slot].rules.attack;
        let target = blow.fighter().filter(|_| !attack.is_passive)?;
        Some(([blow.attacker.0.slot, target.0.slot], attack.priority))
    }

    fn settle(
        &mut self,
        Scratch { found, contests, listing, .. }: &mut Scratch,
        blows: &mut Vec<Blow>,
    ) {
        contests.clear();
        contests.extend(found.iter().filter_map(|it| self.contest(&it.blow)));
        contests.sort_unstable();
        let best = |pair: [u32; 2]| {
            let last = contests[..contests.partition_point(|it| it.0 <= pair)].last();
            last.filter(|it| it.0 == pair).map(|it| it.1)
        };
        listing.clear();
        for (index, Found { blow, place, is_new_target, .. }) in found.iter_mut().enumerate() {
            self.attacks[blow.attack.0.slot].targets += u32::from(*is_new_target);
            if let Some(([attacker, target], priority)) = self.contest(blow)
                && let Some(answer) = best([target, attacker])
            {
                if priority < answer {
                    continue;
                }
                // It is no trade if another of the attacker's blows beats the answer.
                if best([attacker, target]) == Some(answer) && blow.outcome == Outcome::Hit {
                    blow.outcome = Outcome::Trade;
                }
            }
            let order = self.fighters[blow.attacker.0.slot].order;
            listing.push((order, *place, self.attacks[blow.attack.0.slot].serial, index));
        }
        listing.sort_unstable();
        blows.clear();
        blows.extend(listing.iter().map(|&(.., index)| found[index].blow.clone()));
        self.memory.note(found.iter().map(|it| (it.blow.attack, it.blow.victim.into())), self.tick);
    }

    fn end_tick(&mut self) {
        self.tick += 1;
        let Self { tick, attacks, fighters, memory, .. } = self;
        attacks.retain(|it| {
            it.rules.attack.lasting.is_none_or(|ticks| *tick - it.began < ticks.into())
        });
        memory.retain(|attack, mark, hit| {
            attacks.get(attack.0).is_some_and(|live| match mark {
                Mark::Fighter(fighter) => fighters.get(fighter.0).is_some(),
                Mark::Scenery(_) => !live.may_hit(Some(hit), *tick),
            })
        });
    }
}

impl LiveAttack {
    #[inline]
    fn may_hit(&self, last_hit: Option<u64>, tick: u64) -> bool {
        let rehit = self.rules.attack.rehit;
        last_hit.is_none_or(|hit| rehit.is_some_and(|ticks| tick - hit >= ticks.into()))
    }
}
