//! Turns that add up exactly.

use core::ops::{Add, Neg, Sub};

use super::fraction::Fraction;
use super::offset::Offset;
use crate::error::Error;

/// A turn, clockwise, in steps of 2^-32 degree. A sum of turns that cancel is exactly zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Angle(pub(crate) i64);

const DEGREE: i64 = 1 << 32;
const WHOLE_TURN: i64 = 360 * DEGREE;

impl Angle {
    pub(crate) const ZERO: Self = Self(0);

    /// At most a whole turn either way.
    pub(crate) fn checked(degrees: f32, argument: &'static str) -> Result<Self, Error> {
        if !degrees.is_finite() {
            return Err(Error::NotFinite { argument });
        }
        let steps = libm::round(f64::from(degrees.clamp(-720.0, 720.0)) * DEGREE as f64);
        Self(steps as i64).within_a_turn(argument)
    }

    pub(crate) fn within_a_turn(self, argument: &'static str) -> Result<Self, Error> {
        let expected = "a turn of at most 360 degrees either way";
        let is_within = (-WHOLE_TURN..=WHOLE_TURN).contains(&self.0);
        is_within.then_some(self).ok_or(Error::Invalid { argument, expected })
    }

    /// As much of it as is within a whole turn either way.
    pub(crate) fn at_most_a_turn(self) -> Self {
        Self(self.0.clamp(-WHOLE_TURN, WHOLE_TURN))
    }

    /// The same heading, above -180 degrees and at most 180.
    pub(crate) fn wrapped(self) -> Self {
        Self(WHOLE_TURN / 2 - (WHOLE_TURN / 2 - self.0 % WHOLE_TURN).rem_euclid(WHOLE_TURN))
    }

    pub(crate) fn degrees(self) -> f64 {
        self.0 as f64 / DEGREE as f64
    }

    /// How much of it has passed by the moment `t`.
    pub(crate) fn until(self, t: Fraction) -> Self {
        Self(t.round_of(self.0))
    }

    /// The length of the arc at `radius`, rounded up.
    pub(crate) fn arc(self, radius: i64) -> i64 {
        libm::ceil(self.degrees().abs().to_radians() * radius as f64) as i64
    }

    /// `vector`, turned by this.
    pub(crate) fn turn(self, vector: Offset) -> Offset {
        let across = Offset::heading(self.wrapped().degrees());
        across * vector.x + across.turned() * vector.y
    }
}

/// It wraps round, which leaves the difference of two running totals right.
impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
