//! Paints each pose of each breed from capsules and boxes.

use std::sync::OnceLock;

use wallop::{Rect, Vec2};

use super::poses::{POSES, Pose};
use crate::games::brawler::cast::Breed;
use crate::runtime::{RectExt, Sprite, Tones, across, lerp, tones};

/// Of an unscaled sprite, whose feet are at the middle of the bottom.
const SIZE: Vec2 = Vec2::new(76.0, 52.0);

struct Outfit {
    skin: Tones,
    top: Tones,
    legs: Tones,
    gloves: Tones,
    /// A hero's hair, or a robot's eye.
    accent: Tones,
}

const BAND: Tones = tones(0xffffff, 0xfff4e0, 0xfff4e0);
const DARK: Tones = tones(0x2a2238, 0x1b1626, 0x1b1626);
const IRON: Tones = tones(0x7d88a8, 0x565f82, 0x3a3f5e);

fn outfit(breed: Breed) -> Outfit {
    let (red, gold) = (tones(0xff8f7a, 0xe5484d, 0xa02c48), tones(0xfff2a0, 0xffd84a, 0xd19a2e));
    let (chrome, teal) = (tones(0xe4ecff, 0xa9b4d6, 0x6f7aa3), tones(0x8ff5df, 0x2fc6b0, 0x1d8583));
    let (fair, brown) = (tones(0xffdcb8, 0xf2b585, 0xc9825e), tones(0xc98d5e, 0xa5663f, 0x7a452f));
    let (denim, plum) = (tones(0x6c8fe0, 0x3f5fb8, 0x2c3d84), tones(0xb583ff, 0x7d50c8, 0x52338f));
    let (green, rust) = (tones(0xa8d98a, 0x6aa862, 0x437550), tones(0xffb56b, 0xf08a3c, 0xb05530));
    let [skin, top, legs, gloves, accent] = match breed {
        Breed::Hero => [fair, tones(0xffffff, 0xf0e8dc, 0xb8aeb8), denim, red, rust],
        Breed::Partner => [brown, gold, plum, teal, tones(0x5a4a78, 0x3a2d52, 0x281f3c)],
        Breed::Robot => [chrome, green, IRON, chrome, red],
        Breed::Runner => [chrome, red, IRON, chrome, teal],
        Breed::Boss => [IRON, rust, IRON, gold, red],
    };
    Outfit { skin, top, legs, gloves, accent }
}

/// `None` for a picture that has no pose: the blank half of a blink.
pub(super) fn sprite(breed: Breed, picture: u32) -> Option<&'static Sprite> {
    static PAINTED: [[OnceLock<Sprite>; POSES.len()]; 5] =
        [const { [const { OnceLock::new() }; _] }; _];
    let cell = PAINTED[breed as usize].get(picture as usize)?;
    Some(cell.get_or_init(|| paint(breed, POSES[picture as usize])))
}

/// A pixel of each colour, or none, painted back to front.
struct Board {
    scale: f32,
    width: usize,
    pixels: Vec<Option<Tones>>,
}

impl Board {
    fn fill(&mut self, tones: Tones, is_inside: impl Fn(Vec2) -> bool) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let center =
                Vec2::new((index % self.width) as f32 + 0.5, (index / self.width) as f32 + 0.5);
            if is_inside(center / self.scale - Vec2::new(SIZE.x / 2.0, SIZE.y - 1.0)) {
                *pixel = Some(tones);
            }
        }
    }

    fn rod(&mut self, [from, to]: [Vec2; 2], radius: f32, tones: Tones) {
        let along = to - from;
        self.fill(tones, |at| {
            let share = (at - from).dot(along) / (along.dot(along) + f32::EPSILON);
            (at - lerp(from, to, share.clamp(0.0, 1.0))).length() < radius
        });
    }

    /// `rect` is about `origin`, with its y against `up`.
    fn block(&mut self, origin: Vec2, up: Vec2, rect: [f32; 4], tones: Tones) {
        let [x, y, w, h] = rect;
        let local = |at: Vec2| Vec2::new((at - origin).dot(across(up)), -(at - origin).dot(up));
        self.fill(tones, |at| Rect::new(x, y, w, h).holds(local(at)));
    }

    /// Two rods of `length` that meet at a joint, on the side that the sign of `length` gives.
    fn limb(&mut self, [from, to]: [Vec2; 2], length: f32, radius: f32, tones: Tones) {
        let half = (to - from) / 2.0;
        let bend = libm::fdimf(length * length, half.dot(half)).sqrt() * length.signum();
        let joint = from + half + across(half.normalized()) * bend;
        self.rod([from, joint], radius + 0.4, tones);
        self.rod([joint, to], radius, tones);
    }
}

fn paint(breed: Breed, pose: Pose) -> Sprite {
    let (scale, Outfit { skin, top, legs, gloves, accent }) = (breed.scale(), outfit(breed));
    let size = SIZE * scale;
    let (width, height) = (size.x as usize, size.y as usize);
    let mut board = Board { scale, width, pixels: vec![None; width * height] };
    let [hip, head, near_hand, far_hand, near_foot, far_foot] =
        pose.map(|it| Vec2::from(it.map(f32::from)));
    let (shoulder, is_hero) = (lerp(head, hip, 0.42), breed.is_hero());
    // A head that stays square to the pixels until it lies down looks cleaner.
    let up = if hip.y - head.y > 8.0 { Vec2::new(0.0, -1.0) } else { Vec2::new(-1.0, 0.0) };
    let shaded = |[_, plain, dark]: Tones| [plain, dark, dark];

    let arm = |board: &mut Board, hand, [sleeve, glove]: [Tones; 2]| {
        board.limb([shoulder, hand], 6.5, if is_hero { 2.0 } else { 1.5 }, sleeve);
        board.rod([hand, hand], if is_hero { 3.3 } else { 3.9 }, glove);
    };
    let leg = |board: &mut Board, foot: Vec2, [trouser, boot]: [Tones; 2]| {
        board.limb([hip, foot], -8.0, if is_hero { 2.6 } else { 1.9 }, trouser);
        board.rod([foot, foot + across(up) * 3.0], 2.2, boot);
    };
    let boots = if is_hero { gloves } else { top };
    arm(&mut board, far_hand, [shaded(skin), gloves]);
    leg(&mut board, far_foot, [legs, boots].map(shaded));
    leg(&mut board, near_foot, [legs, boots]);
    if is_hero {
        board.rod([shoulder, lerp(shoulder, hip, 0.7)], 5.0, top);
        board.rod([hip - across(up) * 2.0, hip + across(up) * 2.0], 2.8, legs);
        board.rod([head + up * 1.5 - across(up), head + up * 2.5 + across(up)], 5.0, accent);
        board.rod([head - up + across(up); 2], 4.2, skin);
        board.block(head, up, [-5.0, -3.0, 11.0, 2.0], gloves);
        board.block(head, up, [-9.0, -2.0, 4.0, 2.0], gloves);
        board.block(head, up, [3.0, 0.0, 1.0, 2.0], DARK);
    } else {
        let spine = (head - hip).normalized();
        board.block(hip, spine, [-6.5, -13.0, 13.0, 11.0], top);
        board.block(hip, spine, [-4.0, -2.0, 8.0, 3.0], skin);
        board.block(head, up, [-5.0, -5.0, 11.0, 9.0], skin);
        board.block(head, up, [-1.0, -3.0, 7.0, 4.0], DARK);
        board.block(head, up, [2.0, -2.0, 3.0, 2.0], [accent[0]; 3]);
        let hat =
            if breed == Breed::Boss { [-6.0, -8.0, 14.0, 4.0] } else { [-3.0, -8.0, 2.0, 3.0] };
        board.block(head, up, hat, if breed == Breed::Boss { gloves } else { accent });
        board.rod([shoulder, shoulder], 3.0, BAND);
    }
    arm(&mut board, near_hand, [skin, gloves]);
    Sprite::beveled(size, |x, y| {
        let is_on_board = (0..width as i32).contains(&x) && (0..height as i32).contains(&y);
        is_on_board.then(|| board.pixels[y as usize * width + x as usize])?
    })
}
