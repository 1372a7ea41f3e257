//! Moves and turns solids, planks, triggers and tile layers to where their records are.

use bevy_ecs::prelude::*;
use wallop::{Error, Shift, Units};

use crate::clock::Clock;
use crate::frame::Attitude;
use crate::messages::Faults;
use crate::shape::{flip, to_units};
use crate::space::{Mover, Placement, Space};
use crate::velocity::Conveyor;

/// The tick's main shift, in which belts run. Conveyors are belts for that alone, so that one which
/// loses its component stops.
pub(crate) fn shift_and_convey(
    clock: Clock,
    mut space: ResMut<Space>,
    conveyors: Query<(Entity, &Conveyor)>,
    mut faults: Faults,
) {
    let Space { world, records, .. } = &mut *space;
    let mut belts = Vec::new();
    for (entity, conveyor) in &conveyors {
        let record = records.of(entity).filter(|it| it.mover == Mover::Platform);
        let bodies = record.iter().flat_map(|it| &it.placement.bodies);
        belts.extend(bodies.map(|&body| (body, entity, flip(conveyor.0 * clock.seconds()))));
    }
    belts.sort_by_key(|it| it.0);
    for &(body, entity, by) in &belts {
        faults.ok(entity, world.set_conveyor(body, by));
    }
    shift_dirty(&mut space, true, &mut faults);
    belts.into_iter().for_each(|(body, ..)| _ = space.world.set_conveyor(body, Units::ZERO));
}

/// A further shift, if anything is due one.
pub(crate) fn shift(mut space: ResMut<Space>, mut faults: Faults) {
    shift_dirty(&mut space, false, &mut faults);
}

fn shift_dirty(space: &mut Space, is_main: bool, faults: &mut Faults) {
    let mut slots = std::mem::take(&mut space.dirty);
    space.may_have_moved_actors |= !slots.is_empty();
    // One bad shift would hold up all the others.
    if shift_together(space, &slots, is_main).is_err() {
        if is_main {
            faults.ok(None, space.world.shift(Shift::NONE));
        }
        for &slot in &slots {
            let outcome = shift_together(space, &[slot], false);
            faults.ok(space.records[slot].entity, outcome);
        }
    }
    slots.clear();
    space.dirty = slots;
}

fn shift_together(space: &mut Space, slots: &[usize], is_main: bool) -> Result<(), Error> {
    let Space { world, records, .. } = space;
    let (mut shifts, mut goals) = (Vec::new(), Vec::new());
    for &slot in slots {
        let (at, turn) = (to_units(records[slot].at)?, Attitude::of(records[slot].axes).turn);
        let placement @ Placement { bodies, layers, .. } = &records[slot].placement;
        if at != placement.at {
            shifts.extend(bodies.iter().map(|&body| Shift::body(body, at - placement.at)));
        }
        if at != placement.layers_at {
            shifts
                .extend(layers.iter().map(|&layer| Shift::layer(layer, at - placement.layers_at)));
        }
        for &body in bodies.iter().filter(|_| turn != placement.turn) {
            if world.pivot(body)? != placement.at {
                world.set_pivot(body, placement.at)?;
            }
            // From the world's own angle, so that no error adds up. It takes the shorter way round.
            let degrees = turn - placement.attitude.turn - world.angle(body)?;
            shifts.push(Shift::turn(body, degrees - 360.0 * (degrees / 360.0).round()));
        }
        goals.push((slot, at, turn));
    }
    if is_main {
        world.shift(shifts)?;
    } else if !shifts.is_empty() {
        world.shift_without_conveyors(shifts)?;
    }
    for (slot, at, turn) in goals {
        let placement = &mut records[slot].placement;
        (placement.at, placement.layers_at, placement.turn) = (at, at, turn);
    }
    Ok(())
}
