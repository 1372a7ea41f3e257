//! Levels that are added to a running world, moved, saved and loaded.

use wallop::{Body, Cell, Error, Groups, Vec2, World};
use wallop_import::{Level, Placement};

use crate::support::*;

fn room(item: &str) -> Level {
    let things = objects(
        "Things",
        &format!(r#"<object id="1" type="{item}" x="32" width="16" height="16"/>"#),
    );
    load("", &(layer("collision", "", "0,0,0;1,1,1") + &things))
}

#[test]
fn a_level_that_was_only_added_does_not_mistake_the_games_bodies_for_its_own() {
    let (level, mut world) = (room("Item"), World::new());
    let hero = world.add(Body::actor([0.0, 0.0, 8.0, 8.0])).unwrap();
    let added = level.add_to(&mut world).unwrap();
    assert!(level.object_of(hero).is_none() && added.object_of(hero).is_none());
    assert!(level.objects()[0].bodies.is_empty());
    let item = added.objects()[0].bodies[0];
    assert_eq!((item == hero, &*added.object_of(item).unwrap().class), (false, "Item"));
}

#[test]
fn an_offset_moves_the_tiles_the_bodies_and_all_that_is_told_of_them() {
    let (level, mut world) = (room("Item"), World::new());
    let added = level.add_with_offset(&mut world, [1000.5, -64.0]).unwrap();
    let floor = world.ray([1008.0, -200.0], [1008.0, 200.0], Groups::SOLID).unwrap().unwrap();
    let (layer, cell) = floor.collider.tile().unwrap();
    assert_eq!(
        (floor.point.y, cell, added.tile(layer, cell).unwrap().id),
        (-48.0, Cell::new(0, 1), 0)
    );
    let item = &added.objects()[0];
    assert_eq!(
        (item.position, world.bounds(item.bodies[0])),
        (Vec2::new(1032.5, -64.0), Ok(item.bounds))
    );
    assert_eq!(added.bounds().corner(), Vec2::new(1000.5, -64.0));

    let before = world.clone();
    let refusal = level.add_with_offset(&mut world, [2_097_140.0, 0.0]).unwrap_err();
    assert_eq!(
        (refusal, world.mismatch(&before)),
        (Error::OutOfRange { argument: "offset" }, None)
    );
}

#[test]
fn an_added_level_is_saved_and_loaded_with_its_world() {
    let mut world = World::new();
    world.add(Body::actor([0.0, 0.0, 8.0, 8.0])).unwrap();
    let added = room("Item").add_with_offset(&mut world, [64.0, 0.0]).unwrap();
    let saved = serde_json::to_string(&(&world, &added)).unwrap();

    let (mut world, placement): (World, Placement) = serde_json::from_str(&saved).unwrap();
    assert!(room("Coin").restore(&placement).is_err(), "the map has changed");
    let restored = room("Item").restore(&placement).unwrap();
    let item = &restored.objects()[0];
    assert_eq!((item.position.x, world.bounds(item.bodies[0])), (96.0, Ok(item.bounds)));
    restored.remove_from(&mut world);
    assert_eq!((world.bodies().count(), world.layers().count()), (1, 0));
}
