//! Sheets and collections of images, and the tiles in them.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use wallop::Rect;

use super::dialect::each;
use super::library::Library;
use super::object::{Draft, Projection};
use super::stamp::{FLAGS, Placing, Stamp};
use super::{dialect, properties};
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Transform, to_pixels};
use crate::limits::TILE_SHAPES;
use crate::map::{Crop, MapTile, Region};

const ALIGNMENTS: [(&str, Option<Point>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];
/// What a tile that a tileset describes counts for in the budget, apart from what it holds.
const TILE_DETAILS: u64 = 16;

pub(super) struct Tileset {
    name: String,
    tile_size: Point,
    placing: Placing,
    sheet: Option<TilesetImage>,
    /// The size of the diamond on which the shapes of tiles are drawn, if they are.
    isometric_grid: Option<Point>,
    /// The tiles that the file says anything about.
    described: HashMap<u32, Arc<MapTile>>,
}

#[derive(Clone, Copy)]
struct TilesetImage {
    image: usize,
    margin: f32,
    spacing: f32,
}

impl Tileset {
    pub(super) fn read(element: Element, library: &mut Library) -> Result<Self, Error> {
        element.fit(library.budget.details(TILE_DETAILS))?;
        let image = dialect::image(element)?;
        // A collection of images may declare no size, or 0.
        let tile_size = match image {
            Some(_) => sides(element, ["tilewidth", "tileheight"])?,
            None => size_or(element.point(["tilewidth", "tileheight"], 0.0)?, [1.0, 1.0]),
        };
        let [margin, spacing] = element.point(["margin", "spacing"], 0.0)?.map(|it| it as f32);
        let is_isometric = |grid: &Element| {
            grid.attribute("orientation").is_some_and(|it| it.eq_ignore_ascii_case("isometric"))
        };
        let grid = element.child("grid").filter(is_isometric);
        let mut tileset = Self {
            name: element.label("name")?.into(),
            tile_size,
            placing: placing(element)?,
            sheet: image.and_then(|it| library.image(it)).map(|image| TilesetImage {
                image,
                margin,
                spacing,
            }),
            isometric_grid: grid.map(|it| sides(it, ["width", "height"])).transpose()?,
            described: HashMap::new(),
        };
        for element in each(element, "tile", "tiles") {
            let tile = tileset.read_tile(element, library)?;
            tileset.described.insert(tile.id, Arc::new(tile));
        }
        // Before 1.2, JSON keeps the properties of tiles apart from the rest.
        let types: HashMap<_, _> =
            element.items("tilepropertytypes").map(|it| (it.name(), it)).collect();
        for values in element.items("tileproperties") {
            let mut tile = Arc::unwrap_or_clone(tileset.take(dialect::tile_id(values)?));
            tile.properties = properties::keyed(values, types.get(values.name()).copied())?;
            values
                .fit(library.budget.details(TILE_DETAILS + tile.details(Transform::IDENTITY, 0)))?;
            tileset.described.insert(tile.id, Arc::new(tile));
        }
        Ok(tileset)
    }

    fn read_tile(&self, element: Element, library: &mut Library) -> Result<MapTile, Error> {
        let mut tile = self.plain_tile(dialect::tile_id(element)?);
        tile.class = dialect::class(element)?.unwrap_or("").into();
        tile.properties = properties::read_paying(element, &mut library.budget)?;
        element.fit(library.budget.details(TILE_DETAILS + tile.details(Transform::IDENTITY, 0)))?;
        // In a collection a tile has an image of its own, and may be only a part of that.
        if let Some(image) = dialect::image(element)? {
            let [x, y] = element.point(["x", "y"], 0.0)?;
            tile.size =
                size_or(element.point(["width", "height"], 0.0)?, size_or(image.size, tile.size));
            let [x, y, w, h] = [x, y, tile.size[0], tile.size[1]].map(|it| it as f32);
            let region = Region::Part(Rect::new(x, y, w, h));
            tile.crop = library.image(image).map(|image| Crop { image, region });
        }
        // The diamond stands on the tile's bottom-left corner.
        let projection = self.isometric_grid.map_or(Projection::FLAT, |grid| {
            Projection::isometric(grid, [grid[0] / 2.0, tile.size[1] - grid[1]])
        });
        for object in element.all("objectgroup").flat_map(|group| each(group, "object", "objects"))
        {
            let draft = Draft::read(object, &Tilesets::default(), library)?;
            object.fit(library.budget.details(TILE_DETAILS + draft.details()))?;
            tile.shapes.extend(draft.into_tile_shape(projection));
            object.fit(TILE_SHAPES.check(tile.shapes.len() as u64))?;
        }
        tile.shapes.shrink_to_fit();
        Ok(tile)
    }

    fn take(&mut self, id: u32) -> Arc<MapTile> {
        self.described.remove(&id).unwrap_or_else(|| Arc::new(self.plain_tile(id)))
    }

    fn plain_tile(&self, id: u32) -> MapTile {
        let crop = self.sheet.map(|TilesetImage { image, margin, spacing }| Crop {
            image,
            region: Region::Tile { id, size: to_pixels(self.tile_size), margin, spacing },
        });
        MapTile { crop, ..MapTile::plain(&self.name, id, self.tile_size) }
    }
}

fn placing(tileset: Element) -> Result<Placing, Error> {
    let offset = tileset.child("tileoffset").map(|it| it.point(["x", "y"], 0.0));
    let sizes = [("tile", false), ("grid", true)];
    let fills = [("stretch", false), ("preserve-aspect-fit", true)];
    Ok(Placing {
        offset: offset.transpose()?.unwrap_or_default(),
        alignment: tileset
            .choice("objectalignment", "a corner, side or center", &ALIGNMENTS)?
            .flatten(),
        fits_grid: tileset.choice("tilerendersize", "tile or grid", &sizes)? == Some(true),
        keeps_aspect: tileset.choice("fillmode", "stretch or preserve-aspect-fit", &fills)?
            == Some(true),
    })
}

/// The size of a tile, which must be given.
pub(super) fn sides(element: Element, [width, height]: [&'static str; 2]) -> Result<Point, Error> {
    Ok([element.required(width, Element::side)?, element.required(height, Element::side)?])
}

fn size_or(size: Point, default: Point) -> Point {
    [0, 1].map(|axis| if size[axis] >= 1.0 { size[axis] } else { default[axis] })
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
        Ok(Some(Stamp { tile, placing: tileset.placing, flags }))
    }
}
