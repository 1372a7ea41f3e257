//! The saved form of a tile layer.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::chunks::SIDE;
use super::{Cell, Tile, TileLayer, TilePart};
use crate::shape::SavedShape;
use crate::state::{Saved, ensure, versioned};
use crate::{Bounds, Error, Groups, Role, Shape, Span, Units};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedLayer {
    origin: Units,
    cell_size: Units,
    key: i64,
    palette: Vec<Vec<SavedPart>>,
    /// Each is a cell, and the tiles from there rightward. 0 is none.
    runs: Vec<(Cell, Vec<u16>)>,
    /// The corners of the cells that have ever held a tile.
    used: Option<[Cell; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPart {
    shape: SavedShape,
    role: Role,
    groups: Groups,
    height: Option<Span>,
    tag: u64,
    each_cell: bool,
}

impl SavedPart {
    fn of(&TilePart { ref shape, role, groups, height, tag, each_cell }: &TilePart) -> Self {
        Self { shape: shape.save(), role, groups, height: height.if_bounded(), tag, each_cell }
    }

    fn load(self) -> Result<TilePart, Error> {
        let Self { shape, role, groups, height, tag, each_cell } = self;
        ensure(role != Role::Actor, "role", "no actor, in a tile")?;
        let (shape, height) = (Shape::load(shape)?, height.unwrap_or(Span::ENDLESS));
        Ok(TilePart { shape, role, groups, height, tag, each_cell })
    }
}

impl Saved for TileLayer {
    type Form = SavedLayer;

    fn save(&self) -> SavedLayer {
        let Self { origin, cell_size, key, .. } = *self;
        let palette = self.palette.tiles().map(|parts| parts.iter().map(SavedPart::of).collect());
        let mut runs = Vec::new();
        for (left, top, chunk) in self.chunks.iter() {
            for row in top..top + SIDE {
                let filled = chunk.filled(row, left, left + SIDE - 1);
                if filled != 0 {
                    let first = left + i64::from(filled.trailing_zeros());
                    let columns = first..=left + i64::from(filled.ilog2());
                    let tiles = columns.map(|column| Tile::number(chunk.tile(column, row)));
                    runs.push((Cell::at(first, row), tiles.collect()));
                }
            }
        }
        runs.sort_unstable();
        let used = self.used.map(|used| [used.min, used.max].map(|it| Cell::at(it.x, it.y)));
        SavedLayer { origin, cell_size, key, palette: palette.collect(), runs, used }
    }

    fn load(saved: SavedLayer) -> Result<Self, Error> {
        let mut layer = Self::new(saved.origin, saved.cell_size)?.key(saved.key);
        for parts in saved.palette {
            layer.add_tile(parts.into_iter().map(SavedPart::load).collect::<Result<_, _>>()?)?;
        }
        for (first, numbers) in saved.runs {
            layer.set_row(first, &numbers.into_iter().map(Tile::numbered).collect::<Vec<_>>())?;
        }
        for corner in saved.used.into_iter().flatten() {
            layer.cell_bounds(corner)?;
            let corner = Bounds::point(corner.to_units());
            layer.used = Some(layer.used.map_or(corner, |used| used.union(corner)));
        }
        Ok(layer)
    }
}

versioned!(TileLayer);
