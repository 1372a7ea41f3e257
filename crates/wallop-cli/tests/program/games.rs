//! The built-in games, and recording.

use std::fs::{self, File};
use std::path::Path;

use crate::{Run, TOUR, bot, wallop};

/// A GIF, played to its end.
struct Film {
    seconds: f32,
    /// Red, green and blue.
    last_picture: Vec<[u8; 3]>,
    width: usize,
}

impl Film {
    fn open(path: &Path) -> Self {
        let mut decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
        let width = usize::from(decoder.width());
        let last_picture = vec![[0; 3]; width * usize::from(decoder.height())];
        let mut film = Self { seconds: 0.0, last_picture, width };
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            film.seconds += f32::from(frame.delay) / 100.0;
            let (palette, _) = frame.palette.as_ref().unwrap().as_chunks();
            for (pixel, &index) in film.last_picture.iter_mut().zip(frame.buffer.iter()) {
                if Some(index) != frame.transparent {
                    *pixel = palette[usize::from(index)];
                }
            }
        }
        film
    }
}

#[test]
fn the_platformer_is_finished_and_recorded_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    fs::write(&path, "GIF89a, an older recording").unwrap();
    let run = bot("platformer", &["--record", path.to_str().unwrap()]).passed();
    assert_eq!(run.row("result"), "reached the goal of all 3 levels");

    let last_goal = run.stdout.lines().rfind(|line| line.contains("goal with")).unwrap();
    let played: f32 = last_goal.split(' ').next().unwrap().parse().unwrap();
    let film = Film::open(&path);
    assert!((played + 1.0..played + 4.0).contains(&film.seconds), "{} s", film.seconds);
    assert!(film.seconds < 60.0 && fs::metadata(&path).unwrap().len() < 3_000_000);
    let corner_of_the_ending_panel = film.last_picture[29 * film.width + 23];
    assert_eq!(corner_of_the_ending_panel, [0xff, 0xd8, 0x4a]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn the_ghost_escapes_with_one_finger_and_is_recorded_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    let run = bot("ghost", &["--record", path.to_str().unwrap()]).passed();
    assert_eq!(run.row("result"), "escaped from all 5 stages");
    assert_eq!((run.row("wisps"), run.figure("zaps")), ("15 of 15", 1), "the opening flick");
    let film = Film::open(&path);
    let moon = film.last_picture[28 * film.width + 252];
    assert_eq!(moon, [0xec, 0xc5, 0x77]);
}

#[test]
fn the_shooter_is_won_through_thousands_of_bullets() {
    let run = bot("shooter", &[]).passed();
    assert_eq!(run.row("result"), "destroyed the boss");
    assert!(run.figure("bullets") >= 2000 && run.figure("grazes") > 0, "{run:?}");
}

#[test]
fn the_brawler_is_won_with_a_throw_on_the_way() {
    let run = bot("brawler", &[]).passed();
    assert_eq!(run.row("result"), "knocked out the boss");
    assert!(run.stdout.contains("threw one robot at another"));
}

#[test]
fn each_shell_gets_its_completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            Run::of(wallop().args(["completions", shell])).passed().stdout.contains("save-replay")
        );
    }
}

#[test]
fn the_bot_on_a_map_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    bot(TOUR, &["--ticks", "120", "--record", path.to_str().unwrap()]).passed();
    assert_eq!(Film::open(&path).seconds.round(), 2.0);
}

#[test]
fn a_file_that_cannot_be_written_fails_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/run.gif"), folder.path().into()] {
        let run = bot("platformer", &["--record", path.to_str().unwrap()]);
        assert_eq!(run.failed_with("cannot record to").stdout, "");
    }
}

#[test]
fn a_run_that_never_begins_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old.gif", "new.gif"].map(|name| folder.path().join(name));
    fs::write(&old, "GIF89a, an older recording").unwrap();
    for path in [&old, &new] {
        bot("nowhere.tmx", &["--record", path.to_str().unwrap()]).failed_with("nowhere.tmx");
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "GIF89a, an older recording");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_older_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    fs::write(&path, "GIF89a, an older recording").unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 1; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_wallop"),
    ]);
    limited.args(["play", TOUR, "--headless", "--ticks", "9", "--record"]).arg(&path);
    Run::of(&mut limited).failed_with("cannot record to");
    assert_eq!(fs::read_to_string(path).unwrap(), "GIF89a, an older recording");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_with_a_games_name_is_reached_by_its_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(TOUR, folder.path().join("platformer")).unwrap();
    let play = |name| Run::of(wallop().current_dir(&folder).args(["play", name, "--headless"]));
    assert_eq!(play("./platformer").passed().row("map"), "./platformer");
    assert_eq!(play("platformer").passed().figure("deaths"), 0);
}

#[test]
fn a_misspelt_game_gets_a_suggestion() {
    bot("platfromer", &[]).failed_with("Did you mean `platformer`?");
    bot("chess", &[])
        .failed_with("`chess`. The games are: platformer, ghost, shooter, brawler, tour");
}

#[test]
fn flags_for_maps_are_bad_usage_with_a_game() {
    for flags in [&["--top"][..], &["--ticks", "5"], &["--seed", "5"]] {
        assert_eq!(bot("platformer", flags).code, Some(2));
    }
}
