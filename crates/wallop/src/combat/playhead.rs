//! Playing a fighter's clips.

use super::Arena;
use super::boxes::{BoxRole, Boxes, Turning};
use super::clip::{Clip, Clips, FrameTime};
use crate::error::Error;
use crate::handles::{AttackId, FighterId};
use crate::settings::not_negative;

/// Time is counted in this many parts of a tick, so that milliseconds and all the usual frame
/// rates are whole numbers and a clip never drifts.
const TICK: u64 = 705_600_000;

/// Where a fighter is in a clip, from [`Arena::playhead`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playhead<'a> {
    /// The clip's name.
    pub clip: &'a str,
    /// The index of the frame in the clip.
    pub frame: usize,
    /// That frame's [picture](crate::ClipFrame::picture).
    pub picture: u32,
    /// Whether the frame began in or after the last [`advance`](Arena::advance), for a sound
    /// or a step that belongs to it.
    pub is_new_frame: bool,
    /// Whether a clip that does not loop has run out.
    pub is_finished: bool,
    /// Whether it is in [hit-stop](Arena::pause) in this tick.
    pub is_paused: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub(crate) clips: Clips,
    pub(crate) head: Option<Head>,
    /// How far it goes in a tick.
    pub(crate) step: u64,
    /// For how many more ticks it stands still, after this one.
    pub(crate) pause: u32,
    pub(crate) is_paused: bool,
    /// Whether its pause has taken up this tick, and the clocks of its attacks have yet to be told.
    pub(crate) skips_tick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Head {
    pub(crate) clip: usize,
    pub(crate) frame: usize,
    pub(crate) elapsed: u64,
    /// The tick in which the frame began.
    pub(crate) since: u64,
    pub(crate) is_new_frame: bool,
    pub(crate) is_finished: bool,
    pub(crate) swing: Option<AttackId>,
}

impl Player {
    pub(super) fn new(clips: Clips) -> Self {
        Self { clips, head: None, step: TICK, pause: 0, is_paused: false, skips_tick: false }
    }

    #[inline]
    pub(super) fn has_clips(&self) -> bool {
        !self.clips.entries().is_empty()
    }

    /// The attack of the present frame.
    pub(super) fn swing(&self) -> Option<AttackId> {
        self.head?.swing
    }

    /// The present frame's shapes, if it has any.
    #[inline]
    pub(super) fn boxes(&self, role: BoxRole) -> Option<(&Boxes, Turning)> {
        let head = self.head.as_ref()?;
        let clip = self.clip(head);
        let frame = &clip.frames[head.frame];
        let boxes = match role {
            BoxRole::Hurt => &frame.hurt,
            BoxRole::Attack => &frame.attack,
            BoxRole::Push => &frame.push,
        };
        (!boxes.is_empty()).then_some((boxes, clip.turning))
    }

    #[inline]
    fn clip(&self, head: &Head) -> &Clip {
        &self.clips.entries()[head.clip].1
    }

    /// Lets a tick pass. Returns the playhead if that leaves its frame.
    fn advance(&mut self, tick: u64, ticks_per_second: u32) -> Option<Head> {
        if self.has_clips() {
            self.count_pause();
        }
        let head = self.head.as_mut()?;
        head.is_new_frame = false;
        let clip = &self.clips.entries()[head.clip].1;
        let frame = &clip.frames[head.frame];
        // A frame that began after the blows were resolved has yet to strike.
        let is_waiting = head.since == tick && !frame.attack.is_empty();
        if self.is_paused || head.is_finished || is_waiting {
            return None;
        }
        head.elapsed = head.elapsed.saturating_add(self.step);
        // One frame a tick at most. What a short frame overruns comes off those that follow.
        let elapsed = head.elapsed.checked_sub(frame.time.length(ticks_per_second))?;
        let next = Head { elapsed, since: tick, is_new_frame: true, ..*head };
        Some(match head.frame + 1 {
            frame if frame < clip.frames.len() => Head { frame, ..next },
            _ if clip.looping => Head { frame: 0, elapsed: elapsed.min(self.step), ..next },
            _ => Head { is_finished: true, ..*head },
        })
    }
}

impl FrameTime {
    fn length(self, ticks_per_second: u32) -> u64 {
        let second = TICK * u64::from(ticks_per_second);
        match self {
            Self::Ticks(ticks) => TICK * u64::from(ticks),
            Self::Millis(millis) => second / 1000 * u64::from(millis),
            Self::PerSecond(frames) => second / u64::from(frames),
        }
    }
}

impl Arena {
    /// Begins a tick: moves every playhead on, and starts and ends the attacks of their frames.
    pub fn advance(&mut self) {
        for slot in 0..self.fighters.slot_count() {
            let (tick, ticks_per_second) = (self.tick, self.ticks_per_second);
            let fighter = self.fighters.in_slot_mut(slot);
            if let Some(head) = fighter.and_then(|it| it.player.advance(tick, ticks_per_second)) {
                self.show(slot, Some(head));
            }
        }
    }

    /// Plays a fighter's clip called `name` from its first frame. That ends the attack of the clip
    /// before, and no other.
    pub fn play(&mut self, fighter: FighterId, name: &str) -> Result<(), Error> {
        let clip = self.stored(fighter, "fighter")?.player.clips.index_of(name)?;
        let (since, swing) = (self.tick, None);
        let head = Head {
            clip,
            frame: 0,
            elapsed: 0,
            since,
            is_new_frame: true,
            is_finished: false,
            swing,
        };
        self.show(fighter.0.slot, Some(head));
        Ok(())
    }

    /// Like [`play`](Self::play), but does nothing if that is the fighter's clip already.
    pub fn keep_playing(&mut self, fighter: FighterId, name: &str) -> Result<(), Error> {
        let is_playing = self.playhead(fighter)?.is_some_and(|head| head.clip == name);
        if is_playing { Ok(()) } else { self.play(fighter, name) }
    }

    /// Ends a fighter's clip and its attack, and gives it back its own shapes.
    pub fn stop_clip(&mut self, fighter: FighterId) -> Result<(), Error> {
        self.stored(fighter, "fighter")?;
        self.show(fighter.0.slot, None);
        Ok(())
    }

    /// Sets how fast a fighter's clips play. The default is 1.
    pub fn set_speed(&mut self, fighter: FighterId, speed: f32) -> Result<(), Error> {
        not_negative([("speed", speed)])?;
        let step = libm::ceil(f64::from(speed) * TICK as f64) as u64;
        self.stored_mut(fighter).map(|it| it.player.step = step)
    }

    /// Where a fighter is in its clip, if it plays one.
    pub fn playhead(&self, fighter: FighterId) -> Result<Option<Playhead<'_>>, Error> {
        let player = &self.stored(fighter, "fighter")?.player;
        Ok(player.head.map(|head| {
            let (name, clip) = &player.clips.entries()[head.clip];
            Playhead {
                clip: name,
                frame: head.frame,
                picture: clip.frames[head.frame].picture,
                is_new_frame: head.is_new_frame,
                is_finished: head.is_finished,
                is_paused: player.is_paused,
            }
        }))
    }

    /// Moves a playhead to `head`, whose swing goes on if the frame there continues it.
    fn show(&mut self, slot: u32, head: Option<Head>) {
        let fighter = &mut self.fighters[slot];
        let before = core::mem::replace(&mut fighter.player.head, head).and_then(|it| it.swing);
        fighter.refit(self.perspective);
        let player = &fighter.player;
        let striking = head.filter(|head| !head.is_finished).zip(player.boxes(BoxRole::Attack));
        let mut swing = None;
        if let Some((head, (boxes, turning))) = striking {
            let (clip, boxes) = (player.clip(&head), boxes.clone());
            swing = head.swing.filter(|_| !clip.frames[head.frame].new_swing);
            match swing {
                // If the game has ended it, it stays ended.
                Some(swing) => _ = self.reshape(swing, boxes),
                None => {
                    let rules = *clip.rules_at(head.frame);
                    swing = Some(self.start_attack(slot, (boxes, turning), rules));
                }
            }
        }
        if let Some(ended) = before.filter(|_| before != swing) {
            self.end_attack(ended);
        }
        if let Some(head) = &mut self.fighters[slot].player.head {
            head.swing = swing;
        }
    }
}
