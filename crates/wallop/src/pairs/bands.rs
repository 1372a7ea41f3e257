//! Reading a list of boxes, and filing each under the level bands that it crosses.

use alloc::vec::Vec;

use crate::radix::{at_least, bits_for, counts_to_starts};
use crate::{Bounds, ItemError, ToBounds};

/// A box in units. Coordinates, and the differences between them, fit 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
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
    pub(super) fn suiting(lists: &[&List]) -> Self {
        let (mut top, mut bottom, mut heights, mut boxes) = (i32::MAX, i32::MIN, 0, 0);
        for edges in lists.iter().flat_map(|list| &list.boxes) {
            (top, bottom) = (top.min(edges.top), bottom.max(edges.bottom));
            heights += (edges.bottom - edges.top) as u64;
            boxes += 1;
        }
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

    /// The first band and the last.
    #[inline]
    fn crossed_by(self, edges: &Edges) -> [usize; 2] {
        [edges.top, edges.bottom].map(|y| ((y - self.top) as u32 >> self.height_bits) as usize)
    }
}

#[derive(Debug, Default)]
pub(super) struct List {
    boxes: Vec<Edges>,
    /// Band by band.
    entries: Vec<Entry>,
    /// Where each band's entries end.
    ends: Vec<u32>,
}

impl List {
    pub(super) fn len(&self) -> u32 {
        self.boxes.len() as u32
    }

    pub(super) fn read(
        &mut self,
        boxes: impl IntoIterator<Item = impl ToBounds>,
        list: &'static str,
    ) -> Result<(), ItemError> {
        self.boxes.clear();
        for (index, rect) in boxes.into_iter().enumerate() {
            ItemError::numbered(list, index)?;
            let Bounds { min, max } =
                rect.checked_box("rect").map_err(|error| ItemError { list, index, error })?;
            let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|edge| edge as i32);
            self.boxes.push(Edges { left, top, right, bottom });
        }
        Ok(())
    }

    pub(super) fn file(&mut self, bands: Bands) {
        let places = at_least(&mut self.ends, bands.count);
        places.fill(0);
        // Whether a box is in one band or two is a toss-up, so neither loop branches on that.
        for edges in &self.boxes {
            let [first, last] = bands.crossed_by(edges);
            places[first] += 1;
            places[last] += u32::from(last > first);
            (first + 1..last).for_each(|band| places[band] += 1);
        }
        let entries = at_least(&mut self.entries, counts_to_starts(places) as usize);
        // In order, this brings them into the cache far sooner than the scattered writes would.
        entries.fill(Entry::default());
        for (index, &edges) in (0..).zip(&self.boxes) {
            let mut put = |band: usize, keeps: bool| {
                entries[places[band] as usize] = Entry { edges, index };
                places[band] += u32::from(keeps);
            };
            let [first, last] = bands.crossed_by(&edges);
            put(last, last > first);
            put(first, true);
            (first + 1..last).for_each(|band| put(band, true));
        }
    }

    pub(super) fn band(&self, band: usize) -> &[Entry] {
        let start = band.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.entries[start as usize..self.ends[band] as usize]
    }
}
