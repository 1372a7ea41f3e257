//! Dealing the meetings in order of time, and settling the grazes.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::meeting::{Behind, Fate, Meeting, NearMiss, What};
use super::memory::{Deed, Note, Past};
use super::{Graze, Scratch, ShotHit, ShotReport, Struck, Tick};
use crate::Hit;
use crate::radix::make_room;

/// A meeting's turn: by `t`, whose bits rise as it does, and then by its place, and so by shot.
#[inline]
fn turn(t: f32, place: usize) -> u64 {
    u64::from(t.to_bits()) << 32 | place as u64
}

impl Tick<'_, '_> {
    #[inline(never)]
    pub(super) fn deal(&mut self, report: &mut ShotReport) {
        let Scratch { meetings, queue, radix, .. } = self.scratch;
        queue.clear();
        make_room(queue, meetings.len());
        let mut is_first = true;
        for (place, meeting) in meetings.iter().enumerate() {
            queue.extend(is_first.then(|| turn(meeting.t, place)));
            is_first = meeting.behind != Behind::Listed;
        }
        radix.sort(queue, 32..62);

        // The turns of shots that fly on, inverted so that the earliest is on top.
        let mut later = BinaryHeap::from(radix.lend());
        let mut next = 0;
        report.hits.clear();
        loop {
            let turn = match (self.scratch.queue.get(next), later.peek()) {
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
            self.deal_one(place, &mut report.hits);
            if self.scratch.meetings[place].fate != Fate::Spent {
                later.extend(self.fly_on(place).map(|turn| !turn));
            }
        }
        self.scratch.radix.take_back(later.into_vec());

        report.grazes.clear();
        for place in 0..self.scratch.near_misses.len() {
            report.grazes.extend(self.graze(self.scratch.near_misses[place]));
        }
    }

    /// Adds the hit to `hits`, unless the target has had its fill.
    #[inline(always)]
    fn deal_one(&mut self, place: usize, hits: &mut Vec<ShotHit>) {
        let meeting @ Meeting { t, point, normal, inside, part, left, what, .. } =
            self.scratch.meetings[place];
        let (shot, target) = (meeting.shot as usize, meeting.target as usize);
        let spent =
            matches!(what, What::Shield | What::Terrain) || left.is_none_or(|left| left.get() == 1);
        let hit =
            |struck, filled| ShotHit { shot, struck, t, point, normal, inside, spent, filled };
        match what {
            What::Target => hits.push(hit(Struck::Target { target, part }, false)),
            What::Terrain => hits.extend(self.on_terrain(shot, t)),
            _ if self.roster.briefs[target].is_filled() => return,
            What::Shield => hits.push(hit(Struck::Guarded { target, part }, false)),
            What::Fillable => {
                let deals = (self.flight_at)(shot).and_then(Result::ok).map_or(0, |it| it.deals);
                let filled = self.roster.deal(meeting.target, t, deals);
                hits.push(hit(Struck::Target { target, part }, filled));
            }
        }
        self.scratch.meetings[place].fate = if spent { Fate::Spent } else { Fate::Pierced };
        if let Some(id) = left.and_then(|_| self.id_of(meeting.shot)) {
            if spent {
                self.scratch.changes.gone.push(id);
            } else {
                let note = self.note(id, Deed::Hit, meeting.target);
                self.scratch.changes.added.push(note);
            }
        }
    }

    /// It casts again, since keeping the collider would double the room that a meeting takes.
    #[inline(never)]
    fn on_terrain(&self, shot: usize, t: f32) -> Option<ShotHit> {
        let flight = (self.flight_at)(shot)?.ok()?;
        let Hit { collider, point, normal, inside, .. } = self.scene?.hit_of(&flight)?;
        let struck = Struck::Scenery(collider);
        Some(ShotHit { shot, struck, t, point, normal, inside, spent: true, filled: false })
    }

    /// The turn of what comes after the meeting at `place`.
    #[inline(never)]
    fn fly_on(&mut self, place: usize) -> Option<u64> {
        let Meeting { t, shot, left, behind, fate, .. } = self.scratch.meetings[place];
        let (place, next) = match behind {
            Behind::Nothing => return None,
            Behind::Unlisted => (place, self.look_again(shot)?),
            Behind::Listed => {
                let used = u32::from(fate == Fate::Pierced);
                let left = left.and_then(|left| NonZeroU32::new(left.get() - used));
                (place + 1, Meeting { left, ..self.scratch.meetings[place + 1] })
            }
        };
        // Two moments that are all but equal may have been rounded out of order.
        let t = if next.t < t { t } else { next.t };
        self.scratch.meetings[place] = Meeting { t, ..next };
        Some(turn(t, place))
    }

    fn graze(&mut self, NearMiss { shot, target, t }: NearMiss) -> Option<Graze> {
        let meetings = &self.scratch.meetings;
        let own = meetings[meetings.partition_point(|it| it.shot < shot)..].iter();
        let mut dealt = own.take_while(|it| it.shot == shot).filter(|it| it.fate != Fate::Undealt);
        let rules_out = |it: &Meeting| it.target == target || it.fate == Fate::Spent && it.t <= t;
        if dealt.any(rules_out) || self.roster.mark(target).details.filled_at <= t {
            return None;
        }
        let note = self.note(self.id_of(shot)?, Deed::Grazed, target);
        let first = !Past::of(note.shot, self.notes).has(Deed::Grazed, note.target);
        self.scratch.changes.added.extend(first.then_some(note));
        Some(Graze { shot: shot as usize, target: target as usize, t, first })
    }

    fn id_of(&self, shot: u32) -> Option<u64> {
        (self.flight_at)(shot as usize)?.ok()?.id
    }

    fn note(&self, shot: u64, deed: Deed, target: u32) -> Note {
        Note { shot, deed, target: self.roster.name(target) }
    }
}
