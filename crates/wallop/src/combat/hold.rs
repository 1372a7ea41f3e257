//! One fighter holding another.

use super::Arena;
use super::boxes::Turning;
use super::travel::Spot;
use crate::error::Error;
use crate::handles::{BodyId, FighterId};
use crate::height::Span;
use crate::math::{ToUnits, Units};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    Free,
    Holds { held: FighterId, offset: Units },
    HeldBy(FighterId),
}

impl Arena {
    /// A grab: keeps `held` in the lane of `holder`, at an `offset` that scales, mirrors and
    /// rotates with it. Calling it again for the same two changes the offset.
    ///
    /// [`separate`](Self::separate) moves the one who is held, as far as walls let it, and nothing
    /// else pushes it. Returns false, and changes nothing, if either is in another hold.
    pub fn hold(
        &mut self,
        holder: FighterId,
        held: FighterId,
        offset: impl ToUnits,
    ) -> Result<bool, Error> {
        let grips = (self.stored(holder, "holder")?.grip, self.stored(held, "held")?.grip);
        let offset = super::boxes::near_fighter(offset.checked("offset")?, "offset")?;
        if holder == held {
            return Err(Error::Invalid { argument: "held", expected: "another than `holder`" });
        }
        let can_hold = grips == (Grip::Free, Grip::Free) || grips.1 == Grip::HeldBy(holder);
        if can_hold {
            self.fighters[holder.0.slot].grip = Grip::Holds { held, offset };
            self.fighters[held.0.slot].grip = Grip::HeldBy(holder);
        }
        Ok(can_hold)
    }

    /// Ends the hold that a fighter is in, at either end. Returns the other fighter.
    pub fn release(&mut self, fighter: FighterId) -> Result<Option<FighterId>, Error> {
        let other = match core::mem::replace(&mut self.stored_mut(fighter)?.grip, Grip::Free) {
            Grip::Free => return Ok(None),
            Grip::Holds { held: other, .. } | Grip::HeldBy(other) => other,
        };
        self.fighters[other.0.slot].grip = Grip::Free;
        Ok(Some(other))
    }

    /// Brings whoever the fighter in `slot` holds to its place.
    pub(super) fn carry(&mut self, mut world: Option<&mut World>, slot: u32) {
        let holder = &self.fighters[slot];
        let Grip::Holds { held, offset } = holder.grip else { return };
        let offset = holder.stance.placement(Turning::Turns, self.perspective).point(offset);
        let goal = Spot { at: holder.spot.at + offset, ..holder.spot };
        let (tick, is_belt) = (self.tick, self.perspective.is_belt());
        let it = &mut self.fighters[held.0.slot];
        if !is_belt {
            it.move_to(Spot { lane: goal.lane, ..it.spot }, tick);
        }
        // Up first and down last, so that it is lifted over what is low and set down on top of it.
        let lifted = it.actor.map(|(actor, _)| actor).filter(|_| is_belt);
        let (by, altitude) = (goal - it.spot, -goal.at.y);
        if let (Some(actor), Some(world), ..0) = (lifted, world.as_deref_mut(), by.at.y) {
            _ = lift(world, actor, altitude);
        }
        self.shove(world.as_deref_mut(), held.0.slot, by);
        if let (Some(actor), Some(world), 1..) = (lifted, world, by.at.y) {
            _ = lift(world, actor, altitude);
            self.shove(Some(world), held.0.slot, Spot::default());
        }
    }
}

/// Brings the lower end of an actor's span of height toward `altitude`, until something blocks it.
fn lift(world: &mut World, actor: BodyId, altitude: i64) -> Result<(), Error> {
    let Some(height) = world.height(actor)? else { return Ok(()) };
    let [low, high] = height.units();
    world.set_height(actor, Span::from_units(altitude, altitude + high - low)?)
}
