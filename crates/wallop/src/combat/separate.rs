//! Pushing fighters apart, in rounds.
//!
//! The first rounds share each overlap by weight, which along a row only halves what is left. The
//! later ones finish exactly: the firmer of two stays put, and the other gives way and is from
//! then on as firm on that side. A wall is the firmest of all.

use alloc::vec::Vec;

use super::fighter::Order;
use super::hold::Grip;
use super::near::Near;
use super::press::Limit;
use super::travel::Spot;
use super::{Arena, Press};
use crate::{Bounds, Contacts, Direction, Error, Units, World};

const SHARING_ROUNDS: u32 = 16;
const ROUNDS: u32 = 80;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Those with push shapes, by key.
    pushers: Vec<Pusher>,
    /// The slots of those who hold another, by key.
    holders: Vec<(Order, u32)>,
    near: Near,
    /// By their members.
    pairs: Vec<Pair>,
    contacts: Contacts,
}

#[derive(Clone, Copy, Debug)]
struct Pusher {
    order: Order,
    slot: u32,
    /// Round its push shapes, relative to its position.
    bounds: Bounds,
    /// With nothing behind it.
    own: Firmness,
    /// Against being moved in each direction.
    firmness: [Firmness; 4],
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
struct Pair {
    members: [u32; 2],
    limit: Limit,
    has_pressed: bool,
}

impl Arena {
    /// Pushes apart the fighters whose push shapes overlap or have passed through each other since
    /// the last call, and brings those who are held to their places. Replaces `presses` with each
    /// pair that pressed together, by their keys.
    ///
    /// A fighter that follows an actor is moved by moving that, so walls stop it, and what they
    /// refuse goes to the other fighter. `world` may be `None` if no fighter follows an actor.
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
        for round in 0..ROUNDS {
            self.find_pairs(world.as_deref(), &mut scratch);
            let (Scratch { pushers, pairs, .. }, mut is_settled) = (&mut scratch, true);
            for index in 0..pairs.len() {
                // To and fro, so that a push runs down a row quickly from either end.
                let index = if round % 2 == 0 { index } else { pairs.len() - 1 - index };
                let is_sharing = round < SHARING_ROUNDS;
                is_settled &=
                    !self.part(world.as_deref_mut(), pushers, &mut pairs[index], is_sharing);
            }
            if is_settled {
                break;
            }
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

    fn muster(&self, Scratch { pushers, holders, pairs, .. }: &mut Scratch) {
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
                pushers.push(Pusher { order, slot, bounds, own, firmness, has_moved: true });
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
            pusher.firmness.fill(pusher.own);
        }
    }

    /// Adds the pairs that have met since the last round.
    fn find_pairs(&self, world: Option<&World>, scratch: &mut Scratch) {
        let Scratch { pushers, near, pairs, contacts, .. } = scratch;
        let area = |pusher: &Pusher| {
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
                    pairs.push(Pair { members, limit, has_pressed: false });
                }
            });
        }
        if pairs.len() > known {
            pairs.sort_unstable_by_key(|pair| pair.members);
        }
        pushers.iter_mut().for_each(|pusher| pusher.has_moved = false);
    }

    /// Brings a pair back within its limit. Returns whether that took anything.
    fn part(
        &mut self,
        mut world: Option<&mut World>,
        pushers: &mut [Pusher],
        pair: &mut Pair,
        is_sharing: bool,
    ) -> bool {
        let (members, limit) = (pair.members.map(|it| it as usize), pair.limit);
        let slots = members.map(|it| pushers[it].slot);
        let depth_in = |arena: &Self| {
            limit.depth(arena.fighters[slots[0]].spot.at - arena.fighters[slots[1]].spot.at)
        };
        let mut depth = depth_in(self);
        if depth <= 0 {
            return false;
        }
        pair.has_pressed = true;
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
            depth = left;
        }
        true
    }
}
