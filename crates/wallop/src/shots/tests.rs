use super::*;
use crate::fast_paths::FastPath;
use crate::math::{Units, Vec2};
use crate::store::{Body, Cell, Part, TileLayer};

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
    let scratch = Some(Box::new(ShotScratch { instructions, ..ShotScratch::default() }));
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

/// A batch of one has no grid of targets and no bitmap of tiles, so it is culled by neither.
#[test]
fn a_shot_in_a_large_batch_hits_what_it_does_alone() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), [0; 3]);
    for side in [5.0, 16.0, 40.0] {
        let mut layer = TileLayer::new([3.0, -7.0], [side, side]).unwrap();
        let rock = layer.define([Part::solid()]).unwrap();
        for _ in 0..200 {
            layer.set(Cell::new(random.i32(-50..50), random.i32(-50..50)), Some(rock)).unwrap();
        }
        let mut world = World::new();
        world.add_layer(layer);
        let mut vector = |most: f32| Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * most;
        let target = |_| Target::circle(vector(110.0 * side), side / 3.0).by(vector(4.0));
        let targets: Vec<_> = (0..400).map(target).collect();
        let way = |slot: usize| if slot.is_multiple_of(10) { 50.0 * side } else { 40.0 };
        let shots: Vec<_> = (0..3000)
            .map(|slot| Shot::circle(vector(110.0 * side), 2.0).by(vector(way(slot))))
            .collect();
        let fire = |shots: &[Shot]| {
            let (mut report, targets) = (ShotReport::new(), targets.iter().copied());
            Shots::new().resolve(shots, |_, &it| Some(it), targets, &world, &mut report).unwrap();
            report.hits
        };
        let together = fire(&shots);
        for (shot, &alone) in shots.iter().enumerate() {
            let wanted = fire(&[alone]).first().map(|&hit| ShotHit { shot, ..hit });
            assert_eq!(together.iter().find(|it| it.shot == shot), wanted.as_ref(), "{alone:?}");
            if let Some(ShotHit { struck, .. }) = wanted {
                let is_wall = matches!(struck, Struck::Scenery(_));
                seen[if is_wall { 0 } else { 1 + usize::from(shot.is_multiple_of(10)) }] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn a_plain_shot_hits_as_one_that_takes_the_general_path() {
    let (mut random, mut hits) = (fastrand::Rng::with_seed(1), 0);
    // The fast path starts from the grid of targets, which only a large batch gets.
    let far_off = (2..42).map(|index| Target::circle([100.0 * index as f32, 0.0], 7.0));
    for batch in 0..20 {
        let mut vector = |most: f32| Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * most;
        let target = [Target::rect([-8.0, -6.0, 16.0, 12.0]), Target::circle([1.0, 0.0], 7.0)];
        let target = target[batch % 2].by(if batch % 4 < 2 { vector(4.0) } else { Vec2::ZERO });
        let shots: Vec<_> =
            (0..500).map(|_| Shot::circle(vector(60.0), 2.0).by(vector(40.0))).collect();
        let fire = |describe: &dyn Fn(usize, &Shot) -> Option<Shot>| {
            let (mut report, targets) = (ShotReport::new(), far_off.clone().chain([target]));
            Shots::new().resolve(&shots, describe, targets, None, &mut report).unwrap();
            report.hits
        };
        let (plain, is_taken) = FastPath::PlainShot.watch(|| fire(&|_, &shot| Some(shot)));
        // No target has a margin, so to graze changes nothing but the path.
        let (general, is_also_taken) = FastPath::PlainShot
            .watch(|| fire(&|slot, shot| Some(shot.id(slot as u64).grazes(true))));
        assert!(is_taken && !is_also_taken, "batch {batch}");
        assert_eq!(plain, general, "batch {batch}");
        hits += plain.len();
    }
    assert!(hits > 500, "{hits}");
}
