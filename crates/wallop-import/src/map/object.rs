use std::path::Path;
use std::sync::Arc;

use wallop::{Body, Bounds, Error, Shape, Vec2};

use super::bodies::Bodies;
use super::properties::Properties;
use super::text::Text;
use super::tile::{Flips, MapTile};
use crate::geometry::{Drawing, Point, Transform, to_pixels};

/// The number by which the editor and [properties](Properties::object) name an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// Something placed on an object layer, whether or not it collides.
///
/// Its places are in the world's pixels, with rotation and the offsets of layers applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its id. Objects in old maps have none. LDtk's entities are numbered from 1 in each level.
    pub id: Option<ObjectId>,
    /// The identifier by which LDtk knows an entity throughout its project, or an empty string.
    pub iid: String,
    /// Its name, or else its template's, or an empty string.
    pub name: String,
    /// Its class, or else its template's, or else its tile's, or an empty string.
    pub class: String,
    /// The tags of an LDtk entity, whose class is its identifier. They count as further classes.
    pub tags: Vec<String>,
    /// Its properties, then those of its template, then those of its tile, then the defaults of its class.
    pub properties: Properties,
    /// Its layer, as an index into [`Level::layers`](crate::Level::layers).
    pub layer: usize,
    /// The point by which the editor places it, and about which it turns.
    pub position: Vec2,
    /// How far it is turned, in degrees clockwise.
    pub rotation: f32,
    /// Its width and height, before it is turned. A polygon or polyline has none.
    pub size: Vec2,
    /// How its tile is mirrored.
    pub flips: Flips,
    /// Whether it is shown, if its layer is. Hidden objects collide like any other.
    pub visible: bool,
    /// From 0 to 1. That of its layer comes on top.
    pub opacity: f32,
    /// The smallest axis-aligned box around `shape`.
    pub bounds: Bounds,
    /// Its outline. That of a tile or a text is its box, and a point is a rectangle of no size.
    pub shape: Shape,
    /// The points of a polyline or polygon in order, for use as a path. Otherwise empty.
    pub points: Vec<Vec2>,
    /// The bodies made from it: none if it does not collide, and one for each shape of its tile.
    /// The one-way platform at the top of a ladder comes last.
    pub bodies: Bodies,
    /// The [findings](crate::Level::findings) that count it, as indices.
    pub findings: Vec<usize>,
    /// Each of `bodies` as it was added, with its finding.
    pub(crate) definitions: Vec<(Body, usize)>,
    pub(crate) tile: Option<Arc<MapTile>>,
    pub(crate) text: Option<Arc<Text>>,
    pub(crate) template: Option<Arc<Path>>,
    /// Its place among the level's objects.
    pub(crate) index: usize,
    /// `shape` before it was rounded.
    pub(crate) drawing: Drawing,
    /// From the pixels of its tile, or else from its own, to the world's.
    pub(crate) frame: Transform,
    /// Its size within `frame`.
    pub(crate) size_in_frame: Point,
    /// How many bytes into the map's file it begins.
    pub(crate) written_at: usize,
}

impl Object {
    /// An object with nothing written on it.
    pub(crate) fn new(
        layer: usize,
        drawing: Drawing,
        size: Point,
        written_at: usize,
    ) -> Result<Self, Error> {
        let (shape, frame) = (drawing.to_shape()?, drawing.transform);
        Ok(Self {
            id: None,
            iid: String::new(),
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            properties: Properties::default(),
            layer,
            position: to_pixels(frame.apply([0.0, 0.0])),
            rotation: 0.0,
            size: to_pixels(size),
            flips: Flips::default(),
            visible: true,
            opacity: 1.0,
            bounds: shape.bounds(),
            shape,
            points: drawing.outline.points().iter().map(|&it| to_pixels(frame.apply(it))).collect(),
            bodies: Bodies::default(),
            findings: Vec::new(),
            definitions: Vec::new(),
            tile: None,
            text: None,
            template: None,
            index: 0,
            drawing,
            frame,
            size_in_frame: size,
            written_at,
        })
    }

    /// The tile that it shows, if it is a tile object.
    pub fn tile(&self) -> Option<&MapTile> {
        self.tile.as_deref()
    }

    /// What it shows, if it is a text object.
    pub fn text(&self) -> Option<&Text> {
        self.text.as_deref()
    }

    /// The file of its template, if it has one.
    pub fn template(&self) -> Option<&Path> {
        self.template.as_deref()
    }

    /// Whether it has a size and is no text, so that it might be meant as an obstacle.
    pub(crate) fn is_shape(&self) -> bool {
        self.text.is_none() && !self.drawing.outline.is_point()
    }
}
