//! Whether two shapes meet.

use super::pairs::{Pair, any_pair, only_pair};
use crate::AsPosed;
use crate::Error;
use crate::convex::{Difference, Hull, Room, Sides, Span, edges};
use crate::grid::Probe;
use crate::math::{Bounds, Fraction, Keeps, ToUnits, Units};
use crate::shape::{Content, GO_ON, Hulls, Posed, STOP};

/// Whether `point` is in `shape`. To test against its bounds only, pass `shape.bounds()`.
///
/// A point on a border belongs to what lies just to its right or, on a level edge, just below.
///
/// ```
/// use wallop::{Shape, contains};
///
/// let ball = Shape::circle([0.0, 0.0], 10.0)?;
/// assert!(contains(ball.bounds(), [9.0, 9.0])? && !contains(&ball, [9.0, 9.0])?);
/// # Ok::<(), wallop::Error>(())
/// ```
#[inline]
pub fn contains(shape: impl AsPosed, point: impl ToUnits) -> Result<bool, Error> {
    Ok(shape.as_posed().owns(point.checked("point")?))
}

/// Whether the insides of two shapes meet. To share an edge or a corner is not to overlap.
///
/// A chain overlaps a shape whose inside it crosses, and a chain that one of its links passes
/// through. To test bounds against bounds, pass `a.bounds()` and `b.bounds()`.
///
/// ```
/// use wallop::{Pose, Shape, overlap};
///
/// let blade = Shape::rect([0.0, -1.0, 40.0, 2.0])?;
/// let melon = Shape::circle([20.0, 20.0], 6.0)?;
/// assert!(!overlap(&blade, &melon));
/// assert!(overlap(blade.posed(Pose::new().turn(40.0))?, &melon));
/// # Ok::<(), wallop::Error>(())
/// ```
#[inline]
pub fn overlap(a: impl AsPosed, b: impl AsPosed) -> bool {
    a.as_posed().overlaps(&b.as_posed())
}

/// Like [`overlap`], but sharing an edge or a corner counts too.
#[inline]
pub fn overlap_inclusive(a: impl AsPosed, b: impl AsPosed) -> bool {
    a.as_posed().touches(&b.as_posed())
}

impl Posed<'_> {
    pub(crate) fn owns(&self, point: Units) -> bool {
        any_pair(&Bounds::point(point).into(), self, 0, |pair| {
            Difference::new(pair.a, pair.b, &mut Room::default()).owns(Units::ZERO)
        })
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Posed) -> bool {
        let may_overlap = self.bounds.overlaps(&other.bounds);
        match (&self.content, &other.content) {
            (Content::Upright { radius: 0 }, Content::Upright { radius: 0 }) => may_overlap,
            (&Content::Upright { radius }, &Content::Upright { radius: other_radius }) => {
                let (a, b) = (self.bounds.padded(-radius), other.bounds.padded(-other_radius));
                let (apart, reach) = (a.apart_from(&b), radius + other_radius);
                apart.dot(apart) < reach * reach
            }
            _ => may_overlap && self.overlaps_nearby(other),
        }
    }

    fn overlaps_nearby(&self, other: &Posed) -> bool {
        match (&self.content, &other.content) {
            (
                Content::Mask { mask: a, transform },
                Content::Mask { mask: b, transform: other_transform },
            ) if transform.keeps == Keeps::Everything
                && other_transform.keeps == Keeps::Everything =>
            {
                a.overlaps_between_pixels(b, other.bounds.min - self.bounds.min)
            }
            _ => only_pair(self, other, |pair| pair.against().is_lt())
                .unwrap_or_else(|| first_overlap(self, other, other).is_some()),
        }
    }

    #[inline]
    pub(crate) fn touches(&self, other: &Posed) -> bool {
        self.bounds.touches(&other.bounds) && first_contact(self, other).is_some()
    }
}

/// The first parts by which two shapes touch or overlap.
pub(super) fn first_contact(a: &Posed, b: &Posed) -> Option<[u32; 2]> {
    let mut parts = [0; 2];
    let touches = any_pair(a, b, 0, |pair| {
        parts = pair.parts;
        pair.against().is_le()
    });
    touches.then_some(parts)
}

/// The first parts by which `a` overlaps `b`, which is merged with whatever else is in `whole`.
pub(crate) fn first_overlap(a: &Posed, b: &Posed, whole: &impl Hulls) -> Option<[u32; 2]> {
    let mut parts = [0; 2];
    let overlaps = any_pair(a, b, 0, |pair| {
        parts = pair.parts;
        pair.overlaps_within(a, whole)
    });
    overlaps.then_some(parts)
}

impl Pair<'_> {
    /// Whether the two overlap, given the shapes that they are pieces of.
    #[inline]
    pub(super) fn overlaps_within(&self, a: &impl Hulls, b: &impl Hulls) -> bool {
        let against = self.against();
        against.is_lt()
            || (against.is_eq() && (is_in_seam(self.a, self.b, b) || is_in_seam(self.b, self.a, a)))
    }
}

/// Whether `thin` has no inside and lies between `touched` and another piece of `whole`. It then
/// overlaps neither piece, yet is inside the shape that they make.
fn is_in_seam(thin: &Hull, touched: &Hull, whole: &impl Hulls) -> bool {
    match thin.line() {
        None => false,
        Some([from, to]) if from == to => is_surrounded(from, whole),
        Some([from, to]) => graze(from, to - from, touched).is_some_and(|(span, sides)| {
            any_graze(from, to - from, whole, |hull, other, other_sides| {
                let start = span.enter.max(other.enter).max(Fraction::ZERO);
                let end = span.exit.min(other.exit).min(Fraction::ONE);
                let are_links = touched.line().is_some() && hull.line().is_some();
                sides | other_sides == Sides::BOTH
                    && if are_links { start <= end } else { start < end }
            })
        }),
    }
}

/// Whether every edge that leads away from `point` has something on both sides.
#[cold]
fn is_surrounded(point: Units, whole: &impl Hulls) -> bool {
    let is_buried = |way: Units| {
        let mut sides = Sides::default();
        any_graze(point, way, whole, |_, span, more| {
            sides = if span.enter <= Fraction::ZERO { sides | more } else { sides };
            sides == Sides::BOTH
        })
    };
    let (mut has_edges, mut is_open) = (false, false);
    whole.hulls(&Probe::still(Bounds::point(point)), &mut |_, hull| {
        let (mut spare, point) = ([Units::ZERO; 4], point - hull.origin);
        for [from, to] in edges(hull.outline(&mut spare)) {
            let is_on_edge =
                (to - from).cross(point - from) == 0 && (from - point).dot(to - point) <= 0;
            if is_on_edge && from != to {
                has_edges = true;
                is_open |= !is_buried(to - from) || !is_buried(from - to);
            }
        }
        if is_open { STOP } else { GO_ON }
    });
    has_edges && !is_open
}

fn graze(from: Units, by: Units, hull: &Hull) -> Option<(Span, Sides)> {
    Difference::new(&Hull::point(from), hull, &mut Room::default()).passage(by)
}

fn any_graze(
    from: Units,
    by: Units,
    whole: &impl Hulls,
    mut test: impl FnMut(&Hull, Span, Sides) -> bool,
) -> bool {
    let mut any = false;
    whole.hulls(&Probe { start: Bounds::point(from), by }, &mut |_, hull| {
        any = graze(from, by, hull).is_some_and(|(span, sides)| test(hull, span, sides));
        if any { STOP } else { GO_ON }
    });
    any
}
