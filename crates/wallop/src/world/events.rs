use crate::{BodyId, Collider};

/// Something that happened in a world. Read them with [`World::next_event`](crate::World::next_event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// An actor began to overlap something that it senses.
    Enter(Overlap),
    /// An actor ceased to overlap it. Either of the two may have been removed.
    Exit(Overlap),
}

/// An actor and what acts as a trigger for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// The actor that senses.
    pub actor: BodyId,
    /// The game's own number for the actor.
    pub actor_tag: u64,
    /// What it senses. Tiles that merge are named by the first cell entered, or the last one left.
    pub trigger: Collider,
}
