//! Moves that are planned on any thread, and committed later in the order of their actors.
//!
//! That gives the bits of a loop only for an actor that [keeps to itself](Store::keeps_to_itself): no move of
//! another can then change what its plan read. Any other is postponed, and takes its turn in the loop.

use alloc::vec::Vec;
use core::ops::Range;

use super::actor_move::{Concerns, Move, plan_move};
use super::commit::WorldState;
use super::report::Moved;
use super::short_move::ShortMove;
use super::solver::SolverScratch;
use super::triggers::{may_cross, may_sense};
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
    pub(crate) fn postpone(&mut self) {
        self.list.last_mut().into_iter().for_each(|draft| *draft = Draft::Postponed);
    }

    /// Adds a move to the last draft. It declines with `None`, as it does once the actor has left its place.
    #[inline]
    pub(crate) fn add_move(
        &mut self,
        store: &Store,
        actor: BodyId,
        request: Move,
    ) -> Option<Moved> {
        let (draft, slot, first) = (self.list.last_mut()?, actor.0.slot, self.paths.len() as u32);
        match draft {
            Draft::Idle => {}
            Draft::Move { by: [0, 0], path, .. } if path.start == path.end => {}
            _ => return None,
        }
        // Other actors are not yet where they will be in its turn.
        let minds_actors = store.may_be_sensed(slot)
            || store.senses(&store[slot]).intersects(store.grid().groups_of_actors());
        let is_quiet =
            |places| !may_sense(store, slot) || !(minds_actors || may_cross(store, slot, places));
        let start = store[slot].bounds().min;
        let moved = 'plan: {
            if let Some(by) = request.plain_motion()
                && let Some(short) = ShortMove::plan(store, actor, by, None)
            {
                let end = short.moved.bounds.min;
                if start == end || !(minds_actors || short.may_cross) {
                    break 'plan short.moved;
                } else if short.is_straight {
                    self.paths.extend([start, end]);
                    break 'plan short.moved;
                }
            }
            let (moved, Concerns::ItselfAlone { .. }) =
                plan_move(store, actor, request, &mut self.scratch, None).ok()?
            else {
                return None;
            };
            let path = self.scratch.mover.path();
            if path[0] != start || (path.len() > 1 && !is_quiet(Bounds::around_path(path))) {
                self.paths.extend_from_slice(path);
            }
            moved
        };
        let Units { x, y } = moved.bounds.min - start;
        *draft =
            Draft::Move { slot, by: [x as i32, y as i32], path: first..self.paths.len() as u32 };
        Some(moved)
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
