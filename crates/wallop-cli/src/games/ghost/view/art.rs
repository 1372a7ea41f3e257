//! The sprites of `art/ghost.txt`, and the kinds of burst.

use std::sync::LazyLock;

use wallop::Vec2;

use crate::games::ghost::body::SHEET;
use crate::runtime::{Animation, CREAM, Color, GOLD, INK, Spray, Sprite, TEAL};

pub(super) const BRICK: [Color; 3] =
    [Color::hex(0xc98d62), Color::hex(0xa8694a), Color::hex(0x6e4238)];

pub(super) const SPARKS: Spray = Spray {
    count: 1,
    colors: &[CREAM],
    speed: Vec2::new(90.0, 90.0),
    gravity: 120.0,
    seconds: 0.3,
    size: 2.0,
};
pub(super) const TWINKLE: Spray =
    Spray { count: 14, colors: &[TEAL, CREAM, GOLD], gravity: -60.0, size: 3.0, ..SPARKS };
pub(super) const CRUMBS: Spray =
    Spray { count: 4, colors: &BRICK, speed: Vec2::new(40.0, 40.0), gravity: 300.0, ..SPARKS };
pub(super) const FIZZLE: Spray =
    Spray { count: 36, colors: &[INK, CREAM, GOLD], seconds: 0.6, size: 4.0, ..TWINKLE };

#[derive(Debug)]
pub(super) struct Art {
    smiling: Sprite,
    pub(super) blinking: Sprite,
    pub(super) gaping: Sprite,
    pub(super) zapped: Sprite,
    pub(super) wisp: Animation,
    pub(super) door: Animation,
    /// Full, then lost.
    pub(super) hearts: Vec<Sprite>,
    pub(super) graves: Vec<Sprite>,
}

pub(super) static ART: LazyLock<Art> = LazyLock::new(|| {
    let [smiling, blinking, gaping] = SHEET.frames("ghost").try_into().expect("three faces");
    Art {
        zapped: smiling.silhouette(Color::hex(0).opacity(0.5)),
        smiling,
        blinking,
        gaping,
        wisp: SHEET.animation("wisp", 12),
        door: SHEET.animation("door", 20),
        hearts: SHEET.frames("heart"),
        graves: SHEET.frames("grave"),
    }
});

impl Art {
    pub(super) fn ghost(&self, ticks: u32) -> &Sprite {
        if ticks % 150 > 141 { &self.blinking } else { &self.smiling }
    }
}
