//! A search visits bodies and layers in an order that depends on when each was last filed. That is no part of
//! the state, so a world that was saved and loaded has another. No result may show it.

use fastrand::Rng;

use super::Maze;
use crate::geometry::{Shape, View};
use crate::groups::Groups;
use crate::math::{Anchor, Bounds, Units};
use crate::mover::ActorSettings;
use crate::shots::{Shot, ShotReport, Shots, Target};
use crate::step::Contacts;
use crate::store::{Body, TileLayer};
use crate::world::World;

/// Everything lies on a coarse grid, so that ties are common.
fn cluttered(seed: u64) -> Maze {
    let mut maze = Maze::new(seed);
    maze.grain = 1024;
    for number in 0..40 {
        let (at, size) = (maze.vector(7), Units::new(maze.random.i64(1..5), maze.random.i64(1..5)));
        let room = Bounds::new(Anchor::Corner, at, size * maze.grain).unwrap();
        let corners = (0..3).map(|corner| room.corners()[(corner + number / 5) % 4]);
        let shape = match number % 5 {
            0 => Shape::polygon(corners),
            1 => Shape::chain(corners.step_by(2)),
            2 if seed.is_multiple_of(4) => Shape::circle(at, 4.0),
            _ => Shape::rect(room),
        };
        let body = [Body::solid, Body::solid, Body::plank, Body::trigger][maze.random.usize(..4)];
        maze.world.add(body(shape.unwrap())).unwrap();
    }
    // With more than a few layers, those are searched by their grid too.
    (0..4).for_each(|_| _ = maze.world.add_layer(TileLayer::new(Units::ZERO, maze.cell).unwrap()));
    maze
}

fn refiled(world: &World, random: &mut Rng) -> World {
    let (mut twin, mut bodies) = (world.clone(), Vec::from_iter(world.bodies()));
    random.shuffle(&mut bodies);
    for enabled in [false, true] {
        bodies.iter().for_each(|&it| twin.set_enabled(it, enabled).unwrap());
        for layer in Vec::from_iter(world.layers()).into_iter().rev() {
            twin.set_layer_enabled(layer, enabled).unwrap();
        }
    }
    twin
}

#[test]
fn moves_do_not_depend_on_it() {
    let mut ties = 0;
    for seed in (0..400).chain([3918]) {
        let mut maze = cluttered(seed);
        let mut twin = refiled(&maze.world, &mut maze.random);
        let body = match seed % 3 {
            0 => Body::round_actor(Units::ZERO, 4.0),
            _ => Body::actor([0.0, 0.0, 8.0, 12.0]),
        };
        let view = if seed % 2 == 0 { View::Side } else { View::Top };
        let body = body.settings(ActorSettings::default().view(view).step((seed % 5) as f32));
        let [hero, _] = [&mut maze.world, &mut twin].map(|it| it.add(body.clone()).unwrap());
        for turn in 0..60 {
            let (place, by) = (maze.vector(7), maze.vector(2));
            let [ours, theirs] = [&mut maze.world, &mut twin].map(|world| {
                if turn % 3 == 0 {
                    world.teleport(hero, Anchor::Corner, place).unwrap();
                }
                let mut contacts = Contacts::new();
                let moved = world.move_with_contacts(hero, by, &mut contacts).unwrap();
                (
                    moved,
                    contacts.to_vec(),
                    Vec::from_iter(core::iter::from_fn(|| world.next_event())),
                )
            });
            assert_eq!(ours, theirs, "seed {seed}, turn {turn}");
            ties += usize::from(ours.1.array_windows().any(|[a, b]| a.bounds == b.bounds));
        }
    }
    assert!(ties > 1000, "{ties}");
}

#[test]
fn casts_and_shots_do_not_depend_on_it() {
    let mut hits = 0;
    for seed in (0..200).chain([803, 4693]) {
        let mut maze = cluttered(seed);
        let (twin, mut shots) = (refiled(&maze.world, &mut maze.random), Vec::new());
        let filter = Groups::SOLID | Groups::PLANK;
        for turn in 0..100 {
            let (at, mut by) = (maze.vector(7), maze.vector(3));
            by.y *= i64::from(turn % 3 > 0);
            let shape = match turn % 4 {
                0 => Shape::circle(at, 4.0),
                1 => Shape::chain([at, at + Units::new(1024, 0)]),
                _ => Shape::rect(Bounds::new(Anchor::Corner, at, Units::splat(1024)).unwrap()),
            };
            let shape = shape.unwrap();
            let [ours, theirs] = [&maze.world, &twin].map(|world| {
                (world.ray(at, at + by, filter).unwrap(), world.sweep(&shape, by, filter).unwrap())
            });
            assert_eq!(ours, theirs, "seed {seed}, turn {turn}");
            hits += usize::from(ours.0.is_some());
            shots.push(Shot::circle(at.to_pixels(), (turn % 2 * 4) as f32).by(by.to_pixels()));
        }
        let [ours, theirs] = [&maze.world, &twin].map(|world| {
            let (mut report, targets) = (ShotReport::new(), [None::<Target>; 0]);
            Shots::new()
                .resolve(&shots, |_, &it| Some(it), targets, Some(world), &mut report)
                .unwrap();
            report
        });
        let first_other = ours.hits.iter().zip(&theirs.hits).find(|(ours, its)| ours != its);
        assert!(ours == theirs, "seed {seed}: {first_other:?}");
    }
    assert!(hits > 10_000, "{hits}");
}
