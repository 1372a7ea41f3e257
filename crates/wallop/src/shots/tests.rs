use super::*;
use crate::{Body, Units, Vec2};

/// Several ticks of a batch that is large enough for every kind of culling.
fn play(seed: u64, instructions: Instructions) -> Vec<ShotReport> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (spread, targets) = (50 << random.u32(..6), [1, 5, 80][seed as usize % 3]);
    let origin = Units::new(random.i64(-1..=1), random.i64(-1..=1)) * (1 << 28);
    let mut vector = |most: i64| Units::new(random.i64(-most..most), random.i64(-most..most));
    let mut world = World::new();
    let wall = crate::Shape::circle(origin + vector(spread * 200), 30.0).unwrap();
    world.add(Body::solid(wall)).unwrap();
    let targets: Vec<Target> = (0..targets)
        .map(|_| Target::circle(origin + vector(spread * 256), 12.0).by(vector(600)).graze(5.0))
        .collect();
    let mut bullets: Vec<[Units; 2]> = (0..1500)
        .map(|slot| {
            [origin + vector(spread * 256), vector(if slot % 50 == 0 { 90_000 } else { 4000 })]
        })
        .collect();
    let scratch = Some(Box::new(Scratch { instructions, ..Scratch::default() }));
    let (mut shots, mut reports) = (Shots { scratch, ..Shots::new() }, Vec::new());
    for _ in 0..3 {
        let describe = |slot: usize, &[at, by]: &[Units; 2]| {
            let shot = Shot::circle(at, (slot % 4) as f32).by(by).id(slot as u64);
            (!slot.is_multiple_of(7))
                .then(|| shot.pierce(1 + slot as u32 % 2).grazes(slot.is_multiple_of(3)))
        };
        let mut report = ShotReport::new();
        let targets = targets.iter().map(|target| target.takes(20));
        shots.resolve(&bullets, describe, targets, &world, &mut report).unwrap();
        bullets.iter_mut().for_each(|[at, by]| *at += *by);
        reports.push(report);
    }
    reports
}

#[test]
fn vectors_give_the_same_bits_as_scalars() {
    let bits = |reports: &[ShotReport]| -> Vec<_> {
        let numbers =
            |&ShotHit { t, point: Vec2 { x, y }, normal, .. }| [t, x, y, normal.x, normal.y];
        reports.iter().flat_map(|it| &it.hits).map(|hit| numbers(hit).map(f32::to_bits)).collect()
    };
    let (mut hits, mut grazes) = (0, 0);
    for seed in 0..24 {
        let scalar = play(seed, Instructions::Scalar);
        for vectors in Instructions::vectors() {
            let found = play(seed, vectors);
            assert!(found == scalar && bits(&found) == bits(&scalar), "seed {seed}, {vectors:?}");
        }
        (hits, grazes) = (hits + scalar[2].hits.len(), grazes + scalar[2].grazes.len());
    }
    assert!(hits > 500 && grazes > 50, "{hits} hits and {grazes} grazes");
}
