//! Holds the grid to a search of everything, and the vectors to the scalar code.

use alloc::vec::Vec;

use fastrand::Rng;

use super::member::Disc;
use super::{HordeMember, HordeScratch, HordeSettings, SortedGrid};
use crate::spatial::Instructions;

/// Clumps of discs of many sizes, some of them far apart.
fn discs(random: &mut Rng) -> Vec<Disc> {
    let clumps = [0.0, 0.0, 700.0, -1.0e6].map(|at| [at * random.f32(), at * random.f32()]);
    let (count, spread) = (random.u32(1..400), random.f32() * 300.0);
    let disc = |index| {
        let at = clumps[random.usize(..4)].map(|it| it + spread * random.f32());
        let radius = [0.5, 4.0, 4.0, 5.0, 7.0, 30.0][random.usize(..6)] * (1.0 + random.f32());
        let member = HordeMember::new(at, radius).by([random.f32() - 0.5, random.f32()]);
        member.weight(0.1 + 9.0 * random.f32()).checked(index).unwrap()
    };
    (0..count).map(disc).collect()
}

#[test]
fn the_grid_lists_each_overlapping_disc_once() {
    let (mut grid, mut overlaps) = (SortedGrid::default(), 0);
    for seed in 0..40 {
        let mut discs = discs(&mut Rng::with_seed(seed));
        grid.choose_cells(&mut discs);
        grid.sort(&mut discs);
        for disc in &discs {
            let mut times = alloc::vec![0; discs.len()];
            grid.near(disc.at, disc.radius, |places| {
                places.for_each(|place| times[place] += 1);
            });
            for (other, times) in discs.iter().zip(times) {
                let reach = disc.radius + other.radius;
                let is_near = [0, 1].iter().all(|&it| (disc.at[it] - other.at[it]).abs() < reach);
                assert!(times == 1 || (times == 0 && !is_near), "seed {seed}: {times} times");
                overlaps += u32::from(is_near);
            }
        }
    }
    assert!(overlaps > 50_000, "{overlaps}");
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for seed in 0..10 {
        let ends = |instructions| {
            let discs = discs(&mut Rng::with_seed(seed));
            let mut scratch = HordeScratch { instructions, discs, ..HordeScratch::default() };
            scratch.tick(&HordeSettings::default().passes(3), None);
            scratch.discs.iter().map(|disc| disc.at).collect::<Vec<_>>()
        };
        let scalar = ends(Instructions::Scalar);
        Instructions::vectors().for_each(|it| assert_eq!(ends(it), scalar, "seed {seed}"));
    }
}
