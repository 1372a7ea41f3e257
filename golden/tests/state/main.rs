//! Snapshots, checksums and saved files, on worlds that use everything.

mod comparing;
mod formats;
mod restoring;
mod samples;
mod saving;
mod small_games;

use wallop_golden::Game;

fn played(seed: u64, ticks: u32) -> Game {
    let mut game = Game::new(seed).unwrap();
    (0..ticks).for_each(|_| game.tick().unwrap());
    game
}

#[test]
fn the_golden_run_gives_its_hash() {
    assert_eq!(
        format!("{:#x}", wallop_golden::run().unwrap()),
        format!("{:#x}", wallop_golden::HASH)
    );
}

#[test]
fn the_golden_run_meets_every_kind_of_answer() {
    let mut counts = played(0, 600).log.counts;
    for seed in 1..3 {
        counts.iter_mut().zip(played(seed, 600).log.counts).for_each(|(sum, more)| *sum += more);
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}
