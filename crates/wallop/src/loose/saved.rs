//! The saved form of a loose body.

use serde::{Deserialize, Serialize};

use super::{Loose, LooseSettings};
use crate::state::{Saved, versioned};
use crate::tuning::finite;
use crate::{Error, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedLoose {
    velocity: Vec2,
    settings: LooseSettings,
    is_on_floor: Option<bool>,
}

impl Saved for Loose {
    type Form = SavedLoose;

    fn save(&self) -> SavedLoose {
        let Self { velocity, settings, is_on_floor } = *self;
        SavedLoose { velocity, settings, is_on_floor }
    }

    fn load(SavedLoose { velocity, settings, is_on_floor }: SavedLoose) -> Result<Self, Error> {
        finite([("velocity", velocity.x), ("velocity", velocity.y)])?;
        Ok(Self { velocity, is_on_floor, ..Self::new(settings)? })
    }
}

versioned!(Loose);
