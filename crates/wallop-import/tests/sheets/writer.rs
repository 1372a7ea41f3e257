//! Writes Aseprite files and PNGs, by their specifications.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

pub(crate) const HIDDEN: u16 = 0;
pub(crate) const VISIBLE: u16 = 1;

pub(crate) fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

pub(crate) fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

pub(crate) fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as i32]), text.as_bytes()].concat()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as i32 + 4]), body].concat()
}

pub(crate) fn chunk(kind: i32, parts: &[&[u8]]) -> Vec<u8> {
    sized(&[&words(&[kind]), &parts.concat()])
}

pub(crate) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An RGBA sprite whose frames each have these chunks, and last 100 ms, 101 ms and so on.
pub(crate) fn sprite(size: [i32; 2], frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    sprite_of_depth(32, size, frames)
}

pub(crate) fn sprite_of_depth(bits: i32, size: [i32; 2], frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0xA5E0, frames.len() as i32, size[0], size[1], bits, 1, 0]);
    file.resize(124, 0);
    for (millis, chunks) in (100..).zip(frames) {
        let head = [words(&[0xF1FA, 0, millis, 0]), longs(&[chunks.len() as i32])].concat();
        file.extend(sized(&[&head, &chunks.concat()]));
    }
    sized(&[&file])
}

pub(crate) fn layer(name: &str, flags: u16) -> Vec<u8> {
    layer_of(name, flags, [0, 0], 255)
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles of tileset 0.
pub(crate) fn layer_of(name: &str, flags: u16, [kind, depth]: [i32; 2], opacity: i32) -> Vec<u8> {
    chunk(
        0x2004,
        &[&words(&[flags.into(), kind, depth, 0, 0, 0, opacity, 0]), &text(name), &[0; 4]],
    )
}

pub(crate) fn cel_of(
    layer: i32,
    [x, y]: [i32; 2],
    [kind, z]: [i32; 2],
    content: &[&[u8]],
) -> Vec<u8> {
    chunk(0x2005, &[&words(&[layer, x, y]), &[255], &words(&[kind, z]), &[0; 5], &content.concat()])
}

/// The size and pixels of rows of `#` and `.`, parted by spaces.
pub(crate) fn pixels(drawing: &str) -> ([i32; 2], Vec<u8>) {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let pixels =
        rows.concat().bytes().flat_map(|it| [9, 9, 9, 255 * u8::from(it == b'#')]).collect();
    ([rows[0].len() as i32, rows.len() as i32], pixels)
}

pub(crate) fn cel(layer: i32, at: [i32; 2], drawing: &str) -> Vec<u8> {
    let (size, pixels) = pixels(drawing);
    cel_of(layer, at, [2, 0], &[&words(&size), &deflated(&pixels)])
}

pub(crate) fn link(layer: i32, at: [i32; 2], frame: i32) -> Vec<u8> {
    cel_of(layer, at, [1, 0], &[&words(&[frame])])
}

/// A key is its frame, x, y, width and height, and perhaps its pivot.
pub(crate) fn slice<const N: usize>(name: &str, keys: &[[i32; N]]) -> Vec<u8> {
    let head = longs(&[keys.len() as i32, if N == 7 { 2 } else { 0 }, 0]);
    chunk(0x2022, &[&head, &text(name), &longs(keys.as_flattened())])
}

/// Each has a name, and its first frame, last frame, direction and repeat.
pub(crate) fn tags(tags: &[(&str, [i32; 4])]) -> Vec<u8> {
    let each = tags.iter().flat_map(|&(name, [from, to, direction, repeat])| {
        [words(&[from, to]), vec![direction as u8], words(&[repeat]), vec![0; 10], text(name)]
            .concat()
    });
    chunk(0x2018, &[&words(&[tags.len() as i32]), &[0; 8], &each.collect::<Vec<_>>()])
}

/// `rows` each begin with their filter. `extra` chunks come before them.
pub(crate) fn png_of(
    size: [u32; 2],
    [depth, color, interlace]: [u8; 3],
    extra: &[(&str, &[u8])],
    rows: &[u8],
) -> Vec<u8> {
    let head =
        [size.map(u32::to_be_bytes).as_flattened(), &[depth, color, 0, 0, interlace]].concat();
    let (mut file, data) = (b"\x89PNG\r\n\x1a\n".to_vec(), deflated(rows));
    for (name, body) in [&[("IHDR", &head[..])], extra, &[("IDAT", &data), ("IEND", &[])]].concat()
    {
        let (named, mut sum) = ([name.as_bytes(), body].concat(), flate2::Crc::new());
        sum.update(&named);
        file.extend(
            [&(body.len() as u32).to_be_bytes(), &named[..], &sum.sum().to_be_bytes()].concat(),
        );
    }
    file
}

pub(crate) fn png(drawing: &str) -> Vec<u8> {
    let (size, pixels) = pixels(drawing);
    let rows: Vec<_> =
        pixels.chunks(4 * size[0] as usize).flat_map(|row| [&[0], row].concat()).collect();
    png_of(size.map(|side| side as u32), [8, 6, 0], &[], &rows)
}
