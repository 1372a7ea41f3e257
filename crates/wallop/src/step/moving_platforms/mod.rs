//! Plans a shift: solids, one-way platforms and triggers that all move at once.
//!
//! Every actor's fate is worked out from the world as it was, and only then does anything move.
//! So the order in which the bodies are given cannot matter.

mod motions;
mod push_and_crush;
mod ride;

use alloc::vec::Vec;
use core::ops::Range;

pub(crate) use motions::{Motions, Waypoint};
use ride::{Ride, RideScratch};

use crate::error::Error;
use crate::groups::Role;
use crate::handles::BodyId;
use crate::math::ToUnits;
use crate::store::{ColliderKey, Order, Store};

/// An actor that something moves near.
#[derive(Clone, Debug)]
struct Bystander {
    order: Order,
    slot: u32,
    /// The speed of the fastest blocker that comes up to it.
    threat: i64,
    /// Its ranges in the lists of [`RideScratch`].
    path: Range<usize>,
    crushes: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct ShiftPlan {
    /// Of the bodies that were given, and of the actors that they move.
    pub(super) motions: Motions,
    bystanders: Vec<Bystander>,
    rides: RideScratch,
}

impl ShiftPlan {
    pub(crate) fn plan(
        &mut self,
        store: &Store,
        shifts: impl IntoIterator<Item = (BodyId, impl ToUnits)>,
    ) -> Result<(), Error> {
        self.motions.clear();
        for (body, by) in shifts {
            if store.body(body, "shifts")?.role == Role::Actor {
                let expected = "solids, planks and triggers: actors use `move_by`";
                return Err(Error::Invalid { argument: "shifts", expected });
            }
            self.motions.add(body.0.slot, by.checked("shifts")?);
        }
        self.plan_actors(store)
    }

    fn plan_actors(&mut self, store: &Store) -> Result<(), Error> {
        let Self { motions, bystanders, rides } = self;
        motions.finish();
        bystanders.clear();
        for (slot, by) in motions.iter() {
            store[slot].bounds().moved(by.within_range("shifts")?).within_range("shifts")?;
            add_bystanders(store, motions, slot, bystanders);
        }
        tidy(bystanders);

        rides.clear();
        for actor in bystanders.iter_mut().filter(|actor| actor.threat > 0) {
            let (waypoints, crushes) = (rides.path.len(), rides.crushes.len());
            Ride::new(store, motions, actor.slot, rides)?.run(actor.threat)?;
            (actor.path, actor.crushes) =
                (waypoints..rides.path.len(), crushes..rides.crushes.len());
        }
        // From here on the actors count as moving too, for those that sense them.
        for index in 0..bystanders.len() {
            let Bystander { slot, ref path, .. } = bystanders[index];
            if let [first, .., last] = rides.path[path.clone()] {
                motions.add(slot, last.at - first.at);
                if store.may_be_sensed(slot) {
                    add_bystanders(store, motions, slot, bystanders);
                }
            }
        }
        tidy(bystanders);
        Ok(())
    }

    /// The slot of each actor that may have events, in the order of those. With it come its path, which
    /// is empty if it stays, and the pusher and the obstacle of each crush.
    pub(super) fn actors(&self) -> impl Iterator<Item = (u32, &[Waypoint], &[[ColliderKey; 2]])> {
        let RideScratch { path, crushes, .. } = &self.rides;
        self.bystanders
            .iter()
            .map(|it| (it.slot, &path[it.path.clone()], &crushes[it.crushes.clone()]))
    }
}

/// Adds the actors that the body in `slot` touches on its way, and that it blocks or triggers.
fn add_bystanders(store: &Store, motions: &Motions, slot: u32, bystanders: &mut Vec<Bystander>) {
    let (body, by) = (&store[slot], motions.of(ColliderKey::Body(slot)));
    if !body.enabled {
        return;
    }
    store.search_actors(&body.bounds().swept(by).padded(1), |slot, actor, def| {
        let blocks = body.role != Role::Actor && def.blocked_by.intersects(body.groups);
        if (blocks || def.senses.intersects(body.groups)) && actor.height.overlaps(body.height) {
            let threat = if blocks { by.reach() } else { 0 };
            bystanders.push(Bystander {
                order: actor.order,
                slot,
                threat,
                path: 0..0,
                crushes: 0..0,
            });
        }
    });
}

/// Leaves one entry for each actor, the one with the greatest threat, in the order of events.
fn tidy(bystanders: &mut Vec<Bystander>) {
    bystanders.sort_unstable_by_key(|actor| (actor.order, -actor.threat));
    bystanders.dedup_by_key(|actor| actor.slot);
}
