//! The cells of one layer, at two bytes each. Only stretches of rows that hold tiles are kept.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use wallop::Cell;

use super::tile::{Flips, MapTile};
use crate::error::ErrorKind;
use crate::geometry::{Point, Transform};
use crate::limits::{Budget, DISTINCT_TILES};

/// Further out than any shape of a tile reaches.
const FAR: f64 = 1e9;

/// A tile as it lies in a cell: flipped, scaled and shifted.
#[derive(Clone, Debug)]
pub(crate) struct PlacedTile {
    pub(crate) tile: Arc<MapTile>,
    /// From the tile's own pixels to those of the cell.
    pub(crate) transform: Transform,
    pub(crate) flips: Flips,
    /// The corners of the part of the cell that lies in the level, if that is not all of it.
    pub(crate) clip: Option<[Point; 2]>,
    /// The findings that count it, as indices, once the rules have been applied.
    pub(crate) findings: Vec<usize>,
    /// The finding for each part of its tile in the world.
    pub(crate) part_findings: Vec<usize>,
}

impl PlacedTile {
    pub(crate) fn new(tile: Arc<MapTile>, transform: Transform, flips: Flips) -> Self {
        Self { tile, transform, flips, clip: None, findings: Vec::new(), part_findings: Vec::new() }
    }
}

/// A cell holds an *entry*: 0 if it is empty, or else its place in the palette, counted from 1.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    pub(crate) palette: Vec<PlacedTile>,
    /// These two are shared with each copy of the level that is added to a world.
    entries: Arc<Vec<u16>>,
    runs: Arc<Vec<Run>>,
}

#[derive(Clone)]
struct Run {
    first: Cell,
    entries: Range<u32>,
}

impl Run {
    /// The cell to the right of its last.
    fn after(&self) -> Cell {
        Cell::new(self.first.column + self.entries.len() as i32, self.first.row)
    }
}

impl Cells {
    /// Adds cells from `first` rightward. Rows may come in any order until [`finish`](Self::finish).
    pub(crate) fn push_row(&mut self, first: Cell, entries: &[u16]) {
        let filled = |&entry: &u16| entry != 0;
        let ends = entries.iter().position(filled).zip(entries.iter().rposition(filled));
        let Some((left, right)) = ends else { return };
        let start = self.entries.len() as u32;
        Arc::make_mut(&mut self.entries).extend_from_slice(&entries[left..=right]);
        let first = Cell::new(first.column + left as i32, first.row);
        let end = self.entries.len() as u32;
        let runs = Arc::make_mut(&mut self.runs);
        match runs.last_mut() {
            Some(run) if run.after() == first => run.entries.end = end,
            _ => runs.push(Run { first, entries: start..end }),
        }
    }

    /// Adds a tile to the palette, and pays for what it will take to build.
    pub(crate) fn define(
        &mut self,
        placed: PlacedTile,
        budget: &mut Budget,
    ) -> Result<u16, ErrorKind> {
        /// The palettes of the level and of the world each have an entry for it.
        const ENTRY: u64 = 8;
        budget.details(ENTRY + placed.tile.details(placed.transform, 0))?;
        budget.points(placed.tile.cut_points(placed.transform))?;
        self.palette.push(placed);
        DISTINCT_TILES.check(self.palette.len() as u64)?;
        Ok(self.palette.len() as u16)
    }

    pub(crate) fn finish(mut self) -> Result<Self, ErrorKind> {
        let runs = Arc::make_mut(&mut self.runs);
        runs.sort_by_key(|run| run.first);
        if runs.windows(2).any(|pair| pair[1].first < pair[0].after()) {
            return Err(ErrorKind::TileData("its chunks overlap".into()));
        }
        runs.shrink_to_fit();
        Arc::make_mut(&mut self.entries).shrink_to_fit();
        Ok(self)
    }

    /// Gives the cells that the box with these corners cuts through entries of their own, which
    /// end at its edges.
    pub(crate) fn clip(
        &mut self,
        [low, high]: [Point; 2],
        side: f64,
        budget: &mut Budget,
    ) -> Result<(), ErrorKind> {
        if [low, high].as_flattened().iter().all(|edge| edge % side == 0.0) {
            return Ok(());
        }
        let kept = |axis: usize, line: i32| {
            let within = |edge: f64| {
                Some(edge - f64::from(line) * side).filter(|it| 0.0 < *it && *it < side)
            };
            [within(low[axis]), within(high[axis])]
        };
        let mut variants = HashMap::new();
        for run in self.runs.clone().iter() {
            let [top, bottom] = kept(1, run.first.row);
            for (index, column) in run.entries.clone().zip(run.first.column..) {
                let ([left, right], entry) = (kept(0, column), self.entries[index as usize]);
                let edges = [left, top, right, bottom];
                let Some(placed) = self.placed(entry).filter(|_| edges != [None; 4]) else {
                    continue;
                };
                let key = (entry, edges.map(|it| it.is_some()));
                if let Entry::Vacant(unknown) = variants.entry(key) {
                    let corners = [
                        [left, top].map(|it| it.unwrap_or(-FAR)),
                        [right, bottom].map(|it| it.unwrap_or(FAR)),
                    ];
                    let variant = PlacedTile { clip: Some(corners), ..placed.clone() };
                    unknown.insert(self.define(variant, budget)?);
                }
                Arc::make_mut(&mut self.entries)[index as usize] = variants[&key];
            }
        }
        Ok(())
    }

    /// Each stretch of a row, with its first cell.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Cell, &[u16])> {
        self.runs.iter().map(|run| (run.first, self.entries_of(run)))
    }

    /// How many cells hold each tile of the palette.
    pub(crate) fn counts(&self) -> impl Iterator<Item = usize> {
        let mut counts = vec![0; self.palette.len() + 1];
        self.entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
        counts.into_iter().skip(1)
    }

    /// The filled cells in these columns and rows, with their entries, by row and then by column.
    pub(crate) fn within(
        &self,
        columns: RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = (Cell, u16)> {
        let from_top = &self.runs[self.runs.partition_point(|run| run.first.row < *rows.start())..];
        from_top.iter().take_while(move |run| run.first.row <= *rows.end()).flat_map(move |run| {
            let Cell { column: first, row } = run.first;
            let last = run.after().column - 1;
            let entries = self.entries_of(run);
            let cells = (first.max(*columns.start())..=last.min(*columns.end()))
                .map(move |column| (Cell::new(column, row), entries[(column - first) as usize]));
            cells.filter(|&(_, entry)| entry != 0)
        })
    }

    pub(crate) fn entry(&self, cell: Cell) -> u16 {
        let begun = &self.runs[..self.runs.partition_point(|run| run.first <= cell)];
        let Some(run) = begun.last().filter(|run| run.first.row == cell.row) else { return 0 };
        let along = cell.column.abs_diff(run.first.column) as usize;
        self.entries_of(run).get(along).copied().unwrap_or(0)
    }

    pub(crate) fn placed(&self, entry: u16) -> Option<&PlacedTile> {
        self.palette.get(usize::from(entry.checked_sub(1)?))
    }

    fn entries_of(&self, run: &Run) -> &[u16] {
        &self.entries[run.entries.start as usize..run.entries.end as usize]
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").field("palette", &self.palette).finish_non_exhaustive()
    }
}
