//! The commands that show users their own maps and sprites.

mod art;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod check;
mod describe;
pub(crate) mod play;
mod reading;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod render;
mod shapes;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod solve;

#[cfg(not(target_family = "wasm"))]
pub(crate) use check::CheckArgs;
pub(crate) use play::{BotRun, MapFile};
pub(crate) use reading::MapOptions;
#[cfg(not(target_family = "wasm"))]
pub(crate) use render::RenderArgs;
#[cfg(not(target_family = "wasm"))]
pub(crate) use solve::SolveArgs;
