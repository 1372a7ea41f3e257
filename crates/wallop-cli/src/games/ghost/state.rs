//! The whole game, one tick at a time: the title, stages, lives and the ending.

use std::sync::Arc;

use wallop::{Checksum, Error, Rect, Vec2};

use super::hit_test::HitTest;
use super::scene::{Happening, Scene};
use super::stages;
use super::stages::Stage;
use crate::runtime::{Input, Page};

pub(super) const LIVES: u32 = 3;
/// How long the ghost takes to fizzle out, or to go through a door.
pub(super) const PAUSE_TICKS: u32 = 45;
/// So that a stray press does not skip a screen.
pub(super) const LEAST_SCREEN_TICKS: u32 = 40;
/// Pixels a tick.
const ARROW_SPEED: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Title,
    Playing,
    Fizzling,
    Leaving,
    /// No life is left.
    Caught,
    Ending,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) ticks: u32,
    pub(super) zaps: u32,
    wisps_of_past_stages: usize,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) stages: Arc<[Stage]>,
    pub(super) stage_index: usize,
    pub(super) scene: Scene,
    pub(super) test: HitTest,
    pub(super) lives: u32,
    pub(super) phase: Phase,
    /// Since the phase began.
    pub(super) phase_ticks: u32,
    pub(super) score: Score,
    /// Each try needs a new press, or the drag that ended one would ruin the next.
    pub(super) is_grabbed: bool,
}

impl Checksum for State {
    fn checksum(&self) -> u64 {
        let Self {
            stages: _,
            stage_index,
            scene,
            test,
            lives,
            phase,
            phase_ticks,
            score,
            is_grabbed,
        } = self;
        let score = (score.ticks, score.zaps, score.wisps_of_past_stages);
        (stage_index, scene, *test as u8, lives, *phase as u8, phase_ticks, score, is_grabbed)
            .checksum()
    }
}

/// Where to press for a test.
pub(super) fn button(test: HitTest) -> Rect {
    Rect::new(124.0 + 49.0 * f32::from(test as u8), 0.0, 49.0, 16.0)
}

impl State {
    pub(super) fn new() -> Result<Self, Error> {
        let stages = stages::built_in()?;
        Ok(Self {
            scene: Scene::new(&stages[0])?,
            stages,
            stage_index: 0,
            test: HitTest::Pixels,
            lives: LIVES,
            phase: Phase::Title,
            phase_ticks: 0,
            score: Score::default(),
            is_grabbed: false,
        })
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.scene.happenings.clear();
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let has_read = input.goes_on() && self.phase_ticks >= LEAST_SCREEN_TICKS;
        let has_paused = self.phase_ticks >= PAUSE_TICKS;
        match self.phase {
            _ if input.start_over => *self = Self::new()?,
            Phase::Title if input.goes_on() => self.enter(0)?,
            Phase::Playing if input.restart && !self.scene.is_zapped => {
                self.enter(self.stage_index)?
            }
            Phase::Playing => self.play(input)?,
            Phase::Fizzling if has_paused && self.lives == 0 => self.begin(Phase::Caught),
            Phase::Fizzling if has_paused => self.enter(self.stage_index)?,
            Phase::Leaving if has_paused && self.stage_index + 1 == self.stages.len() => {
                self.begin(Phase::Ending);
            }
            Phase::Leaving if has_paused => {
                self.score.wisps_of_past_stages = self.wisps();
                self.lives = LIVES.min(self.lives + 1);
                self.enter(self.stage_index + 1)?;
            }
            Phase::Caught | Phase::Ending if has_read => *self = Self::new()?,
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, input: Input) -> Result<(), Error> {
        let pointer = input.pointer;
        match HitTest::ALL.into_iter().find(|&test| pointer.presses(button(test))) {
            Some(test) => self.test = test,
            None => self.is_grabbed |= pointer.pressed.is_some(),
        }
        if input.switch {
            self.test = self.test.next();
        }
        let drag = if self.is_grabbed { pointer.drag } else { Vec2::ZERO };
        let stage = &self.stages[self.stage_index];
        self.scene.tick(stage, self.test, drag + input.heading() * ARROW_SPEED)?;
        self.is_grabbed &= pointer.is_held;
        if !self.is_grabbed {
            self.scene.pull = Vec2::ZERO;
        }

        self.score.ticks += 1;
        self.score.zaps += u32::from(self.scene.happenings.contains(&Happening::Zap));
        if self.scene.happenings.contains(&Happening::Door) {
            self.begin(Phase::Leaving);
        } else if self.scene.glow == 0 {
            self.lives -= 1;
            self.begin(Phase::Fizzling);
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, stage_index: usize) -> Result<(), Error> {
        self.scene = Scene::new(&self.stages[stage_index])?;
        (self.stage_index, self.is_grabbed) = (stage_index, false);
        self.begin(Phase::Playing);
        Ok(())
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    pub(super) fn page(&self) -> Page {
        match self.phase {
            Phase::Title => Page::Title,
            Phase::Playing | Phase::Fizzling | Phase::Leaving => Page::Play,
            Phase::Caught | Phase::Ending => {
                Page::Result { is_read: self.phase_ticks >= LEAST_SCREEN_TICKS }
            }
        }
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.stages[self.stage_index]
    }

    pub(super) fn wisps(&self) -> usize {
        self.score.wisps_of_past_stages + self.scene.freed
    }

    pub(super) fn wisps_in_all(&self) -> usize {
        self.stages.iter().map(|stage| stage.wisps.len()).sum()
    }
}
