//! Eight numbers at a time.
//!
//! A kernel is written once, on [`Lanes`], and [`with_lanes`] compiles it for each instruction set.

mod scalar;
#[cfg(feature = "simd")]
mod vector;

use core::ops::{Add, Mul, Sub};

#[cfg(feature = "simd")]
use fearless_simd::Level;
pub(crate) use scalar::Scalar;
#[cfg(feature = "simd")]
pub(crate) use vector::Vector;

pub(crate) const LANES: usize = 8;

/// The result of a test in each lane: below zero where it passed.
pub(crate) type Signs = [i32; LANES];

pub(crate) trait Lanes: Copy {
    type Floats: Floats;

    fn floats(self, values: [f32; LANES]) -> Self::Floats;

    /// An x and a y, four times over.
    #[inline(always)]
    fn pairs(self, [x, y]: [f32; 2]) -> Self::Floats {
        self.floats([x, y, x, y, x, y, x, y])
    }

    /// The values of the lanes that passed, in order, and how many they are.
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize);
}

pub(crate) trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Mul<f32, Output = Self>
{
    fn magnitude(self) -> Self;

    /// A bit for each lane where that holds, which it does not for NaN.
    fn at_most(self, other: Self) -> u32;

    /// Clamps each from 0 to `most`, drops its fraction, and multiplies it with wrapping. NaN may
    /// give anything.
    fn whole_times(self, most: Self, factors: [u32; LANES]) -> [u32; LANES];
}

/// Which compilation of the kernels to run. The default is the fastest.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    #[cfg_attr(feature = "simd", allow(dead_code, reason = "tests hold the vectors to it"))]
    Scalar,
    #[cfg(feature = "simd")]
    Vector(Level),
}

impl Default for Instructions {
    fn default() -> Self {
        #[cfg(feature = "simd")]
        return Self::Vector(Level::try_detect().unwrap_or(Level::baseline()));
        #[cfg(not(feature = "simd"))]
        Self::Scalar
    }
}

#[cfg(test)]
impl Instructions {
    /// The least and the most that this processor can do.
    pub(crate) fn vectors() -> impl Iterator<Item = Self> {
        #[cfg(feature = "simd")]
        return [Self::Vector(Level::baseline()), Self::default()].into_iter();
        #[cfg(not(feature = "simd"))]
        [].into_iter()
    }
}

/// Evaluates `kernel` with `lanes` bound. Only what is inlined into it uses the instructions.
macro_rules! with_lanes {
    ($instructions:expr, $lanes:ident => $kernel:expr) => {
        match $instructions {
            $crate::lanes::Instructions::Scalar => {
                let $lanes = $crate::lanes::Scalar;
                $kernel
            }
            #[cfg(feature = "simd")]
            $crate::lanes::Instructions::Vector(level) => fearless_simd::dispatch!(level, simd => {
                let $lanes = $crate::lanes::Vector(simd);
                $kernel
            }),
        }
    };
}
pub(crate) use with_lanes;

/// `value` for each lane. Unlike `array::from_fn`, it is always inlined.
#[inline(always)]
pub(crate) fn each<T: Copy + Default>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    let mut values = [T::default(); LANES];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// The lanes of `column` from `first` on.
#[inline(always)]
pub(crate) fn load<T: Copy + Default>(column: &[T], first: usize) -> [T; LANES] {
    let mut values = [T::default(); LANES];
    values.copy_from_slice(&column[first..first + LANES]);
    values
}
