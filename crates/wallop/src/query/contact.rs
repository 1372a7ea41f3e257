//! Penetration: the minimum translation that parts two shapes.

use core::hint::select_unpredictable;

use super::exit::{Exit, shortest_exit};
use super::piece_pairs::{ContactPoint, only_pair};
use crate::geometry::{AsPosed, CornerBuffer, MinkowskiDifference, Posed, SeparatingAxis};
use crate::math::{Offset, UNITS_PER_PIXEL, Vec2};

/// How two shapes overlap, and how the first gets out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "MTV", alias = "manifold")]
pub struct Penetration {
    /// The way out for the first shape, of length 1.
    pub normal: Vec2,
    /// How far it must go that way. Off the axes, this allows for rounding to the lattice.
    pub depth: f32,
    /// `normal * depth`, on the lattice. Once the first shape has moved by this, the two do not
    /// overlap.
    pub push: Vec2,
    /// The point of the second shape at which they then touch.
    pub point: Vec2,
    /// Which part of each compound that is. 0 for any other shape.
    pub parts: [u32; 2],
}

/// How `a` gets out of `b`, if they [overlap](crate::overlap).
///
/// For two convex shapes of up to 64 corners it is the shortest way. For others it is the shortest
/// among the axes, the diagonals and the normals of the faces in the way, and it clears all of `b`.
///
/// ```
/// use wallop::{Shape, Vec2, contact, overlap};
///
/// let (ball, floor) = (Shape::circle([0.0, -3.0], 4.0)?, Shape::rect([-50.0, 0.0, 100.0, 16.0])?);
/// let sunk = contact(&ball, &floor).unwrap();
/// assert_eq!((sunk.normal, sunk.depth, sunk.point), (Vec2::new(0.0, -1.0), 1.0, Vec2::ZERO));
/// assert!(!overlap(ball.at(sunk.push)?, &floor));
/// # Ok::<(), wallop::Error>(())
/// ```
#[inline]
#[doc(alias = "penetration", alias = "depenetrate")]
pub fn contact(a: impl AsPosed, b: impl AsPosed) -> Option<Penetration> {
    let (a, b) = (a.as_posed(), b.as_posed());
    if a.bounds.overlaps(&b.bounds) { penetration(&a, &b) } else { None }
}

impl Exit {
    #[inline(always)]
    fn report(self, sign: f64, parts: [u32; 2], point: Vec2) -> Penetration {
        let exit = Self { normal: self.normal * sign, ..self };
        let (normal, push) = (exit.normal.narrowed(), exit.push().to_pixels());
        Penetration {
            normal,
            depth: (self.depth / UNITS_PER_PIXEL as f64) as f32,
            push,
            point,
            parts,
        }
    }
}

fn penetration(a: &Posed, b: &Posed) -> Option<Penetration> {
    // A tie is settled for the smaller shape, whichever is given first.
    let rank = |Posed { bounds, .. }: &Posed| {
        let size = bounds.size_units();
        let pack = |high: i64, low: i64| (high << 32) + low;
        (i128::from(pack(size.y, size.x)) << 64) + i128::from(pack(bounds.min.y, bounds.min.x))
    };
    let is_swapped = rank(b) < rank(a);
    let sign = select_unpredictable(is_swapped, -1.0, 1.0);
    let convex = only_pair(a, b, |pair| {
        if SeparatingAxis::new(pair.a, pair.b).is_some_and(|glance| glance.shows_gap()) {
            return None;
        }
        let (mover, obstacle) =
            select_unpredictable(is_swapped, (pair.b, pair.a), (pair.a, pair.b));
        let (normal, gap) =
            MinkowskiDifference::new(mover, obstacle, &mut CornerBuffer::default()).overlap()?;
        let exit = Exit::across(normal, gap);
        let point = pair.facing_point(Offset::default(), exit.normal * sign);
        Some(exit.report(sign, [0; 2], point.beyond(b.bounds.min)))
    });
    convex.unwrap_or_else(|| {
        let exit = a
            .overlaps(b)
            .then(|| if is_swapped { shortest_exit(b, a) } else { shortest_exit(a, b) })?;
        let shift = Offset::from(exit.push()) * sign;
        let joint = ContactPoint::find(a, shift, b, Some(exit.normal * sign), &|_| true);
        Some(exit.report(sign, joint.parts, joint.point.beyond(b.bounds.min)))
    })
}
