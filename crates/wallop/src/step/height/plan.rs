//! Works out where a change of height leaves a body and the actors that it moves, without making it.
//!
//! Nothing moves in the plane, so this is a problem along a line. An end of the span that goes
//! outward pushes a [`Stack`] ahead of it, and a top that sinks takes its riders down.

use alloc::vec::Vec;

use super::MovedHeight;
use super::stack::Stack;
use crate::error::Error;
use crate::groups::Role;
use crate::height::{HeightWay, Span};
use crate::store::{ColliderKey, Order, Store};

/// The span that each body which moves ends with, by its slot. Sorted.
#[derive(Debug, Default)]
pub(crate) struct Heights(Vec<(u32, Span)>);

impl Heights {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, Span)> {
        self.0.iter().copied()
    }

    /// The span that anything ends with, whether it moves or not.
    pub(crate) fn of(&self, store: &Store, key: ColliderKey) -> Span {
        let ColliderKey::Body(slot) = key else { return store.height_of(key) };
        self.find(slot).map_or(store[slot].height, |index| self.0[index].1)
    }

    fn find(&self, slot: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&slot, |it| it.0)
    }

    fn set(&mut self, slot: u32, height: Span) {
        match self.find(slot) {
            Ok(index) => self.0[index].1 = height,
            Err(index) => self.0.insert(index, (slot, height)),
        }
    }

    fn raise(&mut self, store: &Store, slot: u32, by: i64) -> Result<(), Error> {
        let [low, high] = store[slot].height.units();
        let height = Span::from_units(low + by, high + by);
        self.set(slot, height.map_err(|_| Error::OutOfRange { argument: "height" })?);
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(crate) struct HeightPlan {
    pub(crate) heights: Heights,
    /// The slot of each actor that is crushed, and what it is pushed against.
    crushes: Vec<(u32, ColliderKey)>,
    /// The actors that may have events, in the order of those.
    actors: Vec<(Order, u32)>,
    above: Stack,
    below: Stack,
}

impl HeightPlan {
    /// Plans the change of a body that is switched on, from one bounded span to another.
    pub(crate) fn plan(
        &mut self,
        store: &Store,
        slot: u32,
        goal: Span,
    ) -> Result<MovedHeight, Error> {
        let Self { heights, crushes, above, below, .. } = self;
        let (start, role) = (store[slot].height, store[slot].role);
        let ([start_low, start_high], [goal_low, goal_high]) = (start.units(), goal.units());
        let ceiling = above.gather(store, slot, goal, HeightWay::Up, goal_high - start_high);
        let floor = below.gather(store, slot, goal, HeightWay::Down, start_low - goal_low);

        // An end that is stopped holds the other back, to keep the length, but never turns it round.
        let (mut low, mut high, length) = (goal_low, goal_high, goal_high - goal_low);
        if let Some((room, _)) = ceiling {
            high = start_high + room;
            low = (high - length).max(start_low.min(goal_low));
        }
        if let Some((room, _)) = floor {
            low = start_low - room;
            high = (low + length).min(start_high.max(high));
        }
        let height = Span::from_units(low, high)?;

        heights.0.clear();
        crushes.clear();
        heights.set(slot, height);
        for (stack, sign, travel) in
            [(&mut *above, 1, high - start_high), (below, -1, start_low - low)]
        {
            for actor in stack.push(store, travel) {
                heights.raise(store, actor.slot, sign * actor.travel)?;
                let obstacle = actor.obstacle.filter(|_| actor.is_squeezed && role != Role::Plank);
                crushes.extend(obstacle.map(|obstacle| (actor.slot, obstacle)));
            }
        }
        if high < start_high {
            for rider in above.riders(store, slot, goal) {
                let mut drop = start_high - high;
                let feet = i64::from(store[rider.slot].height.low);
                rider.search_blockers(store, HeightWay::Down, |floor, _| {
                    drop = drop.min(feet - i64::from(heights.of(store, floor).high));
                });
                heights.raise(store, rider.slot, -drop)?;
            }
        }
        let [floor, ceiling] = [floor, ceiling].map(|stop| stop.map(|it| store.collider(it.1)));
        self.list_actors(store);
        Ok(MovedHeight { height, floor, ceiling })
    }

    fn list_actors(&mut self, store: &Store) {
        let Self { heights, actors, .. } = self;
        actors.clear();
        for (moved, _) in heights.iter() {
            let body = &store[moved];
            actors.push((body.order, moved));
            if store.may_be_sensed(moved) {
                store.search_actors(&body.bounds(), |slot, actor, def| {
                    actors.extend(def.is_triggered_by(body.groups).then_some((actor.order, slot)));
                });
            }
        }
        actors.sort_unstable();
        actors.dedup();
    }

    /// The slot of each actor that may have events, in the order of those, and what it is crushed against.
    pub(crate) fn actors(&self) -> impl Iterator<Item = (u32, Option<ColliderKey>)> {
        let obstacle = |actor| Some(self.crushes.iter().find(|it| it.0 == actor)?.1);
        self.actors.iter().map(move |&(_, actor)| (actor, obstacle(actor)))
    }
}
