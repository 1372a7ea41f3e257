use crate::state::{Checksum, checksum_by_fields};
use crate::{BodyId, Cell, Groups, LayerId, Role};

/// Where in a world something is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Thing {
    /// A body.
    Body(BodyId),
    /// A cell of a tile layer.
    Tile(LayerId, Cell),
}

impl Checksum for Thing {
    fn checksum(&self) -> u64 {
        match self {
            Self::Body(body) => (0, body).checksum(),
            Self::Tile(layer, cell) => (1, layer, cell).checksum(),
        }
    }
}

/// What a contact, event or query met: a body, or one part of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Collider {
    /// The body, or the layer and cell.
    pub thing: Thing,
    /// Which of a tile's parts, in the order in which they were defined. For a body it is 0, except
    /// that a query names the part of a [compound](crate::Shape::compound).
    pub part: u32,
    /// What it is for.
    pub role: Role,
    /// The groups that it is in.
    pub groups: Groups,
    /// The game's own number for it.
    pub tag: u64,
}

checksum_by_fields!(Collider: thing, part, role, groups, tag);

impl Collider {
    /// The body, if it is one.
    pub fn body(&self) -> Option<BodyId> {
        match self.thing {
            Thing::Body(body) => Some(body),
            Thing::Tile(..) => None,
        }
    }

    /// The layer and cell, if it is a tile.
    pub fn tile(&self) -> Option<(LayerId, Cell)> {
        match self.thing {
            Thing::Body(_) => None,
            Thing::Tile(layer, cell) => Some((layer, cell)),
        }
    }
}
