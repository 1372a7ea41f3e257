//! Boxes and grids in floats. They only cull, and err on the side of keeping.

use core::ops::{Add, Mul};

use crate::Bounds;
use crate::lanes::{Floats, LANES, Lanes, each};
use crate::math::to_pixels;
use crate::tuning::{greater, lesser};

/// Several times what the few roundings of a patch can add up to, as a share of its numbers.
const ERROR: f32 = 1.0 / (1 << 20) as f32;

/// A shot's bounds and motion in pixels. It is good only for culling.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sketch {
    pub(super) center: [f32; 2],
    pub(super) by: [f32; 2],
    /// Half the size.
    pub(super) reach: [f32; 2],
}

impl Sketch {
    /// An empty slot: in range, and near nothing.
    pub(super) const NOTHING: Self =
        Self { center: [-1e9; 2], by: [0.0; 2], reach: [f32::NEG_INFINITY; 2] };
}

/// A box in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    pub(super) center: [f32; 2],
    /// Half the size.
    pub(super) reach: [f32; 2],
}

impl Patch {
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
    pub(super) fn along(Sketch { center, by, reach }: Sketch) -> Self {
        let (x, y) = (
            swept(center[0], by[0], reach[0], f32::abs),
            swept(center[1], by[1], reach[1], f32::abs),
        );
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

    /// The top-left and bottom-right corners, `margin` further out.
    #[inline(always)]
    pub(super) fn corners(&self, margin: f32) -> [[f32; 2]; 2] {
        let ([x, y], [w, h]) = (self.center, self.reach.map(|it| greater(0.0, it + margin)));
        [[x - w, y - h], [x + w, y + h]]
    }
}

/// The centre and reach of a shot's way, on one axis or in many lanes.
#[inline(always)]
pub(super) fn swept<T>(center: T, by: T, reach: T, magnitude: impl Fn(T) -> T) -> (T, T)
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    let half = by * 0.5;
    (center + half, (magnitude(half) + reach) * (1.0 + 2.0 * ERROR))
}

/// Square cells over an area, within a rim of cells that hold all that lies outside it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    /// The top-left corner of the first cell.
    pub(super) origin: [f32; 2],
    per_pixel: f32,
    last: [f32; 2],
    /// How far apart two rows are in a table.
    pub(super) stride: u32,
}

impl Cells {
    /// `side` is at least 4 px, so that a float can count the cells.
    pub(super) fn over([low, high]: [[f32; 2]; 2], side: f32) -> Self {
        let last = [0, 1].map(|axis| ((high[axis] - low[axis]) / side) as u32 + 2);
        let origin = low.map(|low| low - side);
        let last = last.map(|last| last.min(1 << 22));
        Self { origin, per_pixel: 1.0 / side, last: last.map(|it| it as f32), stride: last[0] + 1 }
    }

    /// How many columns and rows there are.
    pub(super) fn counts(&self) -> [u32; 2] {
        self.last.map(|last| last as u32 + 1)
    }

    /// The columns of four points, each followed by its row times the stride.
    #[inline(always)]
    pub(super) fn of_four<L: Lanes>(&self, lanes: L, points: L::Floats) -> [u32; LANES] {
        let lines = (points - lanes.pairs(self.origin)) * self.per_pixel;
        lines.whole_times(lanes.pairs(self.last), each(|lane| [1, self.stride][lane % 2]))
    }

    /// The column and row of a point. A greater coordinate never has a lesser.
    #[inline(always)]
    pub(super) fn of(&self, point: [f32; 2]) -> [u32; 2] {
        let line = |axis: usize| {
            lesser(self.last[axis], (point[axis] - self.origin[axis]) * self.per_pixel)
        };
        [line(0) as u32, line(1) as u32]
    }
}
