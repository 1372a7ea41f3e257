use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cmp::Ordering;

use super::chunks::{Chunk, Chunks, SIDE};
use super::palette::Palette;
use super::{Part, Tile, TilePart};
use crate::grid::{Probe, Walk};
use crate::math::{Anchor, Bounds, ToUnits, Units, size_to_units};
use crate::{Error, Groups};

/// A place in a layer's grid. Cells order by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Counted rightward from the layer's origin. It may be negative.
    pub column: i32,
    /// Counted downward from the layer's origin. It may be negative.
    pub row: i32,
}

impl Cell {
    /// The cell in `column` and `row`.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    #[inline]
    fn to_units(self) -> Units {
        Units::new(self.column.into(), self.row.into())
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.row, self.column).cmp(&(other.row, other.column))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A grid of tiles with no fixed extent. Memory follows the cells in use, and clones share it.
///
/// ```
/// use wallop::{Cell, Part, TileLayer, Vec2};
///
/// let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0])?;
/// let rock = layer.define([Part::solid()])?;
/// layer.set_row(Cell::new(0, 10), &[Some(rock); 40])?;
///
/// // A position on the screen becomes one on the map by the scroll offset.
/// let (mouse, scroll) = (Vec2::new(20.0, 100.0), Vec2::new(300.0, 64.0));
/// let cell = layer.cell_at(mouse + scroll)?;
/// assert_eq!((cell, layer.tile(cell)), (Cell::new(20, 10), Some(rock)));
/// assert_eq!(layer.cell_bounds(cell)?.corner() - scroll, Vec2::new(20.0, 96.0));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileLayer {
    origin: Units,
    cell_size: Units,
    pub(crate) key: i64,
    palette: Arc<Palette>,
    chunks: Chunks,
    /// The first and last column and row that have ever held a tile.
    used: Option<Bounds>,
    /// The room that a cell's parts take up, relative to its corner: the cell, or more.
    footprint: Bounds,
    /// Every group that some part in the palette is in.
    pub(crate) groups: Groups,
}

impl TileLayer {
    /// An empty layer whose cell (0, 0) has its top-left corner at `origin`.
    pub fn new(origin: impl ToUnits, cell_size: impl ToUnits) -> Result<Self, Error> {
        let cell_size = size_to_units(cell_size, "cell_size")?.within_range("cell_size")?;
        Ok(Self {
            origin: origin.checked("origin")?,
            cell_size,
            key: 0,
            palette: Arc::default(),
            chunks: Chunks::default(),
            used: None,
            footprint: Bounds::sized(Units::ZERO, cell_size).with_area("cell_size")?,
            groups: Groups::NONE,
        })
    }

    /// Sets where it comes among layers when results tie: lower first. The default is 0, and
    /// equal keys go by the order of adding.
    #[must_use]
    pub fn key(self, key: i64) -> Self {
        Self { key, ..self }
    }

    /// Adds a tile made of `parts` to the palette.
    pub fn define(&mut self, parts: impl IntoIterator<Item = Part>) -> Result<Tile, Error> {
        let parts = parts.into_iter().map(|part| part.fitted(self.cell_size));
        let parts = parts.collect::<Result<Box<[_]>, _>>()?;
        let footprint =
            parts.iter().map(|part| part.shape.bounds).fold(self.footprint, Bounds::union);
        let groups = parts.iter().fold(self.groups, |groups, part| groups | part.groups);
        let tile = Arc::make_mut(&mut self.palette).add(parts)?;
        (self.footprint, self.groups) = (footprint, groups);
        Ok(tile)
    }

    /// What is in `cell`.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.chunks.get(cell)
    }

    /// Puts `tile` in `cell`, or clears it.
    pub fn set(&mut self, cell: Cell, tile: Option<Tile>) -> Result<(), Error> {
        self.write(cell, &[tile], ["cell", "tile"])
    }

    /// Puts `tiles` in `first` and the cells to its right. It is the fast way to fill a layer.
    pub fn set_row(&mut self, first: Cell, tiles: &[Option<Tile>]) -> Result<(), Error> {
        self.write(first, tiles, ["first", "tiles"])
    }

    /// The cell that `point` lies in. A cell owns its left and top edges.
    pub fn cell_at(&self, point: impl ToUnits) -> Result<Cell, Error> {
        let cell = self.cell_of(point.checked("point")? - self.origin);
        Ok(Cell::new(cell.x as i32, cell.y as i32))
    }

    /// The rectangle of `cell`.
    pub fn cell_bounds(&self, cell: Cell) -> Result<Bounds, Error> {
        Bounds::new(Anchor::Corner, self.corner_of(cell), self.cell_size)
            .map_err(|_| Error::OutOfRange { argument: "cell" })
    }

    /// A box round every cell that holds or has held a tile, with room for what overhangs them.
    pub fn bounds(&self) -> Option<Bounds> {
        self.used.map(|used| self.room_for(used))
    }

    fn write(
        &mut self,
        first: Cell,
        tiles: &[Option<Tile>],
        [cell_argument, tile_argument]: [&'static str; 2],
    ) -> Result<(), Error> {
        if tiles.iter().flatten().any(|&tile| !self.palette.has(tile)) {
            return Err(Error::UnknownTile { argument: tile_argument });
        }
        let cell = |index: usize| first.to_units() + Units::new(index as i64, 0);
        let filled =
            tiles.iter().position(Option::is_some).zip(tiles.iter().rposition(Option::is_some));
        if let Some((left, right)) = filled {
            let cells = Bounds::spanning(cell(left), cell(right));
            let corners = Bounds::spanning(
                self.offset_of(cells.min),
                self.offset_of(cells.max) + self.cell_size,
            );
            corners.moved(self.origin).within_range(cell_argument)?;
            self.used = Some(self.used.map_or(cells, |used| used.union(cells)));
        }
        self.chunks.set_row(first, tiles);
        Ok(())
    }

    #[inline]
    fn offset_of(&self, cell: Units) -> Units {
        Units::new(cell.x * self.cell_size.x, cell.y * self.cell_size.y)
    }

    #[inline]
    fn cell_of(&self, offset: Units) -> Units {
        Units::new(offset.x.div_euclid(self.cell_size.x), offset.y.div_euclid(self.cell_size.y))
    }

    #[inline]
    pub(crate) fn corner_of(&self, cell: Cell) -> Units {
        self.origin + self.offset_of(cell.to_units())
    }

    fn room_for(&self, cells: Bounds) -> Bounds {
        let footprint = self.footprint.moved(self.origin);
        footprint.moved(self.offset_of(cells.min)).union(footprint.moved(self.offset_of(cells.max)))
    }

    /// All that a tile in `cell` could overlap.
    pub(crate) fn room_at(&self, cell: Cell) -> Bounds {
        self.room_for(Bounds::point(cell.to_units()))
    }

    #[inline]
    pub(crate) fn parts(&self, tile: Tile) -> &[TilePart] {
        self.palette.parts(tile)
    }

    /// `area` relative to the grid, and widened so that it covers every cell whose parts it meets.
    #[inline]
    fn in_grid(&self, area: &Bounds) -> Bounds {
        let overhang = self.footprint.max - self.cell_size;
        Bounds { min: area.min - overhang, max: area.max - self.footprint.min }.moved(-self.origin)
    }

    /// Visits the tiles that may overlap `area`, in no useful order.
    #[inline(always)]
    pub(crate) fn search(&self, area: &Bounds, mut visit: impl FnMut(Cell, Tile)) {
        let Some(used) = self.used else { return };
        let area = self.in_grid(area);
        let first = self.cell_of(area.min).max(used.min);
        let last =
            self.cell_of(area.max - Units::splat(1)).max(first - Units::splat(1)).min(used.max);
        let mut search_chunk = |chunk: &Chunk, corner: Units| {
            let (from, to) = (first.max(corner), last.min(corner + Units::splat(SIDE - 1)));
            for row in from.y..to.y + 1 {
                let mut filled = chunk.filled(row, from.x, to.x);
                while filled != 0 {
                    let column = from.x + i64::from(filled.trailing_zeros());
                    filled &= filled - 1;
                    if let Some(tile) = chunk.tile(column, row) {
                        visit(Cell::new(column as i32, row as i32), tile);
                    }
                }
            }
        };
        if first.x > last.x || first.y > last.y {
            return;
        }
        let start = Units::new(first.x & -SIDE, first.y & -SIDE);
        let spanned = ((last.x - start.x) / SIDE + 1) * ((last.y - start.y) / SIDE + 1);
        // A large area of a sparse layer has more places for chunks than the layer has chunks.
        let mut all = (spanned > 4 * self.chunks.count() as i64).then(|| self.chunks.iter());
        let mut corner = start;
        loop {
            let found = match &mut all {
                Some(all) => match all.find(|&(x, _, _)| (start.x..=last.x).contains(&x)) {
                    Some((x, y, chunk)) => Some((chunk, Units::new(x, y))),
                    None => return,
                },
                None if corner.y > last.y => return,
                None => self.chunks.at(corner.x, corner.y).map(|chunk| (chunk, corner)),
            };
            if let Some((chunk, corner)) = found {
                search_chunk(chunk, corner);
            }
            corner.x += SIDE;
            if corner.x > last.x {
                corner = Units::new(start.x, corner.y + SIDE);
            }
        }
    }

    /// Visits the tiles that `probe` may touch by the moment `limit`, roughly in the order met.
    /// `visit` returns the limit from there on.
    #[inline(always)]
    pub(crate) fn search_along(
        &self,
        probe: &Probe,
        mut limit: f64,
        mut visit: impl FnMut(Cell, Tile) -> f64,
    ) {
        let Some(used) = self.used else { return };
        let mut walk = Walk::new(
            self.in_grid(&probe.start),
            probe.by,
            self.cell_size,
            used.min.y..=used.max.y,
        );
        let leftward = probe.by.x < 0;
        while let Some(row) = walk.next_row(limit) {
            let (first, last) = walk.columns(&row, limit);
            let (mut first, mut last) = (first.max(used.min.x), last.min(used.max.x));
            while first <= last {
                // The next stretch of the row that lies within one chunk.
                let (from, to) = if leftward {
                    (first.max(last & -SIDE), last)
                } else {
                    (first, last.min(first | (SIDE - 1)))
                };
                let next = self.chunks.at(from, row.row).and_then(|chunk| {
                    let filled = core::num::NonZeroU32::new(chunk.filled(row.row, from, to))?;
                    let column = from
                        + i64::from(if leftward {
                            filled.ilog2()
                        } else {
                            filled.trailing_zeros()
                        });
                    Some((column, chunk.tile(column, row.row)?))
                });
                let Some((column, tile)) = next else {
                    (first, last) = if leftward { (first, from - 1) } else { (to + 1, last) };
                    continue;
                };
                limit = visit(Cell::new(column as i32, row.row as i32), tile);
                let (least, most) = walk.columns(&row, limit);
                (first, last) = if leftward {
                    (first.max(least), column - 1)
                } else {
                    (column + 1, last.min(most))
                };
            }
        }
    }
}
