//! Whoever watches a run that has no window.

use crate::failure::Failure;
use crate::game::Game;
use crate::input::Input;
use crate::record::Recorder;
use crate::replay::{Take, Taper};

#[derive(Default)]
pub(crate) struct Witness {
    pub(crate) film: Option<Recorder>,
    pub(crate) taper: Option<Taper>,
}

impl Witness {
    /// Gives `game` a tick, and notes what came of it.
    pub(crate) fn tick(&mut self, game: &mut dyn Game, input: Input) -> Result<(), Failure> {
        game.tick(input)?;
        self.saw(game, input);
        Ok(())
    }

    /// `game` has just been given `input`.
    pub(crate) fn saw(&mut self, game: &dyn Game, input: Input) {
        if let Some(film) = &mut self.film {
            film.watch_game(game);
        }
        if let Some(taper) = &mut self.taper {
            taper.tape.takes.push(Take::new(input, game));
        }
    }

    pub(crate) fn save(self) -> Result<(), Failure> {
        let taped = self.taper.as_ref().map_or(Ok(()), Taper::save);
        taped.and(self.film.map_or(Ok(()), |mut film| film.save()))
    }
}
