//! A player that uses every move: it lines up, punches, kicks, guards, grabs and throws.

use wallop::Vec2;

use super::cast::{Act, Breed};
use super::person::Person;
use super::robot::{nearest, round_the_pit};
use super::state::Phase;
use super::view::Session;
use crate::runtime::Pad;

const TITLE_TICKS: u32 = 70;
/// It stays on an ending for this long, and then plays again.
const ENDING_TICKS: u32 = 240;

/// What the hero of this `player`, 0 or 1, presses next.
pub(crate) fn pad(Session { state, .. }: &Session, player: usize) -> Pad {
    let Some(me) = state.scene.heroes().get(player) else { return Pad::NONE };
    let tap = |button: Pad| button.when(state.ticks % 6 < 3);
    match state.phase {
        Phase::Title => return Pad::RIGHT.when(state.ticks >= TITLE_TICKS),
        Phase::Won | Phase::Lost => return tap(Pad::PUNCH).when(state.phase_ticks >= ENDING_TICKS),
        Phase::Walking | Phase::Fighting => {}
    }
    let walk =
        |way| round_the_pit(me.at, Pad::toward(way, 2.0)) | tap(Pad::JUMP).when(me.is_blocked);
    let screen = state.scene.camera..state.scene.camera + 320.0;
    let foes = || {
        let robots = state.scene.robots().iter().filter(|it| screen.contains(&it.at.x));
        robots.filter(|it| it.health > 0 && !matches!(it.act, Act::Held | Act::Thrown))
    };
    let Some(foe) = nearest(foes(), me.at) else {
        let goal = if state.phase == Phase::Walking { screen.end } else { screen.start + 130.0 };
        return walk(Vec2::new(goal, 148.0 + 14.0 * player as f32) - me.at);
    };
    if let Some(threat) = foes().find(|it| is_about_to_hit(it, me)) {
        let toward = Pad::toward(Vec2::new(threat.at.x - me.at.x, 0.0), 0.0);
        return toward | if threat.act == Act::Slam { tap(Pad::JUMP) } else { Pad::GUARD };
    }
    let way = foe.at - me.at;
    let (toward, is_lined_up) = (Pad::toward(Vec2::new(way.x, 0.0), 0.0), way.y.abs() < 7.0);
    let has_company = foes().filter(|it| (it.at.x - me.at.x) * way.x > 0.0).count() > 1;
    let reach = 22.0 + 10.0 * foe.breed.scale();
    match me.act {
        Act::Hold => walk(way) | tap(Pad::PUNCH).when(is_lined_up && way.x * me.facing > 0.0),
        Act::Jump => toward | tap(Pad::PUNCH).when(me.rise < 1.0 && way.x.abs() < 60.0),
        _ if !is_lined_up => walk(way - Vec2::new(reach * way.x.signum(), 0.0)),
        _ if foe.breed == Breed::Runner && (60.0..70.0).contains(&way.x.abs()) => {
            toward | tap(Pad::JUMP)
        }
        _ if way.x.abs() > reach || (has_company && foe.breed == Breed::Robot) => walk(way),
        _ if foe.act == Act::Guard => Pad::NONE,
        _ => toward.when(way.x * me.facing < 0.0) | tap(Pad::PUNCH),
    }
}

fn is_about_to_hit(robot: &Person, hero: &Person) -> bool {
    let way = hero.at - robot.at;
    match robot.act {
        Act::Slam => (18..40).contains(&robot.act_ticks) && way.x.abs() < 110.0,
        Act::Punch => {
            (8..30).contains(&robot.act_ticks) && way.x.abs() < 66.0 && way.y.abs() < 10.0
        }
        _ => false,
    }
}
