//! The one surface that views draw on. A backend only fills convex polygons and copies from
//! images. Lines, round shapes, sprites and text are polygons, so every backend shows the same picture.

mod colors;
mod font;
mod image;
mod particles;
mod pixmap;
mod scaled;
mod sprite;

use std::f32::consts::PI;
use std::sync::Arc;

use wallop::{Figure, Rect, Vec2};

pub(crate) use colors::{ATTACK, CREAM, GOLD, HURT, INK, ORANGE, RED, STEEL, TEAL};
pub(crate) use font::Font;
pub(crate) use image::{Image, Stamp};
pub(crate) use particles::{Particles, Spray};
pub(crate) use pixmap::Pixmap;
pub(crate) use scaled::{CURTAIN_TICKS, ScaledCanvas};
pub(crate) use sprite::{Animation, Sheet, Sprite, Tones, scatter, tones};

use super::game::ART_SIZE;
use super::geometry::{RectExt, across};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color(pub(crate) [u8; 4]);

impl Color {
    /// The opaque colour `0xRRGGBB`.
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// Each channel dimmed by that of `tint`.
    pub(crate) fn times(self, tint: Self) -> Self {
        Self(std::array::from_fn(|it| (u16::from(self.0[it]) * u16::from(tint.0[it]) / 255) as u8))
    }

    pub(crate) const fn opacity(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }
}

/// What the one who looks at a canvas plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    /// With a mouse beside it.
    #[default]
    Keyboard,
    TouchScreen,
}

/// Coordinates are pixels from the top left.
pub(crate) trait Canvas {
    fn size(&self) -> Vec2;

    fn device(&self) -> Device;

    /// Blends a convex polygon, of either winding, over what is there.
    fn fill(&mut self, corners: &[Vec2], color: Color);

    /// Blends a part of `image` over what is there, with its pixels kept sharp.
    fn image(&mut self, image: &Arc<Image>, stamp: Stamp);

    fn rect(&mut self, rect: Rect, color: Color) {
        self.fill(&rect.corners(), color);
    }
}

impl dyn Canvas + '_ {
    /// Whichever of two hints suits the player's device.
    pub(crate) fn hint<T>(&self, for_keys: T, for_fingers: T) -> T {
        match self.device() {
            Device::Keyboard => for_keys,
            Device::TouchScreen => for_fingers,
        }
    }

    pub(crate) fn clear(&mut self, color: Color) {
        let size = self.size();
        self.rect(Rect::new(0.0, 0.0, size.x, size.y), color);
    }

    /// A border on the inside of `rect`.
    pub(crate) fn frame(&mut self, rect: Rect, width: f32, color: Color) {
        self.band(&rect.corners(), &rect.padded(-width).corners(), color);
    }

    pub(crate) fn line(&mut self, [from, to]: [Vec2; 2], width: f32, color: Color) {
        let side = across((to - from).normalized()) * (width / 2.0);
        self.fill(&[from + side, to + side, to - side, from - side], color);
    }

    pub(crate) fn arrow(&mut self, [from, tip]: [Vec2; 2], width: f32, color: Color) {
        let head = (tip - from).normalized() * (4.0 * width);
        let (neck, barb) = (tip - head, across(head) * 0.6);
        self.line([from, neck], width, color);
        self.fill(&[tip, neck + barb, neck - barb], color);
    }

    /// The inside of a figure. A line has none.
    pub(crate) fn solid(&mut self, figure: Figure, color: Color) {
        match figure {
            Figure::Rect(rect) => self.rect(rect, color),
            Figure::Triangle(corners) => self.fill(&corners, color),
            Figure::Capsule { ends, radius } => self.capsule(ends, radius, color),
            _ => {}
        }
    }

    /// A disc, when both ends are the same.
    pub(crate) fn capsule(&mut self, ends: [Vec2; 2], radius: f32, color: Color) {
        self.fill(&capsule_outline(ends, radius), color);
    }

    /// A border on the inside of a capsule.
    pub(crate) fn ring(&mut self, ends: [Vec2; 2], radius: f32, width: f32, color: Color) {
        self.band(&capsule_outline(ends, radius), &capsule_outline(ends, radius - width), color);
    }

    /// Fills between two closed outlines whose corners pair up.
    fn band(&mut self, outer: &[Vec2], inner: &[Vec2], color: Color) {
        for from in 0..outer.len() {
            let to = (from + 1) % outer.len();
            self.fill(&[outer[from], outer[to], inner[to], inner[from]], color);
        }
    }

    /// A line from the program, and not from the game, on a band near the bottom.
    pub(crate) fn notice(&mut self, text: &str) {
        let size = self.size();
        let usual = libm::fminf(size.x / ART_SIZE.x, size.y / ART_SIZE.y);
        let fitting = size.x / Font { dot: 1.0 }.width(text);
        let font = Font { dot: libm::fminf(usual, fitting).floor().clamp(1.0, 16.0) };
        let center = Vec2::new(size.x / 2.0, size.y * 0.91);
        let (band, place) = (
            Rect::centered(center, [size.x, 11.0 * usual]),
            Rect::centered(center, [font.width(text), font.height()]),
        );
        self.rect(band.padded(usual / 2.0), colors::GOLD);
        self.rect(band, colors::INK);
        self.text(text, Vec2::new(place.x, place.y), font, colors::CREAM);
    }

    /// One line of text, from its top left corner.
    pub(crate) fn text(&mut self, text: &str, corner: Vec2, font: Font, color: Color) {
        font.strokes(text, corner, |stroke| self.rect(stroke, color));
    }
}

const POINTS_PER_END: usize = 25;

fn capsule_outline([from, to]: [Vec2; 2], radius: f32) -> [Vec2; 2 * POINTS_PER_END] {
    let start = libm::atan2f(to.y - from.y, to.x - from.x) - PI / 2.0;
    std::array::from_fn(|index| {
        let (center, start) = if index < POINTS_PER_END { (to, start) } else { (from, start + PI) };
        let turn = (index % POINTS_PER_END) as f32 / (POINTS_PER_END - 1) as f32;
        let (sin, cos) = libm::sincosf(start + turn * PI);
        center + Vec2::new(cos, sin) * radius
    })
}
