//! From components to records, and from records to each `Transform`.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_math::{Affine2, Vec2};
use bevy_transform::components::Transform;

use super::hierarchy::{Ancestors, Lineage, place};
use crate::body::Body;
use crate::bullet::Bullet;
use crate::frame::flatten;
use crate::horde::HordeMember;
use crate::smoothing::Smoothed;
use crate::space::{Edit, Mover, Record, Space};
use crate::tracked::{Teleport, Tracked};

/// What a record is made from, besides its entity's ancestors.
pub(super) type Source = (
    &'static Transform,
    Option<&'static ChildOf>,
    Option<Ref<'static, Body>>,
    (Has<Bullet>, Has<HordeMember>),
);

/// Reads the entities that the roll call could not pass over.
pub(super) fn read(
    In(unread): In<Vec<Entity>>,
    mut space: ResMut<Space>,
    entities: Query<(Entity, &Tracked, Source)>,
    teleported: Query<Entity, With<Teleport>>,
    ancestors: Ancestors,
    mut commands: Commands,
) {
    let Space { records, children, dirty, .. } = &mut *space;
    children.clear();
    let has_teleports = !teleported.is_empty();
    // Siblings mostly come in a row.
    let mut last: (Option<Entity>, _) = (None, Some(Lineage::NONE));
    for (entity, tracked, (transform, child_of, body, kind)) in entities.iter_many(&unread) {
        let Some(slot) = records.find(entity, tracked) else { continue };
        let (record, parent) = (&mut records[slot], child_of.map(ChildOf::parent));
        record.is_child = parent.is_some();
        if last.0 != parent {
            last = (parent, Lineage::trace(parent, &ancestors));
        }
        let Some(lineage) = &last.1 else {
            dirty.extend(std::mem::take(&mut record.is_active).then_some(slot));
            continue;
        };
        let is_redefined = read_body(record, body, kind);
        let is_teleported = is_redefined
            || !record.is_active
            || lineage.is_teleported
            || (has_teleports && teleported.contains(entity));
        let local = flatten(transform);
        let edit = if is_teleported {
            Some(Edit::Teleported)
        } else if differs(local.translation, record.seen.translation)
            || lineage.carrier != record.carrier
        {
            Some(Edit::Moved)
        } else {
            (local.matrix2 != record.seen.matrix2).then_some(Edit::TurnedOrScaled)
        };
        if lineage.carrier.is_some() {
            children.push((lineage.depth, slot));
        }
        if edit.is_none() && record.between == lineage.between {
            continue;
        }
        if differs(local.translation, record.seen.translation) || !record.is_active {
            record.offset = local.translation;
        }
        (record.seen, record.edit, record.is_active) = (local, edit.max(record.edit), true);
        (record.carrier, record.between) = (lineage.carrier, lineage.between);
        if lineage.carrier.is_none() && place(record, Affine2::IDENTITY, Mover::Other, false) {
            dirty.push(slot);
        }
    }
    children.sort_by_key(|&(depth, _)| depth);
    for entity in &teleported {
        commands.entity(entity).try_remove::<Teleport>();
    }
}

/// Whether a record is sure to be in step with its entity, which its first cache line shows. That of a
/// child never is.
#[inline(always)]
pub(super) fn is_as_read(record: &Record, source: QueryItem<Source>) -> bool {
    let (transform, child_of, body, kind) = source;
    record.is_active
        && !record.is_child
        && child_of.is_none()
        && body.as_ref().is_none_or(|it| !it.is_changed() && record.definition.is_some())
        && record.mover == mover(record, body.is_some(), kind)
        && flatten(transform) == record.seen
}

/// A NaN that stays is no change.
fn differs(a: Vec2, b: Vec2) -> bool {
    a != b && a.to_array().map(f32::to_bits) != b.to_array().map(f32::to_bits)
}

/// Returns whether the entity has a new body.
fn read_body(record: &mut Record, body: Option<Ref<Body>>, kind: (bool, bool)) -> bool {
    let is_new = body.as_ref().is_some_and(|body| {
        let may_differ = body.is_changed() || !record.is_active;
        record.definition.as_ref().is_none_or(|known| may_differ && **known != **body)
    });
    if is_new {
        record.define(body.as_deref().cloned());
        (record.is_stale, record.is_refused) = (true, false);
    }
    record.mover = mover(record, body.is_some(), kind);
    is_new
}

#[inline(always)]
fn mover(record: &Record, has_body: bool, (is_bullet, is_member): (bool, bool)) -> Mover {
    match has_body {
        _ if is_bullet => Mover::Bullet,
        true if record.is_actor => Mover::Actor,
        _ if is_member => Mover::Member,
        _ if has_body || record.is_level => Mover::Platform,
        _ => Mover::Other,
    }
}

/// Ends the tick. A translation that the game has set since it was read is left for the next.
pub(crate) fn write(
    mut space: ResMut<Space>,
    mut entities: Query<(Entity, &Tracked, &mut Transform, Option<&mut Smoothed>)>,
) {
    for (entity, tracked, mut transform, smoothed) in &mut entities {
        let Some(slot) = space.records.find(entity, tracked) else { continue };
        let record = &mut space.records[slot];
        let (landing, offset) = (record.landing.take(), record.offset);
        record.from = record.at;
        if !record.is_active || transform.translation.truncate() != record.seen.translation {
            continue;
        }
        if offset != record.seen.translation {
            transform.translation = offset.extend(transform.translation.z);
            record.seen.translation = offset;
        }
        if let Some(mut smoothed) = smoothed {
            smoothed.end_tick(landing, offset);
        }
    }
}
