//! Push shapes: weight, walls, corners and crossings.

use wallop::Direction;
use wallop::Perspective::{Belt, Side, Top};

use crate::*;

/// A floor, and a wall whose face is `100 * way` from the origin.
fn cornered(way: f32) -> Ring {
    let mut ring = Ring::new(Side);
    ring.put(Body::solid([-5000.0, 0.0, 10_000.0, 16.0]));
    ring.put(Body::solid([108.0 * way - 8.0, -500.0, 16.0, 500.0]));
    ring
}

#[test]
fn an_overlap_is_shared_by_weight_and_reported_with_its_side() {
    for (weight, wanted) in [(1.0, [-4.0, 12.0]), (3.0, [-6.0, 10.0]), (f32::INFINITY, [-8.0, 8.0])]
    {
        let (mut ring, [a, b]) =
            Ring::with(Side, [hero(0.0).key(2), thug(8.0).weight(weight).key(1)]);
        let [press] = ring.separate().try_into().unwrap();
        assert_eq!((press.fighter, press.other, press.side), (b, a, Direction::Left));
        assert_eq!(ring.xs([a, b]), wanted);
        assert_eq!(ring.separate(), [], "to stand flush is not to press");
    }
}

#[test]
fn those_in_other_lanes_or_switched_off_are_left_alone() {
    let (mut ring, [a, b]) = Ring::with(Belt, [hero(0.0), thug(8.0).lane(10.0)]);
    assert_eq!(ring.separate(), []);
    ring.arena.set_lane(b, 9.9).unwrap();
    ring.arena.set_pushing(a, false).unwrap();
    assert_eq!(ring.separate(), []);
    ring.arena.set_pushing(a, true).unwrap();
    assert_eq!((ring.separate().len(), ring.xs([a, b])), (1, [-4.0, 12.0]));
}

#[test]
fn what_a_wall_refuses_goes_to_the_other_even_if_that_is_immovable() {
    for (way, weight) in [(1.0, 1.0), (-1.0, 1.0), (1.0, f32::INFINITY)] {
        let mut ring = cornered(way);
        let a = ring.embody(hero(0.0).weight(weight), [70.0 * way, 0.0]);
        let b = ring.embody(thug(0.0), [90.0 * way, 0.0]);
        ring.walk(a, [14.0 * way, 0.0]);
        ring.separate();
        assert_eq!(ring.xs([a, b]), [76.0 * way, 92.0 * way]);
        assert_eq!(ring.world.bounds(ring.actor(a)).unwrap().feet().x, 76.0 * way);
    }
}

#[test]
fn a_row_is_packed_flush_against_a_wall_in_one_call() {
    let mut ring = cornered(1.0);
    let row: [_; 12] = std::array::from_fn(|index| {
        ring.embody(thug(0.0).key(index as i64 * 5 % 12), [92.0 - 16.0 * index as f32, 0.0])
    });
    let a = ring.embody(hero(0.0), [-110.0, 0.0]);
    let before = ring.xs(row);
    ring.walk(a, [25.0, 0.0]);
    assert_eq!(ring.separate().len(), 12);
    assert_eq!((ring.xs(row), ring.xs([a])), (before, [-100.0]));
}

#[test]
fn a_free_row_gives_way_as_one_by_its_whole_weight() {
    let (mut ring, row) = Ring::with(Side, [hero(0.0), thug(16.0), thug(32.0), thug(48.0)]);
    ring.walk(row[0], [8.0, 0.0]);
    ring.separate();
    let xs = ring.xs(row);
    assert!((xs[0] - 2.0).abs() < 0.02, "{xs:?}");
    assert!(xs.windows(2).all(|pair| (16.0..16.02).contains(&(pair[1] - pair[0]))), "{xs:?}");
}

#[test]
fn the_one_who_was_in_the_corner_first_keeps_it() {
    for (way, key) in [(1.0, -1), (1.0, 1), (-1.0, -1), (-1.0, 1)] {
        let mut ring = cornered(way);
        let first = ring.embody(thug(0.0), [92.0 * way, 0.0]);
        // Its push shape leans toward the wall, so by their middles it would land behind.
        let leaning = hero(0.0).push([-4.0, -40.0, 12.0, 40.0]).facing([way, 0.0]).key(key);
        let jumper = ring.embody(leaning, [0.0, -100.0]);
        for by in [[0.0, 0.0], [200.0 * way, 0.0], [way, 20.0], [way, 20.0], [way, 60.0]] {
            ring.walk(jumper, by);
            ring.separate();
            ring.resolve();
        }
        assert_eq!(ring.xs([jumper, first]), [76.0 * way, 92.0 * way]);
    }
}

#[test]
fn one_who_has_left_the_corner_can_be_jumped_behind() {
    let mut ring = cornered(1.0);
    let first = ring.embody(thug(0.0), [90.0, 0.0]);
    let jumper = ring.embody(hero(0.0), [0.0, -100.0]);
    for by in [[0.0, 0.0], [200.0, 0.0], [0.0, 100.0]] {
        ring.walk(jumper, by);
        ring.separate();
        ring.resolve();
    }
    assert_eq!(ring.xs([first, jumper]), [76.0, 92.0]);
}

#[test]
fn no_speed_swaps_sides() {
    for speed in [45.0, 60.0, 100.0, 100_000.0] {
        let (mut ring, [a, b]) = Ring::with(Side, [hero(-50.0), thug(50.0)]);
        ring.walk(a, [speed, 0.0]);
        ring.walk(b, [-speed, 0.0]);
        assert_eq!(ring.separate()[0].side, Direction::Right);
        assert_eq!(ring.xs([a, b]), [-8.0, 8.0]);
    }
    let (mut ring, all) = Ring::with(Side, [hero(0.0), thug(50.0), thug(100.0), thug(400.0)]);
    ring.walk(all[0], [5000.0, 0.0]);
    ring.separate();
    assert!(ring.xs(all).windows(2).all(|pair| pair[1] - pair[0] >= 16.0), "{:?}", ring.xs(all));
}

#[test]
fn a_jump_over_the_head_a_way_round_and_a_teleport_do_swap_sides() {
    let (mut ring, [a, b]) = Ring::with(Belt, [hero(-30.0), thug(0.0)]);
    for by in [[0.0, -40.0], [60.0, 0.0], [0.0, 40.0]] {
        ring.walk(a, by);
        assert_eq!(ring.separate(), []);
    }
    ring.walk(a, [-60.0, 0.0]);
    ring.arena.set_lane(a, 60.0).unwrap();
    assert_eq!(ring.separate(), []);
    ring.walk(a, [120.0, 0.0]);
    ring.arena.set_lane(a, 0.0).unwrap();
    ring.arena.mark_teleported(a).unwrap();
    assert_eq!((ring.separate(), ring.xs([a, b])), (vec![], [90.0, 0.0]));
}

#[test]
fn two_on_one_spot_step_back_from_each_other() {
    for key in [-1, 1] {
        let (mut ring, both) = Ring::with(Side, [hero(0.0).key(key), thug(0.0)]);
        ring.separate();
        assert_eq!(ring.xs(both), [-8.0, 8.0]);
    }
}

#[test]
fn two_in_a_shaft_too_narrow_for_them_stay_out_of_its_walls() {
    let mut ring = cornered(1.0);
    ring.put(Body::solid([60.0, -500.0, 16.0, 500.0]));
    let both = [87.0, 89.0].map(|x| ring.embody(hero(0.0), [x, 0.0]));
    assert_eq!((ring.separate().len(), ring.xs(both)), (1, [84.0, 92.0]));
}

#[test]
fn on_a_street_a_crate_is_a_wall_only_to_one_who_is_not_above_it() {
    for (height, wanted) in [(0.0, [76.0, 92.0]), (16.0, [80.0, 96.0])] {
        let mut ring = Ring::new(Belt);
        ring.put(Body::solid([100.0, 0.0, 32.0, 100.0]).height(span(0.0, 16.0)));
        let both = [84.0, 92.0].map(|x| ring.embody(hero(0.0), [x, 50.0]));
        ring.world.set_height(ring.actor(both[1]), span(height, height + 40.0)).unwrap();
        ring.separate();
        assert_eq!(ring.xs(both), wanted);
    }
}

#[test]
fn a_push_runs_down_a_row_of_any_length_and_back_from_a_wall() {
    let mut ring = cornered(1.0);
    let row: [_; 300] =
        std::array::from_fn(|index| ring.embody(thug(0.0), [16.0 * index as f32 - 4692.0, 0.0]));
    let before = ring.xs(row);
    ring.walk(row[0], [7.0, 0.0]);
    assert_eq!((ring.separate().len(), ring.xs(row)), (299, before));
}

#[test]
fn a_dash_that_is_stopped_does_not_push_whom_it_never_reached() {
    for (view, key) in [(Side, -1), (Side, 1), (Top, -1), (Top, 1)] {
        let all = [hero(0.0), thug(50.0).weight(f32::INFINITY), thug(100.0).key(key)];
        let (mut ring, all) = Ring::with(view, all);
        ring.walk(all[0], [300.0, 0.0]);
        assert_eq!((ring.separate().len(), ring.xs(all)), (1, [34.0, 50.0, 100.0]));
    }
}
