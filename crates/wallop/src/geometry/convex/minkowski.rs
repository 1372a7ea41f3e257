//! The Minkowski difference: two convex pieces as one, so that a test of the pair is a test of a point.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::Convex;
use super::entry::FirstEntry;
use super::hull::{CornerBuffer, Hull, edges, farthest, next_round};
use super::interval::{Interval, Sides};
use super::rounded::{Distance, Rounded};
use crate::math::{Bounds, Fraction, Units};

/// All the shifts of a mover at which it overlaps an obstacle: their Minkowski difference.
///
/// Its normals point from the obstacle toward the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MinkowskiDifference<'a> {
    /// Including the radius.
    bounds: Bounds,
    /// Clockwise. Empty if the core is an upright box.
    corners: &'a [Units],
    radius: i64,
}

impl<'a> MinkowskiDifference<'a> {
    #[inline(always)]
    pub(crate) fn new(mover: &Hull, obstacle: &Hull, room: &'a mut CornerBuffer) -> Self {
        let (a, b) = (mover.bounds, obstacle.bounds);
        let is_upright = mover.is_upright() && obstacle.is_upright();
        Self {
            bounds: Bounds { min: b.min - a.max, max: b.max - a.min },
            corners: if is_upright { &[] } else { merge_edges(mover, obstacle, room) },
            radius: mover.radius + obstacle.radius,
        }
    }

    /// Less if the two overlap after `shift`, and equal if they only touch.
    #[inline(always)]
    pub(crate) fn against(&self, shift: Units) -> Ordering {
        let place = Bounds::point(shift);
        if !self.bounds.touches(&place) {
            return Ordering::Greater;
        }
        if self.radius > 0 {
            return self.distance(shift).against_radius;
        }
        let by_bounds = if self.bounds.overlaps(&place) { -1 } else { 0 };
        let clearances = edges(self.corners).map(|[from, to]| (shift - from).cross(to - from));
        clearances.fold(by_bounds, i64::max).cmp(&0)
    }

    /// Whether `shift` is inside, or on a border that has the inside to its right or below it.
    pub(crate) fn owns(&self, shift: Units) -> bool {
        match self.against(shift) {
            Ordering::Less => true,
            Ordering::Greater => false,
            _ if shift.x >= self.bounds.max.x || shift.y >= self.bounds.max.y => false,
            _ if self.radius > 0 => {
                let outward = self.distance(shift).outward;
                outward.x < 0 || (outward.x == 0 && self.against(shift + Units::new(1, 0)).is_le())
            }
            _ => edges(self.corners)
                .all(|[from, to]| (shift - from).cross(to - from) < 0 || to.y <= from.y),
        }
    }

    /// When the two meet as the mover moves by `by`, if ever after the start and before the end.
    #[inline(always)]
    pub(crate) fn span(&self, by: Units) -> Option<Interval> {
        if self.corners.is_empty() { self.upright().span(Units::ZERO, by) } else { self.cut(by) }
    }

    /// The span, and the sides of the line on which it lies: both, if the line goes through it.
    #[inline(always)]
    pub(crate) fn passage(&self, by: Units) -> Option<(Interval, Sides)> {
        let interval = self.span(by)?;
        Some((interval, if interval.pierces { Sides::BOTH } else { self.grazed_sides(by) }))
    }

    fn grazed_sides(&self, by: Units) -> Sides {
        match self.corners {
            [] => self.upright().sides(Units::ZERO, by),
            [first, ..] if self.radius > 0 => Sides::of([*first], by),
            corners => Sides::of(corners.iter().copied(), by),
        }
    }

    /// The normal of the nearest border, and how far apart the two are: below zero if they overlap.
    /// Of ways out that are as short, the one that leads up most counts, and then the left one.
    #[inline(always)]
    pub(crate) fn gap(&self) -> (Units, f64) {
        let core = self.bounds.padded(-self.radius);
        let (normal, clearance) = if self.corners.is_empty() {
            let outward = -Units::ZERO.max(core.min).min(core.max);
            if outward == Units::ZERO { way_out_of_box(&core) } else { (outward, outward.length()) }
        } else {
            match self.nearest(Units::ZERO) {
                Nearest::Corner(outward) => (outward, outward.length()),
                Nearest::Face(normal, clearance) => (normal, clearance as f64 / normal.length()),
                Nearest::Within => self.way_out(),
            }
        };
        (normal, clearance - self.radius as f64)
    }

    /// The [`gap`](Self::gap), if they overlap.
    #[inline(always)]
    pub(crate) fn overlap(&self) -> Option<(Units, f64)> {
        if self.radius == 0 && self.corners.len() > 2 {
            return Some(self.way_out()).filter(|&(_, gap)| gap < 0.0);
        }
        let (normal, gap) = self.gap();
        // Floats are far closer than this, so only a near touch needs the exact test.
        (gap < -0.01 || (gap < 0.01 && self.against(Units::ZERO).is_lt())).then_some((normal, gap))
    }

    /// The way in, where there is a radius.
    #[inline(always)]
    pub(super) fn round_entry(&self, by: Units) -> FirstEntry {
        let core = self.bounds.padded(-self.radius).corners();
        let corners = if self.corners.is_empty() { &core } else { self.corners };
        Rounded { corners, radius: self.radius }.entry(by, |point| self.distance(point))
    }

    #[inline(always)]
    fn upright(&self) -> Convex<'static> {
        Convex { radius: self.radius, ..Convex::of_box(self.bounds) }
    }

    fn cut(&self, by: Units) -> Option<Interval> {
        if self.radius > 0 {
            let rounded = Rounded { corners: self.corners, radius: self.radius };
            return rounded.span(Units::ZERO, by, |point| self.distance(point));
        }
        // A line that meets no corner crosses the outline where the corners change sides.
        let (mut faces, mut meets_corner) = ([None; 2], false);
        let mut was_right = self.corners.last().is_some_and(|&last| by.cross(last) > 0);
        for edge in edges(self.corners) {
            let turn = by.cross(edge[1]);
            meets_corner |= turn == 0;
            if (turn > 0) != was_right {
                faces[usize::from(turn > 0)] = Some(edge);
            }
            was_right = turn > 0;
        }
        if meets_corner || self.corners.len() == 2 {
            return self.cut_by_every_face(by);
        }
        let ([a, b], [c, d]) = (faces[0]?, faces[1]?);
        let enter = Fraction::new(b.cross(a), (b - a).cross(by));
        let exit = Fraction::new(c.cross(d), by.cross(d - c));
        Interval { enter, exit, faces: [(b - a).outward(); 2], pierces: true }.remaining()
    }

    fn cut_by_every_face(&self, by: Units) -> Option<Interval> {
        let mut interval = Interval::within(&self.bounds, Units::ZERO, by)?;
        for [from, to] in edges(self.corners) {
            let normal = (to - from).outward();
            interval.clip(normal, -normal.dot(from), -normal.dot(by))?;
        }
        interval.remaining()
    }

    #[inline(always)]
    fn distance(&self, point: Units) -> Distance {
        if self.corners.is_empty() {
            return self.upright().distance(point);
        }
        match self.nearest(point) {
            Nearest::Corner(outward) => Distance::from_corner(outward, self.radius),
            Nearest::Face(normal, clearance) => Distance::from_face(normal, clearance, self.radius),
            Nearest::Within => Distance::from_corner(Units::ZERO, self.radius),
        }
    }

    fn nearest(&self, point: Units) -> Nearest {
        let (mut nearest, mut least) = (Nearest::Within, i128::MAX);
        // A core with no area has no face for a point in line with it to be in front of.
        let threshold = if self.corners.len() == 2 { 0 } else { 1 };
        for [from, to] in edges(self.corners) {
            let (edge, clearance) = (to - from, (point - from).cross(to - from));
            if clearance < threshold {
                continue;
            }
            let outward = if edge.wide_dot(point - from) < 0 {
                point - from
            } else if edge.wide_dot(point - to) > 0 {
                point - to
            } else if clearance == 0 {
                return Nearest::Within;
            } else {
                return Nearest::Face(edge.outward(), clearance);
            };
            if outward.wide_dot(outward) < least {
                (nearest, least) = (Nearest::Corner(outward), outward.wide_dot(outward));
            }
        }
        nearest
    }

    /// The face of the core that the origin is least far behind, and the clearance from that.
    fn way_out(&self) -> (Units, f64) {
        let (mut best, mut least) = (Units::ZERO, f64::INFINITY);
        for [from, to] in edges(self.corners) {
            let normal = (to - from).outward();
            let (depth, x, y) = (normal.dot(from) as f64, normal.x as f64, normal.y as f64);
            let depth_squared = depth * depth.abs() / (x * x + y * y);
            if depth_squared == least && leads_up_more(normal, best) {
                best = normal;
            }
            (best, least) =
                select_unpredictable(depth_squared < least, (normal, depth_squared), (best, least));
        }
        (best, -libm::sqrt(least.abs()).copysign(least))
    }
}

/// The part of a core that is nearest to a point.
enum Nearest {
    /// From it to the point.
    Corner(Units),
    /// Its normal, and the clearance in multiples of `1 / |normal|`.
    Face(Units, i64),
    Within,
}

#[cold]
fn leads_up_more(normal: Units, other: Units) -> bool {
    let heading = |normal: Units| (normal.y as f64 / normal.length(), normal.x.signum());
    heading(normal) < heading(other)
}

#[inline]
fn way_out_of_box(Bounds { min, max }: &Bounds) -> (Units, f64) {
    const WAYS: [Units; 4] =
        [Units::new(0, -1), Units::new(-1, 0), Units::new(1, 0), Units::new(0, 1)];
    // The low bits carry the way, so that no branch is needed.
    let least = (-min.y * 4).min(-min.x * 4 + 1).min(max.x * 4 + 2).min(max.y * 4 + 3);
    (WAYS[least as usize % 4], -(least >> 2) as f64)
}

/// The corners of the difference, clockwise.
fn merge_edges<'a>(mover: &Hull, obstacle: &Hull, room: &'a mut CornerBuffer) -> &'a [Units] {
    /// Up, and as a tie-break left.
    const FIRST: Units = Units::new(-1, -1 << 32);
    let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
    let (ours, theirs) = (mover.outline(&mut spare), obstacle.outline(&mut other_spare));
    let start = (farthest(ours, -FIRST), farthest(theirs, FIRST));
    let mut merge = EdgeMerge::new(ours, theirs, start, obstacle.origin - mover.origin);
    let (corners, mut count) = (room.take(ours.len() + theirs.len()), 0);
    while count < corners.len() && (count == 0 || merge.at != start) {
        corners[count] = merge.corner();
        count += 1;
        merge.advance();
    }
    &corners[..count]
}

/// A walk round a difference: along the edges of the obstacle, and those of the mover reversed, in
/// the order of their directions.
pub(super) struct EdgeMerge<'a> {
    ours: &'a [Units],
    theirs: &'a [Units],
    /// A corner of each. They are the farthest in opposite directions.
    at: (usize, usize),
    shift: Units,
}

impl<'a> EdgeMerge<'a> {
    #[inline(always)]
    pub(super) fn new(
        ours: &'a [Units],
        theirs: &'a [Units],
        at: (usize, usize),
        shift: Units,
    ) -> Self {
        Self { ours, theirs, at, shift }
    }

    #[inline(always)]
    pub(super) fn corner(&self) -> Units {
        self.theirs[self.at.1] - self.ours[self.at.0] + self.shift
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let Self { ours, theirs, at: (i, j), .. } = *self;
        let (next_i, next_j) = (next_round(ours, i), next_round(theirs, j));
        let turn = (theirs[next_j] - theirs[j]).cross(ours[i] - ours[next_i]);
        self.at = (
            select_unpredictable(turn <= 0, next_i, i),
            select_unpredictable(turn >= 0, next_j, j),
        );
    }
}
