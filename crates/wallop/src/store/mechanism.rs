//! What only a few bodies have: a belt, a hinge, a sensor, a foothold.
//!
//! It is kept apart, so that a plain body's bytes, and a snapshot's time, do not grow for it.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::{ColliderKey, Store};
use crate::error::Error;
use crate::geometry::Hinge;
use crate::groups::{Groups, Role};
use crate::handles::BodyId;
use crate::math::{Anchor, Units};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mechanism {
    /// How far its surface moves what rests on it, in each shift.
    pub(crate) belt: Units,
    /// The groups of scenery that a trigger notices.
    pub(crate) senses: Groups,
    /// A body gets one when it first turns, or is given a pivot.
    pub(crate) hinge: Option<Hinge>,
    /// An actor's.
    pub(crate) foothold: Option<Foothold>,
}

impl Mechanism {
    /// Refuses what a body of this role cannot have.
    pub(crate) fn fit_for(self, role: Role) -> Result<Self, Error> {
        let expected = if role == Role::Actor && (self.belt != Units::ZERO || self.hinge.is_some())
        {
            "no actor, to have a belt or a pivot"
        } else if role != Role::Trigger && self.senses != Groups::NONE {
            "a trigger, to sense scenery: an actor has `ActorSettings::senses`"
        } else {
            return Ok(self);
        };
        Err(Error::Invalid { argument: "body", expected })
    }
}

/// The point of a turning body that an actor goes round with. It is kept from shift to shift, as to
/// find it afresh would round it each time, and the actor would creep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foothold {
    pub(crate) body: BodyId,
    /// From the pivot, at an angle of zero.
    pub(crate) point: Units,
    /// Where the last shift left the actor's corner. Once that has moved, the foothold is void.
    pub(crate) left_at: Units,
}

/// By the body's slot. None is at its default.
pub(crate) type Mechanisms = BTreeMap<u32, Mechanism>;

impl Store {
    pub(crate) fn mechanism(&self, slot: u32) -> Option<&Mechanism> {
        self.mechanisms.get(&slot)
    }

    pub(crate) fn mechanisms(&self) -> impl Iterator<Item = (u32, &Mechanism)> {
        self.mechanisms.iter().map(|(&slot, mechanism)| (slot, mechanism))
    }

    /// A body that has none turns about the middle of its bounds.
    pub(crate) fn hinge(&self, slot: u32) -> Result<Hinge, Error> {
        let kept = self.mechanism(slot).and_then(|it| it.hinge.clone());
        kept.map_or_else(|| Hinge::new(self.shape(&self[slot]), self.pivot(slot)), Ok)
    }

    pub(crate) fn pivot(&self, slot: u32) -> Units {
        let (hinge, bounds) =
            (self.mechanism(slot).and_then(|it| it.hinge.as_ref()), self[slot].bounds());
        hinge.map_or(bounds.units(Anchor::Center), |hinge| bounds.min + hinge.pivot)
    }

    pub(crate) fn belt_of(&self, key: ColliderKey) -> Units {
        match key {
            ColliderKey::Body(slot) => self.mechanism(slot).map_or(Units::ZERO, |it| it.belt),
            ColliderKey::Tile { layer, tile, part, .. } => {
                self.layers[layer].tiles.parts(tile)[part as usize].belt
            }
        }
    }

    pub(crate) fn edit_mechanism(&mut self, slot: u32, change: impl FnOnce(&mut Mechanism)) {
        let (old, plain) = (self.mechanism(slot), Mechanism::default());
        let mut new = old.cloned().unwrap_or_default();
        change(&mut new);
        if new != *old.unwrap_or(&plain) {
            let all = Arc::make_mut(&mut self.mechanisms);
            _ = if new == plain { all.remove(&slot) } else { all.insert(slot, new) };
        }
    }
}
