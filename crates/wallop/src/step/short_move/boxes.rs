//! The boxes that may block a short move: the whole tiles of one layer, or else a list of any.

use super::ShortMotion;
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::math::{Bounds, Units};
use crate::mover::{BoxSet, Extent, InList, MoveAmongBoxes, MoverDef, OnBoard};
use crate::store::{Board, Candidate, Collider, ColliderKey, Store, TileLayer, first_cell};

pub(super) trait BoxesNear {
    fn for_move<'a>(
        &'a self,
        start: &Bounds,
        def: &'a MoverDef,
        by: Units,
    ) -> Option<MoveAmongBoxes<'a, impl Extent, impl Extent>>;

    /// The one of the lowest rank, and its bit.
    fn first(&self, boxes: BoxSet) -> Option<(Collider, BoxSet)>;
}

pub(super) struct WholeTiles<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
    pub(super) layer: &'a TileLayer,
    pub(super) board: Board<'a>,
}

impl BoxesNear for WholeTiles<'_> {
    #[inline(always)]
    fn for_move<'a>(
        &'a self,
        start: &Bounds,
        def: &'a MoverDef,
        by: Units,
    ) -> Option<MoveAmongBoxes<'a, impl Extent, impl Extent>> {
        let Self { layer, board, .. } = *self;
        // To a circle a straight wall is as it is to its box, but for the floor tile that is named.
        if def.is_round && !(def.view == View::Top && board.has_only_walls()) {
            return None;
        }
        let Bounds { min, max } = start.moved(-layer.corner_of(first_cell(board.first, 1)));
        let x = OnBoard::<true> { axis: &layer.axes[0], low: min.x, high: max.x };
        let y = OnBoard::<false> { axis: &layer.axes[1], low: min.y, high: max.y };
        let planks = if def.blocked_by.contains(Groups::PLANK) { board.planks } else { 0 };
        MoveAmongBoxes::new([board.blocks, planks], (x, y), def, by)
    }

    #[inline(always)]
    fn first(&self, squares: BoxSet) -> Option<(Collider, BoxSet)> {
        let (cell, tile) = self.board.first_tile(self.layer, squares)?;
        let key = ColliderKey::Tile { layer: self.slot, cell, tile, part: 0 };
        Some((self.store.collider(key), squares & squares.wrapping_neg()))
    }
}

pub(super) struct BoxList<'a> {
    store: &'a Store,
    corner: Units,
    count: usize,
    /// Than plain blocks.
    pub(super) has_other_boxes: bool,
    planks: BoxSet,
    x: InList,
    y: InList,
    keys: [ColliderKey; InList::MOST],
}

impl<'a> BoxList<'a> {
    /// An empty one, for an actor at `start`.
    #[inline(always)]
    pub(super) fn new(store: &'a Store, start: Bounds) -> Self {
        let (x, y) = (InList::new(start.size_units().x), InList::new(start.size_units().y));
        Self {
            store,
            corner: start.min,
            count: 0,
            has_other_boxes: false,
            planks: 0,
            x,
            y,
            keys: [ColliderKey::Body(0); _],
        }
    }

    /// Returns whether the motion may enter or leave a trigger. It declines for a circle or a long move, and
    /// where anything else may block it, or too many boxes.
    #[inline(always)]
    pub(super) fn gather(&mut self, motion: &ShortMotion) -> Option<bool> {
        let ShortMotion { store, slot, def, by, .. } = *motion;
        if def.is_round || by.reach() + i64::from(def.step.max(def.nudge)) >= InList::REACH - 2 {
            return None;
        }
        let (mut are_boxes, mut may_cross) = (true, false);
        store.search(
            &motion.area(),
            store.filter_for(slot, def.minded()),
            #[inline(always)]
            |found| match found.groups.intersects(def.blocked_by) {
                true => are_boxes &= self.add(&found),
                false => may_cross |= motion.may_cross(&found.shape),
            },
        );
        (are_boxes && self.count <= InList::MOST).then_some(may_cross)
    }

    /// Returns whether it is a plain box.
    #[inline(always)]
    fn add(&mut self, &Candidate { key, shape, role, .. }: &Candidate) -> bool {
        let (Bounds { min, max }, index) =
            (shape.bounds.moved(-self.corner), self.count % InList::MOST);
        self.x.set(index, [min.x, max.x]);
        self.y.set(index, [min.y, max.y]);
        (self.keys[index], self.count) = (key, self.count + 1);
        self.has_other_boxes = self.has_other_boxes || !self.store.is_plain_block(key);
        if role == Role::Plank {
            self.planks |= InList::bit(index);
            return shape.is_box() && min.x < max.x && self.store.facing_of(key).is_none();
        }
        shape.is_box() && role != Role::Actor
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl BoxesNear for BoxList<'_> {
    #[inline(always)]
    fn for_move<'a>(
        &'a self,
        _: &Bounds,
        def: &'a MoverDef,
        by: Units,
    ) -> Option<MoveAmongBoxes<'a, impl Extent, impl Extent>> {
        let walls = InList::first_bits(self.count) & !self.planks;
        MoveAmongBoxes::new([walls, self.planks], (&self.x, &self.y), def, by)
    }

    #[inline(always)]
    fn first(&self, mut boxes: BoxSet) -> Option<(Collider, BoxSet)> {
        let (mut first, rank) = (InList::index(boxes), |index| self.store.rank(self.keys[index]));
        loop {
            boxes &= boxes.checked_sub(1)?;
            if boxes == 0 {
                return Some((self.store.collider(self.keys[first]), InList::bit(first)));
            } else if rank(InList::index(boxes)) < rank(first) {
                first = InList::index(boxes);
            }
        }
    }
}
