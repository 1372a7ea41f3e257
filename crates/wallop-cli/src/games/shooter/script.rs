//! A pilot that tries each key, looks a moment ahead, and takes the best.

use wallop::Vec2;

use super::enemy::{Breed, Enemy};
use super::scene::Scene;
use super::ship::KEY_SPEED;
use super::state::{Phase, State};
use crate::runtime::Input;

const TITLE_TICKS: u32 = 70;
const TICKS_AHEAD: u8 = 14;
const HOME_X: f32 = 46.0;

pub(super) fn input(state: &State) -> Input {
    let (idle, scene) = (Input::default(), &state.scene);
    if state.phase != Phase::Playing {
        return Input {
            confirm: state.phase == Phase::Title && state.ticks >= TITLE_TICKS,
            ..idle
        };
    }
    let at = scene.ship.at;
    let in_front = scene.enemies.iter().filter(|it| (at.x + 20.0..330.0).contains(&it.at(0.0).x));
    let meeting = |enemy: &Enemy| enemy.at((enemy.at(0.0).x - at.x) / 8.0).y;
    let prey = in_front.min_by_key(|it| (it.is_shielded(), (meeting(it) - at.y).abs() as u32 / 8));
    let goal = Vec2::new(HOME_X, prey.map_or(90.0, meeting));
    let jump = prey.is_some_and(|it| !it.is_shielded() && (goal.y - at.y).abs() < 4.0);

    let ways = [1, 0, 2].into_iter().flat_map(|x| [1, 0, 2].map(|y| (x, y)));
    let keys = ways.map(|(x, y)| Input {
        left: x == 0,
        right: x == 2,
        up: y == 0,
        down: y == 2,
        jump,
        ..idle
    });
    let costs = keys.map(|keys| (cost(scene, keys, goal), keys));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(idle, |(_, keys)| keys)
}

fn cost(scene: &Scene, keys: Input, goal: Vec2) -> f32 {
    let (at, by) = (scene.ship.at, scene.ship.course(keys));
    let bullets = scene.bullets.iter().filter(|it| it.kind.is_hostile());
    let bullets = bullets.map(|it| (it.at, it.velocity, it.kind.radius() + 5.0));
    let hulls = scene.enemies.iter().map(|it| {
        (it.at(0.0), it.at(1.0) - it.at(0.0), if it.breed == Breed::Boss { 50.0 } else { 13.0 })
    });
    let mut danger = 0.0;
    for (from, velocity, room) in bullets.chain(hulls) {
        if (from - at).length() < room + f32::from(TICKS_AHEAD) * 2.0 * KEY_SPEED {
            for tick in (1..=TICKS_AHEAD).map(f32::from) {
                let intrusion = libm::fdimf(room, (from - at + (velocity - by) * tick).length());
                danger += intrusion * intrusion * intrusion / tick;
            }
        }
    }
    let off = at + by - goal;
    danger + off.y.abs() + 0.3 * off.x.abs()
}
