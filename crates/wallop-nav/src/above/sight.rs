//! Which cells can be seen from a point. It errs toward seeing, and an exact test comes after it.
//!
//! The directions are cut into sectors by rays, and each sector keeps the distance beyond which it
//! is surely hidden: if both of its rays enter one convex obstacle, so does all that lies between.
//! Cells are flooded outward until every sector is closed. Angles and distances are those of the
//! diamond |x| + |y| = 1, which takes no function whose bits could differ.

use alloc::vec::Vec;

use wallop::Units;

use super::obstacles::{Obstacle, Obstacles};
use crate::aabb::Aabb;

const SECTORS: usize = 128;
const PER_QUARTER: usize = SECTORS / 4;

#[derive(Clone, Debug)]
pub(super) struct Sight {
    eye: Units,
    /// The first ray of each sector, and its inverse.
    rays: [[[f64; 2]; 2]; SECTORS],
    depths: [f64; SECTORS],
    /// The cells that may be seen.
    pub(super) cells: Vec<usize>,
    queue: Vec<usize>,
    /// The look in which each cell was last queued, and each obstacle last drawn.
    looks: [Vec<u64>; 2],
    look: u64,
}

impl Sight {
    pub(super) fn new(obstacles: &Obstacles) -> Self {
        let rays = core::array::from_fn(|index| {
            // Never quite level or upright, which spares the slab test a special case.
            let along = ((index % PER_QUARTER) as f64 + 1e-12) / PER_QUARTER as f64;
            let ray = (0..index / PER_QUARTER).fold([1.0 - along, along], |[x, y], _| [-y, x]);
            [ray, ray.map(|it| 1.0 / it)]
        });
        let looks = [obstacles.grid.len(), obstacles.all.len()].map(|it| alloc::vec![0; it]);
        let (cells, queue) = (Vec::new(), Vec::new());
        Self { eye: Units::ZERO, rays, depths: [0.0; SECTORS], cells, queue, looks, look: 0 }
    }

    /// Looks from `eye`. Sectors in which `is_wanted` holds of neither ray are not looked into, so
    /// whatever it wants must not lie wholly between two rays.
    pub(super) fn look(
        &mut self,
        obstacles: &Obstacles,
        eye: Units,
        is_wanted: impl Fn([f64; 2]) -> bool,
    ) {
        (self.eye, self.look) = (eye, self.look + 1);
        let wanted: [bool; SECTORS] = core::array::from_fn(|it| is_wanted(self.rays[it][0]));
        for (sector, depth) in self.depths.iter_mut().enumerate() {
            // A sector holds the very direction that its first ray is just past.
            let is_wanted = [SECTORS - 1, 0, 1].iter().any(|it| wanted[(sector + it) % SECTORS]);
            *depth = if is_wanted { f64::MAX } else { -1.0 };
        }
        let grid = &obstacles.grid;
        let (columns, own) = (grid.columns, grid.cell(eye));
        self.cells.clear();
        self.queue.clear();
        self.enqueue(own);
        if !grid.bounds(own).touches(&Aabb::point(eye)) {
            (0..columns).for_each(|it| {
                [it, grid.len() - 1 - it].into_iter().for_each(|it| self.enqueue(it))
            });
            (0..grid.rows).for_each(|it| {
                [0, columns - 1].into_iter().for_each(|x| self.enqueue(it * columns + x))
            });
        }
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            done += 1;
            if !self.may_see(grid.bounds(cell)) {
                continue;
            }
            self.cells.push(cell);
            for &index in obstacles.in_cell(cell) {
                if core::mem::replace(&mut self.looks[1][index as usize], self.look) != self.look {
                    self.draw(&obstacles.all[index as usize]);
                }
            }
            let column = cell % columns;
            let beside =
                [(column > 0).then(|| cell - 1), (column + 1 < columns).then_some(cell + 1)];
            let upright =
                [cell.checked_sub(columns), Some(cell + columns).filter(|&it| it < grid.len())];
            beside.into_iter().chain(upright).flatten().for_each(|it| self.enqueue(it));
        }
    }

    fn enqueue(&mut self, cell: usize) {
        if core::mem::replace(&mut self.looks[0][cell], self.look) != self.look {
            self.queue.push(cell);
        }
    }

    pub(super) fn may_see(&self, area: Aabb) -> bool {
        let (min, max) = (area.min - self.eye, area.max - self.eye);
        let distance = (min.x.max(-max.x).max(0) + min.y.max(-max.y).max(0)) as f64;
        let (first, count) = sectors(min, max);
        distance == 0.0 || (first..first + count).any(|it| self.depths[it % SECTORS] >= distance)
    }

    fn draw(&mut self, obstacle: &Obstacle) {
        let (min, max) = (obstacle.bounds.min - self.eye, obstacle.bounds.max - self.eye);
        let (first, count) = sectors(min, max);
        let mut before = f64::MAX;
        for ray in first..=first + count {
            let entry = self.entry(obstacle, [min, max], ray % SECTORS);
            let depth = &mut self.depths[(ray + SECTORS - 1) % SECTORS];
            let farther = if entry > before { entry } else { before };
            (*depth, before) = (if farther < *depth { farther } else { *depth }, entry);
        }
    }

    /// How far along a ray it is a whole unit inside `obstacle`, or `f64::MAX` if it never is.
    fn entry(&self, obstacle: &Obstacle, [min, max]: [Units; 2], ray: usize) -> f64 {
        let ([way, inverse], mut span) = (self.rays[ray], [0.0, f64::MAX]);
        let mut clip = |from: f64, to: f64| {
            span = [
                if from > span[0] { from } else { span[0] },
                if to < span[1] { to } else { span[1] },
            ];
        };
        for (inverse, ends) in
            inverse.into_iter().zip([[min.x + 1, max.x - 1], [min.y + 1, max.y - 1]])
        {
            let [low, high] = ends.map(|it| it as f64 * inverse);
            if inverse > 0.0 { clip(low, high) } else { clip(high, low) }
        }
        for [p, q] in obstacle.edges() {
            let edge = q - p;
            let inside = super::footprint::cross(edge, self.eye - p) - edge.x.abs() - edge.y.abs();
            let rate = edge.x as f64 * way[1] - edge.y as f64 * way[0];
            let at = -inside as f64 / rate;
            if rate > 0.0 {
                clip(at, f64::MAX);
            } else if rate < 0.0 {
                clip(0.0, at);
            } else if inside < 0 {
                return f64::MAX;
            }
        }
        if span[0] < span[1] { span[0] } else { f64::MAX }
    }
}

/// The sector of a direction that is not zero.
fn sector(x: i64, y: i64) -> usize {
    let (quarter, along) = match (x, y) {
        (1.., 0..) => (0, y),
        (..=0, 1..) => (1, -x),
        (..0, ..=0) => (2, -y),
        _ => (3, x),
    };
    quarter * PER_QUARTER
        + ((along * PER_QUARTER as i64) as f64 / (x.abs() + y.abs()) as f64) as usize
}

/// The first sector and the number of sectors that a box covers, seen from the origin.
fn sectors(min: Units, max: Units) -> (usize, usize) {
    if min.x <= 0 && max.x >= 0 && min.y <= 0 && max.y >= 0 {
        return (0, SECTORS);
    }
    let (is_right, is_left, is_below, is_above) = (min.x > 0, max.x < 0, min.y > 0, max.y < 0);
    let pick = |is_max: bool, low: i64, high: i64| if is_max { high } else { low };
    // The corners on its outline, as the angle grows from right to down.
    let first = sector(
        pick(is_below || (is_left && !is_above), min.x, max.x),
        pick(is_left || (is_above && !is_right), min.y, max.y),
    );
    let last = sector(
        pick(is_above || (is_left && !is_below), min.x, max.x),
        pick(is_right || (is_above && !is_left), min.y, max.y),
    );
    (first, (last + SECTORS - first) % SECTORS + 1)
}
