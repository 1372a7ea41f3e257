//! The README's recipe for Wallop's collision under bevy_ecs_ldtk's art. That plugin needs a GPU,
//! for which lavapipe will do, but no window.

use std::collections::BTreeSet;
use std::fs;
use std::time::{Duration, Instant};

use bevy::ecs::system::RunSystemOnce;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use bevy_ecs_ldtk::prelude::*;
use bevy_wallop::prelude::*;

/// The garden, moved off the world's origin and off its grid.
fn write_project(folder: &str) {
    let garden = include_str!("../../../examples/maps/garden.ldtk");
    let moved = garden
        .replace(r#""worldX": 0"#, r#""worldX": 500"#)
        .replace(r#""worldY": 0"#, r#""worldY": -70"#);
    fs::write(format!("{folder}/garden.ldtk"), moved).unwrap();
}

#[test]
fn each_cell_collides_where_it_is_drawn_whichever_plugin_is_added_first() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    write_project(folder);
    for is_wallop_first in [true, false] {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: folder.into(), ..default() };
        app.add_plugins(DefaultPlugins.set(assets).disable::<WinitPlugin>().disable::<LogPlugin>());
        let wallop = (WallopPlugin::default(), LevelPlugin::default());
        match is_wallop_first {
            true => app.add_plugins((wallop, LdtkPlugin)),
            false => app.add_plugins((LdtkPlugin, wallop)),
        };
        app.add_systems(Startup, spawn);
        app.finish();
        app.cleanup();

        let (start, mut ticks) = (Instant::now(), 0);
        while ticks < 3 {
            assert!(start.elapsed() < Duration::from_secs(60), "the project did not load");
            app.update();
            let (drawn, colliding) = app.world_mut().run_system_once(compare).unwrap();
            ticks += u32::from(!drawn.is_empty() && !colliding.is_empty());
        }
        let (drawn, colliding) = app.world_mut().run_system_once(compare).unwrap();
        // The middle of the bottom left cell, of a level that is 192 px high.
        assert!(drawn.contains(&[(-301 + 500 + 8) * 256, (77 + 70 - 184) * 256]), "{drawn:?}");
        assert_eq!(drawn, colliding);
    }
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(LdtkSettings {
        level_spawn_behavior: LevelSpawnBehavior::UseWorldTranslation {
            load_level_neighbors: true,
        },
        ..default()
    });
    commands.insert_resource(bevy_ecs_ldtk::LevelSelection::index(0));
    commands.spawn((
        LevelRoot(assets.load("garden.ldtk#Garden")),
        Visibility::default(),
        Transform::from_xyz(-301.0, 77.0, 0.0),
        children![LdtkWorldBundle { ldtk_handle: assets.load("garden.ldtk").into(), ..default() }],
    ));
}

/// The middles of the cells as bevy_ecs_ldtk has placed them, and as they collide, in units.
fn compare(
    drawn: Query<&GlobalTransform, With<IntGridCell>>,
    query: SpatialQuery,
    space: Res<bevy_wallop::Space>,
) -> (BTreeSet<[i32; 2]>, BTreeSet<[i32; 2]>) {
    let in_units = |point: Vec2| (point * 256.0).as_ivec2().to_array();
    let found = query.overlapping(Circle::new(5000.0), Vec2::ZERO, Groups::ALL).unwrap();
    let middles = found.iter().filter_map(|it| {
        let (layer, cell) = it.collider.tile()?;
        Some(flip(space.world.layer(layer).ok()?.cell_bounds(cell).ok()?.center()))
    });
    (
        drawn.iter().map(|it| in_units(it.translation().xy())).collect(),
        middles.map(in_units).collect(),
    )
}
