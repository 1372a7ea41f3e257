//! Pausing, stepping and rewinding any game.

mod history;

use history::History;

use super::canvas::{CREAM, Canvas, Device, ScaledCanvas};
use super::failure::Failure;
use super::game::{Game, Look, Overlay, Page, middle};
use super::input::Input;
use super::intent::intent;
use super::screen::{Flow, Screen};

pub(crate) const TIME_KEYS_HINT: &str = "backspace rewinds  P pauses  , and . step  C shapes";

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
    /// The last that the game was given.
    pub(crate) input: Input,
    history: History<G>,
    overlay: Overlay,
    /// While it is paused, with an overlay of its own.
    pause: Option<Overlay>,
    is_rewinding: bool,
}

impl<G: Game + ?Sized> TimeControls<G> {
    pub(crate) fn new(game: Box<G>) -> Self {
        let (history, overlay) = (History::new(), game.look().usual_overlay());
        let input = Input::default();
        Self { game, ticks: 0, input, history, overlay, pause: None, is_rewinding: false }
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

    /// Obeys `keys`, and gives the game `input` just as it is, unless time stands or runs back.
    pub(crate) fn play(&mut self, input: Input, keys: TimeKeys) -> Result<(), wallop::Error> {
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
            (self.ticks, self.input) = (self.ticks + 1, input);
        }
        Ok(())
    }
}

impl<G: Game + ?Sized> Screen for TimeControls<G> {
    fn tick(&mut self, pressed: Input, mut keys: TimeKeys) -> Result<Flow, Failure> {
        let input = intent(&*self.game, pressed);
        // A pause swallows no command: Retry ends it, and the others take one step.
        if self.pause.is_some() {
            keys.pause |= pressed.restart;
            keys.step_on |= input.confirm || input.switch || input.drop_out;
        }
        self.play(input, keys)?;
        Ok(if input.confirm { Flow::NewScreen } else { Flow::Stay })
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        let notice = match self.pause {
            _ if self.is_rewinding => format!("<< tick {}", self.ticks),
            Some(_) => {
                let keys = canvas.hint("   , and . step   P plays on", "");
                format!("paused at tick {}{keys}", self.ticks)
            }
            None => {
                self.game.draw(canvas, blend, self.overlay);
                if self.game.page() == Page::Title && canvas.device() == Device::Keyboard {
                    ScaledCanvas::new(canvas).headline(TIME_KEYS_HINT, middle(171.0), 1.0, CREAM);
                }
                return;
            }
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
        time.tick(Input { right, jump, confirm: time.ticks == 0, ..Input::default() }, keys)
            .unwrap();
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
    fn retry_ends_a_pause_in_every_game_and_tab_takes_a_step() {
        let (idle, none) = (Input::default(), TimeKeys::default());
        for entry in ENTRIES {
            let mut time = TimeControls::new((entry.start)().unwrap());
            (0..30).for_each(|_| _ = press(&mut time, none));
            press(&mut time, TimeKeys { pause: true, ..none });
            for (input, is_paused) in
                [(Input { switch: true, ..idle }, true), (Input { restart: true, ..idle }, false)]
            {
                let mut expected = time.game.clone();
                expected.tick(input).unwrap();
                time.tick(input, none).unwrap();
                assert_eq!(time.game.checksum(), expected.checksum(), "{}", entry.name);
                assert_eq!(time.pause.is_some(), is_paused, "{}", entry.name);
            }
            assert_eq!(time.ticks, 32);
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
