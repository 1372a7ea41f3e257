//! The nearest thing, all that a point can see, and the corners that a rope catches on.

use std::f32::consts::TAU;

use fastrand::Rng;
use wallop::{
    Anchor, Body, BodyId, Bounds, Cell, Filter, Groups, Part, Rect, Shape, Sight, TileLayer, Vec2,
    World, distance,
};

const PREY: Groups = Groups::from_bits(1);

fn point(random: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * (2.0 * reach)
}

fn shape(random: &mut Rng) -> Shape {
    let at = point(random, 100.0);
    let [a, b, c] = [0; 3].map(|_| at + point(random, 16.0));
    match random.u8(..5) {
        0 => Shape::rect(Rect::centered(at, [3.0 + 20.0 * random.f32(), 9.0])),
        1 => Shape::circle(at, 1.0 + 10.0 * random.f32()),
        2 => Shape::capsule(a, b, 2.0),
        3 => Shape::polygon([a, b, c]),
        _ => Shape::chain([a, b, c]),
    }
    .unwrap()
}

/// Walls and prey, of every shape.
fn thicket(random: &mut Rng) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    (0..20).for_each(|_| _ = world.add(Body::solid(shape(random))).unwrap());
    let prey =
        (0..12).map(|_| world.add(Body::trigger(shape(random)).groups(PREY)).unwrap()).collect();
    (world, prey)
}

fn tiles(cells: impl IntoIterator<Item = (i32, i32)>) -> World {
    let (mut world, mut layer) = (World::new(), TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap());
    let rock = Some(layer.define([Part::solid()]).unwrap());
    cells.into_iter().for_each(|(x, y)| layer.set(Cell::new(x, y), rock).unwrap());
    world.add_layer(layer);
    world
}

fn seen(world: &World, sight: Sight, groups: Groups) -> Vec<wallop::Proximity> {
    let mut found = Vec::new();
    world.visible(sight, groups, &mut found).unwrap();
    found
}

#[test]
fn the_nearest_is_the_nearest_of_all() {
    let mut counts = [0; 2];
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let ((world, prey), at) = (thicket(&mut random), point(&mut random, 300.0));
        let spot = Bounds::new(Anchor::Corner, at, Vec2::ZERO).unwrap();
        let gaps = prey.iter().map(|&it| (distance(spot, world.shape(it).unwrap()), Some(it)));
        let expected = gaps.filter(|it| it.0 <= 150.0).min_by(|a, b| a.0.total_cmp(&b.0));
        let found = world.nearest(at, 150.0, PREY).unwrap();
        assert_eq!(found.map(|it| (it.distance, it.collider.body())), expected, "seed {seed}");
        assert!(found.is_none_or(|it| (it.point.distance(at) - it.distance).abs() < 0.01));
        counts[usize::from(found.is_some())] += 1;
    }
    assert!(counts.iter().all(|&it| it > 30), "{counts:?}");
}

#[test]
fn the_nearest_may_be_a_tile_or_far_off_and_is_never_the_asker() {
    let mut world = tiles([(3, 0), (-4, 0), (100_000, 0)]);
    let hero = world.add(Body::actor([-4.0, 4.0, 8.0, 8.0])).unwrap();
    let found = |at: [f32; 2], within| {
        let found = world.nearest(at, within, Filter::new(Groups::ALL).except(hero)).unwrap();
        found.map(|it| (it.collider.tile().unwrap().1.column, it.point.x))
    };
    assert_eq!((found([0.0, 8.0], 48.0), found([0.0, 8.0], 47.9)), (Some((-4, -48.0)), None));
    assert_eq!(found([1e6, 8.0], 2e6), Some((100_000, 1.6e6)));
    assert!(world.nearest([0.0, 0.0], -1.0, Groups::ALL).is_err());
}

#[test]
fn it_sees_all_that_a_fan_of_rays_does_and_each_by_a_clear_line() {
    let (mut hidden, mut peeking) = (0, 0);
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let (world, prey) = thicket(&mut random);
        let (eye, facing) = (point(&mut random, 50.0), random.f32() * TAU);
        let half = [0.5, 2.0, 4.0][seed as usize % 3];
        let found = seen(
            &world,
            Sight::new(eye, 90.0).cone(Vec2::from_angle(facing), f32::to_degrees(half)),
            PREY,
        );
        assert!(found.is_sorted_by_key(|it| it.distance));
        for it in found.iter().filter(|it| it.distance > 0.0) {
            let way = (it.point - eye).normalized();
            // The eye and the point are each rounded to 1/256 px.
            let least = Vec2::from_angle(half.clamp(0.0, TAU / 2.0)).x * it.distance - 0.01;
            let is_in_cone = (it.point - eye).dot(Vec2::from_angle(facing)) > least;
            assert!(it.distance < 90.01 && is_in_cone, "seed {seed}: {it:?}");
            // The point is rounded, and its line may graze a corner.
            let is_clear = |aside: f32| {
                let end = it.point - way * 0.05 + way.perp() * aside;
                world.ray(eye, end, Groups::SOLID).unwrap().is_none()
            };
            assert!([-0.01, 0.0, 0.01].into_iter().any(is_clear), "seed {seed}: {it:?}");
            let spot = Bounds::new(Anchor::Corner, eye, Vec2::ZERO).unwrap();
            let shape = world.shape(it.collider.body().unwrap()).unwrap();
            peeking += u32::from(it.distance > distance(spot, &shape) + 0.1);
        }
        let mut hits = Vec::new();
        for step in -200..=200 {
            let end = eye + Vec2::from_angle(facing + half * step as f32 / 201.0) * 89.9;
            world.ray_all(eye, end, Groups::SOLID | PREY, &mut hits).unwrap();
            for hit in hits.iter().take_while(|it| it.collider.groups.contains(PREY)) {
                assert!(found.iter().any(|it| it.collider == hit.collider), "seed {seed}: {hit:?}");
            }
        }
        let unhindered = Sight::new(eye, 90.0)
            .cone(Vec2::from_angle(facing), f32::to_degrees(half))
            .blocked_by(Groups::NONE);
        hidden += seen(&world, unhindered, PREY).len() - found.len();
        assert!(found.len() <= prey.len());
    }
    assert!(hidden > 20 && peeking > 20, "{hidden} hidden, {peeking} peeking");
}

#[test]
fn a_blast_on_a_floor_reaches_along_it_and_only_its_top_layer() {
    let mut world = tiles((0..20).map(|it| (it % 10, it / 10)));
    let [near, _buried] =
        [-8.0, 40.0].map(|y| world.add(Body::actor([100.0, y, 8.0, 8.0])).unwrap());
    let on_the_floor = seen(&world, Sight::new([72.0, 0.0], 80.0), Groups::ACTOR);
    assert_eq!(on_the_floor.iter().map(|it| it.collider.body()).collect::<Vec<_>>(), [Some(near)]);
    let rocks = seen(&world, Sight::new([72.0, -10.0], 30.0), Groups::SOLID);
    let cells: Vec<_> = rocks.iter().map(|it| it.collider.tile().unwrap().1).collect();
    assert_eq!((cells[0], cells.len()), (Cell::new(4, 0), 5));
    assert!(cells.iter().all(|it| it.row == 0));
}

#[test]
fn it_sees_through_a_slit_and_refuses_a_cone_with_no_facing() {
    let mut world = World::new();
    world.add(Body::solid([20.0, -50.0, 0.5, 53.0])).unwrap();
    let lower = world.add(Body::solid([20.0, 3.25, 0.5, 50.0])).unwrap();
    world.add(Body::actor([60.0, -20.0, 8.0, 40.0])).unwrap();
    let sight = Sight::new([0.0, 0.0], 100.0).cone([1.0, 0.0], 45.0);
    assert!((seen(&world, sight, Groups::ACTOR)[0].point.y - 9.0).abs() < 0.05);
    world.teleport(lower, Anchor::Corner, [20.0, 3.0]).unwrap();
    assert_eq!(seen(&world, sight, Groups::ACTOR), []);
    for bad in [
        sight.cone([0.0, 0.0], 1.0),
        sight.cone([1.0, 0.0], -1.0),
        Sight::new([0.0, 0.0], f32::NAN),
    ] {
        assert!(world.visible(bad, Groups::ALL, &mut Vec::new()).is_err());
    }
}

#[test]
fn a_rope_wraps_round_the_outer_corners_of_tiles_and_no_seam() {
    let world = tiles((0..9).map(|it| (it % 3, it / 3)));
    let (mut pivot, mut caught) = (Vec2::new(-10.0, 24.0), Vec::new());
    let end = |step: i32| Vec2::new(24.0, 24.0) - Vec2::from_angle(step as f32 * 0.3) * 100.0;
    for step in 0..21 {
        while let Some(corner) =
            world.rope_corner(pivot, end(step), end(step + 1), Groups::SOLID).unwrap()
        {
            assert!(corner.is_clockwise);
            pivot = corner.point.to_pixels();
            caught.push(<[f32; 2]>::from(pivot));
        }
    }
    assert_eq!(caught, [[0.0, 0.0], [48.0, 0.0], [48.0, 48.0], [0.0, 48.0]]);
    let leaving = world.rope_corner([-16.0, 0.0], [99.0, 0.0], [99.0, -50.0], Groups::SOLID);
    assert_eq!(leaving, Ok(None));
}

#[test]
fn a_rope_that_takes_each_corner_never_cuts_anything() {
    let mut corners = 0;
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let (world, _) = thicket(&mut random);
        let turn = if random.bool() { 0.2 } else { -0.2 };
        let end = |step: i32| Vec2::from_angle(step as f32 * turn) * 400.0;
        let mut pivot = Vec2::new(150.0, 0.0);
        for step in 0..30 {
            while let Some(corner) =
                world.rope_corner(pivot, end(step), end(step + 1), Groups::SOLID).unwrap()
            {
                assert_eq!(corner.is_clockwise, turn > 0.0);
                assert_eq!(world.ray(pivot, corner.point, Groups::SOLID), Ok(None), "seed {seed}");
                (pivot, corners) = (corner.point.to_pixels(), corners + 1);
            }
            assert_eq!(world.ray(pivot, end(step + 1), Groups::SOLID), Ok(None), "seed {seed}");
        }
    }
    assert!(corners > 400, "{corners}");
}

#[test]
fn boxes_have_sides_and_vectors_turn_and_bounce() {
    let rect = Rect::new(1.0, 2.0, 10.0, 20.0);
    let bounds = Bounds::new(Anchor::Corner, [1.0, 2.0], [10.0, 20.0]).unwrap();
    assert_eq!([rect.left(), rect.right(), rect.top(), rect.bottom()], [1.0, 11.0, 2.0, 22.0]);
    assert_eq!(
        [bounds.left(), bounds.right(), bounds.top(), bounds.bottom()],
        [1.0, 11.0, 2.0, 22.0]
    );
    let way = Vec2::new(3.0, 4.0);
    assert_eq!((way.distance([0.0, 8.0]), way.perp()), (5.0, Vec2::new(-4.0, 3.0)));
    assert_eq!(way.reflect([0.0, -1.0]), Vec2::new(3.0, -4.0));
}
