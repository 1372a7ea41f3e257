//! The title, the defeat and the ending.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use wallop::{Rect, Vec2};

use super::art::ART;
use crate::games::ghost::state::{LEAST_SCREEN_TICKS, State};
use crate::runtime::{
    ART_SIZE, CREAM, Color, GOLD, INK, RED, ScaledCanvas, Sprite, TEAL, clock, scatter,
};

/// The middle of the text, which leaves the right of the screen to the moon.
const COLUMN: f32 = 108.0;
const MOON: Vec2 = Vec2::new(252.0, 62.0);

static NIGHT: LazyLock<Sprite> = LazyLock::new(|| {
    let sky = [0x1d1f4e, 0x28245c, 0x35296a, 0x4b3074, 0x62387c].map(Color::hex);
    Sprite::paint(ART_SIZE, |x, y| {
        let from = |center: Vec2| (Vec2::new(x as f32, y as f32) - center).length();
        let is_crater = |[dx, dy, radius]: [f32; 3]| from(MOON + Vec2::new(dx, dy)) < radius;
        let craters = [[-20.0, -16.0, 7.0], [22.0, -4.0, 5.0], [6.0, 26.0, 8.0]];
        Some(match from(MOON) {
            _ if y as f32 > hill(x as f32) => INK,
            _ if craters.into_iter().any(is_crater) => Color::hex(0xdcae62),
            ..42.0 => Color::hex(0xecc577),
            ..47.0 => sky[3],
            _ if scatter(x, y) % 420 == 0 => CREAM,
            _ => sky[((y + (x + y) % 2 * 4) / 34).min(4) as usize],
        })
    })
});

fn hill(x: f32) -> f32 {
    160.0 - 7.0 * libm::sinf(x / 41.0) - x / 28.0
}

fn graveyard(scaled: &mut ScaledCanvas, ticks: u32, wisps: usize) {
    scaled.sprite(&NIGHT, Vec2::ZERO);
    for (grave, x) in ART.graves.iter().cycle().zip([22.0, 64.0, 150.0, 204.0, 262.0, 298.0]) {
        scaled.centered(grave, Vec2::new(x, hill(x) - 6.0), 2.0);
    }
    let time = ticks as f32 / 60.0;
    let ghost = MOON + Vec2::new(0.0, 14.0 + 4.0 * libm::sinf(2.0 * time));
    scaled.centered(&ART.zapped, ghost + Vec2::new(2.0, 2.0), 3.0);
    scaled.centered(ART.ghost(ticks), ghost, 3.0);
    for wisp in 0..wisps {
        let place = MOON + Vec2::from_angle(time + TAU * wisp as f32 / wisps as f32) * 54.0;
        scaled.centered(ART.wisp.at(ticks), place, 1.0);
    }
}

pub(super) fn title(scaled: &mut ScaledCanvas, state: &State) {
    graveyard(scaled, state.phase_ticks, 3);
    scaled.headline("Ghost", Vec2::new(COLUMN, 16.0), 4.0, CREAM);
    scaled.lines(
        &["drag it out of the house", "free the wisps, mind the zappers"],
        Vec2::new(COLUMN, 56.0),
        TEAL,
    );
    let how = scaled.canvas.hint("tab or the buttons on top", "the buttons on top");
    scaled.lines(&[how, "switch the hit test"], Vec2::new(COLUMN, 86.0), CREAM);
    scaled.prompt("begin", Vec2::new(COLUMN, 118.0), GOLD);
}

pub(super) fn ending(scaled: &mut ScaledCanvas, state: &State) {
    graveyard(scaled, state.phase_ticks, state.wisps());
    scaled.headline("Free at last!", Vec2::new(COLUMN, 24.0), 2.0, GOLD);
    let rows = [
        ("wisps", format!("{}/{}", state.wisps(), state.wisps_in_all())),
        ("time", clock(state.score.ticks)),
        ("zaps", state.score.zaps.to_string()),
    ];
    scaled.lines(
        &rows.map(|(label, value)| format!("{label:<9}{value:>6}")),
        Vec2::new(COLUMN, 58.0),
        CREAM,
    );
    if state.phase_ticks >= LEAST_SCREEN_TICKS {
        scaled.prompt("haunt again", Vec2::new(COLUMN, 108.0), GOLD);
    }
    scaled.curtain(state.phase_ticks);
}

pub(super) fn caught(scaled: &mut ScaledCanvas, state: &State) {
    let middle = |y| Vec2::new(ART_SIZE.x / 2.0, y);
    scaled.panel(Rect::new(64.0, 50.0, 192.0, 80.0), RED);
    scaled.centered(&ART.gaping, middle(68.0), 1.0);
    scaled.headline("Busted!", middle(86.0), 2.0, RED);
    if state.phase_ticks >= LEAST_SCREEN_TICKS {
        scaled.prompt("try again", middle(113.0), CREAM);
    }
}
