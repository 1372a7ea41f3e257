//! Fighters, their attacks and clips, and the blows between them.

mod boxes;
mod clip;

pub use boxes::{BoxPart, Boxes, Turning};
pub use clip::{Clip, ClipFrame, Clips, FrameTime};
