//! Fighters seen from above.

use wallop::Outcome::{Guarded, Hit};
use wallop::Perspective::Top;
use wallop::{Clip, ClipFrame, Clips, Direction, FrameTime, Shape, Turning, Vec2};

use crate::*;

const SQUARE: [f32; 4] = [-8.0, -8.0, 16.0, 16.0];
const SPEAR: [f32; 4] = [8.0, -1.0, 40.0, 2.0];

fn pawn(team: Groups, at: [f32; 2]) -> Fighter {
    Fighter::new(team).hurt(SQUARE).push(SQUARE).at(at)
}

fn compass(hero: Fighter) -> (Ring, [FighterId; 5]) {
    let [east, south, west, between] =
        [[40.0, 0.0], [0.0, 40.0], [-40.0, 0.0], [-28.0, 28.0]].map(|at| pawn(THUGS, at));
    Ring::with(Top, [hero, east, south, west, between])
}

#[test]
fn a_set_of_shapes_turns_mirrors_or_stays_as_drawn() {
    let (mut ring, [a, east, south, west, between]) = compass(pawn(HEROES, [0.0, 0.0]));
    let spear = Boxes::from(SPEAR);
    ring.arena.face(a, [-1.0, 1.0]).unwrap();
    assert_eq!(victims(ring.strike(a, &spear, PLAIN)), [between]);
    assert_eq!(victims(ring.strike(a, spear.clone().turning(Turning::AsDrawn), PLAIN)), [east]);
    ring.arena.face(a, Direction::Down).unwrap();
    assert_eq!(victims(ring.strike(a, spear.clone().turning(Turning::Mirrors), PLAIN)), [west]);
    let blow = only(ring.strike(a, spear, PLAIN));
    assert_eq!(
        (blow.fighter(), blow.side, blow.away),
        (Some(south), Direction::Up, Vec2::new(0.0, 1.0))
    );
}

#[test]
fn clips_and_hurt_shapes_stay_as_drawn_unless_told_to_turn() {
    let thrust = Clip::new([ClipFrame::new(FrameTime::Ticks(1)).attack(SPEAR)]).unwrap();
    let clips =
        Clips::new().with("drawn", thrust.clone()).with("turned", thrust.turning(Turning::Turns));
    let lopsided = pawn(HEROES, [0.0, 0.0]).hurt(SPEAR).clips(&clips).facing(Direction::Down);
    let (mut ring, [a, east, south, ..]) = compass(lopsided);
    for (name, victim) in [("drawn", east), ("turned", south)] {
        ring.arena.play(a, name).unwrap();
        assert_eq!(victims(ring.resolve()), [victim]);
    }
    assert_eq!([east, south].map(|it| ring.strike(it, SQUARE, PLAIN).len()), [1, 0]);
}

#[test]
fn a_guard_covers_the_half_in_front() {
    let (mut ring, [a, b]) = Ring::with(Top, [pawn(HEROES, [0.0, 0.0]), pawn(THUGS, [20.0, 20.0])]);
    ring.arena.set_guarding(b, true).unwrap();
    let facings =
        [([0.0, -1.0], Guarded), ([1.0, -1.0], Guarded), ([1.0, -0.99], Hit), ([0.0, 1.0], Hit)];
    for (facing, outcome) in facings {
        ring.arena.face(b, facing).unwrap();
        assert_eq!(
            only(ring.strike(a, [0.0, 0.0, 30.0, 30.0], PLAIN)).outcome,
            outcome,
            "{facing:?}"
        );
    }
}

#[test]
fn a_shield_that_turns_guards_a_round_body_from_its_own_side() {
    let body = Shape::circle([0.0, 0.0], 8.0).unwrap();
    let knight =
        Boxes::new().with("", body).with_shield("", [8.0, -2.0, 1.0, 4.0]).turning(Turning::Turns);
    let (mut ring, [a, b]) =
        Ring::with(Top, [pawn(HEROES, [0.0, 0.0]), pawn(THUGS, [20.0, 20.0]).hurt(knight)]);
    for (facing, outcome) in [([-1.0, -1.0], Guarded), ([1.0, -1.0], Hit)] {
        ring.arena.face(b, facing).unwrap();
        assert_eq!(only(ring.strike(a, [0.0, 0.0, 40.0, 40.0], PLAIN)).outcome, outcome);
    }
}

#[test]
fn a_limit_takes_the_nearest_on_both_axes() {
    let (mut ring, [a, _, near]) = Ring::with(
        Top,
        [pawn(HEROES, [0.0, 0.0]), pawn(THUGS, [1.0, 30.0]), pawn(THUGS, [20.0, 5.0])],
    );
    assert_eq!(victims(ring.strike(a, [0.0, 0.0, 40.0, 40.0], PLAIN.targets(1))), [near]);
}

#[test]
fn pushes_go_along_both_axes_and_respect_walls() {
    let mut ring = Ring::new(Top);
    ring.put(Body::solid([-50.0, 50.0, 100.0, 8.0]));
    let [a, b] = [[3.0, -40.0], [0.0, 40.0]].map(|at| ring.embody(pawn(HEROES, at), at));
    ring.walk(a, [0.0, 500.0]);
    assert_eq!(ring.separate()[0].side, Direction::Down);
    assert_eq!([ring.at(a), ring.at(b)], [[3.0, 26.0], [0.0, 42.0]]);
}

#[test]
fn round_fighters_part_along_the_line_between_them_and_never_cross() {
    let ball = Boxes::from(Shape::circle([0.0, 0.0], 10.0).unwrap());
    let round = |at| pawn(HEROES, at).push(&ball);
    let (mut ring, [a, b]) = Ring::with(Top, [round([0.0, 0.0]), round([6.0, 8.0])]);
    ring.separate();
    let is_at =
        |ring: &Ring, it, at: [f32; 2]| (Vec2::from(ring.at(it)) - at.into()).length() < 0.05;
    assert!(is_at(&ring, a, [-3.0, -4.0]) && is_at(&ring, b, [9.0, 12.0]), "{:?}", ring.at(a));
    assert_eq!(ring.separate(), []);
    ring.walk(a, [300.0, 400.0]);
    ring.separate();
    assert!(ring.at(a)[0] < ring.at(b)[0] && ring.at(a)[1] < ring.at(b)[1]);
}

#[test]
fn the_offset_of_a_hold_turns() {
    let (mut ring, [a, b]) =
        Ring::with(Top, [pawn(HEROES, [0.0, 0.0]).facing(Direction::Up), pawn(THUGS, [9.0, 9.0])]);
    ring.arena.hold(a, b, [20.0, 0.0]).unwrap();
    ring.separate();
    assert_eq!(ring.at(b), [0.0, -20.0]);
}

#[test]
fn one_that_has_slid_past_another_does_not_push_it_from_afar() {
    let boulder =
        pawn(THUGS, [-80.0, 200.0]).weight(f32::INFINITY).push([-8.0, -99.0, 16.0, 198.0]);
    let (mut ring, [a, b, c]) =
        Ring::with(Top, [pawn(HEROES, [0.0, 0.0]), pawn(THUGS, [16.0, 0.0]), boulder]);
    // It brushes the second, which it moves by 2 px. Far below that, a boulder knocks it aside.
    ring.walk(a, [4.0, 200.0]);
    ring.walk(c, [70.0, 0.0]);
    assert_eq!(ring.separate().len(), 2);
    assert_eq!([ring.at(a), ring.at(b)], [[6.0, 200.0], [18.0, 0.0]]);
}
