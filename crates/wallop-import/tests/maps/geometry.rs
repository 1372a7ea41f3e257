//! Shapes lie exactly where the editor draws them.

use wallop::{Anchor, Figure, Groups, Rect, Units, Vec2};
use wallop_import::Level;

use crate::support::*;

const CHIP: &str = r#"<object x="1" y="2" width="3" height="5"/>"#;
const H: u32 = 1 << 31;
const V: u32 = 1 << 30;
const D: u32 = 1 << 29;

fn figures(level: &Level) -> Vec<Figure> {
    let mut all = Vec::new();
    level
        .to_world()
        .figures([-999.0, -999.0, 2e3, 2e3], Groups::ALL, |_, it| all.push(it))
        .unwrap();
    all
}

fn rect(rect: [i16; 4]) -> [Figure; 1] {
    [Figure::Rect(rect.map(f32::from).into())]
}

fn solid(object: &str) -> Level {
    load("", &objects("collision", object))
}

/// A map whose tileset has these attributes in place of its size.
fn with_tileset(attributes: &str, tiles: &str, layers: &str) -> Vec<Figure> {
    let text =
        map(tiles, layers).replace(r#"name="set" tilewidth="16" tileheight="16""#, attributes);
    figures(&wallop_import::load_bytes(text).unwrap())
}

#[test]
fn all_eight_flips_keep_a_rectangle() {
    for (flips, want) in [
        (0, [1, 2, 3, 5]),
        (H, [12, 2, 3, 5]),
        (V, [1, 9, 3, 5]),
        (H | V, [12, 9, 3, 5]),
        (D, [2, 1, 5, 3]),
        (D | H, [9, 1, 5, 3]),
        (D | V, [2, 12, 5, 3]),
        (D | H | V, [9, 12, 5, 3]),
    ] {
        let level = load(&shaped_tile(0, CHIP), &layer("art", "", &(flips | 1).to_string()));
        assert_eq!(figures(&level), rect(want), "{flips:#x}");
    }
}

#[test]
fn large_tiles_stand_on_the_corner_and_offsets_do_not_flip() {
    let (tall, chip) = (r#"tilewidth="20" tileheight="40""#, shaped_tile(0, CHIP));
    let cell = |gid: u32| layer("art", "", &gid.to_string());
    assert_eq!(with_tileset(tall, &chip, &cell(1)), rect([1, -22, 3, 5]));
    assert_eq!(with_tileset(tall, &chip, &cell(D | H | 1)), rect([33, -3, 5, 3]));
    let shifted = format!(r#"<tileoffset x="5" y="-1"/>{chip}"#);
    assert_eq!(with_tileset(tall, &shifted, &cell(H | 1)), rect([21, -23, 3, 5]));
    let own_image = chip.replace("<objectgroup>", r#"<image width="8" height="8"/><objectgroup>"#);
    assert_eq!(with_tileset(tall, &own_image, &cell(1)), rect([1, 10, 3, 5]));
    assert_eq!(with_tileset(tall, "", &layer("solid", "", "1")), rect([0, 0, 16, 16]));
}

#[test]
fn tiles_scale_to_the_grid() {
    let stretch = r#"tilewidth="4" tileheight="8" tilerendersize="grid""#;
    let fit = format!(r#"{stretch} fillmode="preserve-aspect-fit""#);
    let (chip, cell) = (shaped_tile(0, CHIP), layer("art", "", "1"));
    assert_eq!(with_tileset(stretch, &chip, &cell), rect([4, 4, 12, 10]));
    assert_eq!(with_tileset(&fit, &chip, &cell), rect([6, 4, 6, 10]));
}

#[test]
fn tile_objects_are_aligned_scaled_and_turned() {
    for (alignment, rest, want) in [
        ("unspecified", "", [101, 86, 3, 5]),
        ("bottomleft", r#"width="32" height="48""#, [102, 58, 6, 15]),
        ("bottomleft", r#"rotation="90""#, [109, 101, 5, 3]),
        ("center", r#"rotation="-180""#, [104, 101, 3, 5]),
        ("topright", "", [85, 102, 3, 5]),
    ] {
        let tileset = format!(r#"tilewidth="16" tileheight="16" objectalignment="{alignment}""#);
        let object = objects("art", &format!(r#"<object gid="1" x="100" y="100" {rest}/>"#));
        assert_eq!(with_tileset(&tileset, &shaped_tile(0, CHIP), &object), rect(want), "{rest}");
    }
}

#[test]
fn offsets_add_up_and_stay_exact_far_away() {
    let inner =
        objects("solid", r#"<object x="0.00390625" width="10" height="4" rotation="270"/>"#);
    let groups = format!(
        r#"<group offsetx="2000000"><group offsetx="1" offsety="-7">{inner}</group></group>"#
    );
    let bounds = load("", &groups).objects()[0].bounds;
    assert_eq!(bounds.units(Anchor::Corner), Units::new(2_000_001 * 256 + 1, -17 * 256));
    assert_eq!(bounds.size(), Vec2::new(4.0, 10.0));
    let tiles = format!(r#"<group offsetx="3" offsety="-4">{}</group>"#, layer("solid", "", "0,1"));
    assert_eq!(figures(&load("", &tiles)), rect([19, -4, 16, 16]));
}

#[test]
fn only_a_polygon_that_is_a_rectangle_becomes_one() {
    let polygon = |points| solid(&format!(r#"<object><polygon points="{points}"/></object>"#));
    assert_eq!(figures(&polygon("0,0 0,8 4,8 16,8 16,8 16,0 0,0")), rect([0, 0, 16, 8]));
    assert_eq!(at(&polygon("0,0 0,8 16,8"), [14.0, 1.0]), []);
    assert_eq!(at(&polygon("0,0 16,0 16,8 16,0"), [8.0, 4.0]), []);
}

#[test]
fn circles_and_capsules_stay_round() {
    let round = |rest| figures(&solid(&format!(r#"<object width="8" {rest}</object>"#)));
    let capsule =
        |ends: [[f32; 2]; 2]| [Figure::Capsule { ends: ends.map(Vec2::from), radius: 4.0 }];
    assert_eq!(round(r#"height="8"><ellipse/>"#), capsule([[4.0, 4.0]; 2]));
    assert_eq!(
        round(r#"height="20" rotation="90"><capsule/>"#),
        capsule([[-4.0, 4.0], [-16.0, 4.0]])
    );
    assert!(matches!(
        round(r#"height="8" rotation="30"><ellipse/>"#)[..],
        [Figure::Capsule { radius: 4.0, .. }]
    ));
}

#[test]
fn a_turned_ellipse_is_within_a_quarter_pixel() {
    let level = solid(r#"<object width="200" height="60" rotation="30"><ellipse/></object>"#);
    let (sin, cos) = libm::sincos(30_f64.to_radians());
    for degrees in 0..360 {
        let (y, x) = libm::sincos(f64::from(degrees).to_radians());
        for (margin, want) in [(-0.3, 1), (0.05, 0)] {
            let (x, y) = (100.0 + (100.0 + margin) * x, 30.0 + (30.0 + margin) * y);
            let point = [x * cos - y * sin, x * sin + y * cos].map(|it| it as f32);
            assert_eq!(at(&level, point).len(), want, "{degrees} degrees");
        }
    }
}

#[test]
fn degenerate_shapes_become_lines_or_nothing() {
    let level = solid(
        r#"<object x="5"/><object><ellipse/></object><object><polygon points=""/></object>
        <object><polyline points="1,1 1,1"/></object>
        <object width="9" height="9"><text>note</text></object>
        <object width="9"><ellipse/></object><object><polygon points="0,0 4,4 8,8"/></object>"#,
    );
    let want = [
        r#"layer "collision": 4 objects left out, for having no size"#,
        r#"layer "collision": 2 objects taken as solid, by the layer name "collision""#,
    ];
    assert_eq!(findings(&level), want);
    assert_eq!(level.objects()[5].bounds.rect(), Rect::new(0.0, 0.0, 9.0, 0.0));
}

#[test]
fn templates_have_their_own_folder_and_tilesets() {
    let layer = objects(
        "collision",
        r#"<object template="parts\beam.tx"/><object template="parts/beam.tx" rotation="0" width="8" height="3"/>
        <object template="parts/crate.tx" y="16"/>"#,
    );
    let crates = shaped_tile(0, r#"<object template="../parts/beam.tx" x="6"/>"#);
    let level = load_files(&[
        ("map.tmx", &map("", &layer)),
        (
            "parts/beam.tx",
            r#"<template><object name="beam" width="8" height="2" rotation="90"/></template>"#,
        ),
        (
            "parts/crate.tx",
            r#"<template><tileset firstgid="1" source="../sets/a.tsx"/><object gid="1"/></template>"#,
        ),
        (
            "sets/a.tsx",
            &format!(r#"<tileset name="crates" tilewidth="16" tileheight="16">{crates}</tileset>"#),
        ),
    ]);
    let level = level.unwrap();
    let boxes: Vec<_> = level
        .objects()
        .iter()
        .map(|it| level.to_world().bounds(it.bodies[0]).unwrap().rect())
        .collect();
    assert_eq!(
        boxes,
        [[-2.0, 0.0, 2.0, 8.0], [0.0, 0.0, 8.0, 3.0], [4.0, 0.0, 2.0, 8.0]].map(Rect::from)
    );
    assert_eq!(level.objects()[1].name, "beam");
    assert_eq!(level.objects()[2].tile().unwrap().tileset, "crates");
}
