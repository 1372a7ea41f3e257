//! Finds the `Enter` and `Exit` events of changes and moves. Other engines call triggers sensors.
//!
//! Who overlaps what is never stored. It is worked out before and after a change, or along a
//! path, so it cannot go stale and a snapshot has nothing more to hold.

mod sensed;
mod sensors;
mod zones;

use alloc::vec::Vec;

pub(crate) use sensed::{MoveArea, Watched, may_cross, may_cross_tiles_or_sensers, may_sense};
use sensed::{
    Sensed, Stay, add_stays, add_turning_stays, kind_of, list_overlaps, list_stays, sensed,
};
use zones::ZoneCache;

use super::events::Event;
use super::height::Heights;
use super::motions::{Motions, Waypoint};
use crate::height::{Span, time_of_overlap};
use crate::math::{Bounds, Fraction, SweptAabb, Units};
use crate::store::{Cell, ColliderKey, Store, Tile};

/// One cell of a layer, going from the first of `tiles` to the second.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileEdit {
    pub(super) layer: u32,
    pub(super) cell: Cell,
    pub(super) tiles: [Option<Tile>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Out,
    In,
}

/// An event that is yet to be put in order.
#[derive(Clone, Copy, Debug)]
struct Crossing {
    sensed: Sensed,
    /// The leg of the path, and the moment within it.
    when: (usize, Fraction),
    way: Way,
}

/// Collects the crossings of one change, until they are [taken](Self::take_events).
#[derive(Debug, Default)]
pub(super) struct Triggers {
    before: Vec<Sensed>,
    after: Vec<Sensed>,
    stays: Vec<Stay>,
    crossings: Vec<Crossing>,
    pub(super) zones: ZoneCache,
}

impl Triggers {
    pub(super) fn look_before(&mut self, store: &Store, watched: Watched) {
        list_overlaps(store, watched, &mut self.before);
    }

    pub(super) fn look_after(&mut self, store: &Store, watched: Watched) {
        let Self { before, after, zones, .. } = self;
        list_overlaps(store, watched, after);
        if !before.is_empty() || !after.is_empty() {
            zones.merge(store, &mut [before, after]);
            self.compare(false);
        }
    }

    /// Returns what the edit can affect, which is the whole layer if it may split or join zones.
    pub(super) fn look_before_tile_edit(&mut self, store: &Store, edit: TileEdit) -> Watched {
        let tiles = &store.layers()[edit.layer].tiles;
        let mut area = tiles.room_at(edit.cell);
        if self.zones.may_reshape(store, edit) {
            area = tiles.bounds().map_or(area, |all| all.union(area));
        }
        let watched = Watched::Area(area, tiles.groups);
        self.look_before(store, watched);
        self.zones.merge(store, &mut [&mut self.before]);
        watched
    }

    pub(super) fn look_after_tile_edit(&mut self, store: &Store, edit: TileEdit, watched: Watched) {
        self.zones.note_edit(store, edit);
        list_overlaps(store, watched, &mut self.after);
        self.zones.merge(store, &mut [&mut self.after]);
        self.compare(true);
    }

    /// For the actor in `slot`, as its corner follows `path`.
    pub(super) fn cross_along(&mut self, store: &Store, slot: u32, path: &[Units]) {
        let size = store[slot].bounds().size_units();
        for (leg, ends) in path.windows(2).enumerate() {
            let swept = SweptAabb { start: Bounds::sized(ends[0], size), by: ends[1] - ends[0] };
            list_stays(store, slot, &swept, &mut self.stays);
            self.cross_borders(store, leg);
        }
    }

    /// For one actor in a shift, by its motion relative to each thing that it senses.
    pub(super) fn cross_in_shift(
        &mut self,
        store: &Store,
        slot: u32,
        path: &[Waypoint],
        motions: &Motions,
    ) {
        let actor = &store[slot];
        let Some(def) = store.def(actor).filter(|def| store.may_have(def.senses)) else { return };
        let at = |corner| Bounds::sized(corner, actor.bounds().size_units());
        for (leg, ends) in path.windows(2).enumerate() {
            let area = at(ends[0].at).union(at(ends[1].at));
            self.stays.clear();
            motions.search(store, &area, store.filter_for(slot, def.senses), |found| {
                if !def.is_triggered_by(found.groups) {
                    return;
                }
                let movable = found.key.movable();
                let [from, to] =
                    [ends[0], ends[1]].map(|end| end.at - motions.until(movable, end.t));
                let swept = SweptAabb { start: at(from), by: to - from };
                match motions.turn(movable) {
                    Some(turn) => add_turning_stays(
                        store,
                        slot,
                        turn,
                        [ends[0].t, ends[1].t],
                        &swept,
                        &mut self.stays,
                    ),
                    None => add_stays(store, slot, found.key, &found, &swept, &mut self.stays),
                }
            });
            self.cross_borders(store, leg);
        }
    }

    /// For the triggers that sense scenery, in a shift.
    pub(super) fn cross_sensors(&mut self, store: &Store, motions: &Motions) {
        self.stays.clear();
        sensors::add_stays(store, motions, &mut self.stays);
        self.cross_borders(store, 0);
    }

    /// For one actor, as every body goes steadily from its span of height to the one in `heights`.
    pub(super) fn cross_in_height(&mut self, store: &Store, slot: u32, heights: &Heights) {
        let actor = &store[slot];
        let Some(def) = store.def(actor) else { return };
        let path = |key| [store.height_of(key), heights.of(store, key)];
        let filter = store.filter_for(slot, def.senses).height(Span::ENDLESS);
        self.stays.clear();
        store.search(&actor.bounds(), filter, |found| {
            if def.is_triggered_by(found.groups)
                && let Some([enter, exit]) =
                    time_of_overlap(path(ColliderKey::Body(slot)), path(found.key))
                && actor.silhouette().overlaps(&found.shape)
            {
                self.stays.push(Stay { sensed: sensed(store, slot, found.key), enter, exit });
            }
        });
        self.cross_borders(store, 0);
    }

    #[inline]
    pub(super) fn has_crossings(&self) -> bool {
        !self.crossings.is_empty()
    }

    /// By actor, and then in the order in which they happened.
    pub(super) fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.crossings
            .sort_unstable_by_key(|it| (it.sensed.pair.0, it.when, it.way, it.sensed.rank));
        self.crossings.drain(..).map(|it| match it.way {
            Way::Out => Event::Exit(it.sensed.overlap),
            Way::In => Event::Enter(it.sensed.overlap),
        })
    }

    /// Notes the pairs that stand only before a change, or only after it.
    ///
    /// An edit may change which cell a zone goes by, but never takes an actor from one zone to
    /// another of the same kind. So there, only a change in how many it is in counts.
    fn compare(&mut self, is_edit: bool) {
        let Self { before, after, crossings, .. } = self;
        for list in [&mut *before, &mut *after] {
            list.sort_unstable_by_key(|it| (it.pair, it.rank));
            list.dedup_by_key(|it| it.pair);
        }
        for (these, those, way) in [(&*before, &*after, Way::Out), (&*after, &*before, Way::In)] {
            for these in these.chunk_by(|a, b| kind_of(a.pair) == kind_of(b.pair)) {
                let kind = kind_of(these[0].pair);
                let those = &those[those.partition_point(|it| kind_of(it.pair) < kind)..];
                let those = &those[..those.partition_point(|it| kind_of(it.pair) == kind)];
                let most = these.len().saturating_sub(if is_edit { those.len() } else { 0 });
                let changed = these
                    .iter()
                    .rev()
                    .filter(|it| those.binary_search_by_key(&it.pair, |it| it.pair).is_err());
                let when = (0, Fraction::ZERO);
                crossings.extend(changed.take(most).map(|&sensed| Crossing { sensed, when, way }));
            }
        }
    }

    /// Joins the stays of each pair, and notes where each run of them starts and ends.
    fn cross_borders(&mut self, store: &Store, leg: usize) {
        let Self { stays, crossings, zones, .. } = self;
        zones.merge(store, &mut [stays]);
        stays.sort_unstable_by_key(|it| (it.sensed.pair, it.enter, it.sensed.rank));
        let mut stays = stays.iter().peekable();
        while let Some(first) = stays.next() {
            let mut last = first;
            while let Some(next) = stays
                .next_if(|next| next.sensed.pair == first.sensed.pair && next.enter < last.exit)
            {
                if next.exit > last.exit {
                    last = next;
                }
            }
            if first.enter >= Fraction::ZERO {
                crossings.push(Crossing {
                    sensed: first.sensed,
                    when: (leg, first.enter),
                    way: Way::In,
                });
            }
            if last.exit <= Fraction::ONE {
                crossings.push(Crossing {
                    sensed: last.sensed,
                    when: (leg, last.exit),
                    way: Way::Out,
                });
            }
        }
    }
}
