//! Finds an island by a flood fill, and whether the whole of it simply rides, as a stack on a lift does.

use alloc::vec::Vec;
use core::ops::Range;

use super::Solver;
use super::load::is_on_top;
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::math::{Angle, Bounds, Direction, Units};
use crate::spatial::SearchMask;
use crate::step::motions::Motions;
use crate::store::{ColliderKey, Displacement, Filter, Store};

/// With more scenery near an island than this, a search for each member beats a look at it all.
const MOST_COVERS: usize = 32;

/// What is near an island.
#[derive(Clone, Copy, Debug)]
pub(super) enum IslandScenery {
    /// Nothing yet.
    Unseen,
    /// All of it goes straight by this, and every actor so far stands flat on it or on another.
    Rigid(Units),
    Mixed,
}

/// One member of an island that rode as one.
#[derive(Clone, Copy, Debug)]
struct IslandLink {
    slot: u32,
    /// Its corner, from that of the first member.
    offset: [i32; 2],
    /// The member that it stands on.
    stands_on: Option<u32>,
}

/// An island that rode as one.
#[derive(Clone, Debug, Default)]
struct KnownIsland {
    /// The shift in which it did.
    shift: u64,
    links: Range<usize>,
    /// From the corner of the first member.
    extent: Option<Bounds>,
}

/// The stacks that rode as one in the last shift. One that has the same actors at the same places, with no
/// stranger near and no filter edited, need not be flooded again. It only saves time.
#[derive(Debug, Default)]
pub(super) struct KnownIslands {
    shift: u64,
    /// The store's [count](Store::edits) as of that shift.
    edits: u64,
    /// By the slot of the first member.
    known: Vec<KnownIsland>,
    /// Those of the last shift, and of this one.
    links: [Vec<IslandLink>; 2],
    /// All that each piece of scenery near the island covers in the shift.
    covers: Vec<Bounds>,
}

impl KnownIslands {
    pub(super) fn begin_shift(&mut self, store: &Store) {
        self.shift += 1 + u64::from(self.edits != store.edits());
        self.edits = store.edits();
        self.links.swap(0, 1);
        self.links[1].clear();
    }

    /// The links of the island of `first`, if that is as it was. It fills `covers`.
    fn recall(
        &mut self,
        store: &Store,
        motions: &Motions,
        first: u32,
        reach: i64,
    ) -> Option<Range<usize>> {
        let known = self.known.get(first as usize).filter(|it| it.shift + 1 == self.shift)?;
        let (corner, links) = (store[first].bounds().min, &self.links[0][known.links.clone()]);
        let (area, mut count) = (known.extent?.moved(corner).padded(reach), 0);
        links.iter().all(|it| offset(store, it.slot, corner) == it.offset).then_some(())?;
        store.grid().search(&area, SearchMask::ACTORS, |it| {
            count += usize::from(store[it].bounds().overlaps(&area))
        });
        self.covers.clear();
        motions.search_scenery(store, &area, Filter::new(Groups::ALL), |found| {
            self.covers.push(motions.cover(found.key.movable(), found.shape.bounds));
        });
        (count == links.len() && self.covers.len() <= MOST_COVERS).then(|| known.links.clone())
    }

    /// For the links from `first_link` on.
    fn remember(&mut self, first: u32, first_link: usize, extent: Bounds) {
        self.known.resize(self.known.len().max(first as usize + 1), KnownIsland::default());
        let links = first_link..self.links[1].len();
        self.known[first as usize] = KnownIsland { shift: self.shift, links, extent: Some(extent) };
    }
}

#[inline(always)]
fn offset(store: &Store, slot: u32, from: Units) -> [i32; 2] {
    let Units { x, y } = store[slot].bounds().min - from;
    [x as i32, y as i32]
}

impl Solver<'_> {
    /// Lists the island: all who block or are blocked by one of it, within what the two may travel.
    pub(super) fn flood(&mut self, first: u32, speed: i64) -> IslandScenery {
        if let Some(scenery) = self.ride_as_before(first, speed) {
            return scenery;
        }
        let (store, has_company) = (self.store, self.store.may_have_blocking_actors());
        let (mut scenery, mut next, mut extent) = (IslandScenery::Unseen, 0, store[first].bounds());
        let (corner, first_link) = (extent.min, self.lists.islands.links[1].len());
        self.lists.island.clear();
        self.lists.island.push(first);
        while let Some(&slot) = self.lists.island.get(next) {
            let (bounds, mut floors) = (store[slot].bounds(), Floors::default());
            if has_company && !self.join_those_near(slot, 2 * speed + 2, &mut floors) {
                scenery = IslandScenery::Mixed;
            }
            if !matches!(scenery, IslandScenery::Mixed) {
                let stands_on = (floors.count == 1).then_some(floors.body);
                if self.lists.island.len() > 1 {
                    self.lists.islands.links[1].push(IslandLink {
                        slot,
                        offset: offset(store, slot, corner),
                        stands_on,
                    });
                }
                self.add_scenery_near(slot, speed, &mut scenery, &mut floors);
            }
            (next, extent) = (next + 1, extent.union(bounds));
        }
        if next > 1 && matches!(scenery, IslandScenery::Rigid(_)) {
            self.lists.islands.remember(first, first_link, extent.moved(-corner));
        }
        scenery
    }

    /// The same for an island that is as it was, and so needs only its scenery looked at.
    #[inline]
    fn ride_as_before(&mut self, first: u32, speed: i64) -> Option<IslandScenery> {
        let (store, islands) = (self.store, &mut self.lists.islands);
        let links = islands.recall(store, self.motions, first, 2 * speed + 2)?;
        let ([old, new], mut scenery) = (&mut islands.links, IslandScenery::Unseen);
        old[links.clone()][1..].iter().all(|it| self.places.get(it.slot).is_none()).then_some(())?;
        let first_link = new.len();
        new.extend_from_slice(&old[links.clone()]);
        islands.remember(first, first_link, islands.known[first as usize].extent?);
        self.lists.island.clear();
        for index in links {
            let IslandLink { slot, stands_on, .. } = self.lists.islands.links[0][index];
            self.places.join(store, slot);
            self.lists.island.push(slot);
            let near = store[slot].bounds().padded(speed + 1);
            match stands_on {
                Some(floor)
                    if !store.rides.holds_on(slot)
                        && !self.lists.islands.covers.iter().any(|it| it.overlaps(&near)) =>
                {
                    self.places[slot].carrier = Some(ColliderKey::Body(floor));
                }
                _ => {
                    let mut floors = Floors::default();
                    stands_on.inspect(|&floor| floors.add_body(floor));
                    self.add_scenery_near(slot, speed, &mut scenery, &mut floors);
                }
            }
        }
        #[cfg(test)]
        crate::fast_paths::FastPath::KnownIsland.note();
        Some(scenery)
    }

    /// Returns whether all of them may ride as one with the member.
    fn join_those_near(&mut self, slot: u32, reach: i64, floors: &mut Floors) -> bool {
        let (store, bounds, mut are_plain) = (self.store, self.store[slot].bounds(), true);
        store.search_actors(&bounds.padded(reach), |other, body, _| {
            if other == slot {
                return;
            }
            let (its, blocks_it) = (body.bounds(), store.blocks(other, slot));
            if blocks_it
                || store.blocks(slot, other)
                || is_on_top(store, (other, &its), (slot, &bounds))
                || is_on_top(store, (slot, &bounds), (other, &its))
            {
                if self.places.join(store, other) {
                    self.lists.island.push(other);
                }
                are_plain &=
                    !(self.places[other].is_done | store[other].is_round() | its.overlaps(&bounds));
                if blocks_it && its.min.y == bounds.max.y && its.overlaps_in_x(&bounds) {
                    floors.add_body(other);
                }
            }
        });
        are_plain
    }

    /// Adds what is near one member to what is known, and notes its floor.
    fn add_scenery_near(
        &mut self,
        slot: u32,
        speed: i64,
        scenery: &mut IslandScenery,
        floors: &mut Floors,
    ) {
        let (store, motions, bounds) = (self.store, self.motions, self.store[slot].bounds());
        let area = match *scenery {
            IslandScenery::Rigid(by) => bounds.swept(by).padded(1),
            _ => bounds.padded(speed + 1),
        };
        motions.search_scenery(store, &area, self.def_and_filter(slot).1, |found| {
            let Displacement { by, turn } = motions.displacement(found.key.movable());
            let is_plain = turn == Angle::ZERO
                && by.reach() <= speed
                && found.shape.is_box()
                && store.facing_of(found.key).is_none()
                && !found.shape.bounds.overlaps(&bounds)
                && store.belt_of(found.key) == Units::ZERO;
            match *scenery {
                IslandScenery::Unseen if is_plain => *scenery = IslandScenery::Rigid(by),
                IslandScenery::Rigid(known) if is_plain && known == by => {}
                _ => *scenery = IslandScenery::Mixed,
            }
            let top = found.shape.bounds;
            if top.min.y == bounds.max.y
                && top.overlaps_in_x(&bounds)
                && (found.role != Role::Plank || top.min.x < top.max.x)
            {
                floors.add(found.key);
            }
        });
        let member = &mut self.places[slot];
        let is_free = (member.view, member.down) == (View::Side, Direction::Down)
            && !store[slot].is_round()
            && !store.rides.holds_on(slot);
        match floors {
            Floors { count: 1, body, tile: None } if is_free => {
                member.carrier = Some(ColliderKey::Body(*body))
            }
            Floors { count: 1, tile, .. } if is_free => member.carrier = *tile,
            _ => *scenery = IslandScenery::Mixed,
        }
    }
}

/// The flat floors under an actor. The tiles of one layer count as one.
#[derive(Default)]
struct Floors {
    count: u32,
    body: u32,
    tile: Option<ColliderKey>,
}

impl Floors {
    #[inline(always)]
    fn add_body(&mut self, slot: u32) {
        (self.count, self.body) = (self.count + 1, slot);
    }

    fn add(&mut self, key: ColliderKey) {
        match (key, self.tile) {
            (ColliderKey::Body(slot), _) => self.add_body(slot),
            (_, Some(known)) if known.movable() == key.movable() => {
                self.tile = Some(first_of(known, key))
            }
            _ => (self.count, self.tile) = (self.count + 1, Some(key)),
        }
    }
}

/// Of two tiles in one floor, the one that the mover names: that further left.
fn first_of(a: ColliderKey, b: ColliderKey) -> ColliderKey {
    let place = |key| match key {
        ColliderKey::Tile { cell, part, .. } => (cell.column, cell.row, part),
        ColliderKey::Body(_) => (0, 0, 0),
    };
    if place(b) < place(a) { b } else { a }
}
