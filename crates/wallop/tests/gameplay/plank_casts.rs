//! Rays and sweeps that meet planks from above.

use wallop::{Body, Cell, Filter, Groups, Part, Rect, TileLayer, Vec2, World};

use crate::kit::*;

const FROM_ABOVE: Filter = Filter::new(Groups::SOLID).planks_from_above();

/// Plank tiles with their tops along y = 0, from x = 0 to 64.
fn level_tiles() -> World {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let board = layer.define([Part::plank()]).unwrap();
    layer.set_row(Cell::new(0, 0), &[Some(board); 4]).unwrap();
    let mut world = World::new();
    world.add_layer(layer);
    world
}

fn ray(world: &World, from: [f32; 2], to: [f32; 2]) -> Option<Vec2> {
    world.ray(from, to, FROM_ABOVE).unwrap().map(|hit| hit.point)
}

#[test]
fn only_the_top_is_met_and_only_from_above() {
    for world in [level_tiles(), world_of([plank(0.0, 0.0, 32.0), plank(32.0, 0.0, 32.0)])] {
        for x in [5.0, 16.0, 32.0] {
            for from in [[x, -8.0], [x - 8.0, -8.0], [x + 8.0, -8.0], [x, 0.0]] {
                let to = [2.0 * x - from[0], 8.0];
                assert_eq!(ray(&world, from, to), Some(Vec2::new(x, 0.0)), "from {from:?}");
                assert_eq!(ray(&world, to, from), None);
            }
            assert_eq!(ray(&world, [x, 1.0], [x, 50.0]), None);
        }
        for y in [0.0, 2.0] {
            assert_eq!(ray(&world, [-9.0, y], [99.0, y]), None);
        }
        assert_eq!(world.ray([5.0, -8.0], [5.0, 8.0], Groups::SOLID), Ok(None));
        for (x, y, by, t) in [
            (28.0, -12.0, [0.0, 8.0], Some(0.5)),
            (24.0, -8.0, [30.0, 1.0], Some(0.0)),
            (-20.0, -8.0, [99.0, 0.0], None),
            (-20.0, -7.0, [99.0, 5.0], None),
            (28.0, -7.0, [0.0, 8.0], None),
            (28.0, 30.0, [0.0, -99.0], None),
            (-8.0, -12.0, [0.0, 8.0], None),
        ] {
            let hit = world.sweep(Rect::new(x, y, 8.0, 8.0), by, FROM_ABOVE).unwrap();
            assert_eq!(hit.map(|it| (it.t, it.normal.y)), t.map(|t| (t, -1.0)), "{x} {y}");
        }
    }
}

#[test]
fn sloped_joints_have_no_holes_and_no_tips() {
    let points = [[0., 0.], [16., -8.], [32., -16.], [48., -16.], [64., 0.], [80., -8.], [96., 0.]];
    let apart = world_of(points.windows(2).map(|ends| Body::plank(line(ends))));
    for world in [apart, world_of([Body::plank(line(&points))])] {
        for &[x, y] in &points[1..6] {
            for lean in [-4.0, 0.0, 4.0] {
                let (above, below) = ([x - lean, y - 8.0], [x + lean, y + 8.0]);
                assert_eq!(ray(&world, above, below), Some(Vec2::new(x, y)), "{above:?}");
                assert_eq!(ray(&world, below, above), None);
            }
        }
        // Already a little way through the slope, a box does not catch on the joint at x = 16.
        let sunk = Rect::new(10.0, -16.5, 8.0, 8.0);
        assert_eq!(world.sweep(sunk, [0.0, 30.0], FROM_ABOVE), Ok(None));
        let hit = world.sweep(Rect::new(10.0, -27.0, 8.0, 8.0), [0.0, 20.0], FROM_ABOVE);
        assert_eq!(hit.unwrap().map(|it| it.t), Some(0.5));
    }
}

#[test]
fn a_steep_plank_is_not_met_and_a_solid_still_is() {
    let world = world_of([Body::plank(line(&[[0.0, -30.0], [10.0, -19.0]])), ground()]);
    assert_eq!(ray(&world, [5.0, -50.0], [5.0, 50.0]), Some(Vec2::new(5.0, 0.0)));
}
