use std::sync::Arc;

use wallop::{BodyId, Bounds, Shape, Vec2};

use super::{MapTile, Properties};
use crate::geometry::{Drawing, Point, Transform};

/// The number by which the editor and [properties](Properties::object) name an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// Something placed on an object layer, whether or not it collides.
///
/// Its places are in the world's pixels, with rotation and the offsets of layers applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its id. Objects in old maps have none.
    pub id: Option<ObjectId>,
    /// Its name, or else its template's, or an empty string.
    pub name: String,
    /// Its class, or else its template's, or else its tile's, or an empty string.
    pub class: String,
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
    /// The tile that it shows, if it is a tile object.
    pub fn tile(&self) -> Option<&MapTile> {
        self.tile.as_deref()
    }
}
