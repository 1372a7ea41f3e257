//! Paths and flow fields.

use fastrand::Rng;
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Error, Groups, Mask, Shape, Units, Vec2, View, World,
};
use wallop_nav::{FlowField, Footprint, Roadmap};

use crate::levels::Level;
use crate::seeds;

const AREA: [f32; 4] = [-48.0, -48.0, 496.0, 496.0];

fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32()) * reach
}

/// Shapes of every kind, anywhere.
fn clutter(rng: &mut Rng) -> World {
    let mut world = World::new();
    for _ in 0..40 {
        let (at, size) = (point(rng, 350.0), point(rng, 40.0) + Vec2::new(1.0, 1.0));
        let corners = [(); 4].map(|()| at + point(rng, 50.0));
        let body = match rng.u8(..7) {
            0 => Shape::circle(at, size.x / 2.0),
            1 => Shape::capsule(at, at + size, 3.0),
            2 => Shape::polygon(corners[..3].to_vec()),
            3 => Shape::chain(corners),
            4 => Mask::from_fn(12, 12, |x, y| x + y > 8).unwrap().at(at).map(Shape::from),
            _ => Shape::rect([at.x, at.y, size.x, size.y]),
        };
        world.add(Body::solid(body.unwrap())).unwrap();
    }
    world
}

fn walker(world: &mut World, size: Vec2, at: Vec2) -> BodyId {
    let body = Body::actor([0.0, 0.0, size.x, size.y]).at(Anchor::Center, at);
    world.add(body.settings(ActorSettings::default().view(View::Top))).unwrap()
}

#[test]
fn a_box_that_follows_a_path_is_never_blocked() {
    let mut turns = 0;
    // In the last two, a path begins in a sharp wedge.
    for seed in seeds(40).chain([2030, 7194]) {
        let mut rng = Rng::with_seed(seed);
        let (mut world, size) = (clutter(&mut rng), point(&mut rng, 14.0) + Vec2::new(2.0, 2.0));
        let mut roadmap = Roadmap::new(&world, Footprint::Box(size), Groups::SOLID).unwrap();
        let actor = walker(&mut world, size, Vec2::new(-40.0, -40.0));
        for _ in 0..10 {
            // It bumps into something, so that the path begins flush with that.
            let from =
                world.move_by(actor, point(&mut rng, 60.0) - Vec2::new(30.0, 30.0)).unwrap().bounds;
            let to = roadmap.nearest_free(point(&mut rng, 400.0), 60.0).unwrap().unwrap();
            let Some(mut path) = roadmap.path(from.units(Anchor::Center), to).unwrap() else {
                continue;
            };
            let speed = 0.3 + rng.f32() * 6.0;
            while let Some(step) = path.advance(speed) {
                let moved = world.move_by(actor, step).unwrap();
                assert!(moved.blocked.is_empty(), "seed {seed}: {moved:?}");
            }
            assert_eq!(world.bounds(actor).unwrap().units(Anchor::Center), to, "seed {seed}");
            turns += path.points().len() - 2;
        }
    }
    assert!(seeds(40).count() == 1 || turns > 1000, "{turns}");
}

#[test]
fn a_circle_that_follows_a_path_is_never_blocked() {
    let mut turns = 0;
    for seed in seeds(15) {
        let mut rng = Rng::with_seed(seed);
        let (mut world, radius) = (clutter(&mut rng), 1.0 + rng.f32() * 8.0);
        let mut roadmap = Roadmap::new(&world, Footprint::Circle(radius), Groups::SOLID).unwrap();
        for _ in 0..8 {
            let [mut at, to] = [(); 2]
                .map(|()| roadmap.nearest_free(point(&mut rng, 400.0), 60.0).unwrap().unwrap());
            let Some(mut path) = roadmap.path(at, to).unwrap() else { continue };
            let from_above = ActorSettings::default().view(View::Top);
            let ball = world.add(Body::round_actor(at, radius).settings(from_above)).unwrap();
            while let Some(step) = path.advance(2.5) {
                let hit =
                    world.sweep(Shape::circle(at, radius).unwrap(), step, Groups::SOLID).unwrap();
                assert_eq!(hit, None, "seed {seed}");
                let moved = world.move_by(ball, step).unwrap();
                assert!(moved.blocked.is_empty(), "seed {seed}");
                at = moved.bounds.units(Anchor::Center);
            }
            assert_eq!(at, to);
            turns += path.points().len() - 2;
        }
    }
    assert!(seeds(15).count() == 1 || turns > 300, "{turns}");
}

#[test]
fn a_path_keeps_out_of_the_notches_in_a_masks_slope() {
    for run in [1, 3] {
        let (mut world, size) = (World::new(), Vec2::new(5.0, 5.0));
        let stairs = Mask::from_fn(48, 16, |x, y| x / run + y > 15).unwrap();
        world.add(Body::solid(stairs.at([0.0, 0.0]).unwrap())).unwrap();
        let mut roadmap = Roadmap::new(&world, Footprint::Box(size), Groups::SOLID).unwrap();
        for along in 0..40 {
            let (from, x) = (Vec2::new(-20.0, -20.0), 3.0 + along as f32 / 4.0);
            let to = roadmap.nearest_free([x * run as f32, 14.0 - x], 9.0).unwrap().unwrap();
            let (actor, mut path) =
                (walker(&mut world, size, from), roadmap.path(from, to).unwrap().unwrap());
            while let Some(step) = path.advance(2.0) {
                assert!(world.move_by(actor, step).unwrap().blocked.is_empty(), "to {to:?}");
            }
        }
    }
}

#[test]
fn a_door_passes_what_fits_it_exactly_and_nothing_larger() {
    let level = Level::of("#######\n#..#..#\n#.....#\n#..#..#\n#######");
    let length = |footprint| {
        let mut roadmap = Roadmap::new(&level.world, footprint, Groups::SOLID).unwrap();
        roadmap.path([32.0, 28.0], [80.0, 28.0]).unwrap().map(|it| it.length())
    };
    let exact = length(Footprint::Box([16.0, 16.0].into())).unwrap();
    assert!((exact - (32.0 + 2.0 * 208.0_f32.sqrt())).abs() < 1e-3, "{exact}");
    assert!(length(Footprint::Circle(8.0)).is_some_and(|it| it < exact));
    assert_eq!(length(Footprint::Box([16.0, 16.01].into())), None);
    assert_eq!(length(Footprint::Circle(8.01)), None);
}

#[test]
fn a_horde_flows_to_the_goal_from_wherever_the_field_has_a_way() {
    let mut walkers = 0;
    for seed in seeds(12) {
        let mut rng = Rng::with_seed(seed);
        let (mut world, size) = (clutter(&mut rng), Vec2::new(8.0, 8.0));
        let mut field =
            FlowField::new(&world, Footprint::Box(size), Groups::SOLID, AREA, 8.0).unwrap();
        let goal = Vec2::new(-20.0, 200.5);
        assert_eq!(field.aim(goal), Ok(true));
        for _ in 0..20 {
            let at = point(&mut rng, 400.0);
            let actor = walker(&mut world, size, at);
            if world.overlaps(world.bounds(actor).unwrap(), Groups::SOLID).unwrap()
                || field.step(at, 1.0) == Ok(None)
            {
                continue;
            }
            for _ in 0..600 {
                let step = field.step(world.bounds(actor).unwrap().center(), 2.0).unwrap();
                world.move_by(actor, step.unwrap_or_default()).unwrap();
            }
            assert_eq!(world.bounds(actor).unwrap().center(), goal, "seed {seed}, from {at:?}");
            walkers += 1;
        }
    }
    assert!(seeds(12).count() == 1 || walkers > 100, "{walkers}");
}

#[test]
fn a_field_measures_round_walls_and_knows_what_is_cut_off() {
    let mut level = Level::of("#######\n#.#.#.#\n#...#.#\n#######");
    let size = Vec2::new(16.0, 16.0);
    let mut field = FlowField::new(
        &level.world,
        Footprint::Box(size),
        Groups::SOLID,
        [0.0, 0.0, 112.0, 64.0],
        16.0,
    )
    .unwrap();
    assert_eq!(field.step([56.0, 24.0], 1.0), Ok(None));
    assert_eq!(field.aim([24.0, 24.0]), Ok(true));
    assert_eq!(field.distance([56.0, 24.0]), Ok(Some(64.0)));
    assert_eq!(field.step([88.0, 24.0], 1.0), Ok(None));
    let actor = walker(&mut level.world, size, Vec2::new(56.0, 24.0));
    for _ in 0..55 {
        let step = field.step(level.world.bounds(actor).unwrap().center(), 1.3).unwrap().unwrap();
        assert!(level.world.move_by(actor, step).unwrap().blocked.is_empty());
    }
    assert_eq!(level.world.bounds(actor).unwrap().center(), Vec2::new(24.0, 24.0));
}

#[test]
fn a_field_that_is_aimed_on_every_tick_is_as_one_that_is_aimed_once() {
    let (mut rng, footprint) = (Rng::with_seed(3), Footprint::Circle(4.0));
    let fresh = FlowField::new(&clutter(&mut rng), footprint, Groups::SOLID, AREA, 8.0).unwrap();
    let (mut field, mut misses) = (fresh.clone(), 0);
    for tick in 0..250 {
        let (goal, mut once) = (Vec2::new(1.5, 1.25) * tick as f32, fresh.clone());
        assert_eq!(field.aim(goal), once.aim(goal));
        for from in [point(&mut rng, 400.0), goal + point(&mut rng, 8.0)] {
            assert_eq!(field.step(from, 20.0), once.step(from, 20.0), "tick {tick}");
            misses += usize::from(field.step(from, 20.0) == Ok(None));
        }
    }
    assert!((1..250).contains(&misses), "{misses}");
}

#[test]
fn outside_its_area_a_field_leads_straight_to_a_goal_that_is_in_sight() {
    let (world, area) = (World::new(), [0.0, 0.0, 64.0, 64.0]);
    let mut field =
        FlowField::new(&world, Footprint::Circle(4.0), Groups::SOLID, area, 8.0).unwrap();
    assert_eq!(field.aim([300.0, -100.0]), Ok(true));
    assert_eq!(field.step([-200.0, -100.0], 2.0), Ok(Some(Vec2::new(2.0, 0.0))));
}

#[test]
fn bad_input_is_refused_and_an_empty_world_is_crossed_straight() {
    let (world, dot) = (World::new(), Footprint::Circle(1.0));
    let refusal = |footprint| Roadmap::new(&world, footprint, Groups::SOLID).unwrap_err();
    assert_eq!(refusal(Footprint::Circle(0.0)), Error::NoArea { argument: "footprint" });
    assert_eq!(refusal(Footprint::Circle(f32::NAN)), Error::NotFinite { argument: "footprint" });
    assert!(FlowField::new(&world, dot, Groups::SOLID, [0.0, 0.0, 1e6, 1e6], 1.0).is_err());
    assert!(FlowField::new(&world, dot, Groups::SOLID, AREA, f32::NAN).is_err());
    let mut field = FlowField::new(&world, dot, Groups::SOLID, [0.0; 4], 8.0).unwrap();
    assert_eq!((field.aim([0.0, 0.0]), field.step([1.0, 1.0], 1.0)), (Ok(false), Ok(None)));

    let mut roadmap = Roadmap::new(&world, dot, Groups::SOLID).unwrap();
    assert_eq!(roadmap.path([0.0, 0.0], [1e9, 0.0]), Err(Error::OutOfRange { argument: "to" }));
    let far = roadmap.path([-2e6, -2e6], [2e6, 2e6]).unwrap().unwrap();
    assert_eq!(far.points().len(), 2);
    assert_eq!(roadmap.path(Units::ZERO, Units::ZERO).unwrap().unwrap().advance(1.0), None);
}
