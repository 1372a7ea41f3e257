//! `wallop play MAP`, and the program with no display.

use std::fs;
use std::process::Stdio;

use crate::{Run, TOUR, bot, wallop};

pub(crate) const ROOM: &[&str] = &[
    "############",
    "#..........#",
    "#..........#",
    "#.....##...#",
    "#..........#",
    "############",
];

fn bot_on_text(text: &str, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.tmx");
    fs::write(&map, text).unwrap();
    bot(map, options)
}

/// A map in which `#` is a solid tile.
pub(crate) fn tmx(rows: &[&str], tile: u32, spawn: Option<[i32; 2]>) -> String {
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let tile = format!(r#"tilewidth="{tile}" tileheight="{tile}""#);
    let cells: Vec<_> = rows.concat().chars().map(|it| if it == '#' { "1" } else { "0" }).collect();
    let spawn =
        spawn.map(|[x, y]| format!(r#"<object name="spawn" x="{x}" y="{y}"><point/></object>"#));
    format!(
        r#"<map orientation="orthogonal" {size} {tile}>
             <tileset firstgid="1" name="set" {tile} tilecount="1"/>
             <layer name="collision" {size}><data encoding="csv">{}</data></layer>
             <objectgroup name="things">{}</objectgroup>
           </map>"#,
        cells.join(","),
        spawn.unwrap_or_default(),
    )
}

#[cfg(target_os = "linux")]
mod without_a_display {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn every_game_plays_its_script() {
        for run in [Run::of(&mut wallop()), Run::of(wallop().env("DISPLAY", ""))] {
            let run = run.passed();
            assert!(run.stdout.starts_with("No display"), "{run:#?}");
            assert!(run.row("result").starts_with("reached the goal"), "{run:#?}");
            assert_eq!(run.figure("ticks"), 1800);
        }
    }

    #[test]
    fn a_display_that_is_no_x_server_counts_as_none() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        // Display N listens on port 6000 + N.
        let display = format!("127.0.0.1:{}", listener.local_addr().unwrap().port() - 6000);
        std::thread::spawn(move || listener.incoming().for_each(drop));
        let run = Run::of(wallop().env("DISPLAY", &display)).passed();
        assert!(run.row("No display").contains(&display), "{run:#?}");
    }

    #[test]
    fn play_points_to_headless() {
        for subject in [TOUR, "platformer"] {
            Run::of(wallop().args(["play", subject])).failed_with("--headless");
        }
    }
}

#[test]
fn the_bot_gets_about_in_both_views() {
    let side = bot(TOUR, &[]).passed();
    assert!(side.figure("landings") > 100 && side.figure("speed") > 0, "{side:#?}");
    for run in [side, bot(TOUR, &["--top"]).passed()] {
        assert!(run.figure("distance") > 15_000 && run.figure("visited") > 500, "{run:#?}");
    }
}

#[test]
fn the_seed_decides_the_run() {
    let story = |seed| {
        let run = bot(TOUR, &["--ticks", "2000", "--seed", seed]).passed();
        ["distance", "visited", "landings", "respawns"].map(|label| run.row(label).to_owned())
    };
    assert_eq!(story("7"), story("7"));
    assert_ne!(story("7"), story("8"));
}

#[test]
fn the_hero_scales_with_the_tiles() {
    for (tile, size) in [(8, "6 x 7 px"), (128, "96 x 112 px")] {
        let run = bot_on_text(&tmx(ROOM, tile, None), &["--ticks", "2000"]).passed();
        assert!(run.row("hero").starts_with(size), "{run:#?}");
        assert!(run.figure("distance") > 200 * u64::from(tile), "{run:#?}");
    }
}

#[test]
fn the_hero_starts_at_the_spawn_point_only_if_it_will_do() {
    let rows = ["........", "........", "###..###", "###..###", "###..###", "###..###"];
    for (spawn, expected) in [
        (Some([24, 20]), "(24, 20): the spawn point"),
        (Some([24, 35]), "(24, 31): the spawn point"),
        (Some([24, 72]), "(24, 32): a free floor, as the spawn point is buried or over a pit"),
        (Some([62, 20]), "(40, 32): a free floor, as the spawn point is buried or over a pit"),
        (None, "(40, 32): a free floor, as the map has no spawn point"),
    ] {
        let run = bot_on_text(&tmx(&rows, 16, spawn), &["--ticks", "1"]).passed();
        assert!(run.row("hero").ends_with(expected), "{run:#?}");
    }
}

#[test]
fn the_bot_respawns_when_it_falls_out() {
    let run = bot_on_text(&tmx(&[".....", ".....", "..#.."], 16, None), &[]).passed();
    assert!(run.figure("respawns") > 0 && run.figure("landings") > 0, "{run:#?}");
}

#[test]
fn a_map_with_no_floor_fails() {
    bot_on_text(&tmx(&["....", "...."], 16, Some([8, 8])), &[]).failed_with("no floor");
    for view in [&[][..], &["--top"]] {
        bot_on_text(&tmx(&["###"; 3], 16, None), view).failed_with("no floor");
    }
}

#[test]
fn a_broken_or_missing_file_fails_by_name() {
    bot_on_text(&tmx(ROOM, 16, None)[..200], &[]).failed_with("map.tmx");
    bot_on_text("", &[]).failed_with("map.tmx");
    bot("nowhere.tmx", &[]).failed_with("nowhere.tmx");
}

#[test]
fn extreme_maps_never_panic() {
    for tile in [0, 1, 100_000, 174_762, u32::MAX] {
        for view in [&["--ticks", "500"][..], &["--ticks", "500", "--top"]] {
            let run = bot_on_text(&tmx(ROOM, tile, Some([2_097_150, -2_097_150])), view);
            assert!(matches!(run.code, Some(0 | 1)), "{run:#?}");
        }
    }
}

#[test]
fn names_cannot_steer_the_terminal() {
    let named = tmx(ROOM, 16, None).replace("collision", "ground \u{9b}2J");
    for run in [bot_on_text(&named, &["--ticks", "1"]), bot("\u{1b}[2J.tmx", &[])] {
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("2J"), "{printed:?}");
        assert!(!printed.contains(|it: char| it.is_control() && it != '\n'), "{printed:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for args in [&["play", TOUR, "--headless", "--ticks", "10"][..], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(wallop().args(args).stdout(Stdio::from(writer))).passed();
    }
}

#[test]
fn help_has_examples_and_bad_usage_exits_with_2() {
    assert!(Run::of(wallop().args(["play", "--help"])).passed().stdout.contains("Examples:"));
    assert_eq!(bot(TOUR, &["--ticks", "0"]).code, Some(2));
    assert_eq!(Run::of(wallop().args(["play", TOUR, "--seed", "1"])).code, Some(2));
}
