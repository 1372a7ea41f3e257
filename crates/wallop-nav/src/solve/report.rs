//! What solving gives.

use alloc::vec::Vec;
use core::fmt;

use wallop::{Bounds, Input};

/// Whether a target can be reached. It never says more than is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A way to it has been played through the real controller.
    Reached,
    /// No input at all leads to it, while the scenery stands still.
    Impossible,
    /// No way was found, and none was ruled out.
    NotFound,
}

/// What [`Puzzle::solve`](crate::Puzzle::solve) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the goal can be reached.
    pub verdict: Verdict,
    /// If it was reached, the input of each tick for a new controller at the start. After the last,
    /// the character is alive and overlaps the goal.
    pub inputs: Vec<Input>,
    /// The character's box at the start, and after each of those.
    pub trail: Vec<Bounds>,
    /// Whether each pickup can be reached, in the order given.
    pub pickups: Vec<Verdict>,
    /// The character's box at each place where it can rest.
    pub places: Vec<Bounds>,
    /// Cells that cover where its middle has been, in the air too.
    pub reach: Vec<Bounds>,
    /// Softlocks: a box around each set of places that the character can get into, but from which
    /// no way was found either out or to the goal.
    pub traps: Vec<Bounds>,
    /// How many ticks were played in the search.
    pub ticks_searched: u64,
    /// Whether the budget ended the search. Then more may be within reach than is listed, and no
    /// traps are.
    pub is_out_of_budget: bool,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many ticks it has played.
    pub ticks: u64,
    /// How many places it has found.
    pub places: usize,
}

/// Why a puzzle is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// A size, a setting or a point was refused.
    Refused(wallop::Error),
    /// At the start the character overlaps a solid.
    StartInSolid,
    /// At the start it overlaps something deadly.
    StartInHazard,
    /// All of the goal lies inside solids.
    GoalInSolid,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::StartInSolid => f.write_str("the start is inside a solid"),
            Self::StartInHazard => f.write_str("the start is inside a hazard"),
            Self::GoalInSolid => f.write_str("the goal is inside a solid"),
        }
    }
}

impl core::error::Error for SolveError {}

impl From<wallop::Error> for SolveError {
    fn from(error: wallop::Error) -> Self {
        Self::Refused(error)
    }
}
