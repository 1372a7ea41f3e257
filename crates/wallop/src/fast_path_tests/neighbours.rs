//! A neighbour list must notice every change to the scenery round it, and yet last for many moves.

use super::{Maze, with_general_mover};
use crate::fast_paths::{FastPath, steps_of};
use crate::geometry::{Shape, View};
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Units};
use crate::mover::ActorSettings;
use crate::step::{Event, Shift};
use crate::store::{Body, Cell, Part, TileLayer};
use crate::world::World;

/// Past every region that a list in a maze depends on.
const FAR: Units = Units::splat(3 << 17);

impl Maze {
    /// Most are small, and some are larger than a cell of the body grid.
    fn shape(&mut self) -> Shape {
        let (at, cells) = (self.vector(20), if self.random.u32(..5) == 0 { 14 } else { 1 });
        let points = [(); 4].map(|()| at + self.vector(cells));
        let shape = match self.random.u32(..4) {
            0 => Shape::chain(points),
            1 => Shape::polygon(points),
            2 => Shape::circle(at, 5.0),
            _ => Shape::rect(Bounds::spanning(points[0], points[1])),
        };
        shape.or_else(|_| Shape::circle(at, 2.0)).unwrap()
    }

    fn add_body(&mut self) -> BodyId {
        let body = [Body::solid, Body::plank, Body::trigger, Body::trigger][self.random.usize(..4)];
        let shape = self.shape();
        self.world.add(body(shape)).unwrap()
    }

    fn add_room(&mut self) {
        let mut layer = TileLayer::new(self.vector(20), self.cell).unwrap();
        let tile = layer.define([if self.random.bool() { Part::solid() } else { Part::trigger() }]);
        layer.set_row(Cell::new(0, 0), &[tile.ok(); 2]).unwrap();
        self.world.add_layer(layer);
    }

    fn change_scenery(&mut self, hero: BodyId) {
        let bodies = Vec::from_iter(self.world.bodies().filter(|&it| it != hero));
        let layers = Vec::from_iter(self.world.layers());
        let body = bodies[self.random.usize(..bodies.len())];
        let layer = layers[self.random.usize(..layers.len())];
        let (place, by, is_on) = (self.vector(20), self.vector(2), self.random.u32(..4) > 0);
        match self.random.u32(..13) {
            0 => _ = self.add_body(),
            1 if bodies.len() > 9 => self.world.remove(body).unwrap(),
            2 => self.world.teleport(body, Anchor::Center, place).unwrap(),
            3 => self.world.set_enabled(body, is_on).unwrap(),
            4 => {
                let shape = self.shape();
                self.world.set_shape(body, shape).unwrap();
            }
            5 => self
                .world
                .set_groups(body, if is_on { Groups::SOLID } else { Groups::LADDER })
                .unwrap(),
            6 if layers.len() < 9 => self.add_room(),
            7 => self.world.shift([Shift::layer(layer, by)]).unwrap(),
            8 => self.world.set_layer_enabled(layer, is_on).unwrap(),
            9 => {
                let tile = self.world.define_tile(layer, [Part::solid()]).unwrap();
                let cell = self.world.layer(layer).unwrap().cell_at(place).unwrap();
                self.world.set_tile(layer, cell, Some(tile)).unwrap();
            }
            10 if layers.len() > 2 => self.world.remove_layer(layer).unwrap(),
            11 if bodies.len() > 9 => {
                if is_on {
                    self.world.teleport(body, Anchor::Center, FAR).unwrap();
                } else {
                    self.world.set_shape(body, Bounds::point(FAR)).unwrap();
                }
                self.world.remove(body).unwrap();
            }
            _ => self.world.shift([(body, by)]).unwrap(),
        }
    }
}

fn events(world: &mut World) -> Vec<Event> {
    core::iter::from_fn(|| world.next_event()).collect()
}

/// A clone has no lists. Debug builds also check each answer of a list against the grids.
#[test]
fn a_move_amid_changing_scenery_is_that_of_a_fresh_world() {
    let (mut crossings, mut within_solids_bounds) = (0, 0);
    for seed in 0..250 {
        let mut maze = Maze::new(seed);
        let lifts = Vec::from_iter((0..30).map(|_| maze.add_body()).step_by(6));
        let view = if seed % 2 == 0 { View::Top } else { View::Side };
        let body = Body::actor([0.0, 0.0, 6.0, 9.0]).settings(ActorSettings::default().view(view));
        let hero = maze.world.add(body).unwrap();
        let (mut saved, mut by) = (maze.world.clone(), Units::ZERO);
        for turn in 0..300 {
            match turn % 100 {
                // So many slots that changes are counted in more pages.
                70 if seed % 50 == 0 && turn < 100 => {
                    let add = |_| maze.world.add(Body::trigger(Bounds::point(FAR))).unwrap();
                    Vec::from_iter((0..4100).map(add))
                        .into_iter()
                        .for_each(|it| maze.world.remove(it).unwrap());
                }
                30 => saved.clone_from(&maze.world),
                55 => maze.world.clone_from(&saved),
                _ if turn % 25 == 0 => {
                    let place = maze.vector(15);
                    maze.world.teleport(hero, Anchor::Center, place).unwrap();
                }
                _ if turn % 4 == 0 => maze.change_scenery(hero),
                _ => {}
            }
            if turn % 7 == 0 {
                by = Units::new(maze.random.i64(-700..700), maze.random.i64(-700..700));
            }
            let way = Units::new(300, 200) * (turn / 60 % 2 * 2 - 1);
            let lifts = Vec::from_iter(lifts.iter().filter(|&&it| maze.world.contains(it)));
            maze.world.shift(lifts.into_iter().map(|&it| (it, way))).unwrap();
            events(&mut maze.world);

            let mut fresh = maze.world.clone();
            let wanted = with_general_mover(|| fresh.move_by(hero, by)).unwrap();
            let (moved, is_fast) = FastPath::Boxes.watch(|| maze.world.move_by(hero, by));
            let found = events(&mut maze.world);
            assert_eq!(
                (moved, &found),
                (Ok(wanted), &events(&mut fresh)),
                "seed {seed}, turn {turn}"
            );

            let is_round_it = |&it: &BodyId| fresh.bounds(it).unwrap().encloses(&wanted.bounds);
            let mut round_it = fresh.bodies().filter(is_round_it);
            let is_solid = |it| fresh.collider(it).unwrap().groups == Groups::SOLID;
            within_solids_bounds += usize::from(is_fast && round_it.any(is_solid));
            crossings += found.len();
        }
    }
    assert!(crossings > 500 && within_solids_bounds > 500, "{crossings}, {within_solids_bounds}");
}

#[test]
fn a_list_lasts_for_many_moves_beside_a_moving_platform() {
    let mut world = World::new();
    let lift = world.add(Body::solid([0.0, -60.0, 48.0, 8.0])).unwrap();
    let hero = world.add(Body::actor([0.0, 0.0, 12.0, 16.0])).unwrap();
    let tick = |_| {
        world.shift([(lift, [2.0, 0.0])]).unwrap();
        steps_of(|| world.move_by(hero, [2.0, 0.0]))
    };
    let lists_made: u64 = (0..200).map(tick).sum();
    assert!((5..=20).contains(&lists_made), "{lists_made}");
}

#[test]
fn a_polygon_that_creeps_up_on_an_actor_blocks_it() {
    let mut world = World::new();
    let corners = [[1.0, 1.0], [200.0, 1.0], [200.0, 9.0], [9.0, 9.0], [9.0, 200.0], [1.0, 200.0]];
    let bracket = world.add(Body::solid(Shape::polygon(corners).unwrap())).unwrap();
    let hero = world.add(Body::actor([50.0, 100.0, 12.0, 16.0])).unwrap();
    for left in 10..=50 {
        world.shift([(bracket, [1.0, 0.0])]).unwrap();
        let moved = world.move_by(hero, [0.0, if left % 2 == 0 { 1.0 } else { -1.0 }]).unwrap();
        assert_eq!(moved.touching.wall(), left == 50);
    }
}
