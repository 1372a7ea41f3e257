use bevy_app::FixedUpdate;
use bevy_ecs::system::RunSystemOnce;
use bevy_time::{Fixed, Time};
use bevy_wallop::Fault;
use wallop::Direction;

use crate::*;

#[test]
fn a_controller_falls_down_lands_flush_and_stops_flush_at_a_wall() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.spawn([0.0, 50.0], (person(), Controller::default())));
    game.spawn([108.0, 0.0], Body::solid(Rectangle::new(16.0, 200.0)));
    game.edit::<Controller>(hero).steer(Vec2::X);
    game.run(120);
    assert_eq!(game.get::<Transform>(hero).translation, Vec3::new(94.0, 0.0, 7.0));
    let last = game.get::<LastMove>(hero);
    assert_eq!((last.floor.unwrap().entity, last.touching.sides().right()), (Some(floor), true));
}

#[test]
fn a_jump_goes_up_as_high_at_any_rate_and_a_tap_between_ticks_counts() {
    for hertz in [32.0, 64.0] {
        let mut game = Game::new();
        game.0.insert_resource(Time::<Fixed>::from_hz(hertz)).world_mut().flush();
        let settings = PlatformerSettings::default().jump_height(40.0).min_jump_height(None);
        let (_, hero) =
            (game.floor(), game.spawn([0.0, 0.0], (person(), Controller::new(settings).unwrap())));
        game.run(6);
        [true, false].into_iter().for_each(|is_held| game.edit::<Controller>(hero).jump(is_held));
        let heights = (0..64).map(|_| (game.run(1), game.at(hero)[1]).1);
        let top = heights.max_by(f32::total_cmp).unwrap();
        assert!((top - 40.0).abs() < 0.5, "{top} at {hertz} Hz");
    }
}

#[test]
fn a_lift_carries_by_velocity_or_by_transform_and_crushes() {
    let mut game = Game::new();
    let lift = game.spawn(
        [0.0, -4.0],
        (Body::solid(Rectangle::new(48.0, 8.0)), Velocity(Vec2::new(32.0, 64.0))),
    );
    let hero = game.spawn([0.0, 0.0], (person(), Controller::default()));
    let roof = game.spawn([0.0, 68.0], Body::solid(Rectangle::new(400.0, 16.0)));
    game.run(10);
    assert_eq!((game.at(lift), game.at(hero)), ([5.0, 6.0], [5.0, 10.0]));
    game.edit::<Transform>(lift).translation.x += 20.0;
    game.run(1);
    assert_eq!(game.at(hero), [25.5, 11.0]);
    let crush = game.collect::<Crushed>(40)[0];
    assert_eq!(
        (crush.actor, crush.pusher.entity, crush.obstacle.entity),
        (hero, Some(lift), Some(roof))
    );
}

#[test]
fn setting_an_actors_transform_teleports_it_through_a_wall() {
    let mut game = Game::new();
    game.spawn([50.0, 0.0], Body::solid(Rectangle::new(16.0, 200.0)));
    let hero = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::X * 64.0)));
    game.run(2);
    game.edit::<Transform>(hero).translation.x = 100.0;
    game.run(1);
    assert_eq!(game.at(hero), [101.0, 0.0]);
}

#[test]
fn a_transform_is_smoothed_between_ticks_and_exact_within_them() {
    let mut game = Game::with(WallopPlugin::default());
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 4));
    let hero = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::Y * 256.0)));
    let exact = |hero: Single<&Transform>| assert_eq!(hero.translation.y % 4.0, 0.0);
    game.0.add_systems(FixedUpdate, exact.before(WallopSystems::Prepare));
    game.run(3);
    let shown = [(); 10].map(|()| (game.run(1), game.at(hero)[1]).1);
    assert_eq!(shown, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
}

#[test]
fn despawning_either_party_gives_the_exit_and_leaves_nothing() {
    for goes in [0, 1] {
        let mut game = Game::new();
        let both = [
            game.spawn([0.0, 0.0], person()),
            game.spawn([0.0, 20.0], Body::trigger(Circle::new(6.0))),
        ];
        let entered = game.collect::<Entered>(2);
        assert_eq!(
            Vec::from_iter(entered.iter().map(|it| [it.actor, it.trigger.entity.unwrap()])),
            [both]
        );
        game.0.world_mut().despawn(both[goes]);
        let exited = game.collect::<Exited>(2);
        assert_eq!(
            Vec::from_iter(exited.iter().map(|it| [it.actor, it.trigger.entity.unwrap()])),
            [both]
        );
        assert_eq!((game.space().world.bodies().count(), game.space().body(both[goes])), (1, None));
    }
}

#[test]
fn a_body_takes_its_turn_its_scale_its_parents_place_and_a_replacement() {
    let mut game = Game::new();
    let parent = game.spawn([100.0, 50.0], ());
    let bar =
        game.spawn([10.0, 0.0], (Body::solid(Rect::new(0.0, 0.0, 20.0, 4.0)), ChildOf(parent)));
    let bounds = |game: &mut Game| {
        game.run(1);
        game.space().world.bounds(game.space().body(bar).unwrap()).unwrap().rect()
    };
    assert_eq!(bounds(&mut game), wallop::Rect::new(110.0, -54.0, 20.0, 4.0));
    game.edit::<Transform>(bar).rotate_z(std::f32::consts::FRAC_PI_2);
    game.edit::<Transform>(bar).scale.x = 2.0;
    game.edit::<Transform>(parent).translation.x = 200.0;
    assert_eq!(bounds(&mut game), wallop::Rect::new(206.0, -90.0, 4.0, 40.0));
    game.0.world_mut().entity_mut(bar).insert(person());
    assert_eq!(bounds(&mut game), wallop::Rect::new(204.0, -66.0, 12.0, 16.0));
    assert_eq!((game.at(bar), game.space().world.bodies().count()), ([10.0, 0.0], 1));
}

#[test]
fn a_fall_onto_a_patrol_is_a_stomp() {
    let (mut game, foes) = (Game::new(), Groups::from_bits(1));
    game.floor();
    let patrol = LooseBody::new(LooseSettings::patrol(), Vec2::X * 8.0).unwrap();
    let slime = game.spawn([0.0, 0.0], (person().groups(foes), patrol));
    let hero = game.spawn(
        [0.0, 60.0],
        (person().settings(ActorSettings::default().senses(foes)), Controller::default()),
    );
    let met = game.collect::<Met>(64)[0];
    assert_eq!((met.actor, met.other.entity, met.side), (hero, Some(slime), Direction::Down));
    assert_eq!(game.at(slime), [8.0, 0.0]);
}

#[test]
fn queries_have_y_up() {
    let mut game = Game::new();
    let ramp = Triangle2d::new(Vec2::ZERO, Vec2::new(64.0, 0.0), Vec2::new(64.0, 64.0));
    let (ramp, hero) =
        (game.spawn([0.0, 0.0], Body::solid(ramp)), game.spawn([16.0, 90.0], person()));
    game.run(1);
    let ask = move |query: SpatialQuery| {
        let hit = query.ray(
            Vec2::new(16.0, 100.0),
            Vec2::new(16.0, 0.0),
            query.except(hero, Groups::ALL),
        );
        let hit = hit.unwrap().unwrap();
        assert_eq!((hit.piece.entity, hit.point), (Some(ramp), Vec2::new(16.0, 16.0)));
        assert!(hit.normal.x < 0.0 && hit.normal.y > 0.0);
        let swept =
            query.sweep(Circle::new(4.0), Vec2::new(32.0, -24.0), Vec2::Y * 40.0, Groups::SOLID);
        assert_eq!(swept.unwrap().unwrap().t, 0.5);
        assert_eq!(
            query.at_point(Vec2::new(16.0, 99.0), Groups::ALL).unwrap()[0].entity,
            Some(hero)
        );
        assert_eq!(
            query.overlapping(Circle::new(40.0), Vec2::new(30.0, 70.0), Groups::ALL).unwrap().len(),
            2
        );
    };
    game.0.world_mut().run_system_once(ask).unwrap();
}

#[test]
fn bad_input_is_a_fault_of_that_entity_alone() {
    let mut game = Game::new();
    let (square, nan) = (Rectangle::new(8.0, 8.0), Velocity(Vec2::NAN));
    let mut bad = vec![
        game.spawn([0.0, 0.0], Body::solid(Triangle2d::new(Vec2::ZERO, Vec2::ZERO, Vec2::X))),
        game.spawn([f32::NAN, 0.0], Body::solid(square)),
        game.spawn([0.0, 0.0], (Body::solid(square), nan)),
        game.spawn([0.0, 90.0], (person(), nan)),
        game.spawn([0.0, 0.0], (Bullet::new(1.0), nan)),
        game.spawn([0.0, 0.0], Target::new(square).graze(-1.0)),
        game.spawn([1e30, 0.0], Fighter::new(Groups::NONE)),
    ];
    let good = [
        game.spawn([50.0, 0.0], (Body::solid(square), Velocity(Vec2::X * 64.0))),
        game.spawn([50.0, 50.0], (Bullet::new(1.0), Velocity(Vec2::X * 64.0))),
    ];
    let mut blamed: Vec<_> = game.collect::<Fault>(3).iter().map(|it| it.entity.unwrap()).collect();
    [&mut blamed, &mut bad].into_iter().for_each(|list| list.sort());
    blamed.dedup();
    assert_eq!((blamed, good.map(|it| game.at(it)[0])), (bad, [53.0; 2]));
}

#[test]
fn gravity_turns_a_hero_to_the_ceiling_where_it_crouches_in_place() {
    let mut game = Game::new();
    game.floor();
    let roof =
        game.spawn([0.0, 64.0], Body::plank(Rectangle::new(99.0, 8.0)).facing(Direction::Down));
    let legs = Controller::new(
        PlatformerSettings::default().crouch_height(Some(8.0)).drops_through_planks(false),
    );
    let hero = game.spawn([0.0, 0.0], (person(), legs.unwrap(), Gravity::default()));
    game.run(5);
    game.edit::<Gravity>(hero).0 = Direction::Up;
    game.run(60);
    assert_eq!(
        (game.at(hero), game.get::<LastMove>(hero).floor.unwrap().entity),
        ([0.0, 44.0], Some(roof))
    );
    game.edit::<Controller>(hero).steer(Vec2::Y);
    game.run(5);
    assert_eq!((game.at(hero), game.bounds(hero)), ([0.0, 44.0], Rect::new(-6.0, 52.0, 6.0, 60.0)));
}

#[test]
fn a_round_actor_slides_past_a_corner_that_stops_a_box() {
    let ends = [Body::round_actor(8.0), Body::actor(Circle::new(8.0))].map(|body| {
        let mut game =
            Game::with(WallopPlugin::default().smoothing(false).perspective(Perspective::Top));
        game.spawn([0.0, 0.0], Body::solid(Rect::new(20.0, 5.0, 30.0, 50.0)));
        let hero = game.spawn([0.0, 0.0], (body, Velocity(Vec2::X * 64.0)));
        game.run(60);
        game.at(hero)[0]
    });
    assert!(ends[0] > 50.0 && ends[1] == 12.0, "{ends:?}");
}

#[test]
fn a_horde_keeps_apart_and_out_of_walls_and_can_be_shot() {
    let mut game = Game::new();
    game.spawn([0.0, 0.0], Body::solid(Rect::new(100.0, -50.0, 101.0, 50.0)));
    let bat = (HordeMember::new(5.0), Velocity(Vec2::X * 64.0), Target::new(Circle::new(5.0)));
    let bats = [0.0, 40.0].map(|x| game.spawn([x, 0.0], bat.clone()));
    let bad = game.spawn([0.0, 90.0], HordeMember::new(f32::NAN));
    assert!(game.collect::<Fault>(120).iter().all(|it| it.entity == Some(bad)));
    let [behind, ahead] = bats.map(|it| game.at(it)[0]);
    assert!(ahead == 95.0 && (84.0..88.0).contains(&behind), "{behind} {ahead}");
    game.spawn([0.0, 0.0], (Bullet::new(1.0), Velocity(Vec2::X * 6400.0)));
    assert_eq!(game.collect::<BulletHit>(1)[0].struck, Some(bats[0]));
}

#[test]
fn an_actor_that_is_moved_through_the_space_after_any_stage_shows_there_in_the_same_tick() {
    use WallopSystems::{Combat, Move, Prepare, Publish};
    for (before, after) in [(Prepare, Move), (Move, Combat), (Combat, Publish)] {
        let mut game = Game::new();
        let hero = game.spawn([0.0, 0.0], person());
        let shove = move |mut space: ResMut<bevy_wallop::Space>| {
            let actor = space.body(hero).unwrap();
            space.world.move_by(actor, [3.0, 0.0]).unwrap();
        };
        game.0.add_systems(bevy_app::FixedUpdate, shove.after(before).before(after));
        game.run(2);
        assert_eq!(game.at(hero), [6.0, 0.0], "after {before:?}");
    }
}
