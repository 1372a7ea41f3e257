//! Velocities, and the moves of actors.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wallop::{Anchor, Crowd, Meeting, Moved};

use crate::clock::Clock;
use crate::controller::{Controller, Gravity, LooseBody};
use crate::messages::{Faults, Met, announce};
use crate::shape::{flip, to_units};
use crate::space::{Mover, Space};
use crate::velocity::{LastMove, Velocity};

/// It holds nothing from one tick to the next.
#[derive(Resource, Default)]
pub(crate) struct Actors(Crowd);

/// Moves the records of all but actors, bullets and the horde by their velocity.
pub(crate) fn glide(
    clock: Clock,
    mut space: ResMut<Space>,
    velocities: Query<(Entity, &Velocity)>,
    mut faults: Faults,
) {
    let (Space { records, dirty, .. }, seconds) = (&mut *space, clock.seconds());
    for (entity, velocity) in velocities.iter().filter(|(_, it)| **it != Velocity::default()) {
        let Some(slot) = records.slot_of(entity) else { continue };
        let record = &mut records[slot];
        let to = record.at + velocity.0 * seconds;
        if record.is_active
            && matches!(record.mover, Mover::Platform | Mover::Other)
            && faults.ok(entity, to_units(to)).is_some()
        {
            record.move_to(to);
            dirty.push(slot);
        }
    }
}

pub(crate) fn begin(space: Res<Space>, mut actors: ResMut<Actors>) {
    actors.0.begin(&space.world);
}

pub(crate) fn move_actors(
    clock: Clock,
    mut space: ResMut<Space>,
    mut actors: Query<(
        &mut LastMove,
        Option<&mut Controller>,
        Option<&mut LooseBody>,
        Option<&Velocity>,
        Option<&Gravity>,
    )>,
    mut faults: Faults,
) {
    let (space, rate) = (&mut *space, clock.rate());
    for index in 0..space.records.order().len() {
        let slot = space.records.order()[index];
        let record = &mut space.records[slot];
        let (Some(actor), entity) = (record.actor(), record.entity) else { continue };
        let (input, stride) = (record.input.take(), std::mem::take(&mut record.stride));
        let Ok((mut last, controller, loose, velocity, gravity)) = actors.get_mut(entity) else {
            continue;
        };
        if let Some(gravity) = gravity {
            faults.ok(entity, gravity.apply(&mut space.world, actor));
        }
        let carried = space.world.carried(actor).ok().flatten();
        let carried = carried.map_or(Vec2::ZERO, |it| flip(it.by.to_pixels()));
        let mut note =
            |space: &Space, &Moved { touching, blocked, ref floor, stuck, .. }: &Moved| {
                let floor = floor.as_ref().map(|floor| match last.floor {
                    Some(known) if known.collider == floor.collider => known,
                    _ => space.piece(floor.collider),
                });
                last.set_if_neq(LastMove { touching, blocked, floor, carried, stuck });
            };
        let world = &mut space.world;
        let outcome = match (controller, loose) {
            (Some(mut controller), _) => {
                controller.update(world, actor, rate, input).map(|it| note(space, it))
            }
            (None, Some(mut loose)) => loose.update(world, actor, rate).map(|it| note(space, &it)),
            (None, None) => {
                let by = velocity.copied().unwrap_or_default().0 / rate + stride;
                world.move_by(actor, flip(by)).map(|it| note(space, &it))
            }
        };
        faults.ok(entity, outcome);
    }
}

pub(crate) fn meet(
    space: Res<Space>,
    mut actors: ResMut<Actors>,
    mut meetings: Local<Vec<Meeting>>,
    mut commands: Commands,
) {
    actors.0.meetings(&space.world, &mut meetings);
    for &Meeting { actor, other, side, .. } in &*meetings {
        if let (Some(&actor), other) = (space.owners.bodies.get(&actor), space.piece(other)) {
            announce(&mut commands, Met { actor, other, side }, other.entity);
        }
    }
}

/// Brings the records of actors to where the world has them.
pub(crate) fn follow_actors(mut space: ResMut<Space>) {
    let Space { world, records, .. } = &mut *space;
    records.for_each(|_, record| {
        let Some(actor) = record.actor() else { return };
        let Ok(bounds) = world.bounds(actor) else { return };
        let place = bounds.units(Anchor::Feet) - record.placement.feet_of(actor, bounds, world);
        if place != record.placement.at {
            record.move_to(flip(place.to_pixels()));
            // Far out, an `f32` does not hold every unit.
            record.placement.at = to_units(record.at).unwrap_or(place);
        }
    });
}
