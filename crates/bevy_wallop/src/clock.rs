//! How long a tick is.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};

/// Where the length of a tick comes from.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// The timestep of `Time<Fixed>`.
    Fixed,
    /// The delta of `Time`, which a rollback plugin sets for its own schedule.
    Delta,
    TicksPerSecond(f32),
}

#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    pace: Res<'w, Pace>,
    time: Res<'w, Time>,
    fixed: Res<'w, Time<Fixed>>,
}

impl Clock<'_> {
    /// Ticks a second.
    pub(crate) fn rate(&self) -> f32 {
        match *self.pace {
            Pace::Fixed => self.fixed.timestep().as_secs_f64().recip() as f32,
            // A sixtieth of a second is no whole number of nanoseconds, so the delta wavers.
            Pace::Delta => ((1024.0 / self.time.delta_secs_f64()).round() / 1024.0) as f32,
            Pace::TicksPerSecond(rate) => rate,
        }
    }

    pub(crate) fn seconds(&self) -> f32 {
        match *self.pace {
            Pace::Fixed => self.fixed.timestep().as_secs_f32(),
            _ => self.rate().recip(),
        }
    }
}

/// No tick passes in no time.
pub(crate) fn is_ticking(clock: Clock) -> bool {
    clock.rate().is_finite() && clock.rate() > 0.0
}
