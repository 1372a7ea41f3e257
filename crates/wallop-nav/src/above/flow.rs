//! The way to one point from everywhere, over a grid.

use alloc::vec;
use alloc::vec::Vec;

use wallop::{Error, Filter, ToBounds, ToUnits, UNITS_PER_PIXEL, Units, Vec2, World};

use super::footprint::{Footprint, length};
use super::obstacles::Obstacles;
use crate::aabb::{Aabb, checked_box, checked_point, to_pixels, to_units};

/// What a step to a cell beside costs, and one across a corner.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;

/// Straight ones first. Each is the opposite of its partner, whose index differs in the last bit.
const WAYS: [(i64, i64); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

const FAR: u32 = u32::MAX;
const MOST_CELLS: i64 = 1 << 24;

/// Steers any number of walkers of one [`Footprint`] toward one point, each at the cost of a look-up.
///
/// It knows the middle of each cell, and which of its eight neighbours a walker can go straight to.
/// So a gap is found if the walker fits through it from middle to middle, as in a map of tiles with
/// those for cells.
///
/// ```
/// use wallop::{ActorSettings, Body, Groups, View, World};
/// use wallop_nav::{FlowField, Footprint};
///
/// let mut world = World::new();
/// world.add(Body::solid([48.0, 0.0, 16.0, 80.0]))?;
/// let from_above = ActorSettings::default().view(View::Top);
/// let zombie = world.add(Body::actor([0.0, 0.0, 12.0, 12.0]).settings(from_above))?;
///
/// let (footprint, area) = (Footprint::Box([12.0, 12.0].into()), [0.0, 0.0, 128.0, 128.0]);
/// let mut field = FlowField::new(&world, footprint, Groups::SOLID, area, 16.0)?;
/// field.aim([100.0, 10.0])?;
/// for _tick in 0..200 {
///     let step = field.step(world.bounds(zombie)?.center(), 1.5)?;
///     world.move_by(zombie, step.unwrap_or_default())?;
/// }
/// assert_eq!(world.bounds(zombie)?.center(), [100.0, 10.0].into());
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "dijkstra_map", alias = "vector_field")]
pub struct FlowField {
    obstacles: Obstacles,
    /// The corner of the first cell. A ring of cells with no ways lies round the area.
    origin: Units,
    side: i64,
    columns: usize,
    /// A bit for each of [`WAYS`] that is clear.
    ways: Vec<u8>,
    costs: Vec<u32>,
    goal: Units,
    /// The cell that `costs` lead to.
    flooded_from: Option<usize>,
    /// The cells that wait, by their cost modulo 8, and how many each list holds.
    buckets: [(Vec<u32>, usize); 8],
}

impl FlowField {
    /// Over `area`, in square cells of `cell` pixels from its corner, for walkers that must keep out
    /// of all that `blockers` meets. It leads nowhere until it is [aimed](Self::aim).
    pub fn new(
        world: &World,
        footprint: Footprint,
        blockers: impl Into<Filter>,
        area: impl ToBounds,
        cell: f32,
    ) -> Result<Self, Error> {
        if !(0.125..=65_536.0).contains(&cell) {
            return Err(Error::Invalid { argument: "cell", expected: "from 1/8 to 65,536" });
        }
        let (area, side) = (checked_box(area, "area")?, to_units(cell));
        let [columns, rows] = [area.size().x, area.size().y].map(|it| (it + side - 1) / side);
        if (columns + 1) * (rows + 1) > MOST_CELLS {
            return Err(Error::Invalid { argument: "area", expected: "under 16,777,216 cells" });
        }
        let count = ((columns + 2) * (rows + 2)) as usize;
        let mut field = Self {
            obstacles: Obstacles::new(world, footprint, blockers.into())?,
            origin: area.min - Units::new(side, side),
            side,
            columns: columns as usize + 2,
            ways: vec![0; count],
            costs: vec![FAR; count],
            goal: area.min,
            flooded_from: None,
            buckets: Default::default(),
        };
        for (y, x) in (1..=rows).flat_map(|y| (1..=columns).map(move |x| (y, x))) {
            let from = (y * (columns + 2) + x) as usize;
            for (way, (dx, dy)) in WAYS.into_iter().enumerate().step_by(2) {
                let to = field.beside(from, way);
                if (1..=columns).contains(&(x + dx))
                    && (1..=rows).contains(&(y + dy))
                    && field.obstacles.is_clear(field.middle(from), field.middle(to))
                {
                    field.ways[from] |= 1 << way;
                    field.ways[to] |= 2 << way;
                }
            }
        }
        Ok(field)
    }

    fn beside(&self, cell: usize, way: usize) -> usize {
        cell.wrapping_add_signed((WAYS[way].1 * self.columns as i64 + WAYS[way].0) as isize)
    }

    fn middle(&self, cell: usize) -> Units {
        let at = Units::new((cell % self.columns) as i64, (cell / self.columns) as i64);
        self.origin + at * self.side + Units::new(self.side / 2, self.side / 2)
    }

    /// The cell of the area that is nearest to `point`.
    fn cell(&self, point: Units) -> Option<usize> {
        let (at, rows) = (point - self.origin, self.ways.len() / self.columns);
        let index = |at: i64, count: usize| {
            (count > 2).then(|| (at / self.side).clamp(1, count as i64 - 2) as usize)
        };
        Some(index(at.y, rows)? * self.columns + index(at.x, self.columns)?)
    }

    fn covers(&self, point: Units) -> bool {
        let half = Units::new(self.side / 2, self.side / 2);
        let [first, last] = [self.columns + 1, self.ways.len() - self.columns - 2];
        Aabb { min: self.middle(first), max: self.middle(last) }
            .padded(half)
            .touches(&Aabb::point(point))
    }

    /// That cell and the eight round it.
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        [cell].into_iter().chain((0..8).map(move |way| self.beside(cell, way)))
    }

    /// Points the whole field at `goal`, or at the nearest position within one cell of it where a
    /// walker fits. It returns whether there is such a position.
    ///
    /// Call it on every tick: it floods the field only when the goal has come to another cell.
    pub fn aim(&mut self, goal: impl ToUnits) -> Result<bool, Error> {
        let goal = self.obstacles.nearest_free(checked_point(goal, "goal")?, self.side);
        let first = goal.and_then(|goal| {
            let cells = self.around(self.cell(goal)?).filter(|&it| self.ways[it] != 0);
            let seen = cells.filter(|&it| self.obstacles.is_clear(goal, self.middle(it)));
            seen.min_by_key(|&it| length(self.middle(it) - goal) as i64)
        });
        if core::mem::replace(&mut self.flooded_from, first) != first {
            self.costs.fill(FAR);
            first.into_iter().for_each(|first| self.flood(first));
        }
        self.goal = goal.unwrap_or(self.goal);
        Ok(first.is_some())
    }

    /// Dijkstra's algorithm with Dial's buckets. Its inner loop has no branch to mispredict: each
    /// neighbour is written to its bucket, and the count moves on only if it was an improvement.
    fn flood(&mut self, first: usize) {
        let offsets: [usize; 8] = core::array::from_fn(|way| self.beside(0, way));
        let (costs, ways, buckets) = (&mut self.costs[..], &self.ways[..], &mut self.buckets);
        costs[first] = 0;
        buckets[0] = (vec![first as u32], 1);
        let mut cost = 0;
        while buckets.iter().any(|it| it.1 > 0) {
            let indices = [0, STRAIGHT, DIAGONAL].map(|it| (cost + it) as usize % 8);
            let [now, straight, diagonal] = buckets.get_disjoint_mut(indices).expect("they differ");
            let waiting = core::mem::take(&mut now.1);
            for (list, count) in [&mut *straight, &mut *diagonal] {
                list.resize(list.len().max(*count + 4 * waiting + 1), 0);
            }
            let mut lists = [straight, diagonal].map(|(list, count)| (&mut list[..], *count));
            for cell in now.0[..waiting].iter().map(|&it| it as usize) {
                if costs[cell] != cost {
                    continue;
                }
                let closed = u32::from(!ways[cell]);
                for (half, step) in [STRAIGHT, DIAGONAL].into_iter().enumerate() {
                    let (list, count) = &mut lists[half];
                    for (way, offset) in offsets.into_iter().enumerate().skip(4 * half).take(4) {
                        let next = cell.wrapping_add(offset);
                        let (old, new) =
                            (costs[next], (cost + step) | (closed >> way & 1).wrapping_neg());
                        (costs[next], list[*count]) = (old.min(new), next as u32);
                        *count += usize::from(new < old);
                    }
                }
            }
            let counts = lists.map(|it| it.1);
            (buckets[indices[1]].1, buckets[indices[2]].1) = (counts[0], counts[1]);
            cost += 1;
        }
    }

    /// How far it is from the middle of the cell at `point` to that of the goal's, in pixels, with
    /// a diagonal counted as 1.4 cells. `None` if there is no way.
    pub fn distance(&self, point: impl ToUnits) -> Result<Option<f32>, Error> {
        let cost = self.cell(checked_point(point, "point")?).map(|it| self.costs[it]);
        Ok(cost
            .filter(|&it| it != FAR)
            .map(|it| it as f32 * to_pixels(self.side) / STRAIGHT as f32))
    }

    /// The move of at most `distance` pixels that takes a walker whose centre is at `from` toward
    /// the goal. `None` if there is no way from there.
    pub fn step(&self, from: impl ToUnits, distance: f32) -> Result<Option<Vec2>, Error> {
        if !(0.0..=wallop::MAX_COORDINATE).contains(&distance) {
            return Err(Error::Invalid { argument: "distance", expected: "from 0 to 2,097,152" });
        }
        let from = checked_point(from, "from")?;
        Ok(self.aim_from(from).map(|aim| {
            let way = (aim - from).to_pixels();
            let whole = way.length();
            if whole <= distance { way } else { way * (distance / whole) }
        }))
    }

    /// The point that a walker heads for: the furthest along of those nearby that it can see.
    fn aim_from(&self, from: Units) -> Option<Units> {
        let cell = self.cell(from)?;
        let eye = self.obstacles.nearest_free(from, UNITS_PER_PIXEL).unwrap_or(from);
        let sees = |point: Units| self.obstacles.is_clear(eye, point);
        // Outside the area there are no cells to go by.
        let is_outside = || !self.covers(from) || !self.covers(self.goal);
        let is_near = self.costs[cell] <= 2 * DIAGONAL;
        if (is_near || (self.flooded_from.is_some() && is_outside())) && sees(self.goal) {
            return Some(self.goal);
        }
        let mut near = [(FAR, 0); 9];
        near.iter_mut().zip(self.around(cell)).for_each(|(slot, it)| *slot = (self.costs[it], it));
        // The best is nearly always seen, so they are not all sorted.
        loop {
            let best = near.iter_mut().filter(|it| it.0 != FAR).min_by_key(|it| it.0)?;
            let middle = self.middle(best.1);
            if sees(middle) {
                return Some(if best.0 == 0 && sees(self.goal) { self.goal } else { middle });
            }
            best.0 = FAR;
        }
    }
}
