//! Take the coins, stomp the slimes and reach the flag. Arrows run and Space jumps. Save the map in
//! `assets` to see it reload.

use bevy::prelude::*;
use bevy_wallop::prelude::*;
use bevy_wallop::wallop::Direction;

#[derive(Component, Default)]
struct Hero {
    score: u32,
}

/// How far it goes up.
#[derive(Component)]
struct Lift(f32);

fn main() {
    let window = Window { resolution: (960, 544).into(), ..default() };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((bevy, WallopPlugin::default()))
        .add_plugins((LevelPlugin::default(), LevelArtPlugin::default()))
        .register_class_with("hero", |_| {
            let wary = ActorSettings::default().senses(Groups::TRIGGER | Groups::ACTOR);
            let body = Body::actor(Rectangle::new(10.0, 16.0)).settings(wary);
            Ok((Hero::default(), body, Controller::default()))
        })
        .register_class_with("slime", |_| {
            let patrol = LooseBody::new(LooseSettings::patrol(), Vec2::X * -24.0)?;
            Ok((Body::actor(Rect::new(-7.0, -8.0, 7.0, 2.0)), patrol))
        })
        .register_class_with("lift", |lift| {
            let rise = lift.properties.number("rise").ok_or("a lift needs a rise")?;
            Ok((Lift(rise as f32), Velocity::default()))
        })
        .register_class_with("flag", |flag| Ok(Body::trigger(flag)))
        .add_systems(Startup, load)
        .add_systems(Update, (steer, follow))
        .add_systems(FixedUpdate, turn_lifts.before(WallopSystems::Prepare))
        .add_observer(enter)
        .add_observer(meet)
        .run();
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off, Transform::from_scale(Vec3::new(0.5, 0.5, 1.0))));
    commands.spawn(LevelRoot(assets.load("playground.tmx")));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut Controller, &mut Transform)>) {
    let (mut legs, mut transform) = hero.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    let way = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    legs.steer(Vec2::X * way);
    legs.jump(keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space));
    if way != 0.0 {
        transform.scale.x = way;
    }
}

fn follow(
    hero: Single<(&Hero, &Transform)>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Hero>)>,
    mut window: Single<&mut Window>,
) {
    camera.translation = Vec3::new(hero.1.translation.x.clamp(240.0, 720.0), -136.0, 0.0);
    window.title = format!("Score: {}", hero.0.score);
}

fn turn_lifts(mut lifts: Query<(&Lift, &MapObject, &Transform, &mut Velocity)>) {
    for (Lift(rise), object, transform, mut velocity) in &mut lifts {
        match transform.translation.y - object.center().y {
            ..=0.0 => velocity.0.y = 48.0,
            height if height >= *rise => velocity.0.y = -48.0,
            _ => {}
        }
    }
}

fn enter(
    entered: On<Entered>,
    mut heroes: Query<(&mut Hero, &mut Transform, &MapObject)>,
    prizes: Query<(Entity, &MapObject), Without<LooseBody>>,
    mut commands: Commands,
) {
    let Ok((mut hero, mut transform, start)) = heroes.get_mut(entered.actor) else { return };
    if entered.trigger.collider.groups.contains(Groups::HAZARD) {
        transform.translation = start.center().extend(transform.translation.z);
    } else if let Some(Ok((prize, object))) = entered.trigger.entity.map(|it| prizes.get(it)) {
        hero.score += if object.class == "flag" { 100 } else { 1 };
        commands.entity(prize).despawn();
    }
}

fn meet(
    met: On<Met>,
    hero: Single<(&mut Controller, &mut Transform, &MapObject)>,
    mut commands: Commands,
) -> Result {
    let (mut legs, mut transform, start) = hero.into_inner();
    match met.other.entity {
        Some(slime) if met.side == Direction::Down => {
            commands.entity(slime).despawn();
            legs.bounce(30.0)?;
        }
        _ => transform.translation = start.center().extend(transform.translation.z),
    }
    Ok(())
}
