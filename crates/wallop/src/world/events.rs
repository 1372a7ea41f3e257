use crate::state::{Checksum, checksum_by_fields};
use crate::{BodyId, Collider};

/// Something that happened in a world. Read them with [`World::next_event`](crate::World::next_event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// An actor began to overlap something that it senses.
    Enter(Overlap),
    /// An actor ceased to overlap it. Either of the two may have been removed.
    Exit(Overlap),
    /// A [shift](crate::World::shift) squeezed an actor between two solids.
    Crush(Crush),
}

impl Checksum for Event {
    fn checksum(&self) -> u64 {
        match self {
            Self::Enter(overlap) => (0, overlap).checksum(),
            Self::Exit(overlap) => (1, overlap).checksum(),
            Self::Crush(crush) => (2, crush).checksum(),
        }
    }
}

/// An actor and what acts as a trigger for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Overlap {
    /// The actor that senses.
    pub actor: BodyId,
    /// The game's own number for the actor.
    pub actor_tag: u64,
    /// What it senses. Tiles that merge are named by the first cell entered, or the last one left.
    pub trigger: Collider,
}

checksum_by_fields!(Overlap: actor, actor_tag, trigger);

/// An actor that a solid has pushed against another. It is flush with the obstacle, and the pusher
/// has gone on into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Crush {
    /// The actor.
    pub actor: BodyId,
    /// The game's own number for the actor.
    pub actor_tag: u64,
    /// The solid that pushed. Of two that closed in, the one with the lower key.
    pub pusher: Collider,
    /// What it was pushed against.
    pub obstacle: Collider,
}

checksum_by_fields!(Crush: actor, actor_tag, pusher, obstacle);
