//! A ray's way through a layer by the DDA of Amanatides and Woo, for as long as it meets nothing but
//! whole solid tiles.

use super::chunks::SIDE;
use super::layer::{Cell, TileLayer};
use super::palette::Tile;
use crate::groups::Groups;
use crate::math::{Bounds, Fraction, Units};
use crate::query::ROUNDING;

/// A longer ray is better off row by row, which skips empty space faster.
const MOST_CELLS: i64 = 256;

/// A cell within its chunk is `row * STRIDE + column`. The spare bit shows when it has left.
const STRIDE: i64 = 2 * SIDE;
const WITHIN_CHUNK: i64 = (SIDE - 1) * STRIDE + SIDE - 1;

pub(crate) enum Trace {
    Clear,
    /// It goes into the middle of a block's face.
    Block {
        cell: Cell,
        tile: Tile,
        t: Fraction,
        /// Small, so that it is handed back in one piece.
        normal: [i8; 2],
    },
    /// It meets another kind of tile, a corner or a border, or it starts in a tile.
    Unsure,
}

impl TileLayer {
    /// `groups` must include [`Groups::SOLID`]. It is kept apart from its caller, so that the walk has
    /// the registers to itself.
    #[inline(never)]
    pub(crate) fn trace(&self, from: Units, by: Units, groups: Groups) -> Trace {
        let (size, offset) = (self.cell_size, from - self.origin);
        let mut cell = self.cell_of(offset);
        let within = offset - self.offset_of(cell);
        let runs_on_border = (by.x | within.x == 0) | (by.y | within.y == 0);
        let starts_on_corner = within == Units::ZERO;
        if runs_on_border | starts_on_corner | (by.reach() > MOST_CELLS * size.x.min(size.y))
            || self.overhang.touches(|| Bounds::spanning(from, from + by).padded(ROUNDING))
        {
            return Trace::Unsure;
        }
        // Moments are counted in `whole`ths of the way, which makes each border's a whole number.
        let speed = Units::new(by.x.abs(), by.y.abs()).max(Units::splat(1));
        let whole = speed.x * speed.y;
        let to_border =
            |by: i64, within: i64, size: i64| if by < 0 { within } else { size - within };
        let mut next_x =
            if by.x == 0 { i64::MAX } else { to_border(by.x, within.x, size.x) * speed.y };
        let mut next_y =
            if by.y == 0 { i64::MAX } else { to_border(by.y, within.y, size.y) * speed.x };
        let (pace_x, pace_y) = (size.x * speed.y, size.y * speed.x);
        let step = Units::new(by.x.signum(), by.y.signum());
        // `along_x` is all ones or zero: a branch on it would be the toss of a coin.
        let (mut now, mut along_x) = (-1, 0);
        loop {
            let chunk = self.chunks.at(cell.x, cell.y);
            let corner = Units::new(cell.x & -SIDE, cell.y & -SIDE);
            let mut place = (cell.y - corner.y) * STRIDE + cell.x - corner.x;
            while place & !WITHIN_CHUNK == 0 {
                let row = place >> STRIDE.ilog2();
                if let Some(tile) = chunk.tile(place, row) {
                    if now >= 0 && chunk.is_block(place, row) {
                        let cell = Cell::at(corner.x + place % STRIDE, corner.y + place / STRIDE);
                        let normal = [step.x & along_x, step.y & !along_x].map(|step| -step as i8);
                        return Trace::Block { cell, tile, t: Fraction::new(now, whole), normal };
                    } else if self.parts(tile).iter().any(|part| part.groups.intersects(groups)) {
                        return Trace::Unsure;
                    }
                }
                now = next_x.min(next_y);
                if now >= whole {
                    return Trace::Clear;
                } else if next_x == next_y {
                    return Trace::Unsure;
                }
                along_x = (next_x - next_y) >> 63;
                place += step.x & along_x | (step.y * STRIDE) & !along_x;
                next_x += pace_x & along_x;
                next_y += pace_y & !along_x;
            }
            let row = (place + 1) >> STRIDE.ilog2();
            cell = corner + Units::new(place - row * STRIDE, row);
        }
    }
}
