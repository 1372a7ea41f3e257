//! Aseprite's exported JSON.

use std::path::Path;

use wallop::FrameTime;
use wallop_import::{MemoryFiles, Sheet, SheetLoader, is_sheet, load_sheet_bytes};

use crate::{boxes, drawing, findings, pictures, refusal, writer};

/// The members of a frame of 4 by 2 that is trimmed to `width` from `left`, at `x` in the image.
fn entry(x: u32, [left, width]: [u32; 2], millis: u32) -> String {
    format!(
        r#""frame": {{"x": {x}, "y": 0, "w": {width}, "h": 2}}, "rotated": false,
           "spriteSourceSize": {{"x": {left}, "y": 0, "w": {width}, "h": 2}},
           "sourceSize": {{"w": 4, "h": 2}}, "duration": {millis}"#
    )
}

/// As a hash and as an array.
fn exports(entries: &[(&str, String)], meta: &str) -> [String; 2] {
    let list =
        |each: fn(&(&str, String)) -> String| Vec::from_iter(entries.iter().map(each)).join(",");
    let hash = list(|(name, members)| format!("{name:?}: {{{members}}}"));
    let array = list(|(name, members)| format!(r#"{{"filename": {name:?}, {members}}}"#));
    [format!("{{{hash}}}"), format!("[{array}]")].map(|frames| {
        format!(r#"{{ "frames": {frames}, "meta": {{"image": "hero.png", {meta}}} }}"#)
    })
}

fn with_image(json: &str, drawing: &str) -> Sheet {
    let files =
        MemoryFiles::new().with("art/hero.json", json).with("art/hero.png", writer::png(drawing));
    SheetLoader::new().resolver(files).load("art/hero.json").unwrap()
}

#[test]
fn frames_come_in_the_files_order_with_tags_and_slices() {
    let entries = [("hero (2) 9", entry(0, [0, 4], 50)), ("hero (2) 10", entry(4, [1, 2], 60))];
    let meta = r#""frameTags": [{"name": "jab", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2"}],
        "layers": [{"name": "hurtbox"}],
        "slices": [{"name": "hit", "data": "x", "keys": [
            {"frame": 1, "bounds": {"x": 3, "y": -1, "w": 5, "h": 2}, "pivot": {"x": -1, "y": 2}}]}]"#;
    for json in exports(&entries, meta) {
        let sheet = with_image(&json, "#...#. ...###");
        assert!(sheet.to_clips().unwrap_err().to_string().contains("export it with Split Layers"));
        let clips = SheetLoader::new()
            .boxes("hurtbox", None)
            .load_bytes(&json)
            .unwrap()
            .to_clips()
            .unwrap();
        let jab = clips.get("jab").unwrap();
        assert_eq!((pictures(jab), jab.frames()[0].time), (vec![1, 0, 1], FrameTime::Millis(60)));
        assert_eq!(
            jab.frames()[0].attack.parts()[0].shape().bounds().rect(),
            [1.0, -2.0, 5.0, 2.0].into()
        );
        assert!(findings(&sheet).last().unwrap().ends_with("export it with Split Layers"));
        assert_eq!(drawing(&sheet.image(1).unwrap()), ".#.. .##.");
        assert_eq!(sheet.image_path(), Some(Path::new("art/hero.png")));

        let alone = load_sheet_bytes(&json).unwrap();
        assert_eq!(alone.image(0).unwrap_err().missing_file(), Some(Path::new("hero.png")));
        let from_afar = with_image(&json.replace("hero.png", r"C:\\me\\hero.png"), "#... ....");
        assert_eq!(drawing(&from_afar.image(0).unwrap()), "#... ....");
        let outside = from_afar.image(1).unwrap_err().to_string();
        assert!(outside.contains(r#"tag "jab", frame 2"#) && outside.ends_with("within the image"));
    }
}

#[test]
fn split_layers_give_their_boxes_from_the_image() {
    let entries = [
        ("hero (art) 0.aseprite", entry(0, [0, 2], 50)),
        ("hero (art) 1.aseprite", entry(0, [2, 2], 60)),
        ("hero (hit (left)) 1.aseprite", entry(2, [1, 3], 60)),
    ];
    for meta in [r#""layers": []"#, r#""layers": [{"name": "art"}, {"name": "hit (left)"}]"#] {
        for json in exports(&entries, meta) {
            let sheet = with_image(&json, "#.#.# ###..");
            assert_eq!((sheet.frames().len(), boxes(&sheet, 0).len()), (2, 0));
            assert_eq!(
                boxes(&sheet, 1),
                ["attack hit (left) 1,0 1x2", "attack hit (left) 3,0 1x1"]
            );
            assert_eq!(drawing(&sheet.image(1).unwrap()), "..#. ..##");
        }
    }
    let [gap, _] = exports(&entries[1..], r#""a": 0"#);
    assert!(refusal(gap).contains("frame 1: a sheet that leaves out its empty frames"));
}

#[test]
fn errors_name_the_tag_and_the_frame() {
    let entries = [("0", entry(0, [0, 4], 50)), ("1", entry(4, [0, 4], 77))];
    let [json, _] = exports(
        &entries,
        r#""frameTags": [{"name": "jab", "from": 1, "to": 1, "direction": "forward"}]"#,
    );
    let changes = [
        ("77", "0", r#"tag "jab", frame 2: `duration` is "0", but must be at least 1 ms"#),
        (r#", "duration": 77"#, "", r#"tag "jab", frame 2: `duration` is missing"#),
        ("forward", "sideways", r#"tag "jab": `direction` is "sideways""#),
        (r#""to": 1"#, r#""to": 0"#, r#"tag "jab", frame 2: a tag must run forward"#),
        ("false", "true", "frame 1: a rotated frame is not supported"),
    ];
    for (from, to, expected) in changes {
        let message = refusal(json.replace(from, to));
        assert!(message.starts_with("<memory>") && message.contains(expected), "{message}");
    }
    assert_eq!(refusal(r#"{"frames": []}"#), "<memory>: `frames` is missing");
}

#[test]
fn a_sheet_is_told_from_a_map_by_its_contents() {
    let sheets = [
        &writer::sprite([1, 1], &[vec![]])[..],
        "\u{feff} {\n \"frames\": [{".as_bytes(),
        br#"{"meta": {}, "frames": {}}"#,
        b"version = 1\r\n[clips.idle]",
    ];
    assert!(sheets.into_iter().all(is_sheet));
    let others =
        [&b"<map/>"[..], br#"{"layers": [{"frames": 1}]}"#, b"[package]", b"", &writer::png("#")];
    for other in others {
        assert!(!is_sheet(other) && refusal(other).contains("this is not a sheet"), "{other:?}");
    }
}
