//! Where the actors stand while a change is solved, and how each got there.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut, Range};

use crate::geometry::{Silhouette, View};
use crate::math::{Bounds, Direction, Fraction, Frame, Units};
use crate::step::motions::Waypoint;
use crate::store::{ColliderKey, Foothold, Movable, Store};

/// An actor that may be moved.
#[derive(Clone, Debug)]
pub(in crate::step) struct Member {
    pub(in crate::step) slot: u32,
    pub(super) view: View,
    pub(super) down: Direction,
    /// As the substep began, and now.
    pub(super) before: Bounds,
    pub(in crate::step) now: Bounds,
    pub(super) nudge_left: i64,
    /// Whether its island has been solved.
    pub(super) is_done: bool,
    /// Whether all that is near it goes just as it does.
    pub(in crate::step) rides_rigidly: bool,
    /// The scenery that it stands on or holds, if that moves or is a belt.
    pub(super) carrier: Option<ColliderKey>,
    /// While it is carried: what moves as one with this is not in its way.
    pub(super) goes_with: Option<Movable>,
    pub(in crate::step) foothold: Option<Foothold>,
    /// Its place in the load that is being moved.
    pub(super) in_load: Option<u32>,
    /// How far it has to be lifted, away from which down.
    pub(super) rise: (i64, Direction),
    /// Whether it has stood on another that moved in this change. If so, none that blocks it passes into it.
    pub(super) has_ridden: bool,
    /// Whether it waits in the row for those ahead of it.
    pub(super) is_in_row: bool,
    /// How often the row has pushed it.
    pub(super) pushes: u8,
    /// These two are known once it is done: its waypoints, and how far it was carried, and by what.
    pub(super) path: Range<usize>,
    pub(in crate::step) carried: Option<(Units, ColliderKey)>,
}

impl Member {
    /// Once it is done: whether it has a path.
    #[inline]
    pub(in crate::step) fn has_moved(&self) -> bool {
        !self.path.is_empty()
    }

    /// The part of a motion that is not up or down for it. From above, that is all.
    pub(super) fn level_part(&self, by: Units) -> Units {
        if self.view == View::Side { by - self.down.unit() * self.down.unit().dot(by) } else { by }
    }
}

/// One straight part of a member's way.
#[derive(Clone, Copy, Debug)]
struct PathLeg {
    member: u32,
    serial: u32,
    substep: i64,
    from: Units,
    to: Units,
    nudge_left: i64,
    carrier: Option<ColliderKey>,
}

/// A length of the journal, to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(usize);

#[derive(Debug, Default)]
pub(in crate::step) struct Places {
    members: Vec<Member>,
    /// For each slot, one more than the index of its member, or 0.
    by_slot: Vec<u32>,
    journal: Vec<PathLeg>,
    waypoints: Vec<Waypoint>,
    /// The number of the substep that is being solved.
    pub(super) substep: i64,
    /// No member has been further from where the store has it.
    furthest: i64,
}

impl Places {
    pub(super) fn clear(&mut self) {
        self.members.drain(..).for_each(|member| self.by_slot[member.slot as usize] = 0);
        self.journal.clear();
        self.waypoints.clear();
        (self.substep, self.furthest) = (0, 0);
    }

    /// Makes the actor in `slot` a member, and returns whether it was none.
    #[inline(always)]
    pub(super) fn join(&mut self, store: &Store, slot: u32) -> bool {
        let Some(def) = store.def(&store[slot]).filter(|_| self.get(slot).is_none()) else {
            return false;
        };
        self.members.push(Member {
            slot,
            view: def.view,
            down: def.down,
            before: store[slot].bounds(),
            now: store[slot].bounds(),
            nudge_left: def.nudge.into(),
            is_done: false,
            rides_rigidly: false,
            carrier: None,
            goes_with: None,
            foothold: None,
            in_load: None,
            rise: (0, def.down),
            has_ridden: false,
            is_in_row: false,
            pushes: 0,
            path: 0..0,
            carried: None,
        });
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize(slot as usize + 1, 0);
        }
        self.by_slot[slot as usize] = self.members.len() as u32;
        true
    }

    #[inline]
    pub(super) fn get(&self, slot: u32) -> Option<&Member> {
        self.members.get(self.by_slot.get(slot as usize)?.checked_sub(1)? as usize)
    }

    pub(in crate::step) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(in crate::step) fn rides_rigidly(&self, slot: u32) -> bool {
        self.get(slot).is_some_and(|it| it.rides_rigidly)
    }

    /// Where any actor stands.
    #[inline]
    pub(super) fn bounds(&self, store: &Store, slot: u32) -> Bounds {
        self.get(slot).map_or_else(|| store[slot].bounds(), |member| member.now)
    }

    #[inline]
    pub(super) fn silhouette(&self, store: &Store, slot: u32) -> Silhouette {
        store[slot].silhouette_at(self.bounds(store, slot))
    }

    /// How low a member's feet are. A carrier's are lower than its rider's.
    pub(super) fn depth(&self, store: &Store, slot: u32) -> (Direction, i64) {
        let member = &self[slot];
        match member.view {
            View::Side => self.depth_toward(slot, member.down),
            View::Top => (Direction::Down, -store[slot].height.units()[0]),
        }
    }

    /// The same for any `down`. Different ones come in an order that turns with the scene.
    pub(super) fn depth_toward(&self, slot: u32, down: Direction) -> (Direction, i64) {
        (self.frame().enter_side(down), self[slot].now.front(down))
    }

    /// That of the first member.
    pub(super) fn frame(&self) -> Frame {
        Frame::upright(self.members.first().map_or(Direction::Down, |it| it.down))
    }

    /// Whether two actors overlap as they stand.
    pub(super) fn overlap(&self, store: &Store, a: u32, b: u32) -> bool {
        self.silhouette(store, a).meets(&self.silhouette(store, b))
    }

    /// See [`Silhouette::gap_to`].
    pub(super) fn gap(&self, store: &Store, slot: u32, way: Direction, other: u32) -> Option<i64> {
        self.silhouette(store, slot).gap_to(&self.silhouette(store, other), way)
    }

    /// Whether the actor in `slot` is flush with `other` on this side.
    pub(super) fn is_flush(&self, store: &Store, slot: u32, side: Direction, other: u32) -> bool {
        self.gap(store, slot, side, other) == Some(0)
    }

    /// Visits the actors that overlap `area` as they stand, in no useful order.
    #[inline]
    pub(super) fn search(&self, store: &Store, area: &Bounds, mut visit: impl FnMut(u32, Bounds)) {
        store.search_actors(&area.padded(self.furthest), |slot, _, _| {
            let bounds = self.bounds(store, slot);
            if bounds.overlaps(area) {
                visit(slot, bounds);
            }
        });
    }

    /// Moves a member along `path`. What has a `carrier` counts as being carried.
    pub(super) fn follow(
        &mut self,
        store: &Store,
        slot: u32,
        path: &[Units],
        carrier: Option<ColliderKey>,
    ) {
        let (index, start) = (self.by_slot[slot as usize] - 1, store[slot].bounds().min);
        let member = &mut self.members[index as usize];
        for &to in path {
            let (from, serial) = (member.now.min, self.journal.len() as u32);
            if to != from {
                let (substep, nudge_left) = (self.substep, member.nudge_left);
                self.journal.push(PathLeg {
                    member: index,
                    serial,
                    substep,
                    from,
                    to,
                    nudge_left,
                    carrier,
                });
                member.now = member.now.moved(to - from);
                self.furthest = self.furthest.max((to - start).reach());
            }
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.journal.len())
    }

    /// Takes back every move since `mark`.
    pub(super) fn undo(&mut self, Mark(length): Mark) {
        for leg in self.journal.drain(length..).rev() {
            let member = &mut self.members[leg.member as usize];
            (member.now, member.nudge_left) = (member.now.moved(leg.from - leg.to), leg.nudge_left);
        }
    }

    /// Has a member go straight through the whole shift with its carrier, and be done.
    #[inline(always)]
    pub(super) fn glide(&mut self, slot: u32, by: Units) {
        let member = &mut self.members[self.by_slot[slot as usize] as usize - 1];
        member.is_done = true;
        let Some(carrier) = member.carrier.filter(|_| by != Units::ZERO) else { return };
        let (at, first) = (member.now.min, self.waypoints.len());
        self.waypoints.push(Waypoint { at, t: Fraction::ZERO });
        self.waypoints.push(Waypoint { at: at + by, t: Fraction::ONE });
        self.furthest = self.furthest.max(by.reach());
        (member.now, member.path) = (member.now.moved(by), first..first + 2);
        (member.carried, member.rides_rigidly) = (Some((by, carrier)), true);
    }

    /// Turns the journal into paths. Within a substep, the moments are in proportion to the distance.
    pub(super) fn finish(&mut self, substeps: i64) {
        let Self { members, journal, waypoints, .. } = self;
        journal.sort_unstable_by_key(|leg| (leg.member, leg.serial));
        for legs in journal.chunk_by(|a, b| a.member == b.member) {
            let (member, first, mut reached) =
                (&mut members[legs[0].member as usize], waypoints.len(), 0);
            waypoints.push(Waypoint { at: legs[0].from, t: Fraction::ZERO });
            for legs in legs.chunk_by(|a, b| a.substep == b.substep) {
                let (substep, length) =
                    (legs[0].substep, |leg: &PathLeg| (leg.to - leg.from).reach());
                if reached < substep {
                    waypoints
                        .push(Waypoint { at: legs[0].from, t: Fraction::new(substep, substeps) });
                }
                let (whole, mut covered) = (legs.iter().map(length).sum::<i64>(), 0);
                waypoints.extend(legs.iter().map(|leg| {
                    covered += length(leg);
                    Waypoint {
                        at: leg.to,
                        t: Fraction::new(substep * whole + covered, substeps * whole),
                    }
                }));
                reached = substep + 1;
            }
            if reached < substeps {
                waypoints.push(Waypoint { at: member.now.min, t: Fraction::ONE });
            }
            member.path = first..waypoints.len();
            let carried = legs.iter().filter_map(|leg| Some((leg.to - leg.from, leg.carrier?)));
            member.carried = carried.reduce(|(sum, _), (by, carrier)| (sum + by, carrier));
        }
        journal.clear();
    }

    /// Has a member's path begin at `to`, if that is where its first leg leads.
    pub(super) fn skip_first_leg(&mut self, slot: u32, to: Units) {
        let path = self[slot].path.clone();
        if path.len() > 1 && self.waypoints[path.start + 1].at == to {
            self.waypoints[path.start].at = to;
        }
    }

    /// It is empty for an actor that stays.
    pub(in crate::step) fn path(&self, slot: u32) -> &[Waypoint] {
        self.get(slot).map_or(&[], |member| &self.waypoints[member.path.clone()])
    }
}

/// The member of a slot that is known to have one.
impl Index<u32> for Places {
    type Output = Member;
    #[inline]
    fn index(&self, slot: u32) -> &Member {
        &self.members[self.by_slot[slot as usize] as usize - 1]
    }
}

impl IndexMut<u32> for Places {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Member {
        &mut self.members[self.by_slot[slot as usize] as usize - 1]
    }
}
