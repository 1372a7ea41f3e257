//! Moves actors along with all that they carry.
//!
//! A stack is first tried as one rigid piece. Where some of it cannot go along, it moves in three parts:
//!
//! ```text
//!      ┌─┐            ┌─┐▲             ┌─┐▶           ┌─┐
//!      └─┘            └─┘              └─┘            └─┘▼
//!     ┌───┐          ┌───┐            ┌───┐▶         ┌───┐
//!     └───┘ ╱        └───┘ ╱          └───┘╱         └───┘╱
//!     at rest     lift, top first   go, front first  lower, bottom first
//! ```
//!
//! So a rider that cannot go along slides off, and one that cannot go up stops its carrier.

use core::cmp::Reverse;

use super::load::{Borne, LoadPart};
use super::stride::{Among, Drive, lifts};
use super::{Reach, Solver};
use crate::geometry::View;
use crate::math::{Bounds, Direction, Fraction, Units};
use crate::store::ColliderKey;

/// A move that is not rigid is made in pieces of a quarter of the carrier's size, so that a rider is
/// left where it fell off. A longer move than this many has longer pieces.
const MOST_PIECES: u64 = 64;

impl Solver<'_> {
    /// Moves a member and its riders. Returns the last thing that stood in the way of a forced move.
    pub(super) fn travel(&mut self, slot: u32, drive: Drive) -> Option<ColliderKey> {
        if self.reach == Reach::Alone {
            return self.stride(slot, drive, None).obstacle;
        }
        let (start, by) = (self.places[slot].now, drive.by());
        self.bear(slot, LoadPart::Root(drive, None));
        self.gather_riders(self.substep[1], by);
        let rigid = self.travel_rigidly(drive, None);
        self.unload(0);
        rigid.unwrap_or_else(|| {
            let side = start.size_units().x.min(start.size_units().y);
            let pieces = (4 * by.reach() as u64).div_ceil(side as u64).clamp(1, MOST_PIECES) as i64;
            let mut obstacle = None;
            for piece in 0..pieces {
                let [from, to] = [piece, piece + 1].map(|it| Fraction::new(it, pieces).of(by));
                let mut drive = drive.with(to - from);
                if let Drive::Own { motion, .. } = &mut drive {
                    motion.drops &= (self.places[slot].now.min - start.min)
                        .dot(self.places[slot].down.unit())
                        <= 0;
                }
                self.bear(slot, LoadPart::Root(drive, None));
                self.gather_riders(self.substep[1], by);
                obstacle = self.move_load().or(obstacle);
            }
            obstacle
        })
    }

    /// Moves the load by the drives of its roots, and empties it. Returns the last thing that stood in
    /// the way of a root.
    pub(super) fn move_load(&mut self) -> Option<ColliderKey> {
        let LoadPart::Root(drive, carrier) = self.lists.load.first()?.part else { return None };
        let goes_alike =
            |it: &Borne| !matches!(it.part, LoadPart::Root(other, _) if other.by() != drive.by());
        let rigid = self
            .lists
            .load
            .iter()
            .all(goes_alike)
            .then(|| self.travel_rigidly(drive, carrier))
            .flatten();
        let obstacle = rigid.unwrap_or_else(|| {
            self.lift();
            let obstacle = self.go_in_turn();
            self.lower();
            obstacle
        });
        self.unload(0);
        obstacle
    }

    /// Has a member's riders go with its head as it becomes `new`. Returns whether it then fits.
    pub(super) fn follow_head(&mut self, slot: u32, new: &Bounds) -> bool {
        let (old, t) = (self.places[slot].now, self.substep[1]);
        self.bear(slot, LoadPart::Root(Drive::Pushed(Units::ZERO), None));
        self.gather_riders(t, Units::ZERO);
        self.lists.lifted.clear();
        let down = self.places[slot].down;
        let rise = new.front(down.opposite()) - old.front(down.opposite());
        self.raise_those_over(slot, down, rise);
        self.lift_listed();
        let fits = self.with_obstacles((slot, t), Some(Among::All), |it, scratch| {
            it.with_solids_round_it().mover().fits(new, scratch)
        });
        // To its riders it has moved as its head has, and is of the new size.
        let root = &mut self.lists.load[0];
        (self.places[slot].now, root.from, root.is_waiting) =
            (*new, new.min + down.unit() * rise, false);
        self.lower();
        self.places[slot].now = old;
        self.unload(0);
        fits
    }

    /// For a load whose roots have one motion: has all take the very path of the first. If one cannot, it takes
    /// all back and declines with `None`.
    fn travel_rigidly(
        &mut self,
        drive: Drive,
        carrier: Option<ColliderKey>,
    ) -> Option<Option<ColliderKey>> {
        let Borne { slot, from, .. } = self.lists.load[0];
        if self.reach == Reach::Alone {
            return Some(self.stride(slot, drive, carrier).obstacle);
        }
        self.plan(slot, drive, Among::Unliftable);
        for down in self.downs() {
            self.find_liftable(slot, down, self.planned_rise(slot, down));
            let is_stranger = |&it: &u32| self.places.get(it).is_none_or(|it| it.in_load.is_none());
            if self.lists.near.iter().any(is_stranger) {
                return None;
            }
        }
        let stride = self.plan(slot, drive, Among::Strangers);
        let has_other_roots =
            self.lists.load.get(1).is_some_and(|it| matches!(it.part, LoadPart::Root(..)));
        if has_other_roots && stride.travel != drive.by() {
            return None;
        }
        self.lists.legs.clear();
        self.lists.legs.extend(self.mover.path().iter().map(|&at| at - from));
        let (mark, own_end, contacts) =
            (self.places.mark(), self.own_end, self.lists.contacts.len());
        self.take(slot, &stride, carrier);
        for place in 1..self.lists.load.len() {
            let (Borne { slot, from, .. }, carrier) =
                (self.lists.load[place], self.carrier_in_load(place));
            for leg in 0..self.lists.legs.len() {
                let by = from + self.lists.legs[leg] - self.places[slot].now.min;
                if by == Units::ZERO {
                    continue;
                }
                let stride = self.plan(slot, Drive::Carried(by), Among::Strangers);
                if stride.travel != by {
                    self.places.undo(mark);
                    self.own_end = own_end;
                    self.lists.contacts.truncate(contacts);
                    return None;
                }
                self.take(slot, &stride, carrier);
            }
        }
        Some(stride.obstacle)
    }

    /// At least the downs that actors have.
    fn downs(&self) -> impl Iterator<Item = Direction> + use<> {
        let (frame, downs) = (self.places.frame(), self.store.downs());
        Direction::ALL
            .into_iter()
            .map(move |it| frame.leave_side(it))
            .filter(move |&it| downs.contains(it))
    }

    /// How high the last plan would take a member, for those who have this `down`.
    fn planned_rise(&self, slot: u32, down: Direction) -> i64 {
        let rise = |&at: &Units| (self.places[slot].now.min - at).dot(down.unit());
        self.mover.path().iter().map(rise).fold(0, i64::max)
    }

    /// Lists those whom a member would have to lift, in order to `rise` away from `down`. Of itself it lifts
    /// only those whose down that is. A force takes along any who are over one that is lifted.
    fn find_liftable(&mut self, slot: u32, down: Direction, rise: i64) {
        let (store, places, near) = (self.store, &*self.places, &mut self.lists.near);
        let (low, takes_any) = (places[slot].now, self.force.is_some() && places[slot].rise.0 > 0);
        near.clear();
        if rise > 0 {
            places.search(store, &low.swept(down.unit() * -rise), |other, high| {
                let is_forced =
                    self.force.is_some() || places.get(other).is_some_and(|it| it.has_ridden);
                let is_lifted = match store.def(&store[other]) {
                    Some(def) if def.down == down => {
                        lifts(store, (slot, &low), (other, &high), is_forced)
                    }
                    _ => takes_any && store.blocks(other, slot),
                };
                if is_lifted
                    && places
                        .gap(store, other, down, slot)
                        .is_some_and(|gap| (0..rise).contains(&gap))
                {
                    near.push(other);
                }
            });
        }
    }

    /// Raises all who are over the roots, as far as those would rise.
    fn lift(&mut self) {
        self.lists.lifted.clear();
        for place in 0..self.lists.load.len() {
            if let Borne { slot, part: LoadPart::Root(drive, _), .. } = self.lists.load[place] {
                self.plan(slot, drive, Among::Unliftable);
                for down in self.downs() {
                    self.raise_those_over(slot, down, self.planned_rise(slot, down));
                }
            }
        }
        self.lift_listed();
    }

    /// Raises those who are listed for it and all who are over them, from the top down.
    fn lift_listed(&mut self) {
        let mut next = 0;
        while let Some(&slot) = self.lists.lifted.get(next) {
            let (rise, down) = self.places[slot].rise;
            self.raise_those_over(slot, down, rise);
            next += 1;
        }
        let (store, places) = (self.store, &*self.places);
        self.lists.lifted.sort_unstable_by_key(|&slot| {
            (places.depth_toward(slot, places[slot].rise.1), store[slot].order)
        });
        self.lists.lifted.dedup();
        for index in 0..self.lists.lifted.len() {
            let slot = self.lists.lifted[index];
            if self.places[slot].in_load.is_none() {
                self.bear(slot, LoadPart::Lifted);
            }
            let carrier =
                self.places[slot].in_load.and_then(|it| self.carrier_in_load(it as usize));
            let (rise, down) = self.places[slot].rise;
            self.places[slot].rise.0 = 0;
            self.stride(slot, Drive::Pushed(down.unit() * -rise), carrier);
        }
    }

    fn raise_those_over(&mut self, slot: u32, down: Direction, rise: i64) {
        self.find_liftable(slot, down, rise);
        for index in 0..self.lists.near.len() {
            let other = self.lists.near[index];
            if self.enlist(other) {
                let needed = rise - self.places.gap(self.store, other, down, slot).unwrap_or(rise);
                // One that is lifted two ways goes the first, so that this ends.
                let (known, its_down) = self.places[other].rise;
                if needed > known && (known == 0 || its_down == down) {
                    self.places[other].rise = (needed, down);
                    self.lists.lifted.push(other);
                }
            }
        }
    }

    /// Moves the roots, and the riders after them but not yet down. One that another actor holds back
    /// tries again for as long as anyone gets further.
    fn go_in_turn(&mut self) -> Option<ColliderKey> {
        let mut obstacle = None;
        for pass in 0..self.lists.load.len() {
            let mark = self.places.mark();
            for place in 0..self.lists.load.len() {
                let Borne { slot, part, is_waiting, .. } = self.lists.load[place];
                let left = self.way_left(place);
                let along = self.places[slot].level_part(left);
                let drive = match part {
                    LoadPart::Root(drive, _) if pass == 0 => drive.with(left),
                    LoadPart::Root(drive, _) if is_waiting && along != Units::ZERO => {
                        drive.with(along)
                    }
                    LoadPart::Rider(_) if along != Units::ZERO => Drive::Carried(along),
                    _ => continue,
                };
                let stride = self.stride(slot, drive, self.carrier_in_load(place));
                self.lists.load[place].is_waiting = stride.is_held_by_actor(self.store);
                if let LoadPart::Root(..) = part {
                    obstacle = stride.obstacle;
                }
            }
            if self.places.mark() == mark {
                break;
            }
        }
        obstacle
    }

    /// Lets all down to where their carriers have got, or to where they were lifted from.
    fn lower(&mut self) {
        let (store, places, order) = (self.store, &*self.places, &mut self.lists.lifted);
        order.clear();
        order.extend(
            self.lists.load.iter().map(|it| it.slot).filter(|&it| places[it].view == View::Side),
        );
        order.sort_unstable_by_key(|&slot| (Reverse(places.depth(store, slot)), store[slot].order));
        for index in 0..self.lists.lifted.len() {
            let slot = self.lists.lifted[index];
            let Some(place) = self.places[slot].in_load.map(|it| it as usize) else { continue };
            let Borne { part, is_waiting, .. } = self.lists.load[place];
            let down = self.places[slot].down.unit();
            let drop = self.way_left(place).dot(down);
            if drop > 0 && (is_waiting || !matches!(part, LoadPart::Root(..))) {
                self.stride(slot, Drive::Pushed(down * drop), self.carrier_in_load(place));
            }
        }
    }

    /// How far one of the load has yet to go.
    fn way_left(&self, place: usize) -> Units {
        let gone = |it: &Borne| self.places[it.slot].now.min - it.from;
        let goal = match self.lists.load[place].part {
            LoadPart::Root(drive, _) => drive.by(),
            LoadPart::Rider(carrier) => gone(&self.lists.load[carrier]),
            LoadPart::Lifted => Units::ZERO,
        };
        goal - gone(&self.lists.load[place])
    }

    fn carrier_in_load(&self, place: usize) -> Option<ColliderKey> {
        match self.lists.load[place].part {
            LoadPart::Root(_, carrier) => carrier,
            LoadPart::Rider(carrier) => Some(ColliderKey::Body(self.lists.load[carrier].slot)),
            LoadPart::Lifted => None,
        }
    }
}
