//! A picture, and the cheaper stand-ins that the library makes from it.

use std::sync::LazyLock;

use wallop::{Error, Mask, Pose, Probes, Shape, Vec2};

use crate::runtime::Sheet;

pub(super) static SHEET: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new(include_str!("../../../art/ghost.txt")));

/// Both are coarse enough for a player to catch them out.
const OUTLINE_TOLERANCE: f32 = 1.5;
const PROBES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) pixels: Mask,
    pub(super) outline: Shape,
    pub(super) probes: Probes,
    pivot: Vec2,
}

impl Body {
    pub(super) fn new(pixels: Mask, pivot: Vec2) -> Result<Self, Error> {
        let outline = Shape::outline_of(&pixels, OUTLINE_TOLERANCE)?;
        Ok(Self { outline, probes: pixels.probes(PROBES), pixels, pivot })
    }

    pub(super) fn ghost() -> Result<Self, Error> {
        let sprite = SHEET.still("ghost");
        Self::new(sprite.mask()?, sprite.size() / 2.0)
    }

    pub(super) fn at(&self, at: Vec2) -> Placed<'_> {
        Placed { body: self, pose: Pose::new().pivot(self.pivot).at(at) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'a> {
    pub(super) body: &'a Body,
    pub(super) pose: Pose,
}
