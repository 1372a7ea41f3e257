//! Hits that the narrow phase has found, and that have yet to take effect.

use core::num::NonZeroU32;

use crate::math::{Given, Units, Vec2};

/// A hit that is yet to take effect. A plain shot has only its first. One that pierces or bounces
/// has all of its own in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingHit {
    pub(super) t: f32,
    pub(super) shot: u32,
    pub(super) what: HitKind,
    /// Scenery is `u32::MAX`.
    pub(super) target: u32,
    /// For scenery, its place in the list of walls.
    pub(super) part: u32,
    pub(super) point: Vec2,
    pub(super) normal: Vec2,
    pub(super) free: FreePlace,
    pub(super) inside: bool,
    /// How many more targets the shot can hit, if it is one that is remembered.
    pub(super) left: Option<NonZeroU32>,
    pub(super) behind: Behind,
    pub(super) fate: Fate,
}

/// A shot's last free place, if a fast path has found it. It is kept as the way from the point of
/// the hit, which takes half the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FreePlace([i16; 2]);

impl FreePlace {
    pub(super) const UNKNOWN: Self = Self([i16::MIN; 2]);

    #[inline(always)]
    pub(super) fn new(free: Units, point: Vec2) -> Self {
        let way = free - Given::Pixels(point).unrounded().rounded();
        if way.reach() <= i16::MAX.into() {
            Self([way.x as i16, way.y as i16])
        } else {
            Self::UNKNOWN
        }
    }

    #[inline(always)]
    pub(super) fn get(self, point: Vec2) -> Option<Units> {
        let way = Units::new(self.0[0].into(), self.0[1].into());
        (self != Self::UNKNOWN).then(|| Given::Pixels(point).unrounded().rounded() + way)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HitKind {
    /// A target that takes any number of hits.
    Target,
    /// A target that may die: it takes only so much.
    Killable,
    Shield,
    Scenery,
    /// Scenery that the shot bounces off.
    Bounce,
}

/// What a shot that flies on comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Behind {
    Nothing,
    /// The next hit in the list.
    Listed,
    /// Something that has to be looked for again. Listing it would take room for every target
    /// behind every shot.
    Unlisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Unresolved,
    Pierced,
    Spent,
}

/// A graze, unless an earlier hit rules it out.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearMiss {
    pub(super) shot: u32,
    pub(super) target: u32,
    pub(super) t: f32,
}
