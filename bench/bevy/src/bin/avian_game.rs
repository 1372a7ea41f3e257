//! The plugin's `playground` example, on avian2d and bevy_ecs_tiled. It has the same map and rules.

use avian2d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;

#[derive(Component, Default)]
struct Hero {
    start: Vec3,
    score: u32,
}

/// The way that it walks.
#[derive(Component)]
struct Slime(f32);

/// Its lowest and highest y.
#[derive(Component)]
struct Lift(f32, f32);

#[derive(Component)]
struct Prize(u32);

#[derive(Component)]
struct Lava;

#[derive(Component)]
struct Plank;

fn main() {
    let window = Window { resolution: (960, 544).into(), ..default() };
    let file_path = "../../crates/bevy_wallop/assets".into();
    let bevy = DefaultPlugins
        .set(AssetPlugin { file_path, ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest());
    let physics = PhysicsPlugins::default().with_length_unit(16.0).with_collision_hooks::<Planks>();
    App::new()
        .add_plugins((bevy, physics, TiledPlugin::default()))
        .add_plugins(TiledPhysicsPlugin::<TiledPhysicsAvianBackend>::default())
        .insert_resource(Gravity(Vec2::NEG_Y * 833.0))
        .add_systems(Startup, load)
        .add_systems(Update, (steer, follow))
        .add_systems(FixedUpdate, (turn_lifts, patrol))
        .add_observer(set_up_layer)
        .add_observer(set_up_object)
        .add_observer(touch)
        .run();
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Transform::from_scale(Vec3::new(0.5, 0.5, 1.0)),
        TiledParallaxCamera,
    ));
    let (objects_filter, backend) = (TiledFilter::None, TiledPhysicsAvianBackend::Triangulation);
    let physics = TiledPhysicsSettings { objects_filter, backend, ..default() };
    commands.spawn((TiledMap(assets.load("playground.tmx")), TilemapAnchor::TopLeft, physics));
}

fn set_up_layer(
    created: On<TiledEvent<ColliderCreated>>,
    maps: Res<Assets<TiledMapAsset>>,
    mut commands: Commands,
) {
    let mut collider = commands.entity(created.origin);
    match created.get_layer(&maps).as_ref().map(|it| it.name.as_str()) {
        Some("lava") => collider.insert((Lava, Sensor)),
        Some("planks") => {
            collider.insert((Plank, RigidBody::Static, ActiveCollisionHooks::MODIFY_CONTACTS))
        }
        _ => collider.insert(RigidBody::Static),
    };
}

fn set_up_object(
    created: On<TiledEvent<ObjectCreated>>,
    maps: Res<Assets<TiledMapAsset>>,
    transforms: Query<&Transform>,
    mut commands: Commands,
) -> Result {
    let object = created.get_object(&maps).ok_or("no object")?;
    let start = transforms.get(created.origin)?.translation;
    let shape = |[x, y, w, h]: [f32; 4]| {
        Collider::compound(vec![(Vec2::new(x, y), 0.0, Collider::rectangle(w, h))])
    };
    let slippery = Friction::ZERO.with_combine_rule(CoefficientCombine::Min);
    let walker =
        (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, slippery, TransformInterpolation);
    let mut entity = commands.entity(created.origin);
    match (object.user_type.as_str(), object.properties.get("rise")) {
        ("hero", _) => entity.insert((
            Hero { start, score: 0 },
            walker,
            shape([8.0, 8.0, 10.0, 16.0]),
            CollisionEventsEnabled,
        )),
        ("slime", _) => entity.insert((Slime(-1.0), walker, shape([8.0, 5.0, 14.0, 10.0]))),
        ("lift", Some(tiled::PropertyValue::FloatValue(rise))) => {
            let lift =
                (Lift(start.y, start.y + rise), RigidBody::Kinematic, TransformInterpolation);
            entity.insert((lift, shape([16.0, 12.5, 32.0, 7.0])))
        }
        ("lift", _) => return Err("a lift needs a rise".into()),
        (class, _) => entity.insert((
            Prize(if class == "flag" { 100 } else { 1 }),
            Sensor,
            shape([8.0, 8.0, 16.0, 16.0]),
        )),
    };
    Ok(())
}

#[derive(SystemParam)]
struct Planks<'w, 's>(Query<'w, 's, (), With<Plank>>);

impl CollisionHooks for Planks<'_, '_> {
    fn modify_contacts(&self, contacts: &mut ContactPair, _: &mut Commands) -> bool {
        let up = if self.0.contains(contacts.collider1) { 1.0 } else { -1.0 };
        contacts
            .manifolds
            .retain(|it| it.normal.y * up > 0.7 && it.points.iter().all(|it| it.penetration < 2.0));
        !contacts.manifolds.is_empty()
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &mut LinearVelocity, &TiledObjectVisuals), With<Hero>>,
    mut sprites: Query<&mut Sprite>,
    collisions: Collisions,
) -> Result {
    let (hero, mut velocity, visuals) = hero.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    let way = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let is_floor = |pair: &ContactPair| {
        let up = if pair.collider1 == hero { -1.0 } else { 1.0 };
        pair.generates_constraints() && pair.manifolds.iter().any(|it| it.normal.y * up > 0.7)
    };
    velocity.x = way * 120.0;
    if keys.just_pressed(KeyCode::Space) && collisions.collisions_with(hero).any(is_floor) {
        velocity.y = 300.0;
    }
    if way != 0.0 {
        sprites.get_mut(visuals[0])?.flip_x = way < 0.0;
    }
    Ok(())
}

fn follow(
    hero: Single<(&Hero, &Transform)>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Hero>)>,
    mut window: Single<&mut Window>,
) {
    camera.translation = Vec3::new(hero.1.translation.x.clamp(240.0, 720.0), -136.0, 0.0);
    window.title = format!("Score: {}", hero.0.score);
}

fn turn_lifts(mut lifts: Query<(&Lift, &Transform, &mut LinearVelocity)>) {
    for (&Lift(lowest, highest), transform, mut velocity) in &mut lifts {
        match transform.translation.y {
            y if y <= lowest => velocity.y = 48.0,
            y if y >= highest => velocity.y = -48.0,
            _ => {}
        }
    }
}

fn patrol(
    mut slimes: Query<(&mut Slime, &Position, &mut LinearVelocity)>,
    ground: Query<(), (With<RigidBody>, Without<LockedAxes>)>,
    space: SpatialQuery,
) {
    for (mut slime, position, mut velocity) in &mut slimes {
        let (nose, all) = (position.0 + Vec2::new(8.0 + slime.0 * 7.5, 4.0), default());
        let below = space
            .cast_ray_predicate(nose, Dir2::NEG_Y, 12.0, true, &all, &|it| ground.contains(it));
        if below.is_none_or(|hit| hit.distance == 0.0) {
            slime.0 = -slime.0;
        }
        velocity.x = slime.0 * 24.0;
    }
}

fn touch(
    start: On<CollisionStart>,
    hero: Single<(&mut Hero, &mut Transform, &mut LinearVelocity, &Position)>,
    others: Query<(Option<&Prize>, Has<Lava>, Has<Slime>, &Position)>,
    mut commands: Commands,
) {
    let (mut hero, mut transform, mut velocity, position) = hero.into_inner();
    match others.get(start.collider2) {
        Ok((Some(Prize(worth)), ..)) => hero.score += worth,
        Ok((_, _, true, slime)) if position.y > slime.y + 6.0 => velocity.y = 220.0,
        Ok((_, true, ..) | (_, _, true, _)) => return transform.translation = hero.start,
        _ => return,
    }
    commands.entity(start.collider2).despawn();
}
