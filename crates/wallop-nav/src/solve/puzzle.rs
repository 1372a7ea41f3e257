//! A level to finish, and the checks of its start and goal.

use alloc::vec::Vec;

use wallop::{Anchor, Bounds, Shape, ToUnits, World};

use super::report::{Progress, Solution, SolveError};
use super::solver::solve;
use super::target::Target;
use crate::aabb::Aabb;
use crate::side::{Agent, Graph, Pose};

/// A side-view level with a start and a goal, to check whether it can be finished.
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
/// let verdict = |controller| {
///     let hero = Agent::new([12.0, 16.0], controller);
///     Puzzle::new(&world, &hero, [20.0, 160.0], [flag.clone()]).map(|it| it.solve(|_| {}).verdict)
/// };
/// assert_eq!(verdict(PlatformerSettings::default())?, Verdict::Impossible);
/// assert_eq!(verdict(PlatformerSettings::default().air_jumps(1))?, Verdict::Reached);
/// # Ok::<(), wallop_nav::SolveError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Puzzle {
    pub(super) graph: Graph,
    pub(super) start: Pose,
    pub(super) goal: Vec<Target>,
    pub(super) pickups: Vec<Target>,
    pub(super) budget: u64,
}

impl Puzzle {
    /// The ticks that a search may play, unless it is given another [budget](Self::budget).
    pub const BUDGET: u64 = 30_000_000;

    /// From rest with the [feet](Agent::feet) at `start`, to overlap any shape of `goal`. A point counts as a
    /// square of 2 px.
    pub fn new(
        world: &World,
        agent: &Agent,
        start: impl ToUnits,
        goal: impl IntoIterator<Item = Shape>,
    ) -> Result<Self, SolveError> {
        let mut graph = Graph::unseeded(world, agent)?;
        let (feet, probe) = (graph.point(start, "start")?, &mut graph.builder.probe);
        Bounds::new(Anchor::Feet, feet, probe.size)?;
        let body = Aabb::standing(feet, probe.size);
        if probe.would_overlap(feet, probe.solids()) {
            return Err(SolveError::StartInSolid);
        } else if probe.would_overlap(feet, agent.deadly) {
            return Err(SolveError::StartInHazard);
        }
        let goal = goal.into_iter().map(|it| Target::new(it, probe.outline()));
        let goal = goal.collect::<Result<Vec<_>, _>>()?;
        if !goal.is_empty() && goal.iter().all(|it| it.is_buried(probe)) {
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

    /// Makes it also report which of these pickups can be reached.
    pub fn pickups(mut self, pickups: impl IntoIterator<Item = Shape>) -> Result<Self, SolveError> {
        let probe = &mut self.graph.builder.probe;
        let pickups = pickups.into_iter().map(|it| Target::new(it, probe.outline()));
        self.pickups = pickups.collect::<Result<_, _>>()?;
        probe.extent = self.pickups.iter().fold(probe.extent, |all, it| all.union(it.area));
        Ok(self)
    }

    /// Sets the most ticks of the controller that the search may play.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Searches, with the same result on every machine. It calls `progress` now and then.
    pub fn solve(self, mut progress: impl FnMut(Progress)) -> Solution {
        solve(self, &mut progress)
    }
}
