use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::pixels::Vec2;
use crate::error::Error;

/// Positions and geometry lie on a lattice of this many *units* to the pixel.
pub const UNITS_PER_PIXEL: i64 = 256;

/// How far from the origin anything may lie, in pixels.
pub const MAX_COORDINATE: f32 = 2_097_152.0;

/// 2^29, which keeps every cross product of two differences within `i64`.
pub(super) const MAX_UNITS: i64 = MAX_COORDINATE as i64 * UNITS_PER_PIXEL;

/// Adding this leaves no bits for a fraction.
pub(super) const NO_FRACTION: f64 = (3_u64 << 51) as f64;

/// An exact point or vector, in units of 1/256 px.
///
/// `f32` holds every unit only up to 65,536 px. Whatever takes a point in pixels takes this too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "fixed_point", alias = "subpixel")]
pub struct Units {
    /// Units to the right.
    pub x: i64,
    /// Units down.
    pub y: i64,
}

impl Units {
    /// The origin, or no motion.
    pub const ZERO: Self = Self::new(0, 0);

    /// The vector `(x, y)`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The nearest point that `f32` pixels can hold.
    #[inline]
    pub fn to_pixels(self) -> Vec2 {
        Vec2::new(to_pixels(self.x), to_pixels(self.y))
    }

    pub(crate) const fn splat(both: i64) -> Self {
        Self::new(both, both)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies clockwise of `self` on the screen.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    #[inline]
    pub(crate) fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The larger of the two components' magnitudes.
    #[inline]
    pub(crate) fn reach(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    /// The dot product of vectors that may each span two whole worlds.
    #[inline]
    pub(crate) fn wide_dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// The outward normal of this edge of an outline that runs clockwise.
    #[inline]
    pub(crate) fn outward(self) -> Self {
        Self::new(self.y, -self.x)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        let (x, y) = (self.x as f64, self.y as f64);
        libm::sqrt(x * x + y * y)
    }

    /// The vector of length 1 that points the same way, or zero.
    #[inline]
    pub(crate) fn normalized(self) -> Vec2 {
        if self.x == 0 || self.y == 0 {
            return Vec2::new(self.x.signum() as f32, self.y.signum() as f32);
        }
        let length = self.length();
        Vec2::new((self.x as f64 / length) as f32, (self.y as f64 / length) as f32)
    }

    pub(crate) fn clamped_to_range(self) -> Self {
        self.max(Self::splat(-MAX_UNITS)).min(Self::splat(MAX_UNITS))
    }

    #[inline]
    pub(crate) fn within_range(self, argument: &'static str) -> Result<Self, Error> {
        let range = -MAX_UNITS..=MAX_UNITS;
        if range.contains(&self.x) && range.contains(&self.y) {
            Ok(self)
        } else {
            Err(Error::OutOfRange { argument })
        }
    }
}

/// A point or vector as the API takes it: [`Vec2`], `[f32; 2]` or `(f32, f32)` in pixels, or
/// exact [`Units`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a point or a vector",
    note = "pass a `Vec2` or `[1.0, 0.0]`, in floats"
)]
pub trait ToUnits: sealed::Sealed {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Sealed> ToUnits for T {}

mod sealed {
    use super::{Error, MAX_COORDINATE, Units, Vec2, narrow_units, round_to_units};
    use crate::math::given::Given;

    pub trait Sealed {
        fn given(self) -> Given;

        /// Rounds to the lattice. The result may lie out of range.
        fn rounded(self, argument: &'static str) -> Result<Units, Error>;

        /// Rounds to the lattice, and refuses what lies out of range.
        fn checked(self, argument: &'static str) -> Result<Units, Error>;
    }

    impl Sealed for Units {
        #[inline(always)]
        fn given(self) -> Given {
            Given::exactly(self)
        }

        #[inline]
        fn rounded(self, _: &'static str) -> Result<Units, Error> {
            Ok(self)
        }

        #[inline]
        fn checked(self, argument: &'static str) -> Result<Units, Error> {
            self.within_range(argument)
        }
    }

    impl<T: Into<Vec2>> Sealed for T {
        #[inline(always)]
        fn given(self) -> Given {
            Given::Pixels(self.into())
        }

        #[inline]
        fn rounded(self, argument: &'static str) -> Result<Units, Error> {
            let Vec2 { x, y } = self.into();
            Ok(Units::new(round_to_units(x, argument)?, round_to_units(y, argument)?))
        }

        #[inline(always)]
        fn checked(self, argument: &'static str) -> Result<Units, Error> {
            let Vec2 { x, y } = self.into();
            // Past the limit, the next `f32` is already many units out.
            if (x.abs() <= MAX_COORDINATE) & (y.abs() <= MAX_COORDINATE) {
                return Ok(Units::new(narrow_units(x).into(), narrow_units(y).into()));
            }
            let first_bad = if round_to_units(x, argument).is_ok() { y } else { x };
            Err(if first_bad.is_finite() {
                Error::OutOfRange { argument }
            } else {
                Error::NotFinite { argument }
            })
        }
    }
}

/// The nearest unit, halves away from zero.
#[inline]
fn round_to_units(pixels: f32, argument: &'static str) -> Result<i64, Error> {
    let units = f64::from(pixels) * UNITS_PER_PIXEL as f64;
    if units.abs() <= f64::from(i32::MAX - 1) {
        Ok(nearest_unit(units))
    } else if units.is_finite() {
        Err(Error::OutOfRange { argument })
    } else {
        Err(Error::NotFinite { argument })
    }
}

/// The nearest whole number, halves away from zero, for what fits an `i32`.
#[inline]
pub(super) fn nearest_unit(units: f64) -> i64 {
    nearest_whole(units, 1.0).into()
}

/// The nearest unit, for pixels that are in range.
#[inline(always)]
pub(crate) fn narrow_units(pixels: f32) -> i32 {
    nearest_whole(pixels.into(), UNITS_PER_PIXEL as f64)
}

/// For `value` times a power of two.
#[inline(always)]
fn nearest_whole(value: f64, factor: f64) -> i32 {
    // The factor is too small to do more to an `f32` than tip a half outward. The sum has no bits
    // for a fraction, so it leaves the nearest whole number in its lowest ones.
    const TIP: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;
    (value * (factor * TIP) + NO_FRACTION).to_bits() as i32
}

#[inline]
pub(crate) fn to_pixels(units: i64) -> f32 {
    units as f32 / UNITS_PER_PIXEL as f32
}

#[inline(always)]
pub(crate) fn lattice(point: impl ToUnits, argument: &'static str) -> Result<Units, Error> {
    point.checked(argument)
}

/// A size may span the whole range, from one end to the other.
#[inline]
pub(crate) fn size_to_units(size: impl ToUnits, argument: &'static str) -> Result<Units, Error> {
    let size = size.rounded(argument)?;
    if size.x < 0 || size.y < 0 {
        Err(Error::Negative { argument })
    } else if size.reach() > 2 * MAX_UNITS {
        Err(Error::OutOfRange { argument })
    } else {
        Ok(size)
    }
}

#[inline]
pub(crate) fn distance_to_units(pixels: f32, argument: &'static str) -> Result<i64, Error> {
    Ok(size_to_units([pixels, 0.0], argument)?.within_range(argument)?.x)
}

impl Add for Units {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Units {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for Units {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Units {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<i64> for Units {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Units {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

const _: () = assert!(MAX_COORDINATE == 2_097_152.0, "the messages of errors give this figure");

#[cfg(test)]
mod tests {
    #[test]
    fn rounding_is_to_the_nearest_unit_with_halves_away_from_zero() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let most = 1 << random.u32(0..=30);
            let half_units = random.i32(-most..=most) as f32 / 512.0;
            for pixels in [half_units.next_down(), half_units, half_units.next_up()] {
                let wanted = libm::round(f64::from(pixels) * 256.0) as i64;
                assert_eq!(super::round_to_units(pixels, "x"), Ok(wanted), "{pixels}");
            }
        }
    }
}
