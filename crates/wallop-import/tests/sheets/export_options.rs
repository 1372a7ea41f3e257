//! The options of Aseprite's export dialog: each gives the clips of the `.aseprite` file, or is named
//! in a refusal.

use serde_json::{Value, json};
use wallop::Clips;
use wallop_import::{Error, MemoryFiles, Sheet, SheetLoader, load_sheet_bytes};

use crate::writer::*;
use crate::{findings, pictures};

const SIZE: [i32; 2] = [4, 2];
const EMPTY: &str = ".... ....";
/// The cels of each layer. Frame 5 is empty, and in no tag.
const LAYERS: [(&str, [&str; 9]); 2] = [
    (
        "art",
        [
            "#... #...",
            ".#.. ....",
            "..#. ....",
            "...# ....",
            "#### ....",
            EMPTY,
            ".##. ....",
            ".... .##.",
            "#... ....",
        ],
    ),
    ("hitbox", [EMPTY, "..## ....", "..## ..##", EMPTY, EMPTY, EMPTY, EMPTY, ".... ...#", EMPTY]),
];
/// Each has its first frame, last frame, direction and repeat.
const TAGS: [(&str, [i32; 4]); 4] = [
    ("punch", [0, 4, 0, 1]),
    ("active", [1, 2, 0, 2]),
    ("walk", [6, 7, 2, 0]),
    ("walk 2", [8, 8, 0, 0]),
];
const HURT: [[i32; 5]; 2] = [[0, 0, 0, 2, 2], [7, 1, 0, 3, 1]];

fn source(has_hitboxes: bool) -> Clips {
    let layers = &LAYERS[..1 + usize::from(has_hitboxes)];
    let cels = |frame: usize| {
        (0..).zip(layers).map(|(index, it)| cel(index, [0, 0], it.1[frame])).collect()
    };
    let mut frames: Vec<Vec<_>> = (0..9).map(cels).collect();
    let lists =
        layers.iter().map(|it| layer(it.0, VISIBLE)).chain([tags(&TAGS), slice("hurt", &HURT)]);
    frames[0].splice(..0, lists);
    load_sheet_bytes(sprite(SIZE, &frames)).unwrap().to_clips().unwrap()
}

#[derive(Clone, Copy, Debug, Default)]
struct Options {
    split_layers: bool,
    split_tags: bool,
    ignore_empty: bool,
    trim: bool,
    padding: usize,
    only_tag: Option<usize>,
    format: Option<&'static str>,
}

impl Options {
    /// The sheet's image and data. Unless layers are split, it is of the sprite without its hitboxes.
    fn export(self) -> (Vec<u8>, Value) {
        let range = |tag: usize| TAGS[tag].1[0] as usize..TAGS[tag].1[1] as usize + 1;
        let inner = |frame| (0..TAGS.len()).rfind(|&tag| range(tag).contains(&frame));
        // The dialog starts an item each time that the innermost tag changes.
        let mut items: Vec<_> = (0..9).filter_map(inner).map(Some).collect();
        items.dedup();
        let items =
            if self.split_tags && self.only_tag.is_none() { items } else { vec![self.only_tag] };
        let layers = &LAYERS[..1 + usize::from(self.split_layers)];
        let (mut rows, mut entries) = (vec![String::new(); 2 + 2 * self.padding], Vec::new());
        for (tag, (layer, cels)) in
            items.into_iter().flat_map(|tag| layers.iter().map(move |it| (tag, it)))
        {
            let frames = tag.map_or(0..9, range);
            for (number, frame) in
                frames.clone().enumerate().filter(|it| !self.ignore_empty || cels[it.1] != EMPTY)
            {
                let parts = [
                    (self.split_layers, " ({layer})"),
                    (tag.is_some(), " #{tag}"),
                    (frames.len() > 1, " {frame}"),
                ];
                let usual = format!(
                    "hero{}.aseprite",
                    String::from_iter(parts.iter().filter(|it| it.0).map(|it| it.1))
                );
                let tag = tag.or(inner(frame));
                let name = (self.format.unwrap_or(&usual).replace("{layer}", layer))
                    .replace("{tag}", tag.map_or("", |it| TAGS[it].0))
                    .replace(
                        "{tagframe}",
                        &tag.map_or(number, |it| frame - range(it).start).to_string(),
                    )
                    .replace("{frame1}", &(number + 1).to_string())
                    .replace("{frame}", &number.to_string());
                let left = cels[frame]
                    .split(' ')
                    .filter_map(|row| row.find('#'))
                    .min()
                    .filter(|_| self.trim)
                    .unwrap_or(0);
                let (x, width) = (rows[0].len(), 4 - left + 2 * self.padding);
                for (y, row) in rows.iter_mut().enumerate() {
                    let drawn = cels[frame]
                        .split(' ')
                        .nth(y.wrapping_sub(self.padding))
                        .map_or("", |it| &it[left..]);
                    *row += &format!("{drawn:.^width$}");
                }
                entries.push(json!({
                    "filename": name,
                    "frame": {"x": x, "y": 0, "w": width, "h": rows.len()},
                    "spriteSourceSize": {"x": left, "y": 0, "w": 4 - left, "h": 2},
                    "sourceSize": {"w": 4, "h": 2},
                    "duration": 100 + frame,
                }));
            }
        }
        let tags = TAGS.map(|(name, [from, to, direction, repeat])| {
            let direction = ["forward", "reverse", "pingpong"][direction as usize];
            json!({"name": name, "from": from, "to": to, "direction": direction, "repeat": repeat.to_string()})
        });
        let keys = HURT.map(|[frame, x, y, w, h]| json!({"frame": frame, "bounds": {"x": x, "y": y, "w": w, "h": h}}));
        let layers = Vec::from_iter(layers.iter().map(|it| json!({"name": it.0, "opacity": 255})));
        let meta = json!({"app": "", "image": "hero.png", "frameTags": tags, "layers": layers, "slices": [{"name": "hurt", "keys": keys}]});
        (png(&rows.join(" ")), json!({"frames": entries, "meta": meta}))
    }

    fn load(self, change: impl FnOnce(&mut Value)) -> Result<Sheet, Error> {
        let (image, mut data) = self.export();
        change(&mut data);
        SheetLoader::new()
            .resolver(MemoryFiles::new().with("hero.png", image))
            .load_bytes(data.to_string())
    }

    #[track_caller]
    fn refusal(self, change: impl FnOnce(&mut Value)) -> String {
        self.load(change).and_then(|it| it.to_clips()).unwrap_err().to_string()
    }
}

fn all_options() -> impl Iterator<Item = Options> {
    (0..32).map(|bits| {
        let [split_layers, split_tags, ignore_empty, trim, pads] =
            [1, 2, 4, 8, 16].map(|it| bits & it != 0);
        Options {
            split_layers,
            split_tags,
            ignore_empty,
            trim,
            padding: 2 * usize::from(pads),
            ..Options::default()
        }
    })
}

#[test]
fn all_frames_give_the_clips_of_the_source() {
    for options in all_options() {
        let clips = options.load(|_| {}).unwrap().to_clips().unwrap();
        assert_eq!(clips, source(options.split_layers), "{options:?}");
    }
}

#[test]
fn one_tag_gives_its_clip_and_those_within_it() {
    for (tag, names) in
        [&["punch", "active"][..], &["active"], &["walk"], &["walk 2"]].into_iter().enumerate()
    {
        for options in all_options().map(|it| Options { only_tag: Some(tag), ..it }) {
            let (sheet, source) = (options.load(|_| {}).unwrap(), source(options.split_layers));
            let wanted: Vec<_> = source.iter().filter(|it| names.contains(&it.0)).collect();
            assert_eq!(Vec::from_iter(sheet.to_clips().unwrap().iter()), wanted, "{options:?}");
            let notes =
                findings(&sheet).into_iter().filter(|it| it.contains("another tag's frames"));
            assert_eq!(notes.count(), TAGS.len() - names.len());
        }
    }
}

#[test]
fn names_of_any_form_give_the_same_clips_or_are_refused() {
    let formats = [
        "{frame}",
        "{frame1}",
        "{tag}",
        "hero_{tag}_{frame}.aseprite",
        "{tag}/{tagframe}",
        "{layer}-{frame}",
        "{layer}/{tag}_{frame}",
    ];
    let mut counts = [0; 2];
    for format in formats.map(Some) {
        for options in all_options().map(|it| Options { format, ..it }) {
            let can_skip = options.ignore_empty && format == Some("{tag}");
            let must_load = !options.split_tags && !options.split_layers && !can_skip;
            match options.load(|_| {}).and_then(|it| it.to_clips()) {
                Ok(clips) => {
                    assert_eq!(clips, source(options.split_layers), "{options:?}");
                    counts[0] += 1;
                }
                Err(error) => {
                    let names_option = ["Item Filename", "Split Layers"]
                        .iter()
                        .any(|it| error.to_string().contains(it));
                    assert!(names_option && !must_load, "{options:?}: {error}");
                    counts[1] += 1;
                }
            }
        }
    }
    assert!(counts[0] > counts[1] && counts[1] > 0, "{counts:?}");
}

#[test]
fn what_an_export_has_lost_is_refused_by_the_name_of_the_option() {
    let plain = Options::default();
    let split = Options { split_layers: true, split_tags: true, ..plain };
    let remove = |key: &'static str| {
        move |data: &mut Value| _ = data["meta"].as_object_mut().unwrap().remove(key)
    };
    let refusals = [
        (
            plain.refusal(|data| _ = data["frames"].as_array_mut().unwrap().remove(3)),
            "frame 4: a sheet that leaves out its empty frames has lost their durations: export it without Ignore Empty",
        ),
        (plain.refusal(|data| data["frames"].as_array_mut().unwrap().truncate(3)), "under Frames"),
        (plain.refusal(|data| data["frames"][1]["spriteSourceSize"]["x"] = json!(4)), "not Grid"),
        (
            plain.refusal(|data| data["frames"][1]["filename"] = json!("hero 0.aseprite")),
            "not Tilesets",
        ),
        (plain.refusal(|data| data["meta"]["layers"][0]["name"] = json!("hitbox")), "Split Layers"),
        (plain.refusal(remove("slices")), "Slices under Meta"),
        (split.refusal(remove("frameTags")), "Tags under Meta"),
        (split.refusal(remove("image")), "Output File"),
        (
            split.refusal(|data| data["meta"]["frameTags"][3]["name"] = json!("walk")),
            "without Split Tags",
        ),
    ];
    for (refusal, option) in refusals {
        assert!(refusal.contains(option), "{refusal}");
    }
}

#[test]
fn tags_may_have_the_title_in_their_names() {
    let titled = |data: &mut Value| {
        for tag in data["meta"]["frameTags"].as_array_mut().unwrap() {
            tag["name"] = json!(format!("hero_{}", tag["name"].as_str().unwrap()));
        }
    };
    let clips = Options { split_tags: true, ..Options::default() }
        .load(titled)
        .unwrap()
        .to_clips()
        .unwrap();
    assert_eq!(clips.get("hero_walk").unwrap(), source(false).get("walk").unwrap());
}

#[test]
fn layers_of_one_name_are_told_by_their_order_unless_one_is_missing() {
    let regroup = |data: &mut Value| {
        *data = serde_json::from_str(
            &data.to_string().replace("(art)", "(a)").replace("(hitbox)", "(a)"),
        )
        .unwrap();
        data["meta"]["layers"] = json!([{"name": "a", "opacity": 255}, {"name": "hitboxes"}, {"name": "a", "group": "hitboxes", "opacity": 255}]);
    };
    let options = Options { split_layers: true, split_tags: true, ..Options::default() };
    assert_eq!(crate::boxes(&options.load(regroup).unwrap(), 7)[1], "attack a 3,1 1x1");
    assert!(
        Options { ignore_empty: true, ..options }.refusal(regroup).contains("cannot be told apart")
    );
}

#[test]
fn sprites_that_are_packed_together_keep_their_own_tags_and_slices() {
    let pack = |data: &mut Value| {
        let other = data.to_string().replace("hero ", "foe ").replace("punch", "bite");
        let other: Value = serde_json::from_str(&other).unwrap();
        for list in ["/frames", "/meta/frameTags", "/meta/slices"] {
            let more = other.pointer(list).unwrap().as_array().unwrap().clone();
            data.pointer_mut(list).unwrap().as_array_mut().unwrap().extend(more);
        }
    };
    let sheet = Options::default().load(pack).unwrap();
    assert_eq!(
        pictures(sheet.to_clips().unwrap().get("bite").unwrap()),
        [9, 10, 11, 10, 11, 12, 13]
    );
    assert_eq!(
        [8, 9].map(|it| crate::boxes(&sheet, it)),
        [["hurt hurt 1,0 3x1"], ["hurt hurt 0,0 2x2"]]
    );
    let unlike = |data: &mut Value| {
        pack(data);
        data["meta"]["slices"][1]["name"] = json!("hit");
    };
    assert!(Options::default().refusal(unlike).contains("whose each slice is"));
}
