//! The whole game, one tick at a time: who plays, the waves, the scrolling and the ending.

use wallop::{Checksum, Error, Vec2};

use super::cast::{Act, Breed};
use super::scene::{Happening, Scene};
use super::street::{WAVES, Wave, Wing};
use super::touch;
use crate::runtime::{ART_SIZE, Input, Pad, Page, TICKS_PER_SECOND, checksum_by_variant};

/// From the end of the game to its result.
pub(super) const LEAST_SCREEN_TICKS: u32 = 100;
/// So that a last press does not skip the result.
const READING_TICKS: u32 = 45;
const HEALING: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Title,
    /// On the way to the next wave.
    Walking,
    Fighting,
    Won,
    Lost,
}

checksum_by_variant!(Phase);

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) phase: Phase,
    pub(super) wave: usize,
    pub(super) phase_ticks: u32,
    pub(super) ticks: u32,
    /// Of a second player who has left, so that to join again is no cure.
    pub(super) absent_health: Option<u32>,
}

impl Checksum for State {
    fn checksum(&self) -> u64 {
        let Self { scene, phase, wave, phase_ticks, ticks, absent_health } = self;
        let fields: [&dyn Checksum; 5] = [scene, phase, wave, phase_ticks, ticks];
        let checksum = fields.map(|it| it.checksum()).checksum();
        absent_health.map_or(checksum, |health| (checksum, health).checksum())
    }
}

/// Both halves of the keyboard, and the fingers.
pub(super) fn all_buttons(input: Input) -> Pad {
    input.pads[0] | input.pads[1] | touch::pad(input.fingers)
}

impl State {
    pub(super) fn new() -> Result<Self, Error> {
        let (scene, phase) = (Scene::new()?, Phase::Title);
        Ok(Self { scene, phase, wave: 0, phase_ticks: 0, ticks: 0, absent_health: None })
    }

    pub(super) fn wave(&self) -> &'static Wave {
        &WAVES[self.wave]
    }

    pub(super) fn page(&self) -> Page {
        match self.phase {
            Phase::Title => Page::Title,
            Phase::Walking | Phase::Fighting => Page::Play,
            Phase::Won | Phase::Lost => {
                Page::Result { is_read: self.phase_ticks >= LEAST_SCREEN_TICKS + READING_TICKS }
            }
        }
    }

    pub(super) fn is_for_two(&self) -> bool {
        self.scene.heroes().len() == 2
    }

    pub(super) fn can_partner_join(&self) -> bool {
        let is_over = matches!(self.phase, Phase::Won | Phase::Lost);
        !self.is_for_two() && !is_over && self.absent_health != Some(0)
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.scene.happenings.clear();
        (self.ticks, self.phase_ticks) = (self.ticks + 1, self.phase_ticks + 1);
        if input.switch && !self.is_for_two() {
            self.let_partner_in()?;
        } else if input.drop_out && self.is_for_two() {
            self.absent_health = Some(self.scene.people[1].health);
            self.scene.remove(1)?;
        }
        let (all, [left, right]) = (all_buttons(input), input.pads);
        let pads = if self.is_for_two() {
            [left | touch::pad(input.fingers), right]
        } else {
            [all, Pad::NONE]
        };
        let was_held = self.scene.heroes().iter().fold(Pad::NONE, |all, it| all | it.pad);
        let goes_on = input.goes_on() || all.since(was_held).has(Pad::PUNCH);
        match self.phase {
            Phase::Title if goes_on || input.switch || all != Pad::NONE => {
                self.enter(Phase::Walking)
            }
            Phase::Title => return Ok(()),
            Phase::Won | Phase::Lost if goes_on && self.phase_ticks >= LEAST_SCREEN_TICKS => {
                self.restart()?
            }
            _ if input.restart || input.start_over => self.restart()?,
            Phase::Walking => self.scroll()?,
            Phase::Fighting => self.fight()?,
            Phase::Won | Phase::Lost => {}
        }
        self.scene.tick(pads)?;
        if self.phase != Phase::Lost && self.scene.heroes().iter().all(|it| it.act == Act::Gone) {
            self.enter(Phase::Lost);
        }
        Ok(())
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    fn restart(&mut self) -> Result<(), Error> {
        let was_for_two = self.is_for_two();
        *self = Self { phase: Phase::Walking, ..Self::new()? };
        if was_for_two { self.let_partner_in() } else { Ok(()) }
    }

    fn let_partner_in(&mut self) -> Result<(), Error> {
        let at = Vec2::new(self.scene.camera + 40.0, 160.0);
        self.scene.add(Breed::Partner, at)?;
        if let Some(health) = self.absent_health.take() {
            self.scene.people[1].health = health;
        }
        self.scene.drop_in(1, at.x)
    }

    /// Follows the heroes, never backward, and leaves neither behind.
    fn scroll(&mut self) -> Result<(), Error> {
        let (camera, stop) = (self.scene.camera, self.wave().x);
        let places =
            || self.scene.heroes().iter().filter(|it| it.act != Act::Gone).map(|it| it.at.x);
        let wanted = places().fold(camera, |it, x| libm::fmaxf(it, x - 130.0));
        let allowed =
            places().fold(libm::fminf(camera + 2.5, stop), |it, x| libm::fminf(it, x - 10.0));
        self.scene.scroll_to(libm::fmaxf(camera, libm::fminf(wanted, allowed)))?;
        if self.scene.camera == stop {
            self.scene.happenings.push(Happening::Wave);
            self.enter(Phase::Fighting);
        }
        Ok(())
    }

    fn fight(&mut self) -> Result<(), Error> {
        let (wave, mut is_all_in) = (self.wave(), true);
        for &(second, breed, wing, lane) in wave.arrivals {
            let due = second * TICKS_PER_SECOND + 1;
            is_all_in &= self.phase_ticks >= due;
            if self.phase_ticks == due {
                let x = if wing == Wing::Ahead { ART_SIZE.x + 24.0 } else { -24.0 };
                self.scene.add(breed, Vec2::new(wave.x + x, lane))?;
            }
        }
        let is_anyone_up = self.scene.heroes().iter().any(|it| it.health > 0);
        if !is_all_in || !is_anyone_up || self.scene.robots().iter().any(|it| it.health > 0) {
            return Ok(());
        }
        if self.wave + 1 == WAVES.len() {
            self.enter(Phase::Won);
            return Ok(());
        }
        self.wave += 1;
        self.enter(Phase::Walking);
        self.mend()
    }

    /// Heals the heroes, and brings back one who was knocked out.
    fn mend(&mut self) -> Result<(), Error> {
        self.absent_health = self.absent_health.map(|it| Breed::Partner.health().min(it + HEALING));
        for index in 0..self.scene.heroes().len() {
            let hero = &mut self.scene.people[index];
            let was_out = hero.health == 0;
            hero.health = hero.breed.health().min(hero.health + HEALING);
            if was_out {
                self.scene.drop_in(index, self.scene.camera + 40.0)?;
            }
        }
        Ok(())
    }
}
