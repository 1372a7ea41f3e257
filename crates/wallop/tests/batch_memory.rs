//! Counts the allocations and bytes of shots and pairs. It replaces the allocator.

use allocation_counter::measure;
use wallop::{
    Body, Boxes, BroadPhase, Pose, Rect, Shot, ShotReport, Shots, Struck, Target, Vec2, World,
};

fn scattered(count: usize, side: f32) -> Vec<Vec2> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(|_| Vec2::new(random.f32(), random.f32()) * side).collect()
}

#[test]
fn a_steady_tick_of_shots_allocates_nothing_and_nor_does_a_snapshot() {
    let (bullets, enemies) = (scattered(3000, 600.0), scattered(40, 600.0));
    let knight =
        Boxes::new().with("", [0.0, 0.0, 16.0, 16.0]).with_shield("", [-4.0, 0.0, 4.0, 8.0]);
    let mut world = World::new();
    world.add(Body::solid([300.0, 0.0, 8.0, 600.0])).unwrap();
    let (mut shots, mut saved, mut report) = (Shots::new(), Shots::new(), ShotReport::new());
    let mut seen = [false; 4];
    let mut play_a_cycle = || {
        for tick in 0..20 {
            let describe = |slot: usize, &at: &Vec2| {
                let shot = Shot::circle(at + Vec2::new(6.0 * tick as f32, 0.0), 2.0).by([6.0, 0.0]);
                // The last tick has no shots, so each cycle starts with nothing remembered.
                (tick < 19).then(|| shot.id(slot as u64).pierce(1 + slot as u32 % 3).grazes(true))
            };
            let target = |&at| Target::boxes(&knight, Pose::new().at(at)).takes(2).graze(8.0);
            shots
                .resolve(&bullets, describe, enemies.iter().map(target), &world, &mut report)
                .unwrap();
            saved.clone_from(&shots);
            shots.clone_from(&saved);
            seen[0] |= report.hits.iter().any(|hit| matches!(hit.struck, Struck::Scenery(_)));
            seen[1] |= report.hits.iter().any(|hit| hit.filled);
            seen[2] |= report.hits.iter().any(|hit| !hit.spent);
            seen[3] |= report.grazes.iter().any(|graze| !graze.first);
        }
    };
    assert!(measure(&mut play_a_cycle).count_total > 0, "the counter must see the buffers grow");
    assert_eq!(measure(&mut play_a_cycle).count_total, 0);
    assert_eq!(seen, [true; 4]);
}

/// What a `Shots` holds after one tick, for each shot, and how many of them hit.
fn bytes_a_shot(bullets: &[Vec2], targets: &[Target]) -> (f64, usize) {
    let mut report = ShotReport::new();
    let mut tick = |shots: &mut Shots| {
        let describe = |_, &at: &Vec2| Some(Shot::circle(at, 2.0).by([9.0, 5.0]));
        shots.resolve(bullets, describe, targets.iter().copied(), None, &mut report).unwrap();
    };
    // The report is the game's own, so it grows first.
    tick(&mut Shots::new());
    let mut shots = Shots::new();
    let bytes = measure(|| tick(&mut shots)).bytes_current;
    (bytes as f64 / bullets.len() as f64, report.hits.len())
}

#[test]
fn shots_work_in_at_most_64_bytes_each_at_any_scale_and_even_if_all_hit() {
    let [small, large] = [1, 10].map(|scale| {
        let side = 4096.0 * (scale as f32).sqrt();
        let square = |&Vec2 { x, y }| Target::rect([x, y, 32.0, 32.0]);
        let targets: Vec<_> = scattered(1000 * scale, side).iter().map(square).collect();
        bytes_a_shot(&scattered(100_000 * scale, side), &targets).0
    });
    let pile = [Target::rect([0.0, 0.0, 32.0, 32.0]).takes(40_000); 3];
    let (worst, hits) = bytes_a_shot(&scattered(100_000, 1.0), &pile);
    println!("{small:.1} bytes a shot, {large:.1} at ten times the size, {worst:.1} if all hit");
    assert!(small <= 64.0 && large <= 1.5 * small && worst <= 64.0 && hits == 100_000);
}

#[test]
fn the_broad_phase_allocates_nothing_once_warm_and_grows_with_the_boxes() {
    let [small, large] = [20_000, 200_000].map(|count| {
        let places = scattered(count, 40.0 * (count as f32).sqrt());
        let boxes = places.iter().map(|at| Rect::new(at.x, at.y, 20.0, 20.0));
        let (mut broad, mut pairs) = (BroadPhase::new(), Vec::with_capacity(count * 2));
        let bytes = measure(|| broad.pairs(boxes.clone(), &mut pairs).unwrap()).bytes_current;
        let mut both = || {
            broad.pairs(boxes.clone(), &mut pairs).unwrap();
            broad.pairs_between(boxes.clone(), boxes.clone().step_by(9), &mut pairs).unwrap();
        };
        both();
        assert_eq!(measure(both).count_total, 0);
        bytes as f64 / count as f64
    });
    println!("{small:.1} bytes a box, {large:.1} at ten times the size");
    assert!(large <= 1.5 * small);
}
