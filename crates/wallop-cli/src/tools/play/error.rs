//! Why a map cannot be played.

use std::fmt;
use std::path::PathBuf;

use wallop::View;

use super::trial::Fault;
use crate::runtime::Failure;

#[derive(Debug)]
pub(super) enum PlayError {
    NoFloor(View),
    SpriteAsMap(PathBuf),
    Fault(Fault),
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
        }
    }
}

impl std::error::Error for PlayError {}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        Self::Other(error.into())
    }
}
