//! Objects, which Tiled also uses for templates and for the shapes of tiles.

use std::sync::Arc;

use super::library::Library;
use super::properties;
use super::tileset::{Stamp, Tilesets};
use super::xml::{Element, finite};
use crate::geometry::{Drawing, Outline, Point, Transform, to_pixels};
use crate::level::TileShape;
use crate::limits::POLYGON_POINTS;
use crate::{Error, Object, ObjectId, Properties};

/// An object as written, with its template filled in.
#[derive(Clone, Default)]
pub(super) struct Draft {
    name: String,
    class: String,
    properties: Properties,
    position: Point,
    size: Point,
    rotation: f64,
    figure: Figure,
    stamp: Option<Stamp>,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rect,
    Text,
    Point,
    Ellipse,
    Capsule,
    Polygon(Arc<[Point]>),
    Polyline(Arc<[Point]>),
}

impl Draft {
    pub(super) fn read(
        element: Element,
        tilesets: &Tilesets,
        library: &mut Library,
    ) -> Result<Self, Error> {
        let template = library.template(element)?.as_deref().cloned().unwrap_or_default();
        let mut properties = properties::read(element)?;
        properties.inherit(&template.properties);
        let side = |name, axis: usize| Ok(element.number(name)?.unwrap_or(template.size[axis]));
        Ok(Self {
            name: element.attribute("name").map_or(template.name, String::from),
            class: element.class().map_or(template.class, String::from),
            properties,
            position: element.point(["x", "y"], 0.0)?,
            size: [side("width", 0)?, side("height", 1)?],
            rotation: element.number("rotation")?.unwrap_or(template.rotation),
            figure: Figure::read(element)?.unwrap_or(template.figure),
            stamp: match element.integer("gid")? {
                Some(gid) => tilesets.get(gid).map_err(|kind| element.error(kind))?,
                None => template.stamp,
            },
        })
    }

    /// About how many points and properties it brings with it, from its template and tile too.
    pub(super) fn details(&self) -> u32 {
        let of_tile = self.stamp.as_ref().map_or(0.0, |Stamp { tile, .. }| {
            let scale =
                1.0 + (self.size[0] / tile.size[0]).abs() + (self.size[1] / tile.size[1]).abs();
            let points = tile.shapes.iter().map(|it| it.drawing.outline.rough_points(scale));
            tile.properties.iter().len() as f64 + points.sum::<f64>()
        });
        (of_tile + self.properties.iter().len() as f64 + self.outline().rough_points(1.0)) as u32
    }

    /// A point on a tile is a marker or a stray click, and no reason to hollow out the tile.
    pub(super) fn into_tile_shape(self) -> Option<TileShape> {
        let drawing = Drawing { outline: self.outline(), transform: self.pose() };
        let Self { name, class, properties, figure, .. } = self;
        let collides = !drawing.outline.is_point() && !matches!(figure, Figure::Text);
        collides.then_some(TileShape { name, class, properties, drawing })
    }

    pub(super) fn into_object(
        mut self,
        element: Element,
        layer: usize,
        offset: Point,
    ) -> Result<Object, Error> {
        let pose = self.pose().moved(offset);
        let (drawing, frame, size) = match &self.stamp {
            None => (Drawing { outline: self.outline(), transform: pose }, pose, self.size),
            Some(stamp) => {
                if self.class.is_empty() {
                    self.class.clone_from(&stamp.tile.class);
                }
                self.properties.inherit(&stamp.tile.properties);
                let picture = stamp.tile.size;
                let size =
                    [0, 1].map(|it| if self.size[it] == 0.0 { picture[it] } else { self.size[it] });
                let placed = Transform::IDENTITY.moved(stamp.corner(size)).then(pose);
                let shift = stamp.offset([0, 1].map(|axis| size[axis] / picture[axis]));
                let transform = Transform::IDENTITY.moved(shift).then(placed);
                let drawing = Drawing { outline: Outline::Rect(size), transform };
                (drawing, stamp.in_box(size).then(placed), picture)
            }
        };
        let shape = element.fit(drawing.to_shape())?;
        Ok(Object {
            id: element.integer("id")?.filter(|&id| id != 0).map(ObjectId),
            name: self.name,
            class: self.class,
            properties: self.properties,
            layer,
            position: to_pixels(pose.apply([0.0, 0.0])),
            rotation: (self.rotation % 360.0) as f32,
            bounds: shape.bounds(),
            shape,
            points: drawing.outline.points().iter().map(|&it| to_pixels(pose.apply(it))).collect(),
            bodies: Vec::new(),
            tile: self.stamp.map(|stamp| stamp.tile),
            is_text: matches!(self.figure, Figure::Text),
            drawing,
            frame,
            size,
            written_at: element.written_at(),
        })
    }

    fn pose(&self) -> Transform {
        Transform::IDENTITY.turned(self.rotation).moved(self.position)
    }

    fn outline(&self) -> Outline {
        match &self.figure {
            Figure::Rect | Figure::Text => Outline::Rect(self.size),
            Figure::Point => Outline::Rect([0.0, 0.0]),
            Figure::Ellipse => Outline::Ellipse(self.size),
            Figure::Capsule => Outline::Capsule(self.size),
            Figure::Polygon(points) => Outline::Polygon(points.clone()),
            Figure::Polyline(points) => Outline::Polyline(points.clone()),
        }
    }
}

impl Figure {
    fn read(object: Element) -> Result<Option<Self>, Error> {
        for child in object.children() {
            return Ok(Some(match child.tag() {
                "text" => Self::Text,
                "point" => Self::Point,
                "ellipse" => Self::Ellipse,
                "capsule" => Self::Capsule,
                "polyline" => Self::Polyline(points(child)?),
                "polygon" => {
                    let points = points(child)?;
                    POLYGON_POINTS.check(points.len() as u64).map_err(|kind| child.error(kind))?;
                    Self::Polygon(points)
                }
                _ => continue,
            }));
        }
        Ok(None)
    }
}

fn points(element: Element) -> Result<Arc<[Point]>, Error> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
    let expected = "pairs of finite numbers, such as 0,0 16,-8.5";
    let points: Option<Arc<[Point]>> =
        element.value("points", expected, |text| text.split_whitespace().map(point).collect())?;
    // With no points it still has a position.
    Ok(points.filter(|points| !points.is_empty()).unwrap_or_else(|| [[0.0, 0.0]].into()))
}
