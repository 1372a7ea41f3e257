use crate::{BodyId, Cell, FighterId, LayerId};

/// Where two states first differ, from [`World::mismatch`](crate::World::mismatch) or
/// [`Arena::mismatch`](crate::Arena::mismatch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// All that they hold is the same, but not what comes next: the handles that they will give
    /// out, or an arena's tick or settings.
    Future,
}
