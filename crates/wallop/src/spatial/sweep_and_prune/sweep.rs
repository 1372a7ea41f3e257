//! Sweeping one band from left to right, eight boxes at a time.

use alloc::vec::Vec;

use super::bands::{BandEntry, Edges, sample, typical_bits};
use crate::spatial::radix_sort::{RadixSort, at_least, bits_for};
use crate::spatial::simd::{LANES, Lanes, each, load};

/// Right of every box, and near enough to them that differences fit 32 bits.
const BEYOND: i32 = (1 << 30) + (1 << 29) - 1;

/// A row is in order only as to which step, of about a box's width, each box starts in.
/// That takes fewer passes to sort, and costs the sweep a few idle lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweepSteps {
    width_bits: u32,
}

impl SweepSteps {
    pub(super) fn suiting(lists: &[&[BandEntry]]) -> Self {
        let some = lists.iter().flat_map(|list| sample(list, 16));
        let typical = typical_bits(some.map(|entry| entry.edges.right - entry.edges.left));
        Self { width_bits: typical.min(28) }
    }

    #[inline(always)]
    fn of(self, x: i32) -> i32 {
        x >> self.width_bits
    }
}

/// The pairs of one sweep, as two columns.
#[derive(Debug, Default)]
pub(super) struct FoundPairs {
    columns: [Vec<u32>; 2],
    count: usize,
}

impl FoundPairs {
    pub(super) fn append_to(&self, words: &mut Vec<u64>, word: impl Fn(u32, u32) -> u64) {
        let [from, to] = self.columns.each_ref().map(|column| &column[..self.count]);
        words.extend(from.iter().zip(to).map(|(&from, &to)| word(from, to)));
    }

    /// Has `scan` write the pairs of each of `boxes`, of which none has more than `most`.
    #[inline(always)]
    fn collect(&mut self, boxes: usize, most: usize, mut scan: impl FnMut(usize, &mut Sink)) {
        let (mut place, room) = (0, most + LANES);
        self.count = 0;
        while place < boxes {
            let (length, [from, to]) = (2 * (self.count + room), &mut self.columns);
            let (from, to) = (at_least(from, length), at_least(to, length));
            let mut sink = Sink { from, to, count: self.count };
            while place < boxes && sink.count + room <= length {
                scan(place, &mut sink);
                place += 1;
            }
            self.count = sink.count;
        }
    }
}

/// [`FoundPairs`] as local values, which can stay in registers.
struct Sink<'a> {
    from: &'a mut [u32],
    to: &'a mut [u32],
    count: usize,
}

/// The boxes of one band, in order of [`SweepSteps`]. Each column has lanes to spare at its end.
#[derive(Debug, Default)]
pub(super) struct Row {
    count: usize,
    edges: [Vec<i32>; 4],
    indices: Vec<u32>,
    order: Vec<u64>,
}

impl Row {
    pub(super) fn fill(&mut self, entries: &[BandEntry], steps: SweepSteps, radix: &mut RadixSort) {
        let step = |entry: &BandEntry| steps.of(entry.edges.left);
        let (first, last) = (entries.iter().map(step))
            .fold((i32::MAX, i32::MIN), |(first, last), step| (first.min(step), last.max(step)));
        let order = at_least(&mut self.order, entries.len());
        for ((word, entry), place) in order.iter_mut().zip(entries).zip(0..) {
            *word = ((step(entry) - first) as u64) << 32 | place;
        }
        radix.sort(order, 32..32 + bits_for((last - first) as u32));

        self.count = entries.len();
        let length = self.count + LANES;
        let [left, top, right, bottom] = self.edges.each_mut().map(|edge| at_least(edge, length));
        let indices = at_least(&mut self.indices, length);
        for (place, &word) in order.iter().enumerate() {
            let BandEntry { edges, index } = entries[word as u32 as usize];
            (left[place], top[place], indices[place]) = (edges.left, edges.top, index);
            (right[place], bottom[place]) = (edges.right, edges.bottom);
        }
        left[self.count..].fill(BEYOND);
    }

    /// Finds the pairs within this row.
    #[inline(always)]
    pub(super) fn sweep(
        &self,
        lanes: impl Lanes,
        band_top: i32,
        steps: SweepSteps,
        found: &mut FoundPairs,
    ) {
        let columns = self.columns();
        found.collect(
            self.count,
            self.count,
            #[inline(always)]
            |place, sink| {
                columns.scan(lanes, columns.entry(place), place + 1, band_top, steps, sink);
            },
        );
    }

    /// Finds the boxes of `other` that overlap one of these and start at least `later` steps on.
    #[inline(always)]
    pub(super) fn sweep_over(
        &self,
        other: &Self,
        later: i32,
        lanes: impl Lanes,
        band_top: i32,
        steps: SweepSteps,
        found: &mut FoundPairs,
    ) {
        let (own, others, mut first) = (self.columns(), other.columns(), 0);
        found.collect(
            self.count,
            other.count,
            #[inline(always)]
            |place, sink| {
                let entry = own.entry(place);
                while steps.of(others.left[first]) < steps.of(entry.edges.left) + later {
                    first += 1;
                }
                others.scan(lanes, entry, first, band_top, steps, sink);
            },
        );
    }

    #[inline(always)]
    fn columns(&self) -> Columns<'_> {
        let ([left, top, right, bottom], length) = (&self.edges, self.count + LANES);
        Columns {
            left: &left[..length],
            top: &top[..length],
            right: &right[..length],
            bottom: &bottom[..length],
            indices: &self.indices[..length],
        }
    }
}

/// A row's columns, which the compiler can see to be of one length.
#[derive(Clone, Copy)]
struct Columns<'a> {
    left: &'a [i32],
    top: &'a [i32],
    right: &'a [i32],
    bottom: &'a [i32],
    indices: &'a [u32],
}

impl Columns<'_> {
    #[inline(always)]
    fn entry(self, place: usize) -> BandEntry {
        let (left, top) = (self.left[place], self.top[place]);
        let (right, bottom) = (self.right[place], self.bottom[place]);
        BandEntry { edges: Edges { left, top, right, bottom }, index: self.indices[place] }
    }

    /// Tests one box against those from `first` on, until they start past its right edge.
    #[inline(always)]
    fn scan(
        self,
        lanes: impl Lanes,
        BandEntry { edges: own, index }: BandEntry,
        mut first: usize,
        band_top: i32,
        steps: SweepSteps,
        found: &mut Sink,
    ) {
        // Two boxes that both come down from the band above were paired there.
        let starts_here = band_top - 1 - own.top;
        loop {
            let (left, top) = (load(self.left, first), load(self.top, first));
            let (right, bottom) = (load(self.right, first), load(self.bottom, first));
            let signs = each(|lane| {
                (left[lane] - own.right)
                    & (own.left - right[lane])
                    & (top[lane] - own.bottom)
                    & (own.top - bottom[lane])
                    & (starts_here | (band_top - 1 - top[lane]))
            });
            let room = found.count..found.count + LANES;
            found.from[room.clone()].fill(index);
            let (others, count) = lanes.packed(load(self.indices, first), signs);
            found.to[room].copy_from_slice(&others);
            found.count += count;
            if steps.of(left[LANES - 1]) > steps.of(own.right - 1) {
                return;
            }
            first += LANES;
        }
    }
}
