//! The saved form of what shots have met.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Note, Shots};
use crate::Error;
use crate::state::{Saved, ensure, versioned};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedShots {
    inclusive: bool,
    notes: Vec<Note>,
}

impl Saved for Shots {
    type Form = SavedShots;

    fn save(&self) -> SavedShots {
        SavedShots { inclusive: self.inclusive, notes: self.notes.clone() }
    }

    fn load(SavedShots { inclusive, notes }: SavedShots) -> Result<Self, Error> {
        ensure(notes.is_sorted_by(|a, b| a < b), "notes", "in order")?;
        Ok(Self { inclusive, notes, scratch: None })
    }
}

versioned!(Shots);
