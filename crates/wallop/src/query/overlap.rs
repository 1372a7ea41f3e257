//! Whether two shapes meet.

use super::piece_pairs::{PiecePair, any_pair, only_pair};
use crate::error::Error;
use crate::geometry::{AsPosed, Content, CornerBuffer, Hulls, MinkowskiDifference, Posed};
use crate::math::{Bounds, Keeps, ToUnits, Units};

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
/// A chain overlaps a shape whose inside it crosses, and a chain that it passes through, at a
/// corner too. To test bounds against bounds, pass `a.bounds()` and `b.bounds()`.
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
#[inline(always)]
#[doc(alias = "intersects")]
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
            MinkowskiDifference::new(pair.a, pair.b, &mut CornerBuffer::default()).owns(Units::ZERO)
        })
    }

    #[inline(always)]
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
            _ => only_pair(
                self,
                other,
                #[inline(always)]
                |pair| pair.against().is_lt(),
            )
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

impl PiecePair<'_> {
    /// Whether the two overlap, given the shapes that they are pieces of.
    #[inline]
    pub(super) fn overlaps_within(&self, a: &impl Hulls, b: &impl Hulls) -> bool {
        let against = self.against();
        against.is_lt() || (against.is_eq() && self.any_thin_overlap(a, b, |_| true))
    }
}
