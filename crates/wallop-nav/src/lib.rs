//! Pathfinding for [`wallop`], on its public API. Every result has the same bits on every machine.
//! Its guide is [in Wallop's manual](wallop::manual::navigation).
//!
//! In **side view** a [`Graph`] holds the places where an [`Agent`] can stand and the ways between
//! them, each found by playing it through the real controller. A [`Follower`] turns that into each
//! tick's input, [`landing`] tells where one jump would end, and a [`Puzzle`] whether a level can be
//! finished.
//!
//! In a **top-down** game a [`Roadmap`] finds the shortest [`Path`] at any angle for a box or a circle, and a
//! [`FlowField`] steers a horde toward one point.
//!
//! # Features
//!
//! - `serde`: saves and loads a [`Follower`] and a [`Path`], with a version. Loading checks what it reads.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod aabb;
mod above;
#[cfg(feature = "serde")]
mod saved;
mod side;
mod solve;

pub use above::{FlowField, Footprint, Path, Roadmap};
pub use side::{
    Agent, Flight, FlightEnd, Follower, Graph, Link, LinkId, Passage, Route, Status, Step,
    StepKind, landing,
};
pub use solve::{Progress, Puzzle, Solution, SolveError, Verdict};
