//! The map and its tree of layers.
//!
//! All of it is first gone through for what it asks for, so that a bad map is refused before its
//! cells and objects have taken up memory.

use wallop::{Bounds, Cell, Vec2};

use super::dialect::{MAP, each};
use super::library::{Library, MissingTilesets};
use super::object::Draft;
use super::plan::Plan;
use super::tileset::Tilesets;
use super::types::{Types, Use};
use super::{data, dialect, from_ldtk};
use crate::cell_data::{Block, Filler};
use crate::document::{Element, Files};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Transform, bounds_of, extremes, to_pixels, to_units};
use crate::limits::{LAYERS, NESTING};
use crate::map::{Crop, Layer, LayerKind, LevelInfo, Map, Object, Region, Style};

pub(crate) fn read(
    root: Element,
    info: &LevelInfo,
    files: &mut Files,
    types: &Types,
    missing: MissingTilesets,
) -> Result<Map, Error> {
    if !dialect::is_map(root) {
        return Err(root.error(ErrorKind::WrongKind { expected: MAP }));
    }
    let plan = Plan::read(root)?;
    let mut library = Library::new(files, types, missing, plan.tile_size);
    let tilesets = library.tilesets(root)?;
    let mut reader = Reader { plan, tilesets, library, layers: Vec::new(), pending: Vec::new() };
    let scope =
        Scope { layer: None, groups: 0, offset: info.origin, visible: true, style: Style::PLAIN };
    reader.survey(root, scope)?;
    let (class, library) = (root.label("class")?, &mut reader.library);
    let properties = library.properties.read_whole(root, (class, Use::Map), &mut library.budget)?;
    let declared =
        plan.size.map(|size| root.fit(plan.grid.bounds(info.origin, size))).transpose()?;
    reader.read_cells()?;
    let objects = reader.read_objects()?;
    let mut notices = reader.library.properties.notices;
    notices.extend(from_ldtk::find_int_grids(&mut reader.layers, &reader.tilesets));
    Ok(Map {
        info: info.clone(),
        class: class.into(),
        parallax_origin: root.point(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        tilesets: reader.tilesets.distinct().map(|it| it.public.clone()).collect(),
        notices: types.notices.iter().cloned().chain(notices).collect(),
        orientation: plan.orientation,
        tile_size: plan.tile_size,
        background: dialect::color(root, "backgroundcolor"),
        images: reader.library.images.list,
        bounds: declared
            .map_or_else(|| root.fit(bounds_of_content(&reader.layers, &objects)), Ok)?,
        properties,
        layers: reader.layers,
        objects,
    })
}

struct Reader<'a, 'files, 'resolver> {
    plan: Plan,
    tilesets: Tilesets,
    library: Library<'files, 'resolver>,
    layers: Vec<Layer>,
    /// What is still to be read of each layer.
    pending: Vec<Pending<'a>>,
}

struct Pending<'a> {
    element: Element<'a>,
    offset: Point,
    blocks: Vec<Block<'a>>,
}

/// What a layer hands down to all that it holds.
#[derive(Clone, Copy)]
struct Scope {
    layer: Option<usize>,
    groups: u64,
    offset: Point,
    visible: bool,
    style: Style,
}

impl Scope {
    fn enter(self, element: Element, kind: LayerKind, index: usize) -> Result<Self, Error> {
        // Before 0.15 an image layer had a position in place of an offset.
        let is_old = kind == LayerKind::Image && element.member("offsetx").is_none();
        let names = if is_old && element.member("offsety").is_none() {
            ["x", "y"]
        } else {
            ["offsetx", "offsety"]
        };
        let offset = element.point(names, 0.0)?;
        let (Vec2 { x, y }, outer) =
            (to_pixels(element.point(["parallaxx", "parallaxy"], 1.0)?), self.style);
        let tint = dialect::color(element, "tintcolor").unwrap_or(Style::PLAIN.tint);
        Ok(Self {
            layer: Some(index),
            groups: self.groups + u64::from(kind == LayerKind::Group),
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            visible: self.visible && element.flag("visible")? != Some(false),
            style: Style {
                opacity: outer.opacity * element.opacity("opacity")?,
                tint: [0, 1, 2, 3]
                    .map(|it| (u16::from(outer.tint[it]) * u16::from(tint[it]) / 255) as u8),
                parallax: Vec2::new(outer.parallax.x * x, outer.parallax.y * y),
                repeats: [element.flag("repeatx")?, element.flag("repeaty")?]
                    .map(|it| it == Some(true)),
            },
        })
    }
}

impl<'a> Reader<'a, '_, '_> {
    /// Makes the layers, still empty, and pays for what they hold.
    fn survey(&mut self, group: Element<'a>, outer: Scope) -> Result<(), Error> {
        group.fit(NESTING.check(outer.groups))?;
        for (kind, element) in dialect::layers(group)? {
            let scope = outer.enter(element, kind, self.layers.len())?;
            self.add_layer(kind, element, scope, outer.layer)?;
            if kind == LayerKind::Group {
                self.survey(element, scope)?;
            }
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        kind: LayerKind,
        element: Element<'a>,
        scope: Scope,
        parent: Option<usize>,
    ) -> Result<(), Error> {
        let (index, Plan { grid, size, cell_order, .. }) = (self.layers.len(), self.plan);
        element.fit(LAYERS.check(index as u64 + 1))?;
        let (class, library) = (element.label("class")?, &mut self.library);
        let mut layer = Layer {
            id: element.attribute("id").and_then(|id| id.parse().ok()),
            class: class.into(),
            properties: library.properties.read_whole(
                element,
                (class, Use::Layer),
                &mut library.budget,
            )?,
            capacity: size.map(|[columns, rows]| u64::from(columns) * u64::from(rows)),
            parent,
            offset: element.fit(to_units(scope.offset))?,
            visible: scope.visible,
            style: scope.style,
            cell_order,
            ..Layer::new(element.label("name")?, kind, grid, element.written_at())
        };
        let blocks =
            if kind == LayerKind::Tiles { data::blocks(element, size)? } else { Vec::new() };
        for block in &blocks {
            block.check(index, grid, &mut self.library.budget)?;
        }
        for object in objects_of(kind, element) {
            let draft = Draft::read(object, &self.tilesets, &mut self.library)?;
            object.fit(to_units(draft.position(self.plan.projection.moved(scope.offset))))?;
            object.fit(self.library.budget.object(draft.details()))?;
            object.fit(self.library.budget.points(draft.cut_points()))?;
        }
        if kind == LayerKind::Image {
            let image = dialect::image(element)?.and_then(|it| self.library.image(it));
            let crop = image.map(|image| Crop { image, region: Region::Whole });
            layer
                .loose_pictures
                .extend(crop.map(|it| it.at(Transform::IDENTITY.moved(scope.offset))));
        }
        self.layers.push(layer);
        self.pending.push(Pending { element, offset: scope.offset, blocks });
        Ok(())
    }

    fn read_cells(&mut self) -> Result<(), Error> {
        let (Plan { grid, orientation, .. }, tilesets) = (self.plan, &self.tilesets);
        let look_up = |gid| Ok(tilesets.get(gid)?.map(|it| it.in_cell(grid.tile, orientation)));
        let budget = &mut self.library.budget;
        if budget.has_many_cells() {
            let mut trial = budget.clone();
            for Pending { blocks, .. } in &self.pending {
                let mut filler = Filler::new(look_up);
                blocks.iter().try_for_each(|block| filler.check(block, &mut trial))?;
            }
        }
        for (layer, Pending { element, blocks, .. }) in self.layers.iter_mut().zip(&self.pending) {
            let mut filler = Filler::new(look_up);
            blocks.iter().try_for_each(|block| filler.fill(block, budget))?;
            layer.cells = element.fit(filler.finish())?;
        }
        Ok(())
    }

    fn read_objects(&mut self) -> Result<Vec<Object>, Error> {
        let mut objects = Vec::new();
        for (index, (layer, pending)) in self.layers.iter_mut().zip(&self.pending).enumerate() {
            let view = (self.plan.projection.moved(pending.offset), self.plan.orientation);
            let mut pictures = Vec::new();
            for element in objects_of(layer.kind, pending.element) {
                let draft = Draft::read(element, &self.tilesets, &mut self.library)?;
                let (object, picture) = draft.into_object(element, index, view)?;
                let animated = object.tile.clone().filter(|tile| !tile.animation.is_empty());
                pictures.extend(picture.map(|it| (object.position.y, it, animated)));
                objects.push(object);
            }
            let order = pending.element.attribute("draworder");
            if !order.is_some_and(|it| it.eq_ignore_ascii_case("index")) {
                pictures.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
            for (_, picture, animated) in pictures {
                layer.animated.extend(animated.map(|tile| (layer.loose_pictures.len(), tile)));
                layer.loose_pictures.push(picture);
            }
        }
        Ok(objects)
    }
}

fn objects_of(kind: LayerKind, layer: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    (kind == LayerKind::Objects).then(|| each(layer, "object", "objects")).into_iter().flatten()
}

fn bounds_of_content(layers: &[Layer], objects: &[Object]) -> Result<Bounds, wallop::Error> {
    let mut corners: Vec<_> = objects.iter().flat_map(|object| extremes(object.bounds)).collect();
    for Layer { cells, grid, offset, .. } in layers {
        // Where columns are staggered, a cell next to the end may reach further than the end.
        let ends = cells.runs().flat_map(|(Cell { column, row }, entries)| {
            let last = entries.len() - 1;
            let ends = [0, 1.min(last), last].into_iter().filter(|&it| entries[it] != 0);
            ends.map(move |along| grid.corner(Cell::new(column + along as i32, row)))
        });
        let boxes = ends.flat_map(|[x, y]| [[x, y], [x + grid.tile[0], y + grid.tile[1]]]);
        let points =
            boxes.map(|it| to_units(it).map(|it| *offset + it)).collect::<Result<Vec<_>, _>>()?;
        if !points.is_empty() {
            corners.extend(extremes(bounds_of(points)?));
        }
    }
    bounds_of(corners)
}
