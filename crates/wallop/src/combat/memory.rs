//! What each live attack has hit, and when.

use alloc::vec::Vec;

use super::{AttackId, FighterId, Victim};
use crate::Thing;
use crate::state::Checksum;

/// A victim, without what may change about it. The parts of a tile count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Mark {
    Fighter(FighterId),
    Scenery(Thing),
}

impl Checksum for Mark {
    fn checksum(&self) -> u64 {
        match self {
            Self::Fighter(fighter) => (0, fighter).checksum(),
            Self::Scenery(thing) => (1, thing).checksum(),
        }
    }
}

impl From<Victim> for Mark {
    fn from(victim: Victim) -> Self {
        match victim {
            Victim::Fighter(fighter) => Self::Fighter(fighter),
            Victim::Scenery(collider) => Self::Scenery(collider.thing),
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(super) struct Memory {
    /// Sorted.
    hits: Vec<((AttackId, Mark), u64)>,
}

crate::snapshot!(Memory: hits);

impl Memory {
    /// The tick in which `attack` last hit `mark`.
    #[inline]
    pub(super) fn last_hit(&self, attack: AttackId, mark: Mark) -> Option<u64> {
        let index = self.hits.binary_search_by_key(&(attack, mark), |&(key, _)| key).ok()?;
        Some(self.hits[index].1)
    }

    pub(super) fn note(&mut self, hits: impl Iterator<Item = (AttackId, Mark)>, tick: u64) {
        let known = self.hits.len();
        for key in hits {
            match self.hits[..known].binary_search_by_key(&key, |&(key, _)| key) {
                Ok(index) => self.hits[index].1 = tick,
                Err(_) => self.hits.push((key, tick)),
            }
        }
        if self.hits.len() > known {
            self.hits.sort_unstable_by_key(|&(key, _)| key);
        }
    }

    pub(super) fn retain(&mut self, matters: impl Fn(AttackId, Mark, u64) -> bool) {
        self.hits.retain(|&((attack, mark), tick)| matters(attack, mark, tick));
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

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self, now: u64) -> bool {
        self.hits.is_sorted_by(|a, b| a.0 < b.0) && self.hits.iter().all(|&(_, tick)| tick <= now)
    }
}
