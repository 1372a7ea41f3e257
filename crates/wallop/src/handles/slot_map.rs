//! A flat arena whose handles go stale when their value is removed.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut};

use crate::snapshot::copy_flat;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Handle {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<T> {
    pub(crate) generation: u32,
    pub(crate) value: Option<T>,
}

#[derive(Debug)]
pub(crate) struct Slots<T> {
    pub(crate) slots: Vec<Slot<T>>,
    pub(crate) vacant: Vec<u32>,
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

    #[inline(always)]
    pub(crate) fn in_slot(&self, slot: u32) -> Option<&T> {
        self.slots.get(slot as usize)?.value.as_ref()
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

    fn entry(&self, slot: u32) -> Option<(Handle, &T)> {
        let value = self.slots.get(slot as usize)?.value.as_ref()?;
        Some((self.handle(slot), value))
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
