//! Saving a replay and playing it.

use std::fs;

use wallop::Checksum;

use crate::{Folder, Run, TOUR, bot};

const GAMES: [&str; 5] = ["platformer", "ghost", "shooter", "brawler", "tour"];

/// For each revision from 1: the sections of the changelog, and a checksum of the scripts' replays.
/// Rows are only ever added.
const REVISIONS: &[(usize, u64)] = &[(2, 0x8b82_dd3c_6334_ba4b)];

/// The tick at which a correction parts each game's replay of version 1, if one does.
const PARTINGS: [(&str, Option<usize>); 5] = [
    ("platformer", None),
    ("ghost", Some(1000)),
    ("shooter", Some(3532)),
    ("brawler", None),
    ("tour", None),
];

fn version_1(game: &str) -> String {
    fs::read_to_string(format!("{}/tests/replays/{game}-v1.replay", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn header(replay: &str) -> serde_json::Value {
    serde_json::from_str(replay.lines().next().unwrap()).unwrap()
}

fn with_line(text: &str, number: usize, new: &str) -> String {
    let lines = (1..).zip(text.lines()).map(|(it, line)| if it == number { new } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Plays a replay of an earlier release to its end, and gives the tick at which it parted.
fn parting(folder: &Folder, replay: &str, flags: &str) -> Option<usize> {
    fs::write(folder.path("old"), replay).unwrap();
    let (run, ticks) = (folder.run(&format!("replay old {flags}")), &header(replay)["ticks"]);
    let Some((_, rest)) = run.stderr.split_once(" at tick ") else {
        assert_eq!(run.passed().row("result"), format!("all {ticks} ticks match"));
        return None;
    };
    let tick = rest.split('.').next().unwrap().parse().unwrap();
    assert!(run.code == Some(0) && run.stderr.contains("earlier release"), "{run:#?}");
    assert_eq!(run.row("result"), format!("played {ticks} ticks, and parted at tick {tick}"));
    Some(tick)
}

#[test]
fn each_game_replays_its_script_and_other_results_are_another_revision() {
    let (folder, mut results) = (Folder::with(&[]), String::new());
    for game in GAMES {
        let ticks = folder
            .run(&format!("play {game} --headless --save-replay run"))
            .passed()
            .figure("replay");
        let replay = folder.run("replay run --headless").passed();
        assert_eq!(
            (replay.row("game"), replay.row("result")),
            (game, &*format!("all {ticks} ticks match"))
        );
        let text = fs::read_to_string(folder.path("run")).unwrap();
        assert_eq!(header(&text)["revision"], REVISIONS.len());
        results.extend(text.lines().skip(1));
    }
    // A correction may change what no script meets, so each release needs a revision too.
    let sections = include_str!("../../../../CHANGELOG.md").matches("\n## ").count();
    let now = (sections, results.checksum());
    assert!(
        REVISIONS.last() == Some(&now),
        "add ({sections}, {:#018x}) to REVISIONS, and raise REVISION in src/runtime/replay/mod.rs",
        now.1
    );
}

/// Users keep replays, so nothing but a correction of the library may part them.
#[test]
fn replays_of_version_1_play_to_their_ends() {
    let folder = Folder::with(&[]);
    assert_eq!(
        GAMES.map(|game| (game, parting(&folder, &version_1(game), "--headless"))),
        PARTINGS
    );
}

#[test]
fn an_earlier_replay_that_parts_is_recorded_to_its_end() {
    let folder = Folder::with(&[]);
    let lines = version_1("tour").replace(r#""ticks":1800"#, r#""ticks":90"#);
    let short = String::from_iter(lines.split_inclusive('\n').take(91));
    let other_input = with_line(&short, 2, r#"a69c5e2e {"right":true}"#);
    assert_eq!(parting(&folder, &other_input, "--headless --record run.gif"), Some(1));
    let film = gif::Decoder::new(fs::File::open(folder.path("run.gif")).unwrap()).unwrap();
    assert_eq!(film.into_iter().count(), 30);
}

#[test]
fn only_an_earlier_revision_may_part_and_none_may_be_damaged() {
    let folder = Folder::with(&[]);
    folder.run("play tour --headless --save-replay run").passed();
    let good = fs::read_to_string(folder.path("run")).unwrap();
    let of_revision = |revision: usize| {
        let mut header = header(&good);
        header["revision"] = revision.into();
        with_line(&good, 1, &header.to_string())
    };
    let replay = |text: &str| {
        fs::write(folder.path("run"), text).unwrap();
        folder.run("replay run --headless")
    };
    let [earlier, this, newer] = [0, 1, 2].map(|it| of_revision(REVISIONS.len() - 1 + it));
    let parted = |text| with_line(text, 501, "00000000");
    assert_eq!(parting(&folder, &parted(&earlier), "--headless"), Some(500));
    assert!(!replay(&parted(&this)).failed_with("at tick 500").stderr.contains("release"));
    replay(&parted(&newer)).failed_with("newer release, and parts from this one at tick 500");
    replay(&newer).passed();
    replay(&with_line(&newer, 901, r#"00000000 {"wink":true}"#))
        .failed_with("newer release, and this one cannot read line 901");
    replay(&with_line(&parted(&earlier), 901, "?")).failed_with("damaged on line 901");
    replay(&parted(&earlier)[..good.len() / 2]).failed_with("cut short");
}

#[test]
fn a_replay_is_recorded_as_the_run_was() {
    let folder = Folder::with(&[]);
    folder.run("play ghost --headless --save-replay run --record played.gif").passed();
    folder.run("replay run --headless --record replayed.gif").passed();
    let [played, replayed] =
        ["played.gif", "replayed.gif"].map(|it| fs::read(folder.path(it)).unwrap());
    assert!(played == replayed);
}

#[test]
fn each_flaw_is_named() {
    let folder = Folder::with(&[]);
    folder.run("play platformer --headless --save-replay run").passed();
    let good = fs::read_to_string(folder.path("run")).unwrap();
    let flawed: [(String, &str); 9] = [
        (String::new(), "it is no replay"),
        (good[..good.len() / 2].into(), "cut short"),
        (good[..good.len() - 1].into(), "cut short"),
        (good.clone() + "00000000\n", "damaged on line"),
        (good.replace(r#""version":1"#, r#""version":2"#), "version 2"),
        (good.replace("platformer", "chess"), "unknown game, `chess`"),
        (with_line(&good, 501, "00000000"), "at tick 500"),
        (with_line(&good, 501, "?"), "damaged on line 501"),
        (with_line(&good, 501, r#"00000000 {"touch":{"x":1e30}}"#), "damaged on line 501"),
    ];
    for (text, cause) in flawed {
        fs::write(folder.path("bad"), text).unwrap();
        folder.run("replay bad --headless").failed_with(cause);
    }
    folder.run("replay nowhere --headless").failed_with("cannot read nowhere");
    let as_an_editor_saves_it = format!("\u{feff}{}\r\n", good.replace('\n', " \r\n"));
    fs::write(folder.path("edited"), as_an_editor_saves_it).unwrap();
    folder.run("replay edited --headless").passed();
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_older_file_whole() {
    let older = version_1("tour");
    let folder = Folder::with(&[("run", &older)]);
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 1; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_wallop"),
    ]);
    limited.args(["play", "ghost", "--headless", "--save-replay"]).arg(folder.path("run"));
    Run::of(&mut limited).failed_with("File too large");
    assert_eq!(fs::read_to_string(folder.path("run")).unwrap(), older);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_map_has_no_replays() {
    assert_eq!(bot(TOUR, &["--save-replay", "run"]).code, Some(2));
}
