//! Why a map cannot be solved.

use std::fmt;

use wallop::Vec2;

use super::ends::Ends;
use crate::runtime::Failure;
use crate::tools::describe;

#[derive(Debug)]
pub(super) enum SolveError {
    NoStart,
    NoGoal,
    NoSuchObject {
        flag: &'static str,
        name: String,
        /// The names and classes that the map has.
        known: Vec<String>,
    },
    StartInSolid(Vec2),
    StartInHazard(Vec2),
    GoalInSolid(String),
    Other(wallop_nav::SolveError),
}

impl SolveError {
    pub(super) fn of(cause: wallop_nav::SolveError, ends: &Ends) -> Self {
        match cause {
            wallop_nav::SolveError::StartInHazard => Self::StartInHazard(ends.start.feet()),
            wallop_nav::SolveError::GoalInSolid => Self::GoalInSolid(ends.goal[0].what.clone()),
            other => Self::Other(other),
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoStart => f.write_str(
                "the map has no start: name an object `spawn` or `player`, or give --from NAME or --from X,Y",
            ),
            Self::NoGoal => f.write_str(
                "the map has no goal: name an object `goal`, `exit` or `finish`, or give --to NAME or --to X,Y",
            ),
            Self::NoSuchObject { flag, name, known } => {
                write!(f, "{flag}: no object has the name or class {name:?}")?;
                match known.is_empty() {
                    true => Ok(()),
                    false => write!(f, ". There are {}", describe::some_of(known.iter())),
                }
            }
            Self::StartInSolid(feet) => write!(
                f,
                "the start is inside a solid: the hero does not fit at or near {}",
                describe::point(*feet)
            ),
            Self::StartInHazard(feet) => {
                write!(f, "the start is inside a hazard, at {}", describe::point(*feet))
            }
            Self::GoalInSolid(what) => write!(f, "the goal is inside a solid: {what}"),
            Self::Other(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for SolveError {}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::Other(error.into())
    }
}
