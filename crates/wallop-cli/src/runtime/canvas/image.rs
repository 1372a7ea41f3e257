//! Pictures from files, and where a part of one goes.

use std::fmt;

use wallop::{Rect, Vec2};

use super::Color;
use crate::runtime::geometry::across;

pub(crate) struct Image {
    size: [u32; 2],
    /// Red, green, blue and opacity, row by row.
    rgba: Vec<u8>,
}

impl Image {
    pub(crate) fn new(size: [u32; 2], rgba: Vec<u8>) -> Self {
        Self { size, rgba }
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    pub(crate) fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// `None` where it is clear, and past its right or bottom edge.
    pub(super) fn pixel(&self, point: Vec2) -> Option<Color> {
        let (width, column) = (self.size[0] as usize, point.x as usize);
        let index = (point.y as usize).checked_mul(width)?.checked_add(column)?;
        let pixel = self.rgba.as_chunks().0.get(index).filter(|it| column < width && it[3] > 0)?;
        Some(Color(*pixel))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

/// A rectangle of an image, laid on a parallelogram of the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) source: Rect,
    /// Where the corners of `source` go, clockwise from its top left.
    pub(crate) corners: [Vec2; 4],
    /// What its pixels are multiplied by.
    pub(crate) tint: Color,
}

impl Stamp {
    pub(crate) fn new(source: Rect, corners: [Vec2; 4]) -> Self {
        Self { source, corners, tint: Color::hex(0xffffff) }
    }

    /// From a point of the canvas to one within `source`.
    pub(super) fn to_source(self) -> impl Fn(Vec2) -> Vec2 {
        let Self { source, corners: [origin, right, _, bottom], .. } = self;
        let (along, down) = (right - origin, bottom - origin);
        let area = across(along).dot(down);
        let (to_x, to_y) = (across(down) * (-source.w / area), across(along) * (source.h / area));
        let within = |at: f32, length: f32| libm::fmaxf(0.0, libm::fminf(at, length - 0.5));
        move |point| {
            let (x, y) = (to_x.dot(point - origin), to_y.dot(point - origin));
            Vec2::new(source.x + within(x, source.w), source.y + within(y, source.h))
        }
    }
}
