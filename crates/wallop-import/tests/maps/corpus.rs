//! Real maps, from `../shared/corpus` beside the workspace. They are not part of this repository.

use std::collections::BTreeMap;
use std::fs;
use std::panic::catch_unwind;

use serde_json::{Value, json};
use wallop::{Groups, Vec2};
use wallop_import::{Format, LayerKind, Level, Loader};

use crate::corpus_folder::{corpus, corpus_in};

#[test]
fn the_corpus_is_skipped_only_if_nothing_is_shared() {
    let folder = tempfile::tempdir().unwrap();
    let shared = folder.path().join("shared");
    assert_eq!(corpus_in(&shared), None);
    fs::create_dir(&shared).unwrap();
    assert!(catch_unwind(|| corpus_in(&shared)).is_err());
    fs::create_dir(shared.join("corpus")).unwrap();
    assert_eq!(corpus_in(&shared), Some(shared.join("corpus")));
}

#[test]
fn counts_agree_with_other_readers() {
    let Some(folder) = corpus() else { return };
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: BTreeMap<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len(), 39);
    for (name, mut want) in expected {
        let project = Loader::new().open(folder.join(&name)).unwrap();
        let levels = (0..project.levels().len()).map(|index| project.load_at(index).unwrap());
        let levels: Vec<_> = levels.collect();
        let references = Loader::new().references(folder.join(&name));
        for level in &levels {
            let mut used =
                level.files()[1..].iter().chain(level.images().iter().map(|it| &it.path));
            assert_eq!(used.find(|it| !references.contains(it)), None, "{name}");
        }
        let got = if project.format() == Format::Ldtk {
            let grids = levels.iter().map(|it| (it.name(), cells(it, LayerKind::IntGrid)));
            json!({ "levels": grids.collect::<BTreeMap<_, _>>() })
        } else {
            let (level, Vec2 { x, y }) = (&levels[0], levels[0].tile_size());
            json!({
                "orientation": level.orientation().name(),
                "tile_size": [x as u32, y as u32],
                "tile_layers": cells(level, LayerKind::Tiles),
                "objects": level.objects().len(),
            })
        };
        want.as_object_mut().unwrap().remove("checked_by");
        assert_eq!(got, want, "{name}");
    }
}

fn cells(level: &Level, kind: LayerKind) -> BTreeMap<&str, usize> {
    let layers = level.layers().iter().filter(|layer| layer.kind == kind);
    layers.map(|layer| (layer.name.as_str(), layer.tiles().count())).collect()
}

#[test]
fn platformers_have_their_collision_and_a_spawn_above_a_floor() {
    let Some(folder) = corpus() else { return };
    for (name, solids_planks_ladders_hazards, is_guess) in [
        ("bevy_ecs_tiled/demo_platformer/demo.tmx", [103, 0, 0, 1], false),
        ("gurk-nukem/maps/level1.tmx", [16, 0, 0, 43], false),
        ("jelly-jumper/tilemaps/level1.tmx", [701, 224, 8, 115], false),
        ("leap/tiles/map_everything.tmx", [1235, 52, 4, 20], true),
        ("leap/tiles/map_ladders.tmx", [1836, 1, 1, 0], true),
        ("melonjs/map/map1.tmx", [13, 6, 0, 0], false),
        ("quillys-adventure/map/intro.tmx", [7, 0, 0, 0], false),
    ] {
        let level = wallop_import::load(folder.join(name)).unwrap();
        let count = |group| -> usize {
            level.findings().iter().filter(|it| it.groups.contains(group)).map(|it| it.count).sum()
        };
        let counts = [Groups::SOLID, Groups::PLANK, Groups::LADDER, Groups::HAZARD].map(count);
        assert_eq!(counts, solids_planks_ladders_hazards, "{name}");
        assert_eq!(level.findings().iter().any(|it| it.guessed), is_guess, "{name}");

        let from = level.spawn().unwrap().bounds.center() - Vec2::new(0.0, 1.0);
        let to = from + Vec2::new(0.0, level.bounds().size().y);
        let floor = level.to_world().ray(from, to, Groups::SOLID | Groups::PLANK).unwrap();
        assert!(floor.is_some_and(|hit| hit.t > 0.0), "{name}: {floor:?}");
    }
}
