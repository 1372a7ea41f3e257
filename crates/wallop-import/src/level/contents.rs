//! A map, with the ways from ids and handles to what they name in it.

use std::collections::BTreeMap;

use wallop::{BodyId, Cell, Collider, LayerId, Thing};

use crate::map::{Layer, Map, MapTile, Object, ObjectId, PlacedTile, Properties};

/// A level has one for the handles of its own world, and each added level one for those of another.
#[derive(Debug)]
pub(super) struct Contents {
    pub(super) map: Map,
    object_by_id: BTreeMap<ObjectId, usize>,
    object_by_iid: BTreeMap<String, usize>,
    object_by_body: BTreeMap<BodyId, usize>,
    layer_by_id: BTreeMap<LayerId, usize>,
}

impl Contents {
    pub(super) fn new(map: Map) -> Self {
        // Going backward makes the first of several with one id win.
        let objects = || map.objects.iter().enumerate().rev();
        let with_iid = objects().filter(|(_, it)| !it.iid.is_empty());
        let bodies =
            objects().flat_map(|(index, it)| it.bodies.ids.iter().map(move |&body| (body, index)));
        let layers = map.layers.iter().enumerate();
        Self {
            object_by_id: objects().filter_map(|(index, it)| Some((it.id?, index))).collect(),
            object_by_iid: with_iid.map(|(index, it)| (it.iid.clone(), index)).collect(),
            object_by_body: bodies.collect(),
            layer_by_id: layers.filter_map(|(index, it)| Some((it.world_layer?, index))).collect(),
            map,
        }
    }

    pub(super) fn object(&self, id: ObjectId) -> Option<&Object> {
        Some(&self.map.objects[*self.object_by_id.get(&id)?])
    }

    pub(super) fn object_by_iid(&self, iid: &str) -> Option<&Object> {
        Some(&self.map.objects[*self.object_by_iid.get(iid)?])
    }

    pub(super) fn object_of(&self, body: BodyId) -> Option<&Object> {
        Some(&self.map.objects[*self.object_by_body.get(&body)?])
    }

    pub(super) fn layer_of(&self, layer: LayerId) -> Option<&Layer> {
        Some(&self.map.layers[*self.layer_by_id.get(&layer)?])
    }

    pub(super) fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        Some(&self.placed(layer, cell)?.tile)
    }

    fn placed(&self, layer: LayerId, cell: Cell) -> Option<&PlacedTile> {
        let layer = self.layer_of(layer)?;
        layer.cells.placed(layer.cells.entry(layer.editor_cell(cell)?))
    }

    pub(super) fn properties_of(&self, collider: &Collider) -> Option<&Properties> {
        match collider.thing {
            Thing::Body(body) => Some(&self.object_of(body)?.properties),
            Thing::Tile(layer, cell) => Some(&self.tile(layer, cell)?.properties),
            _ => None,
        }
    }

    /// The index of the finding that says why it collides.
    pub(super) fn finding_of(&self, collider: &Collider) -> Option<usize> {
        match collider.thing {
            Thing::Body(body) => {
                let object = self.object_of(body)?;
                Some(object.definitions[object.bodies.ids.iter().position(|&it| it == body)?].1)
            }
            Thing::Tile(layer, cell) => {
                self.placed(layer, cell)?.part_findings.get(collider.part as usize).copied()
            }
            _ => None,
        }
    }
}
