//! What runs any game: a canvas, input, a window, time controls, recordings and the network. It knows
//! no game and no tool.

mod camera;
mod canvas;
mod controls;
pub(crate) mod debug_draw;
mod dice;
mod failure;
mod game;
mod geometry;
mod gif_recorder;
mod input;
mod intent;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod net;
mod output;
mod pad;
mod pointer_tracker;
mod recorder;
mod replay;
pub(crate) mod screen;
mod stopwatch;
pub(crate) mod terminal;
mod time_controls;
pub(crate) mod window;

pub(crate) use camera::{Camera, Lens};
pub(crate) use canvas::{
    ATTACK, Animation, CREAM, CURTAIN_TICKS, Canvas, Color, Device, Font, GOLD, HURT, INK, Image,
    ORANGE, Particles, Pixmap, RED, STEEL, ScaledCanvas, Sheet, Spray, Sprite, Stamp, TEAL, Tones,
    scatter, tones,
};
pub(crate) use controls::Controls;
#[cfg(test)]
pub(crate) use controls::touch_controls;
pub(crate) use debug_draw::{
    ColliderKind, Painter, draw_shapes, is_touched, paint_passable, paint_shapes, visible_figures,
};
pub(crate) use dice::Dice;
pub(crate) use failure::Failure;
pub(crate) use game::{
    ART_SIZE, Game, GameEntry, Look, NetGame, Overlay, Page, TICK, TICKS_PER_SECOND,
    checksum_by_variant, clock, middle,
};
pub(crate) use geometry::{RectExt, across, at_most, lerp, within_space};
pub(crate) use gif_recorder::{GifRecorder, GifRecording};
pub(crate) use input::{Fingers, Fingertip, Input, Pointer};
#[cfg(test)]
pub(crate) use intent::intent;
#[cfg(not(target_family = "wasm"))]
pub(crate) use net::{NetAddress, NetScreen, Seat};
pub(crate) use output::{FileKind, Inputs, Output, RULES_HEADER, is_same_file};
pub(crate) use pad::Pad;
#[cfg(test)]
pub(crate) use pointer_tracker::PointerTracker;
pub(crate) use recorder::Recorder;
pub(crate) use replay::{Replay, ReplayPlayback, ReplayRecording, ReplayWriter};
pub(crate) use screen::{Flow, Screen};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use terminal::{complain, escaped, is_obeyed, row, say};
pub(crate) use time_controls::{TIME_KEYS_HINT, TimeControls, TimeKeys};
