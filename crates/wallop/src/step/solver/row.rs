//! Pushes a row of actors out of the way of a move.
//!
//! It is a depth-first search down the row: each actor's move is planned, and whoever blocks it moves
//! first, by what is left of that move.

use core::cmp::Reverse;

use super::places::Member;
use super::stride::{Among, Drive};
use super::{Reach, Solver};
use crate::geometry::Surface;
use crate::groups::{Groups, Role};
use crate::math::{Given, Units};
use crate::store::ColliderKey;

/// Where a row forks and joins again, each branch may push the same actor. So the search ends.
const MOST_PUSHES: u8 = 8;

impl Member {
    pub(super) fn may_be_pushed(&self) -> bool {
        !self.is_done && !self.is_in_row && self.pushes < MOST_PUSHES
    }
}

impl Solver<'_> {
    /// Moves a member, with its riders and the `pushable` actors in its way. Returns the last thing that
    /// stood in the way of a forced move.
    pub(super) fn shove(
        &mut self,
        slot: u32,
        drive: Drive,
        pushable: Groups,
    ) -> Option<ColliderKey> {
        if self.reach != Reach::Alone && pushable != Groups::NONE {
            self.clear_the_way(slot, drive, pushable);
        }
        self.travel(slot, drive)
    }

    fn clear_the_way(&mut self, slot: u32, drive: Drive, pushable: Groups) {
        let (mark, by) = (self.places.mark(), drive.by());
        let (reached, axes) = self.push_row(slot, drive, pushable);
        // Where one branch of the row is stopped, the others have gone too far.
        let held = |wanted: i64, reached: i64, was_pushed: i64| match was_pushed {
            0 => wanted,
            _ => reached.clamp(wanted.min(0), wanted.max(0)),
        };
        let less = Units::new(held(by.x, reached.x, axes.x), held(by.y, reached.y, axes.y));
        if less != by && self.places.mark() != mark {
            self.places.undo(mark);
            self.push_row(slot, drive.with(less), pushable);
        }
    }

    /// Returns how far the first can then go, and on which axes anyone was pushed.
    fn push_row(&mut self, first: u32, drive: Drive, pushable: Groups) -> (Units, Units) {
        let (mut reached, mut axes) = (Units::ZERO, Units::ZERO);
        self.lists.row.push((first, drive));
        self.places[first].is_in_row = true;
        while let Some(&(slot, drive)) = self.lists.row.last() {
            reached = self.plan(slot, drive, Among::InTheWay).travel;
            if let Some((other, by)) = self.first_in_the_way(slot, drive.by(), pushable) {
                // It cannot be pushed again while it waits its turn, which breaks any circle.
                self.places[other].is_in_row = true;
                self.places[other].pushes += 1;
                self.lists.row.push((other, Drive::Pushed(by)));
                self.lists.pushed.push(other);
                axes += Units::new(by.x.abs().min(1), by.y.abs().min(1));
                continue;
            }
            self.lists.row.pop();
            self.places[slot].is_in_row = false;
            if slot != first {
                let (from, by) = (self.places[slot].now.min, drive.by());
                self.travel(slot, drive);
                if (self.places[slot].now.min - from).dot(by.signum()) < by.reach() {
                    self.places[slot].pushes = MOST_PUSHES;
                }
            }
        }
        self.lists.pushed.drain(..).for_each(|slot| self.places[slot].pushes = 0);
        (reached, axes)
    }

    /// The actor to push next for the move that was last planned, and how far. Of those that are met at
    /// once the lowest comes first, as it may carry the others out of the way.
    fn first_in_the_way(&mut self, slot: u32, by: Units, pushable: Groups) -> Option<(u32, Units)> {
        let (store, goal) = (self.store, self.places[slot].now.min + by);
        let mut first = None::<(Units, Reverse<_>, u32, Units)>;
        for index in 0..self.mover.contacts().len() {
            let contact = self.mover.contacts()[index];
            // On a circle a face may be a ceiling, and still lie across the way.
            let into =
                self.places[slot].level_part(-Given::Pixels(contact.normal).unrounded().rounded());
            let is_slanted = contact.surface == Some(Surface::Ceiling) && into.dot(by) > 0;
            let (ahead, at) =
                (if is_slanted { into.signum() } else { contact.side.unit() }, contact.bounds.min);
            let left = ahead.dot(goal - at);
            if let ColliderKey::Body(other) = contact.key
                && store[other].role == Role::Actor
                && (self.force.is_some()
                    || store[other].groups.intersects(pushable)
                        && (is_slanted || contact.surface.is_none_or(|it| it == Surface::Wall)))
                && left > 0
                && ahead.dot(by) > 0
                && self.enlist(other)
                && self.places[other].may_be_pushed()
                && !self.places.overlap(store, slot, other)
                && let depth = Reverse(self.places.depth(store, other))
                && first.is_none_or(|(first_at, lowest, ..)| first_at == at && depth < lowest)
            {
                first = Some((at, depth, other, ahead * left));
            }
        }
        first.map(|(.., other, by)| (other, by))
    }
}
