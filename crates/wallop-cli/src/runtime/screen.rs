//! Whatever a window can show: a game under time controls, the menu, a replay or a match.

use super::canvas::Canvas;
use super::failure::Failure;
use super::game::Look;
use super::input::Input;
use super::time_controls::TimeKeys;

pub(crate) trait Screen {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure>;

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
    /// A press has led to another screen, and must not act there too.
    NewScreen,
    Quit,
}
