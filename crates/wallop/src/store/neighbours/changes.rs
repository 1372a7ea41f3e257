//! Where the scenery has changed, so that a neighbour list can tell whether it still holds.
//!
//! The plane is cut into regions, each with a count of the changes near it. A list holds for as long as the
//! count of its region stays as it was. A body that has moved is listed wherever it could be without leaving
//! its cell of the body grid, so that a moving platform is a change only now and then.

use alloc::vec::Vec;

use super::MOST_REACH;
use crate::math::{Anchor, Bounds, Units};
use crate::spatial::{BodyGrid, hash};

/// Regions are 128 px square. Their counts are kept in pages of this many columns and rows.
const REGION_SHIFT: u32 = 15;
const PAGE: Units = Units::new(64, 32);
const PAGE_LENGTH: usize = (PAGE.x * PAGE.y) as usize;

/// The plane is hashed onto a page for each so many bodies, so that a large world's changes stay local too.
const BODIES_PER_PAGE: u32 = 1024;
const MOST_PAGES: u32 = (1 << u16::BITS) / PAGE_LENGTH as u32;

/// A change that is near more regions than this counts for them all.
const MOST_REGIONS: i64 = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Region(u16);

fn place_of(point: Units) -> Units {
    Units::new(point.x >> REGION_SHIFT, point.y >> REGION_SHIFT)
}

/// It is empty, and takes no upkeep, until it is [begun](Self::begin).
#[derive(Debug, Default)]
pub(crate) struct SceneryChanges {
    everywhere: u64,
    by_region: Vec<u64>,
    /// By the body's slot.
    has_moved: Vec<bool>,
}

impl SceneryChanges {
    /// For a world with this many slots for bodies.
    pub(super) fn begin(&mut self, slots: u32) {
        let length =
            (slots / BODIES_PER_PAGE).next_power_of_two().min(MOST_PAGES) as usize * PAGE_LENGTH;
        if length > self.by_region.len() {
            self.by_region.resize(length, 0);
            self.note_everywhere();
        }
    }

    /// For a list with this area.
    pub(super) fn region_of(&self, area: &Bounds) -> Region {
        self.region_at(place_of(area.units(Anchor::Center)))
    }

    fn region_at(&self, Units { x, y }: Units) -> Region {
        let page =
            hash(x.div_euclid(PAGE.x), y.div_euclid(PAGE.y), self.by_region.len() / PAGE_LENGTH);
        let within = y.rem_euclid(PAGE.y) * PAGE.x + x.rem_euclid(PAGE.x);
        Region((page * PAGE_LENGTH + within as usize) as u16)
    }

    #[inline(always)]
    pub(super) fn count(&self, region: Region) -> Option<u64> {
        Some(self.by_region.get(usize::from(region.0))? + self.everywhere)
    }

    pub(super) fn has_moved(&self, slot: u32) -> bool {
        self.has_moved.get(slot as usize) == Some(&true)
    }

    /// For scenery that is now within `bounds`, or no longer is.
    pub(crate) fn note(&mut self, bounds: Bounds) {
        let near = BodyGrid::room_in_cell(bounds).padded(MOST_REACH);
        let (first, last) = (place_of(near.min), place_of(near.max));
        let count = (last.x - first.x + 1) * (last.y - first.y + 1);
        if count > MOST_REGIONS || self.by_region.is_empty() {
            return self.note_everywhere();
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let Region(index) = self.region_at(Units::new(x, y));
                self.by_region[usize::from(index)] += 1;
            }
        }
    }

    /// For a body that is no actor.
    #[inline]
    pub(crate) fn note_move(&mut self, slot: u32, from: Units, to: Bounds) {
        let is_news = !self.has_moved(slot) || BodyGrid::leaves_cell(from, to.min);
        if is_news && from != to.min && !self.by_region.is_empty() {
            self.has_moved.resize(self.has_moved.len().max(slot as usize + 1), false);
            self.has_moved[slot as usize] = true;
            // No list may keep a body that has gone far off, where it could be removed unseen.
            self.note(to.moved(from - to.min));
            self.note(to);
        }
    }

    /// Another body may take the slot.
    pub(crate) fn forget(&mut self, slot: u32) {
        self.has_moved.get_mut(slot as usize).into_iter().for_each(|it| *it = false);
    }

    pub(crate) fn note_everywhere(&mut self) {
        self.everywhere += 1;
    }
}
