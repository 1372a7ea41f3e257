//! Where a tile layer keeps its cells, and how they are encoded.

use wallop::Cell;

use super::dialect::each;
use crate::cell_data::{Block, Compression, Encoding};
use crate::document::Element;
use crate::error::Error;

/// The blocks of a layer in a map of this size, which is `None` if it is infinite.
pub(super) fn blocks(
    layer: Element<'_>,
    map_size: Option<[u32; 2]>,
) -> Result<Vec<Block<'_>>, Error> {
    // XML has an element for what JSON says on the layer itself.
    let holder = layer.child("data").unwrap_or(layer);
    let encoding = encoding(holder)?;
    // Old maps and scripts can have a layer begin at any cell.
    let origin = Cell::new(layer.integer("x")?.unwrap_or(0), layer.integer("y")?.unwrap_or(0));
    let chunks = each(holder, "chunk", "chunks").map(|chunk| {
        let first = Cell::new(
            origin.column.saturating_add(chunk.required("x", Element::integer)?),
            origin.row.saturating_add(chunk.required("y", Element::integer)?),
        );
        Ok(Block {
            data: chunk.member("data").unwrap_or(chunk),
            encoding,
            first,
            size: size(chunk)?,
        })
    });
    let chunks: Vec<_> = chunks.collect::<Result<_, _>>()?;
    let data = layer.child("data").or(layer.member("data")).filter(|_| chunks.is_empty());
    let is_blank =
        |it: Element| matches!(it.text().trim(), "" | "[]") && it.child("tile").is_none();
    let Some(data) = data.filter(|&it| map_size.is_some() || !is_blank(it)) else {
        return Ok(chunks);
    };
    let size = match map_size {
        Some(size) if layer.member("width").is_none() => size,
        _ => size(layer)?,
    };
    Ok(vec![Block { data, encoding, first: origin, size }])
}

/// The columns and rows of a map, layer or chunk.
pub(super) fn size(element: Element) -> Result<[u32; 2], Error> {
    Ok([
        element.required("width", Element::integer)?,
        element.required("height", Element::integer)?,
    ])
}

fn encoding(holder: Element) -> Result<Encoding, Error> {
    use Compression::{Gzip, Zlib, Zstd};
    let methods = [("", Compression::None), ("gzip", Gzip), ("zlib", Zlib), ("zstd", Zstd)];
    let compression = holder.choice("compression", "gzip, zlib or zstd", &methods)?;
    let base64 = Encoding::Base64(compression.unwrap_or(Compression::None));
    let encodings = [("", Encoding::Xml), ("csv", Encoding::Listed), ("base64", base64)];
    Ok(holder.choice("encoding", "csv or base64", &encodings)?.unwrap_or(Encoding::Xml))
}
