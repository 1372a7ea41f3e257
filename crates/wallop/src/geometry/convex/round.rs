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

/// A point on the top of a rounded piece.
enum Top {
    /// On a slanted side, with its normal.
    Side(Units),
    /// With the way from it to the nearest point of the core.
    Arc { aside: f64, rise: f64 },
}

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

    /// Whether none of `other` is in front of its tangents, from the one with the first of `normals` to the one
    /// with the second. One corner of its core must show that for both.
    pub(crate) fn has_behind_it(&self, other: &Self, normals: [Units; 2]) -> bool {
        let front = |normal: Units| {
            let along =
                other.core_corners().map(|corner| normal.wide_dot(corner - self.bounds.min));
            along.into_iter().fold(i128::MIN, i128::max)
        };
        let fronts = normals.map(front);
        let leads = |corner: &Units| {
            (0..2).all(|end| normals[end].wide_dot(*corner - self.bounds.min) >= fronts[end])
        };
        (1..=self.radius).contains(&other.radius) && self.core_corners().iter().any(leads)
    }

    #[inline(always)]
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
        let core = self.core();
        let corners: &[Units] = if !self.local_slants.is_empty() {
            &self.core_corners()
        } else if core.min == core.max {
            &[core.min]
        } else {
            &core.corners()
        };
        let rounded = Rounded { corners, radius: self.radius };
        rounded.span(from, by, |point| self.distance(point))
    }

    #[inline(always)]
    pub(super) fn round_height(&self, frame: Frame, column: i64) -> ColumnHeight {
        let (core, radius) = (frame.enter_box(&self.core()), self.radius);
        if !self.local_slants.is_empty() {
            return self.height_of_capsule(frame, column);
        }
        let aside = beyond(column, core.min.x, core.max.x);
        if aside == 0 {
            return ColumnHeight { free: core.min.y - radius, slack: 0.0 };
        }
        let is_inside = |row| {
            let outward = Units::new(aside, beyond(row, core.min.y, core.max.y));
            outward.dot(outward) < radius * radius
        };
        let depth = radius as f64 - rise_of_arc(radius as f64, aside as f64);
        on_lattice(core.padded(radius), column, depth, is_inside)
    }

    #[inline(never)]
    fn height_of_capsule(&self, frame: Frame, column: i64) -> ColumnHeight {
        let is_inside = |row| self.contains(frame.leave(Units::new(column, row)));
        let depth = self.top_of_curve(frame, column, 0.0).0;
        on_lattice(frame.enter_box(&self.bounds), column, depth, is_inside)
    }

    /// Whether its top may be just under `place`, have at most the `steepest` slope, and take `heading` ahead.
    /// It is quick, and errs toward yes.
    #[inline(always)]
    pub(crate) fn may_lead(
        &self,
        frame: Frame,
        place: Units,
        heading: Units,
        steepest: i64,
    ) -> bool {
        let (at, bounds, slack) = (frame.enter(place), frame.enter_box(&self.bounds), steepest + 2);
        if !(bounds.min.x..bounds.max.x).contains(&at.x)
            || !(bounds.min.y - slack..=bounds.max.y).contains(&at.y)
        {
            return false;
        }
        let (core, heading) = (bounds.padded(-self.radius), frame.enter(heading));
        if self.radius == 0 {
            let leads = |normal: Units, clearance: i64| {
                (normal.x.abs() <= -steepest * normal.y)
                    & (clearance.abs() <= -2 * slack * normal.y)
                    & (normal.dot(heading) < 0)
                    & (normal.cross(heading) > 0)
            };
            return leads(Units::new(0, -1), bounds.min.y - at.y)
                || self.slants().any(|it| leads(frame.enter(it.normal), it.clearance(place)));
        }
        let outward = Units::new(at.x - at.x.clamp(core.min.x, core.max.x), at.y - core.min.y);
        let fits = outward.x.abs() <= steepest * (slack - outward.y) + slack
            && outward.cross(heading) + slack * (heading.x.abs() + heading.y.abs()) >= 0;
        fits || !self.local_slants.is_empty()
    }

    /// `near` is its [height](Self::round_height) in `column`.
    #[inline(always)]
    pub(super) fn round_ground(&self, frame: Frame, column: i64, near: ColumnHeight) -> Ground {
        Ground {
            near,
            far: self.round_height(frame, column + 1),
            normal: self.round_normal(frame, column),
            end: (column + CHORD_COLUMNS).min(frame.enter_box(&self.bounds).max.x),
            line: None,
        }
    }

    /// The normal of its top between `column` and the next.
    #[inline(always)]
    pub(crate) fn round_normal(&self, frame: Frame, column: i64) -> Units {
        if self.local_slants.is_empty() {
            let (core, middle) = (frame.enter_box(&self.core()), column as f64 + 0.5);
            let aside = 0.0_f64.clamp(core.min.x as f64 - middle, core.max.x as f64 - middle);
            return scaled_normal(-aside, -rise_of_arc(self.radius as f64, aside));
        }
        self.normal_of_capsule(frame, column)
    }

    #[inline(never)]
    fn normal_of_capsule(&self, frame: Frame, column: i64) -> Units {
        match self.top_of_curve(frame, column, 0.5).1 {
            Top::Side(normal) => normal,
            Top::Arc { aside, rise } => scaled_normal(-aside, -rise),
        }
    }

    /// How far below the top of its bounds the surface is at `column + part`, and what it is there.
    #[inline(always)]
    fn top_of_curve(&self, frame: Frame, column: i64, part: f64) -> (f64, Top) {
        let core = frame.enter_box(&self.core());
        let radius = self.radius as f64;
        let relative = |x: i64| (x - column) as f64 - part;
        let (mut left, mut right) = (core.min.x, core.max.x);
        let mut low_corner = None;
        for slant in self.slants().filter(|slant| frame.enter(slant.normal).y < 0) {
            let normal = frame.enter(slant.normal);
            let (a, b) = (frame.enter(slant.ends[0]), frame.enter(slant.ends[1]));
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
                return (radius + shift_y + fall, Top::Side(normal));
            }
        }
        let (aside, sunk) = match low_corner {
            Some(corner) => (relative(corner.x), (corner.y - core.min.y) as f64),
            None => (0.0_f64.clamp(relative(left), relative(right)), 0.0),
        };
        let rise = rise_of_arc(radius, aside);
        (sunk + radius - rise, Top::Arc { aside, rise })
    }
}

/// How far `at` lies outside the range from `low` to `high`.
#[inline(always)]
fn beyond(at: i64, low: i64, high: i64) -> i64 {
    (low - at).max(at - high).max(0)
}

#[inline(always)]
fn rise_of_arc(radius: f64, aside: f64) -> f64 {
    let squared = ((radius - aside) * (radius + aside)).clamp(0.0, f64::MAX);
    if aside == 0.0 { radius } else { libm::sqrt(squared) }
}

/// The height of a surface that floats put `depth` below the top of `bounds`. Integers have the last word.
#[inline(always)]
fn on_lattice(
    bounds: Bounds,
    column: i64,
    depth: f64,
    is_inside: impl Fn(i64) -> bool,
) -> ColumnHeight {
    let mut free = bounds.min.y + depth as i64 - i64::from(depth as i64 as f64 > depth);
    if is_inside(free) {
        free -= 1;
    } else if bounds.min.x < column && column < bounds.max.x && !is_inside(free + 1) {
        free += 1;
    }
    ColumnHeight { free, slack: (depth - (free - bounds.min.y) as f64).clamp(0.0, 1.0) }
}
