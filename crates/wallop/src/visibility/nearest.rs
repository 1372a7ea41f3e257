//! The nearest thing to a point.

use crate::geometry::Posed;
use crate::math::{Bounds, UNITS_PER_PIXEL, Units, Vec2, to_pixels};
use crate::query::closest;
use crate::store::{Candidate, Collider, Filter, Rank, Store};

/// Something near a point, from [`World::nearest`](crate::World::nearest) or
/// [`World::visible`](crate::World::visible).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proximity {
    /// What it is.
    pub collider: Collider,
    /// Its nearest point. From `visible`, the nearest visible point that was found.
    pub point: Vec2,
    /// How far away that is, in pixels. It is 0 from inside.
    pub distance: f32,
}

impl Proximity {
    /// Where the point of `found` that is nearest to `point` lies from there, and on which part.
    /// It is worked out about the origin, so it is the same anywhere in the world.
    pub(super) fn offset_to(found: &Candidate, point: Units) -> Option<(Vec2, f32, u32)> {
        let gap = closest(Bounds::point(Units::ZERO), Posed::from(found.shape).moved(-point))?;
        Some((gap.points[1], gap.distance, gap.parts[1]))
    }

    /// Nearest first, and then the order of results that tie.
    pub(super) fn order(&self, store: &Store) -> (u32, Rank) {
        (self.distance.to_bits(), store.rank_of(&self.collider))
    }
}

/// The square that is searched grows until it holds the nearest so far, so a long reach costs little
/// where something is close.
pub(crate) fn nearest(
    store: &Store,
    point: Units,
    within: i64,
    filter: Filter,
) -> Option<Proximity> {
    let (mut reach, mut best) = (within.min(32 * UNITS_PER_PIXEL), None::<Proximity>);
    loop {
        store.search(&Bounds::point(point).padded(reach + 1), filter, |found| {
            let limit = best.map_or(to_pixels(within), |best| best.distance);
            let at_least = found.shape.bounds.apart_from(&Bounds::point(point)).reach();
            if to_pixels(at_least) <= limit
                && let Some((offset, distance, part)) = Proximity::offset_to(&found, point)
                && distance <= limit
            {
                let collider = store.collider_part((found.key, part));
                let new = Proximity { collider, point: point.to_pixels() + offset, distance };
                best = best.into_iter().chain([new]).min_by_key(|it| it.order(store));
            }
        });
        if reach == within || best.is_some_and(|best| best.distance <= to_pixels(reach)) {
            return best;
        }
        reach = within.min(2 * reach);
    }
}
