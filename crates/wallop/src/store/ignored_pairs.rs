//! The pairs of bodies that ignore each other.
//!
//! It is a B+ tree of two levels in two flat arrays. So an edit moves a few words however many
//! pairs there are, and a snapshot is a plain copy.

use alloc::vec::Vec;

use crate::checksum::{Checksum, fold};
use crate::snapshot::copy_flat;

const LEAF: usize = 64;

/// Two slots as one number, which sorts by the first of them.
type Key = u64;

#[inline]
fn key(slot: u32, other: u32) -> Key {
    u64::from(slot) << 32 | u64::from(other)
}

fn slots(key: Key) -> [u32; 2] {
    [(key >> 32) as u32, key as u32]
}

/// Where a run of keys is kept. It is never empty.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// Every key of an earlier run is less than this, and none of this run is.
    least: Key,
    leaf: u32,
    length: u32,
}

/// Each pair is kept both ways round, so that all of a body's lie together.
#[derive(Debug, Default)]
pub(crate) struct IgnoredPairs {
    /// In order.
    branches: Vec<Branch>,
    leaves: Vec<[Key; LEAF]>,
    spare_leaves: Vec<u32>,
}

impl IgnoredPairs {
    #[inline]
    pub(super) fn contains(&self, a: u32, b: u32) -> bool {
        !self.branches.is_empty() && self.find(key(a, b)).1.is_ok()
    }

    pub(super) fn set(&mut self, a: u32, b: u32, ignoring: bool) {
        for key in [key(a, b), key(b, a)] {
            if ignoring { self.insert(key) } else { self.remove(key) }
        }
    }

    /// Removes every pair that has `slot` in it.
    pub(super) fn forget(&mut self, slot: u32) {
        while let Some(other) = { self.ignored_by(slot).next() } {
            self.set(slot, other, false);
        }
    }

    /// In order, and each with the lower slot first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.from(0).map(slots).filter(|[a, b]| a <= b)
    }

    /// In order.
    pub(super) fn ignored_by(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.from(key(slot, 0)).map(slots).map_while(move |[a, b]| (a == slot).then_some(b))
    }

    fn from(&self, first: Key) -> impl Iterator<Item = Key> {
        let (branch, Ok(place) | Err(place)) = self.find(first);
        self.branches[branch..].iter().flat_map(|it| self.run(it)).skip(place).copied()
    }

    fn run(&self, branch: &Branch) -> &[Key] {
        &self.leaves[branch.leaf as usize][..branch.length as usize]
    }

    /// The branch that a key belongs in, and where it is or would be in that.
    fn find(&self, key: Key) -> (usize, Result<usize, usize>) {
        let branch = self.branches.partition_point(|it| it.least <= key).saturating_sub(1);
        (branch, self.branches.get(branch).map_or(Err(0), |it| self.run(it).binary_search(&key)))
    }

    fn insert(&mut self, key: Key) {
        let (at, Err(place)) = self.find(key) else { return };
        let Some(branch) = self.branches.get_mut(at) else { return self.add_branch(0, &[key]) };
        let (keys, length) = (&mut self.leaves[branch.leaf as usize], branch.length as usize);
        keys.copy_within(place..length, place + 1);
        keys[place] = key;
        (branch.least, branch.length) = (branch.least.min(key), branch.length + 1);
        if length + 1 == LEAF {
            branch.length /= 2;
            let keys = *keys;
            self.add_branch(at + 1, &keys[LEAF / 2..]);
        }
    }

    fn add_branch(&mut self, at: usize, keys: &[Key]) {
        let leaf = self.spare_leaves.pop().unwrap_or_else(|| {
            self.leaves.push([0; LEAF]);
            self.leaves.len() as u32 - 1
        });
        self.leaves[leaf as usize][..keys.len()].copy_from_slice(keys);
        self.branches.insert(at, Branch { least: keys[0], leaf, length: keys.len() as u32 });
    }

    fn remove(&mut self, key: Key) {
        let (at, Ok(place)) = self.find(key) else { return };
        let branch = &mut self.branches[at];
        self.leaves[branch.leaf as usize].copy_within(place + 1..branch.length as usize, place);
        branch.length -= 1;
        if branch.length == 0 {
            self.spare_leaves.push(self.branches.remove(at).leaf);
        }
    }
}

impl FromIterator<[u32; 2]> for IgnoredPairs {
    fn from_iter<I: IntoIterator<Item = [u32; 2]>>(pairs: I) -> Self {
        let mut all = Self::default();
        pairs.into_iter().for_each(|[a, b]| all.set(a, b, true));
        all
    }
}

impl Checksum for IgnoredPairs {
    fn checksum(&self) -> u64 {
        fold(self.iter().map(|pair| pair.checksum()))
    }
}

impl Clone for IgnoredPairs {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, Self { branches, leaves, spare_leaves }: &Self) {
        copy_flat(&mut self.branches, branches);
        copy_flat(&mut self.leaves, leaves);
        copy_flat(&mut self.spare_leaves, spare_leaves);
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_holds_what_a_plain_set_does_as_it_fills_and_empties() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut pairs, mut plain, mut most) = (IgnoredPairs::default(), BTreeSet::new(), 0);
        for turn in 0..12_000 {
            let (a, b, is_filling) = (random.u32(..70), random.u32(..70), turn % 3000 < 2000);
            let (pair, ignoring) = ([a.min(b), a.max(b)], random.u32(..4) > 0);
            assert_eq!(pairs.contains(a, b), plain.contains(&pair));
            if is_filling || ignoring {
                pairs.set(a, b, is_filling && ignoring);
                _ = if is_filling && ignoring { plain.insert(pair) } else { plain.remove(&pair) };
            } else {
                pairs.forget(a);
                plain.retain(|pair| !pair.contains(&a));
            }
            if turn % 50 == 0 {
                pairs = pairs.clone();
                assert_eq!(pairs.checksum(), Vec::from_iter(&plain).checksum());
                assert!(pairs.iter().eq(plain.iter().copied()));
            }
            most = most.max(pairs.branches.len());
        }
        assert!(most > 20 && pairs.leaves.len() == most && pairs.branches.len() < most / 4);
    }
}
