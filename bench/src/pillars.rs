//! The movers' map as seen from above, with 500 round pillars.

use fastrand::Rng;
use rapier2d::prelude::*;
use wallop::{Body, Groups, Shape, Vec2, World};

use crate::map::{Ground, Map, TILE};

pub(crate) struct Pillars {
    pub(crate) map: Map,
    /// Centres and radii.
    circles: Vec<(Vec2, f32)>,
    pub(crate) world: World,
}

/// Rapier works in metres, one to a tile.
pub(crate) fn metres(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / TILE
}

impl Pillars {
    pub(crate) fn new(scale: usize) -> Self {
        let (map, mut random) = (Map::new(Ground::Stepped, scale), Rng::with_seed(4));
        let pillar = |_| (map.free_place(&mut random).into(), 8.0 + 16.0 * random.f32());
        let circles: Vec<(Vec2, f32)> = (0..500 * scale).map(pillar).collect();
        let mut world = map.to_world();
        for &(center, radius) in &circles {
            world.add(Body::solid(Shape::circle(center, radius).unwrap())).unwrap();
        }
        Self { map, circles, world }
    }

    pub(crate) fn is_free(&self, center: impl wallop::ToUnits, radius: f32) -> bool {
        !self.world.overlaps(Shape::circle(center, radius).unwrap(), Groups::SOLID).unwrap()
    }

    /// With no gravity and no friction.
    pub(crate) fn to_rapier(&self) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let boxes = self.map.merged_boxes().into_iter().map(|[x, y, w, h]| {
            let center = Vector::new(x + w / 2.0, y + h / 2.0);
            ColliderBuilder::cuboid(w / 2.0, h / 2.0).translation(center)
        });
        let pillars = self.circles.iter().map(|&(center, radius)| {
            ColliderBuilder::ball(radius / TILE).translation(metres(center))
        });
        for collider in boxes.chain(pillars) {
            world.insert_collider(collider.friction(0.0), None);
        }
        world
    }
}
