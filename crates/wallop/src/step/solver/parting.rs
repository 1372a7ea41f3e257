//! Parts actors that were put down inside each other.

use super::own_move::are_jammed;
use super::stride::{Drive, Force};
use super::{Solver, SolverScratch};
use crate::error::Error;
use crate::groups::Groups;
use crate::math::{Direction, Frame};
use crate::store::{Order, Store};

impl SolverScratch {
    /// Replaces the plan with one that parts each of `actors` from those that it is jammed in.
    pub(in crate::step) fn solve_jams(
        &mut self,
        store: &Store,
        actors: impl Iterator<Item = u32>,
    ) -> Result<(), Error> {
        let mut solver = self.begin_without_shift(store);
        actors.for_each(|slot| solver.part_from_all(slot));
        solver.places.finish(1);
        self.plan.finish(store, "world")
    }

    /// Replaces the plan with one that pushes the actor in `slot` out of `other`, going `way`.
    pub(in crate::step) fn solve_shove(
        &mut self,
        store: &Store,
        [slot, other]: [u32; 2],
        way: Direction,
    ) -> Result<(), Error> {
        let mut solver = self.begin_without_shift(store);
        solver.part([slot, other], way);
        solver.places.finish(1);
        self.plan.finish(store, "world")
    }
}

impl Solver<'_> {
    /// Each pair parts by the shortest way for which there is room: on a tie up, left, right or down.
    /// A pair that has none stays as it is.
    pub(super) fn part_from_all(&mut self, slot: u32) {
        let mut tried = None;
        while let Some(other) = self.first_jammed_in(slot, tried) {
            tried = Some(self.store[other].order);
            let [mine, theirs] = [slot, other].map(|it| self.places.silhouette(self.store, it));
            let frame = Frame::upright(self.def_and_filter(slot).0.down);
            let mut ways = Direction::ALL.map(|it| frame.leave_side(it));
            ways.sort_unstable_by_key(|&way| (mine.way_out(&theirs, way), frame.enter_side(way)));
            let mark = self.places.mark();
            for way in ways {
                if self.part([slot, other], way) {
                    break;
                }
                self.places.undo(mark);
            }
        }
    }

    /// The first actor, or the first `after` one, that the actor in `slot` is jammed in.
    pub(super) fn first_jammed_in(&self, slot: u32, after: Option<Order>) -> Option<u32> {
        let (store, bounds, mut first) = (self.store, self.places.bounds(self.store, slot), None);
        self.places.search(store, &bounds, |other, its| {
            if Some(store[other].order) > after && are_jammed(store, (slot, &bounds), (other, &its))
            {
                first = first.into_iter().chain([other]).min_by_key(|&it| store[it].order);
            }
        });
        first
    }

    /// Pushes the first out of the second, along with any in a row ahead of it. What a wall refuses goes
    /// to the second, if the first blocks that. Returns whether they are apart.
    fn part(&mut self, [first, second]: [u32; 2], way: Direction) -> bool {
        let store = self.store;
        let overlap = |solver: &Self| solver.places.overlap(store, first, second);
        for (slot, other, way) in [(first, second, way), (second, first, way.opposite())] {
            if overlap(self) && store.blocks(other, slot) && self.enlist(slot) {
                self.force = Some(Force { leaves: Some(other), ..Force::default() });
                let by = self
                    .places
                    .silhouette(store, slot)
                    .way_out(&self.places.silhouette(store, other), way);
                self.shove(slot, Drive::Pushed(way.unit() * by), Groups::ALL);
            }
        }
        self.force = None;
        !overlap(self)
    }
}
