//! The straight part of a move, and the return to the lattice where it meets something.

use super::terrain::{Obstacle, STRETCH, Terrain};
use crate::math::{Fraction, Frame};
use crate::world::Source;
use crate::{Bounds, Direction, Surface, Units, View};

const DOWN: Units = Units::new(0, 1);

/// How a flight ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) to: Units,
    /// What is left of the move.
    pub(super) rest: Units,
    /// The normal of the face that stopped it, and whose face that is.
    pub(super) met: Option<(Units, Source)>,
}

impl Terrain<'_> {
    /// Goes straight until something is in the way. With `lands`, a level flight also ends where
    /// it first brushes something below.
    #[inline]
    pub(super) fn fly(&mut self, from: Units, by: Units, lands: bool) -> Flight {
        let stretches = (by.reach() + STRETCH - 1) / STRETCH;
        let mut stretch_start = from;
        for stretch in 1..stretches + 1 {
            let until = Fraction::new(stretch, stretches);
            let stretch_end = from + until.of(by);
            self.cover_all(Bounds::spanning(stretch_start, stretch_end));
            stretch_start = stretch_end;
            let impact = self.first_impact(from, by).filter(|impact| impact.0 <= until);
            if lands && by.y == 0 {
                let free = impact.map_or(until, |impact| impact.0).floor_of(by.x.abs());
                if let Some(brush) = self.first_brush(from, by.x.signum(), free) {
                    return Flight { to: from + brush, rest: by - brush, met: None };
                }
            }
            if let Some((t, normal, obstacle)) = impact {
                return self.settle(from, by, t, normal, obstacle);
            }
        }
        Flight { to: from + by, rest: Units::ZERO, met: None }
    }

    /// Of faces that are met at once, one is chosen by their normals alone: floors first.
    #[inline]
    fn first_impact(&self, from: Units, by: Units) -> Option<(Fraction, Units, &Obstacle)> {
        let faces = self
            .meetings(from, by)
            .map(|(obstacle, span)| (span.enter, span.is_at_corner(), span.faces[0], obstacle));
        let preference = |normal: Units| {
            let levelness = normal.y.abs() as f64 / normal.length();
            (
                !self.gait.slope_limit.is_floor(normal),
                -levelness,
                normal.y.signum(),
                normal.x.signum() * by.x.signum(),
            )
        };
        let first = faces.reduce(|a, b| {
            let is_b_first = if (a.0, a.1) == (b.0, b.1) {
                a.2 != b.2 && preference(b.2) < preference(a.2)
            } else {
                (b.0, b.1) < (a.0, a.1)
            };
            if is_b_first { b } else { a }
        });
        first.map(|(t, _, normal, obstacle)| (t, normal, obstacle))
    }

    /// The way to the first of the next `columns` places that has something one unit below it.
    fn first_brush(&self, from: Units, heading: i64, columns: i64) -> Option<Units> {
        let way = |column: i64| Units::new(heading * column, 0);
        // One column further, for an obstacle that begins or ends just there.
        let (length, by) = (columns + 1, way(columns + 1));
        let brushes = self.obstacles().iter().filter_map(|obstacle| {
            let convex = self.convex(obstacle);
            let arrives = (convex.pierced(from + DOWN, by)?.enter.floor_of(length) + 1).max(1);
            // Coming through a sloped plank from behind, the actor surfaces on top of it. At a
            // joint, that is where it has grazed along the lower plank's tip.
            let surfaces = convex.span(from, by).map(|span| span.exit.ceil_of(length));
            let mut candidates = [arrives].into_iter().chain(surfaces);
            candidates.find(|&column| {
                column <= columns && self.meet(obstacle, from + way(column), DOWN).is_some()
            })
        });
        brushes.min().map(way)
    }

    /// Rounds a contact to the lattice. The part of the move along the face is kept exact, and the
    /// other coordinate comes from the face, so no error builds up.
    fn settle(
        &self,
        from: Units,
        by: Units,
        t: Fraction,
        normal: Units,
        obstacle: &Obstacle,
    ) -> Flight {
        let is_level = match self.gait.view {
            View::Side => self.gait.slope_limit.classify(normal).1 != Surface::Wall,
            View::Top => normal.x.abs() <= normal.y.abs(),
        };
        let frame = Frame::onto(if is_level {
            Direction::vertical(-normal.y)
        } else {
            Direction::horizontal(-normal.x)
        });
        let (start, travel) = (frame.enter(from), frame.enter(by));
        let on_face = |rest_along: i64| {
            let column = start.x + travel.x - rest_along;
            let rest_across = t.rest().round_of(travel.y);
            let mut row = self.convex(obstacle).height(frame, column);
            if travel.y <= 0 {
                // The face has caught up with the move, which must not be set back to meet it.
                row = row.min(start.y + travel.y - rest_across);
            }
            (frame.leave(Units::new(column, row)), frame.leave(Units::new(rest_along, rest_across)))
        };
        let is_good = |&(to, _): &(Units, Units)| self.can_reach(from, to);
        // Next to a second surface the nearest unit may be taken: then the one before, or failing
        // that the last one on the way here.
        let nearest = Some(on_face(t.rest().round_of(travel.x))).filter(is_good);
        let earlier =
            || Some(on_face(t.rest().ceil_of(travel.x.abs()) * travel.x.signum())).filter(is_good);
        let (to, rest) = nearest.or_else(earlier).unwrap_or_else(|| {
            let to = self.last_free_on_line(from, by, t);
            (to, from + by - to)
        });
        Flight { to, rest, met: Some((normal, obstacle.source)) }
    }

    /// Whether the way to a rounded contact is clear. Half a unit along a steep face is many units
    /// across, which is enough to get past something thin.
    fn can_reach(&self, from: Units, to: Units) -> bool {
        self.meetings(from, to - from).next().is_none()
    }

    /// The last free place beside the line, up to the moment `t`. In a wedge that is narrower than
    /// a unit it can lie far back.
    #[cold]
    fn last_free_on_line(&self, from: Units, by: Units, t: Fraction) -> Units {
        let (length, signs) = (by.reach(), Units::new(by.x.signum(), by.y.signum()));
        let beside = |count: i64| {
            let t = Fraction::new(count, length);
            [Fraction::floor_of, Fraction::ceil_of].map(|round| {
                from + Units::new(round(t, by.x.abs()) * signs.x, round(t, by.y.abs()) * signs.y)
            })
        };
        let places = (1..=t.floor_of(length)).rev().flat_map(beside);
        let mut known =
            places.take_while(|&place| self.window.padded(1).encloses(&Bounds::point(place)));
        known.find(|&place| self.can_reach(from, place)).unwrap_or(from)
    }
}
