//! The lanes as plain arrays.

use core::ops::{Add, Mul, Sub};

use super::{Floats, LANES, Lanes, Signs, each};
use crate::tuning::{greater, lesser};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Lanes for Scalar {
    type Floats = Array;

    #[inline(always)]
    fn floats(self, values: [f32; LANES]) -> Array {
        Array(values)
    }

    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize) {
        let (mut packed, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            packed[count % LANES] = values[lane];
            count += usize::from(signs[lane] < 0);
        }
        (packed, count)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Array([f32; LANES]);

impl Floats for Array {
    #[inline(always)]
    fn magnitude(self) -> Self {
        Self(each(|lane| self.0[lane].abs()))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.0[lane] <= other.0[lane]) << lane)
    }

    #[inline(always)]
    fn whole_times(self, most: Self, factors: [u32; LANES]) -> [u32; LANES] {
        let whole = |lane: usize| lesser(most.0[lane], greater(0.0, self.0[lane])) as u32;
        each(|lane| whole(lane).wrapping_mul(factors[lane]))
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident::$method:ident),*) => {$(
        impl $trait for Array {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lane_by_lane!(Add::add, Sub::sub, Mul::mul);

impl Mul<f32> for Array {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; LANES])
    }
}
