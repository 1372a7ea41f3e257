//! Wallop's own format. Users keep such files, so each text of version 1 here must go on meaning the same.

use wallop::{Boxes, Clip, ClipFrame, Clips, FrameTime, Shape, Turning};
use wallop_import::{MemoryFiles, SheetLoader, load_sheet_bytes};

use crate::{boxes, drawing, pictures, refusal, writer};

const KNIGHT: &str = r#"
version = 1
fps = 12
hurt = { legs = [-8, -20, 16, 20], head.circle = [0, -26, 6] }

[clips.walk]
loop = true
turning = "mirrors"
push = [-4, -8, 8, 8]
frames = [{}, { ticks = 3, shield.buckler = [8, -20, 2.5, 10] }]

[clips.slash]
ms = 80
picture = 5
hurt = {}

[[clips.slash.frames]]
attack.blade.capsule = [0, -10, 30, -10, 2]

[[clips.slash.frames]]
picture = 2
new_swing = true
attack.arc.polygon = [[0, 0], [20, 0], [0, -20]]
"#;

#[test]
fn a_file_gives_the_clips_that_code_would() -> Result<(), Box<dyn std::error::Error>> {
    let hurt = Boxes::new()
        .with("legs", [-8.0, -20.0, 16.0, 20.0])
        .with("head", Shape::circle([0.0, -26.0], 6.0)?);
    let step = |time, hurt| ClipFrame::new(time).hurt(hurt).push([-4.0, -8.0, 8.0, 8.0]);
    let walk = Clip::new([
        step(FrameTime::PerSecond(12), hurt.clone()),
        step(FrameTime::Ticks(3), hurt.with_shield("buckler", [8.0, -20.0, 2.5, 10.0])).picture(1),
    ])?;
    let cut = |name, shape: Shape| {
        ClipFrame::new(FrameTime::Millis(80)).attack(Boxes::new().with(name, shape))
    };
    let slash = Clip::new([
        cut("blade", Shape::capsule([0.0, -10.0], [30.0, -10.0], 2.0)?).picture(5),
        cut("arc", Shape::polygon([[0.0, 0.0], [20.0, 0.0], [0.0, -20.0]])?)
            .picture(2)
            .new_swing(true),
    ])?;
    let clips = Clips::new()
        .with("walk", walk.looping(true).turning(Turning::Mirrors))
        .with("slash", slash);
    assert_eq!(load_sheet_bytes(KNIGHT)?.to_clips()?, clips);
    assert_eq!(
        load_sheet_bytes(format!("\u{feff}{}", KNIGHT.replace('\n', "\r\n")))?.to_clips()?,
        clips
    );
    Ok(())
}

#[test]
fn boxes_can_be_measured_in_the_pictures_of_a_grid() {
    let text = r#"version = 1
        image = "grid.png"
        size = [2, 1]
        columns = 2
        pivot = [1, 1]
        clips.bob = { ticks = 1, direction = "pingpong", hurt = [0, 0, 2, 1], frames = [{}, {}, {}] }"#;
    let files = MemoryFiles::new().with("grid.png", writer::png("#... .###"));
    let sheet = SheetLoader::new().resolver(files).load_bytes(text).unwrap();
    assert_eq!([0, 1, 2].map(|frame| drawing(&sheet.image(frame).unwrap())), ["#.", "..", ".#"]);
    assert_eq!(boxes(&sheet, 0), ["hurt  0,0 2x1"]);
    assert_eq!(sheet.frames()[0].boxes[0].shape, Shape::rect([-1.0, -1.0, 2.0, 1.0]).unwrap());
    assert_eq!(pictures(sheet.to_clips().unwrap().get("bob").unwrap()), [0, 1, 2, 1, 0]);
}

#[test]
fn errors_name_the_line_the_clip_and_the_frame() {
    let changes = [
        ("version = 1", "version = 2", ":2:1: version 2 of clip files is not supported"),
        ("version = 1", "", "`version` is missing"),
        ("ticks = 3", "ticks = 0", r#":10:17: tag "walk", frame 2: `ticks` is "0", but must be"#),
        ("fps = 12", "", r#"tag "walk", frame 1: it has no duration"#),
        ("ms = 80", "ms = 80\nfps = 1", r#"tag "slash": give only one of"#),
        ("new_swing", "new_swign", r#"tag "slash", frame 2: the key "new_swign" is not one of"#),
        ("capsule", "pill", r#"frame 1: the key "pill" is not one of rect, circle"#),
        ("-26, 6]", "-26]", "`circle` must be [x, y, radius]"),
        ("2.5, 10", "-2.5, 10", "must not be negative"),
        ("2.5, 10", "nan, 10", r#"frame 2: `rect` is "nan""#),
        ("[0, -20]]", "[40, 0]]", "has no area"),
        ("hurt = {}", "hurt = 3", r#"`hurt` is "3", but must be a table"#),
        ("frames = [{}, {", "frames = [1, {", r#"frame 1: `frame` is "1", but must be a table"#),
        ("fps = 12", "fps = 12\nimage = 'a.png'", "`size` is missing"),
        ("loop = true", "loop = ", ":7:8: bad TOML"),
    ];
    for (from, to, expected) in changes {
        let message = refusal(KNIGHT.replace(from, to));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal("version = 1\nclips.a.frames = []").contains(r#"tag "a": `frames` must be"#));
}
