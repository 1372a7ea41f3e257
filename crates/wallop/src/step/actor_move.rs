//! An actor's own move: asks the mover for a plan, and commits it.

use alloc::vec::Vec;

use super::blockers::Blockers;
use super::commit::WorldState;
use super::fast_whole_tiles::WholeTilesPlan;
use super::report::{Contact, Contacts, Moved, list_contacts};
use crate::error::Error;
use crate::groups::Role;
use crate::handles::BodyId;
use crate::math::{Bounds, ToUnits, Units, distance_to_units};
use crate::mover::{MoverScratch, OwnMotion, Touching};
use crate::store::{ColliderKey, Store};

/// A move with options. Any vector converts to a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Move {
    pub(super) by: Result<Units, Error>,
    pub(super) drop: bool,
    pub(super) passes_actors: bool,
    pub(super) overhang: Option<i32>,
}

impl Move {
    /// A plain move.
    #[inline]
    pub fn by(by: impl ToUnits) -> Self {
        Self { by: by.checked("by"), drop: false, passes_actors: false, overhang: None }
    }

    /// Whether to drop through the planks that the actor stands on as it starts, along with any
    /// that lie in line with them.
    #[doc(alias = "drop_through")]
    pub fn dropping(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// Has a walker stop where its front would stick out more than `overhang` pixels past a ledge.
    /// Then [`Moved::at_ledge`] is set, and that direction is blocked.
    ///
    /// Slopes, steps, planks and gaps that it can bridge count as ground.
    pub fn stopping_at_ledges(self, overhang: f32) -> Self {
        match distance_to_units(overhang, "overhang") {
            Ok(overhang) => Self { overhang: Some(overhang as i32), ..self },
            Err(error) => Self { by: Err(error), ..self },
        }
    }

    /// Has no actor block this move, whatever the filters say.
    pub fn passing_actors(self) -> Self {
        Self { passes_actors: true, ..self }
    }
}

impl<T: ToUnits> From<T> for Move {
    #[inline]
    fn from(by: T) -> Self {
        Self::by(by)
    }
}

/// Makes a move that lists no contacts.
pub(crate) fn move_plainly(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    scratch: &mut MoverScratch<ColliderKey>,
) -> Result<Moved, Error> {
    let (body, def) = state.store().actor(actor)?;
    let (start, view) = (body.bounds(), def.view);
    if body.enabled
        && request.overhang.is_none()
        && let Some(plan) = WholeTilesPlan::new(state.store(), actor, &start, def, request.by?)
        && let travel = plan.clamped.travel
        && let end = start.moved(travel)
        && let is_straight = (Ok(travel) == request.by) | (travel.x == 0) | (travel.y == 0)
        && state.commit_short_move(actor.0.slot, &start, end, is_straight)
    {
        #[cfg(test)]
        crate::fast_paths::FastPath::WholeTiles.note();
        return Ok(plan.report(state.store(), end, view));
    }
    move_actor(state, actor, request, scratch, None)
}

#[inline(never)]
pub(crate) fn move_actor(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    scratch: &mut MoverScratch<ColliderKey>,
    contacts: Option<&mut Contacts>,
) -> Result<Moved, Error> {
    let contacts = contacts.map(|contacts| &mut contacts.list);
    let (moved, path) = plan_move(state.store(), actor, request, scratch, contacts)?;
    state.commit_move(actor.0.slot, path, moved.bounds);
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

/// What to tell the game, and the path to commit.
#[inline]
fn plan_move<'s>(
    store: &Store,
    actor: BodyId,
    request: Move,
    scratch: &'s mut MoverScratch<ColliderKey>,
    contacts: Option<&mut Vec<Contact>>,
) -> Result<(Moved, &'s [Units]), Error> {
    let mut blockers = Blockers::of(store, actor)?;
    blockers.passes_actors = request.passes_actors;
    let Move { drop: drops, overhang, .. } = request;
    let motion = OwnMotion { by: request.by?, drops, overhang, lists_contacts: contacts.is_some() };
    let plan = blockers.mover().plan(motion, scratch);
    plan.end.bounds.within_range("by")?;
    // Depenetration may lead out of range, and the move back in.
    Bounds::sized(plan.path[0], plan.end.bounds.size_units()).within_range("by")?;
    if let Some(list) = contacts {
        list_contacts(store, plan.contacts, list);
    }
    Ok((Moved::new(store, plan.end), plan.path))
}

pub(crate) fn list_touching(
    store: &Store,
    actor: BodyId,
    contacts: &mut Contacts,
) -> Result<Touching, Error> {
    let (touching, found) = Blockers::of(store, actor)?.mover().touching(&mut contacts.scratch);
    list_contacts(store, found, &mut contacts.list);
    Ok(touching)
}

/// The actor on which most of `actor`'s width rests, if it rests less on anything else.
pub(crate) fn mount_of(
    store: &Store,
    actor: BodyId,
    scratch: &mut MoverScratch<ColliderKey>,
) -> Option<BodyId> {
    let is_actor = |key| matches!(key, ColliderKey::Body(slot) if store[slot].role == Role::Actor);
    store.collider(Blockers::of(store, actor).ok()?.mover().carrier(is_actor, scratch)?).body()
}
