//! Moving everything, in the order that the world wants.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use wallop::{BodyId, Meeting, Moved};

use crate::body::Body;
use crate::bullet::Bullet;
use crate::controller::{Controller, LooseBody};
use crate::messages::{Faults, Met};
use crate::shape::flip;
use crate::space::Space;
use crate::track::Track;
use crate::velocity::{LastMove, Velocity};

/// Moves all but actors and bullets.
pub(crate) fn shift(
    time: Res<Time<Fixed>>,
    mut space: ResMut<Space>,
    mut movers: Query<(Entity, &mut Track, Option<&Body>, Option<&Velocity>), Without<Bullet>>,
    mut shifts: Local<Vec<(BodyId, Vec2)>>,
    mut faults: Faults,
) {
    for (entity, mut track, body, velocity) in &mut movers {
        if body.is_some_and(Body::is_actor) {
            continue;
        }
        let to = track.at + velocity.map_or(Vec2::ZERO, |it| it.0 * time.delta_secs());
        if to == track.from {
            continue;
        }
        // One bad shift would hold up all the others.
        let checked = faults.attempt(entity, || {
            wallop::Bounds::new(wallop::Anchor::Center, to, Vec2::ONE)?;
            if let Some(&placed) = space.bodies.get(&entity) {
                shifts.push((placed.id, flip(to - space.place_of(placed)?)));
            }
            Ok(())
        });
        track.at = if checked.is_some() { to } else { track.from };
    }
    let Space { world, crowd, .. } = &mut *space;
    crowd.begin(world);
    faults.ok(None, world.shift(shifts.drain(..)).and_then(|()| crowd.settle(world)));
}

pub(crate) fn move_actors(
    time: Res<Time<Fixed>>,
    mut space: ResMut<Space>,
    mut actors: Query<(
        Entity,
        &Body,
        &mut LastMove,
        Option<&mut Controller>,
        Option<&mut LooseBody>,
        Option<&Velocity>,
    )>,
    mut faults: Faults,
) {
    let rate = time.timestep().as_secs_f64().recip() as f32;
    for (entity, body, mut last, controller, loose, velocity) in &mut actors {
        let Some(actor) = space.body(entity).filter(|_| body.is_actor()) else {
            continue;
        };
        let moved = match (controller, loose) {
            (Some(mut controller), _) => controller.update(&mut space.world, actor, rate),
            (None, Some(mut loose)) => loose.update(&mut space.world, actor, rate),
            (None, None) => {
                space.world.move_by(actor, flip(velocity.map_or(Vec2::ZERO, |it| it.0) / rate))
            }
        };
        if let Some(Moved { touching, blocked, floor, stuck, .. }) = faults.ok(entity, moved) {
            let floor = floor.map(|floor| space.piece(floor.collider));
            last.set_if_neq(LastMove { touching, blocked, floor, stuck });
        }
    }
}

pub(crate) fn settle(
    mut space: ResMut<Space>,
    mut meetings: Local<Vec<Meeting>>,
    mut met: MessageWriter<Met>,
    mut faults: Faults,
) {
    let Space { world, crowd, .. } = &mut *space;
    faults.ok(None, crowd.settle(world));
    crowd.meetings(world, &mut meetings);
    met.write_batch(meetings.iter().filter_map(|&Meeting { actor, other, side, .. }| {
        Some(Met { actor: *space.owners.bodies.get(&actor)?, other: space.piece(other), side })
    }));
}
