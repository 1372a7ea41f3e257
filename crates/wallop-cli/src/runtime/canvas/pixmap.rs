//! A canvas in memory.

use std::ops::Range;
use std::sync::Arc;

use wallop::{Rect, Vec2};

use super::image::{Image, Stamp};
use super::{Canvas, Color, Device};

/// A shape covers the pixels whose centres are in it, so shapes that lie flush leave no seam.
#[derive(Clone, Debug)]
pub(crate) struct Pixmap {
    width: u16,
    height: u16,
    /// Red, green, blue and opacity, row by row.
    pixels: Vec<[u8; 4]>,
    pub(crate) device: Device,
}

impl Pixmap {
    /// Every pixel is clear until it is drawn on, and opaque from then on.
    pub(crate) fn new(size: Vec2) -> Self {
        let (width, height) = (size.x as u16, size.y as u16);
        let pixels = vec![[0; 4]; usize::from(width) * usize::from(height)];
        Self { width, height, pixels, device: Device::Keyboard }
    }

    pub(crate) fn width(&self) -> u16 {
        self.width
    }

    pub(crate) fn height(&self) -> u16 {
        self.height
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Replaces the pixels from `corner` on with those of `other`, as far as they fit.
    pub(crate) fn paste(&mut self, other: &Self, corner: Vec2) {
        let rows = self.pixels.chunks_mut(self.width.into()).skip(corner.y as usize);
        for (to, from) in rows.zip(other.pixels.chunks(other.width.into())) {
            to.iter_mut().skip(corner.x as usize).zip(from).for_each(|(to, from)| *to = *from);
        }
    }

    pub(crate) fn paint(&mut self, row: usize, columns: Range<usize>, Color(color): Color) {
        let span = &mut self.pixels[row * usize::from(self.width)..][columns];
        let opacity = u16::from(color[3]);
        if opacity == 255 {
            return span.fill(color);
        }
        let mix = |under: u8, over: u8| {
            ((u16::from(under) * (255 - opacity) + u16::from(over) * opacity) / 255) as u8
        };
        for pixel in span {
            let [red, green, blue, _] = *pixel;
            *pixel = [mix(red, color[0]), mix(green, color[1]), mix(blue, color[2]), 255];
        }
    }
}

/// Those of `count` pixels whose centres lie between `from` and `to`.
fn covered(from: f32, to: f32, count: u16) -> Range<usize> {
    let edge = |at: f32| ((at + 0.5) as usize).min(count.into());
    edge(from).min(edge(to))..edge(to)
}

/// The pixels of a convex polygon, as the columns in each row.
fn spans(corners: &[Vec2], width: u16, height: u16) -> impl Iterator<Item = (usize, Range<usize>)> {
    let (top, bottom) = extremes(corners.iter().map(|corner| corner.y));
    covered(top, bottom, height).map(move |row| {
        let y = row as f32 + 0.5;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossings = edges
            .filter(|(from, to)| (from.y < y) != (to.y < y))
            .map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
        let (left, right) = extremes(crossings);
        (row, covered(left, right, width))
    })
}

impl Canvas for Pixmap {
    fn size(&self) -> Vec2 {
        Vec2::new(self.width.into(), self.height.into())
    }

    fn device(&self) -> Device {
        self.device
    }

    fn fill(&mut self, corners: &[Vec2], color: Color) {
        for (row, columns) in spans(corners, self.width, self.height) {
            self.paint(row, columns, color);
        }
    }

    fn image(&mut self, image: &Arc<Image>, stamp: Stamp) {
        let to_source = stamp.to_source();
        for (row, columns) in spans(&stamp.corners, self.width, self.height) {
            for column in columns {
                let point = to_source(Vec2::new(column as f32 + 0.5, row as f32 + 0.5));
                if let Some(color) = image.pixel(point) {
                    self.paint(row, column..column + 1, color.times(stamp.tint));
                }
            }
        }
    }

    fn rect(&mut self, rect: Rect, color: Color) {
        let columns = covered(rect.x, rect.x + rect.w, self.width);
        for row in covered(rect.y, rect.y + rect.h, self.height) {
            self.paint(row, columns.clone(), color);
        }
    }
}

fn extremes(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), value| {
        (libm::fminf(least, value), libm::fmaxf(most, value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::geometry::RectExt;

    #[test]
    fn a_part_of_an_image_is_turned_scaled_and_kept_sharp() {
        let [red, green, blue] = [0xff0000, 0x00ff00, 0x0000ff].map(|rgb| Color::hex(rgb).0);
        let image = Arc::new(Image::new([3, 1], [red, green, blue].concat()));
        let mut corners = Rect::new(0.0, 0.0, 1.0, 4.0).corners();
        corners.rotate_left(1);
        let mut pixmap = Pixmap::new(Vec2::new(1.0, 5.0));
        pixmap.image(&image, Stamp::new(Rect::new(1.0, 0.0, 2.0, 1.0), corners));
        assert_eq!(pixmap.pixels(), [green, green, blue, blue, [0; 4]]);
    }

    #[test]
    fn two_halves_of_a_box_cover_it_once_and_are_clipped() {
        let glass = Color::hex(0xffffff).opacity(0.5);
        let [a, b, c, d] = [(-3.0, 1.2), (6.4, 1.2), (6.4, 20.0), (-3.0, 20.0)].map(Vec2::from);
        let [mut halves, mut whole] = [(); 2].map(|()| Pixmap::new(Vec2::new(8.0, 8.0)));
        halves.fill(&[a, b, c], glass);
        halves.fill(&[c, d, a], glass);
        whole.rect(Rect::new(-3.0, 1.2, 9.4, 18.8), glass);
        assert_eq!(halves.pixels(), whole.pixels());
        assert_eq!(whole.pixels().iter().filter(|pixel| pixel[3] > 0).count(), 6 * 7);
    }
}
