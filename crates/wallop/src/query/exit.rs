//! The search for the way out of an overlap between shapes of several pieces.
//!
//! Which ways are tried depends neither on the order of the pieces nor on left and right, so a
//! mirrored scene gets one that is as short.

use core::hint::select_unpredictable;

use super::piece_pairs::{PiecePair, any_overlapping_pair, any_pair};
use crate::geometry::{CornerBuffer, MinkowskiDifference, Posed};
use crate::math::{Offset, Units, greater, lesser};

/// How many pairs of pieces have their normals tried.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) normal: Offset,
    pub(crate) depth: f64,
}

impl Exit {
    /// Out of a convex piece, with enough to spare that rounding cannot undo it.
    #[inline]
    pub(crate) fn across(normal: Units, gap: f64) -> Self {
        let is_on_axis = (normal.x == 0) | (normal.y == 0);
        let normal = Offset::toward(normal);
        let spare =
            select_unpredictable(is_on_axis, 0.0, (normal.x.abs() + normal.y.abs()) / 2.0 + 0.01);
        Self { normal, depth: spare - gap }
    }

    #[inline]
    pub(crate) fn push(self) -> Units {
        (self.normal * self.depth).rounded()
    }
}

/// The way out of one piece may lead into another, so each likely way is followed to its end.
#[inline(never)]
pub(super) fn shortest_exit(a: &Posed, b: &Posed) -> Exit {
    const COMPASS: [[i64; 2]; 8] =
        [[0, -1], [-1, 0], [1, 0], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    // A point of the compass is at most 22.5° off a face's normal, which adds 8.3% to the way.
    let near = |best: Exit| best.depth * 1.083 + 2.0;
    let compass = COMPASS.map(|[x, y]| Offset::toward(Units::new(x, y)));
    let corners = out_of_corner(a, b).into_iter().flatten();
    let mut tried = [Exit { normal: Offset::default(), depth: f64::INFINITY }; 10 + 2 * DEEPEST];
    let mut best = tried[0];
    for (index, normal) in
        compass.into_iter().chain(likely_ways(a, b, 0)).chain(corners).enumerate()
    {
        if tried.iter().all(|it| it.normal != normal) {
            tried[index] =
                follow(a, b, normal, near(best)).unwrap_or(Exit { normal, ..tried[index] });
            best = if tried[index].depth < best.depth { tried[index] } else { best };
        }
    }
    // A way that comes out through a face at a slant is longer than the one straight through it. To
    // gain a single unit is only rounding.
    let (reach, mut limit) = (near(best), best.depth - 1.0);
    for exit in tried.iter().filter(|it| it.depth < reach) {
        for normal in likely_ways(&a.moved(exit.push()), b, 2) {
            if tried.iter().all(|it| it.normal != normal)
                && let Some(shorter) = follow(a, b, normal, limit)
            {
                (best, limit) = (shorter, shorter.depth);
            }
        }
    }
    best
}

/// The normals of the deepest pairs of pieces that are within `margin`, and then their mirror images.
fn likely_ways(a: &Posed, b: &Posed, margin: i64) -> impl Iterator<Item = Offset> + use<> {
    let mut deepest = [None::<Exit>; DEEPEST];
    let heading = |it: Exit| (-it.normal.y, it.normal.x.abs());
    let rank = |place: Option<Exit>| place.map(|it| (it.depth, heading(it)));
    let mut least = -margin as f64;
    any_pair(a, b, margin, |pair| {
        if pair.envelope().is_shallower_than(least) {
            return false;
        }
        let (normal, gap) = pair.gap();
        let exit = Exit { normal: Offset::toward(normal), depth: -gap };
        let same = deepest.iter().position(|it| it.map(heading) == Some(heading(exit)));
        let shallowest =
            || (0..DEEPEST).fold(0, |i, j| if rank(deepest[j]) < rank(deepest[i]) { j } else { i });
        let place = &mut deepest[same.unwrap_or_else(shallowest)];
        if gap <= margin as f64 && rank(Some(exit)) > rank(*place) {
            *place = Some(exit);
            let depths = deepest.iter().map(|it| it.map_or(-margin as f64, |it| it.depth));
            least = depths.fold(f64::INFINITY, lesser);
        }
        false
    });
    let normals = deepest.into_iter().flatten().map(|exit| exit.normal);
    normals.clone().chain(normals.map(mirrored))
}

fn mirrored(way: Offset) -> Offset {
    Offset { x: -way.x, ..way }
}

/// Where leaving the deepest piece, again and again, leads. In an inner corner that is between
/// the normals of its walls. There is a way for each side that a tie may be settled for.
fn out_of_corner(a: &Posed, b: &Posed) -> [Option<Offset>; 2] {
    let [mut left, mut right] = [Units::ZERO; 2];
    for _ in 0..6 {
        let mut pushes = out_of_deepest(&a.moved(left), b);
        if right != left {
            pushes[1] = out_of_deepest(&a.moved(right), b)[1];
        }
        if pushes == [Units::ZERO; 2] {
            break;
        }
        (left, right) = (left + pushes[0], right + pushes[1]);
    }
    [left, right].map(|shift| (shift != Units::ZERO).then(|| Offset::toward(shift)))
}

/// The push out of the deepest piece, if any: with ties settled for the left, and for the right.
fn out_of_deepest(a: &Posed, b: &Posed) -> [Units; 2] {
    let (mut deepest, mut depth) = ([None; 2], 0.0);
    any_overlapping_pair(a, b, |pair| {
        if pair.envelope().is_shallower_than(depth) {
            return false;
        }
        let (normal, gap) = pair.gap();
        if gap < 0.0 && -gap >= depth {
            depth = -gap;
            for (deepest, lean) in deepest.iter_mut().zip([-1.0, 1.0]) {
                let rank = |(normal, gap): (Units, f64)| {
                    let Offset { x, y } = Offset::toward(normal);
                    (gap, y, -x * lean)
                };
                let way = (pair.leaning(normal, gap, lean), gap);
                if deepest.is_none_or(|deepest| rank(way) < rank(deepest)) {
                    *deepest = Some(way);
                }
            }
        }
        false
    });
    deepest.map(|way| way.map_or(Units::ZERO, |(normal, gap)| Exit::across(normal, gap).push()))
}

impl PiecePair<'_> {
    /// The `normal` of their [`gap`](Self::gap), or its mirror image if that is as short and goes the
    /// way of `lean`.
    fn leaning(&self, normal: Units, gap: f64, lean: f64) -> Units {
        let is_tie = || {
            let (way, origin) = (mirrored(Offset::toward(normal)), self.b.bounds.min);
            self.b.front(way, origin).0 + self.a.front(-way, origin).0 + gap < 1e-6
        };
        if normal.x as f64 * lean < 0.0 && is_tie() {
            Units::new(-normal.x, normal.y)
        } else {
            normal
        }
    }
}

/// The first free place along `normal`, if that is nearer than `limit`.
fn follow(a: &Posed, b: &Posed, normal: Offset, limit: f64) -> Option<Exit> {
    const STRIDE: f64 = (1 << 28) as f64;
    const CREEPS_PER_DOUBLING: u32 = 64;
    let (mut exit, stride) = (Exit { normal, depth: 0.0 }, (normal * STRIDE).rounded());
    let (mut creeps, mut blocked) = (0, 0.0);
    while exit.depth < limit {
        let (moved, mut leap, mut reached) = (a.moved(exit.push()), 0.0, Units::ZERO);
        let passes_limit = any_overlapping_pair(&moved, b, |pair| {
            // Only a pair that still overlaps after the longest leap so far can make a longer one.
            if !pair.envelope().excludes(reached) && pair.against().is_lt() {
                let interval =
                    MinkowskiDifference::new(pair.a, pair.b, &mut CornerBuffer::default())
                        .span(stride);
                let out = interval
                    .map_or(0.0, |interval| interval.exit.to_f64().clamp(0.0, 1.0) * STRIDE);
                leap = greater(leap, out);
                reached = (Offset::from(stride) * (leap / STRIDE)).rounded();
            }
            leap > 0.0 && exit.depth + (leap - 1e-6) >= limit
        });
        if passes_limit {
            return None;
        }
        if leap == 0.0 && !moved.overlaps(b) {
            return Some(drawn_back(a, b, exit, blocked));
        }
        // Along a seam, or a face that it barely leaves, no piece says how far to go.
        let least = (1_u64 << (creeps / CREEPS_PER_DOUBLING)) as f64;
        creeps += u32::from(leap <= least);
        let step = if leap > least { libm::ceil(leap - 1e-6) } else { least };
        blocked = exit.depth + if leap > least { step - 1.0 } else { 0.0 };
        exit.depth += step;
    }
    None
}

/// Takes back what a blind step from the depth `blocked` went too far.
fn drawn_back(a: &Posed, b: &Posed, mut free: Exit, mut blocked: f64) -> Exit {
    while free.depth - blocked > 1.0 {
        let middle = Exit { depth: libm::floor((blocked + free.depth) / 2.0), ..free };
        if a.moved(middle.push()).overlaps(b) {
            blocked = middle.depth;
        } else {
            free = middle;
        }
    }
    free
}
