//! Hit-stop: a fighter's pause, and the clocks that it stops.
//!
//! An attack's clocks are the ticks in which it began and in which it hit each thing. For each tick
//! that its fighter stands still, those are all put one later.

use super::Arena;
use super::playhead::Player;
use crate::error::Error;
use crate::handles::{AttackId, FighterId};

impl Player {
    /// Begins a tick of its pause, or ends the pause.
    #[inline]
    pub(super) fn count_pause(&mut self) {
        (self.is_paused, self.pause) = (self.pause > 0, self.pause.saturating_sub(1));
        self.skips_tick = self.is_paused;
    }
}

impl Arena {
    /// Hit-stop: freezes a fighter for the next `ticks`. Its animation stops, and so do the
    /// [`rehit`](crate::Attack::rehit) and [`lasting`](crate::Attack::lasting) timers of all its
    /// attacks, which stay live.
    ///
    /// It replaces any pause that is running, so 0 resumes. [`advance`](Self::advance) counts the
    /// ticks of a fighter that has clips, and [`resolve`](Self::resolve) those of any other.
    #[doc(alias = "hit_stop", alias = "hitlag")]
    pub fn pause(&mut self, fighter: FighterId, ticks: u32) -> Result<(), Error> {
        let player = &mut self.stored_mut(fighter)?.player;
        (player.pause, player.is_paused) = (ticks, ticks > 0);
        self.may_have_pauses = true;
        Ok(())
    }

    /// Keeps this tick from counting for the attacks of those who are paused.
    pub(super) fn stop_clocks(&mut self) {
        let Self { tick, fighters, attacks, memory, .. } = self;
        for (_, it) in fighters.iter_mut().filter(|(_, it)| !it.player.has_clips()) {
            it.player.count_pause();
        }
        for slot in 0..attacks.slot_count() {
            let id = AttackId(attacks.handle(slot));
            let Some(live) = attacks.in_slot_mut(slot) else { continue };
            let player = &fighters[live.owner].player;
            // A playhead counts the tick in which a frame begins, even in a pause.
            let is_new_swing = live.began == *tick && player.swing() == Some(id);
            if player.skips_tick && live.has_clock() && !is_new_swing {
                live.began += 1;
                memory.delay(id);
            }
        }
        self.may_have_pauses = false;
        for (_, it) in self.fighters.iter_mut() {
            it.player.skips_tick = false;
            self.may_have_pauses |= it.player.is_paused;
        }
    }
}
