//! Where fighters are, and how they move past each other in a tick.

use super::fighter::StoredFighter;
use crate::math::{Fraction, Offset, Units};

/// A position and a lane, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) at: Units,
    pub(crate) lane: i64,
}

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

    #[inline]
    pub(super) fn has_teleported(&self, tick: u64) -> bool {
        self.moved_in == tick && self.began.is_none()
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
    /// The moments of the tick at which it begins and ends.
    pub(super) during: [f64; 2],
}

impl Passage {
    const WHOLE_TICK: [f64; 2] = [0.0, 1.0];

    /// For lanes that meet all through a motion `by`.
    #[inline]
    pub(super) fn whole(by: Units) -> Self {
        Self { from: -by, by, ends_in_lane: true, during: Self::WHOLE_TICK }
    }

    /// For lanes that are now `apart`, after the relative `motion`, and meet when they differ by
    /// less than `depth`.
    #[inline]
    pub(super) fn new(apart: i64, motion: Spot, depth: i64) -> Option<Self> {
        // Further than a sweep can go, it is a teleport.
        let motion = if motion.at.within_range("").is_ok() { motion } else { Spot::default() };
        let ends_in_lane = apart.abs() < depth;
        if motion.lane == 0 {
            return ends_in_lane.then_some(Self::whole(motion.at));
        }
        let (speed, began) = (motion.lane.abs(), (apart - motion.lane) * motion.lane.signum());
        let (enters, leaves) = ((-depth - began).max(0), (depth - began).min(speed));
        (enters < leaves).then(|| {
            let [from, to] = [enters, leaves].map(|it| Fraction::new(it, speed).of(motion.at));
            let during = [enters, leaves].map(|it| it as f64 / speed as f64);
            Self { from: from - motion.at, by: to - from, ends_in_lane, during }
        })
    }

    /// Where the fighter was at `t` of the way, relative to where it is now.
    #[inline]
    pub(super) fn offset(&self, t: Fraction) -> Units {
        self.from + t.of(self.by)
    }

    /// Where the fighter was as the tick began and ended, relative to where it is now.
    pub(super) fn way(&self) -> [Offset; 2] {
        let [start, end] = self.during;
        let at = |t: f64| {
            Offset::from(self.from) + Offset::from(self.by) * ((t - start) / (end - start))
        };
        Self::WHOLE_TICK.map(at)
    }

    /// The moment of the tick at which the fighter was at `t` of the way.
    #[inline]
    pub(super) fn moment(&self, t: Fraction) -> Fraction {
        let [start, end] = self.during;
        if self.during == Self::WHOLE_TICK { t } else { nearly(start + (end - start) * t.to_f64()) }
    }

    /// How much of the way the fighter had gone at a `moment` of the tick.
    pub(super) fn part_at(&self, moment: f64) -> Fraction {
        let [start, end] = self.during;
        nearly((moment - start) / (end - start))
    }
}

fn nearly(t: f64) -> Fraction {
    if t == 0.0 { Fraction::ZERO } else { Fraction::approximately(t) }
}
