//! Spans of height: two that both have one meet only where they overlap.

use fastrand::Rng;
use wallop::{
    ActorSettings, Body, BodyId, Cell, Contacts, Crowd, Error, Filter, Groups, Part, Span,
    TileLayer, View, World,
};

use crate::{corner, events, hero_at};

fn span(low: f32, high: f32) -> Span {
    Span::new(low, high).unwrap()
}

fn from_above() -> ActorSettings {
    ActorSettings::default().view(View::Top)
}

/// A hero 40 px tall at the origin, with its feet this high.
fn add_hero(world: &mut World, feet: f32) -> BodyId {
    world.add(hero_at(0.0, 0.0).settings(from_above()).height(span(feet, feet + 40.0))).unwrap()
}

/// The same 16 px square at x = 32, as a body and as a tile.
fn both_ways(body: fn([f32; 4]) -> Body, part: Part, height: Span) -> [World; 2] {
    let mut worlds = [World::new(), World::new()];
    worlds[0].add(body([32.0, 0.0, 16.0, 16.0]).height(height).tag(1)).unwrap();
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let tile = layer.define([part.height(height).tag(1)]).unwrap();
    layer.set(Cell::new(2, 0), Some(tile)).unwrap();
    worlds[1].add_layer(layer);
    worlds
}

fn crates() -> [World; 2] {
    both_ways(Body::solid, Part::solid(), span(0.0, 16.0))
}

const UNIT: f32 = 1.0 / 256.0;

#[test]
fn a_span_is_checked_and_rounded() {
    assert_eq!(span(-0.5 * UNIT, 1.4 * UNIT).units(), [-1, 1]);
    assert_eq!(span(1.0, 3.0).starting_at(-5.0), Ok(span(-5.0, -3.0)));
    assert_eq!(Span::new(f32::NAN, 1.0), Err(Error::NotFinite { argument: "low" }));
    assert_eq!(Span::new(0.0, 3e6), Err(Error::OutOfRange { argument: "high" }));
    assert_eq!(Span::from_units(i64::MIN, 0), Err(Error::OutOfRange { argument: "low" }));
    assert!(matches!(Span::new(2.0, 1.0), Err(Error::Invalid { argument: "high", .. })));
    assert_eq!(span(0.0, 2e6).starting_at(1e6), Err(Error::OutOfRange { argument: "low" }));
    assert!(span(1.0, 1.0).overlaps(span(0.0, 2.0)) && !span(0.0, 0.0).overlaps(span(0.0, 2.0)));
}

#[test]
fn a_crate_blocks_and_touches_until_the_feet_are_level_with_its_top() {
    for (feet, is_blocked) in [(0.0, true), (16.0 - UNIT, true), (16.0, false), (-40.0, false)] {
        for mut world in crates() {
            let hero = add_hero(&mut world, feet);
            world.move_by(hero, [20.0, 0.0]).unwrap();
            let touching = world.touching(hero, &mut Contacts::new()).unwrap();
            assert_eq!(touching.sides().right(), is_blocked, "{feet}");
            assert_eq!(world.move_by(hero, [5.0, 0.0]).unwrap().blocked.right(), is_blocked);
        }
    }
}

#[test]
fn what_has_no_span_meets_things_at_every_height() {
    for mut world in crates() {
        let hero = add_hero(&mut world, 500.0);
        world.add(Body::solid([100.0, 0.0, 8.0, 16.0])).unwrap();
        world.move_by(hero, [200.0, 0.0]).unwrap();
        assert_eq!(
            (corner(&world, hero)[0], world.height(hero)),
            (88.0, Ok(Some(span(500.0, 540.0))))
        );
        world.set_height(hero, None).unwrap();
        world.move_by(hero, [-200.0, 0.0]).unwrap();
        assert_eq!((corner(&world, hero)[0], world.height(hero)), (48.0, Ok(None)));
    }
}

#[test]
fn a_pit_is_jumped_and_a_change_of_height_gives_its_events_at_once() {
    for mut world in both_ways(Body::trigger, Part::trigger(), span(-99.0, 1.0)) {
        let hero = add_hero(&mut world, 1.0);
        world.move_by(hero, [100.0, 0.0]).unwrap();
        world.move_by(hero, [-66.0, 0.0]).unwrap();
        assert!(events(&mut world).is_empty());
        for (feet, expected) in [(0.0, &["+1"][..]), (-5.0, &[]), (1.0, &["-1"])] {
            world.set_height(hero, span(feet, 40.0)).unwrap();
            assert_eq!(events(&mut world), expected);
        }
    }
}

#[test]
fn a_trigger_that_changes_height_is_entered_and_left() {
    let mut world = World::new();
    add_hero(&mut world, 0.0);
    let coin = world.add(Body::trigger([0.0, 0.0, 8.0, 8.0]).height(span(40.0, 48.0))).unwrap();
    assert!(events(&mut world).is_empty());
    world.set_height(coin, span(39.0, 47.0)).unwrap();
    world.set_height(coin, span(-8.0, 0.0)).unwrap();
    assert_eq!(events(&mut world), ["+0", "-0"]);
}

#[test]
fn one_who_is_put_inside_a_crate_is_rescued_and_one_above_it_is_left_alone() {
    for mut world in crates() {
        let hero = add_hero(&mut world, 16.0);
        world.move_by(hero, [23.0, 0.0]).unwrap();
        assert_eq!(world.move_by(hero, [0.0, 0.0]).unwrap().bounds.corner().x, 23.0);
        world.teleport_height(hero, span(15.0, 55.0)).unwrap();
        assert_eq!(world.move_by(hero, [0.0, 0.0]).unwrap().bounds.corner().x, 20.0);
    }
}

#[test]
fn a_low_ram_pushes_only_those_on_the_ground() {
    let mut world = World::new();
    let heroes = [0.0, 16.0].map(|feet| add_hero(&mut world, feet));
    let ram = world.add(Body::solid([-20.0, 0.0, 8.0, 16.0]).height(span(0.0, 16.0))).unwrap();
    world.shift([(ram, [30.0, 0.0])]).unwrap();
    assert_eq!(heroes.map(|hero| corner(&world, hero)[0]), [18.0, 0.0]);
}

#[test]
fn the_top_under_an_actor_is_the_highest_that_would_block_it() {
    for mut world in crates() {
        let hero = add_hero(&mut world, 30.0);
        let top =
            |world: &World| world.top_under(hero).unwrap().map(|it| (it.height, it.collider.tag));
        world.move_by(hero, [20.0, 0.0]).unwrap();
        assert_eq!(top(&world), None, "only touching its side");
        world.move_by(hero, [UNIT, 0.0]).unwrap();
        assert_eq!(top(&world), Some((16.0, 1)));

        let here = [0.0, 0.0, 64.0, 16.0];
        let corner_cut_off = wallop::Shape::polygon([[0.0, 0.0], [19.0, 0.0], [0.0, 40.0]]);
        let passed_over = [
            Body::solid(here).height(span(-8.0, 0.0)),
            Body::solid(here).height(span(0.0, 16.0)),
            Body::solid(here).height(span(80.0, 90.0)),
            Body::solid(corner_cut_off.unwrap()).height(span(0.0, 20.0)),
            Body::plank(here).height(span(0.0, 20.0)),
            Body::trigger(here).height(span(0.0, 20.0)),
            Body::actor(here).height(span(0.0, 20.0)),
        ];
        passed_over.into_iter().for_each(|body| _ = world.add(body).unwrap());
        assert_eq!(top(&world), Some((16.0, 1)));

        let table = world.add(Body::solid(here).height(span(25.0, 30.0)).tag(2)).unwrap();
        assert_eq!(top(&world), Some((30.0, 2)));
        world.set_ignoring(hero, table, true).unwrap();
        assert_eq!(top(&world), Some((16.0, 1)));
        assert_eq!(world.top_under(table), Err(Error::NotAnActor { argument: "actor" }));
        world.set_height(hero, None).unwrap();
        assert_eq!(top(&world), None);
    }
}

#[test]
fn a_query_with_a_span_passes_over_what_is_lower() {
    for world in crates() {
        let solids = Filter::new(Groups::SOLID);
        let filters = [solids, solids.height(span(15.0, 15.0)), solids.height(span(16.0, 20.0))];
        for (filter, meets) in filters.into_iter().zip([true, true, false]) {
            let mut found = Vec::new();
            world.at_point([40.0, 8.0], filter, &mut found).unwrap();
            let answers = [
                !found.is_empty(),
                world.overlaps([30.0, 0.0, 8.0, 8.0], filter).unwrap(),
                world.ray([1.0, 7.0], [99.0, 8.0], filter).unwrap().is_some(),
                world.sweep([0.0, 0.0, 4.0, 4.0], [99.0, 0.0], filter).unwrap().is_some(),
            ];
            assert_eq!(answers, [meets; 4], "{filter:?}");
        }
    }
}

#[test]
fn a_crowd_has_no_meeting_with_one_who_is_jumped_over() {
    for (feet, count) in [(0.0, 1), (40.0, 0)] {
        let (mut world, mut crowd, mut meetings) = (World::new(), Crowd::new(), Vec::new());
        let hero = add_hero(&mut world, feet);
        world.set_settings(hero, from_above().senses(Groups::ACTOR)).unwrap();
        world.add(hero_at(30.0, 0.0).height(span(0.0, 40.0))).unwrap();
        crowd.begin(&world);
        world.move_by(hero, [99.0, 0.0]).unwrap();
        crowd.meetings(&world, &mut meetings);
        assert_eq!(meetings.len(), count);
    }
}

/// A random yard. With `has_heights`, half of it is clear of the hero. Without, that half is in no
/// group, which must come to the same.
fn yard(seed: u64, has_heights: bool) -> (World, BodyId, Vec<BodyId>) {
    let (mut random, mut world) = (Rng::with_seed(seed), World::new());
    let heights = [span(0.0, 8.0), span(0.0, 9.0), span(47.0, 60.0), span(48.0, 60.0)];
    let is_clear = |height: Span| height.high() == 8.0 || height.low() == 48.0;
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    for _ in 0..30 {
        let parts = [Part::solid(), Part::solid().slope(0.0, 16.0), Part::plank(), Part::trigger()];
        let (part, height) = (random.choice(parts).unwrap(), random.choice(heights).unwrap());
        // Tiles of one tag are one zone at any heights, so those that are clear get their own.
        let part = part.tag(is_clear(height).into());
        let part = match (has_heights, is_clear(height)) {
            (true, _) => part.height(height),
            (false, true) => part.groups(Groups::NONE),
            (false, false) => part,
        };
        let tile = layer.define([part]).unwrap();
        layer.set(Cell::new(random.i32(-4..4), random.i32(-4..4)), Some(tile)).unwrap();
    }
    world.add_layer(layer);
    let mut bodies = Vec::new();
    for tag in 0..12 {
        let rect = [-60..60, -60..60, 4..30, 4..30].map(|range| random.i32(range) as f32);
        let body = random.choice([Body::solid(rect), Body::plank(rect), Body::trigger(rect)]);
        let (body, height) = (body.unwrap().tag(tag), random.choice(heights).unwrap());
        let body = match (has_heights, is_clear(height)) {
            (true, _) => body.height(height),
            (false, true) => body.groups(Groups::NONE),
            (false, false) => body,
        };
        // One whose top is level with the hero's feet would carry it, so that stays still.
        bodies.extend(Some(world.add(body).unwrap()).filter(|_| height.high() != 8.0));
    }
    let hero = add_hero(&mut world, 8.0);
    if seed.is_multiple_of(2) {
        world.set_settings(hero, ActorSettings::default()).unwrap();
    }
    (world, hero, bodies)
}

#[test]
fn what_is_at_another_height_might_as_well_not_be_there() {
    let (mut blocked, mut told) = (0, 0);
    for seed in 0..300 {
        let [with, without] = [true, false].map(|has_heights| {
            let (mut world, hero, bodies) = yard(seed, has_heights);
            let mut random = Rng::with_seed(seed);
            let mut vector = |most: i32| [(); 2].map(|()| random.i32(-most..=most) as f32);
            let turns = (0..40).map(|_| {
                world.shift(bodies.iter().map(|&body| (body, vector(9)))).unwrap();
                (world.move_by(hero, vector(20)).unwrap(), events(&mut world))
            });
            turns.collect::<Vec<_>>()
        });
        assert_eq!(with, without, "seed {seed}");
        blocked += with.iter().filter(|turn| !turn.0.blocked.is_empty()).count();
        told += with.iter().map(|turn| turn.1.len()).sum::<usize>();
    }
    assert!(blocked > 1_000 && told > 1_000, "{blocked} {told}");
}
