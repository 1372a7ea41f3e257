//! The crate as a game would use it.

mod above;
mod chase;
mod levels;
mod saving;
mod solving;
mod turned;

/// So many seeds, or as many times more as `cargo xtask soak` asks for.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().map(|it| it.parse::<u64>().unwrap());
    match number("WALLOP_SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..count * number("WALLOP_SOAK").unwrap_or(1),
    }
}
