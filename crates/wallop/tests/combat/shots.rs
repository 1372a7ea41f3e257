//! Fighters as the targets of shots.

use wallop::Perspective::Belt;
use wallop::{Direction, Kind, Shot, ShotReport, Shots, Struck};

use crate::*;

fn fire(shots: &mut Shots, ring: &Ring, fighters: &[FighterId], shot: Shot) -> Vec<(Struck, f32)> {
    let (targets, mut report) =
        (fighters.iter().map(|&it| ring.arena.target(it).unwrap()), ShotReport::new());
    shots.resolve(&[shot], |_, &shot| Some(shot), targets, &ring.world, &mut report).unwrap();
    report.hits.iter().map(|hit| (hit.struck, hit.t)).collect()
}

fn arrow() -> Shot {
    Shot::point([0.0, -20.0]).by([128.0, 0.0])
}

#[test]
fn a_shot_goes_by_lane_team_and_immunity() {
    let (mut ring, [b, _]) = Ring::with(Belt, [thug(72.0).lane(50.0), hero(30.0)]);
    ring.arena.set_immune(b, Kind(1)).unwrap();
    let hits = |shot| fire(&mut Shots::new(), &ring, &[b], shot).len();
    let misses = [arrow().lane(57.0, 2.0), arrow().hits(HEROES), arrow().kind(Kind(1))];
    assert_eq!((hits(arrow().lane(56.9, 2.0).hits(THUGS)), misses.map(hits)), (1, [0; 3]));
}

#[test]
fn a_shield_mirrors_with_the_fighter_and_one_with_no_shapes_is_missed() {
    let knight = Boxes::new().with("body", BODY).with_shield("shield", [8.0, -28.0, 4.0, 16.0]);
    let (mut ring, [b]) = Ring::with(Belt, [thug(76.0).hurt(knight)]);
    let hits = |ring: &Ring, shot| fire(&mut Shots::new(), ring, &[b], shot);
    assert_eq!(hits(&ring, arrow()), [(Struck::Guarded { target: 0, part: 1 }, 0.5)]);
    ring.arena.face(b, Direction::Right).unwrap();
    assert_eq!(hits(&ring, arrow())[0].0, Struck::Target { target: 0, part: 0 });
    ring.arena.set_hurt(b, Boxes::new()).unwrap();
    assert_eq!(hits(&ring, Shot::circle([76.0, 0.0], 50.0)), []);
}

#[test]
fn a_fighter_is_swept_by_its_motion_in_this_tick_only() {
    let (mut ring, [b]) = Ring::with(Belt, [thug(136.0)]);
    ring.walk(b, [-384.0, 0.0]);
    assert_eq!(fire(&mut Shots::new(), &ring, &[b], arrow())[0].1, 0.25);
    ring.resolve();
    assert_eq!(fire(&mut Shots::new(), &ring, &[b], arrow()), []);
}

#[test]
fn a_piercing_shot_remembers_fighters_in_whatever_order_they_are_given() {
    let (ring, [near, far]) = Ring::with(Belt, [thug(50.0), thug(900.0)]);
    let (mut shots, beam) = (Shots::new(), arrow().id(1).pierce(9));
    assert_eq!(fire(&mut shots, &ring, &[near, far], beam).len(), 1);
    assert_eq!(fire(&mut shots, &ring, &[far, near], beam), []);
}
