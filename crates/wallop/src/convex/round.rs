//! Circles and capsules: a core of at most six corners, padded by a radius.
//!
//! Whether something is inside, touching or clear is decided on integers. Floats only say when
//! and where, and are relative to the piece, so its place in the world does not matter.

use core::cmp::Ordering;

use super::{Convex, Ground, Height, Slant, Span};
use crate::math::{Bounds, Fraction, Frame, Units};

/// The length that the normal of a curve is scaled to.
const NORMAL_LENGTH: f64 = (1 << 24) as f64;

/// How many columns of a curve count as one face. Triggers see the chord.
const CHORD_COLUMNS: i64 = 256;

/// How a point lies to the core.
pub(super) struct Distance {
    pub(super) against_radius: Ordering,
    /// From the nearest point of the core toward the point.
    pub(super) outward: Units,
}

fn squared(value: i64) -> i128 {
    i128::from(value) * i128::from(value)
}

fn scaled_normal(x: f64, y: f64) -> Units {
    let factor = NORMAL_LENGTH / libm::sqrt(x * x + y * y);
    Units::new((x * factor) as i64, (y * factor) as i64)
}

impl Convex<'_> {
    fn core(&self) -> Bounds {
        self.bounds.padded(-self.radius)
    }

    /// Clockwise from the top left, two for each corner of the bounds: the ends of the slant that
    /// cuts it off, or else the corner twice.
    pub(super) fn core_corners(&self) -> [Units; 8] {
        let Bounds { min, max } = self.core();
        let corners = [min, Units::new(max.x, min.y), max, Units::new(min.x, max.y)];
        let mut pairs = corners.map(|corner| [corner; 2]);
        for Slant { normal, ends } in self.slants() {
            let corner = match (normal.x < 0, normal.y < 0) {
                (true, true) => 0,
                (false, true) => 1,
                (false, false) => 2,
                (true, false) => 3,
            };
            pairs[corner] = ends;
        }
        core::array::from_fn(|index| pairs[index / 2][index % 2])
    }

    pub(super) fn distance(&self, point: Units) -> Distance {
        let from_point = |nearest: Units| {
            let outward = point - nearest;
            let length_squared = squared(outward.x) + squared(outward.y);
            Distance { against_radius: length_squared.cmp(&squared(self.radius)), outward }
        };
        let core = self.core();
        let clamped = point.max(core.min).min(core.max);
        let Some(slant) = self.slants().find(|slant| slant.clearance(clamped) > 0) else {
            return from_point(clamped);
        };
        let [start, end] = slant.ends;
        if (point - start).dot(end - start) <= 0 {
            from_point(start)
        } else if (point - end).dot(end - start) >= 0 {
            from_point(end)
        } else {
            let reach = squared(self.radius) * i128::from(slant.normal.dot(slant.normal));
            let against_radius = squared(slant.clearance(point)).cmp(&reach);
            Distance { against_radius, outward: slant.normal }
        }
    }

    pub(super) fn round_span(&self, from: Units, by: Units) -> Option<Span> {
        let (start, end) = (self.distance(from), self.distance(from + by));
        let corners = self.core_corners();
        let turns = corners.map(|corner| by.cross(corner - from));
        let nearest = turns.into_iter().reduce(i64::min)?.max(-turns.into_iter().reduce(i64::max)?);
        let reach = squared(self.radius) * i128::from(by.dot(by));
        match squared(nearest.max(0)).cmp(&reach) {
            _ if by == Units::ZERO => {}
            Ordering::Less => {}
            Ordering::Equal => return tangent_span(&corners, from, by, nearest),
            Ordering::Greater => return None,
        }
        // The distance to a convex shape falls and then rises, so its slope at the two ends says
        // whether the shape lies between them.
        let arrival = |distance: Distance, from: Units, by: Units| match distance.against_radius {
            Ordering::Less => Some((Fraction::BEFORE, Units::ZERO)),
            _ if distance.outward.dot(by) >= 0 => None,
            Ordering::Equal => Some((Fraction::ZERO, distance.outward)),
            Ordering::Greater => Some(self.arrival(&corners, from, by)),
        };
        let (enter, normal) = arrival(start, from, by)?;
        let exit = arrival(end, from + by, -by)?.0.rest();
        Some(Span { enter, exit: exit.max(enter), faces: [normal; 2], pierces: true })
    }

    /// When and with what normal a point that is known to get inside first does so.
    fn arrival(&self, corners: &[Units; 8], from: Units, by: Units) -> (Fraction, Units) {
        for (index, &start) in corners.iter().enumerate() {
            let side = corners[(index + 1) % corners.len()] - start;
            let normal = Units::new(side.y, -side.x);
            let closing = -normal.dot(by);
            if closing <= 0 {
                continue;
            }
            let clearance = normal.dot(from - start);
            let t = (clearance as f64 - self.radius as f64 * normal.length()) / closing as f64;
            let along = side.dot(from - start) as f64 + t * side.dot(by) as f64;
            if t > 0.0 && (0.0..=side.dot(side) as f64).contains(&along) {
                // Level and upright sides are exact, so that they tie with boxes that lie flush.
                return if side.x == 0 || side.y == 0 {
                    let t = Fraction::new(clearance - self.radius * normal.reach(), closing);
                    (t, Units::new(normal.x.signum(), normal.y.signum()))
                } else {
                    (Fraction::approximately(t), normal)
                };
            }
        }
        let speed_squared = by.dot(by);
        let mut first = (f64::INFINITY, from - corners[0]);
        for offset in corners.map(|corner| from - corner) {
            let room = squared(self.radius) * i128::from(speed_squared) - squared(by.cross(offset));
            if room > 0 {
                let t = (-offset.dot(by) as f64 - libm::sqrt(room as f64)) / speed_squared as f64;
                if t < first.0 {
                    first = (t, offset);
                }
            }
        }
        let t = first.0.clamp(0.0, 1.0);
        let reached = |offset: i64, by: i64| offset as f64 + t * by as f64;
        let normal = scaled_normal(reached(first.1.x, by.x), reached(first.1.y, by.y));
        (Fraction::approximately(t), normal)
    }

    pub(super) fn round_height(&self, frame: Frame, column: i64) -> Height {
        let bounds = frame.enter_box(&self.bounds);
        let depth = self.top_of_curve(frame, column, 0.0).0;
        let mut free = bounds.min.y + libm::floor(depth) as i64;
        let inside = |row: i64| self.contains(frame.leave(Units::new(column, row)));
        if inside(free) {
            free -= 1;
        } else if bounds.min.x < column && column < bounds.max.x && !inside(free + 1) {
            free += 1;
        }
        Height { free, slack: (depth - (free - bounds.min.y) as f64).clamp(0.0, 1.0) }
    }

    pub(super) fn round_ground(&self, frame: Frame, column: i64) -> Ground {
        Ground {
            near: self.round_height(frame, column),
            far: self.round_height(frame, column + 1),
            normal: self.top_of_curve(frame, column, 0.5).1,
            end: (column + CHORD_COLUMNS).min(frame.enter_box(&self.bounds).max.x),
            line: None,
        }
    }

    /// How far below the top of its bounds the surface is at `column + part`, and its normal.
    fn top_of_curve(&self, frame: Frame, column: i64, part: f64) -> (f64, Units) {
        let core = frame.enter_box(&self.core());
        let radius = self.radius as f64;
        let relative = |x: i64| (x - column) as f64 - part;
        let (mut left, mut right) = (core.min.x, core.max.x);
        let mut low_corner = None;
        for slant in self.slants().filter(|slant| frame.enter(slant.normal).y < 0) {
            let normal = frame.enter(slant.normal);
            let [a, b] = slant.ends.map(|end| frame.enter(end));
            let (high, low) = if a.y < b.y { (a, b) } else { (b, a) };
            *(if normal.x < 0 { &mut left } else { &mut right }) = high.x;
            let length = normal.length();
            let (shift_x, shift_y) =
                (radius * normal.x as f64 / length, radius * normal.y as f64 / length);
            let outward = normal.x.signum() as f64;
            if (relative(low.x) + shift_x) * outward < 0.0 {
                low_corner = Some(low);
            } else if (relative(high.x) + shift_x) * outward < 0.0 {
                let fall = (relative(high.x) + shift_x) * normal.x as f64 / normal.y as f64;
                return (radius + shift_y + fall, normal);
            }
        }
        let (aside, sunk) = match low_corner {
            Some(corner) => (relative(corner.x), (corner.y - core.min.y) as f64),
            None => (0.0_f64.clamp(relative(left), relative(right)), 0.0),
        };
        let rise = libm::sqrt(((radius - aside) * (radius + aside)).clamp(0.0, f64::MAX));
        (sunk + radius - rise, scaled_normal(-aside, -rise))
    }
}

/// The span of a line that passes at exactly the radius from the corners that are `nearest`.
fn tangent_span(corners: &[Units; 8], from: Units, by: Units, nearest: i64) -> Option<Span> {
    let touched = corners.iter().filter(|&&corner| by.cross(corner - from).abs() == nearest);
    let times = touched.map(|&corner| Fraction::new(by.dot(corner - from), by.dot(by)));
    let (enter, exit) = (times.clone().min()?, times.max()?);
    // A curve that is only grazed has no face that opposes the motion.
    let span = Span { enter, exit, faces: [Units::ZERO; 2], pierces: false };
    (exit > Fraction::ZERO && enter < Fraction::ONE).then_some(span)
}
