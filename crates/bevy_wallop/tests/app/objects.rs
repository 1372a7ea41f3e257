//! A map's objects as entities, and a level that moves.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::system::RunSystemOnce;
use bevy_wallop::Fault;

use crate::*;

/// The floor's top is at -48.
const MAP: &str = r#"<map width="8" height="4" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <tile id="0" type="solid"/>
        <tile id="1"><objectgroup><object width="4" height="4"/><object x="12" width="4" height="4"/></objectgroup></tile>
    </tileset>
    <layer name="tiles" width="8" height="4"><data encoding="csv">
        0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 1,1,1,1,1,1,1,1</data></layer>
    <objectgroup>
        <object id="1" name="gold" type="Coin" x="28" y="36" width="8" height="8">
            <properties><property name="worth" type="int" value="5"/></properties></object>
        <object id="2" name="lift" type="solid" x="64" y="20" width="16" height="4"/>
        <object id="3" name="fork" gid="2" x="96" y="16" width="16" height="16"/>
        <object id="4" type="slime" x="100" y="40" width="12" height="8"/>
        <object id="5" name="pit" type="trigger" x="0" y="0" width="16" height="16"/>
    </objectgroup>
</map>"#;

#[derive(Component)]
struct Coin(f64);

#[derive(Component, Default)]
struct Slime;

fn game_at(at: [f32; 2]) -> (Game, Entity, tempfile::TempDir) {
    let (mut game, folder) = Game::with_files(&[("a.tmx", MAP)]);
    game.0
        .add_plugins(LevelPlugin::default())
        .register_class::<(Slime, LooseBody)>("slime")
        .register_class_with("slime", |object| Ok(Body::actor(object)))
        .register_class_with("slime", |_| Err::<(), _>("an error spoils nothing else".into()))
        .register_class_with("coin", |object| {
            Ok((Coin(object.properties.number("worth").ok_or("no worth")?), Body::trigger(object)))
        });
    let root = game.spawn(at, LevelRoot(game.asset("a.tmx")));
    (game, root, folder)
}

#[test]
fn a_coin_is_an_entity_with_the_games_components_and_despawns_alone() {
    let (mut game, root, folder) = game_at([0.0, 0.0]);
    game.wait_for::<LevelReady>();
    let coin = game.named("gold");
    assert_eq!((game.get::<Coin>(coin).0, &*game.get::<MapObject>(coin).class), (5.0, "Coin"));
    assert_eq!(game.get::<Transform>(coin).translation, Vec3::new(32.0, -40.0, -1.0));
    let hero = game.spawn([8.0, -48.0], (person(), Velocity(Vec2::X * 64.0)));
    assert_eq!(game.collect::<Entered>(30)[0].trigger.entity, Some(coin));
    game.0.world_mut().despawn(coin);
    game.run(2);
    assert_eq!(game.get::<LastMove>(hero).floor.unwrap().entity, Some(root));
    assert_eq!((game.get::<Children>(root).len(), game.space().world.bodies().count()), (4, 6));

    game.save(&folder, "a.tmx", &MAP.replace(r#"value="5""#, r#"value="9""#));
    assert!(game.wait_for::<LevelReady>().is_reload);
    let coin = game.named("gold");
    assert_eq!((game.get::<Coin>(coin).0, game.get::<Children>(root).len()), (9.0, 5));
    game.0.world_mut().entity_mut(root).remove::<LevelRoot>();
    game.run(1);
    assert_eq!((game.space().world.bodies().count(), game.space().world.layers().count()), (1, 0));
}

#[test]
fn a_maps_lift_takes_a_velocity_with_all_its_shapes_and_keeps_its_handles() {
    let (mut game, root, _folder) = game_at([0.0, 0.0]);
    game.wait_for::<LevelReady>();
    let riders = [[72.0, -20.0], [92.0, 0.0], [116.0, 0.0]].map(|at| game.spawn(at, person()));
    let lifts = ["lift", "fork"].map(|name| game.named(name));
    for lift in lifts {
        game.0.world_mut().entity_mut(lift).insert(Velocity(Vec2::Y * 64.0));
    }
    game.run(10);
    assert_eq!(riders.map(|it| game.at(it)[1]), [-10.0, 10.0, 10.0]);
    let floor = game.get::<LastMove>(riders[2]).floor.unwrap();
    let object = game.get::<LoadedLevel>(root).get().object_of(floor.collider.body().unwrap());
    assert_eq!((floor.entity, &*object.unwrap().name), (Some(lifts[1]), "fork"));
}

#[test]
fn a_level_is_at_its_transform_as_soon_as_it_is_ready_and_was_never_elsewhere() {
    let (mut game, root, _folder) = game_at([1000.0, 500.0]);
    game.spawn([8.0, -16.0], person());
    game.0.add_observer(|_: On<Entered>| -> () {
        panic!("it entered the pit at the editor's place")
    });
    game.0.add_observer(move |_: On<LevelReady>, query: SpatialQuery, mut commands: Commands| {
        let hit = query
            .ray(Vec2::new(1050.0, 500.0), Vec2::new(1050.0, 0.0), Groups::SOLID)
            .unwrap()
            .unwrap();
        assert_eq!((hit.piece.entity, hit.point.y), (Some(root), 452.0));
        commands.spawn(Name::new("observed"));
    });
    game.wait_for::<LevelReady>();
    game.run(3);
    game.named("observed");
    let lift = game.named("lift");
    assert_eq!(game.bounds(lift), Rect::new(1064.0, 476.0, 1080.0, 480.0));
}

#[test]
fn a_level_that_moves_carries_each_rider_once_and_a_teleport_takes_only_its_own() {
    let (mut game, root, _folder) = game_at([0.0, 0.0]);
    game.wait_for::<LevelReady>();
    let hero = game.spawn([50.0, -48.0], (person(), Controller::default()));
    let (slime, lift) = (game.named("slime"), game.named("lift"));
    game.0.world_mut().entity_mut(root).insert(Velocity(Vec2::new(128.0, 64.0)));
    game.run(10);
    assert_eq!((game.at(hero), game.at(slime)), ([70.0, -38.0], [106.0, -44.0]));
    assert_eq!(
        [slime, lift].map(|it| game.bounds(it).center()),
        [Vec2::new(126.0, -34.0), Vec2::new(92.0, -12.0)]
    );

    let away = (Transform::from_xyz(500.0, 0.0, 0.0), Teleport, Velocity::default());
    game.0.world_mut().entity_mut(root).insert(away);
    game.run(20);
    assert_eq!((game.at(hero)[0], game.bounds(slime).center()), (70.0, Vec2::new(606.0, -44.0)));
}

#[test]
fn a_maps_plank_keeps_its_facing_when_its_body_is_made_again() {
    let gate = r#"name="gate" type="oneway" x="64" y="20" width="4" height="28">
        <properties><property name="facing" value="left"/></properties></object>"#;
    let map =
        MAP.replace(r#"name="lift" type="solid" x="64" y="20" width="16" height="4"/>"#, gate);
    let (mut game, _folder) = Game::with_files(&[("a.tmx", &map)]);
    game.0.add_plugins(LevelPlugin::default());
    game.spawn([0.0, 0.0], LevelRoot(game.asset("a.tmx")));
    game.wait_for::<LevelReady>();
    let gate = game.named("gate");
    let first = game.space().body(gate);
    for scale in [Vec3::ZERO, Vec3::ONE] {
        game.edit::<Transform>(gate).scale = scale;
        game.run(1);
    }
    assert_ne!(game.space().body(gate), first);
    let hero = game.spawn([50.0, -48.0], (person(), Velocity(Vec2::X * 64.0)));
    game.run(30);
    assert_eq!(game.at(hero), [58.0, -48.0]);
}

#[test]
fn a_disabled_level_is_gone_with_its_objects_and_a_scaled_one_is_a_fault() {
    let (mut game, root, _folder) = game_at([0.0, 0.0]);
    game.wait_for::<LevelReady>();
    let count = |game: &mut Game| {
        game.run(1);
        let ask =
            |query: SpatialQuery| query.overlapping(Circle::new(900.0), Vec2::ZERO, Groups::ALL);
        game.0.world_mut().run_system_once(ask).unwrap().unwrap().len()
    };
    game.0.world_mut().entity_mut(root).insert(Disabled);
    assert_eq!(count(&mut game), 0);
    game.0.world_mut().entity_mut(root).remove::<Disabled>();
    assert_eq!(count(&mut game), 8 + 6);
    game.edit::<Transform>(root).scale = Vec3::splat(2.0);
    assert_eq!(Vec::from_iter(game.collect::<Fault>(3).iter().map(|it| it.entity)), [Some(root)]);
}
