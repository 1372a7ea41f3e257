//! Saving a replay and playing it.

use std::fs;

use crate::{Folder, Run, TOUR, bot, wallop};

const GAMES: [&str; 5] = ["platformer", "ghost", "shooter", "brawler", "tour"];

#[test]
fn each_game_replays_its_script() {
    let folder = Folder::with(&[]);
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
    }
}

/// Users keep replays, so a change to a game that fails this must be a new game.
#[test]
fn replays_of_version_1_still_match() {
    for game in GAMES {
        let path = format!("{}/tests/replays/{game}-v1.replay", env!("CARGO_MANIFEST_DIR"));
        Run::of(wallop().args(["replay", &path, "--headless"])).passed();
    }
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
    let with_line = |number: usize, new: &str| {
        let lines = (1..).zip(good.lines()).map(|(it, line)| if it == number { new } else { line });
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    let flawed: [(String, &str); 9] = [
        (String::new(), "it is no replay"),
        (good[..good.len() / 2].into(), "cut short"),
        (good[..good.len() - 1].into(), "cut short"),
        (good.clone() + "00000000\n", "damaged on line"),
        (good.replace(r#""version":1"#, r#""version":2"#), "version 2"),
        (good.replace("platformer", "chess"), "unknown game, `chess`"),
        (with_line(501, "00000000"), "at tick 500"),
        (with_line(501, "?"), "damaged on line 501"),
        (with_line(501, r#"00000000 {"touch":{"x":1e30}}"#), "damaged on line 501"),
    ];
    for (text, cause) in flawed {
        fs::write(folder.path("bad"), text).unwrap();
        folder.run("replay bad --headless").failed_with(cause);
    }
    folder.run("replay nowhere --headless").failed_with("cannot read nowhere");
    fs::write(folder.path("crlf"), good.replace('\n', "\r\n") + "\r\n").unwrap();
    folder.run("replay crlf --headless").passed();
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_older_file_whole() {
    let folder = Folder::with(&[("run", "an older replay")]);
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 1; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_wallop"),
    ]);
    limited.args(["play", "ghost", "--headless", "--save-replay"]).arg(folder.path("run"));
    Run::of(&mut limited).failed_with("cannot write");
    assert_eq!(fs::read_to_string(folder.path("run")).unwrap(), "an older replay");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_map_has_no_replays() {
    assert_eq!(bot(TOUR, &["--save-replay", "run"]).code, Some(2));
}
