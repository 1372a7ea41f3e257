//! Sweeping one band from left to right, eight boxes at a time.

use alloc::vec::Vec;

use super::bands::{Band, BandEntry, Edges, sample, typical_bits};
use crate::spatial::radix_sort::{RadixSort, at_least, bits_for};
use crate::spatial::simd::{LANES, Lanes, each, load};

/// Right of every box, and near enough to them that differences fit 32 bits.
const BEYOND: i32 = (1 << 30) + (1 << 29) - 1;

/// How far past its last box a row may be read.
const SPARE: usize = 2 * LANES + 1;

/// A row is in order only as to which step, of about half a box's width, each box starts in.
/// That takes fewer passes to sort, and costs the sweep a few idle lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweepSteps {
    width_bits: u32,
}

impl SweepSteps {
    pub(super) fn suiting(bands: &[Band]) -> Self {
        let some = bands.iter().flat_map(|band| sample(&band.entries[band.longest_run()], 16));
        let typical = typical_bits(some.map(|entry| entry.edges.right - entry.edges.left));
        Self { width_bits: typical.saturating_sub(1).min(28) }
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

    /// Has `scan` add the pairs of each of `boxes`, of which none has more than `most`.
    #[inline(always)]
    fn collect(&mut self, boxes: usize, most: usize, mut scan: impl FnMut(usize, &mut Sink)) {
        let (mut place, room) = (0, most + LANES);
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

/// The boxes of one band, in order of [`SweepSteps`]. Each column has [`SPARE`] places at its end.
#[derive(Debug, Default)]
pub(super) struct Row {
    count: usize,
    edges: [Vec<i32>; 4],
    indices: Vec<u32>,
    order: Vec<u64>,
    /// For each box, a bit for each of the next eight that it overlaps.
    overlaps: Vec<u8>,
    /// The boxes that may reach further than those.
    long: Vec<u32>,
}

impl Row {
    pub(super) fn fill(&mut self, band: Band, steps: SweepSteps, radix: &mut RadixSort) {
        let order = at_least(&mut self.order, band.len());
        let (mut first, mut last, mut rest) = (i32::MAX, i32::MIN, &mut *order);
        for run in band.runs() {
            let words;
            (words, rest) = rest.split_at_mut(run.len());
            for ((word, entry), place) in words.iter_mut().zip(&band.entries[run.clone()]).zip(run)
            {
                let step = steps.of(entry.edges.left);
                (first, last) = (first.min(step), last.max(step));
                *word = (step as u64) << 32 | place as u64;
            }
        }
        order.iter_mut().for_each(|word| *word = word.wrapping_sub((first as u64) << 32));
        radix.sort(order, 32..32 + bits_for((last - first) as u32));

        self.count = order.len();
        let length = self.count + SPARE;
        let [left, top, right, bottom] = self.edges.each_mut().map(|edge| at_least(edge, length));
        let (left, top) = (&mut left[..length], &mut top[..length]);
        let (right, bottom) = (&mut right[..length], &mut bottom[..length]);
        let indices = at_least(&mut self.indices, length);
        for (place, &word) in (0..length).zip(&*order) {
            let BandEntry { edges, index } = band.entries[word as u32 as usize];
            (left[place], top[place], indices[place]) = (edges.left, edges.top, index);
            (right[place], bottom[place]) = (edges.right, edges.bottom);
        }
        left[self.count..].fill(BEYOND);
    }

    /// Finds the pairs within this row.
    ///
    /// Eight boxes at a time are tested against the eight that follow each, which takes no branch
    /// and is enough for most. The rest then go on one by one.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        lanes: impl Lanes,
        band_top: i32,
        steps: SweepSteps,
        found: &mut FoundPairs,
    ) {
        let columns = Columns::of(&self.edges, &self.indices, self.count);
        let overlaps = at_least(&mut self.overlaps, self.count.next_multiple_of(LANES));
        columns.test_neighbours(band_top, overlaps);
        let (long, mut count) = (at_least(&mut self.long, self.count + LANES), 0);
        for first in (0..self.count).step_by(LANES) {
            let (ends, next) = (load(columns.right, first), load(columns.left, first + LANES + 1));
            let reaches_on = each(|lane| steps.of(next[lane]) - 1 - steps.of(ends[lane] - 1));
            let (places, more) = lanes.packed(each(|lane| first as u32 + lane as u32), reaches_on);
            long[count..][..LANES].copy_from_slice(&places);
            count += more;
        }
        let (overlaps, _) = overlaps.as_chunks();
        found.count = 0;
        found.collect(
            overlaps.len(),
            LANES * LANES,
            #[inline(always)]
            |eight, sink| columns.list(eight * LANES, overlaps[eight], sink),
        );
        found.collect(
            count,
            self.count,
            #[inline(always)]
            |at, sink| {
                let place = long[at] as usize;
                columns.scan(lanes, columns.entry(place), place + 1 + LANES, band_top, steps, sink);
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
        let own = Columns::of(&self.edges, &self.indices, self.count);
        let (others, mut first) = (Columns::of(&other.edges, &other.indices, other.count), 0);
        found.count = 0;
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
}

/// Below zero if two boxes overlap, unless both come down from the band above and were paired there.
#[inline(always)]
fn pairing(a: Edges, b: Edges, band_top: i32) -> i32 {
    let starts_here = (band_top - 1 - a.top) | (band_top - 1 - b.top);
    (b.left - a.right) & (a.left - b.right) & (b.top - a.bottom) & (a.top - b.bottom) & starts_here
}

/// The left, top, right and bottom edges of a few boxes.
struct BoxLanes<const N: usize>([[i32; N]; 4]);

impl<const N: usize> BoxLanes<N> {
    #[inline(always)]
    fn at(&self, lane: usize) -> Edges {
        let [left, top, right, bottom] = &self.0;
        Edges { left: left[lane], top: top[lane], right: right[lane], bottom: bottom[lane] }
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

impl<'a> Columns<'a> {
    #[inline(always)]
    fn of([left, top, right, bottom]: &'a [Vec<i32>; 4], indices: &'a [u32], count: usize) -> Self {
        let length = count + SPARE;
        Self {
            left: &left[..length],
            top: &top[..length],
            right: &right[..length],
            bottom: &bottom[..length],
            indices: &indices[..length],
        }
    }

    /// Sets a bit for each of the eight boxes after each that it overlaps.
    #[inline(always)]
    fn test_neighbours(self, band_top: i32, overlaps: &mut [u8]) {
        let length = overlaps.len() + LANES;
        let (lefts, tops) =
            (self.left[..length].array_windows(), self.top[..length].array_windows());
        let (rights, bottoms) =
            (self.right[..length].array_windows(), self.bottom[..length].array_windows());
        for (overlaps, (((left, top), right), bottom)) in
            overlaps.iter_mut().zip(lefts.zip(tops).zip(rights).zip(bottoms))
        {
            let (near, mut bits) = (BoxLanes::<{ LANES + 1 }>([*left, *top, *right, *bottom]), 0);
            for apart in 1..LANES + 1 {
                bits = bits >> 1 | pairing(near.at(0), near.at(apart), band_top) as u32 & 1 << 31;
            }
            *overlaps = (bits >> 24) as u8;
        }
    }

    /// Lists the pairs that [`test_neighbours`](Self::test_neighbours) found.
    #[inline(always)]
    fn list(self, first: usize, overlaps: [u8; LANES], found: &mut Sink) {
        let (mut bits, indices) = (u64::from_le_bytes(overlaps), &self.indices[first..][..SPARE]);
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            found.from[found.count] = indices[bit / LANES];
            found.to[found.count] = indices[bit / LANES + 1 + bit % LANES];
            (found.count, bits) = (found.count + 1, bits & (bits - 1));
        }
    }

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
        loop {
            let others = BoxLanes([
                load(self.left, first),
                load(self.top, first),
                load(self.right, first),
                load(self.bottom, first),
            ]);
            let signs = each(
                #[inline(always)]
                |lane| pairing(own, others.at(lane), band_top),
            );
            let room = found.count..found.count + LANES;
            found.from[room.clone()].fill(index);
            let (indices, count) = lanes.packed(load(self.indices, first), signs);
            found.to[room].copy_from_slice(&indices);
            found.count += count;
            if steps.of(others.at(LANES - 1).left) > steps.of(own.right - 1) {
                return;
            }
            first += LANES;
        }
    }
}
