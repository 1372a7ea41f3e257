//! A body as a world keeps it.

use super::def_table::DefTable;
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Bounds, Units};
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
    has_geometry: bool,
    /// An actor's slot in the table of definitions, or another body's in the table of shapes.
    table_slot: u32,
}

// With the generation of its slot, that is one line of the cache.
const _: () = assert!(size_of::<Option<StoredBody>>() == 60);

impl StoredBody {
    /// `geometry` is a slot in the table of shapes. An actor has none.
    pub(crate) fn new(record: Record, geometry: Option<u32>, defs: &mut DefTable) -> Self {
        let Record { bounds, role, groups, height, enabled, order, tag, def } = record;
        let (corners, has_geometry) = (narrowed(bounds), geometry.is_some());
        let table_slot = def.map(|def| defs.share(def)).or(geometry).unwrap_or(0);
        Self { corners, role, groups, height, enabled, order, tag, has_geometry, table_slot }
    }

    pub(crate) fn record(&self, defs: &DefTable) -> Record {
        let Self { role, groups, height, enabled, order, tag, .. } = *self;
        let (bounds, def) = (self.bounds(), self.def().map(|slot| defs[slot]));
        Record { bounds, role, groups, height, enabled, order, tag, def }
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let widened = |[x, y]: [i32; 2]| Units::new(x.into(), y.into());
        Bounds { min: widened(self.corners[0]), max: widened(self.corners[1]) }
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, bounds: Bounds) {
        self.corners = narrowed(bounds);
    }

    /// Its slot in the table of shapes. A rectangle needs none.
    #[inline(always)]
    pub(super) fn geometry(&self) -> Option<u32> {
        self.has_geometry.then_some(self.table_slot)
    }

    /// For a body that is no actor.
    pub(super) fn set_shape(&mut self, bounds: Bounds, geometry: Option<u32>) {
        self.set_bounds(bounds);
        (self.has_geometry, self.table_slot) = (geometry.is_some(), geometry.unwrap_or(0));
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
