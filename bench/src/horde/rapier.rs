//! Rapier's rigid bodies, in metres, with no friction or turning. Each is given its velocity each tick.

use rapier2d::prelude::*;

use super::{Field, RADIUS, Solver, toward};
use crate::map::TILE;

pub(super) struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn metres(pixels: wallop::Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / TILE
}

impl Rapier {
    pub(super) fn new(field: &Field, places: &[wallop::Vec2]) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let boxes = field.map.merged_boxes().into_iter().map(|[x, y, w, h]| {
            let center = Vector::new(x + w / 2.0, y + h / 2.0);
            ColliderBuilder::cuboid(w / 2.0, h / 2.0).translation(center)
        });
        let pillars = field.pillars.iter().map(|&(center, radius)| {
            ColliderBuilder::ball(radius / TILE).translation(metres(center))
        });
        for collider in boxes.chain(pillars) {
            world.insert_collider(collider.friction(0.0), None);
        }
        let add = |&at: &wallop::Vec2| {
            let body = RigidBodyBuilder::dynamic().translation(metres(at)).lock_rotations();
            world.insert(body, ColliderBuilder::ball(RADIUS / TILE).friction(0.0)).0
        };
        let bodies = places.iter().map(add).collect();
        Self { world, bodies }
    }
}

impl Solver for Rapier {
    fn name(&self) -> &'static str {
        "rapier"
    }

    fn tick(&mut self, places: &mut [wallop::Vec2], goal: wallop::Vec2) {
        for (&body, &at) in self.bodies.iter().zip(&*places) {
            self.world.bodies[body].set_linvel(metres(toward(goal, at)) * 60.0, true);
        }
        self.world.step();
        for (&body, at) in self.bodies.iter().zip(places) {
            let center = self.world.bodies[body].translation() * TILE;
            *at = wallop::Vec2::new(center.x, center.y);
        }
    }
}
