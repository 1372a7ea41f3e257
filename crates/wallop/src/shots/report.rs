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
    /// How much of the tick had passed. `at + by * t` is clear of the scenery, and of a target that
    /// stands still, so `t` is a little early where that would round into the surface.
    pub t: f32,
    /// Where the two touch then.
    pub point: Vec2,
    /// The outward normal of what it met, of length 1. When `inside` is true it leads out.
    pub normal: Vec2,
    /// The last free place of the shot's centre, exactly. When `inside` is true it is a place just
    /// outside. Against scenery that moves, it is beside the surface as that ends the tick.
    pub free: Units,
    /// Whether the two overlapped from the start. Then `t` is 0.
    pub inside: bool,
    /// Whether this is the end of the shot. Only one that pierces or bounces can fly on.
    pub spent: bool,
    /// Whether this is the hit that gave the target its fill.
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
    /// Where its centre is at the end of the tick. This takes the place of `at + by`.
    pub at: Vec2,
    /// Its motion over a whole tick from now on: the same speed in the new direction, unless the
    /// surface moved.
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
