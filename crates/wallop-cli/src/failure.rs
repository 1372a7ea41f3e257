//! Every reason to exit with 1.

use std::fmt;

use wallop::View;

use crate::play::Fault;
use crate::window::NoDisplay;

#[derive(Debug)]
pub(crate) enum Failure {
    Import(wallop_import::Error),
    /// The library refused a call.
    World(wallop::Error),
    NoDisplay(NoDisplay),
    NoFloor(View),
    Fault(Fault),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Import(error) => error.fmt(f),
            Self::World(error) => error.fmt(f),
            Self::NoDisplay(why) => {
                write!(f, "no display ({why}): add --headless to have a bot play the map")
            }
            Self::NoFloor(View::Top) => {
                f.write_str("the map has no floor: no place is free of solids")
            }
            Self::NoFloor(_) => f.write_str(
                "the map has no floor: there is no solid or plank with room to stand on it. \
                 Name a layer `collision`, or add --top if the map is seen from above",
            ),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

impl From<wallop_import::Error> for Failure {
    fn from(error: wallop_import::Error) -> Self {
        Self::Import(error)
    }
}

impl From<wallop::Error> for Failure {
    fn from(error: wallop::Error) -> Self {
        Self::World(error)
    }
}
