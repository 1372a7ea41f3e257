use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cmp::Ordering;

use super::chunks::Chunks;
use super::palette::{Palette, Part, Tile, TilePart};
use crate::error::Error;
use crate::groups::Groups;
use crate::math::{Anchor, Bounds, ToUnits, Units, size_to_units};
use crate::spatial::GridAxis;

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

    /// For a cell that is known to be in range.
    #[inline]
    pub(crate) fn at(column: i64, row: i64) -> Self {
        Self::new(column as i32, row as i32)
    }

    #[inline]
    pub(crate) fn to_units(self) -> Units {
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "tilemap")]
pub struct TileLayer {
    pub(crate) origin: Units,
    pub(crate) cell_size: Units,
    pub(crate) axes: [GridAxis; 2],
    pub(crate) key: i64,
    pub(crate) palette: Arc<Palette>,
    pub(crate) chunks: Chunks,
    /// The first and last column and row that have ever held a tile.
    pub(crate) used: Option<Bounds>,
    /// The room that a cell's parts take up, relative to its corner: the cell, or more.
    pub(crate) footprint: Bounds,
    pub(crate) overhang: Overhang,
    /// Every group that some part in the palette is in.
    pub(crate) groups: Groups,
    /// How far the fastest belt in the palette goes.
    pub(crate) belt_speed: i64,
}

/// A box round every tile that has ever reached out of its cell. Elsewhere a search need look in no
/// neighbouring cell. It only saves time, so it is no part of the state, and any two are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Overhang(Option<Bounds>);

impl PartialEq for Overhang {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Overhang {
    #[inline(always)]
    pub(super) fn touches(&self, area: impl FnOnce() -> Bounds) -> bool {
        self.0.as_ref().is_some_and(|it| it.touches(&area()))
    }
}

impl TileLayer {
    /// An empty layer whose cell (0, 0) has its top-left corner at `origin`.
    pub fn new(origin: impl ToUnits, cell_size: impl ToUnits) -> Result<Self, Error> {
        let cell_size = size_to_units(cell_size, "cell_size")?.within_range("cell_size")?;
        let footprint = Bounds::sized(Units::ZERO, cell_size).with_area("cell_size")?;
        Ok(Self {
            origin: origin.checked("origin")?,
            cell_size,
            axes: [cell_size.x, cell_size.y].map(GridAxis::new),
            key: 0,
            palette: Arc::default(),
            chunks: Chunks::default(),
            used: None,
            footprint,
            overhang: Overhang(None),
            groups: Groups::NONE,
            belt_speed: 0,
        })
    }

    /// Sets the key that breaks ties between layers, lowest first. The default is 0, and equal keys
    /// go by the order of adding.
    #[must_use]
    pub fn key(self, key: i64) -> Self {
        Self { key, ..self }
    }

    /// Adds a tile made of `parts` to the palette.
    pub fn define(&mut self, parts: impl IntoIterator<Item = Part>) -> Result<Tile, Error> {
        let parts = parts.into_iter().map(|part| part.fitted(self.cell_size));
        self.add_tile(parts.collect::<Result<_, _>>()?)
    }

    pub(crate) fn add_tile(&mut self, parts: Box<[TilePart]>) -> Result<Tile, Error> {
        let footprint =
            parts.iter().map(|part| part.shape.bounds).fold(self.footprint, Bounds::union);
        let groups = parts.iter().fold(self.groups, |groups, part| groups | part.groups);
        let belt_speed = parts.iter().map(|part| part.belt.reach()).fold(self.belt_speed, i64::max);
        let tile = Arc::make_mut(&mut self.palette).add(parts, self.cell_size)?;
        (self.footprint, self.groups, self.belt_speed) = (footprint, groups, belt_speed);
        Ok(tile)
    }

    /// What is in `cell`.
    #[inline]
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

    /// The top-left corner of cell (0, 0), exactly. It changes as the layer is
    /// [shifted](crate::Shift::layer).
    pub fn origin(&self) -> Units {
        self.origin
    }

    /// The cell that `point` lies in. A cell owns its left and top edges.
    pub fn cell_at(&self, point: impl ToUnits) -> Result<Cell, Error> {
        let cell = self.cell_of(point.checked("point")? - self.origin);
        Ok(Cell::at(cell.x, cell.y))
    }

    /// The rectangle of `cell`.
    pub fn cell_bounds(&self, cell: Cell) -> Result<Bounds, Error> {
        Bounds::new(Anchor::Corner, self.corner_of(cell), self.cell_size)
            .map_err(|_| Error::OutOfRange { argument: "cell" })
    }

    /// A box around every cell that holds or has held a tile, with room for what overhangs them.
    pub fn bounds(&self) -> Option<Bounds> {
        self.used.map(|used| self.room_for(used))
    }

    /// Refuses a motion that would take the origin or a cell out of range.
    pub(crate) fn check_move(&self, by: Units, argument: &'static str) -> Result<(), Error> {
        let origin = (self.origin + by).within_range(argument)?;
        let used = self.used.map(|used| {
            Bounds::spanning(self.offset_of(used.min), self.offset_of(used.max) + self.cell_size)
        });
        used.map_or(Ok(()), |it| it.moved(origin).within_range(argument).map(drop))
    }

    pub(crate) fn move_by(&mut self, by: Units) {
        self.origin += by;
        self.overhang.0 = self.overhang.0.map(|it| it.moved(by));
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
        self.chunks.set_row(first, tiles, |tile| self.palette.is_block(tile));
        if self.footprint.size_units() != self.cell_size {
            self.note_overhang(first, tiles);
        }
        Ok(())
    }

    fn note_overhang(&mut self, first: Cell, tiles: &[Option<Tile>]) {
        let cell = Bounds::sized(Units::ZERO, self.cell_size);
        for (index, tile) in (0..).zip(tiles).filter_map(|(index, &tile)| Some((index, tile?))) {
            let corner = self.corner_of(first) + self.offset_of(Units::new(index, 0));
            for part in
                self.palette.parts(tile).iter().filter(|it| !cell.encloses(&it.shape.bounds))
            {
                let room = part.shape.bounds.union(cell).moved(corner);
                self.overhang.0 = Some(self.overhang.0.map_or(room, |all| all.union(room)));
            }
        }
    }

    #[inline(always)]
    pub(super) fn offset_of(&self, cell: Units) -> Units {
        Units::new(cell.x * self.cell_size.x, cell.y * self.cell_size.y)
    }

    #[inline(always)]
    pub(super) fn cell_of(&self, offset: Units) -> Units {
        Units::new(self.axes[0].cell_of(offset.x), self.axes[1].cell_of(offset.y))
    }

    #[inline(always)]
    pub(crate) fn corner_of(&self, cell: Cell) -> Units {
        self.origin + self.offset_of(cell.to_units())
    }

    fn room_for(&self, cells: Bounds) -> Bounds {
        let footprint = self.footprint.moved(self.origin);
        footprint.moved(self.offset_of(cells.min)).union(footprint.moved(self.offset_of(cells.max)))
    }

    /// The first cell in which the two hold different tiles.
    pub(crate) fn first_other_cell(&self, other: &Self) -> Option<Cell> {
        self.chunks.first_other_cell(&other.chunks)
    }

    /// Whether one is a clone of the other, and neither has had a cell changed since.
    pub(crate) fn shares_cells_with(&self, other: &Self) -> bool {
        self.chunks.is_shared_with(&other.chunks)
    }

    /// Whether one is a clone of the other, and neither has had a tile defined since.
    pub(crate) fn shares_palette_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.palette, &other.palette)
    }

    /// The first part in the palette that has this belt.
    pub(crate) fn first_part_with(&self, belt: Units) -> Option<(Tile, u32)> {
        (1..=u16::MAX).zip(self.palette.tiles()).find_map(|(number, parts)| {
            Some((Tile::numbered(number)?, parts.iter().position(|it| it.belt == belt)? as u32))
        })
    }

    /// Whether `tile` is in the palette.
    pub(crate) fn has(&self, tile: Tile) -> bool {
        self.palette.has(tile)
    }

    /// All that a tile in `cell` could overlap.
    pub(crate) fn room_at(&self, cell: Cell) -> Bounds {
        self.room_for(Bounds::point(cell.to_units()))
    }

    #[inline]
    pub(crate) fn parts(&self, tile: Tile) -> &[TilePart] {
        self.palette.parts(tile)
    }
}
