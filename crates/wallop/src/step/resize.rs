//! Changing an actor's size: crouching, standing up and growing. Its height is along its own down.

use super::blockers::Blockers;
use super::commit::WorldState;
use super::solver::{SolverScratch, is_entangled};
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::{Bounds, Frame, ToUnits, Units, distance_to_units, size_to_units};
use crate::mover::MoverDef;

/// A size as a width and a height for an actor with this definition, or the reverse.
fn upright(def: &MoverDef, size: Units) -> Units {
    if def.down.is_horizontal() { Units::new(size.y, size.x) } else { size }
}

pub(crate) fn resize_actor(
    state: &mut WorldState,
    actor: BodyId,
    size: impl ToUnits,
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let (body, def) = state.store().actor(actor)?;
    let mut size = upright(def, size_to_units(size, "size")?);
    if def.is_round && size.x != size.y {
        return Err(Error::Invalid { argument: "size", expected: "square, for a round actor" });
    } else if def.is_round {
        size = Units::splat(size.x / 2 * 2);
    }
    let still_crouches = size.y == upright(def, body.bounds().size_units()).y;
    let standing = def
        .standing_size
        .filter(|_| still_crouches)
        .map(|it| Units::new(size.x, upright(def, it).y));
    fit(state, actor, [size, standing.unwrap_or(size)], scratch)
}

pub(crate) fn crouch_actor(
    state: &mut WorldState,
    actor: BodyId,
    height: f32,
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let def = state.store().actor(actor)?.1;
    if def.is_round {
        return Err(Error::Invalid { argument: "actor", expected: "a box, to crouch" });
    }
    let full = upright(def, state.store().standing_size(actor)?);
    let height = distance_to_units(height, "height")?.min(full.y);
    if height == 0 {
        return Err(Error::NoArea { argument: "height" });
    }
    fit(state, actor, [Units::new(full.x, height), full], scratch)
}

/// The sizes are upright: the new one, and that which it stands up to.
fn fit(
    state: &mut WorldState,
    actor: BodyId,
    [size, standing]: [Units; 2],
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let (body, def) = state.store().actor(actor)?;
    let (slot, frame) = (actor.0.slot, Frame::upright(def.down));
    let standing_size = (standing != size).then(|| upright(def, standing));
    let (old, def) = (frame.enter_box(&body.bounds()), MoverDef { standing_size, ..*def });
    let left = old.min.x + (old.size_units().x - size.x + 1).div_euclid(2);
    let [feet_kept, head_kept] = [old.max.y - size.y, old.min.y]
        .map(|top| frame.leave_box(&Bounds::sized(Units::new(left, top), size)));
    feet_kept.with_area("size")?.within_range("size")?;
    for new in [feet_kept, head_kept].into_iter().filter(|it| it.within_range("size").is_ok()) {
        let store = state.store();
        if store.may_block_actors(store[slot].groups) && is_entangled(store, slot) {
            if scratch.solve_resize(store, slot, &new)? {
                state.commit_resize(slot, new, def, &scratch.plan);
                return Ok(true);
            }
        } else if Blockers::of(store, actor)?.mover().fits(&new, &mut scratch.mover) {
            state.edit_actor(actor, new, def);
            return Ok(true);
        }
    }
    Ok(false)
}
