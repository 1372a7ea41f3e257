//! What becomes of a move that has hit a wall or a ceiling, or anything in top view.

use super::collide_and_slide::Slider;
use super::obstacle_cache::ObstacleSource;
use super::slide::{CURVE_RUN, UnitStep};
use super::window::Obstacle;
use crate::geometry::View;
use crate::math::{Bounds, Direction, Fraction, Frame, Units, scale};

/// From above, a face that is further than this many units from the actor cannot be the one that it follows.
const AT_HAND: i64 = 8;

impl<S: ObstacleSource> Slider<'_, S> {
    /// Slides along whatever a cast has hit. Returns whether the actor got anywhere.
    pub(super) fn deflect(&mut self) -> bool {
        if self.leave_notch() {
            return true;
        }
        if self.cache.def.view == View::Top {
            // A unit of a curve can be steeper than 45° both along x and along y, so then either will do.
            return self.ease()
                || (!self.is_dead_centre()
                    && (self.slide_from_above(1) || self.slide_from_above(2)));
        }
        let (heading, limit) = (self.rest, self.cache.def.slope_limit);
        let (forward, vertical) =
            (Direction::horizontal(heading.x), Direction::vertical(heading.y));
        let is_wall = |normal: Units| normal.dot(heading) < 0 && !limit.is_gentle(normal);
        let is_level = |normal: Units| normal.dot(heading) < 0 && limit.is_gentle(normal);
        // Walls come first, so a rising actor goes up beside a bare corner.
        self.nudge()
            || self.follow_stairs()
            || self.slide_and_spend(Frame::new(vertical, forward), is_wall)
            || self.slide_and_spend(Frame::new(vertical, forward.opposite()), is_wall)
            || (self.whole.y < 0
                && self.slide_and_spend(Frame::new(forward, Direction::Down), is_level))
            || self.slide_and_spend(Frame::new(forward, Direction::Up), is_level)
    }

    /// Whether a circle goes along an axis squarely into something. It has no more cause to slide one way
    /// than the other.
    fn is_dead_centre(&mut self) -> bool {
        (self.rest.x == 0 || self.rest.y == 0)
            && self
                .cache
                .around(self.at)
                .probe(self.at)
                .is_dead_against(Direction::nearest(self.rest))
    }

    /// Side view: the part of the move that points ahead is kept in full.
    fn slide_and_spend(&mut self, frame: Frame, follows: impl Fn(Units) -> bool) -> bool {
        let columns = self.slide(frame, frame.enter(self.rest).x, follows);
        self.spend(frame, columns);
        columns > 0
    }

    /// Top view: the rest of the move is projected onto the face along which it gets furthest. It is
    /// followed along an axis on which it has at most the `steepest` slope, and only if it is a curve where that is over 1.
    fn slide_from_above(&mut self, steepest: i64) -> bool {
        let heading = self.rest;
        let tangent = |frame: Frame, normal: Units| {
            let normal = frame.enter(normal);
            Units::new(-normal.y, normal.x)
        };
        let leads_on = |frame: Frame, normal: Units| {
            let tangent = tangent(frame, normal);
            let is_gentle =
                tangent.y.abs() < steepest * tangent.x + i64::from(frame.ahead.is_horizontal());
            is_gentle & (normal.dot(heading) < 0) & (tangent.dot(frame.enter(heading)) > 0)
        };
        let (mut best, mut best_gain, nearby) = (None, 0.0, self.cache.around(self.at));
        let place = self.at;
        let is_at_hand = |it: &Obstacle| {
            (steepest == 1 || !it.is_flat())
                && it.bounds.overlaps(&Bounds::point(place).padded(AT_HAND))
                && !nearby.convex(it).is_clear_of_line([place; 2], AT_HAND)
        };
        let Some(first) = nearby.obstacles.iter().position(is_at_hand) else { return false };
        let others = nearby.obstacles[first + 1..].iter().rposition(is_at_hand);
        let at_hand = &nearby.obstacles[first..][..others.map_or(1, |last| last + 2)];
        // Those that go along x come first, and so win a tie.
        for frame in Frame::ALL {
            let Units { x: ahead, y: below } = frame.enter(heading);
            // No face is steep enough to turn round a heading that is mostly backward, or mostly off it.
            if ahead + steepest * below.max(0) < 0
                || below + steepest * ahead.max(0) < 0
                || !at_hand
                    .iter()
                    .any(|it| nearby.convex(it).may_lead(frame, place, heading, steepest))
            {
                continue;
            }
            let strip = self.last_strip.ahead(&nearby, frame, self.at);
            let step =
                UnitStep::over(strip, &nearby, frame, self.at, |normal| leads_on(frame, normal));
            let step = step.filter(|it| steepest == 1 || it.face.ground.line.is_none());
            let Some(UnitStep { face, .. }) = step else { continue };
            let tangent = tangent(frame, face.normal);
            let gain = tangent.dot(frame.enter(heading));
            if gain as f64 / tangent.length() > best_gain {
                best_gain = gain as f64 / tangent.length();
                let budget = Fraction::new(tangent.x, tangent.dot(tangent)).round_of(gain);
                best = Some((frame, face, budget));
            }
        }
        let Some((frame, face, budget)) = best.filter(|&(.., budget)| budget > 0) else {
            return false;
        };
        let is_curve = face.ground.line.is_none();
        let is_same_face = |normal: Units| {
            let tolerance = if is_curve { normal.dot(face.normal) / CURVE_RUN } else { 0 };
            (normal.cross(face.normal).abs() <= tolerance) & leads_on(frame, normal)
        };
        let columns = self.slide(frame, budget, is_same_face);
        let left = |part| scale(part, budget - columns, budget);
        self.rest = Units::new(left(heading.x), left(heading.y));
        columns > 0
    }

    /// Follows the surface for up to `budget` columns, and returns how many it went.
    fn slide(&mut self, frame: Frame, budget: i64, follows: impl Fn(Units) -> bool) -> i64 {
        let first = frame.enter(self.at).x;
        let mut columns = 0;
        while columns < budget
            && let nearby = self.cache.around(self.at)
            && let strip = self.last_strip.ahead(&nearby, frame, self.at)
            && let Some(step) = UnitStep::over(strip, &nearby, frame, self.at, &follows)
            && !(nearby.view == View::Top && overshoots_corner(frame, &step, self.at, self.whole))
        {
            let to = step.advance(&nearby, frame, budget - columns - 1, &follows);
            self.note_blocked_by(step.face.normal);
            // Along a curve, which normals are seen depends on how much of it is skipped.
            if step.face.ground.line.is_some() {
                self.note_slant(step.face.normal);
            }
            self.list_contacts_at(step.to, frame.below);
            self.move_to(to);
            self.list_contacts(frame.below);
            columns = frame.enter(to).x - first;
            // The surface has ended, even if another begins here: a slot of just the actor's size.
            let (nearby, below) = (self.cache.around(to), frame.below.unit());
            if nearby.is_free(to + below) && nearby.hits(to, below).next().is_none() {
                break;
            }
        }
        columns
    }
}

/// Whether a step gains nothing along `heading`, and ends on a face that would only lead back.
fn overshoots_corner(frame: Frame, step: &UnitStep, from: Units, heading: Units) -> bool {
    frame.enter(step.onto).cross(frame.enter(heading)) <= 0 && (step.to - from).dot(heading) <= 0
}
