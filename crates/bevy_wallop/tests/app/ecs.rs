//! What Bevy's users expect of any component or event.

use std::f32::consts::PI;

use bevy_ecs::system::RunSystemOnce;
use bevy_math::bounding::Bounded2d;

use crate::*;

#[derive(Resource, Default)]
struct Log(Vec<&'static str>);

fn note<E: Event>(word: &'static str) -> impl Fn(On<E>, ResMut<Log>) {
    move |_, mut log| log.0.push(word)
}

#[test]
fn each_party_has_its_own_observers_and_a_spent_bullet_is_still_there_for_them() {
    let mut game = Game::new();
    game.0.init_resource::<Log>().add_observer(note::<Entered>("anyone"));
    let hero = game.spawn([0.0, 0.0], (person(), Target::new(Circle::new(4.0))));
    let coin = game.spawn([0.0, 8.0], Body::trigger(Circle::new(4.0)));
    let bystander = game.spawn([90.0, 0.0], person());
    let bullet = game.spawn([-20.0, 0.0], (Bullet::new(1.0), Velocity(Vec2::X * 640.0)));
    let world = game.0.world_mut();
    world
        .entity_mut(hero)
        .observe(note::<Entered>("hero"))
        .observe(note::<Received<BulletHit>>("ouch"));
    world.entity_mut(coin).observe(note::<Received<Entered>>("coin"));
    world.entity_mut(bystander).observe(note::<Entered>("bystander"));
    world.entity_mut(bullet).observe(note::<BulletHit>("bang"));
    game.run(4);
    assert_eq!(game.0.world().resource::<Log>().0, ["anyone", "hero", "coin", "bang", "ouch"]);
}

#[test]
fn overlaps_are_listed_for_as_long_as_they_last() {
    let mut game = Game::new();
    game.floor();
    let hero = game.spawn([0.0, 0.0], (person(), Overlaps::default(), Velocity(Vec2::X * 640.0)));
    let pool = Body::trigger(Rect::new(0.0, -4.0, 20.0, 8.0));
    let pool = game.spawn([20.0, 0.0], (pool, Overlaps::new(Groups::ACTOR)));
    let mut seen = Vec::new();
    for _ in 0..5 {
        game.run(1);
        let (its, theirs) = (game.get::<Overlaps>(hero), game.get::<Overlaps>(pool));
        assert_eq!(its.contains(pool), Vec::from_iter(theirs.entities()) == [hero]);
        seen.push(its.pieces().len());
    }
    assert_eq!(seen, [0, 1, 1, 1, 0]);
}

#[test]
fn no_query_finds_what_has_been_despawned() {
    let mut game = Game::new();
    let floor = game.floor();
    game.run(1);
    game.0.world_mut().despawn(floor);
    let ask = |query: SpatialQuery| query.at_point(Vec2::NEG_Y, Groups::ALL).unwrap();
    assert_eq!(game.0.world_mut().run_system_once(ask).unwrap(), []);
}

#[test]
fn a_cloned_entity_has_a_body_of_its_own() {
    let mut game = Game::new();
    let first = game.spawn([0.0, 0.0], (person(), Fighter::default()));
    game.run(1);
    let second = game.0.world_mut().entity_mut(first).clone_and_spawn();
    game.edit::<Transform>(second).translation.x = 50.0;
    game.run(1);
    assert_eq!([first, second].map(|it| game.bounds(it).center().x), [0.0, 50.0]);
    assert_eq!(game.space().arena.fighters().count(), 2);
}

#[test]
fn every_bounded_primitive_has_the_box_that_bevy_gives_it() {
    fn check(primitive: impl IntoShape + Bounded2d + Clone + std::fmt::Debug) {
        let (theirs, ours) =
            (primitive.aabb_2d(Vec2::ZERO), primitive.clone().into_shape().unwrap().bounds());
        let ours = Rect::from_center_size(flip(ours.center()), ours.size().into());
        assert!(
            ours.min.abs_diff_eq(theirs.min, 0.25) && ours.max.abs_diff_eq(theirs.max, 0.25),
            "{primitive:?}: {ours:?}"
        );
    }
    let corners = [Vec2::ZERO, Vec2::new(30.0, 5.0), Vec2::new(-4.0, 20.0)];
    for half_angle in [0.4, 2.0, PI] {
        check(Arc2d::new(90.0, half_angle));
        check(CircularSector::new(90.0, half_angle));
        check(CircularSegment::new(90.0, half_angle));
    }
    check(Annulus::new(20.0, 30.0));
    check(Rhombus::new(20.0, 30.0));
    check(Circle::new(7.0));
    check(Ellipse::new(70.0, 20.0));
    check(Capsule2d::new(5.0, 20.0));
    check(Rectangle::new(5.0, 20.0));
    check(RegularPolygon::new(20.0, 5));
    check(Triangle2d { vertices: corners });
    check(Polygon::new(corners));
    check(ConvexPolygon::new(corners).unwrap());
    check(Polyline2d::new(corners));
    check(Segment2d::new(corners[1], corners[2]));
    check(Capsule2d::new(9.0, 20.0).to_ring(2.0));
    check(Rectangle::new(9.0, 20.0).to_ring(2.0));

    let ring = Annulus::new(20.0, 30.0).into_shape().unwrap();
    let is_in = |x: f32| wallop::contains(&ring, [x, 0.0]).unwrap();
    assert_eq!([19.5, 20.5, 29.5, 30.5].map(is_in), [false, true, true, false]);
    assert!(Arc2d::new(f32::INFINITY, 1.0).into_shape().is_err());
}
