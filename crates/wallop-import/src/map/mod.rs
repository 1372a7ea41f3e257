//! What a reader makes of a map's file, whichever editor wrote it. Nothing in it collides yet.

mod art;
mod bodies;
mod cells;
mod grid;
mod layer;
mod level_info;
mod notice;
mod object;
mod properties;
mod property;
mod property_values;
mod text;
mod tile;
mod tileset;
mod value;

use std::sync::Arc;

use wallop::Bounds;

pub(crate) use art::{CellOrder, Crop, Images, Region};
pub use art::{Image, Picture, Style};
pub use bodies::Bodies;
pub(crate) use bodies::Usage;
pub(crate) use cells::{Cells, PlacedTile};
pub use grid::Orientation;
pub(crate) use grid::{Grid, Stagger};
pub(crate) use layer::Tiling;
pub use layer::{Layer, LayerKind};
pub use level_info::{LevelInfo, Neighbour, Side};
pub use notice::Notice;
pub use object::{Object, ObjectId};
pub use properties::Properties;
pub use property::EntityRef;
pub(crate) use property::{Choice, Declared, Property};
pub use text::{Align, Text};
pub(crate) use tile::TileShape;
pub use tile::{AnimationFrame, Flips, MapTile};
pub use tileset::Tileset;
pub use value::Value;

use crate::geometry::Point;

/// What a reader makes of a file. Nothing in it collides yet.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) info: LevelInfo,
    pub(crate) class: String,
    pub(crate) orientation: Orientation,
    pub(crate) tile_size: Point,
    pub(crate) background: Option<[u8; 4]>,
    pub(crate) parallax_origin: Point,
    pub(crate) tilesets: Arc<[Tileset]>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) images: Vec<Image>,
    pub(crate) bounds: Bounds,
    pub(crate) properties: Properties,
    pub(crate) layers: Vec<Layer>,
    /// In the order of their layers.
    pub(crate) objects: Vec<Object>,
}
