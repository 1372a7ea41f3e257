//! How far apart two shapes are.

use core::cmp::Ordering;

use super::intersection::shared_point;
use super::piece_pairs::any_pair;
use crate::geometry::{AsPosed, Posed};
use crate::math::{Offset, UNITS_PER_PIXEL, Vec2, greater, lesser};

/// Where two shapes come nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest {
    /// In pixels. It is 0 if they touch or overlap.
    pub distance: f32,
    /// The point of each shape that is nearest to the other. If they meet, one that they share.
    pub points: [Vec2; 2],
    /// Which part of each compound that is. 0 for any other shape.
    pub parts: [u32; 2],
}

/// The shortest distance between two shapes: 0 if they touch or overlap, and infinite if one is a
/// mask with no pixel set.
pub fn distance(a: impl AsPosed, b: impl AsPosed) -> f32 {
    closest(a, b).map_or(f32::INFINITY, |closest| closest.distance)
}

/// Where two shapes come nearest. `None` only if one is a mask with no pixel set.
///
/// ```
/// use wallop::{Shape, Vec2, closest};
///
/// let (ball, wall) = (Shape::circle([0.0, 0.0], 4.0)?, Shape::rect([10.0, -8.0, 4.0, 16.0])?);
/// let gap = closest(&ball, &wall).unwrap();
/// assert_eq!((gap.distance, gap.points), (6.0, [Vec2::new(4.0, 0.0), Vec2::new(10.0, 0.0)]));
/// # Ok::<(), wallop::Error>(())
/// ```
pub fn closest(a: impl AsPosed, b: impl AsPosed) -> Option<Closest> {
    nearest(&a.as_posed(), &b.as_posed())
}

/// In units.
const LEAST_GAP: f64 = 1e-12;

fn nearest(a: &Posed, b: &Posed) -> Option<Closest> {
    let farthest = a.bounds.union(b.bounds).size_units().reach();
    let mut margin = a.bounds.apart_from(&b.bounds).reach() + UNITS_PER_PIXEL;
    let mut best = None::<(f64, Closest)>;
    loop {
        any_pair(a, b, margin, |pair| {
            let least = best.map_or(f64::INFINITY, |(gap, _)| gap);
            if pair.a.bounds.apart_from(&pair.b.bounds).length() >= least {
                return false;
            }
            let ((normal, gap), origin) = (pair.gap(), pair.b.bounds.min);
            // Among vast shapes a float can lose a gap, so the integers say whether there is one.
            let gap = match pair.against() {
                Ordering::Greater => greater(gap, LEAST_GAP),
                _ => lesser(gap, 0.0),
            };
            if gap < 0.0 {
                let points = [shared_point(pair).beyond(origin); 2];
                best = Some((0.0, Closest { distance: 0.0, points, parts: pair.parts }));
            } else if gap < least {
                let normal = Offset::toward(normal);
                let on_b = pair.facing_point(Offset::default(), normal);
                let points = [on_b + normal * gap, on_b].map(|point| point.beyond(origin));
                let distance = (gap / UNITS_PER_PIXEL as f64) as f32 + 0.0;
                best = Some((gap, Closest { distance, points, parts: pair.parts }));
            }
            gap <= 0.0
        });
        margin = match best {
            _ if margin >= farthest || (a.is_convex() && b.is_convex()) => break,
            Some((gap, _)) if gap <= margin as f64 => break,
            Some((gap, _)) => farthest.min(gap as i64 + 1),
            None => farthest.min(2 * margin),
        };
    }
    best.map(|(_, closest)| closest)
}
