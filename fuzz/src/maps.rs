use wallop::{Groups, Rect, World};
use wallop_import::{Error, Level, Loader, MemoryFiles};

use crate::assert_plain;

const LEVELS_TRIED: usize = 3;

/// Loads a map with the files that it refers to. A NUL byte begins each further file, whose first
/// line is its path. So a plain map is an input too, and a `.tiled-project` is found.
pub fn load(input: &[u8]) {
    let mut parts = input.split(|&byte| byte == 0);
    let mut files = MemoryFiles::new().with("map", parts.next().unwrap_or_default());
    for part in parts {
        let (path, bytes) = part.split_at(part.iter().position(|&it| it == b'\n').unwrap_or(0));
        files = files.with(&*String::from_utf8_lossy(path), bytes);
    }
    let loader =
        Loader::new().resolver(files).allow_missing_tilesets(input.len().is_multiple_of(2));
    loader.references("map");
    match loader.open("map") {
        Ok(project) => {
            for index in 0..project.levels().len().min(LEVELS_TRIED) {
                check(project.load_at(index));
            }
        }
        Err(error) => check(Err(error)),
    }
}

/// A refusal is one plain line, and a level stands up to all that a game asks of it.
pub fn check(loaded: Result<Level, Error>) {
    let level = match loaded {
        Ok(level) => level,
        Err(error) => return assert_plain(&error),
    };
    level.findings().iter().for_each(assert_plain);
    level.candidates().iter().for_each(assert_plain);
    level.notices().iter().for_each(assert_plain);
    level.spawn();
    for layer in level.layers() {
        for picture in layer.pictures_at(Rect::new(-256.0, -256.0, 768.0, 768.0), 250) {
            assert!(picture.image < level.images().len());
            picture.source([256.0, 256.0]);
        }
        for (cell, _) in layer.tiles().take(4) {
            assert_eq!(layer.world_cell(cell).and_then(|it| layer.editor_cell(it)), Some(cell));
        }
    }

    let mut met = Vec::new();
    level.to_world().at_point([24.0, 24.0], Groups::ALL, &mut met).unwrap();
    assert!(met.iter().all(|collider| level.finding_of(collider).is_some()));

    let mut world = World::new();
    level.add_to(&mut world).unwrap().remove_from(&mut world);
    if let Ok(added) = level.add_with_offset(&mut world, [1000.5, -8.0]) {
        assert!(world.bodies().all(|body| added.object_of(body).is_some()));
        level.restore(added.placement()).unwrap().remove_from(&mut world);
    }
    assert_eq!((world.bodies().count(), world.layers().count()), (0, 0));
}
