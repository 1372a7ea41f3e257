//! Moving solids, planks and triggers, all at once.
//!
//! Every actor's fate is worked out from the world as it was, and only then does anything move.
//! So the order in which the bodies are given cannot matter.

use alloc::vec::Vec;
use core::ops::Range;

use super::carry::{self, Ride};
use crate::math::Fraction;
use crate::world::{Motions, Order, Scene, Source, Waypoint};
use crate::{BodyId, Crush, Error, Event, Role, ToUnits, World};

/// An actor that something moves near.
#[derive(Clone, Debug)]
struct Bystander {
    order: Order,
    slot: u32,
    /// The speed of the fastest solid or plank that comes up to it.
    threat: i64,
    path: Range<usize>,
    crushes: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    motions: Motions,
    bystanders: Vec<Bystander>,
    ride: carry::Scratch,
}

impl World {
    /// Moves solids, planks and triggers, as if steadily and all at once. Give all of a tick's in
    /// one call, before the actors move.
    ///
    /// An actor whose floor moves is carried, and one in a solid's way is pushed. A solid always
    /// goes the whole way: an actor that it pushes against another stops flush with that one, and
    /// an [`Event::Crush`] is queued. Actors do not block each other here; a
    /// [`Crowd`](crate::Crowd) sorts them out afterwards. A body that is given twice moves by the sum.
    ///
    /// ```
    /// use wallop::{Body, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add(Body::solid(Rect::new(0.0, 160.0, 48.0, 8.0)))?;
    /// let hero = world.add(Body::actor(Rect::new(10.0, 144.0, 12.0, 16.0)))?;
    /// world.shift([(lift, [3.0, -2.0])])?;
    /// assert_eq!(world.bounds(hero)?.corner(), Vec2::new(13.0, 142.0));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn shift(
        &mut self,
        shifts: impl IntoIterator<Item = (BodyId, impl ToUnits)>,
    ) -> Result<(), Error> {
        let mut scratch = core::mem::take(&mut self.shifting);
        scratch.motions.clear();
        let result = shifts.into_iter().try_for_each(|(body, by)| {
            if self.scene.body(body, "shifts")?.role == Role::Actor {
                return Err(Error::Invalid {
                    argument: "shifts",
                    expected: "solids, planks and triggers: actors use `move_by`",
                });
            }
            scratch.motions.add(body.0.slot, by.checked("shifts")?);
            Ok(())
        });
        let result = result.and_then(|()| self.make_shift(&mut scratch));
        self.shifting = scratch;
        result
    }

    fn make_shift(&mut self, scratch: &mut Scratch) -> Result<(), Error> {
        let Scratch { motions, bystanders, ride } = scratch;
        let scene = &self.scene;
        motions.finish();
        bystanders.clear();
        for (slot, by) in motions.iter() {
            scene.bodies[slot].bounds().moved(by.within_range("shifts")?).within_range("shifts")?;
            add_bystanders(scene, motions, slot, bystanders);
        }
        tidy(bystanders);

        ride.clear();
        for actor in bystanders.iter_mut().filter(|actor| actor.threat > 0) {
            let (waypoints, crushes) = (ride.path.len(), ride.crushes.len());
            Ride::new(scene, motions, actor.slot, ride)?.run(actor.threat)?;
            (actor.path, actor.crushes) = (waypoints..ride.path.len(), crushes..ride.crushes.len());
        }
        // From here on the actors count as moving too, for those that sense them.
        for index in 0..bystanders.len() {
            let Bystander { slot, ref path, .. } = bystanders[index];
            if let [first, .., last] = ride.path[path.clone()] {
                motions.add(slot, last.at - first.at);
                if scene.may_be_sensed(slot) {
                    add_bystanders(scene, motions, slot, bystanders);
                }
            }
        }
        tidy(bystanders);

        for actor in bystanders.iter() {
            let at = self.scene.bodies[actor.slot].bounds().min;
            let standing_still = [Fraction::ZERO, Fraction::ONE].map(|t| Waypoint { at, t });
            let path = if actor.path.is_empty() {
                &standing_still
            } else {
                &ride.path[actor.path.clone()]
            };
            self.sense_shift(actor.slot, path, motions);
            for &[pusher, obstacle] in &ride.crushes[actor.crushes.clone()] {
                let [pusher, obstacle] =
                    [pusher, obstacle].map(|source| self.scene.collider(source));
                let (actor, actor_tag) =
                    (self.scene.id(actor.slot), self.scene.bodies[actor.slot].tag);
                self.events.push_back(Event::Crush(Crush { actor, actor_tag, pusher, obstacle }));
            }
        }
        for (slot, by) in motions.iter() {
            self.scene.place(slot, self.scene.bodies[slot].bounds().moved(by));
        }
        Ok(())
    }
}

/// Adds the actors that the body in `slot` touches on its way, and that it blocks or triggers.
fn add_bystanders(scene: &Scene, motions: &Motions, slot: u32, bystanders: &mut Vec<Bystander>) {
    let (body, by) = (&scene.bodies[slot], motions.of(Source::Body(slot)));
    if !body.enabled {
        return;
    }
    scene.search_actors(&body.bounds().swept(by).padded(1), |slot, actor, gait| {
        let blocks = body.role != Role::Actor && gait.blocked_by.intersects(body.groups);
        if (blocks || gait.senses.intersects(body.groups)) && actor.height.overlaps(body.height) {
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
