//! How a horde keeps its members apart.

use crate::error::Error;
use crate::math::UNITS_PER_PIXEL;
use crate::settings::{builders, not_negative};

/// How a [`Horde`](super::Horde) keeps its members apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct HordeSettings {
    /// Substeps per tick, from 1 to 64. Twice as many take twice the time, and leave about 40% less
    /// overlap in a packed horde. Default: 1.
    #[doc(alias = "iterations", alias = "substeps")]
    pub passes: u32,
    /// How many pixels its neighbours can push a member in a tick, up to 1,024. This lets a pile
    /// spread out instead of exploding. Default: 4.
    pub max_push: f32,
    /// How many pixels deep in a solid a member's centre can be and still be freed, up to 64.
    /// Default: 16.
    pub rescue: f32,
}

builders!(HordeSettings { passes: u32, max_push: f32, rescue: f32 });

impl Default for HordeSettings {
    fn default() -> Self {
        Self { passes: 1, max_push: 4.0, rescue: 16.0 }
    }
}

impl HordeSettings {
    pub(super) fn checked(self) -> Result<Self, Error> {
        not_negative([("max_push", self.max_push), ("rescue", self.rescue)])?;
        let invalid = |argument, expected| Err(Error::Invalid { argument, expected });
        if !(1..=64).contains(&self.passes) {
            invalid("passes", "from 1 to 64")
        } else if self.max_push > 1024.0 {
            invalid("max_push", "at most 1,024")
        } else if self.rescue > 64.0 {
            invalid("rescue", "at most 64")
        } else {
            Ok(self)
        }
    }

    pub(super) fn rescue_units(&self) -> i64 {
        (self.rescue * UNITS_PER_PIXEL as f32) as i64
    }
}
