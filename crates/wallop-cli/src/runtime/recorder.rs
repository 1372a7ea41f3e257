//! Records a run that has no window, as a GIF, a replay or both.

use super::failure::Failure;
use super::game::Game;
use super::gif_recorder::GifRecorder;
use super::input::Input;
use super::replay::{ReplayStep, ReplayWriter};

#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) gif: Option<GifRecorder>,
    pub(crate) replay_writer: Option<ReplayWriter>,
}

impl Recorder {
    /// Gives `game` a tick, and notes what came of it.
    pub(crate) fn tick(&mut self, game: &mut dyn Game, input: Input) -> Result<(), Failure> {
        game.tick(input)?;
        self.saw(game, input);
        Ok(())
    }

    /// `game` has just been given `input`.
    pub(crate) fn saw(&mut self, game: &dyn Game, input: Input) {
        if let Some(gif) = &mut self.gif {
            gif.watch_game(game);
        }
        if let Some(replay_writer) = &mut self.replay_writer {
            replay_writer.replay.steps.push(ReplayStep::new(input, game));
        }
    }

    pub(crate) fn save(self) -> Result<(), Failure> {
        let saved = self.replay_writer.as_ref().map_or(Ok(()), ReplayWriter::save);
        saved.and(self.gif.map_or(Ok(()), |mut gif| gif.save()))
    }
}
