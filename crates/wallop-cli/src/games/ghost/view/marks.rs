//! What the chosen test sees, where it finds a hit, and where it is wrong.

use wallop::{Error, Rect, Vec2};

use crate::games::ghost::hit_test::{HitTest, Mistake};
use crate::games::ghost::state::State;
use crate::runtime::{ART_SIZE, ATTACK, CREAM, Color, HURT, RectExt, STEEL, ScaledCanvas};

pub(crate) const SPOT: Color = Color::hex(0xff3048);
pub(crate) const FALSE_ALARM: Color = Color::hex(0xff9a1f);
pub(crate) const MISS: Color = Color::hex(0xe06bff);
const STAND_IN: Color = Color::hex(0xff5c8a);

pub(super) fn draw(
    scaled: &mut ScaledCanvas,
    state: &State,
    at: Vec2,
    ticks: f32,
) -> Result<(), Error> {
    let (test, ghost) = (state.test, state.scene.ghost.at(at));
    let zappers = state.stage().zappers.iter().map(|zapper| zapper.placed(ticks));
    for placed in zappers.chain([ghost]) {
        match test {
            HitTest::Bounds => scaled.frame(test.shape(placed)?.bounds().rect(), STAND_IN),
            HitTest::Outline => scaled.edges(test.shape(placed)?, STAND_IN),
            HitTest::Probes | HitTest::Pixels => {}
        }
    }
    if test == HitTest::Probes {
        for point in ghost.body.probes.points(ghost.pose)? {
            scaled.rect(Rect::centered(point, Vec2::new(2.0, 2.0)), STAND_IN);
        }
    }
    let verdicts = &state.scene.verdicts;
    match (verdicts.mistake(test), verdicts.spot(test)) {
        (Some(Mistake::FalseAlarm(spot)), _) => mark(scaled, spot, "false alarm", FALSE_ALARM),
        (Some(Mistake::Miss(spot)), _) => mark(scaled, spot, "missed", MISS),
        (None, Some(spot)) => mark(scaled, spot, "zap!", SPOT),
        (None, None) => {}
    }
    Ok(())
}

/// Just what the chosen test collides, and the walls.
pub(super) fn overlay(
    scaled: &mut ScaledCanvas,
    state: &State,
    at: Vec2,
    ticks: f32,
) -> Result<(), Error> {
    scaled.veil();
    scaled.shape((&state.scene.walls).into(), STEEL.opacity(0.5));
    for zapper in &state.stage().zappers {
        scaled.glass(state.test.shape(zapper.placed(ticks))?, ATTACK);
    }
    if state.test != HitTest::Probes {
        scaled.glass(state.test.shape(state.scene.ghost.at(at))?, HURT);
    }
    Ok(())
}

fn mark(scaled: &mut ScaledCanvas, spot: Rect, label: &str, color: Color) {
    scaled.frame(spot.padded(2.0), color);
    let half = 3.0 * label.len() as f32 + 2.0;
    let x = spot.center().x.clamp(half, ART_SIZE.x - half);
    let y = if spot.y < 48.0 { spot.y + spot.h + 18.0 } else { spot.y - 26.0 };
    scaled.headline(label, Vec2::new(x, y), 1.0, color);
}

/// Dots from the ghost to where it is being pulled.
pub(super) fn leash(scaled: &mut ScaledCanvas, from: Vec2, pull: Vec2) {
    for far in (12..pull.length() as u32).step_by(4) {
        scaled.rect(
            Rect::centered(from + pull.normalized() * far as f32, Vec2::new(1.0, 1.0)),
            CREAM,
        );
    }
}
