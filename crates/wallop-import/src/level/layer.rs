use wallop::{Cell, LayerId, Units};

use super::{Cells, MapTile, Properties};

/// A layer of the map, whether or not anything in it collides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Its own properties.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
    /// The group that it is in, as an index into [`Level::layers`](crate::Level::layers).
    pub parent: Option<usize>,
    /// Its offset and those of its groups together: the top-left corner of cell (0, 0).
    pub offset: Units,
    /// Whether it and all its groups are shown. Hidden layers collide like any other.
    pub visible: bool,
    /// The world's tile layer that was made from it, if any of its tiles collide.
    pub world_layer: Option<LayerId>,
    /// Whether it scrolls at a speed of its own.
    pub(crate) has_parallax: bool,
    pub(crate) cells: Cells,
    /// How many bytes into the map's file it begins.
    pub(crate) written_at: usize,
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// [Objects](crate::Object).
    Objects,
    /// A picture, which never collides.
    Image,
    /// Other layers.
    Group,
}

impl Layer {
    /// The tile in `cell`.
    pub fn tile(&self, cell: Cell) -> Option<&MapTile> {
        self.cells.tile(self.cells.entry(cell))
    }

    /// Every cell that holds a tile, by row and then by column.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &MapTile)> {
        self.cells.runs().flat_map(move |(first, entries)| {
            entries.iter().zip(first.column..).filter_map(move |(&entry, column)| {
                Some((Cell::new(column, first.row), self.cells.tile(entry)?))
            })
        })
    }
}
