//! Telling arenas apart.

use super::Arena;
use crate::handles::{AttackId, FighterId};
use crate::store::Mismatch;

impl Arena {
    /// The first thing in which two arenas differ, if they do. See
    /// [`World::mismatch`](crate::World::mismatch).
    pub fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let fighter = self.fighters.mismatch(&other.fighters, |_, our, their| our == their);
        let attacker = || {
            let attack = self.attacks.mismatch(&other.attacks, |_, our, their| our == their);
            let AttackId(attack) = attack.map(AttackId).or(self.memory.mismatch(&other.memory))?;
            let live = self.attacks.get(attack).or(other.attacks.get(attack))?;
            Some(self.id(live.owner))
        };
        let clock = |it: &Self| (it.perspective, it.ticks_per_second, it.tick, it.added);
        let has_same_future = clock(self) == clock(other)
            && self.memory == other.memory
            && self.fighters.has_same_room(&other.fighters)
            && self.attacks.has_same_room(&other.attacks);
        let fighter = fighter.map(FighterId).or_else(attacker);
        fighter.map(Mismatch::Fighter).or((!has_same_future).then_some(Mismatch::Future))
    }
}

impl PartialEq for Arena {
    fn eq(&self, other: &Self) -> bool {
        self.mismatch(other).is_none()
    }
}
