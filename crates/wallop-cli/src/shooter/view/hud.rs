//! The two bars of figures, the title and the endings.

use std::time::Duration;

use wallop::{Rect, Vec2};

use super::art::ART;
use crate::canvas::Easel;
use crate::canvas::colors::{CREAM, GOLD, INK, RED, STEEL, TEAL};
use crate::game::{ART_SIZE, middle};
use crate::shooter::enemy::Breed;
use crate::shooter::ship::{FIELD, FULL_CHARGE, LIVES};
use crate::shooter::state::{LEAST_SCREEN_TICKS, Phase, State};

const NAME_TICKS: u32 = 110;

pub(super) fn draw(easel: &mut Easel, state: &State, collision: Duration) {
    match state.phase {
        Phase::Title => return title(easel, state),
        Phase::Playing if state.phase_ticks < NAME_TICKS => {
            easel.headline(&format!("wave {}", state.wave + 1), middle(26.0), 2.0, GOLD);
            easel.headline(state.wave().name, middle(46.0), 1.0, CREAM);
        }
        Phase::Won | Phase::Lost if state.phase_ticks >= LEAST_SCREEN_TICKS => ending(easel, state),
        _ => {}
    }
    top_bar(easel, state);
    bottom_bar(easel, state, collision);
}

fn top_bar(easel: &mut Easel, State { scene, .. }: &State) {
    easel.rect(Rect::new(0.0, 0.0, ART_SIZE.x, FIELD.y), INK);
    for life in 0..LIVES {
        let icon = &ART.lives[usize::from(life >= scene.ship.lives)];
        easel.sprite(icon, Vec2::new(4.0 + 9.0 * life as f32, 3.0));
    }
    easel.text(&format!("graze {}", scene.grazes), Vec2::new(56.0, 3.0), TEAL);
    easel.text(&format!("{:06}", scene.score), Vec2::new(280.0, 3.0), GOLD);
    if let Some(boss) = scene.enemies.iter().find(|it| it.breed == Breed::Boss) {
        let share = boss.life as f32 / boss.breed.life() as f32;
        easel.meter(Rect::new(130.0, 4.0, 140.0, 5.0), share, RED);
    }
}

fn bottom_bar(easel: &mut Easel, state: &State, collision: Duration) {
    let (top, charge) = (FIELD.y + FIELD.h, state.scene.ship.charge);
    easel.rect(Rect::new(0.0, top, ART_SIZE.x, ART_SIZE.y - top), INK);
    let color = if charge == FULL_CHARGE { GOLD } else { STEEL };
    easel.text("lance", Vec2::new(4.0, top + 3.0), color);
    easel.meter(Rect::new(38.0, top + 4.0, 44.0, 5.0), charge as f32 / FULL_CHARGE as f32, color);

    let count = format!("{:>6} bullets", state.scene.bullets.len());
    if state.is_stressed {
        let time = format!("collide in {:.2} ms", collision.as_secs_f32() * 1000.0);
        easel.text(&format!("{count} {time}"), Vec2::new(106.0, top + 3.0), TEAL);
    } else {
        easel.text(&count, Vec2::new(106.0, top + 3.0), STEEL);
        easel.text("tab: stress", Vec2::new(250.0, top + 3.0), STEEL);
    }
}

fn title(easel: &mut Easel, state: &State) {
    let ship = Vec2::new(58.0, 40.0 + 3.0 * libm::sinf(state.ticks as f32 / 25.0));
    easel.centered(ART.flame.at(state.ticks), ship - Vec2::new(22.0, 0.0), 2.0);
    easel.centered(&ART.ship, ship, 2.0);
    easel.headline("Shooter", Vec2::new(184.0, 26.0), 4.0, CREAM);
    let help = [
        "arrows or a drag fly, the guns fire themselves",
        "space or a second finger throws the lance",
        "only your cockpit can be hit: graze to score",
    ];
    easel.lines(&help, middle(74.0), TEAL);
    easel.headline("tab fills the sky with 100,000 bullets", middle(114.0), 1.0, CREAM);
    easel.headline("click, tap or press space", middle(144.0), 1.0, GOLD);
}

fn ending(easel: &mut Easel, state: &State) {
    let (news, color) =
        if state.phase == Phase::Won { ("Sky clear!", GOLD) } else { ("Shot down", RED) };
    easel.panel(Rect::new(64.0, 48.0, 192.0, 84.0), color);
    easel.headline(news, middle(56.0), 2.0, color);
    let rows = [("score", state.scene.score), ("grazes", state.scene.grazes)];
    easel.lines(&rows.map(|(label, value)| format!("{label:<9}{value:>6}")), middle(82.0), CREAM);
    easel.headline("click, tap or press space", middle(114.0), 1.0, TEAL);
}
