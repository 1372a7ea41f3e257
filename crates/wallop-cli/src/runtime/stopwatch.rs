//! Time that can be read in a browser too, where `Instant::now` panics.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { started: now() }
    }

    pub(crate) fn elapsed(self) -> Duration {
        now().saturating_sub(self.started)
    }

    /// The time that has elapsed. It starts again with none lost.
    pub(crate) fn lap(&mut self) -> Duration {
        let lap = self.elapsed();
        self.started += lap;
        lap
    }
}

fn now() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    if cfg!(target_family = "wasm") {
        // The page answers this from its steady clock. Elsewhere it is the time of day.
        Duration::from_secs_f64(macroquad::miniquad::date::now())
    } else {
        ORIGIN.elapsed()
    }
}
