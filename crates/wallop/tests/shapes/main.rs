//! Seeded property tests of the hit tests: every pair of shapes, plain and posed.
//!
//! The `model` shares no code with the library. Seeds, dice and units are those of `properties`.

#![allow(clippy::disallowed_methods, reason = "the model's floats need not be portable")]

#[macro_use]
#[path = "../properties/runner.rs"]
mod runner;
#[allow(dead_code, reason = "shared with `properties`")]
#[path = "../properties/dice.rs"]
mod dice;
#[allow(dead_code, reason = "shared with `properties`")]
#[path = "../properties/scene.rs"]
mod scene;
#[path = "../properties/validated.rs"]
mod validated;

mod encounter;
mod faces;
mod generate;
mod model;
mod specimen;

mod bad_input;
mod contacts;
mod extremes;
mod masks;
mod parry;
mod planks;
mod regressions;
mod seams;
mod still;
mod sweeps;
mod symmetry;
mod terrain;
mod worlds;
