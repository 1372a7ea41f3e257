//! Pushing fighters apart, in rounds.
//!
//! The first rounds share each overlap by weight, which along a row only halves what is left. The
//! later ones finish exactly: the firmer of two stays put, and the other gives way and is from
//! then on as firm on that side. A wall is the firmest of all.
//!
//! A row takes a round or so for each of its members. A crowd of round shapes may trade the last
//! unit for ever. So late rounds go on only while some fighter gets firmer than it has been, or a
//! push may still be on its way down a row.

use alloc::vec::Vec;

use super::fighter::FighterOrder;
use super::hold::Grip;
use super::push_boxes::{Limit, Press};
use super::travel::Spot;
use super::{Arena, Perspective};
use crate::error::Error;
use crate::math::{Bounds, Direction, Fraction, Units};
use crate::spatial::HashGrid;
use crate::step::Contacts;
use crate::world::World;

const SHARING_ROUNDS: u32 = 16;
const EARLY_ROUNDS: u32 = 80;

/// Two that were parted along a slanted line may stand this many units apart, and still press.
const SLACK: i64 = 4;

#[derive(Debug, Default)]
pub(crate) struct SeparationScratch {
    /// Those with push shapes, by key.
    pushers: Vec<PushedFighter>,
    /// The slots of those who hold another, by key.
    holders: Vec<(FighterOrder, u32)>,
    near: HashGrid,
    /// By their members.
    pairs: Vec<PushPair>,
    /// When each pair that has passed through each other met, and its index.
    crossings: Vec<(Fraction, usize)>,
    contacts: Contacts,
    /// Whether this round has pressed a new pair, or made anyone firmer than it has been.
    has_advanced: bool,
}

#[derive(Clone, Copy, Debug)]
struct PushedFighter {
    order: FighterOrder,
    slot: u32,
    /// Round its push shapes, relative to its position.
    bounds: Bounds,
    /// With nothing behind it.
    own: Firmness,
    /// Against being moved in each direction.
    firmness: [Firmness; 4],
    /// The firmest that each of those has been.
    firmest: [Firmness; 4],
    /// Whether it has moved since its neighbours were last looked for.
    has_moved: bool,
}

/// The firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// It is held, or has a wall behind it.
    Stuck,
    /// It is this pusher, of infinite weight, or has this one behind it.
    Immovable(u32),
    /// It is this pusher, or has this one behind it.
    Loose(u32),
}

#[derive(Clone, Copy, Debug)]
struct PushPair {
    members: [u32; 2],
    limit: Limit,
    has_pressed: bool,
    /// Whether the two have slid clear of each other, so that the limit no longer holds.
    is_clear: bool,
}

impl Arena {
    /// Pushes apart the fighters whose pushboxes overlap or have passed through each other since
    /// the last call, and brings those who are held to their places. Replaces `presses` with each
    /// pair that pressed together, by their keys.
    ///
    /// A fighter that follows an actor is moved through the world. If a wall stops it, the other
    /// fighter takes the rest of the push. `world` may be `None` if no fighter follows an actor.
    pub fn separate<'a>(
        &mut self,
        world: impl Into<Option<&'a mut World>>,
        presses: &mut Vec<Press>,
    ) -> Result<(), Error> {
        self.separate_in(world.into(), presses)
    }

    fn separate_in(
        &mut self,
        mut world: Option<&mut World>,
        presses: &mut Vec<Press>,
    ) -> Result<(), Error> {
        self.catch_up(world.as_deref())?;
        let mut scratch = core::mem::take(&mut self.separating);
        self.muster(&mut scratch);
        for &(_, holder) in &scratch.holders {
            self.carry(world.as_deref_mut(), holder);
        }
        self.find_pairs(world.as_deref(), &mut scratch);
        self.part_crossed(world.as_deref_mut(), &mut scratch);
        let patience = if self.perspective == Perspective::Top { 0 } else { scratch.pushers.len() };
        let mut idle_rounds = 0;
        for round in 0.. {
            let (count, mut is_settled) =
                (scratch.pairs.len(), round > 0 || scratch.crossings.is_empty());
            scratch.has_advanced = false;
            for index in 0..count {
                // To and fro, so that a push runs down a row quickly from either end.
                let index = if round % 2 == 0 { index } else { count - 1 - index };
                let is_sharing = round < SHARING_ROUNDS;
                is_settled &= !self.part(world.as_deref_mut(), &mut scratch, index, is_sharing);
            }
            idle_rounds = if scratch.has_advanced { 0 } else { idle_rounds + 1 };
            if is_settled || (round + 1 >= EARLY_ROUNDS && idle_rounds > patience) {
                break;
            }
            self.find_pairs(world.as_deref(), &mut scratch);
        }
        for &(_, holder) in &scratch.holders {
            self.carry(world.as_deref_mut(), holder);
        }
        self.fighters.iter_mut().for_each(|(_, it)| it.parted = Some(it.spot));
        presses.clear();
        presses.extend(scratch.pairs.iter().filter(|pair| pair.has_pressed).map(|pair| {
            let [fighter, other] =
                pair.members.map(|it| self.id(scratch.pushers[it as usize].slot));
            Press { fighter, other, side: pair.limit.side() }
        }));
        self.separating = scratch;
        Ok(())
    }

    fn muster(&self, SeparationScratch { pushers, holders, pairs, .. }: &mut SeparationScratch) {
        pushers.clear();
        holders.clear();
        pairs.clear();
        for (slot, it) in self.fighters.iter() {
            if let Grip::Holds { .. } = it.grip {
                holders.push((it.order, slot));
            }
            if it.is_pushing
                && let Some(bounds) = it.push_at(Units::ZERO, self.perspective).bounds()
            {
                let (order, own, firmness) = (it.order, Firmness::Stuck, [Firmness::Stuck; 4]);
                let firmest = firmness;
                pushers.push(PushedFighter {
                    order,
                    slot,
                    bounds,
                    own,
                    firmness,
                    firmest,
                    has_moved: true,
                });
            }
        }
        holders.sort_unstable();
        pushers.sort_unstable_by_key(|pusher| pusher.order);
        for (index, pusher) in (0..).zip(pushers) {
            let it = &self.fighters[pusher.slot];
            pusher.own = match it.grip {
                Grip::HeldBy(_) => Firmness::Stuck,
                _ if it.weight == f32::INFINITY => Firmness::Immovable(index),
                _ => Firmness::Loose(index),
            };
            (pusher.firmness, pusher.firmest) = ([pusher.own; 4], [pusher.own; 4]);
        }
    }

    /// Adds the pairs that have met since the last round.
    fn find_pairs(&self, world: Option<&World>, scratch: &mut SeparationScratch) {
        let SeparationScratch { pushers, near, pairs, contacts, .. } = scratch;
        let area = |pusher: &PushedFighter| {
            let it = &self.fighters[pusher.slot];
            pusher.bounds.moved(it.spot.at).swept(-it.push_motion().at)
        };
        near.fill((0..).zip(pushers.iter().map(area)));
        let known = pairs.len();
        for (index, pusher) in (0..).zip(pushers.iter()).filter(|(_, it)| it.has_moved) {
            let grip = self.fighters[pusher.slot].grip;
            near.search(&area(pusher), |other| {
                let members = [other.min(index), other.max(index)];
                let slots = members.map(|it| pushers[it as usize].slot);
                let is_in_hold = matches!(grip, Grip::Holds { held: it, .. } | Grip::HeldBy(it) if it.0.slot == pushers[other as usize].slot);
                if (index < other || !pushers[other as usize].has_moved)
                    && !is_in_hold
                    && pairs[..known].binary_search_by_key(&members, |it| it.members).is_err()
                    && let Some(limit) = self.limit(world, slots, contacts)
                {
                    pairs.push(PushPair { members, limit, has_pressed: false, is_clear: false });
                }
            });
        }
        if pairs.len() > known {
            pairs.sort_unstable_by_key(|pair| pair.members);
        }
        pushers.iter_mut().for_each(|pusher| pusher.has_moved = false);
    }

    /// Parts those who passed through each other, in the order in which they met. So one who is
    /// stopped on its way does not push those whom it would have met later.
    fn part_crossed(&mut self, mut world: Option<&mut World>, scratch: &mut SeparationScratch) {
        let SeparationScratch { pairs, crossings, .. } = scratch;
        crossings.clear();
        crossings
            .extend((0..).zip(pairs).filter_map(|(index, it)| Some((it.limit.crossed?, index))));
        crossings.sort_unstable();
        for crossing in 0..scratch.crossings.len() {
            let (_, index) = scratch.crossings[crossing];
            self.part(world.as_deref_mut(), scratch, index, true);
        }
    }

    /// Whether a pair is past its limit. From above, two can be pushed along that line until they
    /// are clear of each other, and then it counts only if they meet anew.
    fn is_past_limit(
        &self,
        world: Option<&World>,
        scratch: &mut SeparationScratch,
        index: usize,
    ) -> bool {
        let pair = &mut scratch.pairs[index];
        let [a, b] = pair.members.map(|it| &scratch.pushers[it as usize]);
        let apart = self.fighters[a.slot].spot.at - self.fighters[b.slot].spot.at;
        let is_apart = || !a.bounds.moved(apart).touches(&b.bounds);
        let is_within = if pair.is_clear { is_apart() } else { pair.limit.depth(apart) <= 0 };
        if is_within {
            return false;
        }
        if self.perspective == Perspective::Top && (pair.is_clear || is_apart()) {
            let limit = self.limit(world, [a.slot, b.slot], &mut scratch.contacts);
            (pair.limit, pair.is_clear) = (limit.unwrap_or(pair.limit), limit.is_none());
        }
        !pair.is_clear && pair.limit.depth(apart) > 0
    }

    /// Brings the pair at `index` back within its limit. Returns whether that took anything.
    fn part(
        &mut self,
        mut world: Option<&mut World>,
        scratch: &mut SeparationScratch,
        index: usize,
        is_sharing: bool,
    ) -> bool {
        if !self.is_past_limit(world.as_deref(), scratch, index) {
            return false;
        }
        let SeparationScratch { pushers, pairs, has_advanced, .. } = scratch;
        let pair = &mut pairs[index];
        let (members, limit) = (pair.members.map(|it| it as usize), pair.limit);
        let slots = members.map(|it| pushers[it].slot);
        let depth_in = |arena: &Self| {
            limit.depth(arena.fighters[slots[0]].spot.at - arena.fighters[slots[1]].spot.at)
        };
        let mut depth = depth_in(self);
        *has_advanced |= !core::mem::replace(&mut pair.has_pressed, true);
        let backward = [limit.side().opposite(), limit.side()].map(|it: Direction| it as usize);
        let firmness = [0, 1].map(|it| pushers[members[it]].firmness[backward[it]]);
        let shared = match firmness {
            [Firmness::Stuck, Firmness::Stuck] => return false,
            [Firmness::Immovable(_), Firmness::Immovable(_)] if is_sharing => Some(0.5),
            [Firmness::Loose(_), Firmness::Loose(_)] if is_sharing => {
                let [a, b] = slots.map(|slot| f64::from(self.fighters[slot].weight));
                Some(b / (a + b))
            }
            _ => None,
        };
        let part = shared.unwrap_or(if firmness[0] < firmness[1] { 0.0 } else { 1.0 });
        let share = libm::round(depth as f64 * part) as i64;
        for (it, distance) in [(0, -share), (1, depth - share)] {
            if distance == 0 {
                continue;
            }
            self.shove(
                world.as_deref_mut(),
                slots[it],
                Spot { at: limit.along(distance), lane: 0 },
            );
            let (pusher, left) = (&mut pushers[members[it]], depth_in(self));
            pusher.has_moved = true;
            if depth - left < distance.abs() {
                pusher.firmness[backward[it]] = Firmness::Stuck;
            }
            let behind = if shared.is_some() { pusher.own } else { firmness[1 - it] };
            pusher.firmness[backward[1 - it]] = pusher.own.min(behind);
            for (firmest, &firmness) in pusher.firmest.iter_mut().zip(&pusher.firmness) {
                *has_advanced |= firmness < *firmest;
                *firmest = firmness.min(*firmest);
            }
            depth = left;
        }
        if self.perspective == Perspective::Top && depth <= 0 {
            let [a, b] = [0, 1]
                .map(|it| pushers[members[it]].bounds.moved(self.fighters[slots[it]].spot.at));
            pair.is_clear = !a.padded(SLACK).touches(&b);
        }
        true
    }
}
