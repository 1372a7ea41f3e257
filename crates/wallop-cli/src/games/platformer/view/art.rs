//! The sprites of `art/platformer.txt`, and the colours of each theme.

use std::sync::LazyLock;

use crate::games::platformer::level::Theme;
use crate::runtime::{Animation, Color, Sheet, Sprite};

static SHEET: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new(include_str!("../../../../art/platformer.txt")));

#[derive(Debug)]
pub(super) struct Art {
    pub(super) idle: Animation,
    pub(super) run: Animation,
    pub(super) push: Animation,
    pub(super) climb: Animation,
    pub(super) jump: Sprite,
    pub(super) fall: Sprite,
    pub(super) slide: Sprite,
    pub(super) beetle: Animation,
    pub(super) slime: Animation,
    pub(super) coin: Animation,
    pub(super) flag: Animation,
    pub(super) limp_flag: Sprite,
    pub(super) den: Sprite,
    pub(super) gate: Sprite,
    pub(super) wooden_crate: Sprite,
    pub(super) lift: Sprite,
    pub(super) calm_crusher: Sprite,
    pub(super) angry_crusher: Sprite,
    pub(super) piston: Sprite,
    pub(super) plank: Sprite,
    pub(super) ladder: Sprite,
    pub(super) spikes: Sprite,
}

pub(super) static ART: LazyLock<Art> = LazyLock::new(|| Art {
    idle: SHEET.animation("idle", 18),
    run: SHEET.animation("run", 5),
    push: SHEET.animation("push", 9),
    climb: SHEET.animation("climb", 8),
    jump: SHEET.still("jump"),
    fall: SHEET.still("fall"),
    slide: SHEET.still("slide"),
    beetle: SHEET.animation("beetle", 9),
    slime: SHEET.animation("slime", 14),
    coin: SHEET.animation("coin", 8),
    flag: SHEET.animation("flag", 10),
    limp_flag: SHEET.still("limp flag"),
    den: SHEET.still("den"),
    gate: SHEET.still("gate"),
    wooden_crate: SHEET.still("crate"),
    lift: SHEET.still("lift"),
    calm_crusher: SHEET.still("calm crusher"),
    angry_crusher: SHEET.still("angry crusher"),
    piston: SHEET.still("piston"),
    plank: SHEET.still("plank"),
    ladder: SHEET.still("ladder"),
    spikes: SHEET.still("spikes"),
});

/// Each list goes from the top down, or from far to near.
#[derive(Debug)]
pub(super) struct Paint {
    pub(super) sky: [Color; 4],
    pub(super) distance: [Color; 3],
    pub(super) turf: [Color; 3],
    /// The ground's rim, its body, and its depths.
    pub(super) ground: [Color; 3],
    /// What grows or stands on it.
    pub(super) ornaments: Vec<Sprite>,
}

impl Paint {
    pub(super) fn of(theme: Theme) -> Self {
        match theme {
            Theme::Meadow => Self {
                sky: [0x5fb4ee, 0x7cc6f2, 0xa2dbf5, 0xd2efee].map(Color::hex),
                distance: [0xf4fbff, 0x8fc0dc, 0x6fb5a4].map(Color::hex),
                turf: [0xb5ec62, 0x5fbf4a, 0x2f7d46].map(Color::hex),
                ground: [0xb07a4a, 0x8a5632, 0x65402e].map(Color::hex),
                ornaments: SHEET.frames("meadow"),
            },
            Theme::Mine => Self {
                sky: [0x151226, 0x1a1730, 0x1e1d3a, 0x212646].map(Color::hex),
                distance: [0x3d7f9c, 0x29284c, 0x36335e].map(Color::hex),
                turf: [0xd9b0f0, 0x9c72c8, 0x4c3570].map(Color::hex),
                ground: [0x7d5ca4, 0x5a4080, 0x3f2c5e].map(Color::hex),
                ornaments: SHEET.frames("mine"),
            },
            Theme::Keep => Self {
                sky: [0x1d1f4e, 0x35296a, 0x62387c, 0xa04f80].map(Color::hex),
                distance: [0xfff0c8, 0x4a3070, 0x2c2350].map(Color::hex),
                turf: [0xe2e8f7, 0xa9b4d4, 0x454c69].map(Color::hex),
                ground: [0x8792b5, 0x646e94, 0x454c69].map(Color::hex),
                ornaments: SHEET.frames("keep"),
            },
        }
    }
}
