//! The two ways in which an actor moves itself, and the way that it falls.

mod reflect;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use wallop::{
    BodyId, Checksum, Direction, Error, Input, Loose, LooseSettings, Moved, Platformer,
    PlatformerReport, PlatformerSettings, World,
};

use crate::opaque;
use crate::shape::flip;

/// Sets an actor's [direction of gravity](field@wallop::ActorSettings::down), on the screen. Change
/// it at any time. Its floors, jumps and falls follow, but its box does not rotate.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Gravity(pub Direction);

impl Default for Gravity {
    fn default() -> Self {
        Self(Direction::Down)
    }
}

impl Gravity {
    pub(crate) fn apply(self, world: &mut World, actor: BodyId) -> Result<(), Error> {
        let settings = world.settings(actor)?;
        if settings.down == self.0 {
            Ok(())
        } else {
            world.set_settings(actor, settings.down(self.0))
        }
    }
}

/// A platformer's character controller for an actor. Set its input in any schedule: a tap between
/// two ticks is not lost.
#[derive(Component, TypePath, Clone, Debug, Default)]
pub struct Controller {
    /// Its settings and state. Its `ticks_per_second` is kept at the plugin's rate.
    pub platformer: Platformer,
    held: Input,
    /// Since the last tick.
    has_jump_gone_down: bool,
    has_dash_gone_down: bool,
    report: Option<PlatformerReport>,
    draft: Option<Box<reflect::Draft>>,
}

impl Controller {
    /// One with these abilities.
    pub fn new(settings: PlatformerSettings) -> Result<Self, Error> {
        Ok(Self { platformer: Platformer::new(settings)?, ..Self::default() })
    }

    /// Sets the stick, from -1 to 1 on each axis. Up and down climb, crouch and drop through
    /// one-way platforms.
    pub fn steer(&mut self, stick: Vec2) {
        (self.held.x, self.held.y) = flip(stick).into();
    }

    /// Sets whether jump is held.
    pub fn jump(&mut self, is_held: bool) {
        self.has_jump_gone_down |= is_held && !self.held.jump;
        self.held.jump = is_held;
    }

    /// Sets whether dash is held.
    pub fn dash(&mut self, is_held: bool) {
        self.has_dash_gone_down |= is_held && !self.held.dash;
        self.held.dash = is_held;
    }

    /// Sets whether grab is held, to [climb a wall](wallop::WallClimb).
    pub fn grab(&mut self, is_held: bool) {
        self.held.grab = is_held;
    }

    /// Launches it `height` pixels upward, however fast it was falling, as for a stomp or a
    /// trampoline.
    pub fn bounce(&mut self, height: f32) -> Result<(), Error> {
        self.platformer.bounce(height)
    }

    /// Its own velocity, without that of a platform that carries it.
    pub fn velocity(&self) -> Vec2 {
        flip(self.platformer.state.velocity)
    }

    /// Throws it at `velocity`, and ignores its input for `stun_time` seconds.
    pub fn knock_back(&mut self, velocity: Vec2, stun_time: f32) -> Result<(), Error> {
        self.platformer.knock_back(flip(velocity), stun_time)
    }

    /// Whether it jumped, landed or dashed in the last tick.
    pub fn report(&self) -> Option<&PlatformerReport> {
        self.report.as_ref()
    }

    /// Takes up the plugin's rate, and any settings that reflection has edited.
    #[inline]
    pub(crate) fn refresh_settings(&mut self, rate: f32) -> Result<(), Error> {
        if self.draft.is_some() {
            self.accept_draft()?;
        }
        if self.platformer.settings().ticks_per_second == rate {
            return Ok(());
        }
        self.platformer.set_settings(self.platformer.settings().clone().ticks_per_second(rate))
    }

    /// `chosen` takes the place of its own input.
    pub(crate) fn update(
        &mut self,
        world: &mut World,
        actor: BodyId,
        rate: f32,
        chosen: Option<Input>,
    ) -> Result<&Moved, Error> {
        self.refresh_settings(rate)?;
        let [jumps, dashes] =
            [&mut self.has_jump_gone_down, &mut self.has_dash_gone_down].map(std::mem::take);
        let input = self
            .held
            .jump(self.held.jump || jumps)
            .jump_pressed(jumps)
            .dash(self.held.dash || dashes);
        let report = self.platformer.update(world, actor, chosen.unwrap_or(input))?;
        Ok(&self.report.insert(report).moved)
    }
}

impl Checksum for Controller {
    fn checksum(&self) -> u64 {
        (&self.platformer, self.held, self.has_jump_gone_down, self.has_dash_gone_down).checksum()
    }
}

/// Gives an actor gravity, friction and bounce: a crate, or an enemy on patrol.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct LooseBody {
    /// These two are for reflection to edit, and take the place of those in `loose`.
    settings: LooseSettings,
    velocity: Vec2,
    #[reflect(remote = opaque::Loose)]
    loose: Loose,
}

impl LooseBody {
    /// One that starts at `velocity`. Its `ticks_per_second` is kept at the plugin's rate.
    pub fn new(settings: LooseSettings, velocity: Vec2) -> Result<Self, Error> {
        Ok(Self { settings, velocity, loose: Loose::new(settings)? })
    }

    /// Its speed.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Changes its speed by `impulse` over its mass.
    pub fn add_impulse(&mut self, impulse: Vec2) -> Result<(), Error> {
        self.with_loose(|loose| loose.add_impulse(flip(impulse)))
    }

    pub(crate) fn update(
        &mut self,
        world: &mut World,
        actor: BodyId,
        rate: f32,
    ) -> Result<Moved, Error> {
        self.settings.ticks_per_second = rate;
        self.with_loose(|loose| Ok(loose.update(world, actor)?.moved))
    }

    /// Settings that are refused go back to the last good ones.
    fn with_loose<T>(
        &mut self,
        work: impl FnOnce(&mut Loose) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.settings != *self.loose.settings() {
            self.loose = Loose::new(self.settings)
                .inspect_err(|_| self.settings = *self.loose.settings())?;
        }
        self.loose.velocity = flip(self.velocity).into();
        let outcome = work(&mut self.loose);
        self.velocity = flip(self.loose.velocity);
        outcome
    }
}

impl Checksum for LooseBody {
    fn checksum(&self) -> u64 {
        let mut loose = self.loose;
        loose.velocity = flip(self.velocity).into();
        loose.checksum()
    }
}
