//! The straight part of a move: its time of impact, and the return to the lattice there.

use super::obstacle_cache::{ObstacleCache, ObstacleSource, STRETCH};
use super::window::{Obstacle, Window};
use crate::geometry::{Convex, Interval, Surface, View};
use crate::math::{Bounds, Direction, Fraction, Frame, Offset, Units};

const DOWN: Units = Units::new(0, 1);

/// Where a cast ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct CastEnd<K> {
    pub(super) to: Units,
    /// What is left of the move.
    pub(super) rest: Units,
    /// The normal of the face that stopped it, and whose face that is.
    pub(super) hit: Option<(Units, K)>,
}

/// Whether a level cast also ends where it first has something one unit below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    No,
    OnFirstFloor,
}

/// Goes straight until something is in the way. A long cast is made a stretch at a time, each along
/// the whole line, so that its length cannot change where it hits.
#[inline]
pub(super) fn cast<S: ObstacleSource>(
    cache: &mut ObstacleCache<S>,
    from: Units,
    by: Units,
    landing: Landing,
) -> CastEnd<S::Key> {
    let stretches = (by.reach() + STRETCH - 1) / STRETCH;
    let mut stretch_start = from;
    for stretch in 1..stretches + 1 {
        let until = Fraction::new(stretch, stretches);
        let stretch_end = from + until.of(by);
        let nearby = cache.covering(Bounds::spanning(stretch_start, stretch_end));
        stretch_start = stretch_end;
        let line = CastLine { window: &nearby, from, by };
        let impact = line.first_impact(|it| nearby.rank(it)).filter(|impact| impact.0 <= until);
        if landing == Landing::OnFirstFloor && by.y == 0 {
            let free = impact.map_or(until, |impact| impact.0).floor_of(by.x.abs());
            if let Some(way) = line.first_floor(free) {
                return CastEnd { to: from + way, rest: by - way, hit: None };
            }
        }
        if let Some((t, normal, obstacle)) = impact {
            let (to, rest) = line.round_impact(t, normal, obstacle);
            return CastEnd { to, rest, hit: Some((normal, nearby.key(obstacle))) };
        }
    }
    CastEnd { to: from + by, rest: Units::ZERO, hit: None }
}

#[derive(Clone, Copy)]
struct CastLine<'a> {
    window: &'a Window,
    from: Units,
    by: Units,
}

impl<'a> CastLine<'a> {
    /// Of faces that are hit at once, one is chosen by their normals, floors first, and then by `rank`.
    #[inline]
    fn first_impact<R: Ord>(
        self,
        rank: impl Fn(&Obstacle) -> R,
    ) -> Option<(Fraction, Units, &'a Obstacle)> {
        let Self { window, from, by } = self;
        let faces = window
            .hits(from, by)
            .map(|(it, interval)| (interval.enter, interval.is_at_corner(), interval.faces[0], it));
        let preference = |normal: Units| {
            let levelness = normal.y.abs() as f64 / normal.length();
            let is_floor = window.slope_limit.is_floor(normal);
            (!is_floor, -levelness, normal.y.signum(), normal.x.signum() * by.x.signum())
        };
        let first = faces.reduce(|a, b| {
            let is_b_first = if (a.0, a.1) != (b.0, b.1) {
                (b.0, b.1) < (a.0, a.1)
            } else if a.2 == b.2 {
                rank(b.3) < rank(a.3)
            } else {
                (preference(b.2), rank(b.3)) < (preference(a.2), rank(a.3))
            };
            if is_b_first { b } else { a }
        });
        first.map(|(t, _, normal, obstacle)| (t, normal, obstacle))
    }

    /// The way to the first of the next `columns` places that has something one unit below it.
    fn first_floor(self, columns: i64) -> Option<Units> {
        let Self { window, from, .. } = self;
        let way = |column: i64| Units::new(self.by.x.signum() * column, 0);
        // One column further, for an obstacle that begins or ends just there.
        let (length, by) = (columns + 1, way(columns + 1));
        let floors = window.obstacles.iter().filter_map(|obstacle| {
            let convex = window.convex(obstacle);
            let arrives = (convex.pierced(from + DOWN, by)?.enter.floor_of(length) + 1).max(1);
            // Coming through a one-way slope from behind, the actor surfaces on top of it. At a
            // joint, that is where it has grazed along the lower one's tip.
            let surfaces = convex.span(from, by).map(|interval| interval.exit.ceil_of(length));
            let mut candidates = [arrives].into_iter().chain(surfaces);
            candidates.find(|&column| {
                column <= columns && window.hit(obstacle, from + way(column), DOWN).is_some()
            })
        });
        floors.min().map(way)
    }

    /// Rounds an impact to the lattice, and gives what is left of the move. The part of the move along
    /// the face is kept exact, and the other coordinate comes from the face, so no error builds up.
    fn round_impact(self, t: Fraction, normal: Units, obstacle: &Obstacle) -> (Units, Units) {
        let Self { window, from, by } = self;
        let is_level = match window.view {
            View::Side => window.slope_limit.classify(normal).1 != Surface::Wall,
            View::Top => normal.x.abs() <= normal.y.abs(),
        };
        let below = if is_level {
            Direction::vertical(-normal.y)
        } else {
            Direction::horizontal(-normal.x)
        };
        let frame = Frame::onto(below);
        let (start, travel) = (frame.enter(from), frame.enter(by));
        let on_face = |rest_along: i64| {
            let column = start.x + travel.x - rest_along;
            let rest_across = t.rest().round_of(travel.y);
            let mut row = window.convex(obstacle).height(frame, column);
            if window.radius > 0 && window.obstacles.len() > 1 {
                let spans_column = |it: &Convex| {
                    frame.enter_box(&it.bounds).overlaps_in_x(&Bounds::point(Units::new(column, 0)))
                };
                let others = self.sharing_arc(t, normal).filter(spans_column);
                row = others.map(|it| it.height(frame, column)).fold(row, i64::min);
            }
            if travel.y <= 0 {
                // The face has caught up with the move, which must not be set back to meet it.
                row = row.min(start.y + travel.y - rest_across);
            }
            (frame.leave(Units::new(column, row)), frame.leave(Units::new(rest_along, rest_across)))
        };
        let is_good = |&(to, _): &(Units, Units)| self.can_reach(to);
        // Next to a second surface the nearest unit may be taken: then the one before, or failing
        // that the last one on the way here.
        let nearest = Some(on_face(t.rest().round_of(travel.x))).filter(is_good);
        let earlier =
            || Some(on_face(t.rest().ceil_of(travel.x.abs()) * travel.x.signum())).filter(is_good);
        nearest.or_else(earlier).unwrap_or_else(|| {
            let to = self.last_free_place(t);
            (to, from + by - to)
        })
    }

    /// To a circle, all the pieces of one corner share its arc, and any of them may be the one that was hit.
    fn sharing_arc(self, t: Fraction, normal: Units) -> impl Iterator<Item = Convex<'a>> {
        let Self { window, from, by } = self;
        let is_same_impact = move |(it, interval): &(&Obstacle, Interval)| {
            !it.is_flat()
                && (interval.enter.to_f64() - t.to_f64()).abs() < 1e-9
                && Offset::toward(interval.faces[0]).dot(Offset::toward(normal)) > 1.0 - 1e-6
        };
        window.hits(from, by).filter(is_same_impact).map(|(it, _)| window.convex(it))
    }

    /// Whether the way to a rounded impact is clear. Half a unit along a steep face is many units
    /// across, which is enough to get past something thin.
    fn can_reach(self, to: Units) -> bool {
        to == self.from || self.window.hits(self.from, to - self.from).next().is_none()
    }

    /// The last free place beside the line, up to the moment `t`. In a wedge that is narrower than
    /// a unit it can lie far back.
    #[cold]
    fn last_free_place(self, t: Fraction) -> Units {
        let Self { window, from, by } = self;
        let (length, signs) = (by.reach(), Units::new(by.x.signum(), by.y.signum()));
        let beside = |count: i64| {
            let t = Fraction::new(count, length);
            [Fraction::floor_of, Fraction::ceil_of].map(|round| {
                from + Units::new(round(t, by.x.abs()) * signs.x, round(t, by.y.abs()) * signs.y)
            })
        };
        let places = (1..=t.floor_of(length)).rev().flat_map(beside);
        let mut known =
            places.take_while(|&place| window.places.padded(1).encloses(&Bounds::point(place)));
        known.find(|&place| self.can_reach(place)).unwrap_or(from)
    }
}
