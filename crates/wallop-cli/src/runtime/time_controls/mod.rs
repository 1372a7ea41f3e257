//! Pausing, stepping and rewinding any game.

mod history;

use history::History;

use super::canvas::Canvas;
use super::failure::Failure;
use super::game::{Game, Look, Overlay};
use super::input::Input;
use super::screen::{Flow, Screen};

/// The keys that work on time and the overlay, and that no game sees.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeKeys {
    /// Held. The others last for one tick a press.
    pub(crate) rewind: bool,
    pub(crate) pause: bool,
    pub(crate) step_back: bool,
    pub(crate) step_on: bool,
    pub(crate) overlay: bool,
}

pub(crate) struct TimeControls<G: ?Sized = dyn Game> {
    pub(crate) game: Box<G>,
    /// How many the game has had, less those that were taken back.
    pub(crate) ticks: usize,
    history: History<G>,
    overlay: Overlay,
    /// While it is paused, with an overlay of its own.
    pause: Option<Overlay>,
    is_rewinding: bool,
}

impl<G: Game + ?Sized> TimeControls<G> {
    pub(crate) fn new(game: Box<G>) -> Self {
        let (history, overlay) = (History::new(), game.look().usual_overlay());
        Self { game, ticks: 0, history, overlay, pause: None, is_rewinding: false }
    }

    /// For when the game was changed by other means than its input.
    pub(crate) fn forget_the_past(&mut self) {
        self.history = History::new();
    }

    fn go_back(&mut self) -> Result<(), wallop::Error> {
        if let Some(game) = self.history.pop()? {
            (self.game, self.ticks) = (game, self.ticks - 1);
        }
        Ok(())
    }
}

impl<G: Game + ?Sized> Screen for TimeControls<G> {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        match self.pause {
            None if keys.pause || keys.step_back || keys.step_on => self.pause = Some(Overlay::On),
            Some(_) if keys.pause => self.pause = None,
            _ => {}
        }
        if keys.overlay {
            let overlay = self.pause.as_mut().unwrap_or(&mut self.overlay);
            *overlay = self.game.look().overlay_after(*overlay);
        }
        self.is_rewinding = keys.rewind;
        if keys.rewind || keys.step_back {
            self.go_back()?;
        } else if self.pause.is_none() || keys.step_on {
            self.history.push(&self.game, input);
            self.game.tick(input)?;
            self.ticks += 1;
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        let notice = match self.pause {
            _ if self.is_rewinding => format!("<< tick {}", self.ticks),
            Some(_) => format!("tick {}   , and . step   P plays on", self.ticks),
            None => return self.game.draw(canvas, blend, self.overlay),
        };
        self.game.draw(canvas, 1.0, self.pause.unwrap_or(self.overlay));
        canvas.notice(&notice);
    }

    fn look(&self) -> Look {
        self.game.look()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arcade::ENTRIES;

    fn press(time: &mut TimeControls, keys: TimeKeys) -> u64 {
        let (right, jump) = (time.ticks % 50 < 40, time.ticks % 30 < 9);
        time.tick(Input { right, jump, ..Input::default() }, keys).unwrap();
        time.game.checksum()
    }

    #[test]
    fn every_game_rewinds_through_the_very_states_that_it_had() {
        let (play, rewind) =
            (TimeKeys::default(), TimeKeys { rewind: true, ..TimeKeys::default() });
        for entry in ENTRIES {
            let mut time = TimeControls::new((entry.start)().unwrap());
            let mut past = vec![time.game.checksum()];
            past.extend((0..200).map(|_| press(&mut time, play)));
            assert_ne!(past[100], past[200], "{}", entry.name);
            for (ticks, keys) in [(65, rewind), (7, play), (1, rewind), (40, play), (300, rewind)] {
                for _ in 0..ticks {
                    assert_eq!(press(&mut time, keys), past[time.ticks], "{}", entry.name);
                }
            }
            assert_eq!(time.ticks, 0);
        }
    }

    #[test]
    fn a_step_pauses_with_the_overlay_on_and_moves_by_one_tick() {
        let (mut time, none) =
            (TimeControls::new((ENTRIES[0].start)().unwrap()), TimeKeys::default());
        let (on, back) = (TimeKeys { step_on: true, ..none }, TimeKeys { step_back: true, ..none });
        let seen = [none, on, none, on, back, none, TimeKeys { pause: true, ..none }].map(|keys| {
            press(&mut time, keys);
            (time.ticks, time.pause.unwrap_or(time.overlay) == Overlay::On)
        });
        assert_eq!(seen.map(|it| it.0), [1, 2, 2, 3, 2, 2, 3]);
        assert_eq!(seen.map(|it| it.1), [false, true, true, true, true, true, false]);
    }
}
