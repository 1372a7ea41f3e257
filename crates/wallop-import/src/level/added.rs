//! Levels that come and go in a running world.

use std::collections::BTreeMap;
use std::sync::Arc;

use wallop::{Body, BodyId, Cell, Collider, Error, LayerId, Thing, World};

use super::Level;
use crate::map::{MapTile, Object, Properties};

/// A level as it stands in one world, from [`Level::add_to`]. Cloning it is cheap.
///
/// Its handles hold in that world and in the clones made of it afterward.
#[derive(Clone, Debug)]
pub struct AddedLevel {
    level: Level,
    /// From this world's handles to those of the level's own.
    layers: Arc<BTreeMap<LayerId, LayerId>>,
    bodies: Arc<BTreeMap<BodyId, BodyId>>,
    /// The other way.
    added_bodies: Arc<BTreeMap<BodyId, BodyId>>,
}

impl Level {
    /// Adds all that collides in the level to a running world, at the level's place. An actor
    /// crosses from one level into its neighbour as it does from tile to tile.
    pub fn add_to(&self, world: &mut World) -> Result<AddedLevel, Error> {
        let (own, mut layers, mut bodies) = (&self.0.world, BTreeMap::new(), BTreeMap::new());
        for layer in self.layers().iter().filter_map(|layer| layer.world_layer) {
            layers.insert(world.add_layer(own.layer(layer)?.clone()), layer);
        }
        for object in self.objects() {
            for (&body, (definition, _)) in object.bodies.iter().zip(&object.definitions) {
                bodies.insert(world.add(Body::clone(definition))?, body);
            }
        }
        let added_bodies = Arc::new(bodies.iter().map(|(&added, &own)| (own, added)).collect());
        let (layers, bodies) = (Arc::new(layers), Arc::new(bodies));
        Ok(AddedLevel { level: self.clone(), layers, bodies, added_bodies })
    }
}

impl AddedLevel {
    /// The level that was added.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Takes the level out again. What the game has already removed is passed over.
    pub fn remove_from(&self, world: &mut World) {
        self.layers().for_each(|layer| _ = world.remove_layer(layer));
        self.bodies.keys().for_each(|&body| _ = world.remove(body));
    }

    /// The tile layers that were added.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> {
        self.layers.keys().copied()
    }

    /// The bodies that were added for one of the level's objects.
    pub fn bodies_of(&self, object: &Object) -> impl Iterator<Item = BodyId> {
        object.bodies.iter().filter_map(|body| self.added_bodies.get(body).copied())
    }

    /// Like [`Level::object_of`]. It is `None` for a body of another level.
    pub fn object_of(&self, body: BodyId) -> Option<&Object> {
        self.level.object_of(*self.bodies.get(&body)?)
    }

    /// Like [`Level::tile`]. It is `None` for a layer of another level.
    pub fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        self.level.tile(*self.layers.get(&layer)?, cell)
    }

    /// Like [`Level::properties_of`]. It is `None` for what belongs to another level.
    pub fn properties_of(&self, collider: &Collider) -> Option<&Properties> {
        let mut own = *collider;
        own.thing = match collider.thing {
            Thing::Body(body) => Thing::Body(*self.bodies.get(&body)?),
            Thing::Tile(layer, cell) => Thing::Tile(*self.layers.get(&layer)?, cell),
            _ => return None,
        };
        self.level.properties_of(&own)
    }
}
