//! Ways that the game adds to a graph.

use wallop::{BodyId, Checksum, Units, Vec2};

/// An off-mesh link: a one-way connection that only your game knows about, such as an elevator, a
/// door or a teleporter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "off_mesh_link")]
pub struct Link {
    /// Where the feet are as it begins. The nearest place is taken.
    pub from: Vec2,
    /// Where they are as it ends.
    pub to: Vec2,
    /// How a follower gets across.
    pub passage: Passage,
    /// How long it takes, waiting included, for weighing it against other ways. Default: 1.
    pub seconds: f32,
}

impl Link {
    /// A link that takes a second.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>, passage: Passage) -> Self {
        Self { from: from.into(), to: to.into(), passage, seconds: 1.0 }
    }

    /// Sets [`seconds`](field@Self::seconds).
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

/// How a [`Follower`](crate::Follower) gets across a [`Link`]. Meanwhile its
/// [status](crate::Status::Crossing) names the link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// It waits for this moving platform to come alongside, rides it, and steps off at the end.
    Lift(BodyId),
    /// It walks toward the end, and the game opens whatever is in the way.
    Door,
    /// It stands still until the game has moved it, as by a teleporter or a cannon.
    Custom,
}

/// Names a [`Link`] in a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

impl Checksum for LinkId {
    fn checksum(&self) -> u64 {
        self.0.into()
    }
}

/// A link, with its ends on the lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linked {
    pub(crate) ends: [Units; 2],
    pub(crate) passage: Passage,
    pub(crate) cost: u32,
}
