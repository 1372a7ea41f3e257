//! A change of height is swept: past triggers, up to floors and roofs, and with riders.

use wallop::{ActorSettings, Body, BodyId, Error, Event, Groups, Shape, Span, View, World};

use crate::events;

const SPOT: [f32; 4] = [0.0, 0.0, 16.0, 16.0];

fn span([low, high]: [f32; 2]) -> Span {
    Span::new(low, high).unwrap()
}

/// An actor that other actors block, unless it is given other settings.
fn person() -> Body {
    let solid = Groups::SOLID | Groups::PLANK | Groups::ACTOR;
    Body::actor(SPOT).settings(ActorSettings::default().view(View::Top).blocked_by(solid))
}

/// Bodies at these heights, each with its index for a tag.
fn tower<const N: usize>(bodies: [(Body, [f32; 2]); N]) -> (World, [BodyId; N]) {
    let (mut world, mut tags) = (World::new(), 0..);
    let ids = bodies
        .map(|(body, ends)| world.add(body.height(span(ends)).tag(tags.next().unwrap())).unwrap());
    events(&mut world);
    (world, ids)
}

fn ends(world: &World, body: BodyId) -> [f32; 2] {
    world.height(body).unwrap().map(|it| [it.low(), it.high()]).unwrap()
}

/// Where a body ends, and the tags of the floor and the ceiling that stopped it.
fn go(world: &mut World, body: BodyId, to: [f32; 2]) -> ([f32; 2], [Option<u64>; 2]) {
    let moved = world.move_height(body, span(to)).unwrap();
    (ends(world, body), [moved.floor, moved.ceiling].map(|it| it.map(|it| it.tag)))
}

fn room() -> (World, [BodyId; 3]) {
    let slab = || Body::solid(SPOT);
    tower([(slab(), [0.0, 0.0]), (slab(), [50.0, 50.5]), (person(), [10.0, 30.0])])
}

#[test]
fn an_actor_stops_flush_at_any_speed_and_grows_only_as_far_as_there_is_room() {
    for (to, wanted) in [
        ([1e6, 1e6 + 20.0], ([30.0, 50.0], [None, Some(1)])),
        ([-1e6, 20.0 - 1e6], ([0.0, 20.0], [Some(0), None])),
        ([30.0, 50.0], ([30.0, 50.0], [None, None])),
        ([10.0, 99.0], ([10.0, 50.0], [None, Some(1)])),
        ([-99.0, 99.0], ([0.0, 50.0], [Some(0), Some(1)])),
        ([90.0, 95.0], ([45.0, 50.0], [None, Some(1)])),
        ([-9.0, 21.0], ([0.0, 30.0], [Some(0), None])),
    ] {
        let (mut world, [.., hero]) = room();
        assert_eq!(go(&mut world, hero, to), wanted, "{to:?}");
    }
}

#[test]
fn what_an_actor_is_inside_or_ignores_or_misses_does_not_hold_it() {
    let (mut world, [floor, roof, hero]) = room();
    world.teleport_height(hero, span([40.0, 60.0])).unwrap();
    assert_eq!(go(&mut world, hero, [70.0, 90.0]).0, [70.0, 90.0]);
    let corner = Shape::polygon([[40.0, 0.0], [40.0, 40.0], [0.0, 40.0]]).unwrap();
    world.set_shape(roof, corner).unwrap();
    world.set_ignoring(hero, floor, true).unwrap();
    assert_eq!(go(&mut world, hero, [-50.0, -30.0]).0, [-50.0, -30.0]);
}

#[test]
fn a_teleport_a_change_by_way_of_none_and_one_that_is_switched_off_sweep_nothing() {
    type Change = fn(&mut World, BodyId, Span) -> Result<(), Error>;
    let ways: [Change; 3] = [
        |world, hero, to| world.teleport_height(hero, to),
        |world, hero, to| world.set_height(hero, None).and(world.set_height(hero, to)),
        |world, hero, to| world.set_enabled(hero, false).and(world.set_height(hero, to)),
    ];
    for way in ways {
        let (mut world, [.., hero]) = room();
        way(&mut world, hero, span([70.0, 90.0])).unwrap();
        assert_eq!(ends(&world, hero), [70.0, 90.0]);
    }
}

#[test]
fn hoops_are_passed_in_order_and_one_beyond_the_roof_is_not() {
    let hoop = |low: f32| (Body::trigger(SPOT), [low, low]);
    let roof = (Body::solid(SPOT), [50.0, 51.0]);
    let (mut world, [far, .., ball]) =
        tower([hoop(60.0), hoop(30.0), hoop(10.0), hoop(12.0), roof, (person(), [0.0, 4.0])]);
    world.set_height(ball, span([900.0, 904.0])).unwrap();
    assert_eq!(events(&mut world).join(" "), "+2 +3 -2 -3 +1 -1");
    world.set_height(far, span([-9.0, -8.0])).unwrap();
    assert_eq!(events(&mut world), ["+0", "-0"]);
}

#[test]
fn a_lift_carries_a_stack_both_ways_and_crushes_each_of_it_under_a_roof() {
    let (mut world, [lift, lower, upper, roof]) = tower([
        (Body::solid(SPOT), [0.0, 2.0]),
        (person(), [2.0, 12.0]),
        (person(), [15.0, 25.0]),
        (Body::solid(SPOT), [50.0, 51.0]),
    ]);
    for (top, feet) in [(30.0, [30.0, 40.0]), (4.0, [4.0, 14.0]), (35.0, [30.0, 40.0])] {
        assert_eq!(world.next_event(), None);
        assert_eq!(go(&mut world, lift, [top - 2.0, top]), ([top - 2.0, top], [None; 2]));
        assert_eq!([lower, upper].map(|it| ends(&world, it)[0]), feet);
    }
    for actor in [lower, upper] {
        let Some(Event::Crush(it)) = world.next_event() else { panic!("no crush") };
        assert_eq!(
            (it.actor, it.pusher.body(), it.obstacle.body()),
            (actor, Some(lift), Some(roof))
        );
    }
}

#[test]
fn an_actor_lifts_its_rider_until_that_is_stopped_and_bumps_one_in_the_air() {
    for (feet, wanted) in
        [(10.0, ([30.0, 40.0], [None, Some(2)])), (11.0, ([1.0, 11.0], [None, Some(1)]))]
    {
        let roof = (Body::solid(SPOT), [50.0, 51.0]);
        let (mut world, [hero, other, _]) =
            tower([(person(), [0.0, 10.0]), (person(), [feet, feet + 10.0]), roof]);
        assert_eq!(go(&mut world, hero, [90.0, 100.0]), wanted);
        assert_eq!((ends(&world, other)[0], world.next_event()), (wanted.0[1], None));
    }
}

#[test]
fn a_plank_is_only_a_floor_and_only_in_side_view_and_crushes_nobody() {
    for (view, lands, lifted) in [(View::Side, 21.0, 40.0), (View::Top, 0.0, 0.0)] {
        let hero = Body::actor(SPOT).settings(ActorSettings::default().view(view));
        let roof = (Body::solid(SPOT), [50.0, 51.0]);
        let (mut world, [hero, plank, _]) =
            tower([(hero, [0.0, 10.0]), (Body::plank(SPOT), [20.0, 21.0]), roof]);
        assert_eq!(go(&mut world, hero, [30.0, 40.0]).0[0], 30.0);
        assert_eq!(go(&mut world, hero, [0.0, 10.0]).0[0], lands);
        world.set_height(plank, span([90.0, 91.0])).unwrap();
        assert_eq!((ends(&world, hero)[0], world.next_event()), (lifted, None));
    }
}

#[test]
fn to_push_an_actor_out_of_range_is_refused_and_changes_nothing() {
    let (mut world, [lift, _]) = tower([(Body::solid(SPOT), [0.0, 2.0]), (person(), [2.0, 42.0])]);
    let (before, too_high) = (world.clone(), span([2_097_140.0, 2_097_142.0]));
    assert_eq!(world.set_height(lift, too_high), Err(Error::OutOfRange { argument: "height" }));
    assert_eq!(world, before);
}
