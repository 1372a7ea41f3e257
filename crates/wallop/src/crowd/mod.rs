//! Actors among actors: who met whom from which side, and parting those that overlap.

mod meetings;
mod settle;

use alloc::vec::Vec;

use meetings::ActorSweep;
pub use meetings::Meeting;

use crate::error::Error;
use crate::groups::Role;
use crate::handles::BodyId;
use crate::math::Bounds;
use crate::world::World;

/// An actor that was in the world when the tick began.
#[derive(Clone, Copy, Debug)]
struct CrowdMember {
    id: BodyId,
    /// Where it was when the tick began, and when the crowd was last settled.
    began: Bounds,
    settled: Bounds,
}

/// Finds which actors ran into each other during a tick and on which side, for stomps and contact
/// damage. Stacking and pushing do not need it. For thousands of enemies, see
/// [`Horde`](crate::Horde).
///
/// It holds nothing from one tick to the next, so a snapshot need not include it.
///
/// ```
/// use wallop::{ActorSettings, Body, Crowd, Direction, Groups, Rect, World};
///
/// let mut world = World::new();
/// let wary = ActorSettings::default().senses(Groups::ACTOR);
/// let hero = world.add(Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)).settings(wary))?;
/// let slime = world.add(Body::actor(Rect::new(4.0, 40.0, 12.0, 8.0)))?;
/// let (mut crowd, mut meetings) = (Crowd::new(), Vec::new());
///
/// crowd.begin(&world);
/// world.move_by(hero, [0.0, 200.0])?;
/// world.move_by(slime, [-1.0, 0.0])?;
/// crowd.meetings(&world, &mut meetings);
///
/// // A stomp, although the hero fell right through within the tick.
/// assert_eq!((meetings[0].other.body(), meetings[0].side), (Some(slime), Direction::Down));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "stomp")]
pub struct Crowd {
    /// In the order of their handles.
    members: Vec<CrowdMember>,
    sweeps: Vec<ActorSweep>,
    jammed: Vec<BodyId>,
    met: Vec<Meeting>,
    shoves: Vec<settle::Shove>,
}

impl Crowd {
    /// A crowd that has begun no tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes where each actor stands. Call it first in a tick, after any teleports.
    pub fn begin(&mut self, world: &World) {
        self.members.clear();
        let actors = world.store().bodies().iter().filter(|(_, body)| body.role == Role::Actor);
        self.members.extend(actors.map(|(slot, body)| {
            let now = body.bounds();
            CrowdMember { id: world.store().id(slot), began: now, settled: now }
        }));
    }

    /// Makes an actor that was teleported during the tick count as having started it where it is
    /// now.
    pub fn mark_teleported(&mut self, world: &World, actor: BodyId) -> Result<(), Error> {
        let now = world.store().actor(actor)?.0.bounds();
        if let Some(index) = self.index_of(actor) {
            self.members[index] = CrowdMember { id: actor, began: now, settled: now };
        }
        Ok(())
    }

    fn index_of(&self, actor: BodyId) -> Option<usize> {
        self.members.binary_search_by_key(&actor, |member| member.id).ok()
    }

    fn note_places(&mut self, world: &World) {
        for member in &mut self.members {
            if let Ok(bounds) = world.bounds(member.id) {
                member.settled = bounds;
            }
        }
    }
}
