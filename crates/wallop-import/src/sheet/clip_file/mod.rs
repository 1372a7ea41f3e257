//! Wallop's own clip files, in TOML.

mod boxes;

use std::num::NonZeroU32;
use std::sync::Arc;

use wallop::{FrameTime, Turning, Vec2};

use super::Sheet;
use super::art::{Art, Atlas, Cel, Pixels};
use super::frame::{BoxKind, SheetBox, SheetFrame};
use super::loader::wrong_kind;
use super::tag::{Playback, Tag};
use crate::bitmap::Bitmap;
use crate::document::{Document, Element, Kind};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::limits::{BOXES, FRAMES};

const VERSION: u32 = 1;

/// What a frame takes from its clip, and a clip from the file, unless it says otherwise.
const INHERITED_KEYS: [&str; 7] = ["ticks", "ms", "fps", "hurt", "attack", "push", "shield"];
const FILE_KEYS: [&str; 6] = ["version", "clips", "pivot", "image", "size", "columns"];
const CLIP_KEYS: [&str; 5] = ["frames", "loop", "direction", "turning", "picture"];
const FRAME_KEYS: [&str; 2] = ["picture", "new_swing"];

const TURNINGS: [(&str, Turning); 3] =
    [("as_drawn", Turning::AsDrawn), ("mirrors", Turning::Mirrors), ("turns", Turning::Turns)];

/// Whether some line begins with the key `clips`.
pub(super) fn has_clips(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| {
        let line = line.trim_ascii_start();
        line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start().starts_with(b"clips")
    })
}

#[derive(Clone, Default)]
struct Inherited {
    time: Option<FrameTime>,
    /// For each kind.
    boxes: [Arc<[SheetBox]>; 4],
}

struct Reader {
    size: [u32; 2],
    pivot: Vec2,
    frames: Vec<SheetFrame>,
    box_count: u64,
}

pub(super) fn read(file: File, resolver: &Arc<dyn Resolver>) -> Result<Sheet, Error> {
    let document = Document::parse_toml(file)?;
    let root = document.root();
    if root.member("version").is_none() && root.member("clips").is_none() {
        return Err(Error::in_file(document.path(), wrong_kind()));
    }
    let version: u32 = root.required("version", Element::integer)?;
    if let Some(written) = root.member("version").filter(|_| version != VERSION) {
        return Err(
            written.error(ErrorKind::Unsupported(format!("version {version} of clip files")))
        );
    }
    let pivot = root.member("pivot").map_or(Ok([0.0; 2]), |it| boxes::numbers(it, "pivot"))?;
    let mut reader =
        Reader { size: size(root)?, pivot: pivot.into(), frames: Vec::new(), box_count: 0 };
    let inherited = reader.inherit(root, "file", &FILE_KEYS, &Inherited::default())?;
    let clips = root.member("clips").ok_or_else(|| root.missing("clips"))?;
    let tags = members(clips, "clips")?.into_iter().map(|clip| {
        reader.clip(clip, &inherited).map_err(|it| Error { tag: Some(clip.name().into()), ..it })
    });
    let tags = tags.collect::<Result<_, _>>()?;
    let (path, art) = (document.path().to_owned(), reader.art(&document, resolver)?.into());
    let (clips, slices, layers, layer_facts, data, findings) = Default::default();
    Sheet {
        path,
        frames: reader.frames,
        tags,
        clips,
        slices,
        layers,
        layer_facts,
        data,
        findings,
        art,
    }
    .checked()
}

fn size(root: Element) -> Result<[u32; 2], Error> {
    let Some(written) = root.member("size") else {
        return root.member("image").map_or(Ok([0, 0]), |_| Err(root.missing("size")));
    };
    let size = boxes::numbers(written, "size")?;
    if size.iter().any(|side| *side < 1.0 || side.fract() != 0.0) {
        return Err(written.error(ErrorKind::invalid("size", "", "two whole numbers from 1")));
    }
    let size = size.map(|side| side as u32);
    written.fit(Bitmap::count_pixels(size)).map(|_| size)
}

/// The members of a table, in the file's order.
fn members<'a>(table: Element<'a>, name: &'static str) -> Result<Vec<Element<'a>>, Error> {
    if table.kind() != Kind::Record {
        return Err(table.error(ErrorKind::invalid(name, table.text(), "a table")));
    }
    let mut members: Vec<_> = table.children().collect();
    members.sort_by_key(|member| member.written_at());
    Ok(members)
}

fn unknown_key(member: Element, known: Vec<&'static str>) -> Error {
    member.error(ErrorKind::UnknownKey { key: member.name().chars().take(40).collect(), known })
}

fn count(table: Element, name: &'static str) -> Result<Option<u32>, Error> {
    let count = table.value(name, "a whole number from 1", |text| {
        text.strip_suffix(".0").unwrap_or(text).parse::<NonZeroU32>().ok()
    });
    Ok(count?.map(NonZeroU32::get))
}

impl Reader {
    /// What holds within `table`, which may have `own_keys` too.
    fn inherit(
        &self,
        table: Element,
        name: &'static str,
        own_keys: &[&'static str],
        outer: &Inherited,
    ) -> Result<Inherited, Error> {
        let known = || own_keys.iter().chain(&INHERITED_KEYS).copied();
        let is_unknown = |member: &Element| !known().any(|key| member.is_named(key));
        if let Some(member) = members(table, name)?.into_iter().find(is_unknown) {
            return Err(unknown_key(member, known().collect()));
        }
        let times = [
            count(table, "ticks")?.map(FrameTime::Ticks),
            count(table, "ms")?.map(FrameTime::Millis),
            count(table, "fps")?.map(FrameTime::PerSecond),
        ];
        let mut times = times.into_iter().flatten();
        let mut inner = Inherited { time: times.next().or(outer.time), boxes: outer.boxes.clone() };
        if times.next().is_some() {
            let cause = "give only one of `ticks`, `ms` and `fps`";
            return Err(table.error(ErrorKind::Syntax(cause.into())));
        }
        for (kind, boxes) in BoxKind::ALL.into_iter().zip(&mut inner.boxes) {
            if let Some(set) = table.member(kind.word()) {
                *boxes = boxes::read(set, kind, self.pivot)?.into();
            }
        }
        Ok(inner)
    }

    fn clip(&mut self, clip: Element, outer: &Inherited) -> Result<Tag, Error> {
        let inherited = self.inherit(clip, "clip", &CLIP_KEYS, outer)?;
        let frames = clip.member("frames").ok_or_else(|| clip.missing("frames"))?;
        if frames.kind() != Kind::List || frames.children().next().is_none() {
            let expected = "a list of one or more tables";
            return Err(frames.error(ErrorKind::invalid("frames", frames.text(), expected)));
        }
        let (first, mut picture) = (self.frames.len(), clip.integer("picture")?.unwrap_or(0));
        for (index, frame) in frames.children().enumerate() {
            let frame = self
                .frame(frame, &inherited, picture)
                .map_err(|it| it.within(None, Some(index)))?;
            picture = frame.picture.saturating_add(1);
            self.frames.push(frame);
        }
        let direction = clip.choice("direction", Playback::EXPECTED, &Playback::NAMES)?;
        let turning = clip.choice("turning", "as_drawn, mirrors or turns", &TURNINGS)?;
        let (direction, loops) = (direction.unwrap_or_default(), clip.flag("loop")? == Some(true));
        Ok(Tag {
            direction,
            repeat: if loops { 0 } else { 1 + u16::from(direction.turns()) },
            turning: turning.unwrap_or(Turning::AsDrawn),
            ..Tag::new(clip.name(), first..=self.frames.len() - 1)
        })
    }

    fn frame(
        &mut self,
        frame: Element,
        outer: &Inherited,
        picture: u32,
    ) -> Result<SheetFrame, Error> {
        let Inherited { time, boxes } = self.inherit(frame, "frame", &FRAME_KEYS, outer)?;
        frame.fit(FRAMES.check(self.frames.len() as u64 + 1))?;
        frame
            .fit(BOXES.spend(&mut self.box_count, boxes.iter().map(|it| it.len() as u64).sum()))?;
        let untimed = "it has no duration: give `ticks`, `ms` or `fps`";
        Ok(SheetFrame {
            size: self.size,
            pivot: self.pivot,
            time: time.ok_or_else(|| frame.error(ErrorKind::Syntax(untimed.into())))?,
            boxes: boxes.concat(),
            picture: frame.integer("picture")?.unwrap_or(picture),
            new_swing: frame.flag("new_swing")? == Some(true),
            is_left_out: false,
        })
    }

    /// The pictures are the cells of a grid, row by row.
    fn art(&self, document: &Document, resolver: &Arc<dyn Resolver>) -> Result<Art, Error> {
        let root = document.root();
        let atlas = root.path("image")?.map(|path| Atlas::new(path, resolver));
        let (columns, [width, height]) = (count(root, "columns")?.unwrap_or(u32::MAX), self.size);
        let cels = self.frames.iter().map(|frame| {
            let x = (frame.picture % columns).saturating_mul(width);
            let y = (frame.picture / columns).saturating_mul(height);
            let pixels = Pixels::InAtlas([x, y, width, height]);
            let cel = Cel { layer: None, at: [0, 0], opacity: u8::MAX, pixels };
            Vec::from_iter(atlas.is_some().then_some(cel))
        });
        Ok(Art { path: document.path().into(), cels: cels.collect(), atlas })
    }
}
