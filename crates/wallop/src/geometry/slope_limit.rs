//! The max slope: which faces are floors, walls and ceilings.

use crate::error::Error;
use crate::math::{Direction, Units};

/// Tells floors and ceilings from walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SlopeLimit {
    pub(crate) degrees: f32,
    /// How far the steepest floor rises over [`Self::RUN`].
    pub(crate) rise: i32,
}

impl SlopeLimit {
    const RUN: i64 = 1 << 20;

    pub(crate) const DIAGONAL: Self = Self { degrees: 45.0, rise: Self::RUN as i32 };

    /// The most units that a floor rises, or a wall leans, over one unit: tan 89°, rounded up.
    pub(crate) const MOST_PER_UNIT: i64 = 58;

    pub(crate) fn new(degrees: f32) -> Result<Self, Error> {
        let argument = "max_slope";
        if !degrees.is_finite() {
            return Err(Error::NotFinite { argument });
        }
        if !(0.0..=90.0).contains(&degrees) {
            return Err(Error::Invalid { argument, expected: "from 0 to 90 degrees" });
        }
        let tangent = libm::tan(f64::from(degrees.clamp(1.0, 89.0)).to_radians());
        // Mostly upward, so that a slope of just the limit counts, yet 45° stays exactly 1 in 1.
        Ok(Self { degrees, rise: (tangent * Self::RUN as f64 + 0.75) as i32 })
    }

    /// Whether a face with this normal is a floor or a ceiling.
    #[inline]
    pub(crate) fn is_gentle(self, normal: Units) -> bool {
        normal.x.abs() * Self::RUN <= normal.y.abs() * i64::from(self.rise)
    }

    #[inline]
    pub(crate) fn is_floor(self, normal: Units) -> bool {
        normal.y < 0 && self.is_gentle(normal)
    }

    /// Whether some walls are gentler than 45°.
    pub(crate) fn has_shallow_walls(self) -> bool {
        i64::from(self.rise) < Self::RUN
    }

    /// On which side of an actor a face with this normal is, and what it is to the actor.
    #[inline]
    pub(crate) fn classify(self, normal: Units) -> (Direction, Surface) {
        match (self.is_gentle(normal), normal.y < 0) {
            (true, true) => (Direction::Down, Surface::Floor),
            (true, false) => (Direction::Up, Surface::Ceiling),
            (false, _) => (Direction::horizontal(-normal.x), Surface::Wall),
        }
    }
}

/// What a surface is to an actor in side view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// No steeper than the actor's slope limit and met from above, or a corner or wedge under it.
    Floor,
    /// Steeper than the actor's slope limit.
    Wall,
    /// No steeper than the actor's slope limit and met from below.
    Ceiling,
}
