//! Ticks in which the game says how the character moves, and the hand back afterwards.

use super::Platformer;
use super::settings::PlatformerSettings;
use super::state::{Input, PlatformerReport, PlatformerState, Stance};
use super::tick::Tick;
use crate::controllers::upright::Turnable;
use crate::error::Error;
use crate::handles::BodyId;
use crate::math::Vec2;
use crate::settings::velocity_in_range;
use crate::step::Contacts;
use crate::world::World;

impl Platformer {
    /// Runs one tick of a custom move, such as a swing or a ground pound. Call it instead of
    /// [`update`](Self::update). The actor moves at `velocity`, in pixels a second, with no
    /// gravity.
    ///
    /// `input` does not steer, but a press of jump is buffered. Timers run and landings are
    /// reported. `state.velocity` becomes `velocity`, less what walls and floors blocked. To end
    /// the move, go back to calling `update`.
    ///
    /// ```
    /// use wallop::{Body, Input, Platformer, Stance, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid([0.0, 160.0, 400.0, 16.0]))?;
    /// let hero = world.add(Body::actor([32.0, 40.0, 12.0, 16.0]))?;
    /// let (mut controller, input) = (Platformer::default(), Input::default());
    ///
    /// while controller.take_over(&mut world, hero, input, [0.0, 600.0])?.landed.is_none() {}
    /// controller.update(&mut world, hero, input)?;
    /// assert_eq!(controller.state.stance, Stance::Grounded);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[doc(alias = "custom_move", alias = "grappling_hook")]
    pub fn take_over(
        &mut self,
        world: &mut World,
        actor: BodyId,
        input: Input,
        velocity: impl Into<Vec2>,
    ) -> Result<PlatformerReport, Error> {
        let velocity = velocity_in_range(velocity.into(), "velocity")?;
        Tick::take(self, world.actor_mut(actor), (input, Some(velocity)), None)
    }

    /// Like [`take_over`](Self::take_over), and replaces `contacts` with all that the move met.
    pub fn take_over_with_contacts(
        &mut self,
        world: &mut World,
        actor: BodyId,
        input: Input,
        velocity: impl Into<Vec2>,
        contacts: &mut Contacts,
    ) -> Result<PlatformerReport, Error> {
        let velocity = velocity_in_range(velocity.into(), "velocity")?;
        Tick::take(self, world.actor_mut(actor), (input, Some(velocity)), Some(contacts))
    }
}

impl Tick<'_> {
    /// [`run`](Self::run), with the game's `velocity` in place of all that input would do.
    pub(super) fn run_own_move(
        &mut self,
        velocity: Vec2,
        contacts: Option<&mut Contacts>,
    ) -> Result<(), Error> {
        (self.state.stance, self.state.timers.dash) = (Stance::CustomMove, 0);
        self.settle_stance();
        self.measure_floor_speed();
        self.buffer_jump();
        self.crouch()?;

        let (state, velocity) = (&mut *self.state, velocity.upright(self.world.down));
        (state.velocity, state.drift, state.lean, state.rise) = (velocity, 0.0, 0.0, None);
        let was_on_floor = self.is_on_floor();
        self.travel(velocity * self.seconds, contacts)?;

        self.settle_stance();
        self.remember_surroundings(was_on_floor);
        self.state.timers.count_down();
        Ok(())
    }
}

impl PlatformerState {
    /// Speed beyond what running gives becomes drift, so that steering does not take it away.
    #[inline]
    pub(super) fn end_own_move(&mut self, settings: &PlatformerSettings) {
        if self.stance == Stance::CustomMove {
            let own = self.velocity.x.clamp(-settings.air.top_speed, settings.air.top_speed);
            self.drift += self.velocity.x - own;
            (self.stance, self.velocity.x) = (Stance::Airborne, own);
        }
    }
}
