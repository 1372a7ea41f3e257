//! A shortcut for the commonest move: a short one, among whole solid tiles of one layer.
//!
//! Each axis is clamped by itself. That is what the general mover does too, provided that the box
//! round the whole way is free and that each face that blocks is touched all along it. Where either
//! is in doubt the shortcut declines. A test holds the two to the same bits.

use crate::grid::Axis;
use crate::settings::Gait;
use crate::tiles::{Board, COLUMNS, Lines, ROWS, Squares, first_cell};
use crate::world::{Scene, Source};
use crate::{
    BodyId, Bounds, Direction, Directions, Floor, Groups, Moved, Touching, Units, Vec2, View,
};

/// A move that the shortcut has worked out.
#[derive(Clone, Copy, Default)]
pub(super) struct Clamped {
    pub(super) travel: Units,
    blocked: Directions,
    touching: Directions,
    layer: u32,
    first_cell: Units,
    floor: Squares,
}

/// The actor along one axis of a board, in units from the board's edge.
#[derive(Clone, Copy)]
struct Extent<'a, const IS_X: bool> {
    axis: &'a Axis,
    low: i64,
    high: i64,
}

impl<const IS_X: bool> Extent<'_, IS_X> {
    const LINES: &'static Lines = if IS_X { &COLUMNS } else { &ROWS };

    /// The whole columns, or rows, that it overlaps with its ends moved by this much.
    #[inline(always)]
    fn squares(self, low: i64, high: i64) -> Squares {
        let line = |offset| self.axis.nearby_cell_of(offset);
        Self::LINES.from(line(self.low + low)) & Self::LINES.up_to(line(self.high + high - 1))
    }

    #[inline(always)]
    fn swept(self, by: i64) -> Squares {
        self.squares(by.min(0), by.max(0))
    }

    /// As much of `by` as stops short of `blocks`, which are all in its way.
    #[inline(always)]
    fn clamp(self, by: i64, blocks: Squares) -> i64 {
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

#[inline(always)]
pub(super) fn move_among_blocks(
    scene: &Scene,
    actor: BodyId,
    start: &Bounds,
    gait: &Gait,
    by: Units,
) -> Option<Clamped> {
    let area = start.swept(by).padded(1).within_range("by").ok()?;
    if !gait.blocked_by.contains(Groups::SOLID)
        || scene.has_body_in(&area, actor.0.slot, gait.blocked_by)
    {
        return None;
    }
    let mut found = None;
    for (slot, layer) in scene.layers_with(gait.blocked_by) {
        let board = layer.board(&area)?;
        if board.blocks != 0 && found.replace((slot, layer, board)).is_some() {
            return None;
        }
    }
    let Some((slot, layer, Board { first, blocks })) = found else {
        return Some(Clamped { travel: by, ..Clamped::default() });
    };
    let (on_board, [x_axis, y_axis]) =
        (start.moved(-layer.corner_of(first_cell(first, 1))), &layer.axes);
    let x = Extent { axis: x_axis, low: on_board.min.x, high: on_board.max.x };
    let y = Extent { axis: y_axis, low: on_board.min.y, high: on_board.max.y };
    let clamped = match run_on_open_floor(blocks, x, y, by) {
        Some(run) => run,
        None => clamp(blocks, x, y, gait, by)?,
    };
    let may_ease = gait.ease > 0 && gait.view == View::Top && !clamped.blocked.is_empty();
    (!may_ease).then_some(Clamped { layer: slot, first_cell: first, ..clamped })
}

/// Half of all moves: along a floor, with nothing else near.
#[inline(always)]
fn run_on_open_floor(
    blocks: Squares,
    x: Extent<true>,
    y: Extent<false>,
    by: Units,
) -> Option<Clamped> {
    let row = y.axis.nearby_cell_of(y.high);
    let is_open = blocks & ROWS.from(row) == blocks;
    let floor = blocks & ROWS.up_to(row) & x.squares(by.x, by.x);
    let is_on_it = (row * y.axis.cell == y.high) & (by.y >= 0) & (floor & x.swept(0) != 0);
    let mut clamped = Clamped { travel: Units::new(by.x, 0), floor, ..Clamped::default() };
    clamped.touching.insert_if(Direction::Down, true);
    clamped.blocked.insert_if(Direction::Down, by.y > 0);
    (is_open & is_on_it).then_some(clamped)
}

#[inline(never)]
fn clamp(
    blocks: Squares,
    x: Extent<true>,
    y: Extent<false>,
    gait: &Gait,
    by: Units,
) -> Option<Clamped> {
    let beside = blocks & x.swept(by.x) & y.swept(0);
    let over_or_under = blocks & x.swept(0) & y.swept(by.y);
    let may_step = i64::from(gait.step) >= y.axis.cell;
    let may_nudge = (gait.nudge > 0) & (over_or_under != 0) & (by.y < 0);
    if (beside & over_or_under != 0) | may_step | may_nudge {
        return None;
    }
    let travel = Units::new(x.clamp(by.x, beside), y.clamp(by.y, over_or_under));
    let is_free = blocks & x.swept(travel.x) & y.swept(travel.y) == 0;

    let Units { x: dx, y: dy } = travel;
    let (in_rows, in_columns) = (blocks & y.squares(dy, dy), blocks & x.squares(dx, dx));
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

impl Clamped {
    #[inline(always)]
    pub(super) fn report(&self, scene: &Scene, bounds: Bounds, view: View) -> Moved {
        let Self { layer, blocked, .. } = *self;
        let mut moved = Moved {
            bounds,
            touching: Touching { sides: self.touching, view },
            blocked,
            floor: None,
            stuck: false,
            at_ledge: false,
        };
        if moved.touching.floor()
            && let cell = first_cell(self.first_cell, self.floor)
            && let Some(tile) = scene.layers[layer].tiles.tile(cell)
        {
            let collider = scene.collider(Source::Tile { layer, cell, tile, part: 0 });
            moved.floor = Some(Floor { collider, normal: Vec2::new(0.0, -1.0) });
        }
        moved
    }
}
