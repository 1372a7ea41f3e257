use core::hint::select_unpredictable;
use core::ops::{Add, Mul, Neg, Sub};

use super::min_max::{greater, lesser};
use super::pixels::Vec2;
use super::units::{NO_FRACTION, UNITS_PER_PIXEL, Units, nearest_unit};

/// A vector in units that need not lie on the lattice. A point is one from a nearby origin, so
/// that its bits do not depend on the place in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Offset {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Offset {
    pub(crate) const fn splat(both: f64) -> Self {
        Self { x: both, y: both }
    }

    /// The vector of length 1 that points as `direction` does, which is not zero.
    #[inline]
    pub(crate) fn toward(direction: Units) -> Self {
        if Self::from(direction).is_on_axis() {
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
        let (quarters, rest) = split_quarters(degrees);
        let (y, x) = libm::sincos(rest.to_radians());
        // The quarter is seldom known ahead, so the swap and the signs are made on the bits.
        let (x, y, quarters) = (x.to_bits(), y.to_bits(), quarters as u64);
        let (x, y) = select_unpredictable(quarters & 1 == 0, (x, y), (y, x));
        let signed = |bits: u64, quarters: u64| f64::from_bits(bits ^ (quarters >> 1 << 63));
        Self { x: signed(x, quarters.wrapping_add(1)), y: signed(y, quarters) }
    }

    /// Or so near to one that the product is lost. Two tests would be two branches, of which the first is a toss-up.
    #[inline(always)]
    pub(crate) fn is_on_axis(self) -> bool {
        self.x * self.y == 0.0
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

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self { x: lesser(self.x, other.x), y: lesser(self.y, other.y) }
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { x: greater(self.x, other.x), y: greater(self.y, other.y) }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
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

/// The nearest number of quarter turns, halves away from zero, and the degrees that are left.
#[inline(always)]
fn split_quarters(degrees: f64) -> (i32, f64) {
    // This takes half as long as to divide and convert, and differs from that only near a half.
    let sum = degrees * (1.0 / 90.0) + NO_FRACTION;
    let rest = degrees - 90.0 * (sum - NO_FRACTION);
    if rest.abs() < 44.99 {
        return (sum.to_bits() as i32, rest);
    }
    let quarters = (degrees / 90.0 + 0.5_f64.copysign(degrees)) as i32;
    (quarters, degrees - 90.0 * f64::from(quarters))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_a_whole_number_of_quarters_and_the_rest() {
        for step in -3000..3000 {
            let near = f64::from(step) * 0.75;
            for degrees in [near.next_down(), near, near.next_up(), near + 0.005] {
                let quarters = (degrees / 90.0 + 0.5_f64.copysign(degrees)) as i32;
                let (y, x) = libm::sincos((degrees - 90.0 * f64::from(quarters)).to_radians());
                let wanted = (0..quarters.rem_euclid(4)).fold(Offset { x, y }, |it, _| it.turned());
                let bits = |Offset { x, y }| [x.to_bits(), y.to_bits()];
                assert_eq!(bits(Offset::heading(degrees)), bits(wanted), "{degrees}");
            }
        }
    }
}
