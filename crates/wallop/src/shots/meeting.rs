//! What the gathering hands to the dealing.

use core::num::NonZeroU32;

use crate::Vec2;

/// A hit that is yet to be dealt. A plain shot has only its first. One that pierces has all of
/// its own in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub(super) t: f32,
    pub(super) shot: u32,
    pub(super) what: What,
    /// These five say nothing of terrain.
    pub(super) target: u32,
    pub(super) part: u32,
    pub(super) point: Vec2,
    pub(super) normal: Vec2,
    pub(super) inside: bool,
    /// How many more targets the shot can hit, if it is one that is remembered.
    pub(super) left: Option<NonZeroU32>,
    pub(super) behind: Behind,
    pub(super) fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    /// A target that takes any number of hits.
    Target,
    /// A target that may have its fill.
    Fillable,
    Shield,
    Terrain,
}

/// What a shot that flies on comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Behind {
    Nothing,
    /// The next meeting in the list.
    Listed,
    /// Something that has to be looked for again. Listing it would take room for every target
    /// behind every shot.
    Unlisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Undealt,
    Pierced,
    Spent,
}

/// A graze, unless the dealing rules it out.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearMiss {
    pub(super) shot: u32,
    pub(super) target: u32,
    pub(super) t: f32,
}
