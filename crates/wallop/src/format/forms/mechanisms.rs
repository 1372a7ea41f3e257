//! Belts, hinges and sensors, who rides what, and how far scenery has been shifted.

use alloc::vec::Vec;

use crate::geometry::Hinge;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Angle, Units};
use crate::store::{
    Carried, Displacement, Foothold, Mechanism, Movable, Odometer, Odometers, Thing,
};

newtype!(Angle(i64) as "Angle");
checksum! { Hinge { rest, pivot, angle, } }
checksum! { Mechanism { belt, senses, hinge, foothold, } }
record! { Foothold as "Foothold" { body: BodyId, point: Units, left_at: Units, } }
record! { Carried as "Carried" { by: Units, carrier: Thing, } }

data_enum! { Movable as "Movable" { Layer(slot: u32), Body(slot: u32), } }
record! { Displacement as "Displacement" { by: Units, turn: Angle, } }
record! {
    Odometer as "Odometer" {
        of: Movable,
        generation: u32,
        total: Displacement,
        last: Displacement,
    }
}
record! { Odometers as "Odometers" { shifts: u64, readings: Vec<Odometer>, } }

#[cfg(feature = "serde")]
pub(super) mod saved {
    use super::{Angle, Carried, Foothold, Groups, Hinge, Mechanism, Thing, Units};
    use crate::error::Error;
    use crate::format::wire::ensure;
    use crate::geometry::Shape;
    use crate::math::size_to_units;
    use crate::store::{Ride, StoredBody};

    saved_struct! {
        #[derive(PartialEq)]
        SavedMechanism as "SavedMechanism" {
            slot: u32,
            belt: Units,
            senses: Groups,
            hinge: Option<SavedHinge>,
            foothold: Option<Foothold>,
        }
    }

    saved_struct! {
        #[derive(PartialEq)]
        SavedHinge as "SavedHinge" { rest: Shape, pivot: Units, angle: Angle, }
    }

    saved_struct! {
        #[derive(PartialEq)]
        SavedRide as "SavedRide" {
            slot: u32,
            carried: Option<Carried>,
            holds: Option<Thing>,
        }
    }

    impl SavedMechanism {
        pub(crate) fn of((&slot, mechanism): (&u32, &Mechanism)) -> Self {
            let Mechanism { belt, senses, hinge, foothold } = mechanism.clone();
            let hinge = hinge.map(|Hinge { rest, pivot, angle }| SavedHinge { rest, pivot, angle });
            Self { slot, belt, senses, hinge, foothold }
        }

        pub(crate) fn load(self, body: Option<&StoredBody>) -> Result<(u32, Mechanism), Error> {
            let Self { slot, belt, senses, hinge, foothold } = self;
            let body =
                body.ok_or(Error::Invalid { argument: "mechanisms", expected: "of bodies" })?;
            let hinge = hinge.map(|SavedHinge { rest, pivot, angle }| Hinge { rest, pivot, angle });
            belt.within_range("belt")?;
            if let Some(Hinge { pivot, angle, .. }) = hinge {
                within_a_world(pivot, "pivot")?;
                ensure(angle == angle.wrapped(), "angle", "within half a turn")?;
            }
            foothold.map(|it| within_a_world(it.point, "foothold")).transpose()?;
            Ok((slot, Mechanism { belt, senses, hinge, foothold }.fit_for(body.role)?))
        }
    }

    impl SavedRide {
        pub(crate) fn of((slot, &Ride { carried, holds }): (u32, &Ride)) -> Option<Self> {
            (carried.is_some() || holds.is_some()).then_some(Self { slot, carried, holds })
        }

        pub(crate) fn load(self, body: Option<&StoredBody>) -> Result<Ride, Error> {
            let Self { slot: _, carried, holds } = self;
            ensure(body.is_some(), "rides", "of bodies")?;
            carried.map(|it| it.by.within_range("carried")).transpose()?;
            Ok(Ride { carried, holds })
        }
    }

    /// For the way from one point in range to another.
    fn within_a_world(way: Units, argument: &'static str) -> Result<Units, Error> {
        size_to_units(Units::new(way.x.saturating_abs(), way.y.saturating_abs()), argument)
    }
}
