//! Finds the entities that are new, disabled, gone, or back from a rollback under another id.

use bevy_ecs::entity::{Entities, EntityHashMap};
use bevy_ecs::prelude::*;

use super::transforms::{Source, is_as_read};
use crate::overlaps::Overlaps;
use crate::space::Space;
use crate::tracked::{Teleport, Tracked};
use crate::velocity::LastMove;

pub(crate) fn relink(
    mut space: ResMut<Space>,
    entities: Query<(Entity, &Tracked)>,
    mut floors: Query<&mut LastMove>,
    mut overlaps: Query<&mut Overlaps>,
    #[cfg(feature = "nav")] mut chasers: Query<&mut crate::chase::Chaser>,
) {
    let Space { records, owners, .. } = &mut *space;
    let mut successors = EntityHashMap::default();
    for (entity, tracked) in &entities {
        if let Some(slot) = records.find(entity, tracked)
            && records[slot].entity != entity
            && !entities.contains(records[slot].entity)
        {
            successors.insert(records.relink(slot, entity), entity);
        }
    }
    if successors.is_empty() {
        return;
    }
    let succeed = |entity: &mut Entity| *entity = *successors.get(entity).unwrap_or(entity);
    let owners = (owners.bodies.values_mut().chain(owners.layers.values_mut()))
        .chain(owners.fighters.values_mut());
    owners.for_each(succeed);
    for mut last in &mut floors {
        last.floor.iter_mut().flat_map(|it| &mut it.entity).for_each(succeed);
    }
    for mut overlaps in &mut overlaps {
        overlaps.pieces.iter_mut().flat_map(|it| &mut it.entity).for_each(succeed);
    }
    #[cfg(feature = "nav")]
    for mut chaser in &mut chasers {
        chaser.entities().for_each(succeed);
    }
}

/// After this, each enabled entity's `Tracked` has the slot of its record. Returns those whose records
/// may be out of step with them.
pub(super) fn roll_call(
    mut space: ResMut<Space>,
    mut entities: Query<(Entity, &mut Tracked, Option<Source>)>,
    teleported: Query<(), With<Teleport>>,
    alive: &Entities,
) -> Vec<Entity> {
    let space = &mut *space;
    space.take_farewells();
    space.roll_call = space.roll_call.wrapping_add(1);
    let (mut newcomers, mut found) = (Vec::new(), 0);
    let (mut unread, has_teleports) = (Vec::new(), !teleported.is_empty());
    for (entity, mut tracked, source) in &mut entities {
        match space.records.find(entity, &tracked) {
            Some(slot) if space.records[slot].entity == entity => {
                tracked.bypass_change_detection().slot = slot;
                space.records[slot].found_in = space.roll_call;
                found += 1;
                if has_teleports || !source.is_some_and(|it| is_as_read(&space.records[slot], it)) {
                    unread.push(entity);
                }
            }
            _ => newcomers.push((entity, tracked)),
        }
    }
    if found < space.records.order().len() {
        dismiss_absent(space, alive);
    }
    newcomers.sort_by_key(|(_, tracked)| tracked.stamp);
    for (entity, mut tracked) in newcomers {
        space.records.add(entity, &mut tracked).found_in = space.roll_call;
        unread.push(entity);
    }
    unread
}

/// An entity that no query finds, and that is still alive, has been disabled.
fn dismiss_absent(space: &mut Space, alive: &Entities) {
    let mut gone = Vec::new();
    space.records.for_each(|slot, record| {
        if record.found_in == space.roll_call {
        } else if !alive.contains_spawned(record.entity) {
            gone.push(slot);
        } else if std::mem::take(&mut record.is_active) {
            space.dirty.push(slot);
        }
    });
    for &slot in &gone {
        space.remove_fighter(slot);
        space.remove_bodies(slot);
        space.remove_layers(slot);
    }
    space.records.remove(&gone);
}
