//! Every reason to exit with 1.

use std::path::PathBuf;
use std::{fmt, io};

use wallop::View;

use crate::arcade;
use crate::describe::counted;
use crate::play::Fault;
use crate::replay::Flaw;
use crate::window::NoDisplay;

#[derive(Debug)]
pub(crate) enum Failure {
    Import(wallop_import::Error),
    /// The library refused a call.
    World(wallop::Error),
    NoDisplay(NoDisplay),
    NoFloor(View),
    SpriteAsMap(PathBuf),
    Fault(Fault),
    /// A game's script ran out of time in this place.
    GoalMissed {
        place: String,
    },
    NoSuchGame {
        word: String,
        nearest: Option<&'static str>,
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
        flaw: Flaw,
    },
    #[cfg(not(target_family = "wasm"))]
    Net(crate::net::Trouble),
    Writing {
        path: PathBuf,
        cause: io::Error,
    },
    /// `check` found these, and was told to mind.
    Strict {
        warnings: usize,
    },
    /// Each cause has been printed.
    AlreadyTold,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Import(error) => error.fmt(f),
            Self::World(error) => error.fmt(f),
            Self::NoDisplay(why) => {
                write!(f, "no display ({why}): add --headless to have it play itself")
            }
            Self::NoFloor(View::Top) => {
                f.write_str("the map has no floor: no place is free of solids")
            }
            Self::NoFloor(_) => f.write_str(
                "the map has no floor: there is no solid or plank with room to stand on it. \
                 Name a layer `collision`, see `wallop check` for what --solid could take, \
                 or add --top if the map is seen from above",
            ),
            Self::SpriteAsMap(path) => {
                write!(f, "{} is not a map: `check` and `render` take sprites", path.display())
            }
            Self::Fault(fault) => fault.fmt(f),
            Self::GoalMissed { place } => {
                write!(f, "the script did not reach the goal: it ran out of time in {place}")
            }
            Self::NoSuchGame { word, nearest } => {
                write!(f, "there is no game or file called `{word}`. ")?;
                if let Some(name) = nearest {
                    write!(f, "Did you mean `{name}`? ")?;
                }
                write!(f, "The games are: {}", arcade::names())
            }
            Self::Reading { path, cause } => write!(f, "cannot read {}: {cause}", path.display()),
            Self::Replay { path, flaw } => write!(f, "{}: {flaw}", path.display()),
            #[cfg(not(target_family = "wasm"))]
            Self::Net(trouble) => trouble.fmt(f),
            Self::Writing { path, cause } => write!(f, "cannot write {}: {cause}", path.display()),
            Self::Strict { warnings } => {
                write!(f, "{} under --strict", counted(*warnings, "warning"))
            }
            Self::AlreadyTold => Ok(()),
            Self::Recording { path, cause } => {
                write!(f, "cannot record to {}: {cause}", path.display())
            }
        }
    }
}

impl From<wallop_import::Error> for Failure {
    fn from(error: wallop_import::Error) -> Self {
        Self::Import(error)
    }
}

impl From<NoDisplay> for Failure {
    fn from(why: NoDisplay) -> Self {
        Self::NoDisplay(why)
    }
}

impl From<wallop::Error> for Failure {
    fn from(error: wallop::Error) -> Self {
        Self::World(error)
    }
}
