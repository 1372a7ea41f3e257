//! Turning platforms, conveyors, stacks and pressure plates.

use std::f32::consts::FRAC_PI_2;

use bevy_wallop::{Fault, Space};

use crate::*;

#[test]
fn a_platform_whose_transform_turns_carries_its_rider_about_its_origin() {
    let mut game = Game::new();
    let arm = game.spawn([0.0, 0.0], Body::solid(Rect::new(0.0, -8.0, 120.0, 0.0)));
    let hero = game.spawn([94.0, 0.0], (person(), Controller::default()));
    game.run(2);
    for _ in 0..30 {
        game.edit::<Transform>(arm).rotate_z(0.01);
        game.run(1);
        assert_eq!(game.get::<LastMove>(hero).floor.unwrap().entity, Some(arm));
    }
    // It rests on its right corner, which began 100 px out.
    let corner = Vec2::from(game.at(hero)) + Vec2::X * 6.0;
    assert!(corner.abs_diff_eq(Vec2::from_angle(0.3) * 100.0, 0.3), "{corner}");
}

#[test]
fn a_door_that_swings_in_one_tick_pushes_and_ends_exact_after_many_turns() {
    let mut game = Game::new();
    let door = game.spawn([0.0, 0.0], Body::solid(Rect::new(0.0, -2.0, 60.0, 2.0)));
    let hero = game.spawn([30.0, 20.0], person());
    game.run(1);
    game.edit::<Transform>(door).rotation = Quat::from_rotation_z(FRAC_PI_2);
    game.run(1);
    assert!(game.at(hero)[0] <= -8.0, "{:?}", game.at(hero));
    game.0.world_mut().despawn(hero);
    for step in 0..200 {
        game.edit::<Transform>(door).rotation = Quat::from_rotation_z(step as f32 * 0.7);
        assert!(game.collect::<Fault>(1).is_empty());
    }
    game.edit::<Transform>(door).rotation = Quat::IDENTITY;
    game.run(1);
    assert_eq!(game.bounds(door), Rect::new(0.0, -2.0, 60.0, 2.0));
}

#[test]
fn a_conveyor_runs_once_a_tick_whatever_else_is_shifted() {
    let mut game = Game::new();
    let (belt, parcel) = (game.floor(), game.spawn([0.0, 0.0], person()));
    game.spawn([0.0, 8.0], (Body::trigger(Circle::new(20.0)), ChildOf(parcel)));
    game.0.world_mut().entity_mut(belt).insert(Conveyor(Vec2::X * 128.0));
    game.run(10);
    assert_eq!(
        (game.at(parcel), game.get::<LastMove>(parcel).carried),
        ([20.0, 0.0], Vec2::X * 2.0)
    );
    game.0.world_mut().entity_mut(belt).remove::<Conveyor>();
    game.run(10);
    assert_eq!(game.at(parcel), [20.0, 0.0]);
}

#[test]
fn a_belt_that_is_set_through_the_space_runs_once_a_tick_too() {
    let mut game = Game::new();
    let belt = wallop::Body::solid([-100.0, 0.0, 200.0, 16.0]).conveyor([2.0, 0.0]);
    game.0.world_mut().resource_mut::<Space>().world.add(belt).unwrap();
    let parcel = game.spawn([0.0, 0.0], (person(), Velocity(Vec2::X * 64.0)));
    game.spawn([0.0, 8.0], (Body::trigger(Circle::new(20.0)), ChildOf(parcel)));
    game.run(10);
    assert_eq!(game.at(parcel), [30.0, 0.0]);
}

#[test]
fn a_conveyor_runs_once_in_a_tick_in_which_a_shift_is_refused() {
    let mut game = Game::new();
    let (belt, parcel) = (game.floor(), game.spawn([0.0, 0.0], person()));
    game.0.world_mut().entity_mut(belt).insert(Conveyor(Vec2::X * 128.0));
    let [bad, ..] = [0; 3].map(|_| game.spawn([0.0, 99.0], (Body::default(), Velocity(Vec2::Y))));
    game.run(1);
    game.edit::<Transform>(bad).translation.x = wallop::MAX_COORDINATE;
    assert_eq!(game.collect::<Fault>(1)[0].entity, Some(bad));
    assert_eq!(game.at(parcel), [4.0, 0.0]);
}

#[test]
fn a_stack_goes_along_with_its_lowest_in_whatever_order_it_was_spawned() {
    for heights in [[0.0, 16.0, 32.0], [32.0, 16.0, 0.0]] {
        let mut game = Game::new();
        game.floor();
        let firm = ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR);
        let stack = heights.map(|y| {
            let velocity = Vec2::new(if y == 0.0 { 64.0 } else { 0.0 }, -64.0);
            game.spawn([0.0, y], (person().settings(firm), Velocity(velocity)))
        });
        game.run(30);
        assert_eq!(stack.map(|it| game.at(it)), heights.map(|y| [30.0, y]));
    }
}

#[test]
fn a_pressure_plate_notices_a_lift() {
    let mut game = Game::new();
    let plate =
        game.spawn([0.0, 20.0], Body::trigger(Rectangle::new(8.0, 2.0)).senses(Groups::SOLID));
    let lift = game.spawn([0.0, 0.0], (Body::default(), Velocity(Vec2::Y * 640.0)));
    let entered = game.collect::<Entered>(2)[0];
    assert_eq!((entered.actor, entered.trigger.entity), (plate, Some(lift)));
}
