//! Health bars, the title, the endings and the touch controls.

use wallop::{Rect, Vec2};

use super::puppet;
use crate::games::brawler::cast::Breed;
use crate::games::brawler::person::Person;
use crate::games::brawler::state::{LEAST_SCREEN_TICKS, Phase, State};
use crate::games::brawler::touch::BUTTONS;
use crate::runtime::{
    ART_SIZE, CREAM, Device, GOLD, INK, Page, RED, RectExt, STEEL, ScaledCanvas, TEAL, middle,
};

const NAME_TICKS: u32 = 110;

pub(super) fn health_bar(scaled: &mut ScaledCanvas, place: Rect, person: &Person) {
    let share = person.health as f32 / person.breed.health() as f32;
    scaled.meter(place, share, if person.breed.is_hero() && share > 0.3 { TEAL } else { RED });
}

pub(super) fn draw(scaled: &mut ScaledCanvas, state: &State) {
    match state.phase {
        Phase::Title => return title(scaled, state),
        Phase::Fighting if state.phase_ticks < NAME_TICKS => {
            scaled.headline(state.wave().name, middle(24.0), 2.0, GOLD);
        }
        Phase::Walking if state.phase_ticks % 40 < 28 => {
            scaled.headline("GO >", Vec2::new(282.0, 28.0), 2.0, GOLD);
        }
        Phase::Won | Phase::Lost if state.phase_ticks >= LEAST_SCREEN_TICKS => {
            ending(scaled, state)
        }
        _ => {}
    }
    let scene = &state.scene;
    scaled.rect(Rect::new(0.0, 0.0, ART_SIZE.x, 13.0), INK);
    scaled.headline(&format!("{:06}", scene.score), middle(3.0), 1.0, GOLD);
    for (hero, (name, x)) in scene.heroes().iter().zip([("1P", 4.0), ("2P", 200.0)]) {
        scaled.text(name, Vec2::new(x, 3.0), CREAM);
        health_bar(scaled, Rect::new(x + 16.0, 4.0, 100.0, 5.0), hero);
    }
    if let Some(boss) = scene.robots().iter().find(|it| it.breed == Breed::Boss) {
        health_bar(scaled, Rect::new(80.0, 16.0, 160.0, 4.0), boss);
    }
}

pub(super) fn partner_hint(scaled: &mut ScaledCanvas, state: &State) {
    if state.phase == Phase::Title || scaled.canvas.device() == Device::TouchScreen {
        return;
    }
    if state.can_partner_join() {
        scaled.text("tab: 2P joins", Vec2::new(238.0, 3.0), STEEL);
    } else if state.is_for_two() {
        scaled.headline("tab to leave", Vec2::new(282.0, 16.0), 1.0, STEEL);
    }
}

pub(crate) fn touch_controls(scaled: &mut ScaledCanvas) {
    let stick = (Rect::new(16.0, 124.0, 48.0, 48.0), "move");
    for (place, label) in [stick, (BUTTONS[0].1, "jump"), (BUTTONS[1].1, "guard")] {
        scaled.rect(place.padded(-2.0), INK.opacity(0.25));
        scaled.frame(place.padded(-2.0), CREAM.opacity(0.3));
        let corner = place.center() - Vec2::new(3.0 * label.len() as f32, 3.0);
        scaled.text(label, corner, CREAM.opacity(0.6));
    }
}

fn title(scaled: &mut ScaledCanvas, state: &State) {
    scaled.veil();
    let beat = state.ticks / 20 % 2;
    for (breed, x, facing) in [(Breed::Hero, 44.0, 1.0), (Breed::Robot, 276.0, -1.0)] {
        if let Some(sprite) = puppet::sprite(breed, beat) {
            scaled.figure(sprite, Vec2::new(x, 166.0), Vec2::new(2.0 * facing, 2.0));
        }
    }
    scaled.headline("Brawler", middle(14.0), 4.0, CREAM);
    scaled.panel(Rect::new(78.0, 54.0, 164.0, 96.0), STEEL);
    let keys = [
        "        1P      2P    ",
        "move    WASD    arrows",
        "punch   F       J     ",
        "jump    G       K     ",
        "guard   H       L     ",
    ];
    let fingers = [
        "move   slide, lower left",
        "punch  tap anywhere else",
        "jump   tap, lower right ",
        "guard  hold above that  ",
        "",
    ];
    scaled.lines(&scaled.canvas.hint(keys, fingers), middle(59.0), TEAL);
    scaled.lines(&["walk into a robot to grab", "and punch to throw it"], middle(120.0), CREAM);
    let prompt = scaled.canvas.hint("punch to begin; tab for two", "tap to begin");
    scaled.headline(prompt, middle(157.0), 1.0, GOLD);
}

fn ending(scaled: &mut ScaledCanvas, state: &State) {
    let (news, color) =
        if state.phase == Phase::Won { ("Street clear!", GOLD) } else { ("Knocked out", RED) };
    scaled.panel(Rect::new(64.0, 30.0, 192.0, 64.0), color);
    scaled.headline(news, middle(38.0), 2.0, color);
    scaled.headline(&format!("score {}", state.scene.score), middle(62.0), 1.0, CREAM);
    if state.page() == (Page::Result { is_read: true }) {
        scaled.prompt("play again", middle(78.0), TEAL);
    }
}
