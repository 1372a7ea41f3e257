//! The whole game, one tick at a time: waves, the ending and the stress test.

use wallop::{Error, Vec2};

use super::bullet::BulletKind;
use super::enemy::Enemy;
use super::fleet::{WAVES, Wave};
use super::scene::{Happening, Scene};
use super::ship::{FIELD, LIVES};
use crate::runtime::{Input, Page, checksum_by_variant};

pub(super) const STRESS_BULLETS: usize = 100_000;
/// A player's press here only ever stops the stress test: see [`controls`](super::controls).
pub(super) const STRESS_BUTTON: wallop::Rect = wallop::Rect::new(240.0, 160.0, 80.0, 20.0);
/// From the end of the game to its result.
pub(super) const LEAST_SCREEN_TICKS: u32 = 100;
/// So that a last press does not skip the result.
const READING_TICKS: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Title,
    Playing,
    Won,
    Lost,
}

checksum_by_variant!(Phase);

#[derive(Debug)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) phase: Phase,
    pub(super) wave: usize,
    /// Since the phase, or the wave, began.
    pub(super) phase_ticks: u32,
    pub(super) ticks: u32,
    pub(super) is_stressed: bool,
    enemies_so_far: u32,
}

wallop::snapshot!(State: scene, phase, wave, phase_ticks, ticks, is_stressed, enemies_so_far);

impl State {
    pub(super) fn new() -> Result<Self, Error> {
        Ok(Self {
            scene: Scene::new()?,
            phase: Phase::Title,
            wave: 0,
            phase_ticks: 0,
            ticks: 0,
            is_stressed: false,
            enemies_so_far: 0,
        })
    }

    pub(super) fn wave(&self) -> &'static Wave {
        &WAVES[self.wave]
    }

    pub(super) fn page(&self) -> Page {
        match self.phase {
            Phase::Title => Page::Title,
            Phase::Playing => Page::Play,
            Phase::Won | Phase::Lost => {
                Page::Result { is_read: self.phase_ticks >= LEAST_SCREEN_TICKS + READING_TICKS }
            }
        }
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.scene.happenings.clear();
        (self.ticks, self.phase_ticks) = (self.ticks + 1, self.phase_ticks + 1);
        self.is_stressed ^= input.switch || input.pointer.presses(STRESS_BUTTON);
        match self.phase {
            _ if input.start_over => *self = Self::new()?,
            Phase::Title if input.goes_on() || input.switch || input.heading() != Vec2::ZERO => {
                self.enter(0)?;
            }
            Phase::Title => {}
            Phase::Playing if input.restart => *self = Self::new()?,
            Phase::Playing => self.play(input)?,
            _ if input.goes_on() && self.phase_ticks >= LEAST_SCREEN_TICKS => *self = Self::new()?,
            Phase::Won | Phase::Lost => self.scene.tick(Input::default())?,
        }
        self.keep_up_stress();
        Ok(())
    }

    fn play(&mut self, input: Input) -> Result<(), Error> {
        for (breed, post) in self.wave().arrivals(self.phase_ticks) {
            self.enemies_so_far += 1;
            let (life, id) = (breed.life(), self.enemies_so_far);
            self.scene.enemies.push(Enemy { breed, post, age: 0, life, id });
        }
        let Scene { ship, enemies, bullets, .. } = &mut self.scene;
        ship.shoot(input, self.ticks, bullets);
        enemies.iter().for_each(|enemy| enemy.shoot(ship.at, bullets));
        self.scene.tick(input)?;

        let is_clear = self.scene.enemies.is_empty() && self.wave().is_all_in(self.phase_ticks);
        if self.scene.ship.lives == 0 {
            (self.phase, self.phase_ticks) = (Phase::Lost, 0);
        } else if is_clear && self.wave + 1 == WAVES.len() {
            self.scene.bullets.retain(|bullet| !bullet.kind.is_hostile());
            (self.phase, self.phase_ticks) = (Phase::Won, 0);
        } else if is_clear {
            self.scene.ship.lives = LIVES.min(self.scene.ship.lives + 1);
            self.enter(self.wave + 1)?;
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, wave: usize) -> Result<(), Error> {
        (self.phase, self.phase_ticks, self.wave) = (Phase::Playing, 0, wave);
        self.scene.happenings.push(Happening::Wave);
        self.scene.lay_rocks(&WAVES[wave])
    }

    fn keep_up_stress(&mut self) {
        let Scene { bullets, dice, .. } = &mut self.scene;
        let mut excess =
            bullets.len().saturating_sub(if self.is_stressed { STRESS_BULLETS } else { 0 });
        if excess > 0 {
            bullets.retain(|bullet| {
                let goes = excess > 0 && bullet.kind == BulletKind::Mote;
                excess -= usize::from(goes);
                !goes
            });
        }
        while self.is_stressed && bullets.len() < STRESS_BULLETS {
            let at = Vec2::new(dice.between(0.0, FIELD.w), FIELD.y + dice.between(0.0, FIELD.h));
            let velocity = Vec2::new(-dice.between(0.6, 1.6), dice.between(-0.04, 0.04));
            bullets.fire(BulletKind::Mote, at, velocity);
        }
    }
}
