//! Recorded key presses.

use alloc::sync::Arc;

use wallop::{Checksum, Input};

/// What a player with a keyboard holds in one tick. Each axis is -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub(crate) x: i8,
    pub(crate) y: i8,
    pub(crate) jump: bool,
    pub(crate) dash: bool,
    pub(crate) grab: bool,
}

impl Keys {
    pub(crate) const NONE: Self = Self::arrows(0, 0);

    pub(crate) const fn arrows(x: i8, y: i8) -> Self {
        Self { x, y, jump: false, dash: false, grab: false }
    }

    pub(crate) const fn jumping(x: i8) -> Self {
        Self { jump: true, ..Self::arrows(x, 0) }
    }

    pub(crate) fn input(self) -> Input {
        Input::default()
            .x(self.x.into())
            .y(self.y.into())
            .jump(self.jump)
            .dash(self.dash)
            .grab(self.grab)
    }
}

impl Checksum for Keys {
    fn checksum(&self) -> u64 {
        (self.x, self.y, self.jump, self.dash, self.grab).checksum()
    }
}

/// Key presses that take a character from one footing to another: a jump, a fall, a dash, or the
/// step onto a ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stunt {
    /// Each is held for so many ticks.
    pub(crate) runs: Arc<[(Keys, u32)]>,
    /// Held from then until the character has a footing, for at least a tick.
    pub(crate) last: Keys,
}

impl Stunt {
    pub(crate) fn timed_ticks(&self) -> u32 {
        self.runs.iter().map(|run| run.1).sum()
    }

    pub(crate) fn keys(&self, mut tick: u32) -> Keys {
        for &(keys, ticks) in self.runs.iter() {
            if tick < ticks {
                return keys;
            }
            tick -= ticks;
        }
        self.last
    }
}

impl Checksum for Stunt {
    fn checksum(&self) -> u64 {
        (&self.runs[..], self.last).checksum()
    }
}
