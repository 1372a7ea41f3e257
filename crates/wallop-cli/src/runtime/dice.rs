//! Chance that a replay can count on: the same on every machine, and in every release.

use wallop::Checksum;

#[derive(Debug, Default)]
pub(crate) struct Dice {
    rolls: u64,
}

wallop::snapshot!(Dice: rolls);

impl Dice {
    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u64 = 1 << 24;
        self.rolls += 1;
        low + (high - low) * ([self.rolls, 0].checksum() % STEPS) as f32 / STEPS as f32
    }
}
