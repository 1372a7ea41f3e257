//! A rectangle of cells, from the numbers in a file to the entries of a layer. They are taken row
//! by row, so no more is ever held than the layer declares.

mod numbers;

use std::collections::HashMap;
use std::fmt::Display;

use wallop::Cell;

use numbers::Numbers;
pub(crate) use numbers::{Compression, Encoding};

use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::limits::Budget;
use crate::map::{Cells, Grid, PlacedTile};

/// All of a finite layer, or one chunk of an infinite one.
pub(crate) struct Block<'a> {
    /// What holds the numbers.
    pub(crate) data: Element<'a>,
    pub(crate) encoding: Encoding,
    pub(crate) first: Cell,
    pub(crate) size: [u32; 2],
}

impl Block<'_> {
    /// Refuses a block that is too large or too far out, before any of it is unpacked.
    pub(crate) fn check(&self, layer: usize, grid: Grid, budget: &mut Budget) -> Result<(), Error> {
        self.data.fit(budget.cells(layer, self.first, self.size))?;
        self.data.fit(grid.check_range(self.first, self.size))
    }

    fn corrupt(&self, cause: impl Display) -> Error {
        self.data.error(ErrorKind::TileData(cause.to_string()))
    }

    fn miscounted(&self, how: &str) -> Error {
        let [width, height] = self.size;
        self.corrupt(format_args!("{how} cells than the {width} by {height} declared"))
    }

    fn rows(
        &self,
        mut visit: impl FnMut(Cell, &[u32]) -> Result<(), ErrorKind>,
    ) -> Result<(), Error> {
        let ([width, height], mut source, mut numbers) =
            (self.size, Numbers::open(self)?, Vec::new());
        for row in (self.first.row..).take(height as usize) {
            source.next(self, width, &mut numbers)?;
            if numbers.len() < width as usize {
                return Err(self.miscounted("fewer"));
            }
            self.data.fit(visit(Cell::new(self.first.column, row), &numbers))?;
        }
        source.next(self, 1, &mut numbers)?;
        if numbers.is_empty() { Ok(()) } else { Err(self.miscounted("more")) }
    }
}

/// Turns the numbers of one layer into entries of its own palette.
pub(crate) struct Filler<F> {
    /// What a number other than 0 stands for.
    look_up: F,
    cells: Cells,
    entries: HashMap<u32, u16>,
    /// The numbers seen last, by their low bits, which spares nearly every cell the hashing.
    recent: Vec<(u32, u16)>,
}

impl<F: FnMut(u32) -> Result<Option<PlacedTile>, ErrorKind>> Filler<F> {
    const RECENT: usize = 1 << 12;

    pub(crate) fn new(look_up: F) -> Self {
        Self { look_up, cells: Cells::default(), entries: HashMap::new(), recent: Vec::new() }
    }

    /// Finds all that is wrong with a block, and keeps only its palette.
    pub(crate) fn check(&mut self, block: &Block, budget: &mut Budget) -> Result<(), Error> {
        let mut entries = Vec::new();
        block.rows(|_, numbers| self.translate(numbers, &mut entries, budget))
    }

    pub(crate) fn fill(&mut self, block: &Block, budget: &mut Budget) -> Result<(), Error> {
        let mut entries = Vec::new();
        block.rows(|first, numbers| {
            self.translate(numbers, &mut entries, budget)?;
            self.cells.push_row(first, &entries);
            Ok(())
        })
    }

    pub(crate) fn set(
        &mut self,
        cell: Cell,
        number: u32,
        budget: &mut Budget,
    ) -> Result<(), ErrorKind> {
        let entry = self.entry(number, budget)?;
        self.cells.push_row(cell, &[entry]);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Cells, ErrorKind> {
        self.cells.finish()
    }

    fn translate(
        &mut self,
        numbers: &[u32],
        entries: &mut Vec<u16>,
        budget: &mut Budget,
    ) -> Result<(), ErrorKind> {
        self.recent.resize(Self::RECENT, (0, 0));
        entries.resize(numbers.len(), 0);
        for (entry, &number) in entries.iter_mut().zip(numbers) {
            let slot = (number ^ number >> 20) as usize % Self::RECENT;
            if self.recent[slot].0 != number {
                self.recent[slot] = (number, self.entry(number, budget)?);
            }
            *entry = self.recent[slot].1;
        }
        Ok(())
    }

    #[cold]
    fn entry(&mut self, number: u32, budget: &mut Budget) -> Result<u16, ErrorKind> {
        if let Some(&entry) = self.entries.get(&number) {
            return Ok(entry);
        }
        let placed = if number == 0 { None } else { (self.look_up)(number)? };
        let entry = placed.map_or(Ok(0), |placed| self.cells.define(placed, budget))?;
        self.entries.insert(number, entry);
        Ok(entry)
    }
}
