//! Finding all of a tick's blows, and settling them together.

use alloc::vec::Vec;

use super::Arena;
use super::attack::LiveAttack;
use super::blow::{Blow, Outcome, Victim};
use super::clash::Clashes;
use super::fighter::{FighterOrder, StoredFighter};
use super::hit_memory::HitRecord;
use super::hitbox_test::{AttackContact, AttackTest};
use super::swing::Swing;
use super::travel::Spot;
use crate::error::Error;
use crate::handles::AttackId;
use crate::math::{Bounds, Direction, Fraction, Units, to_pixels};
use crate::spatial::HashGrid;
use crate::store::Rank;
use crate::world::World;

#[derive(Debug, Default)]
pub(crate) struct BlowScratch {
    targets: HashGrid,
    clashes: Clashes,
    found: Vec<PendingBlow>,
    /// The attacker, target and priority of each blow that takes part in trades. Sorted.
    contests: Vec<([u32; 2], i32)>,
    /// Where each of `found` comes in the list that the game gets.
    listing: Vec<(FighterOrder, VictimOrder, u64, usize)>,
}

/// A blow that has yet to be settled.
#[derive(Debug)]
struct PendingBlow {
    blow: Blow,
    place: VictimOrder,
    /// For a limit on targets: when they met, and the square of the distance between them then.
    nearness: (Fraction, i128),
    is_new_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum VictimOrder {
    Fighter(FighterOrder),
    Scenery(Rank),
}

impl Arena {
    /// Ends a tick, and replaces `blows` with its hits. They are ordered by the attacker's key and
    /// then the victim's, with bodies and tiles last.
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
        if self.may_have_pauses {
            self.stop_clocks();
        }
        let mut scratch = core::mem::take(&mut self.resolving);
        self.find_blows(world, &mut scratch);
        self.settle(&mut scratch, blows);
        self.resolving = scratch;
        world.inspect(|world| world.store().show_odometers(&mut self.odometers));
        self.end_tick();
        Ok(())
    }

    fn find_blows(
        &self,
        world: Option<&World>,
        BlowScratch { targets, clashes, found, .. }: &mut BlowScratch,
    ) {
        found.clear();
        let sweeps = self.attacks.iter().map(|(_, it)| it.rules.attack.is_swept);
        let Some(is_any_swept) = sweeps.reduce(|a, b| a | b) else { return };
        targets.fill(self.fighters.iter().filter_map(|(slot, it)| {
            let bounds = it.hurt_bounds?.moved(it.spot.at);
            Some((slot, if is_any_swept { self.area_passed(it, bounds) } else { bounds }))
        }));
        clashes.find(self, world);
        for (slot, live) in self.attacks.iter() {
            let (id, attacker) = (AttackId(self.attacks.handle(slot)), &self.fighters[live.owner]);
            let boxes = (&live.boxes, live.turning);
            let mut strike =
                AttackTest::new((self, world), (attacker, attacker.spot), boxes, &live.rules);
            let swing;
            if live.rules.attack.is_swept {
                swing = attacker.attack_swing(live, self.tick, self.perspective);
                strike.motion = attacker.motion_to(attacker.spot, self.tick);
                strike.swing = swing.as_ref();
            }
            self.find_fighters(&strike, (id, live), (targets, clashes), found);
            self.find_scenery(&strike, (id, live), found);
        }
    }

    /// Round all that a fighter's hurt shapes, which are now within `bounds`, passed in this tick.
    fn area_passed(&self, fighter: &StoredFighter, bounds: Bounds) -> Bounds {
        let swung = self.hurt_swing(fighter).and_then(|it| it.bounds());
        swung.unwrap_or(bounds).swept(-fighter.motion_to(fighter.spot, self.tick).at)
    }

    #[inline]
    fn hurt_swing<'a>(&self, fighter: &'a StoredFighter) -> Option<Swing<'a>> {
        self.may_have_turns.then(|| fighter.hurt_swing(self.tick, self.perspective))?
    }

    #[inline]
    fn find_fighters(
        &self,
        strike: &AttackTest,
        (id, live): (AttackId, &LiveAttack),
        (targets, clashes): (&HashGrid, &Clashes),
        found: &mut Vec<PendingBlow>,
    ) {
        let Some(bounds) = strike.shapes.bounds() else { return };
        let bounds = strike.swing.and_then(Swing::bounds).unwrap_or(bounds);
        let (attack, start) = (&live.rules.attack, found.len());
        let stops = clashes.stops_of(id.0.slot);
        for stop in stops {
            let (target, victim) =
                (&self.fighters[stop.fighter], Victim::Fighter(self.id(stop.fighter)));
            let touch = stop.contact(self);
            let blow = self.blow((id, live), (victim, target.tag), target.spot.lane, touch);
            found.push(PendingBlow {
                blow: Blow { outcome: stop.outcome, stopped_by: Some(stop.by), ..blow },
                place: VictimOrder::Fighter(target.order),
                nearness: touch.nearness(),
                is_new_target: self.memory.last_hit(id, victim.into()).is_none(),
            });
        }
        targets.search(&bounds.swept(-strike.motion.at), |slot| {
            let target = &self.fighters[slot];
            let spot = target.spot;
            let motion =
                if attack.is_swept { target.motion_to(spot, self.tick) } else { Spot::default() };
            if let Some(passage) = strike.passage(target.thickness, spot, motion)
                && strike.is_meant_for(target)
                && stops.iter().all(|stop| stop.fighter != slot)
                && let victim = Victim::Fighter(self.id(slot))
                && let last_hit = self.memory.last_hit(id, victim.into())
                && live.may_hit(last_hit, self.tick)
                && let Some(touch) = match attack.is_swept.then(|| self.hurt_swing(target)) {
                    Some(hurt) if hurt.is_some() || strike.swing.is_some() => {
                        strike.touch_swinging(target, hurt, &passage)
                    }
                    _ => strike.touch(target, spot, &passage),
                }
            {
                found.push(PendingBlow {
                    blow: self.blow((id, live), (victim, target.tag), spot.lane, touch),
                    place: VictimOrder::Fighter(target.order),
                    nearness: touch.nearness(),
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
        strike: &AttackTest,
        (id, live): (AttackId, &LiveAttack),
        found: &mut Vec<PendingBlow>,
    ) {
        let (Some(world), start) = (strike.world, found.len()) else { return };
        strike.touch_scenery(|collider, touch| {
            let victim = Victim::Scenery(collider);
            if live.may_hit(self.memory.last_hit(id, victim.into()), self.tick) {
                found.push(PendingBlow {
                    blow: self.blow((id, live), (victim, collider.tag), strike.spot.lane, touch),
                    place: VictimOrder::Scenery(world.store().rank_of(&collider)),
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
            let (mark, region) =
                (HitRecord::from(found[index].blow.victim), found[index].blow.region);
            match found[start..kept].last_mut() {
                Some(PendingBlow { blow, .. }) if mark == blow.victim.into() => {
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
        touch: AttackContact,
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
            stopped_by: None,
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
        let target = blow.fighter().filter(|_| !attack.is_passive && blow.stopped_by.is_none())?;
        Some(([blow.attacker.0.slot, target.0.slot], attack.priority))
    }

    fn settle(
        &mut self,
        BlowScratch { found, contests, listing, .. }: &mut BlowScratch,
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
        for (index, PendingBlow { blow, place, is_new_target, .. }) in found.iter_mut().enumerate()
        {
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
        self.memory.note(found.iter().map(|PendingBlow { blow, .. }| {
            // An attack that began in a pause is in its first tick until that is over.
            let tick = self.tick.max(self.attacks[blow.attack.0.slot].began);
            ((blow.attack, blow.victim.into()), tick)
        }));
    }

    fn end_tick(&mut self) {
        self.tick += 1;
        let Self { tick, attacks, fighters, memory, .. } = self;
        attacks.retain(|it| {
            it.rules.attack.lasting.is_none_or(|ticks| *tick - it.began < ticks.into())
        });
        memory.forget((attacks, fighters), *tick);
        if core::mem::take(&mut self.may_have_turns) {
            fighters.iter_mut().for_each(|(_, it)| it.bearing_before = None);
            for (_, live) in attacks.iter_mut() {
                (live.bearing_at_start, live.boxes_before) = (None, None);
            }
        }
    }
}
