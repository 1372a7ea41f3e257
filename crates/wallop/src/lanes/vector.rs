//! The lanes as the processor's vectors.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::{Floats, LANES, Lanes, Signs};

#[derive(Clone, Copy)]
pub(crate) struct Vector<S>(pub(crate) S);

impl<S: Simd> Lanes for Vector<S> {
    type Floats = f32x8<S>;

    #[inline(always)]
    fn floats(self, values: [f32; LANES]) -> f32x8<S> {
        f32x8::load_array(self.0, values)
    }

    #[inline(always)]
    fn packed(self, values: [u32; LANES], signs: Signs) -> ([u32; LANES], usize) {
        let passed = i32x8::load_array(self.0, signs).simd_lt(0);
        let packed = u32x8::load_array(self.0, values).compress(passed);
        (packed.to_array(), passed.to_bitmask().count_ones() as usize)
    }
}

impl<S: Simd> Floats for f32x8<S> {
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        self.simd_le(other).to_bitmask() as u32
    }

    #[inline(always)]
    fn whole_times(self, most: Self, factors: [u32; LANES]) -> [u32; LANES] {
        let whole: i32x8<S> = self.max(0.0).min(most).to_int();
        (whole.cast_unsigned() * u32x8::load_array(self.simd, factors)).to_array()
    }
}
