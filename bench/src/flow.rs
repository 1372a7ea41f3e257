//! A field toward one point, over 512 by 512 tiles.

use pathfinding::prelude::dijkstra_all;
use wallop::Groups;
use wallop_nav::{FlowField, Footprint};

use crate::grid_map::{CELL, GridMap, middle};
use crate::race::{Contender, Outcome, race};

/// Of a straight move and a diagonal one, as Wallop counts them.
const COSTS: [u32; 2] = [5, 7];

/// It has two goals in turn, as a field that is aimed at the same cell again does no work.
struct Ours(FlowField, [[i32; 2]; 2]);

impl Contender for Ours {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        self.1.reverse();
        self.0.aim(middle(self.1[0])).unwrap().into()
    }

    fn remark(&self) -> String {
        format!(
            "{:.0} px from the corner",
            self.0.distance(middle([1, 1])).unwrap().unwrap_or(f32::NAN)
        )
    }
}

/// Its nodes are plain numbers, which hash fastest.
struct Dijkstra<'a> {
    map: &'a GridMap,
    goal: [i32; 2],
    reached: usize,
}

impl Dijkstra<'_> {
    fn node(&self, [x, y]: [i32; 2]) -> i32 {
        y * self.map.side + x
    }

    fn costs(&self) -> std::collections::HashMap<i32, (i32, u32)> {
        let side = self.map.side;
        dijkstra_all(&self.node(self.goal), |&it| {
            self.map.moves([it % side, it / side], COSTS).map(|(to, cost)| (self.node(to), cost))
        })
    }
}

impl Contender for Dijkstra<'_> {
    fn name(&self) -> &'static str {
        "pathfinding (Dijkstra)"
    }

    fn round(&mut self) -> usize {
        self.reached = self.costs().len();
        1
    }

    fn remark(&self) -> String {
        format!("{} cells reached", self.reached)
    }
}

pub(crate) fn run(scale: usize) -> Outcome {
    let map = GridMap::rooms((32.0 * (scale as f32).sqrt()) as i32 * 16);
    let (goal, side) = ([map.side / 2 + 5; 2], map.side as f32 * CELL);
    let (footprint, area) = (Footprint::Box([CELL, CELL].into()), [0.0, 0.0, side, side]);
    let field = FlowField::new(&map.to_world(), footprint, Groups::SOLID, area, CELL).unwrap();
    let (mut ours, mut peer) =
        (Ours(field, [[goal[0] + 1, goal[1]], goal]), Dijkstra { map: &map, goal, reached: 0 });

    ours.round();
    let costs = peer.costs();
    let agree = map.cells().filter(|&it| map.is_open(it) && it != goal).all(|cell| {
        let cost = costs.get(&peer.node(cell)).map(|it| it.1 as f32 * CELL / COSTS[0] as f32);
        ours.0.distance(middle(cell)).unwrap() == cost
    });
    race(&mut ours, &mut [&mut peer], agree)
}
