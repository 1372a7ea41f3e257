//! A belt-scroller's three axes, and how the two planes that it is seen in share them.
//!
//! ```text
//!   as drawn: shots and hitboxes        the floor plan: the world
//!
//!    y < 0   ┌──┐                        lane ┌──┐ ◀─ footprint
//!            └──┘ ◀─ height is -y          │  └──┘
//!    y = 0 ─────────▶ x                    ▼ ─────────▶ x
//! ```

use super::span::Span;
use crate::error::Error;
use crate::math::{Bounds, Units};

/// The lanes within `reach` of `lane`.
#[inline]
pub(crate) fn lanes_within(lane: i64, reach: i64) -> Result<Span, Error> {
    Span::from_units(lane - reach, lane + reach)
}

/// What lies under something `drawn` so, from the first of `lanes` to the second.
#[inline]
pub(crate) fn footprint(drawn: Bounds, [near, far]: [i64; 2]) -> Bounds {
    Bounds { min: Units::new(drawn.min.x, near), max: Units::new(drawn.max.x, far) }
}

impl Span {
    /// The height of something `drawn` so.
    pub(crate) fn of_drawn(drawn: Bounds) -> Result<Self, Error> {
        Self::from_units(-drawn.max.y, -drawn.min.y)
    }

    /// The top and bottom rows at which this span of height is drawn.
    #[inline]
    pub(crate) fn drawn_rows(self) -> [i64; 2] {
        let [low, high] = self.units();
        [-high, -low]
    }
}
