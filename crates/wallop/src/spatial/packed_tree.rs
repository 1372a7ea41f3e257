//! A packed R-tree: an index of boxes that never change.
//!
//! Each node bounds eight neighbours in the list below it, so it needs no pointers. A search tests all eight at
//! once, and has few branches to mispredict.

use alloc::vec::Vec;

use super::simd::{LANES, each};
use crate::math::Bounds;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PackedTree {
    /// From the leaves up to the root.
    levels: Vec<Vec<Node>>,
}

/// The left, top, right and bottom of eight boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Node([[i32; LANES]; 4]);

/// Enough for more boxes than any memory holds.
const MOST_LEVELS: usize = 16;

/// A box that overlaps nothing, and adds nothing to a union.
const EMPTY: [i32; 4] = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];

#[inline(always)]
fn narrowed(Bounds { min, max }: &Bounds) -> [i32; 4] {
    [min.x, min.y, max.x, max.y].map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

impl Node {
    fn new(boxes: &[[i32; 4]]) -> Self {
        Self(core::array::from_fn(|side| each(|lane| boxes.get(lane).unwrap_or(&EMPTY)[side])))
    }

    fn union(&self) -> [i32; 4] {
        let picks = [i32::min, i32::min, i32::max, i32::max];
        core::array::from_fn(|side| self.0[side].into_iter().fold(EMPTY[side], picks[side]))
    }

    /// A bit for each box that overlaps the area.
    #[inline(never)]
    fn overlapping(&self, &[left, top, right, bottom]: &[i32; 4]) -> u8 {
        let [lefts, tops, rights, bottoms] = &self.0;
        let bits = each(|lane| {
            let across = (lefts[lane] < right) & (left < rights[lane]);
            let down = (tops[lane] < bottom) & (top < bottoms[lane]);
            -i32::from(across & down) & (1 << lane)
        });
        bits.into_iter().fold(0, |all, bit| all | bit) as u8
    }
}

impl PackedTree {
    /// There is at least one box, and each is well within 32 bits. The tree is as good as their order keeps
    /// neighbours together.
    pub(crate) fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let (mut boxes, mut levels) = (Vec::from_iter(boxes.map(|it| narrowed(&it))), Vec::new());
        while boxes.len() > 1 || levels.is_empty() {
            let level: Vec<_> = boxes.chunks(LANES).map(Node::new).collect();
            boxes = level.iter().map(Node::union).collect();
            levels.push(level);
        }
        Self { levels }
    }

    /// The places in the list of the boxes that overlap `area`, in order.
    #[inline(always)]
    pub(crate) fn search(&self, area: &Bounds) -> impl Iterator<Item = usize> + use<'_> {
        let (area, mut level, mut node) = (narrowed(area), self.levels.len() - 1, 0);
        // For `node` and each of its ancestors, by level: the children yet to be visited.
        let mut pending = [0_u8; MOST_LEVELS];
        pending[level] = self.levels[level][0].overlapping(&area);
        core::iter::from_fn(
            #[inline(always)]
            move || loop {
                let children = pending.get_mut(level).filter(|_| level < self.levels.len())?;
                if *children == 0 {
                    (level, node) = (level + 1, node / LANES);
                    continue;
                }
                let child = node * LANES + children.trailing_zeros() as usize;
                *children &= *children - 1;
                if level == 0 {
                    return Some(child);
                }
                (level, node) = (level - 1, child);
                pending[level] = self.levels[level][node].overlapping(&area);
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Units;

    #[test]
    fn a_search_finds_what_a_loop_does() {
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        let mut any_box = || {
            let mut units = |most| Units::new(random.i64(0..most), random.i64(0..most));
            Bounds::sized(units(100) - Units::splat(50), units(20))
        };
        for count in [1, 7, 8, 9, 64, 65, 513, 5000] {
            let boxes: Vec<_> = (0..count).map(|_| any_box()).collect();
            let tree = PackedTree::new(boxes.iter().copied());
            for area in (0..50).map(|_| any_box()) {
                let wanted = Vec::from_iter((0..count).filter(|&it| boxes[it].overlaps(&area)));
                assert_eq!(Vec::from_iter(tree.search(&area)), wanted);
                found += wanted.len();
            }
        }
        assert!(found > 1000, "{found}");
    }
}
