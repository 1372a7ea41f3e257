//! Where fighters are, and how they move past each other in a tick.

use super::fighter::StoredFighter;
use crate::Units;
use crate::math::Fraction;
use crate::state::checksum_by_fields;

/// A position and a lane, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Spot {
    pub(super) at: Units,
    pub(super) lane: i64,
}

checksum_by_fields!(Spot: at, lane);

impl core::ops::Sub for Spot {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { at: self.at - other.at, lane: self.lane - other.lane }
    }
}

impl StoredFighter {
    #[inline]
    pub(super) fn move_to(&mut self, spot: Spot, tick: u64) {
        if self.moved_in != tick {
            (self.began, self.moved_in) = (Some(self.spot), tick);
        }
        if spot.at.x != self.spot.at.x {
            self.still_since = tick;
        }
        self.spot = spot;
    }

    /// How far it has come in `tick`, if it is now at `spot`.
    #[inline]
    pub(super) fn motion_to(&self, spot: Spot, tick: u64) -> Spot {
        let began = if self.moved_in == tick { self.began } else { Some(self.spot) };
        spot - began.unwrap_or(spot)
    }
}

/// The part of one fighter's motion past another during which their lanes meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    /// Where that part begins, relative to where the fighter is now.
    pub(super) from: Units,
    pub(super) by: Units,
    /// Whether the lanes meet now.
    pub(super) ends_in_lane: bool,
}

impl Passage {
    /// For lanes that are now `apart`, after the relative `motion`, and meet when they differ by
    /// less than `depth`.
    #[inline]
    pub(super) fn new(apart: i64, motion: Spot, depth: i64) -> Option<Self> {
        // Further than a sweep can go, it is a teleport.
        let motion = if motion.at.within_range("").is_ok() { motion } else { Spot::default() };
        let ends_in_lane = apart.abs() < depth;
        if motion.lane == 0 {
            return ends_in_lane.then_some(Self { from: -motion.at, by: motion.at, ends_in_lane });
        }
        let (speed, began) = (motion.lane.abs(), (apart - motion.lane) * motion.lane.signum());
        let (enters, leaves) = ((-depth - began).max(0), (depth - began).min(speed));
        (enters < leaves).then(|| {
            let [from, to] = [enters, leaves].map(|it| Fraction::new(it, speed).of(motion.at));
            Self { from: from - motion.at, by: to - from, ends_in_lane }
        })
    }

    /// Where the fighter was at `t` of the way, relative to where it is now.
    #[inline]
    pub(super) fn offset(&self, t: Fraction) -> Units {
        self.from + t.of(self.by)
    }
}
