//! Adding, editing and removing tile layers.

use super::scene::StoredLayer;
use super::{Watched, World};
use crate::slots::Handle;
use crate::state::checksum_by_fields;
use crate::{Cell, Error, Part, Thing, Tile, TileLayer};

/// Names a tile layer in a [`World`] and in its clones. It goes stale when the layer is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LayerId(pub(crate) Handle);

checksum_by_fields!(LayerId: 0);

impl World {
    /// Adds a tile layer. Actors that overlap its triggers enter them at once.
    pub fn add_layer(&mut self, layer: TileLayer) -> LayerId {
        let order = self.scene.next_order(layer.key);
        let id =
            LayerId(self.scene.layers.insert(StoredLayer { tiles: layer, enabled: false, order }));
        self.switch_layer(id.0.slot, true);
        id
    }

    /// Removes a tile layer. Actors that overlap its triggers exit them.
    pub fn remove_layer(&mut self, layer: LayerId) -> Result<(), Error> {
        self.set_layer_enabled(layer, false)?;
        self.scene.layers.remove(layer.0.slot);
        Ok(())
    }

    /// Every layer, in an order that the same calls always give but that means nothing.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> {
        self.scene.layers.iter().map(|(slot, _)| LayerId(self.scene.layers.handle(slot)))
    }

    /// A layer, to read its tiles and to convert between cells and points.
    pub fn layer(&self, layer: LayerId) -> Result<&TileLayer, Error> {
        Ok(&self.scene.layer(layer)?.tiles)
    }

    /// Puts `tile` in a cell, or clears it.
    pub fn set_tile(
        &mut self,
        layer: LayerId,
        cell: Cell,
        tile: Option<Tile>,
    ) -> Result<(), Error> {
        let tiles = self.layer(layer)?;
        tiles.cell_bounds(cell)?;
        let watched = Watched::Area(tiles.room_at(cell), tiles.groups);
        self.watch(watched, |scene| scene.layers[layer.0.slot].tiles.set(cell, tile))
    }

    /// Removes a body or empties a cell, whichever `thing` is, and returns whether it was still
    /// there. So of two who reach a coin in one tick, only the first takes it.
    pub fn take(&mut self, thing: Thing) -> bool {
        match thing {
            Thing::Body(body) => self.remove(body).is_ok(),
            Thing::Tile(layer, cell) => {
                self.layer(layer).is_ok_and(|tiles| tiles.tile(cell).is_some())
                    && self.set_tile(layer, cell, None).is_ok()
            }
        }
    }

    /// Adds a tile to the palette of a layer that is already in the world.
    pub fn define_tile(
        &mut self,
        layer: LayerId,
        parts: impl IntoIterator<Item = Part>,
    ) -> Result<Tile, Error> {
        self.scene.layer(layer)?;
        self.scene.layers[layer.0.slot].tiles.define(parts)
    }

    /// Whether a layer is switched on.
    pub fn is_layer_enabled(&self, layer: LayerId) -> Result<bool, Error> {
        Ok(self.scene.layer(layer)?.enabled)
    }

    /// Switches a layer on or off. While it is off nothing meets it.
    pub fn set_layer_enabled(&mut self, layer: LayerId, enabled: bool) -> Result<(), Error> {
        self.scene.layer(layer)?;
        self.switch_layer(layer.0.slot, enabled);
        Ok(())
    }

    fn switch_layer(&mut self, slot: u32, enabled: bool) {
        let tiles = &self.scene.layers[slot].tiles;
        let area = tiles.bounds().unwrap_or(tiles.room_at(Cell::default()));
        self.watch(Watched::Area(area, tiles.groups), |scene| scene.layers[slot].enabled = enabled);
    }
}
