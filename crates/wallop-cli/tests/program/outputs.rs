//! No command replaces an input, or a file of another kind than it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use image::RgbImage;

use crate::{CLIPS, Folder, boxes};

const PLAY: &str = "--headless --ticks 9 --record";
const REPLAY: &str = r#"{"format":"wallop replay","game":"tour","ticks":1,"version":1}
a69c5e2e {"left":true}
"#;

/// A map with a floor, and `more` before it.
fn map(more: &str) -> String {
    let floor = boxes(&[[0.0, 160.0, 320.0, 32.0]], "");
    floor.replacen("<objectgroup", &format!("{more}<objectgroup"), 1)
}

fn backdrop(image: &str) -> String {
    format!(r#"<imagelayer><image source="{image}"/></imagelayer>"#)
}

/// These files, and a real image under each of these names.
fn with_art(files: &[(&str, &str)], images: &[&str]) -> Folder {
    let folder = Folder::with(files);
    images.iter().for_each(|name| RgbImage::new(16, 16).save(folder.path(name)).unwrap());
    folder
}

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// The command, whose last word is its output, names that and `why` before it does anything.
#[track_caller]
fn refuses(folder: &Folder, line: &str, why: &str) {
    let (before, output) = (contents(folder), line.rsplit(' ').next().unwrap());
    let run = folder.run(line).failed_with(&format!("{output}: {why}"));
    assert_eq!(run.stdout, "", "{line}");
    assert!(contents(folder) == before, "{line}");
}

#[test]
fn a_file_on_the_command_line_is_refused() {
    let folder = Folder::with(&[("m.tmx", &map("")), ("m.svg", &map("")), ("run", REPLAY)]);
    fs::write(folder.path("rules.png"), "version = 1").unwrap();
    for line in [
        &format!("play m.tmx {PLAY} m.tmx"),
        "play m.tmx --record m.tmx",
        &format!("play m.tmx --rules rules.png {PLAY} rules.png"),
        "replay run --headless --record run",
        "replay run --record ./run",
        "render m.svg -o m.svg",
        "render m.tmx --rules rules.png -o rules.png",
    ] {
        refuses(&folder, line, "it is also given as an input");
    }
}

#[test]
fn whatever_any_level_of_a_world_refers_to_is_refused() {
    let world = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx"}, {"fileName": "cut.tmx"}],
                    "patterns": [{"regexp": "at(\\d)(\\d).tmx"}]}"#;
    let uses = r#"<properties><property name="sign" type="file" value="sign.EXT"/></properties>
                  <objectgroup><object template="door.tx"/></objectgroup>"#;
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="door.EXT"/></tileset>"#;
    for (ending, command) in
        [("png", "render all.world -o"), ("gif", &format!("play all.world {PLAY}"))]
    {
        let name = |text: &str| text.replace("EXT", ending);
        let files = [
            ("all.world", world),
            ("a.tmx", &map(&backdrop(&name("own.EXT")))),
            ("b.tmx", &map(&name(uses))),
            ("door.tx", r#"<template><tileset firstgid="1" source="d.tsx"/><object/></template>"#),
            ("d.tsx", &name(tileset)),
            ("cut.tmx", &format!("<map>{}<lay", backdrop(&name("cut.EXT")))),
            ("at01.tmx", &map(&backdrop(&name("far.EXT")))),
        ];
        let images = ["own.EXT", "sign.EXT", "door.EXT", "cut.EXT", "far.EXT"].map(name);
        let folder = with_art(&files, &images.each_ref().map(String::as_str));
        for image in &images {
            refuses(&folder, &format!("{command} {image}"), "all.world refers to it");
        }
        folder.run(&format!("{command} other.{ending}")).passed();
    }
}

#[test]
fn the_art_of_a_project_or_a_sprite_is_refused() {
    let project = r#"{"defs": {"tilesets": [{"uid": 1, "tileGridSize": 16, "relPath": "unused.png"}]},
        "levels": [{"identifier": "A", "pxWid": 64, "pxHei": 64, "layerInstances": []},
                   {"identifier": "B", "pxWid": 64, "pxHei": 64, "externalRelPath": "game/B.ldtkl"}]}"#;
    let export = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100}],
                     "meta": {"image": "C:\\Users\\artist\\hero.png"}}"#;
    let clips = format!("image = 'hero.png'\nsize = [8, 8]\n{CLIPS}");
    let files = [("game.ldtk", project), ("hero.json", export), ("hero.toml", &clips)];
    let folder = with_art(&files, &["unused.png", "back.png", "hero.png"]);
    fs::create_dir(folder.path("game")).unwrap();
    let level = r#"{"bgRelPath": "back.png", "layerInstances": []}"#;
    fs::write(folder.path("game/B.ldtkl"), level).unwrap();
    for (file, image) in [
        ("game.ldtk", "unused.png"),
        ("game.ldtk", "back.png"),
        ("hero.json", "hero.png"),
        ("hero.toml", "hero.png"),
    ] {
        refuses(&folder, &format!("render {file} -o {image}"), &format!("{file} refers to it"));
        folder.run(&format!("render {file} -o out.png")).passed();
    }
}

#[test]
fn an_input_is_known_by_any_name_and_before_it_exists() {
    let art = backdrop("Sky.PNG") + &backdrop("missing.png");
    let folder = with_art(&[("m.tmx", &map(&art))], &["sky.png"]);
    fs::create_dir(folder.path("a")).unwrap();
    fs::hard_link(folder.path("sky.png"), folder.path("hard.png")).unwrap();
    for name in ["sky.png", "./a/../sky.png", "SKY.png", "hard.png", "a/../Missing.png"] {
        refuses(&folder, &format!("render m.tmx -o {name}"), "m.tmx refers to it");
    }
    #[cfg(unix)]
    {
        for (target, link) in [("sky.png", "soft.png"), (".", "here"), ("../m.tmx", "a/m.tmx")] {
            std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        }
        refuses(&folder, "render m.tmx -o soft.png", "m.tmx refers to it");
        refuses(&folder, "render m.tmx -o here/sky.png", "m.tmx refers to it");
        refuses(&folder, "render a/m.tmx -o sky.png", "a/m.tmx refers to it");
    }
}

#[test]
fn a_file_of_another_kind_is_refused_whatever_its_name() {
    let files = [
        ("m.tmx", &*map("")),
        ("run", REPLAY),
        ("notes.gif", "GIFs to make"),
        ("notes.png", "notes"),
        ("page.svg", "<html><svg/></html>"),
        ("notes.svg", "Draw it as <svg/>"),
        ("save.replay", "{\"format\":\"saved game\",\"version\":1}\n"),
    ];
    let folder = with_art(&files, &["art.png", "art.gif"]);
    let gif_writers = [
        "play ghost --headless --record",
        "play ghost --record",
        "play brawler --listen 127.0.0.1:0 --headless --record",
        "replay run --headless --record",
    ];
    let replay_writers = [
        "play ghost --headless --save-replay",
        "play ghost --record new.gif --save-replay",
        "play brawler --listen 127.0.0.1:0 --headless --save-replay",
    ];
    for (kind, commands, names) in [
        ("a GIF", &gif_writers[..], &["m.tmx", "notes.gif", "art.png"][..]),
        ("a replay", &replay_writers, &["m.tmx", "save.replay", "art.gif"]),
        ("a PNG", &["render m.tmx -o"], &["notes.png"]),
        ("an SVG", &["render m.tmx -o"], &["page.svg", "notes.svg"]),
    ] {
        for (command, name) in
            commands.iter().flat_map(|it| names.iter().map(move |name| (it, name)))
        {
            refuses(&folder, &format!("{command} {name}"), &format!("it exists and is not {kind}"));
        }
    }
}

#[test]
fn an_empty_file_or_one_of_the_same_kind_is_replaced_again_and_again() {
    let drawing = "\u{feff}<?xml version='1.0'?>\n<!-- mine -->\n<!DOCTYPE svg>\n<svg></svg>";
    let files = [("m.tmx", &*map("")), ("run", REPLAY), ("own.svg", drawing), ("own", REPLAY)];
    let folder = with_art(&files, &["own.png", "own.gif"]);
    for (command, name) in [
        ("render m.tmx -o", "own.png"),
        ("render m.tmx -o", "own.svg"),
        (&format!("play m.tmx {PLAY}"), "own.gif"),
        ("replay run --headless --record", "own.gif"),
        ("play ghost --headless --save-replay", "own"),
    ] {
        let read = || fs::read(folder.path(name)).unwrap();
        let run = || (folder.run(&format!("{command} {name}")).code, read());
        let (older, first) = (read(), run());
        assert!(first.0 == Some(0) && first.1 != older && run() == first, "{command} {name}");
        fs::write(folder.path(name), "").unwrap();
        assert!(run() == first, "{command} {name}");
    }
    assert_eq!(contents(&folder).len(), 6, "no draft is left behind");
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::with(&[("empty", "")]);
    fs::create_dir(folder.path("a")).unwrap();
    fs::hard_link(folder.path("empty"), folder.path("link")).unwrap();
    let before = contents(&folder);
    for [film, replay] in [["new", "new"], ["new", "./a/../new"], ["new", "NEW"], ["empty", "link"]]
    {
        let run =
            folder.run(&format!("play ghost --headless --record {film} --save-replay {replay}"));
        assert!(
            run.code == Some(2) && run.stderr.contains(&format!("same file, {film}")),
            "{run:#?}"
        );
    }
    assert_eq!(contents(&folder), before);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_stays_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = with_art(&[("m.tmx", &map(""))], &["own.png"]);
    fs::set_permissions(folder.path("own.png"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("own.png", folder.path("link.png")).unwrap();
    symlink("gone.png", folder.path("broken.png")).unwrap();
    refuses(&folder, "render m.tmx -o broken.png", "it is a broken link");
    folder.run("render m.tmx -o link.png").passed();
    assert!(folder.path("link.png").is_symlink());
    assert!(image::open(folder.path("own.png")).unwrap().width() > 16);
    assert_eq!(fs::metadata(folder.path("own.png")).unwrap().permissions().mode() & 0o777, 0o600);
}
