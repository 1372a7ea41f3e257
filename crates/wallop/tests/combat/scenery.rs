//! Blows on the world, walls that stop them, and height.

use wallop::Perspective::{Belt, Side};
use wallop::{Cell, Direction, Part, Rect, TileLayer, Victim};

use crate::*;

const GRASS: Groups = Groups::from_bits(4);

fn tags(blows: Vec<Blow>) -> Vec<u64> {
    blows.iter().map(|blow| blow.victim_tag).collect()
}

#[test]
fn a_sword_cuts_each_cell_and_body_once_after_the_fighters() {
    let mut grass = TileLayer::new([0.0, -32.0], [16.0, 16.0]).unwrap();
    let tuft = grass.define([1, 2].map(|tag| Part::trigger().groups(GRASS).tag(tag))).unwrap();
    grass.set_row(Cell::new(0, 0), &[Some(tuft); 4]).unwrap();
    let (mut ring, [_]) = Ring::with(Side, [thug(30.0).tag(9)]);
    ring.put(Body::solid([20.0, -26.0, 4.0, 4.0]).tag(5));
    let layer = ring.world.add_layer(grass);
    let a = ring.embody(hero(0.0), [0.0, 0.0]);
    let sword = Boxes::new().with("hilt", [0.0, -30.0, 9.0, 10.0]).with("blade", FIST);
    ring.attack(a, sword, PLAIN.scenery(Groups::ALL));
    let blows = ring.resolve();
    assert!(
        matches!(blows[2].victim, Victim::Scenery(it) if it.tile() == Some((layer, Cell::new(1, 0))))
    );
    assert_eq!(
        (blows[1].attack_part(), blows[1].region.rect()),
        ("hilt", Rect::new(0.0, -30.0, 16.0, 10.0))
    );
    assert_eq!(blows[3].side, Direction::Left);
    assert_eq!(tags(blows), [9, 1, 1, 5]);
    ring.walk(a, [5.0, 0.0]);
    assert_eq!(tags(ring.resolve()), [1]);
}

#[test]
fn a_swept_thrust_finds_spikes_that_it_falls_past_and_a_rehit_keeps_time() {
    let (mut ring, [a]) = Ring::with(Side, [hero(0.0)]);
    ring.put(Body::trigger([10.0, 200.0, 8.0, 2.0]).groups(Groups::HAZARD).tag(1));
    ring.attack(a, FIST, PLAIN.scenery(Groups::HAZARD).swept().rehit(2));
    let hits = [500.0, -500.0, 500.0].map(|fall| {
        ring.walk(a, [0.0, fall]);
        ring.resolve().len()
    });
    assert_eq!(hits, [1, 0, 1]);
}

#[test]
fn a_wall_stops_an_attack_only_if_it_is_told_so_and_only_for_now() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(30.0)]);
    let wall = ring.put(Body::solid([12.0, -64.0, 4.0, 64.0]).tag(7));
    ring.put(Body::solid([20.0, -64.0, 1.0, 64.0]).groups(GRASS).tag(8));
    assert_eq!(victims(ring.strike(a, FIST, PLAIN)), [b]);
    let honest = PLAIN.stopped_by(Groups::SOLID).scenery(Groups::SOLID | GRASS);
    assert_eq!(ring.arena.would_reach(&ring.world, a, b, FIST, honest), Ok(false));
    ring.attack(a, FIST, honest);
    assert_eq!(tags(ring.resolve()), [7]);
    ring.world.remove(wall).unwrap();
    assert_eq!(tags(ring.resolve()), [0, 8]);
}

#[test]
fn neither_the_floor_nor_a_low_wall_stops_a_blow_that_has_a_way_over() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(30.0)]);
    ring.put(Body::solid([-99.0, 0.0, 200.0, 16.0]));
    ring.put(Body::solid([12.0, -22.0, 4.0, 22.0]));
    let honest = PLAIN.stopped_by(Groups::SOLID);
    assert_eq!(victims(ring.strike(a, [8.0, -40.0, 20.0, 40.0], honest)), [b]);
    assert_eq!(ring.strike(a, [8.0, -10.0, 20.0, 10.0], honest), []);
}

#[test]
fn on_a_street_a_fighter_takes_its_lane_and_its_y_from_its_actor() {
    let mut ring = Ring::new(Belt);
    let (a, b) = (ring.embody(hero(0.0), [100.0, 50.0]), ring.embody(thug(0.0), [120.0, 55.0]));
    for (height, hits) in [(29.0, 1), (30.0, 0)] {
        ring.world.set_height(ring.actor(b), span(height, height + 40.0)).unwrap();
        assert_eq!(ring.strike(a, FIST, PLAIN).len(), hits);
        assert_eq!((ring.at(b), ring.arena.fighter(b).unwrap().lane), ([120.0, -height], 55.0));
    }
}

#[test]
fn on_a_street_an_attack_meets_the_world_by_x_lane_and_height() {
    let mut ring = Ring::new(Belt);
    let a = ring.embody(hero(0.0), [0.0, 50.0]);
    let mut prop =
        |tag, y, top| ring.put(Body::solid([20.0, y, 16.0, 8.0]).height(span(0.0, top)).tag(tag));
    prop(1, 54.0, 24.0);
    prop(2, 55.0, 24.0);
    prop(3, 46.0, 20.0);
    ring.put(Body::solid([26.0, 38.0, 8.0, 8.0]).tag(4));
    let blows = ring.strike(a, FIST, PLAIN.scenery(Groups::SOLID));
    assert_eq!((blows[0].region.rect(), blows[0].lane), (Rect::new(20.0, -24.0, 8.0, 4.0), 50.0));
    assert_eq!(blows[1].region.rect(), Rect::new(26.0, -30.0, 2.0, 10.0));
    assert_eq!(tags(blows), [1, 4]);
}

#[test]
fn on_a_street_a_fence_stops_a_kick_but_not_a_punch() {
    let mut ring = Ring::new(Belt);
    let (a, b) = (ring.embody(hero(0.0), [0.0, 50.0]), ring.embody(thug(0.0), [30.0, 50.0]));
    ring.put(Body::solid([12.0, 0.0, 4.0, 100.0]).height(span(0.0, 16.0)));
    let honest = PLAIN.stopped_by(Groups::SOLID);
    assert_eq!(victims(ring.strike(a, FIST, honest)), [b]);
    assert_eq!(ring.strike(a, [8.0, -12.0, 20.0, 10.0], honest), []);
}
