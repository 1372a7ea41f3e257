//! A moving point against a convex outline that is padded by a radius.

use core::cmp::Ordering;

use super::entry::FirstEntry;
use super::hull::edges;
use super::interval::Interval;
use crate::math::{Fraction, Offset, Units};

/// The length that the normal of a curve is scaled to.
const NORMAL_LENGTH: f64 = (1 << 24) as f64;

/// How a point lies to the core.
pub(super) struct Distance {
    pub(super) against_radius: Ordering,
    /// From the nearest point of the core toward the point.
    pub(super) outward: Units,
}

impl Distance {
    #[inline]
    pub(super) fn from_corner(outward: Units, radius: i64) -> Self {
        Self { against_radius: outward.wide_dot(outward).cmp(&squared(radius)), outward }
    }

    /// The distance to a convex shape falls and then rises, so its slope at the two ends of a line
    /// says whether the shape lies between them.
    #[inline]
    fn leads_in(&self, by: Units) -> bool {
        self.against_radius.is_lt() | (self.outward.wide_dot(by) < 0)
    }

    /// `clearance` is in multiples of `1 / |normal|`, and not negative.
    #[inline]
    pub(super) fn from_face(normal: Units, clearance: i64, radius: i64) -> Self {
        let reach = squared(radius) * normal.wide_dot(normal);
        Self { against_radius: squared(clearance).cmp(&reach), outward: normal }
    }
}

#[inline]
fn squared(value: i64) -> i128 {
    i128::from(value) * i128::from(value)
}

/// The same as `as`, which is a slow call for an `i128`.
#[inline]
fn to_f64(value: i128) -> f64 {
    #[cold]
    fn wide(value: i128) -> f64 {
        value as f64
    }
    i64::try_from(value).map_or_else(|_| wide(value), |narrow| narrow as f64)
}

#[inline]
pub(super) fn scaled_normal(x: f64, y: f64) -> Units {
    let factor = NORMAL_LENGTH / libm::sqrt(x * x + y * y);
    Units::new((x * factor) as i64, (y * factor) as i64)
}

/// The discriminant of a line from `offset` against a circle at the origin: positive if it cuts it.
#[inline(always)]
fn room_beside(offset: Units, by: Units, radius: i64) -> i128 {
    squared(radius) * i128::from(by.dot(by)) - squared(by.cross(offset))
}

#[inline(always)]
fn time_at_circle(offset: Units, by: Units, room: i128) -> f64 {
    (-offset.dot(by) as f64 - libm::sqrt(to_f64(room))) / by.dot(by) as f64
}

#[inline(always)]
fn arrival_at_circle(offset: Units, by: Units, t: f64) -> (Fraction, Units) {
    let t = t.clamp(0.0, 1.0);
    let reached = Offset::from(offset) + Offset::from(by) * t;
    (Fraction::approximately(t), scaled_normal(reached.x, reached.y))
}

/// How a point that comes from outside a rounded box meets the one corner that it can. It starts
/// `offset` from the centre of that corner's arc.
#[inline(always)]
pub(super) fn corner_entry(offset: Units, by: Units, radius: i64) -> FirstEntry {
    let (room, end) = (room_beside(offset, by, radius), offset + by);
    let clearance = end.wide_dot(end) - squared(radius);
    if (room == 0) | (clearance == 0) {
        return FirstEntry::Unsure;
    } else if (room < 0) | ((clearance > 0) & (end.wide_dot(by) <= 0)) {
        return FirstEntry::Never;
    }
    let (t, normal) = arrival_at_circle(offset, by, time_at_circle(offset, by, room));
    // Where the arc meets a side, the side is exact.
    if normal.x.abs().min(normal.y.abs()) > 256 {
        FirstEntry::Face(t, normal)
    } else {
        FirstEntry::Unsure
    }
}

pub(super) struct Rounded<'a> {
    /// The core, clockwise. Corners may repeat.
    pub(super) corners: &'a [Units],
    pub(super) radius: i64,
}

impl Rounded<'_> {
    #[inline]
    pub(super) fn span(
        &self,
        from: Units,
        by: Units,
        distance: impl Fn(Units) -> Distance,
    ) -> Option<Interval> {
        let (nearest, against_radius) = self.passes_at(from, by);
        match against_radius {
            _ if by == Units::ZERO => {}
            Ordering::Less => {}
            Ordering::Equal => return self.tangent_span(from, by, nearest),
            Ordering::Greater => return None,
        }
        let (start, end) = (distance(from), distance(from + by));
        if !start.leads_in(by) || !end.leads_in(-by) {
            return None;
        }
        let arrival = |it: Distance, from: Units, by: Units| match it.against_radius {
            Ordering::Less => (Fraction::BEFORE, Units::ZERO),
            Ordering::Equal => (Fraction::ZERO, it.outward),
            Ordering::Greater => self.arrival(from, by),
        };
        let ((enter, normal), (back, _)) = (arrival(start, from, by), arrival(end, from + by, -by));
        Some(Interval { enter, exit: back.rest().max(enter), faces: [normal; 2], pierces: true })
    }

    /// The start of the span from the origin.
    #[inline(always)]
    pub(super) fn entry(&self, by: Units, distance: impl Fn(Units) -> Distance) -> FirstEntry {
        match self.passes_at(Units::ZERO, by).1 {
            Ordering::Greater => return FirstEntry::Never,
            Ordering::Equal => return FirstEntry::Unsure,
            Ordering::Less => {}
        }
        let start = distance(Units::ZERO);
        if start.against_radius.is_le() {
            return FirstEntry::Unsure;
        }
        if !start.leads_in(by) || !distance(by).leads_in(-by) {
            return FirstEntry::Never;
        }
        let (t, normal) = self.arrival(Units::ZERO, by);
        FirstEntry::Face(t, normal)
    }

    /// How near an endless line comes to the core, in multiples of `1 / |by|`, and how that
    /// compares with the radius.
    #[inline(always)]
    fn passes_at(&self, from: Units, by: Units) -> (i64, Ordering) {
        let turns = self.corners.iter().map(|&corner| by.cross(corner - from));
        let (least, most) = turns
            .fold((i64::MAX, -i64::MAX), |(least, most), turn| (least.min(turn), most.max(turn)));
        let nearest = least.max(-most).max(0);
        (nearest, squared(nearest).cmp(&(squared(self.radius) * by.wide_dot(by))))
    }

    /// When and with what normal a point that is known to get inside first does so.
    fn arrival(&self, from: Units, by: Units) -> (Fraction, Units) {
        for [start, end] in edges(self.corners) {
            let normal = (end - start).outward();
            let closing = -normal.dot(by);
            if closing <= 0 {
                continue;
            }
            let (side, clearance) = (Offset::from(end - start), normal.dot(from - start));
            let t = (clearance as f64 - self.radius as f64 * normal.length()) / closing as f64;
            let along = side.dot((from - start).into()) + t * side.dot(by.into());
            if t > 0.0 && (0.0..=side.dot(side)).contains(&along) {
                // Level and upright sides are exact, so that they tie with boxes that lie flush.
                return if normal.x == 0 || normal.y == 0 {
                    let normal = Units::new(normal.x.signum(), normal.y.signum());
                    (Fraction::new(normal.dot(from - start) - self.radius, -normal.dot(by)), normal)
                } else {
                    (Fraction::approximately(t), normal)
                };
            }
        }
        let mut first = (f64::INFINITY, from - self.corners[0]);
        for offset in self.corners.iter().map(|&corner| from - corner) {
            let room = room_beside(offset, by, self.radius);
            if room > 0 {
                let t = time_at_circle(offset, by, room);
                if t < first.0 {
                    first = (t, offset);
                }
            }
        }
        arrival_at_circle(first.1, by, first.0)
    }

    /// The span of a line that passes at exactly the radius from the corners that are `nearest`.
    #[cold]
    fn tangent_span(&self, from: Units, by: Units, nearest: i64) -> Option<Interval> {
        let touched = self.corners.iter().filter(|&&it| by.cross(it - from).abs() == nearest);
        let times = touched.map(|&corner| Fraction::new(by.dot(corner - from), by.dot(by)));
        let (enter, exit) = (times.clone().min()?, times.max()?);
        // A curve that is only grazed has no face that opposes the motion.
        Interval { enter, exit, faces: [Units::ZERO; 2], pierces: false }.remaining()
    }
}
