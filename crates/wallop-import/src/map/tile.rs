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
    /// Its properties, and then the defaults of its class.
    pub properties: Properties,
    /// The frames of its animation, which loops. They do not change how it collides.
    pub animation: Vec<AnimationFrame>,
    /// The size of its picture, in whose pixels its shapes are drawn.
    pub(crate) size: Point,
    pub(crate) shapes: Vec<TileShape>,
    pub(crate) crop: Option<Crop>,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AnimationFrame {
    /// The id of the tile that is shown, in the same tileset.
    pub tile: u32,
    /// How long it is shown, in milliseconds.
    pub millis: u32,
    pub(crate) crop: Option<Crop>,
}

/// How a tile is mirrored in a cell or as an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flips {
    /// Left and right are swapped.
    pub horizontal: bool,
    /// Top and bottom are swapped.
    pub vertical: bool,
    /// Before those, x and y are swapped.
    pub diagonal: bool,
    /// After those, a hexagon is turned clockwise by this many sixths of a turn.
    pub sixths: u8,
}

impl MapTile {
    /// A tile about which nothing is said.
    pub(crate) fn plain(tileset: &str, id: u32, size: Point) -> Self {
        let (class, tags, properties, animation, shapes, crop) = Default::default();
        Self { tileset: tileset.into(), id, class, tags, properties, animation, size, shapes, crop }
    }

    /// What it shows this long after its animation began.
    pub(super) fn crop_at(&self, millis: u64) -> Option<Crop> {
        let period = self.animation.iter().map(|it| u64::from(it.millis)).sum();
        let Some(mut rest) = millis.checked_rem(period) else { return self.crop };
        let mut frames = self.animation.iter();
        frames.find(|it| rest.checked_sub(it.millis.into()).map(|less| rest = less).is_none())?.crop
    }

    /// About how many points its polygons and polylines have, once it is put somewhere by `frame`.
    pub(crate) fn cut_points(&self, frame: Transform) -> u64 {
        self.shapes.iter().map(|shape| shape.drawing.then(frame).cut_points()).sum()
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
