//! Takes the times, and prints them.

use std::time::Instant;

const WARM_UP_ROUNDS: usize = 5;
const TIMED_ROUNDS: usize = 31;

/// One library at one workload.
pub(crate) trait Contender {
    fn name(&self) -> &'static str;

    /// Does what comes before a round and is not timed.
    fn prepare(&mut self) {}

    /// Does one round of the work, and returns how many items that was.
    fn round(&mut self) -> usize;

    /// Shows that it really did the work.
    fn remark(&self) -> String;
}

/// A contender that puts one question about each of some items.
pub(crate) struct Repeat<'a, T, F> {
    name: &'static str,
    items: &'a [T],
    is_hit: F,
    hits: usize,
}

impl<'a, T, F: Fn(&T) -> bool> Repeat<'a, T, F> {
    pub(crate) fn new(name: &'static str, items: &'a [T], is_hit: F) -> Self {
        Self { name, items, is_hit, hits: 0 }
    }
}

impl<T, F: Fn(&T) -> bool> Contender for Repeat<'_, T, F> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn round(&mut self) -> usize {
        self.hits = self.items.iter().filter(|item| (self.is_hit)(item)).count();
        self.items.len()
    }

    fn remark(&self) -> String {
        format!("{} of {} hit", self.hits, self.items.len())
    }
}

pub(crate) struct Time {
    name: &'static str,
    nanoseconds: f64,
    remark: String,
}

pub(crate) struct Outcome {
    ours: Time,
    /// The fastest first.
    peers: Vec<Time>,
    pub(crate) agree: bool,
}

/// The contenders take turns, so that whatever else the machine does falls on all of them.
pub(crate) fn race(
    ours: &mut dyn Contender,
    peers: &mut [&mut dyn Contender],
    agree: bool,
) -> Outcome {
    let mut contenders: Vec<&mut dyn Contender> = vec![ours];
    contenders.extend(peers.iter_mut().map(|peer| &mut **peer as &mut dyn Contender));
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..WARM_UP_ROUNDS + TIMED_ROUNDS {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            contender.prepare();
            let start = Instant::now();
            let items = contender.round();
            samples.push(start.elapsed().as_nanos() as f64 / items as f64);
        }
    }
    let median = |(contender, mut samples): (&mut dyn Contender, Vec<f64>)| {
        let timed = &mut samples[WARM_UP_ROUNDS..];
        timed.sort_by(f64::total_cmp);
        Time {
            name: contender.name(),
            nanoseconds: timed[TIMED_ROUNDS / 2],
            remark: contender.remark(),
        }
    };
    let mut peers: Vec<Time> = contenders.into_iter().zip(samples).map(median).collect();
    let ours = peers.remove(0);
    peers.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    Outcome { ours, peers, agree }
}

impl Outcome {
    /// Sums up several races, each against its own fastest peer. Their table is the peer's remark.
    pub(crate) fn geometric_mean(peer: &'static str, races: Vec<(String, Self)>) -> Self {
        let mean = |time: fn(&Self) -> f64| {
            let logarithms = races.iter().map(|(_, race)| libm::log(time(race)));
            libm::exp(logarithms.sum::<f64>() / races.len() as f64)
        };
        let rows = races.iter().map(|(name, Self { ours, peers, agree })| {
            let (ours, theirs) = (ours.nanoseconds, peers[0].nanoseconds);
            let (ratio, verdict) = (theirs / ours, if *agree { "" } else { ", DISAGREES" });
            format!("\n    {name:<26}{ours:>8.1} ns{ratio:>8.2}x   {}{verdict}", peers[0].name)
        });
        let remark = "geometric mean".to_owned();
        Self {
            peers: vec![Time {
                name: peer,
                nanoseconds: mean(|race| race.peers[0].nanoseconds),
                remark: rows.collect(),
            }],
            ours: Time { name: "wallop", nanoseconds: mean(|race| race.ours.nanoseconds), remark },
            agree: races.iter().all(|(_, race)| race.agree),
        }
    }

    pub(crate) fn our_nanoseconds(&self) -> f64 {
        self.ours.nanoseconds
    }

    /// The fastest peer's time over ours.
    pub(crate) fn ratio(&self) -> f64 {
        self.peers[0].nanoseconds / self.ours.nanoseconds
    }

    pub(crate) fn json(&self, workload: &str) -> String {
        let (ours_ns, Time { name, nanoseconds, .. }) = (self.ours.nanoseconds, &self.peers[0]);
        let (ratio, agree) = (self.ratio(), self.agree);
        format!(
            "{{\"workload\": {workload:?}, \"ours_ns\": {ours_ns:.1}, \"peer\": {name:?}, \
             \"peer_ns\": {nanoseconds:.1}, \"ratio\": {ratio:.2}, \"agree\": {agree}}}"
        )
    }

    pub(crate) fn table(&self, workload: &str) -> String {
        let verdict = if self.agree { "answers agree" } else { "ANSWERS DISAGREE" };
        let rows = [&self.ours].into_iter().chain(&self.peers).map(
            |Time { name, nanoseconds, remark }| {
                let ratio = nanoseconds / self.ours.nanoseconds;
                format!("  {name:<26}{nanoseconds:>10.1} ns{ratio:>8.2}x   {remark}\n")
            },
        );
        format!("{workload}: {verdict}\n{}", rows.collect::<String>())
    }
}
