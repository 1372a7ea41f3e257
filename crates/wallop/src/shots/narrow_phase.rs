//! The narrow phase: what each bullet would hit if no target died during the tick.

use core::num::NonZeroU32;

use super::cull::{BLOCK, Reasons};
use super::flight::Flight;
use super::memory::{EncounterKind, Past};
use super::pending_hit::{Behind, Fate, FreePlace, HitKind, NearMiss, PendingHit};
use super::scenery::SceneryHit;
use super::shot::Shot;
use super::sweep::{Sweep, SweepScratch};
use super::target_sweep::TargetToi;
use super::target_table::{TargetRef, TargetSummary};
use super::way_out::WayOut;
use crate::error::{ItemError, ItemList};
use crate::groups::Groups;
use crate::math::{Advance, Fraction, Units, lesser};
use crate::query::HitReport;
use crate::spatial::{make_room, with_lanes};

/// A target on one shot's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reached {
    target: u32,
    touch: TargetToi,
    /// The relative motion that leads to the touch.
    by: Units,
}

/// A shot that the cull kept.
#[derive(Clone, Copy)]
pub(super) struct KeptShot<'a> {
    pub(super) slot: u32,
    pub(super) flight: &'a Flight,
    pub(super) past: Past<'a>,
    pub(super) stop: Option<SceneryHit>,
}

impl<'t> Sweep<'t> {
    /// `shot_at` is for the fast path alone, which it lets the compiler fit to the game's shots.
    #[inline(always)]
    pub(super) fn narrow_phase(
        &mut self,
        first: usize,
        shot_at: impl Fn(usize) -> Option<Shot>,
    ) -> Result<(), ItemError> {
        for place in 0..self.keep() {
            let block = &self.scratch.block;
            let at = block.kept()[place] as usize % BLOCK;
            let (slot, target) = ((first + at) as u32, block.near_target[at]);
            let settled = match block.reasons[at] {
                Reasons::TARGET => {
                    shot_at(at).and_then(|it| self.sweep_plain_shot(slot, &it, target))
                }
                Reasons::SCENERY => shot_at(at).and_then(|it| self.sweep_among_tiles(slot, &it)),
                _ => None,
            };
            let is_settled = settled.is_some();
            #[cfg(test)]
            if is_settled {
                crate::fast_paths::FastPath::PlainShot.note();
            }
            if !is_settled {
                self.sweep_shot(slot, at)?;
            }
        }
        Ok(())
    }

    /// Lists the shots that were not ruled out, and counts them.
    #[inline(never)]
    fn keep(&mut self) -> usize {
        let block = &mut self.scratch.block;
        with_lanes!(self.field.setting.instructions, lanes => block.keep(lanes));
        // Fetching all the targets now lets the waits for memory overlap.
        let target = |&at: &u32| block.near_target[at as usize % BLOCK] as usize;
        let summaries =
            block.kept().iter().filter_map(|at| self.field.table.summaries.get(target(at)));
        core::hint::black_box(summaries.fold(Groups::NONE, |all, summary| all | summary.groups));
        block.kept().len()
    }

    /// A fast path for most shots: plain and upright ones that are near one upright target, and
    /// nothing else. It declines with `None`.
    #[inline(always)]
    fn sweep_plain_shot(&mut self, slot: u32, shot: &Shot, target: u32) -> Option<()> {
        let flight = &shot.checked().ok()?;
        let kept_shot = KeptShot { slot, flight, past: Past::default(), stop: None };
        let target_ref @ TargetRef { summary, .. } = self.field.table.get(target);
        let upright = summary.upright.filter(|_| flight.id.is_none() & (flight.slant == 0))?;
        let by = flight.by - summary.by;
        if !self.can_meet(&kept_shot, target) {
            return Some(());
        }
        match target_ref.touch(flight, self.field.setting.inclusive) {
            Some(touch) => {
                let report = target_ref.report(&touch, flight, by);
                let pending_hit =
                    kept_shot.with_target(Reached { target, touch, by }, summary, &report);
                let (normal, free) = if pending_hit.inside {
                    let WayOut { normal, free } = upright.way_out_for(flight)?;
                    (normal, free)
                } else {
                    let Advance { at, by } = shot.advance();
                    let shift = Advance::of_shape(at, by)?.shift_at(pending_hit.t);
                    (pending_hit.normal, flight.center() + shift)
                };
                self.add(PendingHit {
                    normal,
                    free: FreePlace::new(free, pending_hit.point),
                    ..pending_hit
                });
            }
            None if target_ref.may_catch_at_end(flight)
                && target_ref.touch_at_end(*flight).is_some() =>
            {
                return None;
            }
            None => {}
        }
        Some(())
    }

    /// The same for one that is near nothing but whole tiles, which stand still.
    #[inline(always)]
    fn sweep_among_tiles(&mut self, slot: u32, shot: &Shot) -> Option<()> {
        let flight = &shot.checked().ok()?;
        let is_plain = flight.id.is_none() & (flight.bounces == 0) & (flight.slant == 0);
        let scenery = self.field.setting.scenery.filter(|it| is_plain && it.moved.furthest == 0)?;
        let stop = scenery.as_it_stands().stop_among_whole_tiles(flight, flight.doubtful_ends())?;
        if let Some(pending_hit) =
            self.scenery_hit(&KeptShot { slot, flight, past: Past::default(), stop })
        {
            self.add(pending_hit);
        }
        Some(())
    }

    /// For the shot in `slot`, which is `at` that place in the block.
    #[inline(never)]
    fn sweep_shot(&mut self, slot: u32, at: usize) -> Result<(), ItemError> {
        let index = slot as usize;
        let answer = (self.flight_at)(index);
        let flight = match &answer {
            Some(Ok(flight)) => flight,
            &Some(Err(error)) => return Err(ItemError { list: ItemList::Bullets, index, error }),
            None => return Ok(()),
        };
        let (SweepScratch { block, near, .. }, grid) =
            (&mut *self.scratch, self.field.setting.grid);
        let reasons = block.reasons[at];
        if reasons.has_any(Reasons::UNUSUAL) {
            grid.search(flight, near);
        } else if reasons.has_any(Reasons::OTHERS) {
            grid.search_on(&block.cull_box(at), near);
        } else {
            near.clear();
            near.extend(reasons.has_any(Reasons::TARGET).then_some(block.near_target[at]));
        }
        let is_near_scenery = reasons.has_any(Reasons::UNUSUAL | Reasons::SCENERY);
        let kept_shot = &self.kept_shot(slot, flight, is_near_scenery);
        if flight.bounces > 0 && kept_shot.stop.is_some() {
            self.sweep_ricochet(kept_shot);
            return Ok(());
        }
        if flight.pierce > 1 {
            self.list_every_hit(kept_shot);
        } else if let Some(pending_hit) = self.first_hit(kept_shot) {
            self.add(pending_hit);
        }
        if flight.grazes {
            self.list_near_misses(kept_shot);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, pending_hit: PendingHit) {
        make_room(&mut self.scratch.pending, 1);
        self.scratch.pending.push(pending_hit);
    }

    /// The first hit of a plain shot, now that more targets have died.
    #[cold]
    pub(super) fn look_again(&mut self, slot: u32) -> Option<PendingHit> {
        let flight = (self.flight_at)(slot as usize)?.ok()?;
        self.field.setting.grid.search(&flight, &mut self.scratch.near);
        let kept_shot = self.kept_shot(slot, &flight, true);
        self.first_hit(&kept_shot)
    }

    #[inline(always)]
    fn kept_shot<'s>(&self, slot: u32, flight: &'s Flight, is_near_scenery: bool) -> KeptShot<'s>
    where
        't: 's,
    {
        let past =
            flight.id.map_or(Past::default(), |id| Past::of(id, self.field.setting.encounters));
        let stop = self
            .field
            .setting
            .scenery
            .filter(|_| is_near_scenery)
            .and_then(|it| it.stop_of(flight));
        KeptShot { slot, flight, past, stop }
    }

    /// Whether a shot and a target have anything to do with each other.
    #[inline(always)]
    fn can_meet(&self, kept_shot: &KeptShot, target: u32) -> bool {
        let target_ref = self.field.table.get(target);
        kept_shot.flight.hits.intersects(target_ref.summary.groups)
            && !target_ref.summary.is_dead()
            && !target_ref.details.immune.contains(kept_shot.flight.kind)
            && target_ref.summary.depth.overlaps(kept_shot.flight.depth)
            && (kept_shot.flight.id.is_none()
                || !kept_shot.past.has(EncounterKind::Hit, self.field.table.name(target)))
    }

    #[inline(always)]
    pub(super) fn reach(&self, kept_shot: &KeptShot, target: u32) -> Option<Reached> {
        let (flight, target_ref) = (kept_shot.flight, self.field.table.get(target));
        self.can_meet(kept_shot, target).then_some(())?;
        let (touch, by) = match target_ref.touch(flight, self.field.setting.inclusive) {
            Some(touch) => (touch, flight.by - target_ref.summary.by),
            None if target_ref.may_catch_at_end(flight) => target_ref.touch_at_end(*flight)?,
            None => return None,
        };
        kept_shot.is_flying_at(touch.t).then_some(Reached { target, touch, by })
    }

    #[inline(always)]
    fn first_hit(&mut self, kept_shot: &KeptShot) -> Option<PendingHit> {
        let (mut first, mut count) = (None::<Reached>, usize::from(kept_shot.stop.is_some()));
        for &target in &self.scratch.near {
            if let Some(reached) = self.reach(kept_shot, target) {
                count += 1;
                if first.is_none_or(|first| reached.touch.t < first.touch.t) {
                    first = Some(reached);
                }
            }
        }
        let behind = if count > 1 { Behind::Unlisted } else { Behind::Nothing };
        match first {
            Some(reached) => Some(self.pending_hit(kept_shot, &reached, behind)),
            None => self.scenery_hit(kept_shot),
        }
    }

    #[inline(always)]
    pub(super) fn scenery_hit(&mut self, kept_shot: &KeptShot) -> Option<PendingHit> {
        let (stop, flight) = (kept_shot.stop.as_ref()?, kept_shot.flight);
        let &SceneryHit { report: HitReport { t, point, normal, .. }, inside, owner, .. } = stop;
        let is_plain = !inside
            && stop.motion.is_none()
            && flight.id.is_none()
            && flight.bounces == 0
            && flight.begins == 0.0;
        let free = match flight.advance_in_floats().filter(|_| is_plain) {
            Some(advance) => FreePlace::new(flight.center() + advance.shift_at(t), point),
            None => FreePlace::UNKNOWN,
        };
        make_room(&mut self.scratch.walls, 1);
        self.scratch.walls.push(owner);
        Some(PendingHit {
            t,
            shot: kept_shot.slot,
            what: HitKind::Scenery,
            target: u32::MAX,
            part: self.scratch.walls.len() as u32 - 1,
            point,
            normal,
            free,
            inside,
            left: kept_shot.left(),
            behind: Behind::Nothing,
            fate: Fate::Unresolved,
        })
    }

    #[inline(never)]
    fn list_every_hit(&mut self, kept_shot: &KeptShot) {
        let mut reached = core::mem::take(&mut self.scratch.reached);
        reached.clear();
        reached.extend(self.scratch.near.iter().filter_map(|&it| self.reach(kept_shot, it)));
        reached.sort_unstable_by_key(|it| (it.touch.t, it.target));
        let start = self.scratch.pending.len();
        make_room(&mut self.scratch.pending, reached.len() + 1);
        for reached in &reached {
            let pending_hit = self.pending_hit(kept_shot, reached, Behind::Listed);
            self.scratch.pending.push(pending_hit);
        }
        let stop = self.scenery_hit(kept_shot);
        self.scratch.pending.extend(stop);
        if let Some(last) = self.scratch.pending[start..].last_mut() {
            last.behind = Behind::Nothing;
        }
        self.scratch.reached = reached;
    }

    #[inline(never)]
    fn list_near_misses(&mut self, kept_shot: &KeptShot) {
        for place in 0..self.scratch.near.len() {
            let near_miss = self.near_miss(kept_shot, self.scratch.near[place]);
            self.scratch.near_misses.extend(near_miss);
        }
    }

    #[inline]
    pub(super) fn near_miss(&self, kept_shot: &KeptShot, target: u32) -> Option<NearMiss> {
        let target_ref = self.field.table.get(target);
        let margin = target_ref.details.margin.filter(|_| self.can_meet(kept_shot, target))?;
        let touch = target_ref
            .touch(&kept_shot.flight.halo(margin.into()), self.field.setting.inclusive)?;
        let near_miss = NearMiss { shot: kept_shot.slot, target, t: touch.time() };
        kept_shot.is_flying_at(touch.t).then_some(near_miss)
    }

    #[inline(always)]
    pub(super) fn pending_hit(
        &self,
        kept_shot: &KeptShot,
        reached: &Reached,
        behind: Behind,
    ) -> PendingHit {
        let Reached { target, touch, by } = *reached;
        let target_ref = self.field.table.get(target);
        let pending_hit = kept_shot.with_target(
            *reached,
            target_ref.summary,
            &target_ref.report(&touch, kept_shot.flight, by),
        );
        let what =
            if target_ref.is_shield(touch.owner) { HitKind::Shield } else { pending_hit.what };
        PendingHit { what, behind, ..pending_hit }
    }
}

impl KeptShot<'_> {
    /// Scenery wins a tie.
    #[inline(always)]
    fn is_flying_at(&self, t: Fraction) -> bool {
        self.stop.is_none_or(|stop| t < stop.t)
    }

    /// If the game has lowered `pierce` to what the shot has hit already, the next hit spends it.
    #[inline(always)]
    fn left(&self) -> Option<NonZeroU32> {
        self.flight.id?;
        NonZeroU32::new(self.flight.pierce.saturating_sub(self.past.hits()).max(1))
    }

    /// The report's point is where they would touch if the target stood still.
    #[inline(always)]
    fn with_target(
        &self,
        Reached { target, touch, .. }: Reached,
        summary: &TargetSummary,
        report: &HitReport,
    ) -> PendingHit {
        PendingHit {
            // The wall just behind may have backed off further.
            t: self.stop.map_or(report.t, |stop| lesser(report.t, stop.report.t)),
            shot: self.slot,
            what: if summary.takes.is_some() { HitKind::Killable } else { HitKind::Target },
            target,
            part: touch.owner,
            point: report.point + summary.by.to_pixels() * touch.time(),
            normal: report.normal,
            free: FreePlace::UNKNOWN,
            inside: touch.is_inside(),
            left: self.left(),
            behind: Behind::Nothing,
            fate: Fate::Unresolved,
        }
    }
}
