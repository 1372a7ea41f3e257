//! The numbers of a block, in every encoding.

use std::borrow::Cow;
use std::io::{BufReader, Cursor, Read};

use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use base64::read::DecoderReader;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::Block;
use crate::document::{Element, Kind};
use crate::error::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// A `<tile>` element for each.
    Xml,
    /// CSV, or a JSON array.
    Listed,
    Base64(Compression),
}

#[derive(Clone, Copy)]
pub(crate) enum Compression {
    None,
    Gzip,
    Zlib,
    Zstd,
}

pub(super) enum Numbers<'a> {
    Elements(Box<dyn Iterator<Item = Element<'a>> + 'a>),
    Listed { text: &'a [u8], at: usize },
    Packed { reader: Box<dyn Read + 'a>, bytes: Vec<u8> },
}

impl<'a> Numbers<'a> {
    pub(super) fn open(block: &Block<'a>) -> Result<Self, Error> {
        let (text, is_json) = (block.data.text().as_bytes(), block.data.kind() == Kind::Bulk);
        Ok(match (block.encoding, text) {
            (_, [b'[', .., b']']) if is_json => {
                Self::Listed { text: &text[..text.len() - 1], at: 1 }
            }
            (Encoding::Base64(compression), _) => {
                Self::Packed { reader: unpack(block, compression)?, bytes: Vec::new() }
            }
            _ if is_json => {
                return Err(block.corrupt("it is neither a list nor declared as base64"));
            }
            (Encoding::Listed, _) => Self::Listed { text, at: 0 },
            (Encoding::Xml, _) => Self::Elements(Box::new(block.data.all("tile"))),
        })
    }

    /// Replaces `numbers` with the next `count`, or with as many as are left.
    pub(super) fn next(
        &mut self,
        block: &Block,
        count: u32,
        numbers: &mut Vec<u32>,
    ) -> Result<(), Error> {
        numbers.clear();
        match self {
            Self::Elements(tiles) => {
                for tile in tiles.take(count as usize) {
                    numbers.push(tile.integer("gid")?.unwrap_or(0));
                }
            }
            Self::Listed { text, at } => {
                scan(text, at, count as usize, numbers).map_err(|start| {
                    let field = text[start..].iter().take(40).take_while(|&&it| !is_separator(it));
                    let field = String::from_utf8_lossy(&text[start..start + field.count()]);
                    block.data.error_within(
                        start,
                        ErrorKind::invalid("cell", &field, "a whole number from 0 up"),
                    )
                })?
            }
            Self::Packed { reader, bytes } => {
                bytes.clear();
                let mut next = reader.take(4 * u64::from(count));
                next.read_to_end(bytes).map_err(|_| damaged(block))?;
                let (whole, []) = bytes.as_chunks() else {
                    return Err(block.corrupt("it ends in the middle of a cell"));
                };
                numbers.extend(whole.iter().copied().map(u32::from_le_bytes));
            }
        }
        Ok(())
    }
}

fn is_separator(byte: u8) -> bool {
    byte == b',' || byte.is_ascii_whitespace()
}

/// Reads up to `count` numbers from `at` on. The error is where a field that is none begins.
fn scan(text: &[u8], at: &mut usize, count: usize, numbers: &mut Vec<u32>) -> Result<(), usize> {
    let mut next = *at;
    while numbers.len() < count && next < text.len() {
        let (start, mut number) = (next, 0_u32);
        while let Some(digit @ 0..=9) = text.get(next).map(|byte| byte.wrapping_sub(b'0')) {
            number = u32::try_from(10 * u64::from(number) + u64::from(digit)).map_err(|_| start)?;
            next += 1;
        }
        if text.get(next).is_some_and(|&byte| !is_separator(byte)) {
            // Scripts that write maps often write `1.0`.
            match text[next..] {
                [b'.', b'0', ref rest @ ..] if rest.first().is_none_or(|&it| is_separator(it)) => {
                    next += 2
                }
                _ => return Err(start),
            }
        }
        if next > start {
            numbers.push(number);
        }
        next += 1;
    }
    *at = next;
    Ok(())
}

/// The decoders' own messages quote bytes of the file.
fn damaged(block: &Block) -> Error {
    block.corrupt(match block.encoding {
        Encoding::Base64(Compression::Gzip) => "it is not sound gzip in base64",
        Encoding::Base64(Compression::Zlib) => "it is not sound zlib in base64",
        Encoding::Base64(Compression::Zstd) => "it is not sound zstd in base64",
        _ => "it is not base64",
    })
}

fn unpack<'a>(block: &Block<'a>, compression: Compression) -> Result<Box<dyn Read + 'a>, Error> {
    /// The window that every zstd decoder is expected to allow.
    const USUAL_WINDOW: usize = 8 << 20;
    const LARGEST_WINDOW: usize = 64 << 20;
    const BUFFER: usize = 128 << 10;

    let text = block.data.text().trim();
    // Tiled writes each `/` of a JSON string as `\/`, and other programs wrap the lines.
    let text = match block.data.kind() {
        Kind::Bulk if text.contains('\\') => {
            Cow::Owned(serde_json::from_str(text).map_err(|_| damaged(block))?)
        }
        Kind::Bulk => Cow::Borrowed(text.trim_matches('"')),
        _ => Cow::Borrowed(text),
    };
    let mut letters: Cow<[u8]> = match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    };
    if [b' ', b'\n', b'\t'].iter().any(|space| letters.contains(space)) {
        letters.to_mut().retain(|byte| !byte.is_ascii_whitespace());
    }
    let packed = DecoderReader::new(Cursor::new(letters), &BASE64);
    let declared = 4 * block.size[0] as usize * block.size[1] as usize;
    let reader: Box<dyn Read> = match compression {
        Compression::None => Box::new(packed),
        Compression::Gzip => Box::new(GzDecoder::new(packed)),
        Compression::Zlib => Box::new(ZlibDecoder::new(packed)),
        Compression::Zstd => {
            let window = declared.next_power_of_two().clamp(USUAL_WINDOW, LARGEST_WINDOW) as u64;
            let decoder = StreamingDecoder::new_with_max_window_size(packed, window);
            Box::new(decoder.map_err(|_| damaged(block))?)
        }
    };
    Ok(Box::new(BufReader::with_capacity(declared.min(BUFFER), reader)))
}
