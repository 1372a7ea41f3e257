//! A file that asks for too much is refused, however small it is.

use wallop_import::{ErrorKind, load_sheet_bytes};

use crate::writer::*;

#[track_caller]
fn assert_too_many(what: &str, file: impl AsRef<[u8]>) {
    match load_sheet_bytes(file).map(drop).map_err(|error| error.kind) {
        Err(ErrorKind::TooLarge { what: found, .. }) => assert_eq!(found, what),
        other => panic!("{other:?}"),
    }
}

fn repeated(first: Vec<Vec<u8>>, others: Vec<Vec<u8>>, count: usize) -> Vec<Vec<Vec<u8>>> {
    [vec![first], vec![others; count - 1]].concat()
}

#[test]
fn sprites() {
    let one = |chunks| sprite([8, 8], &[chunks]);
    let hurt = || slice("hurt", &[[0, 0, 0, 1, 1]]);
    assert_too_many("pixels in an image", sprite([65_535, 65_535], &[vec![]]));
    assert_too_many("frames", sprite([8, 8], &vec![vec![]; 16_385]));
    assert_too_many("layers", one(vec![layer("a", VISIBLE); 4097]));
    assert_too_many("slices", one(vec![hurt(); 4097]));
    assert_too_many("bytes in a name", one(vec![layer(&"a".repeat(257), VISIBLE)]));
    assert_too_many("tags or clips", one(vec![tags(&[("a", [0; 4]); 4097])]));
    assert_too_many("frames in all clips", one(vec![tags(&[("a", [0, 0, 0, 65_535]); 5])]));
    let keys = slice("a", &vec![[0; 5]; 210_000]);
    assert_too_many("bytes of layers, tags, slices and palettes", one(vec![keys]));
    assert_too_many(
        "boxes in all frames",
        sprite([8, 8], &repeated(vec![hurt(); 4096], vec![], 16_384)),
    );
    let first = vec![layer("art", VISIBLE), cel(0, [0, 0], "#")];
    assert_too_many("cels", sprite([8, 8], &repeated(first, vec![link(0, [0, 0], 0); 17], 16_384)));
}

#[test]
fn layers_of_boxes() {
    let linked = |cel, count| {
        let frames = repeated(vec![layer("hit", VISIBLE), cel], vec![link(0, [0, 0], 0)], count);
        sprite([512, 512], &frames)
    };
    let huge = cel_of(0, [0, 0], [2, 0], &[&words(&[65_535, 65_535])]);
    assert_too_many("pixels on layers of boxes", linked(huge, 1));
    let stripes = cel(0, [0, 0], &format!("{} ", "#.".repeat(256)).repeat(512));
    assert_too_many("pixels on layers of boxes", linked(stripes.clone(), 129));
    assert_too_many("runs of pixels on layers of boxes", linked(stripes, 128));
}

#[test]
fn pictures_are_refused_only_when_asked_for() {
    let huge = cel_of(0, [0, 0], [2, 0], &[&words(&[65_535, 65_535])]);
    let sheet = load_sheet_bytes(sprite([8, 8], &[vec![layer("art", VISIBLE), huge]])).unwrap();
    assert!(matches!(sheet.image(0).unwrap_err().kind, ErrorKind::TooLarge { .. }));
}

#[test]
fn text() {
    let clip = |rest: String, frames| {
        format!("version=1\nms=1\n{rest}\nclips.a.frames=[{}]", "{},".repeat(frames))
    };
    assert_too_many("bytes in a clip file", clip(String::new(), 175_000));
    assert_too_many("frames", clip(String::new(), 174_000));
    assert_too_many("points in a box", clip(format!("hurt.a.chain=[{}]", "[0,0],".repeat(65)), 1));
    let many = (0..1000).map(|name| format!("hurt.{name}=[0,0,1,1]\n")).collect();
    assert_too_many("boxes in all frames", clip(many, 300));
    let frame = r#"{"frame":{"x":0,"y":0,"w":1,"h":1},"duration":1},"#;
    let export = |count| format!(r#"{{"frames":[{}{{}}]}}"#, frame.repeat(count));
    assert_too_many("frames", export(170_000));
    assert_too_many("bytes of exported JSON", export(172_000));
}
