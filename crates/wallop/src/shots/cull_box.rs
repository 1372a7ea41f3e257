//! AABBs in floats. They only cull, and err on the side of keeping.

use crate::math::{Bounds, greater, to_pixels};

/// Several times what the few roundings of a cull box can add up to, as a share of its numbers.
const ERROR: f32 = 1.0 / (1 << 20) as f32;

/// A box in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CullBox {
    pub(super) center: [f32; 2],
    /// Half the size.
    pub(super) reach: [f32; 2],
}

impl CullBox {
    /// In range, and near nothing.
    pub(super) const NOWHERE: Self = Self { center: [0.0; 2], reach: [f32::NEG_INFINITY; 2] };

    /// A target's. It also allows for a shot's errors of place, as a shot that touches it is at
    /// the same place, and for the shot not having been rounded to the lattice.
    #[inline]
    pub(super) fn around(Bounds { min, max }: Bounds) -> Self {
        let axis = |min: i64, max: i64| {
            let (center, reach) = (to_pixels(min + max) * 0.5, to_pixels(max - min) * 0.5);
            (center, reach + (center.abs() + reach) * ERROR + 1.0 / 32.0)
        };
        let (x, y) = (axis(min.x, max.x), axis(min.y, max.y));
        Self { center: [x.0, y.0], reach: [x.1, y.1] }
    }

    /// All that a shot covers on its way.
    #[inline(always)]
    pub(super) fn swept(self, by: [f32; 2]) -> Self {
        let axis = |axis: usize| {
            let half = by[axis] * 0.5;
            (self.center[axis] + half, (half.abs() + self.reach[axis]) * (1.0 + 2.0 * ERROR))
        };
        let (x, y) = (axis(0), axis(1));
        Self { center: [x.0, y.0], reach: [x.1, y.1] }
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        let near = |axis: usize| {
            (self.center[axis] - other.center[axis]).abs() <= self.reach[axis] + other.reach[axis]
        };
        near(0) & near(1)
    }

    #[inline(always)]
    pub(super) fn longest_reach(&self) -> f32 {
        greater(self.reach[0], self.reach[1])
    }

    /// The top-left and the bottom-right.
    #[inline(always)]
    pub(super) fn corners(&self) -> [[f32; 2]; 2] {
        let Self { center: [x, y], reach: [w, h] } = *self;
        [[x - w, y - h], [x + w, y + h]]
    }
}
