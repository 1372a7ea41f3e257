//! Real sprites, from `../shared/corpus` beside the workspace. They are not part of this repository.

use std::fs;

use serde_json::{Value, json};
use wallop::{FrameTime, Rect, Vec2};
use wallop_import::{BoxKind, Sheet, SheetLoader, is_sheet, load_sheet};

use crate::corpus_folder::corpus;
use crate::{boxes, drawing};

/// Some members of each item of a list.
fn columns(list: &Value, names: &[&str]) -> Value {
    let row = |item: &Value| Value::from_iter(names.iter().map(|&name| item[name].clone()));
    list.as_array().unwrap().iter().map(row).collect()
}

/// The box round all that one layer has in each frame.
fn cel_bounds(sheet: &Sheet, layer: &str) -> Value {
    let frames = sheet.frames().iter().enumerate().filter_map(|(index, frame)| {
        let edges = frame.boxes.iter().filter(|it| &*it.name == layer).map(|it| {
            let Rect { x, y, w, h } = it.shape.bounds().rect();
            [x, y, x + w, y + h].map(|edge| edge as i32)
        });
        let [x, y, right, bottom] = edges
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some((index.to_string(), json!([x, y, right - x, bottom - y])))
    });
    frames.collect()
}

#[test]
fn the_sprites_agree_with_an_independent_reader() {
    let Some(corpus) = corpus() else { return };
    let all: Value =
        serde_json::from_slice(&fs::read(corpus.join("expected_aseprite.json")).unwrap()).unwrap();
    assert!(all.as_object().unwrap().len() >= 9);
    let loader = SheetLoader::new().pivot([0.0, 0.0]).boxes("HURTMASK", BoxKind::Push);
    for (name, expected) in all.as_object().unwrap() {
        assert!(is_sheet(fs::read(corpus.join(name)).unwrap()), "{name}");
        let sheet = loader.load(corpus.join(name)).unwrap();
        assert_eq!(expected["frames"], sheet.frames().len(), "{name}");
        for (index, frame) in sheet.frames().iter().enumerate() {
            let millis = expected["durations_ms"][index].as_u64().unwrap() as u32;
            assert_eq!(frame.time, FrameTime::Millis(millis), "{name}");
            assert_eq!(json!(sheet.image(index).unwrap().size()), expected["size"], "{name}");
        }
        let layers: Value = sheet.layers().iter().map(|name| json!([name])).collect();
        assert_eq!(layers, columns(&expected["layers"], &["name"]), "{name}");
        let tags = sheet.tags().iter().map(|tag| {
            json!([tag.name, tag.frames.start(), tag.frames.end(), tag.direction as u8, tag.repeat])
        });
        let wanted = columns(&expected["tags"], &["name", "from", "to", "direction", "repeat"]);
        assert_eq!(tags.collect::<Value>(), wanted, "{name}");
        assert_eq!(sheet.slices().len(), expected["slices"].as_array().unwrap().len(), "{name}");
        for (slice, wanted) in sheet.slices().iter().zip(expected["slices"].as_array().unwrap()) {
            let keys = slice.keys.iter().map(|key| {
                json!([
                    key.frame,
                    [key.corner[0], key.corner[1], key.size[0], key.size[1]],
                    key.pivot
                ])
            });
            assert_eq!(wanted["name"], slice.name, "{name}");
            assert_eq!(
                keys.collect::<Value>(),
                columns(&wanted["keys"], &["frame", "bounds", "pivot"])
            );
        }
        for (layer, wanted) in expected["cel_bounds"].as_object().into_iter().flatten() {
            assert_eq!(&cel_bounds(&sheet, layer), wanted, "{name}: {layer}");
        }
    }
}

#[test]
fn real_sprites_load_with_no_settings() {
    let Some(corpus) = corpus() else { return };
    let load = |name| load_sheet(corpus.join(name)).unwrap();
    let tilt = load("rivals-assistant/sprites/1blah_1ftilt.aseprite");
    assert_eq!(boxes(&tilt, 1), ["hurt HURTBOX 1,0 1x2"]);
    assert_eq!(tilt.to_clips().unwrap().iter().len(), 2);
    let link = load("tiny_link/sprites/player.ase");
    assert!(link.frames().iter().all(|frame| frame.pivot == Vec2::new(20.0, 28.0)));
    assert!(drawing(&link.image(0).unwrap()).contains('#'));
    let tiles = load("aseprite/sprites/file-tests-props.aseprite");
    assert!(drawing(&tiles.image(0).unwrap()).contains('#'));
    assert!(link.to_clips().is_err(), "its one slice is a pivot");

    let (own, exported) =
        (load("peachy/examples/faces.aseprite"), load("peachy/examples/faces.json"));
    assert_eq!(
        (own.frames(), own.slices(), own.layers()),
        (exported.frames(), exported.slices(), exported.layers())
    );
    let courier = load("goaseprite/example/16x16Deliveryman.json");
    assert_eq!(
        (courier.frames()[0].time, courier.tags()[1].frames.clone()),
        (FrameTime::Millis(1000), 2..=5)
    );
}
