//! Tilesets, and where Tiled draws a tile.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::library::Library;
use super::object::Draft;
use super::properties;
use super::xml::Element;
use crate::geometry::{Point, Transform};
use crate::level::PlacedTile;
use crate::{Error, ErrorKind, MapTile, Properties};

// The high bits of a global tile id. The fourth turns hexagons, and means nothing elsewhere.
const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const FLAGS: u32 = 0xF << 28;

const BOTTOM_LEFT: Point = [0.0, 1.0];
const ALIGNMENTS: [(&str, Point); 10] = [
    ("unspecified", BOTTOM_LEFT),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", BOTTOM_LEFT),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

pub(super) struct Tileset {
    name: String,
    tile_size: Point,
    offset: Point,
    /// The point by which a tile object is placed, as shares of its size.
    alignment: Point,
    /// Whether tiles in cells are scaled to the map's grid.
    fits_grid: bool,
    /// Whether a scaled tile keeps its proportions.
    keeps_aspect: bool,
    /// The tiles that the file says anything about.
    described: HashMap<u32, Arc<MapTile>>,
}

impl Tileset {
    pub(super) fn read(element: Element, library: &mut Library) -> Result<Self, Error> {
        let offset = element.child("tileoffset").map(|it| it.point(["x", "y"], 0.0));
        let alignment =
            element.choice("objectalignment", "a corner, side or center", &ALIGNMENTS)?;
        let sizes = [("tile", false), ("grid", true)];
        let fills = [("stretch", false), ("preserve-aspect-fit", true)];
        let mut tileset = Self {
            name: element.attribute("name").unwrap_or("").into(),
            // A collection of images may declare no size, or 0.
            tile_size: match element.child("image") {
                Some(_) => element.tile_size()?,
                None => size_or(element, ["tilewidth", "tileheight"], [1.0, 1.0])?,
            },
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: alignment.unwrap_or(BOTTOM_LEFT),
            fits_grid: element.choice("tilerendersize", "tile or grid", &sizes)? == Some(true),
            keeps_aspect: element.choice("fillmode", "stretch or preserve-aspect-fit", &fills)?
                == Some(true),
            described: HashMap::new(),
        };
        for tile in element.all("tile") {
            let tile = tileset.read_tile(tile, library)?;
            tileset.described.insert(tile.id, Arc::new(tile));
        }
        if let Some(grid) = element.child("grid")
            && grid.attribute("orientation") == Some("isometric")
            && tileset.described.values().any(|tile| !tile.shapes.is_empty())
        {
            return Err(
                grid.error(ErrorKind::Unsupported("an isometric grid for tile shapes".into()))
            );
        }
        Ok(tileset)
    }

    fn read_tile(&self, element: Element, library: &mut Library) -> Result<MapTile, Error> {
        // In a collection a tile has an image of its own, and may be only a part of that.
        let mut size = self.tile_size;
        for sized in element.child("image").into_iter().chain([element]) {
            size = size_or(sized, ["width", "height"], size)?;
        }
        let mut shapes = Vec::new();
        for object in element.all("objectgroup").flat_map(|group| group.all("object")) {
            shapes.extend(Draft::read(object, &Tilesets::default(), library)?.into_tile_shape());
        }
        Ok(MapTile {
            class: element.class().unwrap_or("").into(),
            properties: properties::read(element)?,
            size,
            shapes,
            ..self.plain_tile(element.required("id", Element::integer)?)
        })
    }

    fn plain_tile(&self, id: u32) -> MapTile {
        MapTile {
            tileset: self.name.clone(),
            id,
            class: String::new(),
            properties: Properties::default(),
            size: self.tile_size,
            shapes: Vec::new(),
        }
    }
}

fn size_or(element: Element, names: [&'static str; 2], default: Point) -> Result<Point, Error> {
    let size = element.point(names, 0.0)?;
    Ok([0, 1].map(|axis| if size[axis] >= 1.0 { size[axis] } else { default[axis] }))
}

/// The tilesets of a map or template, in the order of their first global ids.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub(super) fn new(mut tilesets: Vec<(u32, Rc<Tileset>)>) -> Self {
        tilesets.sort_by_key(|&(first_gid, _)| first_gid);
        Self(tilesets)
    }

    /// What a global id shows. Tile counts are not checked, since old files lack or misstate them.
    pub(super) fn get(&self, gid: u32) -> Result<Option<Stamp>, ErrorKind> {
        let (number, flags) = (gid & !FLAGS, gid & FLAGS);
        if number == 0 {
            return Ok(None);
        }
        let begun = &self.0[..self.0.partition_point(|&(first_gid, _)| first_gid <= number)];
        let (first_gid, tileset) = begun.last().ok_or(ErrorKind::UnknownTile(number))?;
        let id = number - first_gid;
        let tile = tileset.described.get(&id).cloned();
        let tile = tile.unwrap_or_else(|| Arc::new(tileset.plain_tile(id)));
        Ok(Some(Stamp { tile, tileset: tileset.clone(), flags }))
    }
}

/// A tile with its flips, ready to be put somewhere.
#[derive(Clone)]
pub(super) struct Stamp {
    pub(super) tile: Arc<MapTile>,
    tileset: Rc<Tileset>,
    flags: u32,
}

impl Stamp {
    /// Stands the tile on the bottom-left corner of a cell.
    pub(super) fn in_cell(self, cell: Point) -> PlacedTile {
        let size = if self.tileset.fits_grid { cell } else { self.tile.size };
        PlacedTile { transform: self.in_box(size).moved([0.0, cell[1] - size[1]]), tile: self.tile }
    }

    /// From the tile's pixels to those of a box of this size that it is drawn in.
    pub(super) fn in_box(&self, [width, height]: Point) -> Transform {
        let picture = self.tile.size;
        let scale = match [width / picture[0], height / picture[1]] {
            [x, y] if self.tileset.keeps_aspect => [if x < y { x } else { y }; 2],
            scale => scale,
        };
        let centered = Transform::IDENTITY.moved(picture.map(|side| -side / 2.0)).scaled(scale);
        let (turned, center) = if self.flags & FLIP_DIAGONAL == 0 {
            (centered, [width / 2.0, height / 2.0])
        } else {
            // Its sides are swapped, and it still stands on the bottom-left corner.
            (centered.transposed(), [height / 2.0, height - width / 2.0])
        };
        let sign = |flip| if self.flags & flip == 0 { 1.0 } else { -1.0 };
        let flipped = turned.scaled([sign(FLIP_HORIZONTAL), sign(FLIP_VERTICAL)]);
        flipped.moved(center).moved(self.offset(scale))
    }

    /// Where the corner of an object's box lies, seen from the object's position.
    pub(super) fn corner(&self, size: Point) -> Point {
        [0, 1].map(|axis| -self.tileset.alignment[axis] * size[axis])
    }

    /// The tileset's offset, for a tile drawn at this scale.
    pub(super) fn offset(&self, scale: Point) -> Point {
        [0, 1].map(|axis| self.tileset.offset[axis] * scale[axis])
    }
}
