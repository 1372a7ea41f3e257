//! The settings of the moves that are off by default: ledges, walls and water.

use super::settings::Pace;
use crate::error::Error;
use crate::groups::Groups;
use crate::settings::{builders, not_negative, positive};

/// Settings for catching a ledge while falling past it, hanging from it, and mantling onto it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "mantle")]
pub struct LedgeGrab {
    /// How far above its head it can still catch a ledge. Default: 6.
    pub reach: f32,
    /// How fast it mantles, in pixels a second. Default: 90.
    pub mantle_speed: f32,
    /// The groups whose ledges it can catch. Default: [`Groups::SOLID`].
    pub ledges: Groups,
}

impl Default for LedgeGrab {
    fn default() -> Self {
        Self { reach: 6.0, mantle_speed: 90.0, ledges: Groups::SOLID }
    }
}

builders!(LedgeGrab { reach: f32, mantle_speed: f32, ledges: Groups });

impl LedgeGrab {
    pub(super) fn scaled(self, factor: f32) -> Self {
        self.reach(self.reach * factor).mantle_speed(self.mantle_speed * factor)
    }

    pub(super) fn check(self) -> Result<(), Error> {
        not_negative([("ledge_grab.reach", self.reach)])?;
        positive([("ledge_grab.mantle_speed", self.mantle_speed)])
    }
}

/// Settings for holding a wall while [`grab`](field@crate::Input::grab) is held, and climbing it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct WallClimb {
    /// Its climbing speed, up or down, in pixels a second. Default: 50.
    pub speed: f32,
    /// How many seconds it can climb before it must stand on a floor again. Default: `None`, which
    /// is no limit.
    pub stamina: Option<f32>,
    /// The stamina spent per second while it holds on without climbing upward. Default: 0.25.
    pub hold_cost: f32,
    /// The stamina that a jump straight up costs. Default: 0.6.
    pub jump_cost: f32,
    /// The groups that it can hold on to. Default: [`Groups::SOLID`].
    pub walls: Groups,
}

impl Default for WallClimb {
    fn default() -> Self {
        Self { speed: 50.0, stamina: None, hold_cost: 0.25, jump_cost: 0.6, walls: Groups::SOLID }
    }
}

builders!(WallClimb {
    speed: f32,
    stamina: Option<f32>,
    hold_cost: f32,
    jump_cost: f32,
    walls: Groups,
});

impl WallClimb {
    pub(super) fn scaled(self, factor: f32) -> Self {
        self.speed(self.speed * factor)
    }

    pub(super) fn check(self) -> Result<(), Error> {
        not_negative([
            ("wall_climb.speed", self.speed),
            ("wall_climb.stamina", self.stamina.unwrap_or(0.0)),
            ("wall_climb.hold_cost", self.hold_cost),
            ("wall_climb.jump_cost", self.jump_cost),
        ])
    }
}

/// Settings for swimming, which begins when the character's centre is in water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Swim {
    /// Its speed and acceleration, along both axes. Default: up to 80, accelerating and slowing at
    /// 400.
    pub pace: Pace,
    /// How fast it rises while neither up nor down is held. Below zero it sinks. Default: 30.
    #[doc(alias = "buoyancy")]
    pub float_speed: f32,
    /// The upward speed that jump gives under water. Default: 110.
    pub stroke_speed: f32,
    /// The groups that it swims in. Default: [`Groups::WATER`].
    pub water: Groups,
}

impl Default for Swim {
    fn default() -> Self {
        let pace = Pace::new(80.0, 400.0, 400.0);
        Self { pace, float_speed: 30.0, stroke_speed: 110.0, water: Groups::WATER }
    }
}

builders!(Swim { pace: Pace, float_speed: f32, stroke_speed: f32, water: Groups });

impl Swim {
    pub(super) fn scaled(self, factor: f32) -> Self {
        let (float_speed, stroke_speed) = (self.float_speed * factor, self.stroke_speed * factor);
        Self { pace: self.pace.scaled(factor), float_speed, stroke_speed, ..self }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        not_negative([
            ("swim.pace.top_speed", self.pace.top_speed),
            ("swim.pace.acceleration", self.pace.acceleration),
            ("swim.pace.friction", self.pace.friction),
            ("swim.float_speed", self.float_speed.abs()),
            ("swim.stroke_speed", self.stroke_speed),
        ])
    }
}
