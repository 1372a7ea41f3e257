//! Small things under a crusher, on a floor that is thinner than a rescue.

use wallop::{Body, Cell, Event, Loose, Mask, Part, Shape, TileLayer};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};
use crate::validated::World;

/// Its top is at 100, but for a chain, which may slope down from there.
fn add_floor(world: &mut World, dice: &mut Dice) {
    let thickness = dice.pick(&[1.0 / 256.0, 0.5, 1.0, 2.0]);
    let shape = match dice.index(4) {
        0 => Shape::chain([[-400.0, 100.0], [0.0, 100.0], [400.0, dice.pick(&[100.0, 104.0])]]),
        1 => Shape::rect([-400.0, 100.0, 800.0, thickness]),
        2 => Mask::from_fn(800, 1, |_, _| true).unwrap().at([-400.0, 100.0]).map(Shape::from),
        _ => {
            let mut layer = TileLayer::new([-400.0, 100.0], [16.0, 16.0]).unwrap();
            let tile = layer.define([Part::solid().shape([0.0, 0.0, 16.0, thickness])]).unwrap();
            layer.set_row(Cell::new(0, 0), &[Some(tile); 50]).unwrap();
            world.add_layer(layer);
            return;
        }
    };
    world.add(Body::solid(shape.unwrap())).unwrap();
}

#[test]
fn what_is_crushed_stays_above_the_floor_and_is_free_again_afterward() {
    for_seeds(300, 100, &["a crush", "stuck", "rescued"], |dice| {
        let mut world = World::new();
        add_floor(&mut world, dice);
        // It stops short of the floor, lands on it, or goes into it.
        let (gap, ticks) = (dice.pick(&[2.0, 0.25, 0.0, -0.5]), dice.pick(&[1, 4, 16, 32]));
        let crusher = world.add(Body::solid([-24.0, 52.0 - gap, 48.0, 32.0])).unwrap();
        let mut coins = [(); 4].map(|()| {
            let side = dice.pick(&[1.0, 3.0, 6.0]);
            let coin = Body::actor([dice.float(-28.0, 24.0), 100.0 - side, side, side]);
            (world.add(coin).unwrap(), Loose::default())
        });
        for tick in 0..4 * ticks + 60 {
            let way = [1.0, 0.0, -1.0, -1.0].get(tick / ticks).copied().unwrap_or(0.0);
            world.shift([(crusher, [0.0, way * 16.0 / ticks as f32])]).unwrap();
            for (coin, motion) in &mut coins {
                let before = world.bounds(*coin).unwrap();
                let moved = motion.update(&mut world, *coin).unwrap().moved;
                ensure!(moved.bounds.feet().y <= 100.5, "tick {tick}: {moved:?}");
                ensure!(tick < 4 * ticks || !moved.stuck, "tick {tick}: {moved:?}");
                saw("stuck", moved.stuck);
                saw("rescued", moved.bounds.feet().x != before.feet().x);
            }
            while let Some(event) = world.next_event() {
                saw("a crush", matches!(event, Event::Crush(_)));
            }
        }
        Ok(())
    });
}
