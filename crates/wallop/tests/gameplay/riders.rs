//! Actors that carry, squeeze and jam each other, with no `Crowd`.

use wallop::{Anchor, Body, BodyId, Crowd, Groups, Thing, Vec2, World};

use crate::kit::*;

const BOX: [f32; 2] = [16.0, 16.0];

fn tower(world: &mut World, x: f32, count: usize) -> Vec<BodyId> {
    (0..count).map(|it| world.add(firm([x, -16.0 * it as f32], BOX)).unwrap()).collect()
}

fn all_feet(world: &World, actors: &[BodyId]) -> Vec<[f32; 2]> {
    actors.iter().map(|&it| feet(world, it).into()).collect()
}

#[test]
fn a_hero_jumps_as_high_with_a_stack_on_its_head() {
    let mut game = Game::on_ground(usual());
    let alone = apex(&game.clone().hold(jump(), 60));
    let riders = [-16.0, -32.0].map(|y| game.world.add(firm([0.0, y], BOX)).unwrap());
    game.world.set_settings(game.hero, game.world.settings(riders[0]).unwrap()).unwrap();
    assert_eq!(apex(&game.hold(jump().x(1.0), 60)), alone);
    let Vec2 { x, y } = game.feet();
    assert_eq!(all_feet(&game.world, &riders), [[x, y - 16.0], [x, y - 32.0]]);
}

#[test]
fn a_rider_that_cannot_go_up_stops_its_carrier_whether_or_not_it_blocks_it() {
    for carrier in [firm([0.0, 0.0], BOX), actor([0.0, 0.0], BOX)] {
        let mut world = world_of([block(-50.0, -50.0, 100.0, 10.0)]);
        let actors = [carrier, firm([3.0, -16.0], BOX)].map(|it| world.add(it).unwrap());
        assert!(world.move_by(actors[0], [0.0, -100.0]).unwrap().blocked.up());
        assert_eq!(all_feet(&world, &actors), [[0.0, -8.0], [3.0, -24.0]]);
    }
}

#[test]
fn a_rider_that_cannot_go_along_slides_off() {
    for (speed, ticks) in [(1.0, 60), (60.0, 1)] {
        let mut world = world_of([ground(), block(20.0, -60.0, 100.0, 44.0)]);
        let actors = tower(&mut world, 0.0, 3);
        (0..ticks).for_each(|_| {
            assert!(!world.move_by(actors[0], [speed, 1.0]).unwrap().blocked.right())
        });
        assert_eq!(all_feet(&world, &actors), [[60.0, 0.0], [12.0, -16.0], [12.0, -32.0]]);
    }
}

#[test]
fn one_that_stands_mostly_elsewhere_is_lifted_and_not_dragged() {
    let mut world = world_of([ground(), block(8.0, -16.0, 40.0, 16.0)]);
    let actors = [[0.0, 0.0], [12.0, -16.0]].map(|at| world.add(firm(at, BOX)).unwrap());
    world.move_by(actors[0], [-1.0, 0.0]).unwrap();
    assert_eq!(all_feet(&world, &actors), [[-1.0, 0.0], [12.0, -16.0]]);
    world.move_by(actors[0], [0.0, -5.0]).unwrap();
    assert_eq!(all_feet(&world, &actors), [[-1.0, -5.0], [12.0, -21.0]]);
}

#[test]
fn a_tower_and_a_row_of_thousands_move_whole() {
    let mut world = world_of([block(-99.0, 0.0, 99_999.0, 9.0)]);
    let actors = tower(&mut world, 0.0, 3000);
    let row: Vec<_> =
        (1..3000).map(|it| world.add(firm([16.0 * it as f32, 0.0], BOX)).unwrap()).collect();
    world.push(actors[0], [3.0, 0.0], Groups::ACTOR).unwrap();
    assert_eq!(all_feet(&world, &[actors[2999], row[2998]]), [[3.0, -47_984.0], [47_987.0, 0.0]]);
}

#[test]
fn a_push_that_one_branch_stops_moves_no_other() {
    let mut world = world_of([ground(), block(24.0, -10.0, 9.0, 10.0)]);
    let (giant, crates) =
        (world.add(firm([0.0, 0.0], [16.0, 32.0])).unwrap(), tower(&mut world, 16.0, 2));
    assert!(world.push(giant, [5.0, 0.0], Groups::ACTOR).unwrap().blocked.right());
    assert_eq!(all_feet(&world, &crates), [[16.0, 0.0], [16.0, -16.0]]);
}

#[test]
fn each_that_is_squeezed_has_a_crush_and_all_stay_flush() {
    for speed in [6.0, 50.0] {
        let mut world = world_of([ground()]);
        let [ram, wall] = [-58.0, 45.0].map(|x| world.add(block(x, -10.0, 50.0, 10.0)).unwrap());
        let actors = [[0.0, 0.0], [16.0, 0.0], [32.0, 0.0], [16.0, -16.0]]
            .map(|at| world.add(firm(at, BOX)).unwrap());
        world.shift([(ram, [speed, 0.0])]).unwrap();
        assert_eq!(
            all_feet(&world, &actors),
            [[5.0, 0.0], [21.0, 0.0], [37.0, 0.0], [21.0, -16.0]]
        );
        let found: Vec<_> = crushes(&mut world)
            .iter()
            .map(|it| (it.actor, it.pusher.body(), it.obstacle.body()))
            .collect();
        assert_eq!(found, [0, 1, 2].map(|it| (actors[it], Some(ram), Some(wall))));
    }
}

#[test]
fn of_two_rams_that_close_on_a_row_the_lower_key_is_the_pusher() {
    for keys in [[0, 1], [1, 0]] {
        let mut world = world_of([ground()]);
        let rams = [(-18.0, keys[0]), (24.0, keys[1])]
            .map(|(x, key)| world.add(block(x, -10.0, 10.0, 10.0).key(key)).unwrap());
        let actors = [0.0, 16.0].map(|x| world.add(firm([x, 0.0], BOX)).unwrap());
        world.shift([(rams[0], [1.0, 0.0]), (rams[1], [-1.0, 0.0])]).unwrap();
        let [pusher, obstacle] = keys.map(|it| Some(rams[it as usize]));
        let found: Vec<_> = crushes(&mut world)
            .iter()
            .map(|it| (it.actor, it.pusher.body(), it.obstacle.body()))
            .collect();
        assert_eq!(found, actors.map(|it| (it, pusher, obstacle)));
    }
}

#[test]
fn each_of_a_stack_is_told_how_far_it_was_carried_until_it_moves() {
    let mut world = World::new();
    let lift = world.add(block(-20.0, 0.0, 40.0, 8.0)).unwrap();
    let actors = tower(&mut world, 0.0, 2);
    let carried = |world: &World, actor| {
        world.carried(actor).unwrap().map(|it| (it.by.to_pixels(), it.carrier))
    };
    world.shift([(lift, [2.0, -1.0])]).unwrap();
    assert_eq!(carried(&world, actors[0]), Some((Vec2::new(2.0, -1.0), Thing::Body(lift))));
    world.move_by(actors[0], [3.0, 0.0]).unwrap();
    assert_eq!(carried(&world, actors[0]), None);
    assert_eq!(carried(&world, actors[1]), Some((Vec2::new(5.0, -1.0), Thing::Body(actors[0]))));
}

#[test]
fn riders_go_with_the_head_of_one_who_crouches_and_stands() {
    let mut world = world_of([ground()]);
    let actors = tower(&mut world, 0.0, 3);
    assert_eq!(world.crouch(actors[0], 6.0), Ok(true));
    assert_eq!(all_feet(&world, &actors), [[0.0, 0.0], [0.0, -6.0], [0.0, -22.0]]);
    let roof = world.add(block(-50.0, -50.0, 100.0, 3.0)).unwrap();
    assert_eq!(world.resize(actors[0], BOX), Ok(false));
    assert_eq!(all_feet(&world, &actors), [[0.0, 0.0], [0.0, -6.0], [0.0, -22.0]]);
    world.remove(roof).unwrap();
    assert_eq!(world.resize(actors[0], BOX), Ok(true));
    assert_eq!(all_feet(&world, &actors), [[0.0, 0.0], [0.0, -16.0], [0.0, -32.0]]);
}

#[test]
fn those_with_no_room_to_part_are_named_until_there_is() {
    let mut world =
        world_of([ground(), block(-20.0, -20.0, 12.0, 20.0), block(12.0, -20.0, 9.0, 20.0)]);
    let lid = world.add(block(-20.0, -30.0, 50.0, 10.0)).unwrap();
    let actors = [0.0, 2.0, 4.0].map(|x| world.add(firm([x, 0.0], BOX)).unwrap());
    let mut crowd = Crowd::new();
    crowd.begin(&world);
    assert_eq!(world.move_by(actors[1], [0.0, 1.0]).unwrap().jammed_in, Some(actors[0]));
    crowd.settle(&mut world).unwrap();
    assert_eq!(crowd.jammed(), actors);
    world.remove(lid).unwrap();
    crowd.settle(&mut world).unwrap();
    assert_eq!(crowd.jammed(), []);
    let mut heights = actors.map(|it| world.bounds(it).unwrap().units(Anchor::Feet).y / 256);
    heights.sort_unstable();
    assert_eq!(heights, [-32, -16, 0]);
}

#[test]
fn settling_pushes_an_actor_out_of_one_that_it_does_not_block() {
    let mut world = world_of([ground()]);
    let [hero, bull] =
        [firm([0.0, 0.0], BOX), actor([-17.0, 0.0], BOX)].map(|it| world.add(it).unwrap());
    let mut crowd = Crowd::new();
    crowd.begin(&world);
    world.move_by(bull, [13.0, 0.0]).unwrap();
    crowd.settle(&mut world).unwrap();
    assert_eq!(all_feet(&world, &[hero, bull]), [[12.0, 0.0], [-4.0, 0.0]]);
}

#[test]
fn a_rider_crosses_the_triggers_on_its_way() {
    let mut world = world_of([ground(), Body::trigger([30.0, -28.0, 4.0, 4.0])]);
    let actors = tower(&mut world, 0.0, 2);
    world.move_by(actors[0], [90.0, 0.0]).unwrap();
    use wallop::Event::{Enter, Exit};
    assert!(
        matches!(events(&mut world)[..], [Enter(a), Exit(b)] if a.actor == actors[1] && a == b)
    );
}
