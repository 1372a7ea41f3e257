//! Boxes on the lattice that can grow, and may be empty.

use wallop::{Anchor, Bounds, MAX_COORDINATE, UNITS_PER_PIXEL, Units, Vec2, World};

/// The largest coordinate, in units.
pub(crate) const LIMIT: i64 = MAX_COORDINATE as i64 * UNITS_PER_PIXEL;

/// The nearest whole number of units.
pub(crate) fn to_units(pixels: f32) -> i64 {
    libm::round(f64::from(pixels) * UNITS_PER_PIXEL as f64) as i64
}

pub(crate) fn to_pixels(units: i64) -> f32 {
    units as f32 / UNITS_PER_PIXEL as f32
}

pub(crate) fn on_lattice(point: Vec2) -> Units {
    Units::new(to_units(point.x), to_units(point.y))
}

/// A caller's point. The error calls it `argument`.
pub(crate) fn checked_point(
    point: impl wallop::ToUnits,
    argument: &'static str,
) -> Result<Units, wallop::Error> {
    match Bounds::new(Anchor::Corner, point, Units::ZERO) {
        Ok(bounds) => Ok(bounds.units(Anchor::Corner)),
        Err(wallop::Error::NotFinite { .. }) => Err(wallop::Error::NotFinite { argument }),
        Err(_) => Err(wallop::Error::OutOfRange { argument }),
    }
}

/// A caller's box. The error calls it `argument`.
pub(crate) fn checked_box(
    rect: impl wallop::ToBounds,
    argument: &'static str,
) -> Result<Aabb, wallop::Error> {
    match wallop::Shape::rect(rect) {
        Ok(shape) => Ok(shape.bounds().into()),
        Err(wallop::Error::NotFinite { .. }) => Err(wallop::Error::NotFinite { argument }),
        Err(wallop::Error::Negative { .. }) => Err(wallop::Error::Negative { argument }),
        Err(_) => Err(wallop::Error::OutOfRange { argument }),
    }
}

/// Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aabb {
    pub(crate) min: Units,
    pub(crate) max: Units,
}

impl Aabb {
    pub(crate) const EMPTY: Self =
        Self { min: Units::new(4 * LIMIT, 4 * LIMIT), max: Units::new(-4 * LIMIT, -4 * LIMIT) };

    pub(crate) fn point(at: Units) -> Self {
        Self { min: at, max: at }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Units>) -> Self {
        points.into_iter().map(Self::point).fold(Self::EMPTY, Self::union)
    }

    /// The box of `size` whose feet are at `feet`.
    pub(crate) fn standing(feet: Units, size: Units) -> Self {
        let min = feet - Units::new(size.x / 2, size.y);
        Self { min, max: min + size }
    }

    /// The middle of its lower edge.
    pub(crate) fn feet(&self) -> Units {
        Units::new(self.min.x + self.size().x / 2, self.max.y)
    }

    /// Round all that is in `world`.
    pub(crate) fn of_world(world: &World) -> Self {
        let layers = world.layers().filter_map(|layer| world.layer(layer).ok()?.bounds());
        let bodies = world.bodies().filter_map(|body| world.bounds(body).ok());
        layers.chain(bodies).map(Self::from).fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    pub(crate) fn size(&self) -> Units {
        self.max - self.min
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Units::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Units::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn padded(self, by: Units) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Sharing an edge or a corner counts.
    pub(crate) fn touches(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The part of it that lies within the coordinates.
    pub(crate) fn bounds(&self) -> Bounds {
        let clamp = |it: Units| Units::new(it.x.clamp(-LIMIT, LIMIT), it.y.clamp(-LIMIT, LIMIT));
        let (min, size) = (clamp(self.min), clamp(self.max) - clamp(self.min));
        Bounds::new(Anchor::Corner, min, Units::new(size.x.max(0), size.y.max(0)))
            .expect("it has been clamped")
    }
}

impl From<Bounds> for Aabb {
    fn from(bounds: Bounds) -> Self {
        let min = bounds.units(Anchor::Corner);
        Self { min, max: min + bounds.size_units() }
    }
}
