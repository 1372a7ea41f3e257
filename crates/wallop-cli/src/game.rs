//! What a game is to whatever runs it. Nothing here knows a window.

use wallop::Vec2;

use crate::canvas::Canvas;

pub(crate) const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A state that advances in fixed ticks, and a view of it.
pub(crate) trait Game {
    fn tick(&mut self, input: Input) -> Result<(), wallop::Error>;

    /// Draws the moment that lies `blend` of the way from the tick before last to the last.
    fn draw(&self, canvas: &mut dyn Canvas, blend: f32);
}

/// The buttons that are down during one tick, whether by a player or by a bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub(crate) left: bool,
    pub(crate) right: bool,
    pub(crate) up: bool,
    pub(crate) down: bool,
    pub(crate) jump: bool,
    pub(crate) restart: bool,
}

impl Input {
    /// Where the arrows point: -1, 0 or 1 on each axis.
    pub(crate) fn heading(self) -> Vec2 {
        let axis = |less: bool, more: bool| f32::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }
}
