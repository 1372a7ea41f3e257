//! Levels and projects as assets.

use std::sync::Arc;

use bevy_asset::{Asset, Handle};
use bevy_math::{Rect, Vec2};
use bevy_reflect::TypePath;
use wallop::Bounds;
use wallop_import::{Error, Level, LevelInfo};

use crate::shape::flip;

/// A map, or the first level of a project that loads. Each level also has its name as a label, as in
/// `game.ldtk#Cave`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub Level);

/// The levels of an LDtk project or a Tiled world. A single map is a project of one level.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ProjectAsset {
    pub(super) levels: Vec<ProjectLevel>,
}

/// One level of a [`ProjectAsset`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProjectLevel {
    /// Its name. If an earlier level has that, it is `World/Level`, or else `Level/index`.
    pub label: String,
    /// What the project says of it, with y down.
    pub info: LevelInfo,
    /// Where it lies in the project, with y up. Only a level that did not load may have none.
    pub bounds: Option<Rect>,
    /// The level, or why it did not load.
    pub handle: Result<Handle<LevelAsset>, Arc<Error>>,
}

pub(super) fn to_rect(bounds: Bounds) -> Rect {
    let corner = Vec2::from(bounds.corner());
    Rect::from_corners(flip(corner), flip(corner + Vec2::from(bounds.size())))
}

impl ProjectLevel {
    pub(super) fn new(
        label: String,
        info: LevelInfo,
        bounds: Option<Bounds>,
        handle: Result<Handle<LevelAsset>, Arc<Error>>,
    ) -> Self {
        Self { label, info, bounds: bounds.map(to_rect), handle }
    }

    /// Worlds overlap each other, and so do the storeys of one.
    pub(super) fn shares_plane_with(&self, other: &Self) -> bool {
        self.info.world == other.info.world && self.info.depth == other.info.depth
    }

    fn touches(&self, other: &Self) -> bool {
        let meets = |(a, b): (Rect, Rect)| a.min.cmple(b.max).all() && b.min.cmple(a.max).all();
        self.label != other.label
            && self.shares_plane_with(other)
            && self.bounds.zip(other.bounds).is_some_and(meets)
    }
}

impl ProjectAsset {
    /// Its levels, in the order of the file.
    pub fn levels(&self) -> &[ProjectLevel] {
        &self.levels
    }

    /// The level with this [label](ProjectLevel::label).
    pub fn get(&self, label: &str) -> Option<&ProjectLevel> {
        self.levels.iter().find(|it| it.label == label)
    }

    /// The levels that share a side or a corner with this one or overlap it, and those that LDtk says
    /// are above or below it.
    pub fn neighbours<'a>(
        &'a self,
        level: &'a ProjectLevel,
    ) -> impl Iterator<Item = &'a ProjectLevel> {
        let is_listed = |index| level.info.neighbours.iter().any(|it| it.level == index);
        let levels = self.levels.iter().enumerate();
        levels
            .filter(move |&(index, other)| is_listed(index) || level.touches(other))
            .map(|it| it.1)
    }
}
