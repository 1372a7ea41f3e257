//! Seesaws, wheels and turntables.

use wallop::{
    ActorSettings, Body, Event, Groups, Mask, Pose, Shape, Shift, Span, Stance, Vec2, View, World,
};

use crate::kit::*;

/// The turns of one swing, to each side and back to level.
fn swing(degrees: f32, ticks: usize) -> impl Iterator<Item = f32> {
    [1.0, -1.0, -1.0, 1.0]
        .into_iter()
        .flat_map(move |way| std::iter::repeat_n(way * degrees, ticks))
}

#[test]
fn a_rider_keeps_its_footing_on_a_seesaw_and_is_where_it_was_after_a_thousand_swings() {
    let mut dice = fastrand::Rng::with_seed(1);
    for role in [Body::solid, Body::plank, Body::solid, Body::plank] {
        let (x, degrees) = (dice.i32(-15_000..15_000) as f32 / 256.0, 0.2 + 9.0 * dice.f32());
        let mut game = Game::new(usual(), []).at([x, 0.0]);
        let seesaw = role(Shape::rect([-70.0, 0.0, 140.0, 4.0]).unwrap())
            .pivot([dice.f32() * 9.0, dice.f32() * 20.0]);
        let seesaw = game.world.add(seesaw).unwrap();
        let hat = game.world.add(firm([x, -16.0], [8.0, 8.0])).unwrap();
        for turn in (0..1000).flat_map(|_| swing(degrees, 4)) {
            game.world.shift([Shift::turn(seesaw, turn)]).unwrap();
            assert!(
                game.world.touching(game.hero, &mut wallop::Contacts::new()).unwrap().floor(),
                "{x} {degrees}"
            );
            game.tick(idle());
            assert_eq!(
                (game.legs.state.stance, feet(&game.world, hat)),
                (Stance::Grounded, game.feet() - Vec2::new(0.0, 16.0))
            );
        }
        assert_eq!(
            (game.feet(), game.world.angle(seesaw), events(&mut game.world)),
            (Vec2::new(x, 0.0), Ok(0.0), vec![])
        );
    }
}

#[test]
fn a_walker_crosses_a_swinging_bridge_without_leaving_it() {
    for role in [Body::solid, Body::plank] {
        let mut game = Game::new(usual(), []).at([-140.0, 0.0]);
        let bridge = game.world.add(role([-150.0, 0.0, 300.0, 4.0]).pivot([0.0, -90.0])).unwrap();
        for turn in swing(1.0, 30) {
            game.world.shift([Shift::turn(bridge, turn), Shift::body(bridge, [0.0, 0.7])]).unwrap();
            assert!(game.tick(right()).moved.touching.floor());
        }
        assert!(game.feet().x > 50.0, "{:?}", game.feet());
    }
}

#[test]
fn a_wheel_takes_its_rider_round_with_its_rim() {
    let mut world = World::new();
    let wheel = world.add(Body::solid(Shape::circle([0.0, 100.0], 100.0).unwrap())).unwrap();
    let rider = world.add(actor([0.0, 0.0], [2.0, 8.0])).unwrap();
    (0..30).for_each(|_| world.shift([Shift::turn(wheel, 1.0)]).unwrap());
    assert_eq!(feet(&world, rider).x, 50.0);
    assert!(world.move_by(rider, [0.0, 0.0]).unwrap().touching.floor());
}

#[test]
fn a_rider_on_a_turntable_is_where_it_was_after_a_thousand_turns() {
    let mut dice = fastrand::Rng::with_seed(2);
    for degrees in [-7.5, 22.5, 120.0] {
        let mut world = World::new();
        let table = Body::solid(Shape::circle([0.0, 0.0], 60.0).unwrap())
            .height(Span::new(0.0, 4.0).unwrap());
        let table = world.add(table).unwrap();
        let start = [(); 2].map(|()| dice.i32(-9000..9000) as f32 / 256.0);
        let rider = actor(start, [8.0, 8.0]).settings(ActorSettings::default().view(View::Top));
        let rider = world.add(rider.height(Span::new(4.0, 20.0).unwrap())).unwrap();
        let from = world.bounds(rider).unwrap().center();
        for tick in 1..=(360_000.0 / f32::abs(degrees)) as usize {
            world.shift([Shift::turn(table, degrees)]).unwrap();
            let at = world.move_by(rider, [0.0, 0.0]).unwrap().bounds.center();
            if tick as f32 * degrees.abs() == 180.0 {
                assert_eq!(at, -from);
            }
        }
        assert_eq!(feet(&world, rider), Vec2::from(start));
    }
}

#[test]
fn a_thin_arm_sweeps_an_actor_before_it_at_any_speed() {
    for (degrees, ticks) in [(1.0, 45), (45.0, 1)] {
        let mut world = World::new();
        let arm =
            world.add(Body::solid(line(&[[0.0, 0.0], [300.0, 0.0]])).pivot([0.0, 0.0])).unwrap();
        let puck = world
            .add(
                actor([100.0, 30.0], [4.0, 4.0]).settings(ActorSettings::default().view(View::Top)),
            )
            .unwrap();
        (0..ticks).for_each(|_| world.shift([Shift::turn(arm, degrees)]).unwrap());
        let corner = world.bounds(puck).unwrap().corner() + Vec2::new(4.0, 0.0);
        assert_near(corner.y - corner.x, 0.0, 0.02);
        assert_eq!(events(&mut world), []);
    }
}

#[test]
fn a_lid_crushes_and_a_plank_picks_up() {
    let mut world = world_of([ground()]);
    let lid = world.add(block(0.0, -20.0, 100.0, 4.0).pivot([0.0, -20.0])).unwrap();
    let hero = world.add(actor([60.0, 0.0], [12.0, 12.0])).unwrap();
    world.shift([Shift::turn(lid, 15.0)]).unwrap();
    let found: Vec<_> = crushes(&mut world).iter().map(|it| (it.actor, it.pusher.body())).collect();
    assert_eq!(found, [(hero, Some(lid))]);

    let mut world = World::new();
    let flap = world.add(plank(0.0, 0.0, 100.0).pivot([0.0, 0.0])).unwrap();
    let [above, below] = [-9.0, 1.0].map(|y| world.add(actor([54.0, y], [12.0, 12.0])).unwrap());
    world.shift([Shift::turn(flap, -30.0)]).unwrap();
    assert!(world.move_by(above, [0.0, 0.0]).unwrap().touching.floor());
    assert_eq!(feet(&world, below), Vec2::new(54.0, 1.0));
}

#[test]
fn a_turning_trigger_is_entered_and_left_within_one_shift() {
    let mut world = World::new();
    let blade = world.add(Body::trigger([0.0, -1.0, 100.0, 2.0]).pivot([0.0, 0.0])).unwrap();
    world.add(actor([0.0, 80.0], [8.0, 8.0])).unwrap();
    world.shift([Shift::turn(blade, -170.0)]).unwrap();
    assert_eq!(events(&mut world), []);
    world.shift([Shift::turn(blade, 340.0)]).unwrap();
    assert!(matches!(events(&mut world)[..], [Event::Enter(_), Event::Exit(_)]));
}

#[test]
fn a_turned_body_is_its_own_shape_in_that_pose() {
    let shape = Shape::polygon([[0.0, 0.0], [40.0, 3.0], [9.0, 9.0], [2.0, 30.0]]).unwrap();
    let mut world = World::new();
    let body = world.add(Body::solid(shape.clone())).unwrap();
    world.set_pivot(body, [5.0, 5.0]).unwrap();
    (0..800).for_each(|_| {
        world.shift([Shift::turn(body, 0.25), Shift::body(body, [1.0, 0.0])]).unwrap()
    });
    assert_eq!(
        (world.angle(body), world.pivot(body).unwrap().to_pixels()),
        (Ok(-160.0), Vec2::new(805.0, 5.0))
    );
    let pose = Pose::new().pivot([5.0, 5.0]).turn(200.0).at([805.0, 5.0]);
    assert_eq!(world.shape(body).unwrap(), shape.posed(pose).unwrap().into());
}

#[test]
fn a_hole_carved_in_a_turning_mask_stays() {
    let mut world = World::new();
    let rock =
        world.add(Body::solid(Shape::mask(Mask::from_fn(40, 40, |_, _| true).unwrap()))).unwrap();
    world.shift([Shift::turn(rock, 90.0)]).unwrap();
    world.carve(rock, [0.0, 0.0, 10.0, 10.0]).unwrap();
    world.shift([Shift::turn(rock, 90.0)]).unwrap();
    let is_rock = |x| world.overlaps([x, 1.0, 8.0, 8.0], Groups::SOLID).unwrap();
    assert_eq!([1.0, 31.0].map(is_rock), [true, false]);
}
