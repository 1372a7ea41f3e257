//! Brings the world into step with the records.

use bevy_ecs::prelude::*;
use wallop::{Anchor, Error, Perspective, Units, View, World};

use crate::body::Body;
use crate::frame::Attitude;
use crate::messages::Faults;
use crate::shape::to_units;
use crate::space::{Mover, Placement, Record, Space};

pub(crate) fn withdraw(discarded: On<Discard, Body>, mut space: If<ResMut<Space>>) {
    space.withdraw_body(discarded.entity);
}

/// Does all but the shifts: what is to be shifted stays dirty.
pub(crate) fn update(mut space: ResMut<Space>, mut faults: Faults) {
    let mut dirty = std::mem::take(&mut space.dirty);
    space.records.sort(&mut dirty);
    space.may_have_moved_actors |= !dirty.is_empty();
    // All that is to go goes first, so that nothing new meets it.
    dirty.iter().for_each(|&slot| clear(&mut space, slot));
    dirty.retain(|&slot| space.records[slot].is_active);
    dirty.sort_by_key(|&slot| wearer(&space, slot).is_some());
    for &slot in &dirty {
        let outcome = put(&mut space, slot);
        let record = &mut space.records[slot];
        record.is_jumping = false;
        if !std::mem::replace(&mut record.is_refused, outcome.is_err()) {
            faults.ok(record.entity, outcome);
        }
    }
    dirty.retain(|&slot| !space.records[slot].is_refused && needs_shift(&space.records[slot]));
    space.dirty = dirty;
}

fn attitude(record: &Record) -> Attitude {
    if record.is_actor { Attitude::UPRIGHT } else { Attitude::of(record.axes) }
}

fn needs_shift(record: &Record) -> bool {
    let Placement { bodies, layers, .. } = &record.placement;
    !record.is_actor && bodies.len() + layers.len() > 0
}

/// Removes an entity's bodies, or switches them off.
fn clear(space: &mut Space, slot: usize) {
    let record = &mut space.records[slot];
    let (is_stale, is_active) = (std::mem::take(&mut record.is_stale), record.is_active);
    if !is_active {
        switch(&mut space.world, &mut record.placement, false);
    }
    if is_stale || attitude(record).is_flat() {
        space.remove_bodies(slot);
    }
    // Its fighter may follow its body, and is made again.
    if is_stale || !is_active {
        space.remove_fighter(slot);
    }
}

fn switch(world: &mut World, placement: &mut Placement, is_enabled: bool) {
    if std::mem::replace(&mut placement.is_enabled, is_enabled) != is_enabled {
        placement.bodies.iter().for_each(|&body| _ = world.set_enabled(body, is_enabled));
        placement.layers.iter().for_each(|&layer| _ = world.set_layer_enabled(layer, is_enabled));
    }
}

fn put(space: &mut Space, slot: usize) -> Result<(), Error> {
    let Space { world, arena, records, .. } = space;
    let record = &mut records[slot];
    if let (true, Some(fighter)) = (record.is_jumping, record.fighter) {
        arena.mark_teleported(fighter)?;
    }
    if record.definition.is_none() && !record.is_level {
        return Ok(());
    }
    let (at, attitude) = (to_units(record.at)?, attitude(record));
    let is_dragged = record.is_actor && at != record.placement.at;
    let appears = record.is_jumping || !record.placement.is_enabled;
    if appears || is_dragged {
        teleport(world, record, at)?;
    }
    let Placement { bodies, attitude: shaped, turn, .. } = &record.placement;
    if bodies.is_empty() || !attitude.is_like(shaped) || (appears && attitude.turn != *turn) {
        reshape(space, slot, attitude)?;
    }
    if space.records[slot].placement.bodies.is_empty() && !attitude.is_flat() {
        add(space, slot, at).inspect_err(|_| space.remove_bodies(slot))?;
    }
    ignore_wearer(space, slot);
    let placement = &mut space.records[slot].placement;
    switch(&mut space.world, placement, true);
    if attitude != Attitude::UPRIGHT && !placement.layers.is_empty() {
        let expected = "neither scaled nor turned, for a level with tiles: zoom the camera";
        return Err(Error::Invalid { argument: "Transform", expected });
    }
    Ok(())
}

fn teleport(world: &mut World, record: &mut Record, at: Units) -> Result<(), Error> {
    let by = at - record.placement.at;
    for &body in &record.placement.bodies {
        let feet = match record.is_actor {
            true => at + record.placement.feet_of(body, world.bounds(body)?, world),
            false => world.bounds(body)?.units(Anchor::Feet) + by,
        };
        world.teleport(body, Anchor::Feet, feet)?;
    }
    for &layer in &record.placement.layers {
        world.teleport_layer(
            layer,
            world.layer(layer)?.origin() + at - record.placement.layers_at,
        )?;
    }
    (record.placement.at, record.placement.layers_at) = (at, at);
    Ok(())
}

/// A shape that the new attitude spoils is taken out of the world.
fn reshape(space: &mut Space, slot: usize, attitude: Attitude) -> Result<(), Error> {
    let Record { definition, placement, .. } = &mut space.records[slot];
    (placement.attitude, placement.turn) = (attitude, attitude.turn);
    let mut parts = placement.bodies.iter().zip(definition.iter().flat_map(|it| &it.parts));
    let outcome = parts.try_for_each(|(&body, part)| {
        space.world.set_shape(body, attitude.apply(part.shape()?)?.at(placement.at)?)
    });
    outcome.inspect_err(|_| space.remove_bodies(slot))
}

/// New bodies are switched off, until they have been told whom to ignore.
fn add(space: &mut Space, slot: usize, at: Units) -> Result<(), Error> {
    let Some(definition) = space.records[slot].definition.clone() else { return Ok(()) };
    let view = if space.perspective == Perspective::Side { View::Side } else { View::Top };
    let is_worn = wearer(space, slot).is_some();
    space.take_events();
    let Record { entity, placement, .. } = &mut space.records[slot];
    placement.at = at;
    for part in &definition.parts {
        let shape = placement.attitude.apply(part.shape()?)?;
        (placement.feet, placement.size) =
            (shape.bounds().units(Anchor::Feet), shape.bounds().size_units());
        let body = space.world.add(definition.define(part, shape.at(at)?, view))?;
        placement.bodies.push(body);
        space.owners.bodies.insert(body, *entity);
        if is_worn {
            placement.is_enabled = false;
            space.world.set_enabled(body, false)?;
            while space.world.next_event().is_some() {}
        }
    }
    Ok(())
}

/// The nearest ancestor that is an actor.
fn wearer(space: &Space, slot: usize) -> Option<&Record> {
    let carrier = |record: &Record| space.records.get(record.carrier?);
    let mut ancestors = std::iter::successors(carrier(&space.records[slot]), |it| carrier(it));
    ancestors.find(|it| it.mover == Mover::Actor)
}

/// An actor does not enter its own sensor, and is not blocked by its own shield.
fn ignore_wearer(space: &mut Space, slot: usize) {
    let new = wearer(space, slot).and_then(Record::body);
    let placement = &mut space.records[slot].placement;
    let old = std::mem::replace(&mut placement.wearer, new);
    for &body in placement.bodies.iter().filter(|_| old != new) {
        old.into_iter().for_each(|actor| _ = space.world.set_ignoring(body, actor, false));
        new.into_iter().for_each(|actor| _ = space.world.set_ignoring(body, actor, true));
    }
}
