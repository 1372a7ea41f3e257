//! Seeded property tests: random worlds, held to the rules by brute force.
//!
//! The `oracle` shares no code with the library, and sees only the tests' own `scene`.
//! `WALLOP_SOAK=50` runs fifty times as many seeds, and `WALLOP_SEED=7` runs only that one.
//! Every length here, and in what a failure prints, is in units of 1/256 px.

#[macro_use]
mod runner;

mod dice;
mod generate;
mod oracle;
mod scene;
mod trial;
mod yard;

mod extremes;
mod fights;
mod gravity;
mod heights;
mod moving;
mod pairs;
mod pauses;
mod queries;
mod recovery;
mod regressions;
mod resting;
mod round;
mod seams;
mod shifts;
mod shots;
mod stacks;
mod swings;
mod symmetry;
mod triggers;
mod validated;
mod walking;
mod zones;
