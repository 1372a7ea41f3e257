//! Finds whether a move is among whole solid tiles and planks of one layer alone, so that the mover's fast path
//! for those can take it.

use super::report::{Floor, Moved};
use crate::geometry::View;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Units, Vec2};
use crate::mover::{Clamped, MoverDef, Touching, move_among_whole_tiles};
use crate::store::{Board, ColliderKey, Store, first_cell};

pub(super) struct WholeTilesPlan {
    pub(super) clamped: Clamped,
    layer: u32,
    /// The cell of the board's first square.
    first_cell: Units,
    /// Whether anything that the actor senses may be near its way.
    pub(super) nears_trigger: bool,
}

impl WholeTilesPlan {
    /// It declines with `None`.
    #[inline(always)]
    pub(super) fn new(
        store: &Store,
        actor: BodyId,
        start: &Bounds,
        def: &MoverDef,
        by: Units,
    ) -> Option<Self> {
        let area = start.swept(by).padded(1).within_range("by").ok()?;
        let minded = def.blocked_by | def.senses;
        let bodies = store.groups_of_bodies_in(&area, actor.0.slot, minded);
        if !def.blocked_by.contains(Groups::SOLID) || bodies.intersects(def.blocked_by) {
            return None;
        }
        let (found, tiles) = store.board_in(&area, minded)?;
        if tiles.intersects(def.blocked_by) {
            return None;
        }
        let nears_trigger = (bodies | tiles | Groups::PLANK).intersects(def.senses);
        let Some((slot, layer, board @ Board { first, blocks, planks, .. })) = found else {
            let clamped = Clamped { travel: by, ..Clamped::default() };
            return Some(Self { clamped, layer: 0, first_cell: Units::ZERO, nears_trigger });
        };
        // To a circle a straight wall is as it is to its box, but for the floor tile that is named.
        let is_as_a_box = !def.is_round || (def.view == View::Top && board.has_only_walls());
        if !is_as_a_box || def.down != Direction::Down {
            return None;
        }
        let on_board = start.moved(-layer.corner_of(first_cell(first, 1)));
        let clamped = move_among_whole_tiles([blocks, planks], &layer.axes, &on_board, def, by)?;
        Some(Self { clamped, layer: slot, first_cell: first, nears_trigger })
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        store: &Store,
        bounds: Bounds,
        (view, down): (View, Direction),
    ) -> Moved {
        let Self { clamped: Clamped { blocked, touching: sides, floor, .. }, layer, .. } = *self;
        let touching = Touching { sides, view, down };
        let mut moved = Moved {
            bounds,
            touching,
            blocked,
            floor: None,
            slant: None,
            stuck: false,
            at_ledge: false,
            jammed_in: None,
        };
        if touching.floor()
            && let cell = first_cell(self.first_cell, floor)
            && let Some(tile) = store.layers()[layer].tiles.tile(cell)
        {
            let collider = store.collider(ColliderKey::Tile { layer, cell, tile, part: 0 });
            moved.floor = Some(Floor { collider, normal: Vec2::new(0.0, -1.0) });
        }
        moved
    }
}
