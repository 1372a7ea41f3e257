//! Can a level be finished? A route that has been played, a proof that there is none, or neither.

mod bound;
mod envelope;
mod explore;
mod report;
mod solver;
mod terrain;
mod traps;

pub use report::{Progress, Solution, SolveError, Verdict};
pub use solver::Puzzle;
