//! Random numbers and shapes that no other crate's version can change.

use serde::{Deserialize, Serialize};
use wallop::{Checksum, Error, Mask, Pose, Rect, Shape, Vec2};

/// A seeded source of chance.
#[derive(Debug, Serialize, Deserialize)]
pub struct Dice {
    seed: u64,
    rolls: u64,
}

wallop::snapshot!(Dice: seed, rolls);

impl Dice {
    /// The same seed gives the same rolls.
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0 }
    }

    /// A whole number from 0 up to but not `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.rolls += 1;
        (self.checksum() % count as u64) as usize
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(10_000) as f32 / 10_000.0
    }

    pub(crate) fn vector(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub(crate) fn inside(&mut self, Rect { x, y, w, h }: Rect) -> Vec2 {
        Vec2::new(self.between(x, x + w), self.between(y, y + h))
    }

    pub(crate) fn pose(&mut self, at: Vec2) -> Pose {
        let scale = [self.pick(&[1.0, -1.0, 1.3]), self.pick(&[1.0, 1.0, 0.7])];
        let any = self.between(-7.0, 7.0);
        let turn = self.pick(&[0.0, std::f32::consts::FRAC_PI_2, any, any]);
        Pose::new().pivot(self.vector(3.0)).scale(scale).turn(turn).at(at)
    }

    /// Of any kind, and some 20 px across, near `at`.
    pub(crate) fn shape(&mut self, at: Vec2) -> Result<Shape, Error> {
        let size = [self.between(6.0, 28.0), self.between(6.0, 28.0)];
        let corners =
            [0.0, 1.2, 2.5, 3.7, 5.0].map(|it| at + Vec2::from_angle(it) * self.between(4.0, 18.0));
        match self.below(8) {
            0 => Shape::rect(Rect::centered(at, size)),
            1 => Shape::circle(at, size[0] / 2.0),
            2 => Shape::capsule(corners[0], corners[2], size[0] / 4.0),
            3 => Shape::ellipse(Rect::centered(at, size)),
            4 => Shape::polygon(corners),
            5 => Shape::chain(corners),
            6 => Shape::compound([Shape::circle(at, 5.0)?, Shape::polygon(corners)?]),
            _ if at == Vec2::ZERO => self.blob().map(Shape::mask),
            _ => Shape::polygon([0, 2, 4, 1, 3].map(|index| corners[index])),
        }
    }

    pub(crate) fn blob(&mut self) -> Result<Mask, Error> {
        let mut mask = Mask::from_fn(20, 20, |x, y| x.abs_diff(10) + y.abs_diff(10) < 11)?;
        mask.carve(Shape::circle(self.inside(Rect::new(0.0, 0.0, 20.0, 20.0)), 4.0)?);
        Ok(mask)
    }
}
