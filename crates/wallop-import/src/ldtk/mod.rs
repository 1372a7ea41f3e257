//! Reads LDtk's projects and their external levels, from version 0.5 on.

mod bulk;
mod definitions;
mod entities;
mod fields;
mod int_grid;
mod level;
mod tiles;

pub(crate) use level::read;

use crate::document::{Element, JsonKeys};
use crate::error::Error;
use crate::limits::LEVELS;
use crate::map::LevelInfo;

pub(crate) const LEVEL: &str = "level of an LDtk project";

pub(crate) fn is_project(root: Element) -> bool {
    root.member("defs").is_some() && root.member("levels").or(root.member("worlds")).is_some()
}

pub(crate) fn is_level(element: Element) -> bool {
    element.member("layerInstances").is_some()
}

/// The levels of the project itself, and then those of each of its worlds.
pub(crate) fn list_levels(project: Element) -> Result<Vec<LevelInfo>, Error> {
    let mut levels = Vec::new();
    let has_several = project.items("worlds").nth(1).is_some();
    for world in [project].into_iter().chain(project.items("worlds")) {
        let name = Some(world.label("identifier")?).filter(|it| has_several && !it.is_empty());
        // A linear layout gives its levels no places, and before 0.6 there was no other.
        let layouts = [
            ("Free", None),
            ("GridVania", None),
            ("LinearHorizontal", Some(0)),
            ("LinearVertical", Some(1)),
        ];
        let layout = world.choice(
            "worldLayout",
            "Free, GridVania, LinearHorizontal or LinearVertical",
            &layouts,
        )?;
        let mut next = [0.0; 2];
        for level in world.items("levels") {
            level.fit(LEVELS.check(levels.len() as u64 + 1))?;
            let size =
                [level.required("pxWid", Element::side)?, level.required("pxHei", Element::side)?];
            let origin = match layout.unwrap_or(level.member("worldX").is_none().then_some(0)) {
                Some(axis) => {
                    let origin = next;
                    next[axis] += size[axis];
                    origin
                }
                None => level.point(["worldX", "worldY"], 0.0)?,
            };
            let file = level.path("externalRelPath")?.filter(|_| !is_level(level));
            let mut info =
                LevelInfo::new(level.label("identifier")?, level, origin, size)?.in_file(file);
            info.world = name.map(String::from);
            levels.push(info);
        }
    }
    Ok(levels)
}

pub(crate) const LDTK_KEYS: JsonKeys = JsonKeys {
    bulk: &["intGridCsv", "intGrid", "gridTiles", "autoLayerTiles", "autoRuleGroups"],
    user_data: &["customData"],
    coordinates: &["width", "height"],
};
