//! The world part of the way through a shift, without changing it.

use alloc::vec::Vec;

use crate::math::{Bounds, Fraction, Units};
use crate::store::{Candidate, ColliderKey, Filter, Store};

/// How far each body goes in one shift.
#[derive(Debug, Default)]
pub(crate) struct Motions {
    /// Zero for a body that stays.
    by_slot: Vec<Units>,
    moving: Vec<u32>,
    furthest: i64,
}

/// Where an actor's corner is at a moment of a shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) at: Units,
    pub(crate) t: Fraction,
}

impl Motions {
    pub(crate) fn clear(&mut self) {
        for slot in self.moving.drain(..) {
            self.by_slot[slot as usize] = Units::ZERO;
        }
        self.furthest = 0;
    }

    /// Adds to the motion of the body in `slot`.
    #[inline]
    pub(crate) fn add(&mut self, slot: u32, by: Units) {
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize(slot as usize + 1, Units::ZERO);
        }
        self.by_slot[slot as usize] += by;
        self.moving.push(slot);
        self.furthest = self.furthest.max(self.by_slot[slot as usize].reach());
    }

    /// Merges the entries of bodies that were added more than once.
    pub(crate) fn finish(&mut self) {
        self.moving.sort_unstable();
        self.moving.dedup();
        self.furthest = self.iter().map(|(_, by)| by.reach()).max().unwrap_or(0);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, Units)> {
        self.moving.iter().map(|&slot| (slot, self.by_slot[slot as usize]))
    }

    #[inline]
    pub(crate) fn of(&self, key: ColliderKey) -> Units {
        match key {
            ColliderKey::Body(slot) => self.by_slot.get(slot as usize).copied().unwrap_or_default(),
            ColliderKey::Tile { .. } => Units::ZERO,
        }
    }

    /// How far something has gone by the moment `t`. Equal motions round alike, so what moves as
    /// one stays rigid.
    #[inline]
    pub(crate) fn until(&self, key: ColliderKey, t: Fraction) -> Units {
        t.of(self.of(key))
    }

    /// Visits, at their places before the shift, the things that may ever be in `area` during it.
    #[inline]
    pub(crate) fn search<'a>(
        &self,
        store: &'a Store,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        store.search_tiles(area, filter, &mut visit);
        self.search_bodies(store, area, filter, visit);
    }

    #[inline]
    pub(crate) fn search_bodies<'a>(
        &self,
        store: &'a Store,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        store.search_bodies(&area.padded(self.furthest), filter, |slot| {
            let found = store.candidate(slot);
            if found.shape.bounds.swept(self.of(found.key)).overlaps(area) {
                visit(found);
            }
        });
    }
}
