//! Circles and capsules: a core of at most six corners, padded by a radius.
//!
//! Whether something is inside, touching or clear is decided on integers. Floats only say when
//! and where, and are relative to the piece, so its place in the world does not matter.

use super::interval::Interval;
use super::profile::{ColumnHeight, Ground};
use super::rounded::{Distance, Rounded, scaled_normal};
use super::{Convex, SlantedEdge};
use crate::math::{Bounds, Frame, Units};

/// How many columns of a curve count as one face. Triggers see the chord.
const CHORD_COLUMNS: i64 = 256;

impl Convex<'_> {
    fn core(&self) -> Bounds {
        self.bounds.padded(-self.radius)
    }

    /// Clockwise from the top left, two for each corner of the bounds: the ends of the slant that
    /// cuts it off, or else the corner twice.
    pub(super) fn core_corners(&self) -> [Units; 8] {
        let mut pairs = self.core().corners().map(|corner| [corner; 2]);
        for SlantedEdge { normal, ends } in self.slants() {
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

    /// Whether none of `other` is in front of the line of the straight side that has this `normal`, if there
    /// is one. It goes by their cores.
    pub(crate) fn has_behind_its_side(&self, other: &Self, normal: Units) -> bool {
        let is_straight =
            normal.x == 0 || normal.y == 0 || self.slants().any(|it| it.normal == normal);
        let front = |it: &Self| {
            it.core_corners()
                .map(|corner| normal.wide_dot(corner - self.bounds.min))
                .into_iter()
                .max()
        };
        is_straight && (1..=self.radius).contains(&other.radius) && front(other) <= front(self)
    }

    #[inline]
    pub(super) fn distance(&self, point: Units) -> Distance {
        let from_point = |nearest: Units| Distance::from_corner(point - nearest, self.radius);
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
            Distance::from_face(slant.normal, slant.clearance(point), self.radius)
        }
    }

    pub(super) fn round_span(&self, from: Units, by: Units) -> Option<Interval> {
        let is_box = self.local_slants.is_empty();
        let corners: &[Units] = if is_box { &self.core().corners() } else { &self.core_corners() };
        let rounded = Rounded { corners, radius: self.radius };
        rounded.span(from, by, |point| self.distance(point))
    }

    pub(super) fn round_height(&self, frame: Frame, column: i64) -> ColumnHeight {
        let bounds = frame.enter_box(&self.bounds);
        let depth = self.top_of_curve(frame, column, 0.0).0;
        let mut free = bounds.min.y + libm::floor(depth) as i64;
        let inside = |row: i64| self.contains(frame.leave(Units::new(column, row)));
        if inside(free) {
            free -= 1;
        } else if bounds.min.x < column && column < bounds.max.x && !inside(free + 1) {
            free += 1;
        }
        ColumnHeight { free, slack: (depth - (free - bounds.min.y) as f64).clamp(0.0, 1.0) }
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
