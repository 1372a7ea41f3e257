//! Levels as assets, which enter the world as they load and again as they change.

mod loader;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{Asset, AssetApp, AssetEvent, Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_reflect::TypePath;
use wallop_import::{AddedLevel, Level, Rules};

use crate::messages::Faults;
use crate::shape::flip;
use crate::space::Space;

/// Loads `.tmx`, `.tmj`, `.world` and `.ldtk` files. Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelPlugin {
    rules: Rules,
}

impl LevelPlugin {
    /// Sets what collides in a map.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules }
    }
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(loader::LevelLoader { rules: self.rules.clone() })
            .add_message::<LevelReady>()
            .add_systems(PreUpdate, add);
    }
}

/// A map, or the first level of a project. Each level also has its name as a label, as in
/// `game.ldtk#Cave`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub Level);

/// Puts a level in the world, where its editor has it but with y up: a map's top left corner is the
/// origin. All its tiles and objects belong to this entity. It draws nothing.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = unload)]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// Beside a [`LevelRoot`], while its level is in the world.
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
}

/// A level has entered the world. Spawn what stands on it now.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelReady {
    /// The one with the [`LevelRoot`].
    pub entity: Entity,
    /// Whether it took the place of an earlier version of itself.
    pub is_reload: bool,
}

fn unload(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<LoadedLevel>();
}

fn remove(mut world: DeferredWorld, context: HookContext) {
    let level = world.get::<LoadedLevel>(context.entity).map(|it| it.0.clone());
    if let (Some(level), Some(mut space)) = (level, world.get_resource_mut::<Space>()) {
        level.remove_from(&mut space.world);
        space.owners.has_leavers = true;
    }
}

fn add(
    mut space: ResMut<Space>,
    assets: Res<Assets<LevelAsset>>,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    roots: Query<(Entity, &LevelRoot, Has<LoadedLevel>)>,
    mut commands: Commands,
    mut faults: Faults,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, LevelRoot(handle), is_reload) in &roots {
        let is_due = !is_reload || events.iter().any(|event| event.is_modified(handle));
        let Some(LevelAsset(level)) = assets.get(handle).filter(|_| is_due) else { continue };
        let Some(added) = faults.ok(entity, level.add_to(&mut space.world)) else { continue };
        let bodies = level.objects().iter().flat_map(|object| added.bodies_of(object));
        space.owners.bodies.extend(bodies.map(|body| (body, entity)));
        space.owners.layers.extend(added.layers().map(|layer| (layer, entity)));
        commands.entity(entity).insert(LoadedLevel(added));
        commands.write_message(LevelReady { entity, is_reload });
    }
}
