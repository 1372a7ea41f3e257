//! An actor's own move, where that moves others: it has riders, pushes, or starts inside another.

use super::load::is_on_top;
use super::stride::{Among, Drive};
use super::{Solver, SolverScratch};
use crate::error::Error;
use crate::groups::Groups;
use crate::math::{Bounds, Direction};
use crate::mover::{MoveEnd, OwnMotion, PlannedContact};
use crate::store::{ColliderKey, Store};

#[derive(Clone, Copy, Debug)]
pub(in crate::step) struct OwnMove {
    pub(in crate::step) slot: u32,
    pub(in crate::step) motion: OwnMotion,
    pub(in crate::step) passes_actors: bool,
    pub(in crate::step) pushes: Groups,
}

/// Whether the actor in `slot` has another standing on it, or is jammed in one.
pub(in crate::step) fn is_entangled(store: &Store, slot: u32) -> bool {
    let (start, mut any) = (store[slot].bounds(), false);
    store.search_actors(&start.padded(1), |other, body, _| {
        let pair = [(slot, &start), (other, &body.bounds())];
        any |= is_on_top(store, pair[0], pair[1]) || are_jammed(store, pair[0], pair[1]);
    });
    any && store[slot].enabled
}

/// Whether two that block each other overlap.
pub(super) fn are_jammed(
    store: &Store,
    (a, at_a): (u32, &Bounds),
    (b, at_b): (u32, &Bounds),
) -> bool {
    store[a].silhouette_at(*at_a).meets(&store[b].silhouette_at(*at_b))
        && store.blocks(a, b)
        && store.blocks(b, a)
}

impl SolverScratch {
    /// Replaces the plan. Returns what came of the move, and an actor that the mover is still
    /// jammed in.
    pub(in crate::step) fn solve_move(
        &mut self,
        store: &Store,
        OwnMove { slot, motion, passes_actors, pushes }: OwnMove,
    ) -> Result<(MoveEnd<ColliderKey>, Option<u32>), Error> {
        let mut solver = self.begin_without_shift(store);
        solver.lists.contacts.clear();
        solver.enlist(slot);
        if !passes_actors {
            solver.part_from_all(slot);
        }
        let drive = Drive::Own { motion, passes_actors };
        let standing = Drive::Own { motion: OwnMotion::NONE, passes_actors };
        solver.plan(slot, standing, Among::Unliftable);
        let rescued = solver.mover.path()[0];
        solver.shove(slot, drive, pushes);
        // What it touches is a fact of position, so it is found once all have moved.
        let (so_far, jammed) = (solver.own_end, solver.first_jammed_in(slot, None));
        let mut end = solver.standing_end(slot, passes_actors);
        if let Some(MoveEnd { blocked, slant, stuck, at_ledge, .. }) = so_far {
            end = MoveEnd { blocked, slant, stuck, at_ledge, ..end };
        }
        solver.places.finish(1);
        solver.places.skip_first_leg(slot, rescued);
        self.plan.finish(store, "by")?;
        Ok((end, jammed))
    }

    /// Replaces the plan with one for the riders of an actor that becomes `new`: they go up or down with its
    /// head. Returns whether there is room.
    pub(in crate::step) fn solve_resize(
        &mut self,
        store: &Store,
        slot: u32,
        new: &Bounds,
    ) -> Result<bool, Error> {
        let mut solver = self.begin_without_shift(store);
        solver.enlist(slot);
        let fits = solver.follow_head(slot, new);
        solver.places.finish(1);
        if fits { self.plan.finish(store, "size").map(|()| true) } else { Ok(false) }
    }

    /// Those of the last [own move](Self::solve_move), if it was to list them.
    pub(in crate::step) fn contacts(&self) -> &[PlannedContact<ColliderKey>] {
        &self.lists.contacts
    }
}

impl Solver<'_> {
    /// Adds one piece of the own move to what is known of it.
    pub(super) fn note_own_stride(&mut self, mut end: MoveEnd<ColliderKey>) {
        if let Some(MoveEnd { blocked, slant, at_ledge, .. }) = self.own_end {
            end.blocked = Direction::ALL
                .into_iter()
                .filter(|&it| blocked.contains(it) || end.blocked.contains(it))
                .collect();
            (end.slant, end.at_ledge) = (slant.or(end.slant), at_ledge || end.at_ledge);
        }
        self.own_end = Some(end);
        for contact in self.mover.contacts() {
            if self.lists.contacts.iter().all(|it| it.key != contact.key || it.side != contact.side)
            {
                self.lists.contacts.push(*contact);
            }
        }
    }

    fn standing_end(&mut self, slot: u32, passes_actors: bool) -> MoveEnd<ColliderKey> {
        let among = (!passes_actors).then_some(Among::Blockers);
        self.with_obstacles((slot, self.substep[1]), among, |it, scratch| {
            it.with_solids_round_it().mover().stand(scratch)
        })
    }
}
