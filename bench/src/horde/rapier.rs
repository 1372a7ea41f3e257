//! Rapier's rigid bodies, in metres, with no friction or turning. Each is given its velocity each tick.

use rapier2d::prelude::*;

use super::{RADIUS, Solver, toward};
use crate::map::TILE;
use crate::pillars::{Pillars, metres};

pub(super) struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    pub(super) fn new(pillars: &Pillars, places: &[wallop::Vec2]) -> Self {
        let mut world = pillars.to_rapier();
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
