//! What two shapes share.

use core::cmp::Ordering;

use super::piece_pairs::{PiecePair, any_pair};
use crate::geometry::{AsPosed, CornerBuffer, Hull, MinkowskiDifference, Posed, edges};
use crate::math::{Bounds, Offset, UNITS_PER_PIXEL, Units, Vec2};

/// What two shapes share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    /// The smallest axis-aligned box around all of it.
    pub bounds: Bounds,
    /// In square pixels. It is exact for axis-aligned boxes and masks, and otherwise within about
    /// 3%. Where parts of one compound overlap each other, each counts.
    pub area: f32,
    /// Its topmost point, and of those the leftmost: for axis-aligned masks, the top-left corner of
    /// the first pixel that they share.
    pub point: Vec2,
}

/// What two shapes share, if they [overlap](crate::overlap).
///
/// ```
/// use wallop::{Mask, Rect, Vec2, intersection};
///
/// let wedge = Mask::from_fn(4, 4, |x, y| x >= y)?;
/// let shared = intersection(&wedge, wedge.at([2.0, 1.0])?).unwrap();
/// assert_eq!((shared.area, shared.point), (3.0, Vec2::new(2.0, 1.0)));
/// assert_eq!(shared.bounds.rect(), Rect::new(2.0, 1.0, 2.0, 2.0));
/// # Ok::<(), wallop::Error>(())
/// ```
pub fn intersection(a: impl AsPosed, b: impl AsPosed) -> Option<Intersection> {
    let (a, b, mut area) = (a.as_posed(), b.as_posed(), 0.0);
    let (bounds, first) = share(&a, &b, &mut |pair, bounds| {
        if !pair.a.is_patch && !pair.b.is_patch {
            area += shared_area(pair, bounds);
        }
    })?;
    let area = (area / (UNITS_PER_PIXEL * UNITS_PER_PIXEL) as f64) as f32;
    Some(Intersection { bounds, area, point: first.to_pixels() })
}

/// The bounds of [`intersection`].
#[inline]
pub(crate) fn shared_bounds(a: &Posed, b: &Posed) -> Option<Bounds> {
    if !a.bounds.overlaps(&b.bounds) {
        None
    } else if a.is_box() && b.is_box() {
        a.bounds.intersection(b.bounds)
    } else {
        share(a, b, &mut |_, _| {}).map(|(bounds, _)| bounds)
    }
}

/// The bounds and the first point. `visit` sees each pair that overlaps, and its own bounds.
fn share(
    a: &Posed,
    b: &Posed,
    visit: &mut dyn FnMut(&PiecePair, Bounds),
) -> Option<(Bounds, Units)> {
    let (mut all, mut first) = (None::<Bounds>, None::<Units>);
    any_pair(a, b, 0, |pair| {
        let (origin, mut bounds) = (pair.b.bounds.min, None::<Bounds>);
        let mut take = |point: Offset| {
            let (round, nearest) = (round(point).moved(origin), origin + point.rounded());
            bounds = Some(bounds.map_or(round, |bounds| bounds.union(round)));
            first = first.into_iter().chain([nearest]).min_by_key(|it| (it.y, it.x));
        };
        match pair.against() {
            Ordering::Less => extremes(pair, take),
            Ordering::Equal => {
                pair.any_thin_overlap(a, b, |ends| {
                    ends.into_iter().for_each(&mut take);
                    false
                });
            }
            Ordering::Greater => {}
        }
        bounds.inspect(|&bounds| visit(pair, bounds));
        all = all.into_iter().chain(bounds).reduce(Bounds::union);
        false
    });
    all.zip(first)
}

/// The smallest box on the lattice round `point`, which floats may have left a little off it.
fn round(point: Offset) -> Bounds {
    let half = Offset { x: 0.5 - 1e-4, y: 0.5 - 1e-4 };
    Bounds { min: (point - half).rounded(), max: (point + half).rounded() }
}

/// A point in the midst of what two pieces share, from the top-left corner of the second.
pub(super) fn shared_point(pair: &PiecePair) -> Offset {
    let (mut sum, mut count) = (Offset::default(), 0.0);
    extremes(pair, |point| (sum, count) = (sum + point, count + 1.0));
    if count > 0.0 { sum * (1.0 / count) } else { sum }
}

/// Visits points that two pieces share, among which are the outermost on every side. Such a point
/// is the outermost of one piece, or else lies where their outlines cross.
fn extremes(pair: &PiecePair, mut visit: impl FnMut(Offset)) {
    let (a, b, origin) = (pair.a, pair.b, pair.b.bounds.min);
    if [a, b].iter().all(|hull| hull.is_upright() && hull.radius == 0) {
        let corners = a.bounds.intersection(b.bounds).into_iter().flat_map(|it| it.corners());
        return corners.for_each(|corner| visit((corner - origin).into()));
    }
    for (hull, other) in [(a, b), (b, a)] {
        let (mut room, mut spare) = (CornerBuffer::default(), [Units::ZERO; 4]);
        let places = MinkowskiDifference::new(&Hull::point(hull.origin), other, &mut room);
        let ways = [[0, -1], [-1, 0], [1, 0], [0, 1]].map(|[x, y]| Units::new(x, y) * hull.radius);
        for &corner in hull.outline(&mut spare) {
            let tips = ways[..if hull.radius > 0 { 4 } else { 1 }].iter().map(|&way| corner + way);
            let within = tips.filter(|&tip| places.against(tip).is_le());
            within.for_each(|tip| visit((tip + hull.origin - origin).into()));
        }
    }
    strokes(a, origin, &mut |ours| {
        strokes(b, origin, &mut |theirs| ours.cross(theirs, &mut visit))
    });
}

/// Lies within a piece, and makes up a part of its outline.
#[derive(Clone, Copy)]
enum Stroke {
    Side { from: Offset, along: Offset },
    Ring { center: Offset, radius: f64 },
}

fn strokes(hull: &Hull, origin: Units, visit: &mut dyn FnMut(Stroke)) {
    let (mut spare, radius) = ([Units::ZERO; 4], hull.radius as f64);
    for [from, to] in edges(hull.outline(&mut spare)) {
        let corner = Offset::from(from + hull.origin - origin);
        if from != to {
            let out = Offset::toward((to - from).outward()) * radius;
            visit(Stroke::Side { from: corner + out, along: (to - from).into() });
        }
        if hull.radius > 0 {
            visit(Stroke::Ring { center: corner, radius });
        }
    }
}

impl Stroke {
    fn cross(self, other: Self, visit: &mut impl FnMut(Offset)) {
        // A crossing at the very joint of two strokes must not slip between them.
        let is_on_side = |t: f64| (-1e-12..=1.0 + 1e-12).contains(&t);
        match (self, other) {
            (Self::Side { from, along }, Self::Side { from: start, along: way }) => {
                let (apart, turn) = (start - from, along.cross(way));
                let t = apart.cross(way) / turn;
                if is_on_side(t) && is_on_side(apart.cross(along) / turn) {
                    visit(from + along * t);
                }
            }
            (Self::Side { from, along }, Self::Ring { center, radius })
            | (Self::Ring { center, radius }, Self::Side { from, along }) => {
                let (apart, squared) = (center - from, along.dot(along));
                let (middle, aside) = (apart.dot(along) / squared, apart.cross(along));
                let half = libm::sqrt(radius * radius * squared - aside * aside) / squared;
                let ends = [middle - half, middle + half].into_iter().filter(|&t| is_on_side(t));
                ends.for_each(|t| visit(from + along * t));
            }
            (Self::Ring { center, radius }, Self::Ring { center: other, radius: other_radius }) => {
                let (apart, squared) = (other - center, (other - center).dot(other - center));
                let middle =
                    ((radius - other_radius) * (radius + other_radius) / squared + 1.0) / 2.0;
                let half = libm::sqrt(radius * radius / squared - middle * middle);
                for half in [-half, half].into_iter().filter(|half| half.is_finite()) {
                    visit(center + apart * middle + apart.turned() * half);
                }
            }
        }
    }
}

/// Adds up slices of `bounds`, which hold all that the pair shares.
fn shared_area(pair: &PiecePair, bounds: Bounds) -> f64 {
    const FEWEST_SLICES: i64 = 16;
    let (size, hulls) = (bounds.size_units(), [pair.a, pair.b]);
    if hulls.iter().all(|hull| hull.is_upright() && hull.radius == 0) {
        return size.x as f64 * size.y as f64;
    }
    // Slices lie on the lattice, so level ones could miss a sliver between two rows.
    let is_flat = size.y < FEWEST_SLICES.min(size.x);
    let (length, depth, along, across) = if is_flat {
        (size.y, size.x, Units::new(0, 1), Units::new(1, 0))
    } else {
        (size.x, size.y, Units::new(1, 0), Units::new(0, 1))
    };
    let slices = (depth / 16).clamp(FEWEST_SLICES, 64);
    let length_at = |offset: i64| {
        let (start, by) = (Hull::point(bounds.min + across * offset), along * length);
        let [a, b] = hulls.map(|hull| {
            MinkowskiDifference::new(&start, hull, &mut CornerBuffer::default()).span(by)
        });
        let (enter, exit) = (a?.enter.max(b?.enter).to_f64(), a?.exit.min(b?.exit).to_f64());
        Some((exit.clamp(0.0, 1.0) - enter.clamp(0.0, 1.0)).clamp(0.0, 1.0) * length as f64)
    };
    let middles = (0..slices).map(|slice| (depth * (2 * slice + 1) + slices) / (2 * slices));
    middles.filter_map(length_at).sum::<f64>() * depth as f64 / slices as f64
}
