use super::Properties;
use crate::geometry::{Drawing, Point};

/// A tile of one of the map's tilesets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapTile {
    /// The name of its tileset.
    pub tileset: String,
    /// Its id within that tileset, as the editor shows it.
    pub id: u32,
    /// Its class, or an empty string.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The size of its picture, in whose pixels its shapes are drawn.
    pub(crate) size: Point,
    pub(crate) shapes: Vec<TileShape>,
}

/// A shape drawn on a tile in the collision editor.
#[derive(Clone, Debug)]
pub(crate) struct TileShape {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) drawing: Drawing,
}
