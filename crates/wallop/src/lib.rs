//! Exact, fast and deterministic collision for 2D action games.
//!
//! **New here? Start with the [manual]**: its [tutorial](manual::tutorial),
//! [recipes](manual::recipes) and [glossary](manual::glossary).
//!
//! A [`World`] holds [bodies](Body) and [tile layers](TileLayer). An *actor* is a kinematic box or
//! circle that [moves and slides](World::move_by) through it: flush against walls, steady on
//! slopes, and with no tunnelling at any speed. Gravity, jumps and the clock stay in your game.
//!
//! ```
//! use wallop::{Body, Cell, Event, Part, Rect, TileLayer, World};
//!
//! let mut ground = TileLayer::new([0.0, 0.0], [16.0, 16.0])?;
//! let rock = ground.define([Part::solid()])?;
//! ground.set_row(Cell::new(0, 10), &[Some(rock); 20])?;
//!
//! let mut world = World::new();
//! world.add_layer(ground);
//! world.add(Body::trigger(Rect::new(60.0, 150.0, 8.0, 8.0)).tag(100))?;
//! let hero = world.add(Body::actor(Rect::new(8.0, 100.0, 12.0, 16.0)))?;
//!
//! let (mut fall, mut score) = (0.0, 0);
//! for _tick in 0..60 {
//!     let moved = world.move_by(hero, [1.5, fall])?;
//!     fall = if moved.touching.floor() { 0.0 } else { fall + 0.5 };
//!     while let Some(event) = world.next_event() {
//!         if let Event::Enter(coin) = event {
//!             score += coin.trigger.tag;
//!         }
//!     }
//! }
//! assert_eq!((world.bounds(hero)?.feet().y, score), (160.0, 100));
//! # Ok::<(), wallop::Error>(())
//! ```
//!
//! Lengths are in pixels, and `y` points down. Positions are fixed-point, on a lattice of 1/256 px,
//! so a scene gives the same bits wherever it is. See [`Units`].
//!
//! | For | Start at |
//! | --- | --- |
//! | A character controller | [`Platformer`] |
//! | One-way platforms and moving platforms | [`Body::plank`], [`World::shift`] |
//! | Raycasts and shape casts | [`World::ray`], [`World::sweep`] |
//! | Hitboxes and hurtboxes | [`Arena`] |
//! | Bullets, and hordes of enemies | [`Shots`], [`Horde`] |
//! | Two shapes, with no world | [`overlap`], [`contact`], [`sweep`] |
//! | Rollback | [`snapshot!`], [`Checksum`] |
//!
//! # Features
//!
//! - `std` (default): links the standard library. Without it the crate needs only `alloc`.
//! - `simd` (default): culls batches with the processor's vectors, which `std` chooses at run time.
//!   The results are the same without it.
//! - `rayon`: runs a [`Horde`], [`World::move_all`] and `Shots::par_resolve` on the threads of the current rayon pool. The results are the same.
//! - `serde`: saves and loads all state, with a format version. Loading checks what it reads.
//! - `mint`: [`Vec2`] converts to and from mint's `Vector2` and `Point2`.
//! - `glam`: [`Vec2`] converts to and from glam's, so every call takes one. It turns on `glam027`
//!   (macroquad's version), `glam030`, `glam032` (Bevy 0.19's), `glam033` and `glam034`. Name just
//!   one of those to build less. They need `std`.
//! - `bevy_reflect019`: Bevy 0.19's `Reflect` for settings and input. `bevy_wallop` turns it on.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod checksum;
mod combat;
mod controllers;
mod crowd;
mod error;
#[cfg(test)]
mod fast_path_tests;
#[cfg(test)]
mod fast_paths;
mod format;
mod geometry;
mod groups;
mod handles;
mod height;
mod horde;
mod kinds;
pub mod manual;
mod math;
mod mover;
mod query;
#[cfg(feature = "bevy_reflect019")]
mod reflect;
mod settings;
mod shots;
mod snapshot;
mod spatial;
mod step;
mod store;
mod visibility;
mod world;

pub use checksum::Checksum;
pub use combat::{
    Arena, Attack, Blow, BoxPart, BoxRole, Boxes, Clip, ClipFrame, Clips, Fighter, FighterState,
    FrameTime, Outcome, Perspective, Playhead, Press, Turning, Victim,
};
pub use controllers::{
    Dash, Finger, FingerPhase, Input, Jump, LedgeGrab, Loose, LooseReport, LooseSettings, Pace,
    Platformer, PlatformerReport, PlatformerSettings, PlatformerState, Stance, Swim, TouchControls,
    Traction, WallClimb, WallJump,
};
pub use crowd::{Crowd, Meeting};
pub use error::{Error, ItemError, ItemList};
pub use geometry::{AsPosed, Figure, Island, Mask, Pose, Posed, Shape, Surface, ToShape, View};
pub use groups::{Groups, Role};
pub use handles::{AttackId, BodyId, FighterId, LayerId};
pub use height::Span;
pub use horde::{Horde, HordeMember, HordeMove, HordeReport, HordeSettings};
pub use kinds::{Kind, Kinds};
pub use math::{
    Anchor, Bounds, Direction, Directions, MAX_COORDINATE, Rect, ToBounds, ToUnits,
    UNITS_PER_PIXEL, Units, Vec2,
};
pub use mover::{ActorSettings, Touching};
pub use query::{
    Closest, Impact, Intersection, Penetration, Probes, closest, contact, contains, distance,
    intersection, overlap, overlap_inclusive, ray, sweep,
};
pub use shots::{Graze, Ricochet, Shot, ShotHit, ShotReport, Shots, Struck, Target};
pub use spatial::BroadPhase;
pub use step::{
    Contact, Contacts, Crush, Event, Floor, Footing, Move, Moved, MovedHeight, Overlap, Shift,
};
pub use store::{
    Body, Carried, Cell, Collider, Filter, Hit, Mismatch, Part, Thing, Tile, TileLayer,
};
pub use visibility::{Proximity, RopeCorner, Sight};
pub use world::{ActorMut, World};
