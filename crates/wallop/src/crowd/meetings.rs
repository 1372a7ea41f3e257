//! Sweeps each pair of actors by their relative motion.

use alloc::vec::Vec;

use super::{Crowd, CrowdMember};
use crate::geometry::Silhouette;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Fraction, Frame, Units};
use crate::store::{Collider, ColliderKey, Store};
use crate::world::World;

/// One actor running into another during a tick, from [`Crowd::meetings`](crate::Crowd::meetings).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting {
    /// The actor that senses the other, or is blocked by it.
    pub actor: BodyId,
    /// The other actor.
    pub other: Collider,
    /// On which side of `actor` they met: its own [down](crate::ActorSettings::down) for a stomp. Dead
    /// on a corner it is that or the opposite.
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
    /// Whether any actor may block it or be sensed by it, and the reverse.
    minds: bool,
    is_minded: bool,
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

/// The meetings on the way from where each member was `then`.
pub(super) fn find(
    members: &[CrowdMember],
    then: impl Fn(&CrowdMember) -> Bounds,
    store: &Store,
    sweeps: &mut Vec<ActorSweep>,
    meetings: &mut Vec<Meeting>,
) {
    let actors = members.iter().filter_map(|member| {
        store.actor(member.id).ok().filter(|(body, _)| body.enabled).map(|it| (member, it))
    });
    let minded =
        actors.clone().fold(Groups::NONE, |all, (_, (_, def))| all | def.blocked_by | def.senses);
    sweeps.clear();
    meetings.clear();
    if !minded.intersects(store.grid().groups_of_actors()) {
        return;
    }
    sweeps.extend(actors.map(|(member, (body, def))| {
        // It goes by the feet, which stay in place as it crouches.
        let (to, feet) = (body.bounds(), |it: Bounds| it.feet_toward(def.down));
        ActorSweep {
            slot: member.id.0.slot,
            from: to.moved(feet(then(member)) - feet(to)),
            to,
            minds: (def.blocked_by | def.senses).intersects(store.grid().groups_of_actors()),
            is_minded: body.groups.intersects(minded),
        }
    }));
    // Along the axis on which they are spread out, so that a tower is as quick as a street.
    let spread = sweeps
        .iter()
        .map(ActorSweep::area)
        .reduce(Bounds::union)
        .map_or(Units::ZERO, |all| all.size_units());
    let axis = if spread.x >= spread.y { Direction::Right } else { Direction::Down }.unit();
    // Two that mind no actor cannot meet, so a heap of them costs only its sort.
    sweeps.retain(|it| it.minds || it.is_minded);
    sweeps.sort_unstable_by_key(|it| (!it.minds, it.area().min.dot(axis)));
    let (active, passive) = sweeps.split_at(sweeps.partition_point(|it| it.minds));
    let start = |it: &ActorSweep| it.area().min.dot(axis);
    let mut meet_those_ahead = |a: &ActorSweep, ahead: &[ActorSweep]| {
        let area = a.area();
        let near = ahead.iter().take_while(|b| start(b) < area.max.dot(axis));
        for b in near.filter(|b| b.area().overlaps(&area) && !store.pass_each_other(a.slot, b.slot))
        {
            meetings.extend(meeting(store, a, b).into_iter().chain(meeting(store, b, a)));
        }
    };
    for (index, a) in active.iter().enumerate() {
        meet_those_ahead(a, &active[index + 1..]);
        meet_those_ahead(a, &passive[passive.partition_point(|b| start(b) < start(a))..]);
    }
    for a in passive {
        meet_those_ahead(a, &active[active.partition_point(|b| start(b) <= start(a))..]);
    }
    let order = |meeting: &Meeting| {
        (store[meeting.actor.0.slot].order, meeting.t.to_bits(), store.rank_of(&meeting.other))
    };
    meetings.sort_unstable_by_key(order);
}

fn meeting(store: &Store, actor: &ActorSweep, other: &ActorSweep) -> Option<Meeting> {
    let (def, groups) = (store.def(&store[actor.slot])?, store[other.slot].groups);
    let is_blocked = def.blocked_by.intersects(groups);
    let [ours, theirs] =
        [actor, other].map(|it| [it.from, it.to].map(|at| store[it.slot].silhouette_at(at)));
    if !(is_blocked || def.senses.intersects(groups)) || ours[0].meets(&theirs[0]) {
        return None;
    }
    let relative = (actor.to.min - actor.from.min) - (other.to.min - other.from.min);
    let frame = Frame::upright(def.down);
    let swept = ours[0].grown(&theirs[0]).pierced(actor.from.min, relative).map(|interval| {
        let Units { x, y } = -frame.enter(interval.faces[0] + interval.faces[1]);
        let side =
            if x.abs() > y.abs() { Direction::horizontal(x) } else { Direction::vertical(y) };
        (frame.leave_side(side), interval.enter)
    });
    let touching_side = |actor: Silhouette, other: Silhouette| {
        Direction::ALL
            .map(|it| frame.leave_side(it))
            .into_iter()
            .find(|&side| actor.gap_to(&other, side) == Some(0))
    };
    // One that blocks stands still while the other moves, before or after its own move.
    let stopped = || {
        let places = [(ours[1], theirs[1]), (ours[1], theirs[0]), (ours[0], theirs[1])];
        let side = places.into_iter().find_map(|(actor, other)| touching_side(actor, other))?;
        let closes_in = side.unit().dot(actor.to.min - actor.from.min) > 0
            || side.unit().dot(other.to.min - other.from.min) < 0;
        (closes_in || touching_side(ours[1], theirs[1]).is_some()).then_some((side, Fraction::ONE))
    };
    let (side, t) = swept.or_else(|| stopped().filter(|_| is_blocked))?;
    Some(Meeting {
        actor: store.id(actor.slot),
        other: store.collider(ColliderKey::Body(other.slot)),
        side,
        t: t.to_f64() as f32,
    })
}
