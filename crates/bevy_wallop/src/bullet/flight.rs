//! All the bullets, swept in one batch.

use bevy_ecs::prelude::*;
use bevy_math::{BVec2, Vec2};
use wallop::{ItemList, Perspective, Shot, ShotReport, Shots, Struck};

use super::{Bullet, Target};
use crate::clock::Clock;
use crate::fighter::stand;
use crate::messages::{BulletHit, Faults, Grazed, announce};
use crate::shape::flip;
use crate::space::{Mover, Record, Space};
use crate::velocity::Velocity;

/// Puts each bullet where it will be if it hits nothing, for its children to follow.
pub(crate) fn aim(clock: Clock, mut space: ResMut<Space>, bullets: Query<&Velocity, With<Bullet>>) {
    if bullets.is_empty() {
        return;
    }
    let seconds = clock.seconds();
    space.records.for_each(|_, record| {
        if let (true, Ok(velocity)) = (is_flying(record), bullets.get(record.entity)) {
            record.from = record.at;
            record.move_to(record.at + velocity.0 * seconds);
        }
    });
}

fn is_flying(record: &Record) -> bool {
    record.mover == Mover::Bullet && record.is_active
}

/// By slot. What Wallop refuses is `None`.
type Bullets = Vec<(usize, Option<Shot>)>;
type Targets<'a> = Vec<(Entity, Option<wallop::Target<'a>>)>;

pub(crate) fn fly(
    clock: Clock,
    mut space: ResMut<Space>,
    mut flying: Query<(&mut Bullet, &mut Velocity)>,
    standing: Query<&Target>,
    (mut bullets, mut report): (Local<Bullets>, Local<ShotReport>),
    mut commands: Commands,
    mut faults: Faults,
) {
    let (space, seconds) = (&mut *space, clock.seconds());
    let Space { world, arena, shots, records, owners, perspective, .. } = space;
    let (mut outlines, mut targets) = (Vec::new(), Targets::new());
    bullets.clear();
    let candidates = (!flying.is_empty()).then(|| records.iter()).into_iter().flatten();
    for (slot, record) in candidates.filter(|(_, it)| it.is_active) {
        let mut shot = None;
        if let (true, Ok((bullet, velocity))) = (is_flying(record), flying.get(record.entity)) {
            shot = Some((bullets.len(), bullet));
            bullets.push((slot, Some(bullet.shot(record, velocity.0 * seconds, *perspective))));
        }
        if let Ok(target) = standing.get(record.entity)
            && let Some(outline) =
                target.outline(record).and_then(|it| faults.ok(record.entity, it))
        {
            outlines.push((slot, target, outline, shot));
        }
    }
    for (&id, &entity) in owners.fighters.iter().filter(|_| !bullets.is_empty()) {
        let serial = records.of(entity).map_or(0, |it| it.serial);
        targets.push((entity, faults.ok(entity, arena.target(id)).map(|it| it.id(serial))));
    }
    for &(slot, target, ref outline, shot) in &outlines {
        let record = &mut records[slot];
        let mut lent = faults.ok(record.entity, target.lend(outline, record, *perspective));
        // A shot hits each target once in its life, and its hit on its own must count for nothing.
        if let (Some((index, bullet)), Some(own)) = (shot, lent)
            && !record.has_met_itself
            && let Some(shot) = bullets[index].1.filter(|&shot| meets(shot, own))
        {
            record.has_met_itself = true;
            bullets[index].1 = Some(shot.pierce(bullet.pierce.saturating_add(1)));
            lent = Some(own.takes(target.takes.saturating_add(bullet.deals)));
        }
        targets.push((record.entity, lent));
    }

    // Whatever is refused is left out, so that the rest still fly.
    while let Err(refusal) =
        shots.resolve(&bullets, |_, it| it.1, targets.iter().map(|it| it.1), &*world, &mut report)
    {
        let entity = if refusal.list == ItemList::Targets {
            targets[refusal.index].1 = None;
            targets[refusal.index].0
        } else {
            bullets[refusal.index].1 = None;
            let entity = records[bullets[refusal.index].0].entity;
            commands.entity(entity).try_despawn();
            entity
        };
        faults.ok::<()>(entity, Err(refusal.error));
    }

    let targets: Vec<_> = targets.into_iter().map(|(entity, _)| entity).collect();
    land(space, &report, (&bullets, &targets), &mut flying, seconds, &mut commands);
}

/// Tells the game of each hit and graze, and stops, turns or despawns the bullets.
fn land(
    space: &mut Space,
    report: &ShotReport,
    (bullets, targets): (&Bullets, &[Entity]),
    flying: &mut Query<(&mut Bullet, &mut Velocity)>,
    seconds: f32,
    commands: &mut Commands,
) {
    let slots = |shot: usize| bullets[shot].0;
    for graze in &report.grazes {
        let (bullet, target) = (space.records[slots(graze.shot)].entity, targets[graze.target]);
        if bullet != target {
            announce(commands, Grazed { bullet, target, first: graze.first }, Some(target));
        }
    }
    for &details in &report.hits {
        let struck = match details.struck {
            Struck::Target { target, .. } | Struck::Guarded { target, .. } => Some(targets[target]),
            Struck::Scenery(collider) => space.piece(collider).entity,
            _ => None,
        };
        let record = &mut space.records[slots(details.shot)];
        let Ok((bullet, velocity)) = flying.get(record.entity) else { continue };
        if struck != Some(record.entity) {
            let point = flip(details.point) - Vec2::Y * stand(record.from, space.perspective).1;
            let (normal, deals) = (flip(details.normal), bullet.deals);
            let hit = BulletHit { bullet: record.entity, struck, point, normal, deals, details };
            announce(commands, hit, struck);
        }
        if details.spent && bullet.stays {
            record.move_to(record.from + velocity.0 * seconds * details.t);
        } else if details.spent {
            commands.entity(record.entity).try_despawn();
        }
    }
    for ricochet in &report.ricochets {
        let record = &mut space.records[slots(ricochet.shot)];
        let Ok((mut bullet, mut velocity)) = flying.get_mut(record.entity) else { continue };
        bullet.bounces -= ricochet.bounces;
        let (by, middle) = (flip(ricochet.by), flip(ricochet.at));
        let tip = middle + by.normalize_or_zero() * bullet.length / 2.0;
        // On a street, a shot's y is its height, and the entity's is its lane.
        let is_shared = BVec2::new(true, space.perspective != Perspective::Belt);
        velocity.0 = Vec2::select(is_shared, by / seconds, velocity.0);
        record.move_to(Vec2::select(is_shared, tip, record.at));
    }
}

fn meets(shot: Shot, target: wallop::Target) -> bool {
    let mut report = ShotReport::new();
    let outcome = Shots::new().resolve(&[shot], |_, &it| Some(it), [target], None, &mut report);
    outcome.is_ok() && !report.hits.is_empty()
}
