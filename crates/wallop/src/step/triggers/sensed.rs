//! What an actor senses: where it stands, and along a line.

use alloc::vec::Vec;

use super::sensors;
use crate::geometry::{Interval, ShapeView, Silhouette};
use crate::groups::Groups;
use crate::math::{Bounds, Fraction, SweptAabb, Units};
use crate::spatial::SearchMask;
use crate::step::events::Overlap;
use crate::step::turn::Turn;
use crate::store::{Candidate, Cell, ColliderKey, Material, Order, Rank, Store, StoredBody};

/// What a change can affect.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Watched {
    /// What this body senses, and whoever senses it.
    Body(u32),
    /// What the actors in an area that sense these groups sense.
    Area(Bounds, Groups),
}

/// What is entered and left as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    /// Tiles that merge. Each goes by its own cell until `ZoneCache::merge` has seen it.
    Merged {
        layer: u32,
        material: Material,
        first: Cell,
    },
    Cell {
        layer: u32,
        groups: Groups,
        tag: u64,
        cell: Cell,
    },
    Body(u32),
}

/// An actor and one collider that it senses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sensed {
    pub(super) pair: (Order, Zone),
    pub(super) rank: Rank,
    pub(super) overlap: Overlap,
}

/// When during one leg of a path an actor overlaps a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    pub(super) sensed: Sensed,
    pub(super) enter: Fraction,
    pub(super) exit: Fraction,
}

impl AsMut<Sensed> for Sensed {
    fn as_mut(&mut self) -> &mut Sensed {
        self
    }
}

impl AsMut<Sensed> for Stay {
    fn as_mut(&mut self) -> &mut Sensed {
        &mut self.sensed
    }
}

/// What a pair has in common with the actor's other zones of the same layer and material.
pub(super) fn kind_of((actor, mut zone): (Order, Zone)) -> (Order, Zone) {
    if let Zone::Merged { first, .. } = &mut zone {
        *first = Cell::default();
    }
    (actor, zone)
}

/// Whether anything in the world senses, or is sensed by, the actor in `slot`.
#[inline(always)]
pub(crate) fn may_sense(store: &Store, slot: u32) -> bool {
    let body = &store[slot];
    let senses = store.senses(body);
    body.enabled && (store.may_have(senses) || store.may_be_sensed(slot))
}

/// Where an actor may be during a move: anywhere in the box round two of its places.
pub(crate) struct MoveArea {
    area: Bounds,
    /// What it covers at every such place. Its sides are the wrong way round if the places are far apart.
    core: Bounds,
    is_round: bool,
}

impl MoveArea {
    #[inline(always)]
    pub(crate) fn of(actor: &StoredBody, [from, to]: [Units; 2]) -> Self {
        let (size, Bounds { min, max }) = (actor.bounds().size_units(), Bounds::spanning(from, to));
        let [area, core] = [Bounds { min, max: max + size }, Bounds { min: max, max: min + size }];
        Self { area, core, is_round: actor.is_round() }
    }

    /// Whether it may enter or leave `other`. It cannot leave what it overlaps at every place.
    #[inline(always)]
    pub(crate) fn may_cross(&self, other: &ShapeView) -> bool {
        let is_near = other.bounds.overlaps(&self.area) & self.moves();
        if !other.is_box() {
            return is_near && self.may_cross_outline(other);
        }
        let overlaps_throughout = match self.is_round {
            true => other.bounds.encloses(&self.area),
            false => other.bounds.overlaps(&self.core),
        };
        is_near & !overlaps_throughout
    }

    #[inline(never)]
    fn may_cross_outline(&self, other: &ShapeView) -> bool {
        let Units { x, y } = self.core.size_units();
        let has_core = !self.is_round && x > 0 && y > 0;
        !(has_core && other.overlaps(&self.core)) && other.overlaps(&self.area)
    }

    #[inline(always)]
    fn moves(&self) -> bool {
        self.area.min != self.core.min
    }
}

/// Whether it may enter or leave anything, or be entered or left, while its corner keeps to `places`.
#[inline(never)]
pub(crate) fn may_cross(store: &Store, slot: u32, places: Bounds) -> bool {
    let (passage, mut any) = (MoveArea::of(&store[slot], [places.min, places.max]), false);
    if let Some(def) = store.def(&store[slot]).filter(|_| passage.moves()) {
        store.search_bodies(&passage.area, store.filter_for(slot, def.senses), |other| {
            let found = store.candidate(other);
            any |= def.is_triggered_by(found.groups) & passage.may_cross(&found.shape);
        });
    }
    any || may_cross_tiles_or_sensers(store, slot, &passage)
}

/// The same, leaving out the bodies that it senses.
#[inline(never)]
pub(crate) fn may_cross_tiles_or_sensers(store: &Store, slot: u32, passage: &MoveArea) -> bool {
    let Some(def) = store.def(&store[slot]).filter(|_| passage.moves()) else { return false };
    let mut any = false;
    store.search_tiles(&passage.area, store.filter_for(slot, def.senses), &mut |found| {
        any |= def.is_triggered_by(found.groups) & passage.may_cross(&found.shape);
    });
    search_sensers(store, &passage.area, slot, |_, other| any |= passage.may_cross(&other.view()));
    any
}

/// Replaces `list` with the overlaps that stand.
pub(super) fn list_overlaps(store: &Store, watched: Watched, list: &mut Vec<Sensed>) {
    list.clear();
    sensors::add_overlaps(store, watched, list);
    match watched {
        Watched::Body(slot) if store[slot].enabled => {
            add_sensed_by(store, slot, list);
            let body = store.candidate(slot);
            search_sensers(store, &body.shape.bounds, slot, |actor, its| {
                if its.overlaps(&body.shape) {
                    list.push(sensed(store, actor, body.key));
                }
            });
        }
        Watched::Body(_) => {}
        Watched::Area(area, groups) => {
            store.grid().search(&area, SearchMask::sensers(groups), |actor| {
                if store[actor].bounds().overlaps(&area) {
                    add_sensed_by(store, actor, list);
                }
            })
        }
    }
}

fn add_sensed_by(store: &Store, actor: u32, list: &mut Vec<Sensed>) {
    let bounds = &store[actor].bounds();
    search_sensed(store, bounds, actor, |found| {
        if store[actor].silhouette().overlaps(&found.shape) {
            list.push(sensed(store, actor, found.key));
        }
    });
}

/// Replaces `stays` with those of the body in `slot` as it moves.
pub(super) fn list_stays(store: &Store, slot: u32, swept: &SweptAabb, stays: &mut Vec<Stay>) {
    stays.clear();
    let area = swept.area();
    let passage = MoveArea::of(&store[slot], [swept.start.min, swept.start.min + swept.by]);
    search_sensed(store, &area, slot, |found| {
        // A tile's stay may bridge those of others in its zone.
        if matches!(found.key, ColliderKey::Tile { .. }) || passage.may_cross(&found.shape) {
            add_stays(store, slot, found.key, &found, swept, stays)
        }
    });
    search_sensers(store, &area, slot, |actor, _| {
        add_stays(store, actor, ColliderKey::Body(slot), &store.candidate(actor), swept, stays)
    });
}

/// Adds when `actor` overlaps `trigger`, one of which is `still` while the other is swept.
pub(super) fn add_stays(
    store: &Store,
    actor: u32,
    trigger: ColliderKey,
    still: &Candidate,
    swept: &SweptAabb,
    stays: &mut Vec<Stay>,
) {
    let moving = match trigger {
        ColliderKey::Body(slot) if still.key != trigger => slot,
        _ => actor,
    };
    let outline = store[moving].silhouette_at(swept.start);
    still.shape.pieces(&swept.area(), |piece| {
        outline.grow(piece, |grown| {
            if let Some(Interval { enter, exit, .. }) = grown.pierced(swept.start.min, swept.by) {
                stays.push(Stay { sensed: sensed(store, actor, trigger), enter, exit });
            }
        });
    });
}

/// Adds when `actor` overlaps a trigger that turns, on a leg between two `moments` of a shift. It looks at
/// each pose in turn. `swept` is relative to the rest of the trigger's motion.
pub(super) fn add_turning_stays(
    store: &Store,
    actor: u32,
    turn: &Turn,
    moments: [Fraction; 2],
    swept: &SweptAabb,
    stays: &mut Vec<Stay>,
) {
    let [first, last] = moments.map(|t| t.floor_of(turn.steps()));
    let (size, travel) = (swept.start.size_units(), swept.by.reach() as u64);
    let steps =
        (last - first).max((2 * travel).div_ceil(size.x.min(size.y) as u64).clamp(1, 256) as i64);
    let overlaps = |t: Fraction| {
        let pose = turn.pose(Fraction::new(first + t.floor_of(last - first), turn.steps()));
        store[actor]
            .silhouette_at(swept.start.moved(t.of(swept.by)))
            .overlaps(&pose.view(Units::ZERO))
    };
    add_sampled_stays(sensed(store, actor, ColliderKey::Body(turn.slot)), steps, overlaps, stays);
}

/// Adds the stays of a pair that `overlaps` at some of the moments that cut a leg into even `steps`.
pub(super) fn add_sampled_stays(
    sensed: Sensed,
    steps: i64,
    overlaps: impl Fn(Fraction) -> bool,
    stays: &mut Vec<Stay>,
) {
    let mut entered = overlaps(Fraction::ZERO).then_some(Fraction::BEFORE);
    for t in (1..=steps).map(|step| Fraction::new(step, steps)) {
        match (entered, overlaps(t)) {
            (None, true) => entered = Some(t),
            (Some(enter), false) => {
                stays.push(Stay { sensed, enter, exit: t });
                entered = None;
            }
            _ => {}
        }
    }
    stays.extend(entered.map(|enter| Stay { sensed, enter, exit: Fraction::AFTER }));
}

/// Visits what acts as a trigger for the body in `slot` within `area`.
#[inline]
fn search_sensed(store: &Store, area: &Bounds, slot: u32, mut visit: impl FnMut(Candidate)) {
    let Some(def) = store.def(&store[slot]) else { return };
    let filter = store.filter_for(slot, def.senses);
    store.search(area, filter, |found| {
        if def.is_triggered_by(found.groups) {
            visit(found);
        }
    });
}

/// Visits the actors near `area` for which the body in `slot` acts as a trigger.
#[inline]
fn search_sensers(store: &Store, area: &Bounds, slot: u32, mut visit: impl FnMut(u32, Silhouette)) {
    let groups = store[slot].groups;
    store.grid().search(area, SearchMask::sensers(groups), |other| {
        let actor = &store[other];
        if actor.bounds().overlaps(area)
            && store.def(actor).is_some_and(|def| def.is_triggered_by(groups))
            && !store.pass_each_other(slot, other)
        {
            visit(other, actor.silhouette());
        }
    });
}

pub(super) fn sensed(store: &Store, actor: u32, key: ColliderKey) -> Sensed {
    let trigger = store.collider(key);
    let zone = match key {
        ColliderKey::Body(slot) => Zone::Body(slot),
        ColliderKey::Tile { layer, cell, tile, part } => {
            match store.layers()[layer].tiles.parts(tile)[part as usize].material() {
                Some(material) => Zone::Merged { layer, material, first: cell },
                None => Zone::Cell { layer, groups: trigger.groups, tag: trigger.tag, cell },
            }
        }
    };
    let body = &store[actor];
    let overlap = Overlap { actor: store.id(actor), actor_tag: body.tag, trigger };
    Sensed { pair: (body.order, zone), rank: store.rank(key), overlap }
}
