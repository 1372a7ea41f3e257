//! Wallop's own state, and which entity each part of it belongs to.

use std::collections::BTreeMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wallop::{
    Arena, BodyId, Collider, Crowd, Error, FighterId, LayerId, Perspective, Pose, Thing, World,
};

use crate::shape::flip;

/// All that collides. Use it for what the components leave out, such as editing tiles or carving a
/// mask. In here y points down: see [`flip`].
#[derive(Resource, Debug)]
pub struct Space {
    /// The plugin takes its events. Remove an entity's body by removing its component.
    pub world: World,
    /// The plugin advances, separates and resolves it.
    pub arena: Arena,
    pub(crate) perspective: Perspective,
    pub(crate) crowd: Crowd,
    pub(crate) bodies: EntityHashMap<Placed>,
    pub(crate) fighters: EntityHashMap<FighterId>,
    pub(crate) owners: Owners,
}

/// A body or a tile that was met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The entity of the body or of the level. `None` for what the game put in the [`Space`] itself.
    pub entity: Option<Entity>,
    /// Its role and groups, and which body or cell it is.
    pub collider: Collider,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) id: BodyId,
    /// From the entity's place to the feet of the body, with y down.
    pub(crate) feet: Vec2,
    /// Its scale and turn.
    pub(crate) pose: Pose,
}

#[derive(Debug, Default)]
pub(crate) struct Owners {
    pub(crate) bodies: BTreeMap<BodyId, Entity>,
    pub(crate) layers: BTreeMap<LayerId, Entity>,
    pub(crate) fighters: BTreeMap<FighterId, Entity>,
    /// What has been removed keeps its owner until its last events are out.
    pub(crate) has_leavers: bool,
}

impl Space {
    pub(crate) fn new(perspective: Perspective) -> Self {
        Self {
            world: World::new(),
            arena: Arena::new(perspective),
            perspective,
            crowd: Crowd::new(),
            bodies: EntityHashMap::default(),
            fighters: EntityHashMap::default(),
            owners: Owners::default(),
        }
    }

    /// An entity's body, from the first tick after its [`Body`](crate::Body) was inserted.
    pub fn body(&self, entity: Entity) -> Option<BodyId> {
        self.bodies.get(&entity).map(|placed| placed.id)
    }

    /// An entity's fighter, from the first tick after its [`Fighter`](crate::Fighter) was inserted.
    pub fn fighter(&self, entity: Entity) -> Option<FighterId> {
        self.fighters.get(&entity).copied()
    }

    /// A collider with its entity.
    pub fn piece(&self, collider: Collider) -> Piece {
        let entity = match collider.thing {
            Thing::Body(body) => self.owners.bodies.get(&body),
            Thing::Tile(layer, _) => self.owners.layers.get(&layer),
            _ => None,
        };
        Piece { entity: entity.copied(), collider }
    }

    /// Where the entity of this body should be, with y up.
    pub(crate) fn place_of(&self, placed: Placed) -> Result<Vec2, Error> {
        Ok(flip(Vec2::from(self.world.bounds(placed.id)?.feet()) - placed.feet))
    }

    pub(crate) fn remove_body(&mut self, entity: Entity) {
        // Its fighter may follow it, and is made again on the next tick.
        self.remove_fighter(entity);
        if let Some(placed) = self.bodies.remove(&entity) {
            _ = self.world.remove(placed.id);
            self.owners.has_leavers = true;
        }
    }

    pub(crate) fn remove_fighter(&mut self, entity: Entity) {
        if let Some(fighter) = self.fighters.remove(&entity) {
            _ = self.arena.remove(fighter);
            self.owners.fighters.remove(&fighter);
        }
    }

    pub(crate) fn forget_leavers(&mut self) {
        let Self { world, owners, .. } = self;
        if std::mem::take(&mut owners.has_leavers) {
            owners.bodies.retain(|&body, _| world.contains(body));
            owners.layers.retain(|&layer, _| world.layer(layer).is_ok());
        }
    }
}
