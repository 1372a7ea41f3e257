//! Aseprite's own files.

use wallop::{FrameTime, Rect, Vec2};
use wallop_import::{BoxKind, ErrorKind, Sheet, SheetLoader, load_sheet_bytes};

use crate::writer::*;
use crate::{boxes, drawing, findings, pictures, refusal};

/// A sprite of 8 by 8 with these chunks in the first of its frames.
fn file(frames: usize, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut all = vec![Vec::new(); frames];
    all[0] = chunks.into();
    sprite([8, 8], &all)
}

fn load(frames: usize, chunks: &[Vec<u8>]) -> Sheet {
    load_sheet_bytes(file(frames, chunks)).unwrap()
}

fn dot(name: &str) -> Vec<u8> {
    slice(name, &[[0, 1, 1, 1, 1]])
}

fn kinds(names: &[&str]) -> Vec<BoxKind> {
    let sheet = load(1, &Vec::from_iter(names.iter().map(|name| dot(name))));
    sheet.frames()[0].boxes.iter().map(|it| it.kind).collect()
}

#[test]
fn names_are_read_word_by_word() {
    use BoxKind::*;
    let counted = [
        (Attack, &["hit", "HitBox", "HITBOX 2", "hitboxes", "attack_fist", "fx hitbox"][..]),
        (Hurt, &["hurt", "hurt-head", "Hurtbox1", "bodyBox"]),
        (Push, &["push", "pushbox", "collision box"]),
        (Shield, &["block", "guard box", "shield hurtbox", "shieldbox"]),
    ];
    for (kind, names) in counted {
        names.iter().for_each(|name| assert_eq!(kinds(&[name]), [kind], "{name}"));
    }
    let art = ["white", "Slice 1", "body", "shield", "hit spark", "HURTMASK", "attack origin"];
    assert_eq!(kinds(&art), []);
    assert_eq!(kinds(&["hit", "attack"]), [Hurt, Attack]);
    assert_eq!(kinds(&["hit", "attack", "hurt"]), [Attack, Attack, Hurt]);
}

#[test]
fn an_attack_key_is_for_its_own_frame_and_others_are_held_until_hidden() {
    let keys = [[1, 1, 2, 3, 4], [3, 0, 0, 0, 0], [4, 5, 5, 1, 1]];
    let file = file(6, &[slice("hit", &keys), slice("hurt", &keys)]);
    let counts = |sheet: &Sheet| Vec::from_iter(sheet.frames().iter().map(|it| it.boxes.len()));
    let sheet = load_sheet_bytes(&file).unwrap();
    assert_eq!(counts(&sheet), [0, 2, 1, 0, 2, 1]);
    assert_eq!(boxes(&sheet, 1), ["attack hit 1,2 3x4", "hurt hurt 1,2 3x4"]);
    assert_eq!(
        findings(&sheet),
        [
            "no slice has a pivot, so it is the middle of the bottom edge",
            r#"slice "hit": 2 frames of attack boxes, by its name"#,
            r#"slice "hit": as an attack, each key is for its own frame only"#,
            r#"slice "hurt": 4 frames of hurt boxes, by its name"#,
        ]
    );
    let held = SheetLoader::new().hold_attack_keys(true).load_bytes(&file).unwrap();
    assert_eq!(counts(&held), [0, 2, 2, 0, 2, 2]);
}

#[test]
fn clips_have_their_boxes_about_the_pivot() {
    let body = slice("block", &[[0, 2, 2, 4, 6]]);
    let feet = slice("Slice 1", &[[1, 1, 1, 4, 4, 2, 5], [2, 2, 1, 4, 4, 2, 5]]);
    let pivots =
        |sheet: Sheet| Vec::from_iter(sheet.frames().iter().map(|it| [it.pivot.x, it.pivot.y]));
    assert_eq!(pivots(load(1, &[dot("hit")])), [[4.0, 8.0]]);
    assert_eq!(pivots(load(1, &[feet.clone(), dot("Pivot")])), [[1.5, 1.5]]);
    let file = file(3, &[body, feet, dot("push")]);
    let sheet = load_sheet_bytes(&file).unwrap();
    let clips = sheet.to_clips().unwrap();
    let frame = &clips.get("default").unwrap().frames()[2];
    assert_eq!((frame.time, frame.push.parts().len()), (FrameTime::Millis(102), 1));
    let shield = &frame.hurt.parts()[0];
    assert!(shield.is_shield());
    assert_eq!(shield.shape().bounds().rect(), Rect::new(-2.0, -4.0, 4.0, 6.0));
    assert_eq!(pivots(sheet), [[3.0, 6.0], [3.0, 6.0], [4.0, 6.0]]);
    let given = SheetLoader::new().pivot([1.0, 2.0]).load_bytes(&file).unwrap();
    assert_eq!(given.frames()[2].pivot, Vec2::new(1.0, 2.0));
}

#[test]
fn tags_play_in_four_directions_and_repeat() {
    let expected: [([i32; 4], &[u32]); 9] = [
        ([1, 3, 0, 0], &[1, 2, 3]),
        ([1, 3, 1, 0], &[3, 2, 1]),
        ([1, 3, 2, 0], &[1, 2, 3, 2]),
        ([1, 3, 3, 0], &[3, 2, 1, 2]),
        ([1, 2, 1, 2], &[2, 1, 2, 1]),
        ([1, 3, 2, 1], &[1, 2, 3]),
        ([1, 3, 2, 3], &[1, 2, 3, 2, 1, 2, 3]),
        ([2, 2, 2, 0], &[2]),
        ([2, 2, 3, 2], &[2, 2]),
    ];
    for (tag, frames) in expected {
        let sheet = load(4, &[dot("hurt"), tags(&[("go", tag), ("go", [0; 4])])]);
        let clips = sheet.to_clips().unwrap();
        let clip = clips.get("go").unwrap();
        assert_eq!((&pictures(clip)[..], clip.is_looping()), (frames, tag[3] == 0), "{tag:?}");
        assert!(sheet.findings()[0].is_warning());
    }
}

#[test]
fn a_hidden_layer_gives_each_of_its_boxes_also_through_links() {
    let drawn = "##..### ##..#.# ....###";
    let first = vec![layer("art", VISIBLE), layer("hitbox", HIDDEN), cel(1, [0, 1], drawn)];
    let frames = [first, vec![], vec![link(1, [0, 1], 0)], vec![cel(1, [-1, 7], "### ###")]];
    let sheet = load_sheet_bytes(sprite([8, 8], &frames)).unwrap();
    assert_eq!(boxes(&sheet, 0), ["attack hitbox 0,1 2x2", "attack hitbox 4,1 3x3"]);
    assert_eq!((boxes(&sheet, 1).len(), boxes(&sheet, 2)), (0, boxes(&sheet, 0)));
    assert_eq!(boxes(&sheet, 3), ["attack hitbox 0,7 2x1"], "cut to the canvas");
}

#[test]
fn the_boxes_of_a_layer_cover_just_what_is_drawn_or_enclosed() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let drawn = [(); 8].map(|()| [(); 8].map(|()| random.u8(..5) < 3));
        let row = |row: &[bool; 8]| row.map(|it| if it { "#" } else { "." }).concat();
        let sheet = load(
            1,
            &[layer("hurt", VISIBLE), cel(0, [0, 0], &drawn.each_ref().map(row).join(" "))],
        );
        let mut outside = [[true; 10]; 10];
        (1..9).for_each(|y| outside[y][1..9].fill(false));
        let cells = || (1..9).flat_map(|y| (1..9).map(move |x| (x, y)));
        for (x, y) in (0..64).flat_map(|_| cells()) {
            let is_near =
                outside[y - 1][x] | outside[y + 1][x] | outside[y][x - 1] | outside[y][x + 1];
            outside[y][x] |= is_near && !drawn[y - 1][x - 1];
        }
        for (x, y) in cells() {
            let (across, down) = (x as f32 - 4.5, y as f32 - 8.5);
            let rects = sheet.frames()[0].boxes.iter().map(|it| it.shape.bounds().rect());
            let covers = |it: &Rect| {
                (it.x..it.x + it.w).contains(&across) && (it.y..it.y + it.h).contains(&down)
            };
            assert_eq!(rects.filter(covers).count(), usize::from(!outside[y][x]), "{drawn:?}");
        }
    }
}

#[test]
fn a_group_of_boxes_names_its_layers_and_the_game_has_the_last_word() {
    let layers = [
        ("hitboxes", [1, 0]),
        ("fist", [0, 1]),
        ("hurt", [0, 1]),
        ("attack", [1, 0]),
        ("arm", [0, 1]),
    ];
    let mut chunks = layers.map(|(name, place)| layer_of(name, VISIBLE, place, 255)).to_vec();
    chunks.extend([1, 2, 4].map(|layer| cel(layer, [layer, 0], "#")));
    let sheet = load(1, &chunks);
    assert_eq!(boxes(&sheet, 0), ["attack fist 1,0 1x1", "hurt hurt 2,0 1x1"]);
    assert!(findings(&sheet)[1].ends_with(r#"by the name of the group "hitboxes""#));
    assert!(drawing(&sheet.image(0).unwrap()).starts_with("....#... "));
    let loader = SheetLoader::new().boxes("fist", None).boxes("attack", BoxKind::Push);
    let sheet = loader.load_bytes(file(1, &chunks)).unwrap();
    assert_eq!(boxes(&sheet, 0), ["hurt hurt 2,0 1x1", "push arm 4,0 1x1"]);
}

#[test]
fn a_picture_is_its_visible_layers_in_order() {
    let raw =
        |layer, x, z, pixel: [u8; 4]| cel_of(layer, [x, 0], [0, z], &[&words(&[1, 1]), &pixel]);
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let layers = vec![
        layer("locked", VISIBLE | 4),
        layer_of("half", VISIBLE, [0, 0], 128),
        layer("reference", VISIBLE | 64),
        layer_of("group", HIDDEN, [1, 0], 255),
        layer_of("within", VISIBLE, [0, 1], 255),
    ];
    let cels = vec![raw(1, 0, 0, blue), raw(0, 0, 0, red), raw(2, 1, 0, red), raw(4, 1, 0, red)];
    let frames = [[layers, cels].concat(), vec![raw(0, 0, 1, red), raw(1, 0, 0, blue)]];
    let sheet = load_sheet_bytes(sprite([2, 1], &frames)).unwrap();
    assert_eq!(sheet.image(0).unwrap().rgba(), [127, 0, 128, 255, 0, 0, 0, 0]);
    assert_eq!(sheet.image(1).unwrap().rgba()[..4], red);
    assert!(matches!(sheet.image(2).unwrap_err().kind, ErrorKind::Invalid { name: "frame", .. }));
}

#[test]
fn indexed_and_gray_pixels_become_colours() {
    let picture = |bits, flags, pixels: &[u8]| {
        let palette =
            chunk(0x2019, &[&longs(&[2, 0, 1, 0, 0]), &[0, 0, 1, 2, 3, 255, 0, 0, 4, 5, 6, 255]]);
        let cel = cel_of(0, [0, 0], [0, 0], &[&words(&[2, 1]), pixels]);
        let file = sprite_of_depth(bits, [2, 1], &[vec![palette, layer("art", flags), cel]]);
        load_sheet_bytes(file).unwrap().image(0).unwrap().rgba().to_vec()
    };
    assert_eq!(picture(8, VISIBLE, &[0, 1]), [0, 0, 0, 0, 4, 5, 6, 255]);
    assert_eq!(picture(8, VISIBLE | 8, &[0, 1]), [1, 2, 3, 255, 4, 5, 6, 255], "a background");
    assert_eq!(picture(16, VISIBLE, &[7, 255, 8, 99]), [7, 7, 7, 255, 8, 8, 8, 99]);
}

#[test]
fn a_layer_of_tiles_is_drawn_with_its_flips() {
    let strip = deflated(&pixels(".. .. .# ..").1);
    let head = [longs(&[0, 2, 2]), words(&[2, 2]), vec![0; 18], longs(&[strip.len() as i32])];
    let [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let format = [words(&[5, 1, 32]), longs(&[diagonal - 1, x, y, diagonal]), vec![0; 10]].concat();
    let tiles = deflated(&longs(&[1, 0, 1 | x, 1 | y, 1 | diagonal]));
    let chunks = vec![
        chunk(0x2023, &[&head.concat(), &strip]),
        layer_of("tiles", VISIBLE, [2, 0], 255),
        cel_of(0, [0, 0], [3, 0], &[&format, &tiles]),
    ];
    let sheet = load_sheet_bytes(sprite([10, 2], &[chunks])).unwrap();
    assert_eq!(drawing(&sheet.image(0).unwrap()), ".#..#..... .......##.");
}

#[test]
fn a_sheet_with_no_boxes_says_what_it_has_and_what_would_count() {
    let sheet = load(1, &[layer("Layer 1", VISIBLE), dot("Slice 1")]);
    let message = sheet.to_clips().unwrap_err().to_string();
    assert!(message.contains(r#"the slices ["Slice 1"] and the layers ["Layer 1"]"#), "{message}");
    assert!(message.contains("hit, attack, hurt, push or block"));
    assert_eq!(message, format!("<memory>: {}", sheet.findings().last().unwrap()));
}

#[test]
fn errors_name_the_file_the_tag_and_the_frame() {
    let first = vec![layer("hit", VISIBLE), tags(&[("idle", [0; 4]), ("punch", [1, 1, 0, 0])])];
    let short = cel_of(0, [0, 0], [2, 0], &[&words(&[2, 2]), &deflated(&[0; 15])]);
    let causes = [
        (short, "image"),
        (link(0, [0, 0], 1), "cel, which is linked to none"),
        (cel(1, [0, 0], "#"), "cel, which is on no layer"),
        (chunk(0x2022, &[&longs(&[i32::MAX, 0, 0, 0])]), "slice"),
    ];
    for (chunk, cause) in causes {
        assert_eq!(
            refusal(sprite([8, 8], &[first.clone(), vec![chunk]])),
            format!(r#"<memory>: tag "punch", frame 2: bad Aseprite file: a damaged {cause}"#)
        );
    }
    assert_eq!(
        refusal(file(2, &[tags(&[("kick", [1, 2, 0, 0])])])),
        r#"<memory>: tag "kick", frame 3: a tag must run forward within the sheet's 2 frames"#
    );
}

#[test]
fn a_file_that_is_cut_short_or_has_a_byte_changed_does_not_panic() {
    let first = vec![
        layer("hit", VISIBLE),
        layer("art", VISIBLE),
        cel(0, [1, 1], "#.#"),
        cel(1, [0, 0], "##"),
    ];
    let second = vec![dot("hurt"), tags(&[("go", [0, 1, 2, 3])]), link(0, [0, 0], 0)];
    let file = sprite([8, 8], &[first, second]);
    for at in 0..file.len() {
        assert!(load_sheet_bytes(&file[..at]).is_err(), "{at}");
        for byte in [0, 1, 0x80, 0xFF] {
            let mut changed = file.clone();
            changed[at] = byte;
            _ = load_sheet_bytes(changed).map(|sheet| (sheet.to_clips(), sheet.image(0)));
        }
    }
}

#[test]
fn tags_within_a_tag_play_as_in_the_editor() {
    // The first frame, last frame, direction and repeat of the outer tag and of the inner one.
    let cases: [([i32; 4], [i32; 4], &[u32]); 6] = [
        ([0, 4, 0, 1], [1, 3, 2, 3], &[0, 1, 2, 3, 2, 1, 2, 3, 4]),
        ([0, 3, 0, 2], [0, 2, 1, 2], &[2, 1, 0, 2, 1, 0, 3, 2, 1, 0, 2, 1, 0, 3]),
        ([0, 4, 2, 2], [1, 3, 1, 2], &[0, 3, 2, 1, 3, 2, 1, 4, 1, 2, 3, 1, 2, 3, 0]),
        ([0, 4, 0, 0], [2, 4, 2, 0], &[0, 1, 2, 3, 4, 3, 2]),
        ([0, 3, 2, 0], [1, 2, 0, 0], &[0, 1, 2, 3, 2, 1]),
        ([0, 2, 0, 1], [1, 4, 0, 3], &[0, 1, 2]),
    ];
    for (outer, inner, expected) in cases {
        let mut frames = vec![vec![]; 5];
        frames[0] =
            vec![tags(&[("outer", outer), ("inner", inner)]), slice("hurt", &[[0, 0, 0, 1, 1]])];
        let clips = load_sheet_bytes(sprite([1, 1], &frames)).unwrap().to_clips().unwrap();
        assert_eq!(pictures(clips.get("outer").unwrap()), expected, "{outer:?} round {inner:?}");
    }
}

#[test]
fn a_palette_may_be_large_and_may_change_only_some_colours() {
    let palette = |[size, first, last]: [i32; 3], red: u8| {
        let entry = [&words(&[1])[..], &[red, 0, 0, 255], &text("name")].concat();
        chunk(
            0x2019,
            &[&longs(&[size, first, last, 0, 0]), &entry.repeat((last - first + 1) as usize)],
        )
    };
    let cel = || cel_of(0, [0, 0], [0, 0], &[&words(&[2, 1]), &[1, 255]]);
    let first = vec![palette([300, 0, 299], 10), layer("art", VISIBLE), cel()];
    let sheet = load_sheet_bytes(sprite_of_depth(
        8,
        [2, 1],
        &[first, vec![palette([300, 255, 260], 20), cel()]],
    ))
    .unwrap();
    assert_eq!(sheet.image(1).unwrap().rgba(), [10, 0, 0, 255, 20, 0, 0, 255]);
}

#[test]
fn linked_frames_share_one_picture() {
    let first = vec![layer("art", VISIBLE), cel(0, [0, 0], "#")];
    let frames = [first, vec![link(0, [1, 0], 0)], vec![link(0, [0, 0], 0)]];
    let sheet = load_sheet_bytes(sprite([2, 1], &frames)).unwrap();
    let images =
        sheet.images().map(Result::unwrap).map(|(image, frames)| (drawing(&image), frames));
    assert_eq!(Vec::from_iter(images), [("#.".into(), vec![0, 2]), (".#".into(), vec![1])]);
}
