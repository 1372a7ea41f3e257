//! The grown scenery in a grid, and the exact test of a straight way through it.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use wallop::{Error, Filter, Units, World};

use super::footprint::{Footprint, Grown, corners, cross};
use crate::aabb::Aabb;

/// A convex piece. Its border is free.
#[derive(Clone, Debug)]
pub(super) struct Obstacle {
    pub(super) bounds: Aabb,
    /// Empty if it fills its bounds.
    pub(super) outline: Vec<Units>,
}

impl Obstacle {
    pub(super) fn edges(&self) -> impl Iterator<Item = [Units; 2]> {
        let next = self.outline.iter().cycle().skip(1);
        self.outline.iter().zip(next).map(|(&a, &b)| [a, b])
    }

    /// Whether the line from `a` to `b` goes inside it, by the separating axes.
    fn blocks(&self, a: Units, b: Units) -> bool {
        let (Aabb { min, max }, way) = (self.bounds, b - a);
        if a.x.max(b.x) <= min.x
            || a.x.min(b.x) >= max.x
            || a.y.max(b.y) <= min.y
            || a.y.min(b.y) >= max.y
        {
            return false;
        }
        let is_astride = |points: &[Units]| {
            let sides = || points.iter().map(|&it| cross(way, it - a));
            a == b || (sides().any(|it| it > 0) && sides().any(|it| it < 0))
        };
        match self.outline[..] {
            [] => is_astride(&corners(self.bounds)),
            _ => {
                is_astride(&self.outline)
                    && self.edges().all(|[p, q]| cross(q - p, a - p) > 0 || cross(q - p, b - p) > 0)
            }
        }
    }
}

/// Square cells over all the obstacles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) origin: Units,
    /// The side of a cell is two to this power.
    shift: u32,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Grid {
    /// With about as many cells as there are obstacles, and none much smaller than most of those.
    fn over(all: &[Obstacle]) -> Self {
        let area =
            all.iter().map(|it| it.bounds).reduce(Aabb::union).unwrap_or(Aabb::point(Units::ZERO));
        let mut thickness: Vec<i64> =
            all.iter().map(|it| it.bounds.size().x.min(it.bounds.size().y)).collect();
        thickness.sort_unstable();
        let mut shift = (2 * thickness.get(all.len() / 2).copied().unwrap_or(1)).max(2).ilog2();
        let count =
            |shift: u32| [area.size().x, area.size().y].map(|it| (it >> shift) as usize + 1);
        while count(shift)[0].saturating_mul(count(shift)[1]) > 2 * all.len().max(8) {
            shift += 1;
        }
        let [columns, rows] = count(shift);
        Self { origin: area.min, shift, columns, rows }
    }

    pub(super) fn len(&self) -> usize {
        self.columns * self.rows
    }

    fn column(&self, x: i64) -> usize {
        ((x - self.origin.x) >> self.shift).clamp(0, self.columns as i64 - 1) as usize
    }

    fn row(&self, y: i64) -> usize {
        ((y - self.origin.y) >> self.shift).clamp(0, self.rows as i64 - 1) as usize
    }

    /// The nearest to `point`.
    pub(super) fn cell(&self, point: Units) -> usize {
        self.row(point.y) * self.columns + self.column(point.x)
    }

    pub(super) fn bounds(&self, cell: usize) -> Aabb {
        let (at, side) = (
            Units::new((cell % self.columns) as i64, (cell / self.columns) as i64),
            1 << self.shift,
        );
        let min = self.origin + at * side;
        Aabb { min, max: min + Units::new(side, side) }
    }

    fn cells_in(&self, area: Aabb) -> impl Iterator<Item = usize> {
        let columns = self.column(area.min.x)..self.column(area.max.x) + 1;
        (self.row(area.min.y)..=self.row(area.max.y))
            .flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    /// Whether `is_it` holds of any cell within two units of the line from `a` to `b`.
    pub(super) fn any_along(
        &self,
        a: Units,
        b: Units,
        mut is_it: impl FnMut(usize) -> bool,
    ) -> bool {
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let (first, last) = (self.column(a.x - 2), self.column(b.x + 2));
        let slope = (b.y - a.y) as f64 / (b.x - a.x).max(1) as f64;
        let y_at = |x: i64| match x {
            _ if x >= b.x => b.y,
            _ => a.y + ((x - a.x).max(0) as f64 * slope) as i64,
        };
        (first..=last).any(|column| {
            let left = self.origin.x + ((column as i64) << self.shift);
            let from = if left - 2 <= a.x { a.y } else { y_at(left - 2) };
            let to = y_at(left + (1 << self.shift) + 2);
            let rows = self.row(from.min(to) - 3)..self.row(from.max(to) + 3) + 1;
            rows.into_iter().any(|row| is_it(row * self.columns + column))
        })
    }
}

/// Where each cell's items begin in a list that is sorted by cell.
#[derive(Clone, Debug)]
pub(super) struct Starts(Vec<u32>);

impl Starts {
    pub(super) fn new(grid: &Grid, cells: impl Iterator<Item = usize>) -> Self {
        let mut starts = vec![0; grid.len() + 1];
        cells.for_each(|cell| starts[cell + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        Self(starts)
    }

    pub(super) fn of(&self, cell: usize) -> Range<usize> {
        self.0[cell] as usize..self.0[cell + 1] as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    pub(super) all: Vec<Obstacle>,
    pub(super) grid: Grid,
    filed: Vec<u32>,
    starts: Starts,
}

impl Obstacles {
    pub(super) fn new(
        world: &World,
        footprint: Footprint,
        blockers: Filter,
    ) -> Result<Self, Error> {
        let Grown { boxes, polygons } = Grown::new(world, footprint, blockers)?;
        let boxes = boxes.into_iter().map(|bounds| Obstacle { bounds, outline: Vec::new() });
        let polygons = polygons
            .into_iter()
            .map(|outline| Obstacle { bounds: Aabb::around(outline.iter().copied()), outline });
        let all: Vec<_> = boxes.chain(polygons).collect();
        let (grid, mut filed) = (Grid::over(&all), Vec::new());
        for (index, obstacle) in (0..).zip(&all) {
            let is_near = |&cell: &usize| {
                let cell = corners(grid.bounds(cell));
                obstacle.edges().all(|[p, q]| cell.iter().any(|&it| cross(q - p, it - p) >= 0))
            };
            filed.extend(grid.cells_in(obstacle.bounds).filter(is_near).map(|cell| (cell, index)));
        }
        filed.sort_unstable();
        let starts = Starts::new(&grid, filed.iter().map(|it| it.0));
        Ok(Self { all, grid, filed: filed.into_iter().map(|it| it.1).collect(), starts })
    }

    /// The indices of those that reach into a cell.
    pub(super) fn in_cell(&self, cell: usize) -> &[u32] {
        &self.filed[self.starts.of(cell)]
    }

    fn blocks_in(&self, cell: usize, a: Units, b: Units) -> bool {
        self.in_cell(cell).iter().any(|&it| self.all[it as usize].blocks(a, b))
    }

    pub(super) fn is_free(&self, point: Units) -> bool {
        !self.blocks_in(self.grid.cell(point), point, point)
    }

    pub(super) fn is_clear(&self, a: Units, b: Units) -> bool {
        !self.grid.any_along(a, b, |cell| self.blocks_in(cell, a, b))
    }

    /// `point` if it is free, or else a free one that is about as near as any, up to `within` off.
    pub(super) fn nearest_free(&self, point: Units, within: i64) -> Option<Units> {
        // In 256ths. Straight ways come first, as most walls are straight.
        const WAYS: [(i64, i64); 4] = [(256, 0), (181, 181), (237, 98), (98, 237)];
        if self.is_free(point) {
            return Some(point);
        }
        let ways = WAYS.into_iter().flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]);
        let at =
            |(x, y): (i64, i64), reach: i64| point + Units::new(x * reach / 256, y * reach / 256);
        let mut inside = 0;
        while inside < within {
            let reach = (inside + inside / 4 + 2).min(within);
            let found = ways.clone().filter(|&way| self.is_free(at(way, reach))).map(|way| {
                let (mut inside, mut free) = (inside, reach);
                while free - inside > 1 {
                    let middle = (inside + free) / 2;
                    *(if self.is_free(at(way, middle)) { &mut free } else { &mut inside }) = middle;
                }
                (free, at(way, free))
            });
            if let Some((_, free)) = found.min_by_key(|it| it.0) {
                return Some(free);
            }
            inside = reach;
        }
        None
    }
}
