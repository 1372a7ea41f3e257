//! Telling two states apart, to find a desync.

use super::Store;
use super::tiles::Cell;
use crate::handles::{BodyId, FighterId, LayerId};

/// Where two states first differ, from [`World::mismatch`](crate::World::mismatch) or
/// [`Arena::mismatch`](crate::Arena::mismatch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "desync")]
pub enum Mismatch {
    /// A body is not the same in both, or only one has it.
    Body(BodyId),
    /// A cell holds different tiles.
    Tile(LayerId, Cell),
    /// A layer differs in something other than its cells, or only one has it.
    Layer(LayerId),
    /// The events that wait to be read differ.
    Events,
    /// A fighter or its attacks are not the same in both, or only one has it.
    Fighter(FighterId),
    /// Their contents are the same, but they will behave differently: the next handles that they
    /// give out differ, or an arena's tick or settings do.
    Future,
}

impl Store {
    /// A difference in the events comes after those in what is stored, and before those in its future.
    pub(crate) fn mismatch(&self, theirs: &Self, has_same_events: bool) -> Option<Mismatch> {
        let ours = self;
        let body = ours.bodies.mismatch(&theirs.bodies, |slot, our, their| {
            ours.described(our) == theirs.described(their)
                && ours.mechanism(slot) == theirs.mechanism(slot)
                && ours.ignoring.ignored_by(slot).eq(theirs.ignoring.ignored_by(slot))
        });
        let layer = || {
            let handle = ours.layers.mismatch(&theirs.layers, |_, our, their| our == their)?;
            let both = ours.layers.get(handle).zip(theirs.layers.get(handle));
            let cell = both.and_then(|(our, their)| our.tiles.first_other_cell(&their.tiles));
            let layer = LayerId(handle);
            Some(cell.map_or(Mismatch::Layer(layer), |cell| Mismatch::Tile(layer, cell)))
        };
        let has_same_future = ours.added == theirs.added
            && ours.bodies.has_same_room(&theirs.bodies)
            && ours.layers.has_same_room(&theirs.layers);
        body.map(|handle| Mismatch::Body(BodyId(handle)))
            .or_else(layer)
            .or((!has_same_events).then_some(Mismatch::Events))
            .or((!has_same_future).then_some(Mismatch::Future))
    }
}
