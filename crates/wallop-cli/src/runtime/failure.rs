//! Every reason to exit with 1.

use std::error::Error;
use std::path::PathBuf;
use std::{fmt, io};

use super::replay::ReplayFlaw;
use super::window::NoDisplay;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The library refused a call.
    World(wallop::Error),
    NoDisplay(NoDisplay),
    /// A game's script ran out of time in this place.
    GoalMissed {
        place: String,
    },
    Recording {
        path: PathBuf,
        cause: io::Error,
    },
    Reading {
        path: PathBuf,
        cause: io::Error,
    },
    Replay {
        path: PathBuf,
        flaw: ReplayFlaw,
    },
    #[cfg(not(target_family = "wasm"))]
    Net(super::net::NetError),
    Writing {
        path: PathBuf,
        cause: io::Error,
    },
    /// One that only a game or a tool knows.
    Other(Box<dyn Error>),
    /// Each cause has been printed.
    AlreadyTold,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::NoDisplay(why) => {
                write!(f, "no display ({why}): add --headless to have it play itself")
            }
            Self::GoalMissed { place } => {
                write!(f, "the script did not reach the goal: it ran out of time in {place}")
            }
            Self::Reading { path, cause } => write!(f, "cannot read {}: {cause}", path.display()),
            Self::Replay { path, flaw } => write!(f, "{}: {flaw}", path.display()),
            #[cfg(not(target_family = "wasm"))]
            Self::Net(trouble) => trouble.fmt(f),
            Self::Writing { path, cause } => write!(f, "cannot write {}: {cause}", path.display()),
            Self::Other(error) => error.fmt(f),
            Self::AlreadyTold => Ok(()),
            Self::Recording { path, cause } => {
                write!(f, "cannot record to {}: {cause}", path.display())
            }
        }
    }
}

impl From<wallop_import::Error> for Failure {
    fn from(error: wallop_import::Error) -> Self {
        Self::Other(error.into())
    }
}

impl From<wallop::Error> for Failure {
    fn from(error: wallop::Error) -> Self {
        Self::World(error)
    }
}
