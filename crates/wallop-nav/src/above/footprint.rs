//! A walker's shape, and the scenery grown by it: their Minkowski sum, in convex pieces.

use alloc::vec::Vec;

use wallop::{Anchor, Bounds, Error, Figure, Filter, UNITS_PER_PIXEL, Units, Vec2, World};

use crate::aabb::{Aabb, on_lattice, to_units};

/// How many units a walker keeps from a slanted face, whose points are not on the lattice.
const MARGIN: i64 = 3;

/// The most by which a polygon stands off the curve that it is drawn round, in units.
const CURVE_ERROR: f64 = 64.0;

/// The largest side of a footprint, in units.
const LARGEST: i64 = 65_536 * UNITS_PER_PIXEL;

/// The shape of a *walker*: whatever follows a path or a flow field in a top-down game. Paths are
/// for its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "agent_radius")]
pub enum Footprint {
    /// An axis-aligned box of this size.
    Box(Vec2),
    /// A circle of this radius.
    Circle(f32),
}

/// The scenery, as the places where a walker's centre cannot be. Borders are free.
#[derive(Debug, Default)]
pub(super) struct Grown {
    pub(super) boxes: Vec<Aabb>,
    /// Each is convex, and turns so that its inside is where [`cross`] is positive.
    pub(super) polygons: Vec<Vec<Units>>,
}

pub(super) fn cross(a: Units, b: Units) -> i64 {
    a.x * b.y - a.y * b.x
}

pub(super) fn length(way: Units) -> f64 {
    libm::sqrt((way.x * way.x + way.y * way.y) as f64)
}

impl Grown {
    pub(super) fn new(
        world: &World,
        footprint: Footprint,
        blockers: Filter,
    ) -> Result<Self, Error> {
        let (size, radius) = footprint.checked()?;
        // The centre of an odd size is the unit to the left, or above.
        let half = Units::new(size.x / 2, size.y / 2);
        let grow = |it: Aabb| Aabb { min: it.min - (size - half), max: it.max + half };
        let (mut grown, mut figures, mut boxes) = (Self::default(), Vec::new(), Vec::new());
        let everywhere = Aabb::of_world(world).padded(Units::new(1, 1)).bounds();
        world.figures(everywhere, blockers, |it, figure| figures.push((*it, figure)))?;

        let mut add = |points: &[Units], own_radius: i64| {
            let points = points.iter().map(|&it| grow(blurred(Aabb::point(it))));
            let points = points.flat_map(|it| corners(it.padded(Units::new(MARGIN, MARGIN))));
            grown.polygons.push(rounded(points, radius + own_radius));
        };
        for same in figures.chunk_by(|a, b| a.0 == b.0) {
            // No way leads through a polygon's outline, so its inside does not matter.
            let has_outline = same.iter().any(|it| matches!(it.1, Figure::Line(_)));
            for &(_, figure) in same {
                match figure {
                    Figure::Rect(it) => {
                        let min = on_lattice(Vec2::new(it.x, it.y));
                        boxes.push(Aabb { min, max: min + on_lattice(Vec2::new(it.w, it.h)) });
                    }
                    Figure::Line([a, b]) if a.x == b.x || a.y == b.y => {
                        boxes.push(Aabb::around([a, b].map(on_lattice)));
                    }
                    Figure::Line(ends) => add(&ends.map(on_lattice), 0),
                    Figure::Triangle(_) if has_outline => {}
                    Figure::Triangle(corners) => add(&corners.map(on_lattice), 0),
                    Figure::Capsule { ends, radius } => {
                        add(&ends.map(on_lattice), to_units(radius))
                    }
                    _ => {
                        return Err(Error::Invalid {
                            argument: "world",
                            expected: "of known shapes",
                        });
                    }
                }
            }
        }
        let mut slopes = Vec::new();
        world.mask_slopes(everywhere, blockers, |_, ends| slopes.push(ends))?;
        // Several notches can lie under one slope.
        slopes.sort_unstable_by_key(|ends| ends.map(|it| (it.x, it.y)));
        slopes.dedup();
        slopes.iter().for_each(|ends| add(ends, 0));

        let boxes = merged(boxes).into_iter().map(|it| grow(blurred(it)));
        match radius {
            0 => grown.boxes.extend(boxes),
            _ => grown.polygons.extend(boxes.map(|it| rounded(corners(it), radius))),
        }
        // The world gives its figures in no useful order, and ties must fall alike everywhere.
        grown
            .polygons
            .sort_by_cached_key(|it| it.iter().map(|it| (it.y, it.x)).collect::<Vec<_>>());
        Ok(grown)
    }
}

impl Footprint {
    /// The size of its box and its radius, of which one is zero.
    fn checked(self) -> Result<(Units, i64), Error> {
        let argument = "footprint";
        let size = match self {
            Self::Box(size) => size,
            Self::Circle(radius) => Vec2::new(radius, radius),
        };
        let size = match Bounds::new(Anchor::Corner, Units::ZERO, size).map(|it| it.size_units()) {
            Ok(size) if size.x == 0 || size.y == 0 => Err(Error::NoArea { argument }),
            Ok(size) if size.x.max(size.y) <= LARGEST => Ok(size),
            Err(Error::NotFinite { .. }) => Err(Error::NotFinite { argument }),
            Err(Error::Negative { .. }) => Err(Error::Negative { argument }),
            _ => Err(Error::Invalid { argument, expected: "at most 65,536 px" }),
        }?;
        Ok(if matches!(self, Self::Box(_)) { (size, 0) } else { (Units::ZERO, size.x) })
    }
}

/// Figures come in `f32`, which past 65,536 px may be off by up to an eighth of a pixel.
fn blurred(it: Aabb) -> Aabb {
    let blur = |low: i64, high: i64| match (-low).max(high).max(high - low) {
        ..=LARGEST => 0,
        _ => UNITS_PER_PIXEL / 2,
    };
    it.padded(Units::new(blur(it.min.x, it.max.x), blur(it.min.y, it.max.y)))
}

pub(super) fn corners(Aabb { min, max }: Aabb) -> [Units; 4] {
    [min, Units::new(max.x, min.y), max, Units::new(min.x, max.y)]
}

/// Joins boxes into rows, and equal rows into blocks.
fn merged(mut boxes: Vec<Aabb>) -> Vec<Aabb> {
    for _ in 0..2 {
        boxes.sort_unstable_by_key(|it| (it.min.y, it.max.y, it.min.x, it.max.x));
        boxes.dedup_by(|next, run| {
            let joins =
                (next.min.y, next.max.y) == (run.min.y, run.max.y) && next.min.x <= run.max.x;
            if joins {
                *run = run.union(*next);
            }
            joins
        });
        let flip = |it: Units| Units::new(it.y, it.x);
        boxes.iter_mut().for_each(|it| *it = Aabb { min: flip(it.min), max: flip(it.max) });
    }
    boxes
}

/// The hull of `points`, grown by a polygon round a circle. Its level and upright sides touch the
/// circle, so a round walker fits a gap of its own width.
fn rounded(points: impl IntoIterator<Item = Units>, radius: i64) -> Vec<Units> {
    let hull = convex_hull(points.into_iter().collect());
    if radius == 0 {
        return hull;
    }
    let widest = libm::acos(radius as f64 / (radius as f64 + CURVE_ERROR));
    let per_quarter = libm::ceil(core::f64::consts::FRAC_PI_4 / widest).clamp(2.0, 64.0);
    let step = core::f64::consts::FRAC_PI_2 / per_quarter;
    let reach = (radius + MARGIN) as f64 / libm::cos(step / 2.0);
    let quarter = (0..per_quarter as u32).map(|index| {
        let angle = (f64::from(index) + 0.5) * step;
        [libm::cos(angle), libm::sin(angle)].map(|it| (libm::ceil(it * reach) as i64).min(radius))
    });
    let ring = quarter.flat_map(|[x, y]| [(x, y), (-x, y), (x, -y), (-x, -y)]);
    convex_hull(ring.flat_map(|(x, y)| hull.iter().map(move |&it| it + Units::new(x, y))).collect())
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<Units>) -> Vec<Units> {
    points.sort_unstable_by_key(|it| (it.x, it.y));
    points.dedup();
    let mut hull: Vec<Units> = Vec::new();
    for _ in 0..2 {
        let floor = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[floor..]
                && cross(b - a, point - a) <= 0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
