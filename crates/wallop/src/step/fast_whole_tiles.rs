//! Finds whether a move is among whole solid tiles and planks of one layer alone, and has the mover's fast path
//! for those plan it.

use alloc::vec::Vec;

use super::report::{Contact, Floor, Moved};
use super::triggers::{MoveArea, may_cross_tiles_or_sensers};
use crate::geometry::{Surface, View};
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Units, Vec2};
use crate::mover::{Clamped, Footsteps, MoverDef, Touching, move_among_whole_tiles};
use crate::spatial::Bitboard;
use crate::store::{Board, Collider, ColliderKey, NearSlots, Store, TileLayer, first_cell};

const UP: Vec2 = Vec2::new(0.0, -1.0);

/// A move that the fast path has planned. It stays within the box round its two ends.
pub(super) struct ShortMove {
    pub(super) start: Units,
    pub(super) moved: Moved,
    /// Otherwise its path is not known.
    #[cfg_attr(not(feature = "rayon"), expect(dead_code, reason = "only a draft asks"))]
    pub(super) is_straight: bool,
    /// Whether it may enter or leave a trigger, or be sensed to. Then it is straight.
    pub(super) may_cross: bool,
}

impl ShortMove {
    /// It declines with `None`, also what is in error, and then leaves `contacts` as they are.
    ///
    /// If it is known that the world `HAS_ONE_LAYER` at most, it needs no loop, and keeps more in registers.
    #[inline(always)]
    pub(super) fn plan<const HAS_ONE_LAYER: bool>(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Option<Self> {
        #[cfg(test)]
        if crate::fast_paths::FastPath::WholeTiles.is_off() {
            return None;
        }
        let ((body, def), slot) = (store.actor(actor).ok()?, actor.0.slot);
        if !body.enabled
            || store.may_block_actors(body.groups)
            || !def.blocked_by.contains(Groups::SOLID)
        {
            return None;
        }
        let (start, minded) = (body.bounds(), def.blocked_by | def.senses);
        let area = start.swept(by).padded(1);
        if !area.lies_in_range() {
            return None;
        }
        let (found, others) = match HAS_ONE_LAYER {
            true => store.only_board_in(&area, minded),
            false => store.board_in(&area, minded)?,
        };
        if others.intersects(def.blocked_by) {
            return None;
        }
        let tiles = found.map(|(slot, layer, board)| Tiles { store, slot, layer, board });
        let (Clamped { travel, blocked, touching: sides, floor }, footsteps) = match &tiles {
            Some(tiles) => tiles.clamp(&start, def, by)?,
            None => (Clamped { travel: by, ..Clamped::default() }, None),
        };
        let touching = Touching { sides, view: def.view, down: def.down };
        let floor = match &tiles {
            Some(tiles) if touching.floor() => tiles.first(floor),
            _ => None,
        };

        let mut may_cross = false;
        if store.may_have_bodies(minded) {
            let mut room = NearSlots::default();
            let near = store.list_bodies(&area, minded, &mut room)?;
            may_cross = !near.is_empty() && may_cross_bodies(store, slot, near, travel)?;
        }
        if ((others | Groups::PLANK).intersects(def.senses) | store.may_be_sensed(slot))
            && !may_cross
        {
            let passage = MoveArea::of(body, [start.min, start.min + travel]);
            may_cross = may_cross_tiles_or_sensers(store, slot, &passage);
        }
        let is_straight = (travel == by) | (travel.x == 0) | (travel.y == 0);
        if may_cross && !is_straight {
            return None;
        }

        if let Some(contacts) = contacts {
            let meets_nothing = blocked.is_empty() && (by.y != 0 || def.view == View::Top);
            match tiles.zip(footsteps) {
                _ if meets_nothing || by == Units::ZERO => contacts.clear(),
                Some((tiles, footsteps)) => tiles.list_floors(&start, footsteps, contacts),
                None => return None,
            }
        }
        #[cfg(test)]
        crate::fast_paths::FastPath::WholeTiles.note();
        let moved = Moved {
            bounds: start.moved(travel),
            touching,
            blocked,
            floor: floor.map(|collider| Floor { collider, normal: UP }),
            slant: None,
            stuck: false,
            at_ledge: false,
            jammed_in: None,
        };
        Some(Self { start: start.min, moved, is_straight, may_cross })
    }
}

/// Whether the actor in `slot` may enter or leave one of the bodies that are `near`. It declines if one blocks it.
#[inline(never)]
fn may_cross_bodies(store: &Store, slot: u32, near: &[u32], travel: Units) -> Option<bool> {
    let (actor, mut may_cross) = (&store[slot], false);
    let (def, from) = (store.def(actor)?, actor.bounds().min);
    let passage = MoveArea::of(actor, [from, from + travel]);
    for &other in near.iter().filter(|&&other| !store.pass_each_other(slot, other)) {
        let found = store.candidate(other);
        if found.groups.intersects(def.blocked_by) {
            return None;
        }
        may_cross |= passage.may_cross(&found.shape);
    }
    Some(may_cross)
}

/// The whole tiles near a move.
struct Tiles<'a> {
    store: &'a Store,
    slot: u32,
    layer: &'a TileLayer,
    board: Board<'a>,
}

impl Tiles<'_> {
    #[inline(always)]
    fn clamp(
        &self,
        start: &Bounds,
        def: &MoverDef,
        by: Units,
    ) -> Option<(Clamped, Option<Footsteps>)> {
        let Self { layer, board, .. } = self;
        // To a circle a straight wall is as it is to its box, but for the floor tile that is named.
        let is_as_a_box = !def.is_round || (def.view == View::Top && board.has_only_walls());
        if !is_as_a_box || def.down != Direction::Down {
            return None;
        }
        let on_board = start.moved(-layer.corner_of(first_cell(board.first, 1)));
        move_among_whole_tiles([board.blocks, board.planks], &layer.axes, &on_board, def, by)
    }

    #[inline(always)]
    fn first(&self, squares: Bitboard) -> Option<Collider> {
        let (cell, tile) = self.board.first_tile(self.layer, squares)?;
        Some(self.store.collider(ColliderKey::Tile { layer: self.slot, cell, tile, part: 0 }))
    }

    /// Replaces `contacts` with those of a run from `start`.
    #[inline(always)]
    fn list_floors(&self, start: &Bounds, footsteps: Footsteps, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let mut listed = 0;
        for (way, squares) in footsteps {
            let (bounds, mut new) = (start.moved(Units::new(way, 0)), squares & !listed);
            listed |= squares;
            while new != 0 {
                let (side, surface) = (Direction::Down, Some(Surface::Floor));
                let contact = |collider| Contact { collider, side, surface, normal: UP, bounds };
                contacts.extend(self.first(new).map(contact));
                new &= new - 1;
            }
        }
    }
}
