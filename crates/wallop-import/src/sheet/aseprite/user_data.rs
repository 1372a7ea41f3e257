//! The chunk of user data. Of a damaged one, what comes before the damage is kept.

use std::collections::HashMap;

use super::cursor::Cursor;
use crate::error::ErrorKind;
use crate::limits::USER_DATA_BYTES;
use crate::map::{Properties, Value};
use crate::sheet::sprite::Sprite;
use crate::sheet::user_data::UserData;

const HAS_TEXT: u32 = 1;
const HAS_COLOR: u32 = 2;
const HAS_PROPERTIES: u32 = 4;
/// Aseprite's own limit.
const DEEPEST: u32 = 128;

/// What the next chunk of user data is written on.
#[derive(Clone, Copy, Default)]
pub(super) enum Owner {
    #[default]
    Sprite,
    Layer,
    Slice,
    Tag(usize),
    Cel {
        layer: usize,
    },
    /// A tileset or its tiles.
    Other,
}

#[derive(Default)]
pub(super) struct UserDataReader {
    pub(super) owner: Owner,
    extensions: Extensions,
    bytes: u64,
}

impl UserDataReader {
    pub(super) fn note_extensions(&mut self, chunk: Cursor) -> Result<(), ErrorKind> {
        USER_DATA_BYTES.spend(&mut self.bytes, chunk.0.len() as u64)?;
        self.extensions.note(chunk);
        Ok(())
    }

    pub(super) fn attach(&mut self, chunk: Cursor, sprite: &mut Sprite) -> Result<(), ErrorKind> {
        if let Owner::Other = self.owner {
            return Ok(());
        }
        USER_DATA_BYTES.spend(&mut self.bytes, chunk.0.len() as u64)?;
        let data = self.extensions.user_data(chunk);
        match self.owner {
            Owner::Sprite => sprite.data = data,
            Owner::Layer => _ = sprite.layers.last_mut().map(|it| it.data = data.into()),
            Owner::Slice => _ = sprite.slices.last_mut().map(|it| it.data = data.into()),
            Owner::Tag(index) => {
                _ = sprite.tags.get_mut(index).map(|it| it.data = data);
                self.owner = Owner::Tag(index + 1);
            }
            Owner::Cel { layer } => {
                _ = sprite.layers[layer].cel_data.insert(sprite.frames.len() - 1, data.into())
            }
            Owner::Other => {}
        }
        Ok(())
    }
}

/// The names of the extensions that keep properties in the file, by their ids.
#[derive(Default)]
struct Extensions(HashMap<u32, String>);

impl Extensions {
    /// Reads the chunk of external files.
    fn note(&mut self, mut chunk: Cursor) -> Option<()> {
        let (count, _reserved) = (chunk.dword()?, chunk.bytes::<8>()?);
        for _ in 0..count {
            let (id, _kind) = (chunk.dword()?, chunk.bytes::<8>()?);
            self.0.insert(id, chunk.string()?.chars().take(256).collect());
        }
        Some(())
    }

    fn user_data(&self, mut chunk: Cursor) -> UserData {
        let flags = chunk.dword().unwrap_or(0);
        let text = (flags & HAS_TEXT != 0).then(|| chunk.string()).flatten();
        let color = (flags & HAS_COLOR != 0).then(|| chunk.bytes()).flatten();
        let mut properties = Properties::default();
        if flags & HAS_PROPERTIES != 0 {
            self.add_maps(&mut chunk, &mut properties);
        }
        UserData::new(&text.unwrap_or_default(), color, properties)
    }

    /// As in an export, those of an extension are the members of a property of its name.
    fn add_maps(&self, chunk: &mut Cursor, properties: &mut Properties) -> Option<()> {
        let (_size, count) = (chunk.dword()?, chunk.dword()?);
        for _ in 0..count {
            match (chunk.dword()?, map(chunk, 0)?) {
                (0, own) => properties.inherit(&own),
                (id, members) => {
                    let name = self.0.get(&id).cloned().unwrap_or_else(|| id.to_string());
                    properties.set(&name, Value::Class(members));
                }
            }
        }
        Some(())
    }
}

fn map(chunk: &mut Cursor, depth: u32) -> Option<Properties> {
    let mut members = Properties::default();
    for _ in 0..chunk.dword()? {
        let (name, kind) = (chunk.string()?, chunk.word()?);
        members.set(&name, value(chunk, kind, depth)?);
    }
    Some(members)
}

fn value(chunk: &mut Cursor, kind: u16, depth: u32) -> Option<Value> {
    let float =
        |it: f64| if it.is_finite() { Value::Float(it) } else { Value::Text(it.to_string()) };
    Some(match kind {
        0x01 => Value::Bool(chunk.bytes()? != [0]),
        0x02 => Value::Int(i8::from_le_bytes(chunk.bytes()?).into()),
        0x03 => Value::Int(u8::from_le_bytes(chunk.bytes()?).into()),
        0x04 => Value::Int(chunk.word()?.cast_signed().into()),
        0x05 => Value::Int(chunk.word()?.into()),
        0x06 => Value::Int(chunk.dword()?.cast_signed().into()),
        0x07 => Value::Int(chunk.dword()?.into()),
        0x08 | 0x09 => Value::Int(i64::from_le_bytes(chunk.bytes()?)),
        0x0A => float(f64::from(chunk.dword()?.cast_signed()) / 65_536.0),
        0x0B => float(f32::from_le_bytes(chunk.bytes()?).into()),
        0x0C => float(f64::from_le_bytes(chunk.bytes()?)),
        0x0D => Value::Text(chunk.string()?),
        0x0E => longs(chunk, &["x", "y"])?,
        0x0F => longs(chunk, &["w", "h"])?,
        0x10 => longs(chunk, &["x", "y", "w", "h"])?,
        0x11 if depth < DEEPEST => {
            let (count, shared) = (chunk.dword()?, chunk.word()?);
            let items = (0..count).map(|_| {
                let kind = if shared == 0 { chunk.word()? } else { shared };
                value(chunk, kind, depth + 1)
            });
            Value::List(items.collect::<Option<_>>()?)
        }
        0x12 if depth < DEEPEST => Value::Class(map(chunk, depth + 1)?),
        0x13 => Value::Text(format!("{:032x}", u128::from_be_bytes(chunk.bytes()?))),
        _ => return None,
    })
}

/// A point, a size or a rectangle.
fn longs(chunk: &mut Cursor, names: &[&str]) -> Option<Value> {
    let mut members = Properties::default();
    for name in names {
        members.set(name, Value::Int(chunk.dword()?.cast_signed().into()));
    }
    Some(Value::Class(members))
}
