//! The files that a file refers to.

use wallop_import::{Loader, MemoryFiles};

/// Those of the first file, parted by spaces.
fn references(files: &[(&str, &str)]) -> String {
    let memory = files.iter().fold(MemoryFiles::new(), |all, (path, text)| all.with(path, text));
    let found = Loader::new().resolver(memory).references(files[0].0);
    Vec::from_iter(found.iter().map(|it| it.to_string_lossy().replace('\\', "/"))).join(" ")
}

#[test]
fn a_map_leads_through_tilesets_templates_and_properties() {
    let map = r#"<map><tileset source="../sets/Rock.tsj"/>
        <properties><property name="next" type="file" value="cave.tmx"/>
          <property name="sign" value="Go on. Jump!"/><property name="pace" value="0.5"/></properties>
        <group><imagelayer name="a.png"><image source="sky.png"/></imagelayer></group>
        <objectgroup><object template="door.tx"/></objectgroup></map>"#;
    let files = [
        ("maps/hill.tmx", map),
        ("sets/rock.tsj", r#"{"tiles": [{"image": "art\\rock.png"}]}"#),
        ("maps/door.tx", r#"<template><tileset source="door.tsx"/></template>"#),
        ("maps/door.tsx", r#"<tileset><image source="door.gif"/></tileset>"#),
        ("maps/cave.tmx", r#"<map><properties><property value="hill.tmx"/></properties></map>"#),
    ];
    assert_eq!(
        references(&files),
        "maps/cave.tmx maps/door.gif maps/door.tsx maps/door.tx maps/sky.png \
         sets/Rock.tsj sets/art/rock.png sets/rock.tsj"
    );
}

#[test]
fn a_world_leads_to_the_art_of_maps_that_do_not_load() {
    let world = r#"{"maps": [{"fileName": "cut.tmj"}, {"fileName": "gone.tmx"}],
                    "patterns": [{"regexp": "at(\\d)(\\d)"}]}"#;
    let files = [
        ("all.world", world),
        ("cut.tmj", r#"{"tilesets": [{"image": "cut.png", "na"#),
        ("at01.tmx", r#"<map width="wide"><tileset><image source="odd.png"/></tileset></map>"#),
    ];
    assert_eq!(references(&files), "at01.tmx cut.png cut.tmj gone.tmx odd.png");
}

#[test]
fn the_paths_of_an_external_level_start_from_its_project() {
    let project = r#"{"defs": {"tilesets": [{"relPath": "unused.png"}, {"relPath": null}]},
                      "levels": [{"externalRelPath": "game/cave.ldtkl"}]}"#;
    let level = r#"{"bgRelPath": "back.png", "layerInstances": [],
                    "fieldInstances": [{"__type": "Array<FilePath>", "__value": ["intro.gif"]}]}"#;
    let files = [("game.ldtk", project), ("game/cave.ldtkl", level)];
    assert_eq!(references(&files), "back.png game/cave.ldtkl intro.gif unused.png");
}

#[test]
fn a_sheet_leads_to_its_image() {
    let export = ("hero.json", r#"{"frames": [], "meta": {"image": "old/hero.png"}}"#);
    assert_eq!(references(&[export]), "hero.png old/hero.png");
    assert_eq!(references(&[export, ("old/hero.png", "")]), "old/hero.png");
    let clips = "version = 1\nimage = 'hero.png'\n[clips.idle]";
    assert_eq!(references(&[("hero.toml", clips)]), "hero.png");
}

#[test]
fn a_file_that_is_no_map_leads_nowhere() {
    for text in ["", "<", "{", "words", &"<a>".repeat(9999), &r#"{"a":"#.repeat(9999)] {
        assert_eq!(references(&[("file", text)]), "");
    }
}
