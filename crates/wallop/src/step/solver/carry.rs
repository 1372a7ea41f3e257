//! The first half of a substep: floors, ladders and belts carry their riders.

use core::cmp::Reverse;

use super::Reach;
use super::Solver;
use super::load::LoadPart;
use super::stride::Drive;
use crate::groups::Role;
use crate::math::{Fraction, Units};
use crate::step::shift::Belts;
use crate::store::{ColliderKey, Movable, Thing};

impl Solver<'_> {
    /// Notes the scenery that carries each of the island through this shift.
    pub(super) fn find_carriers(&mut self) {
        for index in 0..self.lists.island.len() {
            let slot = self.lists.island[index];
            let held = self.store.rides.of(slot).holds.and_then(|it| self.key_of(it));
            let carrier = held.or_else(|| self.carrier_of(slot, Fraction::ZERO));
            let is_actor =
                |key| matches!(key, ColliderKey::Body(it) if self.store[it].role == Role::Actor);
            self.places[slot].carrier = carrier.filter(|&key| !is_actor(key));
            self.find_foothold(slot);
        }
    }

    /// Unless it is gone or switched off.
    fn key_of(&self, thing: Thing) -> Option<ColliderKey> {
        let movable = self.store.movable(thing).filter(|&it| self.store.bounds_of(it).is_some())?;
        match (movable, thing) {
            (Movable::Layer(layer), Thing::Tile(_, cell)) => {
                let tiles = &self.store.layers()[layer].tiles;
                let tile = tiles.tile(cell).filter(|&tile| !tiles.parts(tile).is_empty())?;
                Some(ColliderKey::Tile { layer, cell, tile, part: 0 })
            }
            (Movable::Body(slot), _) => Some(ColliderKey::Body(slot)),
            _ => None,
        }
    }

    pub(super) fn carry(&mut self) {
        self.carry_each(|solver, slot, carrier| {
            let movable = carrier.movable();
            let by = match solver.motions.turn(movable) {
                Some(turn) => solver.way_round(slot, turn),
                None => solver.step_of(movable),
            };
            (Drive::Carried(by), Some(movable))
        });
        if self.motions.belts == Belts::Rest {
            return;
        }
        // A belt walks its riders along itself, so that they keep to its slopes.
        self.carry_each(|solver, slot, carrier| {
            let [from, to] = solver.substep.map(|t| t.of(solver.store.belt_of(carrier)));
            let is_level = solver.store.rides.of(slot).holds.is_none();
            (
                Drive::Carried(if is_level {
                    solver.places[slot].level_part(to - from)
                } else {
                    to - from
                }),
                None,
            )
        });
    }

    /// How far something goes in this substep, apart from any turn.
    pub(super) fn step_of(&self, movable: Movable) -> Units {
        self.motions.until(movable, self.substep[1]) - self.motions.until(movable, self.substep[0])
    }

    /// Moves all who have a carrier as one load. `drive` says how, and what each goes with.
    fn carry_each(
        &mut self,
        drive: impl Fn(&mut Self, u32, ColliderKey) -> (Drive, Option<Movable>),
    ) {
        let mut scenery_at = self.substep[1];
        for index in 0..self.lists.island.len() {
            let slot = self.lists.island[index];
            let Some(carrier) = self.places[slot].carrier else { continue };
            let (drive, goes_with) = drive(self, slot, carrier);
            if drive.by() != Units::ZERO {
                self.bear(slot, LoadPart::Root(drive, Some(carrier)));
                self.places[slot].goes_with = goes_with;
                scenery_at = goes_with.map_or(scenery_at, |_| self.substep[0]);
            }
        }
        let Some(&first) = self.lists.load.first() else { return };
        if self.reach != Reach::Alone {
            let heading = |part| {
                if let LoadPart::Root(drive, _) = part { drive.by().signum() } else { Units::ZERO }
            };
            let (places, load) = (&mut *self.places, &mut self.lists.load);
            let middle = |slot| places[slot].now.min + places[slot].now.max;
            let origin = middle(first.slot);
            load.sort_unstable_by_key(|it| {
                (
                    Reverse((middle(it.slot) - origin).dot(heading(it.part))),
                    self.store[it.slot].order,
                )
            });
            (0..).zip(&*load).for_each(|(place, it)| places[it.slot].in_load = Some(place));
            self.gather_riders(scenery_at, heading(first.part));
        }
        self.move_load();
    }
}
