//! The classes and enums of a `.tiled-project`.

use std::path::{Path, PathBuf};

use wallop_import::{Level, Loader, Notice, ObjectId, Value};

use crate::support::*;

const PROJECT: &str = r#"{"folders": ["."], "propertyTypes": [
    {"name": "Way", "type": "enum", "storageType": "int", "values": ["None", "Solid", "Ladder"]},
    {"name": "Ways", "type": "enum", "storageType": "int", "values": ["Wet", "OneWay", "Hazard"], "valuesAsFlags": true},
    {"name": "Body", "type": "class", "useAs": ["property"], "members": [
        {"name": "solid", "type": "bool", "value": true}, {"name": "mass", "type": "float", "value": 2}]},
    {"name": "Crate", "type": "class", "useAs": ["object", "tile"], "members": [
        {"name": "a", "type": "int", "value": 4}, {"name": "b", "type": "int", "value": 4},
        {"name": "c", "type": "int", "value": 4}, {"name": "d", "type": "int", "value": 4}]}]}"#;

fn typed(id: u32, name: &str, [kind, custom]: [&str; 2], value: &str) -> String {
    format!(
        r#"<tile id="{id}"><properties><property name="{name}" type="{kind}" propertytype="{custom}" {value}/></properties></tile>"#
    )
}

fn numbered() -> String {
    let ways = (0..3).map(|it| typed(it, "collision", ["int", "Way"], &format!(r#"value="{it}""#)));
    let tiles = String::from_iter(ways)
        + &typed(3, "flags", ["int", "Ways"], r#"value="3""#)
        + &typed(4, "body", ["class", "Body"], "");
    map(&tiles, &layer("Things", "", "0,0,0,0,0;1,2,3,4,5"))
}

#[test]
fn the_project_is_found_above_the_map_or_is_named_and_is_then_watched() {
    let text = numbered();
    let above = loader(&[("game/maps/a.tmx", &text), ("game/x.tiled-project", PROJECT)]);
    let named =
        loader(&[("game/maps/a.tmx", &text), ("other/x", PROJECT)]).tiled_project("other/x");
    for (loader, project) in [(above, "game/x.tiled-project"), (named, "other/x")] {
        let level = loader.load("game/maps/a.tmx").unwrap();
        assert_eq!((&*row(&level, 1), level.notices()), (".#T-#", &[][..]));
        assert!(level.files().contains(&project.into()));
        assert_eq!(loader.references("game/maps/a.tmx"), [PathBuf::from(project)]);
        let tiles = &level.tilesets()[0];
        assert_eq!(tiles.tile(3).unwrap().properties.enum_values("flags"), ["Wet", "OneWay"]);
        assert_eq!(tiles.tile(4).unwrap().properties.number("body.mass"), Some(2.0));
    }
}

#[test]
fn a_number_of_an_enum_is_not_guessed_at_without_its_project() {
    let text = numbered();
    let torn =
        loader(&[("a.tmx", &text), ("x.tiled-project", PROJECT), ("y.tiled-project", PROJECT)]);
    for level in [wallop_import::load_bytes(&text).unwrap(), torn.load("a.tmx").unwrap()] {
        assert_eq!(row(&level, 1), "");
        assert!(level.notices().contains(&Notice::UnknownEnum("Way".into())));
        assert!(findings(&level)[0].contains("only a Tiled project can say"));
    }
}

#[test]
fn a_default_comes_after_the_object_its_template_and_its_tile() {
    let template =
        format!(r#"<template><object>{}</object></template>"#, properties("a:int=2 b:int=2"));
    let object = format!(r#"<object template="t.tx" gid="1">{}</object>"#, properties("a:int=1"));
    let text = map(&tile(0, "Crate", "a:int=3 b:int=3 c:int=3"), &objects("Things", &object));
    let level = loader(&[("a.tmx", &text), ("t.tx", &template), ("x.tiled-project", PROJECT)])
        .load("a.tmx")
        .unwrap();
    assert_eq!(
        ["a", "b", "c", "d"].map(|it| level.objects()[0].properties.number(it)),
        [1.0, 2.0, 3.0, 4.0].map(Some)
    );
}

#[test]
fn the_members_of_a_class_are_the_same_from_json_as_from_xml() {
    let link = r##"{"propertyTypes": [{"name": "Link", "type": "class", "useAs": ["property"], "members": [
        {"name": "target", "type": "object", "value": 0}, {"name": "script", "type": "file", "value": ""},
        {"name": "tint", "type": "color", "value": ""}, {"name": "delays", "type": "list", "value": []}]}]}"##;
    let folder = Path::new("files/class_values");
    let of = |level: &Level| level.objects()[0].properties.clone();
    for name in ["level.tmx", "level.tmj"] {
        let alone = of(&Loader::new().load(folder.join(name)).unwrap());
        assert_eq!(alone.object("link.target"), Some(ObjectId(2)), "{name}");
        assert_eq!(alone.file("link.script"), Some(folder.join("a.lua")), "{name}");
        assert_eq!(alone.color("link.tint"), Some([0x10, 0x20, 0x30, 0xFF]), "{name}");
        assert_eq!(alone.get("link.delays"), Some(&Value::List(vec![Value::Int(5)])), "{name}");
    }
    let [xml, json] = ["level.tmx", "level.tmj"].map(|name| {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        of(&loader(&[("map", &text), ("x.tiled-project", link)]).load("map").unwrap())
    });
    assert_eq!(xml, json);
}
