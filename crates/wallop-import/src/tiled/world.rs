//! World files, which place maps one by one or by the numbers in their file names.

use std::path::PathBuf;

use regex_lite::RegexBuilder;

use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::files::Resolver;
use crate::limits::{LEVELS, PATTERNS};
use crate::map::LevelInfo;

pub(crate) fn list_maps(world: Element, resolver: &dyn Resolver) -> Result<Vec<LevelInfo>, Error> {
    let mut levels = Vec::new();
    let mut add = |entry: Element, path: PathBuf, origin, size| {
        entry.fit(LEVELS.check(levels.len() as u64 + 1))?;
        let level = LevelInfo::of_map(&path, entry, origin, size)?;
        levels.push(level.in_file(Some(path)));
        Ok(())
    };
    for map in world.items("maps") {
        let path = map.required("fileName", |it, key| it.path(key))?;
        add(map, path, map.point(["x", "y"], 0.0)?, map.point(["width", "height"], 0.0)?)?;
    }
    let Some(first) = world.items("patterns").next() else { return Ok(levels) };
    first.fit(PATTERNS.check(world.items("patterns").count() as u64))?;
    let folder = world.resolve("");
    let unlisted = |cause| first.error(ErrorKind::BrokenReference { path: folder.clone(), cause });
    let mut names = resolver.list(&folder).map_err(unlisted)?;
    names.sort();
    for pattern in world.items("patterns") {
        pattern.label("regexp")?;
        let regex = pattern.required("regexp", |it, key| {
            it.value(key, "a regular expression with two groups, for x and y", |text| {
                let regex = RegexBuilder::new(text).size_limit(1 << 16).build().ok();
                regex.filter(|it| it.captures_len() == 3)
            })
        })?;
        let step = pattern.point(["multiplierX", "multiplierY"], 1.0)?;
        let offset = pattern.point(["offsetX", "offsetY"], 0.0)?;
        let side = |key, axis: usize| Ok(pattern.number(key)?.unwrap_or(step[axis].abs()));
        let size = [side("mapWidth", 0)?, side("mapHeight", 1)?];
        for name in names.iter().filter_map(|name| name.to_str()) {
            let Some(found) = regex.captures(name) else { continue };
            let number = |axis: usize| found.get(axis + 1)?.as_str().parse::<i32>().ok();
            let origin =
                [0, 1].map(|it| f64::from(number(it).unwrap_or(0)) * step[it] + offset[it]);
            add(pattern, folder.join(name), origin, size)?;
        }
    }
    Ok(levels)
}
