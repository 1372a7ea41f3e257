//! Finds all who are squeezed, when a solid has pushed an actor against a row that cannot give way.

use alloc::vec::Vec;

use super::Solver;
use super::plan::PlannedCrush;
use super::stride::{Among, Drive, Force, lifts};
use crate::groups::Role;
use crate::math::Direction;
use crate::store::ColliderKey;

/// An actor that is pressed `way`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Squeezed {
    slot: u32,
    way: Direction,
    /// The scenery that stops it, directly or at the far end of a row.
    obstacle: Option<ColliderKey>,
}

impl Solver<'_> {
    /// Notes a crush for a member, and for each that is squeezed beyond it. All name the pusher, and the
    /// scenery at the far end. This island's `crushes` begin at `first`.
    pub(super) fn crush(
        &mut self,
        slot: u32,
        [pusher, obstacle]: [ColliderKey; 2],
        crushes: &mut Vec<PlannedCrush>,
        first: usize,
    ) {
        self.lists.squeezed.clear();
        match self.actor_beside(slot, obstacle) {
            Some((_, way)) => self.find_squeezed(slot, way),
            None => self.lists.squeezed.push(Squeezed { slot, way: Direction::Up, obstacle: None }),
        }
        self.lists.squeezed[0].obstacle.get_or_insert(obstacle);
        for &Squeezed { slot, obstacle, .. } in &self.lists.squeezed {
            let is_known =
                |it: &PlannedCrush| it.slot == slot && it.between[0].movable() == pusher.movable();
            let Some(obstacle) = obstacle.filter(|_| !crushes[first..].iter().any(is_known)) else {
                continue;
            };
            crushes.push(PlannedCrush { slot, between: [pusher, obstacle], serial: crushes.len() });
            // A lift that has crushed its rider leaves it flush with the obstacle.
            let carrier = &mut self.places[slot].carrier;
            carrier.take_if(|it| self.motions.move_as_one(it.movable(), pusher.movable()));
        }
    }

    /// If `key` is an actor that is flush with a member: its slot, and on which side it is.
    fn actor_beside(&self, slot: u32, key: ColliderKey) -> Option<(u32, Direction)> {
        let ColliderKey::Body(other) = key else { return None };
        let sides = Direction::ALL.map(|it| self.places.frame().leave_side(it));
        let mut sides = sides.into_iter().filter(|_| self.store[other].role == Role::Actor);
        sides
            .find(|&side| self.places.is_flush(self.store, slot, side, other))
            .map(|side| (other, side))
    }

    /// Follows the rows that are flush ahead of a member to their ends, and comes back with what stops them.
    fn find_squeezed(&mut self, slot: u32, way: Direction) {
        self.force = Some(Force { breaks_planks: true, ..Force::default() });
        self.lists.squeezed.push(Squeezed { slot, way, obstacle: None });
        let mut next = 0;
        while let Some(&Squeezed { slot, way, .. }) = self.lists.squeezed.get(next) {
            let stride = self.plan(slot, Drive::Pushed(way.unit()), Among::All);
            let stop = stride.obstacle.filter(|_| stride.travel.dot(way.unit()) <= 0);
            let beside = stop.and_then(|key| self.actor_beside(slot, key));
            self.lists.squeezed[next].obstacle = stop.filter(|_| beside.is_none());
            self.find_flush(slot, way);
            let ahead = self.lists.near.iter().map(|&other| (other, way)).chain(beside);
            for (other, way) in ahead {
                if self.places.get(other).is_some()
                    && self.lists.squeezed.iter().all(|it| it.slot != other)
                {
                    self.lists.squeezed.push(Squeezed { slot: other, way, obstacle: None });
                }
            }
            next += 1;
        }
        self.force = None;
        // Each pass hands the obstacles back along a whole row, unless that forks and joins again.
        while (0..self.lists.squeezed.len())
            .rev()
            .fold(false, |any, index| self.hand_back(index) | any)
        {}
    }

    /// Lists the actors that are flush with a member on one side and stop it, by key.
    fn find_flush(&mut self, slot: u32, way: Direction) {
        let (store, now, near) = (self.store, self.places[slot].now, &mut self.lists.near);
        near.clear();
        self.places.search(store, &now.moved(way.unit()), |other, its| {
            if self.places.is_flush(store, slot, way, other)
                && (store.blocks(other, slot) || lifts(store, (slot, &now), (other, &its), true))
            {
                near.push(other);
            }
        });
        near.sort_unstable_by_key(|&other| store[other].order);
    }

    /// Gives one who has no obstacle that of a squeezed actor next to it. Returns whether it did.
    fn hand_back(&mut self, index: usize) -> bool {
        let Squeezed { slot, obstacle: None, .. } = self.lists.squeezed[index] else {
            return false;
        };
        let stops_it = |it: &&Squeezed| {
            it.obstacle.is_some() && self.places.is_flush(self.store, slot, it.way, it.slot)
        };
        let (earlier, later) = self.lists.squeezed.split_at(index);
        let obstacle = later.iter().chain(earlier).find(stops_it).and_then(|it| it.obstacle);
        self.lists.squeezed[index].obstacle = obstacle;
        obstacle.is_some()
    }
}
