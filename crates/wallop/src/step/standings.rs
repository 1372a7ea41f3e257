//! What actors touched where their last moves ended, for as long as nothing near them has changed.
//!
//! A controller begins each tick with a move of zero, to learn what a lift, a teleport or an edit has done
//! to its footing. Nearly always that is nothing, and this cache has the answer. It does not track the moves of
//! other actors, so it serves only one that [keeps to itself](Store::keeps_to_itself). It is no part of the
//! state, and debug builds check each answer against the mover.

use alloc::vec::Vec;

use super::report::{Floor, Moved};
use crate::groups::Groups;
use crate::math::{Bounds, Directions, UNITS_PER_PIXEL};
use crate::mover::Touching;
use crate::store::Store;

/// Nothing further from an actor than this has a say in what it touches.
const REACH: i64 = UNITS_PER_PIXEL;

#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    /// Whether the actor has ever asked. Others are spared the upkeep.
    is_wanted: bool,
    is_known: bool,
    touching: Touching,
    floor: Option<Floor>,
}

#[derive(Debug, Default)]
pub(super) struct Standings {
    /// By the actor's slot. It is empty until some actor asks.
    list: Vec<Standing>,
}

impl Standings {
    /// What a move of zero would report, if that is known.
    #[inline(always)]
    pub(super) fn ask(&mut self, store: &Store, slot: u32) -> Option<Moved> {
        let Some(it) = self.list.get(slot as usize).filter(|it| it.is_known) else {
            self.want(store, slot);
            return None;
        };
        store.keeps_to_itself(slot, Groups::NONE).then(|| Moved {
            bounds: store[slot].bounds(),
            touching: it.touching,
            blocked: Directions::NONE,
            floor: it.floor,
            slant: None,
            stuck: false,
            at_ledge: false,
            jammed_in: None,
        })
    }

    #[inline(never)]
    fn want(&mut self, store: &Store, slot: u32) {
        if store.keeps_to_itself(slot, Groups::NONE) {
            let slots = self.list.len().max(store.bodies().slot_count() as usize);
            self.list.resize(slots, Standing::default());
            self.list[slot as usize].is_wanted = true;
        }
    }

    /// For a move that has just been committed.
    #[inline(always)]
    pub(super) fn note(&mut self, store: &Store, slot: u32, moved: &Moved) {
        if let Some(it) = self.list.get_mut(slot as usize).filter(|it| it.is_wanted) {
            let is_known = store[slot].enabled && store.keeps_to_itself(slot, Groups::NONE);
            *it = Standing { is_wanted: true, is_known, touching: moved.touching, floor: moved.floor };
        }
    }

    #[inline(always)]
    pub(super) fn forget(&mut self, slot: u32) {
        if let Some(it) = self.list.get_mut(slot as usize) {
            it.is_known = false;
        }
    }

    /// For scenery that changes within `area`.
    #[inline]
    pub(super) fn forget_near(&mut self, store: &Store, area: impl FnOnce() -> Option<Bounds>) {
        if let Some(area) = (!self.list.is_empty()).then(area).flatten() {
            store.search_actors(&area.padded(REACH), |slot, _, _| self.forget(slot));
        }
    }

    pub(super) fn forget_all(&mut self) {
        self.list.iter_mut().for_each(|it| it.is_known = false);
    }
}
