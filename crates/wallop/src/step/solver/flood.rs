//! Finds an island by a flood fill, and whether the whole of it simply rides, as a stack on a lift does.

use alloc::vec::Vec;

use super::Solver;
use super::load::is_on_top;
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::math::{Angle, Bounds, Direction, Units};
use crate::step::motions::Motions;
use crate::store::{ColliderKey, Displacement, Filter, Store};

/// With more near it than this, a search for each member beats a look at them all.
const MOST_NEAR: usize = 32;

/// What is near an island.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scenery {
    /// Nothing yet.
    Unseen,
    /// All of it goes straight by this, and every actor so far stands flat on it or on another.
    Rigid(Units),
    Mixed,
}

/// What one search has found round a whole island. It only saves time: an island is likely to have the
/// extent that it had in the last shift, and a member beyond that makes a search of its own.
#[derive(Debug, Default)]
pub(super) struct Vicinity {
    /// By the slot of an island's first member, and from its corner.
    extents: Vec<Option<Bounds>>,
    area: Option<Bounds>,
    actors: Vec<(u32, Bounds)>,
    /// All that each piece of scenery covers in the shift.
    covers: Vec<Bounds>,
}

impl Vicinity {
    fn gather(&mut self, store: &Store, motions: &Motions, first: u32, reach: i64) {
        let extent = self.extents.get(first as usize).copied().flatten();
        self.area = extent.map(|it| it.moved(store[first].bounds().min).padded(reach));
        let Some(area) = self.area else { return };
        self.actors.clear();
        self.covers.clear();
        store.search_actors(&area, |slot, body, _| self.actors.push((slot, body.bounds())));
        motions.search_scenery(store, &area, Filter::new(Groups::ALL), |found| {
            self.covers.push(motions.cover(found.key.movable(), found.shape.bounds));
        });
        self.area.take_if(|_| self.actors.len().max(self.covers.len()) > MOST_NEAR);
    }

    fn remember(&mut self, first: u32, extent: Option<Bounds>) {
        if extent.is_some() && self.extents.len() <= first as usize {
            self.extents.resize(first as usize + 1, None);
        }
        self.extents.get_mut(first as usize).into_iter().for_each(|it| *it = extent);
    }

    #[inline(always)]
    fn holds(&self, area: &Bounds) -> bool {
        self.area.as_ref().is_some_and(|it| it.encloses(area))
    }

    /// Replaces `near` with the other actors that overlap `area`.
    #[inline(always)]
    fn list_actors(&self, store: &Store, slot: u32, area: &Bounds, near: &mut Vec<u32>) {
        near.clear();
        if self.holds(area) {
            near.extend(
                self.actors.iter().filter(|it| it.1.overlaps(area) & (it.0 != slot)).map(|it| it.0),
            );
        } else {
            store.search_actors(area, |other, _, _| near.extend((other != slot).then_some(other)));
        }
    }

    #[inline(always)]
    fn may_have_scenery_in(&self, area: &Bounds) -> bool {
        !self.holds(area) || self.covers.iter().any(|it| it.overlaps(area))
    }
}

impl Solver<'_> {
    /// Lists the island: all who block or are blocked by one of it, within what the two may travel.
    pub(super) fn flood(&mut self, first: u32, speed: i64) -> Scenery {
        let (store, has_company, reach) =
            (self.store, self.store.may_have_blocking_actors(), 2 * speed + 2);
        let (mut scenery, mut next, mut extent) = (Scenery::Unseen, 0, store[first].bounds());
        self.lists.vicinity.gather(store, self.motions, first, reach);
        self.lists.island.clear();
        self.lists.island.push(first);
        while let Some(&slot) = self.lists.island.get(next) {
            let (bounds, mut floors) = (store[slot].bounds(), Floors::default());
            if has_company {
                self.lists.vicinity.list_actors(
                    store,
                    slot,
                    &bounds.padded(reach),
                    &mut self.lists.near,
                );
                if !self.join_those_near(slot, &mut floors) {
                    scenery = Scenery::Mixed;
                }
            }
            if !matches!(scenery, Scenery::Mixed) {
                self.add_scenery_near(slot, speed, &mut scenery, &mut floors);
            }
            (next, extent) = (next + 1, extent.union(bounds));
        }
        let extent =
            (2..=MOST_NEAR).contains(&next).then(|| extent.moved(-store[first].bounds().min));
        self.lists.vicinity.remember(first, extent);
        scenery
    }

    /// Returns whether all of them may ride as one with the member.
    #[inline(always)]
    fn join_those_near(&mut self, slot: u32, floors: &mut Floors) -> bool {
        let (store, bounds, mut are_plain) = (self.store, self.store[slot].bounds(), true);
        for &other in &self.lists.near {
            let (its, blocks_it) = (store[other].bounds(), store.blocks(other, slot));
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
        }
        are_plain
    }

    /// Adds what is near one member to what is known, and notes its floor.
    #[inline(always)]
    fn add_scenery_near(
        &mut self,
        slot: u32,
        speed: i64,
        scenery: &mut Scenery,
        floors: &mut Floors,
    ) {
        let (store, motions, bounds) = (self.store, self.motions, self.store[slot].bounds());
        let area = match *scenery {
            Scenery::Rigid(by) => bounds.swept(by).padded(1),
            _ => bounds.padded(speed + 1),
        };
        if self.lists.vicinity.may_have_scenery_in(&area) {
            motions.search_scenery(store, &area, self.def_and_filter(slot).1, |found| {
                let Displacement { by, turn } = motions.displacement(found.key.movable());
                let is_plain = turn == Angle::ZERO
                    && by.reach() <= speed
                    && found.shape.is_box()
                    && store.facing_of(found.key).is_none()
                    && !found.shape.bounds.overlaps(&bounds)
                    && store.belt_of(found.key) == Units::ZERO;
                match *scenery {
                    Scenery::Unseen if is_plain => *scenery = Scenery::Rigid(by),
                    Scenery::Rigid(known) if is_plain && known == by => {}
                    _ => *scenery = Scenery::Mixed,
                }
                let top = found.shape.bounds;
                if top.min.y == bounds.max.y
                    && top.overlaps_in_x(&bounds)
                    && (found.role != Role::Plank || top.min.x < top.max.x)
                {
                    floors.add(found.key);
                }
            });
        }
        let member = &mut self.places[slot];
        let is_free = (member.view, member.down) == (View::Side, Direction::Down)
            && !store[slot].is_round()
            && !store.rides.holds_on(slot);
        match floors {
            Floors { count: 1, body, tile: None } if is_free => {
                member.carrier = Some(ColliderKey::Body(*body))
            }
            Floors { count: 1, tile, .. } if is_free => member.carrier = *tile,
            _ => *scenery = Scenery::Mixed,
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
