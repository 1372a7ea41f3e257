//! Changing an actor's size: crouching, standing up and growing.

use super::blockers::Blockers;
use super::commit::WorldState;
use super::solver::{SolverScratch, is_entangled};
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::{Bounds, ToUnits, Units, distance_to_units, size_to_units};
use crate::mover::MoverDef;

pub(crate) fn resize_actor(
    state: &mut WorldState,
    actor: BodyId,
    size: impl ToUnits,
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let (body, def) = state.store().actor(actor)?;
    let size = size_to_units(size, "size")?;
    let still_crouches = size.y == body.bounds().size_units().y;
    let standing_height = def.standing_height.filter(|_| still_crouches);
    fit(state, actor, size, standing_height, scratch)
}

pub(crate) fn crouch_actor(
    state: &mut WorldState,
    actor: BodyId,
    height: f32,
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let full = state.store().standing_size(actor)?;
    let height = distance_to_units(height, "height")?.min(full.y);
    if height == 0 {
        return Err(Error::NoArea { argument: "height" });
    }
    fit(
        state,
        actor,
        Units::new(full.x, height),
        (height < full.y).then_some(full.y as i32),
        scratch,
    )
}

fn fit(
    state: &mut WorldState,
    actor: BodyId,
    size: Units,
    standing_height: Option<i32>,
    scratch: &mut SolverScratch,
) -> Result<bool, Error> {
    let (body, def) = state.store().actor(actor)?;
    let (slot, old, def) = (actor.0.slot, body.bounds(), MoverDef { standing_height, ..*def });
    let left = old.min.x + (old.size_units().x - size.x + 1).div_euclid(2);
    let [feet_kept, head_kept] =
        [old.max.y - size.y, old.min.y].map(|top| Bounds::sized(Units::new(left, top), size));
    feet_kept.with_area("size")?.within_range("size")?;
    for new in [feet_kept, head_kept].into_iter().filter(|it| it.within_range("size").is_ok()) {
        let store = state.store();
        if store.may_block_actors(store[slot].groups) && is_entangled(store, slot, &[new.min]) {
            // The riders go up before it grows, and come down after it shrinks.
            if !scratch.solve_resize(store, slot, &new)? {
                continue;
            }
            if new.min.y > old.min.y {
                state.edit_actor(actor, new, def);
                state.commit(&scratch.plan);
                return Ok(true);
            }
            state.commit(&scratch.plan);
        } else if !Blockers::of(store, actor)?.mover().fits(&new, &mut scratch.mover) {
            continue;
        }
        state.edit_actor(actor, new, def);
        return Ok(true);
    }
    Ok(false)
}
