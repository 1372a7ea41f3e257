//! A graph for each kind of chaser in side view, built a little in each tick.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wallop::{BodyId, Error, Input, Platformer, Units, World};
use wallop_nav::{Agent, Follower, Graph, Link, LinkId, Status};

use super::survey::{Edit, Survey, union};

/// How many graphs are kept that no chaser uses, for those that are yet to be spawned.
const MOST_IDLE: usize = 4;

/// More edits than this in one tick are taken as one, since each costs a look at the whole graph.
const MOST_EDITS: usize = 8;

/// A link, and the serial of the entity that offers it.
type Offer = (u64, Link);

#[derive(Clone, Debug)]
pub(crate) struct Graphs {
    /// How many ticks of the controller building may play in each of the game's.
    pub(crate) budget: u64,
    kinds: Vec<Kind>,
}

#[derive(Clone, Debug)]
struct Kind {
    agent: Agent,
    /// Snapshots share it until it is changed. What a follower does with it changes no result.
    graph: Arc<Mutex<Graph>>,
    links: Vec<(Offer, LinkId)>,
    is_used: bool,
}

impl Kind {
    fn lock(&self) -> MutexGuard<'_, Graph> {
        self.graph.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// To change it.
    fn own(&mut self) -> MutexGuard<'_, Graph> {
        if Arc::strong_count(&self.graph) > 1 {
            let copy = self.lock().clone();
            self.graph = Arc::new(Mutex::new(copy));
        }
        self.lock()
    }

    fn update(&mut self, survey: &Survey, edits: &[Edit]) -> Result<(), Error> {
        let edits = edits.iter().filter(|it| it.groups.intersects(self.agent.scenery()));
        let mut areas: Vec<_> = edits.map(|it| it.bounds).collect();
        if areas.len() > MOST_EDITS {
            areas = areas.into_iter().reduce(union).into_iter().collect();
        }
        areas.into_iter().try_for_each(|it| self.own().update(&survey.still, it))
    }

    fn link(&mut self, offers: &[Offer]) -> Result<(), Error> {
        if self.links.iter().map(|it| &it.0).eq(offers) {
            return Ok(());
        }
        let mut old = std::mem::take(&mut self.links);
        for &offer in offers {
            let id = match old.iter().position(|it| it.0 == offer) {
                Some(index) => old.remove(index).1,
                None => self.own().link(offer.1)?,
            };
            self.links.push((offer, id));
        }
        old.into_iter().for_each(|(_, id)| _ = self.own().unlink(id));
        Ok(())
    }
}

impl Graphs {
    pub(crate) const BUDGET: u64 = 4000;

    pub(crate) fn new() -> Self {
        Self { budget: Self::BUDGET, kinds: Vec::new() }
    }

    /// Begins a tick: takes in edits and links, and goes on building.
    pub(crate) fn update(
        &mut self,
        survey: &Survey,
        edits: &[Edit],
        offers: &[Offer],
    ) -> Result<(), Error> {
        let mut idle = self.kinds.iter().filter(|it| !it.is_used).count();
        self.kinds.retain(|it| {
            let is_dropped = !it.is_used && idle > MOST_IDLE;
            idle -= usize::from(is_dropped);
            !is_dropped
        });
        let mut budget = self.budget;
        for kind in &mut self.kinds {
            kind.update(survey, edits)?;
            kind.link(offers)?;
            if std::mem::take(&mut kind.is_used) && budget > 0 && !kind.lock().is_built() {
                let mut graph = kind.own();
                let before = graph.ticks_played();
                graph.build(budget);
                budget = budget.saturating_sub(graph.ticks_played() - before);
            }
        }
        Ok(())
    }

    /// This tick's input for a follower, and the serial of the link that it is at.
    pub(crate) fn steer(
        &mut self,
        survey: &Survey,
        agent: Agent,
        follower: &mut Follower,
        (world, actor, legs): (&World, BodyId, &Platformer),
        target: Units,
    ) -> Result<(Input, Option<u64>), Error> {
        let index = self.kinds.iter().position(|it| it.agent == agent).unwrap_or(self.kinds.len());
        if index == self.kinds.len() {
            let graph = Arc::new(Mutex::new(Graph::unbuilt(&survey.still, &agent)?));
            self.kinds.push(Kind { agent, graph, links: Vec::new(), is_used: true });
        }
        let kind = &mut self.kinds[index];
        kind.is_used = true;
        let input = follower.input(&mut kind.lock(), world, actor, legs, target)?;
        let link = kind.links.iter().find(|it| follower.status() == Status::Crossing(it.1));
        Ok((input, link.map(|((serial, _), _)| *serial)))
    }
}
