use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use wallop::Vec2;

use super::properties::Properties;
use super::tile::MapTile;

/// One of the tilesets that a level can use. A [`MapTile`] has its name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// LDtk's tags on the tileset as a whole.
    pub tags: Vec<String>,
    /// Its own properties, which its tiles do not inherit.
    pub properties: Properties,
    /// The size of its tiles. In a collection of images, that of the largest.
    pub tile_size: Vec2,
    /// The file that holds it, unless that is the map's own.
    pub file: Option<PathBuf>,
    pub(crate) described: BTreeMap<u32, Arc<MapTile>>,
}

impl Tileset {
    /// The tile with this id, if the tileset has any data for it. The level need not use it.
    pub fn tile(&self, id: u32) -> Option<&MapTile> {
        self.described.get(&id).map(Arc::as_ref)
    }

    /// All the tiles that it has data for, by id.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &MapTile> {
        self.described.values().map(Arc::as_ref)
    }
}
