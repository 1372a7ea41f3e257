//! [Wallop](wallop) for Bevy: exact platformer movement, bullets and hitboxes, with y up.
//!
//! Its guide is [in Wallop's manual](wallop::manual::bevy).
//!
//! ```
//! # use {bevy_app::App, bevy_math::prelude::*, bevy_transform::prelude::*};
//! use bevy_wallop::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins(WallopPlugin::default());
//! let world = app.world_mut();
//! world.spawn((Body::solid(Rectangle::new(320.0, 16.0)), Transform::from_xyz(0.0, -64.0, 0.0)));
//! world.spawn((Body::actor(Rectangle::new(12.0, 16.0)), Controller::default()));
//! ```
//!
//! Each tick runs in `FixedUpdate` or a schedule of your choice, as the [`WallopSystems`]. Lengths are pixels and speeds are
//! pixels a second. Whatever this crate defines has y up. Whatever comes from [`wallop`] itself has
//! y down, as in a map or a picture, and appears the same way up on the screen.
//!
//! # Features
//!
//! - `levels` (default): Tiled maps and LDtk levels as assets and entities, with `LevelPlugin`.
//! - `clips` (default): Aseprite files and clip files as assets, with `ClipsPlugin`.
//! - `art`: draws levels, with `LevelArtPlugin`.
//! - `nav`: enemies that find their way, with `Chaser`.
//! - `ggrs`: rolls back with `bevy_ggrs`, with `WallopGgrsPlugin`.
//! - `gizmos`: draws what collides, with `WallopGizmosPlugin`.
//! - `window`: only for the `playground` example.

#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "queries")]

#[cfg(feature = "art")]
mod art;
#[cfg(any(feature = "levels", feature = "clips"))]
mod asset_files;
mod body;
mod bullet;
#[cfg(feature = "nav")]
mod chase;
#[cfg(feature = "clips")]
mod clips;
mod clock;
mod controller;
mod fighter;
mod frame;
#[cfg(feature = "ggrs")]
mod ggrs;
#[cfg(feature = "gizmos")]
mod gizmos;
mod horde;
#[cfg(feature = "levels")]
mod level;
mod messages;
mod motion;
#[cfg(feature = "nav")]
mod navigation;
mod opaque;
mod overlaps;
mod piece;
mod placement;
mod plugin;
mod query;
mod shape;
mod shifts;
mod smoothing;
mod space;
mod track;
mod tracked;
mod velocity;

#[cfg(feature = "art")]
pub use art::LevelArtPlugin;
pub use body::Body;
pub use bullet::{Bullet, Target};
#[cfg(feature = "nav")]
pub use chase::{Chaser, Goal, NavLink};
#[cfg(feature = "clips")]
pub use clips::{ClipsAsset, ClipsPlugin, FighterClips};
pub use controller::{Controller, Gravity, LooseBody};
pub use fighter::Fighter;
#[cfg(feature = "ggrs")]
pub use ggrs::WallopGgrsPlugin;
#[cfg(feature = "gizmos")]
pub use gizmos::{WallopGizmos, WallopGizmosPlugin};
pub use horde::HordeMember;
#[cfg(feature = "levels")]
pub use level::{
    LevelAsset, LevelPlugin, LevelReady, LevelRoot, LevelSelection, LevelSettings, LoadedLevel,
    MapObject, ProjectAsset, ProjectLevel, ProjectRoot, RegisterClass,
};
pub use messages::{Blow, BulletHit, Crushed, Entered, Exited, Fault, Grazed, Met, Received};
pub use overlaps::Overlaps;
pub use piece::Piece;
pub use plugin::{WallopPlugin, WallopSystems};
pub use query::{Hit, SpatialQuery};
pub use shape::{IntoShape, flip};
pub use space::Space;
pub use tracked::{Teleport, Tracked};
pub use velocity::{Conveyor, LastMove, Velocity};
pub use wallop;
#[cfg(any(feature = "levels", feature = "clips"))]
pub use wallop_import;
#[cfg(feature = "nav")]
pub use wallop_nav;

/// What most games need.
pub mod prelude {
    pub use wallop::{
        ActorSettings, Attack, Boxes, Groups, LooseSettings, Perspective, PlatformerSettings,
    };

    #[cfg(feature = "art")]
    pub use crate::LevelArtPlugin;
    #[cfg(feature = "ggrs")]
    pub use crate::WallopGgrsPlugin;
    pub use crate::{
        Blow, Body, Bullet, BulletHit, Controller, Conveyor, Crushed, Entered, Exited, Fighter,
        Gravity, Grazed, HordeMember, IntoShape, LastMove, LooseBody, Met, Overlaps, Received,
        SpatialQuery, Target, Teleport, Velocity, WallopPlugin, WallopSystems, flip,
    };
    #[cfg(feature = "nav")]
    pub use crate::{Chaser, Goal, NavLink};
    #[cfg(feature = "clips")]
    pub use crate::{ClipsPlugin, FighterClips};
    #[cfg(feature = "levels")]
    pub use crate::{
        LevelPlugin, LevelReady, LevelRoot, LevelSelection, LevelSettings, LoadedLevel, MapObject,
        ProjectRoot, RegisterClass,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{WallopGizmos, WallopGizmosPlugin};
}

/// Compiles the snippets in the manual.
#[cfg(all(doctest, feature = "levels", feature = "clips", feature = "ggrs", feature = "nav"))]
#[doc = include_str!("../README.md")]
struct Manual;
