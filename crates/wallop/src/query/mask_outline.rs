//! The normal at a contact with the stairs of a mask: that of the outline which they depict.

use super::backoff::Backoff;
use super::report::CastPath;
use crate::geometry::{CornerBuffer, Hull, MinkowskiDifference, Posed};
use crate::math::{Bounds, Given, Offset, Units, Vec2, greater};

/// A point of contact, once rounded, is within this many units of the pixel that it is on.
const NEAR: i64 = 2;

/// The tangent of an outline.
pub(super) struct MaskOutline {
    /// Of length 1.
    pub(super) normal: Offset,
    /// How far the mover must go along the normal to be outside it.
    pub(super) lift: f64,
}

impl MaskOutline {
    /// `None` where the pixels themselves are the outline, or the mover is leaving it.
    #[inline(never)]
    pub(super) fn at(
        path: &CastPath,
        contact: &Backoff,
        met: &Posed,
        point_on: &dyn Fn(&Posed, &Posed) -> Vec2,
    ) -> Option<Self> {
        // Near the origin the point, which is in floats, is exact enough.
        let origin = if met.has_mask() { met } else { path.mover }.bounds.min;
        let (mover, met) = (path.mover.moved(-origin), met.moved(-origin));
        let point = Given::Pixels(point_on(&mover, &met)).unrounded().rounded();
        let mover = mover.moved(contact.reached.rounded());

        let sum = depicted_normal(&met, point, contact.normal)
            - depicted_normal(&mover, point, -contact.normal);
        if sum.wide_dot(path.by) >= 0 {
            return None;
        }
        let normal = Offset::toward(sum);
        let lift = reach(&met, point, normal) + reach(&mover, point, -normal);
        Some(Self { normal, lift })
    }
}

/// Visits the ends and the normal of each chord that passes over `point` and faces the same way.
fn chords_over(
    shape: &Posed,
    point: Units,
    facing: Offset,
    mut visit: impl FnMut([Units; 2], Units),
) {
    let near = Hull::upright(Bounds::point(point).padded(NEAR), 0);
    shape.chords(&near.bounds, &mut |chord| {
        let covers = |triangle: Hull| {
            MinkowskiDifference::new(&near, &triangle, &mut CornerBuffer::default())
                .against(Units::ZERO)
                .is_le()
        };
        if facing.dot(chord.normal().into()) > 0.0 && chord.triangle(covers) {
            visit(chord.ends, chord.normal());
        }
    });
}

/// The sum of the normals of the chords over `point`, so the longer count for more. It is zero if
/// none of them sticks out past the tangent that has the normal `facing`.
fn depicted_normal(shape: &Posed, point: Units, facing: Offset) -> Units {
    let (mut sum, mut sticks_out) = (Units::ZERO, false);
    chords_over(shape, point, facing, |ends, normal| {
        sum += normal;
        sticks_out |= ends.iter().any(|&end| facing.dot((end - point).into()) > NEAR as f64);
    });
    if sticks_out { sum } else { Units::ZERO }
}

/// How far a shape goes along `direction` from `point`, which is on it: by the chords over the
/// point, or by its own curve.
fn reach(shape: &Posed, point: Units, direction: Offset) -> f64 {
    let mut reach = 0.0;
    if shape.has_mask() {
        chords_over(shape, point, direction, |ends, _| {
            for end in ends {
                reach = greater(reach, direction.dot((end - point).into()));
            }
        });
    } else if let Some(hull) = shape.convex(&mut CornerBuffer::default()).filter(|it| it.radius > 0)
    {
        reach = hull.front(direction, point).0;
    }
    reach
}
