//! Grows a graph from the start until nothing more is found, and plays the way to the goal.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashSet;
use wallop::{Bounds, Units};

use super::bound::Bound;
use super::explore::{Explorer, Sortie};
use super::playthrough::{Playthrough, play};
use super::puzzle::Puzzle;
use super::report::{Progress, Solution, Verdict};
use super::target::Target;
use super::traps::{closure, traps};
use crate::aabb::Aabb;
use crate::side::{Builder, Graph, PlaceId, Pose, Posture, ROOT, Stunt};

/// How many ticks pass between two reports of progress.
const REPORT_EVERY: u64 = 100_000;

/// How many rounds and ticks of random play must find nothing, before the goal is given up.
const STALE_ROUNDS: u32 = 6;
const STALE_TICKS: u64 = 2_000_000;

/// Once the goal is settled, the most ticks of random play for pickups, and again for traps.
const AFTERTHOUGHT: u64 = 400_000;

pub(super) fn solve(mut puzzle: Puzzle, progress: &mut dyn FnMut(Progress)) -> Solution {
    puzzle.graph.builder.probe.take_over(&puzzle.start);
    let start = puzzle.graph.builder.place_here();
    let (exits, cells) = (Vec::new(), HashSet::new());
    Solver { puzzle, start, exits, cells, next_report: REPORT_EVERY, progress, seed: 0 }.solve()
}

struct Solver<'a> {
    puzzle: Puzzle,
    start: PlaceId,
    /// Each place from which the goal was touched, and by what stunt, unless just by being there.
    exits: Vec<(PlaceId, Option<Stunt>)>,
    /// Those that the character's middle has been in. Each is as wide as the spacing of places.
    cells: HashSet<(i32, i32)>,
    next_report: u64,
    progress: &'a mut dyn FnMut(Progress),
    seed: u64,
}

impl Solver<'_> {
    fn solve(&mut self) -> Solution {
        self.grow();
        let (mut run, mut bound) = (self.play(), None);
        let is_missed = |it: &Target| !it.is_touched;
        if run.is_none() || self.puzzle.pickups.iter().any(is_missed) {
            bound = Bound::new(&self.puzzle.graph.builder.probe, self.puzzle.start.feet);
        }
        let is_possible = |it: &Target| bound.as_ref().is_none_or(|bound| bound.admits(it.area));
        let is_impossible = run.is_none() && !self.puzzle.goal.iter().any(is_possible);

        let (mut stale_rounds, mut last_news) = (0, self.ticks());
        while run.is_none()
            && !is_impossible
            && (stale_rounds < STALE_ROUNDS || self.ticks() < last_news + STALE_TICKS)
            && self.has_budget()
        {
            stale_rounds += 1;
            if self.explore(self.start, u64::MAX, |it| !it.exits.is_empty()) {
                (stale_rounds, last_news) = (0, self.ticks());
            }
            run = self.play();
        }
        let are_all_had =
            |it: &Self| !it.puzzle.pickups.iter().any(|it| !it.is_touched && is_possible(it));
        let end = self.ticks() + AFTERTHOUGHT;
        while !are_all_had(self) && self.ticks() < end && self.has_budget() {
            self.explore(self.start, end, are_all_had);
        }
        let traps = self.traps();
        let run = run.or_else(|| self.play());

        let verdict_of = |it: &Target| match it.is_touched {
            true => Verdict::Reached,
            false if is_possible(it) => Verdict::NotFound,
            false => Verdict::Impossible,
        };
        let verdict = match run {
            Some(_) => Verdict::Reached,
            None if is_impossible => Verdict::Impossible,
            None => Verdict::NotFound,
        };
        let Playthrough { inputs, trail } = run.unwrap_or_default();
        let places = closure(&self.puzzle.graph.builder.places, self.start);
        Solution {
            verdict,
            inputs,
            trail,
            pickups: self.puzzle.pickups.iter().map(verdict_of).collect(),
            places: places.into_iter().map(|id| self.on_screen(self.body_at(id))).collect(),
            reach: self.reach(),
            traps,
            ticks_searched: self.ticks(),
            is_out_of_budget: self.ticks() >= self.puzzle.budget,
        }
    }

    fn ticks(&self) -> u64 {
        self.puzzle.graph.ticks_played()
    }

    /// Whether it may go on. It also reports progress when that is due.
    fn has_budget(&mut self) -> bool {
        let ticks = self.ticks();
        if ticks >= self.next_report {
            self.next_report = ticks + REPORT_EVERY;
            (self.progress)(Progress { ticks, places: self.puzzle.graph.builder.places.len() });
        }
        ticks < self.puzzle.budget
    }

    fn body_at(&self, id: PlaceId) -> Aabb {
        let builder = &self.puzzle.graph.builder;
        let place = &builder.places[id];
        Aabb::standing(place.feet, Units::new(builder.probe.size.x, place.height))
    }

    fn on_screen(&self, area: Aabb) -> Bounds {
        self.puzzle.graph.builder.probe.on_screen(area)
    }

    fn reach(&self) -> Vec<Bounds> {
        let side = self.puzzle.graph.builder.places.spacing;
        let mut cells: Vec<_> = self.cells.iter().copied().collect();
        cells.sort_unstable();
        let corners = cells.into_iter().map(|(x, y)| Units::new(x.into(), y.into()) * side);
        corners.map(|min| self.on_screen(Aabb { min, max: min + Units::new(side, side) })).collect()
    }

    /// Tries the repertoire from every new place.
    fn grow(&mut self) {
        while !self.puzzle.graph.builder.is_done() && self.has_budget() {
            if let Some(place) = self.puzzle.graph.builder.step() {
                self.watch(&Sortie::from_rest(place), true);
            }
        }
        self.puzzle.graph.digest = None;
    }

    /// Notes what the flights in the builder's tree have passed.
    fn watch(&mut self, sortie: &Sortie, is_from_rest: bool) {
        let Puzzle { graph: Graph { builder, .. }, goal, pickups, .. } = &mut self.puzzle;
        let (nodes, width, side) =
            (&builder.flights.nodes, builder.probe.size.x, builder.places.spacing);
        let body = |pose: &Pose| Aabb::standing(pose.feet, Units::new(width, pose.height));
        let (mut swept, mut last_cell) = (Aabb::EMPTY, None);
        for node in nodes {
            swept = swept.union(body(&node.pose));
            let middle = node.pose.feet - Units::new(0, node.pose.height / 2);
            let cell = (middle.x.div_euclid(side) as i32, middle.y.div_euclid(side) as i32);
            if last_cell.replace(cell) != Some(cell) {
                self.cells.insert(cell);
            }
        }
        for pickup in pickups.iter_mut().filter(|it| !it.is_touched && it.area.touches(&swept)) {
            pickup.is_touched = nodes.iter().any(|node| pickup.is_met_by(&body(&node.pose)));
        }
        if goal.iter().any(|it| it.area.touches(&swept)) {
            let meets =
                |&node: &usize| goal.iter().any(|it| it.is_met_by(&body(&nodes[node].pose)));
            let first = usize::from(!is_from_rest);
            if let Some(node) = (first..nodes.len()).filter(meets).min_by_key(|&it| nodes[it].depth)
            {
                let stunt = (node != ROOT).then(|| sortie.stunt(builder, node).0);
                self.exits.push((sortie.place, stunt));
            }
        }
    }

    /// One round of random play from all that `root` leads to, until `is_enough` or the tick `end`.
    /// It returns whether that has come to lead to more.
    fn explore(&mut self, root: PlaceId, end: u64, is_enough: impl Fn(&Self) -> bool) -> bool {
        self.seed += 1;
        let (mut explorer, mut known, mut has_news) =
            (Explorer::new(self.seed), HashSet::new(), false);
        let take_stock = |builder: &mut Builder,
                          explorer: &mut Explorer,
                          known: &mut HashSet<_>| {
            for id in closure(&builder.places, root).into_iter().filter(|&id| known.insert(id)) {
                explorer.start_from(builder, id);
            }
        };
        take_stock(&mut self.puzzle.graph.builder, &mut explorer, &mut known);
        while !is_enough(self) && self.ticks() < end && self.has_budget() {
            let Some(sortie) = explorer.fly(&mut self.puzzle.graph.builder) else { break };
            self.watch(&sortie, false);
            let (Some(landing), builder) = (sortie.landing, &mut self.puzzle.graph.builder) else {
                continue;
            };
            builder.probe.put(builder.flights.pose(landing));
            match builder.settle() {
                None => explorer.slide_on(builder, &sortie, landing),
                Some(to) if known.contains(&to) => {}
                Some(to) => {
                    let (stunt, ticks) = sortie.stunt(builder, landing);
                    builder.add_stunt(sortie.place, stunt, ticks, to);
                    self.grow();
                    take_stock(&mut self.puzzle.graph.builder, &mut explorer, &mut known);
                    has_news = true;
                }
            }
        }
        has_news
    }

    /// The traps that random play finds no way out of either.
    fn traps(&mut self) -> Vec<Bounds> {
        let (end, mut tried) = (self.ticks() + AFTERTHOUGHT, vec![]);
        while self.has_budget() {
            let places = &self.puzzle.graph.builder.places;
            // Where a start in the air comes down is the start too.
            let falls = places[self.start]
                .edges
                .iter()
                .filter(|_| places[self.start].posture == Posture::Falling);
            let below = falls
                .map(|it| it.to)
                .min_by_key(|&it| (places[it].feet.x - self.puzzle.start.feet.x).abs());
            let exits: Vec<_> = self.exits.iter().map(|it| it.0).chain(below).collect();
            let found = traps(places, self.start, &exits);
            let is_new = |trap: &&Vec<PlaceId>| !trap.iter().any(|it| tried.contains(it));
            let Some(trap) = found.iter().filter(is_new).min_by_key(|it| it.len()) else {
                let round = |trap: &Vec<PlaceId>| {
                    let bodies = trap.iter().map(|&id| self.body_at(id));
                    self.on_screen(bodies.fold(Aabb::EMPTY, Aabb::union))
                };
                return found.iter().map(round).collect();
            };
            if !(0..STALE_ROUNDS).any(|_| self.explore(trap[0], end, |_| false)) {
                tried.push(trap[0]);
            }
        }
        Vec::new()
    }

    /// A run to the goal. It drops each exit that fails.
    fn play(&mut self) -> Option<Playthrough> {
        // To stand in the goal is the plainest way to reach it, and a short stunt the next.
        self.exits.sort_by_key(|it| it.1.as_ref().map(Stunt::timed_ticks));
        while let Some((place, stunt)) = self.exits.first().cloned() {
            if let Some(run) = play(&mut self.puzzle, [self.start, place], stunt.as_ref()) {
                return Some(run);
            }
            self.exits.remove(0);
        }
        None
    }
}
