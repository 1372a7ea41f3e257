//! What a renderer is given.

use std::path::Path;

use wallop::{Rect, Vec2};
use wallop_import::{ErrorKind, Layer, Level, Picture};

use crate::support::*;

const SHEET: &str = r#"<image source="art/sheet.png" trans="ff00ff"/>"#;
const EVERYWHERE: Rect = Rect::new(-1e4, -1e4, 2e4, 2e4);

pub(crate) fn pictures(layer: &Layer) -> Vec<Picture> {
    layer.pictures(EVERYWHERE).collect()
}

fn corners(level: &Level, area: Rect) -> Vec<[f32; 2]> {
    level.layers()[0].pictures(area).map(|it| [it.transform[4], it.transform[5]]).collect()
}

#[test]
fn a_tile_has_its_part_of_the_sheet_and_its_flips() {
    let text = map(SHEET, &layer("a", "", "5,2147483649,536870913"))
        .replace(r#"name="set""#, r#"margin="1" spacing="2""#);
    let level = wallop_import::load_bytes(text).unwrap();
    let [plain, flipped, diagonal] = pictures(&level.layers()[0])[..] else { panic!() };
    assert_eq!(plain.source([54.0, 54.0]), Rect::new(19.0, 19.0, 16.0, 16.0));
    assert_eq!(plain.source([90.0, 18.0]), Rect::new(73.0, 1.0, 16.0, 16.0));
    assert_eq!(flipped.transform, [-1.0, 0.0, 0.0, 1.0, 32.0, 0.0]);
    assert_eq!(diagonal.transform, [0.0, 1.0, 1.0, 0.0, 32.0, 0.0]);
    let image = &level.images()[plain.image];
    assert_eq!(
        (&*image.path, image.transparent),
        (Path::new("art/sheet.png"), Some([255, 0, 255]))
    );
}

#[test]
fn cells_come_in_the_maps_order_and_only_near_the_area() {
    let ordered = |order: &str| {
        let text = map(SHEET, &layer("a", "", "1,1;1,0"));
        let text = text.replacen("<map", &format!(r#"<map renderorder="{order}""#), 1);
        corners(&wallop_import::load_bytes(text).unwrap(), EVERYWHERE)
    };
    let (a, b, c) = ([0.0, 0.0], [16.0, 0.0], [0.0, 16.0]);
    let orders = ["right-down", "left-down", "right-up", "left-up"].map(ordered);
    assert_eq!(orders, [[a, b, c], [b, a, c], [c, a, b], [c, b, a]]);

    let tall = r#"<tile id="1"><image source="tree.png" width="16" height="160"/></tile>"#;
    let level = load(&(SHEET.to_owned() + tall), &layer("a", "", "1,1,1,2"));
    assert_eq!(corners(&level, Rect::new(17.0, 1.0, 2.0, 2.0)), [b]);
    assert_eq!(corners(&level, Rect::new(0.0, -140.0, 100.0, 2.0)), [[48.0, -144.0]]);
}

#[test]
fn tile_objects_are_drawn_from_the_top_down_unless_hidden() {
    let part = r#"<tile id="0" x="4" y="2" width="8" height="8"><image source="a.png"/></tile>"#;
    let things = r#"<object gid="1" y="50" width="16" height="24" opacity="0.5"/>
        <object gid="1" y="20"/><object gid="1" visible="0"/><object width="4" height="4"/>"#;
    let level = load(part, &objects("a", things));
    let [upper, lower] = pictures(&level.layers()[0])[..] else { panic!() };
    assert_eq!((upper.transform, upper.opacity), ([1.0, 0.0, 0.0, 1.0, 0.0, 12.0], 1.0));
    assert_eq!((lower.transform, lower.opacity), ([2.0, 0.0, 0.0, 3.0, 0.0, 26.0], 0.5));
    assert_eq!(upper.source([64.0, 64.0]), Rect::new(4.0, 2.0, 8.0, 8.0));

    let by_index = load(part, &format!(r#"<objectgroup draworder="index">{things}</objectgroup>"#));
    assert_eq!(pictures(&by_index.layers()[0]), [lower, upper]);
}

#[test]
fn groups_hand_down_their_style() {
    let level = load(
        "",
        r##"<group opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" offsetx="3">
            <imagelayer opacity="0.5" tintcolor="#80808080" parallaxx="0.5" offsety="4" repeatx="1">
            <image source="sky.png"/></imagelayer></group>"##,
    );
    let (style, picture) = (level.layers()[1].style, pictures(&level.layers()[1])[0]);
    assert_eq!((style.opacity, style.tint), (0.25, [128, 64, 0, 128]));
    assert_eq!((style.parallax, style.repeats), (Vec2::new(0.25, 1.0), [true, false]));
    assert_eq!(picture.transform[4..], [3.0, 4.0]);
    assert_eq!(picture.source([30.0, 20.0]), Rect::new(0.0, 0.0, 30.0, 20.0));
}

#[test]
fn only_an_image_is_read_as_one() {
    let layers = ["Sky.GIF", "notes.txt", "absent.png"];
    let layers = layers.map(|it| format!(r#"<imagelayer><image source="{it}"/></imagelayer>"#));
    let text = map("", &layers.concat());
    let loader = loader(&[("a.tmx", &text), ("sky.gif", "GIF89a"), ("notes.txt", "private")]);
    let level = loader.load("a.tmx").unwrap();
    let read = |index: usize| loader.read_image(&level.images()[index]);
    assert_eq!(read(0).unwrap(), b"GIF89a");
    assert!(matches!(read(1).unwrap_err().kind, ErrorKind::WrongKind { .. }));
    assert_eq!(read(2).unwrap_err().missing_file(), Some(Path::new("absent.png")));
}
