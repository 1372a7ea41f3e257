//! A separating-axis early out. One well-chosen axis settles most pairs of pieces exactly, without
//! building their Minkowski difference.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::hull::{Hull, edges, farthest};
use crate::math::{Offset, Units};

/// The corners by which two pieces face each other along the line between their middles.
pub(crate) struct SeparatingAxis<'a> {
    hulls: [&'a Hull<'a>; 2],
    toward: Units,
    tips: [Units; 2],
}

impl<'a> SeparatingAxis<'a> {
    /// `None` for two upright pieces, whose difference costs nothing.
    #[inline(always)]
    pub(crate) fn new(a: &'a Hull, b: &'a Hull) -> Option<Self> {
        if a.is_upright() && b.is_upright() {
            return None;
        }
        let twice = b.bounds.min + b.bounds.max - a.bounds.min - a.bounds.max;
        let toward = Units::new(twice.x >> 1, twice.y >> 1);
        Some(Self { hulls: [a, b], toward, tips: [a.farthest(toward), b.farthest(-toward)] })
    }

    /// True only if they do not even touch.
    #[inline]
    pub(crate) fn shows_gap(&self) -> bool {
        let radius = self.hulls[0].radius + self.hulls[1].radius;
        exceeds(self.toward.dot(self.tips[1] - self.tips[0]), radius, self.toward)
    }

    /// Less if they overlap and greater if they are apart, where that shows.
    #[inline]
    pub(crate) fn verdict(&self) -> Option<Ordering> {
        if self.shows_gap() {
            return Some(Ordering::Greater);
        }
        let [a, b] = self.hulls;
        let tip = |hull: &Hull, corner: Units, way: Units| match hull.radius {
            0 => corner,
            _ if way == Units::ZERO => corner,
            radius => corner + (Offset::toward(way) * (radius - 1) as f64).rounded(),
        };
        let overlap = b.surrounds(tip(a, self.tips[0], self.toward))
            | a.surrounds(tip(b, self.tips[1], -self.toward));
        overlap.then_some(Ordering::Less)
    }
}

impl Hull<'_> {
    /// Less if two four-sided pieces overlap, and equal if they touch. Trying all eight sides takes
    /// no branch, and so less time than choosing one axis.
    #[inline(always)]
    pub(crate) fn quad_against(&self, other: &Hull) -> Option<Ordering> {
        let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
        let ours: &[Units; 4] = self.outline(&mut spare).try_into().ok()?;
        let theirs: &[Units; 4] = other.outline(&mut other_spare).try_into().ok()?;
        let shift = other.origin - self.origin;
        let widest = || widest_gap(ours, theirs, shift).max(widest_gap(theirs, ours, -shift));
        (self.radius == 0 && other.radius == 0).then(|| widest().cmp(&0))
    }

    /// True only if its way along `by` lies wholly to one side of `other`.
    #[inline(always)]
    pub(crate) fn plainly_passes(&self, by: Units, other: &Hull) -> bool {
        if self.is_upright() && other.is_upright() {
            return false;
        }
        let twice = other.bounds.min + other.bounds.max - self.bounds.min - self.bounds.max;
        let side = select_unpredictable(by.cross(twice) < 0, by.outward(), -by.outward());
        let clearance = side.dot(other.farthest(-side) - self.farthest(side));
        exceeds(clearance, self.radius + other.radius, side)
    }

    /// A corner of the core that is farthest along `direction`.
    #[inline]
    fn farthest(&self, direction: Units) -> Units {
        let mut spare = [Units::ZERO; 4];
        let corners = self.outline(&mut spare);
        corners[farthest(corners, direction)] + self.origin
    }

    /// Whether `point` is strictly inside the core.
    #[inline]
    fn surrounds(&self, point: Units) -> bool {
        let (mut spare, point) = ([Units::ZERO; 4], point - self.origin);
        let sides = edges(self.outline(&mut spare));
        sides.fold(-1, |signs, [from, to]| signs & (point - from).cross(to - from)) < 0
    }
}

/// Above 0 if `corners`, moved by `shift`, are all clear of one of `sides`, and 0 if just so.
#[inline(always)]
fn widest_gap(sides: &[Units; 4], corners: &[Units; 4], shift: Units) -> i64 {
    let mut widest = i64::MIN;
    for [from, to] in edges(sides) {
        let nearest = corners.iter().fold(i64::MAX, |least, it| least.min(it.cross(to - from)));
        widest = widest.max(nearest + (shift - from).cross(to - from));
    }
    widest
}

/// Whether `clearance`, in multiples of `1 / |normal|`, is more than `radius`.
#[inline]
fn exceeds(clearance: i64, radius: i64, normal: Units) -> bool {
    let reach = || i128::from(radius * radius) * normal.wide_dot(normal);
    (clearance > 0) & (radius == 0 || i128::from(clearance).pow(2) > reach())
}
