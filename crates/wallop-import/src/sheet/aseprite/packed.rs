//! The pixels of a cel as the file holds them: raw, deflated, or as tiles.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::Header;
use flate2::bufread::ZlibDecoder;

use super::cursor::Cursor;
use super::{Look, damaged};
use crate::bitmap::Bitmap;
use crate::error::ErrorKind;
use crate::limits::IMAGE_PIXELS;

#[derive(Clone)]
pub(crate) struct Packed {
    file: Arc<Vec<u8>>,
    colors: Colors,
    /// Of pixels or, with `tiles`, of their numbers.
    grid: Grid,
    tiles: Option<Box<Tiles>>,
}

#[derive(Clone)]
struct Grid {
    size: [u32; 2],
    bytes: Range<usize>,
    is_deflated: bool,
}

#[derive(Clone)]
struct Colors {
    depth: ColorDepth,
    palette: Arc<[[u8; 4]; 256]>,
    clear_index: Option<u8>,
}

#[derive(Clone)]
struct CelTileset {
    tile_size: [u32; 2],
    /// All the tiles, one under the other.
    strip: Grid,
}

#[derive(Clone)]
struct Tiles {
    set: CelTileset,
    number_bits: u32,
    /// The bits that flip x, flip y, and swap the two.
    flip_bits: [u32; 3],
}

/// Keeps what the chunks so far have said about how to read pixels.
pub(super) struct Packer {
    file: Arc<Vec<u8>>,
    colors: Colors,
    has_new_palette: bool,
    tilesets: BTreeMap<u32, CelTileset>,
}

impl Packer {
    pub(super) fn new(header: &Header, file: Arc<Vec<u8>>) -> Self {
        let colors = Colors {
            depth: header.color_depth,
            palette: Arc::new([[0, 0, 0, u8::MAX]; 256]),
            clear_index: Some(header.transparent_index),
        };
        Self { file, colors, has_new_palette: false, tilesets: BTreeMap::new() }
    }

    /// Reads a palette of any size. A pixel can name only its first 256 colours.
    pub(super) fn note_palette(&mut self, mut chunk: Cursor) -> Option<()> {
        const HAS_NAME: u16 = 1;
        let (_size, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.bytes::<8>()?;
        self.has_new_palette = true;
        let palette = Arc::make_mut(&mut self.colors.palette);
        for (_, entry) in (first..=last).zip(palette.iter_mut().skip(first as usize)) {
            let flags = chunk.word()?;
            *entry = chunk.bytes()?;
            if flags & HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Some(())
    }

    pub(super) fn note(&mut self, chunk: &Chunk) {
        match chunk {
            Chunk::Palette0004(chunk) if !self.has_new_palette => self.note_old(chunk, 1),
            Chunk::Palette0011(chunk) if !self.has_new_palette => self.note_old(chunk, 4),
            Chunk::Tileset(chunk) => {
                let Some(tiles) = &chunk.tiles else { return };
                let [width, height] = [chunk.width, chunk.height].map(u32::from);
                let strip_size = [width, height.saturating_mul(chunk.number_of_tiles)];
                let strip = self.grid(strip_size, tiles.data, true);
                self.tilesets.insert(chunk.id, CelTileset { tile_size: [width, height], strip });
            }
            _ => {}
        }
    }

    fn note_old(&mut self, chunk: &OldPaletteChunk, scale: u8) {
        let mut entries = Arc::make_mut(&mut self.colors.palette).iter_mut();
        for packet in &chunk.packets {
            let entries = entries.by_ref().skip(packet.entries_to_skip.into());
            for (color, entry) in packet.colors.iter().zip(entries) {
                *entry = [color.red, color.green, color.blue, u8::MAX]
                    .map(|it| it.saturating_mul(scale));
            }
        }
    }

    pub(super) fn pack(&self, content: &CelContent, look: Look) -> Result<Packed, ErrorKind> {
        let (grid, tiles) = match *content {
            CelContent::Image(ref image) => {
                let size = [image.width, image.height].map(u32::from);
                (self.grid(size, image.data, image.compressed), None)
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                // The parser reads the bits for x and y in the wrong order.
                let flip_bits = [bitmask_y_flip, bitmask_x_flip, bitmask_diagonal_flip];
                let set = look.tileset.and_then(|id| self.tilesets.get(&id)).cloned();
                let unsupported = || ErrorKind::Unsupported("a tileset in another file".into());
                let set = set.ok_or_else(unsupported)?;
                let tiles = Tiles { set, number_bits: bitmask_tile_id, flip_bits };
                (self.grid([width.into(), height.into()], data, true), Some(Box::new(tiles)))
            }
            _ => return Err(ErrorKind::Unsupported("this type of cel".into())),
        };
        let clear_index = self.colors.clear_index.filter(|_| !look.is_background);
        let colors = Colors { clear_index, ..self.colors.clone() };
        Ok(Packed { file: self.file.clone(), colors, grid, tiles })
    }

    /// `data` is a part of the file.
    fn grid(&self, size: [u32; 2], data: &[u8], is_deflated: bool) -> Grid {
        let start = data.as_ptr().addr() - self.file.as_ptr().addr();
        Grid { size, bytes: start..start + data.len(), is_deflated }
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

impl Packed {
    /// How many pixels' worth of work it is to unpack. Links let a file ask for that many times.
    pub(in crate::sheet) fn cost(&self) -> u64 {
        /// What it takes to set up for inflating.
        const LEAST: u64 = 256;
        let own = |grid: &Grid| area(grid.size).max(grid.bytes.len() as u64).max(LEAST);
        let tiles =
            self.tiles.as_ref().map(|it| area(self.size()).saturating_add(own(&it.set.strip)));
        own(&self.grid).saturating_add(tiles.unwrap_or(0))
    }

    pub(in crate::sheet) fn place_in_file(&self) -> usize {
        self.grid.bytes.start
    }

    fn size(&self) -> [u32; 2] {
        let scale = self.tiles.as_ref().map_or([1, 1], |tiles| tiles.set.tile_size);
        [0, 1].map(|axis| self.grid.size[axis] * scale[axis])
    }

    pub(in crate::sheet) fn unpack(&self) -> Result<Bitmap, ErrorKind> {
        let Some(tiles) = &self.tiles else { return self.image(&self.grid) };
        let mut canvas = Bitmap::clear(self.size())?;
        let (numbers, strip) = (self.bytes(&self.grid, 4)?, self.image(&tiles.set.strip)?);
        let ([width, height], columns) = (tiles.set.tile_size, self.grid.size[0]);
        for (index, &tile) in (0..).zip(numbers.as_chunks().0) {
            let tile = u32::from_le_bytes(tile);
            let top = u64::from(tile & tiles.number_bits) * u64::from(height);
            if top + u64::from(height) > strip.size()[1].into() || width == 0 {
                continue;
            }
            let [flips_x, flips_y, swaps] = tiles.flip_bits.map(|bit| tile & bit != 0);
            for y in 0..height {
                let row = &mut canvas.row_mut(index / columns * height + y);
                for (x, pixel) in (0..width).zip(&mut row[(index % columns * width) as usize..]) {
                    let x = if flips_x { width - 1 - x } else { x };
                    let y = if flips_y { height - 1 - y } else { y };
                    let (x, y) = if swaps { (y, x) } else { (x, y) };
                    if x < width && y < height {
                        *pixel = strip.row(top as u32 + y)[x as usize];
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn image(&self, grid: &Grid) -> Result<Bitmap, ErrorKind> {
        let Colors { depth, ref palette, clear_index } = self.colors;
        Ok(match depth {
            ColorDepth::Indexed => Bitmap::widened(grid.size, self.bytes(grid, 1)?, |[index]| {
                if Some(index) == clear_index { [0; 4] } else { palette[usize::from(index)] }
            }),
            ColorDepth::Grayscale => Bitmap::from_gray(grid.size, self.bytes(grid, 2)?),
            _ => Bitmap::from_rgba(grid.size, self.bytes(grid, 4)?),
        })
    }

    fn bytes(&self, grid: &Grid, bytes_each: usize) -> Result<Vec<u8>, ErrorKind> {
        IMAGE_PIXELS.check(area(grid.size))?;
        let mut bytes = vec![0; area(grid.size) as usize * bytes_each];
        let mut stored = &self.file[grid.bytes.clone()];
        let filled = match grid.is_deflated {
            true => ZlibDecoder::new(stored).read_exact(&mut bytes),
            false => stored.read_exact(&mut bytes),
        };
        filled.map(|()| bytes).map_err(|_| damaged("image"))
    }
}
