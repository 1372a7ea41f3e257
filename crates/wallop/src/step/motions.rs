//! The world part of the way through a shift, without changing it.

use alloc::vec::Vec;

use super::shift::{Belts, Shift};
use super::turn::Turn;
use crate::error::Error;
use crate::groups::Role;
use crate::math::{Angle, Bounds, Fraction, Units};
use crate::store::{Candidate, Displacement, Filter, Movable, Store};

/// How each body and layer moves in one shift.
#[derive(Debug, Default)]
pub(super) struct Motions {
    /// By slot, for layers and for bodies. What stays has zero, or lies past the end.
    by_slot: [Vec<Displacement>; 2],
    moving: Vec<Movable>,
    /// In the order of their slots.
    turns: Vec<Turn>,
    /// No point of a layer, and of a body, goes further.
    furthest: [i64; 2],
    pub(super) belts: Belts,
}

/// Where an actor's corner is at a moment of a shift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub(super) at: Units,
    pub(super) t: Fraction,
}

const LAYERS: usize = 0;
const BODIES: usize = 1;

#[inline]
fn place_of(movable: Movable) -> (usize, usize) {
    match movable {
        Movable::Layer(slot) => (LAYERS, slot as usize),
        Movable::Body(slot) => (BODIES, slot as usize),
    }
}

impl Motions {
    pub(super) fn clear(&mut self) {
        for (kind, slot) in self.moving.drain(..).map(place_of) {
            self.by_slot[kind][slot] = Displacement::default();
        }
        self.turns.clear();
        self.belts = Belts::Run;
        self.furthest = [0; 2];
    }

    /// Replaces them with those that the game gives, or refuses those.
    pub(super) fn read(
        &mut self,
        store: &Store,
        shifts: impl Iterator<Item = Shift>,
    ) -> Result<(), Error> {
        self.clear();
        for Shift { what, displacement } in shifts {
            let movable = store.movable(what).ok_or(Error::StaleHandle { argument: "shifts" })?;
            if matches!(movable, Movable::Body(slot) if store[slot].role == Role::Actor) {
                let expected = "solids, planks, triggers and layers: actors use `move_by`";
                return Err(Error::Invalid { argument: "shifts", expected });
            }
            self.add(movable, displacement?);
        }
        self.check(store)
    }

    fn check(&mut self, store: &Store) -> Result<(), Error> {
        self.moving.sort_unstable();
        self.moving.dedup();
        self.furthest = [0; 2];
        for &movable in &self.moving {
            let ((kind, _), Displacement { by, turn }) =
                (place_of(movable), self.displacement(movable));
            let mut reach = by.within_range("shifts")?.reach();
            match movable {
                Movable::Layer(slot) => store.layers()[slot].tiles.check_move(by, "shifts")?,
                Movable::Body(slot) if turn == Angle::ZERO => {
                    store[slot].bounds().moved(by).within_range("shifts")?;
                }
                Movable::Body(slot) => {
                    let turn = Turn::new(store, slot, turn.within_a_turn("shifts")?)?;
                    turn.pose(Fraction::ONE).bounds.moved(by).within_range("shifts")?;
                    reach += turn.hinge.reach(turn.by);
                    self.turns.push(turn);
                }
            }
            self.furthest[kind] = self.furthest[kind].max(reach);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add(&mut self, movable: Movable, Displacement { by, turn }: Displacement) {
        let (kind, slot) = place_of(movable);
        if self.by_slot[kind].len() <= slot {
            self.by_slot[kind].resize(slot + 1, Displacement::default());
        }
        let sum = &mut self.by_slot[kind][slot];
        *sum = Displacement { by: sum.by + by, turn: sum.turn + turn };
        self.furthest[kind] = self.furthest[kind].max(sum.by.reach());
        self.moving.push(movable);
    }

    /// Scenery in order, and then any actors that were added.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Movable, Displacement)> {
        self.moving.iter().map(|&movable| (movable, self.displacement(movable)))
    }

    pub(super) fn len(&self) -> usize {
        self.moving.len()
    }

    pub(super) fn nth(&self, index: usize) -> Movable {
        self.moving[index]
    }

    pub(super) fn has_turns(&self) -> bool {
        !self.turns.is_empty()
    }

    #[inline]
    pub(super) fn displacement(&self, movable: Movable) -> Displacement {
        let (kind, slot) = place_of(movable);
        self.by_slot[kind].get(slot).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn moves(&self, movable: Movable) -> bool {
        self.displacement(movable) != Displacement::default()
    }

    /// Whether the two stay as they are to each other.
    #[inline]
    pub(super) fn move_as_one(&self, a: Movable, b: Movable) -> bool {
        a == b
            || (self.displacement(a) == self.displacement(b)
                && self.displacement(a).turn == Angle::ZERO)
    }

    #[inline]
    pub(super) fn turn(&self, movable: Movable) -> Option<&Turn> {
        self.place_of_turn(movable).map(|index| &self.turns[index])
    }

    /// See [`Turn::cut_for`].
    pub(super) fn cut_turn_for(&mut self, movable: Movable, size: Units) -> Result<(), Error> {
        self.place_of_turn(movable).map_or(Ok(()), |index| self.turns[index].cut_for(size))
    }

    #[inline]
    fn place_of_turn(&self, movable: Movable) -> Option<usize> {
        let Movable::Body(slot) = movable else { return None };
        self.turns.binary_search_by_key(&slot, |turn| turn.slot).ok()
    }

    /// How far something has gone by the moment `t`, apart from any turn. Equal motions round alike,
    /// so what moves as one stays rigid.
    #[inline]
    pub(super) fn until(&self, movable: Movable, t: Fraction) -> Units {
        t.of(self.displacement(movable).by)
    }

    /// A collider as it stands at the moment `t`.
    #[inline]
    pub(super) fn at<'a>(&'a self, found: Candidate<'a>, t: Fraction) -> Candidate<'a> {
        let (movable, by) = (found.key.movable(), self.until(found.key.movable(), t));
        match self.turn(movable) {
            Some(turn) => Candidate { shape: turn.pose(t).view(by), ..found },
            None => found.moved(by),
        }
    }

    /// A box round all that something covers during the shift. `bounds` are those before it.
    #[inline]
    pub(super) fn cover(&self, movable: Movable, bounds: Bounds) -> Bounds {
        self.turn(movable).map_or(bounds, Turn::cover).swept(self.displacement(movable).by)
    }

    /// Visits, at their places before the shift, the tiles and bodies that may ever be in `area`
    /// during it.
    #[inline]
    pub(super) fn search<'a>(
        &self,
        store: &'a Store,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        self.search_tiles(store, area, filter, &mut visit);
        let padded = area.padded(self.furthest[BODIES]);
        store.search_bodies(&padded, filter, |slot| self.offer(store, slot, area, &mut visit));
    }

    /// The same without actors.
    #[inline]
    pub(super) fn search_scenery<'a>(
        &self,
        store: &'a Store,
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        self.search_tiles(store, area, filter, &mut visit);
        let padded = area.padded(self.furthest[BODIES]);
        store.search_scenery_bodies(&padded, filter, |slot| {
            self.offer(store, slot, area, &mut visit)
        });
    }

    /// Visits what one body or layer has in `area` at the moment `t`, as it stands then.
    #[inline]
    pub(super) fn search_within<'a>(
        &'a self,
        store: &'a Store,
        (movable, t): (Movable, Fraction),
        area: &Bounds,
        filter: Filter,
        mut visit: impl FnMut(Candidate<'a>),
    ) {
        let then = self.turn(movable).map_or(area.moved(-self.until(movable, t)), Turn::cover);
        store.search_within(movable, &then.padded(1), filter, |found| {
            let found = self.at(found, t);
            if found.shape.bounds.overlaps(area) {
                visit(found);
            }
        });
    }

    #[inline]
    fn search_tiles<'a>(
        &self,
        store: &'a Store,
        area: &Bounds,
        filter: Filter,
        visit: &mut impl FnMut(Candidate<'a>),
    ) {
        for (slot, _) in store.layers_near(|| area.padded(self.furthest[LAYERS]), filter) {
            let passed = area.swept(-self.displacement(Movable::Layer(slot)).by);
            store.search_within(Movable::Layer(slot), &passed, filter, &mut *visit);
        }
    }

    #[inline]
    fn offer<'a>(
        &self,
        store: &'a Store,
        slot: u32,
        area: &Bounds,
        visit: &mut impl FnMut(Candidate<'a>),
    ) {
        let found = store.candidate(slot);
        if self.cover(Movable::Body(slot), found.shape.bounds).overlaps(area) {
            visit(found);
        }
    }
}
