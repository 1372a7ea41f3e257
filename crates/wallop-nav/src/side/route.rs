//! The quickest chain of edges from one place to another, by A*.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::places::{PlaceId, Places};

/// An edge: the place that it leaves, and its index there.
pub(crate) type Hop = (PlaceId, u32);

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that last saw the place.
    search: u32,
    cost: u32,
    by: Hop,
}

/// Room to search in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    count: u32,
    visits: Vec<Visit>,
    /// The estimate in the upper half, and the place in the lower.
    open: BinaryHeap<Reverse<u64>>,
    /// The result.
    pub(crate) hops: Vec<Hop>,
}

impl Search {
    /// Finds the way to `to` or, if there is none, to the place nearest to it, and returns where it
    /// ends. No edge may cost less than `least_cost` for each unit that it goes sideways.
    pub(crate) fn run(
        &mut self,
        places: &Places,
        [from, to]: [PlaceId; 2],
        least_cost: f32,
        mut is_open: impl FnMut(PlaceId, PlaceId) -> bool,
    ) -> PlaceId {
        if self.count == u32::MAX {
            *self = Self::default();
        }
        self.count += 1;
        self.visits.resize(places.slots(), Visit::default());
        self.open.clear();
        let (search, goal) = (self.count, places[to].feet);
        let key = |id: PlaceId, cost: u32| {
            let rest = ((places[id].feet.x - goal.x).abs() as f32 * least_cost) as u32;
            Reverse(u64::from(cost.saturating_add(rest)) << 32 | u64::from(id))
        };
        self.visits[from as usize] = Visit { search, cost: 0, by: (from, 0) };
        self.open.push(key(from, 0));
        let mut nearest = (i64::MAX, from);
        while let Some(entry) = self.open.pop() {
            let id = entry.0 as PlaceId;
            let cost = self.visits[id as usize].cost;
            if entry != key(id, cost) {
                continue;
            } else if id == to {
                nearest.1 = to;
                break;
            }
            let way = places[id].feet - goal;
            nearest = nearest.min((way.x.abs() + way.y.abs(), id));
            for (index, edge) in (0..).zip(&places[id].edges) {
                let (cost, visit) = (cost.saturating_add(edge.cost), self.visits[edge.to as usize]);
                if (visit.search != search || cost < visit.cost) && is_open(id, edge.to) {
                    self.visits[edge.to as usize] = Visit { search, cost, by: (id, index) };
                    self.open.push(key(edge.to, cost));
                }
            }
        }
        self.hops.clear();
        let mut at = nearest.1;
        while at != from {
            let hop = self.visits[at as usize].by;
            self.hops.push(hop);
            at = hop.0;
        }
        self.hops.reverse();
        nearest.1
    }
}
