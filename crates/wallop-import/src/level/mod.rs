//! A map as the game sees it, whichever editor made it.

mod added;
mod candidates;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use wallop::{BodyId, Bounds, Cell, Collider, LayerId, Thing, Vec2, World};

pub use added::AddedLevel;
pub use candidates::{Candidate, CandidateKind};

use crate::finding::Finding;
use crate::geometry::to_pixels;
use crate::map::{
    Image, Layer, Map, MapTile, Object, ObjectId, Orientation, PlacedTile, Properties,
};
use crate::rules::find_spawn;

/// A loaded map: its layers, objects and properties, and the collision found in them.
///
/// The handles that it gives and takes hold in every world from [`to_world`](Self::to_world), and
/// in their clones. It describes the map as loaded, whatever the game does to those worlds. Cloning it
/// is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    map: Map,
    files: Vec<PathBuf>,
    world: World,
    findings: Vec<Finding>,
    object_by_id: BTreeMap<ObjectId, usize>,
    object_by_body: BTreeMap<BodyId, usize>,
}

impl Level {
    pub(crate) fn new(map: Map, world: World, findings: Vec<Finding>, files: Vec<PathBuf>) -> Self {
        let (mut object_by_id, mut object_by_body) = (BTreeMap::new(), BTreeMap::new());
        for (index, object) in map.objects.iter().enumerate().rev() {
            object_by_id.extend(object.id.map(|id| (id, index)));
            object_by_body.extend(object.bodies.iter().map(|&body| (body, index)));
        }
        Self(Arc::new(Loaded { map, files, world, findings, object_by_id, object_by_body }))
    }

    /// Its name in its project, or else that of its file without the extension.
    pub fn name(&self) -> &str {
        &self.0.map.name
    }

    /// Every file that was read for it, beginning with the one that the game named. These, and
    /// perhaps its [images](Self::images), are what to watch in order to reload it.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// The images that its layers' [pictures](Layer::pictures) show.
    pub fn images(&self) -> &[Image] {
        &self.0.map.images
    }

    /// The red, green, blue and alpha behind all layers, if the map sets them.
    pub fn background(&self) -> Option<[u8; 4]> {
        self.0.map.background
    }

    /// How its cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.0.map.orientation
    }

    /// A fresh world with all that collides in the map. It is cheap: tiles and shapes are shared.
    pub fn to_world(&self) -> World {
        self.0.world.clone()
    }

    /// What was taken as collision or left out, and why, layer by layer.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// The finding that says why something in the level's world collides.
    pub fn finding_of(&self, collider: &Collider) -> Option<&Finding> {
        let index = match collider.thing {
            Thing::Body(body) => {
                let object = self.object_of(body)?;
                object.definitions[object.bodies.iter().position(|&it| it == body)?].1
            }
            Thing::Tile(layer, cell) => {
                *self.placed(layer, cell)?.part_findings.get(collider.part as usize)?
            }
            _ => return None,
        };
        self.0.findings.get(index)
    }

    /// The rectangle of the map, at its place in its project or world file. That of an infinite
    /// map is the box round its tiles and objects.
    pub fn bounds(&self) -> Bounds {
        self.0.map.bounds
    }

    /// The size of a cell, as the map declares it. In LDtk it is that of the project's default grid.
    pub fn tile_size(&self) -> Vec2 {
        to_pixels(self.0.map.tile_size)
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.0.map.properties
    }

    /// Every layer from back to front, hidden ones too. A group comes before what it holds.
    pub fn layers(&self) -> &[Layer] {
        &self.0.map.layers
    }

    /// Every object of every layer, in the order of the file.
    pub fn objects(&self) -> &[Object] {
        &self.0.map.objects
    }

    /// The object with this id, such as one that a [property](Properties::object) points to.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.0.object_by_id.get(&id).map(|&index| &self.0.map.objects[index])
    }

    /// The object that a body was made from. The way back is [`Object::bodies`].
    pub fn object_of(&self, body: BodyId) -> Option<&Object> {
        self.0.object_by_body.get(&body).map(|&index| &self.0.map.objects[index])
    }

    /// The map's layer that one of the world's was made from.
    pub fn layer_of(&self, layer: LayerId) -> Option<&Layer> {
        self.0.map.layers.iter().find(|it| it.world_layer == Some(layer))
    }

    /// The tile that the map has in a cell of one of the world's layers.
    pub fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        Some(&self.placed(layer, cell)?.tile)
    }

    fn placed(&self, layer: LayerId, cell: Cell) -> Option<&PlacedTile> {
        let layer = self.layer_of(layer)?;
        layer.cells.placed(layer.cells.entry(layer.editor_cell(cell)?))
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
        find_spawn(&self.0.map)
    }
}
