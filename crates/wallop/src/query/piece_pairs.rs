//! The pieces of two shapes that lie near each other, and where two of them touch.

use core::cmp::Ordering;

use super::intersection::shared_point;
use crate::geometry::{
    CornerBuffer, Envelope, GO_ON, Hull, Hulls, MinkowskiDifference, Posed, STOP, SeparatingAxis,
};
use crate::math::{Bounds, Offset, SweptAabb, Units, greater, lesser};

/// A piece of each of two shapes.
pub(super) struct PiecePair<'a> {
    pub(super) parts: [u32; 2],
    pub(super) a: &'a Hull<'a>,
    pub(super) b: &'a Hull<'a>,
}

impl PiecePair<'_> {
    /// The normal from `b` toward `a`, and how far apart they are: below zero if they overlap.
    #[inline]
    pub(super) fn gap(&self) -> (Units, f64) {
        MinkowskiDifference::new(self.a, self.b, &mut CornerBuffer::default()).gap()
    }

    #[inline(always)]
    pub(super) fn envelope(&self) -> Envelope<'_> {
        Envelope::new(self.a, self.b)
    }

    /// Less if they overlap, and equal if they only touch.
    #[inline(always)]
    pub(super) fn against(&self) -> Ordering {
        let is_upright = self.a.is_upright() && self.b.is_upright();
        let glance = || {
            self.a.quad_against(self.b).or_else(|| SeparatingAxis::new(self.a, self.b)?.verdict())
        };
        let verdict = if is_upright { None } else { glance() };
        verdict.unwrap_or_else(|| {
            MinkowskiDifference::new(self.a, self.b, &mut CornerBuffer::default())
                .against(Units::ZERO)
        })
    }

    /// The point of `b`, from its top-left corner, that faces `a` across `normal` once `a` has
    /// moved by `shift`. Where two faces meet, it is the middle of what they share.
    #[inline(always)]
    pub(super) fn facing_point(&self, shift: Offset, normal: Offset) -> Offset {
        if !self.a.is_upright() || !self.b.is_upright() {
            return self.between_fronts(shift, normal);
        }
        let origin = self.b.bounds.min;
        let (a, b) = (self.a.core().moved(-origin), self.b.core().moved(-origin));
        let on_axis = |normal: f64, shift: f64, a: [i64; 2], b: [i64; 2]| {
            let (start, end) = (b[0] as f64, b[1] as f64);
            let middle =
                (greater(a[0] as f64 + shift, start) + lesser(a[1] as f64 + shift, end)) / 2.0;
            // Along any part of the normal, it is the far end.
            lesser(greater(middle + normal * f64::MAX, start), end)
        };
        let x = on_axis(normal.x, shift.x, [a.min.x, a.max.x], [b.min.x, b.max.x]);
        let y = on_axis(normal.y, shift.y, [a.min.y, a.max.y], [b.min.y, b.max.y]);
        Offset { x, y } + normal * self.b.radius as f64
    }

    /// For two upright pieces that overlap, a point of both, from the top-left corner of `b`.
    #[inline(always)]
    pub(super) fn midst(&self) -> Option<Offset> {
        (self.a.is_upright() && self.b.is_upright()).then_some(())?;
        let (a, b) =
            (self.a.core().moved(-self.b.bounds.min), self.b.core().moved(-self.b.bounds.min));
        let twice_middle = a.min.max(b.min) + a.max.min(b.max);
        let on =
            |core: Bounds| Offset::from(twice_middle.max(core.min * 2).min(core.max * 2)) * 0.5;
        let share = self.b.radius as f64 / (self.a.radius + self.b.radius).max(1) as f64;
        Some(on(b) + (on(a) - on(b)) * share)
    }

    fn between_fronts(&self, shift: Offset, normal: Offset) -> Offset {
        let origin = self.b.bounds.min;
        let (reach, [b_start, b_end]) = self.b.front(normal, origin);
        let (_, [far, near]) = self.a.front(-normal, origin);
        let (a_start, a_end) = (normal.cross(shift) - near, normal.cross(shift) - far);
        let middle = (greater(a_start, b_start) + lesser(a_end, b_end)) / 2.0;
        normal * reach + normal.turned() * lesser(greater(middle, b_start), b_end)
    }
}

/// Visits the pairs of pieces that may come within `margin` of each other, until `visit` says
/// that it has seen enough.
#[inline]
pub(super) fn any_pair(
    a: &Posed,
    b: &Posed,
    margin: i64,
    mut visit: impl FnMut(&PiecePair) -> bool,
) -> bool {
    only_pair(a, b, &mut visit).unwrap_or_else(|| any_of_many(a, b, margin, &mut visit))
}

/// Visits at least the pairs that overlap, in any order. The pieces of the second shape are made afresh
/// for each piece of the first, so a turned shape, whose pieces cost more, goes first.
#[inline(always)]
pub(super) fn any_overlapping_pair(
    a: &Posed,
    b: &Posed,
    mut visit: impl FnMut(&PiecePair) -> bool,
) -> bool {
    let is_swapped = b.is_turned() && !a.is_turned();
    let (outer, inner) = if is_swapped { (b, a) } else { (a, b) };
    any_of_many(outer, inner, 0, &mut |pair| {
        let &PiecePair { parts: [first, second], a, b } = pair;
        let swapped = PiecePair { parts: [second, first], a: b, b: a };
        visit(if is_swapped { &swapped } else { pair })
    })
}

/// What `visit` makes of two shapes that are one piece each.
#[inline(always)]
pub(super) fn only_pair<R>(a: &Posed, b: &Posed, visit: impl FnOnce(&PiecePair) -> R) -> Option<R> {
    let (mut room, mut other_room) = (CornerBuffer::default(), CornerBuffer::default());
    Some(visit(&PiecePair {
        parts: [0; 2],
        a: &a.convex(&mut room)?,
        b: &b.convex(&mut other_room)?,
    }))
}

fn any_of_many(
    a: &Posed,
    b: &Posed,
    margin: i64,
    visit: &mut dyn FnMut(&PiecePair) -> bool,
) -> bool {
    let mut enough = false;
    let flow = |enough: bool| if enough { STOP } else { GO_ON };
    a.hulls(&SweptAabb::still(b.bounds.padded(margin)), &mut |a_part, a| {
        // From left to right, so that no tie depends on the way round that a piece was given.
        let SweptAabb { start, by } = a.cover();
        let (start, by) = if (by.x, by.y) < (0, 0) { (start.moved(by), -by) } else { (start, by) };
        b.hulls(&SweptAabb { start: start.padded(margin), by }, &mut |b_part, b| {
            #[cfg(test)]
            crate::fast_paths::note_step();
            enough = visit(&PiecePair { parts: [a_part, b_part], a, b });
            flow(enough)
        });
        flow(enough)
    });
    enough
}

/// Where two shapes touch across `normal` once `a` has moved by `shift`.
pub(super) struct ContactPoint {
    pub(super) parts: [u32; 2],
    /// From the top-left corner of `b`.
    pub(super) point: Offset,
}

impl ContactPoint {
    /// With no `normal`, it is a point that the deepest pieces share. Only `named` parts count.
    pub(super) fn find(
        a: &Posed,
        shift: Offset,
        b: &Posed,
        normal: Option<Offset>,
        named: &dyn Fn([u32; 2]) -> bool,
    ) -> Self {
        let (whole, origin) = (shift.rounded(), b.bounds.min);
        let rest = shift - whole.into();
        let point_of = |pair: &PiecePair, normal: Offset| {
            pair.facing_point(rest, normal) + (pair.b.bounds.min - origin).into()
        };
        let a = a.moved(whole);
        let mut best = None::<((f64, f64), Self)>;
        any_of_many(&a, b, 3, &mut |pair| {
            if !named(pair.parts) {
                return false;
            }
            let (own_normal, gap) = pair.gap();
            let own_normal = Offset::toward(own_normal);
            // Of the pairs that touch, one that faces along the normal is what holds `a` back.
            let rank = match normal {
                Some(normal) if gap.abs() < 2.0 => (0.0, -normal.dot(own_normal)),
                Some(_) => (gap.abs(), 0.0),
                None => (gap, 0.0),
            };
            if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                let point = match normal {
                    None if gap < 0.0 => shared_point(pair) + (pair.b.bounds.min - origin).into(),
                    _ => point_of(pair, own_normal),
                };
                best = Some((rank, Self { parts: pair.parts, point }));
            }
            false
        });
        let nowhere = Self { parts: [0; 2], point: (a.bounds.min - origin).into() };
        best.map_or(nowhere, |(_, joint)| joint)
    }
}
