//! Two convex pieces as one, so that a test of the pair is a test of a point.

use core::cmp::Ordering;

use super::rounded::{Distance, Rounded};
use super::{Convex, Hull, Room, Sides, Span, edges};
use crate::math::{Bounds, Fraction, Units};

/// All the shifts of a mover at which it overlaps an obstacle: their Minkowski difference.
///
/// Its normals point from the obstacle toward the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference<'a> {
    /// Including the radius.
    bounds: Bounds,
    /// Clockwise. Empty if the core is an upright box.
    corners: &'a [Units],
    radius: i64,
}

impl<'a> Difference<'a> {
    #[inline(always)]
    pub(crate) fn new(mover: &Hull, obstacle: &Hull, room: &'a mut Room) -> Self {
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
    pub(crate) fn span(&self, by: Units) -> Option<Span> {
        if self.corners.is_empty() { self.upright().span(Units::ZERO, by) } else { self.cut(by) }
    }

    /// The span, and the sides of the line on which it lies: both, if the line goes through it.
    #[inline(always)]
    pub(crate) fn passage(&self, by: Units) -> Option<(Span, Sides)> {
        let span = self.span(by)?;
        Some((span, if span.pierces { Sides::BOTH } else { self.grazed_sides(by) }))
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
        let (normal, gap) = self.gap();
        // Floats are far closer than this, so only a near touch needs the exact test.
        (gap < -0.01 || (gap < 0.01 && self.against(Units::ZERO).is_lt())).then_some((normal, gap))
    }

    #[inline(always)]
    fn upright(&self) -> Convex<'static> {
        Convex { radius: self.radius, ..Convex::of_box(self.bounds) }
    }

    fn cut(&self, by: Units) -> Option<Span> {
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
        Span { enter, exit, faces: [(b - a).outward(); 2], pierces: true }.remaining()
    }

    fn cut_by_every_face(&self, by: Units) -> Option<Span> {
        let mut span = Span::within(&self.bounds, Units::ZERO, by)?;
        for [from, to] in edges(self.corners) {
            let normal = (to - from).outward();
            span.clip(normal, -normal.dot(from), -normal.dot(by))?;
        }
        span.remaining()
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

    /// The face of the core that is nearest to the origin within it, and the clearance from that.
    fn way_out(&self) -> (Units, f64) {
        let (mut best, mut least) = (Units::ZERO, f64::INFINITY);
        for [from, to] in edges(self.corners) {
            let normal = (to - from).outward();
            let (depth, x, y) = (normal.dot(from) as f64, normal.x as f64, normal.y as f64);
            let depth_squared = depth * depth / (x * x + y * y);
            if depth_squared == least && leads_up_more(normal, best) {
                best = normal;
            }
            (best, least) =
                if depth_squared < least { (normal, depth_squared) } else { (best, least) };
        }
        (best, -libm::sqrt(least))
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

/// The edges of the obstacle, and those of the mover reversed, in the order of their directions.
fn merge_edges<'a>(mover: &Hull, obstacle: &Hull, room: &'a mut Room) -> &'a [Units] {
    let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
    let (ours, theirs) = (mover.outline(&mut spare), obstacle.outline(&mut other_spare));
    let shift = obstacle.origin - mover.origin;
    let corners = room.take(ours.len() + theirs.len());
    let (mut i, mut j) = (first_in_reading_order(ours, -1), first_in_reading_order(theirs, 1));
    let (start, mut count) = ((i, j), 0);
    let next =
        |index: usize, outline: &[Units]| if index + 1 < outline.len() { index + 1 } else { 0 };
    while let Some(corner) = corners.get_mut(count) {
        *corner = theirs[j] - ours[i] + shift;
        count += 1;
        let (next_i, next_j) = (next(i, ours), next(j, theirs));
        let turn = (theirs[next_j] - theirs[j]).cross(ours[i] - ours[next_i]);
        i = core::hint::select_unpredictable(turn <= 0, next_i, i);
        j = core::hint::select_unpredictable(turn >= 0, next_j, j);
        if (i, j) == start {
            break;
        }
    }
    &corners[..count]
}

/// The topmost corner, and of those the leftmost, once each is multiplied by `sign`.
#[inline]
fn first_in_reading_order(corners: &[Units], sign: i64) -> usize {
    let (mut first, mut least) = (0, i64::MAX);
    for (index, corner) in corners.iter().enumerate() {
        let key = sign * ((corner.y << 32) + corner.x);
        first = core::hint::select_unpredictable(key < least, index, first);
        least = least.min(key);
    }
    first
}
