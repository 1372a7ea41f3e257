//! One level and its layers.

use wallop::{Cell, Rect, Vec2};

use super::definitions::{Definitions, LayerDefinition};
use super::fields::Fields;
use super::{LEVEL, int_grid, is_level};
use crate::cell_data::{Block, Encoding};
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Transform, from_pixels, to_units};
use crate::limits::{Budget, LAYERS, details_of_names};
use crate::map::{
    Crop, Grid, Images, Layer, LayerKind, LevelInfo, Map, Object, ObjectId, Orientation, Region,
    Style, Tiling, Value,
};

pub(crate) fn read(project: Element, level: Element, info: &LevelInfo) -> Result<Map, Error> {
    if !is_level(level) {
        return Err(level.error(ErrorKind::WrongKind { expected: LEVEL }));
    }
    // LDtk lists them from front to back.
    let mut layers: Vec<_> = level.items("layerInstances").collect();
    layers.reverse();
    level.fit(LAYERS.check(layers.len() as u64))?;
    let entities = layers.iter().flat_map(|layer| layer.items("entityInstances")).zip(1..);
    let entities = entities.filter_map(|(it, id)| Some((it.attribute("iid")?, ObjectId(id))));

    let mut budget = Budget::default();
    let (definitions, mut fields) =
        (Definitions::read(project, &mut budget)?, Fields::new(project)?);
    fields.entities = entities.collect();
    let tilesets = definitions.tilesets.values().map(|it| project.fit(it.to_tileset(&mut budget)));
    let tilesets = tilesets.collect::<Result<_, _>>()?;
    let bounds = info.bounds.ok_or_else(|| level.missing("pxWid"))?;
    let mut reader = Reader {
        definitions,
        fields,
        size: from_pixels(bounds.size()),
        budget,
        images: Images::default(),
        layers: Vec::new(),
        objects: Vec::new(),
    };
    let tile_size = [project.side("defaultGridSize")?.unwrap_or(16.0); 2];
    reader.add_background(level, info.origin, Grid::orthogonal(tile_size))?;
    for layer in layers {
        reader.add_layer(layer, info.origin)?;
    }
    Ok(Map {
        info: info.clone(),
        class: String::new(),
        parallax_origin: [0.0; 2],
        tilesets,
        notices: Vec::new(),
        orientation: Orientation::Orthogonal,
        tile_size,
        background: level.attribute("__bgColor").and_then(Value::parse_color),
        images: reader.images.list,
        bounds,
        properties: reader.fields.of(level)?,
        layers: reader.layers,
        objects: reader.objects,
    })
}

pub(super) struct Reader<'a> {
    pub(super) definitions: Definitions<'a>,
    pub(super) fields: Fields<'a>,
    pub(super) budget: Budget,
    images: Images,
    /// The level's, in pixels.
    size: Point,
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<Object>,
}

/// The grid of one layer.
#[derive(Clone, Copy)]
pub(super) struct TileImage {
    pub(super) side: f64,
    /// Its columns and rows.
    pub(super) size: [u32; 2],
    pub(super) offset: Point,
    pub(super) tile_pivot: Point,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

impl Reader<'_> {
    pub(super) fn image_of(&mut self, tileset: i64) -> Option<usize> {
        Some(self.images.add(self.definitions.tilesets.get(&tileset)?.image.clone()?, None))
    }

    fn add_background(&mut self, level: Element, origin: Point, grid: Grid) -> Result<(), Error> {
        let (path, Some(place)) = (level.label("bgRelPath")?, level.member("__bgPos")) else {
            return Ok(());
        };
        let [x, y, w, h] = place.required("cropRect", Element::numbers)?.map(|it| it as f32);
        let image = self.images.add(self.fields.project.resolve(path), None);
        let transform = Transform::IDENTITY
            .scaled(place.required("scale", Element::numbers)?)
            .moved(place.required("topLeftPx", Element::numbers)?);
        let picture =
            Crop { image, region: Region::Part(Rect::new(x, y, w, h)) }.at(transform.moved(origin));
        self.layers.push(Layer {
            offset: level.fit(to_units(origin))?,
            loose_pictures: vec![picture],
            ..Layer::new("Background", LayerKind::Image, grid, place.written_at())
        });
        Ok(())
    }

    fn add_layer(&mut self, element: Element, origin: Point) -> Result<(), Error> {
        use Type::{AutoLayer, Entities, IntGrid, Tiles};
        let types = [
            ("IntGrid", IntGrid),
            ("Entities", Entities),
            ("Tiles", Tiles),
            ("AutoLayer", AutoLayer),
        ];
        let expected = "IntGrid, Entities, Tiles or AutoLayer";
        let kind = element.required("__type", |it, key| it.choice(key, expected, &types))?;
        let (uid, undefined) = (element.integer("layerDefUid")?, LayerDefinition::default());
        let definition =
            uid.and_then(|uid| self.definitions.layers.get(&uid)).unwrap_or(&undefined);
        let offset = element.point(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?;
        let sheet = TileImage {
            side: element.required("__gridSize", Element::side)?,
            size: [
                element.required("__cWid", Element::integer)?,
                element.required("__cHei", Element::integer)?,
            ],
            offset: [0, 1].map(|axis| origin[axis] + offset[axis]),
            tile_pivot: definition.tile_pivot,
        };
        let grid = Grid::orthogonal([sheet.side; 2]);
        let mut layer = Layer {
            id: uid,
            iid: element.label("iid")?.into(),
            capacity: Some(u64::from(sheet.size[0]) * u64::from(sheet.size[1])),
            offset: element.fit(to_units(sheet.offset))?,
            visible: element.flag("visible")? != Some(false),
            style: Style {
                opacity: element.opacity("__opacity")?,
                parallax: Vec2::new(1.0, 1.0) - definition.lag,
                ..Style::PLAIN
            },
            tiling: match kind {
                IntGrid => Tiling::OverValues,
                AutoLayer => Tiling::ByRule,
                Tiles | Entities => Tiling::ByHand,
            },
            ..Layer::new(
                element.label("__identifier")?,
                LayerKind::Tiles,
                grid,
                element.written_at(),
            )
        };
        if kind == Entities {
            layer.kind = LayerKind::Objects;
            self.read_entities(element, &mut layer, sheet.offset)?;
            self.layers.push(layer);
            return Ok(());
        }

        let data = element.member("intGridCsv").unwrap_or(element);
        let block =
            Block { data, encoding: Encoding::Listed, first: Cell::default(), size: sheet.size };
        block.check(self.layers.len(), grid, &mut self.budget)?;
        let values = (kind == IntGrid)
            .then(|| int_grid::read(element, &block, &layer, definition, &mut self.budget));
        let (values, names) = (values.transpose()?, definition.names.clone());
        let tileset = element.integer("__tilesetDefUid")?.or(definition.tileset).unwrap_or(-1);
        let mut tiles = self.read_tiles(element, tileset, sheet)?;
        let tileset = self.definitions.tilesets.get(&tileset);
        if let Some(tileset) = tileset.filter(|it| kind != IntGrid || !it.says_nothing()) {
            layer.cells = element.fit(tiles.take_cells(tileset, sheet, &mut self.budget))?;
        }
        // A level need not be a whole number of cells wide, and its neighbour begins at its edge.
        let edges = [offset.map(|it| -it), [0, 1].map(|axis| self.size[axis] - offset[axis])];
        element.fit(layer.cells.clip(edges, sheet.side, &mut self.budget))?;
        if let Some(mut cells) = values {
            element.fit(cells.clip(edges, sheet.side, &mut self.budget))?;
            element.fit(self.budget.details(
                names.len() as u64 + details_of_names(names.iter().map(String::as_str)),
            ))?;
            let tiling = Tiling::Values(names);
            let values = Layer { kind: LayerKind::IntGrid, tiling, cells, ..layer.clone() };
            // Tiles with tags may collide beside the values, so they need cells of their own.
            match layer.cells.palette.is_empty() {
                true => layer = values,
                false => self.layers.push(values),
            }
        }
        self.layers.push(Layer { loose_pictures: tiles.pictures, ..layer });
        Ok(())
    }
}
