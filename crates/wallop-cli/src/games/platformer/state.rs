//! The whole game, one tick at a time: levels, lives and the score.

use std::sync::Arc;

use wallop::{Checksum, Error};

use super::cast::Happening;
use super::level::Level;
use super::scene::Scene;
use crate::runtime::{Input, Page};

pub(super) const DYING_TICKS: u32 = 36;
pub(super) const CHEERING_TICKS: u32 = 54;
/// So that a last jump does not skip the ending.
pub(super) const LEAST_ENDING_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Playing,
    Dying,
    /// At the goal of a level.
    Cheering,
    Ending,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) ticks: u32,
    pub(super) deaths: u32,
    coins_of_past_levels: usize,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) levels: Arc<[Level]>,
    pub(super) level_index: usize,
    pub(super) scene: Scene,
    checkpoint: Scene,
    pub(super) phase: Phase,
    /// Since the phase began.
    pub(super) phase_ticks: u32,
    pub(super) score: Score,
}

impl Checksum for State {
    fn checksum(&self) -> u64 {
        let Self { levels: _, level_index, scene, checkpoint, phase, phase_ticks, score } = self;
        let score = (score.ticks, score.deaths, score.coins_of_past_levels);
        (level_index, scene, checkpoint.ticks, *phase as u8, phase_ticks, score).checksum()
    }
}

impl State {
    pub(super) fn new(levels: Arc<[Level]>) -> Self {
        Self::at_level(levels, 0, Score::default())
    }

    pub(super) fn at_level(levels: Arc<[Level]>, level_index: usize, score: Score) -> Self {
        let scene = levels[level_index].opening.clone();
        let (checkpoint, phase) = (scene.clone(), Phase::Playing);
        Self { levels, level_index, scene, checkpoint, phase, phase_ticks: 0, score }
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.scene.happenings.clear();
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        self.score.ticks += u32::from(self.phase != Phase::Ending);
        let wants_more = input.jump || input.confirm || input.restart || input.touch.jump_pressed;
        match self.phase {
            _ if input.start_over => *self = Self::new(Arc::clone(&self.levels)),
            Phase::Playing if input.restart => self.respawn(),
            Phase::Playing => self.play(input)?,
            Phase::Dying if self.phase_ticks >= DYING_TICKS => self.respawn(),
            Phase::Cheering if self.phase_ticks >= CHEERING_TICKS => self.go_on(),
            Phase::Ending if wants_more && self.phase_ticks >= LEAST_ENDING_TICKS => {
                *self = Self::new(Arc::clone(&self.levels));
            }
            Phase::Cheering | Phase::Ending => self.scene.tick(Input::default())?,
            Phase::Dying => {}
        }
        Ok(())
    }

    fn play(&mut self, input: Input) -> Result<(), Error> {
        self.scene.tick(input)?;
        for index in 0..self.scene.happenings.len() {
            match self.scene.happenings[index] {
                Happening::Checkpoint(feet) => {
                    self.checkpoint = Scene { happenings: Vec::new(), ..self.scene.clone() };
                    self.checkpoint.put_hero(feet)?;
                }
                Happening::Death(_) if self.phase == Phase::Playing => {
                    self.score.deaths += 1;
                    self.begin(Phase::Dying);
                }
                Happening::Goal => self.begin(Phase::Cheering),
                _ => {}
            }
        }
        Ok(())
    }

    fn respawn(&mut self) {
        self.scene.clone_from(&self.checkpoint);
        self.begin(Phase::Playing);
    }

    fn go_on(&mut self) {
        if self.is_last_level() {
            return self.begin(Phase::Ending);
        }
        let score = Score { coins_of_past_levels: self.coins(), ..self.score };
        *self = Self::at_level(Arc::clone(&self.levels), self.level_index + 1, score);
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    pub(super) fn page(&self) -> Page {
        match self.phase {
            Phase::Ending => Page::Result { is_read: self.phase_ticks >= LEAST_ENDING_TICKS },
            Phase::Playing | Phase::Dying | Phase::Cheering => Page::Play,
        }
    }

    pub(super) fn level(&self) -> &Level {
        &self.levels[self.level_index]
    }

    pub(super) fn is_last_level(&self) -> bool {
        self.level_index + 1 == self.levels.len()
    }

    pub(super) fn coins(&self) -> usize {
        self.score.coins_of_past_levels + self.scene.coins_taken
    }

    pub(super) fn coins_in_all(&self) -> usize {
        self.levels.iter().map(|level| level.opening.coins.len()).sum()
    }
}
