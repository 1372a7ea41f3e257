//! How a robot walks up, lines up and punches.

use wallop::{Error, Vec2};

use super::cast::{Act, Breed};
use super::person::Person;
use super::scene::Scene;
use super::street::PIT;
use crate::runtime::{ART_SIZE, Pad, RectExt};

/// From the hero, for the first in the queue, and then for each one more.
const FIGHTING_DISTANCE: f32 = 28.0;
const QUEUE_SPACING: f32 = 32.0;
const HOP_SPEED: f32 = 3.25;
const GUARD_TICKS: u32 = 36;

impl Scene {
    pub(super) fn think(&mut self, index: usize) -> Result<(), Error> {
        let me = self.people[index];
        let standing = self.heroes().iter().filter(|it| it.health > 0);
        let Some(&hero) = nearest(standing, me.at) else {
            return if me.act.is_free() {
                self.people[index].walk(Pad::NONE, &mut self.arena)
            } else {
                Ok(())
            };
        };
        let arrows = round_the_pit(me.at, Pad::toward(self.post(&me, &hero) - me.at, 2.0));
        let Self { people, arena, world, dice, .. } = self;
        let robot = &mut people[index];
        let is_just_up = robot.act == Act::Idle && robot.act_ticks == 0;
        match robot.act {
            Act::Jump => robot.stride(arrows),
            Act::Guard if robot.act_ticks >= GUARD_TICKS => robot.begin(Act::Slam, arena)?,
            Act::Idle | Act::Walk => {
                robot.face(hero.at.x - robot.at.x, arena)?;
                let reaches =
                    arena.clip_would_reach(&*world, robot.fighter, hero.fighter, "punch")?;
                robot.patience = robot.patience.saturating_sub(reaches.into());
                if robot.breed == Breed::Boss && is_just_up && dice.between(0.0, 1.0) < 0.5 {
                    robot.begin(Act::Guard, arena)?;
                } else if reaches && robot.patience == 0 {
                    robot.patience = dice.between(6.0, 30.0) as u32;
                    robot.velocity = Vec2::ZERO;
                    robot.begin(Act::Punch, arena)?;
                } else if robot.is_blocked && robot.act == Act::Walk {
                    robot.launch(HOP_SPEED);
                    robot.begin(Act::Jump, arena)?;
                } else {
                    robot.walk(arrows, arena)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Its place in the queue on its side of `hero`. Only the first stands in the hero's lane.
    fn post(&self, robot: &Person, hero: &Person) -> Vec2 {
        let offset = |it: &Person| it.at.x - hero.at.x;
        let is_before = |it: &&Person| {
            it.health > 0
                && offset(it) * offset(robot) > 0.0
                && offset(it).abs() < offset(robot).abs()
        };
        let place = self.robots().iter().filter(is_before).count();
        let distance = FIGHTING_DISTANCE * robot.breed.scale() + QUEUE_SPACING * place as f32;
        let lane = hero.at.y + [0.0, 11.0, -11.0][place % 3];
        let x = hero.at.x + distance * offset(robot).signum();
        Vec2::new(
            x.clamp(self.camera + 4.0, self.camera + ART_SIZE.x - 4.0),
            lane.clamp(120.0, 168.0),
        )
    }
}

pub(super) fn nearest<'a>(
    people: impl Iterator<Item = &'a Person>,
    to: Vec2,
) -> Option<&'a Person> {
    people.min_by(|a, b| (a.at - to).length().total_cmp(&(b.at - to).length()))
}

/// `arrows`, changed as little as keeps a walker at `at` from the edge.
pub(super) fn round_the_pit(at: Vec2, arrows: Pad) -> Pad {
    let is_safe = |way: Pad| !PIT.padded(3.0).holds(at + way.heading() * 2.0);
    let along = Pad::toward(Vec2::new(arrows.heading().x, 0.0), 0.0);
    [arrows, along].into_iter().find(|&way| is_safe(way)).unwrap_or(Pad::DOWN)
}
