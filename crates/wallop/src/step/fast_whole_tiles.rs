//! Finds whether a move is among whole solid tiles and planks of one layer alone, and has the mover's fast path
//! for those plan it.

use alloc::vec::Vec;

use super::report::{Contact, Floor, Moved};
use super::triggers::{MoveArea, may_cross_tiles_or_sensers};
use crate::geometry::{Surface, View};
use crate::groups::{Groups, Role};
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Units, Vec2};
use crate::mover::{Clamped, MoveOnBoard, MoverDef, Touch, Touching};
use crate::spatial::Bitboard;
use crate::store::{
    Board, Collider, ColliderKey, NearSlots, NeighbourList, Store, StoredBody, TileLayer,
    first_cell,
};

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

/// Why the fast path has no plan.
#[derive(Clone, Copy)]
pub(super) enum Declined {
    /// It may have one once the actor has a neighbour list for the move.
    ForNow,
    /// There is more to the move, or it is in error.
    ForGood,
}

impl ShortMove {
    /// Where it declines, it leaves `contacts` as they are.
    ///
    /// If it is known that the world `HAS_ONE_LAYER` at most, it needs no loop, and keeps more in registers.
    /// Still more if it is known that the world has no [neighbours](Store::may_have_neighbours).
    #[inline(always)]
    pub(super) fn plan<const HAS_ONE_LAYER: bool, const MAY_HAVE_NEIGHBOURS: bool>(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Result<Self, Declined> {
        let ((body, def), slot) = (store.actor(actor).or(Err(Declined::ForGood))?, actor.0.slot);
        let (area, mut list, mut may_cross) = (body.bounds().swept(by).padded(1), None, false);
        if MAY_HAVE_NEIGHBOURS && store.may_have_neighbours() {
            let near = store.neighbours(slot, &area, def.minded()).ok_or(Declined::ForNow)?;
            may_cross =
                may_cross_bodies(store, (slot, def), near, &area, by).ok_or(Declined::ForGood)?;
            list = Some(near);
        }
        Self::among_tiles::<HAS_ONE_LAYER>(
            store,
            (slot, body, def),
            by,
            (list, may_cross),
            contacts,
        )
        .ok_or(Declined::ForGood)
    }

    /// The same for any world.
    #[inline(always)]
    pub(super) fn plan_anywhere(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Result<Self, Declined> {
        if store.layers().slot_count() > 1 || store.may_have_neighbours() {
            Self::plan::<false, true>(store, actor, by, contacts)
        } else {
            Self::plan::<true, false>(store, actor, by, contacts)
        }
    }

    /// For a move that no body blocks.
    #[inline(always)]
    fn among_tiles<const HAS_ONE_LAYER: bool>(
        store: &Store,
        (slot, body, def): (u32, &StoredBody, &MoverDef),
        by: Units,
        (list, mut may_cross): (Option<&NeighbourList>, bool),
        contacts: Option<&mut Vec<Contact>>,
    ) -> Option<Self> {
        #[cfg(test)]
        if crate::fast_paths::FastPath::WholeTiles.is_off() {
            return None;
        }
        if !body.enabled
            || store.may_block_actors(body.groups)
            || !def.blocked_by.contains(Groups::SOLID)
        {
            return None;
        }
        let (start, minded) = (body.bounds(), def.minded());
        let area = start.swept(by).padded(1);
        if !area.lies_in_range() {
            return None;
        }
        let (found, others) = match HAS_ONE_LAYER {
            true => store.only_board_in(&area, minded),
            false => store.board_in(&area, minded, list)?,
        };
        if others.intersects(def.blocked_by) {
            return None;
        }
        let tiles = found.map(|(slot, layer, board)| Tiles { store, slot, layer, board });
        let (Clamped { travel, blocked, touching: sides, floor }, touches) = match &tiles {
            Some(tiles) => {
                let board = tiles.for_move(&start, def, by)?;
                let clamped = board.clamp()?;
                (clamped, if contacts.is_some() { board.touches(&clamped) } else { None })
            }
            None => (Clamped { travel: by, ..Clamped::default() }, None),
        };
        let touching = Touching { sides, view: def.view, down: def.down };
        let floor = match &tiles {
            Some(tiles) if touching.floor() => tiles.first(floor),
            _ => None,
        };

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
            if meets_nothing || by == Units::ZERO {
                contacts.clear();
            } else {
                tiles?.list_contacts(&start, touches?, contacts);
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

/// Whether the actor in `slot` may enter or leave a body in `area`. It declines if one may block it.
#[inline(always)]
fn may_cross_bodies(
    store: &Store,
    (slot, def): (u32, &MoverDef),
    list: &NeighbourList,
    area: &Bounds,
    by: Units,
) -> Option<bool> {
    let minds_actors = store.grid().groups_of_actors().intersects(def.minded());
    let Some(listed) = store.listed_bodies(list, area, def.minded()).filter(|_| !minds_actors)
    else {
        return may_cross_found_bodies(store, (slot, def), by);
    };
    let mut may_cross = false;
    for other in listed {
        let body = &store[other];
        if body.role == Role::Trigger
            || !body.groups.intersects(def.blocked_by)
            || list.may_have_obstacle_in(area)
        {
            may_cross |= may_cross_body(store, (slot, def), other, by)?;
        }
    }
    Some(may_cross)
}

/// The same, where a neighbour list does not have them all.
#[inline(never)]
fn may_cross_found_bodies(store: &Store, (slot, def): (u32, &MoverDef), by: Units) -> Option<bool> {
    let (area, mut room) = (store[slot].bounds().swept(by).padded(1), NearSlots::default());
    let near = store.list_bodies(&area, def.minded(), Some(store.id(slot)), &mut room)?;
    near.iter()
        .try_fold(false, |any, &other| Some(any | may_cross_body(store, (slot, def), other, by)?))
}

#[inline(always)]
fn may_cross_body(
    store: &Store,
    (slot, def): (u32, &MoverDef),
    other: u32,
    by: Units,
) -> Option<bool> {
    if store[other].groups.intersects(def.blocked_by) {
        return store.pass_each_other(slot, other).then_some(false);
    }
    let (actor, from) = (&store[slot], store[slot].bounds().min);
    Some(MoveArea::of(actor, [from, from + by]).may_cross(&store.candidate(other).shape))
}

/// The whole tiles near a move.
struct Tiles<'a> {
    store: &'a Store,
    slot: u32,
    layer: &'a TileLayer,
    board: Board<'a>,
}

impl<'a> Tiles<'a> {
    #[inline(always)]
    fn for_move(&self, start: &Bounds, def: &'a MoverDef, by: Units) -> Option<MoveOnBoard<'a>> {
        let Self { layer, board, .. } = *self;
        // To a circle a straight wall is as it is to its box, but for the floor tile that is named.
        let is_as_a_box = !def.is_round || (def.view == View::Top && board.has_only_walls());
        if !is_as_a_box || def.down != Direction::Down {
            return None;
        }
        let on_board = start.moved(-layer.corner_of(first_cell(board.first, 1)));
        MoveOnBoard::new([board.blocks, board.planks], &layer.axes, &on_board, def, by)
    }

    #[inline(always)]
    fn first(&self, squares: Bitboard) -> Option<Collider> {
        let (cell, tile) = self.board.first_tile(self.layer, squares)?;
        Some(self.store.collider(ColliderKey::Tile { layer: self.slot, cell, tile, part: 0 }))
    }

    /// Replaces `contacts` with those of a move from `start`.
    #[inline(always)]
    fn list_contacts(&self, start: &Bounds, touches: [Touch; 4], contacts: &mut Vec<Contact>) {
        contacts.clear();
        let mut listed = 0;
        for Touch { way, side, squares } in touches {
            let (bounds, mut new) = (start.moved(way), squares & !listed);
            listed |= squares;
            while new != 0 {
                let (surface, normal) = match side {
                    Direction::Down => (Some(Surface::Floor), UP),
                    _ => (Some(Surface::Wall), side.opposite().into()),
                };
                if let Some(collider) = self.first(new) {
                    contacts.push(Contact { collider, side, surface, normal, bounds });
                }
                new &= new - 1;
            }
        }
    }
}
