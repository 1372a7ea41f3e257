//! How far each actor has been carried since it last moved, and what it holds on to.

use alloc::vec::Vec;

use super::collider::Thing;
use crate::math::Units;

/// How far a moving platform or the like has carried an actor since its own last move. See
/// [`World::carried`](crate::World::carried).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "platform_velocity")]
pub struct Carried {
    /// The distance that it really went, in exact units. Being pushed does not count.
    pub by: Units,
    /// The floor, conveyor, ladder or actor that carried it last.
    pub carrier: Thing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ride {
    pub(crate) carried: Option<Carried>,
    pub(crate) holds: Option<Thing>,
}

/// By the actor's slot. It is empty until some actor rides.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rides(pub(crate) Vec<Ride>);

impl Rides {
    #[inline]
    pub(crate) fn of(&self, slot: u32) -> Ride {
        self.0.get(slot as usize).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn carried(&self, slot: u32) -> Option<Carried> {
        self.0.get(slot as usize)?.carried
    }

    #[inline]
    pub(crate) fn holds_on(&self, slot: u32) -> bool {
        self.0.get(slot as usize).is_some_and(|it| it.holds.is_some())
    }

    #[inline]
    pub(crate) fn edit(&mut self, slot: u32) -> &mut Ride {
        if self.0.len() <= slot as usize {
            self.0.resize(slot as usize + 1, Ride::default());
        }
        &mut self.0[slot as usize]
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, slot: u32, Carried { by, carrier }: Carried) {
        let carried = &mut self.edit(slot).carried;
        let by = (carried.map_or(Units::ZERO, |it| it.by) + by).clamped_to_range();
        *carried = Some(Carried { by, carrier });
    }

    #[inline(always)]
    pub(crate) fn end(&mut self, slot: u32) {
        if let Some(ride) = self.0.get_mut(slot as usize) {
            *ride = Ride::default();
        }
    }
}
