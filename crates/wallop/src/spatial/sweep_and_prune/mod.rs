//! Sweep and prune: all overlapping pairs among boxes.
//!
//! The plane is cut into level bands a few boxes high, and each band is swept from left to right.
//! A sweep does not mind wide boxes or empty distances, and the bands keep it short.

mod bands;
mod sweep;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use bands::{Bands, BoxList};
use sweep::{FoundPairs, Row, SweepSteps};

use super::radix_sort::{RadixSort, bits_for};
use super::simd::{Instructions, with_lanes};
use crate::error::{ItemError, ItemList};
use crate::math::ToBounds;

/// Finds the boxes that overlap. It keeps nothing from call to call but room to work in.
///
/// ```
/// use wallop::{BroadPhase, Rect};
///
/// let boxes = [0.0, 50.0, 8.0, 18.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0));
/// let (mut broad, mut pairs) = (BroadPhase::new(), Vec::new());
/// broad.pairs(boxes, &mut pairs)?;
/// assert_eq!(pairs, [[0, 2]]); // 2 and 3 only touch
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Debug, Default)]
#[doc(alias = "sweep_and_prune")]
pub struct BroadPhase {
    instructions: Instructions,
    lists: [BoxList; 2],
    rows: [Row; 2],
    found: FoundPairs,
    words: Vec<u64>,
    radix: RadixSort,
}

impl BroadPhase {
    /// One that has not yet needed any memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces `pairs` with the indices of every two `boxes` that overlap: each pair with the
    /// lower first, and the pairs in rising order. Sharing an edge or a corner is not overlapping.
    pub fn pairs(
        &mut self,
        boxes: impl IntoIterator<Item = impl ToBounds>,
        pairs: &mut Vec<[usize; 2]>,
    ) -> Result<(), ItemError> {
        self.lists[0].read(boxes, ItemList::Boxes)?;
        self.find_within(pairs);
        Ok(())
    }

    /// Replaces `pairs` with an index into `first` and one into `second`, wherever those two boxes
    /// overlap, in rising order. Overlaps within one list cost nothing.
    pub fn pairs_between(
        &mut self,
        first: impl IntoIterator<Item = impl ToBounds>,
        second: impl IntoIterator<Item = impl ToBounds>,
        pairs: &mut Vec<[usize; 2]>,
    ) -> Result<(), ItemError> {
        self.lists[0].read(first, ItemList::First)?;
        self.lists[1].read(second, ItemList::Second)?;
        self.find_between(pairs);
        Ok(())
    }

    fn find_within(&mut self, pairs: &mut Vec<[usize; 2]>) {
        let Self { instructions, lists: [list, _], rows: [row, _], found, words, radix } = self;
        let (bands, bits) = (Bands::suiting(&[list]), bits_for(list.len()));
        list.file(bands);
        words.clear();
        for band in 0..bands.count {
            let boxes = list.band(band, bands);
            if boxes.len() > 1 {
                let steps = SweepSteps::suiting(&[boxes]);
                row.fill(boxes, steps, radix);
                with_lanes!(*instructions, lanes => row.sweep(lanes, bands.top(band), steps, found));
                found.append_to(words, |a, b| word(a.min(b), a.max(b), bits));
            }
        }
        self.deliver(bits, pairs);
    }

    fn find_between(&mut self, pairs: &mut Vec<[usize; 2]>) {
        let Self { instructions, lists: [first, second], rows: [a, b], found, words, radix } = self;
        let bands = Bands::suiting(&[first, second]);
        let bits = bits_for(first.len().max(second.len()));
        first.file(bands);
        second.file(bands);
        words.clear();
        for band in 0..bands.count {
            let (boxes, top) =
                ([first.band(band, bands), second.band(band, bands)], bands.top(band));
            if boxes.iter().all(|boxes| boxes.len() > 0) {
                let steps = SweepSteps::suiting(&boxes);
                a.fill(boxes[0], steps, radix);
                b.fill(boxes[1], steps, radix);
                // A pair is found from the box that starts first, and on a tie from the first list.
                with_lanes!(*instructions, lanes => a.sweep_over(b, 0, lanes, top, steps, found));
                found.append_to(words, |a, b| word(a, b, bits));
                with_lanes!(*instructions, lanes => b.sweep_over(a, 1, lanes, top, steps, found));
                found.append_to(words, |b, a| word(a, b, bits));
            }
        }
        self.deliver(bits, pairs);
    }

    /// Sorting is what keeps the bands, and so the place in the world, out of the result.
    fn deliver(&mut self, bits: u32, pairs: &mut Vec<[usize; 2]>) {
        self.radix.sort(&mut self.words, 0..2 * bits);
        let halves = |&word: &u64| [(word >> bits) as usize, (word % (1 << bits)) as usize];
        pairs.clear();
        pairs.extend(self.words.iter().map(halves));
    }
}

#[inline]
fn word(high: u32, low: u32, bits: u32) -> u64 {
    u64::from(high) << bits | u64::from(low)
}

/// There is no state to copy.
impl Clone for BroadPhase {
    fn clone(&self) -> Self {
        Self::new()
    }

    fn clone_from(&mut self, _: &Self) {}
}
