//! Trigger tiles are one zone where their cells share a side.

use wallop::{Anchor, BodyId, Cell, LayerId, Part, Rect, Thing, Tile, TileLayer, World};

use crate::{events, hero_at};

/// Water in each `~`, in cells of 8 px, and a hero of 12 by 16 px whose events have been read.
fn marsh(rows: &[&str], [x, y]: [f32; 2]) -> (World, LayerId, Tile, BodyId) {
    let mut layer = TileLayer::new([0.0, 0.0], [8.0, 8.0]).unwrap();
    let water = layer.define([Part::trigger()]).unwrap();
    for (row, text) in (0..).zip(rows) {
        let tiles = Vec::from_iter(text.chars().map(|it| (it == '~').then_some(water)));
        layer.set_row(Cell::new(0, row), &tiles).unwrap();
    }
    let mut world = World::new();
    let (layer, hero) = (world.add_layer(layer), world.add(hero_at(x, y)).unwrap());
    events(&mut world);
    (world, layer, water, hero)
}

#[test]
fn pools_that_meet_at_a_corner_or_across_a_narrow_gap_are_two() {
    for (rows, wanted) in
        [(["~~..", "..~~"], "+0 +0 -0 -0"), (["~.~", ""], "+0 +0 -0 -0"), (["~.~", "~~~"], "+0 -0")]
    {
        for moves in [1, 50] {
            let (mut world, _, _, hero) = marsh(&rows, [-20.0, -4.0]);
            (0..moves).for_each(|_| _ = world.move_by(hero, [100.0 / moves as f32, 0.0]).unwrap());
            assert_eq!(events(&mut world).join(" "), wanted, "{rows:?}");
        }
    }
}

#[test]
fn a_river_that_is_cut_far_away_is_two_zones_until_it_is_mended() {
    let (bank, bend) = ("~".repeat(200), ".".repeat(199) + "~");
    let (mut world, layer, water, hero) = marsh(&[&bank, &bend, &bank], [0.0, 4.0]);
    let cross = |world: &mut World| {
        for y in [-10.0, 18.0, 4.0] {
            world.teleport(hero, Anchor::Corner, [0.0, y]).unwrap();
        }
        events(world).join(" ")
    };
    assert_eq!(cross(&mut world), "");
    assert!(world.take(Thing::Tile(layer, Cell::new(199, 1))));
    assert_eq!(events(&mut world), ["+0"]);
    assert_eq!(cross(&mut world), "-0 -0 +0 +0");
    world.set_tile(layer, Cell::new(100, 1), Some(water)).unwrap();
    assert_eq!(events(&mut world), ["-0"]);
    assert_eq!(cross(&mut world), "");
}

#[test]
fn cells_decide_for_parts_that_are_smaller_and_a_new_tile_may_reach_further() {
    let (mut world, layer, _, hero) = marsh(&["~...~"], [-10.0, 0.0]);
    let mut hop_with = |rect: Rect, columns: &[i32]| {
        let tile = world.define_tile(layer, [Part::trigger().shape(rect)]).unwrap();
        for &column in columns {
            world.set_tile(layer, Cell::new(column, 0), Some(tile)).unwrap();
        }
        for x in [38.0, -10.0] {
            world.teleport(hero, Anchor::Corner, [x, 0.0]).unwrap();
        }
        events(&mut world).len()
    };
    assert_eq!(hop_with(Rect::new(3.0, 3.0, 2.0, 2.0), &[1, 3]), 4);
    assert_eq!(hop_with(Rect::new(0.0, 0.0, 12.0, 8.0), &[1]), 4);
    assert_eq!(hop_with(Rect::new(0.0, 0.0, 20.0, 8.0), &[1]), 0);
}
