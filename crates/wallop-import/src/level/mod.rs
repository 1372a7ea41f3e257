//! A map as the game sees it, whichever editor made it.

mod cells;
mod layer;
mod object;
mod properties;
mod tile;

use std::collections::BTreeMap;

pub(crate) use cells::{Cells, PlacedTile};
pub use layer::{Layer, LayerKind};
pub use object::{Object, ObjectId};
pub use properties::{Properties, Value};
pub use tile::MapTile;
pub(crate) use tile::TileShape;
use wallop::{BodyId, Bounds, Cell, Collider, LayerId, Thing, Vec2, World};

use crate::Finding;
use crate::geometry::{Point, to_pixels};
use crate::rules::find_spawn;

/// What a reader makes of a file. Nothing in it collides yet.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) tile_size: Point,
    pub(crate) bounds: Bounds,
    pub(crate) properties: Properties,
    pub(crate) layers: Vec<Layer>,
    pub(crate) objects: Vec<Object>,
}

/// A loaded map: its layers, objects and properties, and the collision found in them.
///
/// The handles that it gives and takes hold in every world from [`to_world`](Self::to_world), and
/// in their clones. It describes the map as loaded, whatever the game does to those worlds.
#[derive(Clone, Debug)]
pub struct Level {
    map: Map,
    world: World,
    findings: Vec<Finding>,
    object_by_id: BTreeMap<ObjectId, usize>,
    object_by_body: BTreeMap<BodyId, usize>,
}

impl Level {
    pub(crate) fn new(map: Map, world: World, findings: Vec<Finding>) -> Self {
        let (mut object_by_id, mut object_by_body) = (BTreeMap::new(), BTreeMap::new());
        for (index, object) in map.objects.iter().enumerate().rev() {
            object_by_id.extend(object.id.map(|id| (id, index)));
            object_by_body.extend(object.bodies.iter().map(|&body| (body, index)));
        }
        Self { map, world, findings, object_by_id, object_by_body }
    }

    /// A fresh world with all that collides in the map. It is cheap: tiles and shapes are shared.
    pub fn to_world(&self) -> World {
        self.world.clone()
    }

    /// What was taken as collision or left out, and why, layer by layer.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The rectangle of the map. That of an infinite map is the box round its tiles and objects.
    pub fn bounds(&self) -> Bounds {
        self.map.bounds
    }

    /// The size of a cell.
    pub fn tile_size(&self) -> Vec2 {
        to_pixels(self.map.tile_size)
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.map.properties
    }

    /// Every layer from back to front, hidden ones too. A group comes before what it holds.
    pub fn layers(&self) -> &[Layer] {
        &self.map.layers
    }

    /// Every object of every layer, in the order of the file.
    pub fn objects(&self) -> &[Object] {
        &self.map.objects
    }

    /// The object with this id, such as one that a [property](Properties::object) points to.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.object_by_id.get(&id).map(|&index| &self.map.objects[index])
    }

    /// The object that a body was made from. The way back is [`Object::bodies`].
    pub fn object_of(&self, body: BodyId) -> Option<&Object> {
        self.object_by_body.get(&body).map(|&index| &self.map.objects[index])
    }

    /// The tile that the map has in a cell of one of the world's layers.
    pub fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        self.map.layers.iter().find(|it| it.world_layer == Some(layer))?.tile(cell)
    }

    /// The properties of the object or tile that a contact, event or query met.
    pub fn properties_of(&self, collider: &Collider) -> Option<&Properties> {
        match collider.thing {
            Thing::Body(body) => Some(&self.object_of(body)?.properties),
            Thing::Tile(layer, cell) => Some(&self.tile(layer, cell)?.properties),
            _ => None,
        }
    }

    /// The object that most likely marks where the player starts: its name, class or layer is
    /// called `player`, `hero`, `spawn`, `start` or a mix such as `PlayerSpawnPoint`.
    pub fn spawn(&self) -> Option<&Object> {
        find_spawn(&self.map)
    }
}
