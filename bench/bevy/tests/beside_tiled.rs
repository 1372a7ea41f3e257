//! The README's recipe for Wallop's collision under bevy_ecs_tiled's art. That plugin needs a GPU,
//! for which lavapipe will do, but no window.

use std::time::{Duration, Instant};

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use bevy_ecs_tiled::prelude::*;
use bevy_wallop::prelude::*;

#[test]
fn each_tile_collides_where_it_is_drawn() {
    let bevy = DefaultPlugins
        .set(AssetPlugin { file_path: "../../crates/bevy_wallop/assets".into(), ..default() })
        .disable::<WinitPlugin>();
    let mut app = App::new();
    app.add_plugins((
        bevy,
        WallopPlugin::default(),
        LevelPlugin::default(),
        TiledPlugin::default(),
    ));
    app.finish();
    app.cleanup();
    // With no camera, bevy_ecs_tiled repeats an image layer until memory runs out.
    app.world_mut().spawn(Camera2d);
    let assets = app.world().resource::<AssetServer>().clone();
    app.world_mut().spawn((
        LevelRoot(assets.load("playground.tmx")),
        Visibility::default(),
        Transform::from_xyz(-301.0, 77.0, 0.0),
        children![(TiledMap(assets.load("playground.tmx")), TilemapAnchor::TopLeft)],
    ));

    let start = Instant::now();
    let mut parts = app.world_mut().query_filtered::<(), Or<(With<LoadedLevel>, With<TilePos>)>>();
    let mut levels = app.world_mut().query::<&LoadedLevel>();
    while parts.iter(app.world()).count() < 2 || levels.iter(app.world()).count() == 0 {
        assert!(start.elapsed() < Duration::from_secs(60), "the map did not load");
        app.update();
    }
    app.update();
    let (drawn, colliding) = app.world_mut().run_system_once(compare).unwrap();
    assert!(drawn.len() > 200);
    assert_eq!(drawn, colliding);
}

type Geometry<'a> =
    (&'a TilemapSize, &'a TilemapGridSize, &'a TilemapTileSize, &'a TilemapType, &'a TilemapAnchor);

/// The middles of the tiles that should collide, as drawn, and those of the cells that do.
fn compare(
    tiles: Query<(&TilePos, &TilemapId, &TileTextureIndex)>,
    tilemaps: Query<(Geometry, &GlobalTransform)>,
    query: SpatialQuery,
    space: Res<bevy_wallop::Space>,
) -> (Vec<[i32; 2]>, Vec<[i32; 2]>) {
    const BUSH: u32 = 7;
    let drawn = tiles.iter().filter(|(.., texture)| texture.0 != BUSH).map(|(tile, tilemap, _)| {
        let ((size, grid, tile_size, kind, anchor), transform) = tilemaps.get(tilemap.0).unwrap();
        transform
            .transform_point(tile.center_in_world(size, grid, tile_size, kind, anchor).extend(0.0))
            .xy()
    });
    let all = query.overlapping(Circle::new(5000.0), Vec2::ZERO, Groups::ALL).unwrap();
    let cells = all.iter().filter_map(|it| it.collider.tile());
    let colliding = cells.map(|(layer, cell)| {
        flip(space.world.layer(layer).unwrap().cell_bounds(cell).unwrap().center())
    });
    let sorted = |points: Vec<Vec2>| {
        let mut points: Vec<_> =
            points.iter().map(|it| (it * 256.0).as_ivec2().to_array()).collect();
        points.sort();
        points
    };
    (sorted(drawn.collect()), sorted(colliding.collect()))
}
