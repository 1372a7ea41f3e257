//! Character controllers. They use the public API alone, so a game can write its own as they are
//! written. `tests/controllers_outside.rs` compiles them outside the crate to hold them to that.

mod acceleration;
mod loose;
mod platformer;
mod touch;
mod upright;

pub use loose::{Loose, LooseReport, LooseSettings};
pub use platformer::{
    Dash, Input, Jump, LedgeGrab, Pace, Platformer, PlatformerReport, PlatformerSettings,
    PlatformerState, Stance, Swim, Traction, WallClimb, WallJump,
};
pub(crate) use platformer::{FloorMemory, Held, Rise, Timers};
pub use touch::{Finger, FingerPhase, TouchControls};
pub(crate) use touch::{FingerPress, Quarter};
