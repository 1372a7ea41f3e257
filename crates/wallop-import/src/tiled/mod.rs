//! Reads Tiled's maps, tilesets and templates, in XML or JSON, and its world and project files.

mod data;
mod dialect;
mod from_ldtk;
mod library;
mod map;
mod object;
mod plan;
mod project;
mod properties;
mod stamp;
mod text;
mod tileset;
mod types;
mod world;

pub(crate) use dialect::{MAP, is_map, is_world};
pub(crate) use library::{MissingTilesets, is_built_in};
pub(crate) use map::read;
pub(crate) use project::{find_project, read_project};
pub(crate) use types::Types;
pub(crate) use world::list_maps;

use crate::document::JsonKeys;

pub(crate) const TILED_KEYS: JsonKeys = JsonKeys {
    bulk: &["data"],
    user_data: &["properties", "propertytypes", "tileproperties", "tilepropertytypes"],
    coordinates: &["x", "y", "width", "height", "rotation", "offsetx", "offsety"],
};
