//! Triggers that notice scenery, such as a pressure plate. A world has few, so all are looked at.

use alloc::vec::Vec;

use super::sensed::{Sensed, Stay, Watched, add_sampled_stays, sensed};
use crate::geometry::Posed;
use crate::groups::{Groups, Role};
use crate::math::{Fraction, Units};
use crate::query::first_impact;
use crate::step::motions::Motions;
use crate::step::turn::Turn;
use crate::store::{Candidate, Filter, Movable, Store};

/// Each with its slot, and what it meets.
fn sensors(store: &Store) -> impl Iterator<Item = (u32, Filter)> {
    let all =
        store.mechanisms().filter(|&(slot, it)| it.senses != Groups::NONE && store[slot].enabled);
    all.map(|(slot, it)| (slot, store.filter_for(slot, it.senses)))
}

fn overlap(a: &Candidate, b: &Candidate) -> bool {
    Posed::from(a.shape).overlaps(&b.shape.into())
}

/// Adds the overlaps that stand, of those that a change can affect.
#[inline]
pub(super) fn add_overlaps(store: &Store, watched: Watched, list: &mut Vec<Sensed>) {
    for (slot, filter) in sensors(store) {
        let sensor = store.candidate(slot);
        let area = sensor.shape.bounds.padded(1);
        let add = |found: Candidate| {
            if found.role != Role::Actor && overlap(&sensor, &found) {
                list.push(sensed(store, slot, found.key));
            }
        };
        match watched {
            Watched::Body(body) if body != slot => {
                store.search_within(Movable::Body(body), &area, filter, add)
            }
            Watched::Area(changed, _) if !changed.overlaps(&area) => {}
            _ => store.search(&area, filter, add),
        }
    }
}

/// Adds when each overlaps what moves past it in a shift.
pub(super) fn add_stays(store: &Store, motions: &Motions, stays: &mut Vec<Stay>) {
    for (slot, filter) in sensors(store) {
        let (sensor, own) = (store.candidate(slot), Movable::Body(slot));
        motions.search_scenery(
            store,
            &motions.cover(own, sensor.shape.bounds).padded(1),
            filter,
            |found| {
                let (other, pair) = (found.key.movable(), sensed(store, slot, found.key));
                let overlaps = |t| overlap(&motions.at(sensor, t), &motions.at(found, t));
                if let Some(steps) =
                    motions.turn(own).into_iter().chain(motions.turn(other)).map(Turn::steps).max()
                {
                    return add_sampled_stays(pair, steps, overlaps, stays);
                }
                // From the first moment at which they overlap to the last, each found by a sweep.
                let by = motions.until(other, Fraction::ONE) - motions.until(own, Fraction::ONE);
                let entry = |from: Units, by: Units| {
                    Some(first_impact(&found.moved(from).shape.into(), by, &sensor.shape.into())?.t)
                };
                let enter = if overlaps(Fraction::ZERO) {
                    Some(Fraction::BEFORE)
                } else {
                    entry(Units::ZERO, by)
                };
                let exit = if overlaps(Fraction::ONE) {
                    Some(Fraction::AFTER)
                } else {
                    entry(by, -by).map(Fraction::rest)
                };
                if enter.is_some() || exit.is_some() {
                    let (enter, exit) =
                        (enter.unwrap_or(Fraction::ZERO), exit.unwrap_or(Fraction::ONE));
                    stays.push(Stay { sensed: pair, enter, exit });
                }
            },
        );
    }
}
