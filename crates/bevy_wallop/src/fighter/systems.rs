//! A tick of the arena.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wallop::{Error, FighterId, Press, Victim};

use super::{Fighter, Status, stand};
use crate::clock::Clock;
use crate::messages::{Blow, Faults, announce};
use crate::shape::flip;
use crate::space::Space;

/// Takes fighters out of the arena and puts them in, as their components come and go.
pub(crate) fn enlist(
    mut space: ResMut<Space>,
    mut fighters: Query<(Entity, &mut Fighter)>,
    mut faults: Faults,
) {
    let is_kept = |id, entity| {
        let status = fighters.get(entity).map(|(_, fighter)| fighter.status);
        status == Ok(Status::Enlisted(id)) || status == Ok(Status::Outdated(id))
    };
    let leavers = space.owners.fighters.iter().filter(|&(&id, &entity)| !is_kept(id, entity));
    let leavers: Vec<_> = leavers.filter_map(|(_, &it)| space.records.slot_of(it)).collect();
    leavers.into_iter().for_each(|slot| space.remove_fighter(slot));

    let due = fighters.iter().filter_map(|(entity, fighter)| {
        let slot = space.records.slot_of(entity).filter(|&slot| space.records[slot].is_active)?;
        match fighter.status {
            Status::Waiting | Status::Refused => None,
            Status::Enlisted(id) if space.records[slot].fighter == Some(id) => None,
            _ => Some(slot),
        }
    });
    let mut due = due.collect();
    space.records.sort(&mut due);
    for slot in due {
        let Ok((entity, mut fighter)) = fighters.get_mut(space.records[slot].entity) else {
            continue;
        };
        let added = faults.ok(entity, add(&mut space, slot, &fighter));
        fighter.status = added.map_or(Status::Refused, Status::Enlisted);
    }
}

fn add(space: &mut Space, slot: usize, fighter: &Fighter) -> Result<FighterId, Error> {
    let former = space.records[slot].fighter.map(|id| space.arena.fighter(id)).transpose()?;
    space.remove_fighter(slot);
    let Space { world, arena, records, owners, perspective, .. } = space;
    let (record, definition) = (&mut records[slot], fighter.definition.clone());
    let (at, lane) = stand(record.at, *perspective);
    let id = arena.add(match record.actor() {
        Some(actor) => definition.following(world, actor),
        None => definition.at(at).lane(lane),
    })?;
    record.fighter = Some(id);
    owners.fighters.insert(id, record.entity);
    if let Some(former) = former {
        arena.face(id, former.facing)?;
        arena.set_guarding(id, former.is_guarding)?;
        arena.set_immune(id, former.immune)?;
        if let Some(clip) = fighter.clip().filter(|_| !fighter.is_finished) {
            _ = arena.play(id, clip);
        }
    }
    Ok(id)
}

pub(crate) fn take_orders(
    clock: Clock,
    mut space: ResMut<Space>,
    mut fighters: Query<(Entity, &mut Fighter)>,
    mut faults: Faults,
) {
    let Space { arena, records, owners, perspective, .. } = &mut *space;
    let rate = (clock.rate().round() as u32).clamp(1, 1000);
    arena.set_ticks_per_second(rate).expect("the rate is within range");
    arena.advance();
    for (&id, &entity) in &owners.fighters {
        let (Ok((_, mut fighter)), Some(record)) = (fighters.get_mut(entity), records.of(entity))
        else {
            continue;
        };
        for order in fighter.orders.drain(..) {
            faults.ok(entity, order.give(arena, id));
        }
        faults.attempt(entity, || {
            if arena.fighter(id)?.actor.is_none() {
                let (at, lane) = stand(record.at, *perspective);
                arena.place(id, at)?;
                arena.set_lane(id, lane)?;
            }
            fighter.mirror(arena, id)
        });
    }
    for (_, mut fighter) in fighters.iter_mut().filter(|(_, it)| !it.orders.is_empty()) {
        fighter.thin_orders();
    }
}

/// Pushes fighters apart.
pub(crate) fn separate(
    mut space: ResMut<Space>,
    mut presses: Local<Vec<Press>>,
    mut faults: Faults,
) {
    let Space { world, arena, records, owners, may_have_moved_actors, .. } = &mut *space;
    *may_have_moved_actors |= arena.fighters().next().is_some();
    faults.ok(None, arena.separate(world, &mut presses));
    for (&id, &entity) in &owners.fighters {
        let (Some(slot), Ok(state)) = (records.slot_of(entity), arena.fighter(id)) else {
            continue;
        };
        let (record, at) = (&mut records[slot], flip([state.at.x, state.at.y + state.lane]));
        // Rounding to the lattice is no push, and would make a child drift from its parent.
        let is_pushed = !at.abs_diff_eq(record.at, 1.0 / 400.0);
        if record.definition.is_none() && is_pushed {
            record.move_to(at);
        }
    }
}

pub(crate) fn strike(
    mut space: ResMut<Space>,
    mut found: Local<Vec<wallop::Blow>>,
    mut commands: Commands,
    mut faults: Faults,
) {
    let Space { world, arena, .. } = &mut *space;
    faults.ok(None, arena.resolve(&*world, &mut found));
    for details in found.drain(..) {
        let owner = |fighter| space.owners.fighters.get(&fighter).copied();
        let victim = match details.victim {
            Victim::Fighter(fighter) => owner(fighter),
            Victim::Scenery(collider) => space.piece(collider).entity,
            _ => None,
        };
        let (Some(attacker), Some(victim)) = (owner(details.attacker), victim) else { continue };
        let point = flip(details.region.center()) - Vec2::Y * details.lane;
        let blow = Blow { attacker, victim, point, away: flip(details.away), details };
        announce(&mut commands, blow, Some(victim));
    }
}
