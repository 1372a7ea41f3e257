//! Fighters that stand wherever an actor of a world does.

use super::fighter::StoredFighter;
use super::travel::Spot;
use super::{Arena, Perspective};
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Units};
use crate::store::Thing;
use crate::world::World;

/// Where an actor is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Following {
    pub(super) actor: BodyId,
    bounds: Bounds,
    /// The lower end of its span of height.
    altitude: i64,
}

impl Following {
    #[inline]
    pub(super) fn read(world: &World, actor: BodyId) -> Result<Self, Error> {
        let bounds = world.store().actor(actor)?.0.bounds();
        let altitude = world.height(actor)?.map_or(0, |height| height.low.into());
        Ok(Self { actor, bounds, altitude })
    }

    #[inline]
    pub(super) fn spot(&self, anchor: Anchor, lane: i64, perspective: Perspective) -> Spot {
        let at = self.bounds.units(anchor);
        if perspective.is_belt() {
            Spot { at: Units::new(at.x, -self.altitude), lane: at.y }
        } else {
            Spot { at, lane }
        }
    }
}

impl Perspective {
    #[inline]
    pub(super) fn is_belt(self) -> bool {
        self == Self::Belt
    }

    pub(super) fn usual_anchor(self) -> Anchor {
        if self == Self::Side { Anchor::Feet } else { Anchor::Center }
    }
}

impl StoredFighter {
    /// What it is to the world.
    #[inline]
    pub(super) fn thing(&self) -> Option<Thing> {
        self.actor.map(|(actor, _)| Thing::Body(actor))
    }

    /// Where it is now, by its actor if it follows one.
    #[inline]
    pub(super) fn spot_in(
        &self,
        world: Option<&World>,
        perspective: Perspective,
    ) -> Result<Spot, Error> {
        let Some((actor, anchor)) = self.actor else { return Ok(self.spot) };
        let expected = "given, since a fighter follows one of its actors";
        let world = world.ok_or(Error::Invalid { argument: "world", expected })?;
        let following = Following::read(world, actor).map_err(|_| Error::OrphanedFighter)?;
        Ok(following.spot(anchor, self.spot.lane, perspective))
    }
}

impl Arena {
    /// Brings each fighter that follows an actor to where that is now.
    ///
    /// [`separate`](Self::separate) and [`resolve`](Self::resolve) begin with this. All three
    /// refuse to go on while a fighter follows an actor that has been removed.
    pub fn follow(&mut self, world: &World) -> Result<(), Error> {
        self.catch_up(Some(world))
    }

    pub(super) fn catch_up(&mut self, world: Option<&World>) -> Result<(), Error> {
        if self.followers == 0 {
            return Ok(());
        }
        for (_, fighter) in self.fighters.iter() {
            fighter.spot_in(world, self.perspective)?;
        }
        for (_, fighter) in self.fighters.iter_mut() {
            fighter.move_to(fighter.spot_in(world, self.perspective)?, self.tick);
        }
        Ok(())
    }

    /// Moves a fighter as far as its actor can go and coordinates reach.
    pub(super) fn shove(&mut self, world: Option<&mut World>, slot: u32, by: Spot) {
        let fighter = &mut self.fighters[slot];
        let reached = match (fighter.actor, world) {
            (Some((actor, _)), Some(world)) => {
                let y = if self.perspective.is_belt() { by.lane } else { by.at.y };
                let moved = world.move_by(actor, Units::new(by.at.x, y));
                moved.and_then(|_| fighter.spot_in(Some(world), self.perspective))
            }
            _ => (fighter.spot.at + by.at)
                .within_range("by")
                .map(|at| Spot { at, lane: fighter.spot.lane + by.lane }),
        };
        if let Ok(spot) = reached {
            fighter.move_to(spot, self.tick);
        }
    }
}
