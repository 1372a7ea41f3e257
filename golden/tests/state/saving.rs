use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wallop::{
    Arena, Checksum, Clips, Loose, Mask, Platformer, Shape, Shots, TileLayer, TouchControls, World,
};
use wallop_golden::{Dice, Game, Harbour, Siege};

use crate::played;
use crate::samples::{Bare, Versioned};

/// One of each type that is saved with a version.
type Everything =
    (World, Arena, Shots, Platformer, Loose, TouchControls, Clips, TileLayer, Shape, Mask);

/// These two files stand for what users have stored. They are never written again.
#[test]
fn files_of_version_1_open_whole() {
    let from_json: Everything = serde_json::from_str(include_str!("version1.json")).unwrap();
    let from_bytes: Everything = postcard::from_bytes(include_bytes!("version1.postcard")).unwrap();
    for everything in [from_json, from_bytes] {
        assert_eq!(everything.checksum(), 0x93f6_deda_f59a_d4b1);
        let (world, arena, .., mask) = everything;
        assert_eq!((world.bodies().count(), arena.fighters().count(), mask.count()), (25, 6, 2886));
    }
}

/// So do these, which hold settings, input and events too. Those are saved with no version.
#[test]
fn samples_of_version_1_open_whole() {
    let from_json = serde_json::from_str(include_str!("version1-samples.json")).unwrap();
    let from_bytes = postcard::from_bytes(include_bytes!("version1-samples.postcard")).unwrap();
    let both: [(Bare, Versioned); 2] = [from_json, from_bytes];
    assert_eq!(both[0], both[1]);
    let (bare, versioned) = &both[0];
    assert_eq!(
        (bare.checksum(), versioned.checksum()),
        (0xbe9b_207d_0974_99ba, 0x6b18_6349_1c57_e9d3)
    );
    assert_eq!((bare.actor.max_slope, bare.platformer.min_jump_height), (33.3, None));
}

#[test]
fn a_newer_version_and_a_changed_number_are_refused() {
    let saved = serde_json::to_value(played(0, 5).town.world).unwrap();
    for (pointer, cause) in [("/version", "of version 900"), ("/state/added", "checksum")] {
        let mut changed = saved.clone();
        *changed.pointer_mut(pointer).unwrap() = json!(900);
        let error = serde_json::from_value::<World>(changed).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_has_a_bit_flipped_is_refused_or_is_the_same_state() {
    let game = played(1, 150);
    let state = (game.town.world, game.fight.arena, game.barrage.shots);
    let (bytes, mut dice) = (postcard::to_allocvec(&state).unwrap(), Dice::new(1));
    let load = |bytes: &[u8]| postcard::from_bytes::<(World, Arena, Shots)>(bytes).ok();
    for _ in 0..1500 {
        let (mut damaged, place) = (bytes.clone(), dice.below(bytes.len()));
        assert!(load(&bytes[..place]).is_none(), "cut at {place}");
        damaged[place] ^= 1 << dice.below(8);
        assert!(load(&damaged).is_none_or(|it| it.checksum() == state.checksum()), "byte {place}");
    }
}

/// Takes out the checksums, and lists the values that the library wrote.
fn open_up(value: &mut Value, pointer: &str, found: &mut Vec<String>) {
    if pointer.contains("/state/") {
        found.push(pointer.into());
    }
    match value {
        Value::Array(items) => {
            // Long lists are cells and pixels, which would crowd out the rest.
            for (index, item) in items.iter_mut().enumerate().take(24) {
                open_up(item, &format!("{pointer}/{index}"), found);
            }
        }
        Value::Object(fields) => {
            fields.remove("checksum");
            for (name, field) in fields {
                open_up(field, &format!("{pointer}/{name}"), found);
            }
        }
        _ => {}
    }
}

fn spoil(value: &mut Value, dice: &mut Dice) {
    let extremes =
        [0, 1, -1, 255, 65_535, 1 << 29, (1 << 31) - 1, (1 << 32) - 1, i64::MAX, i64::MIN];
    *value = match value.take() {
        Value::Bool(it) => json!(!it),
        Value::Number(it) if it.is_f64() => json!(dice.pick(&[0.0, -1.0, 1e-30, 1e9, -3e38, 1e39])),
        Value::Number(it) if dice.below(3) == 0 => json!(it.as_i64().unwrap_or(0) ^ 1),
        Value::Number(_) => json!(dice.pick(&extremes)),
        Value::Array(mut items) if !items.is_empty() => {
            match dice.below(3) {
                0 => items.push(items[0].clone()),
                1 => items.reverse(),
                _ => items.truncate(dice.below(items.len())),
            }
            items.into()
        }
        _ => Value::Null,
    };
}

/// A checksum stops accidents. This is about what gets past it: a file that was edited.
#[test]
fn an_edited_file_is_refused_or_plays_on_without_a_panic() {
    assert_edits_are_safe((0..3).map(|seed| played(seed, 160)), Game::tick);
    let mut harbour = Harbour::new(0).unwrap();
    (0..160).for_each(|_| harbour.tick().unwrap());
    assert_edits_are_safe([harbour.clone(), harbour].into_iter(), Harbour::tick);
    let mut siege = Siege::new(0).unwrap();
    (0..160).for_each(|_| siege.tick().unwrap());
    assert_edits_are_safe([siege].into_iter(), Siege::tick);
}

fn assert_edits_are_safe<G: Serialize + DeserializeOwned>(
    games: impl Iterator<Item = G>,
    tick: fn(&mut G) -> Result<(), wallop::Error>,
) {
    let tries = 400 * std::env::var("WALLOP_SOAK").map_or(1, |times| times.parse().unwrap());
    let (mut refused, mut accepted, mut panics) = (0, 0, Vec::new());
    for (seed, game) in (0..).zip(games) {
        let (mut saved, mut pointers) = (serde_json::to_value(game).unwrap(), Vec::new());
        open_up(&mut saved, "", &mut pointers);
        let mut dice = Dice::new(seed);
        for _ in 0..tries {
            let (mut edited, pointer) = (saved.clone(), &pointers[dice.below(pointers.len())]);
            spoil(edited.pointer_mut(pointer).unwrap(), &mut dice);
            let edit = format!("{pointer} = {:.60}", edited.pointer(pointer).unwrap().to_string());
            let play = || match serde_json::from_value::<G>(edited) {
                // The game's own handles may have gone stale, which is an error and no panic.
                Ok(mut game) => accepted += u32::from((0..6).all(|_| tick(&mut game).is_ok())),
                Err(_) => refused += 1,
            };
            panics.extend(catch_unwind(AssertUnwindSafe(play)).err().map(|_| edit));
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(refused > 100 && accepted > 100, "{refused} refused, {accepted} accepted");
}
