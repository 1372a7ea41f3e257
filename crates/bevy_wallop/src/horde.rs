//! All the members of the horde, moved in one batch.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use wallop::{Groups, HordeMember as Member, HordeReport};

use crate::clock::Clock;
use crate::messages::Faults;
use crate::shape::flip;
use crate::space::{Mover, Space};
use crate::velocity::Velocity;

/// A member of a horde: one of thousands of round enemies. It moves by its [`Velocity`], with soft
/// separation from the others and exact collision with walls.
///
/// It is not an actor, and sets off no trigger. To let bullets hit it, add a
/// [`Target`](crate::Target). The settings of the whole horde are in the [`Space`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Velocity)]
#[non_exhaustive]
#[must_use]
pub struct HordeMember {
    /// Its radius. Default: 0.5.
    pub radius: f32,
    /// Of two that overlap, the lighter gives way more. Default: 1.
    pub weight: f32,
    /// The groups that are walls to it. Default: solids.
    pub blocked_by: Groups,
}

impl Default for HordeMember {
    fn default() -> Self {
        Self::new(0.5)
    }
}

impl HordeMember {
    /// One of this radius.
    pub const fn new(radius: f32) -> Self {
        Self { radius, weight: 1.0, blocked_by: Groups::SOLID }
    }

    /// Sets [`weight`](field@Self::weight).
    pub const fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets [`blocked_by`](field@Self::blocked_by).
    pub const fn blocked_by(self, blocked_by: Groups) -> Self {
        Self { blocked_by, ..self }
    }
}

pub(crate) fn swarm(
    clock: Clock,
    mut space: ResMut<Space>,
    components: Query<(&HordeMember, &Velocity)>,
    (mut members, mut report): (Local<Vec<(usize, Option<Member>)>>, Local<HordeReport>),
    mut faults: Faults,
) {
    if components.is_empty() {
        return;
    }
    let (Space { world, horde, records, dirty, .. }, seconds) = (&mut *space, clock.seconds());
    members.clear();
    records.for_each(|slot, record| {
        if record.mover == Mover::Member
            && record.is_active
            && let Ok((it, velocity)) = components.get(record.entity)
        {
            let by = velocity.0 * seconds + std::mem::take(&mut record.stride);
            let member = Member::new(flip(record.at), it.radius).by(flip(by));
            members.push((slot, Some(member.weight(it.weight).blocked_by(it.blocked_by))));
        }
    });
    // Whatever is refused is left out, so that the rest still move.
    while let Err(refusal) = horde.resolve(&members, |_, it| it.1, &*world, &mut report) {
        let (slot, member) = &mut members[refusal.index];
        *member = None;
        faults.ok::<()>(records[*slot].entity, Err(refusal.error));
    }
    for moved in &report.moves {
        let slot = members[moved.member].0;
        records[slot].move_to(flip(moved.at));
        dirty.extend(records[slot].definition.as_ref().map(|_| slot));
    }
}
