//! Tiled's JSON, old and new, and files of one syntax that refer to the other.

use std::path::Path;

use wallop::{Rect, Vec2};
use wallop_import::{Level, ObjectId, Value, load_bytes};

use crate::support::*;

/// Like [`map`], from the members of the tileset and the items of the list of layers.
pub(crate) fn json_map(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
"tilesets": [{{{tileset} "firstgid": 1, "tilewidth": 16, "tileheight": 16}}],
"layers": [{layers}]}}"#
    )
}

const CELLS: &str = r#"{"type": "tilelayer", "name": "art", "data": [1, 2, 3]}"#;

#[test]
fn an_export_gives_the_same_level() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases/maps");
    let describe = |level: Level| {
        let pictures: Vec<_> = level.layers().iter().map(crate::art::pictures).collect();
        format!("{:?}", (level.bounds(), level.findings(), pictures, level.to_world()))
    };
    for name in ["groups", "infinite"] {
        let load = |extension| wallop_import::load(cases.join(name).with_extension(extension));
        assert_eq!(describe(load("tmx").unwrap()), describe(load("tmj").unwrap()), "{name}");
    }
}

#[test]
fn tiles_are_described_in_the_old_way_or_the_new() {
    let old = r#""tiles": {"0": {"type": "spike"}, "1": {"objectgroup": {"objects": [{"width": 16, "height": 9}]}}},
        "tileproperties": {"1": {"oneway": "true"}, "2": {"solid": 1}},
        "tilepropertytypes": {"1": {"oneway": "bool"}},"#;
    let new = r#""tiles": [{"id": 0, "class": "spike"},
        {"id": 1, "objectgroup": {"objects": [{"width": 16, "height": 9}]},
         "properties": [{"name": "oneway", "type": "bool", "value": true}]},
        {"id": 2, "properties": [{"name": "solid", "type": "int", "value": 1}]}],"#;
    for tileset in [old, new] {
        let level = load_bytes(json_map(tileset, CELLS)).unwrap();
        assert_eq!(row(&level, 0), "^-#");
        assert_eq!(at(&level, [24.0, 12.0]), []);
        let plank = level.properties_of(&at(&level, [24.0, 4.0])[0]).unwrap();
        assert_eq!(plank.get("oneway"), Some(&Value::Bool(true)));
    }
}

#[test]
fn objects_keep_their_figures_and_properties() {
    let layer = r#"{"type": "objectgroup", "name": "solid", "objects": [
        {"width": 16, "height": 16, "ellipse": true},
        {"x": 16, "width": 16, "height": 16, "ellipse": false, "text": null},
        {"x": 32, "width": 16, "height": 16, "text": {"text": "hello"}},
        {"x": 50, "polyline": [{"x": 0, "y": 0}, {"x": 0.1, "y": 8}], "properties": [
            {"name": "to", "type": "object", "value": 7},
            {"name": "speed", "type": "float", "value": 2},
            {"name": "loot", "type": "class", "value": {"data": [1]}},
            {"name": "stops", "type": "list", "value": [{"type": "int", "value": 3}]}]}]}"#;
    let level = load_bytes(json_map("", layer)).unwrap();
    assert_eq!(row(&level, 0), "##");
    assert_eq!([1.0, 17.0].map(|x| at(&level, [x, 1.0]).len()), [0, 1]);
    let path = &level.objects()[3];
    assert_eq!(path.points, [Vec2::new(50.0, 0.0), Vec2::new(50.1, 8.0)]);
    assert_eq!(path.properties.object("to"), Some(ObjectId(7)));
    assert_eq!(path.properties.get("speed"), Some(&Value::Float(2.0)));
    assert_eq!(path.properties.get("stops"), Some(&Value::List(vec![Value::Int(3)])));
    let Some(Value::Class(loot)) = path.properties.get("loot") else { panic!() };
    assert_eq!(loot.get("data"), Some(&Value::List(vec![Value::Int(1)])));
}

#[test]
fn references_cross_between_the_two_whatever_the_extension() {
    let layer =
        r#"{"type": "objectgroup", "objects": [{"template": "t\/crate.json", "x": 8, "y": 32}]}"#;
    let template =
        r#"<template><tileset firstgid="5" source="../set.tsx"/><object gid="5"/></template>"#;
    let tileset = r#"{"type": "tileset", "tilewidth": 16, "tileheight": 16,
        "tiles": [{"id": 0, "objectgroup": {"objects": [{"template": "chip.tx", "x": 1}]}}]}"#;
    let files = [
        ("map.tmx", &*json_map("", layer)),
        ("t/crate.json", template),
        ("set.tsx", tileset),
        ("chip.tx", r#"{"object": {"width": 3, "height": 5}}"#),
    ];
    let level = loader(&files).load("map.tmx").unwrap();
    let body = level.objects()[0].bodies[0];
    assert_eq!(level.to_world().bounds(body).unwrap().rect(), Rect::new(9.0, 16.0, 3.0, 5.0));
    assert_eq!(level.files(), files.map(|(path, _)| Path::new(path)));
}

#[test]
fn groups_nest_as_deep_as_in_xml() {
    let nested = |depth| {
        let layers = r#"{"type": "group", "layers": ["#.repeat(depth) + CELLS + &"]}".repeat(depth);
        load_bytes(json_map("", &layers))
    };
    assert_eq!(nested(256).unwrap().layers().len(), 257);
    for depth in [257, 100_000] {
        let error = nested(depth).unwrap_err().to_string();
        assert!(error.contains("there are more than"), "{error}");
    }
}

#[test]
fn messages_give_the_place_and_the_cause() {
    for (layer, want) in [
        (
            r#"{"type": "tilelayer", "data": [1, -2, 3]}"#,
            r#"3:46: `cell` is "-2", but must be a whole number from 0 up"#,
        ),
        (
            r#"{"type": "tilelayer", "data": [1, 2]}"#,
            "3:35: bad tile data: fewer cells than the 3 by 1 declared",
        ),
        (r#"{"type": "group", "offsetx": 1e999}"#, "3:45: bad JSON: number out of range"),
        (r#"{"type": "group", "offsetx": NaN}"#, "3:41: bad JSON: this number is not finite"),
        (
            r#"{"type": "group", "offsetx": null}"#,
            r#"3:31: `offsetx` is "null", but must be a finite number, such as -12.5"#,
        ),
        (r#"{"name": "a"}"#, "3:14: `type` is missing"),
        ("[[", "3:15: bad JSON: expected `,` or `]`"),
    ] {
        assert_eq!(
            load_bytes(json_map("", layer)).unwrap_err().to_string(),
            format!("<memory>:{want}")
        );
    }
}
