//! Changing an actor's size: crouching, standing up and growing.

use super::blockers::Blockers;
use super::commit::WorldState;
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::{Bounds, ToUnits, Units, distance_to_units, size_to_units};
use crate::mover::{MoverDef, MoverScratch};
use crate::store::ColliderKey;

pub(crate) fn resize_actor(
    state: &mut WorldState,
    actor: BodyId,
    size: impl ToUnits,
    scratch: &mut MoverScratch<ColliderKey>,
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
    scratch: &mut MoverScratch<ColliderKey>,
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
    scratch: &mut MoverScratch<ColliderKey>,
) -> Result<bool, Error> {
    let blockers = Blockers::of(state.store(), actor)?;
    let mover = blockers.mover();
    let (old, def) = (mover.start, MoverDef { standing_height, ..*mover.def });
    let left = old.min.x + (old.size_units().x - size.x + 1).div_euclid(2);
    let [feet_kept, head_kept] =
        [old.max.y - size.y, old.min.y].map(|top| Bounds::sized(Units::new(left, top), size));
    feet_kept.with_area("size")?.within_range("size")?;
    let fits = |new: &Bounds| new.within_range("size").is_ok() && mover.fits(new, scratch);
    let Some(new) = [feet_kept, head_kept].into_iter().find(fits) else { return Ok(false) };
    state.edit_actor(actor, new, def);
    Ok(true)
}
