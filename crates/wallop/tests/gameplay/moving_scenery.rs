//! Shots and swept attacks meet scenery by relative motion.

use wallop::{
    Arena, Attack, Body, Boxes, Cell, Fighter, Groups, Part, Perspective, Shift, Shot, ShotHit,
    ShotReport, Shots, Target, TileLayer, Vec2, World,
};

use crate::kit::*;

fn fire(shots: &mut Shots, world: &World, shot: Shot) -> ShotReport {
    let mut report = ShotReport::new();
    shots.resolve(&[shot], |_, it| Some(*it), [None::<Target>], world, &mut report).unwrap();
    report
}

#[test]
fn a_wall_is_hit_where_it_is_at_that_moment() {
    let mut layer = TileLayer::new([100.0, -8.0], [4.0, 16.0]).unwrap();
    let rock = layer.define([Part::solid()]).unwrap();
    layer.set(Cell::new(0, 0), Some(rock)).unwrap();
    for is_layer in [false, true] {
        let mut world = World::new();
        let shift = match is_layer {
            true => Shift::layer(world.add_layer(layer.clone()), [-60.0, 0.0]),
            false => Shift::body(world.add(block(100.0, -8.0, 4.0, 16.0)).unwrap(), [-60.0, 0.0]),
        };
        world.shift([shift]).unwrap();
        let report =
            fire(&mut Shots::new(), &world, Shot::circle([58.0, 0.0], 2.0).by([20.0, 0.0]));
        let ShotHit { t, point, normal, free, inside, .. } = report.hits[0];
        assert_eq!(
            (t, point, normal, inside),
            (0.5, Vec2::new(70.0, 0.0), Vec2::new(-1.0, 0.0), false)
        );
        assert_eq!(free.to_pixels(), Vec2::new(38.0, 0.0));
    }
}

#[test]
fn a_wall_that_keeps_ahead_is_not_hit_and_a_still_one_behind_it_is() {
    let mut world = world_of([block(45.0, -8.0, 4.0, 16.0)]);
    let wall = world.add(block(10.0, -8.0, 4.0, 16.0)).unwrap();
    world.shift([(wall, [20.0, 0.0])]).unwrap();
    assert_eq!(fire(&mut Shots::new(), &world, Shot::point([5.0, 0.0]).by([24.0, 0.0])).hits, []);
    assert_eq!(
        fire(&mut Shots::new(), &world, Shot::point([40.0, 0.0]).by([10.0, 0.0])).hits[0].t,
        0.5
    );
}

#[test]
fn each_batch_takes_the_shifts_since_it_last_resolved_and_a_clone_remembers() {
    let mut world = World::new();
    let wall = world.add(block(100.0, -8.0, 4.0, 16.0)).unwrap();
    let (mut shots, mine) = (Shots::new(), Shot::point([90.0, 0.0]));
    assert_eq!(fire(&mut shots, &world, mine).hits, []);
    (0..2).for_each(|_| world.shift([(wall, [-20.0, 0.0])]).unwrap());
    for shots in [&mut shots.clone(), &mut shots] {
        assert_eq!(fire(shots, &world, mine).hits[0].t, 0.25);
        assert_eq!(fire(shots, &world, mine).hits, []);
    }
}

#[test]
fn no_shot_passes_a_chain_that_moves_or_turns() {
    let (mut dice, mut report) = (fastrand::Rng::with_seed(3), ShotReport::new());
    for round in 0..60 {
        let mut world = World::new();
        let ring = [[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0], [-50.0, 50.0], [-50.0, -50.0]];
        let cage = world.add(Body::solid(line(&ring))).unwrap();
        let mut vector = |most: f32| Vec2::new(dice.f32() - 0.5, dice.f32() - 0.5) * 2.0 * most;
        let (by, degrees) = (vector(9.0), if round % 2 == 0 { 0.0 } else { vector(25.0).x });
        let mut flying: Vec<_> = (0..300).map(|_| (vector(45.0), vector(6.0))).collect();
        let (mut shots, bounces) = (Shots::new(), if round % 4 < 2 { 0 } else { 99 });
        for _ in 0..40 {
            world.shift([Shift::body(cage, by), Shift::turn(cage, degrees)]).unwrap();
            let shot = |_, &(at, by): &(Vec2, Vec2)| Some(Shot::point(at).by(by).bounces(bounces));
            shots.resolve(&flying, shot, [None::<Target>], &world, &mut report).unwrap();
            flying.iter_mut().for_each(|(at, by)| *at += *by);
            report.ricochets.iter().for_each(|it| flying[it.shot] = (it.at, it.by));
            let mut index = 0..;
            flying.retain(|_| {
                index
                    .next()
                    .is_some_and(|index| !report.hits.iter().any(|it| it.spent && it.shot == index))
            });
            let (middle, across) = (
                world.pivot(cage).unwrap().to_pixels(),
                Vec2::from_angle(world.angle(cage).unwrap().to_radians()),
            );
            for &(at, _) in &flying {
                let (x, y) =
                    ((at - middle).dot(across), (at - middle).dot(Vec2::new(-across.y, across.x)));
                assert!(
                    x.abs() < 50.02 && y.abs() < 50.02,
                    "round {round}: a shot is out, at {x}, {y}"
                );
            }
        }
        assert!(
            if bounces == 0 { flying.len() < 100 } else { flying.len() == 300 },
            "round {round}: {} fly on",
            flying.len()
        );
    }
}

#[test]
fn a_bat_adds_its_speed_to_a_ricochet() {
    let mut world = World::new();
    let bat = world.add(block(20.0, -8.0, 4.0, 16.0)).unwrap();
    world.shift([(bat, [-30.0, 0.0])]).unwrap();
    let ricochet =
        fire(&mut Shots::new(), &world, Shot::point([0.0, 0.0]).by([10.0, 0.0]).bounces(1))
            .ricochets[0];
    assert_eq!((ricochet.at, ricochet.by), (Vec2::new(-30.0, 0.0), Vec2::new(-70.0, 0.0)));
}

#[test]
fn only_a_swept_attack_hits_what_has_passed_through_it() {
    for (attack, count) in [(Attack::new(), 0), (Attack::new().swept(), 1)] {
        let (mut world, mut arena, mut blows) =
            (World::new(), Arena::new(Perspective::Side), Vec::new());
        let log = world.add(block(20.0, -60.0, 8.0, 8.0)).unwrap();
        let hero = arena.add(Fighter::new(Groups::ALL)).unwrap();
        arena
            .attack(
                hero,
                Boxes::new().with("blade", [10.0, -10.0, 20.0, 4.0]),
                attack.scenery(Groups::SOLID),
            )
            .unwrap();
        arena.resolve(&world, &mut blows).unwrap();
        world.shift([(log, [0.0, 100.0])]).unwrap();
        arena.resolve(&world, &mut blows).unwrap();
        assert_eq!(blows.len(), count);
    }
}
