//! One try at a stage: the ghost is pulled about, is zapped, digs and frees wisps.

use wallop::{Checksum, Error, Mask, Shape, Vec2, sweep};

use super::body::Body;
use super::hit_test::{HitTest, Verdicts, earliest};
use super::stages::{FIELD, Stage};
use crate::runtime::{RectExt, at_most};

/// The ticks that a ghost lasts on a zapper.
pub(super) const FULL_GLOW: u32 = 66;
const TICKS_TO_REGAIN_GLOW: u32 = 5;
/// Pixels a tick on a zapper: too few to cross one before the glow is gone.
const SNARED_SPEED: f32 = 0.22;
/// A zapper takes up all but this much of a pull, so that it is quick to reverse.
const SNARED_PULL: f32 = 2.0;
/// A sweep stops at the very edge, and the ghost is to end up on the zapper.
const SINKING: f32 = 0.5;
const BITE_RADIUS: f32 = 6.0;
const TICKS_PER_BITE: u32 = 4;
/// From the ghost's centre to the edge of the field.
const MARGIN: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    /// The ghost has just come onto a zapper.
    Zap,
    Bite(Vec2),
    Wisp(Vec2),
    Door,
}

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) ghost: Body,
    pub(super) at: Vec2,
    /// The way that it has been dragged and has yet to go.
    pub(super) pull: Vec2,
    pub(super) glow: u32,
    pub(super) is_zapped: bool,
    pub(super) verdicts: Verdicts,
    pub(super) walls: Mask,
    /// Those that are still to be freed.
    pub(super) wisps: [Option<Vec2>; 3],
    pub(super) freed: usize,
    pub(super) ticks: u32,
    /// Of the last tick.
    pub(super) happenings: Vec<Happening>,
    /// How near a wisp or the door must be.
    reach: Shape,
    bite: Shape,
}

impl Checksum for Scene {
    fn checksum(&self) -> u64 {
        let Self { at, pull, glow, is_zapped, walls, wisps, ticks, .. } = self;
        (at, pull, glow, is_zapped, walls, wisps, ticks).checksum()
    }
}

impl Scene {
    pub(super) fn new(stage: &Stage) -> Result<Self, Error> {
        Ok(Self {
            ghost: Body::ghost()?,
            at: stage.start,
            pull: Vec2::ZERO,
            glow: FULL_GLOW,
            is_zapped: false,
            verdicts: Verdicts::default(),
            walls: stage.walls.clone(),
            wisps: stage.wisps.map(|at| Some(at.into())),
            freed: 0,
            ticks: 0,
            happenings: Vec::new(),
            reach: Shape::circle(Vec2::ZERO, 4.0)?,
            bite: Shape::circle(Vec2::ZERO, BITE_RADIUS)?,
        })
    }

    pub(super) fn tick(&mut self, stage: &Stage, test: HitTest, drag: Vec2) -> Result<(), Error> {
        self.happenings.clear();
        self.ticks += 1;
        self.pull = FIELD.padded(-MARGIN).nearest(self.at + self.pull + drag) - self.at;
        let by = if self.is_zapped { at_most(self.pull, SNARED_SPEED) } else { self.pull };
        let by = self.up_to_zapper(stage, test, by)?;
        let by = self.dig(by)?;
        self.gather(stage, by)?;
        (self.at, self.pull) = (self.at + by, self.pull - by);

        self.judge(stage, test)?;
        if self.is_zapped {
            (self.glow, self.pull) = (self.glow.saturating_sub(1), at_most(self.pull, SNARED_PULL));
        } else if self.ticks.is_multiple_of(TICKS_TO_REGAIN_GLOW) {
            self.glow = FULL_GLOW.min(self.glow + 1);
        }
        Ok(())
    }

    /// Asks every test about the ghost where it is, and obeys `test`.
    pub(super) fn judge(&mut self, stage: &Stage, test: HitTest) -> Result<(), Error> {
        self.verdicts = Verdicts::default();
        for zapper in &stage.zappers {
            self.verdicts.add(self.ghost.at(self.at), zapper.placed(self.ticks as f32))?;
        }
        let was_zapped = std::mem::replace(&mut self.is_zapped, self.verdicts.spot(test).is_some());
        if self.is_zapped && !was_zapped {
            self.happenings.push(Happening::Zap);
        }
        Ok(())
    }

    /// Cuts a move short at the first zapper on its way, however long it is.
    fn up_to_zapper(&self, stage: &Stage, test: HitTest, by: Vec2) -> Result<Vec2, Error> {
        let ghost = self.ghost.at(self.at);
        let hits =
            stage.zappers.iter().map(|it| test.sweep(ghost, by, it.placed(self.ticks as f32)));
        Ok(earliest(hits)?.map_or(by, |hit| at_most(by, by.length() * hit.t + SINKING)))
    }

    /// Cuts a move short at a wall, and takes a bite out of that.
    fn dig(&mut self, by: Vec2) -> Result<Vec2, Error> {
        let ghost = HitTest::Pixels.shape(self.ghost.at(self.at))?;
        let Some(hit) = sweep(ghost, by, &self.walls)? else { return Ok(by) };
        if self.ticks.is_multiple_of(TICKS_PER_BITE) {
            self.walls.carve(self.bite.at(hit.point)?);
            self.happenings.push(Happening::Bite(hit.point));
        }
        // A little short, or rounding could leave it in the wall.
        Ok(by.normalized() * libm::fdimf(by.length() * hit.t, 0.05))
    }

    fn gather(&mut self, stage: &Stage, by: Vec2) -> Result<(), Error> {
        let ghost = HitTest::Pixels.shape(self.ghost.at(self.at))?;
        let passes = |at: Vec2| Ok::<_, Error>(sweep(ghost, by, self.reach.at(at)?)?.is_some());
        for wisp in &mut self.wisps {
            if let Some(at) = *wisp
                && passes(at)?
            {
                (*wisp, self.freed) = (None, self.freed + 1);
                self.happenings.push(Happening::Wisp(at));
            }
        }
        if passes(stage.door)? {
            self.happenings.push(Happening::Door);
        }
        Ok(())
    }
}
