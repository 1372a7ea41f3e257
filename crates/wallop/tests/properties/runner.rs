//! Runs a property over its seeds, and makes sure that it met the situations it is about.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::dice::Dice;

/// What went wrong, if anything did.
pub(crate) type Verdict = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    }};
}

thread_local! {
    static SEEN: RefCell<BTreeMap<&'static str, u64>> = const { RefCell::new(BTreeMap::new()) };
}

/// Counts a situation, if it `arose`, and passes that on.
pub(crate) fn saw(situation: &'static str, arose: bool) -> bool {
    SEEN.with_borrow_mut(|seen| *seen.entry(situation).or_default() += u64::from(arose));
    arose
}

/// Checks `property` on each seed. `situations` lists all that it counts with [`saw`], and each must
/// arise `at_least` times. The list is what exposes a check that is never reached.
pub(crate) fn for_seeds(
    seeds: u64,
    at_least: u64,
    situations: &[&str],
    property: impl Fn(&mut Dice) -> Verdict,
) {
    run(seeds, at_least, situations, &property);
}

/// It is not generic, so that it is compiled only once.
fn run(seeds: u64, at_least: u64, situations: &[&str], property: &dyn Fn(&mut Dice) -> Verdict) {
    let only = number_in("WALLOP_SEED");
    let all = 0..seeds * number_in("WALLOP_SOAK").unwrap_or(1);
    SEEN.take();
    let mut failures: Vec<String> = (only.map_or(all, |seed| seed..seed + 1))
        .filter_map(|seed| {
            let fault = without_panic(|| property(&mut Dice::new(seed))).err()?;
            Some(format!("WALLOP_SEED={seed}: {fault}"))
        })
        .take(100)
        .collect();
    // The shortest reports are of the simplest scenes.
    failures.sort_by_key(String::len);
    let simplest = failures[..failures.len().min(3)].join("\n");
    assert!(failures.is_empty(), "{} or more seeds fail:\n{simplest}", failures.len());
    let seen = SEEN.take();
    println!("{seen:?}");
    let are_listed = !situations.is_empty() && seen.keys().all(|it| situations.contains(it));
    assert!(are_listed, "{situations:?} should list all of {seen:#?}");
    for situation in situations.iter().filter(|_| only.is_none()) {
        let count = seen.get(situation).copied().unwrap_or(0);
        assert!(count >= at_least.max(1), "{situation:?} arose {count} times, not {at_least}");
    }
}

/// Turns a panic into a failure, so that it too is reported with its seed and scene.
pub(crate) fn without_panic(check: impl FnOnce() -> Verdict) -> Verdict {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| Err("panicked".into()))
}

fn number_in(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number")))
}
