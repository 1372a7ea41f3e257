//! Maps that LDtk exported.
//!
//! It writes an IntGrid `X` as a layer of tiles from a tileset of that name. If the IntGrid has
//! rules, that layer is `X_values`, and the art is `X`, or `X_1`, `X_2` and so on where it is stacked.

use std::collections::HashSet;
use std::sync::Arc;

use super::tileset::Tilesets;
use crate::map::{Layer, LayerKind, Notice, Tiling};

/// Tells the values from their art, as the project itself does.
pub(super) fn find_int_grids(layers: &mut [Layer], tilesets: &Tilesets) -> Vec<Notice> {
    let grids = tilesets.distinct().filter(|it| it.shows_values);
    let grids: HashSet<&str> = grids.map(|it| &*it.public.name).collect();
    let suffixed = layers.iter().filter_map(|it| grids.get(it.name.strip_suffix("_values")?));
    let with_rules: HashSet<&str> = suffixed.copied().collect();
    let mut notices = Vec::new();
    for layer in layers.iter_mut().filter(|it| it.kind == LayerKind::Tiles) {
        let (name, (stem, suffix)) =
            (&*layer.name, layer.name.rsplit_once('_').unwrap_or_default());
        let is_art = with_rules.contains(name)
            || (with_rules.contains(stem)
                && suffix.parse::<u32>().is_ok()
                && !grids.contains(name));
        if is_art {
            layer.tiling = Tiling::OverValues;
        } else if grids.contains(name) || (with_rules.contains(stem) && suffix == "values") {
            layer.tiling = Tiling::Values(Arc::default());
            notices.extend(
                (layer.cells.palette.len() > 1).then(|| Notice::UnnamedValues(name.into())),
            );
        }
    }
    notices
}
