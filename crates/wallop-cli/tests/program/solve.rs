//! `wallop solve`, and the hero's file that it shares with `play`.

use std::fs;

use serde_json::{Value, json};
use wallop::{Anchor, Body, Input, Platformer, PlatformerSettings};

use crate::{Folder, Run, map_of, wallop};

/// A floor, a wall 64 px high with the goal on it, and `things`.
fn level(things: &str) -> String {
    map_of(&format!(
        r#"<objectgroup name="collision">
             <object id="1" y="176" width="320" height="16"/>
             <object id="2" x="200" y="112" width="120" height="64"/>
           </objectgroup>
           <objectgroup name="things">{things}</objectgroup>"#
    ))
}

const SPAWN: &str = r#"<object id="3" name="spawn" x="24" y="176"><point/></object>"#;
const GOAL: &str = r#"<object id="4" type="Exit" x="290" y="96" width="16" height="16"/>"#;
const SPRINGY: (&str, &str) = ("springy.toml", "size = [10, 14]\njump_height = 70\n");

fn folder(more: &str) -> Folder {
    Folder::with(&[("map.tmx", &level(&format!("{SPAWN}{GOAL}{more}"))), SPRINGY])
}

fn report(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"))
}

#[test]
fn the_inputs_of_a_route_play_to_the_goal_in_a_game() {
    let folder = folder("");
    let report = report(&folder.run("solve map.tmx --hero springy.toml --json").passed());
    let inputs: Vec<Input> = serde_json::from_value(report["inputs"].clone()).unwrap();
    assert_eq!((&report["verdict"], &report["ticks"]), (&json!("reached"), &json!(inputs.len())));

    let mut world = wallop_import::load(folder.path("map.tmx")).unwrap().to_world();
    let hero =
        world.add(Body::actor([0.0, 0.0, 10.0, 14.0]).at(Anchor::Feet, [24.0, 176.0])).unwrap();
    let mut legs = Platformer::new(PlatformerSettings::default().jump_height(70.0)).unwrap();
    inputs.into_iter().for_each(|input| _ = legs.update(&mut world, hero, input).unwrap());
    let feet = world.bounds(hero).unwrap().feet();
    assert!(feet.x > 285.0 && feet.y > 96.0, "{feet:?}");
}

#[test]
fn only_a_goal_that_is_reached_exits_with_0() {
    let run = folder("").run("solve map.tmx");
    assert!(run.code == Some(1) && run.row("verdict").starts_with("impossible"), "{run:#?}");
    folder("").run("solve map.tmx --to 150,170").passed();
    folder("").run("solve map.tmx --from 250,112").passed();

    let run = folder("").run("solve map.tmx --hero springy.toml --budget 50");
    assert!(run.code == Some(1) && run.row("verdict").starts_with("not_found"), "{run:#?}");
    assert!(run.row("budget").starts_with("ran out"));
}

#[test]
fn nothing_is_impossible_in_a_map_with_moving_parts() {
    let run = folder(r#"<object id="5" type="Elevator" x="160" y="170" width="32" height="6"/>"#)
        .run("solve map.tmx");
    assert!(run.code == Some(1) && run.row("verdict").starts_with("not_found"), "{run:#?}");
    assert_eq!(run.row("moving"), r#"not considered: object 5 "Elevator" of "things""#);
}

#[test]
fn pickups_out_of_reach_are_listed() {
    let coins = r#"<object id="5" type="coin" x="60" y="130" width="8" height="8"/>
                   <object id="6" type="coin" x="20" y="4" width="8" height="8"/>"#;
    let run = folder(coins).run("solve map.tmx --hero springy.toml").passed();
    assert_eq!(run.row("pickups"), "1 of 2 reached");
    assert_eq!(run.row("missed"), r#"object 6 "coin" of "things" at (24, 8): impossible"#);
}

#[test]
fn a_map_from_above_is_walked() {
    let run = folder("").run("solve map.tmx --top --from 24,170 --json").passed();
    // The way is 258 px, and the hero goes 2.4 px a tick.
    assert!((107..=116).contains(&report(&run)["ticks"].as_u64().unwrap()), "{run:#?}");
}

#[test]
fn the_picture_and_the_film_are_written_and_spare_the_inputs() {
    let folder = folder("");
    report(
        &folder.run("solve map.tmx --hero springy.toml -o a.png --record a.gif --json").passed(),
    );
    assert!(image::open(folder.path("a.png")).unwrap().width() > 1000);
    assert!(fs::read(folder.path("a.gif")).unwrap().starts_with(b"GIF89a"));
    for command in ["solve map.tmx", "play map.tmx --headless"] {
        folder
            .run(&format!("{command} --hero springy.toml --record springy.toml"))
            .failed_with("an input");
    }
    assert_eq!(fs::read_to_string(folder.path("springy.toml")).unwrap(), SPRINGY.1);
}

#[test]
fn bad_input_is_named() {
    let solve = |things: &str, flags: &str| {
        let files = [("map.tmx", &*level(things)), ("odd.toml", "time_to_apex = 0")];
        Folder::with(&files).run(&format!("solve map.tmx{flags}"))
    };
    let both = format!("{SPAWN}{GOAL}");
    solve(GOAL, "").failed_with("no start");
    solve(SPAWN, "").failed_with("no goal");
    solve(&both, " --to Boss")
        .failed_with(r#"no object has the name or class "Boss". There are "Exit""#);
    solve(&both, " --to 250,150").failed_with("the goal is inside a solid");
    solve(&both, " --from 250,160").failed_with("the start is inside a solid");
    solve(&both, " --hero odd.toml").failed_with("odd.toml: `time_to_apex` must");
    solve(&both, " --hero none.toml").failed_with("cannot read none.toml");
}

#[test]
fn play_takes_the_same_hero() {
    let run = folder("").run("play map.tmx --headless --ticks 200 --hero springy.toml").passed();
    assert!(run.row("hero").starts_with("10 x 14 px"));
    assert_eq!(folder("").run("play shooter --headless --hero springy.toml").code, Some(2));
}

#[test]
fn the_arcades_first_level_can_be_finished() {
    Run::of(wallop().arg("solve").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/hills.tmx")))
        .passed();
}
