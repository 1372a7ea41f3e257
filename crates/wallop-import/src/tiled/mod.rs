//! Reads Tiled's maps, tilesets and templates, in XML or JSON, and its world files.

mod data;
mod dialect;
mod library;
mod map;
mod object;
mod plan;
mod properties;
mod stamp;
mod tileset;
mod world;

pub(crate) use dialect::{MAP, is_map, is_world};
pub(crate) use map::read;
pub(crate) use world::list_maps;

use crate::document::JsonKeys;

pub(crate) const TILED_KEYS: JsonKeys = JsonKeys {
    bulk: &["data"],
    user_data: &["properties", "propertytypes", "tileproperties", "tilepropertytypes"],
    coordinates: &["x", "y", "width", "height", "rotation", "offsetx", "offsety"],
};
