//! Rapier's controller at its best: in metres (one to a tile), with no gravity while grounded, and
//! with the runners kept out of the collider set.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

use super::{Flags, Mover, SIZE};
use crate::map::{Block, Map, TILE};

#[derive(Clone, Copy)]
pub(super) enum Terrain {
    MergedBoxes,
    /// One segment for each straight stretch of the surface.
    Outline,
}

pub(super) struct Rapier {
    terrain: Terrain,
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: Cuboid,
    runners: Vec<Runner>,
}

struct Runner {
    center: Vector,
    grounded: bool,
}

impl Rapier {
    pub(super) fn new(map: &Map, places: &[[f32; 2]], terrain: Terrain) -> Self {
        let mut world = PhysicsWorld::new();
        let colliders = match terrain {
            Terrain::MergedBoxes => boxes(map),
            Terrain::Outline => outline(map),
        };
        for collider in colliders {
            world.insert_collider(collider, None);
        }
        world.step();
        let half = Vector::from(SIZE) / TILE / 2.0;
        // A little way into the cell, since the controller needs a gap.
        let runner = |&place: &[f32; 2]| Runner {
            center: (Vector::from(place) + 2.0) / TILE + half,
            grounded: false,
        };
        let limit = 46_f32.to_radians();
        Self {
            terrain,
            world,
            controller: KinematicCharacterController {
                up: -Vector::Y,
                max_slope_climb_angle: limit,
                min_slope_slide_angle: limit,
                ..Default::default()
            },
            shape: Cuboid::new(half),
            runners: places.iter().map(runner).collect(),
        }
    }
}

/// The corners of a block, clockwise from the top left.
fn corners(column: usize, row: usize, block: Block) -> [Vector; 4] {
    let (left, right) = match block {
        Block::Slope(left, right) => (f32::from(left) / TILE, f32::from(right) / TILE),
        _ => (1.0, 1.0),
    };
    let (x, bottom) = (column as f32, row as f32 + 1.0);
    [(x, bottom - left), (x + 1.0, bottom - right), (x + 1.0, bottom), (x, bottom)]
        .map(Vector::from)
}

fn boxes(map: &Map) -> Vec<ColliderBuilder> {
    let boxes = map.merged_boxes().into_iter().map(|[x, y, w, h]| {
        ColliderBuilder::cuboid(w / 2.0, h / 2.0).translation(Vector::new(x + w / 2.0, y + h / 2.0))
    });
    let slopes = map.cells().filter(|cell| matches!(cell.2, Block::Slope(..)));
    boxes
        .chain(slopes.map(|(column, row, block)| {
            ColliderBuilder::convex_hull(&corners(column, row, block)).unwrap()
        }))
        .collect()
}

fn outline(map: &Map) -> Vec<ColliderBuilder> {
    let mut edges = Vec::new();
    for (column, row, block) in map.cells().filter(|cell| cell.2 != Block::Empty) {
        let corners = corners(column, row, block);
        for (side, (right, down)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
            let beyond =
                map.block(column.wrapping_add_signed(right), row.wrapping_add_signed(down));
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            if from != to && (beyond == Block::Empty || (side == 0 && block != Block::Whole)) {
                edges.push(if (from.x, from.y) < (to.x, to.y) { [from, to] } else { [to, from] });
            }
        }
    }
    // Sorted by line and then along it, so that pieces of one stretch are neighbours.
    let key = |[from, to]: &[Vector; 2]| {
        [to.x - from.x, to.y - from.y, from.perp_dot(*to - *from), from.x, from.y]
    };
    edges.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
    edges.dedup_by(|next, stretch| {
        let carries_on =
            stretch[1] == next[0] && (stretch[1] - stretch[0]).perp_dot(next[1] - next[0]) == 0.0;
        if carries_on {
            stretch[1] = next[1];
        }
        carries_on
    });
    edges.into_iter().map(|[from, to]| ColliderBuilder::segment(from, to)).collect()
}

impl Mover for Rapier {
    fn name(&self) -> &'static str {
        match self.terrain {
            Terrain::MergedBoxes => "rapier (merged boxes)",
            Terrain::Outline => "rapier (outline)",
        }
    }

    fn advance(&mut self, index: usize, [x, y]: [f32; 2]) -> Flags {
        let runner = &mut self.runners[index];
        let by = Vector::new(x, if runner.grounded && y > 0.0 { 0.0 } else { y }) / TILE;
        let mut flags = Flags::default();
        let (queries, pose) = (self.world.query_pipeline(), Pose::from_translation(runner.center));
        let moved =
            self.controller.move_shape(1.0 / 60.0, &queries, &self.shape, &pose, by, |met| {
                flags.wall |= met.hit.normal1.x * x.signum() < -0.9;
                flags.ceiling |= met.hit.normal1.y > 0.9;
            });
        *runner = Runner {
            center: runner.center + moved.translation,
            grounded: moved.grounded && y > 0.0,
        };
        Flags { floor: runner.grounded, ..flags }
    }
}
