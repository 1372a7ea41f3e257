//! What an actor keeps with it about how it moves and what it meets.

use crate::error::Error;
use crate::geometry::{SlopeLimit, View};
use crate::groups::Groups;
use crate::math::{Direction, Frame, Units, distance_to_units, to_pixels};
use crate::settings::builders;

/// How an actor moves and what it meets. Distances are in pixels.
///
/// ```
/// use wallop::{ActorSettings, Body, Groups, Rect};
///
/// let settings = ActorSettings::default().step(4.0).senses(Groups::TRIGGER | Groups::ACTOR);
/// let hero = Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)).settings(settings);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ActorSettings {
    /// Side view or top-down. Default: [`View::Side`].
    pub view: View,
    /// The steepest floor or ceiling, in degrees from level: 0 to 90, of which the first and last
    /// degree count as 1 and 89. Default: 45.
    pub max_slope: f32,
    /// The highest step that it walks up or down. Default: 1, which forgives hand-drawn shapes
    /// that miss each other slightly.
    #[doc(alias = "autostep", alias = "snap_to_ground")]
    pub step: f32,
    /// Corner correction: how far a rising move may be moved sideways to get past a corner.
    /// Default: 0, which leaves it to a [controller](crate::World::set_fallback_nudge).
    #[doc(alias = "corner_correction")]
    pub nudge: f32,
    /// Corner correction in top-down view: how far it may miss a doorway and still be steered into
    /// it. The sideways motion comes out of the blocked part of the move. Default: 0.
    pub ease: f32,
    /// Depenetration: how far it may be pushed to get it out of a solid that it starts a move in.
    /// Default: 8.
    #[doc(alias = "depenetration")]
    pub rescue: f32,
    /// The groups that block it. Default: solids and one-way platforms.
    pub blocked_by: Groups,
    /// The groups for which it gets enter and exit events, unless they block it. Default: triggers.
    pub senses: Groups,
    /// Its direction of gravity. Slopes, steps, riding, crouching and the controllers all follow
    /// it, and it may change at any time. The actor's box does not rotate. Default:
    /// [`Direction::Down`].
    #[doc(alias = "gravity", alias = "up_direction")]
    pub down: Direction,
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
            down: Direction::Down,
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
    down: Direction,
});

/// [`ActorSettings`], checked and on the lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoverDef {
    pub(crate) view: View,
    pub(crate) slope_limit: SlopeLimit,
    pub(crate) step: i32,
    pub(crate) nudge: i32,
    pub(crate) ease: i32,
    pub(crate) rescue: i32,
    pub(crate) blocked_by: Groups,
    pub(crate) senses: Groups,
    /// Whether `nudge` is a controller's, since the actor has none of its own.
    pub(crate) is_nudge_fallback: bool,
    /// Its full size, while it crouches.
    pub(crate) standing_size: Option<Units>,
    pub(crate) down: Direction,
    pub(crate) is_round: bool,
}

impl MoverDef {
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
            is_nudge_fallback: false,
            standing_size: None,
            down: settings.down,
            is_round: false,
        })
    }

    /// Replaces the settings, and keeps what a controller has left with the actor.
    pub(crate) fn with_settings(self, settings: ActorSettings) -> Result<Self, Error> {
        let new = Self {
            standing_size: self.standing_size,
            is_round: self.is_round,
            ..Self::new(settings)?
        };
        Ok(new.with_fallback_nudge(self.fallback_nudge()))
    }

    /// The world as it has it, unless its down is down.
    #[inline(always)]
    pub(crate) fn frame(&self) -> Option<Frame> {
        if self.down == Direction::Down { None } else { Some(self.turned_frame()) }
    }

    /// Inlined, it would be worked out for every actor, and then not used.
    #[inline(never)]
    fn turned_frame(&self) -> Frame {
        Frame::upright(self.down)
    }

    pub(crate) fn fallback_nudge(&self) -> i32 {
        if self.is_nudge_fallback { self.nudge } else { 0 }
    }

    pub(crate) fn with_fallback_nudge(self, nudge: i32) -> Self {
        let has_its_own = self.nudge != self.fallback_nudge();
        if has_its_own { self } else { Self { nudge, is_nudge_fallback: nudge != 0, ..self } }
    }

    /// Its fallback nudge in pixels, and what it becomes with this one if that is any different.
    #[inline(always)]
    pub(crate) fn changed_by_fallback_nudge(
        &self,
        nudge: f32,
    ) -> Result<(f32, Option<Self>), Error> {
        let old = to_pixels(self.fallback_nudge().into());
        if old == nudge {
            return Ok((old, None));
        }
        let new = self.with_fallback_nudge(distance_to_units(nudge, "nudge")? as i32);
        Ok((old, Some(new).filter(|new| new.nudge != self.nudge)))
    }

    #[inline]
    pub(crate) fn settings(&self) -> ActorSettings {
        ActorSettings {
            view: self.view,
            max_slope: self.slope_limit.degrees,
            step: to_pixels(self.step.into()),
            nudge: to_pixels((self.nudge - self.fallback_nudge()).into()),
            ease: to_pixels(self.ease.into()),
            rescue: to_pixels(self.rescue.into()),
            blocked_by: self.blocked_by,
            senses: self.senses,
            down: self.down,
        }
    }

    /// All that blocks it, or that it senses.
    #[inline(always)]
    pub(crate) fn minded(&self) -> Groups {
        self.blocked_by | self.senses
    }

    /// Whether something in `groups` acts as a trigger for this actor.
    #[inline]
    pub(crate) fn is_triggered_by(&self, groups: Groups) -> bool {
        groups.intersects(self.senses) && !groups.intersects(self.blocked_by)
    }
}
