//! An actor that pushes others out of its way, such as a row of crates.

use alloc::vec::Vec;

use super::actor_move::{Move, move_plainly, preview_move};
use super::commit::WorldState;
use super::report::Contacts;
use crate::error::Error;
use crate::geometry::Surface;
use crate::groups::{Groups, Role};
use crate::handles::BodyId;

#[derive(Debug, Default)]
pub(crate) struct PushScratch {
    /// Those who wait for the one in front to move, with the move that each wants.
    row: Vec<(BodyId, Move)>,
    pushed: Vec<BodyId>,
    contacts: Contacts,
}

/// Moves the `pushable` actors that are in the way of a move, but not the actor itself.
///
/// It is a depth-first search down the row: each actor's move is previewed, and whoever blocks it moves
/// first. It ends because no actor is pushed twice.
pub(crate) fn clear_the_way(
    state: &mut WorldState,
    actor: BodyId,
    request: Move,
    pushable: Groups,
    scratch: &mut PushScratch,
) -> Result<(), Error> {
    let PushScratch { row, pushed, contacts } = scratch;
    row.clear();
    pushed.clear();
    row.push((actor, request));
    pushed.push(actor);
    while let Some(&(pusher, request)) = row.last() {
        preview_move(state.store(), pusher, request, contacts)?;
        let goal = state.store()[pusher.0.slot].bounds().min + request.by?;
        let in_the_way = contacts.iter().find_map(|contact| {
            let collider = contact.collider;
            let gives_way = collider.role == Role::Actor && collider.groups.intersects(pushable);
            let left = contact.side.unit().dot(goal - contact.bounds.min);
            let is_pushed =
                gives_way && left > 0 && contact.surface.is_none_or(|it| it == Surface::Wall);
            let other = collider.body().filter(|other| is_pushed && !pushed.contains(other))?;
            Some((other, Move::by(contact.side.unit() * left)))
        });
        match in_the_way {
            Some(next) => {
                pushed.push(next.0);
                row.push(next);
            }
            None if pusher == actor => break,
            None => {
                row.pop();
                move_plainly(state, pusher, request, &mut contacts.scratch)?;
            }
        }
    }
    Ok(())
}
