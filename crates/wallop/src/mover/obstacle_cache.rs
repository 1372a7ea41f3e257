//! The obstacles near an actor, fetched once for many tests and again as it moves on.
//!
//! A test needs a [`Window`], and only the cache hands one out, having made sure that it covers the
//! place in question. The window borrows the cache, so it cannot outlive the next fetch.

use alloc::vec::Vec;
use core::ops::Deref;

use super::Mover;
use super::definition::MoverDef;
use super::depenetration::deeper_part;
use super::mask_stairs::{Notch, Stairs};
use super::window::{Obstacle, Window};
use crate::geometry::{ShapeView, Silhouette, TopLine};
use crate::groups::Role;
use crate::math::{Bounds, Direction, UNITS_PER_PIXEL, Units, Vec2};

/// The most of a move that is fetched at once. It bounds the work of every test.
pub(super) const STRETCH: i64 = 64 * UNITS_PER_PIXEL;

/// Where a mover's obstacles come from. Whatever it gives blocks, so it does its own filtering.
pub(crate) trait ObstacleSource {
    /// Names an obstacle. The mover only hands it back.
    type Key: Copy + PartialEq;
    /// The lower wins a tie.
    type Rank: Copy + Ord;

    /// Visits at least the obstacles whose bounds overlap `area`.
    fn search(&self, area: &Bounds, visit: impl FnMut(Self::Key, Role, ShapeView));

    fn rank(&self, key: Self::Key) -> Self::Rank;

    /// The side that a one-way platform blocks from, if that is stated.
    fn facing(&self, key: Self::Key) -> Option<Direction>;

    /// Whether two obstacles that lie flush are more of the same solid, as tiles of one layer are.
    fn are_one_solid(a: Self::Key, b: Self::Key) -> bool;
}

#[derive(Clone, Debug)]
pub(super) struct CacheBuffers<K> {
    window: Window,
    /// By [`Obstacle::owner`].
    keys: Vec<K>,
    /// The one-way platforms that the actor is dropping through.
    dropped: Vec<TopLine>,
}

impl<K> CacheBuffers<K> {
    /// Whether what was last fetched for a box has a slanted or curved face.
    pub(super) fn has_slant(&self) -> bool {
        !self.window.is_upright && self.window.radius == 0
    }
}

impl<K> Default for CacheBuffers<K> {
    fn default() -> Self {
        Self { window: Window::default(), keys: Vec::new(), dropped: Vec::new() }
    }
}

pub(super) struct ObstacleCache<'a, S: ObstacleSource> {
    source: &'a S,
    pub(super) def: &'a MoverDef,
    /// The actor as the call began, in the window's frame.
    pub(super) start: Bounds,
    /// The extra margin that is fetched when the window moves.
    slack: i64,
    pub(super) notch: Notch,
    buffers: &'a mut CacheBuffers<S::Key>,
}

/// A window, with the owner of each obstacle in it.
pub(super) struct Nearby<'a, S: ObstacleSource> {
    pub(super) source: &'a S,
    buffers: &'a CacheBuffers<S::Key>,
}

impl<S: ObstacleSource> Nearby<'_, S> {
    #[inline]
    pub(super) fn key(&self, obstacle: &Obstacle) -> S::Key {
        self.buffers.keys[obstacle.owner as usize]
    }

    #[inline]
    pub(super) fn rank(&self, obstacle: &Obstacle) -> S::Rank {
        self.source.rank(self.key(obstacle))
    }

    /// What the actor stands on at `place`, where it is known to stand, and the normal there.
    #[inline(always)]
    pub(super) fn floor(&self, place: Units) -> Option<(S::Key, Vec2)> {
        let (obstacle, normal) = self.probe(place).floor(|obstacle| self.rank(obstacle))?;
        Some((self.key(obstacle), normal.normalized()))
    }
}

impl<S: ObstacleSource> Deref for Nearby<'_, S> {
    type Target = Window;

    #[inline(always)]
    fn deref(&self) -> &Window {
        &self.buffers.window
    }
}

impl<'a, S: ObstacleSource> ObstacleCache<'a, S> {
    #[inline]
    pub(super) fn new(mover: &Mover<'a, S>, buffers: &'a mut CacheBuffers<S::Key>) -> Self {
        let Mover { source, def, start } = *mover;
        buffers.dropped.clear();
        let start = def.frame().map_or(start, |frame| frame.enter_box(&start));
        buffers.window.begin(def, start.size_units(), def.is_round);
        Self { source, def, start, slack: 0, notch: Notch::Unseen, buffers }
    }

    /// What is near one place of the actor's corner.
    #[inline(always)]
    pub(super) fn around(&mut self, place: Units) -> Nearby<'_, S> {
        self.covering(Bounds::point(place))
    }

    /// What is near any of `places`.
    #[inline(always)]
    pub(super) fn covering(&mut self, places: Bounds) -> Nearby<'_, S> {
        if !self.buffers.window.places.encloses(&places) {
            self.fetch(places.padded(self.slack));
            // A short move can go far: up a high step, or down a shallow wall.
            self.slack = (2 * self.slack + 1).min(STRETCH);
        }
        Nearby { source: self.source, buffers: self.buffers }
    }

    /// Fetches what a move is likely to need, with room for a slope, so that most moves fetch once.
    #[inline]
    pub(super) fn ahead(&mut self, from: Units, by: Units) -> Nearby<'_, S> {
        let ahead = by.max(Units::splat(-STRETCH)).min(Units::splat(STRETCH));
        let (way, slope) = (Bounds::spanning(from, from + ahead), Units::new(0, ahead.x.abs()));
        self.slack = ahead.reach();
        self.fetch(way.union(Bounds::spanning(from - slope, from + slope)));
        Nearby { source: self.source, buffers: self.buffers }
    }

    /// What is near any of `places`, for the same actor at another size.
    pub(super) fn at_size(&mut self, size: Units, places: Bounds) -> Nearby<'_, S> {
        self.buffers.window.begin(self.def, size, self.def.is_round);
        self.fetch(places);
        Nearby { source: self.source, buffers: self.buffers }
    }

    /// Asks about what is near any of `places`, as a box would meet it.
    pub(super) fn for_a_box<T>(&mut self, places: Bounds, ask: impl FnOnce(&Nearby<S>) -> T) -> T {
        if !self.def.is_round {
            return ask(&self.covering(places));
        }
        self.buffers.window.begin(self.def, self.start.size_units(), false);
        let answer = ask(&self.covering(places));
        self.buffers.window.begin(self.def, self.start.size_units(), true);
        answer
    }

    /// How many whole units of a level or upright move are free.
    pub(super) fn free_run(&mut self, from: Units, by: Units) -> i64 {
        let nearby = self.covering(Bounds::spanning(from, from + by));
        let first = nearby.hits(from, by).map(|(_, interval)| interval.enter).min();
        first.map_or(by.reach(), |t| t.floor_of(by.reach()))
    }

    /// Replaces the window with one for exactly `places`.
    pub(super) fn fetch(&mut self, places: Bounds) {
        let CacheBuffers { window, keys, dropped } = &mut *self.buffers;
        let area = window.move_to(places);
        let bounds = window.frame.map_or(self.start, |frame| frame.leave_box(&self.start));
        let start = Silhouette { bounds, is_round: self.def.is_round };
        keys.clear();
        self.source.search(
            &area,
            #[inline(always)]
            |key, role, shape| {
                let owner = keys.len() as u32;
                keys.push(key);
                if role == Role::Plank {
                    window.add_one_way(owner, self.source.facing(key), &shape, &area);
                } else if role == Role::Actor && start.meets(&shape.silhouette()) {
                    let part = deeper_part(shape.bounds, &start.bounds, self.def.down);
                    let part = part.map(|bounds| Silhouette { bounds, is_round: false }.view());
                    part.inspect(|part| window.add_solid(owner, part, &area));
                } else {
                    window.add_solid(owner, &shape, &area);
                }
                if shape.is_mask_or_compound() {
                    let stairs =
                        Stairs { owner, role, step: self.def.step.into(), start: self.start };
                    stairs.add_chords(&shape, &area, window, &mut self.notch);
                }
            },
        );
        // The tiles of one layer come in a fixed order, but layers and bodies do not.
        if keys.array_windows().any(|&[a, b]| !S::are_one_solid(a, b)) {
            window.sort_by_owner(|owner| self.source.rank(keys[owner as usize]));
        }
        if !window.is_upright {
            window.join_one_way_platforms();
        }
        if !dropped.is_empty() {
            window.remove_one_way(dropped);
        }
    }

    /// Leaves out, from now on, the one-way platforms that hold the actor up at `place`, and those in
    /// line with them.
    pub(super) fn drop_through(&mut self, place: Units) {
        self.around(place);
        let CacheBuffers { window, dropped, .. } = &mut *self.buffers;
        let under = window.hits(place, Direction::Down.unit());
        dropped.extend(under.filter_map(|(it, _)| window.line_of(it)));
        window.remove_one_way(dropped);
    }

    /// Takes back [`drop_through`](Self::drop_through).
    pub(super) fn restore_dropped(&mut self, place: Units) {
        if !self.buffers.dropped.is_empty() {
            self.buffers.dropped.clear();
            self.fetch(Bounds::point(place));
        }
    }
}
