//! Sweeps each pair of actors by their relative motion.

use alloc::vec::Vec;

use super::{Crowd, CrowdMember};
use crate::geometry::Convex;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Direction, Fraction, Units};
use crate::store::{Collider, ColliderKey, Store};
use crate::world::World;

/// One actor coming up against another during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting {
    /// The actor that senses the other, or is blocked by it.
    pub actor: BodyId,
    /// The other actor.
    pub other: Collider,
    /// On which side of `actor` they met: [`Down`](Direction::Down) for a stomp. Dead on a corner
    /// it is up or down.
    pub side: Direction,
    /// How far through the tick, from 0 to 1.
    pub t: f32,
}

/// An actor's box as it is now, where it was and where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActorSweep {
    slot: u32,
    from: Bounds,
    to: Bounds,
}

impl ActorSweep {
    fn area(&self) -> Bounds {
        self.from.union(self.to).padded(1)
    }
}

impl Crowd {
    /// Replaces `meetings` with the actors that met since [`begin`](Self::begin): by the actor's
    /// key, then in the order met. Call it after all the tick's moves.
    ///
    /// An actor meets one that it senses when they begin to overlap, and one that blocks it when
    /// they touch, on every tick that they do. Both are taken to move in straight lines and at
    /// once, so it does not matter who moved first, or how fast.
    pub fn meetings(&mut self, world: &World, meetings: &mut Vec<Meeting>) {
        find(&self.members, |member| member.began, world.store(), &mut self.sweeps, meetings);
    }
}

/// The meetings on the way from where each member's feet were `then`.
pub(super) fn find(
    members: &[CrowdMember],
    then: impl Fn(&CrowdMember) -> Units,
    store: &Store,
    sweeps: &mut Vec<ActorSweep>,
    meetings: &mut Vec<Meeting>,
) {
    sweeps.clear();
    sweeps.extend(members.iter().filter_map(|member| {
        let to = store.bodies().get(member.id.0).filter(|body| body.enabled)?.bounds();
        Some(ActorSweep {
            slot: member.id.0.slot,
            from: to.moved(then(member) - to.units(Anchor::Feet)),
            to,
        })
    }));
    // Along the axis on which they are spread out, so that a tower is as quick as a street.
    let spread = sweeps
        .iter()
        .map(ActorSweep::area)
        .reduce(Bounds::union)
        .map_or(Units::ZERO, |all| all.size_units());
    let axis = if spread.x >= spread.y { Direction::Right } else { Direction::Down }.unit();
    sweeps.sort_unstable_by_key(|sweep| sweep.area().min.dot(axis));
    meetings.clear();
    for (index, a) in sweeps.iter().enumerate() {
        let area = a.area();
        let ahead =
            sweeps[index + 1..].iter().take_while(|b| b.area().min.dot(axis) < area.max.dot(axis));
        for b in
            ahead.filter(|b| b.area().overlaps(&area) && !store.pass_each_other(a.slot, b.slot))
        {
            meetings.extend(meeting(store, a, b).into_iter().chain(meeting(store, b, a)));
        }
    }
    let order = |meeting: &Meeting| {
        (store[meeting.actor.0.slot].order, meeting.t.to_bits(), store.rank_of(&meeting.other))
    };
    meetings.sort_unstable_by_key(order);
}

fn meeting(store: &Store, actor: &ActorSweep, other: &ActorSweep) -> Option<Meeting> {
    let (def, groups) = (store.def(&store[actor.slot])?, store[other.slot].groups);
    let is_blocked = def.blocked_by.intersects(groups);
    if !(is_blocked || def.senses.intersects(groups)) || actor.from.overlaps(&other.from) {
        return None;
    }
    let relative = (actor.to.min - actor.from.min) - (other.to.min - other.from.min);
    let interval =
        Convex::of_box(other.from).grown(actor.from.size_units()).pierced(actor.from.min, relative);
    let swept = interval.and_then(|interval| {
        let normal = interval.faces.into_iter().max_by_key(|normal| normal.y.abs())?;
        Some((Direction::ALL.into_iter().find(|side| side.unit() == -normal)?, interval.enter))
    });
    // One that blocks stands still while the other moves, before or after its own move.
    let stopped = || {
        let places = [(actor.to, other.to), (actor.to, other.from), (actor.from, other.to)];
        let side = places.into_iter().find_map(|(actor, other)| touching_side(actor, other))?;
        let closes_in = side.unit().dot(actor.to.min - actor.from.min) > 0
            || side.unit().dot(other.to.min - other.from.min) < 0;
        (closes_in || touching_side(actor.to, other.to).is_some()).then_some((side, Fraction::ONE))
    };
    let (side, t) = swept.or_else(|| stopped().filter(|_| is_blocked))?;
    Some(Meeting {
        actor: store.id(actor.slot),
        other: store.collider(ColliderKey::Body(other.slot)),
        side,
        t: t.to_f64() as f32,
    })
}

fn touching_side(actor: Bounds, other: Bounds) -> Option<Direction> {
    let mut sides = Direction::ALL.into_iter().filter(|_| !actor.overlaps(&other));
    sides.find(|side| actor.moved(side.unit()).overlaps(&other))
}
