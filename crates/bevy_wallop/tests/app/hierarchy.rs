//! Children, teleports and disabling.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy_app::FixedUpdate;
use bevy_ecs::entity_disabling::Disabled;
use bevy_wallop::Fault;

use crate::*;

#[test]
fn a_sensor_keeps_up_with_its_actor_and_does_not_meet_it() {
    let mut game = Game::new();
    let foe = game.spawn([60.0, 0.0], person());
    let hero = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::X * 640.0)));
    let sensor = game.spawn([10.0, 8.0], (Body::trigger(Rectangle::new(20.0, 4.0)), ChildOf(hero)));
    assert!(game.collect::<Entered>(3).is_empty());
    assert_eq!(game.bounds(sensor), Rect::new(30.0, 6.0, 50.0, 10.0));
    let entered = game.collect::<Entered>(1);
    assert_eq!(Vec::from_iter(entered.iter().map(|it| it.actor)), [foe]);
    assert_eq!(game.at(sensor), [10.0, 8.0]);
}

#[test]
fn a_child_of_a_lift_carries_in_the_same_tick() {
    let mut game = Game::new();
    let lift = game.spawn([0.0, -40.0], Velocity(Vec2::new(64.0, 128.0)));
    let arm = game.spawn([0.0, 30.0], ChildOf(lift));
    game.spawn([0.0, 6.0], (Body::solid(Rectangle::new(48.0, 8.0)), ChildOf(arm)));
    let hero = game.spawn([0.0, 0.0], (person(), Controller::default()));
    game.run(10);
    assert_eq!([game.at(lift), game.at(hero)], [[10.0, -20.0], [10.0, 20.0]]);
}

#[test]
fn a_child_takes_its_parents_turn_scale_and_mirror() {
    let mut game = Game::new();
    let parent = game.spawn([100.0, 0.0], ());
    let bar = Body::solid(Rect::new(0.0, 0.0, 20.0, 4.0));
    let bar = game.spawn([10.0, 0.0], (bar, ChildOf(parent)));
    game.edit::<Transform>(parent).rotate_z(FRAC_PI_2);
    game.edit::<Transform>(parent).scale = Vec3::splat(2.0);
    game.run(1);
    assert_eq!(game.bounds(bar), Rect::new(92.0, 20.0, 100.0, 60.0));
    game.edit::<Transform>(parent).rotation = Quat::from_rotation_y(PI);
    game.run(1);
    assert_eq!(game.bounds(bar), Rect::new(40.0, 0.0, 80.0, 8.0));
}

#[test]
fn a_sheared_child_has_its_corners_where_bevy_draws_them() {
    let mut game = Game::new();
    let above =
        Transform::from_scale(Vec3::new(-3.0, 1.0, 1.0)).with_rotation(Quat::from_rotation_z(0.3));
    let own = Transform::from_xyz(5.0, 9.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_4));
    let corners = [Vec2::ZERO, Vec2::new(30.0, 0.0), Vec2::new(0.0, 10.0)];
    let parent = game.0.world_mut().spawn(above).id();
    let body = Body::solid(Triangle2d { vertices: corners });
    let child = game.0.world_mut().spawn((body, own, ChildOf(parent))).id();
    game.run(1);
    let drawn =
        corners.map(|it| (GlobalTransform::from(above) * own).transform_point(it.extend(0.0)).xy());
    let (drawn, found) =
        (drawn.into_iter().fold(Rect::EMPTY, |all, it| all.union_point(it)), game.bounds(child));
    assert!(
        found.min.abs_diff_eq(drawn.min, 0.03) && found.max.abs_diff_eq(drawn.max, 0.03),
        "{found:?} {drawn:?}"
    );
}

#[test]
fn an_actor_under_a_turned_parent_falls_down_the_world() {
    let mut game = Game::new();
    game.floor();
    let parent = game.spawn([0.0, 0.0], ());
    game.edit::<Transform>(parent).rotate_z(FRAC_PI_2);
    let hero = game.spawn([30.0, -5.0], (person(), Controller::default(), ChildOf(parent)));
    game.run(60);
    assert_eq!((game.bounds(hero), game.at(hero)), (Rect::new(-1.0, 0.0, 11.0, 16.0), [0.0, -5.0]));
}

#[test]
fn a_child_target_is_hit_where_its_parent_has_taken_it() {
    let mut game = Game::new();
    let boss = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::X * 6400.0)));
    game.edit::<Transform>(boss).scale.y = -1.0;
    let eye =
        game.spawn([0.0, 20.0], (Target::new(Rect::new(-2.0, 0.0, 2.0, 30.0)), ChildOf(boss)));
    game.spawn([90.0, -45.0], Bullet::new(1.0));
    assert_eq!(game.collect::<BulletHit>(1)[0].struck, Some(eye));
}

#[test]
fn a_teleport_sweeps_and_carries_nothing_and_takes_the_children_along() {
    let mut game = Game::new();
    let ship = game.spawn([-100.0, 0.0], Target::new(Circle::new(4.0)));
    let deck = game.spawn([0.0, 46.0], (Body::solid(Rectangle::new(20.0, 8.0)), ChildOf(ship)));
    let rider = game.spawn([-100.0, 50.0], person());
    game.spawn([0.0, 0.0], Bullet::new(1.0));
    game.run(2);
    game.0.world_mut().entity_mut(ship).insert((Transform::from_xyz(100.0, 0.0, 0.0), Teleport));
    assert!(game.collect::<BulletHit>(1).is_empty());
    assert_eq!((game.bounds(deck).center().x, game.at(rider)), (100.0, [-100.0, 50.0]));
    game.edit::<Transform>(ship).translation.x = -100.0;
    assert_eq!(game.collect::<BulletHit>(1).len(), 1);
}

#[test]
fn what_is_disabled_leaves_its_triggers_and_comes_back_where_it_was_put() {
    let mut game = Game::new();
    let pool = game.spawn([0.0, 0.0], ());
    let coin = game.spawn([0.0, 8.0], (Body::trigger(Circle::new(4.0)), ChildOf(pool)));
    let hero = game.spawn([0.0, 0.0], (person(), Fighter::default()));
    game.spawn([50.0, 0.0], person());
    assert_eq!(game.collect::<Entered>(2).len(), 1);
    game.0.world_mut().entity_mut(pool).insert(Disabled);
    assert_eq!(game.collect::<Exited>(2)[0].trigger.entity, Some(coin));
    game.0.world_mut().entity_mut(hero).insert(Disabled);
    game.run(1);
    assert_eq!(game.space().arena.fighters().count(), 0);

    for entity in [pool, hero] {
        game.edit::<Transform>(entity).translation.x = 100.0;
        game.0.world_mut().entity_mut(entity).remove::<Disabled>();
    }
    let entered = game.collect::<Entered>(2);
    assert_eq!(Vec::from_iter(entered.iter().map(|it| it.actor)), [hero]);
    assert!(game.space().fighter(hero).is_some());
}

#[test]
fn what_is_spawned_between_any_two_stages_starts_at_its_transform() {
    use WallopSystems::{Combat, Move, Prepare, Publish};
    for (earlier, later) in [(Prepare, Move), (Move, Combat), (Combat, Publish)] {
        let mut game = Game::new();
        game.spawn([0.0, 0.0], (Bullet::new(9.0), Body::trigger(Circle::new(9.0))));
        let spawn = |mut commands: Commands| {
            let parts = (person(), Velocity(Vec2::Y), Target::default(), Fighter::default());
            commands.spawn((parts, Transform::from_xyz(500.0, 0.0, 0.0)));
        };
        game.0.add_systems(FixedUpdate, spawn.after(earlier).before(later));
        game.0.add_observer(|_: On<BulletHit>| -> () { panic!("a target was at the origin") });
        assert!(game.collect::<Entered>(3).is_empty());
        let mut people = game.0.world_mut().query_filtered::<&Transform, With<Fighter>>();
        assert_eq!(people.iter(game.0.world()).filter(|it| it.translation.x == 500.0).count(), 3);
    }
}

#[test]
fn a_body_shrinks_to_nothing_and_grows_again_without_a_fault() {
    let mut game = Game::new();
    let coin = game.spawn([0.0, 0.0], (Body::trigger(Circle::new(4.0)), Target::default()));
    game.spawn([0.0, 90.0], Bullet::default());
    for (scale, width) in [(1.0, Some(8.0)), (0.0, None), (2.0, Some(16.0))] {
        game.edit::<Transform>(coin).scale = Vec3::splat(scale);
        assert!(game.collect::<Fault>(2).is_empty());
        assert_eq!(game.space().body(coin).map(|_| game.bounds(coin).width()), width);
    }
}
