//! Connected components, by a plain flood fill.

use std::collections::{BTreeMap, BTreeSet};

use crate::scene::{P, p};

/// From a cell to the four that share a side with it.
pub(crate) const BESIDE: [P; 4] = [p(1, 0), p(-1, 0), p(0, 1), p(0, -1)];

/// Maps each cell to the least of its pool.
pub(crate) fn pools(mut cells: BTreeSet<P>, neighbors: impl Fn(P) -> Vec<P>) -> BTreeMap<P, P> {
    let mut pools = BTreeMap::new();
    while let Some(first) = cells.pop_first() {
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            pools.insert(cell, first);
            waiting.extend(neighbors(cell).into_iter().filter(|next| cells.remove(next)));
        }
    }
    pools
}
