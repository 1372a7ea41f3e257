//! Who meets whom.

use wallop::{ActorSettings, Body, Filter, Groups, TileLayer, World};

use crate::{corner, events, hero_at};

/// Switches something on or off.
type Change<'a> = &'a dyn Fn(&mut World, bool) -> Result<(), wallop::Error>;

fn blocked_by(groups: Groups) -> ActorSettings {
    ActorSettings::default().blocked_by(groups)
}

#[test]
fn water_stops_a_walker_and_passes_an_arrow() {
    let mut world = World::new();
    world
        .add(Body::trigger([40.0, 0.0, 16.0, 64.0]).groups(Groups::TRIGGER | Groups::WATER).tag(1))
        .unwrap();
    let walker =
        world.add(hero_at(0.0, 0.0).settings(blocked_by(Groups::SOLID | Groups::WATER))).unwrap();
    let swimmer = world.add(hero_at(0.0, 30.0)).unwrap();
    assert!(world.move_by(walker, [100.0, 0.0]).unwrap().blocked.right());
    assert_eq!((corner(&world, walker), events(&mut world).len()), ([28.0, 0.0], 0));
    assert!(world.move_by(swimmer, [100.0, 0.0]).unwrap().blocked.is_empty());
    assert_eq!(events(&mut world), ["+1", "-1"]);
    assert_eq!(world.ray([0.0, 20.0], [100.0, 20.0], Groups::SOLID), Ok(None));
}

#[test]
fn the_one_who_senses_is_told_whichever_moves() {
    let mut world = World::new();
    let wary = ActorSettings::default().senses(Groups::ACTOR);
    let hero = world.add(hero_at(0.0, 0.0).settings(wary).tag(1)).unwrap();
    let enemy = world.add(hero_at(50.0, 0.0).tag(2)).unwrap();
    world.move_by(enemy, [-100.0, 0.0]).unwrap();
    assert_eq!(events(&mut world), ["+2", "-2"]);
    world.move_by(hero, [-45.0, 0.0]).unwrap();
    assert_eq!(events(&mut world), ["+2"]);
}

#[test]
fn an_actor_that_blocks_is_not_pushed_and_can_be_left() {
    let mut world = World::new();
    let hero = world.add(hero_at(0.0, 0.0).settings(blocked_by(Groups::ACTOR))).unwrap();
    let guard = world.add(hero_at(30.0, 0.0)).unwrap();
    world.move_by(hero, [100.0, 0.0]).unwrap();
    assert_eq!([corner(&world, hero), corner(&world, guard)], [[18.0, 0.0], [30.0, 0.0]]);
    world.move_by(guard, [-6.0, 0.0]).unwrap();
    let moved = world.move_by(hero, [50.0, 0.0]).unwrap();
    assert_eq!((corner(&world, hero), moved.stuck), ([18.0, 0.0], false));
    world.move_by(hero, [-50.0, 0.0]).unwrap();
    assert_eq!(corner(&world, hero), [-32.0, 0.0]);
}

#[test]
fn two_bodies_can_ignore_each_other_until_one_is_removed() {
    let mut world = World::new();
    let hero = world.add(hero_at(0.0, 0.0)).unwrap();
    let wall = world.add(Body::solid([20.0, 0.0, 4.0, 16.0])).unwrap();
    world.set_ignoring(wall, hero, true).unwrap();
    let ray = |world: &World, filter| {
        world.ray([6.0, 8.0], [60.0, 8.0], filter).unwrap().map(|hit| hit.collider.body())
    };
    assert_eq!(ray(&world, Filter::new(Groups::ALL)), Some(Some(hero)));
    assert_eq!(ray(&world, Filter::new(Groups::ALL).except(hero)), None);
    assert!(world.move_by(hero, [40.0, 0.0]).unwrap().blocked.is_empty());

    world.remove(wall).unwrap();
    world.add(Body::solid([20.0, 0.0, 4.0, 16.0])).unwrap();
    world.move_by(hero, [-40.0, 0.0]).unwrap();
    assert_eq!(corner(&world, hero), [24.0, 0.0]);
}

#[test]
fn each_change_of_who_meets_whom_gives_its_event_at_once() {
    let mut world = World::new();
    let hero = world.add(hero_at(0.0, 0.0)).unwrap();
    let zone = world.add(Body::trigger([0.0, 0.0, 8.0, 8.0]).tag(1)).unwrap();
    let changes: [Change; 6] = [
        &|world, on| world.set_enabled(zone, on),
        &|world, on| world.set_enabled(hero, on),
        &|world, on| world.set_ignoring(hero, zone, !on),
        &|world, on| world.set_groups(zone, if on { Groups::TRIGGER } else { Groups::WATER }),
        &|world, on| {
            world.set_settings(
                hero,
                ActorSettings::default().senses(if on { Groups::ALL } else { Groups::NONE }),
            )
        },
        &|world, on| {
            world.set_settings(hero, blocked_by(if on { Groups::NONE } else { Groups::TRIGGER }))
        },
    ];
    assert_eq!(events(&mut world), ["+1"]);
    for change in changes {
        for (on, event) in [(false, "-1"), (true, "+1")] {
            change(&mut world, on).unwrap();
            assert_eq!(events(&mut world), [event]);
        }
    }
}

#[test]
fn switches_and_tags_read_back_as_they_were_set() {
    let mut world = World::new();
    let zone = world.add(Body::trigger([0.0, 0.0, 8.0, 8.0]).tag(1)).unwrap();
    let layer = world.add_layer(TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap());
    for on in [false, true] {
        world.set_enabled(zone, on).unwrap();
        world.set_layer_enabled(layer, on).unwrap();
        assert_eq!([world.is_enabled(zone), world.is_layer_enabled(layer)], [Ok(on); 2]);
    }
    let hero = world.add(hero_at(0.0, 0.0)).unwrap();
    world.set_tag(zone, 2).unwrap();
    world.remove(hero).unwrap();
    assert_eq!(events(&mut world), ["+1", "-2"]);
}
