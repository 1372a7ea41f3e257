//! Attacks that are swept by relative motion.

use wallop::Outcome::{Guarded, Hit};
use wallop::Perspective::{Belt, Side};
use wallop::{Direction, Rect};

use crate::*;

#[test]
fn a_dive_cannot_pass_through_its_target_whichever_of_them_moves() {
    for (own, other) in [(5000.0, 0.0), (0.0, -5000.0), (300.0, -300.0)] {
        for (attack, hits) in [(PLAIN, 0), (PLAIN.swept(), 1)] {
            let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(200.0)]);
            ring.walk(a, [own, 0.0]);
            ring.walk(b, [other, 0.0]);
            assert_eq!(ring.strike(a, FIST, attack).len(), hits);
        }
    }
}

#[test]
fn one_that_keeps_its_distance_or_has_teleported_is_not_hit() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(50.0)]);
    ring.attack(a, FIST, PLAIN.swept());
    [a, b].into_iter().for_each(|it| ring.walk(it, [400.0, 0.0]));
    assert_eq!(ring.resolve(), []);
    ring.arena.mark_teleported(a).unwrap();
    ring.walk(a, [400.0, 0.0]);
    assert_eq!(ring.resolve(), []);
    assert_eq!(ring.resolve(), [], "last tick's motion is not swept again");
    ring.walk(a, [-400.0, 0.0]);
    assert_eq!(victims(ring.resolve()), [b]);
}

#[test]
fn the_side_the_guard_and_the_spark_are_those_of_the_moment_of_contact() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(200.0)]);
    ring.arena.set_guarding(b, true).unwrap();
    ring.walk(a, [500.0, 0.0]);
    let blow = only(ring.strike(a, FIST, PLAIN.swept()));
    assert_eq!((blow.outcome, blow.side), (Guarded, Direction::Left));
    assert_eq!(blow.region.rect(), Rect::new(192.0, -30.0, 1.0, 10.0));
}

#[test]
fn what_is_met_first_decides_between_a_shield_and_a_body() {
    let roofed = Boxes::new().with("body", BODY).with_shield("roof", [-2.0, -50.0, 4.0, 4.0]);
    for (from, outcome) in [(-300.0, Guarded), (300.0, Hit)] {
        let (mut ring, [a, _]) =
            Ring::with(Side, [hero(0.0).at([-18.0, from]), thug(0.0).hurt(&roofed)]);
        ring.walk(a, [0.0, -2.0 * from]);
        assert_eq!(only(ring.strike(a, FIST, PLAIN.swept())).outcome, outcome);
    }
}

#[test]
fn a_slanting_dash_hits_only_if_the_lanes_meet_as_it_passes() {
    for (lane, hits) in [(0.0, 0), (50.0, 1), (100.0, 0)] {
        let (mut ring, [a, _]) = Ring::with(Belt, [hero(0.0), thug(200.0).lane(lane)]);
        ring.walk(a, [400.0, 0.0]);
        ring.arena.set_lane(a, 100.0).unwrap();
        assert_eq!(ring.strike(a, FIST, PLAIN.swept()).len(), hits, "{lane}");
    }
    let (mut ring, [a, b]) = Ring::with(Belt, [hero(0.0), thug(20.0).lane(50.0)]);
    ring.arena.set_lane(a, 100.0).unwrap();
    assert_eq!(victims(ring.strike(a, FIST, PLAIN.swept())), [b]);
}

#[test]
fn a_limit_takes_whom_a_dash_meets_first_and_not_whom_it_ends_beside() {
    let (mut ring, [a, _, first]) = Ring::with(Side, [hero(0.0), thug(300.0), thug(100.0)]);
    ring.walk(a, [290.0, 0.0]);
    assert_eq!(victims(ring.strike(a, FIST, PLAIN.swept().targets(1))), [first]);
}

#[test]
fn a_dash_from_one_end_of_the_world_to_the_other_is_taken_for_a_teleport() {
    let far = wallop::MAX_COORDINATE;
    let (mut ring, [a, _, b]) = Ring::with(Side, [hero(-far), thug(0.0), thug(far)]);
    ring.arena.place(a, [far - 4.0, 0.0]).unwrap();
    assert_eq!(victims(ring.strike(a, FIST, PLAIN.swept().scenery(Groups::ALL))), [b]);
    ring.separate();
}

#[test]
fn one_whose_lane_a_dash_reaches_late_is_not_met_first() {
    let all = [hero(0.0), thug(340.0).lane(90.0), thug(60.0).lane(10.0)];
    let (mut ring, [a, _, first]) = Ring::with(Belt, all);
    ring.walk(a, [400.0, 0.0]);
    ring.arena.set_lane(a, 100.0).unwrap();
    assert_eq!(victims(ring.strike(a, FIST, PLAIN.swept().targets(1))), [first]);
}
