//! A ray's way through a layer by the DDA of Amanatides and Woo, for as long as it meets nothing but
//! whole solid tiles.

use core::hint::select_unpredictable as select;

use super::chunks::SIDE;
use super::layer::{Cell, TileLayer};
use super::palette::Tile;
use crate::groups::Groups;
use crate::math::{Bounds, Fraction, Units};
use crate::query::ROUNDING;
use crate::spatial::GridAxis;

/// A longer ray is better off row by row, which skips empty space faster.
const MOST_CELLS: i64 = 384;

/// A cell within its chunk is `row * STRIDE + column`. The spare bit shows when it has left.
const STRIDE: i64 = 2 * SIDE;
const WITHIN_CHUNK: i64 = (SIDE - 1) * STRIDE + SIDE - 1;

pub(crate) enum Trace {
    Clear,
    Block(BlockEntry),
    /// It meets another kind of tile, a corner or a border, or it starts in a tile or on one.
    Unsure,
}

/// Where a ray goes from a clear cell into a block, more than [`ROUNDING`] from its corners.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntry {
    pub(crate) cell: Cell,
    pub(crate) tile: Tile,
    pub(crate) t: Fraction,
    /// Of length 1.
    pub(crate) normal: Units,
}

/// A ray along one axis of a grid.
#[derive(Clone, Copy)]
struct Axis {
    /// The first cell, and which way the next lies.
    cell: i64,
    step: i64,
    /// How many borders it crosses before its end.
    borders: i64,
    to_border: i64,
    /// Its start, from the side by which it would go into cell 0.
    from: i64,
    size: i64,
    speed: i64,
    starts_on_border: bool,
}

impl Axis {
    #[inline(always)]
    fn new(grid: &GridAxis, from: i64, by: i64) -> Self {
        let (cell, speed) = (grid.cell_of(from), by.abs());
        let within = from - cell * grid.cell;
        let to_border = select(by > 0, grid.cell - within, within);
        Self {
            cell,
            step: by >> 63 | 1,
            borders: grid.nearby_cell_of(speed + grid.cell - 1 - to_border),
            to_border,
            from: from - (grid.cell & by >> 63),
            size: grid.cell,
            speed,
            starts_on_border: within == 0,
        }
    }
}

impl TileLayer {
    /// `groups` must include [`Groups::SOLID`].
    #[inline(always)]
    pub(crate) fn trace(&self, from: Units, by: Units, groups: Groups) -> Trace {
        let offset = from - self.origin;
        let x = Axis::new(&self.axes[0], offset.x, by.x);
        let y = Axis::new(&self.axes[1], offset.y, by.y);
        let mut borders = x.borders + y.borders;
        // It runs along a border, or starts on a corner.
        let is_on_border = x.starts_on_border && (y.starts_on_border || by.x == 0)
            || y.starts_on_border && by.y == 0;
        if is_on_border
            || borders > MOST_CELLS
            || self.overhang.touches(|| Bounds::spanning(from, from + by).padded(ROUNDING))
        {
            return Trace::Unsure;
        }
        // The moment of the next upright border less that of the next level one, times both speeds.
        let mut lag = x.to_border * y.speed - y.to_border * x.speed;
        let (pace_x, pace_y) = (x.size * y.speed, -y.size * x.speed);
        let (mut cell, mut step) = (Units::new(x.cell, y.cell), 0);
        loop {
            let chunk = self.chunks.at(cell.x, cell.y);
            let corner = Units::new(cell.x & -SIDE, cell.y & -SIDE);
            let mut place = (cell.y - corner.y) * STRIDE + cell.x - corner.x;
            while place & !WITHIN_CHUNK == 0 {
                let row = place >> STRIDE.ilog2();
                if chunk.is_filled(place, row) {
                    if step != 0
                        && chunk.is_block(place, row)
                        && let Some(tile) = chunk.block(place, row)
                    {
                        let cell = corner + Units::new(place & (SIDE - 1), row);
                        return entry(&[x, y], step & 1 != 0, lag, cell, tile);
                    } else if chunk.tile(place, row).is_some_and(|it| self.has_part_in(it, groups))
                    {
                        return Trace::Unsure;
                    }
                }
                if borders == 0 {
                    return Trace::Clear;
                } else if lag == 0 {
                    return Trace::Unsure;
                }
                // A branch on the axis would be the toss of a coin.
                step = select(lag < 0, x.step, y.step * STRIDE);
                lag += select(lag < 0, pace_x, pace_y);
                (place, borders) = (place + step, borders - 1);
            }
            let row = (place + 1) >> STRIDE.ilog2();
            cell = corner + Units::new(place - row * STRIDE, row);
        }
    }

    #[inline(always)]
    pub(crate) fn has_part_in(&self, tile: Tile, groups: Groups) -> bool {
        self.parts(tile).iter().any(|part| part.groups.intersects(groups))
    }
}

/// For a ray that has just stepped into a block, and has this `lag` there.
#[inline(always)]
fn entry(axes: &[Axis; 2], is_along_x: bool, lag: i64, cell: Units, tile: Tile) -> Trace {
    let (along, across) = (&axes[usize::from(!is_along_x)], &axes[usize::from(is_along_x)]);
    let way = (select(is_along_x, cell.x, cell.y) * along.size - along.from).abs();
    // How far the corner ahead is, times the speed along.
    let ahead = along.size * across.speed - select(is_along_x, lag, -lag);
    let is_near_corner = ahead.min(across.size * along.speed - ahead) <= ROUNDING * along.speed;
    if way == 0 || is_near_corner || along.size <= ROUNDING {
        return Trace::Unsure;
    }
    let normal = Units::new(select(is_along_x, -along.step, 0), select(is_along_x, 0, -along.step));
    let (cell, t) = (Cell::at(cell.x, cell.y), Fraction::new(way, along.speed));
    Trace::Block(BlockEntry { cell, tile, t, normal })
}
