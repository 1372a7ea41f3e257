//! Sheets and collections of images, and the tiles in them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use wallop::Rect;

use super::dialect;
use super::dialect::each;
use super::library::Library;
use super::object::{Draft, Projection};
use super::stamp::{FLAGS, Placing, Stamp};
use super::types::Use;
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Transform, to_pixels};
use crate::limits::TILE_SHAPES;
use crate::map::{AnimationFrame, Crop, MapTile, Region, Tileset};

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

/// A tileset, with what it takes to make any tile of it.
pub(super) struct TileSource {
    pub(super) public: Tileset,
    tile_size: Point,
    placing: Placing,
    sheet: Option<TilesetImage>,
    /// The size of the diamond on which the shapes of tiles are drawn, if they are.
    isometric_grid: Option<Point>,
    /// Whether LDtk's export made it, to show the values of an IntGrid.
    pub(super) shows_values: bool,
}

#[derive(Clone, Copy)]
struct TilesetImage {
    image: usize,
    margin: f32,
    spacing: f32,
}

impl TileSource {
    /// Stands in for a tileset that has no file. Its tiles are of the size of a cell.
    pub(super) fn blank(path: &Path, cell: Point) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let (class, tags, properties, described) = Default::default();
        let (tile_size, file) = (to_pixels(cell), Some(path.into()));
        Self {
            public: Tileset { name, class, tags, properties, tile_size, file, described },
            tile_size: cell,
            placing: Placing::default(),
            sheet: None,
            isometric_grid: None,
            shows_values: false,
        }
    }

    pub(super) fn read(
        element: Element,
        file: Option<&Path>,
        library: &mut Library,
    ) -> Result<Self, Error> {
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
        let (name, class) = (element.label("name")?, element.label("class")?);
        let image_name = image.as_ref().and_then(|it| it.path.as_ref()?.file_name());
        let mut tileset = Self {
            shows_values: image_name.is_some_and(|it| *it == *format!("{name}.intgrid.png")),
            public: Tileset {
                name: name.into(),
                class: class.into(),
                tags: Vec::new(),
                properties: library.properties.read_whole(
                    element,
                    (class, Use::Tileset),
                    &mut library.budget,
                )?,
                tile_size: to_pixels(tile_size),
                file: file.map(Into::into),
                described: BTreeMap::new(),
            },
            tile_size,
            placing: placing(element)?,
            sheet: image.and_then(|it| library.image(it)).map(|image| TilesetImage {
                image,
                margin,
                spacing,
            }),
            isometric_grid: grid.map(|it| sides(it, ["width", "height"])).transpose()?,
        };
        for element in each(element, "tile", "tiles") {
            let tile = tileset.read_tile(element, library)?;
            tileset.public.described.insert(tile.id, Arc::new(tile));
        }
        // Before 1.2, JSON keeps the properties of tiles apart from the rest.
        let types: HashMap<_, _> =
            element.items("tilepropertytypes").map(|it| (it.name(), it)).collect();
        for values in element.items("tileproperties") {
            let mut tile = Arc::unwrap_or_clone(tileset.tile(dialect::tile_id(values)?));
            let written = library.properties.keyed(values, types.get(values.name()).copied())?;
            let earlier = std::mem::replace(&mut tile.properties, written);
            tile.properties.inherit(&earlier);
            let frames = tile.animation.len() as u64;
            values.fit(
                library
                    .budget
                    .details(TILE_DETAILS + frames + tile.details(Transform::IDENTITY, 0)),
            )?;
            tileset.public.described.insert(tile.id, Arc::new(tile));
        }
        tileset.crop_animations();
        Ok(tileset)
    }

    /// A frame may show a tile that the file describes later.
    fn crop_animations(&mut self) {
        let animated = self.public.tiles().filter(|tile| !tile.animation.is_empty());
        for mut tile in animated.cloned().collect::<Vec<_>>() {
            for frame in &mut tile.animation {
                frame.crop = self.tile(frame.tile).crop;
            }
            self.public.described.insert(tile.id, Arc::new(tile));
        }
    }

    fn read_tile(&self, element: Element, library: &mut Library) -> Result<MapTile, Error> {
        let mut tile = self.plain_tile(dialect::tile_id(element)?);
        tile.class = dialect::class(element)?.unwrap_or("").into();
        // Before 1.1 the collision editor had properties of its own, which Tiled moves to the tile.
        for owner in [element].into_iter().chain(element.all("objectgroup")) {
            tile.properties.inherit(&library.properties.read_paying(owner, &mut library.budget)?);
        }
        element
            .fit(library.properties.add_defaults(&mut tile.properties, (&tile.class, Use::Tile)))?;
        let frames = element.all("animation").flat_map(|it| it.all("frame"));
        for frame in frames.chain(element.items("animation")) {
            frame.fit(library.budget.details(1))?;
            let (shown, millis) =
                (frame.required("tileid", Element::integer)?, frame.integer("duration")?);
            tile.animation.push(AnimationFrame {
                tile: shown,
                millis: millis.unwrap_or(0),
                crop: None,
            });
        }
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

    fn tile(&self, id: u32) -> Arc<MapTile> {
        self.public.described.get(&id).cloned().unwrap_or_else(|| Arc::new(self.plain_tile(id)))
    }

    fn plain_tile(&self, id: u32) -> MapTile {
        let crop = self.sheet.map(|TilesetImage { image, margin, spacing }| Crop {
            image,
            region: Region::Tile { id, size: to_pixels(self.tile_size), margin, spacing },
        });
        MapTile { crop, ..MapTile::plain(&self.public.name, id, self.tile_size) }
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
pub(super) struct Tilesets(Vec<(u32, Rc<TileSource>)>);

impl Tilesets {
    pub(super) fn new(mut tilesets: Vec<(u32, Rc<TileSource>)>) -> Self {
        tilesets.sort_by_key(|&(first_gid, _)| first_gid);
        Self(tilesets)
    }

    /// Each of them once, however often the map lists it.
    pub(super) fn distinct(&self) -> impl Iterator<Item = &TileSource> {
        let mut seen = HashSet::new();
        self.0.iter().filter(move |(_, it)| seen.insert(Rc::as_ptr(it))).map(|(_, it)| &**it)
    }

    /// What a global id shows. Tile counts are not checked, since old files lack or misstate them.
    pub(super) fn get(&self, gid: u32) -> Result<Option<Stamp>, ErrorKind> {
        let (number, flags) = (gid & !FLAGS, gid & FLAGS);
        if number == 0 {
            return Ok(None);
        }
        let begun = &self.0[..self.0.partition_point(|&(first_gid, _)| first_gid <= number)];
        let (first_gid, tileset) = begun.last().ok_or(ErrorKind::UnknownTile(number))?;
        Ok(Some(Stamp { tile: tileset.tile(number - first_gid), placing: tileset.placing, flags }))
    }
}
