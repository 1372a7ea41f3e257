//! Random numbers at the scale of one scene.

use crate::scene::{P, p};

pub(crate) struct Dice {
    rng: fastrand::Rng,
    /// Most lengths are multiples of this. A coarse grid makes ties and corner hits common.
    pub(crate) grid: i64,
    /// The scene reaches about this far from the origin.
    pub(crate) span: i64,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        let mut dice = Self { rng: fastrand::Rng::with_seed(seed), grid: 1, span: 1 };
        // In scenes a few dozen units wide, rounding decides nearly everything.
        let scales = [(1, 24), (1, 100), (3, 24), (1, 20_000), (64, 200), (256, 24), (1024, 16)];
        let (grid, lines) = dice.pick(&scales);
        (dice.grid, dice.span) = (grid, grid * lines);
        dice
    }

    /// From `low` to `high` inclusive.
    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        self.rng.i64(low..=high)
    }

    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.rng.u32(..len as u32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.rng.shuffle(items);
    }

    pub(crate) fn sign(&mut self) -> i64 {
        self.pick(&[-1, 1])
    }

    /// On the grid, and at most `reach` either way.
    pub(crate) fn offset(&mut self, reach: i64) -> i64 {
        let lines = (reach / self.grid).max(1);
        self.between(-lines, lines) * self.grid
    }

    /// On the grid, above zero, and at most `most`.
    pub(crate) fn length(&mut self, most: i64) -> i64 {
        self.between(1, (most / self.grid).max(1)) * self.grid
    }

    pub(crate) fn vector(&mut self, reach: i64) -> P {
        p(self.offset(reach), self.offset(reach))
    }

    pub(crate) fn point(&mut self) -> P {
        self.vector(self.span)
    }

    /// From one unit to several times the width of the scene.
    pub(crate) fn speed(&mut self) -> i64 {
        match self.between(0, 9) {
            0 => self.between(1, 3),
            1 | 2 => self.between(1, self.span / 4),
            3..=6 => self.length(self.span / 4),
            7 | 8 => self.length(self.span * 2),
            _ => self.length(self.span * 12),
        }
    }

    /// Often level, upright or diagonal, and more often down than up.
    pub(crate) fn motion(&mut self) -> P {
        let (x, y) = (self.speed() * self.sign(), self.speed() * self.pick(&[-1, 1, 1]));
        self.pick(&[p(x, 0), p(0, y), p(x, x.abs() * y.signum()), p(x, y), p(x, y), p(x, y)])
    }
}
