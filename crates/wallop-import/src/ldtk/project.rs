//! The levels that a project lists.

use std::collections::HashMap;

use super::fields::Fields;
use super::is_level;
use crate::document::{Element, Kind};
use crate::error::{Error, ErrorKind};
use crate::limits::LEVELS;
use crate::map::{LevelInfo, Neighbour, Side};

/// Before this, tiles and entities were written in another way.
const OLDEST_VERSION: [u32; 2] = [0, 4];

const SIDES: [(&str, Side); 11] = [
    ("n", Side::North),
    ("ne", Side::NorthEast),
    ("e", Side::East),
    ("se", Side::SouthEast),
    ("s", Side::South),
    ("sw", Side::SouthWest),
    ("w", Side::West),
    ("nw", Side::NorthWest),
    (">", Side::Above),
    ("<", Side::Below),
    ("o", Side::Overlapping),
];

/// The levels of the project itself, and then those of each of its worlds.
pub(crate) fn list_levels(project: Element) -> Result<Vec<LevelInfo>, Error> {
    check_version(project)?;
    let (mut levels, mut entries, fields) = (Vec::new(), Vec::new(), Fields::new(project)?);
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
            (info.iid, info.uid) = (level.label("iid")?.into(), level.integer("uid")?);
            info.depth = level.integer("worldDepth")?.unwrap_or(0);
            info.properties = fields.of(level)?;
            levels.push(info);
            entries.push(level);
        }
    }
    add_neighbours(&mut levels, &entries);
    Ok(levels)
}

/// Before 1.0 a neighbour is known by its `uid`.
fn add_neighbours(levels: &mut [LevelInfo], entries: &[Element]) {
    let indices = |key| -> HashMap<_, _> {
        let keyed = entries.iter().enumerate().rev();
        keyed.filter_map(|(index, it)| Some((it.attribute(key)?, index))).collect()
    };
    let (by_iid, by_uid) = (indices("iid"), indices("uid"));
    let neighbour = |it: Element| {
        let found = it.attribute("levelIid").and_then(|iid| by_iid.get(iid));
        let level = *found.or_else(|| by_uid.get(it.attribute("levelUid")?))?;
        let direction = it.attribute("dir")?;
        Some(Neighbour {
            level,
            side: SIDES.iter().find(|it| it.0.eq_ignore_ascii_case(direction))?.1,
        })
    };
    for (level, entry) in levels.iter_mut().zip(entries) {
        level.neighbours = entry.items("__neighbours").filter_map(neighbour).collect();
    }
}

fn check_version(project: Element) -> Result<(), Error> {
    let Some(written) = project.member("jsonVersion") else { return Ok(()) };
    let mut numbers = written.text().split('.').map(|it| it.trim().parse::<u32>().ok());
    let is_too_old = match [numbers.next().flatten(), numbers.next().flatten()] {
        [Some(major), Some(minor)] => [major, minor] < OLDEST_VERSION,
        // The very first files counted their format with a whole number.
        _ => written.kind() == Kind::Number,
    };
    if is_too_old { Err(written.error(ErrorKind::TooOld)) } else { Ok(()) }
}
