//! Lists, arrays and tuples. None may hold an `Option`, which TOML cannot say there.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserializer, Serialize, Serializer};

use super::{Form, Reading, Writing};

impl<T: Form> Form for Vec<T> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Writing))
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        from.deserialize_seq(List { item: Reading::new(version), most: usize::MAX })
    }
}

impl<T: Form> Form for Arc<[T]> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Writing))
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        Vec::read(from, version).map(Self::from)
    }
}

impl<T: Form, const N: usize> Form for [T; N] {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = serializer.serialize_tuple(N)?;
        self.iter().try_for_each(|item| items.serialize_element(&Writing(item)))?;
        items.end()
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        let items = from.deserialize_tuple(N, List { item: Reading::new(version), most: N })?;
        Self::try_from(items).map_err(|items| de::Error::invalid_length(items.len(), &"more"))
    }
}

struct List<T> {
    item: Reading<T>,
    most: usize,
}

impl<'de, T: Form> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    /// It reserves nothing, since a damaged file can state any length.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let next = || items.next_element_seed(Reading::new(self.item.version)).transpose();
        core::iter::from_fn(next).take(self.most).collect()
    }
}

impl<A: Form, B: Form> Form for (A, B) {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Writing(&self.0), Writing(&self.1)).serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
        from.deserialize_tuple(2, Pair(Reading::new(version)))
    }
}

pub(super) struct Pair<A, B>(pub(super) Reading<(A, B)>);

impl<'de, A: Form, B: Form> Visitor<'de> for Pair<A, B> {
    type Value = (A, B);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pair")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<(A, B), S::Error> {
        let (version, short) = (self.0.version, |length| de::Error::invalid_length(length, &self));
        let first = items.next_element_seed(Reading::new(version))?.ok_or_else(|| short(0))?;
        let second = items.next_element_seed(Reading::new(version))?.ok_or_else(|| short(1))?;
        Ok((first, second))
    }
}
