//! Objects, which Tiled also uses for templates and for the shapes of tiles.

use std::path::Path;
use std::sync::Arc;

use super::library::Library;
use super::stamp::Stamp;
use super::tileset::Tilesets;
use super::types::Use;
use super::{dialect, text};
use crate::document::{Element, Kind};
use crate::error::Error;
use crate::geometry::{Drawing, Outline, Point, Transform, to_pixels};
use crate::limits::{Limit, POLYGON_POINTS, POLYLINE_POINTS, details_of_names};
use crate::map::{Object, ObjectId, Orientation, Picture, Properties, Text, TileShape};

/// From the pixels in which objects are placed to those of the screen.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    slant: Transform,
    origin: Point,
}

impl Projection {
    pub(super) const FLAT: Self = Self { slant: Transform::IDENTITY, origin: [0.0; 2] };

    /// For diamonds of this size, the first of which has its top at `origin`.
    pub(super) fn isometric(tile: Point, origin: Point) -> Self {
        Self { slant: Transform::isometric(tile), origin }
    }

    pub(super) fn moved(self, [x, y]: Point) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }
}

/// An object as written, with its template filled in.
#[derive(Clone, Default)]
pub(super) struct Draft {
    name: String,
    class: String,
    properties: Properties,
    /// Its own class and properties and its template's, without those of its tile and its class.
    written: (String, Properties),
    template: Option<Arc<Path>>,
    position: Point,
    size: Point,
    rotation: f64,
    is_hidden: bool,
    /// From 0 to 1: how much shows through it.
    transparency: f32,
    figure: Figure,
    stamp: Option<Stamp>,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rect,
    Text(Arc<Text>),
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
        let mut written = library.properties.read(element)?;
        written.inherit(&template.written.1);
        let written_class = dialect::class(element)?.map_or(template.written.0, String::from);
        let stamp = match element.integer("gid")? {
            Some(gid @ 1..) => element.fit(tilesets.get(gid))?,
            _ => template.stamp,
        };
        let (mut class, mut properties) = (written_class.clone(), written.clone());
        if let Some(Stamp { tile, .. }) = &stamp {
            if class.is_empty() {
                class.clone_from(&tile.class);
            }
            properties.inherit_written(&tile.properties);
        }
        element.fit(library.properties.add_defaults(&mut properties, (&class, Use::Object)))?;
        // To Tiled, an empty name or size is one that is not set.
        let (name, size) = (element.label("name")?, element.point(["width", "height"], 0.0)?);
        let keeps_size = template.template.is_none() || size.iter().all(|&side| side > 0.0);
        Ok(Self {
            name: if name.is_empty() { template.name } else { name.into() },
            class,
            properties,
            written: (written_class, written),
            template: template.template,
            position: element.point(["x", "y"], 0.0)?,
            size: if keeps_size { size } else { template.size },
            rotation: element.number("rotation")?.unwrap_or(template.rotation),
            is_hidden: element.flag("visible")?.map_or(template.is_hidden, |is_shown| !is_shown),
            transparency: match element.member("opacity") {
                Some(_) => 1.0 - element.opacity("opacity")?,
                None => template.transparency,
            },
            figure: Figure::read(element)?.unwrap_or(template.figure),
            stamp,
        })
    }

    pub(super) fn of_template(self, path: &Path) -> Self {
        Self { template: Some(path.into()), ..self }
    }

    /// About how many points and properties it brings with it, from its template and tile too.
    pub(super) fn details(&self) -> u64 {
        let label = details_of_names([&*self.name, &self.class]) + self.properties.details();
        let of_tile = self.stamp.as_ref().map_or(0, |stamp| {
            stamp.tile.details(stamp.in_box(self.box_of(stamp), Orientation::Orthogonal), label)
        });
        label + of_tile + Drawing::from(self.outline()).rough_points()
    }

    /// About how many points its polygon or polyline has, or those of its tile.
    pub(super) fn cut_points(&self) -> u64 {
        let of_tile =
            |it: &Stamp| it.tile.cut_points(it.in_box(self.box_of(it), Orientation::Orthogonal));
        self.stamp.as_ref().map_or_else(|| Drawing::from(self.outline()).cut_points(), of_tile)
    }

    /// A point on a tile is a marker or a stray click, and no reason to hollow out the tile.
    pub(super) fn into_tile_shape(self, projection: Projection) -> Option<TileShape> {
        let drawing = self.drawing(projection);
        let Self { name, class, properties, figure, .. } = self;
        let collides = !drawing.outline.is_point() && !matches!(figure, Figure::Text(_));
        collides.then_some(TileShape { name, class, properties, drawing })
    }

    /// The object, and its picture if it shows a tile.
    pub(super) fn into_object(
        self,
        element: Element,
        layer: usize,
        (projection, orientation): (Projection, Orientation),
    ) -> Result<(Object, Option<Picture>), Error> {
        let pose = self.pose(projection);
        let new =
            |drawing, size| element.fit(Object::new(layer, drawing, size, element.written_at()));
        let object = match &self.stamp {
            None => new(self.drawing(projection), self.size)?,
            Some(stamp) => {
                let (size, picture) = (self.box_of(stamp), stamp.tile.size);
                let placed = Transform::IDENTITY.moved(stamp.corner(size, orientation)).then(pose);
                let shift = stamp.offset([0, 1].map(|axis| size[axis] / picture[axis]));
                let transform = Transform::IDENTITY.moved(shift).then(placed);
                let object = new(Drawing { outline: Outline::Rect(size), transform }, picture)?;
                let (frame, flips) =
                    (stamp.in_box(size, orientation).then(placed), stamp.flips(orientation));
                Object { frame, flips, size: to_pixels(size), ..object }
            }
        };
        let tile = self.stamp.map(|stamp| stamp.tile);
        let crop = tile.as_ref().and_then(|tile| tile.crop).filter(|_| !self.is_hidden);
        let picture = crop.map(|crop| crop.at(object.frame).faded(1.0 - self.transparency));
        let object = Object {
            id: element.integer("id")?.filter(|&id| id != 0).map(ObjectId),
            name: self.name,
            class: self.class,
            properties: self.properties,
            position: to_pixels(pose.apply([0.0, 0.0])),
            rotation: (self.rotation % 360.0) as f32,
            tile,
            visible: !self.is_hidden,
            opacity: 1.0 - self.transparency,
            template: self.template,
            text: if let Figure::Text(text) = self.figure { Some(text) } else { None },
            ..object
        };
        Ok((object, picture))
    }

    pub(super) fn position(&self, projection: Projection) -> Point {
        self.pose(projection).apply([0.0, 0.0])
    }

    /// The size at which it shows its tile.
    fn box_of(&self, stamp: &Stamp) -> Point {
        [0, 1].map(|it| if self.size[it] == 0.0 { stamp.tile.size[it] } else { self.size[it] })
    }

    /// Only its position is projected, and it turns on the screen.
    fn pose(&self, Projection { slant, origin }: Projection) -> Transform {
        Transform::IDENTITY.turned(self.rotation).moved(slant.apply(self.position)).moved(origin)
    }

    fn drawing(&self, projection: Projection) -> Drawing {
        let slant = if matches!(self.figure, Figure::Text(_)) {
            Transform::IDENTITY
        } else {
            projection.slant
        };
        Drawing { outline: self.outline(), transform: slant.then(self.pose(projection)) }
    }

    fn outline(&self) -> Outline {
        match &self.figure {
            Figure::Rect | Figure::Text(_) => Outline::Rect(self.size),
            Figure::Point => Outline::Rect([0.0, 0.0]),
            Figure::Ellipse => Outline::Ellipse(self.size),
            Figure::Capsule => Outline::Capsule(self.size),
            Figure::Polygon(points) => Outline::Polygon(points.clone()),
            Figure::Polyline(points) => Outline::Polyline(points.clone()),
        }
    }
}

impl Figure {
    /// XML has an element for it, and JSON a member that is true or holds the details.
    fn read(object: Element) -> Result<Option<Self>, Error> {
        let plain =
            [("point", Self::Point), ("ellipse", Self::Ellipse), ("capsule", Self::Capsule)];
        for child in object.children() {
            if child.is_named("polygon") {
                return Ok(Some(Self::Polygon(points(child, &POLYGON_POINTS)?)));
            } else if child.is_named("polyline") {
                return Ok(Some(Self::Polyline(points(child, &POLYLINE_POINTS)?)));
            } else if child.is_named("text") && matches!(child.kind(), Kind::Tag | Kind::Record) {
                return Ok(Some(Self::Text(Arc::new(text::read(child)?))));
            } else if let Some((name, figure)) = plain.iter().find(|(name, _)| child.is_named(name))
                && (matches!(child.kind(), Kind::Tag | Kind::Record)
                    || object.flag(name)? == Some(true))
            {
                return Ok(Some(figure.clone()));
            }
        }
        Ok(None)
    }
}

fn points(figure: Element, limit: &Limit) -> Result<Arc<[Point]>, Error> {
    let points = dialect::points(figure).take(limit.most as usize + 1);
    let points: Arc<[Point]> = points.collect::<Result<_, _>>()?;
    figure.fit(limit.check(points.len() as u64))?;
    // With no points it still has a position.
    Ok(if points.is_empty() { [[0.0, 0.0]].into() } else { points })
}
