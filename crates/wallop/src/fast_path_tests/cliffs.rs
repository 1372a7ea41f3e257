//! The cost of a move follows the faces that it meets, and not the units that it covers. These tests count
//! steps, each of which takes about as long as a plain move.

use fastrand::Rng;

use crate::fast_paths::steps_of;
use crate::geometry::{Shape, View};
use crate::groups::Groups;
use crate::math::{Anchor, Vec2};
use crate::mover::ActorSettings;
use crate::store::Body;
use crate::world::World;

/// A move of 10 px covers 2,560 units.
const MOST_STEPS: u64 = 1000;

#[test]
fn a_move_into_a_wedge_takes_few_steps() {
    let mut world = World::new();
    world.add(Body::solid([172.08984, 138.34766, 34.820313, 2.5820313])).unwrap();
    for chain in [
        [
            [154.90625, 157.48828],
            [143.26563, 181.48828],
            [151.90234, 149.48828],
            [194.90625, 191.08594],
        ],
        [
            [144.73438, 140.66406],
            [124.734375, 129.66406],
            [150.5039, 125.23828],
            [155.00781, 163.14063],
        ],
    ] {
        world.add(Body::solid(Shape::chain(chain).unwrap())).unwrap();
    }
    let actor = world.add(Body::actor([174.61328, 121.34766, 11.34375, 17.0])).unwrap();
    for _ in 0..3 {
        let steps = steps_of(|| world.move_by(actor, [-179.027, 113.07]).unwrap());
        assert!(steps < MOST_STEPS, "{steps}");
    }
}

#[test]
fn a_drop_on_a_circle_takes_few_steps() {
    let mut world = World::new();
    world.add(Body::solid(Shape::circle([0.0, 0.0], 100.0).unwrap())).unwrap();
    let settings = ActorSettings::default().max_slope(20.0).step(9.0);
    let actor = world.add(Body::actor([0.0, -200.0, 12.0, 16.0]).settings(settings)).unwrap();
    for (x, run) in (-21..=21).flat_map(|x| [-2.0, 0.0, 2.0].map(|run| (x as f32 * 5.0, run))) {
        world.teleport(actor, Anchor::Feet, [x, -102.0]).unwrap();
        for tick in 0..30 {
            let steps = steps_of(|| world.move_by(actor, [run, 5.0]).unwrap());
            assert!(steps < MOST_STEPS, "{steps} from {x} by {run}, at tick {tick}");
        }
    }
}

fn vector(random: &mut Rng, most: f32) -> Vec2 {
    Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * (2.0 * most)
}

fn shape(random: &mut Rng) -> Shape {
    let at = vector(random, 50.0);
    let points = [(); 4].map(|()| at + vector(random, 30.0));
    match random.u32(..5) {
        0 => Shape::rect([at.x, at.y, 1.0 + random.f32() * 40.0, 1.0 + random.f32() * 20.0]),
        1 => Shape::circle(at, 2.0 + random.f32() * 30.0),
        2 => Shape::capsule(points[0], points[1], 1.0 + random.f32() * 9.0),
        3 => Shape::polygon(points),
        _ => Shape::chain(points),
    }
    .unwrap()
}

#[test]
fn no_move_sweep_or_contact_in_a_random_scene_takes_many_steps() {
    let (mut worst, mut blocked) = (Vec::new(), 0);
    for seed in 0..1500 {
        let (random, mut world) = (&mut Rng::with_seed(seed), World::new());
        let shapes = [(); 6].map(|()| shape(random));
        shapes.iter().for_each(|it| _ = world.add(Body::solid(it.clone())).unwrap());
        let settings = ActorSettings::default()
            .view(if seed % 4 == 0 { View::Top } else { View::Side })
            .max_slope([45.0, 45.0, 20.0, 70.0][random.usize(..4)])
            .step([1.0, 9.0][random.usize(..2)])
            .nudge([0.0, 4.0][random.usize(..2)]);
        let (at, size) = (vector(random, 70.0), 3.0 + random.f32() * 14.0);
        let body = match seed % 3 {
            0 => Body::round_actor(at, size / 2.0),
            _ => Body::actor([at.x, at.y, size, 3.0 + random.f32() * 14.0]),
        };
        let (actor, mut by) = (world.add(body.settings(settings)).unwrap(), Vec2::ZERO);
        for tick in 0..12 {
            if tick % 3 == 0 {
                let from = world.bounds(actor).unwrap().center();
                by = (vector(random, 40.0) - from) * [0.1, 1.0, 2.0][random.usize(..3)];
            }
            let (own, other) = (&shapes[tick % 6], &shapes[(tick + 1 + tick / 6) % 6]);
            let steps = [
                steps_of(|| {
                    blocked += usize::from(!world.move_by(actor, by).unwrap().blocked.is_empty())
                }),
                steps_of(|| world.sweep(own.at(by).unwrap(), by, Groups::SOLID).unwrap()),
                steps_of(|| crate::query::contact(own, other)),
            ];
            // A curve has a face for each pixel.
            let most = steps.into_iter().fold(0, u64::max);
            worst.push((most.saturating_sub(2 * by.length() as u64), steps, seed, tick));
        }
    }
    worst.sort_unstable_by(|a, b| b.cmp(a));
    let slow = worst.partition_point(|it| it.0 >= MOST_STEPS);
    assert!(slow == 0, "{slow} are slow: {:?}", &worst[..slow.min(12)]);
    assert!(blocked > 5000, "{blocked}");
}
