//! What artists write on a sprite, and slices and layers that are none of the kinds of box.

use wallop::Rect;
use wallop_import::{Sheet, Value, load_sheet_bytes};

use crate::writer::*;

fn note(words: &str) -> Vec<u8> {
    chunk(0x2020, &[&longs(&[1]), &text(words)])
}

/// Each property has a name, a type and the bytes of its value.
fn properties(list: &[(&str, i32, &[u8])]) -> Vec<u8> {
    let each = list
        .iter()
        .flat_map(|(name, kind, value)| [&text(name), &words(&[*kind]), *value].concat());
    chunk(0x2020, &[&longs(&[4, 0, 1, 0, list.len() as i32]), &each.collect::<Vec<_>>()])
}

fn damage(sheet: &Sheet, frame: usize) -> Vec<Option<f64>> {
    sheet.frames()[frame].boxes.iter().map(|it| it.data.properties.number("damage")).collect()
}

#[test]
fn each_thing_has_what_is_written_on_it() {
    let first = vec![
        note("by me"),
        tags(&[("jab", [0, 0, 0, 0]), ("kick", [1, 2, 0, 0])]),
        note(""),
        note(r#"damage=12, sound: "big thud" launch=true"#),
        layer("hitbox", VISIBLE),
        note("damage=1 stun=4"),
        slice("hurt", &[[0, 0, 0, 1, 1]]),
        properties(&[("damage", 0x0B, &0.5_f32.to_le_bytes()), ("push", 0x0E, &longs(&[3, -2]))]),
        cel(0, [0, 0], "#"),
    ];
    let frames = [first, vec![cel(0, [0, 0], "#"), note("damage=7")], vec![link(0, [0, 0], 1)]];
    let sheet = load_sheet_bytes(sprite([4, 4], &frames)).unwrap();
    let kick = &sheet.tags()[1].data.properties;
    assert_eq!(
        (kick.get("damage"), kick.text("sound"), kick.is_true("launch")),
        (Some(&Value::Int(12)), Some("big thud"), true)
    );
    assert_eq!((&*sheet.data().text, sheet.tags()[0].data.properties.is_empty()), ("by me", true));
    assert_eq!(sheet.slices()[0].data.properties.number("push.y"), Some(-2.0));
    assert_eq!(
        [0, 1, 2].map(|it| damage(&sheet, it)),
        [1.0, 7.0, 7.0].map(|it| [Some(0.5), Some(it)])
    );
    assert_eq!(sheet.frames()[2].boxes[1].data.properties.number("stun"), Some(4.0));
    assert_eq!(sheet.layer_data("hitbox").unwrap().text, "damage=1 stun=4");
    assert_eq!([0, 2].map(|it| sheet.cel_data("hitbox", it).is_some()), [false, true]);
}

#[test]
fn an_export_has_it_too() {
    let sheet = load_sheet_bytes(
        r##"{"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100}], "meta": {
            "frameTags": [{"name": "jab", "from": 0, "to": 0, "color": "#ff8000ff", "data": "stun=2"}],
            "layers": [{"name": "art", "cels": [{"frame": 0, "data": "step"}]}],
            "slices": [{"name": "hit", "data": "damage=1", "properties": {"damage": 9},
                        "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]}}"##,
    )
    .unwrap();
    let jab = &sheet.tags()[0].data;
    assert_eq!((jab.color, jab.properties.number("stun")), (Some([255, 128, 0, 255]), Some(2.0)));
    assert_eq!(
        (damage(&sheet, 0), &*sheet.cel_data("art", 0).unwrap().text),
        (vec![Some(9.0)], "step")
    );
}

#[test]
fn properties_without_end_do_not_keep_a_sprite_from_loading() {
    let nested = [longs(&[1]), words(&[0x11])].concat().repeat(100_000);
    let chunks = vec![slice("hurt", &[[0, 0, 0, 1, 1]]), properties(&[("deep", 0x11, &nested)])];
    assert!(
        load_sheet_bytes(sprite([4, 4], &[chunks])).unwrap().slices()[0].data.properties.is_empty()
    );
}

#[test]
fn any_slice_or_layer_can_be_had_as_boxes() {
    let first = vec![
        layer("grab", HIDDEN),
        slice("parry", &[[1, 2, 0, 2, 3], [3, 0, 0, 0, 0]]),
        slice("hit", &[[0, 0, 0, 1, 1]]),
    ];
    let sheet =
        load_sheet_bytes(sprite([4, 4], &[first, vec![], vec![cel(0, [1, 1], "##")], vec![]]))
            .unwrap();
    let rects = |name| {
        [0, 1, 2, 3].map(|frame| {
            Vec::from_iter(
                sheet
                    .boxes(name, frame)
                    .unwrap()
                    .parts()
                    .iter()
                    .map(|it| it.shape().bounds().rect()),
            )
        })
    };
    let parry = vec![Rect::new(0.0, -4.0, 2.0, 3.0)];
    assert_eq!(rects("parry"), [vec![], parry.clone(), parry, vec![]]);
    assert_eq!(rects("grab")[2], [Rect::new(-1.0, -3.0, 2.0, 1.0)]);
    assert_eq!(rects("hit").map(|it| it.len()), [1, 0, 0, 0]);
    assert!(sheet.boxes("pary", 0).unwrap_err().to_string().contains("pary"));
    assert!(sheet.boxes("parry", 4).is_err());
}
