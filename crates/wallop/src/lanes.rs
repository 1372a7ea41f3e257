//! Eight numbers at a time.
//!
//! A kernel is plain arithmetic on arrays, written once. [`with_lanes`] compiles it for each
//! instruction set, and [`Lanes`] supplies the two steps that a compiler does not vectorise.

#[cfg(feature = "simd")]
use fearless_simd::{Level, i32x8, prelude::*, u32x8};

pub(crate) const LANES: usize = 8;

/// The result of a test in each lane: below zero where it passed.
pub(crate) type Signs = [i32; LANES];

pub(crate) trait Lanes: Copy {
    /// A bit for each lane that passed.
    fn passed(self, signs: Signs) -> u32;

    /// The values of the lanes that passed, in order, and then anything.
    fn packed(self, values: [u32; LANES], signs: Signs) -> [u32; LANES];
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Lanes for Scalar {
    #[inline(always)]
    fn passed(self, signs: Signs) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(signs[lane] < 0) << lane)
    }

    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> [u32; LANES] {
        let (mut packed, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            packed[count % LANES] = values[lane];
            count += usize::from(signs[lane] < 0);
        }
        packed
    }
}

#[cfg(feature = "simd")]
#[derive(Clone, Copy)]
pub(crate) struct Vector<S>(pub(crate) S);

#[cfg(feature = "simd")]
impl<S: Simd> Lanes for Vector<S> {
    #[inline(always)]
    fn passed(self, signs: Signs) -> u32 {
        i32x8::load_array(self.0, signs).simd_lt(0).to_bitmask() as u32
    }

    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> [u32; LANES] {
        let passed = i32x8::load_array(self.0, signs).simd_lt(0);
        u32x8::load_array(self.0, values).compress(passed).to_array()
    }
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
