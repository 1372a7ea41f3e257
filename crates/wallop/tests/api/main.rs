//! The public API, by example: what the case files have no words for.

mod batches;
mod errors;
mod filters;
mod height;
mod lifts;
mod outlines;
mod reports;
mod ricochets;
mod shots;
mod tiles;
mod unread;
mod visibility;
mod zones;

use wallop::{Body, BodyId, Event, World};

fn hero_at(x: f32, y: f32) -> Body {
    Body::actor([x, y, 12.0, 16.0])
}

fn corner(world: &World, body: BodyId) -> [f32; 2] {
    world.bounds(body).unwrap().corner().into()
}

/// The waiting events, as `+` or `-` and the trigger's tag.
fn events(world: &mut World) -> Vec<String> {
    let describe = |event| match event {
        Event::Enter(overlap) => format!("+{}", overlap.trigger.tag),
        Event::Exit(overlap) => format!("-{}", overlap.trigger.tag),
        other => format!("{other:?}"),
    };
    std::iter::from_fn(|| world.next_event()).map(describe).collect()
}

#[test]
fn a_world_can_be_cloned_and_shared_between_threads() {
    let mut world = World::new();
    let hero = world.add(hero_at(0.0, 0.0)).unwrap();
    let copy = std::sync::Arc::new(world.clone());
    world.move_by(hero, [5.0, 0.0]).unwrap();
    assert_eq!(std::thread::spawn(move || corner(&copy, hero)).join().unwrap(), [0.0, 0.0]);
}
