//! Actors that are circles.

use wallop::{
    ActorSettings, Anchor, Body, Error, Event, Groups, Loose, Mask, Shape, Vec2, View, World,
    overlap,
};

use crate::kit::*;

fn ball(center: [f32; 2]) -> Body {
    let blocked_by = Groups::SOLID | Groups::PLANK | Groups::ACTOR;
    Body::round_actor(center, 6.0).settings(ActorSettings::default().blocked_by(blocked_by))
}

#[test]
fn a_ball_rolls_down_a_slope_and_to_a_stop_where_a_crate_stays() {
    let hill = line(&[[-10.0, -55.0], [100.0, 0.0], [2000.0, 0.0]]);
    let ends = [ball([0.0, -60.0]), actor([0.0, -54.0], [12.0, 12.0])].map(|body| {
        let (mut world, mut loose) = (world_of([Body::solid(hill.clone())]), Loose::default());
        let body = world.add(body).unwrap();
        (0..900).for_each(|_| _ = loose.update(&mut world, body).unwrap());
        assert_eq!(loose.velocity, Vec2::ZERO);
        feet(&world, body)
    });
    assert!(ends[0].x > 400.0 && ends[0].y == 0.0 && ends[1].x == 0.0, "{ends:?}");
}

#[test]
fn a_ball_slides_round_a_corner_that_stops_a_box() {
    let from_above = ActorSettings::default().view(View::Top);
    let ends = [Body::round_actor([0.0, -3.0], 6.0), actor([0.0, 3.0], [12.0, 12.0])].map(|body| {
        let mut world = world_of([block(20.0, 0.0, 16.0, 16.0)]);
        let body = world.add(body.settings(from_above)).unwrap();
        (0..60).for_each(|_| _ = world.move_by(body, [1.0, 0.0]).unwrap());
        world.bounds(body).unwrap().center()
    });
    assert!(ends[0].x > 45.0 && ends[0].y == -6.0 && ends[1] == Vec2::new(14.0, -3.0), "{ends:?}");
}

#[test]
fn triggers_rays_and_other_actors_meet_its_circle_and_not_its_box() {
    let mut world = world_of([Body::trigger([5.0, 5.0, 4.0, 4.0])]);
    let id = world.add(ball([0.0, 0.0])).unwrap();
    assert_eq!(events(&mut world), []);
    assert_eq!(world.shape(id), Shape::circle([0.0, 0.0], 6.0));
    assert_eq!(world.ray([-9.0, -1.0], [-1.0, -9.0], Groups::ACTOR), Ok(None));
    let other = world.add(ball([-9.0, -9.0])).unwrap();
    assert_eq!(world.move_by(other, [0.0, 0.0]).unwrap().bounds.center(), Vec2::new(-9.0, -9.0));
    world.move_by(id, [30.0, 0.0]).unwrap();
    assert!(matches!(events(&mut world)[..], [Event::Enter(_), Event::Exit(_)]));
}

#[test]
fn a_ball_is_carried_pushed_and_crushed() {
    let mut world = world_of([block(40.0, -40.0, 9.0, 40.0)]);
    let [lift, ram] = [block(-20.0, 0.0, 60.0, 8.0), block(-30.0, -20.0, 10.0, 19.0)]
        .map(|it| world.add(it).unwrap());
    let balls = [0.0, 14.0].map(|x| world.add(ball([x, -6.0])).unwrap());
    world.shift([(lift, [3.0, -1.0])]).unwrap();
    assert_eq!(balls.map(|it| feet(&world, it)), [3.0, 17.0].map(|x| Vec2::new(x, -1.0)));
    world.shift([(ram, [38.0, 0.0])]).unwrap();
    assert_eq!(balls.map(|it| feet(&world, it)), [22.0, 34.0].map(|x| Vec2::new(x, -1.0)));
    assert_eq!(Vec::from_iter(crushes(&mut world).iter().map(|it| it.actor)), balls);
}

#[test]
fn a_ball_walks_a_hill_of_pixels_and_drops_through_a_plank_at_its_joint() {
    let hill = Mask::from_fn(300, 60, |x, y| y >= 50 - x.min(299 - x) / 3).unwrap();
    let mut world = world_of([
        Body::solid(Shape::mask(hill)),
        plank(-40.0, 0.0, 20.0),
        plank(-20.0, 0.0, 20.0),
    ]);
    let id = world.add(ball([10.0, 0.0])).unwrap();
    world.move_by(id, [0.0, 99.0]).unwrap();
    (0..180).for_each(|_| assert!(world.move_by(id, [1.5, 1.0]).unwrap().touching.floor()));
    assert_eq!(feet(&world, id).x, 280.0);
    world.teleport(id, Anchor::Feet, [-21.0, 0.0]).unwrap();
    let drop = wallop::Move::by([0.5, 1.0]);
    world.move_by(id, drop.dropping(true)).unwrap();
    (0..9).for_each(|_| _ = world.move_by(id, drop).unwrap());
    assert_eq!(feet(&world, id), Vec2::new(-16.0, 10.0));
}

#[test]
fn it_grows_as_a_circle_is_rescued_and_cannot_crouch() {
    let mut world = world_of([ground()]);
    let id = world.add(ball([0.0, -4.0])).unwrap();
    assert_eq!(world.move_by(id, [0.0, 0.0]).unwrap().bounds.feet(), Vec2::ZERO);
    assert_eq!(world.resize(id, [20.0, 20.0]), Ok(true));
    assert!(!overlap(world.shape(id).unwrap(), Shape::rect([8.0, -2.0, 4.0, 2.0]).unwrap()));
    assert!(matches!(world.resize(id, [20.0, 10.0]), Err(Error::Invalid { .. })));
    assert!(matches!(world.crouch(id, 4.0), Err(Error::Invalid { .. })));
    assert_eq!(
        World::new().add(Body::round_actor([0.0, 0.0], 0.0)),
        Err(Error::NoArea { argument: "radius" })
    );
}

#[test]
fn a_row_of_balls_is_pushed_up_a_slope() {
    for count in 1..=3 {
        let hill = line(&[[-100.0, 0.0], [100.0, 0.0], [400.0, -300.0]]);
        let mut world = world_of([Body::solid(hill)]);
        // Tall enough that no ball rolls over it.
        let hero = actor([0.0, 0.0], [12.0, 32.0]);
        let hero = world
            .add(hero.settings(ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR)))
            .unwrap();
        let add = |index| {
            (world.add(ball([20.0 + 14.0 * index as f32, -6.0])).unwrap(), Loose::default())
        };
        let mut balls: Vec<_> = (0..count).map(add).collect();
        for _ in 0..300 {
            world.push(hero, [0.75, 1.0], Groups::ACTOR).unwrap();
            balls.iter_mut().for_each(|(ball, loose)| _ = loose.update(&mut world, *ball).unwrap());
        }
        let end = feet(&world, hero);
        assert!(end.y < -75.0, "{count} balls stop it at {end:?}");
        assert!(balls.iter().all(|it| feet(&world, it.0).x > end.x), "{count} balls");
    }
}

#[test]
fn a_solid_pushes_a_ball_that_leans_on_a_larger_one_and_crushes_neither() {
    let mut world = World::new();
    let ram = world.add(block(-67.0, -24.0, 47.0, 10.0)).unwrap();
    let settings = ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR);
    let [_, small, large] = [
        Body::actor([-20.0, -21.0, 5.0, 7.0]),
        Body::round_actor([-14.0, -24.0], 3.0),
        Body::round_actor([-7.5, -24.5], 3.5),
    ]
    .map(|it| world.add(it.settings(settings)).unwrap());
    world.shift([(ram, [11.5, 0.0])]).unwrap();
    assert_eq!(crushes(&mut world), []);
    // The ram ends at -8.5, and the first unit at which the centres are 6.5 apart is 4 short of 6.5 along x.
    assert_eq!(feet(&world, small), Vec2::new(-5.5, -21.0));
    assert_eq!(feet(&world, large), Vec2::new(1.0 - 4.0 / 256.0, -21.0));
}
