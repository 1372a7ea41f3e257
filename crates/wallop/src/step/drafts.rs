//! Moves that are planned on any thread, and committed later in the order of their actors.
//!
//! That gives the bits of a loop only for an actor that [keeps to itself](Store::keeps_to_itself): no move of
//! another can then change what its plan read. Any other is postponed, and takes its turn in the loop.

use alloc::vec::Vec;
use core::ops::Range;

use super::actor_move::{Concerns, Move, plan_move};
use super::commit::WorldState;
use super::report::Moved;
use super::short_move::{Declined, ShortMove};
use super::solver::SolverScratch;
use super::triggers::{may_cross, may_sense};
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, Units};
use crate::store::Store;

/// What one actor's tick comes to.
#[derive(Clone, Debug)]
enum Draft {
    Postponed,
    /// It has made no move.
    Idle,
    /// `path` is a range of [`Drafts::paths`]. It is empty if the move crosses no trigger.
    Move {
        slot: u32,
        by: [i32; 2],
        path: Range<u32>,
    },
}

/// Those of one thread's share of the actors.
#[derive(Debug, Default)]
pub(crate) struct Drafts {
    list: Vec<Draft>,
    paths: Vec<Units>,
    scratch: SolverScratch,
}

impl Drafts {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.paths.clear();
    }

    /// Starts the next draft. Returns false if that is postponed from the outset.
    #[inline]
    pub(crate) fn begin(&mut self, store: &Store, actor: BodyId, looks_at: Groups) -> bool {
        let may_plan = store.actor(actor).is_ok() && store.keeps_to_itself(actor.0.slot, looks_at);
        self.list.push(if may_plan { Draft::Idle } else { Draft::Postponed });
        may_plan
    }

    /// For the last draft.
    pub(crate) fn postpone(&mut self) -> Error {
        self.list.last_mut().into_iter().for_each(|draft| *draft = Draft::Postponed);
        Error::Postponed
    }

    /// Adds a move to the last draft. It may postpone that instead, as it does once the actor has left its place.
    #[inline]
    pub(crate) fn add_move(
        &mut self,
        store: &Store,
        actor: BodyId,
        request: Move,
    ) -> Result<Moved, Error> {
        match self.list.last() {
            Some(Draft::Idle) => {}
            Some(Draft::Move { by: [0, 0], path, .. }) if path.start == path.end => {}
            _ => return Err(self.postpone()),
        }
        match request.plain_motion() {
            Some(by) if store.layers().slot_count() > 1 || store.may_have_neighbours() => {
                self.add_move_among_neighbours(store, actor, by)
            }
            Some(by) => self.add_plain_move::<true, false>(store, actor, by),
            None => self.add_general_move(store, actor, request),
        }
    }

    #[inline(never)]
    fn add_move_among_neighbours(
        &mut self,
        store: &Store,
        actor: BodyId,
        by: Units,
    ) -> Result<Moved, Error> {
        self.add_plain_move::<false, true>(store, actor, by)
    }

    /// No other actor blocks it, so whether the move passes them makes no difference.
    #[inline(always)]
    fn add_plain_move<const HAS_ONE_LAYER: bool, const MAY_HAVE_NEIGHBOURS: bool>(
        &mut self,
        store: &Store,
        actor: BodyId,
        by: Units,
    ) -> Result<Moved, Error> {
        match ShortMove::among_whole_tiles::<HAS_ONE_LAYER, MAY_HAVE_NEIGHBOURS>(
            store, actor, by, None,
        ) {
            Ok(short) => self.add_short_move(store, actor, by, short),
            Err(Declined::OtherBoxes) => self.add_move_among_boxes(store, actor, by),
            Err(_) => self.add_general_move(store, actor, by.into()),
        }
    }

    #[inline(never)]
    fn add_move_among_boxes(
        &mut self,
        store: &Store,
        actor: BodyId,
        by: Units,
    ) -> Result<Moved, Error> {
        match ShortMove::among_boxes(store, actor, by, None) {
            Some((short, _)) => self.add_short_move(store, actor, by, short),
            None => self.add_general_move(store, actor, by.into()),
        }
    }

    #[inline(always)]
    fn add_short_move(
        &mut self,
        store: &Store,
        actor: BodyId,
        by: Units,
        short: ShortMove,
    ) -> Result<Moved, Error> {
        let (slot, first, end) = (actor.0.slot, self.paths.len(), short.moved.bounds.min);
        if short.start != end && (minds_actors(store, slot) || short.may_cross) {
            if !short.is_straight {
                return self.add_general_move(store, actor, by.into());
            }
            self.paths.extend([short.start, end]);
        }
        self.finish(slot, end - short.start, first);
        Ok(short.moved)
    }

    #[inline(never)]
    fn add_general_move(
        &mut self,
        store: &Store,
        actor: BodyId,
        request: Move,
    ) -> Result<Moved, Error> {
        let Ok((moved, Concerns::ItselfAlone { .. })) =
            plan_move(store, actor, request, &mut self.scratch, None)
        else {
            return Err(self.postpone());
        };
        let (slot, first, path) = (actor.0.slot, self.paths.len(), self.scratch.mover.path());
        let may_cross = || {
            may_sense(store, slot)
                && (minds_actors(store, slot) || may_cross(store, slot, Bounds::around_path(path)))
        };
        let start = store[slot].bounds().min;
        if path[0] != start || (path.len() > 1 && may_cross()) {
            self.paths.extend_from_slice(path);
        }
        self.finish(slot, moved.bounds.min - start, first);
        Ok(moved)
    }

    /// Makes the last draft a move whose path, if it has one, is from `first` on.
    #[inline(always)]
    fn finish(&mut self, slot: u32, Units { x, y }: Units, first: usize) {
        if let Some(draft) = self.list.last_mut() {
            let path = first as u32..self.paths.len() as u32;
            *draft = Draft::Move { slot, by: [x as i32, y as i32], path };
        }
    }

    /// Commits the draft at `index`, and returns false if that was postponed.
    #[inline]
    pub(crate) fn commit(&self, index: usize, state: &mut WorldState) -> bool {
        if let Draft::Move { slot, by: [x, y], ref path } = self.list[index] {
            let by = Units::new(x.into(), y.into());
            let end = state.store()[slot].bounds().moved(by);
            match &self.paths[path.start as usize..path.end as usize] {
                [] => state.commit_quiet_move(slot, end),
                path => state.commit_move(slot, path, end),
            }
            // For its next draft.
            state.keep_neighbour_list(slot, by);
        }
        !matches!(self.list[index], Draft::Postponed)
    }
}

/// Whether it senses other actors, or is sensed. Those are not yet where they will be in its turn.
#[inline(always)]
fn minds_actors(store: &Store, slot: u32) -> bool {
    store.may_be_sensed(slot)
        || store.senses(&store[slot]).intersects(store.grid().groups_of_actors())
}
