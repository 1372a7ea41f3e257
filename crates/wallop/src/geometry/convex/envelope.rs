//! A cheap outer bound on the Minkowski difference of two pieces: a box, cut by a slab along the long
//! side of each. For thin pieces, such as the rows of a turned mask, it is nearly the difference itself.

use super::hull::Hull;
use crate::math::{Bounds, Units};

/// The shifts whose product with `normal` is from `min` to `max`.
#[derive(Clone, Copy)]
struct EnvelopeSlab {
    normal: Units,
    min: i64,
    max: i64,
}

/// It holds every shift of a mover at which that touches an obstacle.
pub(crate) struct Envelope<'a> {
    mover: &'a Hull<'a>,
    obstacle: &'a Hull<'a>,
    bounds: Bounds,
}

impl<'a> Envelope<'a> {
    #[inline(always)]
    pub(crate) fn new(mover: &'a Hull, obstacle: &'a Hull) -> Self {
        let (a, b) = (mover.bounds, obstacle.bounds);
        Self { mover, obstacle, bounds: Bounds { min: b.min - a.max, max: b.max - a.min } }
    }

    /// True only if the two are apart at every shift within a unit of this one.
    #[inline(always)]
    pub(crate) fn excludes(&self, shift: Units) -> bool {
        !self.bounds.padded(1).touches(&Bounds::point(shift))
            || self.any_slab(|EnvelopeSlab { normal, min, max }| {
                let (along, slack) = (normal.dot(shift), normal.x.abs() + normal.y.abs());
                (along + slack < min) | (along - slack > max)
            })
    }

    /// True only if the way out is shorter than `depth`, by more than floats can err. Pieces that
    /// are apart have a depth below zero.
    #[inline(always)]
    pub(crate) fn is_shallower_than(&self, depth: f64) -> bool {
        let (Bounds { min, max }, depth) = (self.bounds, depth - 0.01);
        ((-min.x).min(-min.y).min(max.x).min(max.y) as f64) < depth
            || self.any_slab(|EnvelopeSlab { normal, min, max }| {
                let (way, [x, y]) = ((-min).min(max) as f64, [normal.x as f64, normal.y as f64]);
                way * way.abs() < depth * depth.abs() * (x * x + y * y)
            })
    }

    #[inline(always)]
    fn any_slab(&self, test: impl Fn(EnvelopeSlab) -> bool) -> bool {
        self.slab_along(self.mover).is_some_and(&test)
            || self.slab_along(self.obstacle).is_some_and(&test)
    }

    #[inline(always)]
    fn slab_along(&self, piece: &Hull) -> Option<EnvelopeSlab> {
        let (&[a, b, c, _], 0, 0) = (piece.corners, self.mover.radius, self.obstacle.radius) else {
            return None;
        };
        let normal = if (b - a).reach() >= (c - b).reach() { b - a } else { c - b }.outward();
        let origin = self.mover.bounds.min;
        let (ours, theirs) =
            (range(self.mover, normal, origin), range(self.obstacle, normal, origin));
        Some(EnvelopeSlab { normal, min: theirs[0] - ours[1], max: theirs[1] - ours[0] })
    }
}

/// At least all the products of `normal` with the points of a piece, from `origin`.
#[inline(always)]
fn range(piece: &Hull, normal: Units, origin: Units) -> [i64; 2] {
    if let &[a, b, c, d] = piece.corners {
        let along = |corner: Units| normal.dot(corner + piece.origin - origin);
        let (a, b, c, d) = (along(a), along(b), along(c), along(d));
        return [a.min(b).min(c).min(d), a.max(b).max(c).max(d)];
    }
    let (first, size) = (normal.dot(piece.bounds.min - origin), piece.bounds.size_units());
    let (x, y) = (normal.x * size.x, normal.y * size.y);
    [first + x.min(0) + y.min(0), first + x.max(0) + y.max(0)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::convex::{CornerBuffer, MinkowskiDifference, wrap};

    #[test]
    fn it_never_cuts_into_the_difference_and_is_often_tighter_than_a_box() {
        let (mut random, mut tighter) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..50_000 {
            let most = 2 << random.u32(0..27);
            let mut point = || Units::new(random.i64(-most..most), random.i64(-most..most));
            let (mut points, apart, shift) =
                ([[(); 5]; 2].map(|it| it.map(|_| point())), point(), point());
            let mut rooms = [[Units::ZERO; 10]; 2];
            let mut hulls = points.iter_mut().zip(&mut rooms).map(|(points, room)| {
                let count = wrap(points, room).len();
                let hull = Hull::mended(&mut room[..count], Units::ZERO);
                if random.u8(..4) > 0 {
                    hull
                } else {
                    Hull::upright(hull.bounds.padded(1), random.i64(0..2))
                }
            });
            let (a, b) = (hulls.next().unwrap(), hulls.next().unwrap().moved(apart));
            let mut room = CornerBuffer::default();
            let (exact, envelope) =
                (MinkowskiDifference::new(&a, &b, &mut room), Envelope::new(&a, &b));
            assert!(!envelope.is_shallower_than(-exact.gap().1), "{a:?} {b:?}");
            if envelope.excludes(shift) {
                let near = Bounds::point(shift).padded(1).corners();
                assert!(near.iter().all(|&it| exact.against(it).is_gt()), "{a:?} {b:?} {shift:?}");
                tighter += usize::from(envelope.bounds.touches(&Bounds::point(shift)));
            }
        }
        assert!(tighter > 1000, "{tighter}");
    }
}
