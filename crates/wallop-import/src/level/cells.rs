//! The cells of one layer, at two bytes each. Only stretches of rows that hold tiles are kept.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use wallop::Cell;

use super::MapTile;
use crate::geometry::Transform;

/// A tile as it lies in a cell: flipped, scaled and shifted.
#[derive(Clone, Debug)]
pub(crate) struct PlacedTile {
    pub(crate) tile: Arc<MapTile>,
    /// From the tile's own pixels to those of the cell.
    pub(crate) transform: Transform,
}

/// A cell holds an *entry*: 0 if it is empty, or else its place in the palette, counted from 1.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    pub(crate) palette: Vec<PlacedTile>,
    entries: Vec<u16>,
    runs: Vec<Run>,
}

#[derive(Clone)]
struct Run {
    first: Cell,
    entries: Range<u32>,
}

impl Cells {
    /// Adds cells from `first` rightward. Rows may come in any order until [`finish`](Self::finish).
    pub(crate) fn push_row(&mut self, first: Cell, entries: &[u16]) {
        let filled = |&entry: &u16| entry != 0;
        let ends = entries.iter().position(filled).zip(entries.iter().rposition(filled));
        let Some((left, right)) = ends else { return };
        let start = self.entries.len() as u32;
        self.entries.extend_from_slice(&entries[left..=right]);
        let first = Cell::new(first.column + left as i32, first.row);
        self.runs.push(Run { first, entries: start..self.entries.len() as u32 });
    }

    pub(crate) fn finish(&mut self) {
        self.runs.sort_by_key(|run| run.first);
        self.runs.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    /// Each stretch of a row, with its first cell.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Cell, &[u16])> {
        self.runs.iter().map(|run| (run.first, self.entries_of(run)))
    }

    pub(crate) fn entry(&self, cell: Cell) -> u16 {
        let begun = &self.runs[..self.runs.partition_point(|run| run.first <= cell)];
        let Some(run) = begun.last().filter(|run| run.first.row == cell.row) else { return 0 };
        let along = cell.column.abs_diff(run.first.column) as usize;
        self.entries_of(run).get(along).copied().unwrap_or(0)
    }

    pub(crate) fn tile(&self, entry: u16) -> Option<&MapTile> {
        Some(&self.palette[usize::from(entry.checked_sub(1)?)].tile)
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
