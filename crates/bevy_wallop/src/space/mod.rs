//! Wallop's own state, and which entity each part of it belongs to.

mod record;
mod records;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use wallop::{
    Arena, BodyId, Checksum, Collider, Event, FighterId, Horde, LayerId, Perspective, Shots, Thing,
    World,
};

pub(crate) use record::{Edit, Mover, Placement, Record};
pub(crate) use records::Records;

#[cfg(feature = "nav")]
use crate::navigation::{Graphs, Survey};
use crate::piece::Piece;

/// All that collides. Use it for what the components leave out, such as editing tiles or carving a
/// mask. In here y points down: see [`flip`](crate::flip).
///
/// A clone, with the components and each `Transform`, is a complete snapshot.
#[derive(Resource, Clone, Debug)]
pub struct Space {
    /// The plugin takes its events. Remove an entity's body by removing its component.
    pub world: World,
    /// The plugin advances, separates and resolves it.
    pub arena: Arena,
    /// It moves each [`HordeMember`](crate::HordeMember), and has their settings.
    pub horde: Horde,
    pub(crate) perspective: Perspective,
    pub(crate) shots: Shots,
    #[cfg(feature = "nav")]
    pub(crate) survey: Survey,
    #[cfg(feature = "nav")]
    pub(crate) graphs: Graphs,
    pub(crate) records: Records,
    pub(crate) owners: Owners,
    /// Counts roll calls.
    pub(crate) roll_call: u16,
    /// The slots of the records that have a carrier, with their depth. Parents come first.
    pub(crate) children: Vec<(u32, usize)>,
    /// The slots of the records that the world may be out of step with.
    pub(crate) dirty: Vec<usize>,
    /// Taken from the world, and not yet published.
    pub(crate) events: Vec<Event>,
    /// The exits that despawning has caused, in whatever order the game despawned.
    farewells: Vec<Event>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Owners {
    pub(crate) bodies: HashMap<BodyId, Entity>,
    pub(crate) layers: BTreeMap<LayerId, Entity>,
    pub(crate) fighters: BTreeMap<FighterId, Entity>,
    /// What has been removed keeps its owner until its last events are out.
    pub(crate) gone_bodies: Vec<BodyId>,
    pub(crate) gone_layers: Vec<LayerId>,
}

impl Space {
    pub(crate) fn new(perspective: Perspective) -> Self {
        Self {
            world: World::new(),
            arena: Arena::new(perspective),
            horde: Horde::default(),
            perspective,
            shots: Shots::new(),
            #[cfg(feature = "nav")]
            survey: Survey::default(),
            #[cfg(feature = "nav")]
            graphs: Graphs::new(),
            records: Records::default(),
            owners: Owners::default(),
            roll_call: 0,
            children: Vec::new(),
            dirty: Vec::new(),
            events: Vec::new(),
            farewells: Vec::new(),
        }
    }

    /// An entity's body, from the first tick after its [`Body`](crate::Body) was inserted. Of a
    /// map's object with several, it is the first.
    pub fn body(&self, entity: Entity) -> Option<BodyId> {
        self.records.of(entity)?.body()
    }

    /// An entity's fighter, from the first tick after its [`Fighter`](crate::Fighter) was inserted.
    pub fn fighter(&self, entity: Entity) -> Option<FighterId> {
        self.records.of(entity)?.fighter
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

    pub(crate) fn take_events(&mut self) {
        self.events.extend(std::iter::from_fn(|| self.world.next_event()));
    }

    /// Has nothing meet an entity's bodies from now on. They are removed in the next tick, in the
    /// order of spawning, so the order of despawning cannot reach a handle or a checksum.
    pub(crate) fn withdraw_body(&mut self, entity: Entity) {
        let Some(slot) = self.records.slot_of(entity) else { return };
        self.take_events();
        let record = &mut self.records[slot];
        record.define(None);
        record.is_stale = true;
        for &body in &record.placement.bodies {
            _ = self.world.set_enabled(body, false);
        }
        self.farewells.extend(std::iter::from_fn(|| self.world.next_event()));
        self.dirty.push(slot);
    }

    /// Queues the exits from [`withdraw_body`](Self::withdraw_body), in a fixed order.
    pub(crate) fn take_farewells(&mut self) {
        self.farewells.sort_by_key(|event| match event {
            Event::Exit(it) => Some((it.actor, it.trigger.body(), it.trigger.tile())),
            _ => None,
        });
        self.events.append(&mut self.farewells);
    }

    pub(crate) fn remove_bodies(&mut self, slot: usize) {
        let placement = &mut self.records[slot].placement;
        placement.wearer = None;
        for body in placement.bodies.drain(..) {
            _ = self.world.remove(body);
            self.owners.gone_bodies.push(body);
        }
    }

    pub(crate) fn remove_layers(&mut self, slot: usize) {
        for layer in self.records[slot].placement.layers.drain(..) {
            _ = self.world.remove_layer(layer);
            self.owners.gone_layers.push(layer);
        }
    }

    pub(crate) fn remove_fighter(&mut self, slot: usize) {
        if let Some(fighter) = self.records[slot].fighter.take() {
            _ = self.arena.remove(fighter);
            self.owners.fighters.remove(&fighter);
        }
    }

    pub(crate) fn forget_leavers(&mut self) {
        let Owners { bodies, layers, gone_bodies, gone_layers, .. } = &mut self.owners;
        gone_bodies.drain(..).for_each(|body| _ = bodies.remove(&body));
        gone_layers.drain(..).for_each(|layer| _ = layers.remove(&layer));
    }
}

/// It covers the world, the arena, and the place of each entity. Entity ids have no part in it.
impl Checksum for Space {
    fn checksum(&self) -> u64 {
        let engine = (&self.world, &self.arena, &self.shots).checksum();
        self.records.iter().fold(engine, |sum, (_, it)| (sum, it.at.to_array()).checksum())
    }
}
