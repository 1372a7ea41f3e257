//! A radix sort of 64-bit words.

use alloc::vec::Vec;
use core::ops::Range;

/// Below this many words, comparing is quicker than counting.
const FEW: usize = 48;

/// The most bits that one pass sorts by. Its counts then stay in the nearest cache.
const MOST_BITS: u32 = 12;

/// More words than this would not stay in the cache, so they are first split into buckets.
const MOST_WORDS: usize = 1 << 16;

const PILE_BITS: u32 = 6;

/// Buffers to sort in.
#[derive(Debug, Default)]
pub(crate) struct RadixSort {
    spare: Vec<u64>,
    starts: Vec<u32>,
}

impl RadixSort {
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
        let spare = at_least(&mut self.spare, words.len());
        if sort_between(words, spare, bits, &mut self.starts) == Side::Other {
            words.copy_from_slice(spare);
        }
    }
}

/// Which of two buffers holds the result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Given,
    Other,
}

/// Sorts `given`, with `other` for room.
fn sort_between(
    given: &mut [u64],
    other: &mut [u64],
    bits: Range<u32>,
    starts: &mut Vec<u32>,
) -> Side {
    if given.len() < FEW {
        given.sort_unstable();
        return Side::Given;
    }
    if given.len() > MOST_WORDS && bits.len() as u32 > PILE_BITS {
        let (mut ends, below) = ([0; 1 << PILE_BITS], bits.start..bits.end - PILE_BITS);
        deal(given, other, below.end, &mut ends);
        let mut start = 0;
        for end in ends {
            let pile = core::mem::replace(&mut start, end as usize)..end as usize;
            let (home, pile) = (&mut given[pile.clone()], &mut other[pile]);
            if sort_between(pile, home, below.clone(), starts) == Side::Given {
                home.copy_from_slice(pile);
            }
        }
        return Side::Given;
    }
    let passes = (bits.len() as u32).div_ceil((given.len().ilog2() + 2).min(MOST_BITS));
    let width = (bits.len() as u32).div_ceil(passes.max(1));
    let (mut from, mut to) = (given, other);
    for pass in 0..passes {
        deal(from, to, bits.start + pass * width, at_least(starts, 1 << width));
        (from, to) = (to, from);
    }
    if passes.is_multiple_of(2) { Side::Given } else { Side::Other }
}

/// Copies words in order of their digit at `shift`. `ends` has a place for each digit, a power of
/// two in all, and is left with where the words of that digit end.
fn deal(from: &[u64], to: &mut [u64], shift: u32, ends: &mut [u32]) {
    let Some(last) = ends.len().checked_sub(1) else { return };
    let digit = |word: u64| (word >> shift) as usize & last;
    ends.fill(0);
    from.iter().for_each(|&word| ends[digit(word)] += 1);
    counts_to_starts(0, ends);
    scatter(from, |&word| digit(word), ends, |place, _, &word| to[place] = word);
}

/// Gives each item the next place of its `bucket`, and has `put` store it there, with its index.
///
/// It takes four places before it fills any. A processor would otherwise make each count wait until
/// it knows where the item before went.
#[inline(always)]
pub(super) fn scatter<T>(
    items: &[T],
    bucket: impl Fn(&T) -> usize,
    places: &mut [u32],
    mut put: impl FnMut(usize, usize, &T),
) {
    let mut take = |bucket: usize| {
        let place = &mut places[bucket];
        core::mem::replace(place, *place + 1) as usize
    };
    let (fours, rest) = items.as_chunks::<4>();
    for (first, [a, b, c, d]) in (0..).step_by(4).zip(fours) {
        let buckets = [bucket(a), bucket(b), bucket(c), bucket(d)];
        let places = [take(buckets[0]), take(buckets[1]), take(buckets[2]), take(buckets[3])];
        for (at, item) in [a, b, c, d].into_iter().enumerate() {
            put(places[at], first + at, item);
        }
    }
    for (index, item) in (4 * fours.len()..).zip(rest) {
        put(take(bucket(item)), index, item);
    }
}

/// Replaces each count with `first` plus those before it, and returns the end of the last.
#[inline]
pub(crate) fn counts_to_starts(first: u32, counts: &mut [u32]) -> u32 {
    counts.iter_mut().fold(first, |start, count| start + core::mem::replace(count, start))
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

/// Like `reserve`, but it leaves a sixteenth to spare where that may leave as much again.
#[inline]
pub(crate) fn make_room<T>(buffer: &mut Vec<T>, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        buffer.reserve_exact(more + (buffer.len() + more) / 16 + 32);
    }
}

/// How many bits it takes to hold every number up to `most`.
#[inline]
pub(crate) fn bits_for(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_words_is_sorted_however_they_are_spread() {
        let (mut random, mut radix) = (fastrand::Rng::with_seed(1), RadixSort::default());
        for count in [0, FEW - 1, FEW, 3000, 3 * MOST_WORDS] {
            for (bits, crowded) in [(0, 0), (5, 5), (20, 20), (30, 30), (30, 13), (30, 0)] {
                let mut key =
                    |place| random.u64(..1 << if place % 9 == 0 { bits } else { crowded });
                let mut words: Vec<u64> = (0..count as u64).map(|it| key(it) << 32 | it).collect();
                let mut sorted = words.clone();
                sorted.sort_unstable();
                radix.sort(&mut words, 32..32 + bits);
                assert!(words == sorted, "{count} words of {bits} bits, most of them {crowded}");
            }
        }
    }
}
