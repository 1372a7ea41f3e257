//! What a game is to whatever runs it. Nothing here knows a window.

use wallop::{Rect, Vec2};

use crate::canvas::Canvas;
use crate::geometry::RectExt;
use crate::pad::Pad;

pub(crate) const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Minutes and seconds, as in `1:05`.
pub(crate) fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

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
    /// This and the next three hold for one tick a press.
    pub(crate) confirm: bool,
    pub(crate) restart: bool,
    pub(crate) toggle_shapes: bool,
    /// Goes on to the next of whatever modes the game has.
    pub(crate) switch: bool,
    /// What the fingers and the mouse ask for, by the quarters of the screen.
    pub(crate) touch: wallop::Input,
    pub(crate) pointer: Pointer,
    pub(crate) fingers: Fingers,
    /// The left and the right of the keyboard, for two players.
    pub(crate) pads: [Pad; 2],
}

/// The first five fingers that are down, the mouse among them. The shortest tap lasts a tick.
pub(crate) type Fingers = [Option<Fingertip>; 5];

/// In the pixels of [`ART_SIZE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fingertip {
    /// Where it came down.
    pub(crate) from: Vec2,
    pub(crate) at: Vec2,
}

/// The mouse or a finger during one tick, in the pixels of [`ART_SIZE`]. It may be off the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointer {
    /// Where it is, or was last. Of several fingers, this is the one that came down first.
    pub(crate) at: Vec2,
    pub(crate) is_held: bool,
    /// How far it went while it was held. A finger that lifts and lands elsewhere adds nothing.
    pub(crate) drag: Vec2,
    /// Where the button or any finger went down, for one tick a press, however short that was.
    pub(crate) pressed: Option<Vec2>,
}

impl Pointer {
    pub(crate) fn presses(self, button: Rect) -> bool {
        self.pressed.is_some_and(|at| button.holds(at))
    }
}

impl Input {
    /// Where the arrows point: -1, 0 or 1 on each axis.
    pub(crate) fn heading(self) -> Vec2 {
        let axis = |less: bool, more: bool| f32::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }
}
