use core::cmp::Ordering;

use super::units::Units;

/// An exact moment along a straight motion: 0 at its start and 1 at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    /// Stands for any moment before the start.
    pub(crate) const BEFORE: Self = Self::new(-1, 1);
    pub(crate) const ZERO: Self = Self::new(0, 1);
    pub(crate) const ONE: Self = Self::new(1, 1);
    /// Stands for any moment after the end.
    pub(crate) const AFTER: Self = Self::new(2, 1);

    #[inline]
    pub(crate) const fn new(numerator: i64, denominator: i64) -> Self {
        debug_assert!(denominator > 0);
        Self { numerator, denominator }
    }

    /// Close to `t`, and strictly between 0 and 1.
    pub(crate) fn approximately(t: f64) -> Self {
        const STEPS: i64 = 1 << 48;
        Self::new(((t * STEPS as f64 + 0.5) as i64).clamp(1, STEPS - 1), STEPS)
    }

    /// `1 - self`.
    #[inline]
    pub(crate) fn rest(self) -> Self {
        Self::new(self.denominator - self.numerator, self.denominator)
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// As the API gives it: from 0, and never 1.
    #[inline]
    pub(crate) fn time(self) -> f32 {
        (self.to_f64() as f32).clamp(0.0, 1.0_f32.next_down())
    }

    /// This much of `whole`, rounded down.
    #[inline]
    pub(crate) fn floor_of(self, whole: i64) -> i64 {
        match self.numerator.checked_mul(whole) {
            Some(product) => product.div_euclid(self.denominator),
            None => {
                let product = i128::from(self.numerator) * i128::from(whole);
                product.div_euclid(self.denominator.into()) as i64
            }
        }
    }

    /// This much of `whole`, rounded up.
    #[inline]
    pub(crate) fn ceil_of(self, whole: i64) -> i64 {
        -self.floor_of(-whole)
    }

    /// This much of `whole`, to the nearest, halves away from zero. For fractions of at least 0.
    #[inline]
    pub(crate) fn round_of(self, whole: i64) -> i64 {
        (self.floor_of(2 * whole.abs()) + 1) / 2 * whole.signum()
    }

    /// This much of a vector, each component rounded to the nearest.
    #[inline]
    pub(crate) fn of(self, whole: Units) -> Units {
        match self.numerator {
            0 => Units::ZERO,
            all if all == self.denominator => whole,
            _ => Units::new(self.round_of(whole.x), self.round_of(whole.y)),
        }
    }
}

/// `value` in the proportion that `part` has to `whole`, rounded as input is.
#[inline]
pub(crate) fn scale(value: i64, part: i64, whole: i64) -> i64 {
    Fraction::new(part.abs(), whole.abs()).round_of(value)
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let mine = i128::from(self.numerator) * i128::from(other.denominator);
        mine.cmp(&(i128::from(other.numerator) * i128::from(self.denominator)))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}
