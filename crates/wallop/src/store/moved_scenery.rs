//! The scenery as it has moved since a reader last looked, for sweeps by relative motion.
//!
//! The store has everything where it ended. So a sweep against something that moved is made in that
//! frame: its start is taken along with the scenery, and its end stays where it is.

use super::odometers::{Displacement, Odometers};
use super::{Filter, Movable, Store};
use crate::math::{Angle, Bounds, Offset, Units};

#[derive(Clone, Copy)]
pub(crate) struct MovedScenery<'a> {
    store: &'a Store,
    seen: Option<&'a Odometers>,
    /// No point has gone further. It is 0 if nothing has moved.
    pub(crate) furthest: i64,
}

/// How one piece of scenery has moved, or several that went alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SceneryMotion {
    pub(crate) by: Units,
    pub(crate) turn: Angle,
    /// Where that has ended, if it turned.
    pivot: Units,
}

impl SceneryMotion {
    /// An order that does not depend on the place in the world, but between bodies that turn alike.
    fn rank(&self) -> [i64; 5] {
        [self.by.x, self.by.y, self.turn.0, self.pivot.x, self.pivot.y]
    }

    /// How far the part of it that is at `point` has yet to go, with this share of the tick `left`.
    pub(crate) fn way_to_end(&self, point: Units, left: f64) -> Units {
        let by = (Offset::from(self.by) * left).rounded();
        by + self.swing(point + by, left)
    }

    /// How far the part of it that ends at `point` had yet to go, with this share of the tick `left`.
    pub(crate) fn way_to(&self, point: Units, left: f64) -> Units {
        (Offset::from(self.by) * left).rounded() - self.swing(point, -left)
    }

    /// How fast the part of it that ends at `point` went, with this share of the tick `left`. In units a tick.
    pub(crate) fn velocity(&self, point: Units, left: f64) -> Offset {
        let arm = self.share(-left).turn((point - self.pivot).into());
        Offset::from(self.by) + arm.turned() * self.turn.degrees().to_radians()
    }

    /// A share of its turn.
    pub(crate) fn share(&self, share: f64) -> Angle {
        Angle((self.turn.0 as f64 * share) as i64)
    }

    /// Into how many chords to cut a way that keeps to `area`, so that in its frame none is more than about a
    /// quarter of a pixel off.
    pub(crate) fn chords(&self, area: &Bounds) -> u32 {
        if self.turn == Angle::ZERO {
            return 1;
        }
        let Bounds { min, max } = area.swept(self.by).moved(-self.pivot);
        let radians = self.turn.degrees().abs().to_radians();
        let bend = radians * (radians * max.max(-min).length() + 2.0 * (max - min).length());
        (libm::sqrt(bend / 512.0) as u32).clamp(0, 255) + 1
    }

    fn swing(&self, point: Units, share: f64) -> Units {
        let arm = if self.turn == Angle::ZERO {
            return Units::ZERO;
        } else {
            (point - self.pivot).clamped_to_range()
        };
        self.share(share).turn(arm.into()).rounded() - arm
    }
}

impl<'a> MovedScenery<'a> {
    pub(crate) fn new(store: &'a Store, seen: Option<&'a Odometers>) -> Self {
        let unmeasured = Self { store, seen, furthest: 0 };
        let reach = |of| Some(unmeasured.reach_of(of, &unmeasured.motion_of(of)?));
        Self {
            furthest: store
                .odometers
                .readings
                .iter()
                .filter_map(|it| reach(it.of))
                .max()
                .unwrap_or(0),
            ..unmeasured
        }
    }

    /// For a reader that sweeps nothing.
    pub(crate) fn still(store: &'a Store) -> Self {
        Self { store, seen: Some(&store.odometers), furthest: 0 }
    }

    /// `None` if it has stood still. Further than a sweep can go, it counts as teleported.
    pub(crate) fn motion_of(&self, movable: Movable) -> Option<SceneryMotion> {
        let odometers = &self.store.odometers;
        let moved @ Displacement { by, turn } = odometers.since(odometers.of(movable)?, self.seen);
        let (turn, pivot) = match movable {
            Movable::Body(slot) if turn != Angle::ZERO => {
                (turn.at_most_a_turn(), self.store.pivot(slot))
            }
            _ => (Angle::ZERO, Units::ZERO),
        };
        (moved != Displacement::default() && by.within_range("").is_ok()).then_some(SceneryMotion {
            by,
            turn,
            pivot,
        })
    }

    fn reach_of(&self, movable: Movable, motion: &SceneryMotion) -> i64 {
        motion.by.reach() + self.swing_of(movable, motion)
    }

    fn swing_of(&self, movable: Movable, motion: &SceneryMotion) -> i64 {
        let Movable::Body(slot) = movable else { return 0 };
        let hinge = self.store.mechanism(slot).and_then(|it| it.hinge.as_ref());
        hinge.filter(|_| motion.turn != Angle::ZERO).map_or(0, |hinge| hinge.reach(motion.turn))
    }

    /// The motions of what passes `filter` and may have been in `area`, each once.
    pub(crate) fn motions_near(
        &self,
        area: Bounds,
        filter: Filter,
    ) -> impl Iterator<Item = SceneryMotion> {
        let (store, padded) = (self.store, area.padded(self.furthest));
        let next = move |after: Option<&SceneryMotion>| {
            let mut next = None::<SceneryMotion>;
            let mut offer = |movable| {
                if let Some(motion) = self.motion_of(movable)
                    && after.is_none_or(|it| it.rank() < motion.rank())
                    && let Some(bounds) = store.bounds_of(movable)
                    && bounds
                        .padded(self.swing_of(movable, &motion))
                        .swept(-motion.by)
                        .touches(&area)
                {
                    next = next.into_iter().chain([motion]).min_by_key(SceneryMotion::rank);
                }
            };
            store.layers_near(|| padded, filter).for_each(|(slot, _)| offer(Movable::Layer(slot)));
            store.search_scenery_bodies(&padded, filter, |slot| offer(Movable::Body(slot)));
            next
        };
        core::iter::successors((self.furthest > 0).then(|| next(None)).flatten(), move |it| {
            next(Some(it))
        })
    }
}
