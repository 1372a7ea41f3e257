//! The values of an IntGrid layer, as tiles that are named after them.

use std::sync::Arc;

use serde::Deserialize;
use wallop::Cell;

use super::bulk;
use super::definitions::LayerDefinition;
use crate::cell_data::{Block, Filler};
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::Transform;
use crate::limits::Budget;
use crate::map::{Cells, Flips, Layer, MapTile, PlacedTile};

pub(super) fn read(
    element: Element,
    block: &Block,
    layer: &Layer,
    definition: &LayerDefinition,
    budget: &mut Budget,
) -> Result<Cells, Error> {
    /// A cell from before 0.8. Its `v` is one less than its value.
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Sparse {
        coord_id: u32,
        v: i32,
    }

    let mut filler = Filler::new(|value| {
        let [name, group] = definition.values.get(&value).copied().unwrap_or_default();
        let tags = Vec::from_iter((!group.is_empty()).then(|| group.into()));
        let tile = MapTile {
            class: name.into(),
            tags,
            ..MapTile::plain(&layer.name, value, layer.grid.tile)
        };
        Ok(Some(PlacedTile::new(Arc::new(tile), Transform::IDENTITY, Flips::default())))
    });
    if element.member("intGridCsv").is_some() {
        filler.fill(block, budget)?;
        return element.fit(filler.finish());
    }
    element.member("intGrid").ok_or_else(|| element.missing("intGridCsv"))?;
    let ([width, height], mut listed) = (block.size, Vec::new());
    bulk::each(element, "intGrid", |Sparse { coord_id, v }| {
        if u64::from(coord_id) >= u64::from(width) * u64::from(height) {
            return Err(ErrorKind::TileData(format!(
                "more cells than the {width} by {height} declared"
            )));
        }
        listed.extend(u32::try_from(v).ok().map(|v| (coord_id, v + 1)));
        budget.details(1)
    })?;
    listed.sort_by_key(|&(index, _)| index);
    listed.dedup_by_key(|&mut (index, _)| index);
    for (index, value) in listed {
        element.fit(filler.set(
            Cell::new((index % width) as i32, (index / width) as i32),
            value,
            budget,
        ))?;
    }
    element.fit(filler.finish())
}
