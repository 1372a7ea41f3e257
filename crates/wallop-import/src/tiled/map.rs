//! The map and its tree of layers.

use wallop::{Bounds, Units};

use super::library::Library;
use super::object::Draft;
use super::tileset::Tilesets;
use super::xml::{self, Element};
use super::{data, properties};
use crate::files::{Files, Source};
use crate::geometry::{Point, bounds_of, extremes, to_units};
use crate::level::{Cells, Map};
use crate::limits::{NESTING, OBJECT_DETAILS, OBJECTS};
use crate::{Error, ErrorKind, Layer, LayerKind, Object};

pub(crate) fn read(source: Source, files: &dyn Files) -> Result<Map, Error> {
    xml::parse(source, xml::MAP, |root| {
        let orientation = root.attribute("orientation").unwrap_or("orthogonal").trim();
        if !orientation.eq_ignore_ascii_case("orthogonal") {
            let what = format!("the orientation {orientation:?}");
            return Err(root.error(ErrorKind::Unsupported(what)));
        }
        let tile_size = root.tile_size()?;
        data::check_total(root)?;
        let mut library = Library::new(files);
        let tilesets = library.tilesets(root)?;
        let (layers, objects) = (Vec::new(), Vec::new());
        let mut reader = Reader { root, tile_size, tilesets, library, layers, objects, details: 0 };
        reader.read_layers(root, Scope::ROOT)?;
        let bounds = reader.bounds()?;
        let Reader { layers, objects, .. } = reader;
        Ok(Map { tile_size, bounds, properties: properties::read(root)?, layers, objects })
    })
}

struct Reader<'a> {
    root: Element<'a>,
    tile_size: Point,
    tilesets: Tilesets,
    library: Library<'a>,
    layers: Vec<Layer>,
    objects: Vec<Object>,
    details: u64,
}

/// What a layer hands down to all that it holds.
#[derive(Clone, Copy)]
struct Scope {
    layer: Option<usize>,
    groups: u64,
    offset: Point,
    parallax: Point,
    visible: bool,
}

impl Scope {
    const ROOT: Self =
        Self { layer: None, groups: 0, offset: [0.0; 2], parallax: [1.0; 2], visible: true };

    fn enter(self, element: Element, index: usize) -> Result<Self, Error> {
        let offset = element.point(["offsetx", "offsety"], 0.0)?;
        let parallax = element.point(["parallaxx", "parallaxy"], 1.0)?;
        Ok(Self {
            layer: Some(index),
            groups: self.groups + u64::from(element.tag() == "group"),
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis]),
            visible: self.visible && element.flag("visible")? != Some(false),
        })
    }
}

impl Reader<'_> {
    fn read_layers(&mut self, group: Element, outer: Scope) -> Result<(), Error> {
        NESTING.check(outer.groups).map_err(|kind| group.error(kind))?;
        for element in group.children() {
            let kind = match element.tag() {
                "layer" => LayerKind::Tiles,
                "objectgroup" => LayerKind::Objects,
                "imagelayer" => LayerKind::Image,
                "group" => LayerKind::Group,
                _ => continue,
            };
            let index = self.layers.len();
            let scope = outer.enter(element, index)?;
            self.layers.push(Layer {
                name: element.attribute("name").unwrap_or("").into(),
                class: element.class().unwrap_or("").into(),
                properties: properties::read(element)?,
                kind,
                parent: outer.layer,
                offset: element.fit(to_units(scope.offset))?,
                visible: scope.visible,
                world_layer: None,
                has_parallax: scope.parallax != [1.0; 2],
                cells: Cells::default(),
                written_at: element.written_at(),
            });
            match kind {
                LayerKind::Tiles => {
                    let cells = data::read(element, self.root, &self.tilesets, self.tile_size)?;
                    self.layers[index].cells = cells;
                }
                LayerKind::Objects => self.read_objects(element, index, scope.offset)?,
                LayerKind::Group => self.read_layers(element, scope)?,
                LayerKind::Image => {}
            }
        }
        Ok(())
    }

    fn read_objects(&mut self, layer: Element, index: usize, offset: Point) -> Result<(), Error> {
        for element in layer.all("object") {
            let draft = Draft::read(element, &self.tilesets, &mut self.library)?;
            self.details += u64::from(draft.details());
            let count = OBJECTS.check(self.objects.len() as u64 + 1);
            count.and(OBJECT_DETAILS.check(self.details)).map_err(|kind| element.error(kind))?;
            self.objects.push(draft.into_object(element, index, offset)?);
        }
        Ok(())
    }

    fn bounds(&self) -> Result<Bounds, Error> {
        let cell = self.root.fit(to_units(self.tile_size))?;
        let corner = |column: i64, row: i64| Units::new(column * cell.x, row * cell.y);
        if self.root.flag("infinite")? != Some(true) {
            let side = |name| self.root.required(name, Element::integer::<u32>).map(i64::from);
            return self
                .root
                .fit(bounds_of([Units::ZERO, corner(side("width")?, side("height")?)]));
        }
        let tiles = self.layers.iter().flat_map(|layer| {
            layer.cells.runs().flat_map(move |(first, entries)| {
                let start = layer.offset + corner(first.column.into(), first.row.into());
                [start, start + corner(entries.len() as i64, 1)]
            })
        });
        let objects = self.objects.iter().flat_map(|object| extremes(object.bounds));
        self.root.fit(bounds_of(tiles.chain(objects)))
    }
}
