//! What a game is to whatever runs it. Nothing here knows a window.

use dyn_clone::DynClone;
use wallop::Vec2;

use super::canvas::Canvas;
use super::failure::Failure;
use super::input::Input;
use super::pad::Pad;
use super::recorder::Recorder;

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

/// The point at this height, halfway across the picture.
pub(crate) fn middle(y: f32) -> Vec2 {
    Vec2::new(ART_SIZE.x / 2.0, y)
}

/// A state that advances in fixed ticks, and a view of it. A clone is a snapshot.
pub(crate) trait Game: DynClone {
    fn tick(&mut self, input: Input) -> Result<(), wallop::Error>;

    /// Draws the moment that lies `blend` of the way from the tick before last to the last.
    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay);

    fn look(&self) -> Look;

    fn page(&self) -> Page {
        Page::Play
    }

    /// The game's own part of [`intent`](super::intent::intent), such as its touch areas.
    fn map_input(&self, pressed: Input) -> Input {
        pressed
    }

    /// Of the state, and not of the view. Replays hold these, so they must never change.
    fn checksum(&self) -> u64;
}

dyn_clone::clone_trait_object!(Game);

/// Which of its screens a game shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Title,
    Play,
    /// The game is won or lost.
    Result {
        /// Whether there has been time to read it. Until then only Retry leaves it.
        is_read: bool,
    },
}

/// Gives enums with no fields a checksum.
macro_rules! checksum_by_variant {
    ($($kind:ty),+) => {$(
        impl wallop::Checksum for $kind {
            fn checksum(&self) -> u64 {
                *self as u64
            }
        }
    )+};
}
pub(crate) use checksum_by_variant;

/// The kind of canvas that a game wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// A whole multiple of [`ART_SIZE`].
    PixelArt,
    /// Any size, and the finer the better.
    Diagram,
}

/// Whether the shapes that collide are drawn over the art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlay {
    Off,
    On,
    /// With no art under it. Only a diagram has this.
    Alone,
}

impl Look {
    pub(crate) fn usual_overlay(self) -> Overlay {
        if self == Self::Diagram { Overlay::On } else { Overlay::Off }
    }

    pub(crate) fn overlay_after(self, overlay: Overlay) -> Overlay {
        match overlay {
            Overlay::On => Overlay::Off,
            Overlay::Off if self == Self::Diagram => Overlay::Alone,
            Overlay::Off | Overlay::Alone => Overlay::On,
        }
    }
}

/// All that the menu, the commands and a replay know of a game.
#[derive(Debug)]
pub(crate) struct GameEntry {
    /// On the command line and in the menu.
    pub(crate) name: &'static str,
    pub(crate) blurb: &'static str,
    pub(crate) start: fn() -> Result<Box<dyn Game>, Failure>,
    /// Plays with no display, prints what happened, and fails if it does not reach its goal.
    pub(crate) run_script: fn(&mut Recorder) -> Result<(), Failure>,
}

/// A game for two that can be played over the network.
pub(crate) trait NetGame: Game + Clone + 'static + Send + Sync {
    fn start() -> Result<Self, Failure>;

    /// The buttons of one who has the whole keyboard and the screen.
    fn sole_pad(intent: Input) -> Pad;

    /// What the script of this `player`, 0 or 1, presses next.
    fn script_pad(&self, player: usize) -> Pad;
}
