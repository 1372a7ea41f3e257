//! Reading a list of boxes, and filing each under the level bands that it crosses.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::{Error, ItemError, ItemList};
use crate::math::{Bounds, Given, MAX_COORDINATE, ToBounds, narrow_units};
use crate::spatial::radix_sort::{at_least, bits_for, counts_to_starts, scatter};

/// A box in units. Coordinates, and the differences between them, fit 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Edges {
    /// A fast path, with one branch, for a box in pixels that is well within range.
    #[inline(always)]
    fn if_plain(given: [Given; 2]) -> Option<Self> {
        let [Given::Pixels(corner), Given::Pixels(size)] = given else { return None };
        let fits =
            |start: f32, length: f32| (length >= 0.0) & (start.abs() + length < MAX_COORDINATE);
        (fits(corner.x, size.x) & fits(corner.y, size.y)).then(|| {
            let (left, top) = (narrow_units(corner.x), narrow_units(corner.y));
            Self {
                left,
                top,
                right: left + narrow_units(size.x),
                bottom: top + narrow_units(size.y),
            }
        })
    }

    #[inline]
    fn checked([corner, size]: [Given; 2]) -> Result<Self, Error> {
        Ok(corner.checked_box(size)?.into())
    }
}

impl From<Bounds> for Edges {
    #[inline(always)]
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self { left: min.x as i32, top: min.y as i32, right: max.x as i32, bottom: max.y as i32 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BandEntry {
    pub(super) edges: Edges,
    pub(super) index: u32,
}

/// About the logarithm of a typical length. Unlike a mean, it is not led astray by a few giants.
pub(super) fn typical_bits(lengths: impl Iterator<Item = i32>) -> u32 {
    let add = |(sum, count), length| (sum + u64::from(bits_for(length as u32)), count + 1);
    let (sum, count) = lengths.fold((0, 0), add);
    ((sum + count / 2) / count.max(1)) as u32
}

/// Evenly spaced items: enough to tell what the rest are like.
pub(super) fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by((items.len() / most) | 1)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bands {
    pub(super) count: usize,
    top: i32,
    height_bits: u32,
}

impl Bands {
    /// Bands that are some four boxes high. They are no more than the boxes in number, and a box
    /// crosses at most three on average.
    pub(super) fn suiting(lists: &[&BoxList]) -> Self {
        let ListExtent { top, bottom, heights } =
            lists.iter().map(|list| list.extent).fold(ListExtent::default(), ListExtent::with);
        let boxes: u64 = lists.iter().map(|list| u64::from(list.len())).sum();
        if boxes == 0 {
            return Self { count: 0, top: 0, height_bits: 0 };
        }
        let some = lists.iter().flat_map(|list| sample(&list.boxes, 256));
        let typical = typical_bits(some.map(|edges| edges.bottom - edges.top));
        let least = heights.max((bottom - top) as u64) / boxes;
        let height_bits = (typical + 2).max(bits_for(least as u32)).min(31);
        Self { count: ((bottom - top) >> height_bits) as usize + 1, top, height_bits }
    }

    pub(super) fn top(self, band: usize) -> i32 {
        self.top + ((band as i32) << self.height_bits)
    }

    #[inline(always)]
    fn at(self, y: i32) -> usize {
        ((y - self.top) as u32 >> self.height_bits) as usize
    }
}

/// How far up and down some boxes reach, and the sum of their heights.
#[derive(Clone, Copy, Debug)]
struct ListExtent {
    top: i32,
    bottom: i32,
    heights: u64,
}

impl ListExtent {
    #[inline(always)]
    fn of(Edges { top, bottom, .. }: Edges) -> Self {
        Self { top, bottom, heights: (bottom - top) as u64 }
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        let (top, bottom) = (self.top.min(other.top), self.bottom.max(other.bottom));
        Self { top, bottom, heights: self.heights + other.heights }
    }
}

impl Default for ListExtent {
    fn default() -> Self {
        Self { top: i32::MAX, bottom: i32::MIN, heights: 0 }
    }
}

/// Boxes are filed this many at a time, so that the scattered writes stay in the cache.
pub(super) const BATCH: usize = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct BoxList {
    boxes: Vec<Edges>,
    extent: ListExtent,
    /// The boxes of one batch that are in more than one band.
    crossing: Vec<u32>,
    /// Batch by batch, and in each of those band by band.
    entries: Vec<BandEntry>,
    /// Where the entries of each batch and band start, and then where the last end.
    starts: Vec<u32>,
}

impl BoxList {
    pub(super) fn len(&self) -> u32 {
        self.boxes.len() as u32
    }

    pub(super) fn read(
        &mut self,
        boxes: impl IntoIterator<Item = impl ToBounds>,
        list: ItemList,
    ) -> Result<(), ItemError> {
        // As a local value, its length can stay in a register.
        let (mut read, mut extent) = (core::mem::take(&mut self.boxes), ListExtent::default());
        read.clear();
        for (index, rect) in boxes.into_iter().enumerate() {
            ItemError::numbered(list, index)?;
            let given = rect.given_box();
            let edges = match Edges::if_plain(given) {
                Some(edges) => edges,
                None => Edges::checked(given).map_err(|error| ItemError { list, index, error })?,
            };
            extent = extent.with(ListExtent::of(edges));
            read.push(edges);
        }
        (self.boxes, self.extent) = (read, extent);
        Ok(())
    }

    pub(super) fn file(&mut self, bands: Bands) {
        // Every batch has a start for every band, and those should be fewer than the boxes.
        let length = BATCH.max(2 * bands.count);
        let count = self.boxes.len().div_ceil(length) * bands.count;
        at_least(&mut self.starts, 1 + count).fill(0);
        self.starts.truncate(1 + count);
        for (batch, first) in (0..self.boxes.len()).step_by(length).enumerate() {
            self.file_batch(first..self.boxes.len().min(first + length), batch, bands);
        }
    }

    fn file_batch(&mut self, range: Range<usize>, batch: usize, bands: Bands) {
        let (first, boxes) = (range.start as u32, &self.boxes[range]);
        let start = self.starts[batch * bands.count];
        // Each counts up from the start of one band to that of the next.
        let places = &mut self.starts[1 + batch * bands.count..][..bands.count];
        let (crossing, mut count) = (at_least(&mut self.crossing, boxes.len()), 0);
        for (at, edges) in (0..).zip(boxes) {
            let (first, last) = (bands.at(edges.top), bands.at(edges.bottom));
            places[first] += 1;
            // Whether a box goes on into the next band is a toss-up, so this does not branch.
            crossing[count] = at;
            count += usize::from(last > first);
        }
        let lower_bands = |edges: &Edges| bands.at(edges.top) + 1..bands.at(edges.bottom) + 1;
        for &at in &crossing[..count] {
            // Nearly all cross just one border.
            let mut lower = lower_bands(&boxes[at as usize]);
            places[lower.start] += 1;
            lower.start += 1;
            lower.for_each(|band| places[band] += 1);
        }

        let entries = at_least(&mut self.entries, counts_to_starts(start, places) as usize);
        // In order, this brings them into the cache far sooner than the scattered writes would.
        entries[start as usize..].fill(BandEntry::default());
        let mut put = |place: usize, at: usize, &edges: &Edges| {
            entries[place] = BandEntry { edges, index: first + at as u32 };
        };
        scatter(boxes, |edges| bands.at(edges.top), places, &mut put);
        for &at in &crossing[..count] {
            let edges = &boxes[at as usize];
            for place in &mut places[lower_bands(edges)] {
                put(core::mem::replace(place, *place + 1) as usize, at as usize, edges);
            }
        }
    }

    pub(super) fn band(&self, band: usize, bands: Bands) -> Band<'_> {
        Band {
            entries: &self.entries,
            starts: &self.starts[band.min(self.starts.len())..],
            stride: bands.count,
        }
    }
}

/// The boxes of one list that are in one band.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    /// Those of every band.
    pub(super) entries: &'a [BandEntry],
    starts: &'a [u32],
    stride: usize,
}

impl Band<'_> {
    /// Where its entries are, for each batch.
    #[inline]
    pub(super) fn runs(self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).step_by(self.stride).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    pub(super) fn longest_run(self) -> Range<usize> {
        self.runs().max_by_key(Range::len).unwrap_or_default()
    }

    pub(super) fn len(self) -> usize {
        self.runs().map(|run| run.len()).sum()
    }
}
