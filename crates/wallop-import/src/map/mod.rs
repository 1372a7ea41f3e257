//! What a reader makes of a map's file, whichever editor wrote it. Nothing in it collides yet.

mod art;
mod cells;
mod grid;
mod layer;
mod level_info;
mod object;
mod properties;
mod property_values;
mod tile;

use wallop::Bounds;

pub(crate) use art::{CellOrder, Crop, Images, Region};
pub use art::{Image, Picture, Style};
pub(crate) use cells::{Cells, PlacedTile};
pub use grid::Orientation;
pub(crate) use grid::{Grid, Stagger};
pub use layer::{Layer, LayerKind};
pub use level_info::LevelInfo;
pub use object::{Object, ObjectId};
pub use properties::{Properties, Value};
pub use tile::MapTile;
pub(crate) use tile::TileShape;

use crate::geometry::Point;

/// What a reader makes of a file. Nothing in it collides yet.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) orientation: Orientation,
    pub(crate) tile_size: Point,
    pub(crate) background: Option<[u8; 4]>,
    pub(crate) images: Vec<Image>,
    pub(crate) bounds: Bounds,
    pub(crate) properties: Properties,
    pub(crate) layers: Vec<Layer>,
    /// In the order of their layers.
    pub(crate) objects: Vec<Object>,
}
