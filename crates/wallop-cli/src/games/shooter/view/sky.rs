//! A nebula, a planet and three depths of stars.

use std::sync::LazyLock;

use wallop::{Rect, Vec2};

use crate::runtime::{ART_SIZE, Color, ScaledCanvas, Sprite, scatter};

const PLANET: Vec2 = Vec2::new(214.0, 236.0);

static SPACE: LazyLock<Sprite> = LazyLock::new(|| {
    let nebula = [0x0d0b20, 0x131030, 0x1a153d, 0x231a49].map(Color::hex);
    let bands = [0x16304d, 0x1a3957, 0x142944, 0x1d4160].map(Color::hex);
    Sprite::paint(ART_SIZE, |x, y| {
        let (point, dither) = (Vec2::new(x as f32, y as f32), ((x + y) % 2) as f32);
        let wave = |across: f32, down: f32| libm::sinf(point.x / across + point.y / down);
        Some(match (point - PLANET).length() {
            ..116.0 => {
                bands[((point.y + point.x / 5.0 + 2.0 * wave(13.0, 40.0) + dither) / 7.0) as usize
                    % 4]
            }
            ..118.0 => Color::hex(0x2d6484),
            ..121.0 => Color::hex(0x1b2750),
            _ => {
                let ridge = (point.y - 110.0
                    + point.x / 3.2
                    + 9.0 * wave(23.0, 17.0)
                    + 5.0 * wave(9.0, -14.0))
                .abs();
                nebula[libm::fdimf(3.9, (ridge + 3.0 * dither) / 17.0) as usize]
            }
        })
    })
});

pub(super) fn draw(scaled: &mut ScaledCanvas, ticks: f32) {
    scaled.sprite(&SPACE, Vec2::ZERO);
    for star in 0..70 {
        let (speed, length, color) =
            [(0.08, 1.0, 0x4a4880), (0.25, 1.0, 0x7d88b8), (0.9, 3.0, 0x565c96)][star as usize % 3];
        let x = (scatter(star, 0) as f32 - ticks * speed).rem_euclid(ART_SIZE.x);
        let at = Vec2::new(x, (scatter(star, 1) % 180) as f32);
        if (at - PLANET).length() > 120.0 {
            scaled.rect(Rect::new(at.x, at.y, length, 1.0), Color::hex(color));
        }
    }
}
