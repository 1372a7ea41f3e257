//! What a blow says, shields, several attacks at once, and asking first.

use wallop::Outcome::{Guarded, Hit, Trade};
use wallop::Perspective::{Belt, Side};
use wallop::{BoxRole, Boxes, Direction, Kind, Kinds, Rect, Shape, Vec2};

use crate::*;

#[test]
fn a_blow_names_both_fighters_their_parts_the_side_and_the_spark() {
    let hurt = Boxes::new().with("head", [-4.0, -50.0, 8.0, 10.0]).with("body", BODY);
    let (mut ring, [a, b]) =
        Ring::with(Belt, [hero(0.0).tag(1), thug(20.0).hurt(hurt).lane(3.0).tag(2)]);
    let arm =
        Boxes::new().with("elbow", [0.0, -44.0, 8.0, 8.0]).with("fist", [8.0, -44.0, 10.0, 8.0]);
    let attack = ring.attack(a, arm, PLAIN.tag(77).kind(Kind(3)));
    let blow = only(ring.resolve());
    assert_eq!((blow.attacker, blow.attack, blow.fighter()), (a, attack, Some(b)));
    assert_eq!((blow.attacker_tag, blow.victim_tag, blow.tag, blow.kind), (1, 2, 77, Kind(3)));
    assert_eq!((blow.attack_part(), blow.hurt_part()), ("fist", "head"));
    assert_eq!((blow.side, blow.away, blow.lane), (Direction::Left, Vec2::new(1.0, 0.0), 3.0));
    assert_eq!(blow.region.rect(), Rect::new(12.0, -44.0, 6.0, 8.0));
}

#[test]
fn at_equal_x_a_blow_goes_the_way_that_the_attacker_faces() {
    let (mut ring, [_, b]) = Ring::with(Side, [hero(0.0), thug(0.0)]);
    let blow = only(ring.strike(b, BODY, PLAIN));
    assert_eq!((blow.side, blow.away.x), (Direction::Right, -1.0));
}

#[test]
fn shapes_scale_and_mirror_about_the_position() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(100.0).scale(2.0), thug(40.0).scale(1.5)]);
    ring.arena.face(a, [-3.0, 9.0]).unwrap();
    ring.arena.face(a, [0.0, 1.0]).unwrap();
    assert_eq!(only(ring.strike(a, FIST, PLAIN)).region.rect(), Rect::new(44.0, -60.0, 8.0, 20.0));
    ring.arena.set_scale(b, 1.0).unwrap();
    assert_eq!(ring.strike(a, FIST, PLAIN), []);
}

#[test]
fn shapes_of_any_kind_are_tested_as_they_are_and_not_by_their_bounds() {
    let ball = Shape::circle([0.0, -20.0], 10.0).unwrap();
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(30.0).hurt(ball)]);
    assert_eq!(ring.strike(a, [0.0, -32.0, 22.0, 4.0], PLAIN), [], "only the bounds meet");
    let spear = Shape::polygon([[0.0, -22.0], [21.0, -20.0], [0.0, -18.0]]).unwrap();
    assert_eq!(victims(ring.strike(a, spear, PLAIN)), [b]);
}

#[test]
fn a_shield_guards_unless_a_plain_shape_is_reached_and_nearer() {
    let knight = Boxes::new().with("body", BODY).with_shield("shield", [8.0, -28.0, 4.0, 16.0]);
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(20.0).hurt(knight)]);
    let lance = [0.0, -24.0, 40.0, 4.0];
    let result = |ring: &mut Ring, boxes, attack| {
        let blow = only(ring.strike(a, boxes, attack));
        format!("{:?} {}", blow.outcome, blow.hurt_part())
    };
    assert_eq!(result(&mut ring, lance, PLAIN), "Guarded shield");
    assert_eq!(result(&mut ring, lance, PLAIN.unblockable()), "Hit body");
    assert_eq!(result(&mut ring, [0.0, -38.0, 40.0, 4.0], PLAIN), "Hit body", "over the top");
    ring.arena.face(b, Direction::Right).unwrap();
    assert_eq!(result(&mut ring, lance, PLAIN), "Hit body", "through the back");
    assert_eq!(result(&mut ring, [29.0, -24.0, 9.0, 4.0], PLAIN), "Guarded shield", "any facing");
}

#[test]
fn each_of_several_attacks_keeps_its_own_memory_and_life() {
    let (mut ring, [a, _]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    let once = ring.attack(a, FIST, PLAIN.tag(1));
    let drill = ring.attack(a, FIST, PLAIN.tag(2).rehit(1).lasting(3));
    assert_eq!(outcomes(ring.resolve()), [(1, Hit), (2, Hit)]);
    ring.arena.reshape(once, BODY.map(|it| it * 2.0)).unwrap();
    assert_eq!([(); 3].map(|()| ring.resolve().len()), [1, 1, 0]);
    assert!(!ring.arena.end_attack(drill) && ring.arena.end_attack(once));
}

#[test]
fn an_attack_remembers_any_number_of_targets_and_not_their_successors() {
    let (mut ring, [a]) = Ring::with(Side, [hero(0.0)]);
    let crowd: Vec<_> = (0..700).map(|_| ring.arena.add(thug(20.0)).unwrap()).collect();
    ring.attack(a, FIST, PLAIN);
    assert_eq!(victims(ring.resolve()), crowd);
    ring.arena.remove(crowd[5]).unwrap();
    let heir = ring.arena.add(thug(20.0)).unwrap();
    assert_eq!(victims(ring.resolve()), [heir]);
}

#[test]
fn a_limit_breaks_ties_by_key_and_lets_a_known_target_be_hit_again() {
    let (mut ring, [a, _, low]) =
        Ring::with(Side, [hero(0.0), thug(25.0).key(2), thug(25.0).key(1)]);
    ring.attack(a, FIST, PLAIN.targets(1).rehit(1));
    assert_eq!(victims(ring.resolve()), [low]);
    ring.arena.add(thug(10.0)).unwrap();
    assert_eq!(victims(ring.resolve()), [low]);
    ring.arena.remove(low).unwrap();
    assert_eq!(ring.resolve(), []);
}

#[test]
fn an_attack_can_be_set_to_hit_friends_but_never_the_attacker() {
    let (mut ring, [a, friend, foe]) = Ring::with(Side, [hero(0.0), hero(4.0), thug(4.0)]);
    assert_eq!(victims(ring.strike(a, BODY, PLAIN.hits(HEROES))), [friend]);
    assert_eq!(victims(ring.strike(a, BODY, PLAIN.hits(Groups::ALL))), [friend, foe]);
    ring.arena.set_team(friend, THUGS).unwrap();
    assert_eq!(victims(ring.strike(a, BODY, PLAIN)), [friend, foe]);
}

#[test]
fn a_passive_attack_neither_beats_nor_is_beaten() {
    for priority in [-1, 0, 1] {
        let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(12.0)]);
        ring.attack(a, FIST, PLAIN.tag(1));
        ring.attack(b, BODY, PLAIN.tag(2).passive().priority(priority));
        assert_eq!(outcomes(ring.resolve()), [(1, Hit), (2, Hit)]);
    }
}

#[test]
fn an_attack_that_is_beaten_still_hits_others_and_trades_with_nothing() {
    let (mut ring, [a, b, _]) = Ring::with(Side, [hero(0.0), thug(20.0), hero(-5.0)]);
    ring.attack(a, FIST, PLAIN.tag(5).priority(5));
    ring.attack(a, FIST, PLAIN.tag(3).priority(3));
    ring.attack(b, FIST, PLAIN.tag(9).priority(3));
    let blows = ring.resolve();
    assert_eq!(outcomes(blows.clone()), [(5, Hit), (3, Hit), (9, Hit)]);
    assert_ne!(blows[2].fighter(), Some(a));
}

#[test]
fn a_guard_takes_its_half_of_a_trade() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    ring.arena.set_guarding(b, true).unwrap();
    ring.attack(a, FIST, PLAIN.tag(1));
    ring.attack(b, FIST, PLAIN.tag(2));
    assert_eq!(outcomes(ring.resolve()), [(1, Guarded), (2, Trade)]);
}

#[test]
fn asking_strikes_nobody_and_sees_where_an_actor_is_now() {
    let mut ring = Ring::new(Belt);
    let (a, b) = (ring.embody(hero(0.0), [0.0, 50.0]), ring.embody(thug(0.0), [30.0, 60.0]));
    let asks = |ring: &Ring| ring.arena.would_reach(&ring.world, a, b, FIST, PLAIN).unwrap();
    assert!(!asks(&ring));
    ring.walk(b, [0.0, -0.5]);
    assert!(asks(&ring));
    assert_eq!(ring.resolve(), []);
    ring.arena.set_immune(b, Kinds::ALL).unwrap();
    assert!(!asks(&ring));
}

#[test]
fn a_debug_view_gets_each_shape_where_it_is_on_the_screen() {
    let (mut ring, [b]) = Ring::with(Belt, [thug(100.0).lane(50.0)]);
    ring.attack(b, FIST, PLAIN);
    let mut seen = Vec::new();
    ring.arena.shapes(b, |role, _, shape| seen.push((role, shape.bounds().rect()))).unwrap();
    let (body, fist) = (Rect::new(92.0, 10.0, 16.0, 40.0), Rect::new(72.0, 20.0, 20.0, 10.0));
    assert_eq!(seen, [(BoxRole::Push, body), (BoxRole::Hurt, body), (BoxRole::Attack, fist)]);
}
