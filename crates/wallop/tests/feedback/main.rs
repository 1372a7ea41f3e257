//! Seeded properties that run for many ticks and give results back, as a game does. Nothing leaves
//! a sealed room, and nothing sticks.
//!
//! `WALLOP_SOAK` and `WALLOP_SEED` work as they do for `properties`.

#[macro_use]
#[path = "../properties/runner.rs"]
mod runner;

#[allow(dead_code, reason = "shared with `properties`")]
#[path = "../properties/dice.rs"]
mod dice;
#[allow(dead_code, reason = "shared with `properties`")]
#[path = "../properties/scene.rs"]
mod scene;

mod controllers;
mod crushers;
mod masks;
mod ricochets;
mod room;
#[path = "../properties/validated.rs"]
mod validated;
