//! Arrows move and climb, Space jumps, X swings a sword and Z shoots. Save the map in `assets` to
//! see it reload.

use bevy::prelude::*;
use bevy_wallop::prelude::*;

const HEROES: Groups = Groups::from_bits(1);
const SLIMES: Groups = Groups::from_bits(2);

/// A coin or a slime.
#[derive(Component)]
struct Prey;

#[derive(Component)]
struct Lift;

fn main() {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into(),
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(assets))
        .add_plugins((
            WallopPlugin::default(),
            LevelPlugin::default(),
            WallopGizmosPlugin::default(),
        ))
        .insert_resource(ClearColor(Color::srgb_u8(0x14, 0x18, 0x28)))
        .add_systems(Startup, load)
        .add_systems(Update, (populate, steer))
        .add_systems(FixedUpdate, turn_lift.before(WallopSystems::Prepare))
        .add_systems(FixedUpdate, react.after(WallopSystems::Publish))
        .run();
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera2d,
        Transform::from_xyz(320.0, -176.0, 0.0).with_scale(Vec3::new(0.5, 0.5, 1.0)),
    ));
    commands.spawn(LevelRoot(assets.load("playground.tmx")));
}

fn block(size: Rectangle, [red, green, blue]: [u8; 3], at: Vec2) -> impl Bundle {
    (
        Sprite::from_color(Color::srgb_u8(red, green, blue), size.size()),
        Transform::from_translation(at.extend(0.0)),
    )
}

fn populate(
    mut commands: Commands,
    mut ready: MessageReader<LevelReady>,
    levels: Query<&LoadedLevel>,
) -> Result {
    let Some(ready) = ready.read().find(|it| !it.is_reload) else { return Ok(()) };
    let feet = levels.get(ready.entity)?.spawn().ok_or("the map has no spawn point")?;
    let [hero, slime, coin, lift] =
        [[12.0, 16.0], [16.0, 12.0], [6.0, 6.0], [48.0, 8.0]].map(|[w, h]| Rectangle::new(w, h));

    let legs = Controller::new(PlatformerSettings::default().air_jumps(1))?;
    commands.spawn((
        block(hero, [255, 244, 224], feet + Vec2::Y * 8.0),
        Body::actor(hero),
        legs,
        Fighter::new(HEROES),
    ));
    commands.spawn((
        block(lift, [125, 136, 168], Vec2::new(568.0, -316.0)),
        Body::solid(lift),
        Velocity::default(),
        Lift,
    ));
    for at in [[420.0, -300.0], [480.0, -300.0], [460.0, -160.0], [60.0, -130.0]] {
        let patrol = LooseBody::new(LooseSettings::patrol(), Vec2::X * -24.0)?;
        let fighter = Fighter::new(SLIMES).hurt(Rect::new(-8.0, 0.0, 8.0, 12.0).into_shape()?);
        commands.spawn((
            block(slime, [47, 198, 176], at.into()),
            Body::actor(slime),
            patrol,
            Prey,
            fighter,
        ));
    }
    for at in [[90.0, -310.0], [208.0, -284.0], [288.0, -260.0], [320.0, -210.0], [216.0, -160.0]] {
        commands.spawn((block(coin, [255, 216, 74], at.into()), Body::trigger(coin), Prey));
    }
    Ok(())
}

fn steer(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut Controller, &mut Fighter, &Transform)>,
) -> Result {
    let (mut legs, mut fighter, &transform) = hero.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    legs.steer(stick);
    legs.jump(keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space));
    fighter.face(stick);
    if keys.just_pressed(KeyCode::KeyX) {
        let blade = Triangle2d::new([4.0, 2.0].into(), [34.0, 8.0].into(), [4.0, 18.0].into());
        fighter.attack(blade.into_shape()?, Attack::new().lasting(12));
    }
    if keys.just_pressed(KeyCode::KeyZ) {
        commands.spawn((
            Bullet::new(2.0).hits(SLIMES),
            Velocity(fighter.facing() * 400.0),
            transform,
        ));
    }
    Ok(())
}

fn turn_lift(mut lift: Single<(&mut Velocity, &Transform), With<Lift>>) {
    match lift.1.translation.y {
        ..=-316.0 => lift.0.0.y = 48.0,
        -180.0.. => lift.0.0.y = -48.0,
        _ => {}
    }
}

fn react(
    mut commands: Commands,
    (mut entered, mut blows, mut hits): (
        MessageReader<Entered>,
        MessageReader<Blow>,
        MessageReader<BulletHit>,
    ),
    prey: Query<(), With<Prey>>,
    heroes: Query<(), With<Controller>>,
) {
    let taken =
        entered.read().filter(|it| heroes.contains(it.actor)).filter_map(|it| it.trigger.entity);
    let struck = blows.read().map(|it| it.victim).chain(hits.read().filter_map(|it| it.struck));
    for entity in taken.chain(struck).filter(|&it| prey.contains(it)) {
        commands.entity(entity).try_despawn();
    }
}
