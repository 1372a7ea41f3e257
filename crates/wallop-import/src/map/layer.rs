use std::collections::BTreeMap;
use std::sync::Arc;

use wallop::{Cell, LayerId, Units, Vec2};

use super::art::{CellOrder, Picture, Style};
use super::cells::Cells;
use super::grid::Grid;
use super::properties::Properties;
use super::tile::{Flips, MapTile};
use crate::geometry::{from_units, to_pixels};

/// A layer of the map, whether or not anything in it collides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its id in Tiled, or that of its definition in LDtk. Layers in old maps have none.
    pub id: Option<i64>,
    /// The identifier by which LDtk knows it throughout its project, or an empty string.
    pub iid: String,
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Its own properties, and then the defaults of its class.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
    /// The group that it is in, as an index into [`Level::layers`](crate::Level::layers).
    pub parent: Option<usize>,
    /// The place of its level, its own offset and those of its groups together. In an orthogonal
    /// layer that is the top-left corner of cell (0, 0).
    pub offset: Units,
    /// Whether it and all its groups are shown. Hidden layers collide like any other.
    pub visible: bool,
    /// The world's tile layer that was made from it, if any of its tiles collide. For a level that
    /// was added to a world, take it from [`AddedLevel::map_layers`](crate::AddedLevel::map_layers).
    pub world_layer: Option<LayerId>,
    /// How its [pictures](Self::pictures) are shown.
    pub style: Style,
    pub(crate) tiling: Tiling,
    /// How many cells it takes to cover the map, unless that is infinite.
    pub(crate) capacity: Option<u64>,
    pub(crate) grid: Grid,
    pub(crate) cells: Cells,
    pub(crate) cell_order: CellOrder,
    /// The pictures that do not follow from its cells, from back to front.
    pub(crate) loose_pictures: Vec<Picture>,
    /// The tile of each of those that is animated, by its index.
    pub(crate) animated: BTreeMap<usize, Arc<MapTile>>,
    /// How many bytes into the map's file it begins.
    pub(crate) written_at: usize,
}

/// Where a layer's tiles come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tiling {
    ByHand,
    /// The editor laid them by rule, so the layer's name says nothing about them.
    ByRule,
    /// Likewise, as the art of an IntGrid, whose name the layer shares.
    OverValues,
    /// They are the values of an IntGrid, which has these names for values and for their groups.
    Values(Arc<[String]>),
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// LDtk's grid of numbers. Each is a [`MapTile`] whose id is the value and whose class is its name.
    IntGrid,
    /// [Objects](crate::Object), which LDtk calls entities.
    Objects,
    /// A picture, which never collides.
    Image,
    /// Other layers.
    Group,
}

impl Layer {
    /// An empty layer, plainly shown.
    pub(crate) fn new(name: &str, kind: LayerKind, grid: Grid, written_at: usize) -> Self {
        Self {
            id: None,
            iid: String::new(),
            name: name.into(),
            class: String::new(),
            properties: Properties::default(),
            kind,
            parent: None,
            offset: Units::ZERO,
            visible: true,
            world_layer: None,
            style: Style::PLAIN,
            tiling: Tiling::ByHand,
            capacity: None,
            grid,
            cells: Cells::default(),
            cell_order: CellOrder::default(),
            loose_pictures: Vec::new(),
            animated: BTreeMap::new(),
            written_at,
        }
    }

    /// The size of the box around a cell. In LDtk each layer has its own.
    pub fn tile_size(&self) -> Vec2 {
        to_pixels(self.grid.tile)
    }

    /// The tile in one of the editor's cells.
    pub fn tile(&self, cell: Cell) -> Option<&MapTile> {
        Some(&self.cells.placed(self.cells.entry(cell))?.tile)
    }

    /// How the tile in one of the editor's cells is mirrored.
    pub fn flips(&self, cell: Cell) -> Option<Flips> {
        Some(self.cells.placed(self.cells.entry(cell))?.flips)
    }

    /// The [findings](crate::Level::findings) that count the tile in one of the editor's cells, as indices.
    pub fn findings_at(&self, cell: Cell) -> &[usize] {
        self.cells.placed(self.cells.entry(cell)).map_or(&[], |placed| &placed.findings)
    }

    /// The middle of one of the editor's cells, in the world's pixels, unless that is out of range.
    pub fn cell_center(&self, cell: Cell) -> Option<Vec2> {
        self.world_cell(cell)?;
        let (corner, origin) = (self.grid.corner(cell), from_units(self.offset));
        Some(to_pixels([0, 1].map(|axis| origin[axis] + corner[axis] + self.grid.tile[axis] / 2.0)))
    }

    /// Each of the editor's cells that holds a tile, by row and then by column.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &MapTile)> {
        let cells = self.cells.within(i32::MIN..=i32::MAX, i32::MIN..=i32::MAX);
        cells.filter_map(|(cell, entry)| Some((cell, &*self.cells.placed(entry)?.tile)))
    }

    /// The cell of the [world's layer](Self::world_layer) that stands for one of the editor's,
    /// unless that is out of range. They differ only where the map is not orthogonal.
    pub fn world_cell(&self, editor_cell: Cell) -> Option<Cell> {
        self.grid.check_range(editor_cell, [0, 0]).ok()?;
        Some(self.grid.to_world(editor_cell))
    }

    /// The editor's cell that one of the world's stands for, if any.
    pub fn editor_cell(&self, world_cell: Cell) -> Option<Cell> {
        Some(self.grid.near_world(world_cell)).filter(|&it| self.world_cell(it) == Some(world_cell))
    }

    /// Whether it is an IntGrid, or what LDtk's export to Tiled makes of one.
    pub(crate) fn holds_values(&self) -> bool {
        matches!(self.tiling, Tiling::Values(_))
    }

    /// Whether it scrolls at a speed of its own.
    pub(crate) fn has_parallax(&self) -> bool {
        self.style.parallax != Style::PLAIN.parallax
    }
}
