//! One fighter holding another.

use super::travel::Spot;
use super::{Arena, FighterId, Turning};
use crate::state::Checksum;
use crate::{BodyId, Error, Span, ToUnits, Units, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) enum Grip {
    Free,
    Holds { held: FighterId, offset: Units },
    HeldBy(FighterId),
}

impl Checksum for Grip {
    fn checksum(&self) -> u64 {
        match self {
            Self::Free => (0,).checksum(),
            Self::Holds { held, offset } => (1, held, offset).checksum(),
            Self::HeldBy(holder) => (2, holder).checksum(),
        }
    }
}

impl Arena {
    /// Has `holder` hold `held` in its own lane, at an `offset` that scales, mirrors and turns
    /// with it. Calling it again for the same two changes the offset.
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
    let ([low, high], scene) = (height.units(), &world.scene);
    let (body, gait) = scene.actor(actor)?;
    let mut rise = altitude - low;
    let way = Span::from_units(low + rise.min(0), high + rise.max(0))?;
    let filter = scene.filter_for(actor.0.slot, gait.blocked_by).height(way);
    scene.search(&body.bounds(), filter, |found| {
        let [under, top] = scene.height_of(found.source).units();
        if found.shape.overlaps(&body.bounds()) {
            if top <= low {
                rise = rise.max(top - low);
            } else if under >= high {
                rise = rise.min(under - high);
            }
        }
    });
    world.set_height(actor, Span::from_units(low + rise, high + rise)?)
}
