//! How an editor's cells lie on the screen, and on the rectangular grid of a world's layer.

use wallop::{Bounds, Cell, Error, Units};

use crate::geometry::{Outline, Point, bounds_of, to_units};

/// How the cells of a map are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, whose rows and columns run diagonally.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, with every other row or column shifted.
    Hexagonal,
}

impl Orientation {
    /// Its name as Tiled writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered => "staggered",
            Self::Hexagonal => "hexagonal",
        }
    }
}

/// The box round each of the editor's cells has its top-left corner on a cell of the world's
/// layer. Unless the map is orthogonal those cells are smaller, and only every other one is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The size of that box.
    pub(crate) tile: Point,
    /// The size of the world's cells.
    pub(crate) step: Point,
    pattern: Pattern,
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Rectangles,
    /// Cell (0, 0) lies this many steps to the right.
    Diamonds(i32),
    Staggered(Stagger),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stagger {
    /// 0 if every other column is shifted, and 1 if every other row is.
    pub(crate) axis: usize,
    pub(crate) shifts_even: bool,
    /// The length of a hexagon's sides along the axis.
    pub(crate) side: f64,
}

impl Stagger {
    fn shift(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(self.shifts_even)
    }

    /// Swaps the two so that the second is along the axis, or back.
    fn arranged<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.axis == 0 { [y, x] } else { [x, y] }
    }

    /// How far the tip of a cell juts out past its sides.
    fn tip(self, tile: Point) -> f64 {
        ((tile[self.axis] - self.side) / 2.0).trunc()
    }
}

impl Grid {
    pub(crate) fn orthogonal(tile: Point) -> Self {
        Self { tile, step: tile, pattern: Pattern::Rectangles }
    }

    pub(crate) fn isometric(tile: Point, rows: u32) -> Result<Self, Error> {
        let step = tile.map(|side| side / 2.0);
        to_units([f64::from(rows) * step[0], 0.0])?;
        Ok(Self { tile, step, pattern: Pattern::Diamonds(rows as i32 - 1) })
    }

    /// Tiled works in whole pixels, so a cell loses one where its two tips cannot share it.
    pub(crate) fn staggered(tile: Point, stagger: Stagger) -> Result<Self, Error> {
        let across = 2.0 * (tile[1 - stagger.axis] / 2.0).floor();
        let tile = stagger.arranged([across, 2.0 * stagger.tip(tile) + stagger.side]);
        if tile.contains(&0.0) {
            return Err(Error::Invalid { argument: "tile size", expected: "at least 2" });
        }
        let step =
            stagger.arranged([tile[1 - stagger.axis] / 2.0, stagger.tip(tile) + stagger.side]);
        Ok(Self { tile, step, pattern: Pattern::Staggered(stagger) })
    }

    pub(crate) fn is_orthogonal(&self) -> bool {
        matches!(self.pattern, Pattern::Rectangles)
    }

    /// Refuses a block of cells that reaches past the world's range. Within that, no arithmetic
    /// on columns and rows can overflow.
    pub(crate) fn check_range(&self, first: Cell, [width, height]: [u32; 2]) -> Result<(), Error> {
        let (left, top) = (f64::from(first.column), f64::from(first.row));
        for [x, y] in [[left, top], [left + f64::from(width), top + f64::from(height)]] {
            to_units([x * self.step[0], y * self.step[1]])?;
        }
        Ok(())
    }

    /// The world's cell for one of the editor's that is in range.
    #[inline]
    pub(crate) fn to_world(self, Cell { column, row }: Cell) -> Cell {
        let [x, y] = match self.pattern {
            Pattern::Rectangles => [column, row],
            Pattern::Diamonds(origin) => [column - row + origin, column + row],
            Pattern::Staggered(stagger) => {
                let [along, line] = stagger.arranged([column, row]);
                stagger.arranged([2 * along + stagger.shift(line), line])
            }
        };
        Cell::new(x, y)
    }

    /// The editor's cell for one of the world's, or for its neighbour if it is not used.
    pub(crate) fn near_world(self, Cell { column: x, row: y }: Cell) -> Cell {
        let [column, row] = match self.pattern {
            Pattern::Rectangles => [x, y],
            Pattern::Diamonds(origin) => {
                let x = x.saturating_sub(origin);
                [y.saturating_add(x) >> 1, y.saturating_sub(x) >> 1]
            }
            Pattern::Staggered(stagger) => {
                let [along, line] = stagger.arranged([x, y]);
                stagger.arranged([along >> 1, line])
            }
        };
        Cell::new(column, row)
    }

    /// The top-left corner of the box round one of the editor's cells.
    pub(crate) fn corner(self, cell: Cell) -> Point {
        let Cell { column, row } = self.to_world(cell);
        [f64::from(column) * self.step[0], f64::from(row) * self.step[1]]
    }

    /// The rectangle, diamond or hexagon of a cell, within its box.
    pub(crate) fn outline(&self) -> Outline {
        let [width, height] = self.tile;
        let [x, y] = self.step;
        match self.pattern {
            Pattern::Rectangles => Outline::Rect(self.tile),
            Pattern::Diamonds(_) => {
                Outline::Polygon([[x, 0.0], [width, y], [x, height], [0.0, y]].into())
            }
            Pattern::Staggered(stagger) => {
                let ([half, step], tip) = (stagger.arranged(self.step), stagger.tip(self.tile));
                let (left, right) =
                    ([[0.0, step], [0.0, tip]], [[2.0 * half, tip], [2.0 * half, step]]);
                let corners =
                    left.into_iter().chain([[half, 0.0]]).chain(right).chain([[half, step + tip]]);
                Outline::Polygon(corners.map(|it| stagger.arranged(it)).collect())
            }
        }
    }

    /// The rectangle of a map with this many columns and rows, whose corner is at `origin`.
    pub(crate) fn bounds(&self, origin: Point, counts: [u32; 2]) -> Result<Bounds, Error> {
        let ([columns, rows], [x, y]) = (counts.map(f64::from), self.step);
        let [width, height] = match self.pattern {
            Pattern::Rectangles => [columns * x, rows * y],
            Pattern::Diamonds(_) => [(columns + rows) * x, (columns + rows) * y],
            Pattern::Staggered(stagger) => {
                let ([along, lines], [half, step]) =
                    (stagger.arranged([columns, rows]), stagger.arranged(self.step));
                let shift = if lines > 1.0 { half } else { 0.0 };
                stagger
                    .arranged([2.0 * half * along + shift, lines * step + stagger.tip(self.tile)])
            }
        };
        let corners: [Units; 2] =
            [to_units(origin)?, to_units([origin[0] + width, origin[1] + height])?];
        bounds_of(corners)
    }
}
