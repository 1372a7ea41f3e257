use core::ops::{Add, Mul, Neg, Sub};

use super::pixels::Vec2;
use super::units::{UNITS_PER_PIXEL, Units, nearest_unit};

/// A vector in units that need not lie on the lattice. A point is one from a nearby origin, so
/// that its bits do not depend on the place in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Offset {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Offset {
    /// The vector of length 1 that points as `direction` does, which is not zero.
    #[inline]
    pub(crate) fn toward(direction: Units) -> Self {
        if direction.x == 0 || direction.y == 0 {
            return Units::new(direction.x.signum(), direction.y.signum()).into();
        }
        let (Self { x, y }, length) = (direction.into(), direction.length());
        Self { x: x / length, y: y / length }
    }

    /// The direction that lies `degrees` clockwise of right. Whole quarters are taken out first, so
    /// that they are exact.
    #[inline]
    pub(crate) fn heading(degrees: f64) -> Self {
        if degrees == 0.0 {
            return Self { x: 1.0, y: 0.0 };
        }
        let degrees = if degrees.abs() < 1e6 { degrees } else { libm::fmod(degrees, 360.0) };
        let quarters = (degrees / 90.0 + 0.5_f64.copysign(degrees)) as i32;
        let (y, x) = libm::sincos((degrees - 90.0 * f64::from(quarters)).to_radians());
        let heading = Self { x, y };
        [heading, heading.turned(), -heading, -heading.turned()][quarters as usize & 3]
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn clockwise on the screen.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub(crate) fn rounded(self) -> Units {
        Units::new(nearest_unit(self.x), nearest_unit(self.y))
    }

    /// Rounded on each axis the way that `direction` points. What is all but whole counts as whole.
    #[inline]
    pub(crate) fn rounded_toward(self, direction: Self) -> Units {
        let lean = |way: f64| if way == 0.0 { 0.0 } else { (0.5_f64 - 1e-5).copysign(way) };
        (self + Self { x: lean(direction.x), y: lean(direction.y) }).rounded()
    }

    /// The point that lies this far from `origin`, in pixels.
    #[inline]
    pub(crate) fn beyond(self, origin: Units) -> Vec2 {
        ((Self::from(origin) + self) * (1.0 / UNITS_PER_PIXEL as f64)).narrowed()
    }

    /// The same numbers, with no change of unit and no negative zero.
    #[inline]
    pub(crate) fn narrowed(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }
}

impl From<Units> for Offset {
    #[inline]
    fn from(units: Units) -> Self {
        Self { x: units.x as f64, y: units.y as f64 }
    }
}

impl Add for Offset {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Offset {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Offset {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Neg for Offset {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
