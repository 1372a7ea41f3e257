//! The tiles of a layer, laid by hand or by rule. Several may share a cell.

use std::collections::HashMap;

use serde::Deserialize;
use wallop::{Cell, Rect};

use super::bulk;
use super::definitions::TilesetDefinition;
use super::level::{Reader, TileImage};
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, Transform};
use crate::limits::Budget;
use crate::map::{Cells, Crop, Flips, Picture, PlacedTile, Region};

/// What a tile counts for in the budget. Each has a picture of its own.
const TILE_DETAILS: u64 = 3;

#[derive(Deserialize)]
struct Written {
    #[serde(rename = "px")]
    position: Point,
    #[serde(rename = "src")]
    source: Point,
    /// Bit 0 flips it along x, and bit 1 along y.
    #[serde(rename = "f", default)]
    flips: u8,
    #[serde(rename = "t")]
    id: Option<u32>,
    #[serde(rename = "a")]
    opacity: Option<f32>,
}

/// The tiles of a layer, from back to front.
#[derive(Default)]
pub(super) struct Tiles {
    pub(super) pictures: Vec<Picture>,
    laid: Vec<Laid>,
}

struct Laid {
    cell: Cell,
    id: u32,
    flips: u8,
}

impl Reader<'_> {
    pub(super) fn read_tiles(
        &mut self,
        layer: Element,
        uid: i64,
        sheet: TileImage,
    ) -> Result<Tiles, Error> {
        let (image, mut tiles) = (self.image_of(uid), Tiles::default());
        let tileset = self.definitions.tilesets.get(&uid);
        let mut add = |tile: Written| {
            let Some(tileset) = tileset else {
                return Err(ErrorKind::TileData("its tileset is not in the project".into()));
            };
            self.budget.details(TILE_DETAILS)?;
            let [x, y, side] = [tile.source[0], tile.source[1], tileset.side].map(|it| it as f32);
            let crop = image
                .map(|image| Crop { image, region: Region::Part(Rect::new(x, y, side, side)) });
            let transform =
                in_cell(tileset, tile.flips, sheet).moved(tile.position).moved(sheet.offset);
            tiles
                .pictures
                .extend(crop.map(|it| it.at(transform).faded(tile.opacity.unwrap_or(1.0))));
            // A rule can shift a tile by some pixels, or out of the level.
            let [column, row] = tile.position.map(|it| (it / sheet.side).round());
            if (0.0..f64::from(sheet.size[0])).contains(&column)
                && (0.0..f64::from(sheet.size[1])).contains(&row)
            {
                let id = tile.id.unwrap_or_else(|| tileset.id_at(tile.source));
                tiles.laid.push(Laid {
                    cell: Cell::new(column as i32, row as i32),
                    id,
                    flips: tile.flips & 3,
                });
            }
            Ok(())
        };
        bulk::each(layer, "autoLayerTiles", &mut add)?;
        bulk::each(layer, "gridTiles", &mut add)?;
        Ok(tiles)
    }
}

/// From a tile's pixels to those of its cell. It is mirrored about the cell's middle, not its own.
fn in_cell(tileset: &TilesetDefinition, flips: u8, sheet: TileImage) -> Transform {
    let half = sheet.side / 2.0;
    let signs = [1, 2].map(|bit| if flips & bit == 0 { 1.0 } else { -1.0 });
    let corner = sheet.tile_pivot.map(|share| share * (sheet.side - tileset.side) - half);
    Transform::IDENTITY.moved(corner).scaled(signs).moved([half; 2])
}

impl Tiles {
    /// Each cell holds its topmost tile, with the tags of those beneath as well.
    pub(super) fn take_cells(
        &mut self,
        tileset: &TilesetDefinition,
        sheet: TileImage,
        budget: &mut Budget,
    ) -> Result<Cells, ErrorKind> {
        let (mut cells, mut entries) = (Cells::default(), HashMap::new());
        let mut laid = std::mem::take(&mut self.laid);
        laid.sort_by_key(|it| it.cell);
        for stack in laid.chunk_by(|a, b| a.cell == b.cell) {
            let [.., Laid { cell, id, flips }] = *stack else { continue };
            let mut tagged: Vec<_> =
                stack.iter().map(|it| it.id).filter(|it| tileset.tags.contains_key(it)).collect();
            tagged.sort_unstable();
            tagged.dedup();
            let key = (id, flips, tagged);
            let entry = match entries.get(&key) {
                Some(&entry) => entry,
                None => {
                    let placed = PlacedTile::new(
                        tileset.tile(id, &key.2, budget)?,
                        in_cell(tileset, flips, sheet),
                        Flips {
                            horizontal: flips & 1 != 0,
                            vertical: flips & 2 != 0,
                            ..Flips::default()
                        },
                    );
                    let entry = cells.define(placed, budget)?;
                    *entries.entry(key).or_insert(entry)
                }
            };
            cells.push_row(cell, &[entry]);
        }
        cells.finish()
    }
}
