//! Everything that moves or can be taken.

use wallop::{Rect, Stance, Vec2};

use super::Session;
use super::art::ART;
use crate::games::platformer::cast::{FlagKind, Happening, PropKind};
use crate::games::platformer::machine::MachineKind;
use crate::games::platformer::state::{Phase, State};
use crate::games::platformer::tuning::TILE;
use crate::runtime::{RectExt, STEEL, ScaledCanvas, Sprite};

pub(super) const UPRIGHT: Vec2 = Vec2::new(1.0, 1.0);

pub(super) fn draw_coins(session: &Session, scaled: &mut ScaledCanvas, blend: f32) {
    let scene = &session.state.scene;
    let near = scaled.lens.visible.padded(TILE);
    for feet in scene.coins.iter().map(|&coin| session.feet_of(coin, blend)) {
        if near.holds(feet) {
            // Offset by place, so that a glint runs along a row.
            scaled.figure(ART.coin.at(scene.ticks + feet.x as u32 / 2), feet, UPRIGHT);
        }
    }
}

/// Before the ground, which hides a crusher's piston.
pub(super) fn draw_machines(session: &Session, scaled: &mut ScaledCanvas, blend: f32) {
    let scene = &session.state.scene;
    for machine in &scene.machines {
        let feet = session.feet_of(machine.body, blend);
        match machine.kind {
            MachineKind::Lift => {
                let links = (machine.travel.length() / 8.0).ceil();
                for link in 0..=links as u32 {
                    let at = machine.home + machine.travel * (link as f32 / links);
                    scaled.rect(Rect::new(at.x - 1.0, at.y - 4.0, 2.0, 2.0), STEEL);
                }
                scaled.figure(&ART.lift, feet, UPRIGHT);
            }
            MachineKind::Crusher => {
                let is_angry = machine.is_striking(scene.ticks);
                let head = if is_angry { &ART.angry_crusher } else { &ART.calm_crusher };
                for length in 0..4 {
                    let rise = head.size().y + length as f32 * ART.piston.size().y;
                    scaled.figure(&ART.piston, feet - Vec2::new(0.0, rise), UPRIGHT);
                }
                let trembles = machine.is_trembling(scene.ticks);
                let shake = if trembles { (scene.ticks % 3) as f32 - 1.0 } else { 0.0 };
                scaled.figure(head, feet + Vec2::new(shake, 0.0), UPRIGHT);
            }
        }
    }
}

pub(super) fn draw_cast(session: &Session, scaled: &mut ScaledCanvas, blend: f32) {
    let (state, scene) = (&session.state, &session.state.scene);
    for flag in &state.level().opening.flags {
        let sprite = match flag.kind {
            FlagKind::Goal if state.is_last_level() => &ART.den,
            FlagKind::Goal => &ART.gate,
            _ if scene.flags.iter().any(|ahead| ahead.body == flag.body) => &ART.limp_flag,
            FlagKind::Checkpoint => ART.flag.at(scene.ticks),
        };
        scaled.figure(sprite, flag.feet, UPRIGHT);
    }
    for prop in &scene.props {
        let speed = prop.motion.velocity;
        let (sprite, stretch) = match prop.kind {
            PropKind::Crate => (&ART.wooden_crate, UPRIGHT),
            PropKind::Beetle => (ART.beetle.at(scene.ticks), Vec2::new(speed.x.signum(), 1.0)),
            PropKind::Slime => (ART.slime.at(scene.ticks), squashed(0.1 - speed.y.abs() / 700.0)),
        };
        scaled.figure(sprite, session.feet_of(prop.body, blend), stretch);
    }
    if state.phase != Phase::Dying {
        let mut stretch = squashed(session.squash);
        stretch.x *= if scene.legs.state.faces_left { -1.0 } else { 1.0 };
        scaled.figure(hero_pose(state), session.feet_of(scene.hero, blend), stretch);
    }
}

/// In steps, so that a sprite at rest has whole pixels.
fn squashed(amount: f32) -> Vec2 {
    let amount = (amount * 8.0).round() / 8.0;
    Vec2::new(1.0 + amount, 1.0 - amount)
}

fn hero_pose(state: &State) -> &'static Sprite {
    let (scene, legs) = (&state.scene, &state.scene.legs.state);
    match legs.stance {
        Stance::Climbing => ART.climb.at(scene.feet().y.abs() as u32),
        Stance::WallSliding => &ART.slide,
        Stance::Grounded if scene.happenings.contains(&Happening::Push) => ART.push.at(scene.ticks),
        Stance::Grounded if legs.velocity.x.abs() > 10.0 => ART.run.at(scene.ticks),
        Stance::Grounded => ART.idle.at(scene.ticks),
        _ if legs.velocity.y < 0.0 => &ART.jump,
        _ => &ART.fall,
    }
}
