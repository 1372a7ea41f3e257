//! What a hero's buttons do.

use wallop::{Error, Vec2};

use super::cast::{Act, Breed};
use super::person::Person;
use super::scene::Scene;
use crate::runtime::Pad;

/// A press this much too early still counts.
const PUNCH_BUFFER_TICKS: u32 = 14;
const LEAN_TICKS_TO_GRAB: u32 = 8;
const MOST_HOLD_TICKS: u32 = 180;
/// The frame of a punch from which the next may be thrown.
const RECOVERY_FRAME: usize = 2;
/// In pixels a tick.
const JUMP_SPEED: f32 = 4.5;
const THROW_SPEED: f32 = 4.0;

impl Person {
    /// Call every tick, in hit-stop too. Gives the buttons that have just gone down.
    pub(super) fn listen(&mut self, pad: Pad) -> Pad {
        let pressed = pad.since(std::mem::replace(&mut self.pad, pad));
        let left = self.punch_ticks.saturating_sub(1);
        self.punch_ticks = if pressed.has(Pad::PUNCH) { PUNCH_BUFFER_TICKS } else { left };
        pressed
    }
}

impl Scene {
    pub(super) fn obey(&mut self, index: usize, pressed: Pad) -> Result<(), Error> {
        let (hero, arena) = (&mut self.people[index], &mut self.arena);
        let (pad, punches) = (hero.pad, hero.punch_ticks > 0);
        let is_recovering =
            arena.playhead(hero.fighter)?.is_some_and(|it| it.frame >= RECOVERY_FRAME);
        let chains = punches && hero.has_landed && is_recovering;
        if hero.act.is_free() || matches!(hero.act, Act::Hold | Act::Jump) {
            hero.face(pad.heading().x, arena)?;
        }
        let strike = match hero.act {
            Act::Punch if chains => Act::Cross,
            Act::Cross if chains => Act::Uppercut,
            Act::Jump if punches => Act::Kick,
            Act::Hold if punches || hero.act_ticks >= MOST_HOLD_TICKS => return self.throw(index),
            Act::Jump | Act::Hold => {
                hero.stride(pad);
                return Ok(());
            }
            act if !act.is_free() => return Ok(()),
            _ if pressed.has(Pad::JUMP) => {
                hero.stride(pad);
                hero.launch(JUMP_SPEED);
                return hero.begin(Act::Jump, arena);
            }
            _ if punches => Act::Punch,
            _ if pad.has(Pad::GUARD) => return hero.keep(Act::Guard, arena),
            _ if hero.lean_ticks >= LEAN_TICKS_TO_GRAB => Act::Grab,
            _ => return hero.walk(pad, arena),
        };
        hero.punch_ticks = 0;
        if hero.is_grounded {
            hero.velocity = Vec2::ZERO;
        }
        hero.begin(strike, arena)
    }

    fn throw(&mut self, index: usize) -> Result<(), Error> {
        let facing = self.people[index].facing;
        if let Some(robot) = self.let_go(index)?.map(|it| &mut self.people[it]) {
            robot.velocity = Vec2::new(facing * THROW_SPEED, 0.0);
            robot.begin(Act::Thrown, &mut self.arena)?;
        }
        let hero = &mut self.people[index];
        (hero.punch_ticks, hero.velocity) = (0, Vec2::ZERO);
        hero.begin(Act::Throw, &mut self.arena)
    }

    pub(super) fn count_leaning(&mut self) {
        for index in 0..self.heroes().len() {
            let hero = &self.people[index];
            let is_leaned_on = |robot: &Person| {
                let pairs = [(hero.fighter, robot.fighter), (robot.fighter, hero.fighter)];
                robot.breed != Breed::Boss
                    && (robot.at.x - hero.at.x) * hero.pad.heading().x > 0.0
                    && self.presses.iter().any(|it| pairs.contains(&(it.fighter, it.other)))
            };
            let leans = hero.act == Act::Walk && self.robots().iter().any(is_leaned_on);
            self.people[index].lean_ticks = if leans { hero.lean_ticks + 1 } else { 0 };
        }
    }
}
