//! A throwaway index of boxes of like size, built afresh for each use.
//!
//! Filing a box takes two stores and no branch, which matters since most fighters are near no
//! attack. Each is filed once, by its corner, and a search reaches back by the largest size.

use alloc::vec::Vec;

use crate::math::{Bounds, Units};

const END: u32 = u32::MAX;

/// A box this many times the mean size is kept aside, so that it does not widen every search.
const OUTSIZE: i64 = 8;

#[derive(Clone, Copy, Debug)]
struct HashEntry {
    bounds: Bounds,
    item: u32,
    /// The next in its bucket.
    next: u32,
}

#[derive(Debug, Default)]
pub(crate) struct HashGrid {
    entries: Vec<HashEntry>,
    /// The first entry of each bucket. Cells wrap round onto them, so distance costs nothing.
    buckets: Vec<u32>,
    outsize: Vec<u32>,
    /// The logarithms of a cell's width and height.
    shift: [u32; 2],
    largest: Units,
    /// The least and greatest y of the corners that were filed, since a street is one row.
    rows: [i64; 2],
}

impl HashGrid {
    pub(crate) fn fill(&mut self, boxes: impl Iterator<Item = (u32, Bounds)>) {
        let mut total = Units::ZERO;
        self.entries.clear();
        boxes.for_each(|(item, bounds)| {
            total += bounds.size_units();
            self.entries.push(HashEntry { bounds, item, next: END });
        });
        let count = self.entries.len().max(1);
        let mean = [total.x, total.y].map(|total| total / count as i64 + 1);
        self.shift = mean.map(|mean| mean.ilog2() + 2);
        self.buckets.clear();
        self.buckets.resize(count.next_power_of_two(), END);
        self.outsize.clear();
        let (mut largest, mut rows) = (Units::ZERO, [i64::MAX, i64::MIN]);
        let (shift, mask) = (self.shift, self.buckets.len() - 1);
        for (index, entry) in (0..).zip(&mut self.entries) {
            let (corner, size) = (entry.bounds.min, entry.bounds.size_units());
            if size.x > OUTSIZE * mean[0] || size.y > OUTSIZE * mean[1] {
                self.outsize.push(index);
                continue;
            }
            (largest, rows) = (largest.max(size), [rows[0].min(corner.y), rows[1].max(corner.y)]);
            let first = &mut self.buckets[hash(cell_of(corner, shift)) & mask];
            entry.next = core::mem::replace(first, index);
        }
        (self.largest, self.rows) = (largest, rows);
    }

    /// Visits, once each and in no useful order, the items whose boxes overlap `area`.
    #[inline]
    pub(crate) fn search(&self, area: &Bounds, mut visit: impl FnMut(u32)) {
        let from = area.min - self.largest;
        let first = cell_of(Units::new(from.x, from.y.max(self.rows[0])), self.shift);
        let last = cell_of(Units::new(area.max.x, area.max.y.min(self.rows[1])), self.shift);
        let cells = (last - first + Units::splat(1)).max(Units::ZERO);
        if cells.x.saturating_mul(cells.y) > self.entries.len() as i64 {
            let found = self.entries.iter().filter(|entry| entry.bounds.overlaps(area));
            return found.for_each(|entry| visit(entry.item));
        }
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let cell = Units::new(x, y);
                let mut next = self.buckets[hash(cell) & (self.buckets.len() - 1)];
                while let Some(entry) = self.entries.get(next as usize) {
                    if entry.bounds.overlaps(area) && cell_of(entry.bounds.min, self.shift) == cell
                    {
                        visit(entry.item);
                    }
                    next = entry.next;
                }
            }
        }
        let outsize = self.outsize.iter().map(|&index| &self.entries[index as usize]);
        outsize.filter(|entry| entry.bounds.overlaps(area)).for_each(|entry| visit(entry.item));
    }
}

#[inline]
fn cell_of(point: Units, shift: [u32; 2]) -> Units {
    Units::new(point.x >> shift[0], point.y >> shift[1])
}

#[inline]
fn hash(cell: Units) -> usize {
    cell.x.wrapping_add(cell.y.wrapping_mul(0x9E37_79B1)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_what_a_scan_does() {
        let (mut random, mut near) = (fastrand::Rng::with_seed(1), HashGrid::default());
        for _ in 0..300 {
            let (count, spread) = (random.u32(0..200), 1 << random.u32(4..29));
            let mut any_box = || {
                let most = if random.u8(..40) == 0 { spread } else { spread / 16 };
                let [x, y] = [(); 2].map(|()| random.i64(-spread..spread));
                let [w, h] = [(); 2].map(|()| random.i64(0..=most));
                Bounds::sized(Units::new(x, y), Units::new(w, h))
            };
            let boxes: Vec<_> = (0..count).map(|item| (item, any_box())).collect();
            near.fill(boxes.iter().copied());
            for area in [(); 30].map(|()| any_box()) {
                let mut found = Vec::new();
                near.search(&area, |item| found.push(item));
                found.sort_unstable();
                let wanted = boxes.iter().filter(|(_, it)| it.overlaps(&area)).map(|it| it.0);
                assert_eq!(found, wanted.collect::<Vec<_>>());
            }
        }
    }
}
