//! Every way of writing cells gives the same cells.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use wallop::{Cell, Rect};

use crate::support::*;

/// The attributes and content of `<data>` in each encoding.
pub(crate) fn encodings(gids: &[u32]) -> [(&'static str, String); 7] {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let base64 = |reader: &mut dyn Read| {
        let mut packed = Vec::new();
        reader.read_to_end(&mut packed).unwrap();
        format!("\n  {}\n", BASE64_STANDARD.encode(packed))
    };
    let (bytes, level) = (&bytes[..], Compression::fast());
    let zstd = compress_to_vec(bytes, CompressionLevel::Fastest);
    [
        ("", gids.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect()),
        (r#"encoding="csv""#, gids.iter().map(|gid| format!("{gid},\r\n")).collect()),
        (r#"encoding="base64""#, BASE64_STANDARD.encode(bytes)),
        (r#"encoding="base64""#, BASE64_STANDARD.encode(bytes).replace("AA", "A\n A")),
        (r#"encoding="base64" compression="gzip""#, base64(&mut GzEncoder::new(bytes, level))),
        (r#"encoding="base64" compression="zlib""#, base64(&mut ZlibEncoder::new(bytes, level))),
        (r#"encoding="base64" compression="zstd""#, base64(&mut &zstd[..])),
    ]
}

const GIDS: [u32; 6] = [1, 0, 4097, 0, 0xF000_0002, 0];

fn ids(level: &wallop_import::Level) -> Vec<(i32, i32, u32)> {
    level.layers()[0].tiles().map(|(cell, tile)| (cell.column, cell.row, tile.id)).collect()
}

#[test]
fn finite_layers() {
    for (how, data) in encodings(&GIDS) {
        let layer = format!(
            r#"<layer name="solid" width="3" height="2"><data {how}>{data}</data></layer>"#
        );
        let level = load("", &layer);
        assert_eq!(ids(&level), [(0, 0, 0), (2, 0, 4096), (1, 1, 1)], "{how}");
        assert_eq!([row(&level, 0), row(&level, 1)], ["#.#", ".#"], "{how}");
    }
}

#[test]
fn chunks_may_be_negative_and_far_apart() {
    for (how, data) in encodings(&GIDS) {
        let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="3" height="2">{data}</chunk>"#);
        let (far, near) = (chunk(100_000), chunk(-100_000));
        let layers = format!(
            r#"<layer name="solid"><data {how}>{far}{near}</data></layer><layer><data {how}/></layer>"#
        );
        let text = map("", &layers).replace("<map", r#"<map infinite="1""#);
        let level = wallop_import::load_bytes(text).unwrap();
        assert_eq!(ids(&level)[2..4], [(-99_999, -99_999, 1), (100_000, 100_000, 0)], "{how}");
        assert!(level.layers()[0].tile(Cell::new(0, 100_000)).is_none());
        assert_eq!(at(&level, [-1_599_999.0, -1_599_999.0]).len(), 1);
        assert_eq!(level.bounds().rect(), Rect::new(-1.6e6, -1.6e6, 3_200_048.0, 3_200_032.0));
    }
}

#[test]
fn a_byte_order_mark_and_a_doctype_change_nothing() {
    let head = "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n";
    let level = wallop_import::load_bytes(head.to_owned() + &map("", &layer("solid", "", "0,1")));
    assert_eq!(row(&level.unwrap(), 0), ".#");
}
