//! What a slope does to a run: its speed along the surface, and a launch off the top.

use super::state::Stance;
use super::tick::Tick;
use crate::step::Floor;

impl Tick<'_> {
    /// How much of its speed goes sideways.
    #[inline]
    pub(super) fn level_share(&self, floor: Option<Floor>) -> f32 {
        let floor = floor.filter(|_| self.settings.constant_slope_speed);
        floor.map_or(1.0, |floor| -floor.normal.y)
    }

    /// How fast running along `floor` takes it upward.
    fn climb_rate(&self, floor: Option<Floor>) -> f32 {
        let speed = (self.state.velocity.x + self.state.drift) * self.level_share(floor);
        floor.map_or(0.0, |floor| speed * floor.normal.x / floor.normal.y)
    }

    /// Keeps the upward speed that `ramp` gave a runner, if the floor has now fallen away from it.
    #[inline]
    pub(super) fn launch_off(&mut self, ramp: Option<Floor>) {
        let Some(least) = self.settings.ramp_launch else { return };
        let (before, now) = (self.climb_rate(ramp), self.climb_rate(self.report.moved.floor));
        if self.state.stance == Stance::Grounded && before > 0.0 && before - now >= least {
            self.state.velocity.x *= self.level_share(ramp);
            (self.state.stance, self.state.velocity.y) = (Stance::Airborne, -before);
            self.state.timers.launch_grace =
                self.settings.ticks(self.settings.coyote_time).saturating_add(1);
            self.report.launched = true;
        }
    }
}
