//! Enums.

use core::fmt;

use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserializer, Serializer};

use super::lists::Pair;
use super::record::{Fields, Layout, Struct, required};
use super::{Form, Identifier, Reading, Unknown, Writing, record};

/// Writes one variant.
pub(crate) struct VariantWriter<S> {
    serializer: S,
    kind: &'static str,
    place: u32,
    name: &'static str,
}

impl<S: Serializer> VariantWriter<S> {
    pub(crate) fn new(
        serializer: S,
        kind: &'static str,
        names: &[&'static str],
        place: usize,
    ) -> Self {
        Self { serializer, kind, place: place as u32, name: names[place] }
    }

    pub(crate) fn unit(self) -> Result<S::Ok, S::Error> {
        self.serializer.serialize_unit_variant(self.kind, self.place, self.name)
    }

    /// `value` may not be an enum itself, which YAML cannot say.
    pub(crate) fn newtype<T: Form>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.serializer.serialize_newtype_variant(self.kind, self.place, self.name, &Writing(value))
    }

    pub(crate) fn tuple(self, count: usize) -> Result<S::SerializeTupleVariant, S::Error> {
        self.serializer.serialize_tuple_variant(self.kind, self.place, self.name, count)
    }

    pub(crate) fn fields(self, count: usize) -> Result<S::SerializeStructVariant, S::Error> {
        self.serializer.serialize_struct_variant(self.kind, self.place, self.name, count)
    }
}

/// An enum that is read by the place of a variant in its list.
pub(crate) trait Variants: Sized {
    fn read_variant<'de, A: VariantAccess<'de>>(
        place: usize,
        reader: VariantReader<A>,
    ) -> Result<Self, A::Error>;
}

pub(crate) fn read<'de, T: Variants, D: Deserializer<'de>>(
    from: D,
    kind: &'static str,
    names: &'static [&'static str],
    version: u32,
) -> Result<T, D::Error> {
    from.deserialize_enum(kind, names, Enum { kind, names, reading: Reading::new(version) })
}

struct Enum<T> {
    kind: &'static str,
    names: &'static [&'static str],
    reading: Reading<T>,
}

impl<'de, T: Variants> Visitor<'de> for Enum<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", self.kind)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variants: A) -> Result<T, A::Error> {
        let identifier = Identifier { names: self.names, unknown: Some(Unknown::Variant) };
        let (place, variant) = variants.variant_seed(identifier)?;
        let place = place.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Enum, &self))?;
        T::read_variant(place, VariantReader { variant, version: self.reading.version })
    }
}

/// Reads what one variant holds.
pub(crate) struct VariantReader<A> {
    variant: A,
    version: u32,
}

impl<'de, A: VariantAccess<'de>> VariantReader<A> {
    pub(crate) fn unit(self) -> Result<(), A::Error> {
        self.variant.unit_variant()
    }

    pub(crate) fn newtype<T: Form>(self) -> Result<T, A::Error> {
        self.variant.newtype_variant_seed(Reading::new(self.version))
    }

    pub(crate) fn pair<T: Form, U: Form>(self) -> Result<(T, U), A::Error> {
        self.variant.tuple_variant(2, Pair(Reading::new(self.version)))
    }

    pub(crate) fn fields<T: Fields>(self, layout: &'static Layout) -> Result<T, A::Error> {
        self.variant.struct_variant(layout.fields(), Struct(layout, Reading::new(self.version)))
    }
}

/// The named fields of a variant are read as a tuple.
macro_rules! fields_as_tuple {
    ($($place:tt $kind:ident),+) => {
        impl<$($kind: Form),+> Fields for ($($kind,)+) {
            fn read_fields<'de, R: record::Reader<'de>>(mut reader: R) -> Result<Self, R::Error> {
                let (mut values, names) = (($(None::<$kind>,)+), reader.progress().layout.fields());
                while let Some(name) = reader.next_name()? {
                    $(if name == names[$place] { reader.fill(&mut values.$place)? })else+
                }
                Ok(($(required(values.$place, names[$place])?,)+))
            }
        }
    };
}

fields_as_tuple!(0 A);
fields_as_tuple!(0 A, 1 B);
