//! The sky, the shops and the road.

use wallop::{Rect, Vec2};

use crate::games::brawler::street::{CRATE_HEIGHT, PIT, ROAD};
use crate::runtime::{
    ART_SIZE, Color, GOLD, INK, ORANGE, RED, RectExt, ScaledCanvas, TEAL, scatter,
};

const SKY: [u32; 7] = [0x241b44, 0x35235a, 0x552c6e, 0x823a78, 0xb8507a, 0xe87870, 0xffab6e];
const WALLS: [u32; 4] = [0x6e3f52, 0x45507a, 0x7a5450, 0x3f5c68];
const SIGNS: [&str; 7] = ["NOODLES", "ARCADE", "BOLTS", "OIL BAR", "RECORDS", "GYM", "LAUNDRY"];
const SHOP_WIDTH: f32 = 104.0;
const PAVEMENT_Y: f32 = 100.0;
const LAMPLIGHT: Color = Color::hex(0xffd98a);
const TARMAC: Color = Color::hex(0x433d5a);
const KERB: Color = Color::hex(0x9a90a8);

/// The numbers of the stretches of this `width` that are in view, if the view starts at `left`.
fn in_view(left: f32, width: f32) -> impl Iterator<Item = i32> {
    (left / width).floor() as i32..=((left + ART_SIZE.x) / width) as i32
}

/// All that is behind everyone.
pub(super) fn draw(scaled: &mut ScaledCanvas) {
    let left = scaled.lens.visible.x;
    for (row, color) in SKY.into_iter().enumerate() {
        scaled.rect(Rect::new(left, row as f32 * 11.0 - 6.0, ART_SIZE.x, 40.0), Color::hex(color));
    }
    for (pace, color, least) in [(0.15, 0x6a3a72, 34), (0.4, 0x3a2a58, 22)] {
        let shift = (left * pace).round();
        for tower in in_view(shift, 22.0) {
            let top = (least + scatter(tower, least) % 34) as f32;
            let x = tower as f32 * 22.0 - shift + left;
            scaled.rect(Rect::new(x, top, 20.0, PAVEMENT_Y - top), Color::hex(color));
            for window in (0..24).filter(|&it| scatter(tower, it + least) % 5 == 0) {
                let at = Vec2::new(
                    x + 3.0 + (window % 3 * 6) as f32,
                    top + 4.0 + (window / 3 * 6) as f32,
                );
                scaled.rect(Rect::new(at.x, at.y, 2.0, 2.0), LAMPLIGHT.opacity(pace + 0.2));
            }
        }
    }
    in_view(left, SHOP_WIDTH).for_each(|number| shop(scaled, number));
    road(scaled, left);
}

fn shop(scaled: &mut ScaledCanvas, number: i32) {
    let (x, pick) = (number as f32 * SHOP_WIDTH + 8.0, number.unsigned_abs() as usize);
    let (wall, neon) = (Color::hex(WALLS[pick % 4]), [TEAL, RED, GOLD][pick % 3]);
    let (top, shade) = ([44.0, 24.0, 36.0][pick % 3], INK.opacity(0.3));
    scaled.rect(Rect::new(x - 8.0, 84.0, SHOP_WIDTH, 16.0), Color::hex(0x2c2444));
    scaled.rect(Rect::new(x, top, 84.0, PAVEMENT_Y - top), wall);
    scaled.rect(Rect::new(x - 2.0, top - 3.0, 88.0, 3.0), KERB.times(Color::hex(0xb0a0c0)));
    scaled.rect(Rect::new(x, top, 84.0, 2.0), shade);
    for brick in 0..16 {
        let [dx, dy] = [(0, 78), (1, 96 - top as i32)]
            .map(|(axis, most)| scatter(number * 2 + axis, brick) % most);
        scaled.rect(Rect::new(x + dx as f32, top + (dy / 3 * 3) as f32, 6.0, 2.0), shade);
    }
    for window in (0..4).filter(|_| top < 40.0) {
        let pane = Rect::new(x + 8.0 + 19.0 * window as f32, top + 5.0, 11.0, 46.0 - top);
        scaled.rect(pane.padded(1.0), INK);
        scaled.rect(
            pane,
            if scatter(number, window) % 2 == 0 { LAMPLIGHT } else { Color::hex(0x35305a) },
        );
        scaled.rect(Rect { y: pane.y + 4.0, h: 1.0, ..pane }, INK);
    }
    scaled.panel(Rect::new(x + 14.0, 56.0, 56.0, 11.0), neon);
    scaled.headline(SIGNS[pick % SIGNS.len()], Vec2::new(x + 42.0, 58.0), 1.0, neon);
    for pane in [Rect::new(x + 6.0, 77.0, 46.0, 17.0), Rect::new(x + 60.0, 77.0, 17.0, 23.0)] {
        scaled.rect(pane.padded(1.0), INK);
        scaled.rect(pane, neon.opacity(0.3));
        scaled.rect(Rect { h: 3.0, ..pane }, shade);
        scaled.rect(Rect::new(pane.x + pane.w - 5.0, 82.0, 2.0, 9.0), LAMPLIGHT.opacity(0.35));
    }
    for stripe in 0..11 {
        let color =
            if stripe % 2 == 0 { neon.times(Color::hex(0xc0b0c0)) } else { Color::hex(0xd8ccd0) };
        scaled.rect(Rect::new(x - 2.0 + 8.0 * stripe as f32, 71.0, 8.0, 5.0), color);
    }
}

fn road(scaled: &mut ScaledCanvas, left: f32) {
    let across = |y, h| Rect::new(left, y, ART_SIZE.x, h);
    scaled.rect(across(PAVEMENT_Y, 10.0), Color::hex(0x6f6685));
    scaled.rect(across(PAVEMENT_Y, 1.0), INK.opacity(0.5));
    scaled.rect(across(110.0, 80.0), TARMAC);
    scaled.rect(across(109.0, 2.0), KERB);
    scaled.rect(across(111.0, 3.0), INK.opacity(0.45));
    for stretch in in_view(left, 26.0) {
        let x = stretch as f32 * 26.0;
        scaled.rect(Rect::new(x, PAVEMENT_Y, 1.0, 11.0), INK.opacity(0.3));
        if stretch % 2 == 0 {
            scaled.rect(Rect::new(x, 152.0, 24.0, 2.0), GOLD.opacity(0.35));
        }
        for speck in 0..4 {
            let [dx, dy] = [0, 4].map(|axis| scatter(stretch, speck + axis) as f32);
            scaled.rect(Rect::new(x + dx % 22.0, ROAD.y + dy % 64.0, 3.0, 1.0), INK.opacity(0.22));
        }
    }
    scaled.rect(PIT, Color::hex(0x0c0a14));
    for (depth, opacity) in [(4.0, 0.5), (9.0, 0.25), (15.0, 0.15)] {
        scaled.rect(Rect { h: depth, ..PIT }, Color::hex(0x7a5450).opacity(opacity));
    }
    for stripe in 0..7 {
        let color = if stripe % 2 == 0 { ORANGE } else { INK };
        for x in [PIT.x - 2.0, PIT.x + PIT.w] {
            scaled.rect(Rect::new(x, PIT.y + 4.0 * stripe as f32, 2.0, 4.0), color);
        }
    }
}

/// The road in front of the pit, which hides whoever falls in.
pub(super) fn brink(scaled: &mut ScaledCanvas) {
    let y = PIT.y + PIT.h;
    scaled.rect(Rect::new(PIT.x - 24.0, y, PIT.w + 48.0, 50.0), TARMAC);
    for stripe in 0..17 {
        let color = if stripe % 2 == 0 { ORANGE } else { INK };
        scaled.rect(Rect::new(PIT.x - 2.0 + 4.0 * stripe as f32, y, 4.0, 2.0), color);
    }
}

pub(super) fn crate_(scaled: &mut ScaledCanvas, footprint: Rect) {
    let lid = Rect { y: footprint.y - CRATE_HEIGHT, ..footprint };
    let front = Rect { y: lid.y + lid.h, h: CRATE_HEIGHT, ..footprint };
    scaled.rect(lid.union(front).padded(1.0), INK);
    for (face, wood) in [(lid, 0xe0a868), (front, 0xa8703f)] {
        scaled.rect(face, Color::hex(wood));
        scaled.frame(face.padded(-2.0), INK.opacity(0.4));
        for x in [9.0, 16.0] {
            scaled.rect(Rect::new(face.x + x, face.y + 3.0, 1.0, face.h - 6.0), INK.opacity(0.25));
        }
    }
}
