//! A store, as the mover's source of obstacles.

use core::cell::Cell;

use crate::error::Error;
use crate::geometry::ShapeView;
use crate::groups::{Groups, Role};
use crate::handles::BodyId;
use crate::math::{Bounds, Direction};
use crate::mover::{Mover, MoverDef, ObstacleSource};
use crate::store::{Candidate, ColliderKey, Filter, Rank, Store};

/// What blocks one actor in a world that stands still.
pub(super) struct Blockers<'a> {
    store: &'a Store,
    filter: Filter,
    def: &'a MoverDef,
    start: Bounds,
    pub(super) passes_actors: bool,
    has_met_overlap: Cell<bool>,
    has_met_mask: Cell<bool>,
}

impl<'a> Blockers<'a> {
    #[inline(always)]
    pub(super) fn of(store: &'a Store, actor: BodyId) -> Result<Self, Error> {
        let (body, def) = store.actor(actor)?;
        let groups = if body.enabled { def.blocked_by } else { Groups::NONE };
        let filter = Filter::new(groups).except(actor).height(body.height);
        Ok(Self {
            store,
            filter,
            def,
            start: body.bounds(),
            passes_actors: false,
            has_met_overlap: Cell::new(false),
            has_met_mask: Cell::new(false),
        })
    }

    /// Whether a search has turned up an actor that this one starts in.
    #[inline]
    pub(super) fn has_met_overlap(&self) -> bool {
        self.has_met_overlap.get()
    }

    /// Whether a search has turned up a mask, or a compound that may hold one.
    #[inline]
    pub(super) fn has_met_mask(&self) -> bool {
        self.has_met_mask.get()
    }

    #[inline]
    pub(super) fn mover(&self) -> Mover<'_, Self> {
        Mover { source: self, def: self.def, start: self.start }
    }
}

impl ObstacleSource for Blockers<'_> {
    type Key = ColliderKey;
    type Rank = Rank;

    #[inline(always)]
    fn search(&self, area: &Bounds, mut visit: impl FnMut(ColliderKey, Role, ShapeView)) {
        self.store.search(
            area,
            self.filter,
            #[inline(always)]
            |found| {
                if found.role == Role::Actor {
                    if self.passes_actors {
                        return;
                    }
                    self.has_met_overlap
                        .set(self.has_met_overlap() | found.shape.bounds.overlaps(&self.start));
                }
                if found.shape.is_mask_or_compound() {
                    self.has_met_mask.set(true);
                }
                visit(found.key, found.role, found.shape);
            },
        );
    }

    #[inline]
    fn rank(&self, key: ColliderKey) -> Rank {
        self.store.rank(key)
    }

    #[inline]
    fn facing(&self, key: ColliderKey) -> Option<Direction> {
        self.store.facing_of(key)
    }

    fn are_one_solid(a: ColliderKey, b: ColliderKey) -> bool {
        a.movable() == b.movable()
    }
}

/// Visits what is in an area.
pub(super) type Search<'a> = dyn Fn(&Bounds, &mut dyn FnMut(Candidate)) + 'a;

/// Some of a store's colliders, perhaps at other places: those that `search` gives.
pub(super) struct ChosenBlockers<'a> {
    pub(super) store: &'a Store,
    pub(super) search: &'a Search<'a>,
}

impl ObstacleSource for ChosenBlockers<'_> {
    type Key = ColliderKey;
    type Rank = Rank;

    fn search(&self, area: &Bounds, mut visit: impl FnMut(ColliderKey, Role, ShapeView)) {
        (self.search)(area, &mut |found| visit(found.key, found.role, found.shape));
    }

    fn rank(&self, key: ColliderKey) -> Rank {
        self.store.rank(key)
    }

    #[inline]
    fn facing(&self, key: ColliderKey) -> Option<Direction> {
        self.store.facing_of(key)
    }

    fn are_one_solid(a: ColliderKey, b: ColliderKey) -> bool {
        a.movable() == b.movable()
    }
}
