//! Turns changes and moves into `Enter` and `Exit` events.
//!
//! Who overlaps what is never stored. It is worked out before and after a change, or along a
//! path, so it cannot go stale and a snapshot has nothing more to hold.

use alloc::vec::Vec;

use super::{Found, Motions, Order, Rank, Scene, Source, Waypoint, World};
use crate::grid::Probe;
use crate::index::Marks;
use crate::math::Fraction;
use crate::{Bounds, Cell, Event, Groups, Overlap};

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
enum Zone {
    /// Tiles that merge have no cell.
    Tiles {
        layer: u32,
        groups: Groups,
        tag: u64,
        cell: Option<Cell>,
    },
    Body(u32),
}

/// An actor and one collider that it senses.
#[derive(Clone, Copy, Debug)]
struct Sensed {
    pair: (Order, Zone),
    rank: Rank,
    overlap: Overlap,
}

/// When during one leg of a path an actor overlaps a piece.
#[derive(Clone, Copy, Debug)]
struct Stay {
    sensed: Sensed,
    enter: Fraction,
    exit: Fraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Out,
    In,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    sensed: Sensed,
    /// The leg of the path, and the moment within it.
    when: (usize, Fraction),
    way: Way,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    before: Vec<Sensed>,
    after: Vec<Sensed>,
    stays: Vec<Stay>,
    crossings: Vec<Crossing>,
}

impl World {
    /// Makes a change that takes no time, and queues the events that it causes.
    pub(crate) fn watch<T>(&mut self, watched: Watched, change: impl FnOnce(&mut Scene) -> T) -> T {
        let Scratch { before, after, crossings, .. } = &mut self.sensing;
        self.scene.list_overlaps(watched, before);
        let result = change(&mut self.scene);
        self.scene.list_overlaps(watched, after);
        for (these, those, way) in [(&*before, &*after, Way::Out), (&*after, &*before, Way::In)] {
            let changed = these
                .iter()
                .filter(|it| those.binary_search_by_key(&it.pair, |it| it.pair).is_err());
            crossings.extend(changed.map(|&sensed| Crossing {
                sensed,
                when: (0, Fraction::ZERO),
                way,
            }));
        }
        self.queue_crossings();
        result
    }

    /// Whether anything in the world senses, or is sensed by, the actor in `slot`.
    #[inline(always)]
    pub(crate) fn may_sense(&self, slot: u32) -> bool {
        let body = &self.scene.bodies[slot];
        let senses = self.scene.senses(body);
        body.enabled && (self.scene.may_have(senses) || self.scene.may_be_sensed(slot))
    }

    /// Whether any of that is in `area`.
    pub(crate) fn may_sense_in(&self, slot: u32, area: &Bounds) -> bool {
        let mut any = false;
        self.scene.search_sensed(area, slot, |_| any = true);
        self.scene.search_sensers(area, slot, |_, _| any = true);
        any
    }

    /// Queues the events of the last move, whose path is still in the scratch space.
    pub(crate) fn sense_move(&mut self, slot: u32) {
        let Scratch { stays, crossings, .. } = &mut self.sensing;
        let size = self.scene.bodies[slot].bounds().size_units();
        for (leg, ends) in self.motion.path.windows(2).enumerate() {
            let probe = Probe { start: Bounds::sized(ends[0], size), by: ends[1] - ends[0] };
            self.scene.list_stays(slot, &probe, stays);
            cross_borders(stays, leg, crossings);
        }
        self.queue_crossings();
    }

    /// Queues the events of one actor in a shift, by its motion relative to each thing it senses.
    pub(crate) fn sense_shift(&mut self, slot: u32, path: &[Waypoint], motions: &Motions) {
        let (scene, Scratch { stays, crossings, .. }) = (&self.scene, &mut self.sensing);
        let actor = &scene.bodies[slot];
        let Some(gait) = scene.gait(actor).filter(|gait| scene.may_have(gait.senses)) else {
            return;
        };
        let at = |corner| Bounds::sized(corner, actor.bounds().size_units());
        for (leg, ends) in path.windows(2).enumerate() {
            let area = at(ends[0].at).union(at(ends[1].at));
            stays.clear();
            motions.search(scene, &area, scene.filter_for(slot, gait.senses), |found| {
                let [from, to] =
                    [ends[0], ends[1]].map(|end| end.at - motions.until(found.source, end.t));
                if gait.is_triggered_by(found.groups) {
                    scene.add_stays(
                        slot,
                        found.source,
                        &found,
                        &Probe { start: at(from), by: to - from },
                        stays,
                    );
                }
            });
            cross_borders(stays, leg, crossings);
        }
        self.queue_crossings();
    }

    fn queue_crossings(&mut self) {
        let crossings = &mut self.sensing.crossings;
        crossings.sort_unstable_by_key(|it| (it.sensed.pair.0, it.when, it.way, it.sensed.rank));
        self.events.extend(crossings.drain(..).map(|it| match it.way {
            Way::Out => Event::Exit(it.sensed.overlap),
            Way::In => Event::Enter(it.sensed.overlap),
        }));
    }
}

/// Joins the stays of each pair, and notes where each run of them starts and ends.
fn cross_borders(stays: &mut [Stay], leg: usize, crossings: &mut Vec<Crossing>) {
    stays.sort_unstable_by_key(|it| (it.sensed.pair, it.enter, it.sensed.rank));
    let mut stays = stays.iter().peekable();
    while let Some(first) = stays.next() {
        let mut last = first;
        while let Some(next) =
            stays.next_if(|next| next.sensed.pair == first.sensed.pair && next.enter < last.exit)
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
            crossings.push(Crossing { sensed: last.sensed, when: (leg, last.exit), way: Way::Out });
        }
    }
}

impl Scene {
    /// Replaces `list` with the overlaps that stand, one for each pair, sorted by pair.
    fn list_overlaps(&self, watched: Watched, list: &mut Vec<Sensed>) {
        list.clear();
        match watched {
            Watched::Body(slot) if self.bodies[slot].enabled => {
                self.add_sensed_by(slot, list);
                let body = self.found(slot);
                self.search_sensers(&body.shape.bounds, slot, |actor, bounds| {
                    if body.shape.overlaps(bounds) {
                        list.push(self.sensed(actor, body.source));
                    }
                });
            }
            Watched::Body(_) => {}
            Watched::Area(area, groups) => {
                self.index.search(&area, Marks::sensers(groups), |actor| {
                    if self.bodies[actor].bounds().overlaps(&area) {
                        self.add_sensed_by(actor, list);
                    }
                })
            }
        }
        list.sort_unstable_by_key(|it| (it.pair, it.rank));
        list.dedup_by_key(|it| it.pair);
    }

    fn add_sensed_by(&self, actor: u32, list: &mut Vec<Sensed>) {
        let bounds = &self.bodies[actor].bounds();
        self.search_sensed(bounds, actor, |found| {
            if found.shape.overlaps(bounds) {
                list.push(self.sensed(actor, found.source));
            }
        });
    }

    /// Replaces `stays` with those of the body in `slot` as it moves.
    fn list_stays(&self, slot: u32, probe: &Probe, stays: &mut Vec<Stay>) {
        stays.clear();
        let area = probe.area();
        self.search_sensed(&area, slot, |found| {
            self.add_stays(slot, found.source, &found, probe, stays)
        });
        self.search_sensers(&area, slot, |actor, _| {
            self.add_stays(actor, Source::Body(slot), &self.found(actor), probe, stays)
        });
    }

    /// Adds when `actor` overlaps `sensed`, one of which is `still` while the other is the probe.
    fn add_stays(
        &self,
        actor: u32,
        sensed: Source,
        still: &Found,
        probe: &Probe,
        stays: &mut Vec<Stay>,
    ) {
        still.shape.pieces(&probe.area(), |piece| {
            if let Some(span) =
                piece.grown(probe.start.size_units()).pierced(probe.start.min, probe.by)
            {
                stays.push(Stay {
                    sensed: self.sensed(actor, sensed),
                    enter: span.enter,
                    exit: span.exit,
                });
            }
        });
    }

    /// Visits what acts as a trigger for the body in `slot` within `area`.
    #[inline]
    fn search_sensed(&self, area: &Bounds, slot: u32, mut visit: impl FnMut(Found)) {
        let Some(gait) = self.gait(&self.bodies[slot]) else { return };
        let filter = self.filter_for(slot, gait.senses);
        self.search(area, filter, |found| {
            if gait.is_triggered_by(found.groups) {
                visit(found);
            }
        });
    }

    /// Visits the actors near `area` for which the body in `slot` acts as a trigger.
    #[inline]
    fn search_sensers(&self, area: &Bounds, slot: u32, mut visit: impl FnMut(u32, &Bounds)) {
        let groups = self.bodies[slot].groups;
        self.index.search(area, Marks::sensers(groups), |other| {
            let actor = &self.bodies[other];
            if actor.bounds().overlaps(area)
                && self.gait(actor).is_some_and(|gait| gait.is_triggered_by(groups))
                && !self.pass_each_other(slot, other)
            {
                visit(other, &actor.bounds());
            }
        });
    }

    fn sensed(&self, actor: u32, source: Source) -> Sensed {
        let trigger = self.collider(source);
        let zone = match source {
            Source::Body(slot) => Zone::Body(slot),
            Source::Tile { layer, cell, tile, part } => {
                let each_cell = self.layers[layer].tiles.parts(tile)[part as usize].each_cell;
                Zone::Tiles {
                    layer,
                    groups: trigger.groups,
                    tag: trigger.tag,
                    cell: each_cell.then_some(cell),
                }
            }
        };
        let body = &self.bodies[actor];
        let overlap = Overlap { actor: self.id(actor), actor_tag: body.tag, trigger };
        Sensed { pair: (body.order, zone), rank: self.rank(source), overlap }
    }
}
