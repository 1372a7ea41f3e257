//! The two bars of figures, the title and the endings.

use std::time::Duration;

use wallop::{Rect, Vec2};

use super::art::ART;
use crate::games::shooter::controls::TITLE_BUTTON;
use crate::games::shooter::enemy::Breed;
use crate::games::shooter::ship::{FIELD, FULL_CHARGE, LIVES};
use crate::games::shooter::state::{LEAST_SCREEN_TICKS, Phase, State};
use crate::runtime::{ART_SIZE, CREAM, GOLD, INK, Page, RED, STEEL, ScaledCanvas, TEAL, middle};

const NAME_TICKS: u32 = 110;

pub(super) fn draw(scaled: &mut ScaledCanvas, state: &State, collision: Duration) {
    match state.phase {
        Phase::Title => return title(scaled, state),
        Phase::Playing if state.phase_ticks < NAME_TICKS => {
            scaled.headline(&format!("wave {}", state.wave + 1), middle(26.0), 2.0, GOLD);
            scaled.headline(state.wave().name, middle(46.0), 1.0, CREAM);
        }
        Phase::Won | Phase::Lost if state.phase_ticks >= LEAST_SCREEN_TICKS => {
            ending(scaled, state)
        }
        _ => {}
    }
    top_bar(scaled, state);
    bottom_bar(scaled, state, collision);
}

fn top_bar(scaled: &mut ScaledCanvas, State { scene, .. }: &State) {
    scaled.rect(Rect::new(0.0, 0.0, ART_SIZE.x, FIELD.y), INK);
    for life in 0..LIVES {
        let icon = &ART.lives[usize::from(life >= scene.ship.lives)];
        scaled.sprite(icon, Vec2::new(4.0 + 9.0 * life as f32, 3.0));
    }
    scaled.text(&format!("graze {}", scene.grazes), Vec2::new(56.0, 3.0), TEAL);
    scaled.text(&format!("{:06}", scene.score), Vec2::new(280.0, 3.0), GOLD);
    if let Some(boss) = scene.enemies.iter().find(|it| it.breed == Breed::Boss) {
        let share = boss.life as f32 / boss.breed.life() as f32;
        scaled.meter(Rect::new(130.0, 4.0, 140.0, 5.0), share, RED);
    }
}

fn bottom_bar(scaled: &mut ScaledCanvas, state: &State, collision: Duration) {
    let (top, charge) = (FIELD.y + FIELD.h, state.scene.ship.charge);
    scaled.rect(Rect::new(0.0, top, ART_SIZE.x, ART_SIZE.y - top), INK);
    let color = if charge == FULL_CHARGE { GOLD } else { STEEL };
    scaled.text("lance", Vec2::new(4.0, top + 3.0), color);
    scaled.meter(Rect::new(38.0, top + 4.0, 44.0, 5.0), charge as f32 / FULL_CHARGE as f32, color);

    let count = format!("{:>6} bullets", state.scene.bullets.len());
    let color = if state.is_stressed { TEAL } else { STEEL };
    scaled.text(&count, Vec2::new(106.0, top + 3.0), color);
    let corner = Vec2::new(250.0, top + 3.0);
    if state.is_stressed {
        let time = format!("collide in {:.2} ms", collision.as_secs_f32() * 1000.0);
        scaled.rect(Rect::new(88.0, top - 11.0, 120.0, 11.0), INK);
        scaled.headline(&time, Vec2::new(148.0, top - 8.0), 1.0, TEAL);
        scaled.panel(Rect::new(246.0, top - 3.0, 73.0, 14.0), GOLD);
        let label = scaled.canvas.hint("tab to stop", "tap to stop");
        scaled.text(label, corner - Vec2::new(0.0, 2.0), GOLD);
    } else {
        scaled.text(scaled.canvas.hint("tab: stress", ""), corner, STEEL);
    }
}

fn title(scaled: &mut ScaledCanvas, state: &State) {
    let ship = Vec2::new(58.0, 56.0 + 3.0 * libm::sinf(state.ticks as f32 / 25.0));
    scaled.centered(ART.flame.at(state.ticks), ship - Vec2::new(22.0, 0.0), 2.0);
    scaled.centered(&ART.ship, ship, 2.0);
    scaled.headline("Shooter", Vec2::new(184.0, 42.0), 4.0, CREAM);
    let (flies, throws) = scaled.canvas.hint(
        ("arrows or a drag fly, the guns fire themselves", "space throws the lance"),
        ("drag to fly, the guns fire themselves", "a second finger throws the lance"),
    );
    let help = [flies, throws, "only your cockpit can be hit: graze to score"];
    scaled.lines(&help, middle(88.0), TEAL);
    scaled.prompt("begin", middle(140.0), GOLD);

    let label = scaled.canvas.hint("tab: stress test", "stress test");
    scaled.panel(TITLE_BUTTON, STEEL);
    let top_middle = Vec2::new(TITLE_BUTTON.center().x, TITLE_BUTTON.y + 4.0);
    scaled.lines(&[label, "100,000 bullets"], top_middle, CREAM);
}

fn ending(scaled: &mut ScaledCanvas, state: &State) {
    let (news, color) =
        if state.phase == Phase::Won { ("Sky clear!", GOLD) } else { ("Shot down", RED) };
    scaled.panel(Rect::new(64.0, 48.0, 192.0, 84.0), color);
    scaled.headline(news, middle(56.0), 2.0, color);
    let rows = [("score", state.scene.score), ("grazes", state.scene.grazes)];
    scaled.lines(&rows.map(|(label, value)| format!("{label:<9}{value:>6}")), middle(82.0), CREAM);
    if state.page() == (Page::Result { is_read: true }) {
        scaled.prompt("play again", middle(114.0), TEAL);
    }
}
