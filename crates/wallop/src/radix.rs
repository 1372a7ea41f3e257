//! Sorting words in linear time.

use alloc::vec::Vec;
use core::ops::Range;

/// Below this many words, comparing is quicker than counting.
const FEW: usize = 48;

/// The most bits that one pass sorts by. Its counts then stay in the nearest cache.
const MOST_BITS: u32 = 12;

/// Room to sort in.
#[derive(Debug, Default)]
pub(crate) struct Radix {
    spare: Vec<u64>,
    starts: Vec<u32>,
}

impl Radix {
    /// An empty buffer with room for as many words as were sorted. It lies idle between sorts.
    pub(crate) fn lend(&mut self) -> Vec<u64> {
        self.spare.clear();
        core::mem::take(&mut self.spare)
    }

    pub(crate) fn take_back(&mut self, spare: Vec<u64>) {
        self.spare = spare;
    }

    /// Sorts by `bits`, above which the words must be zero. Words that tie on those stay in order
    /// if they came in order of their lower bits.
    pub(crate) fn sort(&mut self, words: &mut [u64], bits: Range<u32>) {
        if !(FEW..u32::MAX as usize).contains(&words.len()) {
            return words.sort_unstable();
        }
        let passes = (bits.len() as u32).div_ceil((words.len().ilog2() + 2).min(MOST_BITS));
        let width = (bits.len() as u32).div_ceil(passes.max(1));
        let spare = at_least(&mut self.spare, words.len());
        let starts = at_least(&mut self.starts, 1 << width);
        let (mut from, mut to) = (words, spare);
        for pass in 0..passes {
            let digit = |word: u64| (word >> (bits.start + pass * width)) as usize % (1 << width);
            starts.fill(0);
            from.iter().for_each(|&word| starts[digit(word)] += 1);
            counts_to_starts(starts);
            for &word in &*from {
                let place = &mut starts[digit(word)];
                to[*place as usize] = word;
                *place += 1;
            }
            (from, to) = (to, from);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
    }
}

/// Replaces each count with the sum of those before it, and returns the sum of all.
#[inline]
pub(crate) fn counts_to_starts(counts: &mut [u32]) -> u32 {
    counts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start))
}

/// The first `length` items of a buffer whose contents do not matter.
#[inline]
pub(crate) fn at_least<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        make_room(buffer, length - buffer.len());
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

/// Like `reserve`, but it leaves an eighth to spare where that may leave as much again.
#[inline]
pub(crate) fn make_room<T>(buffer: &mut Vec<T>, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        buffer.reserve_exact(more + (buffer.len() + more) / 8 + 32);
    }
}

/// How many bits it takes to hold every number up to `most`.
#[inline]
pub(crate) fn bits_for(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}
