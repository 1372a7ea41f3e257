//! Ships of tiles, belts, rafts, and triggers that notice scenery.

use wallop::{
    ActorSettings, Anchor, Body, Cell, Error, Event, Groups, LayerId, Part, Shift, Span, Stance,
    Thing, TileLayer, Vec2, View, World,
};

use crate::kit::*;

/// Cells are 16 px, and the last row's top is at y = 0. `#` is solid, `-` a plank, `H` a ladder, `o` a
/// coin, and `<` and `>` are belts.
fn add_tiles(world: &mut World, rows: &[&str]) -> LayerId {
    let mut layer = TileLayer::new([-32.0, 16.0 - 16.0 * rows.len() as f32], [16.0, 16.0]).unwrap();
    let parts = [
        Part::solid(),
        Part::plank(),
        Part::trigger().groups(Groups::LADDER),
        Part::trigger().each_cell(),
        Part::solid().conveyor([-1.0, 0.0]),
        Part::solid().conveyor([1.0, 0.0]),
    ];
    let tiles = parts.map(|part| layer.define([part]).unwrap());
    for (row, text) in (0..).zip(rows) {
        let cells: Vec<_> = text.chars().map(|it| "#-Ho<>".find(it).map(|it| tiles[it])).collect();
        layer.set_row(Cell::new(0, row), &cells).unwrap();
    }
    world.add_layer(layer)
}

fn from_above(feet: [f32; 2], low: f32) -> Body {
    let blocked_by = Groups::SOLID | Groups::ACTOR;
    let settings = ActorSettings::default().view(View::Top).blocked_by(blocked_by);
    actor(feet, [16.0, 8.0]).settings(settings).height(Span::new(low, low + 20.0).unwrap())
}

#[test]
fn a_hero_plays_on_a_moving_ship_as_on_a_still_one() {
    let rows = ["#######", "#..H..#", "#..H--#", "#..H..#", "#######"];
    let play = |speed: [f32; 2]| {
        let mut game = Game::new(usual(), []);
        let ship = add_tiles(&mut game.world, &rows);
        let inputs = [
            (right(), 16),
            (up(), 20),
            (idle(), 10),
            (down(), 40),
            (right(), 40),
            (idle().x(-1.0), 60),
        ];
        let inputs =
            inputs.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks));
        let on_board = |input| {
            game.world.shift([(ship, speed)]).unwrap();
            let corner = game.tick(input).moved.bounds.units(Anchor::Corner);
            assert_eq!(events(&mut game.world), []);
            (corner - game.world.layer(ship).unwrap().origin(), game.legs.state.stance)
        };
        inputs.map(on_board).collect::<Vec<_>>()
    };
    let still = play([0.0, 0.0]);
    assert!(still.iter().any(|it| it.1 == Stance::Climbing));
    for speed in [[1.5, 0.0], [-0.3, -2.0], [7.0, 3.0], [-40.0, 25.0]] {
        assert_eq!(play(speed), still, "{speed:?}");
    }
}

#[test]
fn a_layer_pushes_picks_up_and_crushes_at_any_speed() {
    for speed in [2.0, 200.0] {
        let mut world = world_of([ground()]);
        let wall = world.add(block(100.0, -40.0, 9.0, 40.0)).unwrap();
        let (ship, hero) = (
            add_tiles(&mut world, &["#o", "."]),
            world.add(actor([40.0, 0.0], [12.0, 16.0])).unwrap(),
        );
        (0..(200.0 / speed) as usize).for_each(|_| world.shift([(ship, [speed, 0.0])]).unwrap());
        assert_eq!(feet(&world, hero), Vec2::new(94.0, 0.0));
        let [Event::Enter(coin), rest @ ..] = &events(&mut world)[..] else { panic!("no coin") };
        assert_eq!(coin.trigger.tile(), Some((ship, Cell::new(1, 0))));
        let crush = rest
            .iter()
            .find_map(|it| if let Event::Crush(it) = it { Some(it) } else { None })
            .unwrap();
        assert_eq!(
            (crush.pusher.tile(), crush.obstacle.body()),
            (Some((ship, Cell::new(0, 0))), Some(wall))
        );

        let mut world = World::new();
        let (lift, hero) = (
            add_tiles(&mut world, &["----"]),
            world.add(actor([0.0, -30.0], [12.0, 16.0])).unwrap(),
        );
        (0..(200.0 / speed) as usize).for_each(|_| world.shift([(lift, [0.0, -speed])]).unwrap());
        assert_eq!(feet(&world, hero), Vec2::new(0.0, -200.0));
    }
}

#[test]
fn a_teleported_layer_carries_nobody_and_gives_its_events() {
    let mut world = World::new();
    let (ship, hero) = (
        add_tiles(&mut world, &["o...", "####"]),
        world.add(actor([0.0, 0.0], [12.0, 16.0])).unwrap(),
    );
    world.teleport_layer(ship, [-8.0, -16.0]).unwrap();
    assert_eq!(feet(&world, hero), Vec2::ZERO);
    assert!(matches!(events(&mut world)[..], [Event::Enter(_)]));
    assert_eq!(
        world.ray([50.0, -50.0], [50.0, 50.0], Groups::SOLID).unwrap().unwrap().point.y,
        0.0
    );
}

#[test]
fn a_belt_moves_a_row_and_its_riders_up_to_a_wall_with_no_crush() {
    let mut world = World::new();
    add_tiles(&mut world, &[".........#", ">>>>>>>>>#"]);
    let crates = [[-16.0, 0.0], [0.0, 0.0], [30.0, 0.0], [-8.0, -16.0]]
        .map(|at| world.add(firm(at, [16.0, 16.0])).unwrap());
    world.shift(Shift::NONE).unwrap();
    assert_eq!(crates.map(|it| feet(&world, it).x), [-15.0, 1.0, 31.0, -7.0]);
    (0..200).for_each(|_| world.shift(Shift::NONE).unwrap());
    assert_eq!(crates.map(|it| feet(&world, it).x), [72.0, 88.0, 104.0, 80.0]);
    assert_eq!(events(&mut world), []);
}

#[test]
fn a_belt_keeps_to_its_slope_and_adds_to_the_motion_of_its_body() {
    let mut world = World::new();
    let belt = world
        .add(Body::solid(line(&[[-50.0, 0.0], [20.0, 0.0], [120.0, -50.0]])).conveyor([2.0, 0.0]))
        .unwrap();
    let parcel = world.add(actor([0.0, 0.0], [8.0, 8.0])).unwrap();
    (0..30).for_each(|_| world.shift([(belt, [1.0, 1.0])]).unwrap());
    assert_eq!(feet(&world, parcel), Vec2::new(90.0, 8.0));
    world.set_conveyor(belt, [-2.0, 0.0]).unwrap();
    (0..30).for_each(|_| world.shift(Shift::NONE).unwrap());
    assert_eq!(feet(&world, parcel), Vec2::new(30.0, 30.0));
}

#[test]
fn of_two_belts_the_one_under_most_of_an_actor_moves_it() {
    let mut world = World::new();
    add_tiles(&mut world, &["<<>>"]);
    let actors = [-1.0, 1.0].map(|x| world.add(actor([x, 0.0], [40.0, 8.0])).unwrap());
    world.shift(Shift::NONE).unwrap();
    assert_eq!(actors.map(|it| feet(&world, it).x), [-2.0, 2.0]);
}

#[test]
fn from_above_a_raft_carries_a_stack_but_not_one_who_is_mostly_ashore_or_aloft() {
    let level = Span::new(0.0, 8.0).unwrap();
    let mut world = world_of([block(48.0, -99.0, 99.0, 999.0).height(level)]);
    let raft = world.add(block(0.0, 0.0, 48.0, 48.0).height(level)).unwrap();
    let actors =
        [([10.0, 20.0], 8.0), ([12.0, 20.0], 28.0), ([50.0, 40.0], 8.0), ([20.0, 40.0], 9.0)];
    let actors = actors.map(|(at, low)| world.add(from_above(at, low)).unwrap());
    world.shift([(raft, [0.0, 5.0])]).unwrap();
    assert_eq!(actors.map(|it| feet(&world, it).y), [25.0, 25.0, 40.0, 40.0]);
    world.move_by(actors[0], [3.0, -1.0]).unwrap();
    assert_eq!(feet(&world, actors[1]), Vec2::new(15.0, 24.0));
}

#[test]
fn from_above_a_trigger_can_be_a_belt() {
    let mut world = world_of([Body::trigger([-20.0, -20.0, 40.0, 40.0]).conveyor([0.0, -2.0])]);
    let hero = world.add(from_above([0.0, 4.0], 0.0)).unwrap();
    (0..50).for_each(|_| world.shift(Shift::NONE).unwrap());
    assert_eq!(world.bounds(hero).unwrap().center(), Vec2::new(0.0, -22.0));
}

#[test]
fn a_trigger_that_asks_notices_solids_however_they_come_and_go() {
    let mut world = World::new();
    let stop = world.add(Body::trigger([100.0, 0.0, 4.0, 4.0]).senses(Groups::SOLID)).unwrap();
    world.add(Body::trigger([100.0, 0.0, 4.0, 4.0])).unwrap();
    let lift = world.add(block(0.0, 0.0, 40.0, 8.0)).unwrap();
    let news = |world: &mut World, what: Thing| -> Vec<bool> {
        let is_enter = |event| match event {
            Event::Enter(it) | Event::Exit(it) if it.actor == stop && it.trigger.thing == what => {
                matches!(event, Event::Enter(_))
            }
            other => panic!("{other:?}"),
        };
        events(world).into_iter().map(is_enter).collect()
    };
    for (by, expected) in
        [(60.0, &[][..]), (1.0, &[true]), (42.0, &[]), (1.0, &[false]), (-200.0, &[true, false])]
    {
        world.shift([(lift, [by, 0.0])]).unwrap();
        assert_eq!(news(&mut world, Thing::Body(lift)), expected, "{by}");
    }
    world.teleport(lift, Anchor::Corner, [90.0, 0.0]).unwrap();
    world.shift([Shift::turn(lift, 90.0)]).unwrap();
    world.shift([(stop, [8.0, 0.0])]).unwrap();
    world.remove(lift).unwrap();
    assert_eq!(news(&mut world, Thing::Body(lift)), [true, false, true, false]);
    let ship = add_tiles(&mut world, &["#"]);
    world.shift([(ship, [130.0, 0.0])]).unwrap();
    world.remove_layer(ship).unwrap();
    assert_eq!(news(&mut world, Thing::Tile(ship, Cell::new(0, 0))), [true, false]);
}

#[test]
fn bad_motions_are_refused_and_change_nothing() {
    let mut world = World::new();
    let [ship, sunk] = [(); 2].map(|()| add_tiles(&mut world, &["####"]));
    let [bar, gone] = [(); 2].map(|()| world.add(block(0.0, 2_097_000.0, 900.0, 4.0)).unwrap());
    let hero = world.add(actor([0.0, 0.0], [12.0, 16.0])).unwrap();
    world.remove_layer(sunk).and(world.remove(gone)).unwrap();
    let (before, argument) = (world.clone(), "shifts");
    for (bad, expected) in [
        (Shift::turn(bar, f32::NAN), Some(Error::NotFinite { argument })),
        (Shift::layer(ship, [f32::INFINITY, 0.0]), Some(Error::NotFinite { argument })),
        (Shift::turn(bar, 90.0), Some(Error::OutOfRange { argument })),
        (Shift::layer(ship, [2_097_150.0, 0.0]), Some(Error::OutOfRange { argument })),
        (Shift::layer(sunk, [1.0, 0.0]), Some(Error::StaleHandle { argument })),
        (Shift::turn(gone, 1.0), Some(Error::StaleHandle { argument })),
        (Shift::turn(bar, 1e30), None),
        (Shift::turn(hero, 1.0), None),
    ] {
        let error = world.shift([Shift::layer(ship, [1.0, 0.0]), bad]).unwrap_err();
        assert!(
            expected.map_or(matches!(error, Error::Invalid { .. }), |it| it == error),
            "{error}"
        );
    }
    assert!(
        world.set_conveyor(hero, [1.0, 0.0]).is_err() && world.set_pivot(hero, [0.0, 0.0]).is_err()
    );
    assert!(world.add(block(0.0, 0.0, 1.0, 1.0).senses(Groups::SOLID)).is_err());
    assert_eq!(world.hold_on(hero, Thing::Body(gone)), Err(Error::StaleHandle { argument: "to" }));
    assert_eq!(
        world.teleport_layer(ship, [2_097_150.0, 0.0]),
        Err(Error::OutOfRange { argument: "to" })
    );
    assert_eq!(world, before);
}
