//! The loop of one move: cast until something is hit, slide along it, and repeat with what is left.

use alloc::vec::Vec;

use super::cast::{Landing, cast};
use super::contacts::add_contacts;
use super::depenetration::depenetrate;
use super::obstacle_cache::{ObstacleCache, ObstacleSource};
use super::plan::{MoveEnd, PlannedContact};
use super::strip::LastStrip;
use super::walk::Walked;
use crate::geometry::{Surface, View};
use crate::math::{Bounds, Direction, Directions, Frame, Units, scale};

/// A move in progress.
pub(super) struct Slider<'a, S: ObstacleSource> {
    pub(super) cache: ObstacleCache<'a, S>,
    /// The actor's top-left corner.
    pub(super) at: Units,
    /// The whole move. What is left of it always points this way.
    pub(super) whole: Units,
    pub(super) rest: Units,
    pub(super) nudge_left: i64,
    pub(super) blocked: Directions,
    /// Whether its floor moves with it, and so is not among the obstacles.
    pub(super) is_carried: bool,
    /// How far short of dropping off a ledge a walk stops, if it is to.
    pub(super) ledge_margin: Option<i64>,
    pub(super) at_ledge: bool,
    pub(super) last_strip: LastStrip,
    /// The normal of the first slanted wall or ceiling that it ran into.
    slant: Option<Units>,
    path: &'a mut Vec<Units>,
    contacts: Option<&'a mut Vec<PlannedContact<S::Key>>>,
}

impl<'a, S: ObstacleSource> Slider<'a, S> {
    #[inline]
    pub(super) fn new(
        cache: ObstacleCache<'a, S>,
        by: Units,
        path: &'a mut Vec<Units>,
        contacts: Option<&'a mut Vec<PlannedContact<S::Key>>>,
    ) -> Self {
        path.clear();
        let (at, nudge_left) = (cache.start.min, cache.def.nudge.into());
        Self {
            cache,
            at,
            whole: by,
            rest: by,
            nudge_left,
            blocked: Directions::NONE,
            is_carried: false,
            ledge_margin: None,
            at_ledge: false,
            last_strip: LastStrip::default(),
            slant: None,
            path,
            contacts,
        }
    }

    pub(super) fn run_from_free_place(&mut self) {
        self.cache.ahead(self.at, self.whole);
        self.travel();
    }

    /// For a cache that has looked [ahead](ObstacleCache::ahead).
    #[inline(never)]
    pub(super) fn run(&mut self, drops: bool) -> MoveEnd<S::Key> {
        let freed = if self.cache.around(self.at).is_free(self.at) {
            Some(self.at)
        } else {
            let most = self.cache.def.rescue.into();
            depenetrate(&mut self.cache, self.at, most)
        };
        self.at = freed.unwrap_or(self.at);
        self.cache.around(self.at);
        self.path.push(self.at);
        if freed.is_some() {
            if drops {
                self.cache.drop_through(self.at);
            }
            self.travel();
            self.cache.restore_dropped(self.at);
        }
        debug_assert!(
            freed.is_none() || self.cache.around(self.at).is_free(self.at),
            "a move ends inside no solid"
        );
        self.end(freed.is_none())
    }

    #[inline(always)]
    pub(super) fn end(&mut self, stuck: bool) -> MoveEnd<S::Key> {
        let nearby = self.cache.around(self.at);
        let (touching, floor) = nearby.probe(self.at).touching_and_floor(|it| nearby.rank(it));
        MoveEnd {
            bounds: Bounds::sized(self.at, nearby.size),
            touching,
            blocked: self.blocked,
            floor: floor.map(|(obstacle, normal)| (nearby.key(obstacle), normal.normalized())),
            slant: self.slant.map(Units::normalized),
            stuck,
            at_ledge: self.at_ledge,
        }
    }

    /// Collide and slide, until the move is spent or nothing gets it further.
    ///
    /// ```text
    ///      ┌──▶ walk along the floor ──── reached its goal or a wall ──▶ done
    ///      │      │ no floor, or it ended
    ///      │      ▼
    ///      │    slide along what the last cast hit ── nothing helps ───▶ stop
    ///      │      │
    ///      │      ▼
    ///      └─── cast what is left in a straight line ── hit nothing ───▶ done
    /// ```
    ///
    /// Most movers cap the turns of this loop. This one needs no cap, as it works in whole units. A walk
    /// or a slide takes at least one unit off `rest`, which never grows. Corner correction, a step up
    /// and leaving a notch spend none of it, but the first has a budget, and the others clear the way
    /// for the cast that follows. A cast that gets nowhere is allowed only once in a row: the next turn
    /// must slide, step one unit, or stop. At the very bottom of a wedge the cast can round back to where a
    /// slide began, so a slide that ends where the last one did ends the move.
    #[inline]
    fn travel(&mut self) {
        let can_walk = self.cache.def.view == View::Side && self.whole.y >= 0;
        let landing = if can_walk { Landing::OnFirstFloor } else { Landing::No };
        let (mut hit, mut cast_got_nowhere, mut slid_to) = (None, false, None);
        while self.rest != Units::ZERO {
            let from = self.at;
            match if can_walk { self.walk() } else { Walked::Nowhere } {
                Walked::ToTheEnd => return,
                Walked::OffAnEdge => {}
                Walked::Nowhere if hit.is_none() || self.deflect() => {}
                // Rounding can leave the actor where the face that it hit has just ended.
                Walked::Nowhere if !cast_got_nowhere => self.list_grazed(hit),
                Walked::Nowhere if self.step_one_unit() => {}
                Walked::Nowhere => return self.stop(),
            }
            if self.rest == Units::ZERO {
                return;
            } else if self.at != from && slid_to.replace(self.at) == Some(self.at) {
                return self.stop();
            }
            let end = cast(&mut self.cache, self.at, self.rest, landing);
            cast_got_nowhere = end.to == self.at;
            let lost = (self.at + self.rest) - (end.to + end.rest);
            (self.rest, hit) = (end.rest, end.hit);
            self.move_to(end.to);
            hit.inspect(|&(normal, _)| self.note_slant(normal));
            // Rounding may take something off the move, or leave nothing to press with, and then
            // no slide need follow to report the face.
            let cuts = |normal: &Units| {
                let (whole, rest) = (self.whole, self.rest);
                (normal.x * whole.x < 0 && (rest.x == 0 || lost.x * whole.x > 0))
                    || (normal.y * whole.y < 0 && (rest.y == 0 || lost.y * whole.y > 0))
            };
            if let Some(normal) = hit.map(|hit| hit.0).filter(cuts)
                && !self
                    .cache
                    .around(self.at)
                    .probe(self.at)
                    .is_at_riser(Direction::nearest(-normal))
            {
                self.note_blocked_by(normal);
            }
        }
    }

    /// Side view: one unit straight on, where the lattice leaves room that no face leads to.
    /// So a fall only ever stops on a floor.
    #[cold]
    fn step_one_unit(&mut self) -> bool {
        if self.cache.def.view == View::Top {
            return false;
        }
        let (at, nearby) = (self.at, self.cache.around(self.at));
        let straight =
            |by: Units| (by != Units::ZERO && nearby.can_step(at, by)).then_some(at + by);
        let vertically = match self.rest.y {
            1.. if nearby.probe(at).stands() => None,
            1.. => nearby.probe(at).slip(),
            y => straight(Units::new(0, y.signum())),
        };
        let (forward, vertical) =
            (Direction::horizontal(self.rest.x), Direction::vertical(self.rest.y));
        let (to, frame) = match (vertically, straight(Units::new(self.rest.x.signum(), 0))) {
            (Some(to), _) => (to, Frame::new(vertical, forward)),
            (None, Some(to)) => (to, Frame::new(forward, vertical)),
            (None, None) => return false,
        };
        let (wanted, gained) = (frame.enter(self.rest).y, frame.enter(to - at).y);
        self.spend(frame, 1);
        if wanted > 0 && gained < (wanted - frame.enter(self.rest).y).max(1) {
            self.blocked.insert_if(frame.below, true);
            self.list_contacts(frame.below);
        }
        self.move_to(to);
        true
    }

    fn stop(&mut self) {
        for direction in Direction::ALL {
            if direction.unit().dot(self.rest) > 0 {
                self.blocked.insert_if(direction, true);
                self.list_contacts(direction);
            }
        }
    }

    /// Takes `columns` off the part of the move that points ahead, and its share off the other.
    #[inline]
    pub(super) fn spend(&mut self, frame: Frame, columns: i64) {
        if columns == 0 {
            return;
        }
        let (rest, whole) = (frame.enter(self.rest), frame.enter(self.whole));
        let ahead = (rest.x - columns).max(0);
        let across = if ahead == 0 { 0 } else { scale(whole.y, ahead, whole.x) };
        self.rest = frame
            .leave(Units::new(ahead, if across.abs() < rest.y.abs() { across } else { rest.y }));
    }

    #[inline]
    pub(super) fn move_to(&mut self, to: Units) {
        if to != self.at {
            self.at = to;
            self.path.push(to);
            self.cache.around(to);
        }
    }

    /// Runs `trial` and takes back all that it did.
    pub(super) fn dry_run<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let (at, blocked, turns, contacts) =
            (self.at, self.blocked, self.path.len(), self.contacts.take());
        let result = trial(self);
        (self.at, self.blocked, self.contacts) = (at, blocked, contacts);
        self.path.truncate(turns);
        self.cache.around(at);
        result
    }

    /// Records that the move runs against a face, and which part of it gives way.
    pub(super) fn note_blocked_by(&mut self, normal: Units) {
        let (horizontal, vertical) =
            (Direction::horizontal(-normal.x), Direction::vertical(-normal.y));
        let surface = self.cache.def.slope_limit.classify(normal).1;
        let is_top_view = self.cache.def.view == View::Top;
        if normal.x != 0 && (is_top_view || surface == Surface::Wall) {
            self.blocked.insert_if(horizontal, normal.x * self.whole.x < 0);
            self.list_contacts(horizontal);
        }
        if normal.y != 0 && (is_top_view || surface != Surface::Wall) {
            self.blocked.insert_if(vertical, normal.y * self.whole.y < 0);
            self.list_contacts(vertical);
        }
    }

    pub(super) fn note_slant(&mut self, normal: Units) {
        let def = self.cache.def;
        let is_floor = def.view == View::Side && def.slope_limit.is_floor(normal);
        if normal.x != 0 && normal.y != 0 && !is_floor && normal.dot(self.whole) < 0 {
            self.slant.get_or_insert(normal);
        }
    }

    /// Lists a face that was hit but is no longer touched, unless its owner is listed.
    fn list_grazed(&mut self, hit: Option<(Units, S::Key)>) {
        let (Some(contacts), Some((normal, key))) = (&mut self.contacts, hit) else { return };
        if contacts.iter().all(|listed| listed.key != key) {
            contacts.push(PlannedContact::new(&self.cache.around(self.at), self.at, key, normal));
        }
    }

    /// Lists what is one unit toward `side`, if the game asked for contacts.
    #[inline]
    pub(super) fn list_contacts(&mut self, side: Direction) {
        self.list_contacts_at(self.at, side);
    }

    /// The same for a place one step on. A face that is followed from one end to the other is
    /// touched at neither.
    #[inline]
    pub(super) fn list_contacts_at(&mut self, place: Units, side: Direction) {
        if let Some(contacts) = &mut self.contacts {
            add_contacts(&self.cache.around(self.at), place, side, contacts, Some);
        }
    }
}
