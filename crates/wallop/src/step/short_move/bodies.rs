//! What the bodies near a short move mean for it.

use super::ShortMotion;
use crate::groups::Role;
use crate::math::Bounds;
use crate::store::{NearSlots, NeighbourList};

#[derive(Clone, Copy)]
pub(super) struct BodiesNear {
    /// Whether it may enter or leave one.
    pub(super) may_cross: bool,
    /// Whether one may block it. Each that does is a box, and no actor.
    pub(super) has_blocker: bool,
}

impl BodiesNear {
    pub(super) const NONE: Self = Self { may_cross: false, has_blocker: false };

    /// For a `list` that covers the motion's `area`. It declines if another kind of body may block it.
    #[inline(always)]
    pub(super) fn of(motion: &ShortMotion, list: NeighbourList, area: &Bounds) -> Option<Self> {
        let ShortMotion { store, slot, body, def, by } = *motion;
        let minds_actors = store.grid().groups_of_actors().intersects(def.minded());
        let Some(listed) = store.listed_bodies(list, area, def.minded()).filter(|_| !minds_actors)
        else {
            // Built afresh, so that the caller's need never be in memory.
            return Self::searched(&ShortMotion { store, slot, body, def, by });
        };
        let mut near = Self::NONE;
        for other in listed {
            let is_obstacle = store[other].role != Role::Trigger
                && store[other].groups.intersects(def.blocked_by);
            if !is_obstacle || list.may_have_obstacle_in(area) {
                near.add(motion, other)?;
            }
        }
        Some(near)
    }

    /// The same, where a neighbour list does not have them all.
    #[inline(never)]
    fn searched(motion @ &ShortMotion { store, slot, def, .. }: &ShortMotion) -> Option<Self> {
        let (mut near, mut room) = (Self::NONE, NearSlots::default());
        for &other in
            store.list_bodies(&motion.area(), def.minded(), Some(store.id(slot)), &mut room)?
        {
            near.add(motion, other)?;
        }
        Some(near)
    }

    #[inline(always)]
    fn add(&mut self, motion: &ShortMotion, other: u32) -> Option<()> {
        let ShortMotion { store, slot, def, .. } = *motion;
        let found = store.candidate(other);
        if !found.groups.intersects(def.blocked_by) {
            self.may_cross |= other != slot && motion.may_cross(&found.shape);
        } else if found.role != Role::Actor && found.shape.is_box() {
            self.has_blocker = true;
        } else if !store.pass_each_other(slot, other) {
            return None;
        }
        Some(())
    }
}
