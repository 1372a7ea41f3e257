//! The records of all entities, in an order that no query can change.

use std::ops::{Index, IndexMut};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use super::record::Record;
use crate::tracked::Tracked;

/// A record keeps its slot for life.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    /// Not `Option`s, whose tag would cost each look a second cache line.
    slots: Vec<Record>,
    free: Vec<usize>,
    /// The slots in use, by serial.
    order: Vec<usize>,
    by_entity: EntityHashMap<usize>,
    next_serial: u64,
}

impl Records {
    pub(crate) fn add(&mut self, entity: Entity, tracked: &mut Tracked) -> &mut Record {
        tracked.slot = self.free.pop().unwrap_or(self.slots.len());
        self.order.push(tracked.slot);
        self.by_entity.insert(entity, tracked.slot);
        self.next_serial += 1;
        let record = Record::new(entity, tracked.stamp, self.next_serial);
        match self.slots.get_mut(tracked.slot) {
            Some(vacant) => *vacant = record,
            None => self.slots.push(record),
        }
        &mut self.slots[tracked.slot]
    }

    /// `slots` are in order.
    pub(crate) fn remove(&mut self, slots: &[usize]) {
        for &slot in slots {
            let vacant = Record { is_in_use: false, ..Record::new(Entity::PLACEHOLDER, 0, 0) };
            let record = std::mem::replace(&mut self.slots[slot], vacant);
            if self.by_entity.get(&record.entity) == Some(&slot) {
                self.by_entity.remove(&record.entity);
            }
        }
        self.free.extend(slots);
        self.order.retain(|&slot| self.slots[slot].is_in_use);
    }

    /// Gives a record to the entity that has taken the place of its own, and returns the latter.
    pub(crate) fn relink(&mut self, slot: usize, entity: Entity) -> Entity {
        let old = std::mem::replace(&mut self[slot].entity, entity);
        self.by_entity.remove(&old);
        self.by_entity.insert(entity, slot);
        old
    }

    pub(crate) fn slot_of(&self, entity: Entity) -> Option<usize> {
        self.by_entity.get(&entity).copied()
    }

    pub(crate) fn of(&self, entity: Entity) -> Option<&Record> {
        self.get(self.slot_of(entity)?)
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&Record> {
        self.slots.get(slot).filter(|it| it.is_in_use)
    }

    /// The slot of this entity's record, if it has one. A rollback may have taken that away.
    #[inline]
    pub(crate) fn find(&self, entity: Entity, tracked: &Tracked) -> Option<usize> {
        let is_own = |&slot: &usize| self.get(slot).is_some_and(|it| it.stamp == tracked.stamp);
        Some(tracked.slot).filter(is_own).or_else(|| self.slot_of(entity).filter(is_own))
    }

    /// The slots in use, in the order in which their entities were spawned.
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    /// In the same order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Record)> {
        self.order.iter().map(|&slot| (slot, &self[slot]))
    }

    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(usize, &mut Record)) {
        for &slot in &self.order {
            visit(slot, &mut self.slots[slot]);
        }
    }

    /// Puts slots in that order, each once, and drops those that are no longer in use.
    pub(crate) fn sort(&self, slots: &mut Vec<usize>) {
        slots.retain(|&slot| self.get(slot).is_some());
        slots.sort_by_key(|&slot| self[slot].serial);
        slots.dedup();
    }
}

impl Index<usize> for Records {
    type Output = Record;

    fn index(&self, slot: usize) -> &Record {
        debug_assert!(self.slots[slot].is_in_use);
        &self.slots[slot]
    }
}

impl IndexMut<usize> for Records {
    fn index_mut(&mut self, slot: usize) -> &mut Record {
        debug_assert!(self.slots[slot].is_in_use);
        &mut self.slots[slot]
    }
}
