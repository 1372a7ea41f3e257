use wallop::{Anchor, Body, Cell, Checksum, Groups, Mismatch, Span, Units, World};

use crate::played;

#[test]
fn any_change_to_a_body_changes_the_checksum_and_is_found() {
    let town = played(1, 100).town;
    let (before, body) = (town.world, town.runners[2].0);
    let feet = before.bounds(body).unwrap().units(Anchor::Feet);
    let settings = before.settings(body).unwrap();
    let changes: [&dyn Fn(&mut World) -> _; 7] = [
        &|world| world.teleport(body, Anchor::Feet, feet + Units::new(1, 0)),
        &|world| world.set_groups(body, Groups::ACTOR | Groups::WATER),
        &|world| world.set_tag(body, u64::MAX),
        &|world| world.set_enabled(body, false),
        &|world| world.set_settings(body, settings.rescue(3.0)),
        &|world| world.set_height(body, Span::new(0.0, 1.0)?),
        &|world| world.remove(body),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut after = before.clone();
        change(&mut after).unwrap();
        assert_ne!(after.checksum(), before.checksum(), "change {number}");
        let found = [after.mismatch(&before), before.mismatch(&after)];
        assert_eq!(found, [Some(Mismatch::Body(body)); 2], "change {number}");
    }
}

#[test]
fn a_tile_is_found_and_putting_it_back_leaves_no_trace() {
    let town = played(2, 10).town;
    let (mut world, layer) = (town.world.clone(), town.layer);
    let (corner, far) = (Cell::new(0, 0), Cell::new(-900, 900));
    let rock = world.layer(layer).unwrap().tile(corner);
    world.set_tile(layer, corner, None).unwrap();
    assert_eq!(world.mismatch(&town.world), Some(Mismatch::Tile(layer, corner)));
    assert_ne!(world.checksum(), town.world.checksum());
    world.set_tile(layer, corner, rock).unwrap();
    assert_eq!((world.mismatch(&town.world), world.checksum()), (None, town.world.checksum()));

    // A layer's bounds never shrink, and a game can see that.
    [rock, None].into_iter().try_for_each(|tile| world.set_tile(layer, far, tile)).unwrap();
    assert_eq!(world.mismatch(&town.world), Some(Mismatch::Layer(layer)));
}

#[test]
fn waiting_events_and_the_next_handle_count() {
    let mut world = World::new();
    world.add(Body::trigger([0.0, 0.0, 9.0, 9.0])).unwrap();
    world.add(Body::actor([0.0, 0.0, 9.0, 9.0])).unwrap();
    let (mut read, mut used) = (world.clone(), world.clone());
    read.next_event().unwrap();
    let passing = used.add(Body::solid([50.0, 0.0, 1.0, 1.0])).unwrap();
    used.remove(passing).unwrap();
    for (other, mismatch) in [(read, Mismatch::Events), (used, Mismatch::Future)] {
        assert_eq!(world.mismatch(&other), Some(mismatch));
        assert_ne!(world.checksum(), other.checksum());
    }
}

#[test]
fn a_fighter_whose_playhead_differs_is_found() {
    let before = played(1, 100).fight.arena;
    let (mut after, fighter) = (before.clone(), before.fighters().nth(3).unwrap());
    after.play(fighter, "combo").unwrap();
    after.pause(fighter, 77).unwrap();
    assert_eq!(after.mismatch(&before), Some(Mismatch::Fighter(fighter)));
    assert_ne!(after.checksum(), before.checksum());
}
