use super::art::Crop;
use super::properties::Properties;
use crate::geometry::{Drawing, Point, Transform};
use crate::limits::details_of_names;

/// A tile of one of the map's tilesets, or a value of an IntGrid layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapTile {
    /// The name of its tileset, or of its IntGrid layer.
    pub tileset: String,
    /// Its id within that tileset, as the editor shows it.
    pub id: u32,
    /// Its class, or an empty string.
    pub class: String,
    /// LDtk's enum tags, or the group of an IntGrid value. They count as further classes.
    pub tags: Vec<String>,
    /// Its properties.
    pub properties: Properties,
    /// The size of its picture, in whose pixels its shapes are drawn.
    pub(crate) size: Point,
    pub(crate) shapes: Vec<TileShape>,
    pub(crate) crop: Option<Crop>,
}

impl MapTile {
    /// A tile about which nothing is said.
    pub(crate) fn plain(tileset: &str, id: u32, size: Point) -> Self {
        let (class, tags, shapes) = (String::new(), Vec::new(), Vec::new());
        let properties = Properties::default();
        Self { tileset: tileset.into(), id, class, tags, properties, size, shapes, crop: None }
    }

    /// About how many points and properties it takes to put it somewhere by `frame`. Each shape is
    /// judged by what is written on the tile, and by `more` that is written on its object.
    pub(crate) fn details(&self, frame: Transform, more: u64) -> u64 {
        let names = [&self.tileset, &self.class].into_iter().chain(&self.tags);
        let label = details_of_names(names.map(String::as_str)) + self.tags.len() as u64;
        let label = more + label + self.properties.details();
        let shapes = self.shapes.iter().map(|shape| label + shape.details(frame));
        shapes.sum::<u64>().max(label)
    }
}

/// A shape drawn on a tile in the collision editor.
#[derive(Clone, Debug)]
pub(crate) struct TileShape {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) drawing: Drawing,
}

impl TileShape {
    pub(crate) fn details(&self, frame: Transform) -> u64 {
        /// Even the plainest becomes a part or a body.
        const SHAPE: u64 = 4;
        let label = details_of_names([&*self.name, &self.class]) + self.properties.details();
        SHAPE + label + self.drawing.then(frame).rough_points()
    }
}
