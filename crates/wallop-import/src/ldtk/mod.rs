//! Reads LDtk's projects and their external levels, from version 0.5 on.

mod bulk;
mod definitions;
mod entities;
mod fields;
mod int_grid;
mod level;
mod project;
mod tiles;

pub(crate) use level::read;
pub(crate) use project::list_levels;

use crate::document::{Element, JsonKeys};

pub(crate) const LEVEL: &str = "level of an LDtk project";

pub(crate) fn is_project(root: Element) -> bool {
    root.member("defs").is_some() && root.member("levels").or(root.member("worlds")).is_some()
}

pub(crate) fn is_level(element: Element) -> bool {
    element.member("layerInstances").is_some()
}

pub(crate) const LDTK_KEYS: JsonKeys = JsonKeys {
    bulk: &["intGridCsv", "intGrid", "gridTiles", "autoLayerTiles", "autoRuleGroups"],
    user_data: &["customData", "__value"],
    coordinates: &["width", "height"],
};
