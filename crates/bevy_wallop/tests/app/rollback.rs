//! A fixed order, state that clones, and the sync test of `bevy_ggrs`.

use bevy_app::TaskPoolPlugin;
use bevy_asset::{AssetPlugin, DirectAssetAccessExt};
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use bevy_wallop::{LevelAsset, Space, Tracked};
use wallop::Checksum;

use crate::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Step;

#[derive(Component, Clone, Default)]
struct Marker;

#[test]
fn neither_archetypes_nor_entity_ids_nor_the_order_of_despawning_change_a_result() {
    let play = |is_shuffled: bool| {
        let mut game = Game::new();
        let spare: Vec<_> =
            (0..if is_shuffled { 9 } else { 0 }).map(|_| game.spawn([0.0; 2], ())).collect();
        spare.into_iter().for_each(|it| _ = game.0.world_mut().despawn(it));
        let solid = ActorSettings::default().blocked_by(Groups::ACTOR);
        let racers = [-1.0, 1.0].map(|side| {
            game.spawn(
                [side * 11.0, 0.0],
                (person().settings(solid), Velocity(Vec2::X * -side * 512.0)),
            )
        });
        let mut coins =
            [-1.0, 0.0, 1.0].map(|x| game.spawn([x, 8.0], Body::trigger(Circle::new(4.0))));
        if is_shuffled {
            game.0.world_mut().entity_mut(racers[0]).insert(Marker);
            coins.reverse();
        }
        game.run(1);
        coins.into_iter().for_each(|it| _ = game.0.world_mut().despawn(it));
        game.spawn([0.0, 8.0], Body::trigger(Circle::new(4.0)));
        let exits =
            game.collect::<Exited>(1).iter().map(|it| it.trigger.collider).collect::<Vec<_>>();
        (racers.map(|it| game.at(it)[0]), exits, game.space().checksum())
    };
    assert_eq!(play(false).0, [-3.0, 9.0]);
    assert_eq!(play(false), play(true));
}

#[test]
fn a_game_ticks_by_hand_and_goes_back_to_a_clone() {
    let mut game = Game::with(WallopPlugin::new(Step).ticks_per_second(50.0));
    let step =
        |game: &mut Game, ticks| (0..ticks).for_each(|_| game.0.world_mut().run_schedule(Step));
    game.floor();
    let hero = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::X * 100.0)));
    game.run(3);
    step(&mut game, 5);
    assert_eq!(game.at(hero), [10.0, 0.0]);
    let (space, body) = (game.space().clone(), game.space().body(hero));
    let parts = (
        *game.get::<Tracked>(hero),
        *game.get::<Transform>(hero),
        *game.get::<Velocity>(hero),
        person(),
    );
    step(&mut game, 5);
    let future = game.space().checksum();

    game.0.world_mut().despawn(hero);
    step(&mut game, 1);
    let hero = game.0.world_mut().spawn(parts).id();
    game.0.insert_resource(space);
    step(&mut game, 5);
    assert_eq!(
        (game.at(hero), game.space().body(hero), game.space().checksum()),
        ([20.0, 0.0], body, future)
    );
}

type Config = GgrsConfig<u8, usize>;

#[derive(Component, Clone, Copy)]
struct Player(usize);

/// Coins, hits, blows, meetings, and a sum of the places of the entities that they named.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Score([u32; 4], i64);

#[derive(Resource, Default)]
struct Record {
    /// For each frame, as it was last played.
    states: Vec<(Score, u64)>,
    played: usize,
    mismatches: usize,
}

fn press(mut commands: Commands, mut random: Local<u32>) {
    let mut next = |player| {
        *random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (player, (*random >> 24) as u8)
    };
    commands.insert_resource(LocalInputs::<Config>([next(0), next(1)].into()));
}

fn act(
    inputs: Res<PlayerInputs<Config>>,
    frame: Res<RollbackFrameCount>,
    mut players: Query<(&Player, &mut Controller, &mut Fighter, &Transform)>,
    mut commands: Commands,
) {
    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_by_key(|it| it.0.0);
    for (&Player(player), mut legs, mut fighter, &transform) in players {
        let (keys, way) = (inputs[player].0, [1.0, -1.0][(player + frame.0 as usize / 70) % 2]);
        legs.steer(Vec2::X * way);
        legs.jump(keys < 20);
        fighter.face(Vec2::X * way);
        if keys % 7 == 0 {
            fighter.attack([0.0, -12.0, 30.0, 8.0], Attack::new().lasting(4));
        }
        if keys % 5 == 0 {
            let bullet = Bullet::new(2.0)
                .pierce(2)
                .bounces(1)
                .hits(Groups::from_bits(2 >> player) | Groups::ACTOR);
            let at = transform.with_translation(transform.translation + Vec3::Y * 8.0);
            commands.spawn((
                bullet,
                Target::new(Circle::new(2.0)),
                Velocity(Vec2::X * way * 300.0),
                at,
            ));
        }
        if keys % 11 == 0 {
            let at =
                transform.with_translation(transform.translation + Vec3::new(way * 25.0, 8.0, 0.0));
            commands.spawn((Body::trigger(Circle::new(3.0)), Marker, at));
        }
    }
}

fn react(
    (mut entered, mut hits): (MessageReader<Entered>, MessageReader<BulletHit>),
    (mut blows, mut met): (MessageReader<Blow>, MessageReader<Met>),
    places: Query<&Transform>,
    coins: Query<Entity, With<Marker>>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    let taken: Vec<_> = entered.read().filter_map(|it| it.trigger.entity).collect();
    coins.iter().filter(|it| taken.contains(it)).for_each(|it| commands.entity(it).despawn());
    let struck = hits.read().filter_map(|it| it.struck).collect();
    let named = [
        taken,
        struck,
        blows.read().map(|it| it.victim).collect(),
        met.read().map(|it| it.actor).collect(),
    ];
    for (kind, entities) in named.iter().enumerate() {
        score.0[kind] += entities.len() as u32;
        score.1 +=
            places.iter_many(entities).map(|it| (it.translation.x * 256.0) as i64).sum::<i64>();
    }
}

fn keep(
    frame: Res<RollbackFrameCount>,
    space: Res<Space>,
    score: Res<Score>,
    mut record: ResMut<Record>,
) {
    record.states.truncate(frame.0 as usize - 1);
    record.states.push((*score, space.checksum()));
    record.played += 1;
}

/// Plays 200 frames, each of which is rolled back and played again `distance` times.
fn sync_test(distance: usize, set_up: impl Fn(&mut Game)) -> Record {
    let mut game = Game::with(WallopPlugin::new(GgrsSchedule));
    let session =
        SessionBuilder::<Config>::new().with_num_players(2).unwrap().with_check_distance(distance);
    let session = (0..2).try_fold(session, |it, player| it.add_player(PlayerType::Local, player));
    game.0
        .add_plugins((GgrsPlugin::<Config>::default(), WallopGgrsPlugin::default()))
        .init_resource::<Score>()
        .init_resource::<Record>()
        .rollback_resource_with_copy::<Score>()
        .checksum_resource_with_hash::<Score>()
        .rollback_component_with_copy::<Player>()
        .rollback_component_with_clone::<Marker>()
        .add_observer(|_: On<SyncTestMismatch>, mut record: ResMut<Record>| record.mismatches += 1)
        .add_systems(ReadInputs, press)
        .add_systems(GgrsSchedule, act.before(WallopSystems::Prepare))
        .add_systems(GgrsSchedule, (react, keep).chain().after(WallopSystems::Publish));
    set_up(&mut game);
    let coins = (0..9).map(|it| {
        format!(r#"<object type="coin" x="{}" y="-9" width="4" height="4"/>"#, it * 25 - 102)
    });
    let map = format!(
        r#"<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>{}</objectgroup></map>"#,
        String::from_iter(coins)
    );
    game.0.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), LevelPlugin::default()));
    let level = LevelAsset(wallop_import::load_bytes(map).unwrap());
    let level = game.0.register_class::<Marker>("coin").world_mut().add_asset(level);
    game.spawn([0.0, 0.0], LevelRoot(level));
    game.wait_for::<LevelReady>();
    game.floor();
    for x in [-120.0, 120.0] {
        game.spawn([x, 0.0], Body::solid(Rectangle::new(16.0, 400.0)));
    }
    game.spawn([0.0, 2.0], (Body::plank(Rectangle::new(30.0, 4.0)), Velocity(Vec2::new(4.0, 6.0))));
    for player in 0..2 {
        let team = Groups::from_bits(1 << player);
        let body =
            person().settings(ActorSettings::default().senses(Groups::TRIGGER | Groups::ACTOR));
        let fighter = Fighter::new(team).hurt([-6.0, -16.0, 12.0, 16.0]);
        let parts = (Player(player), body, Controller::default(), fighter, Overlaps::default());
        let hero = game.spawn([player as f32 * 80.0 - 40.0, 0.0], parts);
        game.spawn([0.0, 24.0], (Target::new(Circle::new(3.0)).groups(team), ChildOf(hero)));
    }
    game.spawn(
        [90.0, 40.0],
        (person(), LooseBody::new(LooseSettings::patrol(), Vec2::X * 30.0).unwrap()),
    );
    game.0.insert_resource(Session::SyncTest(session.unwrap().start_synctest_session().unwrap()));
    for _ in 0..230 {
        game.run(u32::from(game.0.world().resource::<Record>().states.len() < 200));
    }
    game.0.world_mut().remove_resource().unwrap()
}

#[test]
fn the_sync_test_passes_and_rolling_back_changes_nothing() {
    let (straight, rolled) = (sync_test(0, |_| ()), sync_test(5, |_| ()));
    assert_eq!((rolled.mismatches, rolled.states.len()), (0, 200));
    assert!(rolled.played > 5 * straight.played, "it did not roll back");
    assert_eq!(straight.states, rolled.states);
    let Score(counts, _) = rolled.states[199].0;
    assert!(counts.iter().all(|&count| count >= 3), "too little happened: {counts:?}");
}

#[test]
fn the_sync_test_notices_a_game_that_does_not_repeat_itself() {
    let drift = |mut lift: Single<&mut Velocity, With<Body>>, mut calls: Local<f32>| {
        *calls += 1.0;
        lift.0.x = *calls % 7.0;
    };
    let record = sync_test(2, |game| _ = game.0.add_systems(GgrsSchedule, drift.before(act)));
    assert!(record.mismatches > 0);
}

/// Spawned and despawned in turn, so that a rollback brings it back under another id.
#[derive(Component, Clone, Default)]
struct Bait;

fn move_bait_and_wall(
    frame: Res<RollbackFrameCount>,
    old: Query<Entity, With<Bait>>,
    mut chasers: Query<&mut Chaser>,
    mut commands: Commands,
) {
    if frame.0 % 40 == 1 {
        old.iter().for_each(|it| commands.entity(it).despawn());
        let side = (frame.0 % 80 - 21) as f32 / 20.0;
        let bait = commands
            .spawn((Bait, Tracked::default(), Transform::from_xyz(side * 90.0, 0.0, 0.0)))
            .id();
        let wall = Body::solid(Rectangle::new(8.0, 20.0 + frame.0 as f32 / 4.0));
        commands.spawn((Bait, wall, Transform::from_xyz(side * 15.0, 0.0, 0.0)));
        chasers.iter_mut().for_each(|mut it| it.goal = bait.into());
    }
}

#[test]
fn chasers_roll_back_while_their_graph_is_built_and_edited_and_their_goal_is_despawned() {
    fn add_places(chasers: Query<&Transform, With<Chaser>>, mut score: ResMut<Score>) {
        score.1 += chasers.iter().map(|it| (it.translation.x * 256.0) as i64).sum::<i64>();
    }
    let set_up = |game: &mut Game| {
        game.0
            .rollback_component_with_clone::<Bait>()
            .add_systems(GgrsSchedule, move_bait_and_wall.before(act))
            .add_systems(GgrsSchedule, add_places.after(WallopSystems::Publish).before(react));
        // It is wide, so that its graph has few places.
        let bear = Body::actor(Rectangle::new(40.0, 16.0));
        game.spawn([-10.0, 40.0], (bear, Controller::default(), Chaser::default()));
        game.spawn([60.0, 10.0], (Body::round_actor(4.0), Chaser::default().speed(200.0)));
        game.spawn([70.0, 10.0], (HordeMember::new(4.0), Chaser::default().speed(200.0)));
    };
    let (straight, rolled) = (sync_test(0, set_up), sync_test(2, set_up));
    assert_eq!((rolled.mismatches, rolled.states.len()), (0, 200));
    assert_eq!(straight.states, rolled.states);
    let mut moves = straight.states.windows(2).map(|it| it[1].0.1 - it[0].0.1);
    assert!(moves.clone().any(|it| it < -150 * 256) && moves.any(|it| it > 100 * 256));
}
