//! One fighter holding another.

use wallop::Direction;
use wallop::Perspective::{Belt, Side};

use crate::*;

#[test]
fn one_who_is_held_goes_with_the_holder_and_mirrors_with_it() {
    let (mut ring, [a, b]) = Ring::with(Belt, [hero(0.0).lane(30.0), thug(40.0).lane(36.0)]);
    assert_eq!(ring.arena.hold(a, b, [10.0, -5.0]), Ok(true));
    assert_eq!((ring.separate(), ring.at(b)), (vec![], [10.0, -5.0]));
    ring.walk(a, [100.0, 0.0]);
    ring.arena.face(a, Direction::Left).unwrap();
    ring.separate();
    let held = ring.arena.fighter(b).unwrap();
    assert_eq!((ring.at(b), held.lane, held.held_by), ([90.0, -5.0], 30.0, Some(a)));
    assert_eq!(ring.arena.release(b), Ok(Some(a)));
    assert_eq!((ring.separate().len(), ring.xs([b, a])), (1, [87.0, 103.0]));
}

#[test]
fn nothing_else_pushes_one_who_is_held() {
    let (mut ring, [a, b, c]) =
        Ring::with(Side, [hero(0.0), thug(20.0), thug(40.0).weight(f32::INFINITY)]);
    ring.arena.hold(a, b, [20.0, 0.0]).unwrap();
    ring.walk(c, [-10.0, 0.0]);
    ring.separate();
    assert_eq!(ring.xs([a, b, c]), [0.0, 20.0, 36.0]);
}

#[test]
fn one_who_is_held_stops_at_a_wall() {
    let mut ring = Ring::new(Side);
    ring.put(Body::solid([30.0, -100.0, 2.0, 100.0]));
    let (a, b) = (ring.embody(hero(0.0), [0.0, 0.0]), ring.embody(thug(0.0), [16.0, 0.0]));
    ring.arena.hold(a, b, [60.0, -10.0]).unwrap();
    ring.separate();
    assert_eq!([ring.at(a), ring.at(b)], [[0.0, 0.0], [22.0, -10.0]]);
}

#[test]
fn on_a_street_one_who_is_held_is_lifted_over_a_crate_and_set_down_on_it() {
    let mut ring = Ring::new(Belt);
    ring.put(Body::solid([30.0, 0.0, 32.0, 100.0]).height(span(0.0, 16.0)));
    let (a, b) = (ring.embody(hero(0.0), [10.0, 50.0]), ring.embody(thug(0.0), [20.0, 56.0]));
    for (y, wanted) in [(0.0, [22.0, 0.0]), (-30.0, [40.0, -30.0]), (0.0, [40.0, -16.0])] {
        ring.arena.hold(a, b, [30.0, y]).unwrap();
        ring.separate();
        assert_eq!((ring.at(b), ring.arena.fighter(b).unwrap().lane), (wanted, 50.0));
    }
    assert_eq!(ring.world.height(ring.actor(b)), Ok(Some(span(16.0, 56.0))));
}

#[test]
fn a_fighter_is_in_one_hold_at_most_and_removal_ends_it() {
    let (mut ring, [a, b, c]) = Ring::with(Side, [hero(0.0), thug(20.0), thug(40.0)]);
    ring.arena.hold(a, b, [20.0, 0.0]).unwrap();
    for (holder, held) in [(b, a), (a, c), (c, a), (c, b), (b, c)] {
        assert_eq!(ring.arena.hold(holder, held, [0.0, 0.0]), Ok(false));
    }
    ring.arena.remove(a).unwrap();
    assert_eq!(ring.arena.hold(c, b, [0.0, 0.0]), Ok(true));
    ring.arena.remove(b).unwrap();
    assert_eq!(ring.arena.fighter(c).unwrap().holding, None);
}
