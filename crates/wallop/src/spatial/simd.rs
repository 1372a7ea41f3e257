//! SIMD: eight numbers at a time.
//!
//! A kernel is written once, as plain loops over columns, and [`with_lanes`] compiles it for each
//! instruction set. [`Lanes`] has the steps that a compiler does not find by itself.

#[cfg(feature = "simd")]
use fearless_simd::{Level, f32x8, i32x8, prelude::*, u32x8};

pub(crate) const LANES: usize = 8;

/// The result of a test in each lane: below zero where it passed.
pub(crate) type Signs = [i32; LANES];

pub(crate) trait Lanes: Copy {
    /// The values of the lanes that passed, in order, and how many they are.
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize);

    /// The square roots, correctly rounded, and so the same on every platform.
    fn roots(self, values: [f32; LANES]) -> [f32; LANES];
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Lanes for Scalar {
    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize) {
        let (mut packed, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            packed[count % LANES] = values[lane];
            count += usize::from(signs[lane] < 0);
        }
        (packed, count)
    }

    #[inline(always)]
    fn roots(self, values: [f32; LANES]) -> [f32; LANES] {
        each(|lane| libm::sqrtf(values[lane]))
    }
}

#[cfg(feature = "simd")]
#[derive(Clone, Copy)]
pub(crate) struct Vector<S>(pub(crate) S);

#[cfg(feature = "simd")]
impl<S: Simd> Lanes for Vector<S> {
    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize) {
        let passed = i32x8::load_array(self.0, signs).simd_lt(0);
        let packed = u32x8::load_array(self.0, values).compress(passed);
        (packed.to_array(), passed.to_bitmask().count_ones() as usize)
    }

    #[inline(always)]
    fn roots(self, values: [f32; LANES]) -> [f32; LANES] {
        f32x8::load_array(self.0, values).sqrt().to_array()
    }
}

/// Which compilation of the kernels to run. The default is the fastest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "simd"), derive(Default))]
pub(crate) enum Instructions {
    #[cfg_attr(not(feature = "simd"), default)]
    #[cfg_attr(feature = "simd", allow(dead_code, reason = "tests hold the vectors to it"))]
    Scalar,
    #[cfg(feature = "simd")]
    Vector(Level),
}

#[cfg(feature = "simd")]
impl Default for Instructions {
    fn default() -> Self {
        Self::Vector(Level::try_detect().unwrap_or(Level::baseline()))
    }
}

impl Instructions {
    /// For a loop that runs the game's own code on its items.
    ///
    /// With AVX-512 the compiler makes gathers of what is read behind a branch, and those take
    /// twice as long as the branch. An item of four numbers has no room for a flag to branch on.
    /// With AVX2 it takes such items apart by shuffles that are very slow on early Zen processors.
    #[inline]
    #[allow(unused_variables, reason = "only x86 has a choice to make")]
    pub(crate) fn for_reading(self, item_bytes: usize) -> Self {
        #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
        if let Self::Vector(level) = self
            && let Some(avx2) = level.as_avx2()
        {
            return match (item_bytes <= size_of::<[f32; 4]>(), level.as_avx512()) {
                (true, Some(_)) => self,
                (true, None) => Self::Scalar,
                (false, _) => Self::Vector(avx2.level()),
            };
        }
        self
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
            $crate::spatial::simd::Instructions::Scalar => {
                let $lanes = $crate::spatial::simd::Scalar;
                $kernel
            }
            #[cfg(feature = "simd")]
            $crate::spatial::simd::Instructions::Vector(level) => fearless_simd::dispatch!(level, simd => {
                let $lanes = $crate::spatial::simd::Vector(simd);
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
