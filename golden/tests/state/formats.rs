//! State saves in any format, and comes back the same.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wallop::{ActorSettings, Input, Platformer, PlatformerSettings, Units, Vec2, World};

use crate::played;
use crate::samples::samples;

/// What `JSON.stringify(JSON.parse(..))` does: every number is a float, written with no `.0`.
fn through_javascript(value: &mut Value) {
    match value {
        Value::Number(number) => {
            let float = number.as_f64().unwrap();
            let is_whole = float.fract() == 0.0 && float.abs() < 9e18;
            *value = if is_whole { json!(float as i64) } else { json!(float) };
        }
        Value::Array(items) => items.iter_mut().for_each(through_javascript),
        Value::Object(fields) => fields.values_mut().for_each(through_javascript),
        _ => {}
    }
}

/// A game's own file, since TOML must begin with a table.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct File<T> {
    saved: T,
}

fn assert_survives<T: Debug + PartialEq + Serialize + DeserializeOwned>(saved: T) {
    let file = File { saved };
    let check = |format: &str, back: File<T>| assert!(back == file, "{format}");
    check("JSON", serde_json::from_str(&serde_json::to_string(&file).unwrap()).unwrap());
    check("TOML", toml::from_str(&toml::to_string(&file).unwrap()).unwrap());
    check("RON", ron::from_str(&ron::to_string(&file).unwrap()).unwrap());
    check("YAML", serde_norway::from_str(&serde_norway::to_string(&file).unwrap()).unwrap());
    check("postcard", postcard::from_bytes(&postcard::to_allocvec(&file).unwrap()).unwrap());
    for bytes in [rmp_serde::to_vec(&file), rmp_serde::to_vec_named(&file)] {
        check("MessagePack", rmp_serde::from_slice(&bytes.unwrap()).unwrap());
    }
    // This also sorts the keys, which puts `version` after `state`.
    let mut value = serde_json::to_value(&file).unwrap();
    through_javascript(&mut value);
    value.sort_all_objects();
    check("JavaScript", serde_json::from_str(&value.to_string()).unwrap());
}

#[test]
fn extreme_values_survive_every_format() {
    assert_survives(samples().unwrap());
}

#[test]
fn a_game_in_play_survives_every_format() {
    for seed in 0..3 {
        let game = played(seed, 170);
        assert_survives((game.town.world, game.town.runners, game.fight.arena, game.barrage.shots));
    }
}

/// Settings have no version, so a mark in one field says that the fields of later versions follow.
#[test]
fn a_marked_value_is_read_by_its_version() {
    let mark = f32::from_bits(0xFF7A_110F);
    let marked = |version: u32| {
        let first = (mark, 0.5_f32, true, false, 0.0_f32, false);
        postcard::from_bytes::<(Input, u8)>(
            &postcard::to_allocvec(&(first, version, -1.0_f32, 77_u8)).unwrap(),
        )
    };
    assert_eq!(marked(1), Ok((Input::default().x(-1.0).y(0.5).jump(true), 77)));
    assert!(marked(900).is_err());
    assert_survives((Input::default().x(mark), ActorSettings::default().max_slope(mark), 77));
}

#[test]
fn settings_written_by_hand_get_their_defaults() {
    let read = |text| toml::from_str::<PlatformerSettings>(text).map_err(|it| it.to_string());
    let usual = PlatformerSettings::default();
    assert_eq!(read("jump_height = 40"), Ok(usual.clone().jump_height(40.0)));
    assert_eq!(read("min_jump_height = 9"), Ok(usual.clone().min_jump_height(Some(9.0))));
    assert_eq!(read("min_jump_height = 'none'"), Ok(usual.clone().min_jump_height(None)));
    assert_eq!(read("crouch_height = 'none'"), Ok(usual));
    assert!(read("jump_hieght = 40").unwrap_err().contains("unknown field `jump_hieght`"));
    assert!(read("min_jump_height = 'low'").is_err());
}

#[test]
fn a_state_that_is_edited_by_hand_opens_without_its_checksum() {
    let mut saved = toml::Table::try_from(samples().unwrap().1.legs).unwrap();
    saved["state"]["settings"]["jump_height"] = 40.into();
    let read = |saved: &toml::Table| toml::from_str::<Platformer>(&saved.to_string());
    assert!(read(&saved).unwrap_err().to_string().contains("checksum"));
    saved.remove("checksum");
    assert_eq!(read(&saved).unwrap().settings().jump_height, 40.0);

    let mut saved = serde_json::to_value(World::new()).unwrap();
    (saved["checksum"], saved["state"]["added"]) = (Value::Null, json!(5));
    assert_ne!(serde_json::from_value::<World>(saved).unwrap(), World::new());
}

#[test]
fn a_number_that_has_lost_digits_or_a_field_given_twice_is_refused() {
    let read = |text| serde_json::from_str::<Units>(text).ok();
    assert_eq!(read(r#"{"x":5e9,"y":"-7"}"#), Some(Units::new(5_000_000_000, -7)));
    for text in [r#"{"x":1e18,"y":0}"#, r#"{"x":0.5,"y":0}"#, r#"{"x":0,"x":1,"y":0}"#, "[1]"] {
        assert_eq!(read(text), None, "{text}");
    }
    assert_eq!(serde_json::from_str::<Vec2>(r#"{"x":1,"y":2,"z":3}"#).unwrap().y, 2.0);
}
