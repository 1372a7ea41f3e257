//! Shapes as an editor holds them, in `f64` pixels. They are rounded to the lattice once, last.

mod clip;
mod drawing;
mod transform;

pub(crate) use drawing::{Drawing, Outline};
pub(crate) use transform::Transform;

use wallop::{Anchor, Bounds, Error, MAX_COORDINATE, UNITS_PER_PIXEL, Units, Vec2};

/// A point, a vector or a size.
pub(crate) type Point = [f64; 2];

pub(crate) fn from_pixels(pixels: Vec2) -> Point {
    [pixels.x.into(), pixels.y.into()]
}

pub(crate) fn to_pixels([x, y]: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

pub(crate) fn from_units(Units { x, y }: Units) -> Point {
    [x, y].map(|units| units as f64 / UNITS_PER_PIXEL as f64)
}

/// The nearest point of the lattice.
pub(crate) fn to_units(point: Point) -> Result<Units, Error> {
    let argument = "position";
    let [x, y] = point.map(|pixels| match pixels {
        _ if !pixels.is_finite() => Err(Error::NotFinite { argument }),
        _ if pixels.abs() > MAX_COORDINATE.into() => Err(Error::OutOfRange { argument }),
        _ => Ok((pixels * UNITS_PER_PIXEL as f64).round() as i64),
    });
    Ok(Units::new(x?, y?))
}

/// The smallest box round `points`, or an empty one at the origin if there are none.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = Units>) -> Result<Bounds, Error> {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    let (min, max) = points.fold((first, first), |(min, max), Units { x, y }| {
        (Units::new(min.x.min(x), min.y.min(y)), Units::new(max.x.max(x), max.y.max(y)))
    });
    Bounds::new(Anchor::Corner, min, max - min)
}

/// The top-left and bottom-right corners.
pub(crate) fn extremes(bounds: Bounds) -> [Units; 2] {
    let corner = bounds.units(Anchor::Corner);
    [corner, corner + bounds.size_units()]
}
