//! Members among scenery.

use fastrand::Rng;
use wallop::{
    Body, Cell, Groups, Horde, HordeMember, HordeReport, Mask, Part, Shape, Span, TileLayer, Units,
    Vec2, World,
};

use crate::{Enemy, Game, enemy};

fn overlaps_a_solid(world: &World, it: &Enemy) -> bool {
    world.overlaps(Shape::circle(it.at, it.radius).unwrap(), Groups::SOLID).unwrap()
}

fn point(random: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * (2.0 * reach)
}

/// Shapes of every kind within a thin fence, which is 100 px from the origin at its nearest.
pub(crate) fn pen(random: &mut Rng) -> Vec<Shape> {
    let fence = (0..=7).map(|it| Vec2::from_angle((it % 7) as f32 * 0.8976) * 112.0);
    let mut shapes = vec![Shape::chain(fence).unwrap()];
    for kind in 0..14 {
        let at = point(random, 80.0);
        let [a, b, c, d] = [0; 4].map(|_| at + point(random, 25.0));
        let blob = || Mask::from_fn(20, 20, |x, y| x.abs_diff(10) + y.abs_diff(10) < 10).unwrap();
        let shape = match kind % 7 {
            0 => Shape::rect([at.x, at.y, random.f32() * 30.0, random.f32() * 30.0]),
            1 => Shape::circle(at, 0.1 + random.f32() * 15.0),
            2 => Shape::capsule(a, b, 0.1 + random.f32() * 4.0),
            3 => Shape::polygon([a, b, c, d]),
            4 => Shape::chain([a, b, c]),
            5 => Shape::ellipse([at.x, at.y, 30.0, 11.0]),
            _ => blob().at(at).map(Shape::from),
        };
        shapes.push(shape.unwrap());
    }
    shapes
}

pub(crate) fn penned(random: &mut Rng, shapes: &[Shape], count: usize) -> Game {
    let mut game = Game::new([], shapes.iter().map(Body::solid));
    while game.enemies.len() < count {
        let it = enemy(point(random, 65.0), 0.5 + 8.0 * random.f32() * random.f32());
        let it = Enemy { weight: [0.01, 1.0, 1000.0][random.usize(..3)], ..it };
        game.enemies.extend((!overlaps_a_solid(&game.world, &it)).then_some(it));
    }
    game
}

#[test]
fn none_is_ever_in_a_wall_or_through_one() {
    let (mut blocked, mut fast) = (0, 0);
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let shapes = pen(&mut random);
        let mut game = penned(&mut random, &shapes, 80);
        for tick in 0..60 {
            let (before, goal) = (game.enemies.clone(), Vec2::from_angle((tick / 15) as f32 * 2.0));
            let speeds = [0.3, 1.0, 1.0, 3.0, 3.0, 40.0];
            game.tick(|index, _| (goal + point(&mut random, 0.5)) * speeds[index % 6]);
            for ((was, it), moved) in before.iter().zip(&game.enemies).zip(&game.report.moves) {
                let context = format!("seed {seed}, tick {tick}: {was:?} to {it:?}");
                assert!(!overlaps_a_solid(&game.world, it) && !moved.stuck, "{context}");
                assert!(moved.at.length() < 112.0, "{context}");
                // A short step is straight, so all of it can be checked.
                if moved.member % 6 == 0 && it.radius > 3.0 && moved.by().length() < 0.5 {
                    let circle = Shape::circle(was.at, it.radius).unwrap();
                    let hit = game.world.sweep(circle, it.at - was.at, Groups::SOLID).unwrap();
                    assert_eq!(hit, None, "{context}");
                }
                blocked += u32::from(moved.blocked);
                fast += u32::from(moved.blocked && moved.by().length() > 20.0);
            }
        }
    }
    assert!(blocked > 10_000 && fast > 100, "{blocked} blocked, {fast} of them fast");
}

fn floor_of(part: Part, cells: impl Iterator<Item = Cell>) -> TileLayer {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let tile = Some(layer.define([part]).unwrap());
    cells.for_each(|cell| layer.set(cell, tile).unwrap());
    layer
}

#[test]
fn it_slides_flush_along_tiles_and_feels_no_seam() {
    for speed in [0.25, 1.0, 7.0] {
        let mut game = Game::new([enemy([8.0, -5.0], 5.0)], []);
        game.world.add_layer(floor_of(Part::solid(), (0..50).map(|it| Cell::new(it, 0))));
        for tick in 1..=100 {
            game.walk([speed, 0.5], 1);
            assert_eq!(game.at(0), Vec2::new(8.0 + speed * tick as f32, -5.0));
            assert!(game.report.moves[0].blocked);
        }
    }
}

#[test]
fn it_slides_steadily_along_a_diagonal_of_tiles() {
    let mut game = Game::new([enemy([8.0, -2.0], 5.0)], []);
    let slope = Part::solid().slope(0.0, 16.0);
    game.world.add_layer(floor_of(slope, (0..20).map(|it| Cell::new(it, -it))));
    game.walk([1.0, 0.0], 8);
    for _ in 0..200 {
        game.walk([1.0, 0.0], 1);
        let by = game.report.moves[0].by();
        assert!(by.distance([0.5, -0.5]) < 0.01, "{by:?} at {:?}", game.at(0));
    }
}

#[test]
fn it_fits_a_door_of_exactly_its_width_and_none_narrower() {
    for (width, passes) in [(16.0, true), (15.99, false)] {
        let wall = [[0.0, -50.0, 16.0, 50.0], [0.0, width, 16.0, 50.0]].map(Body::solid);
        let mut game = Game::new([enemy([-20.0, 3.0], 8.0)], wall);
        game.walk([1.0, 0.0], 120);
        assert_eq!(game.at(0).x > 16.0, passes, "{:?}", game.at(0));
    }
}

#[test]
fn a_moving_wall_pushes_it_and_a_squeeze_is_reported() {
    let mut game = Game::new([enemy([0.0, 0.0], 5.0)], [Body::solid([65.0, -50.0, 1.0, 100.0])]);
    let piston = game.world.add(Body::solid([-105.0, -50.0, 100.0, 100.0])).unwrap();
    for (by, x, stuck) in [(2.0, 2.0, false), (14.0, 16.0, false), (0.0, 16.0, false)] {
        game.world.shift([(piston, [by, 0.0])]).unwrap();
        game.walk([-1.0, 0.0], 1);
        assert_eq!((game.at(0).x, game.report.moves[0].stuck), (x, stuck));
    }
    for _ in 0..25 {
        game.world.shift([(piston, [2.0, 0.0])]).unwrap();
        game.walk([1.0, 0.0], 1);
    }
    assert_eq!((game.at(0).x, game.report.moves[0].stuck), (60.0, true));
}

#[test]
fn one_put_down_in_a_wall_is_freed_unless_it_is_too_deep() {
    let mut game = Game::new([enemy([32.0, 10.0], 5.0), enemy([48.0, 48.0], 5.0)], []);
    game.world.add_layer(floor_of(Part::solid(), (0..36).map(|it| Cell::new(it % 6, it / 6))));
    game.walk([0.0, 1.0], 1);
    assert_eq!([game.at(0), game.at(1)], [Vec2::new(32.0, -5.0), Vec2::new(48.0, 48.0)]);
    assert_eq!([0, 1].map(|it| game.report.moves[it].stuck), [false, true]);
}

#[test]
fn it_is_never_freed_through_a_wall_that_it_had_not_entered() {
    let press = Body::solid([-100.0, -100.0, 100.0, 200.0]);
    let sheet = Shape::chain([[0.0, -100.0], [0.0, 100.0]]).unwrap();
    for wall in [Body::solid([0.0, -100.0, 2.0, 200.0]), Body::solid(sheet)] {
        let mut game = Game::new([enemy([-5.0, 0.0], 5.0)], [press.clone(), wall]);
        game.walk([1.0, 0.0], 3);
        assert_eq!((game.at(0).x, game.report.moves[0].stuck), (-5.0, true));
    }
}

#[test]
fn one_that_is_freed_is_free_and_most_are() {
    let mut counts = [0; 2];
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let shapes = pen(&mut random);
        let dropped = (0..100).map(|_| enemy(point(&mut random, 80.0), 1.0 + 6.0 * random.f32()));
        let mut game = Game::new(dropped, shapes.iter().map(Body::solid));
        let before = game.enemies.clone();
        game.walk(Vec2::ZERO, 1);
        for ((was, it), moved) in before.iter().zip(&game.enemies).zip(&game.report.moves) {
            assert_eq!(moved.stuck, overlaps_a_solid(&game.world, it), "seed {seed}: {was:?}");
            counts[usize::from(moved.stuck)] += u32::from(overlaps_a_solid(&game.world, was));
        }
    }
    assert!(counts[0] > 200 && counts[0] > 3 * counts[1], "{counts:?}");
}

#[test]
fn each_has_its_own_groups_and_height() {
    let mut world = World::new();
    world.add(Body::solid([10.0, -50.0, 4.0, 200.0]).height(Span::new(0.0, 8.0).unwrap())).unwrap();
    world.add(Body::trigger([30.0, -50.0, 4.0, 200.0]).groups(Groups::WATER)).unwrap();
    let member = |y: f32| HordeMember::new([0.0, y], 5.0).by([50.0, 0.0]);
    let members = [
        member(0.0),
        member(12.0).blocked_by(Groups::WATER),
        member(24.0).height(Span::new(8.0, 16.0).unwrap()),
    ];
    let mut report = HordeReport::new();
    Horde::default().resolve(&members, |_, &it| Some(it), &world, &mut report).unwrap();
    assert_eq!([0, 1, 2].map(|it| report.moves[it].at.x), [5.0, 25.0, 50.0]);
}

#[test]
fn the_edge_of_the_coordinates_stops_it() {
    let edge = Units::new((1 << 29) - 6 * 256, 0);
    let mut game = Game::new([Enemy { at: edge, radius: 5.0, weight: 1.0 }], []);
    game.walk([1.0, 0.0], 3);
    assert_eq!(game.enemies[0].at, edge + Units::new(256, 0));
}
