//! Finds whether a move is among upright boxes alone, and has the mover's fast path for those plan it.

mod bodies;
mod boxes;

use alloc::vec::Vec;

use bodies::BodiesNear;
use boxes::{BoxList, BoxesNear, WholeTiles};

use super::report::{Contact, Floor, Moved};
use super::triggers::{MoveArea, may_cross_tiles_or_sensers};
use crate::geometry::{ShapeView, Surface, View};
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Units, Vec2};
use crate::mover::{Clamped, MoverDef, Touch, Touching};
use crate::store::{Store, StoredBody};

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

/// Why a move has no plan among whole tiles.
#[derive(Clone, Copy)]
pub(super) enum Declined {
    /// It may have one once the actor has a neighbour list for the move.
    NoNeighbourList,
    /// It may have one [among those](ShortMove::among_boxes).
    OtherBoxes,
    /// There is more to the move, or it is in error.
    ForGood,
}

#[derive(Clone, Copy)]
struct TriggersNear {
    /// One that has been looked at.
    may_cross: bool,
    /// One that has not.
    may_sense_tile: bool,
}

#[derive(Clone, Copy)]
struct ShortMotion<'a> {
    store: &'a Store,
    slot: u32,
    body: &'a StoredBody,
    def: &'a MoverDef,
    by: Units,
}

impl ShortMove {
    /// Where it declines, it leaves `contacts` as they are.
    ///
    /// If it is known that the world `HAS_ONE_LAYER` at most, it needs no loop, and keeps more in registers.
    /// Still more if it is known that the world has no [neighbours](Store::may_have_neighbours).
    #[inline(always)]
    pub(super) fn among_whole_tiles<const HAS_ONE_LAYER: bool, const MAY_HAVE_NEIGHBOURS: bool>(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Result<Self, Declined> {
        use Declined::{ForGood, NoNeighbourList, OtherBoxes};

        let ((body, def), slot) = (store.actor(actor).or(Err(ForGood))?, actor.0.slot);
        let (motion, minded) = (ShortMotion { store, slot, body, def, by }, def.minded());
        let (area, mut list, mut bodies) = (motion.area(), None, BodiesNear::NONE);
        if MAY_HAVE_NEIGHBOURS && store.may_have_neighbours() {
            let near = store.neighbours(slot, &area, minded).ok_or(NoNeighbourList)?;
            (bodies, list) = (BodiesNear::of(&motion, near, &area).ok_or(ForGood)?, Some(near));
        }
        if !motion.is_usual(&area) || !def.blocked_by.contains(Groups::SOLID) {
            return Err(ForGood);
        }
        let (board, others) = match HAS_ONE_LAYER {
            true => store.only_board_in(&area, minded),
            false => store.board_in(&area, minded, list).ok_or(ForGood)?,
        };
        let may_sense_tile = (others.all | Groups::PLANK).intersects(def.senses);
        let triggers = TriggersNear { may_cross: bodies.may_cross, may_sense_tile };
        if bodies.has_blocker | others.all.intersects(def.blocked_by) {
            let are_boxes = !others.not_boxes.intersects(def.blocked_by);
            return Err(if are_boxes { OtherBoxes } else { ForGood });
        }
        let tiles = board.map(|(slot, layer, board)| WholeTiles { store, slot, layer, board });
        motion.plan(tiles.as_ref(), triggers, contacts).ok_or(ForGood)
    }

    /// Any boxes will do, but each costs a look. It also tells whether any was more than a whole tile.
    #[inline(always)]
    pub(super) fn among_boxes(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Option<(Self, bool)> {
        let (body, def) = store.actor(actor).ok()?;
        let motion = ShortMotion { store, slot: actor.0.slot, body, def, by };
        motion.is_usual(&motion.area()).then_some(())?;
        let mut list = BoxList::new(store, body.bounds());
        let triggers = TriggersNear { may_cross: list.gather(&motion)?, may_sense_tile: false };
        let plan = motion.plan(Some(&list).filter(|it| !it.is_empty()), triggers, contacts)?;
        Some((plan, list.has_other_boxes))
    }

    /// One or the other, in any world.
    #[inline(always)]
    pub(super) fn with_contacts(
        store: &Store,
        actor: BodyId,
        by: Units,
        contacts: &mut Vec<Contact>,
    ) -> Option<Self> {
        let listed = Some(&mut *contacts);
        let plan = match store.layers().slot_count() > 1 || store.may_have_neighbours() {
            true => Self::among_whole_tiles::<false, true>(store, actor, by, listed),
            false => Self::among_whole_tiles::<true, false>(store, actor, by, listed),
        };
        match plan {
            Err(Declined::OtherBoxes) => {
                Some(Self::among_boxes(store, actor, by, Some(contacts))?.0)
            }
            plan => plan.ok(),
        }
    }
}

impl ShortMotion<'_> {
    /// All that has a say in it.
    #[inline(always)]
    fn area(&self) -> Bounds {
        self.body.bounds().swept(self.by).padded(1)
    }

    /// Whether its `area` is in range, and it concerns no other actor.
    #[inline(always)]
    fn is_usual(&self, area: &Bounds) -> bool {
        #[cfg(test)]
        if crate::fast_paths::FastPath::Boxes.is_off() {
            return false;
        }
        self.body.enabled && !self.store.may_block_actors(self.body.groups) && area.lies_in_range()
    }

    /// Whether it may enter or leave a trigger of this shape, however much of its way it goes.
    #[inline(always)]
    fn may_cross(&self, trigger: &ShapeView) -> bool {
        let from = self.body.bounds().min;
        MoveArea::of(self.body, [from, from + self.by]).may_cross(trigger)
    }

    /// Nothing but `boxes` may block it.
    #[inline(always)]
    fn plan(
        &self,
        boxes: Option<&impl BoxesNear>,
        triggers: TriggersNear,
        contacts: Option<&mut Vec<Contact>>,
    ) -> Option<ShortMove> {
        let (Self { store, slot, body, def, by }, start) = (*self, self.body.bounds());
        let (Clamped { travel, blocked, touching: sides, floor }, touches) = match boxes {
            Some(_) if def.down != Direction::Down => return None,
            Some(boxes) => {
                let among_them = boxes.for_move(&start, def, by)?;
                let clamped = among_them.clamp()?;
                (clamped, if contacts.is_some() { among_them.touches(&clamped) } else { None })
            }
            None => (Clamped { travel: by, ..Clamped::default() }, None),
        };
        let touching = Touching { sides, view: def.view, down: def.down };
        let floor = match boxes {
            Some(boxes) if touching.floor() => boxes.first(floor),
            _ => None,
        };

        let mut may_cross = triggers.may_cross;
        if (triggers.may_sense_tile | store.may_be_sensed(slot)) && !may_cross {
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
                list_touched(boxes?, &start, touches?, contacts);
            }
        }
        #[cfg(test)]
        crate::fast_paths::FastPath::Boxes.note();
        let moved = Moved {
            bounds: start.moved(travel),
            touching,
            blocked,
            floor: floor.map(|(collider, _)| Floor { collider, normal: UP }),
            slant: None,
            stuck: false,
            at_ledge: false,
            jammed_in: None,
        };
        Some(ShortMove { start: start.min, moved, is_straight, may_cross })
    }
}

/// Replaces `contacts` with those of a move from `start`.
#[inline(always)]
fn list_touched(
    near: &impl BoxesNear,
    start: &Bounds,
    touches: [Touch; 4],
    contacts: &mut Vec<Contact>,
) {
    contacts.clear();
    let mut listed = 0;
    for Touch { way, side, boxes } in touches {
        while boxes & !listed != 0
            && let Some((collider, bit)) = near.first(boxes & !listed)
        {
            let (surface, normal) = match side {
                Direction::Down => (Some(Surface::Floor), UP),
                _ => (Some(Surface::Wall), side.opposite().into()),
            };
            contacts.push(Contact { collider, side, surface, normal, bounds: start.moved(way) });
            listed |= bit;
        }
    }
}
