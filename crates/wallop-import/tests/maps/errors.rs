//! Bad input gives the file, the place and the cause.

use wallop_import::{Error, ErrorKind, load_bytes};

use crate::encodings::encodings;
use crate::support::*;

/// The layers begin at line 3, column 1.
fn error(layers: &str) -> Error {
    load_bytes(map("", layers)).unwrap_err()
}

#[test]
fn messages_give_the_place_and_the_cause() {
    let good = map("", "");
    for (error, want) in [
        (
            error(r#"<group offsetx="NaN"/>"#),
            r#"3:8: `offsetx` is "NaN", but must be a finite number, such as -12.5"#,
        ),
        (
            error(&layer("a", "", "1,x")),
            r#"3:86: `cell` is "x", but must be a whole number from 0 up"#,
        ),
        (error("<tileset/>"), "3:1: `firstgid` is missing"),
        (error("<a></b>"), "3:4: bad XML: this closing tag does not match the open one"),
        (
            error(r#"<group offsetx="3e6"/>"#),
            "3:1: this does not fit in a world: `position` reaches past ±2097152 px",
        ),
        (load_bytes(&good[..good.len() - 6]).unwrap_err(), "4:1: the file is cut short"),
        (load_bytes("").unwrap_err(), "1:1: the file is empty"),
        (
            load_bytes("notes").unwrap_err(),
            "1:1: this is not a Tiled map, Tiled world or LDtk project",
        ),
        (
            load_bytes("<tileset/>").unwrap_err(),
            "1:1: this is not a Tiled map, Tiled world or LDtk project",
        ),
        (
            load_bytes(b"<map \xff").unwrap_err(),
            "1:6: this is not UTF-8 text: save the file as UTF-8",
        ),
        (
            load_bytes("\n{\"x\": 1,5}").unwrap_err(),
            "2:9: bad JSON: a number needs a decimal point, not a comma",
        ),
        (
            load_bytes(good.replace("orthogonal", "oblique")).unwrap_err(),
            "1:1: the oblique orientation is not supported",
        ),
        (
            load_bytes(r#"<map tilewidth="0"/>"#).unwrap_err(),
            r#"1:6: `tilewidth` is "0", but must be at least 1"#,
        ),
    ] {
        assert_eq!(error.to_string(), format!("<memory>:{want}"));
    }
}

#[test]
fn a_missing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("absent.tmx"), folder.path().into()] {
        let error = wallop_import::load(&path).unwrap_err();
        assert!(matches!(error.kind, ErrorKind::Unreadable(_)) && error.file == path, "{error}");
    }
    let text = map("", r#"<tileset firstgid="9" source="a.tsx"/>"#);
    for error in [load_files(&[("map.tmx", &text)]).unwrap_err(), load_bytes(&text).unwrap_err()] {
        assert!(
            matches!(&error.kind, ErrorKind::BrokenReference { path, .. } if path.ends_with("a.tsx"))
        );
        assert_eq!(error.position.unwrap().line, 3);
    }
    let error = load_files(&[("map.tmx", &text), ("a.tsx", "\n<map/>")]).unwrap_err();
    assert!(error.to_string().ends_with("a.tsx:2:1: this is not a Tiled tileset"), "{error}");
}

#[test]
fn a_template_cannot_refer_to_itself() {
    let object = r#"<object template="./a.tx"/>"#;
    let (map, template) =
        (map("", &objects("a", object)), format!("<template>{object}</template>"));
    let error = load_files(&[("map.tmx", &map), ("a.tx", &template)]).unwrap_err();
    assert!(matches!(error.kind, ErrorKind::Circular) && error.file.ends_with("a.tx"), "{error}");
}

#[test]
fn cells_must_be_as_many_as_declared() {
    for (count, want) in [(3, "fewer"), (5, "more"), (100_000, "more")] {
        for (how, data) in encodings(&vec![1; count]) {
            let error =
                error(&format!(r#"<layer width="2" height="2"><data {how}>{data}</data></layer>"#));
            let want = format!("bad tile data: {want} cells than the 2 by 2 declared");
            assert_eq!(error.kind.to_string(), want, "{how}");
        }
    }
}

#[test]
fn corrupt_cells_are_refused() {
    for (compression, data) in
        [("", "!!"), ("", "AAA="), ("gzip", "AAAA"), ("zlib", "AAAA"), ("zstd", "AAAA")]
    {
        let data = format!(r#"<data encoding="base64" compression="{compression}">{data}</data>"#);
        let error = error(&format!("<layer>{data}</layer>"));
        assert!(matches!(error.kind, ErrorKind::TileData(_)), "{error}");
    }
    let text = map("", &layer("a", "", "3")).replace(r#"firstgid="1""#, r#"firstgid="5""#);
    assert!(matches!(load_bytes(text).unwrap_err().kind, ErrorKind::UnknownTile(3)));
}

#[test]
fn limits_hold() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert_eq!(load("", &nest("<group>", "</group>", 256)).layers().len(), 256);
    let gids: Vec<_> = (1..=65_536).map(|gid| gid.to_string()).collect();
    for layers in [
        nest("<group>", "</group>", 257),
        nest("<group>", "</group>", 100_000),
        nest(r#"<properties><property type="class">"#, "</property></properties>", 100_000),
        r#"<layer width="4294967295" height="4294967295"><data/></layer>"#.into(),
        layer("a", "", &gids.join(",")),
        objects("a", &format!(r#"<object><polygon points="{}"/></object>"#, "1,1 ".repeat(20_000))),
    ] {
        let error = error(&layers);
        assert!(matches!(error.kind, ErrorKind::TooLarge { .. }), "{error}");
    }
    let entity = r#"<!DOCTYPE map [<!ENTITY a "b">]>"#.to_owned() + &map("", "");
    assert!(matches!(load_bytes(entity).unwrap_err().kind, ErrorKind::Unsupported(_)));
}

#[test]
fn any_number_anywhere_loads_or_is_refused_with_a_place() {
    let shapes = r#"<object x="1" width="9" height="5" rotation="30"><capsule/></object>"#;
    let layers = layer("ladder", "", "1,2;2,1")
        + r#"<layer offsetx="1"><data><chunk x="1" y="1" width="1" height="1"><tile gid="1"/></chunk></data></layer>"#
        + &objects(
            "solid",
            r#"<object gid="1" x="1" width="3" height="4"/><object width="3" height="4"><ellipse/></object>"#,
        );
    let text = map(&(shaped_tile(0, shapes) + &tile(1, "", "LeftTop=1 RightTop=2")), &layers);
    let fields: Vec<_> = text.split('"').collect();
    for index in (1..fields.len()).step_by(2) {
        for number in [
            "0",
            "-1",
            "1e-300",
            "1e308",
            "-1e308",
            "inf",
            "2097152",
            "2147483647",
            "-2147483648",
            "4294967295",
        ] {
            let mut fields = fields.clone();
            fields[index] = number;
            if let Err(error) = load_bytes(fields.join("\"")) {
                assert!(error.position.is_some(), "{error}");
            }
        }
    }
}

#[test]
fn no_error_quotes_a_file_that_the_map_refers_to() {
    let tileset = map("", r#"<tileset firstgid="9" source="other"/>"#);
    let template = map("", &objects("a", r#"<object template="other"/>"#));
    let world = r#"{"maps": [{"fileName": "other"}]}"#;
    for other in [
        "hunter2",
        "<hunter2/>",
        "<hunter2></a>",
        "<a>&hunter2;</a>",
        "<a hunter2/>",
        r#"{"hunter2": hunter2}"#,
        r#"{"type": "hunter2"}"#,
        r#"<tileset tilewidth="hunter2"/>"#,
        r#"{"object": {"x": "hunter2"}}"#,
        r#"{"orientation": "hunter2"}"#,
        &map("", &layer("a", "", "hunter2")),
    ] {
        for first in [&tileset, &template, world] {
            let error = loader(&[("first", first), ("other", other)]).load("first").unwrap_err();
            assert!(!format!("{error} {error:?}").contains("hunter2"), "{error:?}");
        }
    }
}

#[test]
fn a_path_from_a_map_cannot_drive_the_terminal() {
    let text = map("", r#"<tileset firstgid="9" source="&#27;[2J"/>"#);
    for files in [&[("a", &*text)][..], &[("a", &text), ("\u{1b}[2J", "")]] {
        let error = loader(files).load("a").unwrap_err().to_string();
        assert!(error.contains(r"\u{1b}[2J"), "{error:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_says_so() {
    let xml = map(&tile(0, "a", "b=c"), &layer("a", "", "1,2"));
    let json =
        crate::json::json_map("", r#"{"type": "tilelayer", "data": [1, 2, 3], "visible": true}"#);
    for text in [xml, json] {
        for length in 1..text.len() {
            let error = load_bytes(&text[..length]).unwrap_err().to_string();
            assert!(error.ends_with("the file is cut short"), "{error} after {}", &text[..length]);
        }
    }
}

#[test]
fn the_shapes_of_tiles_are_budgeted_across_layers() {
    let points: String = (0..10_000).map(|x| format!("{x},{} ", x % 2)).collect();
    let tiles = shaped_tile(0, &format!(r#"<object><polyline points="{points}"/></object>"#));
    let with_layers = |count| load_bytes(map(&tiles, &layer("a", "", "1").repeat(count)));
    assert!(with_layers(2).is_ok());
    assert!(matches!(with_layers(500).unwrap_err().kind, ErrorKind::TooLarge { .. }));
}

#[test]
fn chunks_may_neither_overlap_nor_be_scattered_without_end() {
    let chunks = |places: &mut dyn Iterator<Item = (u32, u32)>| {
        let chunk =
            |(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">1,1,1,1</chunk>"#);
        error(&format!(
            r#"<layer><data encoding="csv">{}</data></layer>"#,
            places.map(chunk).collect::<String>()
        ))
    };
    let overlapping = chunks(&mut [(0, 0), (1, 1)].into_iter());
    assert_eq!(overlapping.kind.to_string(), "bad tile data: its chunks overlap");
    let scattered = chunks(&mut (0..70_000).map(|it| (it % 300 * 64 + 31, it / 300 * 64 + 31)));
    assert!(scattered.to_string().contains("patches"), "{scattered}");
}
