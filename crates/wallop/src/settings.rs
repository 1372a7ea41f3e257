//! What an actor keeps with it about how it moves and what it meets.

use crate::math::{Units, distance_to_units, to_pixels};
use crate::state::{checksum_by_fields, checksum_by_variant};
use crate::tuning::builders;
use crate::{Direction, Error, Groups, Surface};

/// Where the camera looks from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum View {
    /// A platformer: there are floors, walls and ceilings.
    #[default]
    Side,
    /// From above: every surface is alike, and planks are ignored.
    Top,
}

checksum_by_variant!(View);

/// How an actor moves and what it meets. Distances are in pixels.
///
/// ```
/// use wallop::{ActorSettings, Body, Groups, Rect};
///
/// let settings = ActorSettings::default().step(4.0).senses(Groups::TRIGGER | Groups::ACTOR);
/// let hero = Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)).settings(settings);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
#[must_use]
pub struct ActorSettings {
    /// Default: [`View::Side`].
    pub view: View,
    /// The steepest floor or ceiling, in degrees from level: 0 to 90, of which the first and last
    /// degree count as 1 and 89. Default: 45.
    pub max_slope: f32,
    /// The highest step that it walks up or down. Default: 1, which forgives hand-drawn shapes
    /// that miss each other slightly.
    pub step: f32,
    /// How far a rising move may be shifted sideways to get past a corner. Default: 0.
    pub nudge: f32,
    /// In top view, how far off a doorway it may be and still be eased round the corner into it.
    /// The sideways motion comes out of the blocked part of the move. Default: 0.
    pub ease: f32,
    /// How far it may be shifted to free it from a solid that it starts a move in. Default: 8.
    pub rescue: f32,
    /// The groups that block it. Default: solids and planks.
    pub blocked_by: Groups,
    /// The groups that act as triggers for it, unless they block it. Default: triggers.
    pub senses: Groups,
}

impl Default for ActorSettings {
    fn default() -> Self {
        Self {
            view: View::Side,
            max_slope: 45.0,
            step: 1.0,
            nudge: 0.0,
            ease: 0.0,
            rescue: 8.0,
            blocked_by: Groups::SOLID | Groups::PLANK,
            senses: Groups::TRIGGER,
        }
    }
}

builders!(ActorSettings {
    view: View,
    max_slope: f32,
    step: f32,
    nudge: f32,
    ease: f32,
    rescue: f32,
    blocked_by: Groups,
    senses: Groups,
});

/// [`ActorSettings`], checked and on the lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    pub(crate) view: View,
    pub(crate) slope_limit: SlopeLimit,
    pub(crate) step: i32,
    pub(crate) nudge: i32,
    pub(crate) ease: i32,
    pub(crate) rescue: i32,
    pub(crate) blocked_by: Groups,
    pub(crate) senses: Groups,
}

checksum_by_fields!(Gait: view, slope_limit, step, nudge, ease, rescue, blocked_by, senses);

impl Gait {
    pub(crate) fn new(settings: ActorSettings) -> Result<Self, Error> {
        Ok(Self {
            view: settings.view,
            slope_limit: SlopeLimit::new(settings.max_slope)?,
            step: distance_to_units(settings.step, "step")? as i32,
            nudge: distance_to_units(settings.nudge, "nudge")? as i32,
            ease: distance_to_units(settings.ease, "ease")? as i32,
            rescue: distance_to_units(settings.rescue, "rescue")? as i32,
            blocked_by: settings.blocked_by,
            senses: settings.senses,
        })
    }

    pub(crate) fn settings(&self) -> ActorSettings {
        ActorSettings {
            view: self.view,
            max_slope: self.slope_limit.degrees,
            step: to_pixels(self.step.into()),
            nudge: to_pixels(self.nudge.into()),
            ease: to_pixels(self.ease.into()),
            rescue: to_pixels(self.rescue.into()),
            blocked_by: self.blocked_by,
            senses: self.senses,
        }
    }

    /// Whether something in `groups` acts as a trigger for this actor.
    #[inline]
    pub(crate) fn is_triggered_by(&self, groups: Groups) -> bool {
        groups.intersects(self.senses) && !groups.intersects(self.blocked_by)
    }
}

/// Tells floors and ceilings from walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SlopeLimit {
    degrees: f32,
    /// How far the steepest floor rises over [`Self::RUN`].
    rise: i32,
}

checksum_by_fields!(SlopeLimit: degrees; rise);

impl SlopeLimit {
    const RUN: i64 = 1 << 20;

    /// The most units that a floor rises, or a wall leans, over one unit: tan 89°, rounded up.
    pub(crate) const MOST_PER_UNIT: i64 = 58;

    fn new(degrees: f32) -> Result<Self, Error> {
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
