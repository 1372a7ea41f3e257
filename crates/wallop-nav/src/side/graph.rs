//! The facade of the side view: building, editing and searching.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use wallop::{Checksum, Error, ToBounds, ToUnits, Units, Vec2, World};

use super::agent::Agent;
use super::builder::Builder;
use super::link::{Link, LinkId, Linked};
use super::places::{COST_PER_TICK, Edge, PlaceId, Posture, Way};
use super::probe::Probe;
use super::route::{Hop, Search};
use super::seeds::seeds;
use super::steering::Gait;
use crate::aabb::{Aabb, LIMIT, checked_box, checked_point};

/// The places where one kind of character can stand or climb, and the ways between them.
///
/// Each way was found by playing it through the character's own controller, on a copy of the
/// world's scenery. Actors are no part of that. One graph serves any number of
/// [followers](crate::Follower). Its points are [feet](Agent::feet).
#[derive(Clone, Debug)]
#[doc(alias = "navmesh", alias = "platformer_pathfinding")]
pub struct Graph {
    pub(crate) builder: Builder,
    pub(crate) search: Search,
    pub(crate) links: BTreeMap<LinkId, Linked>,
    /// `None` whenever a way may have come or gone.
    pub(crate) digest: Option<Digest>,
    seeds: Vec<Units>,
    next_link: u32,
}

/// What takes a look at every edge to know.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest {
    /// The least that any edge costs for each unit sideways.
    least_cost: f32,
    /// Of its edges. Equal graphs have the same, however they were built, so a follower that has
    /// been loaded keeps its plan.
    pub(crate) checksum: u32,
}

/// One edge of a graph, for a debug view or a look at a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the feet are as it begins.
    pub from: Vec2,
    /// Where they are as it ends.
    pub to: Vec2,
    /// How it is made.
    pub kind: StepKind,
}

/// How a [`Step`] is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// Along a floor.
    Walk,
    /// Along a floor, crouching.
    Crawl,
    /// Along a ladder.
    Climb,
    /// By replaying recorded input: a jump, a fall or a dash, or getting onto or off a ladder.
    Stunt,
    /// By one of the game's links.
    Link(LinkId),
}

/// The quickest way that a graph has between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// In order.
    pub steps: Vec<Step>,
    /// About how long it takes.
    pub seconds: f32,
}

impl Graph {
    /// Builds the whole graph. The error names a size or setting that is invalid.
    pub fn new(world: &World, agent: &Agent) -> Result<Self, Error> {
        let mut graph = Self::unbuilt(world, agent)?;
        graph.build(u64::MAX);
        Ok(graph)
    }

    /// An empty graph, to be [built](Self::build) over several frames.
    pub fn unbuilt(world: &World, agent: &Agent) -> Result<Self, Error> {
        let mut graph = Self::unseeded(world, agent)?;
        graph.seeds = seeds(&graph.builder.probe, graph.builder.probe.extent);
        Ok(graph)
    }

    /// One that grows only from the places that it is given.
    pub(crate) fn unseeded(world: &World, agent: &Agent) -> Result<Self, Error> {
        Ok(Self {
            builder: Builder::new(world, agent)?,
            search: Search::default(),
            links: BTreeMap::new(),
            digest: None,
            seeds: Vec::new(),
            next_link: 0,
        })
    }

    /// Goes on building until it has played `ticks` ticks of the controller, and finishes the place
    /// that it is at. It returns whether all is built. Meanwhile routes use what there is.
    pub fn build(&mut self, ticks: u64) -> bool {
        if self.is_built() {
            return true;
        }
        let end = self.builder.probe.ticks.saturating_add(ticks);
        while self.builder.probe.ticks < end && !self.is_built() {
            match self.builder.needs_walks.is_empty().then(|| self.seeds.pop()).flatten() {
                Some(seed) => self.builder.plant(seed),
                None => _ = self.builder.step(),
            }
        }
        self.attach_links();
        self.is_built()
    }

    /// Whether there is nothing left to [build](Self::build).
    pub fn is_built(&self) -> bool {
        self.seeds.is_empty() && self.builder.is_done()
    }

    /// How many ticks of the controller it has played in all, to build and for its followers.
    pub fn ticks_played(&self) -> u64 {
        self.builder.probe.ticks
    }

    /// The kind of character that it is for.
    pub fn agent(&self) -> &Agent {
        &self.builder.probe.agent
    }

    /// Tells the graph about an edit to `world`, all of which lies within `changed`. It drops the
    /// edges that passed near there, and [`build`](Self::build) finds them again.
    pub fn update(&mut self, world: &World, changed: impl ToBounds) -> Result<(), Error> {
        let changed = self.agent().frame().enter(checked_box(changed, "changed")?);
        let builder = &mut self.builder;
        let mut probe = Probe::new(world, &builder.probe.agent)?;
        probe.ticks = builder.probe.ticks;
        let old_bottom = core::mem::replace(&mut builder.probe, probe).extent.max.y;
        let probe = &builder.probe;
        builder.has_ladders = probe.overlaps(probe.extent, probe.agent.controller.ladders);

        // Where the feet are when the character is in the edit, or can feel it.
        let felt = crate::aabb::to_units(probe.agent.actor.step + probe.agent.controller.nudge) + 2;
        let mut near = changed.padded(Units::new(probe.size.x / 2 + felt, felt));
        near.max.y += probe.size.y;
        let (has_sunk, places) = (probe.extent.max.y > old_bottom, &mut builder.places);
        let mut is_stale = alloc::vec![false; places.slots()];
        let ids: Vec<PlaceId> = places.ids().collect();
        let is_gone: Vec<bool> = (0..places.slots() as PlaceId)
            .map(|id| near.touches(&Aabb::point(places[id].feet)))
            .collect();
        for &id in &ids {
            let place = &places[id];
            is_stale[id as usize] = is_gone[id as usize]
                || near.touches(&place.reach)
                || (has_sunk && place.reach.max.y > old_bottom)
                || place.edges.iter().any(|it| is_gone[it.to as usize]);
        }
        builder.needs_walks.retain(|&id| !is_stale[id as usize]);
        builder.needs_stunts.retain(|&id| !is_stale[id as usize]);
        for id in ids.into_iter().filter(|&id| is_stale[id as usize]) {
            if is_gone[id as usize] {
                self.seeds.push(places[id].feet);
                places.remove(id);
            } else {
                places[id].edges.clear();
                builder.needs_walks.push_back(id);
            }
        }
        self.seeds.extend(seeds(probe, near));
        self.attach_links();
        Ok(())
    }

    /// Adds a way of the game's own, such as a lift or a door.
    pub fn link(&mut self, link: Link) -> Result<LinkId, Error> {
        let ends = [self.point(link.from, "from")?, self.point(link.to, "to")?];
        if !(0.0..=3600.0).contains(&link.seconds) {
            return Err(Error::Invalid { argument: "seconds", expected: "from 0 to 3600" });
        }
        let cost = self.agent().ticks(link.seconds).saturating_mul(COST_PER_TICK).max(1);
        let id = LinkId(self.next_link);
        self.next_link = self.next_link.wrapping_add(1);
        self.links.insert(id, Linked { ends, passage: link.passage, cost });
        self.attach_links();
        Ok(id)
    }

    /// Takes a link away, as for a door that is locked, and returns whether it was there.
    pub fn unlink(&mut self, link: LinkId) -> bool {
        let was_there = self.links.remove(&link).is_some();
        self.detach_links();
        self.attach_links();
        was_there
    }

    fn detach_links(&mut self) {
        let places = &mut self.builder.places;
        for id in 0..places.slots() as PlaceId {
            places[id].edges.retain(|edge| !matches!(edge.way, Way::Link(_)));
        }
    }

    /// Puts each link between the places that are now nearest to its ends.
    fn attach_links(&mut self) {
        self.digest = None;
        if self.links.is_empty() {
            return;
        }
        self.detach_links();
        let places = &mut self.builder.places;
        let close = Units::new(2 * places.spacing, 2 * places.spacing);
        for (id, link) in &self.links {
            let ends = link.ends.map(|end| {
                places.within(Aabb::point(end).padded(close)).min_by_key(|&id| {
                    let way = places[id].feet - end;
                    way.x.abs() + 2 * way.y.abs()
                })
            });
            if let [Some(from), Some(to)] = ends {
                places[from].edges.push(Edge { to, cost: link.cost, way: Way::Link(id.0) });
            }
        }
    }

    /// A caller's point, in the agent's frame. The error calls it `argument`.
    pub(crate) fn point(
        &self,
        point: impl ToUnits,
        argument: &'static str,
    ) -> Result<Units, Error> {
        Ok(self.agent().frame().enter(checked_point(point, argument)?))
    }

    /// Where a place is on the screen.
    fn feet_at(&self, id: PlaceId) -> Vec2 {
        self.agent().frame().leave(self.builder.places[id].feet).to_pixels()
    }

    pub(crate) fn digest(&mut self) -> Digest {
        let places = &self.builder.places;
        *self.digest.get_or_insert_with(|| {
            let (mut least_cost, mut sum) = (1.0, 0);
            for from in places.ids().map(|id| &places[id]) {
                for edge in &from.edges {
                    let to = places[edge.to].feet;
                    let cost = edge.cost as f32 / (to.x - from.feet.x).abs() as f32;
                    least_cost = libm::fminf(least_cost, cost);
                    sum = (sum, from.feet, to, edge.cost).checksum();
                }
            }
            Digest { least_cost, checksum: sum as u32 }
        })
    }

    /// The place for feet at `feet`: the one that is there or, in the air, the first below.
    pub(crate) fn place_under(&self, feet: Units) -> Option<PlaceId> {
        let places = &self.builder.places;
        let score = |&id: &PlaceId| {
            let way = places[id].feet - feet;
            way.x.abs() + if way.y < 0 { -2 * way.y } else { way.y }
        };
        let (min, side) = (feet - Units::new(places.spacing, places.spacing), places.spacing);
        let below = Aabb { min, max: Units::new(feet.x + side, LIMIT) };
        let rests = |&id: &PlaceId| places[id].posture != Posture::Falling;
        let nearest = || places.ids().filter(rests).min_by_key(score);
        places.within(below).filter(rests).min_by_key(score).or_else(nearest)
    }

    /// Searches, and returns the place at which the hops end.
    pub(crate) fn find(
        &mut self,
        ends: [PlaceId; 2],
        is_open: impl FnMut(PlaceId, PlaceId) -> bool,
    ) -> PlaceId {
        let least_cost = self.digest().least_cost;
        self.search.run(&self.builder.places, ends, least_cost, is_open)
    }

    /// The quickest way for feet at `from` to get to `to`, if there is one. A point in the air
    /// stands for the place under it. A [`Follower`](crate::Follower) turns routes into inputs.
    #[doc(alias = "find_path", alias = "astar")]
    pub fn route(&mut self, from: impl ToUnits, to: impl ToUnits) -> Result<Option<Route>, Error> {
        let ends = [self.point(from, "from")?, self.point(to, "to")?];
        let [Some(from), Some(to)] = ends.map(|it| self.place_under(it)) else { return Ok(None) };
        if self.find([from, to], |_, _| true) != to {
            return Ok(None);
        }
        let hops = self.search.hops.iter();
        let cost: f32 = hops.clone().map(|&hop| self.edge(hop).cost as f32).sum();
        Ok(Some(Route {
            steps: hops.map(|&hop| self.step(hop.0, self.edge(hop))).collect(),
            seconds: cost / COST_PER_TICK as f32 / self.agent().controller.ticks_per_second,
        }))
    }

    pub(crate) fn edge(&self, (from, index): Hop) -> &Edge {
        &self.builder.places[from].edges[index as usize]
    }

    fn step(&self, from: PlaceId, edge: &Edge) -> Step {
        let [from, to] = [from, edge.to].map(|id| self.feet_at(id));
        let kind = match edge.way {
            Way::Steer(Gait::Walk) => StepKind::Walk,
            Way::Steer(Gait::Crawl) => StepKind::Crawl,
            Way::Steer(Gait::Climb) => StepKind::Climb,
            Way::Stunt(_) => StepKind::Stunt,
            Way::Link(id) => StepKind::Link(LinkId(id)),
        };
        Step { from, to, kind }
    }

    /// Where the feet are at each place.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        self.builder.places.ids().map(|id| self.feet_at(id))
    }

    /// Every way from one place to another.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let places = &self.builder.places;
        places.ids().flat_map(move |id| places[id].edges.iter().map(move |it| self.step(id, it)))
    }
}
