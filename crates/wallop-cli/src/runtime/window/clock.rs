//! Turns frames of any length into fixed ticks.

use std::time::Duration;

use crate::runtime::game::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// After a longer stall the game pauses, rather than racing on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub(super) struct Clock {
    since_tick: Duration,
}

impl Clock {
    /// How many ticks fall within the next `frame` of time.
    pub(super) fn advance(&mut self, frame: Duration) -> u32 {
        self.since_tick += frame.min(LONGEST_FRAME);
        let ticks = (self.since_tick.as_nanos() / TICK.as_nanos()) as u32;
        self.since_tick -= TICK * ticks;
        ticks
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub(super) fn blend(&self) -> f32 {
        self.since_tick.div_duration_f32(TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shown_time_keeps_pace_at_any_frame_rate() {
        for rate in [7, 30, 60, 75, 144, 1000] {
            let (mut clock, mut ticks) = (Clock::default(), 0);
            for frame in 1..=rate {
                ticks += clock.advance(Duration::from_secs(1) / rate);
                let expected = 60.0 * frame as f32 / rate as f32;
                assert!((ticks as f32 + clock.blend() - expected).abs() < 1e-3, "at {rate} Hz");
            }
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert_eq!(Clock::default().advance(Duration::from_secs(60)), 15);
    }
}
