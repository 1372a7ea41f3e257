//! The bars above and below the field: lives, glow, the four buttons, a hint and the clock.

use wallop::{Rect, Vec2};

use super::art::ART;
use super::marks::{FALSE_ALARM, MISS, SPOT};
use super::screens;
use crate::canvas::Easel;
use crate::canvas::colors::{CREAM, GOLD, INK, STEEL, TEAL};
use crate::game::{ART_SIZE, clock};
use crate::geometry::RectExt;
use crate::ghost::hit_test::{HitTest, Mistake};
use crate::ghost::scene::FULL_GLOW;
use crate::ghost::stages::FIELD;
use crate::ghost::state::{LIVES, PAUSE_TICKS, Phase, State, button};

const NAME_TICKS: u32 = 100;

pub(super) fn draw(easel: &mut Easel, state: &State) {
    let (scene, floor) = (&state.scene, FIELD.y + FIELD.h);
    easel.rect(Rect::new(0.0, 0.0, ART_SIZE.x, FIELD.y), INK);
    easel.rect(Rect::new(0.0, floor, ART_SIZE.x, ART_SIZE.y - floor), INK);
    for life in 0..LIVES {
        let heart = &ART.hearts[usize::from(life >= state.lives)];
        easel.sprite(heart, Vec2::new(4.0 + 9.0 * life as f32, 5.0));
    }
    let meter = Rect::new(36.0, 6.0, 50.0, 4.0);
    easel.panel(meter, STEEL);
    let glow = Rect { w: meter.w * scene.glow as f32 / FULL_GLOW as f32, ..meter };
    easel.rect(glow, if scene.is_zapped { SPOT } else { TEAL });
    easel.sprite(ART.wisp.at(0), Vec2::new(94.0, 4.0));
    easel.text(&state.wisps().to_string(), Vec2::new(104.0, 4.0), CREAM);
    buttons(easel, state);

    let (name, hint) = (state.stage().name, state.stage().hint);
    let (line, color) = if scene.ticks < NAME_TICKS {
        (format!("{}/{} {name}", state.stage_index + 1, state.stages.len()), GOLD)
    } else {
        (hint.to_owned(), STEEL)
    };
    easel.text(&line, Vec2::new(4.0, floor + 3.0), color);
    easel.headline(&clock(state.score.ticks), Vec2::new(304.0, floor + 3.0), 1.0, CREAM);
    match state.phase {
        Phase::Playing => easel.curtain(state.phase_ticks),
        Phase::Caught => screens::caught(easel, state),
        _ => easel.curtain(PAUSE_TICKS.saturating_sub(state.phase_ticks)),
    }
}

/// A test that is wrong just now takes the colour of its mistake, whether it is chosen or not.
fn buttons(easel: &mut Easel, state: &State) {
    for test in HitTest::ALL {
        let (face, is_chosen) = (button(test).padded(-2.0), test == state.test);
        let color = match state.scene.verdicts.mistake(test) {
            Some(Mistake::FalseAlarm(_)) => FALSE_ALARM,
            Some(Mistake::Miss(_)) => MISS,
            None if is_chosen => CREAM,
            None => STEEL,
        };
        easel.panel(face, color);
        if is_chosen {
            easel.rect(face, color);
        }
        let left = face.center().x - 3.0 * test.name().len() as f32 + 0.5;
        easel.text(test.name(), Vec2::new(left, face.y + 2.0), if is_chosen { INK } else { color });
    }
}
