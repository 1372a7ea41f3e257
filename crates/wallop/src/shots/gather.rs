//! What each shot would meet if no target had its fill.

use core::num::NonZeroU32;

use super::flight::Flight;
use super::meet::Touch;
use super::meeting::{Behind, Fate, Meeting, NearMiss, What};
use super::memory::{Deed, Past};
use super::roster::Brief;
use super::sieve::{BLOCK, Reasons};
use super::upright::Upright;
use super::{Scratch, Tick};
use crate::lanes::with_lanes;
use crate::math::Fraction;
use crate::radix::make_room;
use crate::{Groups, ItemError, ItemList, Shot, Vec2};

/// A target on one shot's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reached {
    target: u32,
    touch: Touch,
}

/// A shot that the sieve kept.
pub(super) struct Candidate<'a> {
    slot: u32,
    flight: &'a Flight,
    past: Past<'a>,
    /// When it meets the terrain.
    stop: Option<Fraction>,
}

impl<'t> Tick<'t, '_> {
    /// `shot_at` is for the shortcut alone, which it lets the compiler fit to the game's shots.
    #[inline(always)]
    pub(super) fn gather_block(
        &mut self,
        first: usize,
        shot_at: impl Fn(usize) -> Option<Shot>,
    ) -> Result<(), ItemError> {
        for place in 0..self.keep() {
            let block = &self.scratch.block;
            let at = block.kept()[place] as usize % BLOCK;
            let (slot, target) = ((first + at) as u32, block.near_target[at]);
            let is_settled = block.reasons[at] == Reasons::TARGET
                && shot_at(at).and_then(|shot| self.gather_plainly(slot, &shot, target)).is_some();
            if !is_settled {
                self.gather(slot, at)?;
            }
        }
        Ok(())
    }

    /// Lists the shots that were not ruled out, and counts them.
    #[inline(never)]
    fn keep(&mut self) -> usize {
        let Scratch { instructions, block, .. } = self.scratch;
        with_lanes!(*instructions, lanes => block.keep(lanes));
        // Fetching all the targets now lets the waits for memory overlap.
        let target = |&at: &u32| block.near_target[at as usize % BLOCK] as usize;
        let briefs = block.kept().iter().filter_map(|at| self.roster.briefs.get(target(at)));
        core::hint::black_box(briefs.fold(Groups::NONE, |all, brief| all | brief.groups));
        block.kept().len()
    }

    /// A shortcut for most shots: plain and upright ones that are near one upright target, and
    /// nothing else. It declines with `None`.
    #[inline(always)]
    fn gather_plainly(&mut self, slot: u32, shot: &Shot, target: u32) -> Option<()> {
        let flight = &shot.checked().ok()?;
        let candidate = Candidate { slot, flight, past: Past::default(), stop: None };
        let brief = self.roster.mark(target).brief;
        let upright = brief.upright.filter(|_| flight.id.is_none() & (flight.slant == 0))?;
        let (shot, by) = (Upright::new(flight.bounds, flight.radius), flight.by - brief.by);
        if self.can_meet(&candidate, target)
            && let Some(touch) = shot.touch(by, upright)?
        {
            let point = touch.point_between(&shot.hull(), by, &upright.hull())?;
            let meeting = candidate.with_target(Reached { target, touch }, brief, point);
            self.add(meeting);
        }
        Some(())
    }

    /// For the shot in `slot`, which is `at` that place in the block.
    #[inline(never)]
    fn gather(&mut self, slot: u32, at: usize) -> Result<(), ItemError> {
        let index = slot as usize;
        let answer = (self.flight_at)(index);
        let flight = match &answer {
            Some(Ok(flight)) => flight,
            &Some(Err(error)) => return Err(ItemError { list: ItemList::Bullets, index, error }),
            None => return Ok(()),
        };
        let Scratch { block, index, near, .. } = self.scratch;
        let reasons = block.reasons[at];
        if reasons.has_any(Reasons::UNUSUAL) {
            index.search(flight, near);
        } else if reasons.has_any(Reasons::OTHERS) {
            index.search_on(&block.patch(at), near);
        } else {
            near.clear();
            near.extend(reasons.has_any(Reasons::TARGET).then_some(block.near_target[at]));
        }
        let is_near_terrain = reasons.has_any(Reasons::UNUSUAL | Reasons::TERRAIN);
        let candidate = &self.candidate(slot, flight, is_near_terrain);
        if flight.pierce > 1 {
            self.list_every_meeting(candidate);
        } else if let Some(meeting) = self.first_meeting(candidate) {
            self.add(meeting);
        }
        if flight.grazes {
            self.list_near_misses(candidate);
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, meeting: Meeting) {
        make_room(&mut self.scratch.meetings, 1);
        self.scratch.meetings.push(meeting);
    }

    /// The first meeting of a plain shot, now that more targets have had their fill.
    #[cold]
    pub(super) fn look_again(&mut self, slot: u32) -> Option<Meeting> {
        let flight = (self.flight_at)(slot as usize)?.ok()?;
        self.scratch.index.search(&flight, &mut self.scratch.near);
        self.first_meeting(&self.candidate(slot, &flight, true))
    }

    #[inline(always)]
    fn candidate<'s>(&self, slot: u32, flight: &'s Flight, is_near_terrain: bool) -> Candidate<'s>
    where
        't: 's,
    {
        let past = flight.id.map_or(Past::default(), |id| Past::of(id, self.notes));
        let stop = self.scene.filter(|_| is_near_terrain).and_then(|scene| scene.stop_of(flight));
        Candidate { slot, flight, past, stop }
    }

    /// Whether a shot and a target have anything to do with each other.
    #[inline(always)]
    fn can_meet(&self, candidate: &Candidate, target: u32) -> bool {
        let mark = self.roster.mark(target);
        candidate.flight.hits.intersects(mark.brief.groups)
            && !mark.brief.is_filled()
            && !mark.details.immune.contains(candidate.flight.kind)
            && mark.brief.depth.overlaps(candidate.flight.depth)
            && (candidate.flight.id.is_none()
                || !candidate.past.has(Deed::Hit, self.roster.name(target)))
    }

    #[inline(always)]
    fn reach(&self, candidate: &Candidate, target: u32) -> Option<Reached> {
        let (flight, mark) = (candidate.flight, self.roster.mark(target));
        self.can_meet(candidate, target).then_some(())?;
        let touch = mark.touch(flight, self.inclusive)?;
        candidate.is_flying_at(touch.t).then_some(Reached { target, touch })
    }

    #[inline(always)]
    fn first_meeting(&self, candidate: &Candidate) -> Option<Meeting> {
        let (mut first, mut count) = (None::<Reached>, usize::from(candidate.stop.is_some()));
        for &target in &self.scratch.near {
            if let Some(reached) = self.reach(candidate, target) {
                count += 1;
                if first.is_none_or(|first| reached.touch.t < first.touch.t) {
                    first = Some(reached);
                }
            }
        }
        let behind = if count > 1 { Behind::Unlisted } else { Behind::Nothing };
        match first {
            Some(reached) => Some(self.meeting(candidate, &reached, behind)),
            None => candidate.with_terrain(),
        }
    }

    #[inline(never)]
    fn list_every_meeting(&mut self, candidate: &Candidate) {
        let mut reached = core::mem::take(&mut self.scratch.reached);
        reached.clear();
        reached.extend(self.scratch.near.iter().filter_map(|&it| self.reach(candidate, it)));
        reached.sort_unstable_by_key(|it| (it.touch.t, it.target));
        let start = self.scratch.meetings.len();
        make_room(&mut self.scratch.meetings, reached.len() + 1);
        for reached in &reached {
            let meeting = self.meeting(candidate, reached, Behind::Listed);
            self.scratch.meetings.push(meeting);
        }
        self.scratch.meetings.extend(candidate.with_terrain());
        if let Some(last) = self.scratch.meetings[start..].last_mut() {
            last.behind = Behind::Nothing;
        }
        self.scratch.reached = reached;
    }

    #[inline(never)]
    fn list_near_misses(&mut self, candidate: &Candidate) {
        for place in 0..self.scratch.near.len() {
            let (target, flight) = (self.scratch.near[place], candidate.flight);
            let mark = self.roster.mark(target);
            if let Some(margin) = mark.details.margin.filter(|_| self.can_meet(candidate, target))
                && let halo = flight.halo(margin.into())
                && let Some(touch) = mark.touch(&halo, self.inclusive)
                && candidate.is_flying_at(touch.t)
            {
                let near_miss = NearMiss { shot: candidate.slot, target, t: touch.time() };
                self.scratch.near_misses.push(near_miss);
            }
        }
    }

    #[inline(always)]
    fn meeting(&self, candidate: &Candidate, reached: &Reached, behind: Behind) -> Meeting {
        let Reached { target, touch } = *reached;
        let mark = self.roster.mark(target);
        let meeting =
            candidate.with_target(*reached, mark.brief, mark.point(&touch, candidate.flight));
        let what = if mark.is_shield(touch.owner) { What::Shield } else { meeting.what };
        Meeting { what, behind, ..meeting }
    }
}

impl Candidate<'_> {
    /// Terrain wins a tie.
    #[inline(always)]
    fn is_flying_at(&self, t: Fraction) -> bool {
        self.stop.is_none_or(|stop| t < stop)
    }

    /// If the game has lowered `pierce` to what the shot has hit already, the next hit spends it.
    #[inline(always)]
    fn left(&self) -> Option<NonZeroU32> {
        self.flight.id?;
        NonZeroU32::new(self.flight.pierce.saturating_sub(self.past.hits()).max(1))
    }

    /// `point` is where they would touch if the target stood still.
    #[inline(always)]
    fn with_target(
        &self,
        Reached { target, touch }: Reached,
        brief: &Brief,
        point: Vec2,
    ) -> Meeting {
        Meeting {
            t: touch.time(),
            shot: self.slot,
            what: if brief.takes.is_some() { What::Fillable } else { What::Target },
            target,
            part: touch.owner,
            point: point + brief.by.to_pixels() * touch.time(),
            normal: touch.unit_normal(),
            inside: touch.is_inside(),
            left: self.left(),
            behind: Behind::Nothing,
            fate: Fate::Undealt,
        }
    }

    #[inline(always)]
    fn with_terrain(&self) -> Option<Meeting> {
        Some(Meeting {
            t: self.stop?.time(),
            shot: self.slot,
            what: What::Terrain,
            target: u32::MAX,
            part: 0,
            point: Vec2::ZERO,
            normal: Vec2::ZERO,
            inside: false,
            left: self.left(),
            behind: Behind::Nothing,
            fate: Fate::Undealt,
        })
    }
}
