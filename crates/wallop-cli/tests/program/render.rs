//! `wallop render`.

use std::fs;

use image::{Rgb, RgbImage};

use crate::{CLIPS, Folder, boxes, map_of};

const SOLID: [u8; 3] = [0x8f, 0xa8, 0xe8];

/// A tile and its mirror image at (0, 0) and (16, 0). The left half of it collides.
fn tiled_with(image: &str) -> String {
    map_of(&format!(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="{image}"/>
             <tile id="0"><objectgroup><object width="8" height="16"/></objectgroup></tile></tileset>
           <layer name="a" width="2" height="1"><data encoding="csv">1,2147483649</data></layer>"#
    ))
}

fn picture(folder: &Folder) -> RgbImage {
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

#[test]
fn collision_lies_on_the_art_in_any_format_of_image() {
    let tile = RgbImage::from_fn(16, 16, |x, _| Rgb(if x < 8 { [255, 0, 0] } else { [0, 255, 0] }));
    for name in ["tile.png", "tile.jpg", "tile.gif", "tile.bmp", "tile.webp"] {
        let folder = Folder::with(&[("map.tmx", &tiled_with(name))]);
        tile.save(folder.path(name)).unwrap();
        folder.run("render map.tmx -o out.png --scale 4").passed();
        let out = picture(&folder);
        for (outline, inside, outside) in [(31, 16, 48), (96, 112, 80)] {
            assert_eq!(out[(outline, 32)].0, SOLID);
            let ([red, green, blue], beside) = (out[(inside, 32)].0, out[(outside, 32)].0);
            assert!(red > green + 50 && blue > 60, "{name}");
            assert!(beside[1] > 120 && beside[0] < 30 && beside[2] < 30, "{name}");
        }
    }
}

#[test]
fn an_image_that_cannot_be_had_is_a_note_and_is_never_copied() {
    // The header of a BMP of 30,000 by 30,000 pixels.
    let fields = [0, 0, 54, 40, 30_000, 30_000, 1 | 24 << 16, 0, 0, 0, 0, 0, 0_u32];
    let vast = [&b"BM"[..], fields.map(u32::to_le_bytes).as_flattened()].concat();
    for (bytes, note) in [
        (None, "not found"),
        (Some(&b"private words"[..]), "not a sound"),
        (Some(&vast), "too large"),
    ] {
        let folder = Folder::with(&[("map.tmx", &tiled_with("tile"))]);
        bytes.inspect(|bytes| fs::write(folder.path("tile"), bytes).unwrap());
        let run = folder.run("render map.tmx -o out.svg").passed();
        assert!(run.row("note").contains(note), "{run:#?}");
        let svg = fs::read_to_string(folder.path("out.svg")).unwrap();
        assert!(svg.contains(">solid</text>") && !(svg + &run.stdout).contains("private"));
    }
}

#[test]
fn a_far_flung_map_is_shrunk_and_still_shows_every_shape() {
    let corners = [[-2e6, -2e6, 16.0, 16.0], [5e5, 5e5, 16.0, 16.0], [2e6, 2e6, 16.0, 16.0]];
    let folder = Folder::with(&[("map.tmx", &boxes(&corners, ""))]);
    assert!(folder.run("render map.tmx -o out.png").passed().row("note").contains("--area"));
    let out = picture(&folder);
    assert!(out.width() <= 4097 && (2558..2562).any(|at| out[(at, at)].0 == SOLID));
    folder.run("render map.tmx -o out.png --area -2000010,-2000010,40,40 --scale 2").passed();
    assert_eq!(picture(&folder)[(20, 30)].0, SOLID);
}

#[test]
fn a_failure_leaves_an_older_file_whole() {
    let files = [("map.tmx", &*tiled_with("map.png")), ("bad.tmx", "<map"), ("map.png", "old")];
    let folder = Folder::with(&files);
    folder.run("render bad.tmx -o map.png").failed_with("bad.tmx");
    folder.run("render map.tmx -o ./map.png").failed_with("drawn from that file");
    folder.run("render map.tmx -o nowhere/out.png").failed_with("cannot write");
    assert_eq!(folder.run("render map.tmx -o map.tmx").code, Some(2));
    assert_eq!(fs::read(folder.path("map.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), files.len());
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_an_older_file_whole() {
    let folder = Folder::with(&[("map.tmx", &tiled_with("tile"))]);
    RgbImage::new(1, 1).save(folder.path("out.png")).unwrap();
    let older = fs::read(folder.path("out.png")).unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" render map.tmx -o out.png"#;
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.path("")).args(["-c", script, env!("CARGO_BIN_EXE_wallop")]);
    crate::Run::of(&mut shell).failed_with("cannot write out.png");
    assert_eq!(fs::read(folder.path("out.png")).unwrap(), older);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn names_stay_text_in_an_svg() {
    let object = r#"<object name="&lt;/title>&lt;script>&amp;&#x9b;" width="9" height="9"/>"#;
    let folder = Folder::with(&[("a&b.tmx", &boxes(&[], object))]);
    folder.run("render a&b.tmx -o out.svg").passed();
    let svg = fs::read_to_string(folder.path("out.svg")).unwrap();
    assert!(svg.contains(r"&lt;/title&gt;&lt;script&gt;&amp;\u{9b}") && !svg.contains("a&b"));
}

#[test]
fn a_sprite_shows_each_frame_with_its_boxes() {
    let folder = Folder::with(&[("hero.toml", CLIPS)]);
    folder.run("render hero.toml -o out.svg").passed();
    let svg = fs::read_to_string(folder.path("out.svg")).unwrap();
    for part in [
        "\"body\" in frame 1",
        "\"body\" in frame 2",
        "\"fist\" in frame 2",
        ">2 punch<",
        ">attack<",
    ] {
        assert!(svg.contains(part), "{part}");
    }
    assert!(!svg.contains("\"fist\" in frame 1"));
}

#[test]
fn an_image_with_a_broken_palette_is_left_out() {
    let layer = r#"<imagelayer><image source="art.png" width="2" height="1"/></imagelayer>"#;
    let folder = Folder::with(&[("map", &crate::map_of(layer))]);
    let png = [
        &b"\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02"[..],
        &b"\x00\x00\x00\x01\x08\x03\x00\x00\x00\xc3\xfc\x8f\xb8\x00\x00\x00\x04\x50\x4c\x54"[..],
        &b"\x45\x00\x00\x00\x00\xb4\xa3\xae\x7a\x00\x00\x00\x0b\x49\x44\x41\x54\x78\x9c\x63"[..],
        &b"\x60\x60\x00\x00\x00\x03\x00\x01\xb8\xad\x3a\x63\x00\x00\x00\x00\x49\x45\x4e\x44"[..],
        &b"\xae\x42\x60\x82"[..],
    ];
    std::fs::write(folder.path("art.png"), png.concat()).unwrap();
    assert!(folder.run("render map -o out.png").passed().row("note").contains("art.png"));
}
