//! What the forms of a world and of an arena share: tables of shared values, and serial numbers.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::wire::ensure;

/// Gathers the values that many things share, so that each is saved once and shared again.
pub(crate) struct Table<'a, T> {
    pub(super) values: Vec<&'a T>,
    by_checksum: BTreeMap<u64, u32>,
}

impl<'a, T: Checksum + PartialEq> Table<'a, T> {
    pub(super) fn new() -> Self {
        Self { values: Vec::new(), by_checksum: BTreeMap::new() }
    }

    pub(super) fn index_of(&mut self, value: &'a T) -> u32 {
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
pub(super) struct Serials(Vec<u64>);

impl Serials {
    /// No counter gets this far, and from here none overflows.
    pub(super) const MOST: u64 = 1 << 62;

    pub(super) fn note(&mut self, serial: u64) -> u64 {
        self.0.push(serial);
        serial
    }

    pub(super) fn check(mut self, added: u64) -> Result<(), Error> {
        self.0.sort_unstable();
        let is_sound = self.0.is_sorted_by(|a, b| a < b)
            && self.0.last().is_none_or(|&last| last <= added)
            && added <= Self::MOST;
        ensure(is_sound, "added", "different for each thing, and no more than there have been")
    }
}
