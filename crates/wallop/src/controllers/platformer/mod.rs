//! A character controller: plain state on top of the public mover.

mod actions;
mod corners;
mod footing;
mod grip;
mod ladder;
mod moves;
mod own_move;
mod pace;
mod settings;
mod slopes;
mod state;
mod tick;
mod water;

use alloc::vec::Vec;

pub use moves::{LedgeGrab, Swim, WallClimb};
pub use settings::{Dash, Pace, PlatformerSettings, Traction, WallJump};
pub(crate) use state::{FloorMemory, Held, Rise, Timers};
pub use state::{Input, Jump, PlatformerReport, PlatformerState, Stance};
use tick::Tick;

use super::upright::Turnable;
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::Vec2;
use crate::settings::{not_negative, velocity_in_range};
use crate::step::Contacts;
use crate::world::{ActorMut, World};

/// A platformer's character controller, which makes one actor run, jump, climb, swim and dash. It
/// is plain state: for a snapshot, clone it or its [`state`](Self::state) along with the world. See
/// [the manual](crate::manual::platformers).
///
/// ```
/// use wallop::{Body, Input, Jump, Platformer, Rect, World};
///
/// let mut world = World::new();
/// world.add(Body::solid(Rect::new(0.0, 160.0, 400.0, 16.0)))?;
/// let hero = world.add(Body::actor(Rect::new(32.0, 144.0, 12.0, 16.0)))?;
/// let mut controller = Platformer::default();
///
/// let report = controller.update(&mut world, hero, Input::default().x(1.0).jump(true))?;
/// assert_eq!(report.jumped, Some(Jump::Floor));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(
    alias = "character_controller",
    alias = "KinematicCharacterController",
    alias = "CharacterBody2D"
)]
pub struct Platformer {
    /// Its velocity, stance and timers. You may read, change, save and replace them.
    pub state: PlatformerState,
    pub(crate) settings: PlatformerSettings,
}

impl Platformer {
    /// A character at rest. The error names a setting that is invalid.
    pub fn new(settings: PlatformerSettings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { state: PlatformerState::default(), settings })
    }

    /// Its settings.
    pub fn settings(&self) -> &PlatformerSettings {
        &self.settings
    }

    /// Replaces its settings and keeps its state, as for a power-up.
    pub fn set_settings(&mut self, settings: PlatformerSettings) -> Result<(), Error> {
        self.settings = Self::new(settings)?.settings;
        Ok(())
    }

    /// Moves `actor`, which must be in side view, for one tick. Call it after the tick's
    /// [shift](World::shift).
    #[inline]
    pub fn update(
        &mut self,
        world: &mut World,
        actor: BodyId,
        input: Input,
    ) -> Result<PlatformerReport, Error> {
        Tick::take(self, world.actor_mut(actor), (input, None), None)
    }

    /// Like [`update`](Self::update), and replaces `contacts` with all that the tick's move met:
    /// the block that its head bumped, say.
    pub fn update_with_contacts(
        &mut self,
        world: &mut World,
        actor: BodyId,
        input: Input,
        contacts: &mut Contacts,
    ) -> Result<PlatformerReport, Error> {
        Tick::take(self, world.actor_mut(actor), (input, None), Some(contacts))
    }

    /// Updates many characters, exactly as a loop of [`update`](Self::update) in the order of their
    /// actors' keys would, and with threads as [`World::move_all`] has them. `reports` gets one for each
    /// item, in the order of `items`.
    ///
    /// ```
    /// use wallop::{Body, BodyId, Input, Platformer, World};
    ///
    /// struct Goblin { actor: BodyId, legs: Platformer }
    /// let mut world = World::new();
    /// let actor = world.add(Body::actor([0.0, 0.0, 12.0, 16.0]))?;
    /// let mut goblins = [Goblin { actor, legs: Platformer::default() }];
    ///
    /// let (run, mut reports) = (Input::default().x(1.0), Vec::new());
    /// Platformer::update_all(&mut world, &mut goblins, |it| (it.actor, &mut it.legs, run), &mut reports);
    /// assert!(reports[0]?.moved.bounds.corner().x > 0.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn update_all<T: Send>(
        world: &mut World,
        items: &mut [T],
        describe: impl Fn(&mut T) -> (BodyId, &mut Self, Input) + Sync,
        reports: &mut Vec<Result<PlatformerReport, Error>>,
    ) {
        let actor_of = |item: &mut T| {
            let (actor, legs, _) = describe(item);
            (actor, legs.settings.groups_looked_at())
        };
        let tick = |item: &mut T, actor: ActorMut| {
            let (_, legs, input) = describe(item);
            Tick::take(legs, actor, (input, None), None)
        };
        world.update_all(items, actor_of, tick, reports);
    }

    /// Adds to its velocity, as a spring or a gust does. Input cannot cancel it: the sideways part
    /// becomes [drift](PlatformerState::drift), and releasing jump does not cut the upward part.
    ///
    /// It ends a dash. It knocks the character off a ladder or a wall, which it cannot grab again
    /// for `time_to_apex` seconds.
    pub fn add_impulse(&mut self, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let velocity = velocity_in_range(velocity.into(), "velocity")?.upright(self.state.down());
        self.state.while_upright(|state| state.take_impulse(velocity, &self.settings));
        Ok(())
    }

    /// Launches the character `height` pixels upward, however fast it was falling, as for a stomp,
    /// a pogo or a trampoline. It keeps its sideways speed and its steering, and its air jumps and
    /// dashes are refilled.
    #[doc(alias = "stomp", alias = "pogo", alias = "spring")]
    pub fn bounce(&mut self, height: f32) -> Result<(), Error> {
        not_negative([("height", height)])?;
        let speed = -self.settings.speed_to_rise(height);
        let velocity = velocity_in_range(Vec2::new(0.0, speed), "velocity")?;
        self.state.while_upright(|state| {
            state.take_impulse(velocity, &self.settings);
            (state.velocity.y, state.air_jumps_used, state.dashes_used) = (speed, 0, 0);
        });
        Ok(())
    }

    /// Replaces its velocity, as when it takes a hit, and ignores input for `stun_time` seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, stun_time: f32) -> Result<(), Error> {
        let velocity = velocity_in_range(velocity.into(), "velocity")?;
        not_negative([("stun_time", stun_time)])?;
        let state = &mut self.state;
        (state.velocity, state.drift, state.lean) = (Vec2::ZERO, 0.0, 0.0);
        (state.timers.stun, state.timers.waiting_jump) = (self.settings.ticks(stun_time), 0);
        self.add_impulse(velocity)
    }
}

impl PlatformerState {
    fn take_impulse(&mut self, velocity: Vec2, settings: &PlatformerSettings) {
        self.timers.dash = 0;
        self.end_spent_dash(settings);
        if self.stance == Stance::Climbing {
            self.timers.ladder_lock = settings.ticks(settings.time_to_apex);
        }
        if self.stance.grips() {
            self.timers.grip_lock = settings.ticks(settings.time_to_apex);
        }
        if velocity.y < 0.0 {
            (self.timers.floor_grace, self.timers.launch_grace) = (0, 0);
        }
        let stays = self.stance == Stance::Grounded && velocity.y >= 0.0;
        if !stays && self.stance != Stance::Swimming {
            self.stance = Stance::Airborne;
        }
        self.drift += velocity.x;
        self.velocity.y += velocity.y;
        self.rise = None;
    }
}
