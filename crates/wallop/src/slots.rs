//! A flat arena whose handles go stale when their value is removed.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut};

use crate::state::{Checksum, checksum_by_fields, copy_flat, fold};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Handle {
    pub(crate) slot: u32,
    generation: u32,
}

checksum_by_fields!(Handle: slot, generation);

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    vacant: Vec<u32>,
}

impl<T> Slots<T> {
    pub(crate) fn insert(&mut self, value: T) -> Handle {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].value = Some(value);
        self.handle(slot)
    }

    pub(crate) fn remove(&mut self, slot: u32) -> Option<T> {
        let entry = &mut self.slots[slot as usize];
        let value = entry.value.take()?;
        // A slot whose generations are used up is retired, so no old handle comes back to life.
        if let Some(next) = entry.generation.checked_add(1) {
            entry.generation = next;
            self.vacant.push(slot);
        }
        Some(value)
    }

    #[inline]
    pub(crate) fn get(&self, handle: Handle) -> Option<&T> {
        let entry = self.slots.get(handle.slot as usize)?;
        entry.value.as_ref().filter(|_| entry.generation == handle.generation)
    }

    #[inline]
    pub(crate) fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.slots[slot as usize].generation }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let entries = self.slots.iter().enumerate();
        entries.filter_map(|(slot, entry)| Some((slot as u32, entry.value.as_ref()?)))
    }

    #[inline]
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        let entries = self.slots.iter_mut().enumerate();
        entries.filter_map(|(slot, entry)| Some((slot as u32, entry.value.as_mut()?)))
    }

    /// How many slots there are, in use or not.
    pub(crate) fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline]
    pub(crate) fn in_slot_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.slots[slot as usize].value.as_mut()
    }

    #[inline]
    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for slot in 0..self.slot_count() {
            if self.in_slot_mut(slot).is_some_and(|value| !keep(value)) {
                self.remove(slot);
            }
        }
    }
}

impl<T> Slots<T> {
    /// The first handle that only one of the two has, or whose values are not the same.
    pub(crate) fn mismatch(
        &self,
        other: &Self,
        is_same: impl Fn(u32, &T, &T) -> bool,
    ) -> Option<Handle> {
        (0..self.slot_count().max(other.slot_count())).find_map(|slot| {
            match [self, other].map(|it| it.entry(slot)) {
                [Some((a, ours)), Some((b, theirs))] if a == b && is_same(slot, ours, theirs) => {
                    None
                }
                [ours, theirs] => ours.or(theirs).map(|(handle, _)| handle),
            }
        })
    }

    /// Whether both will give out the same handles.
    pub(crate) fn has_same_room(&self, other: &Self) -> bool {
        let generation = |slot: &Slot<T>| slot.generation;
        self.vacant == other.vacant
            && self.slots.iter().map(generation).eq(other.slots.iter().map(generation))
    }

    pub(crate) fn checksum_by(&self, checksum: impl Fn(&T) -> u64) -> u64 {
        let of_slot = |it: &Slot<T>| (it.generation, it.value.as_ref().map(&checksum)).checksum();
        fold(self.slots.iter().map(of_slot).chain([self.vacant.checksum()]))
    }

    fn entry(&self, slot: u32) -> Option<(Handle, &T)> {
        let value = self.slots.get(slot as usize)?.value.as_ref()?;
        Some((self.handle(slot), value))
    }
}

impl<T: Checksum> Checksum for Slots<T> {
    fn checksum(&self) -> u64 {
        self.checksum_by(T::checksum)
    }
}

#[cfg(feature = "serde")]
impl<T> Slots<T> {
    pub(crate) fn is_in_use(&self, slot: u32) -> bool {
        self.entry(slot).is_some()
    }

    /// The same handles, for other values.
    pub(crate) fn map<'a, U>(&'a self, mut map: impl FnMut(&'a T) -> U) -> Slots<U> {
        let slots = self.slots.iter().map(|Slot { generation, value }| Slot {
            generation: *generation,
            value: value.as_ref().map(&mut map),
        });
        Slots { slots: slots.collect(), vacant: self.vacant.clone() }
    }

    /// The same as [`map`](Self::map), for slots that were read and may be damaged.
    pub(crate) fn load<U>(
        self,
        mut load: impl FnMut(T) -> Result<U, crate::Error>,
    ) -> Result<Slots<U>, crate::Error> {
        let mut vacant = self.vacant.clone();
        vacant.sort_unstable();
        let is_empty = |&slot: &u32| slot < self.slot_count() && !self.is_in_use(slot);
        let is_sound = vacant.is_sorted_by(|a, b| a < b) && vacant.iter().all(is_empty);
        crate::state::ensure(is_sound, "vacant", "empty slots, each once")?;
        let slots = self.slots.into_iter().map(|Slot { generation, value }| {
            Ok(Slot { generation, value: value.map(&mut load).transpose()? })
        });
        Ok(Slots { slots: slots.collect::<Result<_, crate::Error>>()?, vacant: self.vacant })
    }
}

/// For slots that are known to be in use: those of a checked handle, or from the broad phase.
impl<T> Index<u32> for Slots<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        self.slots[slot as usize].value.as_ref().expect("the slot is in use")
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.slots[slot as usize].value.as_mut().expect("the slot is in use")
    }
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<T: Copy> Slots<T> {
    /// As `clone_from`, but as plain memory.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        copy_flat(&mut self.slots, &source.slots);
        copy_flat(&mut self.vacant, &source.vacant);
    }
}

impl<T: Clone> Clone for Slots<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), vacant: self.vacant.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.vacant.clone_from(&source.vacant);
    }
}
