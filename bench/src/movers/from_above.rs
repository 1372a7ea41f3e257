//! Boxes that wander among round and slanted scenery.

use fastrand::Rng;
use wallop::{Body, Cell, Groups, Part, Rect, Shape, TileLayer, World};

use crate::wanderers::{Ours, Wanderers};

const SIDE: f32 = 2048.0;

fn circles(random: &mut Rng) -> World {
    let mut world = World::new();
    for _ in 0..1000 {
        let circle =
            Shape::circle([random.f32() * SIDE, random.f32() * SIDE], 8.0 + 16.0 * random.f32());
        world.add(Body::solid(circle.unwrap())).unwrap();
    }
    world
}

/// Every other row is half a hexagon to the right, and so in a layer of its own. A fifth are solid.
fn hexagons(random: &mut Rng) -> World {
    let mut world = World::new();
    let corners = [[16.0, 0.0], [32.0, 8.0], [32.0, 24.0], [16.0, 32.0], [0.0, 24.0], [0.0, 8.0]];
    for origin in [[0.0, 0.0], [16.0, 24.0]] {
        let mut layer = TileLayer::new(origin, [32.0, 48.0]).unwrap();
        let tile = layer.define([Part::solid().shape(Shape::polygon(corners).unwrap())]).unwrap();
        for index in (0..64 * 42).filter(|_| random.u8(..5) == 0) {
            layer.set(Cell::new(index % 64, index / 64), Some(tile)).unwrap();
        }
        world.add_layer(layer);
    }
    world
}

fn wanderers(scenery: fn(&mut Rng) -> World) -> Wanderers<Ours> {
    let mut random = Rng::with_seed(1);
    let mut world = scenery(&mut random);
    let walls = [
        [0.0, 0.0, SIDE, 1.0],
        [0.0, SIDE, SIDE, 1.0],
        [0.0, 0.0, 1.0, SIDE],
        [SIDE, 0.0, 1.0, SIDE],
    ];
    walls.into_iter().for_each(|wall| _ = world.add(Body::solid(wall)).unwrap());
    let places =
        std::iter::repeat_with(|| Rect::new(random.f32() * SIDE, random.f32() * SIDE, 12.0, 12.0));
    let free = places.filter(|&it| !world.overlaps(it, Groups::SOLID).unwrap());
    Ours::wanderers(world.clone(), free.take(500).map(Body::actor))
}

pub(super) fn all() -> [(&'static str, Wanderers<Ours>); 2] {
    [
        ("From above: 1,000 circles in 2,048 px square", wanderers(circles)),
        ("From above: a hexagonal map", wanderers(hexagons)),
    ]
}
