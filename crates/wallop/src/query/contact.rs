//! The way out of an overlap.

use core::hint::select_unpredictable;

use super::pairs::{Joint, any_pair, only_pair};
use crate::AsPosed;
use crate::convex::{Difference, Glance, Room};
use crate::math::{Offset, Units};
use crate::{Posed, UNITS_PER_PIXEL, Vec2};

/// How two shapes overlap, and how the first gets out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
/// among the axes, the diagonals and the normals of the deepest pieces, and it clears all of `b`.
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
pub fn contact(a: impl AsPosed, b: impl AsPosed) -> Option<Penetration> {
    let (a, b) = (a.as_posed(), b.as_posed());
    if a.bounds.overlaps(&b.bounds) { penetration(&a, &b) } else { None }
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    normal: Offset,
    depth: f64,
}

impl Exit {
    /// Out of a convex piece, with enough to spare that rounding cannot undo it.
    #[inline]
    fn across(normal: Units, gap: f64) -> Self {
        let is_on_axis = (normal.x == 0) | (normal.y == 0);
        let normal = Offset::toward(normal);
        let spare =
            select_unpredictable(is_on_axis, 0.0, (normal.x.abs() + normal.y.abs()) / 2.0 + 0.01);
        Self { normal, depth: spare - gap }
    }

    #[inline]
    fn push(self) -> Units {
        (self.normal * self.depth).rounded()
    }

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
        if Glance::new(pair.a, pair.b).is_some_and(|glance| glance.shows_gap()) {
            return None;
        }
        let (mover, obstacle) =
            select_unpredictable(is_swapped, (pair.b, pair.a), (pair.a, pair.b));
        let (normal, gap) = Difference::new(mover, obstacle, &mut Room::default()).overlap()?;
        let exit = Exit::across(normal, gap);
        let point = pair.facing_point(Offset::default(), exit.normal * sign);
        Some(exit.report(sign, [0; 2], point.beyond(b.bounds.min)))
    });
    convex.unwrap_or_else(|| {
        let exit = a
            .overlaps(b)
            .then(|| if is_swapped { shortest_exit(b, a) } else { shortest_exit(a, b) })?;
        let shift = Offset::from(exit.push()) * sign;
        let joint = Joint::find(a, shift, b, Some(exit.normal * sign), &|_| true);
        Some(exit.report(sign, joint.parts, joint.point.beyond(b.bounds.min)))
    })
}

/// The way out of one piece may lead into another, so each likely way is followed to its end.
#[inline(never)]
fn shortest_exit(a: &Posed, b: &Posed) -> Exit {
    const COMPASS: [[i64; 2]; 8] =
        [[0, -1], [-1, 0], [1, 0], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    let compass = COMPASS.map(|[x, y]| Offset::toward(Units::new(x, y)));
    let likely = deepest_normals(a, b).into_iter().flatten().filter(|it| !compass.contains(it));
    let mut best = Exit { normal: compass[0], depth: f64::INFINITY };
    for normal in compass.into_iter().chain(likely).chain(out_of_corner(a, b)) {
        best = follow(a, b, normal, best.depth).unwrap_or(best);
    }
    best
}

/// The ways out of the pairs of pieces that overlap most, each way once.
fn deepest_normals(a: &Posed, b: &Posed) -> [Option<Offset>; 8] {
    let mut deepest = [None::<Exit>; 8];
    any_pair(a, b, 0, |pair| {
        let (normal, gap) = pair.gap();
        let exit = Exit { normal: Offset::toward(normal), depth: -gap };
        let depth = |place: &Option<Exit>| place.map_or(-1.0, |it| it.depth);
        let same = deepest.iter().position(|it| it.is_some_and(|it| it.normal == exit.normal));
        let shallowest =
            || (0..8).min_by(|&i, &j| depth(&deepest[i]).total_cmp(&depth(&deepest[j])));
        if let Some(place) = same.or_else(shallowest).map(|place| &mut deepest[place])
            && gap <= 0.0
            && exit.depth > depth(place)
        {
            *place = Some(exit);
        }
        false
    });
    deepest.map(|exit| exit.map(|exit| exit.normal))
}

/// Where leaving the deepest piece, again and again, leads. In an inner corner that is between
/// the normals of its walls.
fn out_of_corner(a: &Posed, b: &Posed) -> Option<Offset> {
    let mut shift = Units::ZERO;
    for _ in 0..6 {
        let mut deepest = (Units::ZERO, 0.0);
        any_pair(&a.moved(shift), b, 0, |pair| {
            deepest = Some(pair.gap()).filter(|gap| gap.1 < deepest.1).unwrap_or(deepest);
            false
        });
        if deepest.1 == 0.0 {
            break;
        }
        shift += Exit::across(deepest.0, deepest.1).push();
    }
    (shift != Units::ZERO).then(|| Offset::toward(shift))
}

/// The first free place along `normal`, if that is nearer than `limit`.
fn follow(a: &Posed, b: &Posed, normal: Offset, limit: f64) -> Option<Exit> {
    const STRIDE: f64 = (1 << 28) as f64;
    const CREEPS_PER_DOUBLING: u32 = 64;
    let (mut exit, stride) = (Exit { normal, depth: 0.0 }, (normal * STRIDE).rounded());
    let (mut creeps, mut blocked) = (0, 0.0);
    while exit.depth < limit {
        let (moved, mut leap) = (a.moved(exit.push()), 0.0);
        any_pair(&moved, b, 0, |pair| {
            if pair.against().is_lt() {
                let span = Difference::new(pair.a, pair.b, &mut Room::default()).span(stride);
                let out = span.map_or(0.0, |span| span.exit.to_f64().clamp(0.0, 1.0) * STRIDE);
                leap = if out > leap { out } else { leap };
            }
            false
        });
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
