//! `wallop check`, and the flags that it shares with `render` and `play`.

use serde_json::{Value, json};

use crate::maps::{ROOM, tmx};
use crate::{CLIPS, Folder, Run, boxes, map_of, wallop};

const FLOOR: [f32; 4] = [0.0, 160.0, 100.0, 32.0];

fn report(text: &str, flags: &str) -> Value {
    let run = Folder::with(&[("file", text)]).run(&format!("check file --json{flags}")).passed();
    serde_json::from_str(&run.stdout).unwrap()
}

/// The kind of each warning, with the places.
fn warnings(text: &str, flags: &str) -> Value {
    let report = report(text, flags);
    let warnings = report["warnings"].as_array().unwrap().iter().map(|it| {
        let places = it["places"].as_array().unwrap().iter().map(|place| place["at"].clone());
        (it["kind"].as_str().unwrap().to_owned(), Value::from_iter(places))
    });
    Value::Object(warnings.collect())
}

#[test]
fn our_own_levels_are_clean() {
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");
    let files = ["hills.tmx", "mine.tmx", "keep.tmx"];
    Run::of(wallop().current_dir(levels).args(["check", "--strict"]).args(files)).passed();
}

#[test]
fn a_crack_is_narrow_and_open_to_the_air() {
    let beside = |x| boxes(&[FLOOR, [x, 160.0, 100.0, 32.0]], "");
    assert_eq!(warnings(&beside(100.5), ""), json!({"crack": [[100.25, 160.0]]}));
    assert_eq!(warnings(&beside(102.0), ""), json!({"crack": [[101.0, 160.0]]}));
    for meant in [99.0, 100.0, 108.0] {
        assert_eq!(warnings(&beside(meant), ""), json!({}));
    }
    let sealed = boxes(&[FLOOR, [101.0, 160.0, 99.0, 32.0], [0.0, 144.0, 200.0, 16.0]], "");
    assert_eq!(warnings(&sealed, ""), json!({}));
}

#[test]
fn a_ledge_is_just_over_the_step() {
    let raised = |by: f32| boxes(&[FLOOR, [100.0, 160.0 - by, 100.0, 32.0]], "");
    assert_eq!(warnings(&raised(1.5), ""), json!({"ledge": [[100.0, 158.5]]}));
    assert_eq!(warnings(&raised(-2.0), ""), json!({"ledge": [[100.0, 160.0]]}));
    assert_eq!(warnings(&raised(5.0), " --step 4"), json!({"ledge": [[100.0, 155.0]]}));
    for (by, flags) in [(1.0, ""), (8.0, ""), (1.5, " --step 2"), (1.5, " --top")] {
        assert_eq!(warnings(&raised(by), flags), json!({}));
    }
    let ramp = r#"<object x="50" y="160"><polygon points="0,0 20,-2 40,0"/></object>"#;
    assert_eq!(warnings(&boxes(&[FLOOR], ramp), ""), json!({}));
}

#[test]
fn whole_tiles_are_measured_against_objects() {
    let with = |object: &str| {
        let layer = format!(r#"<objectgroup name="solid">{object}</objectgroup></map>"#);
        tmx(&["......", "......", "##...."], 16, None).replace("</map>", &layer)
    };
    let low = with(r#"<object x="32" y="34" width="60" height="14"/>"#);
    assert_eq!(warnings(&low, ""), json!({"ledge": [[32.0, 32.0]]}));
}

#[test]
fn a_mistake_in_a_tileset_is_reported_once() {
    let map = map_of(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
             <object width="15.5" height="16"/><object x="3" y="3" width="0.001" height="0.001"/>
           </objectgroup></tile></tileset>
           <layer name="a" width="5" height="2"><data encoding="csv">0,0,0,0,0,1,1,1,1,1</data></layer>"#,
    );
    assert_eq!(warnings(&map, ""), json!({"no_size": [[8.0, 24.0]], "crack": [[15.75, 16.0]]}));
    assert_eq!(report(&map, "")["warnings"][1]["places"][0]["repeats"], 3);
}

#[test]
fn shapes_of_no_size_and_buried_spawn_points_have_their_places() {
    let thin = boxes(&[FLOOR, [30.0, 40.0, 0.0, 0.0], [60.0, 40.0, 0.0, 9.0]], "");
    assert_eq!(warnings(&thin, ""), json!({"no_size": [[30.0, 40.0], [60.0, 40.0]]}));
    assert_eq!(
        warnings(&tmx(ROOM, 16, Some([104, 56])), ""),
        json!({"buried_spawn": [[104.0, 56.0]]})
    );
    for on_a_face in [[104, 48], [104, 49], [96, 56], [104, 64]] {
        assert_eq!(warnings(&tmx(ROOM, 16, Some(on_a_face)), ""), json!({}));
    }
}

#[test]
fn a_candidates_flag_or_a_rules_file_mends_an_unmarked_map_in_every_command() {
    let map = tmx(ROOM, 16, None).replace("collision", "Rocks");
    let rules = "version = 1\nsolid = [\"Rocks\"]";
    let folder = Folder::with(&[("map.tmx", &map), ("rules.toml", rules)]);
    let unmarked = folder.run("check map.tmx").passed();
    assert!(unmarked.row("warning").starts_with("nothing is marked"));
    assert!(unmarked.row("candidate").ends_with("--solid Rocks or --plank Rocks"));
    folder.run("check map.tmx --strict").failed_with("1 warning");
    folder.run("play map.tmx --headless").failed_with("no floor");
    for flags in ["--solid Rocks", "--plank Rocks", "--rules rules.toml"] {
        folder.run(&format!("check map.tmx --strict {flags}")).passed();
        folder.run(&format!("play map.tmx --headless --ticks 9 {flags}")).passed();
        folder.run(&format!("render map.tmx -o out.svg {flags}")).passed();
        assert!(std::fs::read_to_string(folder.path("out.svg")).unwrap().contains("of \"Rocks\""));
    }
    folder.run("check map.tmx --rules nowhere.toml").failed_with("nowhere.toml");
    assert_eq!(folder.run("check map.tmx --solid Rocks --ignore Rocks").code, Some(2));
}

#[test]
fn a_guess_and_an_idle_flag_are_warnings() {
    let map = tmx(ROOM, 16, None).replace("collision", "Ground");
    assert_eq!(warnings(&map, ""), json!({"guess": []}));
    assert_eq!(warnings(&map, " --solid Ground"), json!({}));
    assert_eq!(warnings(&map, " --ignore Ground"), json!({"nothing_marked": []}));
    assert_eq!(warnings(&map, " --solid Grond"), json!({"guess": [], "unused_flag": []}));
    let folder = Folder::with(&[("a", &map), ("b", &tmx(ROOM, 16, None))]);
    folder.run("check a b --strict --solid Ground").passed();
}

#[test]
fn a_misspelt_rule_is_pointed_out() {
    let rule = |layer| format!("[[rule]]\nlayer = '{layer}'\nas = 'solid'\n");
    let rules = format!("version = 1\n{}{}", rule("collision"), rule("colision"));
    let folder =
        Folder::with(&[("map", &boxes(&[[0.0, 160.0, 64.0, 16.0]], "")), ("rules", &rules)]);
    let run = folder.run("check map --rules rules --strict").failed_with("1 warning");
    assert_eq!(run.row("warning"), "nothing is decided by the game's rule 2, of --rules");
}

#[test]
fn a_file_that_does_not_load_fails_and_the_others_are_still_checked() {
    let folder = Folder::with(&[("bad.tmx", "<map"), ("bad.toml", "[clips"), ("hero.toml", CLIPS)]);
    let run = folder.run("check bad.tmx absent bad.toml hero.toml --json").failed_with("bad.tmx");
    let reports: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(reports.iter().map(|it| it["error"].is_string())),
        [true, true, true, false]
    );
    assert_eq!(
        (&reports[3]["frames"], &reports[3]["findings"][0]["role"]),
        (&json!(2), &json!("attack"))
    );
    folder.run("play hero.toml --headless").failed_with("not a map");
}

#[test]
fn a_world_is_checked_whole_and_any_level_can_be_chosen() {
    let world = r#"{"type": "world", "maps": [{"fileName": "west.tmx", "x": 0, "y": 0},
                                              {"fileName": "east.tmx", "x": 1000, "y": 0}]}"#;
    let (west, east) = (tmx(ROOM, 16, None), tmx(ROOM, 16, Some([104, 56])));
    let folder = Folder::with(&[("all.world", world), ("west.tmx", &west), ("east.tmx", &east)]);
    let whole = folder.run("check all.world").passed();
    assert!(
        whole.row("takes").contains("68 tiles")
            && whole.row("  at").starts_with("(1104, 56) in \"east\"")
    );
    folder.run("check all.world --strict --level west").passed();
    let played = folder.run("play all.world --headless --ticks 9 --level east").passed();
    assert!(played.row("hero").contains("at (11"), "{played:#?}");
    for command in ["check", "play --headless", "render -o out.png"] {
        folder.run(&format!("{command} all.world --level north")).failed_with("\"east\"");
    }
}

#[test]
fn names_stay_text() {
    let name = "x\u{9b}2J\u{202e} $(it's)";
    let map = tmx(ROOM, 16, None).replace("collision", name);
    assert_eq!(report(&map, "")["tile_layers"][name], 34);
    let folder = Folder::with(&[("map", &map)]);
    for line in ["check map", "check map --json"] {
        assert!(!folder.run(line).passed().stdout.contains(['\u{9b}', '\u{202e}']));
    }
    assert!(folder.run("check map").row("candidate").ends_with(r" $(it'\''s)'"));
}
