//! Words for things in a world, shared by the window, the pictures and the terminal.

use std::fmt::Display;

use wallop::{Cell, Collider, Vec2};
use wallop_import::{Level, Object};

use crate::runtime::ColliderKind;

pub(super) fn collider(collider: &Collider) -> String {
    let kind = ColliderKind::of(collider).name();
    match collider.tile() {
        Some((_, cell)) => format!("{kind} tile ({}, {})", cell.column, cell.row),
        None => format!("{kind} object"),
    }
}

/// A collider as the map's author would look for it in the editor.
pub(super) fn in_editor(level: &Level, it: &Collider) -> String {
    let as_object = || Some(object(level, level.object_of(it.body()?)?));
    let as_cell = || {
        let (layer, cell) = it.tile()?;
        let (tile, layer) = (level.tile(layer, cell)?, level.layer_of(layer)?);
        Some(self::cell(&layer.name, layer.editor_cell(cell)?, tile.id))
    };
    as_object().or_else(as_cell).unwrap_or_else(|| collider(it))
}

pub(super) fn cell(layer: &str, Cell { column, row }: Cell, tile: u32) -> String {
    format!("tile {tile} in cell ({column}, {row}) of {:?}", brief(layer))
}

pub(super) fn object(level: &Level, object: &Object) -> String {
    let id = object.id.map(|id| format!(" {}", id.0)).unwrap_or_default();
    let name = [&object.name, &object.class].into_iter().find(|it| !it.is_empty());
    let name = name.map(|it| format!(" {:?}", brief(it))).unwrap_or_default();
    format!("object{id}{name} of {:?}", brief(&level.layers()[object.layer].name))
}

/// The start of a name that is repeated for every shape. A file can make one very long.
pub(super) fn brief(name: &str) -> &str {
    &name[..name.floor_char_boundary(100)]
}

pub(super) fn point(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}

/// To a hundredth of a pixel, which is as fine as an editor shows.
pub(super) fn rounded(pixels: f32) -> f32 {
    // Adding zero turns -0 into 0.
    ((f64::from(pixels) * 100.0).round() / 100.0) as f32 + 0.0
}

/// Such as `1 crack` or `2 cracks`.
pub(crate) fn counted(count: usize, noun: impl Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `items`, and how many more there are.
pub(super) fn some_of(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    const MOST: usize = 8;
    let more = items.len().saturating_sub(MOST);
    let listed = items.take(MOST).map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}
