//! A body as a world keeps it.

use super::def_table::DefTable;
use crate::geometry::Silhouette;
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Bounds, Direction, Units};
use crate::mover::MoverDef;

/// By key, then by when it was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    pub(crate) key: i64,
    pub(crate) added: u64,
}

/// All the state of a body but its geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) bounds: Bounds,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    pub(crate) height: Span,
    pub(crate) enabled: bool,
    pub(crate) order: Order,
    pub(crate) tag: u64,
    /// Every actor has one, and nothing else does.
    pub(crate) def: Option<MoverDef>,
    /// The side that a plank blocks from, if that is stated.
    pub(crate) facing: Option<Direction>,
}

/// A [`Record`], packed. Most of a snapshot's time goes on copying these.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct StoredBody {
    corners: [[i32; 2]; 2],
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    pub(crate) height: Span,
    pub(crate) enabled: bool,
    pub(crate) order: Order,
    pub(crate) tag: u64,
    pub(crate) facing: Option<Direction>,
    outline: Outline,
    /// An actor's slot in the table of definitions, or another body's in the table of shapes.
    table_slot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outline {
    Box,
    /// An actor's circle.
    Round,
    /// It has a geometry in the table of shapes.
    Stored,
}

// With the generation of its slot, that is one line of the cache.
const _: () = assert!(size_of::<Option<StoredBody>>() == 60);

impl StoredBody {
    /// `geometry` is a slot in the table of shapes. An actor has none.
    pub(crate) fn new(record: Record, geometry: Option<u32>, defs: &mut DefTable) -> Self {
        let Record { bounds, role, groups, height, enabled, order, tag, def, facing } = record;
        let plain = if def.is_some_and(|def| def.is_round) { Outline::Round } else { Outline::Box };
        let (corners, outline) = (narrowed(bounds), geometry.map_or(plain, |_| Outline::Stored));
        let table_slot = def.map(|def| defs.share(def)).or(geometry).unwrap_or(0);
        Self { corners, role, groups, height, enabled, order, tag, facing, outline, table_slot }
    }

    pub(crate) fn record(&self, defs: &DefTable) -> Record {
        let Self { role, groups, height, enabled, order, tag, facing, .. } = *self;
        let (bounds, def) = (self.bounds(), self.def().map(|slot| defs[slot]));
        Record { bounds, role, groups, height, enabled, order, tag, def, facing }
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let widened = |[x, y]: [i32; 2]| Units::new(x.into(), y.into());
        Bounds { min: widened(self.corners[0]), max: widened(self.corners[1]) }
    }

    #[inline(always)]
    pub(crate) fn is_round(&self) -> bool {
        self.outline == Outline::Round
    }

    /// An actor's outline, were it at `bounds`.
    #[inline(always)]
    pub(crate) fn silhouette_at(&self, bounds: Bounds) -> Silhouette {
        Silhouette { bounds, is_round: self.is_round() }
    }

    #[inline(always)]
    pub(crate) fn silhouette(&self) -> Silhouette {
        self.silhouette_at(self.bounds())
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, bounds: Bounds) {
        self.corners = narrowed(bounds);
    }

    /// Its slot in the table of shapes. A rectangle needs none.
    #[inline(always)]
    pub(super) fn geometry(&self) -> Option<u32> {
        (self.outline == Outline::Stored).then_some(self.table_slot)
    }

    /// For a body that is no actor.
    pub(super) fn set_shape(&mut self, bounds: Bounds, geometry: Option<u32>) {
        self.set_bounds(bounds);
        (self.outline, self.table_slot) =
            geometry.map_or((Outline::Box, 0), |it| (Outline::Stored, it));
    }

    /// An actor's slot in the table of definitions.
    #[inline(always)]
    pub(super) fn def(&self) -> Option<u32> {
        (self.role == Role::Actor).then_some(self.table_slot)
    }

    /// For an actor.
    pub(super) fn set_def(&mut self, def: MoverDef, defs: &mut DefTable) {
        defs.release(self.table_slot);
        self.table_slot = defs.share(def);
    }
}

/// Every body is within range, which 32 bits hold four times over.
#[inline(always)]
fn narrowed(Bounds { min, max }: Bounds) -> [[i32; 2]; 2] {
    [[min.x as i32, min.y as i32], [max.x as i32, max.y as i32]]
}
