//! What a tick of shots came to.

use alloc::vec::Vec;

use crate::math::{Units, Vec2};
use crate::store::Collider;

/// What [`Shots::resolve`](super::Shots::resolve) found. Keep one and pass it in every tick.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShotReport {
    /// In order of `t`, then of shot, and for one shot in the order met.
    pub hits: Vec<ShotHit>,
    /// In order of shot, then of target.
    pub grazes: Vec<Graze>,
    /// In order of shot.
    pub ricochets: Vec<Ricochet>,
}

impl ShotReport {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Clone for ShotReport {
    fn clone(&self) -> Self {
        let Self { hits, grazes, ricochets } = self;
        Self { hits: hits.clone(), grazes: grazes.clone(), ricochets: ricochets.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.hits.clone_from(&source.hits);
        self.grazes.clone_from(&source.grazes);
        self.ricochets.clone_from(&source.ricochets);
    }
}

/// A shot that met a target or the scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "bullet_hit")]
pub struct ShotHit {
    /// The shot's index.
    pub shot: usize,
    /// What it met.
    pub struck: Struck,
    /// The time of impact, as a share of the tick. `at + by * t` is never inside a wall or a still
    /// target, so `t` is slightly early if that sum would round into the surface.
    pub t: f32,
    /// Where the two touch then.
    pub point: Vec2,
    /// The outward normal of what it met, of length 1. When `inside` is true it leads out.
    pub normal: Vec2,
    /// The last position of the bullet's centre before the hit, in exact units. When `inside` is
    /// true, it is a position just outside. Against a moving platform, it is beside the surface at
    /// the end of the tick.
    pub free: Units,
    /// Whether the two overlapped from the start. Then `t` is 0.
    pub inside: bool,
    /// Whether this is the end of the shot. Only one that pierces or bounces can fly on.
    pub spent: bool,
    /// Whether this hit killed the target, by using up what it [takes](super::Target::takes).
    pub filled: bool,
}

/// What a shot met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Struck {
    /// A target, which takes what the shot deals.
    Target {
        /// The target's index.
        target: usize,
        /// Which of its shapes, in the order in which they were given.
        part: u32,
    },
    /// A target's shield. The shot is spent, and deals nothing.
    Guarded {
        /// The target's index.
        target: usize,
        /// Which of its shapes the shield is.
        part: u32,
    },
    /// A body or a tile of the world.
    Scenery(Collider),
}

/// A shot that [bounced](super::Shot::bounces) in this tick, and flies on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "bounce")]
pub struct Ricochet {
    /// The shot's index.
    pub shot: usize,
    /// How many times it bounced.
    pub bounces: u32,
    /// Where its centre is at the end of the tick. Use it instead of advancing the bullet by its
    /// motion.
    pub at: Vec2,
    /// Its new motion per tick: the same speed in the new direction, unless the surface moved.
    pub by: Vec2,
    pub(super) end: Units,
}

impl Ricochet {
    /// [`at`](Self::at) in exact lattice units.
    pub fn end(&self) -> Units {
        self.end
    }
}

/// A shot that came within a target's margin in this tick, and has not hit it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "near_miss")]
pub struct Graze {
    /// The shot's index.
    pub shot: usize,
    /// The target's index.
    pub target: usize,
    /// How much of the tick had passed when it came that near. 0 if it already was.
    pub t: f32,
    /// Whether this shot has never grazed this target before.
    pub first: bool,
}
