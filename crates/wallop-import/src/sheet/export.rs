//! The JSON that Aseprite exports beside a sheet image, as a hash or as an array.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::art::{Art, Atlas, Cel, Pixels};
use super::loader::{EXPECTED, wrong_kind};
use super::slice::{Slice, SliceKey};
use super::sprite::{Sprite, SpriteLayer};
use super::tag::{Playback, Tag};
use crate::bitmap::Bitmap;
use crate::document::{Document, Element, JsonKeys, Kind};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::limits::{FRAMES, SHEET_LAYERS};

const EXPORT_KEYS: JsonKeys =
    JsonKeys { bulk: &[], user_data: &["properties"], coordinates: &["x", "y"] };

pub(super) fn is_export(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Export {
        #[serde(rename = "frames")]
        _frames: IgnoredAny,
    }
    // Aseprite writes `frames` first, which tells even a file that is cut short.
    let members = json.trim_ascii_start().get(1..).unwrap_or_default().trim_ascii_start();
    members.starts_with(b"\"frames\"") || serde_json::from_slice::<Export>(json).is_ok()
}

pub(super) fn read(file: File, resolver: &Arc<dyn Resolver>) -> Result<Sprite, Error> {
    let document = Document::parse(file, EXPECTED, &[EXPORT_KEYS])?;
    let root = document.root();
    let entries = root.member("frames").ok_or_else(|| root.error(wrong_kind()))?;
    let meta = |name| root.member("meta").into_iter().flat_map(move |meta| meta.items(name));
    let image = root.member("meta").map_or(Ok(None), |meta| meta.path("image"))?;
    let atlas = image.map(|path| Atlas::new(path, resolver));
    let mut sprite = Sprite {
        frames: Vec::new(),
        tags: meta("frameTags").map(tag).collect::<Result<_, _>>()?,
        slices: meta("slices").map(slice).collect::<Result<_, _>>()?,
        layers: Vec::new(),
        art: Art { path: document.path().into(), cels: Vec::new(), atlas },
    };
    let mut layers = Layers::default();
    meta("layers").try_for_each(|layer| layers.add_listed(layer))?;
    let is_split = layers.are_split(entries);

    let (mut frames, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (index, entry) in entries.children().enumerate() {
        let (layer, frame) = match layer_and_frame(entry).filter(|_| is_split) {
            Some((name, frame)) => (Some(entry.fit(layers.set_apart(name))?), frame),
            None => (None, index),
        };
        entry.fit(FRAMES.check((frame as u64).saturating_add(1)))?;
        if !taken.insert((layer, frame)) {
            let cause = "a sheet that is split both by layers and by tags";
            return Err(entry.error(ErrorKind::Unsupported(cause.into())));
        }
        let (timing, cel) = cel(entry, layer).map_err(|it| it.in_frame(&sprite.tags, frame))?;
        frames.entry(frame).or_insert((timing, Vec::new())).1.push(cel);
    }
    for (index, (frame, (timing, cels))) in frames.into_iter().enumerate() {
        if frame != index {
            let cause = "a sheet that leaves out its empty frames";
            let error = entries.error(ErrorKind::Unsupported(cause.into()));
            return Err(error.in_frame(&sprite.tags, index));
        }
        sprite.frames.push(timing);
        sprite.art.cels.push(cels);
    }
    Ok(Sprite { layers: layers.list, ..sprite })
}

/// The layers that `meta` lists, and any more that the names of the frames give away.
#[derive(Default)]
struct Layers<'a> {
    list: Vec<SpriteLayer>,
    by_name: BTreeMap<&'a str, usize>,
}

impl<'a> Layers<'a> {
    fn add_listed(&mut self, layer: Element<'a>) -> Result<(), Error> {
        let group = layer.attribute("group").and_then(|name| self.by_name.get(name).copied());
        if let Some(group) = group {
            self.list[group].is_group = true;
        }
        layer.fit(self.add(layer.attribute("name").unwrap_or_default(), group)).map(drop)
    }

    fn add(&mut self, name: &'a str, group: Option<usize>) -> Result<usize, ErrorKind> {
        SHEET_LAYERS.check(self.list.len() as u64 + 1)?;
        self.by_name.insert(name, self.list.len());
        self.list.push(SpriteLayer { name: name.into(), group, is_group: false, is_apart: false });
        Ok(self.list.len() - 1)
    }

    fn set_apart(&mut self, name: &'a str) -> Result<usize, ErrorKind> {
        let index = self.by_name.get(name).copied().map_or_else(|| self.add(name, None), Ok)?;
        self.list[index].is_apart = true;
        Ok(index)
    }

    /// A title may have brackets too, as in `hero (2)`, but then they are the same in every frame.
    fn are_split(&self, entries: Element) -> bool {
        let names = entries.children().map(|entry| Some(layer_and_frame(entry)?.0));
        names.collect::<Option<BTreeSet<_>>>().is_some_and(|names| {
            names.len() > 1 || names.iter().any(|name| self.by_name.contains_key(name))
        })
    }
}

/// From a name such as `hero (hit box) 3.aseprite`. A sprite of one frame has no number.
fn layer_and_frame(entry: Element<'_>) -> Option<(&str, usize)> {
    let name = entry.attribute("filename").unwrap_or(entry.name());
    let (head, tail) = name.rsplit_once(')')?;
    let mut depth = 1;
    let open = head.rfind(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
    })?;
    let stem = tail.rsplit_once('.').map_or(tail, |(stem, _)| stem);
    let number = &stem[stem.trim_end_matches(|it: char| it.is_ascii_digit()).len()..];
    Some((&head[open + 1..], if number.is_empty() { 0 } else { number.parse().ok()? }))
}

/// The frame's size and duration, and what the entry shows of it.
fn cel(entry: Element, layer: Option<usize>) -> Result<(([u32; 2], u32), Cel), Error> {
    if entry.flag("rotated")? == Some(true) {
        return Err(entry.error(ErrorKind::Unsupported("a rotated frame".into())));
    }
    let [x, y, w, h] = whole_numbers(record(entry, "frame")?, ["x", "y", "w", "h"])?;
    let size = entry.child("sourceSize").map_or(Ok([w, h]), |it| whole_numbers(it, ["w", "h"]))?;
    entry.fit(Bitmap::count_pixels(size))?;
    let trimmed = entry.child("spriteSourceSize");
    let at: [i32; 2] = trimmed.map_or(Ok([0, 0]), |it| whole_numbers(it, ["x", "y"]))?;
    let pixels = Pixels::InAtlas([x, y, w, h]);
    let cel = Cel { layer, at: at.map(i64::from), opacity: u8::MAX, pixels };
    Ok(((size, entry.required("duration", Element::integer)?), cel))
}

fn tag(tag: Element) -> Result<Tag, Error> {
    let name = tag.attribute("name").ok_or_else(|| tag.missing("name"))?;
    let read = || {
        let [from, to] = whole_numbers(tag, ["from", "to"])?;
        let direction = tag.choice("direction", Playback::EXPECTED, &Playback::NAMES)?;
        let (direction, repeat) = (direction.unwrap_or_default(), tag.integer("repeat")?);
        Ok(Tag { direction, repeat: repeat.unwrap_or(0), ..Tag::new(name, from..=to) })
    };
    read().map_err(|error: Error| error.within(Some(name), None))
}

fn slice(slice: Element) -> Result<Slice, Error> {
    let keys = slice.items("keys").map(|key| {
        let bounds = record(key, "bounds")?;
        Ok(SliceKey {
            frame: key.required("frame", Element::integer)?,
            corner: whole_numbers(bounds, ["x", "y"])?,
            size: whole_numbers(bounds, ["w", "h"])?,
            pivot: key.child("pivot").map(|it| whole_numbers(it, ["x", "y"])).transpose()?,
        })
    });
    let name = slice.attribute("name").ok_or_else(|| slice.missing("name"))?;
    Ok(Slice::new(name, keys.collect::<Result<_, Error>>()?))
}

fn record<'a>(parent: Element<'a>, name: &'static str) -> Result<Element<'a>, Error> {
    parent.member(name).filter(|it| it.kind() == Kind::Record).ok_or_else(|| parent.missing(name))
}

fn whole_numbers<T: TryFrom<i128> + Copy + Default, const N: usize>(
    record: Element,
    names: [&'static str; N],
) -> Result<[T; N], Error> {
    let mut numbers = [T::default(); N];
    for (number, name) in numbers.iter_mut().zip(names) {
        *number = record.required(name, Element::integer)?;
    }
    Ok(numbers)
}
