use std::sync::Arc;

use wallop::{Body, BodyId, Bounds, Error, Shape, Vec2};

use super::properties::Properties;
use super::tile::MapTile;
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
    /// Its properties, then those of its template, then those of its tile.
    pub properties: Properties,
    /// Its layer, as an index into [`Level::layers`](crate::Level::layers).
    pub layer: usize,
    /// The point by which the editor places it, and about which it turns.
    pub position: Vec2,
    /// How far it is turned, in degrees clockwise.
    pub rotation: f32,
    /// The smallest upright box round `shape`.
    pub bounds: Bounds,
    /// Its outline. That of a tile or a text is its box, and a point is a rectangle of no size.
    pub shape: Shape,
    /// The points of a polyline or polygon in order, for use as a path. Otherwise empty.
    pub points: Vec<Vec2>,
    /// The bodies made from it: none if it does not collide, and one for each shape of its tile.
    pub bodies: Vec<BodyId>,
    /// The [findings](crate::Level::findings) that count it, as indices.
    pub findings: Vec<usize>,
    /// Each of `bodies` as it was added, with its finding.
    pub(crate) definitions: Vec<(Body, usize)>,
    pub(crate) tile: Option<Arc<MapTile>>,
    pub(crate) is_text: bool,
    /// `shape` before it was rounded.
    pub(crate) drawing: Drawing,
    /// From the pixels of its tile, or else from its own, to the world's.
    pub(crate) frame: Transform,
    /// Its size within `frame`.
    pub(crate) size: Point,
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
            bounds: shape.bounds(),
            shape,
            points: drawing.outline.points().iter().map(|&it| to_pixels(frame.apply(it))).collect(),
            bodies: Vec::new(),
            findings: Vec::new(),
            definitions: Vec::new(),
            tile: None,
            is_text: false,
            drawing,
            frame,
            size,
            written_at,
        })
    }

    /// The tile that it shows, if it is a tile object.
    pub fn tile(&self) -> Option<&MapTile> {
        self.tile.as_deref()
    }
}
