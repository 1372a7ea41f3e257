//! What a tick of shots came to.

use alloc::vec::Vec;

use crate::{Collider, Vec2};

/// What [`Shots::resolve`](super::Shots::resolve) found. Keep one and pass it in every tick.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShotReport {
    /// In order of `t`, then of shot, and for one shot in the order met.
    pub hits: Vec<ShotHit>,
    /// In order of shot, then of target.
    pub grazes: Vec<Graze>,
}

impl ShotReport {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Clone for ShotReport {
    fn clone(&self) -> Self {
        Self { hits: self.hits.clone(), grazes: self.grazes.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.hits.clone_from(&source.hits);
        self.grazes.clone_from(&source.grazes);
    }
}

/// A shot that met a target or the scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotHit {
    /// The shot's index.
    pub shot: usize,
    /// What it met.
    pub struck: Struck,
    /// How much of the tick had passed.
    pub t: f32,
    /// Where the two touch then.
    pub point: Vec2,
    /// The outward normal of what it met, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// Whether the two overlapped from the start. Then `t` is 0.
    pub inside: bool,
    /// Whether this is the end of the shot. Only one that pierces can fly on.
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

/// A shot that came within a target's margin in this tick, and has not hit it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
