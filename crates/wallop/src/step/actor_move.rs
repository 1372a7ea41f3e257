//! An actor's own move: asks the mover for a plan, and commits it.

use alloc::vec::Vec;

use super::blockers::Blockers;
use super::commit::WorldState;
use super::report::{Contact, Contacts, Moved, list_contacts};
use super::routes::Route;
use super::short_move::{Declined, ShortMove};
use super::solver::{OwnMove, SolverScratch, is_entangled};
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, ToUnits, Units, distance_to_units};
use crate::mover::{OwnMotion, Touching};
use crate::store::Store;

/// A move with options. Any vector converts to a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Move {
    by: Units,
    /// One of [`FAULTS`]. With a whole error in it, every move would be slow to copy.
    fault: Option<&'static Error>,
    pub(super) drop: bool,
    pub(super) passes_actors: bool,
    pub(super) overhang: Option<i32>,
    pub(super) pushes: Groups,
}

/// All that can be wrong with what a move is made of.
static FAULTS: [Error; 5] = [
    Error::OutOfRange { argument: "by" },
    Error::NotFinite { argument: "by" },
    Error::OutOfRange { argument: "overhang" },
    Error::NotFinite { argument: "overhang" },
    Error::Negative { argument: "overhang" },
];

#[cold]
fn kept(error: Error) -> Option<&'static Error> {
    FAULTS.iter().find(|&&it| it == error).or(FAULTS.first())
}

impl Move {
    /// A plain move.
    #[inline(always)]
    pub fn by(by: impl ToUnits) -> Self {
        let (by, fault) = match by.checked("by") {
            Ok(by) => (by, None),
            Err(error) => (Units::ZERO, kept(error)),
        };
        Self { by, fault, drop: false, passes_actors: false, overhang: None, pushes: Groups::NONE }
    }

    /// Whether to drop through the one-way platforms that the actor stands on as it starts, along
    /// with any that lie in line with them.
    #[doc(alias = "drop_through")]
    #[inline]
    pub fn dropping(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// Makes a walking actor stop where its front would stick out more than `overhang` pixels past
    /// a ledge. Then [`Moved::at_ledge`] is set, and that direction is blocked.
    ///
    /// Slopes, steps, one-way platforms and gaps that it can bridge count as ground.
    pub fn stopping_at_ledges(self, overhang: f32) -> Self {
        match distance_to_units(overhang, "overhang") {
            Ok(overhang) => Self { overhang: Some(overhang as i32), ..self },
            Err(error) => Self { fault: kept(error), ..self },
        }
    }

    /// Makes this move pass through other actors, whatever the filters say.
    pub fn passing_actors(self) -> Self {
        Self { passes_actors: true, ..self }
    }

    fn motion(self, lists_contacts: bool) -> Result<OwnMotion, Error> {
        self.fault.copied().map_or(Ok(()), Err)?;
        Ok(OwnMotion { by: self.by, drops: self.drop, overhang: self.overhang, lists_contacts })
    }

    /// Its motion, if it has no option that the fast paths know nothing of.
    #[inline(always)]
    pub(super) fn plain_motion(&self) -> Option<Units> {
        let is_plain = !self.drop && self.overhang.is_none() && self.pushes == Groups::NONE;
        (is_plain && self.fault.is_none()).then_some(self.by)
    }

    #[inline(always)]
    pub(crate) fn pushing(self, pushes: Groups) -> Self {
        Self { pushes, ..self }
    }
}

impl<T: ToUnits> From<T> for Move {
    #[inline(always)]
    fn from(by: T) -> Self {
        Self::by(by)
    }
}

/// Makes a move that lists no contacts.
#[inline(always)]
pub(crate) fn move_plainly(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    let Some(by) = request.plain_motion() else {
        // Built afresh, so that a plain move need never be in memory.
        let Move { by, fault, drop, passes_actors, overhang, pushes } = request;
        return move_actor(
            state,
            actor,
            Move { by, fault, drop, passes_actors, overhang, pushes },
            scratch,
            None,
        );
    };
    if !request.passes_actors
        && let Some(moved) = state.stay(actor, by)
    {
        debug_assert_eq!(
            Ok(moved),
            plan_move(state.store(), actor, request, scratch, None).map(|it| it.0)
        );
        return Ok(moved);
    }
    match state.route(actor.0.slot) {
        Route::WholeTiles => move_among_tiles(state, actor, by, request.passes_actors, scratch),
        Route::Boxes => move_among_boxes(state, actor, by, request.passes_actors, scratch),
        Route::General => move_far(state, actor, by, request.passes_actors, scratch),
    }
}

/// It takes a move in parts, as those are passed in registers.
#[inline(always)]
fn move_among_tiles(
    state: &mut WorldState,
    actor: BodyId,
    by: Units,
    passes_actors: bool,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    let store = state.store();
    if store.layers().slot_count() > 1 {
        move_short_or_far::<false, true>(state, actor, by, passes_actors, scratch)
    } else if store.may_have_neighbours() {
        move_short_or_far::<true, true>(state, actor, by, passes_actors, scratch)
    } else {
        move_short_or_far::<true, false>(state, actor, by, passes_actors, scratch)
    }
}

#[inline(never)]
fn move_short_or_far<const HAS_ONE_LAYER: bool, const MAY_HAVE_NEIGHBOURS: bool>(
    state: &mut WorldState,
    actor: BodyId,
    by: Units,
    passes_actors: bool,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    let store = state.store();
    match ShortMove::among_whole_tiles::<HAS_ONE_LAYER, MAY_HAVE_NEIGHBOURS>(store, actor, by, None)
    {
        Ok(short) => Ok(state.commit_short_move(actor.0.slot, short)),
        Err(Declined::NoNeighbourList) => {
            move_with_new_list(state, actor, by, passes_actors, scratch)
        }
        Err(Declined::OtherBoxes) => move_among_boxes(state, actor, by, passes_actors, scratch),
        Err(Declined::ForGood) => move_far(state, actor, by, passes_actors, scratch),
    }
}

#[inline(never)]
fn move_among_boxes(
    state: &mut WorldState,
    actor: BodyId,
    by: Units,
    passes_actors: bool,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    state.keep_neighbour_list(actor.0.slot, by);
    let Some((short, has_other_boxes)) = ShortMove::among_boxes(state.store(), actor, by, None)
    else {
        return move_far(state, actor, by, passes_actors, scratch);
    };
    state.note_route(actor.0.slot, if has_other_boxes { Route::Boxes } else { Route::WholeTiles });
    Ok(state.commit_short_move(actor.0.slot, short))
}

#[inline(never)]
fn move_with_new_list(
    state: &mut WorldState,
    actor: BodyId,
    by: Units,
    passes_actors: bool,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    state.keep_neighbour_list(actor.0.slot, by);
    move_among_tiles(state, actor, by, passes_actors, scratch)
}

#[inline(never)]
fn move_far(
    state: &mut WorldState,
    actor: BodyId,
    by: Units,
    passes_actors: bool,
    scratch: &mut SolverScratch,
) -> Result<Moved, Error> {
    move_actor(state, actor, Move { passes_actors, ..Move::by(by) }, scratch, None)
}

pub(crate) fn move_with_contacts(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    scratch: &mut SolverScratch,
    contacts: &mut Contacts,
) -> Result<Moved, Error> {
    state.keep_neighbour_list(actor.0.slot, request.by);
    if let Some(by) = request.plain_motion()
        && let Some(short) = ShortMove::with_contacts(state.store(), actor, by, &mut contacts.list)
    {
        return Ok(state.commit_short_move(actor.0.slot, short));
    }
    move_actor(state, actor, request, scratch, Some(contacts))
}

#[inline(never)]
fn move_actor(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    scratch: &mut SolverScratch,
    contacts: Option<&mut Contacts>,
) -> Result<Moved, Error> {
    let (slot, contacts) = (actor.0.slot, contacts.map(|contacts| &mut contacts.list));
    state.keep_neighbour_list(slot, request.by);
    let (moved, concerns) = plan_move(state.store(), actor, request, scratch, contacts)?;
    match concerns {
        Concerns::ItselfAlone { is_settled } => {
            let is_among_slants = scratch.mover.has_met_slant() && !moved.touching.sides.is_empty();
            let route = if is_among_slants { Route::General } else { Route::WholeTiles };
            state.note_route(slot, route);
            state.commit_move(slot, scratch.mover.path(), moved.bounds);
            if is_settled {
                state.note_standing(slot, &moved);
            }
        }
        Concerns::Others => state.commit_own_move(slot, &scratch.plan),
    }
    Ok(moved)
}

pub(crate) fn preview_move(
    store: &Store,
    actor: BodyId,
    request: Move,
    contacts: &mut Contacts,
) -> Result<Moved, Error> {
    Ok(plan_move(store, actor, request, &mut contacts.scratch, Some(&mut contacts.list))?.0)
}

/// Whom a move moves. The path of one is left with the mover, and a plan for several with the solver.
pub(super) enum Concerns {
    /// It `is_settled` if what it touches follows from its place alone. That fails among the stairs of a
    /// mask, and inside another actor.
    ItselfAlone {
        is_settled: bool,
    },
    Others,
}

#[inline(always)]
pub(super) fn plan_move(
    store: &Store,
    actor: BodyId,
    request: Move,
    scratch: &mut SolverScratch,
    contacts: Option<&mut Vec<Contact>>,
) -> Result<(Moved, Concerns), Error> {
    let mut blockers = Blockers::of(store, actor)?;
    blockers.passes_actors = request.passes_actors;
    let (slot, motion) = (actor.0.slot, request.motion(contacts.is_some())?);
    let plan = blockers.mover().plan(motion, &mut scratch.mover);
    // One that rests moves no rider, and most of a stack does so on every tick.
    let down = plan.end.touching.down.unit();
    let rests = || motion.by == down * motion.by.reach() && plan.path == [store[slot].bounds().min];
    let may_have_riders =
        store.may_block_actors(store[slot].groups) && (blockers.has_met_overlap() || !rests());
    if request.pushes != Groups::NONE || (may_have_riders && is_entangled(store, slot)) {
        let own =
            OwnMove { slot, motion, passes_actors: request.passes_actors, pushes: request.pushes };
        return Ok((plan_with_others(store, own, scratch, contacts)?, Concerns::Others));
    }
    // Depenetration may lead out of range, and the move back in.
    let freed = Bounds::sized(plan.path[0], plan.end.bounds.size_units());
    if !(plan.end.bounds.lies_in_range() && freed.lies_in_range()) {
        return Err(Error::OutOfRange { argument: "by" });
    }
    if let Some(list) = contacts {
        list_contacts(store, plan.contacts, list);
    }
    let is_unsettled = blockers.has_met_mask()
        | blockers.has_met_overlap()
        | plan.end.stuck
        | request.passes_actors;
    Ok((Moved::new(store, plan.end), Concerns::ItselfAlone { is_settled: !is_unsettled }))
}

#[inline(never)]
fn plan_with_others(
    store: &Store,
    own: OwnMove,
    scratch: &mut SolverScratch,
    contacts: Option<&mut Vec<Contact>>,
) -> Result<Moved, Error> {
    let (end, jammed_in) = scratch.solve_move(store, own)?;
    if let Some(list) = contacts {
        list_contacts(store, scratch.contacts(), list);
    }
    Ok(Moved { jammed_in: jammed_in.map(|slot| store.id(slot)), ..Moved::new(store, end) })
}

pub(crate) fn list_touching(
    store: &Store,
    actor: BodyId,
    contacts: &mut Contacts,
) -> Result<Touching, Error> {
    let (touching, found) =
        Blockers::of(store, actor)?.mover().touching(&mut contacts.scratch.mover);
    list_contacts(store, found, &mut contacts.list);
    Ok(touching)
}
