//! The JSON that Aseprite exports beside a sheet image, as a hash or as an array.

mod layers;
mod names;
mod several;
mod timeline;

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use layers::Layers;
use timeline::{Meta, Timeline};

use super::art::{Art, Atlas, Cel, Pixels};
use super::finding::SheetFinding;
use super::loader::{EXPECTED, wrong_kind};
use super::slice::{Slice, SliceKey};
use super::sprite::{Sprite, SpriteFrame};
use super::tag::{Playback, Tag};
use super::user_data::UserData;
use crate::bitmap::Bitmap;
use crate::document::{Document, Element, JsonKeys, Kind};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::limits::{BOX_NAME_BYTES, CELS, SLICES, TAGS};
use crate::map::{Properties, Value};

/// The members of `meta` that an export can lack, and their options.
const LISTS: [(&str, &str); 3] =
    [("frameTags", "Tags"), ("slices", "Slices"), ("layers", "Layers")];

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

/// Why the sprite cannot be put together again, and in which frame.
struct Loss(ErrorKind, Option<usize>);

impl Loss {
    fn new(lost: impl Into<String>, remedy: &'static str) -> Self {
        ErrorKind::LostInExport { lost: lost.into(), remedy }.into()
    }

    fn at(self, frame: usize) -> Self {
        Self(self.0, Some(frame))
    }
}

impl From<ErrorKind> for Loss {
    fn from(kind: ErrorKind) -> Self {
        Self(kind, None)
    }
}

pub(super) fn read(file: File, resolver: &Arc<dyn Resolver>) -> Result<Sprite, Error> {
    let document = Document::parse(file, EXPECTED, &[EXPORT_KEYS])?;
    let root = document.root();
    let list = root.member("frames").ok_or_else(|| root.error(wrong_kind()))?;
    let entries: Vec<_> = list.children().collect();
    list.fit(CELS.check(entries.len() as u64))?;
    let listed = |name| root.member("meta").into_iter().flat_map(move |meta| meta.items(name));
    root.fit(TAGS.check(listed("frameTags").count() as u64))?;
    root.fit(SLICES.check(listed("slices").count() as u64))?;
    let meta = Meta {
        tags: listed("frameTags").map(tag).collect::<Result<_, _>>()?,
        slices: listed("slices").map(slice).collect::<Result<_, _>>()?,
        layers: Layers::read(listed("layers"))?,
    };
    if let Some(cell) = entries.iter().find(|it| is_grid_cell(**it)) {
        let Loss(kind, _) = Loss::new(
            "its frames are cut into cells",
            "export it with Sprite as the Source, not Grid",
        );
        return Err(cell.error(kind));
    }
    let names: Vec<_> =
        entries.iter().map(|it| it.attribute("filename").unwrap_or(it.name())).collect();
    let timeline = timeline::find(&names, &meta).map_err(|Loss(kind, frame)| match frame {
        Some(frame) => list.error(kind).in_frame(&meta.tags, frame),
        None => list.error(kind),
    });
    let Timeline { meta: Meta { tags, slices, layers }, places, left_out } = timeline?;

    let (mut frames, mut cels) = (Vec::new(), Vec::<Vec<Cel>>::new());
    for (&entry, (layer, frame)) in entries.iter().zip(places).filter_map(|it| Some((it.0, it.1?)))
    {
        let ((size, millis), cel) = cel(entry, layer).map_err(|it| it.in_frame(&tags, frame))?;
        if frames.len() <= frame {
            frames.resize(frame + 1, SpriteFrame { size, millis: None });
            cels.resize(frame + 1, Vec::new());
        }
        frames[frame] = SpriteFrame { size, millis: Some(millis) };
        cels[frame].push(cel);
    }
    cels.iter_mut().for_each(|it| it.sort_by_key(|cel| cel.layer));
    let lacks = |key| {
        root.member("meta").is_some_and(|it| it.member("app").is_some() && it.member(key).is_none())
    };
    let unlisted =
        LISTS.iter().filter(|it| lacks(it.0)).map(|it| SheetFinding::NotListed { option: it.1 });
    let findings =
        unlisted.chain(left_out.into_iter().map(|name| SheetFinding::TagNotExported { name }));
    let image = root.member("meta").map_or(Ok(None), |meta| meta.path("image"))?;
    let art =
        Art { path: document.path().into(), cels, atlas: image.map(|it| Atlas::new(it, resolver)) };
    let (layers, data) = (layers.list, UserData::default());
    Ok(Sprite { frames, tags, slices, layers, data, findings: findings.collect(), art })
}

/// An export of the grid gives the size of a cell for that of the sprite.
fn is_grid_cell(entry: Element) -> bool {
    let number = |name, key| entry.child(name)?.number(key).ok()?;
    let is_past = |(at, side)| {
        number("spriteSourceSize", at)
            .zip(number("sourceSize", side))
            .is_some_and(|(at, side)| at >= side && side > 0.0)
    };
    [("x", "w"), ("y", "h")].into_iter().any(is_past)
}

fn user_data(owner: Element) -> Result<UserData, Error> {
    let digits =
        owner.attribute("color").and_then(|it| it.strip_prefix('#')).filter(|it| it.len() == 8);
    let color = digits.and_then(|it| u32::from_str_radix(it, 16).ok()).map(u32::to_be_bytes);
    let properties = match owner.child("properties").map(|it| it.to_value(0)).transpose()? {
        Some(Value::Class(members)) => members,
        _ => Properties::default(),
    };
    Ok(UserData::new(owner.attribute("data").unwrap_or(""), color, properties))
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
    // Inner Padding is all that `frame` has more than the trimmed picture, on each side.
    let drawn = |key, side| {
        Ok::<u32, Error>(trimmed.map(|it| it.integer(key)).transpose()?.flatten().unwrap_or(side))
    };
    let padding = w.saturating_sub(drawn("w", w)?).min(h.saturating_sub(drawn("h", h)?)) / 2;
    let [x, y] = [x, y].map(|it| it.saturating_add(padding));
    let pixels = Pixels::InAtlas([x, y, w - 2 * padding, h - 2 * padding]);
    let cel = Cel { layer, at: at.map(i64::from), opacity: u8::MAX, pixels };
    Ok(((size, entry.required("duration", Element::integer)?), cel))
}

fn tag(tag: Element) -> Result<Tag, Error> {
    let name = tag.attribute("name").ok_or_else(|| tag.missing("name"))?;
    let read = || {
        let [from, to] = whole_numbers::<u32, 2>(tag, ["from", "to"])?
            .map(|it| it.min(i32::MAX as u32) as usize);
        let direction = tag.choice("direction", Playback::EXPECTED, &Playback::NAMES)?;
        let (direction, repeat) = (direction.unwrap_or_default(), tag.integer("repeat")?);
        Ok(Tag {
            direction,
            repeat: repeat.unwrap_or(0),
            data: user_data(tag)?,
            ..Tag::new(name, from..=to)
        })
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
    slice.fit(BOX_NAME_BYTES.check(name.len() as u64))?;
    Ok(Slice {
        data: Arc::new(user_data(slice)?),
        ..Slice::new(name, keys.collect::<Result<_, Error>>()?)
    })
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
