//! What the chosen test sees, where it finds a hit, and where it is wrong.

use wallop::{Error, Rect, Vec2};

use crate::canvas::colors::{ATTACK, CREAM, HURT, STEEL};
use crate::canvas::{Color, Easel};
use crate::game::ART_SIZE;
use crate::geometry::RectExt;
use crate::ghost::hit_test::{HitTest, Mistake};
use crate::ghost::state::State;

pub(in crate::ghost) const SPOT: Color = Color::hex(0xff3048);
pub(in crate::ghost) const FALSE_ALARM: Color = Color::hex(0xff9a1f);
pub(in crate::ghost) const MISS: Color = Color::hex(0xe06bff);
const STAND_IN: Color = Color::hex(0xff5c8a);

pub(super) fn draw(easel: &mut Easel, state: &State, at: Vec2, ticks: f32) -> Result<(), Error> {
    let (test, ghost) = (state.test, state.scene.ghost.at(at));
    let zappers = state.stage().zappers.iter().map(|zapper| zapper.placed(ticks));
    for placed in zappers.chain([ghost]) {
        match test {
            HitTest::Bounds => easel.frame(test.shape(placed)?.bounds().rect(), STAND_IN),
            HitTest::Outline => easel.edges(test.shape(placed)?, STAND_IN),
            HitTest::Probes | HitTest::Pixels => {}
        }
    }
    if test == HitTest::Probes {
        for point in ghost.body.probes.points(ghost.pose)? {
            easel.rect(Rect::centered(point, Vec2::new(2.0, 2.0)), STAND_IN);
        }
    }
    let verdicts = &state.scene.verdicts;
    match (verdicts.mistake(test), verdicts.spot(test)) {
        (Some(Mistake::FalseAlarm(spot)), _) => mark(easel, spot, "false alarm", FALSE_ALARM),
        (Some(Mistake::Miss(spot)), _) => mark(easel, spot, "missed", MISS),
        (None, Some(spot)) => mark(easel, spot, "zap!", SPOT),
        (None, None) => {}
    }
    Ok(())
}

/// Just what the chosen test collides, and the walls.
pub(super) fn overlay(easel: &mut Easel, state: &State, at: Vec2, ticks: f32) -> Result<(), Error> {
    easel.veil();
    easel.shape((&state.scene.walls).into(), STEEL.opacity(0.5));
    for zapper in &state.stage().zappers {
        easel.glass(state.test.shape(zapper.placed(ticks))?, ATTACK);
    }
    if state.test != HitTest::Probes {
        easel.glass(state.test.shape(state.scene.ghost.at(at))?, HURT);
    }
    Ok(())
}

fn mark(easel: &mut Easel, spot: Rect, label: &str, color: Color) {
    easel.frame(spot.padded(2.0), color);
    let half = 3.0 * label.len() as f32 + 2.0;
    let x = spot.center().x.clamp(half, ART_SIZE.x - half);
    let y = if spot.y < 48.0 { spot.y + spot.h + 18.0 } else { spot.y - 26.0 };
    easel.headline(label, Vec2::new(x, y), 1.0, color);
}

/// Dots from the ghost to where it is being pulled.
pub(super) fn leash(easel: &mut Easel, from: Vec2, pull: Vec2) {
    for far in (12..pull.length() as u32).step_by(4) {
        easel.rect(
            Rect::centered(from + pull.normalized() * far as f32, Vec2::new(1.0, 1.0)),
            CREAM,
        );
    }
}
