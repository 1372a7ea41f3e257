//! Whether an actor has room to change its size.

use super::obstacle_cache::{ObstacleCache, ObstacleSource};
use crate::math::{Bounds, Units};

/// It widens with its feet at the higher of their two heights, and then they go down. No side may go
/// through a one-way platform.
pub(super) fn can_resize<S: ObstacleSource>(cache: &mut ObstacleCache<S>, new: &Bounds) -> bool {
    let old = cache.start;
    let feet = old.max.y.min(new.max.y);
    let narrow = Units::new(old.min.x, feet - old.size_units().y);
    let growth =
        [(new.min.x - old.min.x).min(0), (new.max.x - old.max.x).max(0)].map(|x| Units::new(x, 0));
    let upward = Units::new(0, (new.min.y - narrow.y).min(0));
    let places = Bounds::spanning(narrow + growth[0], narrow + growth[1]).swept(upward);
    let nearby = cache.at_size(old.size_units(), places);
    if growth.iter().chain([&upward]).any(|&by| nearby.crosses_one_way(narrow, by)) {
        return false;
    }
    let raised = Units::new(new.min.x, feet - new.size_units().y);
    let nearby = cache.at_size(new.size_units(), Bounds::spanning(raised, new.min));
    nearby.is_free(new.min) && !nearby.crosses_one_way(raised, new.min - raised)
}
