//! The sprites and the sprays. The boss and the rocks are painted from the shapes that collide.

use std::sync::LazyLock;

use wallop::{Mask, Vec2};

use crate::games::shooter::bullet::{Bullet, BulletKind};
use crate::games::shooter::enemy::{Breed, hull_of};
use crate::runtime::{
    Animation, CREAM, Color, GOLD, ORANGE, RED, STEEL, Sheet, Spray, Sprite, TEAL, Tones, scatter,
    tones,
};

const STONE: [Tones; 2] =
    [tones(0xb59a86, 0x856c66, 0x574650), tones(0x574650, 0x6c585c, 0x9a8074)];

pub(super) struct Art {
    pub(super) ship: Sprite,
    pub(super) flame: Animation,
    /// Left, and lost.
    pub(super) lives: Vec<Sprite>,
    /// By [`Breed`]. Of the boss, this is the eye.
    pub(super) enemies: [Animation; 5],
    pub(super) boss: Sprite,
    pub(super) shield: Animation,
    bolt: Sprite,
    lance: Sprite,
    pellets: Vec<Sprite>,
    orb: Sprite,
}

pub(super) static ART: LazyLock<Art> = LazyLock::new(|| {
    let sheet = Sheet::new(include_str!("../../../../art/shooter.txt"));
    Art {
        ship: sheet.still("ship"),
        flame: sheet.animation("flame", 3),
        lives: sheet.frames("life"),
        enemies: ["drone", "dart", "warden", "spinner", "eye"].map(|name| sheet.animation(name, 8)),
        boss: boss(),
        shield: sheet.animation("shield", 4),
        bolt: sheet.still("bolt"),
        lance: sheet.still("lance"),
        pellets: sheet.frames("pellet"),
        orb: sheet.still("orb"),
    }
});

impl Art {
    /// Its sprite, and how far the bullet is ahead of the middle of that.
    pub(super) fn bullet(&self, bullet: &Bullet) -> Option<(&Sprite, f32)> {
        match bullet.kind {
            BulletKind::Bolt => Some((&self.bolt, 2.0)),
            BulletKind::Lance => Some((&self.lance, 16.0)),
            BulletKind::Pellet => {
                Some((&self.pellets[usize::from(bullet.velocity.length() < 0.6)], 0.0))
            }
            BulletKind::Orb => Some((&self.orb, 0.0)),
            BulletKind::Mote => None,
        }
    }
}

fn boss() -> Sprite {
    let [plate, stripe] =
        [tones(0xa9b4d6, 0x6f7aa3, 0x474d78), tones(0xff8f7a, 0xd8414f, 0x8e2747)];
    let [tooth, hull] = [tones(0xffffff, 0xe8dcc4, 0xa99c94), tones(0x6a6496, 0x45406e, 0x2d2950)];
    let size = Vec2::new(96.0, 88.0);
    Sprite::beveled(size, |x, y| {
        let at = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - size / 2.0;
        let mut armour = hull_of(Breed::Boss).parts().iter().filter(|part| part.is_shield());
        let part = armour.find(|part| wallop::contains(part.shape(), at) == Ok(true))?;
        let (slant, height) = (at.x + at.y.abs() * 0.6, at.y.abs());
        Some(match part.name() {
            "hull" if at.x > 22.0 && height < 12.0 && y % 6 < 3 => stripe,
            "hull" => hull,
            _ if at.x < -6.0 && height < 20.0 - (x % 7 - 3).abs() as f32 * 1.5 => tooth,
            _ if (4.0..12.0).contains(&slant) || (16.0..20.0).contains(&slant) => stripe,
            _ if (at - Vec2::new(20.0, 29.0 * at.y.signum())).length() < 5.0 => hull,
            _ => plate,
        })
    })
}

/// With a pixel to spare all round, for its outline.
pub(super) fn rock(mask: &Mask) -> Sprite {
    let size = Vec2::new(mask.width() as f32 + 2.0, mask.height() as f32 + 2.0);
    let craters =
        [0, 1, 2, 3, 4].map(|it| [0, 1].map(|axis| scatter(it, axis + 4) % size.x as i32));
    Sprite::beveled(size, |x, y| {
        let is_crater = craters.iter().any(|[cx, cy]| (x - cx).pow(2) + (y - cy).pow(2) < 11);
        mask.get(x - 1, y - 1).then_some(STONE[usize::from(is_crater)])
    })
}

const fn spray(count: u32, colors: &'static [Color], speed: f32, seconds: f32, size: f32) -> Spray {
    Spray { count, colors, speed: Vec2::new(speed, speed), gravity: 0.0, seconds, size }
}

pub(super) static SPARKS: Spray = spray(3, &[CREAM, GOLD], 70.0, 0.14, 2.0);
pub(super) static RICOCHET: Spray = spray(2, &[STEEL, CREAM], 90.0, 0.12, 1.0);
pub(super) static CHIPS: Spray = spray(2, &[STONE[0][0], STONE[0][1]], 40.0, 0.3, 2.0);
pub(super) static GLINT: Spray = spray(3, &[TEAL, CREAM], 50.0, 0.25, 1.0);
pub(super) static BLAST: Spray = spray(20, &[CREAM, GOLD, ORANGE, RED], 55.0, 0.45, 5.0);
pub(super) static WRECK: Spray = spray(30, &[CREAM, TEAL, STEEL], 80.0, 0.5, 3.0);
