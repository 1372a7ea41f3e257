//! Levels that come and go in a running world.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use wallop::{
    Anchor, BodyId, Bounds, Cell, Collider, Error, LayerId, Shape, TileLayer, ToUnits, Units, World,
};

use super::Level;
use super::contents::Contents;
use super::placement::{Placement, Version, fingerprint};
use crate::finding::Finding;
use crate::geometry::{from_units, to_pixels};
use crate::map::{Layer, Map, MapTile, Object, ObjectId, Properties};
use crate::rules::find_spawn;

/// A level that has been added to a world, from [`Level::add_to`]. Cloning it is cheap.
///
/// Its objects and layers have the handles and positions of that world, which are also valid in its
/// later clones. It is serialized as its [`Placement`].
#[derive(Clone, Debug)]
pub struct AddedLevel {
    level: Level,
    contents: Arc<Contents>,
    placement: Arc<Placement>,
}

impl Level {
    /// Adds everything that collides in the level to an existing world, at the level's own
    /// position. There is no seam between neighbouring levels.
    pub fn add_to(&self, world: &mut World) -> Result<AddedLevel, Error> {
        self.add_with_offset(world, Units::ZERO)
    }

    /// Like [`add_to`](Self::add_to), but moved by `offset`. A level can be added any number of
    /// times. If part of it would be out of range, nothing is added.
    pub fn add_with_offset(
        &self,
        world: &mut World,
        offset: impl ToUnits,
    ) -> Result<AddedLevel, Error> {
        let offset = Bounds::new(Anchor::Corner, offset, Units::ZERO)
            .map_err(as_offset)?
            .units(Anchor::Corner);
        let (own, map) = (&self.0.world, moved(self.map(), offset).map_err(as_offset)?);
        let layers = map.layers.iter().filter_map(|it| Some((it, own.layer(it.world_layer?))));
        let layers = layers.map(|(layer, tiles)| match offset == Units::ZERO {
            true => tiles.cloned(),
            false => moved_to(tiles?, layer.offset),
        });
        let layers: Vec<_> = layers.collect::<Result<_, _>>().map_err(as_offset)?;
        let mut bodies = Vec::new();
        for object in &map.objects {
            for (&body, (definition, _)) in object.bodies.ids.iter().zip(&object.definitions) {
                let bounds = shifted(own.bounds(body)?, offset).map_err(as_offset)?;
                bodies.push(definition.clone().at(Anchor::Corner, bounds.units(Anchor::Corner)));
            }
        }
        let placement = Placement {
            version: Version,
            level: self.name().into(),
            iid: self.info().iid.clone(),
            fingerprint: fingerprint(&map),
            offset,
            layers: layers.into_iter().map(|it| world.add_layer(it)).collect(),
            bodies: bodies.into_iter().map(|it| world.add(it)).collect::<Result<_, _>>()?,
        };
        Ok(self.placed(map, placement))
    }

    /// Gets back the [`AddedLevel`] for a world that was saved with this level in it and has been
    /// loaded again. It fails if the level has since gained, lost or renamed anything that
    /// collides.
    pub fn restore(&self, placement: &Placement) -> Result<AddedLevel, Error> {
        let (own, Placement { level, iid, layers, bodies, .. }) = (&self.0.world, placement);
        let is_this_level =
            if iid.is_empty() { level == self.name() } else { *iid == self.info().iid };
        let has_as_many =
            layers.len() == own.layers().count() && bodies.len() == own.bodies().count();
        if !is_this_level || !has_as_many || placement.fingerprint != fingerprint(self.map()) {
            let expected = "of this level, with the layers and objects that it had then";
            return Err(Error::Invalid { argument: "placement", expected });
        }
        let offset =
            Bounds::new(Anchor::Corner, placement.offset, Units::ZERO)?.units(Anchor::Corner);
        Ok(self.placed(moved(self.map(), offset)?, placement.clone()))
    }

    /// Gives a copy of the map the handles of another world.
    fn placed(&self, mut map: Map, placement: Placement) -> AddedLevel {
        let layers = map.layers.iter_mut().filter_map(|it| it.world_layer.as_mut());
        layers.zip(&placement.layers).for_each(|(own, added)| *own = *added);
        map.objects.iter_mut().for_each(|it| it.bodies.usage = None);
        let bodies = map.objects.iter_mut().flat_map(|it| &mut it.bodies.ids);
        bodies.zip(&placement.bodies).for_each(|(own, added)| *own = *added);
        self.0.usage.note_added();
        let (contents, placement) = (Arc::new(Contents::new(map)), Arc::new(placement));
        AddedLevel { level: self.clone(), contents, placement }
    }
}

fn as_offset(error: Error) -> Error {
    match error {
        Error::NotFinite { .. } => Error::NotFinite { argument: "offset" },
        Error::OutOfRange { .. } => Error::OutOfRange { argument: "offset" },
        other => other,
    }
}

fn shifted(bounds: Bounds, offset: Units) -> Result<Bounds, Error> {
    Bounds::new(Anchor::Corner, bounds.units(Anchor::Corner) + offset, bounds.size_units())
}

/// A copy of the map in which all that a game can read lies `offset` further on.
fn moved(map: &Map, offset: Units) -> Result<Map, Error> {
    let (mut map, pixels) = (map.clone(), to_pixels(from_units(offset)));
    if offset == Units::ZERO {
        return Ok(map);
    }
    map.bounds = shifted(map.bounds, offset)?;
    for layer in &mut map.layers {
        layer.offset += offset;
        layer.loose_pictures.iter_mut().for_each(|it| *it = it.moved(pixels));
    }
    for object in &mut map.objects {
        object.shape = Shape::from(object.shape.at(offset)?);
        object.bounds = object.shape.bounds();
        object.points.iter_mut().chain([&mut object.position]).for_each(|it| *it += pixels);
    }
    Ok(map)
}

/// A copy of `tiles` with another origin. It is moved in a world of its own, so that a refusal leaves
/// the game's as it was.
fn moved_to(tiles: &TileLayer, origin: Units) -> Result<TileLayer, Error> {
    let mut world = World::new();
    let layer = world.add_layer(tiles.clone());
    world.teleport_layer(layer, origin)?;
    world.layer(layer).cloned()
}

impl AddedLevel {
    /// The level that was added. Its own objects and layers are at their original positions, and
    /// have no handles for this world.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What to save with the world.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Removes the level's bodies and layers from the world, skipping any that are already gone.
    pub fn remove_from(&self, world: &mut World) {
        self.placement.remove_from(world);
    }

    /// The tile layers that were added.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> {
        self.placement.layers.iter().copied()
    }

    /// The bodies that were added for one of the level's objects.
    pub fn bodies_of(&self, object: &Object) -> impl Iterator<Item = BodyId> {
        let own = self.objects().get(object.index).filter(|it| it.written_at == object.written_at);
        own.into_iter().flat_map(|it| it.bodies.iter().copied())
    }

    /// Like [`Level::bounds`].
    pub fn bounds(&self) -> Bounds {
        self.contents.map.bounds
    }

    /// Like [`Level::layers`].
    pub fn map_layers(&self) -> &[Layer] {
        &self.contents.map.layers
    }

    /// Like [`Level::objects`].
    pub fn objects(&self) -> &[Object] {
        &self.contents.map.objects
    }

    /// Like [`Level::spawn`].
    pub fn spawn(&self) -> Option<&Object> {
        find_spawn(&self.contents.map)
    }

    /// Like [`Level::object`].
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.contents.object(id)
    }

    /// Like [`Level::object_by_iid`].
    pub fn object_by_iid(&self, iid: &str) -> Option<&Object> {
        self.contents.object_by_iid(iid)
    }

    /// Like [`Level::object_of`]. It is `None` for a body of another level.
    pub fn object_of(&self, body: BodyId) -> Option<&Object> {
        self.contents.object_of(body)
    }

    /// Like [`Level::layer_of`]. It is `None` for a layer of another level.
    pub fn layer_of(&self, layer: LayerId) -> Option<&Layer> {
        self.contents.layer_of(layer)
    }

    /// Like [`Level::tile`]. It is `None` for a layer of another level.
    pub fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        self.contents.tile(layer, cell)
    }

    /// Like [`Level::properties_of`]. It is `None` for what belongs to another level.
    pub fn properties_of(&self, collider: &Collider) -> Option<&Properties> {
        self.contents.properties_of(collider)
    }

    /// Like [`Level::finding_of`]. It is `None` for what belongs to another level.
    pub fn finding_of(&self, collider: &Collider) -> Option<&Finding> {
        self.level.findings().get(self.contents.finding_of(collider)?)
    }
}

impl Serialize for AddedLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.placement.serialize(serializer)
    }
}
