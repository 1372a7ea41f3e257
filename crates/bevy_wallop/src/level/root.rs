//! A level enters the world as it loads, and again as it changes.

use std::any::TypeId;

use bevy_asset::{AssetEvent, AssetServer, Assets, Handle, UntypedAssetId};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Rect, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use wallop::{BodyId, Error, Units};
use wallop_import::{AddedLevel, Level};

use super::asset::{LevelAsset, to_rect};
use super::object::{Classes, MapObject};
use crate::body::{Body, Part};
use crate::messages::Fault;
use crate::shape::flip;
use crate::space::Space;
use crate::tracked::Tracked;

/// Puts a level in the world, where its editor has it but with y up: a map's top left corner is this
/// entity's origin. The tiles belong to this entity, and each [object](MapObject) to a child.
///
/// The level follows its `Transform` as a solid does, carrying and pushing actors. Tiles cannot be
/// scaled or turned.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[component(immutable, on_discard = unload)]
#[require(Tracked)]
#[cfg_attr(feature = "art", require(bevy_camera::visibility::Visibility))]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// Beside a [`LevelRoot`], while its level is in the world. Its places are in the level's own frame,
/// which is the world's unless the level has been moved.
#[derive(Component, Debug)]
#[component(immutable, on_discard = remove)]
pub struct LoadedLevel(AddedLevel);

impl LoadedLevel {
    /// Its objects, tiles and properties.
    pub fn get(&self) -> &AddedLevel {
        &self.0
    }

    /// Where the player's feet start.
    pub fn spawn(&self) -> Option<Vec2> {
        self.0.level().spawn().map(|spawn| flip(spawn.bounds.feet()))
    }

    /// The rectangle of the map.
    pub fn bounds(&self) -> Rect {
        to_rect(self.0.level().bounds())
    }

    /// The z of one of its [layers](Level::layers), and of the objects on that. The front one is at
    /// -1, and each other is 1 behind the next.
    pub fn z_of(&self, layer: usize) -> f32 {
        z_of(self.0.level(), layer)
    }
}

fn z_of(level: &Level, layer: usize) -> f32 {
    layer as f32 - level.layers().len() as f32
}

/// A level has entered the world, with its objects. Spawn what stands on it now.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelReady {
    /// The one with the [`LevelRoot`].
    pub entity: Entity,
    /// Whether it took the place of an earlier version of itself.
    pub is_reload: bool,
}

/// The levels that have entered the world, and have yet to be announced.
#[derive(Resource, Default)]
pub(super) struct Arrivals(Vec<LevelReady>);

/// Keeps the file of a labelled level loaded.
#[derive(Component)]
pub(super) struct WholeFile(#[expect(dead_code, reason = "it is only held")] Handle<LevelAsset>);

fn unload(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(LoadedLevel, WholeFile)>();
}

fn remove(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut space) = world.get_resource_mut::<Space>()
        && let Some(slot) = space.records.slot_of(entity)
    {
        space.remove_layers(slot);
    }
    let children = world.get::<Children>(entity).map_or(&[][..], |it| it).iter().copied();
    let objects: Vec<_> = children.filter(|&it| world.get::<MapObject>(it).is_some()).collect();
    objects.into_iter().for_each(|object| world.commands().entity(object).try_despawn());
}

/// Bevy gives a path with a label to whichever loader came last, and reloads a file only for the
/// types that hold it whole. So where another plugin reads such files too, the whole file is asked
/// for by type. That fills its labels.
pub(super) fn claim_labels(
    server: Res<AssetServer>,
    roots: Query<(Entity, &LevelRoot), (Without<WholeFile>, Without<super::project::Selected>)>,
    mut commands: Commands,
) {
    for (entity, LevelRoot(handle)) in &roots {
        let Some(path) = handle.path().filter(|path| path.label().is_some()) else { continue };
        let (file, state) = (path.without_label(), server.load_state(handle));
        let is_foreign = |id: &UntypedAssetId| id.type_id() != TypeId::of::<LevelAsset>();
        if state.is_failed()
            || (state.is_loaded() && server.get_path_ids(&file).iter().any(is_foreign))
        {
            commands.entity(entity).insert(WholeFile(server.load(file.into_owned())));
        }
    }
}

pub(super) fn find_due(
    assets: Res<Assets<LevelAsset>>,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    roots: Query<(Entity, &LevelRoot, &Tracked, Has<LoadedLevel>)>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, LevelRoot(handle), _, is_reload) in
        roots.iter().sort_by_key::<&Tracked, _>(|it| it.stamp)
    {
        let is_due = !is_reload || events.iter().any(|event| event.is_modified(handle));
        let Some(LevelAsset(level)) = assets.get(handle).filter(|_| is_due).cloned() else {
            continue;
        };
        commands.queue(move |world: &mut World| match enter(world, entity, &level) {
            Ok(()) => world.resource_mut::<Arrivals>().0.push(LevelReady { entity, is_reload }),
            Err(error) => _ = world.write_message(Fault::logged(Some(entity), error)),
        });
    }
}

pub(super) fn has_arrivals(arrivals: Res<Arrivals>) -> bool {
    !arrivals.0.is_empty()
}

pub(super) fn announce(mut arrivals: ResMut<Arrivals>, mut commands: Commands) {
    for ready in arrivals.0.drain(..) {
        commands.write_message(ready);
        commands.trigger(ready);
    }
}

/// The importer adds a level at its editor's place. So all of it is switched off, and each entity is
/// given its part as if it had been disabled: it is then put where it belongs, and switched on.
fn enter(world: &mut World, root: Entity, level: &Level) -> Result<(), Error> {
    let Ok(mut entity) = world.get_entity_mut(root) else { return Ok(()) };
    let Some(mut tracked) = entity.remove::<LoadedLevel>().get::<Tracked>().copied() else {
        return Ok(());
    };
    world.flush();
    let space = world.resource_mut::<Space>().into_inner();
    let added = add_switched_off(space, level)?;
    space.owners.layers.extend(added.layers().map(|layer| (layer, root)));
    let record = match space.records.find(root, &tracked) {
        Some(slot) => &mut space.records[slot],
        None => space.records.add(root, &mut tracked),
    };
    (record.is_level, record.is_active, record.placement.is_enabled) = (true, false, false);
    record.placement.layers = added.layers().collect();
    (record.placement.layers_at, record.is_refused) = (Units::ZERO, false);

    let objects = (0..level.objects().len()).map(|index| MapObject { level: level.clone(), index });
    let spawn = |object: MapObject| Ok((spawn_object(world, root, &added, &object)?, object));
    let objects = objects.map(spawn).collect::<Result<Vec<_>, Error>>();
    world.entity_mut(root).insert(LoadedLevel(added));
    let classes = world.resource::<Classes>().clone();
    objects?.iter().for_each(|(entity, object)| classes.attach(world, *entity, object));
    Ok(())
}

fn add_switched_off(space: &mut Space, level: &Level) -> Result<AddedLevel, Error> {
    space.take_events();
    let world = &mut space.world;
    let added = level.add_to(world)?;
    added.layers().try_for_each(|layer| world.set_layer_enabled(layer, false))?;
    let mut bodies = level.objects().iter().flat_map(|object| added.bodies_of(object));
    bodies.try_for_each(|body| world.set_enabled(body, false))?;
    drop(bodies);
    // Nobody was ever in these triggers.
    while world.next_event().is_some() {}
    Ok(added)
}

fn spawn_object(
    world: &mut World,
    root: Entity,
    added: &AddedLevel,
    object: &MapObject,
) -> Result<Entity, Error> {
    let (entity, mut tracked) = (world.spawn_empty().id(), Tracked::default());
    let space = world.resource_mut::<Space>().into_inner();
    let bodies: Vec<BodyId> = added.bodies_of(object).collect();
    let parts = bodies.iter().map(|&body| {
        let wallop::Collider { role, groups, tag, .. } = space.world.collider(body)?;
        let shape = space.world.shape(body)?.at(-object.origin()).map(Into::into);
        Ok(Part { role, shape, groups, tag, facing: space.world.facing(body)? })
    });
    let body = Some(Body::of(parts.collect::<Result<_, Error>>()?)).filter(|_| !bodies.is_empty());
    space.owners.bodies.extend(bodies.iter().map(|&body| (body, entity)));
    let record = space.records.add(entity, &mut tracked);
    record.define(body.clone());
    (record.placement.bodies, record.placement.at) = (bodies.into(), object.origin());

    let name = [&object.name, &object.class].into_iter().find(|it| !it.is_empty());
    let name = Name::new(name.map_or("object", String::as_str).to_owned());
    let at = object.center().extend(z_of(&object.level, object.layer));
    let bundle = (object.clone(), name, Transform::from_translation(at), tracked, ChildOf(root));
    match body {
        Some(body) => world.entity_mut(entity).insert((bundle, body)),
        None => world.entity_mut(entity).insert(bundle),
    };
    Ok(entity)
}
