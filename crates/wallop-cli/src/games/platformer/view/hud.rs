//! What is fixed to the screen: the score, hints, the curtain and the ending.

use wallop::{Rect, Vec2};

use super::Session;
use super::art::ART;
use crate::games::platformer::state::{
    CHEERING_TICKS, DYING_TICKS, LEAST_ENDING_TICKS, Phase, State,
};
use crate::games::platformer::tuning::TILE;
use crate::runtime::{ART_SIZE, CREAM, CURTAIN_TICKS, GOLD, ScaledCanvas, TIME_KEYS_HINT, clock};

const MIDDLE: f32 = ART_SIZE.x / 2.0;
const TITLE_TICKS: u32 = 90;

pub(super) fn draw(session: &Session, scaled: &mut ScaledCanvas) {
    let state = &session.state;
    if state.phase == Phase::Ending {
        return ending(state, scaled);
    }
    scaled.sprite(ART.coin.at(0), Vec2::new(5.0, 4.0));
    scaled.headline(&format!("{:02}", state.coins()), Vec2::new(25.0, 6.0), 1.0, CREAM);
    scaled.headline(&clock(state.score.ticks), Vec2::new(ART_SIZE.x - 18.0, 6.0), 1.0, CREAM);
    if state.scene.ticks < TITLE_TICKS {
        scaled.headline(state.level().name, Vec2::new(MIDDLE, 8.0), 2.0, GOLD);
    }
    let is_starting = state.level_index == 0 && state.scene.feet().x < 7.0 * TILE;
    if is_starting {
        let keys = [TIME_KEYS_HINT, "arrows move  space jumps  R retries", "or click a quarter"];
        let fingers = ["", "", "touch a quarter"];
        scaled.lines(&scaled.canvas.hint(keys, fingers), Vec2::new(MIDDLE, 52.0), CREAM);
        for x in (0..ART_SIZE.x as u32).step_by(8) {
            scaled.rect(Rect::new(x as f32 + 2.0, ART_SIZE.y / 2.0, 4.0, 1.0), CREAM);
        }
        for y in (28..48).step_by(8).chain((88..ART_SIZE.y as u32).step_by(8)) {
            scaled.rect(Rect::new(MIDDLE, y as f32, 1.0, 4.0), CREAM);
        }
    }
    if is_starting || session.touch.is_some() {
        quarters(session.touch.unwrap_or_default(), scaled);
    }
    curtain(state, scaled);
}

/// Names each quarter of the screen, and lights the one that is pressed.
fn quarters(touch: wallop::Input, scaled: &mut ScaledCanvas) {
    let (left, right, upper, lower) = (26.0, ART_SIZE.x - 26.0, 30.0, ART_SIZE.y - 14.0);
    for (label, x, y, is_pressed) in [
        ("< jump", left, upper, touch.lean < 0.0),
        ("jump >", right, upper, touch.lean > 0.0),
        ("< walk", left, lower, touch.x < 0.0),
        ("walk >", right, lower, touch.x > 0.0),
    ] {
        scaled.headline(label, Vec2::new(x, y), 1.0, if is_pressed { GOLD } else { CREAM });
    }
}

/// Hides each jump of the camera.
fn curtain(state: &State, scaled: &mut ScaledCanvas) {
    let ticks_from_cut = match state.phase {
        Phase::Playing => state.phase_ticks,
        Phase::Dying => DYING_TICKS - state.phase_ticks,
        Phase::Cheering if !state.is_last_level() => CHEERING_TICKS - state.phase_ticks,
        Phase::Cheering | Phase::Ending => return,
    };
    // The very first frame is the one that a viewer shows of a paused recording.
    if state.score.ticks < CURTAIN_TICKS {
        return;
    }
    scaled.curtain(ticks_from_cut);
}

fn ending(state: &State, scaled: &mut ScaledCanvas) {
    let panel = Rect::new(18.0, 30.0, 180.0, 88.0);
    scaled.panel(panel, GOLD);
    let line = |y| Vec2::new(panel.center().x, panel.y + y);
    scaled.headline("Home at last!", line(8.0), 2.0, GOLD);
    let coins = format!("{}/{}", state.coins(), state.coins_in_all());
    let deaths = state.score.deaths.to_string();
    for (label, value, y) in [
        ("coins", coins, 32.0),
        ("time", clock(state.score.ticks), 43.0),
        ("tumbles", deaths, 54.0),
    ] {
        scaled.headline(&format!("{label:<9}{value:>6}"), line(y), 1.0, CREAM);
    }
    if state.phase_ticks >= LEAST_ENDING_TICKS {
        scaled.prompt("play again", line(73.0), GOLD);
    }
}
