//! The version and checksum that go round saved state, and the checks that its forms share.
//!
//! As in `wallop`, no live type derives a saved form. The names, order and types of a form's fields
//! are the format.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wallop::{Checksum, Error, Units};

use crate::aabb::LIMIT;

/// Raise it when a form changes after a release, and go on reading the old one.
const VERSION: u32 = 1;

/// State that has a saved form.
pub(crate) trait Saved: Checksum + Sized {
    type Form: Serialize + for<'de> Deserialize<'de>;

    fn save(&self) -> Self::Form;

    /// The form may be damaged.
    fn load(form: Self::Form) -> Result<Self, Error>;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// The lower half, which every format of text can hold. Whoever edits a file by hand takes it out.
    checksum: Option<u32>,
    state: T,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the saved state has version {other}, and this release of wallop-nav reads {VERSION}"
        ))),
    }
}

pub(crate) fn write<T: Saved, S: Serializer>(state: &T, to: S) -> Result<S::Ok, S::Error> {
    let checksum = Some(state.checksum() as u32);
    Envelope { version: VERSION, checksum, state: state.save() }.serialize(to)
}

pub(crate) fn read<'de, T: Saved, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let Envelope { checksum, state, .. } = Envelope::deserialize(from)?;
    let state = T::load(state).map_err(D::Error::custom)?;
    match checksum.is_none_or(|it| it == state.checksum() as u32) {
        true => Ok(state),
        false => {
            Err(D::Error::custom("the saved state is damaged: it does not match its `checksum`"))
        }
    }
}

/// Gives a [`Saved`] type serde's traits.
macro_rules! saved {
    ($kind:ty) => {
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::saved::write(self, to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::saved::read(from)
            }
        }
    };
}

pub(crate) use saved;

pub(crate) fn ensure(
    holds: bool,
    argument: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { argument, expected }) }
}

/// A path may turn round scenery that is grown a little past the range of coordinates.
pub(crate) fn in_range(point: Units, argument: &'static str) -> Result<Units, Error> {
    let is_near =
        [point.x, point.y].iter().all(|it| it.unsigned_abs() <= (LIMIT + LIMIT / 8) as u64);
    if is_near { Ok(point) } else { Err(Error::OutOfRange { argument }) }
}
