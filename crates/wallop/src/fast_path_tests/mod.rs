//! Tests that the fast paths are taken, and that they give the bits of the general paths.
//!
//! A sweep of no size is a ray that never takes the ray's fast path.

mod along_face;
mod cliffs;
mod few_units;
mod grid_cast;
mod neighbours;
mod rigid_island;
mod search_order;

use fastrand::Rng;

use crate::fast_paths::FastPath;
use crate::geometry::{Shape, View};
use crate::groups::Groups;
use crate::height::Span;
use crate::math::{Anchor, Bounds, Units};
use crate::mover::ActorSettings;
use crate::step::Contacts;
use crate::store::{Body, Cell, Filter, Part, TileLayer};
use crate::world::World;

/// Cells lie either side of a border between chunks.
const CELLS: std::ops::Range<i32> = -8..8;

struct Maze {
    world: World,
    cell: Units,
    random: Rng,
    /// Places and moves are multiples of this, so that ties are common.
    grain: i64,
}

impl Maze {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let cell = [Units::new(4096, 4096), Units::new(2048, 3072), Units::new(1001, 777)]
            [random.usize(..3)];
        let (mut world, low) = (World::new(), Span::new(0.0, 8.0).unwrap());
        for _ in 0..random.u32(1..=2) {
            let mut layer = TileLayer::new(Units::new(random.i64(-1..=1), 0) * 1024, cell).unwrap();
            let parts = [
                Part::solid(),
                Part::solid().tag(1),
                Part::solid().height(low),
                Part::trigger(),
                Part::plank(),
                Part::solid().slope(0.0, 3.0),
            ];
            let tiles = parts.map(|part| layer.define([part]).unwrap());
            let (sparseness, kinds) = (random.u32(3..12), random.usize(2..=6));
            for cell in CELLS.flat_map(|row| CELLS.map(move |column| Cell::new(column, row))) {
                if random.u32(..sparseness) == 0 || (cell.row == 2 && random.u32(..8) > 0) {
                    let kinds = if random.u32(..6) == 0 { kinds } else { 2 };
                    // One of the four chunks has a single kind of block.
                    let kind = Some(random.usize(..kinds));
                    let kind =
                        kind.filter(|&it| it > 0 || cell.column.max(cell.row) >= 0).unwrap_or(1);
                    layer.set(cell, Some(tiles[kind])).unwrap();
                }
            }
            world.add_layer(layer);
        }
        world.add(Body::solid([3.0, -20.0, 9.0, 5.0])).unwrap();
        world.add(Body::solid([-20.0, 3.0, 9.0, 5.0]).height(low)).unwrap();
        Self { world, cell, grain: [1, 256, 1024][random.usize(..3)], random }
    }

    /// On the ground, or just clear of what is low.
    fn height(&mut self) -> Span {
        Span::new(if self.random.bool() { 0.0 } else { 8.0 }, 20.0).unwrap()
    }

    fn vector(&mut self, cells: i64) -> Units {
        let mut along =
            |cell: i64| self.random.i64(-cells * cell..=cells * cell) / self.grain * self.grain;
        Units::new(along(self.cell.x), along(self.cell.y))
    }
}

/// What `call` returns when the general mover makes all of its moves.
fn with_general_mover<T>(call: impl FnOnce() -> T) -> T {
    FastPath::Boxes.without(|| FastPath::OneFloor.without(call))
}

impl Maze {
    /// Boxes of every size down to none, as bodies and as parts of tiles. Many are flush, or a step apart.
    fn add_boxes(&mut self) {
        let layer = self.world.layers().next().unwrap();
        for _ in 0..40 {
            let (at, Units { x, y }) = (self.vector(7), self.vector(2));
            let step = Units::new(0, [0, 0, 256, -256, 257][self.random.usize(..5)]);
            let bounds = Bounds::sized(at + step, Units::new(x.abs(), y.abs() / 2));
            let (Ok(shape), kind) = (Shape::rect(bounds), self.random.usize(..8)) else { continue };
            if kind < 5 {
                let body = [Body::solid, Body::solid, Body::plank][kind % 3](shape);
                self.world.add(body.key(self.random.i64(0..3))).unwrap();
            } else {
                let inset = Bounds { min: Units::new(0, self.grain / 4), max: self.cell };
                let part = [Part::solid, Part::solid, Part::plank][kind % 3]().shape(inset);
                let tile = self.world.define_tile(layer, [part]).unwrap();
                let (column, row) = (self.random.i32(CELLS), self.random.i32(CELLS));
                for column in column..column + 4 {
                    self.world.set_tile(layer, Cell::new(column, row), Some(tile)).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_move_among_whole_tiles_is_the_general_move() {
    let [blocked, with_events, with_new_floors, landings, bumps] = count_fast_moves(1, |_| {});
    assert!(blocked > 10_000 && with_events > 500, "{blocked} blocked, {with_events} with events");
    assert!(with_new_floors > 200, "{with_new_floors}");
    assert!(landings > 200 && bumps > 200, "{landings} landings, {bumps} bumps");
}

#[test]
fn a_move_among_other_boxes_is_the_general_move() {
    let [blocked, others @ ..] = count_fast_moves(3, Maze::add_boxes);
    assert!(blocked > 5_000 && others.iter().all(|&it| it > 40), "{blocked}, {others:?}");
}

/// Holds each move to the general one, in mazes whose seeds are this far `apart`. It counts the fast moves that
/// were blocked, had events, listed a floor on the way, listed a landing and listed a wall.
fn count_fast_moves(apart: usize, furnish: fn(&mut Maze)) -> [usize; 5] {
    let [mut contacts, mut listed] = [Contacts::new(), Contacts::new()];
    let (mut blocked, mut with_events, mut with_new_floors) = (0, 0, 0);
    let (mut landings, mut bumps) = (0, 0);
    for seed in (0..1200).step_by(apart) {
        let mut maze = Maze::new(seed);
        furnish(&mut maze);
        let [view, step, nudge, ease] = [4, 8, 4, 4].map(|odds| maze.random.u32(..odds) == 0);
        let settings = ActorSettings::default().view(if view { View::Top } else { View::Side });
        let settings = settings
            .step(1.0 + 15.0 * f32::from(step))
            .nudge(4.0 * f32::from(nudge))
            .ease(4.0 * f32::from(ease));
        let size = maze.vector(2);
        let size = Units::new(size.x.abs(), size.y.abs()) + Units::new(1, 1) * maze.grain;
        let body = match seed {
            ..900 => Body::actor(Bounds::new(Anchor::Corner, Units::ZERO, size).unwrap())
                .settings(settings),
            _ => Body::round_actor(Units::ZERO, size.to_pixels().x / 2.0)
                .settings(settings.view(View::Top)),
        };
        let hero = maze.world.add(body).unwrap();
        if seed % 2 == 0 {
            let height = maze.height();
            maze.world.set_height(hero, height).unwrap();
        }
        for turn in 0..200 {
            let (place, mut by) = (maze.vector(7), maze.vector(1));
            by.y = if turn % 3 == 0 { by.y.abs() / 8 } else { by.y };
            if turn % 20 == 0 {
                maze.world.teleport(hero, Anchor::Corner, place).unwrap();
            }
            while maze.world.next_event().is_some() {}
            let mut twin = maze.world.clone();
            let general =
                with_general_mover(|| twin.move_with_contacts(hero, by, &mut contacts)).unwrap();
            let mut lister = maze.world.clone();
            let (moved, is_taken) =
                FastPath::Boxes.watch(|| lister.move_with_contacts(hero, by, &mut listed));
            assert_eq!((moved, &*listed), (Ok(general), &*contacts), "seed {seed}, turn {turn}");
            assert_eq!(lister.mismatch(&twin), None, "seed {seed}, turn {turn}, by {by:?}");
            with_new_floors +=
                usize::from(is_taken && listed.iter().any(|it| it.bounds != listed[0].bounds));
            let start = maze.world.bounds(hero).unwrap();
            landings +=
                usize::from(is_taken && !listed.is_empty() && general.bounds.min.y > start.min.y);
            bumps += usize::from(is_taken && listed.iter().any(|it| it.normal.y == 0.0));

            let (moved, is_taken) = FastPath::Boxes.watch(|| maze.world.move_by(hero, by));
            assert_eq!(moved, Ok(general), "seed {seed}, turn {turn}, by {by:?}");
            assert_eq!(maze.world.mismatch(&twin), None, "seed {seed}, turn {turn}, by {by:?}");
            blocked += usize::from(is_taken && !general.blocked.is_empty());
            with_events += usize::from(is_taken && twin.next_event().is_some());
        }
    }
    [blocked, with_events, with_new_floors, landings, bumps]
}

#[test]
fn a_walk_on_one_floor_is_the_general_move() {
    let (mut contacts, mut on_slopes) = (Contacts::new(), 0);
    for seed in 0..600 {
        let mut maze = Maze::new(seed);
        let points = [(); 3].map(|()| maze.vector(6));
        let shape = if seed % 2 == 0 { Shape::chain(points) } else { Shape::polygon(points) };
        let Ok(shape) = shape else { continue };
        let mut world = World::new();
        let hero =
            world
                .add(Body::actor([0.0, 0.0, 3.0, 4.0]).at(
                    Anchor::Feet,
                    shape.bounds().units(Anchor::Center) - Units::new(0, 1 << 16),
                ))
                .unwrap();
        world.add(if seed % 3 == 0 { Body::plank(shape) } else { Body::solid(shape) }).unwrap();
        world.move_by(hero, [0.0, 600.0]).unwrap();
        for turn in 0..60 {
            let by = Units::new(maze.vector(1).x / 4 * (turn % 5).min(1), turn % 2 * 100);
            let general =
                with_general_mover(|| world.preview_move(hero, by, &mut contacts)).unwrap();
            let (moved, is_taken) = FastPath::OneFloor.watch(|| world.move_by(hero, by));
            assert_eq!(moved, Ok(general), "seed {seed}, turn {turn}, by {by:?}");
            on_slopes +=
                usize::from(is_taken && general.floor.is_some_and(|floor| floor.normal.x != 0.0));
        }
    }
    assert!(on_slopes > 5_000, "{on_slopes}");
}

#[test]
fn a_move_that_passes_close_by_slants_and_curves_is_the_general_move() {
    let [mut contacts, mut listed] = [Contacts::new(), Contacts::new()];
    let mut within_bounds = 0;
    for seed in 0..600 {
        let (mut maze, mut world) = (Maze::new(seed), World::new());
        let points = [(); 3].map(|()| maze.vector(3));
        let shape = match seed % 4 {
            0 => Shape::chain(points),
            1 => Shape::polygon(points),
            2 => Shape::circle(points[0], 9.0),
            _ => Shape::capsule(points[0], points[1], 3.0),
        };
        let Ok(shape) = shape else { continue };
        let (room, view) = (shape.bounds(), if seed % 3 == 0 { View::Top } else { View::Side });
        world.add(if seed % 5 == 0 { Body::plank(shape) } else { Body::solid(shape) }).unwrap();
        let body = match seed % 7 {
            0 => Body::round_actor(Units::ZERO, 2.0),
            _ => Body::actor([0.0, 0.0, 3.0, 4.0]),
        };
        let hero = world.add(body.settings(ActorSettings::default().view(view))).unwrap();
        for turn in 0..100 {
            // It comes up against the shape, and then stirs by a few units.
            if turn % 20 == 0 {
                let place = maze.vector(4);
                world.teleport(hero, Anchor::Center, place).unwrap();
                world.move_by(hero, room.units(Anchor::Center) - place).unwrap();
            }
            let by = Units::new(maze.random.i64(-6..=6), maze.random.i64(-6..=6));
            let general = with_general_mover(|| world.preview_move(hero, by, &mut contacts));
            let (moved, is_taken) =
                FastPath::OneFloor.watch(|| world.preview_move(hero, by, &mut listed));
            assert_eq!((moved, &*listed), (general, &*contacts), "seed {seed}, turn {turn}");
            assert_eq!(world.move_by(hero, by), general, "seed {seed}, turn {turn}");
            within_bounds += usize::from(is_taken && general.unwrap().bounds.overlaps(&room));
        }
    }
    assert!(within_bounds > 5_000, "{within_bounds}");
}

#[test]
fn a_ray_among_blocks_is_the_general_ray() {
    let mut hits = 0;
    for seed in 0..300 {
        let mut maze = Maze::new(seed);
        for turn in 0..200 {
            let (from, mut by) = (maze.vector(9), maze.vector(9));
            by.y *= i64::from(turn % 8 > 0);
            let point = Bounds::new(Anchor::Corner, from, Units::ZERO).unwrap();
            let solids = Filter::new(Groups::SOLID);
            let filter = if turn % 2 == 0 { solids } else { solids.height(maze.height()) };
            let general =
                FastPath::GridCast.without(|| maze.world.sweep(point, by, filter)).unwrap();
            let (hit, is_taken) =
                FastPath::GridRay.watch(|| maze.world.ray(from, from + by, filter));
            assert_eq!(hit, Ok(general), "seed {seed}, from {from:?}, by {by:?}");
            hits += usize::from(is_taken && general.is_some_and(|hit| !hit.inside));
        }
    }
    assert!(hits > 15_000, "{hits}");
}

/// From 16,384 px on, a game's floats are too coarse for the closed form of the back-off.
#[test]
fn a_ray_in_pixels_is_the_general_ray_however_far_out() {
    let (mut hits, mut all) = (0, Vec::new());
    for seed in 0..240 {
        let mut maze = Maze::new(seed);
        let far =
            Units::new([0, 20_000, 40_000, 70_000, -300_000, 2_000_000][seed as usize % 6] << 8, 0);
        let mut world = World::new();
        for layer in maze.world.layers() {
            let mut layer = maze.world.layer(layer).unwrap().clone();
            layer.move_by(far);
            world.add_layer(layer);
        }
        for off_lattice in [1.0, 1.001].repeat(100) {
            let [from, to] =
                [(); 2].map(|()| far.to_pixels() + maze.vector(9).to_pixels() * off_lattice);
            let (hit, is_taken) = FastPath::GridRay.watch(|| world.ray(from, to, Groups::SOLID));
            world.ray_all(from, to, Groups::SOLID, &mut all).unwrap();
            assert_eq!(hit, Ok(all.first().copied()), "seed {seed}, from {from:?} to {to:?}");
            hits += usize::from(is_taken && !all.is_empty());
        }
    }
    assert!(hits > 15_000, "{hits}");
}

/// Far layers put the grid of layers to use, and a far tile that overhangs widens every search.
#[test]
fn what_lies_far_off_changes_no_result() {
    let mut hits = 0;
    for seed in 0..200 {
        let mut maze = Maze::new(seed);
        let (cell, near) = (maze.cell, maze.world.layers().next().unwrap());
        let wide = Bounds::new(Anchor::Corner, -cell, cell * 2 + Units::splat(300)).unwrap();
        let wide = maze.world.define_tile(near, [Part::solid().shape(wide)]).unwrap();
        let place = Cell::new(maze.random.i32(CELLS), maze.random.i32(CELLS));
        maze.world.set_tile(near, place, Some(wide)).unwrap();
        let hero = maze.world.add(Body::actor([0.0, 0.0, 3.0, 4.0])).unwrap();
        let mut other = maze.world.clone();
        for far in [-900, 900] {
            other.set_tile(near, Cell::new(far, far), Some(wide)).unwrap();
        }
        for room in 1..=2 * (seed % 6) as i64 {
            let mut layer = TileLayer::new(Units::splat(room << 20), cell).unwrap();
            let tile = layer.define([Part::solid(), Part::trigger()]).unwrap();
            layer.set(Cell::new(0, 0), Some(tile)).unwrap();
            other.add_layer(layer);
        }
        for _ in 0..100 {
            let (at, by) = (maze.vector(9), maze.vector(3));
            let [ours, theirs] = [&mut maze.world, &mut other].map(|world| {
                world.teleport(hero, Anchor::Corner, at).unwrap();
                let ray = world.ray(at, at + by, Groups::SOLID).unwrap();
                let sweep =
                    world.sweep(Shape::circle(at, 2.0).unwrap(), by, Groups::SOLID).unwrap();
                let moved = world.move_by(hero, by).unwrap();
                (ray, sweep, moved, Vec::from_iter(core::iter::from_fn(|| world.next_event())))
            });
            assert_eq!(ours, theirs, "seed {seed}, from {at:?} by {by:?}");
            hits += usize::from(ours.0.is_some());
        }
        other.assert_valid();
    }
    assert!(hits > 5000, "{hits}");
}
