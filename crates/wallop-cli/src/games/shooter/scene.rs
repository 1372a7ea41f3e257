//! All that flies. This is all of the game's collision.

use std::time::Duration;

use wallop::{
    ActorSettings, Body, BodyId, Error, Rect, Shape, ShotHit, ShotReport, Shots, Struck, Vec2,
    View, World,
};

use super::bullet::{Bullet, BulletKind, Bullets};
use super::enemy::{Breed, Enemy};
use super::fleet;
use super::fleet::Wave;
use super::ship::{FIELD, FULL_CHARGE, LIVES, Ship};
use crate::runtime::{Dice, Input, RectExt, Stopwatch};

const SAFE_TICKS: u32 = 120;
const GRAZE_SCORE: u32 = 20;
const GRAZE_CHARGE: u32 = 12;

/// For the view to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    Wave,
    Hit { enemy: u32, at: Vec2 },
    Guarded(Vec2),
    Kill(Breed, Vec2),
    Chip(Vec2),
    Graze(Vec2),
    ShipHit,
}

#[derive(Debug)]
pub(super) struct Scene {
    pub(super) world: World,
    pub(super) rocks: Vec<BodyId>,
    pub(super) ship: Ship,
    pub(super) enemies: Vec<Enemy>,
    pub(super) bullets: Bullets,
    pub(super) score: u32,
    pub(super) grazes: u32,
    pub(super) dice: Dice,
    shots: Shots,
    report: ShotReport,
    /// This and the next are of the last tick.
    pub(super) happenings: Vec<Happening>,
    pub(super) collision_time: Duration,
}

wallop::snapshot!(Scene:
    world, rocks, ship, enemies, bullets, score, grazes, dice, shots;
    report, happenings, collision_time
);

impl Scene {
    pub(super) fn new() -> Result<Self, Error> {
        let (mut world, at) = (World::new(), Vec2::new(40.0, 90.0));
        let hull = Body::actor(Rect::centered(at, [10.0, 6.0]));
        let body = world.add(hull.settings(ActorSettings::default().view(View::Top).ease(3.0)))?;
        Ok(Self {
            world,
            rocks: Vec::new(),
            ship: Ship {
                body,
                at,
                moved: Vec2::ZERO,
                lives: LIVES,
                charge: FULL_CHARGE,
                safe_ticks: 0,
            },
            enemies: Vec::new(),
            bullets: Bullets::default(),
            score: 0,
            grazes: 0,
            dice: Dice::default(),
            shots: Shots::new(),
            report: ShotReport::new(),
            happenings: Vec::new(),
            collision_time: Duration::ZERO,
        })
    }

    /// Replaces the cover, and leaves room for the ship wherever that is.
    pub(super) fn lay_rocks(&mut self, wave: &Wave) -> Result<(), Error> {
        self.rocks.drain(..).try_for_each(|rock| self.world.remove(rock))?;
        for &[x, y, radius] in wave.rocks {
            let mask = fleet::rock(radius, &mut self.dice)?;
            let rock = self.world.add(Body::solid(mask.at([x - radius, y - radius])?))?;
            self.world.carve(rock, Shape::circle(self.ship.at, 10.0)?)?;
            self.rocks.push(rock);
        }
        Ok(())
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        let ship = &mut self.ship;
        let at = self.world.move_by(ship.body, ship.course(input))?.bounds.center();
        (ship.moved, ship.at, ship.safe_ticks) =
            (at - ship.at, at, ship.safe_ticks.saturating_sub(1));

        let targets = self.enemies.iter().map(Enemy::target).chain([ship.target()]);
        let describe = |_, bullet: &Bullet| Some(bullet.shot());
        let stopwatch = Stopwatch::start();
        self.shots.resolve(&self.bullets, describe, targets, &self.world, &mut self.report)?;
        self.collision_time = stopwatch.elapsed();

        for index in 0..self.report.hits.len() {
            self.land(self.report.hits[index])?;
        }
        for graze in self.report.grazes.iter().filter(|graze| graze.first) {
            (self.grazes, self.score) = (self.grazes + 1, self.score + GRAZE_SCORE);
            self.ship.charge = FULL_CHARGE.min(self.ship.charge + GRAZE_CHARGE);
            self.happenings.push(Happening::Graze(self.bullets[graze.shot].at));
        }
        self.ram()?;
        self.fly_on();
        Ok(())
    }

    fn land(&mut self, hit: ShotHit) -> Result<(), Error> {
        let bullet = &mut self.bullets[hit.shot];
        bullet.is_spent = hit.spent;
        let (damage, Some(bite)) = (bullet.kind.damage(), bullet.kind.bite()) else {
            return Ok(());
        };
        match hit.struck {
            Struck::Target { target, .. } if target == self.enemies.len() => self.hurt_ship(),
            Struck::Target { target, .. } => {
                let enemy = &mut self.enemies[target];
                enemy.life = enemy.life.saturating_sub(damage);
                self.happenings.push(Happening::Hit { enemy: enemy.id, at: hit.point });
                if hit.filled {
                    self.score += enemy.breed.score();
                    self.happenings.push(Happening::Kill(enemy.breed, enemy.at(hit.t)));
                }
            }
            Struck::Scenery(collider) => {
                if let Some(rock) = collider.body() {
                    self.world.carve(rock, Shape::circle(hit.point, bite)?)?;
                }
                self.happenings.push(Happening::Chip(hit.point));
            }
            _ => self.happenings.push(Happening::Guarded(hit.point)),
        }
        Ok(())
    }

    /// Flying into an enemy costs a life too.
    fn ram(&mut self) -> Result<(), Error> {
        let mut is_ramming = false;
        for enemy in self.enemies.iter().filter(|enemy| enemy.life > 0) {
            for part in enemy.hull().parts() {
                is_ramming |= wallop::contains(part.shape().at(enemy.at(1.0))?, self.ship.at)?;
            }
        }
        if is_ramming && self.ship.safe_ticks == 0 && self.ship.lives > 0 {
            self.hurt_ship();
        }
        Ok(())
    }

    fn hurt_ship(&mut self) {
        (self.ship.lives, self.ship.safe_ticks) = (self.ship.lives - 1, SAFE_TICKS);
        self.happenings.push(Happening::ShipHit);
    }

    fn fly_on(&mut self) {
        let (sky, dice) = (FIELD.padded(14.0), &mut self.dice);
        self.bullets.retain_mut(|bullet| {
            bullet.at += bullet.velocity;
            let Vec2 { x, y } = bullet.at;
            let is_in = x > sky.x && x < sky.x + sky.w && y > sky.y && y < sky.y + sky.h;
            if bullet.kind == BulletKind::Mote && (bullet.is_spent || !is_in) {
                let at = Vec2::new(sky.x + sky.w - 1.0, dice.between(sky.y, sky.y + sky.h));
                *bullet = Bullet { at, is_spent: false, ..*bullet };
                return true;
            }
            is_in && !bullet.is_spent
        });
        self.enemies.retain_mut(|enemy| {
            enemy.age += 1;
            enemy.life > 0 && enemy.at(0.0).x > sky.x
        });
    }
}
