//! Other people's files, from `../shared/corpus` beside the workspace.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::corpus_folder::corpus;
use crate::{Run, bot, wallop};

/// Each file that `listing` names, with what is expected of it and what `check` says.
fn reports(folder: &Path, listing: &str) -> Vec<(String, Value, Value)> {
    let expected: BTreeMap<String, Value> =
        serde_json::from_slice(&fs::read(folder.join(listing)).unwrap()).unwrap();
    let run = Run::of(wallop().current_dir(folder).args(["check", "--json"]).args(expected.keys()))
        .passed();
    assert_eq!(run.stdout.lines().count(), expected.len());
    let reports = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    expected.into_iter().zip(reports).map(|((name, want), got)| (name, want, got)).collect()
}

#[test]
fn every_map_agrees_with_other_readers_and_none_drowns_in_warnings() {
    let Some(folder) = corpus() else { return };
    let reports = reports(&folder, "expected.json");
    assert_eq!(reports.len(), 39);
    for (name, want, got) in reports {
        for (key, want) in want.as_object().unwrap().iter().filter(|it| it.0 != "checked_by") {
            assert_eq!(got[key], *want, "{key} of {name}");
        }
        let warnings = got["warnings"].as_array().unwrap();
        let places: usize = warnings.iter().map(|it| it["places"].as_array().unwrap().len()).sum();
        assert!(warnings.len() <= 3 && places <= 3, "{name}: {warnings:#?}");
    }
}

#[test]
fn every_sprite_agrees_with_other_readers() {
    let Some(folder) = corpus() else { return };
    let reports = reports(&folder, "expected_aseprite.json");
    assert_eq!(reports.len(), 9);
    for (name, want, got) in reports {
        assert_eq!((&got["frames"], &got["size"]), (&want["frames"], &want["size"]), "{name}");
    }
}

#[test]
fn a_sprites_candidate_can_be_taken_by_its_flag() {
    let Some(folder) = corpus() else { return };
    let check = |flags: &[&str]| {
        Run::of(
            wallop()
                .arg("check")
                .arg(folder.join("aseprite/sprites/slices-moving.aseprite"))
                .args(flags),
        )
    };
    let unmarked = check(&["--strict"]).failed_with("1 warning");
    let name = unmarked.row("candidate slice").split('"').nth(1).unwrap();
    assert!(check(&["--strict", "--hurt", name]).passed().row("takes").contains("hurt boxes"));
}

#[test]
fn the_bot_plays_every_platformer() {
    let Some(folder) = corpus() else { return };
    for map in include_str!("platformers.txt").lines() {
        let run = bot(folder.join(map), &["--ticks", "10000"]).passed();
        assert_eq!(run.figure("ticks"), 10_000);
        assert!(run.figure("landings") > 50 && run.figure("visited") > 100, "{run:#?}");
    }
}
