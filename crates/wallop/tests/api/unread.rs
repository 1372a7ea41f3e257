//! Events that the game does not read.

use wallop::{Anchor, Body, BodyId, Event, World};

/// Each turn gives an `Enter` and an `Exit`.
fn pass_coin(world: &mut World, hero: BodyId, turns: u64) {
    for x in (0..turns).flat_map(|_| [0.0, 100.0]) {
        world.teleport(hero, Anchor::Corner, [x, 0.0]).unwrap();
    }
}

fn level() -> (World, BodyId) {
    let mut world = World::new();
    world.add(Body::trigger([0.0, 0.0, 8.0, 8.0])).unwrap();
    let hero = world.add(Body::actor([100.0, 0.0, 8.0, 8.0])).unwrap();
    (world, hero)
}

fn read(world: &mut World) -> Vec<Event> {
    std::iter::from_fn(|| world.next_event()).collect()
}

#[test]
fn past_the_bound_the_oldest_are_counted_and_dropped() {
    let (mut world, hero) = level();
    pass_coin(&mut world, hero, 50_000);
    let events = read(&mut world);
    let [Event::Lost { count }, ref kept @ .., Event::Exit(_)] = events[..] else {
        panic!("{:?}", events[0])
    };
    assert_eq!((count + kept.len() as u64 + 1, kept.len()), (100_000, 1024));

    // A game that has begun to read gets the whole bound again.
    pass_coin(&mut world, hero, 32_768);
    assert_eq!(read(&mut world).len(), 65_536);
}

#[test]
fn a_level_with_many_bodies_loses_none_of_its_first_events() {
    let mut world = World::new();
    world.add(Body::trigger([0.0, 0.0, 4000.0, 4000.0])).unwrap();
    for index in 0..70_000 {
        let [x, y] = [index % 300, index / 300].map(|it| 10.0 * it as f32);
        world.add(Body::actor([x, y, 8.0, 8.0])).unwrap();
    }
    assert_eq!(read(&mut world).len(), 70_000);
}
