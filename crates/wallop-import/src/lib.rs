//! Loads [Tiled](https://www.mapeditor.org) maps and [LDtk](https://ldtk.io) levels into
//! [Wallop](wallop) worlds.
//!
//! ```no_run
//! use wallop::{Anchor, Body, Rect};
//!
//! let level = wallop_import::load("level.tmx")?;
//! let mut world = level.to_world();
//! let feet = level.spawn().map_or(level.bounds().center(), |spawn| spawn.bounds.feet());
//! let hero = world.add(Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)).at(Anchor::Feet, feet))?;
//! world.move_by(hero, [1.5, 4.0])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With no configuration, what collides is found from the map's tile shapes, names, classes and
//! properties. [`Level::findings`] says what collides and why, and [`Rules`] correct or replace it.
//!
//! [`load_sheet`] reads a fighter's hitboxes and hurtboxes from [Aseprite](https://www.aseprite.org)
//! or from a clip file, and [`load_mask`] makes a pixel mask from a PNG.
//!
//! The manual has a [tutorial](wallop::manual::tutorial), and pages on [maps](wallop::manual::maps)
//! and [sprites](wallop::manual::sprites).

#![forbid(unsafe_code)]

mod bitmap;
mod build;
mod cell_data;
mod document;
mod error;
mod files;
mod finding;
mod geometry;
mod ldtk;
mod level;
mod limits;
mod loader;
mod map;
mod project;
mod references;
mod rules;
mod sheet;
mod tiled;

pub use bitmap::{Bitmap, load_mask};
pub use error::{Error, ErrorKind, Position};
pub use files::{Disk, MemoryFiles, Resolver};
pub use finding::{Finding, Mark, Reason};
pub use level::{AddedLevel, Candidate, CandidateKind, Level, Placement};
pub use loader::{Loader, load, load_bytes};
pub use map::{
    Align, AnimationFrame, Bodies, EntityRef, Flips, Image, Layer, LayerKind, LevelInfo, MapTile,
    Neighbour, Notice, Object, ObjectId, Orientation, Picture, Properties, Side, Style, Text,
    Tileset, Value,
};
pub use project::{Format, Project};
pub use rules::{Collision, Likelihood, Rules, Selector};
pub use sheet::{
    BoxKind, BoxRule, Origin, Playback, Sheet, SheetBox, SheetFinding, SheetFrame, SheetLoader,
    Slice, SliceKey, Tag, UserData, is_sheet, load_sheet, load_sheet_bytes,
};
