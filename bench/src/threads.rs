//! The same work in a pool of two threads, and in a pool of one.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::race::{Contender, Outcome, race};
use crate::{movers, shots};

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started")
}

/// A contender whose whole game runs in a pool, as one on rayon or Bevy does.
struct InPool<C>(C, ThreadPool);

/// Work whose bits can be compared.
pub(crate) trait Work: Contender + Send {
    fn checksum(&self) -> u64;
}

impl<C: Work> Contender for InPool<C> {
    fn name(&self) -> &'static str {
        if self.1.current_num_threads() == 1 { "wallop on one thread" } else { "wallop" }
    }

    fn prepare(&mut self) {
        self.0.prepare();
    }

    fn round(&mut self) -> usize {
        self.1.install(|| self.0.round())
    }

    fn remark(&self) -> String {
        self.0.remark()
    }
}

fn two_beside_one<C: Work>(work: impl Fn() -> C) -> Outcome {
    let [mut two, mut one] = [2, 1].map(|threads| InPool(work(), pool(threads)));
    let mut outcome = race(&mut two, &mut [&mut one], true);
    outcome.agree = two.0.checksum() == one.0.checksum();
    outcome
}

pub(crate) fn run(scale: usize) -> Outcome {
    let races = vec![
        ("moves".to_owned(), two_beside_one(|| movers::batch::Runners::new(10 * scale))),
        ("shots".to_owned(), two_beside_one(|| shots::on_threads(scale))),
    ];
    Outcome::geometric_mean("wallop on one thread", races)
}
