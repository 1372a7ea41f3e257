//! The bars above and below the field: lives, glow, the four buttons, a hint and the clock.

use wallop::{Rect, Vec2};

use super::art::ART;
use super::marks::{FALSE_ALARM, MISS, SPOT};
use super::screens;
use crate::games::ghost::hit_test::{HitTest, Mistake};
use crate::games::ghost::scene::FULL_GLOW;
use crate::games::ghost::stages::FIELD;
use crate::games::ghost::state::{LIVES, PAUSE_TICKS, Phase, State, button};
use crate::runtime::{ART_SIZE, CREAM, GOLD, INK, RectExt, STEEL, ScaledCanvas, TEAL, clock};

const NAME_TICKS: u32 = 100;

pub(super) fn draw(scaled: &mut ScaledCanvas, state: &State) {
    let (scene, floor) = (&state.scene, FIELD.y + FIELD.h);
    scaled.rect(Rect::new(0.0, 0.0, ART_SIZE.x, FIELD.y), INK);
    scaled.rect(Rect::new(0.0, floor, ART_SIZE.x, ART_SIZE.y - floor), INK);
    for life in 0..LIVES {
        let heart = &ART.hearts[usize::from(life >= state.lives)];
        scaled.sprite(heart, Vec2::new(4.0 + 9.0 * life as f32, 5.0));
    }
    let meter = Rect::new(36.0, 6.0, 50.0, 4.0);
    scaled.panel(meter, STEEL);
    let glow = Rect { w: meter.w * scene.glow as f32 / FULL_GLOW as f32, ..meter };
    scaled.rect(glow, if scene.is_zapped { SPOT } else { TEAL });
    scaled.sprite(ART.wisp.at(0), Vec2::new(94.0, 4.0));
    scaled.text(&state.wisps().to_string(), Vec2::new(104.0, 4.0), CREAM);
    buttons(scaled, state);

    let (name, hint) = (state.stage().name, state.stage().hint);
    let (line, color) = if scene.ticks < NAME_TICKS {
        (format!("{}/{} {name}", state.stage_index + 1, state.stages.len()), GOLD)
    } else {
        (hint.to_owned(), STEEL)
    };
    scaled.text(&line, Vec2::new(4.0, floor + 3.0), color);
    scaled.headline(&clock(state.score.ticks), Vec2::new(304.0, floor + 3.0), 1.0, CREAM);
    match state.phase {
        Phase::Playing => scaled.curtain(state.phase_ticks),
        Phase::Caught => screens::caught(scaled, state),
        _ => scaled.curtain(PAUSE_TICKS.saturating_sub(state.phase_ticks)),
    }
}

/// A test that is wrong just now takes the colour of its mistake, whether it is chosen or not.
fn buttons(scaled: &mut ScaledCanvas, state: &State) {
    for test in HitTest::ALL {
        let (face, is_chosen) = (button(test).padded(-2.0), test == state.test);
        let color = match state.scene.verdicts.mistake(test) {
            Some(Mistake::FalseAlarm(_)) => FALSE_ALARM,
            Some(Mistake::Miss(_)) => MISS,
            None if is_chosen => CREAM,
            None => STEEL,
        };
        scaled.panel(face, color);
        if is_chosen {
            scaled.rect(face, color);
        }
        let left = face.center().x - 3.0 * test.name().len() as f32 + 0.5;
        scaled.text(
            test.name(),
            Vec2::new(left, face.y + 2.0),
            if is_chosen { INK } else { color },
        );
    }
}
