//! Where an entity is in the world, given its ancestors.
//!
//! `GlobalTransform` is a frame late and smoothed. So a child is placed from the record of its
//! nearest ancestor that has one, its *carrier*, and follows that within the tick.

use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use bevy_transform::components::Transform;

use crate::frame::flatten;
use crate::space::{Edit, Mover, Record, Space};
use crate::tracked::{Teleport, Tracked};

pub(super) type Ancestors<'w, 's> = Query<
    'w,
    's,
    (Option<&'static Transform>, Option<&'static ChildOf>, Option<&'static Tracked>, Has<Teleport>),
>;

/// What an entity takes from its ancestors.
pub(super) struct Lineage {
    pub(super) carrier: Option<usize>,
    /// The transforms of those below the carrier.
    pub(super) between: Affine2,
    pub(super) is_teleported: bool,
    pub(super) depth: u32,
}

impl Lineage {
    pub(super) const NONE: Self =
        Self { carrier: None, between: Affine2::IDENTITY, is_teleported: false, depth: 0 };

    /// `None` if an ancestor is disabled.
    pub(super) fn trace(mut parent: Option<Entity>, ancestors: &Ancestors) -> Option<Self> {
        let mut lineage = Self::NONE;
        while let Some(entity) = parent {
            let (transform, child_of, tracked, is_teleported) = ancestors.get(entity).ok()?;
            lineage.carrier = lineage.carrier.or(tracked.map(|it| it.slot));
            if let (None, Some(transform)) = (lineage.carrier, transform) {
                lineage.between = flatten(transform) * lineage.between;
                lineage.is_teleported |= is_teleported;
            }
            (parent, lineage.depth) = (child_of.map(ChildOf::parent), lineage.depth + 1);
        }
        Some(lineage)
    }
}

/// Brings each child to where its carrier now is.
pub(crate) fn follow_parents(mut space: ResMut<Space>) {
    let Space { records, children, dirty, .. } = &mut *space;
    for &(_, slot) in &*children {
        let Some(carrier) = records[slot].carrier.and_then(|it| records.get(it)) else { continue };
        let (frame, mover, has_jumped) = (carrier.frame(), carrier.mover, carrier.is_jumping);
        if place(&mut records[slot], frame, mover, has_jumped) {
            dirty.push(slot);
        }
    }
}

/// Applies the game's edit and the carrier's frame to a record. Returns whether either was new.
pub(super) fn place(record: &mut Record, frame: Affine2, carrier: Mover, has_jumped: bool) -> bool {
    let (parent, edit) = (frame * record.between, record.edit.take());
    let has_parent_moved = std::mem::replace(&mut record.parent, parent) != parent;
    if edit.is_none() && !has_parent_moved && !has_jumped {
        return false;
    }
    record.axes = parent.matrix2 * record.seen.matrix2;
    let is_set = edit >= Some(Edit::Moved);
    let moves_itself = matches!(record.mover, Mover::Actor | Mover::Bullet | Mover::Member);
    let (old, new) = (record.at, parent.transform_point2(record.offset));
    if edit == Some(Edit::Teleported) || has_jumped || (is_set && moves_itself) {
        record.at = new;
        record.jump();
    } else if has_parent_moved && moves_itself && carrier == Mover::Platform {
        // A platform carries those who stand on it, and must not move them a second time.
        record.move_to(old);
    } else if is_set || has_parent_moved {
        record.at = new;
        if record.mover == Mover::Bullet {
            record.from += new - old;
        }
    }
    true
}
