//! The shortcuts must give the bits of the general paths.
//!
//! A preview never takes the mover's shortcuts, and a sweep of no size is a ray that never takes the
//! ray's.

use fastrand::Rng;
use wallop::{
    ActorSettings, Anchor, Body, Bounds, Cell, Contacts, Filter, Groups, Part, Shape, Span,
    TileLayer, Units, View, World,
};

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
                    layer.set(cell, Some(tiles[random.usize(..kinds)])).unwrap();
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

#[test]
fn a_move_among_blocks_is_the_general_move() {
    let (mut contacts, mut blocked) = (Contacts::new(), 0);
    for seed in 0..600 {
        let mut maze = Maze::new(seed);
        let [view, step, nudge, ease] = [4, 8, 4, 4].map(|odds| maze.random.u32(..odds) == 0);
        let settings = ActorSettings::default().view(if view { View::Top } else { View::Side });
        let settings = settings
            .step(1.0 + 15.0 * f32::from(step))
            .nudge(4.0 * f32::from(nudge))
            .ease(4.0 * f32::from(ease));
        let size = maze.vector(2);
        let size = Units::new(size.x.abs(), size.y.abs()) + Units::new(1, 1) * maze.grain;
        let hero = maze
            .world
            .add(
                Body::actor(Bounds::new(Anchor::Corner, Units::ZERO, size).unwrap())
                    .settings(settings),
            )
            .unwrap();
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
            let general = maze.world.preview_move(hero, by, &mut contacts).unwrap();
            assert_eq!(
                maze.world.move_by(hero, by),
                Ok(general),
                "seed {seed}, turn {turn}, by {by:?}"
            );
            blocked += usize::from(!general.blocked.is_empty());
        }
    }
    assert!(blocked > 20_000, "{blocked}");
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
            let general = world.preview_move(hero, by, &mut contacts).unwrap();
            assert_eq!(world.move_by(hero, by), Ok(general), "seed {seed}, turn {turn}, by {by:?}");
            on_slopes += usize::from(general.floor.is_some_and(|floor| floor.normal.x != 0.0));
        }
    }
    assert!(on_slopes > 5_000, "{on_slopes}");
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
            let general = maze.world.sweep(point, by, filter).unwrap();
            assert_eq!(
                maze.world.ray(from, from + by, filter),
                Ok(general),
                "seed {seed}, from {from:?}, by {by:?}"
            );
            hits += usize::from(general.is_some_and(|hit| !hit.inside));
        }
    }
    assert!(hits > 15_000, "{hits}");
}
