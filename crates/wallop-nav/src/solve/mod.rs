//! Can a level be finished? A route that has been played, a proof that there is none, or neither.

mod bound;
mod envelope;
mod explore;
mod playthrough;
mod puzzle;
mod report;
mod solver;
mod target;
mod terrain;
mod traps;

pub use puzzle::Puzzle;
pub use report::{Progress, Solution, SolveError, Verdict};
