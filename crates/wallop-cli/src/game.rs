//! What a game is to whatever runs it. Nothing here knows a window.

use wallop::Vec2;

use crate::canvas::Canvas;

pub(crate) const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// How much of a pixel-art game is in view, in its own pixels.
pub(crate) const ART_SIZE: Vec2 = Vec2::new(320.0, 180.0);

/// A state that advances in fixed ticks, and a view of it.
pub(crate) trait Game {
    fn tick(&mut self, input: Input) -> Result<(), wallop::Error>;

    /// Draws the moment that lies `blend` of the way from the tick before last to the last.
    fn draw(&self, canvas: &mut dyn Canvas, blend: f32);

    fn look(&self) -> Look;

    /// Steps back out of whatever the player is in.
    fn escape(&mut self) -> Escape {
        Escape::Quit
    }
}

/// The kind of canvas that a game wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// A whole multiple of [`ART_SIZE`].
    PixelArt,
    /// Any size, and the finer the better.
    Diagram,
}

/// What comes of the Esc key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    Stay,
    Quit,
}

/// What is held during one tick, whether by a player or by a script.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Input {
    pub(crate) left: bool,
    pub(crate) right: bool,
    pub(crate) up: bool,
    pub(crate) down: bool,
    pub(crate) jump: bool,
    /// This and the next two hold for one tick a press.
    pub(crate) confirm: bool,
    pub(crate) restart: bool,
    pub(crate) toggle_shapes: bool,
    /// What the fingers and the mouse ask for, by the quarters of the screen.
    pub(crate) touch: wallop::Input,
    pub(crate) pointer: Option<Pointer>,
}

/// What the mouse or a finger last did, at a point within [`ART_SIZE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pointer {
    Moved(Vec2),
    Pressed(Vec2),
}

impl Input {
    /// Where the arrows point: -1, 0 or 1 on each axis.
    pub(crate) fn heading(self) -> Vec2 {
        let axis = |less: bool, more: bool| f32::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }
}
