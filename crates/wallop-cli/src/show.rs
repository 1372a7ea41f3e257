//! Whatever a window can show: a game on its deck, the menu, a replay or a match.

use crate::canvas::Canvas;
use crate::deck::DeckKeys;
use crate::failure::Failure;
use crate::game::Look;
use crate::input::Input;

pub(crate) trait Show {
    fn tick(&mut self, input: Input, keys: DeckKeys) -> Result<Flow, Failure>;

    /// Draws the moment that lies `blend` of the way from the tick before last to the last.
    fn draw(&self, canvas: &mut dyn Canvas, blend: f32);

    fn look(&self) -> Look;

    /// Steps back out of whatever the player is in.
    fn escape(&mut self) -> Flow {
        Flow::Quit
    }

    /// Called once as the window closes, whatever the reason.
    fn finish(&mut self) -> Result<(), Failure> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Stay,
    Quit,
}
