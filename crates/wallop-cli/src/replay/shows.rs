//! Making a replay, and watching one, in a window.

use super::{Take, Tape, Taper};
use crate::canvas::Canvas;
use crate::deck::{Deck, DeckKeys};
use crate::failure::Failure;
use crate::game::Look;
use crate::input::Input;
use crate::show::{Flow, Show};

/// A game that is played by hand. What is rewound leaves the tape too.
pub(crate) struct Taped {
    deck: Deck,
    taper: Taper,
}

impl Taped {
    pub(crate) fn new(taper: Taper) -> Result<Self, Failure> {
        Ok(Self { deck: Deck::new((taper.tape.game.start)()?), taper })
    }
}

impl Show for Taped {
    fn tick(&mut self, input: Input, keys: DeckKeys) -> Result<Flow, Failure> {
        let flow = self.deck.tick(input, keys)?;
        self.taper.tape.takes.resize_with(self.deck.ticks, || Take::new(input, &*self.deck.game));
        Ok(flow)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.deck.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.deck.look()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.taper.save()
    }
}

/// A game that is played by its tape, to the end.
pub(crate) struct Screening {
    deck: Deck,
    tape: Tape,
}

impl Screening {
    pub(crate) fn new(tape: Tape) -> Result<Self, Failure> {
        Ok(Self { deck: Deck::new((tape.game.start)()?), tape })
    }
}

impl Show for Screening {
    fn tick(&mut self, _: Input, keys: DeckKeys) -> Result<Flow, Failure> {
        let take = self.tape.takes.get(self.deck.ticks);
        take.map_or(Ok(Flow::Quit), |take| self.deck.tick(take.input, keys))
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.deck.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.deck.look()
    }
}

#[cfg(test)]
mod tests {
    use wallop::Vec2;

    use super::*;
    use crate::arcade::ENTRIES;
    use crate::input::Pointer;

    #[test]
    fn a_run_with_rewinds_and_a_mouse_is_saved_as_it_finally_went() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.replay");
        for entry in ENTRIES {
            let mut taped = Taped::new(Taper::new(entry, &path).unwrap()).unwrap();
            for tick in 0..200 {
                let drag = Vec2::from_angle(tick as f32) / 3.0;
                let pressed = (tick % 20 == 0).then_some(drag * 99.0);
                let pointer = Pointer { drag, pressed, is_held: true, ..Pointer::default() };
                let input = Input { right: tick < 90, pointer, ..Input::default() };
                let keys = DeckKeys { rewind: (80..120).contains(&tick), ..DeckKeys::default() };
                taped.tick(input, keys).unwrap();
            }
            taped.finish().unwrap();
            let takes = Tape::verified(&path, None).unwrap().takes;
            assert_eq!((takes.len(), &takes), (120, &taped.taper.tape.takes));
        }
    }
}
