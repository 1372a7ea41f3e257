use super::tiles::Cell;
use crate::groups::{Groups, Role};
use crate::handles::{BodyId, LayerId};

/// A handle to a body or to a tile's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Thing {
    /// A body.
    Body(BodyId),
    /// A cell of a tile layer.
    Tile(LayerId, Cell),
}

/// What a contact, event or query met: a body, or one part of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Its user data.
    pub tag: u64,
}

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
