//! What each shot would meet if no target had its fill.

use core::num::NonZeroU32;

use super::flight::Flight;
use super::meet::Touch;
use super::memory::{Deed, Past};
use super::sieve::{BLOCK, Sieved};
use super::{Scratch, Tick};
use crate::math::Fraction;
use crate::radix::make_room;
use crate::{ItemError, ItemList, Vec2};

/// A hit that is yet to be dealt. A plain shot has only its first. One that pierces has all of
/// its own in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub(super) t: f32,
    pub(super) shot: u32,
    pub(super) what: What,
    /// These five say nothing of terrain.
    pub(super) target: u32,
    pub(super) part: u32,
    pub(super) point: Vec2,
    pub(super) normal: Vec2,
    pub(super) inside: bool,
    /// How many more targets the shot can hit, if it is one that is remembered.
    pub(super) left: Option<NonZeroU32>,
    pub(super) behind: Behind,
    pub(super) fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    Target,
    Shield,
    Terrain,
}

/// What a shot that flies on comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Behind {
    Nothing,
    /// The next meeting in the list.
    Listed,
    /// Something that has to be looked for again. Listing it would take room for every target
    /// behind every shot.
    Unlisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Undealt,
    Pierced,
    Spent,
}

/// A graze, unless the dealing rules it out.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearMiss {
    pub(super) shot: u32,
    pub(super) target: u32,
    pub(super) t: f32,
}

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
    #[inline(never)]
    pub(super) fn gather_block(&mut self, first: usize, sieved: &Sieved) -> Result<(), ItemError> {
        let Sieved { unusual, near_filed, near_unfiled, near_terrain } = *sieved;
        let mut room = [0; BLOCK];
        let kept = (unusual | near_filed | near_unfiled | near_terrain).list(&mut room);
        // Fetching all the targets now lets the waits for memory overlap.
        for &at in kept {
            let brief =
                self.roster.briefs.get(self.scratch.block.met[usize::from(at)].target as usize);
            core::hint::black_box(brief.map(|brief| brief.groups));
        }
        for &at in kept {
            let (at, slot) = (usize::from(at), first + usize::from(at));
            let answer = (self.flight_at)(slot);
            let flight = match &answer {
                Some(Ok(flight)) => flight,
                &Some(Err(error)) => {
                    return Err(ItemError { list: ItemList::Bullets, index: slot, error });
                }
                None => continue,
            };
            let Scratch { block, index, near, .. } = self.scratch;
            match unusual.has(at) {
                true => index.search(flight, near),
                false => index.search_on(
                    &block.patch(at),
                    near_filed.has(at).then(|| block.met[at]),
                    near,
                ),
            }
            self.gather(&self.candidate(
                slot as u32,
                flight,
                unusual.has(at) | near_terrain.has(at),
            ));
        }
        Ok(())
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

    #[inline(always)]
    fn gather(&mut self, candidate: &Candidate) {
        if candidate.flight.pierce > 1 {
            self.list_every_meeting(candidate);
        } else if let Some(meeting) = self.first_meeting(candidate) {
            make_room(&mut self.scratch.meetings, 1);
            self.scratch.meetings.push(meeting);
        }
        if candidate.flight.grazes {
            self.list_near_misses(candidate);
        }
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
        let (&Reached { target, touch }, flight) = (reached, candidate.flight);
        let mark = self.roster.mark(target);
        Meeting {
            t: touch.time(),
            shot: candidate.slot,
            what: if mark.is_shield(touch.owner) { What::Shield } else { What::Target },
            target,
            part: touch.owner,
            point: mark.point(&touch, flight),
            normal: touch.unit_normal(),
            inside: touch.is_inside(),
            left: candidate.left(),
            behind,
            fate: Fate::Undealt,
        }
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
