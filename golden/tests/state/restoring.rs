use allocation_counter::measure;
use wallop::{Body, Cell, Checksum, Mask, Part, Shape, TileLayer, World};
use wallop_golden::{Dice, Game};

use crate::played;

fn future(game: &mut Game) -> Vec<u64> {
    (0..25).map(|_| game.tick().map(|()| game.checksum()).unwrap()).collect()
}

#[test]
fn a_game_that_is_restored_at_any_tick_has_the_same_future() {
    // It comes from another world each time, and none of that may show.
    let mut buffer = played(1000, 40);
    for seed in 0..30 {
        let mut game = played(seed, Dice::new(seed).below(200) as u32);
        buffer.clone_from(&game);
        let json = serde_json::to_string(&game).unwrap();
        let bytes = postcard::to_allocvec(&game).unwrap();
        let (fresh, expected) = (game.clone(), future(&mut game));

        game.clone_from(&buffer);
        let ways = [
            ("clone_from", game),
            ("clone", fresh),
            ("JSON", serde_json::from_str(&json).unwrap()),
            ("postcard", postcard::from_bytes(&bytes).unwrap()),
        ];
        for (way, mut restored) in ways {
            assert_eq!(
                restored.town.world.mismatch(&buffer.town.world),
                None,
                "{way}, seed {seed}"
            );
            assert_eq!(
                restored.fight.arena.mismatch(&buffer.fight.arena),
                None,
                "{way}, seed {seed}"
            );
            assert_eq!(future(&mut restored), expected, "{way}, seed {seed}");
        }
    }
}

#[test]
fn saving_restoring_and_checksums_allocate_nothing_in_a_reused_buffer() {
    for seed in 0..3 {
        let mut states = vec![played(seed, 50)];
        for _ in 0..60 {
            states.push(states[states.len() - 1].clone());
            states.last_mut().unwrap().tick().unwrap();
        }
        let mut buffer = states[0].clone();
        let mut there_and_back = || {
            for state in states.iter().chain(states.iter().rev()) {
                buffer.clone_from(state);
                assert_eq!(buffer.checksum(), state.checksum());
            }
        };
        there_and_back();
        assert_eq!(measure(there_and_back).count_total, 0, "seed {seed}");
    }
}

#[test]
fn a_large_map_and_mask_are_shared_yet_edits_to_them_are_undone() {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let rock = Some(layer.define([Part::solid()]).unwrap());
    (0..1024).for_each(|row| layer.set_row(Cell::new(0, row), &[rock; 1024]).unwrap());
    let mut world = World::new();
    let layer = world.add_layer(layer);
    let dirt = Shape::mask(Mask::from_fn(2048, 2048, |_, _| true).unwrap());
    let dirt = world.add(Body::solid(dirt)).unwrap();

    let mut saved = None;
    let bytes = measure(|| saved = Some(world.clone())).bytes_total;
    assert!(bytes < 4096, "{bytes} bytes for a snapshot of over 2 MB");
    let (saved, cell) = (saved.unwrap(), Cell::new(500, 500));

    world.set_tile(layer, cell, None).unwrap();
    world.carve(dirt, [100.0, 100.0, 8.0, 8.0]).unwrap();
    assert_ne!(world.checksum(), saved.checksum());
    world.clone_from(&saved);
    assert_eq!(world.layer(layer).unwrap().tile(cell), rock);
    assert_eq!(world.mask(dirt).unwrap().count(), 2048 * 2048);
}
