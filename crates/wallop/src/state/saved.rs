//! How state is saved: with a version, and checked as it is read.
//!
//! Each module has its own `saved.rs` with the forms of its types. The names and order of their
//! fields are the format, and so are those of every type that derives `Serialize`.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Checksum, Error};

const VERSION: u32 = 1;

/// A type that is saved as a plainer one, which holds nothing that can be worked out again.
pub(crate) trait Saved: Checksum + Sized {
    type Form: Serialize + DeserializeOwned;

    fn save(&self) -> Self::Form;

    /// Refuses whatever no calls could have made.
    fn load(form: Self::Form) -> Result<Self, Error>;

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let checksum = Some(self.checksum());
        Envelope { version: VERSION, checksum, state: self.save() }.serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let damaged = |cause: &dyn core::fmt::Display| {
            D::Error::custom(format_args!("the saved state is damaged: {cause}"))
        };
        let Envelope { checksum, state, .. } = Envelope::deserialize(deserializer)?;
        let value = Self::load(state).map_err(|error| damaged(&error))?;
        if checksum.is_some_and(|checksum| checksum != value.checksum()) {
            return Err(damaged(&"it does not match its `checksum`"));
        }
        Ok(value)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    /// It comes first, so a newer form is refused before any of it is misread.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// Whoever edits a file by hand takes this out.
    checksum: Option<u64>,
    state: T,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the saved state is of version {other}, and this release of Wallop reads up to {VERSION}"
        ))),
    }
}

/// Implements serde's traits for types that are [`Saved`].
macro_rules! versioned {
    ($($kind:ty),+) => {$(
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::state::Saved::write(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::state::Saved::read(deserializer)
            }
        }
    )+};
}
pub(crate) use versioned;

pub(crate) fn ensure(
    holds: bool,
    argument: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { argument, expected }) }
}

/// Gathers the values that many things share, so that each is saved once and shared again.
pub(crate) struct Table<'a, T> {
    pub(crate) values: Vec<&'a T>,
    by_checksum: BTreeMap<u64, u32>,
}

impl<'a, T: Checksum + PartialEq> Table<'a, T> {
    pub(crate) fn new() -> Self {
        Self { values: Vec::new(), by_checksum: BTreeMap::new() }
    }

    pub(crate) fn index_of(&mut self, value: &'a T) -> u32 {
        let next = self.values.len() as u32;
        let index = *self.by_checksum.entry(value.checksum()).or_insert(next);
        match self.values.get(index as usize) {
            Some(&known) if core::ptr::eq(known, value) || known == value => index,
            _ => {
                self.values.push(value);
                next
            }
        }
    }
}

/// The numbers that record the order of adding. Ties go by them, so no two may be the same.
#[derive(Default)]
pub(crate) struct Serials(Vec<u64>);

impl Serials {
    /// No counter gets this far, and from here none overflows.
    pub(crate) const MOST: u64 = 1 << 62;

    pub(crate) fn note(&mut self, serial: u64) -> u64 {
        self.0.push(serial);
        serial
    }

    pub(crate) fn check(mut self, added: u64) -> Result<(), Error> {
        self.0.sort_unstable();
        let is_sound = self.0.is_sorted_by(|a, b| a < b)
            && self.0.last().is_none_or(|&last| last <= added)
            && added <= Self::MOST;
        ensure(is_sound, "added", "different for each thing, and no more than there have been")
    }
}
