//! What levels show, in an `App` with no window and no GPU.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::log::LogPlugin;
use bevy::mesh::VertexAttributeValues::Float32x2;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use bevy_wallop::prelude::*;

/// Gids from 1 are the example's tiles, and 25 is a picture of 256 by 80.
const TILESETS: &str = r#"<tileset firstgid="1" source="tiles.tsx"/>
    <tileset firstgid="25" tilewidth="256" tileheight="80" tilecount="1" columns="1"><image source="clouds.png"/></tileset>"#;

struct Game {
    app: App,
    camera: Entity,
    files: Dir,
}

fn map([width, height]: [usize; 2], layers: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{TILESETS}{layers}</map>"#
    )
}

fn tiles(size: [usize; 2], gid: impl Fn(usize, usize) -> u32) -> String {
    let cells: Vec<_> =
        (0..size[0] * size[1]).map(|it| gid(it % size[0], it / size[0]).to_string()).collect();
    let [width, height] = size;
    map(
        size,
        &format!(
            r#"<layer width="{width}" height="{height}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        ),
    )
}

impl Game {
    /// Its camera sees 1,280 by 720 px, and its clock stands still.
    fn new(map: &str) -> Self {
        let files = Dir::default();
        files.insert_asset_text(Path::new("a.tmx"), map);
        files.insert_asset_text(Path::new("tiles.tsx"), include_str!("../assets/tiles.tsx"));
        files.insert_asset(Path::new("tiles.png"), include_bytes!("../assets/tiles.png"));
        files.insert_asset(Path::new("clouds.png"), include_bytes!("../assets/clouds.png"));
        let (mut app, root) = (App::new(), files.clone());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let no_gpu = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins(DefaultPlugins.set(no_gpu).disable::<WinitPlugin>().disable::<LogPlugin>())
            .add_plugins((
                WallopPlugin::default(),
                LevelPlugin::default(),
                LevelArtPlugin::default(),
            ))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .finish();
        let level = LevelRoot(app.world().resource::<AssetServer>().load("a.tmx"));
        app.world_mut().spawn(level);
        let camera = app.world_mut().spawn(Camera2d).id();
        let mut game = Self { app, camera, files };
        game.wait_until(|game| game.count::<Mesh2d>() + game.count::<Sprite>() > 0);
        game
    }

    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came");
            self.app.update();
        }
    }

    fn count<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    fn look_at(&mut self, x: f32, y: f32) {
        self.app.world_mut().entity_mut(self.camera).insert(Transform::from_xyz(x, y, 0.0));
        self.app.update();
    }

    fn pass(&mut self, millis: u64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)))
            .update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// The width of the image, and the pixel of it, that the meshes draw last at the pixel `x` right and
    /// `y` down of the origin.
    fn shown(&mut self, x: i32, y: i32) -> Option<(u32, [u32; 2])> {
        let mut meshes =
            self.app
                .world_mut()
                .query::<(&Mesh2d, &MeshMaterial2d<ColorMaterial>, &GlobalTransform)>();
        let world = self.app.world();
        let mut meshes: Vec<_> = meshes.iter(world).collect();
        meshes.sort_by(|a, b| a.2.translation().z.total_cmp(&b.2.translation().z));
        let mut last = None;
        for (mesh, material, transform) in meshes {
            let mesh = world.resource::<Assets<Mesh>>().get(mesh).unwrap();
            let image =
                world.resource::<Assets<ColorMaterial>>().get(material).unwrap().texture.as_ref();
            let size = world.resource::<Assets<Image>>().get(image.unwrap()).unwrap().size();
            let places = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
            let Some(Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0) else {
                panic!("no UVs")
            };
            let point = Vec2::new(x as f32 + 0.4, -y as f32 - 0.55) - transform.translation().xy();
            for corners in Vec::from_iter(mesh.indices().unwrap().iter()).as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|it| Vec3::from(places[it]).xy() - point);
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b))
                    / (b - a).perp_dot(c - a);
                if shares.cmpge(Vec3::ZERO).all() {
                    let uv: Vec2 = (0..3).map(|it| Vec2::from(uvs[corners[it]]) * shares[it]).sum();
                    last = Some((size.x, (uv * size.as_vec2()).as_uvec2().into()));
                }
            }
        }
        last
    }
}

#[test]
fn tiles_show_with_their_flips_and_animations_and_follow_a_save() {
    const MIRRORED: u32 = 1 << 31;
    let mut game = Game::new(&tiles([4, 1], |x, _| [3, 3 | MIRRORED, 13, 0][x]));
    let shown = |game: &mut Game| [1, 17, 33, 49].map(|x| game.shown(x, 2).map(|it| it.1));
    assert_eq!(shown(&mut game), [Some([33, 2]), Some([46, 2]), Some([65, 18]), None]);
    game.pass(170);
    assert_eq!(shown(&mut game), [Some([33, 2]), Some([46, 2]), Some([81, 18]), None]);

    game.files.insert_asset_text(Path::new("a.tmx"), &tiles([4, 1], |x, _| u32::from(x == 3)));
    game.app.world().resource::<AssetServer>().reload("a.tmx");
    game.wait_until(|game| game.shown(49, 2).is_some());
    assert_eq!(shown(&mut game), [None, None, None, Some([1, 2])]);
}

#[test]
fn a_large_map_has_meshes_only_near_the_camera() {
    let mut game = Game::new(&tiles([600, 600], |x, y| 1 + (x + y) as u32 % 2));
    for step in 0..12 {
        game.look_at(step as f32 * 700.0, step as f32 * -700.0);
        assert!(game.count::<Mesh2d>() <= 6 * 5);
    }
    assert_eq!(game.shown(7700 + 639, 7700 + 359), Some((128, [3, 11])));
    assert_eq!(game.shown(0, 0), None);
}

#[test]
fn pictures_that_overhang_keep_their_order_across_chunks_and_images() {
    // The large one spans x 480 to 736 and y 0 to 80. The chunks part at x 512.
    let mut game = Game::new(&tiles([40, 5], |x, y| match (x, y) {
        (30, 4) => 25,
        (33, 2 | 4) => 2,
        _ => 0,
    }));
    assert_eq!(game.shown(511, 40), Some((256, [31, 40])));
    assert_eq!(game.shown(530, 40), Some((256, [50, 40])));
    assert_eq!(game.shown(530, 70), Some((128, [18, 6])));
}

#[test]
fn an_image_layer_repeats_and_lags_in_the_same_frame() {
    let mut game = Game::new(&map(
        [4, 4],
        r#"<imagelayer parallaxx="0.25" repeatx="1"><image source="clouds.png"/></imagelayer>"#,
    ));
    assert_eq!(game.shown(-250, 10), Some((256, [6, 10])));
    game.look_at(4000.0, -20.0);
    assert_eq!((game.shown(4000, 10), game.shown(4000, 90)), (Some((256, [1000 % 256, 10])), None));
}

#[test]
fn a_tile_objects_sprite_animates_and_goes_with_its_entity() {
    let objects = r#"<objectgroup>
        <object id="1" name="coin" gid="9" x="0" y="32" width="16" height="16"/>
        <object id="2" name="point" x="40" y="8"><point/></object>
        <object id="3" name="hero" gid="2147483665" x="32" y="16" width="32" height="16"/></objectgroup>"#;
    let mut game = Game::new(&map([4, 4], objects));
    game.pass(130);
    let sprite = |game: &mut Game, name: &str| {
        let mut sprites = game.app.world_mut().query::<(&Sprite, &GlobalTransform, &ChildOf)>();
        let world = game.app.world();
        let (sprite, transform, parent) =
            sprites.iter(world).find(|it| world.get::<Name>(it.2.0).unwrap().as_str() == name)?;
        Some((
            parent.0,
            sprite.rect?.min,
            transform.transform_point(Vec3::new(-8.0, 8.0, 0.0)).xy().round(),
        ))
    };
    let (coin, hero) = (sprite(&mut game, "coin").unwrap(), sprite(&mut game, "hero").unwrap());
    assert_eq!((coin.1, coin.2), (Vec2::new(16.0, 16.0), Vec2::new(0.0, -16.0)));
    assert_eq!((hero.1, hero.2), (Vec2::new(0.0, 32.0), Vec2::new(64.0, 0.0)));
    game.app.world_mut().despawn(coin.0);
    game.pass(130);
    assert_eq!(game.count::<Sprite>(), 1);
}
