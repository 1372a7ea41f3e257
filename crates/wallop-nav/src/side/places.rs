//! The nodes and edges of a graph, and the index that finds a node by where it is.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use wallop::{Groups, Units};

use super::steering::Gait;
use super::stunt::Stunt;
use crate::aabb::Aabb;

/// Costs are in this many parts of a tick.
pub(crate) const COST_PER_TICK: u32 = 16;

pub(crate) type PlaceId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Posture {
    Standing,
    /// With no room to stand up.
    Crouching,
    Climbing,
    /// Only the start of a level can be such a place.
    Falling,
}

/// Where a character can be at rest.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) feet: Units,
    pub(crate) posture: Posture,
    pub(crate) height: i64,
    pub(crate) floor: Groups,
    pub(crate) edges: Vec<Edge>,
    /// Round wherever the feet went while its edges were tried. An edit elsewhere changes none.
    pub(crate) reach: Aabb,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) to: PlaceId,
    pub(crate) cost: u32,
    pub(crate) way: Way,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Way {
    /// By steering, to the next place on the same floor or ladder.
    Steer(Gait),
    Stunt(Stunt),
    /// The game's link with this index.
    Link(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Places {
    /// How far apart places are, along a floor or a ladder.
    pub(crate) spacing: i64,
    /// A place that is removed stays here with no edges, until its slot is used again.
    slots: Vec<Place>,
    free: Vec<PlaceId>,
    /// By column, height, x and posture.
    index: BTreeMap<(i64, i64, i64, Posture), PlaceId>,
}

impl Places {
    pub(crate) fn new(spacing: i64) -> Self {
        Self { spacing, slots: Vec::new(), free: Vec::new(), index: BTreeMap::new() }
    }

    /// One more than the highest id.
    pub(crate) fn slots(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.index.len()
    }

    /// From left to right.
    pub(crate) fn ids(&self) -> impl Iterator<Item = PlaceId> {
        self.index.values().copied()
    }

    fn key(&self, feet: Units, posture: Posture) -> (i64, i64, i64, Posture) {
        (feet.x.div_euclid(self.spacing), feet.y, feet.x, posture)
    }

    pub(crate) fn at(&self, feet: Units, posture: Posture) -> Option<PlaceId> {
        self.index.get(&self.key(feet, posture)).copied()
    }

    /// Those whose feet are in `area`.
    pub(crate) fn within(&self, area: Aabb) -> impl Iterator<Item = PlaceId> {
        let columns = area.min.x.div_euclid(self.spacing)..=area.max.x.div_euclid(self.spacing);
        columns.flat_map(move |column| {
            let first = (column, area.min.y, i64::MIN, Posture::Standing);
            let found = self
                .index
                .range(first..)
                .take_while(move |(key, _)| key.0 == column && key.1 <= area.max.y);
            found.filter(move |(key, _)| (area.min.x..=area.max.x).contains(&key.2)).map(|it| *it.1)
        })
    }

    pub(crate) fn add(&mut self, place: Place) -> PlaceId {
        let key = self.key(place.feet, place.posture);
        let id = self.free.pop().unwrap_or(self.slots.len() as PlaceId);
        match self.slots.get_mut(id as usize) {
            Some(slot) => *slot = place,
            None => self.slots.push(place),
        }
        let replaced = self.index.insert(key, id);
        debug_assert!(replaced.is_none(), "a place was added twice");
        id
    }

    /// The caller sees to the edges that lead to it.
    pub(crate) fn remove(&mut self, id: PlaceId) {
        self.index.remove(&self.key(self[id].feet, self[id].posture));
        self[id].edges.clear();
        self.free.push(id);
    }

    /// The next place along the floor from `from`, to the left if `side` is negative.
    pub(crate) fn beside(&self, from: PlaceId, side: i64) -> Option<PlaceId> {
        let is_along = |edge: &&Edge| {
            matches!(edge.way, Way::Steer(Gait::Walk | Gait::Crawl))
                && (self[edge.to].feet.x - self[from].feet.x).signum() == side.signum()
        };
        self[from].edges.iter().find(is_along).map(|edge| edge.to)
    }

    /// Whether a straight walk or climb from `from` leads to `to`. Adds its way to `reach`.
    pub(crate) fn are_joined(&self, mut from: PlaceId, to: PlaceId, reach: &mut Aabb) -> bool {
        let (goal, posture) = (self[to].feet, self[from].posture);
        // How far off it is, counting only the axes that steering can change.
        let gap = |id: PlaceId| {
            let way = goal - self[id].feet;
            way.x.abs() + if posture == Posture::Climbing { way.y.abs() } else { 0 }
        };
        while from != to {
            let mut steps = self[from].edges.iter().filter(|it| matches!(it.way, Way::Steer(_)));
            let Some(next) = steps.find(|it| gap(it.to) < gap(from)) else { return false };
            from = next.to;
            *reach = reach.union(Aabb::point(self[from].feet));
        }
        true
    }
}

impl Index<PlaceId> for Places {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.slots[id as usize]
    }
}

impl IndexMut<PlaceId> for Places {
    fn index_mut(&mut self, id: PlaceId) -> &mut Place {
        &mut self.slots[id as usize]
    }
}
