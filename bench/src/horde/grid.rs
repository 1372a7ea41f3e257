//! What a game would write itself: a counting sort by cell, and each pair pushed apart in place.

use wallop::Vec2;

use super::{RADIUS, Solver, toward};

const CELL: f32 = 2.0 * RADIUS;

#[derive(Default)]
pub(super) struct PlainGrid {
    passes: usize,
    cells: Vec<u32>,
    ends: Vec<u32>,
    order: Vec<u32>,
    sorted: Vec<Vec2>,
}

impl PlainGrid {
    pub(super) fn new(passes: usize) -> Self {
        Self { passes, ..Self::default() }
    }

    /// Returns how many columns the grid has. It has an empty border, so neighbours need no check.
    fn sort(&mut self, places: &[Vec2]) -> usize {
        let (mut min, mut max) = (places[0], places[0]);
        for at in places {
            min.x = if at.x < min.x { at.x } else { min.x };
            min.y = if at.y < min.y { at.y } else { min.y };
            max.x = if at.x > max.x { at.x } else { max.x };
            max.y = if at.y > max.y { at.y } else { max.y };
        }
        let line = |offset: f32| (offset * (1.0 / CELL)) as u32 + 1;
        let (columns, rows) = (line(max.x - min.x) + 2, line(max.y - min.y) + 2);
        self.cells.clear();
        self.cells
            .extend(places.iter().map(|at| line(at.y - min.y) * columns + line(at.x - min.x)));
        self.ends.clear();
        self.ends.resize((columns * rows) as usize, 0);
        self.cells.iter().for_each(|&cell| self.ends[cell as usize] += 1);
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.order.resize(places.len(), 0);
        self.sorted.resize(places.len(), Vec2::ZERO);
        for (index, (&cell, &at)) in self.cells.iter().zip(places).enumerate() {
            let place = self.ends[cell as usize] as usize;
            (self.order[place], self.sorted[place]) = (index as u32, at);
            self.ends[cell as usize] += 1;
        }
        columns as usize
    }

    /// Meets each pair once: the rest of a circle's cell and the next, and the three cells below.
    fn separate(&mut self, columns: usize) {
        for (place, &index) in self.order.iter().enumerate() {
            let cell = self.cells[index as usize] as usize;
            let end = |cell: usize| self.ends[cell] as usize;
            let mut at = self.sorted[place];
            for others in
                [place + 1..end(cell + 1), end(cell + columns - 2)..end(cell + columns + 1)]
            {
                for other in &mut self.sorted[others] {
                    let apart = at - *other;
                    let squared = apart.dot(apart);
                    if squared < CELL * CELL && squared > 0.0 {
                        let push = apart * (RADIUS / squared.sqrt() - 0.5);
                        (at, *other) = (at + push, *other - push);
                    }
                }
            }
            self.sorted[place] = at;
        }
    }
}

impl Solver for PlainGrid {
    /// It has to close the holes that the walls leave.
    const SETTLING_TICKS: usize = 600;

    fn name(&self) -> &'static str {
        if self.passes == 1 { "plain grid (one pass)" } else { "plain grid (four passes)" }
    }

    fn tick(&mut self, places: &mut [Vec2], goal: Vec2) {
        places.iter_mut().for_each(|at| *at += toward(goal, *at));
        let columns = self.sort(places);
        (0..self.passes).for_each(|_| self.separate(columns));
        self.order.iter().zip(&self.sorted).for_each(|(&index, &at)| places[index as usize] = at);
    }
}
