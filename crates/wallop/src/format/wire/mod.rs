//! Takes saved forms to serde and back.
//!
//! serde's derives will not do. A format that has no names, such as postcard, can be read only by
//! knowing the version of the file, which they cannot hand down. And each number must be spelt so
//! that every format keeps it, with no attribute to forget.

pub(crate) mod envelope;
pub(crate) mod lists;
pub(crate) mod numbers;
pub(crate) mod record;
pub(crate) mod variant;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};

use crate::error::Error;

/// The version of the files that are written. Each release that adds to a form raises it by one.
pub(super) const VERSION: u32 = 2;

/// How a type is written and read.
pub(crate) trait Form: Sized {
    /// A value that no game would have saved, if there is one. See [`mod@record`].
    const MARK: Option<Self> = None;
    /// What a field of this type is when a file leaves it out, as TOML does with `None`.
    const ABSENT: Option<Self> = None;

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// `version` is that of the file.
    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error>;

    fn read_option<'de, D: Deserializer<'de>>(
        from: D,
        version: u32,
    ) -> Result<Option<Self>, D::Error> {
        from.deserialize_option(Optional(Reading::new(version)))
    }

    fn is_mark(&self) -> bool {
        false
    }

    fn is_absent(&self) -> bool {
        false
    }
}

/// A type that is saved as a plainer one, which holds nothing that can be worked out again.
pub(crate) trait Saved: Sized {
    type Form: Form;

    fn save(&self) -> Self::Form;

    /// Refuses whatever no calls could have made.
    fn load(form: Self::Form) -> Result<Self, Error>;
}

impl<T: Saved> Form for T {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().write(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        Self::load(Form::read(from, version)?).map_err(damaged)
    }
}

pub(super) fn ensure(
    holds: bool,
    argument: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { argument, expected }) }
}

pub(super) fn damaged<E: de::Error>(cause: Error) -> E {
    E::custom(format_args!("the saved state is damaged: {cause}"))
}

fn known_version<E: de::Error>(version: u32) -> Result<u32, E> {
    match version {
        1..=VERSION => Ok(version),
        _ => Err(E::custom(format_args!(
            "the saved state is of version {version}, and this release of Wallop reads up to {VERSION}"
        ))),
    }
}

pub(super) fn read_bare<'de, T: Form, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::read(from, VERSION)
}

/// A form, as something that serde writes.
pub(super) struct Writing<'a, T>(pub(super) &'a T);

impl<T: Form> Serialize for Writing<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

/// A form, as something that serde reads from a file of this version.
struct Reading<T> {
    version: u32,
    form: PhantomData<T>,
}

impl<T> Reading<T> {
    fn new(version: u32) -> Self {
        Self { version, form: PhantomData }
    }
}

impl<'de, T: Form> DeserializeSeed<'de> for Reading<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        T::read(from, self.version)
    }
}

impl<T: Form> Form for Option<T> {
    const ABSENT: Option<Self> = Some(None);

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Writing).serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        T::read_option(from, version)
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

struct Optional<T>(Reading<T>);

impl<'de, T: Form> Visitor<'de> for Optional<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an option")
    }

    fn visit_none<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Option<T>, D::Error> {
        self.0.deserialize(from).map(Some)
    }
}

pub(super) fn read_newtype<'de, T: Form, D: Deserializer<'de>>(
    from: D,
    name: &'static str,
    version: u32,
) -> Result<T, D::Error> {
    from.deserialize_newtype_struct(name, Newtype(name, Reading::new(version)))
}

struct Newtype<T>(&'static str, Reading<T>);

impl<'de, T: Form> Visitor<'de> for Newtype<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tuple struct {}", self.0)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        self.1.deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        items.next_element_seed(self.1)?.ok_or_else(|| de::Error::invalid_length(0, &"one value"))
    }
}

/// Reads the name of a field or variant, or its number, as its place among these names.
struct Identifier {
    names: &'static [&'static str],
    /// The error for any other name. With none, another name gives `None`.
    unknown: Option<Unknown>,
}

enum Unknown {
    /// With the names that the error offers.
    Field(&'static [&'static str]),
    Variant,
}

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Option<usize>, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {} names", self.names.len())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Option<usize>, E> {
        match usize::try_from(number).ok().filter(|&place| place < self.names.len()) {
            None if self.unknown.is_some() => {
                Err(E::invalid_value(de::Unexpected::Unsigned(number), &self))
            }
            place => Ok(place),
        }
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Option<usize>, E> {
        match (self.names.iter().position(|&known| known == name), self.unknown) {
            (None, Some(Unknown::Field(names))) => Err(E::unknown_field(name, names)),
            (None, Some(Unknown::Variant)) => Err(E::unknown_variant(name, self.names)),
            (place, _) => Ok(place),
        }
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Option<usize>, E> {
        self.visit_str(&alloc::string::String::from_utf8_lossy(name))
    }
}
