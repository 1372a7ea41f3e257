//! Sets of places with no way out: the graph's strongly connected components that no edge leaves.

use alloc::vec;
use alloc::vec::Vec;

use crate::side::{PlaceId, Places};

/// Marks all that `next` leads to from `from`, and returns what was not marked before.
fn flood<I: Iterator<Item = PlaceId>>(
    from: PlaceId,
    marked: &mut [bool],
    next: impl Fn(PlaceId) -> I,
) -> Vec<PlaceId> {
    let mut mark = |id: PlaceId| !core::mem::replace(&mut marked[id as usize], true);
    let (mut found, mut done) = (Vec::from_iter(mark(from).then_some(from)), 0);
    while let Some(&id) = found.get(done) {
        found.extend(next(id).filter(|&it| mark(it)));
        done += 1;
    }
    found
}

/// The places that `from` leads to, itself first.
pub(super) fn closure(places: &Places, from: PlaceId) -> Vec<PlaceId> {
    flood(from, &mut vec![false; places.slots()], |id| places[id].edges.iter().map(|it| it.to))
}

/// The traps that `start` leads to. None has `start` or any of `exits` in it.
pub(super) fn traps(places: &Places, start: PlaceId, exits: &[PlaceId]) -> Vec<Vec<PlaceId>> {
    let mut sources = vec![Vec::new(); places.slots()];
    for id in places.ids() {
        places[id].edges.iter().for_each(|edge| sources[edge.to as usize].push(id));
    }
    // A place is settled once it is known to lead to an exit, or to a place that was looked at.
    let mut settled = vec![false; places.slots()];
    let mut settle = |id| flood(id, &mut settled, |id| sources[id as usize].iter().copied());
    let mut is_open = vec![true; places.slots()];
    for &exit in exits.iter().chain([&start]) {
        settle(exit).into_iter().for_each(|id| is_open[id as usize] = false);
    }
    let mut traps = Vec::new();
    for id in closure(places, start).into_iter().rev() {
        if !is_open[id as usize] {
            continue;
        }
        settle(id).into_iter().for_each(|id| is_open[id as usize] = false);
        // Nothing that it leads to was settled before, so what is settled now leads back to it.
        let ahead = closure(places, id);
        if ahead.iter().all(|&it| !is_open[it as usize]) {
            traps.push(ahead);
        }
    }
    traps
}
