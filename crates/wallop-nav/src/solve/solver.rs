//! Grows a graph from the start until nothing more is found, and plays the way to the goal.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashSet;
use wallop::{Anchor, Bounds, Groups, Input, Shape, ToUnits, Units, World};

use super::bound::Bound;
use super::explore::{Explorer, Sortie};
use super::report::{Progress, Solution, SolveError, Verdict};
use super::traps::{closure, traps};
use crate::aabb::{Aabb, checked_point};
use crate::side::{Agent, Follower, Graph, PlaceId, Pose, ROOT, Stunt, Way};

/// How many ticks pass between two reports of progress.
const REPORT_EVERY: u64 = 100_000;

/// How many rounds of random play must find nothing, before the goal is given up.
const STALE_ROUNDS: u32 = 6;

/// Once the goal is settled, the most ticks of random play for pickups, and again for traps.
const AFTERTHOUGHT: u64 = 400_000;

/// A level to finish, in side view.
///
/// ```
/// use wallop::{Body, PlatformerSettings, Shape, World};
/// use wallop_nav::{Agent, Puzzle, Verdict};
///
/// let mut world = World::new();
/// world.add(Body::solid([0.0, 160.0, 200.0, 16.0]))?;
/// world.add(Body::solid([100.0, 90.0, 100.0, 70.0]))?;
/// let flag = Shape::rect([180.0, 74.0, 16.0, 16.0])?;
///
/// let verdict = |legs| {
///     let hero = Agent::new([12.0, 16.0], legs);
///     Puzzle::new(&world, &hero, [20.0, 160.0], [flag.clone()])?.solve(|_| {}).map(|it| it.verdict)
/// };
/// assert_eq!(verdict(PlatformerSettings::default())?, Verdict::Impossible);
/// assert_eq!(verdict(PlatformerSettings::default().air_jumps(1))?, Verdict::Reached);
/// # Ok::<(), wallop_nav::SolveError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Puzzle {
    graph: Graph,
    start: Pose,
    goal: Vec<Target>,
    pickups: Vec<Target>,
    budget: u64,
}

#[derive(Debug)]
struct Target {
    shape: Shape,
    area: Aabb,
    is_touched: bool,
}

impl Target {
    fn new(shape: Shape) -> Result<Self, wallop::Error> {
        let (area, pixel) = (Aabb::from(shape.bounds()), wallop::UNITS_PER_PIXEL);
        if area.size().x > 0 && area.size().y > 0 {
            return Ok(Self { shape, area, is_touched: false });
        }
        // A point on a floor would only ever be touched, and never overlapped.
        Self::new(Shape::rect(area.padded(Units::new(pixel, pixel)).bounds())?)
    }

    fn is_met_by(&self, body: &Aabb) -> bool {
        self.area.touches(body)
            && Shape::rect(body.bounds()).is_ok_and(|it| wallop::overlap(&it, &self.shape))
    }
}

impl Puzzle {
    /// The ticks that a search may play, unless it is given another [budget](Self::budget).
    pub const BUDGET: u64 = 30_000_000;

    /// From rest with the feet at `start`, to overlap any shape of `goal`. A point counts as a
    /// square of 2 px.
    pub fn new(
        world: &World,
        agent: &Agent,
        start: impl ToUnits,
        goal: impl IntoIterator<Item = Shape>,
    ) -> Result<Self, SolveError> {
        let mut graph = Graph::unseeded(world, agent)?;
        let (feet, probe) = (checked_point(start, "start")?, &mut graph.builder.probe);
        Bounds::new(Anchor::Feet, feet, probe.size)?;
        let body = Aabb::standing(feet, probe.size);
        if probe.overlaps(body, probe.solids()) {
            return Err(SolveError::StartInSolid);
        } else if probe.overlaps(body, agent.deadly) {
            return Err(SolveError::StartInHazard);
        }
        let goal = goal.into_iter().map(Target::new).collect::<Result<Vec<_>, _>>()?;
        if !goal.is_empty()
            && goal.iter().all(|it| is_buried(&probe.world, probe.solids(), it.area))
        {
            return Err(SolveError::GoalInSolid);
        }
        probe.extent = goal.iter().fold(probe.extent.union(body), |all, it| all.union(it.area));
        Ok(Self {
            start: probe.at_rest(feet),
            graph,
            goal,
            pickups: Vec::new(),
            budget: Self::BUDGET,
        })
    }

    /// Has it also tell which of these can be reached.
    pub fn pickups(mut self, pickups: impl IntoIterator<Item = Shape>) -> Result<Self, SolveError> {
        self.pickups = pickups.into_iter().map(Target::new).collect::<Result<_, _>>()?;
        let extent = &mut self.graph.builder.probe.extent;
        *extent = self.pickups.iter().fold(*extent, |all, it| all.union(it.area));
        Ok(self)
    }

    /// Sets the most ticks of the controller that the search may play.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Searches, with the same result on every machine. It calls `progress` now and then.
    pub fn solve(mut self, mut progress: impl FnMut(Progress)) -> Result<Solution, SolveError> {
        let builder = &mut self.graph.builder;
        builder.probe.take_over(&self.start);
        let start = builder.place_here();
        let mut solver = Solver {
            puzzle: self,
            start,
            exits: Vec::new(),
            cells: HashSet::new(),
            next_report: REPORT_EVERY,
            progress: &mut progress,
            seed: 0,
        };
        Ok(solver.solve())
    }
}

/// Whether every one of a grid of points in `area` is inside a solid.
fn is_buried(world: &World, solids: Groups, area: Aabb) -> bool {
    const STEPS: i64 = 16;
    let size = area.size() - Units::new(1, 1);
    (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| (x, y))).all(|(x, y)| {
        let min = area.min + Units::new(size.x * x / STEPS, size.y * y / STEPS);
        world.overlaps(Aabb { min, max: min + Units::new(1, 1) }.bounds(), solids) == Ok(true)
    })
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

        let mut stale_rounds = 0;
        while run.is_none() && !is_impossible && stale_rounds < STALE_ROUNDS && self.has_budget() {
            let has_news = self.explore(self.start, u64::MAX, |it| !it.exits.is_empty());
            stale_rounds = if has_news { 0 } else { stale_rounds + 1 };
            run = self.play();
        }
        let are_all_had =
            |it: &Self| !it.puzzle.pickups.iter().any(|it| !it.is_touched && is_possible(it));
        self.explore(self.start, self.ticks() + AFTERTHOUGHT, are_all_had);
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
        let (inputs, trail) = run.unwrap_or_default();
        let places = closure(&self.puzzle.graph.builder.places, self.start);
        Solution {
            verdict,
            inputs,
            trail,
            pickups: self.puzzle.pickups.iter().map(verdict_of).collect(),
            places: places.into_iter().map(|id| self.body_at(id).bounds()).collect(),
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

    fn reach(&self) -> Vec<Bounds> {
        let side = self.puzzle.graph.builder.places.spacing;
        let mut cells: Vec<_> = self.cells.iter().copied().collect();
        cells.sort_unstable();
        let corners = cells.into_iter().map(|(x, y)| Units::new(x.into(), y.into()) * side);
        corners.map(|min| Aabb { min, max: min + Units::new(side, side) }.bounds()).collect()
    }

    /// Tries the repertoire from every new place.
    fn grow(&mut self) {
        while !self.puzzle.graph.builder.is_done() && self.has_budget() {
            if let Some(place) = self.puzzle.graph.builder.step() {
                self.watch(&Sortie::from_rest(place), true);
            }
        }
        self.puzzle.graph.revision += 1;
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
        let take_stock = |builder: &mut crate::side::Builder,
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
            let exits: Vec<_> = self.exits.iter().map(|it| it.0).collect();
            let found = traps(&self.puzzle.graph.builder.places, self.start, &exits);
            let is_new = |trap: &&Vec<PlaceId>| !trap.iter().any(|it| tried.contains(it));
            let Some(trap) = found.iter().filter(is_new).min_by_key(|it| it.len()) else {
                let round = |trap: &Vec<PlaceId>| {
                    trap.iter().map(|&id| self.body_at(id)).fold(Aabb::EMPTY, Aabb::union).bounds()
                };
                return found.iter().map(round).collect();
            };
            if !(0..STALE_ROUNDS).any(|_| self.explore(trap[0], end, |_| false)) {
                tried.push(trap[0]);
            }
        }
        Vec::new()
    }

    /// The inputs and the trail of a run to the goal. It drops each exit and edge that fails.
    fn play(&mut self) -> Option<(Vec<Input>, Vec<Bounds>)> {
        // To stand in the goal is the plainest way to reach it, and a short stunt the next.
        self.exits.sort_by_key(|it| it.1.as_ref().map(Stunt::timed_ticks));
        while let Some((place, stunt)) = self.exits.first().cloned() {
            if let Some(run) = self.play_to(place, stunt.as_ref()) {
                return Some(run);
            }
            self.exits.remove(0);
        }
        None
    }

    /// Plays on a probe of its own, which is never put anywhere after the start.
    fn play_to(
        &mut self,
        exit: PlaceId,
        stunt: Option<&Stunt>,
    ) -> Option<(Vec<Input>, Vec<Bounds>)> {
        let Puzzle { graph, start, goal, .. } = &mut self.puzzle;
        let (mut hero, mut follower) = (graph.builder.probe.clone(), Follower::new());
        hero.put(start);
        let body = |pose: &Pose| Aabb::standing(pose.feet, Units::new(hero.size.x, pose.height));
        let (size, exit_at) = (hero.size, graph.builder.places[exit].feet);
        let (mut inputs, mut trail) = (Vec::new(), vec![body(start).bounds()]);
        let body = |pose: &Pose| Aabb::standing(pose.feet, Units::new(size.x, pose.height));
        let is_in_goal = |pose: &Pose| goal.iter().any(|it| it.is_met_by(&body(pose)));

        if graph.find([self.start, exit], |_, _| true) != exit {
            return None;
        }
        let hops = graph.search.hops.iter().map(|&hop| graph.edge(hop));
        let slack = u64::from(hero.agent.ticks(5.0)).max(60);
        let allowed = |it: &crate::side::Edge| {
            u64::from(it.cost) / 4 + if matches!(it.way, Way::Stunt(_)) { slack } else { 0 }
        };
        let limit = hops.map(allowed).sum::<u64>() + 4 * slack;
        let mut last_keys: Vec<Input> = Vec::new();
        while !is_in_goal(&hero.pose) {
            let pose = hero.pose;
            if let Some(stunt) = stunt.filter(|_| last_keys.is_empty() && pose.feet == exit_at)
                && let Some(ticks) = graph.rehearse(&pose, stunt, is_in_goal)
                && is_in_goal(&graph.builder.probe.pose)
            {
                last_keys.extend((0..ticks).rev().map(|tick| stunt.keys(tick).input()));
            }
            let input = last_keys
                .pop()
                .unwrap_or_else(|| follower.head_for(graph, &pose, Some(exit), exit_at.x));
            if !hero.tick(input) || (inputs.len() as u64 > limit && last_keys.is_empty()) {
                return None;
            }
            inputs.push(input);
            trail.push(body(&hero.pose).bounds());
        }
        Some((inputs, trail))
    }
}
