//! Real maps, from `../shared/corpus` beside the workspace. They are not part of this repository.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wallop::{Groups, Vec2};
use wallop_import::{ErrorKind, LayerKind};

fn corpus() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    if !folder.is_dir() {
        // The test harness would swallow `eprintln!`.
        _ = writeln!(std::io::stderr(), "skipped: there is no corpus at {}", folder.display());
        return None;
    }
    Some(folder)
}

#[test]
fn counts_agree_with_other_readers() {
    let Some(folder) = corpus() else { return };
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: BTreeMap<String, Value> = serde_json::from_slice(&expected).unwrap();
    let mut loaded = 0;
    for (name, want) in expected.iter().filter(|(name, _)| name.ends_with(".tmx")) {
        let level = wallop_import::load(folder.join(name));
        if want["orientation"] != "orthogonal" {
            assert!(matches!(level.unwrap_err().kind, ErrorKind::Unsupported(_)), "{name}");
            continue;
        }
        let level = level.unwrap();
        let layers = level.layers().iter().filter(|layer| layer.kind == LayerKind::Tiles);
        let cells: BTreeMap<_, _> = layers.map(|it| (&it.name, it.tiles().count())).collect();
        let Vec2 { x, y } = level.tile_size();
        assert_eq!(json!(cells), want["tile_layers"], "{name}");
        assert_eq!(json!([x as u32, y as u32]), want["tile_size"], "{name}");
        assert_eq!(level.objects().len(), want["objects"], "{name}");
        loaded += 1;
    }
    assert!(loaded >= 20, "only {loaded} maps");
}

#[test]
fn platformers_have_their_collision_and_a_spawn_above_a_floor() {
    let Some(folder) = corpus() else { return };
    for (name, solids_planks_ladders_hazards, is_guess) in [
        ("bevy_ecs_tiled/demo_platformer/demo.tmx", [103, 0, 0, 1], false),
        ("gurk-nukem/maps/level1.tmx", [16, 0, 0, 43], false),
        ("jelly-jumper/tilemaps/level1.tmx", [701, 224, 8, 115], false),
        ("leap/tiles/map_everything.tmx", [1235, 48, 4, 20], true),
        ("leap/tiles/map_ladders.tmx", [1836, 0, 1, 0], true),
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
