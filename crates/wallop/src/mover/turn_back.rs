//! The mover works as if every actor's down were down. This turns its answers back for the others.

use super::plan::{MoveEnd, PlannedContact, Touching};
use crate::math::{Bounds, Directions, Frame, Units};

fn sides(frame: Frame, local: Directions) -> Directions {
    local.iter().map(|side| frame.leave_side(side)).collect()
}

impl Touching {
    pub(super) fn turned_back(self, frame: Frame) -> Self {
        Self { sides: sides(frame, self.sides), down: frame.below, ..self }
    }
}

impl<K: Copy> MoveEnd<K> {
    #[inline(never)]
    pub(super) fn turned_back(self, frame: Frame) -> Self {
        Self {
            bounds: frame.leave_box(&self.bounds),
            touching: self.touching.turned_back(frame),
            blocked: sides(frame, self.blocked),
            floor: self.floor.map(|(key, normal)| (key, frame.leave_normal(normal))),
            slant: self.slant.map(|normal| frame.leave_normal(normal)),
            ..self
        }
    }
}

/// For an actor that is at `start` in the world. Another of its corners is the top left one there.
#[inline(never)]
pub(super) fn turn_back<K>(
    frame: Frame,
    start: &Bounds,
    path: &mut [Units],
    contacts: &mut [PlannedContact<K>],
) {
    let from = frame.enter_box(start).min;
    path.iter_mut().for_each(|at| *at = start.min + frame.leave(*at - from));
    for PlannedContact { side, normal, bounds, .. } in contacts {
        (*side, *normal, *bounds) =
            (frame.leave_side(*side), frame.leave_normal(*normal), frame.leave_box(bounds));
    }
}
