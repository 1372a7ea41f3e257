//! Chasers, from the side and from above.

use bevy_wallop::wallop_nav::Status;
use bevy_wallop::{Fault, Space, Tracked};
use wallop::{Cell, Direction, Part, TileLayer};

use crate::*;

impl Game {
    fn block(&mut self, [left, bottom, right, top]: [f32; 4]) -> Entity {
        self.spawn([0.0, 0.0], Body::solid(Rect::new(left, bottom, right, top)))
    }

    fn wolf(&mut self, at: [f32; 2], goal: impl Into<Goal>) -> Entity {
        self.spawn(at, (person(), Controller::default(), Chaser::new(goal)))
    }

    fn status(&self, chaser: Entity) -> Status {
        self.get::<Chaser>(chaser).status()
    }

    fn from_above() -> Self {
        Self::with(WallopPlugin::default().smoothing(false).perspective(Perspective::Top))
    }

    /// In which nothing may be refused.
    #[track_caller]
    fn play(&mut self, updates: u32) {
        let faults = self.collect::<Fault>(updates);
        assert!(faults.is_empty(), "{:?}", faults[0]);
    }
}

#[test]
fn a_chaser_jumps_spikes_and_a_pit_follows_its_goal_back_and_stops_when_that_is_gone() {
    let mut game = Game::new();
    game.block([0.0, -16.0, 160.0, 0.0]);
    game.block([200.0, -16.0, 280.0, 32.0]);
    let spikes = Body::trigger(Rect::new(60.0, 0.0, 90.0, 8.0));
    game.spawn([0.0, 0.0], spikes.groups(Groups::TRIGGER | Groups::HAZARD));
    let hero = game.spawn([250.0, 40.0], Body::actor(Rectangle::new(10.0, 16.0)));
    let wolf = game.wolf([10.0, 0.0], hero);
    assert_eq!(game.collect::<Entered>(300), []);
    assert_eq!((game.at(wolf), game.status(wolf)), ([250.0, 32.0], Status::Arrived));

    game.edit::<Transform>(hero).translation = Vec3::new(20.0, 8.0, 0.0);
    assert_eq!(game.collect::<Entered>(300), []);
    assert_eq!(game.at(wolf), [20.0, 0.0]);

    game.edit::<Transform>(hero).translation.x = 50.0;
    game.play(3);
    game.0.world_mut().despawn(hero);
    game.play(60);
    assert!((20.5..30.0).contains(&game.at(wolf)[0]) && game.status(wolf) == Status::NoRoute);
}

#[test]
fn a_chaser_obeys_edits_to_bodies_and_to_tiles() {
    let mut game = Game::new();
    let mut tiles = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let rock = tiles.define([Part::solid()]).ok();
    [0, 13].into_iter().for_each(|x| tiles.set_row(Cell::new(x, 0), &[rock; 2]).unwrap());
    let layer = game.0.world_mut().resource_mut::<Space>().world.add_layer(tiles);
    let wolf = game.wolf([10.0, 0.0], Vec2::new(230.0, 0.0));
    game.play(100);
    assert!(game.at(wolf)[0] < 40.0 && game.status(wolf) == Status::NoRoute);

    let mut space = game.0.world_mut().resource_mut::<Space>();
    (5..9).for_each(|x| space.world.set_tile(layer, Cell::new(x, 0), rock).unwrap());
    let wall = game.block([200.0, 0.0, 216.0, 200.0]);
    game.play(200);
    assert!((100.0..200.0).contains(&game.at(wolf)[0]) && game.status(wolf) == Status::NoRoute);
    game.0.world_mut().despawn(wall);
    game.play(200);
    assert_eq!(game.at(wolf), [230.0, 0.0]);
}

#[test]
fn a_chaser_on_the_ceiling_jumps_its_gaps() {
    let mut game = Game::new();
    game.block([0.0, 16.0, 60.0, 32.0]);
    game.block([110.0, 0.0, 160.0, 32.0]);
    let bat = game.wolf([10.0, 0.0], Vec2::new(140.0, 0.0));
    game.0.world_mut().entity_mut(bat).insert(Gravity(Direction::Up));
    game.play(200);
    assert_eq!(game.at(bat), [140.0, -16.0]);
}

#[test]
fn a_chaser_rides_a_lift_and_has_a_door_opened() {
    let mut game = Game::new();
    game.block([0.0, -16.0, 48.0, 0.0]);
    game.block([304.0, -16.0, 440.0, 0.0]);
    let link = NavLink::lift(Vec2::new(46.0, 0.0), Vec2::new(306.0, 0.0));
    let deck = Body::solid(Rect::new(0.0, -8.0, 32.0, 0.0));
    let lift = game.spawn([150.0, 0.0], (deck, link));
    let door = game.block([360.0, 0.0, 368.0, 200.0]);
    let link = NavLink::door(Vec2::new(345.0, 0.0), Vec2::new(385.0, 0.0));
    let hinge = game.spawn([0.0, 0.0], link);
    let (wolf, mut links) = (game.wolf([10.0, 0.0], Vec2::new(420.0, 0.0)), Vec::new());
    for tick in 0..900 {
        let swing = (tick % 400 - 200_i32).abs() as f32 * 2.0 - 40.0;
        game.edit::<Transform>(lift).translation.x = swing.clamp(48.0, 272.0);
        game.play(1);
        links.extend(game.get::<Chaser>(wolf).link());
        if links.last() == Some(&hinge) {
            _ = game.0.world_mut().try_despawn(door);
        }
    }
    links.dedup();
    assert_eq!((game.at(wolf), links), ([420.0, 0.0], vec![lift, hinge]));
}

#[test]
fn scenery_that_moves_is_left_out_until_it_has_rested() {
    let mut game = Game::new();
    game.block([0.0, -16.0, 48.0, 0.0]);
    game.block([248.0, -16.0, 300.0, 0.0]);
    let bridge = game.block([60.0, -16.0, 236.0, 0.0]);
    let wolf = game.wolf([10.0, 0.0], Vec2::new(280.0, 0.0));
    for tick in 0..200 {
        game.edit::<Transform>(bridge).translation.x = (tick % 2) as f32;
        game.play(1);
    }
    assert!(game.at(wolf)[0] < 56.0 && game.status(wolf) == Status::NoRoute);
    game.play(300);
    assert_eq!(game.at(wolf), [280.0, 0.0]);
}

#[test]
fn from_above_a_box_and_a_circle_go_round_a_wall_unblocked_and_find_a_new_way_when_pushed() {
    for body in [Body::actor(Rectangle::new(12.0, 12.0)), Body::round_actor(6.0)] {
        let mut game = Game::from_above();
        game.block([40.0, -40.0, 56.0, 60.0]);
        let flag = game.spawn([100.0, 0.0], Tracked::default());
        game.run(1);
        let guard = game.spawn([0.0, 0.0], (body, Chaser::new(flag).speed(128.0)));
        game.play(2);
        assert!((game.get::<Chaser>(guard).velocity().length() - 128.0).abs() < 1.0);
        for tick in 0..150 {
            if tick == 20 {
                game.edit::<Transform>(guard).translation = Vec3::new(10.0, 50.0, 0.0);
            }
            game.play(1);
            assert!(game.get::<LastMove>(guard).blocked.is_empty());
        }
        assert_eq!((game.at(guard), game.status(guard)), ([100.0, 0.0], Status::Arrived));

        // It is too large to stand where this goal is, and goes as near as it fits.
        game.edit::<Chaser>(guard).goal = Vec2::new(39.0, 0.0).into();
        game.play(150);
        assert!(Vec2::from(game.at(guard)).abs_diff_eq(Vec2::new(34.0, 0.0), 0.1));
    }
}

#[test]
fn a_horde_flows_through_a_doorway_of_one_tile_to_two_goals() {
    let mut game = Game::from_above();
    let mut tiles = TileLayer::new([3.0, 0.0], [16.0, 16.0]).unwrap();
    let rock = tiles.define([Part::solid()]).ok();
    (-40..40).filter(|&y| y != 4).for_each(|y| tiles.set(Cell::new(0, y), rock).unwrap());
    game.0.world_mut().resource_mut::<Space>().world.add_layer(tiles);
    let goals = [Vec2::new(90.0, 30.0), Vec2::new(90.0, -130.0)];
    let member = |index: usize| {
        let (at, radius) =
            ([-40.0 - index as f32 * 3.0, index as f32 * 7.0], 5.5 + index as f32 / 9.0);
        game.spawn(at, (HordeMember::new(radius), Chaser::new(goals[index % 2]).speed(128.0)))
    };
    let horde: Vec<_> = (0..12).map(member).collect();
    game.play(400);
    for (index, &member) in horde.iter().enumerate() {
        assert!(goals[index % 2].distance(game.at(member).into()) < 25.0, "{:?}", game.at(member));
    }
}

#[test]
fn a_chaser_that_makes_no_sense_is_a_fault_and_stops_no_other() {
    let mut game = Game::new();
    game.floor();
    let (goal, stranger) = (Vec2::new(30.0, 0.0), game.spawn([0.0, 0.0], ()));
    let bad = [
        game.spawn([0.0, 0.0], NavLink::lift(Vec2::ZERO, goal)),
        game.wolf([0.0, 0.0], stranger),
        game.wolf([0.0, 0.0], Vec2::NAN),
        game.spawn([0.0, 0.0], Chaser::new(goal)),
        game.spawn([0.0, 0.0], (person(), Chaser::new(goal).speed(f32::NAN))),
        game.spawn([0.0, 0.0], (person(), LooseBody::default(), Chaser::new(goal))),
    ];
    let wolf = game.wolf([0.0, 0.0], goal);
    assert_eq!(Vec::from_iter(game.collect::<Fault>(1).iter().flat_map(|it| it.entity)), bad);
    game.run(60);
    assert_eq!(game.at(wolf), [30.0, 0.0]);
}

#[test]
fn a_hordes_member_of_any_radius_stops_no_other() {
    let (mut game, goal) = (Game::from_above(), Vec2::new(30.0, 0.0));
    game.block([0.0, 40.0, 16.0, 56.0]);
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        game.spawn([-90.0, -90.0], (HordeMember::new(radius), Chaser::new(goal)));
    }
    let bat = game.spawn([0.0, 0.0], (HordeMember::new(4.0), Chaser::new(goal).speed(128.0)));
    game.run(25);
    assert!(goal.distance(game.at(bat).into()) < 1.0 && game.status(bat) == Status::Arrived);
}
