//! Who rides what: the floor that carries an actor, and all that an actor carries.

use core::cmp::Reverse;

use super::Solver;
use super::stride::{Among, Drive, gap_under};
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Bounds, Fraction, Units};
use crate::store::{Candidate, Cell, ColliderKey, Filter, Rank, Store};

/// One actor of a load.
#[derive(Clone, Copy, Debug)]
pub(super) struct Borne {
    pub(super) slot: u32,
    pub(super) part: LoadPart,
    /// Its corner before the load moved.
    pub(super) from: Units,
    /// Whether it may get further once another actor has.
    pub(super) is_waiting: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum LoadPart {
    /// It has a motion of its own, from the scenery that carries it or from nothing.
    Root(Drive, Option<ColliderKey>),
    /// It goes as far as the one at this place of the load.
    Rider(usize),
    /// It is only raised to make room, and let down again.
    Lifted,
}

impl Solver<'_> {
    /// Adds a member to the load.
    pub(super) fn bear(&mut self, slot: u32, part: LoadPart) {
        let member = &mut self.places[slot];
        member.has_ridden |= !matches!(part, LoadPart::Root(..));
        member.in_load = Some(self.lists.load.len() as u32);
        self.lists.load.push(Borne { slot, part, from: member.now.min, is_waiting: true });
    }

    /// Empties the load from this place on.
    pub(super) fn unload(&mut self, first: usize) {
        for Borne { slot, .. } in self.lists.load.drain(first..) {
            (self.places[slot].in_load, self.places[slot].goes_with) = (None, None);
        }
    }

    /// Adds the riders of the load, and theirs in turn, with the scenery as it stands at the moment `t`.
    /// Each comes after its carrier.
    pub(super) fn gather_riders(&mut self, t: Fraction, heading: Units) {
        let mut place = 0;
        while let Some(&Borne { slot, .. }) = self.lists.load.get(place) {
            let (store, member, near) = (self.store, &self.places[slot], &mut self.lists.near);
            let (carrier, goes_with) = (member.now, member.goes_with);
            near.clear();
            self.places.search(store, &carrier.padded(1), |other, bounds| {
                if is_on_top(store, (slot, &carrier), (other, &bounds)) {
                    near.push(other);
                }
            });
            near.sort_unstable_by_key(|&other| {
                let bounds = self.places.bounds(store, other);
                (Reverse((bounds.min + bounds.max).dot(heading.signum())), store[other].order)
            });
            for index in 0..self.lists.near.len() {
                let other = self.lists.near[index];
                if !self.enlist(other) {
                    continue;
                }
                self.places[other].has_ridden = true;
                if self.places[other].in_load.is_none()
                    && !self.places[other].is_in_row
                    && self.carrier_of(other, t) == Some(ColliderKey::Body(slot))
                {
                    self.bear(other, LoadPart::Rider(place));
                    self.places[other].goes_with = goes_with;
                }
            }
            place += 1;
        }
    }

    /// The actor, moving floor or belt under most of a member at the moment `t`, unless that is still
    /// ground. A solid that it is inside is no floor.
    pub(super) fn carrier_of(&mut self, slot: u32, t: Fraction) -> Option<ColliderKey> {
        let (store, motions) = (self.store, self.motions);
        // One key stands for all of a moving layer, and one for each kind of belt in a layer.
        let floor_of = |key: ColliderKey| match key {
            ColliderKey::Body(slot) if store[slot].role == Role::Actor => Some(key),
            _ if store.belt_of(key) == Units::ZERO && !motions.moves(key.movable()) => None,
            ColliderKey::Body(_) => Some(key),
            ColliderKey::Tile { layer, .. } => {
                let belt = store.belt_of(key);
                let (tile, part) = store.layers()[layer].tiles.first_part_with(belt)?;
                Some(ColliderKey::Tile {
                    layer,
                    cell: Cell::at(tile.index() as i64, 0),
                    tile,
                    part,
                })
            }
        };
        if self.places[slot].view == View::Top {
            return self.carrier_from_above(slot, t, &floor_of);
        }
        let force = self.force.take();
        let carrier = self.with_obstacles((slot, t), Some(Among::Blockers), |it, scratch| {
            it.mover().carrier(floor_of, scratch)
        });
        self.force = force;
        carrier
    }

    /// In top view an actor stands on the tops that are level with the foot of its span. Where none
    /// carries it, a belt that is a trigger round its middle does.
    fn carrier_from_above(
        &self,
        slot: u32,
        t: Fraction,
        floor_of: &dyn Fn(ColliderKey) -> Option<ColliderKey>,
    ) -> Option<ColliderKey> {
        let (store, now, height) = (self.store, self.places[slot].now, self.store[slot].height);
        let filter = self.def_and_filter(slot).1.height(Span::ENDLESS);
        let under = |visit: &mut dyn FnMut(ColliderKey, i64)| {
            let mut offer = |found: Candidate| {
                if is_level_with(store.height_of(found.key), height)
                    && let Some(shared) = found.shape.bounds.intersection(now)
                    && store[slot].silhouette_at(now).overlaps(&found.shape)
                {
                    visit(found.key, shared.size_units().x * shared.size_units().y);
                }
            };
            self.motions
                .search_scenery(store, &now, filter, |found| offer(self.motions.at(found, t)));
            self.places.search(store, &now, |other, bounds| {
                if store.is_blocked_at_some_height(slot, other) {
                    offer(store.candidate(other).moved(bounds.min - store[other].bounds().min));
                }
            });
        };
        let mut widest = None::<((Reverse<i64>, Option<Rank>, Rank), ColliderKey)>;
        under(&mut |key, _| {
            let (floor, mut area) = (floor_of(key), 0_i64);
            under(&mut |other, its| {
                area = area.saturating_add(its * i64::from(floor_of(other) == floor))
            });
            let claim = (Reverse(area), floor.map(|it| store.rank(it)), store.rank(key));
            widest = widest.into_iter().chain([(claim, key)]).min_by_key(|it| it.0);
        });
        let top = widest.map(|(_, key)| key).filter(|&key| floor_of(key).is_some());
        top.or_else(|| self.belt_round(slot, t))
    }

    fn belt_round(&self, slot: u32, t: Fraction) -> Option<ColliderKey> {
        let (store, now) = (self.store, self.places[slot].now);
        let middle = Bounds::spanning(
            now.min + now.middle_from(now.min),
            now.max + now.middle_from(now.max),
        );
        let (filter, mut first) =
            (Filter { groups: Groups::ALL, ..self.def_and_filter(slot).1 }, None);
        self.motions.search_scenery(store, &middle.padded(1), filter, |found| {
            if found.role == Role::Trigger
                && store.belt_of(found.key) != Units::ZERO
                && self.motions.at(found, t).shape.overlaps(&middle.padded(1))
            {
                first = first.into_iter().chain([found.key]).min_by_key(|&key| store.rank(key));
            }
        });
        first
    }
}

/// Whether `other` stands on top of the actor in `slot`, with some of its width.
pub(super) fn is_on_top(
    store: &Store,
    (slot, low): (u32, &Bounds),
    (other, high): (u32, &Bounds),
) -> bool {
    match store.def(&store[other]).map(|def| def.view) {
        Some(View::Top) => {
            is_level_with(store[slot].height, store[other].height)
                && store[other].silhouette_at(*high).meets(&store[slot].silhouette_at(*low))
                && store.is_blocked_at_some_height(other, slot)
        }
        _ => gap_under(store, (slot, low), (other, high)) == Some(0) && store.blocks(slot, other),
    }
}

/// Whether the top of `floor` is at the foot of `actor`.
pub(super) fn is_level_with(floor: Span, actor: Span) -> bool {
    floor.high == actor.low && floor.low < actor.high
}
