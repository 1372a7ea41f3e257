//! Applies the pending hits in order of time, and then settles the grazes.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::FlightAt;
use super::flight::Flight;
use super::memory::{Changes, Encounter, EncounterKind, Past};
use super::pending_hit::{Behind, Fate, HitKind, NearMiss, PendingHit};
use super::report::{Graze, ShotHit, ShotReport, Struck};
use super::sweep::{Field, Setting, Sweep, SweepScratch};
use super::target_table::TargetTable;
use super::way_out::WayOut;
use crate::math::Units;
use crate::spatial::{RadixSort, make_room};

/// A hit's turn: by `t`, whose bits rise as it does, and then by its place, and so by shot.
#[inline]
fn turn(t: f32, place: usize) -> u64 {
    u64::from(t.to_bits()) << 32 | place as u64
}

pub(super) struct Resolution<'t, 'a> {
    pub(super) setting: Setting<'t>,
    pub(super) table: &'t mut TargetTable<'a>,
    pub(super) flight_at: FlightAt<'t>,
    pub(super) found: &'t mut SweepScratch,
    pub(super) changes: &'t mut Changes,
}

impl Resolution<'_, '_> {
    #[inline(never)]
    pub(super) fn run(
        mut self,
        queue: &mut Vec<u64>,
        radix: &mut RadixSort,
        report: &mut ShotReport,
    ) {
        let pending = &self.found.pending;
        queue.clear();
        make_room(queue, pending.len());
        let mut is_first = true;
        for (place, pending_hit) in pending.iter().enumerate() {
            queue.extend(is_first.then(|| turn(pending_hit.t, place)));
            is_first = pending_hit.behind != Behind::Listed;
        }
        radix.sort(queue, 32..62);

        // The turns of shots that fly on, inverted so that the earliest is on top.
        let mut later = BinaryHeap::from(radix.lend());
        let mut next = 0;
        report.hits.clear();
        loop {
            let turn = match (queue.get(next), later.peek()) {
                (Some(&turn), other) if other.is_none_or(|other| turn < !other) => {
                    next += 1;
                    turn
                }
                _ => match later.pop() {
                    Some(inverted) => !inverted,
                    None => break,
                },
            };
            let place = turn as u32 as usize;
            self.resolve_hit(place, &mut report.hits);
            if self.found.pending[place].fate != Fate::Spent {
                later.extend(self.fly_on(place).map(|turn| !turn));
            }
        }
        radix.take_back(later.into_vec());

        self.list_ricochets(&mut report.ricochets);
        report.grazes.clear();
        for place in 0..self.found.near_misses.len() {
            report.grazes.extend(self.graze(self.found.near_misses[place]));
        }
    }

    /// Adds the hit to `hits`, unless the target has died.
    #[inline(always)]
    fn resolve_hit(&mut self, place: usize, hits: &mut Vec<ShotHit>) {
        let pending_hit @ &PendingHit { t, point, normal, inside, what, part, .. } =
            &self.found.pending[place];
        let (shot, target) = (pending_hit.shot as usize, pending_hit.target as usize);
        if matches!(what, HitKind::Killable | HitKind::Shield)
            && self.table.summaries[target].is_dead()
        {
            return;
        }
        if let Some(free) = pending_hit.free.get(point) {
            let filled = what == HitKind::Killable && self.deal_to(place);
            let struck = match (what, self.setting.scenery) {
                (HitKind::Scenery, Some(scenery)) => {
                    Struck::Scenery(scenery.store.collider_part(self.found.walls[part as usize]))
                }
                _ => Struck::Target { target, part },
            };
            hits.push(ShotHit {
                shot,
                struck,
                t,
                point,
                normal,
                free,
                inside,
                spent: true,
                filled,
            });
            self.found.pending[place].fate = Fate::Spent;
        } else {
            self.resolve_hit_in_full(place, hits);
        }
    }

    /// Counts a hit against what its target can take, and says whether that kills it.
    #[inline(never)]
    fn deal_to(&mut self, place: usize) -> bool {
        let pending_hit = self.found.pending[place];
        let flight = (self.flight_at)(pending_hit.shot as usize).and_then(Result::ok);
        flight.is_some_and(|it| self.table.deal(pending_hit.target, pending_hit.t, it.deals))
    }

    /// The rest of the hit is worked out again, since keeping it would double the room that a hit
    /// takes.
    #[inline(never)]
    fn resolve_hit_in_full(&mut self, place: usize, hits: &mut Vec<ShotHit>) {
        let pending_hit @ PendingHit { t, point, normal, inside, left, what, .. } =
            self.found.pending[place];
        let shot = pending_hit.shot as usize;
        let Some((flight, along)) = self.leg_at(pending_hit.shot, t) else { return };
        let Some(struck) = self.struck(&pending_hit) else { return };
        let WayOut { normal, free } = match self.setting.scenery {
            _ if !inside => WayOut { normal, free: self.free_place(&pending_hit, &flight, along) },
            Some(scenery) if what == HitKind::Scenery => scenery.way_out_for(&flight),
            _ => self.table.get(pending_hit.target).way_out_for(&flight),
        };
        let filled =
            what == HitKind::Killable && self.table.deal(pending_hit.target, t, flight.deals);
        let spent = match what {
            HitKind::Bounce => false,
            HitKind::Shield | HitKind::Scenery => true,
            HitKind::Target | HitKind::Killable => left.is_none_or(|left| left.get() == 1),
        };
        hits.push(ShotHit { shot, struck, t, point, normal, free, inside, spent, filled });
        if what == HitKind::Bounce {
            return;
        }
        self.found.pending[place].fate = if spent { Fate::Spent } else { Fate::Pierced };
        if let Some(id) = flight.id {
            if spent {
                self.changes.gone.push(id);
            } else {
                let encounter = self.encounter(id, EncounterKind::Hit, pending_hit.target);
                self.changes.added.push(encounter);
            }
        }
    }

    /// The last free place of a shot that is `t` of the way along its leg.
    #[inline(always)]
    fn free_place(&self, pending_hit: &PendingHit, flight: &Flight, t: f32) -> Units {
        let is_exact = flight.advance_in_floats().is_none() && pending_hit.what != HitKind::Bounce;
        let exact = is_exact.then(|| self.exact_free_place(pending_hit, flight)).flatten();
        let beside_what_moved = || {
            let scenery = self
                .setting
                .scenery
                .filter(|it| pending_hit.what == HitKind::Scenery && it.moved.furthest > 0)?;
            scenery.stop_of(flight).filter(|it| it.motion.is_some()).map(|it| it.report.free)
        };
        exact
            .or_else(beside_what_moved)
            .unwrap_or_else(|| flight.center() + flight.advance.shift_at(t))
    }

    /// An exact `t` may round into the surface, so the sweep is made again.
    #[inline(never)]
    fn exact_free_place(&self, pending_hit: &PendingHit, flight: &Flight) -> Option<Units> {
        if pending_hit.what == HitKind::Scenery {
            return Some(self.setting.scenery?.stop_of(flight)?.report.free);
        }
        let target_ref =
            Some(self.table.get(pending_hit.target)).filter(|it| it.summary.by == Units::ZERO)?;
        let on_the_way =
            target_ref.touch(flight, self.setting.inclusive).map(|touch| (touch, flight.by));
        let (touch, by) = on_the_way.or_else(|| target_ref.touch_at_end(*flight))?;
        Some(target_ref.report(&touch, flight, by).free)
    }

    #[inline(always)]
    fn struck(&self, pending_hit: &PendingHit) -> Option<Struck> {
        let (target, part) = (pending_hit.target as usize, pending_hit.part);
        Some(match pending_hit.what {
            HitKind::Target | HitKind::Killable => Struck::Target { target, part },
            HitKind::Shield => Struck::Guarded { target, part },
            HitKind::Scenery | HitKind::Bounce => Struck::Scenery(
                self.setting.scenery?.store.collider_part(self.found.walls[part as usize]),
            ),
        })
    }

    /// The turn of what comes after the hit at `place`.
    #[inline(never)]
    fn fly_on(&mut self, place: usize) -> Option<u64> {
        let PendingHit { t, shot, left, behind, fate, .. } = self.found.pending[place];
        let (place, next) = match behind {
            Behind::Nothing => return None,
            Behind::Unlisted => {
                let field =
                    Field { setting: self.setting, table: self.table, changes: self.changes };
                (
                    place,
                    Sweep { field, flight_at: self.flight_at, scratch: self.found }
                        .look_again(shot)?,
                )
            }
            Behind::Listed => {
                let used = u32::from(fate == Fate::Pierced);
                let left = left.and_then(|left| NonZeroU32::new(left.get() - used));
                (place + 1, PendingHit { left, ..self.found.pending[place + 1] })
            }
        };
        // Two moments that are all but equal may have been rounded out of order.
        let t = if next.t < t { t } else { next.t };
        self.found.pending[place] = PendingHit { t, ..next };
        Some(turn(t, place))
    }

    fn graze(&mut self, NearMiss { shot, target, t }: NearMiss) -> Option<Graze> {
        let pending = &self.found.pending;
        let own = pending[pending.partition_point(|it| it.shot < shot)..].iter();
        let mut resolved =
            own.take_while(|it| it.shot == shot).filter(|it| it.fate != Fate::Unresolved);
        let rules_out =
            |it: &PendingHit| it.target == target || it.fate == Fate::Spent && it.t <= t;
        if resolved.any(rules_out) || self.table.get(target).details.died_at <= t {
            return None;
        }
        let encounter = self.encounter(self.id_of(shot)?, EncounterKind::Grazed, target);
        let first = !Past::of(encounter.shot, self.setting.encounters)
            .has(EncounterKind::Grazed, encounter.target);
        self.changes.added.extend(first.then_some(encounter));
        Some(Graze { shot: shot as usize, target: target as usize, t, first })
    }

    fn id_of(&self, shot: u32) -> Option<u64> {
        (self.flight_at)(shot as usize)?.ok()?.id
    }

    fn encounter(&self, shot: u64, kind: EncounterKind, target: u32) -> Encounter {
        Encounter { shot, kind, target: self.table.name(target) }
    }
}
