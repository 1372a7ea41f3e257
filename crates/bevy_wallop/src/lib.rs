//! [Wallop](wallop) for Bevy: exact platformer movement, bullets and attack boxes, with y up.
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
//! Each tick runs in `FixedUpdate`, as the [`WallopSystems`]. Lengths are pixels and speeds are
//! pixels a second. Whatever this crate defines has y up. Whatever comes from [`wallop`] itself has
//! y down, as in a map or a picture, and appears the same way up on the screen.
//!
//! # Features
//!
//! - `levels` (default): Tiled maps and LDtk levels as assets, with `LevelPlugin`.
//! - `gizmos`: draws what collides, with `WallopGizmosPlugin`.
//! - `window`: only for the `playground` example.

#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "queries")]

mod body;
mod bullet;
mod controller;
mod fighter;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "levels")]
mod level;
mod messages;
mod motion;
mod plugin;
mod query;
mod shape;
mod space;
mod track;
mod velocity;

pub use body::Body;
pub use bullet::{Bullet, Target};
pub use controller::{Controller, LooseBody};
pub use fighter::Fighter;
#[cfg(feature = "gizmos")]
pub use gizmos::{WallopGizmos, WallopGizmosPlugin};
#[cfg(feature = "levels")]
pub use level::{LevelAsset, LevelPlugin, LevelReady, LevelRoot, LoadedLevel};
pub use messages::{Blow, BulletHit, Crushed, Entered, Exited, Fault, Grazed, Met};
pub use plugin::{WallopPlugin, WallopSystems};
pub use query::{Hit, SpatialQuery};
pub use shape::{IntoShape, flip};
pub use space::{Piece, Space};
pub use velocity::{LastMove, Velocity};
pub use wallop;
#[cfg(feature = "levels")]
pub use wallop_import;

/// What most games need.
pub mod prelude {
    pub use wallop::{
        ActorSettings, Attack, Boxes, Groups, LooseSettings, Perspective, PlatformerSettings,
    };

    pub use crate::{
        Blow, Body, Bullet, BulletHit, Controller, Crushed, Entered, Exited, Fighter, Grazed,
        IntoShape, LastMove, LooseBody, Met, SpatialQuery, Target, Velocity, WallopPlugin,
        WallopSystems, flip,
    };
    #[cfg(feature = "levels")]
    pub use crate::{LevelPlugin, LevelReady, LevelRoot, LoadedLevel};
    #[cfg(feature = "gizmos")]
    pub use crate::{WallopGizmos, WallopGizmosPlugin};
}

/// Compiles the snippets in the manual.
#[cfg(all(doctest, feature = "levels"))]
#[doc = include_str!("../README.md")]
struct Manual;
