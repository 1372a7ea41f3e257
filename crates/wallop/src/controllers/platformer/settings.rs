//! The feel of a character, in pixels and seconds.

use alloc::sync::Arc;

use super::moves::{LedgeGrab, Swim, WallClimb};
use crate::error::Error;
use crate::groups::Groups;
use crate::math::UNITS_PER_PIXEL;
use crate::settings::{builders, not_negative, positive, share};

/// How a character runs, on the ground or in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pace {
    /// In pixels a second.
    pub top_speed: f32,
    /// How fast it reaches that speed, or turns around.
    pub acceleration: f32,
    /// How fast it slows with no input, or from above its top speed.
    pub friction: f32,
}

impl Pace {
    /// The two rates are in pixels a second, each second.
    pub const fn new(top_speed: f32, acceleration: f32, friction: f32) -> Self {
        Self { top_speed, acceleration, friction }
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        Self::new(self.top_speed * factor, self.acceleration * factor, self.friction * factor)
    }

    /// How fast `speed` changes toward `goal`.
    pub(super) fn rate(self, speed: f32, goal: f32) -> f32 {
        let speeds_up = speed * goal < 0.0 || speed.abs() < goal.abs();
        if speeds_up { self.acceleration } else { self.friction }
    }
}

/// What a kind of floor does to running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Traction {
    /// Multiplies acceleration and friction: ice is about 0.15. Default: 1.
    pub grip: f32,
    /// Multiplies the top speed: mud is about 0.5. Default: 1.
    pub speed: f32,
    /// The floor's own speed to the right, in pixels a second. It moves only this character: for a
    /// belt that moves every actor, use [`Body::conveyor`](crate::Body::conveyor). Default: 0.
    pub belt: f32,
}

impl Default for Traction {
    fn default() -> Self {
        Self { grip: 1.0, speed: 1.0, belt: 0.0 }
    }
}

builders!(Traction { grip: f32, speed: f32, belt: f32 });

/// A jump off a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct WallJump {
    /// Its height. Default: 44.
    pub height: f32,
    /// The speed away from the wall. Default: 130.
    pub speed: f32,
    /// For how long steering is ignored after it. Default: 0.15.
    pub lock_time: f32,
}

impl Default for WallJump {
    fn default() -> Self {
        Self { height: 44.0, speed: 130.0, lock_time: 0.15 }
    }
}

builders!(WallJump { height: f32, speed: f32, lock_time: f32 });

/// A straight burst in the direction held, or else the way the character faces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Dash {
    /// How far it goes. Default: 48.
    pub distance: f32,
    /// How long it takes. Default: 0.15.
    pub time: f32,
    /// How long after one ends another can start. Default: 0.2.
    pub cooldown: f32,
    /// How many there are until a floor or ladder refills them. Default: 1.
    pub count: u8,
    /// Corner correction: how far a horizontal or vertical dash may be moved aside to get past a
    /// corner. Default: 0.
    #[doc(alias = "corner_correction")]
    pub nudge: f32,
}

impl Default for Dash {
    fn default() -> Self {
        Self { distance: 48.0, time: 0.15, cooldown: 0.2, count: 1, nudge: 0.0 }
    }
}

builders!(Dash { distance: f32, time: f32, cooldown: f32, count: u8, nudge: f32 });

/// The settings of a [`Platformer`](crate::Platformer), in pixels and seconds.
///
/// The defaults suit a character about one tile of 16 px high. `None`, zero or no groups switches
/// an ability off.
///
/// ```
/// use wallop::{Dash, Groups, Platformer, PlatformerSettings, Traction, WallJump};
///
/// const ICE: Groups = Groups::from_bits(1);
/// let controller = Platformer::new(
///     PlatformerSettings::default()
///         .jump_height(40.0)
///         .air_jumps(1)
///         .wall_jump(Some(WallJump::default()))
///         .dash(Some(Dash::default().distance(64.0)))
///         .surface(ICE, Traction::default().grip(0.15)),
/// )?;
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct PlatformerSettings {
    /// How often it is updated. Times are rounded to whole ticks. Default: 60.
    pub ticks_per_second: f32,
    /// Running on a floor. Default: up to 120, accelerating at 1,200 and slowing at 1,400.
    pub ground: Pace,
    /// Steering in the air. Default: up to 120, accelerating at 900 and slowing at 600.
    pub air: Pace,
    /// Multiplies acceleration and friction in the air. At 0 the take-off decides all. Default: 1.
    pub air_control: f32,
    /// The height of a full jump. Together with `time_to_apex` it sets gravity. Default: 54.
    pub jump_height: f32,
    /// How long that jump rises. Default: 0.36.
    pub time_to_apex: f32,
    /// The height of a jump that is released at once. With `None`, every jump is full. Default: 18.
    pub min_jump_height: Option<f32>,
    /// Whether it can make any kind of jump. Default: true.
    pub can_jump: bool,
    /// Multiplies gravity on the way down. Default: 1.25.
    pub fall_gravity: f32,
    /// Its terminal velocity. Default: 320.
    pub max_fall_speed: f32,
    /// For how long after leaving a floor or wall a jump still works. Default: 0.1.
    pub coyote_time: f32,
    /// For how long a press of jump is kept, if it comes just before landing. Default: 0.1.
    pub jump_buffer: f32,
    /// Corner correction: how far a jump may be moved sideways to get past a corner. It is used
    /// only while the actor's own [`nudge`](field@crate::ActorSettings::nudge) is 0. Default: 4.
    pub nudge: f32,
    /// The take-off speed of a jump that [leans](field@crate::Input::lean). Default: 120.
    pub lean_speed: f32,
    /// How many jumps it has in the air, until a floor or ladder refills them: 1 is a double jump.
    /// Default: 0.
    pub air_jumps: u8,
    /// The height of an air jump. Default: 40.
    pub air_jump_height: f32,
    /// The fastest that it falls while it steers into a wall. Default: `None`.
    pub wall_slide_speed: Option<f32>,
    /// Turns on wall jumps. Default: `None`.
    pub wall_jump: Option<WallJump>,
    /// Whether down and jump drops through a one-way platform. Default: true.
    pub drops_through_planks: bool,
    /// The groups that can be climbed. Default: [`Groups::LADDER`].
    pub ladders: Groups,
    /// Its speed on a ladder. Default: 70.
    pub climb_speed: f32,
    /// Its height while down is held on a floor. Default: `None`.
    pub crouch_height: Option<f32>,
    /// Its top speed while it crouches. Default: 50.
    pub crouch_speed: f32,
    /// Turns on dashing. Default: `None`.
    pub dash: Option<Dash>,
    /// Whether a jump inherits the velocity of a moving platform or conveyor. Default: true.
    pub keeps_lift_speed: bool,
    /// How fast sideways speed from an impulse or a moving platform fades in the air. On a floor it
    /// fades by friction. Default: 150.
    pub drift_drag: f32,
    /// The groups of actors that it [pushes](crate::World::push) from a floor. Default: none.
    pub pushes: Groups,
    /// Its top speed while it pushes. Default: 50.
    pub push_speed: f32,
    /// Turns on ledge grabs. Default: `None`.
    pub ledge_grab: Option<LedgeGrab>,
    /// Turns on wall climbing. Default: `None`.
    pub wall_climb: Option<WallClimb>,
    /// Turns on swimming. Default: `None`.
    pub swim: Option<Swim>,
    /// Whether its running speed is measured along a slope, and not along x. Default: false.
    pub constant_slope_speed: bool,
    /// Makes it launch off the top of a ramp, if staying on the floor would cost it at least this
    /// much upward speed. Default: `None`.
    pub ramp_launch: Option<f32>,
    pub(crate) surfaces: Arc<[(Groups, Traction)]>,
}

impl Default for PlatformerSettings {
    fn default() -> Self {
        Self {
            ticks_per_second: 60.0,
            ground: Pace { top_speed: 120.0, acceleration: 1200.0, friction: 1400.0 },
            air: Pace { top_speed: 120.0, acceleration: 900.0, friction: 600.0 },
            air_control: 1.0,
            jump_height: 54.0,
            time_to_apex: 0.36,
            min_jump_height: Some(18.0),
            can_jump: true,
            fall_gravity: 1.25,
            max_fall_speed: 320.0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            nudge: 4.0,
            lean_speed: 120.0,
            air_jumps: 0,
            air_jump_height: 40.0,
            wall_slide_speed: None,
            wall_jump: None,
            drops_through_planks: true,
            ladders: Groups::LADDER,
            climb_speed: 70.0,
            crouch_height: None,
            crouch_speed: 50.0,
            dash: None,
            keeps_lift_speed: true,
            drift_drag: 150.0,
            pushes: Groups::NONE,
            push_speed: 50.0,
            ledge_grab: None,
            wall_climb: None,
            swim: None,
            constant_slope_speed: false,
            ramp_launch: None,
            surfaces: Arc::default(),
        }
    }
}

builders!(PlatformerSettings {
    ticks_per_second: f32,
    ground: Pace,
    air: Pace,
    air_control: f32,
    jump_height: f32,
    time_to_apex: f32,
    min_jump_height: Option<f32>,
    can_jump: bool,
    fall_gravity: f32,
    max_fall_speed: f32,
    coyote_time: f32,
    jump_buffer: f32,
    nudge: f32,
    lean_speed: f32,
    air_jumps: u8,
    air_jump_height: f32,
    wall_slide_speed: Option<f32>,
    wall_jump: Option<WallJump>,
    drops_through_planks: bool,
    ladders: Groups,
    climb_speed: f32,
    crouch_height: Option<f32>,
    crouch_speed: f32,
    dash: Option<Dash>,
    keeps_lift_speed: bool,
    drift_drag: f32,
    pushes: Groups,
    push_speed: f32,
    ledge_grab: Option<LedgeGrab>,
    wall_climb: Option<WallClimb>,
    swim: Option<Swim>,
    constant_slope_speed: bool,
    ramp_launch: Option<f32>,
});

impl PlatformerSettings {
    /// Gives floors in any of `groups` their own traction. Of several that fit, the first counts.
    pub fn surface(self, groups: Groups, traction: Traction) -> Self {
        let surfaces = self.surfaces.iter().copied().chain([(groups, traction)]).collect();
        Self { surfaces, ..self }
    }

    /// Multiplies every length, speed and acceleration and keeps every time, so that it feels the
    /// same with larger or smaller tiles.
    pub fn scaled(self, factor: f32) -> Self {
        let scale = |length: f32| length * factor;
        let surface = |&(groups, it): &(Groups, Traction)| (groups, it.belt(scale(it.belt)));
        Self {
            ground: self.ground.scaled(factor),
            air: self.air.scaled(factor),
            jump_height: scale(self.jump_height),
            min_jump_height: self.min_jump_height.map(scale),
            max_fall_speed: scale(self.max_fall_speed),
            nudge: scale(self.nudge),
            lean_speed: scale(self.lean_speed),
            air_jump_height: scale(self.air_jump_height),
            wall_slide_speed: self.wall_slide_speed.map(scale),
            wall_jump: self.wall_jump.map(|it| it.height(scale(it.height)).speed(scale(it.speed))),
            climb_speed: scale(self.climb_speed),
            crouch_height: self.crouch_height.map(scale),
            crouch_speed: scale(self.crouch_speed),
            dash: self.dash.map(|it| it.distance(scale(it.distance)).nudge(scale(it.nudge))),
            drift_drag: scale(self.drift_drag),
            push_speed: scale(self.push_speed),
            ledge_grab: self.ledge_grab.map(|it| it.scaled(factor)),
            wall_climb: self.wall_climb.map(|it| it.scaled(factor)),
            swim: self.swim.map(|it| it.scaled(factor)),
            ramp_launch: self.ramp_launch.map(scale),
            surfaces: self.surfaces.iter().map(surface).collect(),
            ..self
        }
    }

    /// The gravity that gives a jump its height and time, in pixels a second squared.
    pub fn gravity(&self) -> f32 {
        2.0 * self.jump_height / (self.time_to_apex * self.time_to_apex)
    }

    /// All that a tick's queries ask about, besides what blocks the actor.
    pub(super) fn groups_looked_at(&self) -> Groups {
        let walls = self.wall_climb.map_or(Groups::NONE, |it| it.walls);
        self.ladders | self.pushes | walls | self.swim.map_or(Groups::NONE, |it| it.water)
    }

    #[inline]
    pub(super) fn traction(&self, floor: Groups) -> Traction {
        let surface = self.surfaces.iter().find(|(groups, _)| groups.intersects(floor));
        surface.map_or_else(Traction::default, |&(_, traction)| traction)
    }

    /// The upward speed that rises by `height`.
    pub(super) fn speed_to_rise(&self, height: f32) -> f32 {
        libm::sqrtf(2.0 * self.gravity() * height)
    }

    #[inline]
    pub(super) fn ticks(&self, time: f32) -> u32 {
        (time * self.ticks_per_second + 0.5) as u32
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let (wall_jump, dash) = (self.wall_jump.unwrap_or_default(), self.dash.unwrap_or_default());
        positive([
            ("ticks_per_second", self.ticks_per_second),
            ("jump_height", self.jump_height),
            ("time_to_apex", self.time_to_apex),
            ("fall_gravity", self.fall_gravity),
            ("max_fall_speed", self.max_fall_speed),
            ("dash.time", dash.time),
        ])?;
        share([("air_control", self.air_control)])?;
        not_negative([
            ("ground.top_speed", self.ground.top_speed),
            ("ground.acceleration", self.ground.acceleration),
            ("ground.friction", self.ground.friction),
            ("air.top_speed", self.air.top_speed),
            ("air.acceleration", self.air.acceleration),
            ("air.friction", self.air.friction),
            ("min_jump_height", self.min_jump_height.unwrap_or(0.0)),
            ("coyote_time", self.coyote_time),
            ("jump_buffer", self.jump_buffer),
            ("nudge", self.nudge),
            ("lean_speed", self.lean_speed),
            ("air_jump_height", self.air_jump_height),
            ("wall_slide_speed", self.wall_slide_speed.unwrap_or(0.0)),
            ("wall_jump.height", wall_jump.height),
            ("wall_jump.speed", wall_jump.speed),
            ("wall_jump.lock_time", wall_jump.lock_time),
            ("climb_speed", self.climb_speed),
            ("crouch_height", self.crouch_height.unwrap_or(0.0)),
            ("crouch_speed", self.crouch_speed),
            ("dash.distance", dash.distance),
            ("dash.cooldown", dash.cooldown),
            ("drift_drag", self.drift_drag),
            ("push_speed", self.push_speed),
            ("dash.nudge", dash.nudge),
        ])?;
        positive([("ramp_launch", self.ramp_launch.unwrap_or(1.0))])?;
        self.ledge_grab.unwrap_or_default().check()?;
        self.wall_climb.unwrap_or_default().check()?;
        self.swim.unwrap_or_default().check()?;
        if self.crouch_height.is_some_and(|height| height * (UNITS_PER_PIXEL as f32) < 1.0) {
            return Err(Error::NoArea { argument: "crouch_height" });
        }
        self.surfaces.iter().try_for_each(|(_, Traction { grip, speed, belt })| {
            not_negative([
                ("surface.grip", *grip),
                ("surface.speed", *speed),
                ("surface.belt", belt.abs()),
            ])
        })
    }
}
