//! The actors that one end of a span pushes ahead of it, directly or through each other.
//!
//! They are gathered from back to front. How far each can go is then found from front to back, and
//! how far it does go from back to front again.

use alloc::vec::Vec;

use crate::geometry::OneWay;
use crate::groups::Role;
use crate::height::{HeightWay, Span};
use crate::mover::MoverDef;
use crate::store::{ColliderKey, Order, Store};

/// The body whose height is changed, or an actor that it may move.
#[derive(Clone, Copy, Debug)]
pub(super) struct StackMember {
    pub(super) slot: u32,
    /// Whether its span has no length. Two such never meet.
    is_flat: bool,
    /// How far it can go. It starts as the furthest that it could be asked to.
    room: i64,
    /// What stops it short of that: the thing at the far end of the stack.
    pub(super) obstacle: Option<ColliderKey>,
    pub(super) travel: i64,
    /// Whether it is pushed further than it can go.
    pub(super) is_squeezed: bool,
}

/// A member, and something ahead that it would stop at or push.
#[derive(Clone, Copy, Debug)]
struct StackLink {
    from: usize,
    to: ColliderKey,
    gap: i64,
}

#[derive(Debug, Default)]
pub(super) struct Stack {
    way: HeightWay,
    /// The body that is changed, and then the others from back to front.
    members: Vec<StackMember>,
    /// In the order of `from`.
    links: Vec<StackLink>,
}

impl Stack {
    /// Finds what is in the way of one end of the body in `slot`, as it goes `distance` toward
    /// `goal`. If the body is stopped short, returns how far it can go, and what stops it.
    pub(super) fn gather(
        &mut self,
        store: &Store,
        slot: u32,
        goal: Span,
        way: HeightWay,
        distance: i64,
    ) -> Option<(i64, ColliderKey)> {
        self.begin(store, slot, goal, way, distance);
        if distance <= 0 {
            return None;
        }
        let is_actor = store[slot].role == Role::Actor;
        let mut from = 0;
        while let Some(&member) = self.members.get(from) {
            let first_link = self.links.len();
            member.search_blockers(store, way, |to, gap| {
                let role = store.collider(to).role;
                // A plank is never part of a crush.
                if gap < member.room && (is_actor || role != Role::Plank) {
                    self.links.push(StackLink { from, to, gap });
                    if let (ColliderKey::Body(other), Role::Actor, false) = (to, role, is_actor) {
                        self.add(store, other, member.room - gap);
                    }
                }
            });
            let stops = first_link..self.links.len();
            member.search_blocked(store, way, |other, gap| {
                let to = ColliderKey::Body(other);
                // An actor only lifts, and of those that block it, only its riders.
                let is_pushed = !is_actor
                    || way == HeightWay::Up
                        && (gap == 0 || self.links[stops.clone()].iter().all(|it| it.to != to));
                if gap < member.room && is_pushed {
                    self.links.push(StackLink { from, to, gap });
                    self.add(store, other, member.room - gap);
                }
            });
            from += 1;
        }
        for &StackLink { from, to, gap } in self.links.iter().rev() {
            let ahead = self.member(store, to).map(|index| self.members[index]);
            let room = gap + ahead.map_or(0, |it| it.room);
            let obstacle = ahead.and_then(|it| it.obstacle).unwrap_or(to);
            let member = &mut self.members[from];
            let wins_tie = member.obstacle.is_some_and(|it| store.rank(obstacle) < store.rank(it));
            if room < member.room || (room == member.room && wins_tie) {
                (member.room, member.obstacle) = (room, Some(obstacle));
            }
        }
        // Only an actor is ever stopped.
        let body = self.members[0];
        body.obstacle.filter(|_| is_actor).map(|obstacle| (body.room, obstacle))
    }

    /// Has the end go `travel`, and gives the actors that this moves or squeezes.
    pub(super) fn push(
        &mut self,
        store: &Store,
        travel: i64,
    ) -> impl Iterator<Item = &StackMember> {
        self.members[0].travel = travel;
        for &StackLink { from, to, gap } in &self.links {
            let Some(index) = self.member(store, to) else { continue };
            let (behind, ahead) = (self.members[from], &mut self.members[index]);
            ahead.travel = ahead.travel.max(ahead.room.min(behind.travel - gap));
            let is_pressed = behind.is_squeezed && behind.travel - gap == ahead.room;
            ahead.is_squeezed |= behind.travel - gap > ahead.room || is_pressed;
        }
        self.members[1..].iter().filter(|it| it.travel > 0 || it.is_squeezed)
    }

    /// The actors that stand on the body in `slot`, or on each other above it, from the lowest up.
    pub(super) fn riders(&mut self, store: &Store, slot: u32, goal: Span) -> &[StackMember] {
        self.begin(store, slot, goal, HeightWay::Up, 0);
        let mut index = 0;
        while let Some(&member) = self.members.get(index) {
            member.search_blocked(store, HeightWay::Up, |other, gap| {
                if gap == 0 {
                    self.add(store, other, 0);
                }
            });
            index += 1;
        }
        &self.members[1..]
    }

    fn begin(&mut self, store: &Store, slot: u32, goal: Span, way: HeightWay, room: i64) {
        let body = StackMember::new(store, slot, room);
        self.way = way;
        self.links.clear();
        self.members.clear();
        self.members.push(StackMember { is_flat: body.is_flat && is_flat(goal), ..body });
    }

    /// Adds an actor that may be pushed as far as `room`. It comes after whichever member found it.
    fn add(&mut self, store: &Store, slot: u32, room: i64) {
        match self.find(store, slot) {
            Ok(index) => self.members[index].room = self.members[index].room.max(room),
            Err(index) => self.members.insert(index, StackMember::new(store, slot, room)),
        }
    }

    fn member(&self, store: &Store, key: ColliderKey) -> Option<usize> {
        if let ColliderKey::Body(slot) = key { self.find(store, slot).ok() } else { None }
    }

    /// Where an actor is among the members, or would go.
    fn find(&self, store: &Store, slot: u32) -> Result<usize, usize> {
        let place = |slot: u32| -> ([i64; 2], Order) {
            (self.way.ends(store[slot].height), store[slot].order)
        };
        let found = self.members[1..].binary_search_by_key(&place(slot), |it| place(it.slot));
        found.map(|index| index + 1).map_err(|index| index + 1)
    }
}

impl StackMember {
    fn new(store: &Store, slot: u32, room: i64) -> Self {
        let is_flat = is_flat(store[slot].height);
        Self { slot, is_flat, room, obstacle: None, travel: 0, is_squeezed: false }
    }

    /// Visits what would block it if it went `way`, with the gap to each.
    pub(super) fn search_blockers(
        &self,
        store: &Store,
        way: HeightWay,
        mut visit: impl FnMut(ColliderKey, i64),
    ) {
        let body = &store[self.slot];
        let Some(def) = store.def(body) else { return };
        let filter = store.filter_for(self.slot, def.blocked_by).height(Span::ENDLESS);
        store.search(&body.bounds(), filter, |found| {
            if let Some(gap) = self.gap_to(store, way, store.height_of(found.key))
                && is_stopped(def, way, found.role)
                && body.silhouette().overlaps(&found.shape)
            {
                visit(found.key, gap);
            }
        });
    }

    /// Visits the actors that lie `way` from it and that it blocks, with the gap to each.
    fn search_blocked(&self, store: &Store, way: HeightWay, mut visit: impl FnMut(u32, i64)) {
        let body = store.candidate(self.slot);
        store.search_actors(&body.shape.bounds, |slot, actor, def| {
            if let Some(gap) = self.gap_to(store, way, actor.height)
                && def.blocked_by.intersects(body.groups)
                && is_stopped(def, way.opposite(), body.role)
                && !store.ignore_each_other(self.slot, slot)
                && actor.silhouette().overlaps(&body.shape)
            {
                visit(slot, gap);
            }
        });
    }

    /// `None` unless all of `other` lies ahead. So what it is already inside never holds it.
    fn gap_to(&self, store: &Store, way: HeightWay, other: Span) -> Option<i64> {
        let [back, front] = way.ends(store[self.slot].height);
        let [near, far] = way.ends(other);
        (near >= front && far > back && !(self.is_flat && is_flat(other))).then_some(near - front)
    }
}

fn is_flat(span: Span) -> bool {
    span.low == span.high
}

/// Whether an actor that goes `way` is stopped by something of `role` that its filter takes.
pub(super) fn is_stopped(def: &MoverDef, way: HeightWay, role: Role) -> bool {
    role != Role::Plank || OneWay::stops_height(def.view, way)
}
