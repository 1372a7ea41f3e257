//! One move, from its start to its report.

use alloc::vec::Vec;

use super::slide::Step;
use super::terrain::{STRETCH, Terrain};
use super::walk::Walked;
use crate::math::{Fraction, Frame, scale};
use crate::world::Source;
use crate::{Bounds, Contact, Direction, Directions, Moved, Surface, Units, View};

pub(super) struct Mover<'a> {
    pub(super) terrain: Terrain<'a>,
    /// The actor's top-left corner. It is always in the terrain's window.
    pub(super) at: Units,
    /// The whole move. What is left of it always points this way.
    pub(super) whole: Units,
    pub(super) rest: Units,
    pub(super) nudge_left: i64,
    pub(super) blocked: Directions,
    /// Whether its floor moves with it, and so is not in the terrain.
    pub(super) is_carried: bool,
    /// How far short of dropping off a ledge a walk stops, if it is to.
    pub(super) ledge_margin: Option<i64>,
    pub(super) at_ledge: bool,
    path: &'a mut Vec<Units>,
    contacts: Option<&'a mut Vec<Contact>>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub(super) fn new(
        terrain: Terrain<'a>,
        by: Units,
        path: &'a mut Vec<Units>,
        mut contacts: Option<&'a mut Vec<Contact>>,
    ) -> Self {
        path.clear();
        if let Some(contacts) = &mut contacts {
            contacts.clear();
        }
        let (at, nudge_left) = (terrain.start.min, terrain.gait.nudge.into());
        Self {
            terrain,
            at,
            whole: by,
            rest: by,
            nudge_left,
            blocked: Directions::NONE,
            is_carried: false,
            ledge_margin: None,
            at_ledge: false,
            path,
            contacts,
        }
    }

    #[inline]
    fn look_round(&mut self) {
        let ahead = self.whole.max(Units::splat(-STRETCH)).min(Units::splat(STRETCH));
        self.terrain.slack = ahead.reach();
        // With room for a slope, so that most moves gather once.
        let slope = Units::new(0, ahead.x.abs());
        let way = Bounds::spanning(self.at, self.at + ahead);
        self.terrain.gather(way.union(Bounds::spanning(self.at - slope, self.at + slope)));
    }

    /// Makes the move from a place that is known to be free.
    pub(super) fn run_unreported(&mut self) {
        self.look_round();
        self.travel();
    }

    #[inline]
    pub(super) fn run(&mut self, drop: bool) -> Moved {
        self.look_round();
        let is_plain = !drop && self.contacts.is_none() && self.ledge_margin.is_none();
        if is_plain && let Some(moved) = self.terrain.stroll(self.at, self.whole) {
            self.path.push(self.at);
            self.go(moved.bounds.min);
            return moved;
        }
        let freed = if self.terrain.is_free(self.at) {
            Some(self.at)
        } else {
            self.terrain.rescue(self.at)
        };
        self.at = freed.unwrap_or(self.at);
        self.terrain.cover(self.at);
        self.path.push(self.at);
        if freed.is_some() {
            if drop {
                self.terrain.drop_through(self.at);
            }
            self.travel();
            self.terrain.restore_dropped(self.at);
        }
        let touching = self.terrain.touching(self.at);
        Moved {
            bounds: Bounds::sized(self.at, self.terrain.size),
            touching,
            blocked: self.blocked,
            floor: if touching.floor() { self.terrain.floor(self.at) } else { None },
            stuck: freed.is_none(),
            at_ledge: self.at_ledge,
        }
    }

    /// Walks where there is a floor, flies where there is none, and slides where that meets
    /// something, until the move is spent or nothing gets it further.
    #[inline]
    fn travel(&mut self) {
        let can_walk = self.terrain.gait.view == View::Side && self.whole.y >= 0;
        let (mut met, mut flew_nowhere) = (None, false);
        while self.rest != Units::ZERO {
            match if can_walk { self.walk() } else { Walked::Nowhere } {
                Walked::ToTheEnd => return,
                Walked::OffAnEdge => {}
                Walked::Nowhere if met.is_none() || self.deflect() => {}
                // Rounding can leave the actor where the face that it met has just ended.
                Walked::Nowhere if !flew_nowhere => self.note_glance(met),
                Walked::Nowhere if self.inch() => {}
                Walked::Nowhere => return self.stop(),
            }
            if self.rest == Units::ZERO {
                return;
            }
            let flight = self.terrain.fly(self.at, self.rest, can_walk);
            flew_nowhere = flight.to == self.at;
            let lost = (self.at + self.rest) - (flight.to + flight.rest);
            (self.rest, met) = (flight.rest, flight.met);
            self.go(flight.to);
            // Rounding may take something off the move, or leave nothing to press with, and then
            // no slide need follow to report the face.
            let cuts = |normal: &Units| {
                let (whole, rest) = (self.whole, self.rest);
                (normal.x * whole.x < 0 && (rest.x == 0 || lost.x * whole.x > 0))
                    || (normal.y * whole.y < 0 && (rest.y == 0 || lost.y * whole.y > 0))
            };
            if let Some(normal) = met.map(|met| met.0).filter(cuts) {
                self.press(normal);
            }
        }
    }

    /// Slides along whatever a flight has met. Returns whether the actor got anywhere.
    fn deflect(&mut self) -> bool {
        if self.terrain.gait.view == View::Top {
            return self.ease() || self.slide_from_above();
        }
        let (heading, limit) = (self.rest, self.terrain.gait.slope_limit);
        let (forward, vertical) =
            (Direction::horizontal(heading.x), Direction::vertical(heading.y));
        let is_wall = |normal: Units| normal.dot(heading) < 0 && !limit.is_gentle(normal);
        let is_level = |normal: Units| normal.dot(heading) < 0 && limit.is_gentle(normal);
        // Walls come first, so a rising actor goes up beside a bare corner.
        self.nudge()
            || self.slide_and_spend(Frame::new(vertical, forward), is_wall)
            || self.slide_and_spend(Frame::new(vertical, forward.opposite()), is_wall)
            || (self.whole.y < 0
                && self.slide_and_spend(Frame::new(forward, Direction::Down), is_level))
            || self.slide_and_spend(Frame::new(forward, Direction::Up), is_level)
    }

    /// Side view: the part of the move that points ahead is kept in full.
    fn slide_and_spend(&mut self, frame: Frame, follows: impl Fn(Units) -> bool) -> bool {
        let columns = self.slide(frame, frame.enter(self.rest).x, follows);
        self.spend(frame, columns);
        columns > 0
    }

    /// Top view: the rest of the move is projected onto the face along which it gets furthest.
    fn slide_from_above(&mut self) -> bool {
        let heading = self.rest;
        let tangent = |frame: Frame, normal: Units| {
            let normal = frame.enter(normal);
            Units::new(-normal.y, normal.x)
        };
        let leads_on = |frame: Frame, normal: Units| {
            let tangent = tangent(frame, normal);
            let is_gentle = tangent.y.abs() < tangent.x + i64::from(frame.ahead.is_horizontal());
            is_gentle && normal.dot(heading) < 0 && tangent.dot(frame.enter(heading)) > 0
        };
        let mut best = None;
        let mut best_gain = 0.0;
        // Those that go along x come first, and so win a tie.
        for frame in Frame::all() {
            let Some(step) =
                self.terrain.step_along(frame, self.at, |normal| leads_on(frame, normal))
            else {
                continue;
            };
            let tangent = tangent(frame, step.face.normal);
            let gain = tangent.dot(frame.enter(heading));
            if gain as f64 / tangent.length() > best_gain {
                best_gain = gain as f64 / tangent.length();
                best = Some((
                    frame,
                    step.face,
                    Fraction::new(tangent.x, tangent.dot(tangent)).round_of(gain),
                ));
            }
        }
        let Some((frame, face, budget)) = best.filter(|&(.., budget)| budget > 0) else {
            return false;
        };
        // A curve is projected onto afresh every three degrees or so.
        let is_curve = face.ground.line.is_none();
        let is_same_face = |normal: Units| {
            let tolerance = if is_curve { normal.dot(face.normal) / 20 } else { 0 };
            normal.cross(face.normal).abs() <= tolerance && leads_on(frame, normal)
        };
        let columns = self.slide(frame, budget, is_same_face);
        self.rest = Units::new(
            scale(heading.x, budget - columns, budget),
            scale(heading.y, budget - columns, budget),
        );
        columns > 0
    }

    /// Follows the surface for up to `budget` columns, and returns how many it went.
    fn slide(&mut self, frame: Frame, budget: i64, follows: impl Fn(Units) -> bool) -> i64 {
        let first = frame.enter(self.at).x;
        let mut columns = 0;
        while columns < budget
            && let Some(step) = self.terrain.step_along(frame, self.at, &follows)
            && !self.overshoots_corner(frame, &step)
        {
            let to = self.terrain.coast(frame, &step, budget - columns - 1, &follows);
            self.press(step.face.normal);
            self.note_at(step.to, frame.below);
            self.go(to);
            self.note(frame.below);
            columns = frame.enter(to).x - first;
            // The surface has ended, even if another begins here: a slot of just the actor's size.
            if self.terrain.meetings(to, frame.below.unit()).next().is_none() {
                break;
            }
        }
        columns
    }

    /// Top view: whether a step gains nothing and ends on a face that would only lead back.
    fn overshoots_corner(&self, frame: Frame, step: &Step) -> bool {
        let leads_back = frame.enter(step.onto).cross(frame.enter(self.whole)) <= 0;
        self.terrain.gait.view == View::Top
            && leads_back
            && (step.to - self.at).dot(self.whole) <= 0
    }

    /// Side view: one unit straight on, where the lattice leaves room that no face leads to.
    /// So a fall only ever stops on a floor.
    #[cold]
    fn inch(&mut self) -> bool {
        if self.terrain.gait.view == View::Top {
            return false;
        }
        let (at, terrain) = (self.at, &self.terrain);
        let straight =
            |by: Units| (by != Units::ZERO && terrain.can_inch(at, by)).then_some(at + by);
        let vertically = match self.rest.y {
            1.. if terrain.stands(at) => None,
            1.. => terrain.slip(at),
            y => straight(Units::new(0, y.signum())),
        };
        let (forward, vertical) =
            (Direction::horizontal(self.rest.x), Direction::vertical(self.rest.y));
        let Some((to, frame)) =
            vertically.map(|to| (to, Frame::new(vertical, forward))).or_else(|| {
                Some((
                    straight(Units::new(self.rest.x.signum(), 0))?,
                    Frame::new(forward, vertical),
                ))
            })
        else {
            return false;
        };
        let (wanted, gained) = (frame.enter(self.rest).y, frame.enter(to - at).y);
        self.spend(frame, 1);
        if wanted > 0 && gained < (wanted - frame.enter(self.rest).y).max(1) {
            self.blocked.insert_if(frame.below, true);
            self.note(frame.below);
        }
        self.go(to);
        true
    }

    fn stop(&mut self) {
        for direction in Direction::ALL {
            if direction.unit().dot(self.rest) > 0 {
                self.blocked.insert_if(direction, true);
                self.note(direction);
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
    pub(super) fn go(&mut self, to: Units) {
        if to != self.at {
            self.at = to;
            self.path.push(to);
            self.terrain.cover(to);
        }
    }

    /// Records that the move runs against a face, and which part of it gives way.
    fn press(&mut self, normal: Units) {
        let (horizontal, vertical) =
            (Direction::horizontal(-normal.x), Direction::vertical(-normal.y));
        let surface = self.terrain.gait.slope_limit.classify(normal).1;
        let is_top_view = self.terrain.gait.view == View::Top;
        if normal.x != 0 && (is_top_view || surface == Surface::Wall) {
            self.blocked.insert_if(horizontal, normal.x * self.whole.x < 0);
            self.note(horizontal);
        }
        if normal.y != 0 && (is_top_view || surface != Surface::Wall) {
            self.blocked.insert_if(vertical, normal.y * self.whole.y < 0);
            self.note(vertical);
        }
    }

    /// Runs `trial` and takes back all that it did.
    pub(super) fn rehearse<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let (at, blocked, turns, contacts) =
            (self.at, self.blocked, self.path.len(), self.contacts.take());
        let result = trial(self);
        (self.at, self.blocked, self.contacts) = (at, blocked, contacts);
        self.path.truncate(turns);
        self.terrain.cover(at);
        result
    }

    /// Lists a face that was met but is no longer touched, unless its owner is listed.
    fn note_glance(&mut self, met: Option<(Units, Source)>) {
        let (Some(contacts), Some((normal, source))) = (&mut self.contacts, met) else { return };
        let contact = self.terrain.contact_with(self.at, source, normal);
        if contacts.iter().all(|listed| listed.collider != contact.collider) {
            contacts.push(contact);
        }
    }

    /// Lists what is one unit toward `probe`, if the game asked for contacts.
    #[inline]
    pub(super) fn note(&mut self, probe: Direction) {
        self.note_at(self.at, probe);
    }

    /// The same for a place one step on. A face that is followed from one end to the other is
    /// touched at neither.
    #[inline]
    pub(super) fn note_at(&mut self, place: Units, probe: Direction) {
        if let Some(contacts) = &mut self.contacts {
            self.terrain.add_contacts(place, probe, contacts, Some);
        }
    }
}
