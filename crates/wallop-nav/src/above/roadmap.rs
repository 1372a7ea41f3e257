//! Shortest ways at any angle, by A* over the tangents between the corners of the grown scenery.
//!
//! A shortest way turns only at corners, and only round them. So each corner keeps the tangents
//! that leave it with its obstacle on the left and on the right, and a search follows only those
//! that keep its string taut. They are found when a search first needs them.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use wallop::{Error, Filter, ToUnits, UNITS_PER_PIXEL, Units, World};

use super::footprint::{Footprint, corners, cross, length};
use super::obstacles::{Obstacles, Starts};
use super::path::Path;
use super::sight::Sight;
use super::way_out::WayOut;
use crate::aabb::{Aabb, checked_point, to_units};

/// How far into the grown scenery the ends of a path may lie. A walker that touches a curve or a
/// slant is a little way inside what stands for it.
const FORGIVEN: i64 = UNITS_PER_PIXEL;

const NONE: u32 = u32::MAX;

/// Finds shortest ways from above for one [`Footprint`], among tiles and shapes alike.
///
/// It holds the scenery as it was when it was made. Making it again is cheap, as it works out the
/// ways between corners only when a path needs them.
///
/// ```
/// use wallop::{ActorSettings, Body, Groups, View, World};
/// use wallop_nav::{Footprint, Roadmap};
///
/// let mut world = World::new();
/// world.add(Body::solid([40.0, -30.0, 16.0, 80.0]))?;
/// let from_above = ActorSettings::default().view(View::Top);
/// let guard = world.add(Body::actor([0.0, 0.0, 12.0, 12.0]).settings(from_above))?;
///
/// let mut roadmap = Roadmap::new(&world, Footprint::Box([12.0, 12.0].into()), Groups::SOLID)?;
/// let mut path = roadmap.path([6.0, 6.0], [100.0, 6.0])?.expect("there is a way round");
/// while let Some(step) = path.advance(1.5) {
///     assert!(world.move_by(guard, step)?.blocked.is_empty());
/// }
/// assert_eq!(world.bounds(guard)?.center(), [100.0, 6.0].into());
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "navmesh", alias = "visibility_graph", alias = "any_angle")]
pub struct Roadmap {
    obstacles: Obstacles,
    way_out: WayOut,
    /// In the order of their cells, as are `nodes`.
    corners: Vec<Corner>,
    starts: Starts,
    nodes: Vec<Node>,
    tangents: Vec<Tangent>,
    sight: Sight,
    seen: Vec<Tangent>,
    search: u32,
    /// The bits of the estimate in the upper half, and the corner in the lower.
    open: BinaryHeap<Reverse<u64>>,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    at: Units,
    /// Along the two edges that meet here.
    edges: [Units; 2],
}

impl Corner {
    /// On which side the obstacle is, of a line through the corner. `None` if the line cuts it.
    fn side(&self, way: Units) -> Option<bool> {
        let [a, b] = self.edges.map(|edge| cross(way, edge).signum());
        (a * b >= 0).then_some(a + b > 0)
    }
}

/// What a search needs of a corner, in one place.
#[derive(Clone, Copy, Debug)]
struct Node {
    at: [i32; 2],
    /// Where its tangents for one side begin, those for the other, and where they end.
    tangents: [u32; 3],
    /// The search that last reached it, and the last whose goal it can see.
    reached: u32,
    sees_goal: u32,
    parent: u32,
    cost: f64,
    side: bool,
    is_closed: bool,
}

impl Node {
    fn at(&self) -> Units {
        Units::new(self.at[0].into(), self.at[1].into())
    }
}

#[derive(Clone, Copy, Debug)]
struct Tangent {
    way: [i32; 2],
    length: f32,
    to: u32,
    /// On which side that corner's obstacle is.
    side: bool,
}

impl Tangent {
    fn way(&self) -> Units {
        Units::new(self.way[0].into(), self.way[1].into())
    }
}

impl Roadmap {
    /// For a walker that must keep out of all that `blockers` meets, such as [`Groups::SOLID`](wallop::Groups::SOLID).
    pub fn new(
        world: &World,
        footprint: Footprint,
        blockers: impl Into<Filter>,
    ) -> Result<Self, Error> {
        let blockers = blockers.into();
        let (obstacles, mut found) = (Obstacles::new(world, footprint, blockers)?, Vec::new());
        for obstacle in &obstacles.all {
            let of_box = corners(obstacle.bounds);
            let outline = if obstacle.outline.is_empty() { &of_box[..] } else { &obstacle.outline };
            for (index, &at) in outline.iter().enumerate().filter(|it| obstacles.is_free(*it.1)) {
                let beside = [index + outline.len() - 1, index + 1];
                found.push(Corner { at, edges: beside.map(|it| outline[it % outline.len()] - at) });
            }
        }
        found.sort_by_key(|it| obstacles.grid.cell(it.at));
        let node = |it: &Corner| Node {
            at: [it.at.x as i32, it.at.y as i32],
            tangents: [NONE; 3],
            reached: 0,
            sees_goal: 0,
            parent: NONE,
            cost: 0.0,
            side: false,
            is_closed: false,
        };
        Ok(Self {
            starts: Starts::new(&obstacles.grid, found.iter().map(|it| obstacles.grid.cell(it.at))),
            nodes: found.iter().map(node).collect(),
            corners: found,
            tangents: Vec::new(),
            sight: Sight::new(&obstacles),
            seen: Vec::new(),
            search: 0,
            open: BinaryHeap::new(),
            way_out: WayOut { world: world.clone(), footprint, blockers },
            obstacles,
        })
    }

    /// Works out all the ways between corners now, so that no later path has to. It changes no result.
    pub fn prepare(&mut self) {
        (0..self.corners.len()).for_each(|corner| _ = self.tangents_of(corner));
    }

    /// The place nearest to `point` where the walker fits, if there is one `within` so many pixels:
    /// for a target that is smaller than it, and stands against a wall.
    pub fn nearest_free(&self, point: impl ToUnits, within: f32) -> Result<Option<Units>, Error> {
        if !(0.0..=wallop::MAX_COORDINATE).contains(&within) {
            return Err(Error::Invalid { argument: "within", expected: "from 0 to 2,097,152" });
        }
        Ok(self.obstacles.nearest_free(checked_point(point, "point")?, to_units(within)))
    }

    /// The shortest way for the walker's centre, if it fits at both ends and there is one. An end
    /// that is less than a pixel inside the scenery counts as the nearest place outside.
    #[doc(alias = "find_path", alias = "astar")]
    pub fn path(&mut self, from: impl ToUnits, to: impl ToUnits) -> Result<Option<Path>, Error> {
        let given = [checked_point(from, "from")?, checked_point(to, "to")?];
        let [from, to] = given.map(|it| self.obstacles.nearest_free(it, FORGIVEN));
        let from = self.way_out.find(&self.obstacles, given[0], from).or(from);
        let Some((from, to)) = from.zip(to) else { return Ok(None) };
        let Some(turns) = self.turns(from, to) else { return Ok(None) };
        let mut points = alloc::vec![given[0], from];
        for next in turns.into_iter().rev() {
            self.add_line(&mut points, next, 8);
        }
        points.dedup();
        Ok(Some(Path::new(points.into())))
    }

    /// The points after `from`, from the last to the first.
    fn turns(&mut self, from: Units, to: Units) -> Option<Vec<Units>> {
        let mut turns = alloc::vec![to];
        if self.obstacles.is_clear(from, to) {
            return Some(turns);
        }
        let mut corner = self.last_corner(from, to)?;
        while corner != NONE {
            turns.push(self.nodes[corner as usize].at());
            corner = self.nodes[corner as usize].parent;
        }
        Some(turns)
    }

    fn last_corner(&mut self, from: Units, to: Units) -> Option<u32> {
        if self.search == u32::MAX {
            self.nodes.iter_mut().for_each(|it| (it.reached, it.sees_goal) = (0, 0));
            self.search = 0;
        }
        self.search += 1;
        self.open.clear();
        self.look(to, None);
        self.seen.iter().for_each(|it| self.nodes[it.to as usize].sees_goal = self.search);
        self.look(from, None);
        (0..self.seen.len()).for_each(|it| self.relax(NONE, 0.0, self.seen[it], to));

        while let Some(Reverse(entry)) = self.open.pop() {
            let (corner, node) = (entry as u32, &mut self.nodes[entry as u32 as usize]);
            if core::mem::replace(&mut node.is_closed, true) {
                continue;
            } else if node.sees_goal == self.search {
                // Its estimate was the length of that way, and no other is less.
                return Some(corner);
            }
            let (at, Node { parent, cost, side, .. }) = (node.at(), *node);
            let came = at - if parent == NONE { from } else { self.nodes[parent as usize].at() };
            let (tangents, turn) = (self.tangents_of(corner as usize), if side { 1 } else { -1 });
            for index in tangents[usize::from(side)]..tangents[usize::from(side) + 1] {
                let tangent = self.tangents[index as usize];
                if turn * cross(came, tangent.way()) >= 0 {
                    self.relax(corner, cost, tangent, to);
                }
            }
        }
        None
    }

    #[inline]
    fn relax(&mut self, parent: u32, cost: f64, tangent: Tangent, goal: Units) {
        let (node, cost) = (&mut self.nodes[tangent.to as usize], cost + f64::from(tangent.length));
        if node.reached != self.search || cost < node.cost {
            (node.reached, node.parent, node.cost) = (self.search, parent, cost);
            (node.side, node.is_closed) = (tangent.side, false);
            let estimate = (cost + length(goal - node.at())) as f32;
            self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(tangent.to)));
        }
    }

    fn tangents_of(&mut self, corner: usize) -> [u32; 3] {
        if self.nodes[corner].tangents[0] == NONE {
            let own = self.corners[corner];
            self.look(own.at, Some(own));
            let mut ends = [self.tangents.len() as u32; 3];
            for side in [false, true] {
                self.tangents
                    .extend(self.seen.iter().filter(|it| own.side(it.way()) == Some(side)));
                ends[usize::from(side) + 1] = self.tangents.len() as u32;
            }
            self.nodes[corner].tangents = ends;
        }
        self.nodes[corner].tangents
    }

    /// Fills `seen` with the tangents from `eye`, which if it is a corner must not cut its `own`.
    fn look(&mut self, eye: Units, own: Option<Corner>) {
        // The tangents of a blunt corner may all lie between two rays.
        let edges = own.map(|it| it.edges).filter(|[a, b]| a.x * b.x + a.y * b.y >= 0);
        self.sight.look(&self.obstacles, eye, |[x, y]| {
            edges.is_none_or(|edges| {
                let [a, b] = edges.map(|it| x * it.y as f64 - y * it.x as f64);
                a * b >= 0.0
            })
        });
        self.seen.clear();
        for to in self.sight.cells.iter().flat_map(|&cell| self.starts.of(cell)) {
            let corner = &self.corners[to];
            let way = corner.at - eye;
            if let Some(side) = corner.side(way)
                && way != Units::ZERO
                && own.is_none_or(|it| it.side(way).is_some())
                && self.sight.may_see(Aabb::point(corner.at))
                && self.obstacles.is_clear(eye, corner.at)
            {
                let (way, length) = ([way.x as i32, way.y as i32], length(way) as f32);
                self.seen.push(Tangent { way, length, to: to as u32, side });
            }
        }
    }

    /// Adds the line to `to`, through each corner that it passes within a unit of. A walker's
    /// places are rounded to the lattice, and might otherwise clip those.
    fn add_line(&self, points: &mut Vec<Units>, to: Units, depth: u32) {
        let from = points[points.len() - 1];
        let (way, mut grazed) = (to - from, Vec::new());
        let along = |it: Units| (it.x - from.x) * way.x + (it.y - from.y) * way.y;
        if way.x != 0 && way.y != 0 && way.x.abs() != way.y.abs() && depth > 0 {
            self.obstacles.grid.any_along(from, to, |cell| {
                let near = self.nodes[self.starts.of(cell)].iter().map(Node::at);
                let near =
                    near.filter(|&it| cross(way, it - from).abs() < way.x.abs() + way.y.abs());
                grazed.extend(near.filter(|&it| (1..along(to)).contains(&along(it))));
                false
            });
        }
        grazed.sort_by_key(|&it| along(it));
        grazed.dedup();
        if grazed.is_empty() {
            return points.push(to);
        }
        grazed.push(to);
        let starts = [from].into_iter().chain(grazed.iter().copied());
        match starts.zip(&grazed).all(|(a, &b)| self.obstacles.is_clear(a, b)) {
            true => grazed.into_iter().for_each(|it| self.add_line(points, it, depth - 1)),
            false => points.push(to),
        }
    }
}

#[cfg(test)]
#[path = "roadmap_tests.rs"]
mod tests;
