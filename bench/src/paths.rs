//! The shortest way from above, for a box of exactly one cell.

use std::collections::HashMap;
use std::time::Instant;

use polyanya::{Mesh, Triangulation};
use wallop::{ActorSettings, Anchor, Body, Groups, View};
use wallop_nav::{Footprint, Roadmap};

use crate::grid_map::{CELL, GridMap, Scenario, middle};
use crate::race::{Contender, Outcome, race};

/// About this many scenarios of a map are timed, spread evenly over their lengths. All are checked.
const TIMED: usize = 30;

/// By how much the peer's obstacles are grown less, so that a door of one cell stays open.
const SLACK: f32 = 1.0 / 16.0;

struct Finder<'a, F> {
    name: &'static str,
    scenarios: &'a [Scenario],
    /// The length of the way, in pixels.
    find: F,
    lengths: Vec<f32>,
    built: String,
}

impl<F: FnMut([[f32; 2]; 2]) -> Option<f32>> Contender for Finder<'_, F> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn round(&mut self) -> usize {
        self.lengths =
            self.scenarios.iter().filter_map(|it| (self.find)(it.ends.map(middle))).collect();
        self.scenarios.len()
    }

    fn remark(&self) -> String {
        let (count, sum) = (self.lengths.len(), self.lengths.iter().sum::<f32>());
        format!("{count} paths of {sum:.0} px, built in {}", self.built)
    }
}

/// What `build` makes, and the time and memory that it took.
fn built<T>(build: impl FnOnce() -> T) -> (T, String) {
    let resident = || memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
    let (start, before) = (Instant::now(), resident());
    let made = build();
    let megabytes = resident().saturating_sub(before) >> 20;
    (made, format!("{} ms and {megabytes} MB more", start.elapsed().as_millis()))
}

/// Whether every way is as short as it should be, and is walked to its end with nothing in the way.
fn are_all_walked(map: &GridMap, roadmap: &mut Roadmap) -> bool {
    let (mut world, from_above) = (map.to_world(), ActorSettings::default().view(View::Top));
    let walker = world.add(Body::actor([0.0, 0.0, CELL, CELL]).settings(from_above)).unwrap();
    map.scenarios.iter().all(|&Scenario { ends, length }| {
        let [from, to] = ends.map(middle);
        let Some(mut path) = roadmap.path(from, to).unwrap() else { return false };
        world.teleport(walker, Anchor::Center, from).unwrap();
        // The listed lengths have six digits.
        (0.92 * length..=length * 1.00001).contains(&(path.length() / CELL))
            && std::iter::from_fn(|| path.advance(3.7))
                .all(|step| world.move_by(walker, step).unwrap().blocked.is_empty())
            && world.bounds(walker).unwrap().center() == to.into()
    })
}

/// The outlines of where the box's centre can be, as loops of lines that never cross.
///
/// Each axis is cut just before and just after the middle of each cell. Every piece of that finer
/// grid is then wholly free or wholly blocked.
fn outlines(map: &GridMap) -> Vec<Vec<[f32; 2]>> {
    let cut =
        |it: i32| (it.div_euclid(2) as f32 + 0.5) * CELL + if it % 2 == 0 { -SLACK } else { SLACK };
    let cells = |it: i32| [it.div_euclid(2), (it + 1).div_euclid(2)];
    let is_free = |x, y| cells(x).iter().all(|&x| cells(y).iter().all(|&y| map.is_open([x, y])));
    let mut ways: HashMap<[i32; 2], Vec<[i32; 2]>> = HashMap::new();
    let pieces = || (0..2 * map.side).flat_map(|y| (0..2 * map.side).map(move |x| (x, y)));
    for (x, y) in pieces().filter(|&(x, y)| is_free(x, y)) {
        let sides = [
            ([x, y], [1, 0]),
            ([x + 1, y], [0, 1]),
            ([x + 1, y + 1], [-1, 0]),
            ([x, y + 1], [0, -1]),
        ];
        for (from, [dx, dy]) in sides.into_iter().filter(|&(_, [dx, dy])| !is_free(x + dy, y - dx))
        {
            ways.entry(from).or_default().push([dx, dy]);
        }
    }
    let mut loops = Vec::new();
    for (x, y) in pieces() {
        let (mut at, mut last, mut turns) = ([x, y], [0, 0], Vec::new());
        while let Some(way) = ways.get_mut(&at).and_then(Vec::pop) {
            turns.extend((way != last).then(|| at.map(cut)));
            (at, last) = ([at[0] + way[0], at[1] + way[1]], way);
        }
        loops.extend((!turns.is_empty()).then_some(turns));
    }
    loops
}

/// The largest region that is in one piece, merged into few polygons and baked.
fn navigation_mesh(loops: &[Vec<[f32; 2]>]) -> Mesh {
    let area = |points: &[[f32; 2]]| {
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        edges
            .map(|(a, b)| f64::from(a[0]) * f64::from(b[1]) - f64::from(a[1]) * f64::from(b[0]))
            .sum::<f64>()
    };
    let outer = loops.iter().max_by(|a, b| area(a).total_cmp(&area(b))).unwrap();
    let mut triangulation =
        Triangulation::from_outer_edges(&Vec::from_iter(outer.iter().map(|&it| it.into())));
    for hole in loops.iter().filter(|it| area(it) < 0.0) {
        triangulation.add_obstacle(hole.iter().map(|&it| it.into()));
    }
    let mut mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn race_on(map: &GridMap) -> Outcome {
    let (world, loops) = (map.to_world(), outlines(map));
    let (mut roadmap, ours_built) = built(|| {
        let mut roadmap =
            Roadmap::new(&world, Footprint::Box([CELL, CELL].into()), Groups::SOLID).unwrap();
        roadmap.prepare();
        roadmap
    });
    let (mesh, peer_built) = built(|| navigation_mesh(&loops));
    let agree = are_all_walked(map, &mut roadmap);

    let timed = map.scenarios.iter().copied().step_by(map.scenarios.len().div_ceil(TIMED));
    let scenarios = &timed.collect::<Vec<_>>();
    let find = |[from, to]: [[f32; 2]; 2]| Some(roadmap.path(from, to).unwrap()?.length());
    let mut ours =
        Finder { name: "wallop", scenarios, find, lengths: Vec::new(), built: ours_built };
    let find = |ends: [[f32; 2]; 2]| {
        let [from, to] = ends.map(|it| polyanya::Coords::on_mesh(it.into()));
        Some(mesh.path(from, to)?.length)
    };
    let mut peer =
        Finder { name: "polyanya", scenarios, find, lengths: Vec::new(), built: peer_built };
    let outcome = race(&mut ours, &mut [&mut peer], agree);
    // The mean has no room for what each side took to build.
    eprint!("{}", outcome.table(&map.name));
    outcome
}

pub(crate) fn run(scale: usize) -> Outcome {
    let mut maps = if scale == 1 { GridMap::corpus() } else { Vec::new() };
    if maps.is_empty() {
        maps.push(GridMap::rooms((32.0 * (scale as f32).sqrt()) as i32 * 16).with_scenarios());
    }
    Outcome::geometric_mean(
        "polyanya",
        maps.iter().map(|it| (it.name.clone(), race_on(it))).collect(),
    )
}
