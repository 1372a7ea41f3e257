//! Layers, their palettes, and trigger tiles.

use wallop::{Cell, Groups, LayerId, Move, Part, Rect, Role, Shape, Tile, TileLayer, World};

use crate::{corner, events, hero_at};

/// A world with one row of 16 px cells at y = 0, holding a tile of `parts` in `columns`.
fn row_of<const N: usize>(parts: [Part; N], columns: &[i32]) -> (World, LayerId, Tile) {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let tile = layer.define(parts).unwrap();
    columns.iter().for_each(|&column| layer.set(Cell::new(column, 0), Some(tile)).unwrap());
    let mut world = World::new();
    let layer = world.add_layer(layer);
    (world, layer, tile)
}

#[test]
fn a_pool_is_entered_and_left_once_and_coins_each_time() {
    for (part, wanted) in
        [(Part::trigger(), "+0 -0"), (Part::trigger().each_cell(), "+0 +0 -0 +0 -0 -0")]
    {
        for moves in [1, 25] {
            let (mut world, ..) = row_of([part.clone()], &[1, 2, 3]);
            let hero = world.add(hero_at(0.0, 0.0)).unwrap();
            (0..moves).for_each(|_| _ = world.move_by(hero, [100.0 / moves as f32, 0.0]).unwrap());
            assert_eq!(events(&mut world).join(" "), wanted);
        }
    }
}

#[test]
fn editing_and_switching_a_layer_gives_events_only_where_an_overlap_changes() {
    let (mut world, layer, water) = row_of([Part::trigger().tag(1)], &[0, 1]);
    let lava = world.define_tile(layer, [Part::trigger().tag(2)]).unwrap();
    world.add(hero_at(10.0, 0.0)).unwrap();
    assert_eq!(events(&mut world), ["+1"]);
    let edits: [(i32, _, &[&str]); 4] = [
        (0, None, &[]),
        (1, Some(lava), &["-1", "+2"]),
        (0, Some(water), &["+1"]),
        (9, Some(lava), &[]),
    ];
    for (column, tile, wanted) in edits {
        world.set_tile(layer, Cell::new(column, 0), tile).unwrap();
        assert_eq!(events(&mut world), wanted);
    }
    world.set_layer_enabled(layer, false).unwrap();
    assert_eq!(events(&mut world), ["-1", "-2"]);
    world.set_layer_enabled(layer, true).unwrap();
    world.remove_layer(layer).unwrap();
    assert_eq!(events(&mut world), ["+1", "+2", "-1", "-2"]);
}

#[test]
fn the_top_of_a_ladder_is_both_plank_and_trigger() {
    let (mut world, layer, _) = row_of([Part::trigger().tag(1), Part::plank().tag(2)], &[0]);
    let hero = world.add(hero_at(2.0, -30.0)).unwrap();
    let floor = world.move_by(hero, [0.0, 40.0]).unwrap().floor.unwrap().collider;
    assert_eq!(
        (floor.tile(), floor.part, floor.role, floor.tag),
        (Some((layer, Cell::new(0, 0))), 1, Role::Plank, 2)
    );
    assert!(events(&mut world).is_empty());
    world.move_by(hero, Move::by([0.0, 4.0]).dropping(true)).unwrap();
    assert_eq!(events(&mut world), ["+1"]);
}

#[test]
fn a_shape_that_overhangs_its_cell_is_met_where_it_lies() {
    let pole = Shape::capsule([8.0, 0.0], [8.0, -100.0], 2.0).unwrap();
    let (mut world, ..) = row_of([Part::solid().shape(pole)], &[5]);
    let hero = world.add(hero_at(0.0, -80.0)).unwrap();
    world.move_by(hero, [200.0, 0.0]).unwrap();
    assert_eq!(corner(&world, hero), [74.0, -80.0]);
    assert_eq!(world.ray([100.0, -90.0], [80.0, -90.0], Groups::SOLID).unwrap().unwrap().t, 0.5);
}

#[test]
fn cells_and_points_convert_at_any_offset_and_size() {
    let layer = TileLayer::new([10.0, -5.0], [24.0, 7.5]).unwrap();
    assert_eq!(layer.cell_at([10.0, -5.0]), Ok(Cell::new(0, 0)));
    assert_eq!(layer.cell_at([9.99, 10.0]), Ok(Cell::new(-1, 2)));
    assert_eq!(
        layer.cell_bounds(Cell::new(-1, 2)).unwrap().rect(),
        Rect::new(-14.0, 10.0, 24.0, 7.5)
    );
}

#[test]
fn layers_come_by_key_and_then_by_the_order_of_adding() {
    let mut world = World::new();
    let ids = [5, -1, 5].map(|key| {
        let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap().key(key);
        let rock = layer.define([Part::solid()]).unwrap();
        layer.set(Cell::new(0, 0), Some(rock)).unwrap();
        world.add_layer(layer)
    });
    let mut found = Vec::new();
    world.at_point([1.0, 1.0], Groups::SOLID, &mut found).unwrap();
    assert_eq!(
        found.iter().map(|it| it.tile().unwrap().0).collect::<Vec<_>>(),
        [ids[1], ids[0], ids[2]]
    );
}
