//! The saved form of a world.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::gaits::Gaits;
use super::scene::{Scene, StoredLayer};
use super::stored::{Order, Record, StoredBody};
use super::{Event, World};
use crate::settings::Gait;
use crate::shape::SavedGeometry;
use crate::slots::Slots;
use crate::state::{Saved, Serials, Table, ensure, versioned};
use crate::tiles::SavedLayer;
use crate::{ActorSettings, Bounds, Error, Groups, Role, Span, TileLayer};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedWorld {
    geometries: Vec<SavedGeometry>,
    bodies: Slots<SavedBody>,
    layers: Slots<AddedLayer>,
    ignoring: Vec<[u32; 2]>,
    added: u64,
    events: VecDeque<Event>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBody {
    bounds: Bounds,
    /// Its index in `geometries`.
    geometry: Option<u32>,
    role: Role,
    groups: Groups,
    height: Option<Span>,
    enabled: bool,
    key: i64,
    added: u64,
    tag: u64,
    settings: Option<ActorSettings>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AddedLayer {
    tiles: SavedLayer,
    enabled: bool,
    added: u64,
}

impl Saved for World {
    type Form = SavedWorld;

    fn save(&self) -> SavedWorld {
        let (scene, mut geometries) = (&self.scene, Table::new());
        let bodies = scene.bodies.map(|body| {
            let Record { bounds, role, groups, height, enabled, order, tag, gait } =
                body.record(&scene.gaits);
            let geometry = scene.geometry(body).map(|geometry| geometries.index_of(geometry));
            let (height, Order { key, added }) = (height.if_bounded(), order);
            let settings = gait.as_ref().map(Gait::settings);
            SavedBody { bounds, geometry, role, groups, height, enabled, key, added, tag, settings }
        });
        let layers = scene.layers.map(|&StoredLayer { ref tiles, enabled, order }| AddedLayer {
            tiles: tiles.save(),
            enabled,
            added: order.added,
        });
        SavedWorld {
            geometries: geometries.values.into_iter().map(SavedGeometry::of).collect(),
            bodies,
            layers,
            ignoring: scene.ignoring.clone(),
            added: scene.added,
            events: self.events.clone(),
        }
    }

    fn load(saved: SavedWorld) -> Result<Self, Error> {
        let SavedWorld { geometries, bodies, layers, ignoring, added, events } = saved;
        let geometries = geometries.into_iter().map(SavedGeometry::load);
        let geometries = geometries.collect::<Result<Vec<_>, _>>()?;
        let (mut shapes, mut gaits) = (Slots::default(), Gaits::default());
        let mut serials = Serials::default();
        let bodies = bodies.load(|body| {
            let SavedBody { bounds, role, groups, enabled, key, tag, settings, .. } = body;
            let is_actor = role == Role::Actor;
            ensure(is_actor == settings.is_some(), "settings", "given for actors alone")?;
            if is_actor {
                bounds.with_area("bounds")?;
            }
            let geometry = body.geometry.map(|index| {
                let known = geometries.get(index as usize).filter(|_| !is_actor);
                let expected = "one of `geometries`, and no actor's";
                known.ok_or(Error::Invalid { argument: "geometry", expected })?.put_in(bounds)
            });
            let geometry = geometry.transpose()?.and_then(|shape| shape.geometry);
            let geometry = geometry.map(|geometry| shapes.insert(geometry).slot);
            let height = body.height.unwrap_or(Span::ENDLESS);
            let order = Order { key, added: serials.note(body.added) };
            let gait = settings.map(Gait::new).transpose()?;
            let record = Record { bounds, role, groups, height, enabled, order, tag, gait };
            Ok(StoredBody::new(record, geometry, &mut gaits))
        })?;
        let layers = layers.load(|AddedLayer { tiles, enabled, added }| {
            let tiles = TileLayer::load(tiles)?;
            let order = Order { key: tiles.key, added: serials.note(added) };
            Ok(StoredLayer { tiles, enabled, order })
        })?;
        serials.check(added)?;
        let is_pair = |&[a, b]: &[u32; 2]| a <= b && bodies.is_in_use(a) && bodies.is_in_use(b);
        let is_sound = ignoring.is_sorted_by(|a, b| a < b) && ignoring.iter().all(is_pair);
        ensure(is_sound, "ignoring", "pairs of bodies, in order")?;

        let shapes = Arc::new(shapes);
        let mut scene =
            Scene { bodies, layers, shapes, gaits, ignoring, added, ..Scene::default() };
        for slot in 0..scene.bodies.slot_count() {
            if scene.bodies.is_in_use(slot) {
                scene.edit_body(slot, |_| {});
            }
        }
        Ok(Self { scene, events, ..Self::default() })
    }
}

versioned!(World);
