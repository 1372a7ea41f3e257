//! A fast path for the commonest move: a short one, among upright boxes that are solid or one-way.
//!
//! Each axis is clamped by itself. That is what the general mover does too, provided that the box
//! round the whole way is free and that each face that blocks is touched all along it. Where either
//! is in doubt the fast path declines. A test holds the two to the same bits.
//!
//! Each box is a bit, so a test of them all is a few operations on one word.

mod extent;

pub(crate) use extent::{Extent, InList, OnBoard};

use super::definition::MoverDef;
use super::obstacle_cache::STRETCH;
use crate::geometry::View;
use crate::math::{Direction, Directions, Fraction, Units};

/// Some of the boxes near a move, a bit for each.
pub(crate) type BoxSet = u64;

/// A move that the fast path has worked out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clamped {
    pub(crate) travel: Units,
    pub(crate) blocked: Directions,
    pub(crate) touching: Directions,
    /// What it ends on.
    pub(crate) floor: BoxSet,
}

/// Boxes that a move touches on one side, when it has come so far.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) way: Units,
    pub(crate) side: Direction,
    pub(crate) boxes: BoxSet,
}

/// A move, and the boxes that are within a unit of its way.
#[derive(Clone, Copy)]
pub(crate) struct MoveAmongBoxes<'a, X, Y> {
    walls: BoxSet,
    planks: BoxSet,
    /// The walls, and the one-way platforms that are as those to this move.
    blocks: BoxSet,
    x: X,
    y: Y,
    def: &'a MoverDef,
    by: Units,
}

impl<'a, X: Extent, Y: Extent> MoveAmongBoxes<'a, X, Y> {
    #[inline(always)]
    pub(crate) fn new(
        [walls, planks]: [BoxSet; 2],
        (x, y): (X, Y),
        def: &'a MoverDef,
        by: Units,
    ) -> Option<Self> {
        let blocks = match planks == 0 || def.view == View::Top {
            true => walls,
            false => walls | floors_among([walls, planks], y, by)?,
        };
        Some(Self { walls, planks, blocks, x, y, def, by })
    }

    #[inline(always)]
    pub(crate) fn clamp(&self) -> Option<Clamped> {
        let Self { walls, blocks, x, y, def, by, .. } = *self;
        let clamped = match run_on_open_floor(blocks, x, y, by) {
            Some(run) => run,
            None => clamp([blocks, walls], x, y, def, by)?,
        };
        let may_ease = def.ease > 0 && def.view == View::Top && !clamped.blocked.is_empty();
        (!may_ease).then_some(clamped)
    }

    /// What the general mover would list of a move that lands on a floor, or runs along one and perhaps into a
    /// wall: the floor where it first stands, one unit on and at its end, and then the wall.
    #[inline(always)]
    pub(crate) fn touches(&self, clamped: &Clamped) -> Option<[Touch; 4]> {
        let Self { walls, planks, blocks, x, y, def, by } = *self;
        let (travel @ Units { x: dx, y: dy }, ahead) = (clamped.travel, by.x.signum());
        // A stride also ends at the side of a one-way platform that the actor goes through.
        let is_one_stride = by.reach() <= STRETCH && planks & !blocks == 0;
        let is_on_floor = def.view == View::Side && by.y >= 0 && clamped.floor != 0;
        if !is_on_floor || !is_one_stride || (dx != by.x && dy != 0) {
            return None;
        }
        let landing =
            if dy == 0 { 0 } else { by.x - Fraction::new(by.y - dy, by.y).round_of(by.x) };
        let row = blocks & y.beginning_at_end(dy);
        let floor = |way: i64| Touch {
            way: Units::new(way, dy),
            side: Direction::Down,
            boxes: row & x.overlapped(way, way),
        };
        let wall = Touch {
            way: travel,
            side: Direction::horizontal(ahead),
            boxes: if dx == by.x {
                0
            } else {
                walls & y.swept(0) & x.overlapped(dx + ahead.min(0), dx + ahead.max(0))
            },
        };
        let [first, last] = [floor(landing), floor(dx)];
        let second = floor(landing + (dx - landing).signum());
        (first.boxes & last.boxes != 0).then_some([first, second, last, wall])
    }
}

/// The one-way platforms that are as blocks to this move: those at or below the feet, unless it rises.
#[inline(always)]
fn floors_among([walls, planks]: [BoxSet; 2], y: impl Extent, by: Units) -> Option<BoxSet> {
    if by.y >= 0 {
        return Some(planks & !y.beginning_before(0));
    }
    // A rise can end on one only with its feet on the top, or where a ceiling cuts it short.
    (planks & y.beginning_at_end(by.y) | walls & !y.ending_after(0) == 0).then_some(0)
}

/// Half of all moves: along a floor, with nothing else near.
#[inline(always)]
fn run_on_open_floor(blocks: BoxSet, x: impl Extent, y: impl Extent, by: Units) -> Option<Clamped> {
    let is_open = blocks & y.beginning_before(0) == 0;
    let row = blocks & y.beginning_before(1);
    let (first_floor, floor) = (row & x.overlapped(0, 0), row & x.overlapped(by.x, by.x));
    let is_on_it = (by.y >= 0) & (floor & first_floor != 0);
    let mut clamped = Clamped { travel: Units::new(by.x, 0), floor, ..Clamped::default() };
    clamped.touching.insert_if(Direction::Down, true);
    clamped.blocked.insert_if(Direction::Down, by.y > 0);
    (is_open & is_on_it).then_some(clamped)
}

#[inline(never)]
fn clamp(
    [blocks, walls]: [BoxSet; 2],
    x: impl Extent,
    y: impl Extent,
    def: &MoverDef,
    by: Units,
) -> Option<Clamped> {
    let beside = blocks & x.swept(by.x) & y.swept(0);
    let over_or_under = blocks & x.swept(0) & y.swept(by.y);
    if beside & over_or_under != 0 || (beside != 0 && may_step_onto(beside, y, def)) {
        return None;
    }
    let travel = Units::new(x.clamp(by.x, beside), y.clamp(by.y, over_or_under));
    let is_free = blocks & x.swept(travel.x) & y.swept(travel.y) == 0;

    let Units { x: dx, y: dy } = travel;
    let (in_rows, in_columns) = (walls & y.overlapped(dy, dy), blocks & x.overlapped(dx, dx));
    let (left, right) = (in_rows & x.overlapped(dx - 1, dx), in_rows & x.overlapped(dx, dx + 1));
    let (up, down) = (in_columns & y.overlapped(dy - 1, dy), in_columns & y.overlapped(dy, dy + 1));
    let wall_lasts = (beside == 0) | (beside & (left | right) != 0);
    let floor_lasts = (over_or_under == 0) | (over_or_under & (up | down) != 0);
    // Past an edge a level move may step onto something that lies outside the area looked at.
    let brushed = blocks & x.swept(dx) & y.overlapped(0, 1);
    let may_pass_edge = (by.y == 0) & (brushed != 0) & (down & x.swept(0) == 0);
    // Where it meets a wall, rounding may put it on the floor that it would only just reach.
    let may_land_early = (beside != 0) & (by.y > 0) & (over_or_under == 0) & (down != 0);
    if (over_or_under != 0) & (by.y < 0) && may_be_nudged_past(up, x, def, by) {
        return None;
    }

    let mut clamped = Clamped { travel, floor: down, ..Clamped::default() };
    clamped.blocked.insert_if(Direction::horizontal(by.x), beside != 0);
    clamped.blocked.insert_if(Direction::vertical(by.y), over_or_under != 0);
    for (side, touched) in Direction::ALL.into_iter().zip([up, left, right, down]) {
        clamped.touching.insert_if(side, touched != 0);
    }
    (is_free & wall_lasts & floor_lasts & !may_pass_edge & !may_land_early).then_some(clamped)
}

#[inline(always)]
fn may_step_onto(walls: BoxSet, y: impl Extent, def: &MoverDef) -> bool {
    let step = i64::from(def.step);
    step >= y.size() || walls & !y.beginning_before(-step) != 0
}

/// Corner correction cannot shift it out from under a box that is over its middle.
#[inline(always)]
fn may_be_nudged_past(ceiling: BoxSet, x: impl Extent, def: &MoverDef, by: Units) -> bool {
    // It is never shifted against its way.
    let nudge = i64::from(def.nudge);
    let right = if by.x >= 0 { by.x + nudge } else { 0 };
    let left = if by.x <= 0 { by.x - nudge } else { 0 };
    nudge > 0 && (right - left >= x.size() || ceiling & x.overlapped(right, left) == 0)
}
