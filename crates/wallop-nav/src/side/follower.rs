//! Turns a graph into each tick's input.

use alloc::sync::Arc;
use alloc::vec::Vec;

use wallop::{BodyId, Checksum, Error, Input, Platformer, ToUnits, Units, World};

use super::crossing::Crossing;
use super::graph::Graph;
use super::link::LinkId;
use super::places::PlaceId;
use super::plan::{Leg, Then};
use super::probe::Pose;
use super::steering::Gait;
use super::stunt::{Keys, Stunt};

/// For how many seconds it tries at the start of a stunt before it takes another way. A dash's
/// cooldown comes on top.
const PATIENCE: f32 = 1.0;

/// How many ways that failed it remembers.
pub(super) const MOST_SHUNNED: usize = 8;

/// Chases a target over a [`Graph`], by giving each tick's [`Input`] for a [`Platformer`].
///
/// It only presses keys. It rehearses each jump from the character's real state before it takes
/// off, and plans again when the character is not where it expected. It is plain state, which names
/// no actor and borrows nothing: a clone is a snapshot, and a new one can take over at any time.
/// With the feature `serde` it can be saved.
///
/// ```
/// use wallop::{Body, Platformer, World};
/// use wallop_nav::{Agent, Follower, Graph, Status};
///
/// let mut world = World::new();
/// world.add(Body::solid([0.0, 160.0, 100.0, 16.0]))?;
/// world.add(Body::solid([150.0, 130.0, 100.0, 16.0]))?;
/// let wolf = world.add(Body::actor([10.0, 144.0, 12.0, 16.0]))?;
/// let (mut controller, mut follower) = (Platformer::default(), Follower::new());
/// let mut graph = Graph::new(&world, &Agent::of(&world, wolf, &controller)?)?;
///
/// while follower.status() != Status::Arrived {
///     let input = follower.input(&mut graph, &world, wolf, &controller, [200.0, 130.0])?;
///     controller.update(&mut world, wolf, input)?;
/// }
/// assert_eq!(world.bounds(wolf)?.feet(), [200.0, 130.0].into());
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "NavigationAgent", alias = "chase", alias = "path_follower")]
pub struct Follower {
    pub(super) task: Task,
    pub(super) status: Status,
    /// Where its last input should have left the feet.
    pub(super) expected: Option<Units>,
    /// The place that it planned for.
    pub(super) planned: Option<Units>,
    /// The checksum of the graph that it last steered by.
    pub(super) graph: u32,
    pub(super) ticks_tried: u32,
    /// The ends of the last few edges of that graph that failed it.
    pub(super) shunned: Vec<[Units; 2]>,
}

/// What a [`Follower`] was doing when it gave its last input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is on its way.
    #[default]
    Following,
    /// It rests at the target, or on the floor under it.
    Arrived,
    /// It knows no way to the target. It goes as near as it can.
    NoRoute,
    /// It is at or on this link.
    Crossing(LinkId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    None,
    Steer(Leg),
    /// It has made `tick` of the stunt's `ticks`, and may have a leg to go `after` it.
    Perform {
        stunt: Stunt,
        tick: u32,
        ticks: u32,
        after: Option<Leg>,
    },
    Cross(Crossing),
}

impl Checksum for Follower {
    fn checksum(&self) -> u64 {
        let task = match &self.task {
            Task::None => 0,
            Task::Steer(leg) => leg.checksum(),
            Task::Perform { stunt, tick, ticks, after } => (stunt, tick, ticks, after).checksum(),
            Task::Cross(Crossing { link, from, to }) => (link, from, to).checksum(),
        };
        let Self { status, expected, planned, graph, ticks_tried, shunned, task: _ } = self;
        (task, status, expected, planned, graph, ticks_tried, shunned).checksum()
    }
}

impl Checksum for Status {
    fn checksum(&self) -> u64 {
        match self {
            Self::Following => 0,
            Self::Arrived => 1,
            Self::NoRoute => 2,
            Self::Crossing(link) => (3_u8, link).checksum(),
        }
    }
}

impl Follower {
    /// One with no plan yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What it was doing when it gave its last input.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The input for this tick that takes `actor` toward `target`, which is where its feet should
    /// be. Pass it to `controller`, whose settings must be those that the graph was built for.
    ///
    /// The graph is lent to rehearse in. What one follower does with it changes nothing for another.
    pub fn input(
        &mut self,
        graph: &mut Graph,
        world: &World,
        actor: BodyId,
        controller: &Platformer,
        target: impl ToUnits,
    ) -> Result<Input, Error> {
        let (target, agent) = (graph.point(target, "target")?, graph.agent());
        let (frame, size) = (agent.frame(), graph.builder.probe.size);
        let refusal = |argument, expected| Err(Error::Invalid { argument, expected });
        if world.settings(actor)?.down != agent.actor.down {
            return refusal("actor", "one whose `down` is the graph's");
        } else if world.standing_size(actor)? != frame.size(size)
            || world.is_round(actor)? != agent.is_round
        {
            return refusal("actor", "of the graph's size and shape");
        } else if *controller.settings() != agent.controller {
            return refusal("controller", "set as the graph's are");
        }
        let pose = Pose::of(world.bounds(actor)?, controller.state, frame);
        let input = self.cross(graph, world, &pose).unwrap_or_else(|| {
            let goal = graph.place_under(target);
            self.head_for(graph, &pose, goal, target.x)
        });
        Ok(frame.leave(input))
    }

    /// The input toward `goal`, and from there along its floor toward `x`.
    pub(crate) fn head_for(
        &mut self,
        graph: &mut Graph,
        pose: &Pose,
        goal: Option<PlaceId>,
        x: i64,
    ) -> Input {
        graph.builder.probe.take_over(pose);
        let pose = graph.builder.probe.pose;
        if self.expected.is_some_and(|it| it != pose.feet) {
            self.task = Task::None;
        }
        let input = self.perform().or_else(|| self.steer(graph, &pose, goal?, x));
        let input = input.unwrap_or_else(|| self.recover(graph, &pose, x));

        let probe = &mut graph.builder.probe;
        probe.put(&pose);
        probe.tick(input);
        self.expected = Some(probe.pose.feet);
        input
    }

    fn perform(&mut self) -> Option<Input> {
        let Task::Perform { stunt, tick, ticks, after } = &mut self.task else { return None };
        let input = stunt.keys(*tick).input();
        *tick += 1;
        if tick == ticks {
            self.task = after.take().map_or(Task::None, Task::Steer);
        }
        Some(input)
    }

    /// `None` if the character is at no place that the graph knows.
    fn steer(&mut self, graph: &mut Graph, pose: &Pose, goal: PlaceId, x: i64) -> Option<Input> {
        let (wanted, checksum) = (Some(graph.builder.places[goal].feet), graph.digest().checksum);
        if core::mem::replace(&mut self.graph, checksum) != checksum {
            self.planned = None;
            self.shunned.clear();
        }
        let mut leg = match core::mem::take(&mut self.task) {
            Task::Steer(leg)
                if self.planned == wanted
                    && if leg.gait == Gait::Climb {
                        pose.is_climbing()
                    } else {
                        pose.is_grounded()
                    }
                    && !(leg.then == Then::Plan && leg.to == pose.feet) =>
            {
                leg
            }
            _ => {
                let from = graph.builder.known_place()?;
                self.planned = wanted;
                let (leg, place) =
                    (graph.first_leg([from, goal], &self.shunned), &graph.builder.places[from]);
                // A climb is known to be clear only in line with its places.
                match pose.is_climbing() && pose.feet.x != place.feet.x && leg.to.y != place.feet.y
                {
                    true => Leg { to: place.feet, then: Then::Plan, ..leg },
                    false => leg,
                }
            }
        };
        if leg.then == Then::Stay && leg.gait == Gait::Walk {
            leg.to.x = graph.nearest_on_floor(goal, x);
        }
        let (way, spacing) = (leg.to - pose.feet, graph.builder.places.spacing);
        graph.builder.probe.put(pose);
        let is_there =
            way.x == 0 && (leg.gait != Gait::Climb || way.y == 0) && graph.builder.probe.is_still();
        self.status = match leg.then {
            Then::Stay if is_there => Status::Arrived,
            Then::GiveUp => Status::NoRoute,
            _ => Status::Following,
        };
        match &leg.then {
            // It need not stop first, if the stunt also works at the speed that it has.
            Then::Stunt { stunt, to } if way.x.abs().max(way.y.abs()) <= spacing / 2 => {
                if let Some(ticks) = graph.rehearse(pose, stunt, |_| false)
                    && let Some(after) = graph.ends_by(*to)
                {
                    self.ticks_tried = 0;
                    self.task = Task::Perform { stunt: stunt.clone(), tick: 0, ticks, after };
                    return self.perform();
                }
                self.ticks_tried = self.ticks_tried.saturating_add(1);
                let controller = &graph.agent().controller;
                let cooldown = controller.dash.map_or(0.0, |it| it.cooldown);
                if is_there && self.ticks_tried > graph.agent().ticks(PATIENCE + cooldown) {
                    self.shun([leg.to, *to]);
                }
            }
            &Then::Link { link, to } if is_there => {
                self.status = Status::Crossing(link);
                self.task = Task::Cross(Crossing { link, from: pose.feet, to });
            }
            _ => self.ticks_tried = 0,
        }
        graph.builder.probe.put(pose);
        let input = graph.builder.probe.steer(leg.to, leg.gait, leg.brake);
        if self.task == Task::None {
            self.task = Task::Steer(leg);
        }
        Some(input)
    }

    fn shun(&mut self, ends: [Units; 2]) {
        if self.shunned.len() == MOST_SHUNNED {
            self.shunned.remove(0);
        }
        self.shunned.push(ends);
        (self.planned, self.ticks_tried) = (None, 0);
    }

    /// Off the graph, as in the air after a blow: takes the first of a few ways that ends safely.
    fn recover(&mut self, graph: &mut Graph, pose: &Pose, x: i64) -> Input {
        let side = if x < pose.feet.x { -1 } else { 1 };
        let (mut runs, sides) = (Vec::new(), [side, 0, -side]);
        let (step, plain) = (graph.agent().ticks(0.25), |x| Keys::arrows(x, 0));
        // On a floor that has no place, such as a fast belt or a crate, it must first get off.
        let lead = if pose.has_footing() { step } else { 0 };
        runs.extend(sides.map(|x| (plain(x), lead, plain(x))));
        runs.extend([side, -side].map(|x| (plain(x), step, Keys::NONE)));
        runs.extend(sides.map(|x| (plain(x), 1, Keys::jumping(x))));
        // From a ledge that it hangs on.
        runs.push((Keys::NONE, 0, Keys::arrows(0, -1)));
        self.task = Task::None;
        self.status = Status::Following;
        for (first, ticks, last) in runs {
            let stunt = Stunt { runs: Arc::new([(first, ticks)]), last };
            if let Some(ticks) = graph.rehearse(pose, &stunt, |_| false)
                && graph.resting_place().is_some()
            {
                self.task = Task::Perform { stunt, tick: 0, ticks, after: None };
                break;
            }
        }
        self.perform().unwrap_or_else(|| {
            self.status = Status::NoRoute;
            Input::default()
        })
    }

    /// The input for a link that it is on.
    fn cross(&mut self, graph: &mut Graph, world: &World, pose: &Pose) -> Option<Input> {
        let Task::Cross(crossing) = self.task else { return None };
        let input = crossing.input(graph, world, pose);
        self.expected = None;
        if input.is_none() {
            self.task = Task::None;
        }
        input
    }
}
