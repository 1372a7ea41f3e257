//! The sky, and two layers of distance that scroll more slowly than the level.

use std::f32::consts::TAU;

use wallop::{Rect, Vec2};

use super::art::Paint;
use crate::games::platformer::level::Theme;
use crate::runtime::{ART_SIZE, Color, GOLD, ScaledCanvas, Sprite, scatter};

const WIDTH: i32 = ART_SIZE.x as i32;

#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    /// Each repeats sideways, and has the share of the camera's speed at which it scrolls.
    layers: [(Sprite, f32); 3],
    overhead: Color,
}

impl Backdrop {
    pub(super) fn new(theme: Theme) -> Self {
        let Paint { sky, distance: [bright, far, near], .. } = Paint::of(theme);
        let heavens = Sprite::paint(ART_SIZE, |x, y| {
            // Thin stripes ease each band into the next.
            let band = (y + if matches!(y % 36, 31 | 33 | 34) { 6 } else { 0 }) / 36;
            Some(if shines(theme, x, y) { bright } else { sky[band.min(3) as usize] })
        });
        let far = Sprite::paint(ART_SIZE, |x, y| is_far_land(theme, x, y).then_some(far));
        let near = Sprite::paint(ART_SIZE, |x, y| near_land(theme, x, y, near));
        Self { layers: [(heavens, 0.0), (far, 0.12), (near, 0.3)], overhead: sky[0] }
    }

    pub(super) fn draw(&self, scaled: &mut ScaledCanvas, camera_x: f32) {
        scaled.rect(Rect::new(0.0, 0.0, ART_SIZE.x, ART_SIZE.y), self.overhead);
        for (layer, speed) in &self.layers {
            let scrolled = (camera_x * speed * scaled.lens.zoom).round() / scaled.lens.zoom;
            let x = -scrolled.rem_euclid(ART_SIZE.x);
            scaled.sprite(layer, Vec2::new(x, 0.0));
            scaled.sprite(layer, Vec2::new(x + ART_SIZE.x, 0.0));
        }
    }
}

/// Clouds, glints, or the moon and stars.
fn shines(theme: Theme, x: i32, y: i32) -> bool {
    let disc = |cx: i32, cy: i32, radius: i32| {
        (x - cx).pow(2) + (y - cy).pow(2) < radius * radius + radius
    };
    let cloud = |(cx, base)| {
        y < base
            && (disc(cx, base - 6, 12) || disc(cx - 16, base - 1, 9) || disc(cx + 17, base, 11))
    };
    match theme {
        Theme::Meadow => [(48, 52), (172, 34), (268, 66)].into_iter().any(cloud),
        Theme::Mine => scatter(x, y) % 900 == 0,
        Theme::Keep => {
            (disc(250, 44, 19) && !disc(241, 38, 16)) || (y < 100 && scatter(x, y) % 500 == 0)
        }
    }
}

fn is_far_land(theme: Theme, x: i32, y: i32) -> bool {
    match theme {
        Theme::Meadow | Theme::Keep => y > 122 - peak(x, 160) / 2 - peak(x + 20, 64) / 3,
        Theme::Mine => {
            let reach = peak(x, 40) + wave(x, 2, 26.0) + (peak(x, 160) - 62).max(0) * 2;
            y < 34 + reach || y > 146 - reach
        }
    }
}

fn near_land(theme: Theme, x: i32, y: i32, color: Color) -> Option<Color> {
    let is_land = match theme {
        Theme::Meadow => {
            let hill = |x| 128 + wave(x, 2, 10.0) + wave(x + 40, 5, 4.0);
            let trunk = x - x % 20 + 10;
            let below_tip = y - (hill(trunk) - 16 - scatter(trunk, 1) % 10);
            let half_width = below_tip / 4 + below_tip % 5 / 2;
            let is_fir =
                scatter(trunk, 0) % 3 > 0 && below_tip >= 0 && (x - trunk).abs() <= half_width;
            y > hill(x) || is_fir
        }
        Theme::Mine => {
            let spike = |seed| peak(x, 32) * (scatter(x / 32, seed) % 4);
            y < 16 + spike(1) + wave(x, 3, 6.0) || y > 160 - spike(2) + wave(x, 2, 8.0)
        }
        Theme::Keep => {
            let (along, roof) = (x % 64, 92 + scatter(x / 64, 3) % 28);
            if (11..14).contains(&along) && (roof + 10..roof + 15).contains(&y) {
                return Some(GOLD);
            }
            let spire = along < 25 && y > roof - 2 * (12 - (along - 12).abs());
            let tower = spire && (y <= roof + 1 || (2..23).contains(&along));
            tower || y > 140 + 4 * (x / 4 % 2)
        }
    };
    is_land.then_some(color)
}

/// Climbs from 0 to half of `period`, and back.
fn peak(x: i32, period: i32) -> i32 {
    period / 2 - (x % period - period / 2).abs()
}

fn wave(x: i32, crests: i32, height: f32) -> i32 {
    (libm::sinf(TAU * (x * crests) as f32 / WIDTH as f32) * height).round() as i32
}
