//! What each live attack has hit, and when.

use alloc::vec::Vec;

use super::attack::LiveAttack;
use super::blow::Victim;
use super::fighter::StoredFighter;
use crate::handles::{AttackId, FighterId, Slots};
use crate::store::Thing;

/// A victim, without what may change about it. The parts of a tile count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HitRecord {
    Fighter(FighterId),
    Scenery(Thing),
}

impl From<Victim> for HitRecord {
    fn from(victim: Victim) -> Self {
        match victim {
            Victim::Fighter(fighter) => Self::Fighter(fighter),
            Victim::Scenery(collider) => Self::Scenery(collider.thing),
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct HitMemory {
    /// Sorted.
    pub(crate) hits: Vec<((AttackId, HitRecord), u64)>,
    /// Hits on scenery whose `rehit` ran out as the last tick ended. A pause brings them back.
    pub(crate) lapsed: Vec<((AttackId, HitRecord), u64)>,
}

crate::snapshot!(@clone HitMemory: hits, lapsed);

impl HitMemory {
    /// The tick in which `attack` last hit `mark`.
    #[inline]
    pub(super) fn last_hit(&self, attack: AttackId, mark: HitRecord) -> Option<u64> {
        let index = self.hits.binary_search_by_key(&(attack, mark), |&(key, _)| key).ok()?;
        Some(self.hits[index].1)
    }

    pub(super) fn note(&mut self, hits: impl Iterator<Item = ((AttackId, HitRecord), u64)>) {
        let known = self.hits.len();
        for (key, tick) in hits {
            match self.hits[..known].binary_search_by_key(&key, |&(key, _)| key) {
                Ok(index) => self.hits[index].1 = tick,
                Err(_) => self.hits.push((key, tick)),
            }
        }
        if self.hits.len() > known {
            self.hits.sort_unstable_by_key(|&(key, _)| key);
        }
    }

    /// Has all the hits of `attack` count as one tick later.
    pub(super) fn delay(&mut self, attack: AttackId) {
        let known = self.hits.len();
        self.hits.extend(self.lapsed.extract_if(.., |((it, _), _)| *it == attack));
        if self.hits.len() > known {
            self.hits.sort_unstable_by_key(|&(key, _)| key);
        }
        let first = self.hits.partition_point(|&((it, _), _)| it < attack);
        let own = self.hits[first..].iter_mut().take_while(|((it, _), _)| *it == attack);
        own.for_each(|(_, tick)| *tick += 1);
    }

    /// Forgets the hits that no longer matter, now that `tick` is next.
    pub(super) fn forget(
        &mut self,
        (attacks, fighters): (&Slots<LiveAttack>, &Slots<StoredFighter>),
        tick: u64,
    ) {
        self.lapsed.clear();
        self.hits.retain(|&entry @ ((attack, mark), hit)| {
            attacks.get(attack.0).is_some_and(|live| match mark {
                HitRecord::Fighter(fighter) => fighters.get(fighter.0).is_some(),
                HitRecord::Scenery(_) if live.may_hit(Some(hit), tick) => {
                    self.lapsed.push(entry);
                    false
                }
                HitRecord::Scenery(_) => true,
            })
        });
    }

    /// The first attack that has not hit the same things at the same ticks in both.
    pub(super) fn mismatch(&self, other: &Self) -> Option<AttackId> {
        let alike = self.hits.iter().zip(&other.hits).take_while(|(a, b)| a == b).count();
        [self, other]
            .iter()
            .filter_map(|it| it.hits.get(alike))
            .map(|((attack, _), _)| *attack)
            .min()
    }
}
