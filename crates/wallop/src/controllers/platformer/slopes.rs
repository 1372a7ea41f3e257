//! What a slope does to a run: its speed along the surface, and a launch off the top.

use super::state::Stance;
use super::tick::Tick;
use crate::math::Vec2;

impl Tick<'_> {
    /// The others here take a floor by this.
    #[inline]
    pub(super) fn floor_normal(&self) -> Option<Vec2> {
        self.report.moved.floor.as_ref().map(|floor| floor.normal)
    }

    /// How much of its speed goes sideways.
    #[inline]
    pub(super) fn level_share(&self, floor: Option<Vec2>) -> f32 {
        let floor = floor.filter(|_| self.settings.constant_slope_speed);
        floor.map_or(1.0, |normal| -normal.y)
    }

    /// How fast running along `floor` takes it upward.
    fn climb_rate(&self, floor: Option<Vec2>) -> f32 {
        let speed = (self.state.velocity.x + self.state.drift) * self.level_share(floor);
        floor.map_or(0.0, |normal| speed * normal.x / normal.y)
    }

    /// Keeps the upward speed that `ramp` gave a runner, if the floor has now fallen away from it.
    #[inline]
    pub(super) fn launch_off(&mut self, ramp: Option<Vec2>) {
        let Some(least) = self.settings.ramp_launch else { return };
        let (before, now) = (self.climb_rate(ramp), self.climb_rate(self.floor_normal()));
        if self.state.stance == Stance::Grounded && before > 0.0 && before - now >= least {
            self.state.velocity.x *= self.level_share(ramp);
            (self.state.stance, self.state.velocity.y) = (Stance::Airborne, -before);
            self.state.timers.launch_grace =
                self.settings.ticks(self.settings.coyote_time).saturating_add(1);
            self.report.launched = true;
        }
    }
}
