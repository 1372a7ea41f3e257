//! Which cells of one material are neighbours.
//!
//! Those that share a side are. Hexagons and diamonds overhang the cells of a finer grid, where
//! they share none, so parts that overhang are neighbours by their shapes too.

use alloc::vec::Vec;

use super::Material;
use crate::geometry::Posed;
use crate::math::{Bounds, Units};
use crate::query::shared_bounds;
use crate::store::tiles::layer::{Cell, TileLayer};
use crate::store::tiles::palette::Tile;

/// Shapes that are drawn by hand may miss each other by their size over this.
const SLACK: i64 = 32;
/// A shared side is longer than the shapes' size over this. What is shorter is a corner.
const SHORTEST_SIDE: i64 = 8;

/// Two tiles, and how many columns and rows the second is from the first.
type Placing = (Tile, Tile, Cell);

#[derive(Debug)]
pub(super) struct Adjacency {
    pub(super) material: Material,
    /// The room that the material takes up, relative to a cell's corner: the cell, or more.
    footprint: Bounds,
    pub(super) overhangs: bool,
    /// Whether the shapes join, for each placing that has come up. Sorted.
    known: Vec<(Placing, bool)>,
}

impl Adjacency {
    pub(super) fn new(layer: &TileLayer, material: Material) -> Self {
        let cell = Bounds::sized(Units::ZERO, layer.cell_size);
        let parts = layer.palette.tiles().flatten().filter(|it| it.material() == Some(material));
        let footprint = parts.map(|part| part.shape.bounds).fold(cell, Bounds::union);
        Self { material, footprint, overhangs: footprint != cell, known: Vec::new() }
    }

    /// `tile`, if it has a part of the material.
    #[inline]
    pub(super) fn holding(&self, layer: &TileLayer, tile: Option<Tile>) -> Option<Tile> {
        tile.filter(|&tile| self.material.is_in(layer, tile))
    }

    /// Whether a cell is sure to have the same neighbours with either tile in it.
    pub(super) fn are_alike(&self, layer: &TileLayer, a: Option<Tile>, b: Option<Tile>) -> bool {
        let (a, b) = (self.holding(layer, a), self.holding(layer, b));
        a == b || (!self.overhangs && a.is_some() && b.is_some())
    }

    /// An area that every neighbour of `cell` reaches into.
    pub(super) fn surroundings(&self, layer: &TileLayer, cell: Cell) -> Bounds {
        self.footprint
            .moved(layer.corner_of(cell))
            .padded(slack(self.footprint.size_units()).reach())
    }

    /// Visits the cells that, if they hold the material, are neighbours of `tile` in `cell`.
    #[inline]
    pub(super) fn neighbors(
        &mut self,
        layer: &TileLayer,
        cell: Cell,
        tile: Tile,
        mut visit: impl FnMut(Cell),
    ) {
        for [right, down] in [[0, -1], [-1, 0], [1, 0], [0, 1]] {
            visit(Cell::new(cell.column + right, cell.row + down));
        }
        if self.overhangs {
            self.neighbors_by_shape(layer, cell, tile, &mut visit);
        }
    }

    #[inline(never)]
    fn neighbors_by_shape(
        &mut self,
        layer: &TileLayer,
        cell: Cell,
        tile: Tile,
        visit: &mut dyn FnMut(Cell),
    ) {
        layer.search(&self.surroundings(layer, cell), |other, other_tile| {
            let apart = other.to_units() - cell.to_units();
            if apart.x.abs() + apart.y.abs() > 1
                && self.material.is_in(layer, other_tile)
                && self.tiles_join(layer, (tile, other_tile, Cell::at(apart.x, apart.y)))
            {
                visit(other);
            }
        });
    }

    fn tiles_join(&mut self, layer: &TileLayer, placing: Placing) -> bool {
        let index = match self.known.binary_search_by_key(&placing, |it| it.0) {
            Ok(index) => return self.known[index].1,
            Err(index) => index,
        };
        let (first, second, apart) = placing;
        let cell = Bounds::sized(Units::ZERO, layer.cell_size);
        let offset = layer.offset_of(apart.to_units());
        let join = self.material.parts(layer, first).any(|a| {
            self.material.parts(layer, second).any(|b| {
                !cell.encloses(&a.shape.bounds.union(b.shape.bounds))
                    && shapes_join(&Posed::from(&a.shape), &Posed::from(&b.shape).moved(offset))
            })
        });
        self.known.insert(index, (placing, join));
        join
    }
}

fn slack(size: Units) -> Units {
    Units::new(size.x / SLACK + 1, size.y / SLACK + 1)
}

/// Whether two shapes overlap or lie side by side.
fn shapes_join(a: &Posed, b: &Posed) -> bool {
    let size = a.bounds.size_units().min(b.bounds.size_units());
    let slack = slack(size);
    let part_near = |shape, other: &Posed| {
        let near = Bounds { min: other.bounds.min - slack, max: other.bounds.max + slack };
        shared_bounds(shape, &near.into())
    };
    let Some((of_a, of_b)) = part_near(a, b).zip(part_near(b, a)) else { return false };
    // How far those two parts run together along each axis. A gap is negative.
    let shared = of_a.max.min(of_b.max) - of_a.min.max(of_b.min);
    (shared.x > size.x / SHORTEST_SIDE && shared.y > -slack.y)
        || (shared.y > size.y / SHORTEST_SIDE && shared.x > -slack.x)
        || a.overlaps(b)
}
