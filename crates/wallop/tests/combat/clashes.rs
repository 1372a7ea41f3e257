//! Attacks that meet attacks, and guards that cover some kinds.

use wallop::{Kind, Kinds};

use crate::*;

const SWORD: Attack = PLAIN.clashes();
const HIGH: Kind = Kind(1);
const LOW: Kind = Kind(2);

/// The blows when two who stand `apart` attack at once. Their tags are 1 and 2.
fn duel(apart: f32, ours: Attack, theirs: Attack) -> Vec<(u64, Outcome)> {
    let (mut ring, [a, b]) = Ring::with(Perspective::Side, [hero(0.0), thug(apart)]);
    ring.attack(a, FIST, ours.tag(1));
    ring.attack(b, FIST, theirs.tag(2));
    let blows = outcomes(ring.resolve());
    assert_eq!(ring.resolve(), [], "what was stopped is spent");
    blows
}

#[test]
fn two_that_clash_stop_each_other_whether_or_not_they_reach_a_body() {
    for apart in [30.0, 50.0] {
        assert_eq!(duel(apart, SWORD, SWORD), [(1, Outcome::Clash), (2, Outcome::Clash)]);
    }
    assert_eq!(duel(56.0, SWORD, SWORD), [], "touching is no clash");
    assert_eq!(duel(30.0, SWORD, PLAIN), [(1, Outcome::Trade), (2, Outcome::Trade)]);
    assert_eq!(duel(30.0, SWORD, SWORD.passive()), [(1, Outcome::Hit), (2, Outcome::Hit)]);
}

#[test]
fn the_higher_priority_goes_on_through_a_clash() {
    assert_eq!(duel(50.0, SWORD.priority(1), SWORD), [(2, Outcome::Clash)]);
    assert_eq!(duel(30.0, SWORD.priority(1), SWORD), [(1, Outcome::Hit), (2, Outcome::Clash)]);
}

#[test]
fn a_clash_names_both_attacks_and_where_they_met_and_leaves_others_to_be_hit() {
    let (mut ring, [a, b, bystander]) =
        Ring::with(Perspective::Side, [hero(0.0), thug(50.0), thug(20.0)]);
    let ours = ring.attack(a, Boxes::new().with("blade", FIST), SWORD);
    let theirs = ring.attack(b, Boxes::new().with("club", FIST), SWORD);
    let [clash, hit, answer] = ring.resolve().try_into().unwrap();
    assert_eq!(
        (clash.fighter(), clash.stopped_by, answer.stopped_by),
        (Some(b), Some(theirs), Some(ours))
    );
    assert_eq!(
        (clash.attack_part(), clash.hurt_part(), answer.hurt_part()),
        ("blade", "club", "blade")
    );
    assert_eq!([clash.region.rect(), answer.region.rect()], [[22.0, -30.0, 6.0, 10.0].into(); 2]);
    assert_eq!((clash.away.x, answer.away.x), (1.0, -1.0));
    assert_eq!((hit.fighter(), hit.outcome, hit.stopped_by), (Some(bystander), Outcome::Hit, None));
}

#[test]
fn friends_other_lanes_and_walls_give_no_clash() {
    let friend = hero(50.0).facing([-1.0, 0.0]);
    for (other, count) in [(friend, 0), (thug(50.0).lane(10.0), 0), (thug(50.0).lane(9.0), 2)] {
        let (mut ring, [a, b]) = Ring::with(Perspective::Belt, [hero(0.0), other]);
        ring.attack(a, FIST, SWORD);
        assert_eq!(ring.strike(b, FIST, SWORD).len(), count);
    }
    let (mut ring, [a, b]) = Ring::with(Perspective::Side, [hero(0.0), thug(50.0)]);
    ring.put(Body::solid([12.0, -99.0, 2.0, 99.0]));
    ring.attack(a, FIST, SWORD.stopped_by(Groups::SOLID));
    assert_eq!(ring.strike(b, FIST, SWORD), []);
}

#[test]
fn an_attack_that_has_landed_clashes_no_more() {
    let (mut ring, [a, b]) = Ring::with(Perspective::Side, [hero(0.0), thug(30.0)]);
    ring.attack(a, FIST, SWORD);
    ring.resolve();
    assert_eq!(only(ring.strike(b, FIST, SWORD)).outcome, Outcome::Hit);
}

#[test]
fn a_parry_stops_its_kinds_at_any_priority_and_hits_nobody() {
    let parry = Attack::parry(HIGH.into());
    assert_eq!(duel(30.0, parry, PLAIN.kind(HIGH).priority(9)), [(2, Outcome::Parried)]);
    for passes in [PLAIN.kind(LOW), PLAIN.kind(HIGH).unblockable(), PLAIN.kind(HIGH).passive()] {
        assert_eq!(duel(30.0, parry, passes), [(2, Outcome::Hit)]);
    }
    assert_eq!(duel(30.0, parry, parry.kind(HIGH)), []);
    let riposte = parry.hits(THUGS);
    assert_eq!(duel(30.0, riposte, PLAIN.kind(HIGH)), [(1, Outcome::Hit), (2, Outcome::Parried)]);
}

#[test]
fn one_parry_stops_several_even_for_one_who_is_immune_but_none_from_behind() {
    let behind = thug(-30.0).facing([1.0, 0.0]);
    let (mut ring, [a, b, c, d]) =
        Ring::with(Perspective::Side, [hero(0.0), thug(30.0), thug(40.0), behind]);
    ring.arena.set_immune(a, HIGH).unwrap();
    ring.attack(a, FIST, Attack::parry(Kinds::ALL));
    for (tag, attacker, kind) in [(1, b, HIGH), (2, c, LOW), (3, d, LOW)] {
        ring.attack(attacker, FIST, PLAIN.kind(kind).tag(tag).targets(1));
    }
    assert_eq!(
        outcomes(ring.resolve()),
        [(1, Outcome::Parried), (2, Outcome::Parried), (3, Outcome::Hit)]
    );
}

#[test]
fn a_swept_attack_is_parried_at_any_speed_and_in_a_turn() {
    let (mut ring, [a, b]) = Ring::with(Perspective::Side, [hero(0.0), thug(300.0)]);
    ring.attack(a, FIST, Attack::parry(Kinds::ALL));
    ring.walk(b, [-600.0, 0.0]);
    assert_eq!(only(ring.strike(b, FIST, PLAIN.swept())).outcome, Outcome::Parried);

    let (mut ring, [a, b]) =
        Ring::with(Perspective::Top, [hero(0.0), thug(70.0).facing([-1.0, -2.0])]);
    ring.attack(a, [20.0, -2.0, 20.0, 4.0], Attack::parry(Kinds::ALL));
    ring.attack(b, [0.0, -1.0, 40.0, 2.0], PLAIN.swept());
    assert_eq!(ring.resolve(), []);
    ring.arena.face(b, [-1.0, 2.0]).unwrap();
    assert_eq!(only(ring.resolve()).outcome, Outcome::Parried);
}

#[test]
fn a_guard_stops_only_its_kinds() {
    let (mut ring, [a, b]) = Ring::with(Perspective::Side, [hero(0.0), thug(30.0)]);
    let guards = |ring: &mut Ring| {
        [HIGH, LOW]
            .map(|kind| only(ring.strike(a, FIST, PLAIN.kind(kind))).outcome == Outcome::Guarded)
    };
    ring.arena.set_guarding(b, true).unwrap();
    assert_eq!(guards(&mut ring), [true, true]);
    ring.arena.set_guard_kinds(b, LOW).unwrap();
    assert_eq!(
        (guards(&mut ring), ring.arena.fighter(b).unwrap().guard_kinds),
        ([false, true], LOW.into())
    );
    ring.arena.set_guarding(b, false).unwrap();
    assert_eq!(guards(&mut ring), [false, false]);
}
