//! How far the shifts have taken each piece of scenery, for those who sweep by relative motion.
//!
//! A world keeps running totals. A reader keeps the totals that it last saw, and the difference is
//! what has moved since, however many shifts and readers there are.

use alloc::vec::Vec;

use super::{Movable, Store};
use crate::math::{Angle, Units};
use crate::snapshot::copy_flat;

/// A motion, and a turn about the pivot that goes along with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Displacement {
    pub(crate) by: Units,
    pub(crate) turn: Angle,
}

impl Displacement {
    /// Totals wrap round, which leaves their differences right.
    fn plus(self, Self { by, turn }: Self) -> Self {
        let by = Units::new(self.by.x.wrapping_add(by.x), self.by.y.wrapping_add(by.y));
        Self { by, turn: self.turn + turn }
    }

    fn minus(self, Self { by, turn }: Self) -> Self {
        self.plus(Self { by: Units::new(by.x.wrapping_neg(), by.y.wrapping_neg()), turn: -turn })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odometer {
    pub(crate) of: Movable,
    /// Tells it from a later body or layer in the same slot.
    pub(crate) generation: u32,
    pub(crate) total: Displacement,
    /// Its part in the last shift.
    pub(crate) last: Displacement,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Odometers {
    /// How many shifts have moved anything.
    pub(crate) shifts: u64,
    /// Sorted. Only what has ever been shifted has one.
    pub(crate) readings: Vec<Odometer>,
}

impl Odometers {
    fn find(&self, of: Movable) -> Result<usize, usize> {
        self.readings.binary_search_by_key(&of, |it| it.of)
    }

    pub(super) fn forget(&mut self, of: Movable) {
        if let Ok(index) = self.find(of) {
            self.readings.remove(index);
        }
    }

    /// How far one has gone since `seen` was a copy of these. A reader that has seen nothing takes the last
    /// shift, and so does one that is ahead of them, which has come from another world.
    pub(super) fn since(&self, now: &Odometer, seen: Option<&Self>) -> Displacement {
        let Some(seen) = seen.filter(|seen| seen.shifts <= self.shifts) else { return now.last };
        let then = seen.of(now.of).filter(|it| it.generation == now.generation);
        now.total.minus(then.map(|it| it.total).unwrap_or_default())
    }

    pub(super) fn of(&self, movable: Movable) -> Option<&Odometer> {
        self.find(movable).ok().map(|index| &self.readings[index])
    }
}

impl Clone for Odometers {
    fn clone(&self) -> Self {
        Self { shifts: self.shifts, readings: self.readings.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.shifts = source.shifts;
        copy_flat(&mut self.readings, &source.readings);
    }
}

impl Store {
    /// Notes one shift. `moved` is in order.
    pub(crate) fn note_shift(&mut self, moved: impl Iterator<Item = (Movable, Displacement)>) {
        let still = Displacement::default();
        self.odometers.readings.iter_mut().for_each(|it| it.last = still);
        let (mut index, mut has_moved) = (0, false);
        for (of, last) in moved.filter(|&(_, it)| it != still) {
            index += self.odometers.readings[index..].iter().take_while(|it| it.of < of).count();
            if self.odometers.readings.get(index).is_none_or(|it| it.of != of) {
                let generation = self.handle_of(of).generation;
                self.odometers
                    .readings
                    .insert(index, Odometer { of, generation, total: still, last });
            }
            let odometer = &mut self.odometers.readings[index];
            (odometer.total, odometer.last) = (odometer.total.plus(last), last);
            has_moved = true;
        }
        self.odometers.shifts = self.odometers.shifts.saturating_add(has_moved.into());
    }

    /// Brings a reader up to date.
    pub(crate) fn show_odometers(&self, seen: &mut Option<Odometers>) {
        seen.get_or_insert_default().clone_from(&self.odometers);
    }
}
