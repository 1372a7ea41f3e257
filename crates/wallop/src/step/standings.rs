//! What actors touched where their last moves ended, for as long as nothing near them has changed.
//!
//! A controller begins each tick with a move of zero, to learn what a lift, a teleport or an edit has done
//! to its footing, and a crate at rest moves into its floor. Nearly always nothing comes of either, and this
//! cache has the answer: it is to Wallop what sleeping is to a physics engine. It is no part of the state,
//! and debug builds check each answer against the mover.

use alloc::vec::Vec;

use super::report::{Floor, Moved};
use crate::math::{Bounds, Directions, UNITS_PER_PIXEL, Units};
use crate::mover::Touching;
use crate::store::Store;

/// Nothing further from an actor than this has a say in what it touches.
pub(super) const STANDING_REACH: i64 = UNITS_PER_PIXEL;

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
    /// What a move of zero, or one straight into its floor, would report, if that is known.
    #[inline(always)]
    pub(super) fn ask(&mut self, store: &Store, slot: u32, by: Units) -> Option<Moved> {
        let Some(it) = self.list.get(slot as usize).filter(|it| it.is_known) else {
            if by.x == 0 && by.y >= 0 {
                self.want(store, slot);
            }
            return None;
        };
        let (down, mut blocked) = (it.touching.down, Directions::NONE);
        blocked.insert_if(down, by != Units::ZERO);
        (by == Units::ZERO || (it.touching.floor() && by == down.unit() * by.reach())).then(|| {
            Moved {
                bounds: store[slot].bounds(),
                touching: it.touching,
                blocked,
                floor: it.floor,
                slant: None,
                stuck: false,
                at_ledge: false,
                jammed_in: None,
            }
        })
    }

    #[inline(never)]
    fn want(&mut self, store: &Store, slot: u32) {
        let slots = self.list.len().max(store.bodies().slot_count() as usize);
        self.list.resize(slots, Standing::default());
        self.list[slot as usize].is_wanted = true;
    }

    /// For a move that has just been committed.
    #[inline(always)]
    pub(super) fn note(&mut self, store: &Store, slot: u32, moved: &Moved) {
        if let Some(it) = self.list.get_mut(slot as usize).filter(|it| it.is_wanted) {
            let is_known = store[slot].enabled;
            *it = Standing {
                is_wanted: true,
                is_known,
                touching: moved.touching,
                floor: moved.floor,
            };
        }
    }

    #[inline(always)]
    pub(super) fn forget(&mut self, slot: u32) {
        if let Some(it) = self.list.get_mut(slot as usize) {
            it.is_known = false;
        }
    }

    #[inline(always)]
    pub(super) fn is_in_use(&self) -> bool {
        !self.list.is_empty()
    }

    /// For a change within `area` to something that may block actors.
    #[inline(never)]
    pub(super) fn forget_near(&mut self, store: &Store, area: Bounds) {
        store.search_actors(&area.padded(STANDING_REACH), |slot, _, _| self.forget(slot));
    }

    /// For an actor that is about to go to `end`.
    #[inline(always)]
    pub(super) fn forget_for_move(&mut self, store: &Store, slot: u32, end: &Bounds) {
        if self.is_in_use() {
            self.forget(slot);
            if store.may_block_actors(store[slot].groups) && store[slot].bounds() != *end {
                self.forget_near(store, store[slot].bounds().union(*end));
            }
        }
    }

    pub(super) fn forget_all(&mut self) {
        self.list.iter_mut().for_each(|it| it.is_known = false);
    }
}
