//! The cells of a tile layer, in every encoding. They are unpacked row by row, so no more is ever
//! held than the layer declares.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use wallop::Cell;

use super::tileset::Tilesets;
use super::xml::Element;
use crate::geometry::{Point, to_units};
use crate::level::Cells;
use crate::limits::{CELLS, DISTINCT_TILES};
use crate::{Error, ErrorKind};

/// Refuses a map that declares too many cells, before any of them is unpacked.
pub(super) fn check_total(map: Element) -> Result<(), Error> {
    /// A row has a cost of its own, however short it is.
    const SHORTEST_ROW: u32 = 16;
    let mut total = 0_u64;
    for layer in map.descendants().filter(|element| element.tag() == "layer") {
        for Block { width, height, .. } in blocks(layer, map)? {
            total = total.saturating_add(u64::from(width.max(SHORTEST_ROW)) * u64::from(height));
            CELLS.check(total).map_err(|kind| layer.error(kind))?;
        }
    }
    Ok(())
}

pub(super) fn read(
    layer: Element,
    map: Element,
    tilesets: &Tilesets,
    cell_size: Point,
) -> Result<Cells, Error> {
    let Some(data) = layer.child("data") else { return Ok(Cells::default()) };
    let encoding = Encoding::of(data)?;
    let mut filler = Filler::new(tilesets, cell_size);
    for block in blocks(layer, map)? {
        block.check_range(cell_size)?;
        filler.fill(&block, Gids::open(&block, encoding)?)?;
    }
    filler.cells.finish();
    Ok(filler.cells)
}

/// A rectangle of cells: all of a finite layer, or one chunk of an infinite one.
struct Block<'a> {
    element: Element<'a>,
    first: Cell,
    width: u32,
    height: u32,
}

fn blocks<'a>(layer: Element<'a>, map: Element<'a>) -> Result<Vec<Block<'a>>, Error> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let block = |element, sized: Element, first| {
        let side = |name| sized.required(name, Element::integer);
        Ok(Block { element, first, width: side("width")?, height: side("height")? })
    };
    if data.child("chunk").is_some() {
        let at = |chunk: Element, name| chunk.required(name, Element::integer);
        data.all("chunk").map(|it| block(it, it, Cell::new(at(it, "x")?, at(it, "y")?))).collect()
    } else if map.flag("infinite")? == Some(true)
        && data.text().trim().is_empty()
        && data.child("tile").is_none()
    {
        Ok(Vec::new())
    } else {
        let sized = if layer.attribute("width").is_some() { layer } else { map };
        Ok(vec![block(data, sized, Cell::default())?])
    }
}

impl Block<'_> {
    fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Within the world's range, no arithmetic on columns and rows can overflow.
    fn check_range(&self, [cell_width, cell_height]: Point) -> Result<(), Error> {
        let (left, top) = (f64::from(self.first.column), f64::from(self.first.row));
        for [x, y] in [[left, top], [left + f64::from(self.width), top + f64::from(self.height)]] {
            self.element.fit(to_units([x * cell_width, y * cell_height]))?;
        }
        Ok(())
    }

    fn corrupt(&self, cause: impl Display) -> Error {
        self.element.error(ErrorKind::TileData(cause.to_string()))
    }

    fn miscounted(&self, how: Ordering) -> Error {
        let how = if how.is_lt() { "fewer" } else { "more" };
        self.corrupt(format_args!(
            "{how} cells than the {} by {} declared",
            self.width, self.height
        ))
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Xml,
    Csv,
    Base64(Compression),
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Gzip,
    Zlib,
    Zstd,
}

impl Encoding {
    fn of(data: Element) -> Result<Self, Error> {
        use Compression::{Gzip, Zlib, Zstd};
        let methods = [("", Compression::None), ("gzip", Gzip), ("zlib", Zlib), ("zstd", Zstd)];
        let compression = data.choice("compression", "gzip, zlib or zstd", &methods)?;
        let base64 = Self::Base64(compression.unwrap_or(Compression::None));
        let encodings = [("", Self::Xml), ("csv", Self::Csv), ("base64", base64)];
        Ok(data.choice("encoding", "csv or base64", &encodings)?.unwrap_or(Self::Xml))
    }
}

/// The global tile ids of a block.
enum Gids<'a> {
    Listed(Box<dyn Iterator<Item = Result<u32, Error>> + 'a>),
    Packed { reader: Box<dyn Read>, bytes: Vec<u8> },
}

impl<'a> Gids<'a> {
    fn open(block: &Block<'a>, encoding: Encoding) -> Result<Self, Error> {
        let element = block.element;
        Ok(match encoding {
            Encoding::Xml => Self::Listed(Box::new(
                element.all("tile").map(|tile| Ok(tile.integer("gid")?.unwrap_or(0))),
            )),
            Encoding::Csv => {
                let fields = element.text().split(|it: char| it == ',' || it.is_ascii_whitespace());
                let invalid =
                    move |it| element.error(ErrorKind::invalid("gid", it, "a tile's number"));
                let gids = fields.filter(|field| !field.is_empty());
                Self::Listed(Box::new(gids.map(move |it| it.parse().map_err(|_| invalid(it)))))
            }
            Encoding::Base64(compression) => {
                Self::Packed { reader: unpack(block, compression)?, bytes: Vec::new() }
            }
        })
    }

    /// Replaces `gids` with the next `count`, or with as many as are left.
    fn next(&mut self, block: &Block, count: u32, gids: &mut Vec<u32>) -> Result<(), Error> {
        gids.clear();
        match self {
            Self::Listed(listed) => {
                for gid in listed.take(count as usize) {
                    gids.push(gid?);
                }
            }
            Self::Packed { reader, bytes } => {
                bytes.clear();
                let mut next = reader.take(4 * u64::from(count));
                next.read_to_end(bytes).map_err(|cause| block.corrupt(cause))?;
                let (whole, []) = bytes.as_chunks() else {
                    return Err(block.corrupt("it ends in the middle of a cell"));
                };
                gids.extend(whole.iter().copied().map(u32::from_le_bytes));
            }
        }
        Ok(())
    }
}

fn unpack(block: &Block, compression: Compression) -> Result<Box<dyn Read>, Error> {
    /// The window that every zstd decoder is expected to allow.
    const USUAL_WINDOW: usize = 8 << 20;
    const BUFFER: usize = 128 << 10;

    let text = block.element.text().trim();
    let unwrapped = |_| BASE64.decode(text.split_whitespace().collect::<String>());
    let packed = BASE64.decode(text).or_else(unwrapped);
    let packed = Cursor::new(packed.map_err(|it| block.corrupt(format_args!("not base64: {it}")))?);
    let declared = 4 * block.cells();
    let reader: Box<dyn Read> = match compression {
        Compression::None => return Ok(Box::new(packed)),
        Compression::Gzip => Box::new(GzDecoder::new(packed)),
        Compression::Zlib => Box::new(ZlibDecoder::new(packed)),
        Compression::Zstd => {
            let window = declared.next_power_of_two().max(USUAL_WINDOW) as u64;
            let decoder = StreamingDecoder::new_with_max_window_size(packed, window);
            Box::new(decoder.map_err(|cause| block.corrupt(cause))?)
        }
    };
    Ok(Box::new(BufReader::with_capacity(declared.min(BUFFER), reader)))
}

/// Turns global ids into entries of the layer's own palette.
struct Filler<'a> {
    tilesets: &'a Tilesets,
    cell_size: Point,
    cells: Cells,
    entries: HashMap<u32, u16>,
    /// The ids seen last, by their low bits, which spares nearly every cell the hashing.
    recent: Vec<(u32, u16)>,
}

impl<'a> Filler<'a> {
    const RECENT: usize = 1 << 12;

    fn new(tilesets: &'a Tilesets, cell_size: Point) -> Self {
        let recent = vec![(0, 0); Self::RECENT];
        Self { tilesets, cell_size, cells: Cells::default(), entries: HashMap::new(), recent }
    }

    fn fill(&mut self, block: &Block, mut source: Gids) -> Result<(), Error> {
        let (mut gids, mut entries) = (Vec::new(), Vec::new());
        for row in (block.first.row..).take(block.height as usize) {
            source.next(block, block.width, &mut gids)?;
            if gids.len() < block.width as usize {
                return Err(block.miscounted(Ordering::Less));
            }
            entries.resize(gids.len(), 0);
            for (entry, &gid) in entries.iter_mut().zip(&gids) {
                let slot = (gid ^ gid >> 20) as usize % Self::RECENT;
                if self.recent[slot].0 != gid {
                    self.recent[slot] =
                        (gid, self.entry(gid).map_err(|it| block.element.error(it))?);
                }
                *entry = self.recent[slot].1;
            }
            self.cells.push_row(Cell::new(block.first.column, row), &entries);
        }
        source.next(block, 1, &mut gids)?;
        if gids.is_empty() { Ok(()) } else { Err(block.miscounted(Ordering::Greater)) }
    }

    #[cold]
    fn entry(&mut self, gid: u32) -> Result<u16, ErrorKind> {
        if let Some(&entry) = self.entries.get(&gid) {
            return Ok(entry);
        }
        let Some(stamp) = self.tilesets.get(gid)? else { return Ok(0) };
        let palette = &mut self.cells.palette;
        palette.push(stamp.in_cell(self.cell_size));
        DISTINCT_TILES.check(palette.len() as u64)?;
        self.entries.insert(gid, palette.len() as u16);
        Ok(palette.len() as u16)
    }
}
