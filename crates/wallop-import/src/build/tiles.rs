//! From a layer of the map to one of the world.

use wallop::{Cell, Error, Tile, TileLayer};

use super::Builder;
use super::pieces::{Outcome, Pieces, Place, clipped};
use crate::geometry::{Drawing, to_units};
use crate::map::Layer;
use crate::rules::{Collision, Holder, Subject};

impl Builder<'_> {
    /// Adds a layer to the world if any of its tiles collide.
    pub(super) fn add_tiles(&mut self, layers: &mut [Layer], index: usize) -> Result<(), Error> {
        let layer = &layers[index];
        if layer.cells.palette.is_empty() {
            return Ok(());
        }
        let whole = Drawing::from(layer.grid.outline()).to_shape()?;
        let mut tiles = TileLayer::new(layer.offset, to_units(layer.grid.step)?)?;
        let mut palette = vec![Entry::default()];
        for placed in &layer.cells.palette {
            let holder = Holder::Cell(&placed.tile);
            let subject = Subject { holder, shape: None, layer: index, all_layers: layers };
            let cut = placed
                .clip
                .map(|_| clipped(layer.grid.outline().into(), placed.clip))
                .transpose()?;
            let whole = cut.as_ref().and_then(Option::as_ref).unwrap_or(&whole);
            let place =
                Place { whole, frame: placed.transform, size: placed.tile.size, clip: placed.clip };
            palette.push(Entry::define(self.pieces(subject, place)?, layer, &mut tiles)?);
        }
        if palette.iter().all(|entry| entry.pieces.outcomes.is_empty()) {
            return Ok(());
        }
        fill(layer, &mut palette, &mut tiles)?;

        let layer = &mut layers[index];
        for (index, Entry { pieces, count, top, .. }) in palette.into_iter().skip(1).enumerate() {
            let mut findings: Vec<_> =
                pieces.outcomes.iter().cloned().map(|it| self.count(layer, it, count)).collect();
            let mut parts: Vec<_> = pieces.shapes.iter().map(|it| findings[it.outcome]).collect();
            if let Some(top) = top.filter(|top| top.count > 0) {
                let finding = self.count(layer, Outcome::ladder_top(), top.count);
                findings.push(finding);
                parts.extend(pieces.rungs().map(|_| finding));
            }
            let placed = &mut layer.cells.palette[index];
            (placed.findings, placed.part_findings) = (findings, parts);
        }
        layer.world_layer = tiles.bounds().map(|_| self.world.add_layer(tiles));
        Ok(())
    }
}

fn fill(layer: &Layer, palette: &mut [Entry], tiles: &mut TileLayer) -> Result<(), Error> {
    let mut row = Vec::new();
    for (first, entries) in layer.cells.runs() {
        row.clear();
        row.extend(entries.iter().zip(first.column..).map(|(&entry, column)| {
            let is_ladder = |entry| palette[usize::from(entry)].is_ladder;
            let above = Cell::new(column, first.row - 1);
            let is_top = is_ladder(entry) && !is_ladder(layer.cells.entry(above));
            palette[usize::from(entry)].take(is_top)
        }));
        if layer.grid.is_orthogonal() {
            tiles.set_row(first, &row)?;
        } else {
            for (&tile, column) in row.iter().zip(first.column..).filter(|it| it.0.is_some()) {
                tiles.set(layer.grid.to_world(Cell::new(column, first.row)), tile)?;
            }
        }
    }
    Ok(())
}

/// One entry of a layer's palette, as the world gets it.
#[derive(Default)]
struct Entry {
    pieces: Pieces,
    tile: Option<Tile>,
    count: usize,
    is_ladder: bool,
    top: Option<LadderTop>,
}

/// The tile that stands in for a ladder's where there is no more ladder above.
struct LadderTop {
    tile: Tile,
    count: usize,
}

impl Entry {
    fn define(pieces: Pieces, layer: &Layer, tiles: &mut TileLayer) -> Result<Self, Error> {
        let parts = || pieces.shapes.iter().map(|it| it.way.to_part(it.shape.clone()));
        let tile = (!pieces.shapes.is_empty()).then(|| tiles.define(parts())).transpose()?;
        // Only a map that is seen from the side has an "above".
        let is_ladder = layer.grid.is_orthogonal() && pieces.rungs().next().is_some();
        let top = if is_ladder && pieces.lacks_top() {
            let planks = pieces.rungs().map(|it| Collision::plank().to_part(it.shape.clone()));
            Some(LadderTop { tile: tiles.define(parts().chain(planks))?, count: 0 })
        } else {
            None
        };
        Ok(Self { pieces, tile, count: 0, is_ladder, top })
    }

    /// The tile for one more cell.
    #[inline]
    fn take(&mut self, is_top: bool) -> Option<Tile> {
        self.count += 1;
        match &mut self.top {
            Some(top) if is_top => {
                top.count += 1;
                Some(top.tile)
            }
            _ => self.tile,
        }
    }
}
