//! A fast path for the commonest move: a short one, among whole solid tiles and one-way platforms of one layer.
//!
//! Each axis is clamped by itself. That is what the general mover does too, provided that the box
//! round the whole way is free and that each face that blocks is touched all along it. Where either
//! is in doubt the fast path declines. A test holds the two to the same bits.

use super::definition::MoverDef;
use super::obstacle_cache::STRETCH;
use crate::geometry::View;
use crate::groups::Groups;
use crate::math::{Bounds, Direction, Directions, Fraction, Units};
use crate::spatial::{Bitboard, BoardLines, COLUMNS, GridAxis, ROWS, SQUARES};

/// A move that the fast path has worked out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clamped {
    pub(crate) travel: Units,
    pub(crate) blocked: Directions,
    pub(crate) touching: Directions,
    /// The squares that it ends on.
    pub(crate) floor: Bitboard,
}

/// Squares that a move touches on one side, when it has come so far.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) way: Units,
    pub(crate) side: Direction,
    pub(crate) squares: Bitboard,
}

/// A move, and a board that holds all of it and a unit more.
#[derive(Clone, Copy)]
pub(crate) struct MoveOnBoard<'a> {
    walls: Bitboard,
    planks: Bitboard,
    /// The walls, and the one-way platforms that are as those to this move.
    blocks: Bitboard,
    x: Extent<'a, true>,
    y: Extent<'a, false>,
    def: &'a MoverDef,
    by: Units,
}

impl<'a> MoveOnBoard<'a> {
    /// `start` is measured from the corner of the board.
    #[inline(always)]
    pub(crate) fn new(
        [walls, planks]: [Bitboard; 2],
        [x_axis, y_axis]: &'a [GridAxis; 2],
        start: &Bounds,
        def: &'a MoverDef,
        by: Units,
    ) -> Option<Self> {
        let x = Extent { axis: x_axis, low: start.min.x, high: start.max.x };
        let y = Extent { axis: y_axis, low: start.min.y, high: start.max.y };
        let blocks =
            if planks == 0 { walls } else { walls | floors_among([walls, planks], y, def, by)? };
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
        let row = blocks & y.squares(dy, dy + 1) & !y.squares(dy, dy);
        let floor = |way: i64| Touch {
            way: Units::new(way, dy),
            side: Direction::Down,
            squares: row & x.squares(way, way),
        };
        let wall = Touch {
            way: travel,
            side: Direction::horizontal(ahead),
            squares: if dx == by.x {
                0
            } else {
                walls & y.swept(0) & x.squares(dx + ahead, dx + ahead)
            },
        };
        let [first, last] = [floor(landing), floor(dx)];
        let second = floor(landing + (dx - landing).signum());
        (first.squares & last.squares != 0).then_some([first, second, last, wall])
    }
}

/// The actor along one axis of a board, in units from the board's edge.
#[derive(Clone, Copy)]
struct Extent<'a, const IS_X: bool> {
    axis: &'a GridAxis,
    low: i64,
    high: i64,
}

impl<const IS_X: bool> Extent<'_, IS_X> {
    const LINES: &'static BoardLines = if IS_X { &COLUMNS } else { &ROWS };

    /// The whole columns, or rows, that it overlaps with its ends moved by this much.
    #[inline(always)]
    fn squares(self, low: i64, high: i64) -> Bitboard {
        let line = |offset| self.axis.nearby_cell_of(offset);
        Self::LINES.from(line(self.low + low)) & Self::LINES.up_to(line(self.high + high - 1))
    }

    #[inline(always)]
    fn swept(self, by: i64) -> Bitboard {
        self.squares(by.min(0), by.max(0))
    }

    /// As much of `by` as stops short of `blocks`, which are all in its way.
    #[inline(always)]
    fn clamp(self, by: i64, blocks: Bitboard) -> i64 {
        if blocks == 0 {
            return by;
        }
        let in_one_row =
            || blocks.to_le_bytes().into_iter().fold(0, |all, row| all | u64::from(row));
        let (lines, bits_per_line) =
            (if IS_X { in_one_row() } else { blocks }, Self::LINES.bits_apart);
        if by < 0 {
            (i64::from(lines.ilog2()) / bits_per_line + 1) * self.axis.cell - self.low
        } else {
            i64::from(lines.trailing_zeros()) / bits_per_line * self.axis.cell - self.high
        }
    }
}

/// The one-way platforms that are as blocks to this move: those at or below the feet, unless it rises.
#[inline(always)]
fn floors_among(
    [walls, planks]: [Bitboard; 2],
    y: Extent<false>,
    def: &MoverDef,
    by: Units,
) -> Option<Bitboard> {
    if def.view == View::Top || !def.blocked_by.contains(Groups::PLANK) {
        return Some(0);
    }
    let line_at_or_below = |feet: i64| y.axis.nearby_cell_of(feet - 1) + 1;
    if by.y >= 0 {
        return (i64::from(def.step) < y.axis.cell)
            .then(|| planks & ROWS.from(line_at_or_below(y.high)));
    }
    // A rise can end on one only with its feet on a line, or where a ceiling cuts it short.
    let (feet, overhead) = (y.high + by.y, walls & ROWS.up_to(y.axis.nearby_cell_of(y.low)));
    (line_at_or_below(feet) * y.axis.cell != feet && overhead == 0).then_some(0)
}

/// Half of all moves: along a floor, with nothing else near.
#[inline(always)]
fn run_on_open_floor(
    blocks: Bitboard,
    x: Extent<true>,
    y: Extent<false>,
    by: Units,
) -> Option<Clamped> {
    let row = y.axis.nearby_cell_of(y.high);
    let is_open = blocks & ROWS.from(row) == blocks;
    let under = |way: i64| blocks & ROWS.up_to(row) & x.squares(way, way);
    let (first_floor, floor) = (under(0), under(by.x));
    let is_on_it = (row * y.axis.cell == y.high) & (by.y >= 0) & (floor & first_floor != 0);
    let mut clamped = Clamped { travel: Units::new(by.x, 0), floor, ..Clamped::default() };
    clamped.touching.insert_if(Direction::Down, true);
    clamped.blocked.insert_if(Direction::Down, by.y > 0);
    (is_open & is_on_it).then_some(clamped)
}

#[inline(never)]
fn clamp(
    [blocks, walls]: [Bitboard; 2],
    x: Extent<true>,
    y: Extent<false>,
    def: &MoverDef,
    by: Units,
) -> Option<Clamped> {
    let beside = blocks & x.swept(by.x) & y.swept(0);
    let over_or_under = blocks & x.swept(0) & y.swept(by.y);
    let may_step = i64::from(def.step) >= y.axis.cell;
    let may_nudge = (def.nudge > 0) & (by.y < 0) && may_pass_ceiling(over_or_under, x, def, by);
    if (beside & over_or_under != 0) | may_step | may_nudge {
        return None;
    }
    let travel = Units::new(x.clamp(by.x, beside), y.clamp(by.y, over_or_under));
    let is_free = blocks & x.swept(travel.x) & y.swept(travel.y) == 0;

    let Units { x: dx, y: dy } = travel;
    let (in_rows, in_columns) = (walls & y.squares(dy, dy), blocks & x.squares(dx, dx));
    let (left, right) = (in_rows & x.squares(dx - 1, dx), in_rows & x.squares(dx, dx + 1));
    let (up, down) = (in_columns & y.squares(dy - 1, dy), in_columns & y.squares(dy, dy + 1));
    let wall_lasts = (beside == 0) | (beside & (left | right) != 0);
    let floor_lasts = (over_or_under == 0) | (over_or_under & (up | down) != 0);
    // Past an edge a level move may step onto something that lies outside the area looked at.
    let brushed = blocks & x.swept(dx) & y.squares(0, 1);
    let may_pass_edge = (by.y == 0) & (brushed != 0) & (down & x.swept(0) == 0);

    let mut clamped = Clamped { travel, floor: down, ..Clamped::default() };
    clamped.blocked.insert_if(Direction::horizontal(by.x), beside != 0);
    clamped.blocked.insert_if(Direction::vertical(by.y), over_or_under != 0);
    for (side, touched) in Direction::ALL.into_iter().zip([up, left, right, down]) {
        clamped.touching.insert_if(side, touched != 0);
    }
    (is_free & wall_lasts & floor_lasts & !may_pass_edge).then_some(clamped)
}

/// Whether corner correction may get it past the lowest row of `overhead`. It cannot shift it out from under a
/// square that is over its middle.
#[inline]
fn may_pass_ceiling(overhead: Bitboard, x: Extent<true>, def: &MoverDef, by: Units) -> bool {
    let (nudge, Some(last)) = (i64::from(def.nudge), overhead.checked_ilog2()) else {
        return false;
    };
    // It is never shifted against its way.
    let right = if by.x >= 0 { by.x + nudge } else { 0 };
    let left = if by.x <= 0 { by.x - nudge } else { 0 };
    right - left >= x.high - x.low
        || overhead & ROWS.from(i64::from(last) / SQUARES) & x.squares(right, left) == 0
}
