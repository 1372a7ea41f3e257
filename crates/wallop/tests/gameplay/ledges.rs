//! Moves that stop at ledges.

use wallop::{ActorSettings, Body, Move, Moved};

use crate::kit::*;

/// Walks an actor 12 wide from the origin until it stops or has gone 400 px.
fn walk(level: &[Body], speed: f32, overhang: f32) -> Moved {
    let mut world = world_of(level.to_vec());
    let settings = ActorSettings::default().step(3.0);
    let walker = world.add(actor([0.0, 0.0], [12.0, 16.0]).settings(settings)).unwrap();
    loop {
        let moved = world.move_by(walker, Move::by([speed, 0.5]).stopping_at_ledges(overhang));
        let moved = moved.unwrap();
        let is_blocked = moved.blocked.left() || moved.blocked.right();
        if is_blocked || moved.bounds.feet().x.abs() > 400.0 {
            return moved;
        }
        assert!(!moved.at_ledge);
    }
}

#[test]
fn it_stops_with_the_stated_overhang_on_any_ground_at_any_speed() {
    let grounds: [&[[f32; 2]]; 5] = [
        &[[100.0, 0.0]],
        &[[60.0, -40.0], [100.0, 0.0]],
        &[[100.0, -30.0]],
        &[[100.0, 50.0]],
        &[
            [40.0, 0.0],
            [40.0, -3.0],
            [70.0, -3.0],
            [70.0, 0.0],
            [95.0, 0.0],
            [95.0, 3.0],
            [100.0, 3.0],
        ],
    ];
    for (index, ground) in grounds.into_iter().enumerate() {
        for way in [-1.0, 1.0] {
            let points = [&[[-20.0, 0.0], [20.0, 0.0]], ground].concat();
            let shape = line(&points.iter().map(|&[x, y]| [x * way, y]).collect::<Vec<_>>());
            // A plank is no step up for one who can walk on under it.
            let roles = [Body::solid(shape.clone()), Body::plank(shape)];
            for body in roles.into_iter().take(if index == 4 { 1 } else { 2 }) {
                for (speed, overhang) in [(0.3, 0.0), (7.0, 0.0), (7.0, 5.0), (900.0, 11.0)] {
                    let moved = walk(std::slice::from_ref(&body), speed * way, overhang);
                    assert_eq!(moved.bounds.feet().x * way, 94.0 + overhang, "{index} at {speed}");
                    assert!(moved.at_ledge && moved.touching.floor());
                }
            }
        }
    }
}

#[test]
fn an_overhang_of_its_whole_width_still_leaves_it_standing() {
    let moved = walk(&[block(-20.0, 0.0, 120.0, 9.0)], 5.0, 50.0);
    assert!(moved.at_ledge && moved.touching.floor() && moved.bounds.feet().x > 105.9);
}

#[test]
fn a_wall_or_a_gap_that_it_can_bridge_is_no_ledge() {
    for (gap, drop, stop) in [(12.0, 0.0, 194.0), (12.5, 0.0, 44.0), (0.0, 3.5, 44.0)] {
        let far = plank(50.0 + gap, drop, 200.0);
        let moved =
            walk(&[block(-9.0, 0.0, 59.0, 9.0), far, block(200.0, -50.0, 9.0, 99.0)], 3.0, 0.0);
        assert_eq!((moved.bounds.feet().x, moved.at_ledge), (stop, stop < 50.0));
    }
}

#[test]
fn one_who_is_past_the_limit_can_come_back_or_jump_but_not_go_on() {
    for (by, end) in [([3.0, 1.0], 0.0), ([-3.0, 1.0], -3.0), ([9.0, -1.0], 9.0)] {
        let mut world = world_of([block(-50.0, 0.0, 50.0, 9.0)]);
        let walker = world.add(actor([0.0, 0.0], [12.0, 16.0])).unwrap();
        let moved = world.move_by(walker, Move::by(by).stopping_at_ledges(0.0)).unwrap();
        assert_eq!((moved.bounds.feet().x, moved.at_ledge), (end, end == 0.0));
    }
}
