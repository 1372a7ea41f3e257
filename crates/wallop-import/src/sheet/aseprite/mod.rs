//! Aseprite's own files.
//!
//! `aseprite-loader` parses the chunks that matter, apart from palettes, which it takes only up to 256
//! colours, and user data, where it has no limit to its depth. The others are stepped over unread.

mod cursor;
mod packed;
mod user_data;

use std::sync::Arc;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunk_type::ChunkType;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};

use cursor::Cursor;
pub(crate) use packed::Packed;
use packed::Packer;
use user_data::{Owner, UserDataReader};

use super::art::{Art, Cel, Pixels};
use super::slice::{Slice, SliceKey};
use super::sprite::{Sprite, SpriteFrame, SpriteLayer};
use super::tag::{Playback, Tag};
use crate::bitmap::{Bitmap, times};
use crate::error::{Error, ErrorKind};
use crate::files::File;
use crate::limits::{CELS, CHUNK_BYTES, FRAMES, SHEET_LAYERS};

const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

// The parser's own constant for a reference layer takes in two other flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

// Of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

pub(super) fn has_magic_number(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// How a layer's cels are shown.
#[derive(Clone, Copy)]
struct Look {
    opacity: u8,
    is_background: bool,
    tileset: Option<u32>,
}

struct Reader {
    user_data: UserDataReader,
    header: Header,
    packer: Packer,
    sprite: Sprite,
    looks: Vec<Look>,
    /// The latest group at each depth.
    groups: Vec<usize>,
    cel_count: u64,
    chunk_bytes: u64,
}

pub(super) fn read(file: File) -> Result<Sprite, Error> {
    let bytes = Arc::new(file.bytes);
    let art = Art { path: file.path, cels: Vec::new(), atlas: None };
    let (mut rest, header) = checked_header(&bytes).map_err(|kind| art.error(kind))?;
    let (frames, tags, slices, layers, data, findings) = Default::default();
    let mut reader = Reader {
        header,
        packer: Packer::new(&header, bytes.clone()),
        sprite: Sprite { frames, tags, slices, layers, data, findings, art },
        user_data: UserDataReader::default(),
        looks: Vec::new(),
        groups: Vec::new(),
        cel_count: 0,
        chunk_bytes: 0,
    };
    // Links look back by layer, so the cels are put in the order of drawing only at the end.
    let mut frames = Vec::new();
    for frame in 0..header.frames.into() {
        let cels =
            take_sized(&mut rest, FRAME_HEADER_BYTES).and_then(|it| reader.frame(it, &frames));
        let Sprite { art, tags, .. } = &reader.sprite;
        frames.push(cels.map_err(|kind| art.error(kind).in_frame(tags, frame))?);
    }
    reader.sprite.art.cels = frames.into_iter().map(in_drawing_order).collect();
    Ok(reader.sprite)
}

fn checked_header(bytes: &[u8]) -> Result<(&[u8], Header), ErrorKind> {
    let (rest, header) = parse_header(bytes)
        .map_err(|_| if bytes.len() < 128 { ErrorKind::cut_short() } else { damaged("header") })?;
    if let ColorDepth::Unknown(bits) = header.color_depth {
        return Err(ErrorKind::Unsupported(format!("a colour depth of {bits} bits")));
    }
    FRAMES.check(header.frames.into())?;
    Bitmap::count_pixels([header.width.into(), header.height.into()])?;
    Ok((rest, header))
}

/// Splits off a frame or a chunk, which begins with its own size.
fn take_sized<'a>(rest: &mut &'a [u8], least: usize) -> Result<&'a [u8], ErrorKind> {
    let size = u32::from_le_bytes(*rest.first_chunk().ok_or_else(ErrorKind::cut_short)?) as usize;
    if size < least {
        return Err(damaged("size"));
    }
    rest.split_off(..size).ok_or_else(ErrorKind::cut_short)
}

fn damaged(what: &str) -> ErrorKind {
    ErrorKind::Syntax(format!("bad Aseprite file: a damaged {what}"))
}

/// A cel, and by how many layers it is brought forward.
type Raised = (Cel, i16);

fn in_drawing_order(mut cels: Vec<Raised>) -> Vec<Cel> {
    cels.sort_by_key(|&(ref cel, by)| (cel.layer.map(|layer| layer as i64 + i64::from(by)), by));
    cels.into_iter().map(|(cel, _)| cel).collect()
}

impl Reader {
    /// Gives the frame's cels in the order of their layers.
    fn frame(&mut self, bytes: &[u8], earlier: &[Vec<Raised>]) -> Result<Vec<Raised>, ErrorKind> {
        let (head, mut rest) = bytes.split_at(FRAME_HEADER_BYTES);
        if head[4..6] != [0xFA, 0xF1] {
            return Err(damaged("frame"));
        }
        #[allow(deprecated, reason = "the oldest files have only the one speed")]
        let millis = match u16::from_le_bytes([head[8], head[9]]) {
            0 => self.header.speed,
            millis => millis,
        };
        let size = [self.header.width, self.header.height].map(u32::from);
        self.sprite.frames.push(SpriteFrame { size, millis: Some(millis.into()) });
        let mut cels = Vec::new();
        while !rest.is_empty() {
            match self.parse(take_sized(&mut rest, CHUNK_HEADER_BYTES)?)? {
                Some(Chunk::Cel(cel)) => {
                    cels.push((self.cel(&cel, earlier)?, cel.z_index));
                    self.user_data.owner = Owner::Cel { layer: cel.layer_index.into() };
                }
                Some(Chunk::Layer(layer)) => {
                    self.layer(&layer)?;
                    self.user_data.owner = Owner::Layer;
                }
                Some(Chunk::Slice(chunk)) => {
                    self.sprite.slices.push(slice(&chunk));
                    self.user_data.owner = Owner::Slice;
                }
                Some(Chunk::Tags(chunk)) => {
                    self.user_data.owner = Owner::Tag(self.sprite.tags.len());
                    self.sprite.tags.extend(chunk.tags.iter().map(tag));
                }
                Some(other) => {
                    self.packer.note(&other);
                    if let Chunk::Tileset(_) = other {
                        self.user_data.owner = Owner::Other;
                    }
                }
                None => {}
            }
        }
        cels.sort_by_key(|(cel, _)| cel.layer);
        Ok(cels)
    }

    /// `None` for a chunk that does not matter, or that needs nothing more.
    fn parse<'a>(&mut self, bytes: &'a [u8]) -> Result<Option<Chunk<'a>>, ErrorKind> {
        let is_indexed = self.header.color_depth == ColorDepth::Indexed;
        let body = Cursor(&bytes[CHUNK_HEADER_BYTES..]);
        let (what, is_bulk) =
            match ChunkType::from_repr(u16::from_le_bytes([bytes[4], bytes[5]]).into()) {
                Some(ChunkType::Cel) => ("cel", true),
                Some(ChunkType::Tileset) => ("tileset", true),
                Some(ChunkType::Layer) => ("layer", false),
                Some(ChunkType::Slice) => ("slice", false),
                Some(ChunkType::Tags) => ("tag", false),
                Some(ChunkType::UserData) => {
                    return self.user_data.attach(body, &mut self.sprite).map(|()| None);
                }
                Some(ChunkType::ExternalFile) => {
                    return self.user_data.note_extensions(body).map(|()| None);
                }
                Some(ChunkType::Palette) if is_indexed => {
                    return self
                        .packer
                        .note_palette(body)
                        .map(|()| None)
                        .ok_or_else(|| damaged("palette"));
                }
                Some(ChunkType::Palette0004 | ChunkType::Palette0011) if is_indexed => {
                    ("palette", false)
                }
                _ => return Ok(None),
            };
        match is_bulk {
            true => CELS.spend(&mut self.cel_count, 1)?,
            false => CHUNK_BYTES.spend(&mut self.chunk_bytes, bytes.len() as u64)?,
        }
        Ok(Some(parse_chunk(bytes).map_err(|_| damaged(what))?.1))
    }

    fn layer(&mut self, chunk: &LayerChunk) -> Result<(), ErrorKind> {
        SHEET_LAYERS.check(self.looks.len() as u64 + 1)?;
        self.groups.truncate(chunk.child_level.into());
        let (group, flags) = (self.groups.last().copied(), chunk.flags.bits());
        let is_group = chunk.layer_type == LayerType::Group;
        if is_group {
            self.groups.push(self.looks.len());
        }
        let has_opacity = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = match flags & (VISIBLE | REFERENCE) {
            VISIBLE if self.header.flags & has_opacity != 0 => chunk.opacity,
            VISIBLE => u8::MAX,
            _ => 0,
        };
        self.looks.push(Look {
            opacity: group.map_or(own, |group| times(own, self.looks[group].opacity)),
            is_background: flags & BACKGROUND != 0,
            tileset: chunk.tileset_index,
        });
        self.sprite.layers.push(SpriteLayer {
            group,
            is_group,
            is_apart: true,
            ..SpriteLayer::new(chunk.name)
        });
        Ok(())
    }

    fn cel(&mut self, chunk: &CelChunk, earlier: &[Vec<Raised>]) -> Result<Cel, ErrorKind> {
        let layer = usize::from(chunk.layer_index);
        let look = *self.looks.get(layer).ok_or_else(|| damaged("cel, which is on no layer"))?;
        let pixels = match chunk.content {
            CelContent::LinkedCel { frame_position } => {
                let shared = &mut self.sprite.layers[layer].cel_data;
                if let Some(data) = shared.get(&frame_position.into()).cloned() {
                    shared.insert(earlier.len(), data);
                }
                let linked = earlier.get(usize::from(frame_position)).and_then(|cels| {
                    cels.get(cels.binary_search_by_key(&Some(layer), |it| it.0.layer).ok()?)
                });
                linked.ok_or_else(|| damaged("cel, which is linked to none"))?.0.pixels.clone()
            }
            ref content => Pixels::Packed(self.packer.pack(content, look)?),
        };
        let (at, opacity) = ([chunk.x, chunk.y].map(i64::from), times(chunk.opacity, look.opacity));
        Ok(Cel { layer: Some(layer), at, opacity, pixels })
    }
}

fn slice(chunk: &SliceChunk) -> Slice {
    let keys = chunk.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number as usize,
        corner: [key.x, key.y],
        size: [key.width, key.height],
        pivot: key.pivot.map(|pivot| [pivot.x, pivot.y]),
    });
    Slice::new(chunk.name, keys.collect())
}

fn tag(tag: &tags::Tag) -> Tag {
    let direction = match tag.animation_direction {
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => Playback::Forward,
        AnimationDirection::Reverse => Playback::Reverse,
        AnimationDirection::PingPong => Playback::PingPong,
        AnimationDirection::PingPongReverse => Playback::PingPongReverse,
    };
    let frames = usize::from(*tag.frames.start())..=usize::from(*tag.frames.end());
    Tag { direction, repeat: tag.animation_repeat, ..Tag::new(tag.name, frames) }
}
