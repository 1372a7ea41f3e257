//! What `check` says of what it left out or could not read, and the flags that mend it.

use std::fs;

use crate::{Folder, Run, bot, map_of, wallop};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../wallop-import/files");

/// Words are parted by spaces.
fn check(line: &str) -> Run {
    Run::of(wallop().current_dir(FILES).arg("check").args(line.split(' ')))
}

fn candidates(run: &Run) -> Vec<&str> {
    run.stdout.lines().filter_map(|line| Some(line.strip_prefix("candidate")?.trim())).collect()
}

#[test]
fn what_is_left_out_is_listed_though_there_is_no_warning() {
    let run = check("second_int_grid.ldtk").passed();
    assert_eq!(run.row("result"), "no warnings");
    assert!(run.row("candidate").ends_with("left out: --solid Locks or --plank Locks"), "{run:#?}");
    assert!(
        check("second_int_grid.ldtk --strict --solid Locks")
            .passed()
            .stdout
            .contains("correction \"Locks\"")
    );
}

#[test]
fn the_tiles_in_use_are_listed_and_a_flag_takes_one() {
    let run = check("tile_ids_only.tmx").passed();
    let (_, flag) = candidates(&run).last().unwrap().split_once("such as ").unwrap();
    let taken = check(&format!("tile_ids_only.tmx {flag}")).passed();
    assert!(
        taken.row("takes").contains("taken as solid") && taken.stdout.contains("single tiles"),
        "{taken:#?}"
    );
}

#[test]
fn a_world_with_a_missing_map_is_reported_on_and_fails() {
    let run = check("world/one_map_missing.world").failed_with("cannot read");
    assert!(
        run.row("file").contains("1 map") && run.row("result").contains("did not load"),
        "{run:#?}"
    );
    assert!(check("world/one_map_missing.world --json").stdout.contains(r#""errors":["#));
}

#[test]
fn what_the_files_do_not_say_is_a_warning_with_a_flag() {
    check("missing_tileset.tmx").failed_with("--allow-missing-tilesets");
    let run = check("missing_tileset.tmx --allow-missing-tilesets").passed();
    assert!(run.row("takes").contains("4 tiles") && run.row("warning").contains("gone.tsx"));

    let folder = Folder::with(&[(
        "map",
        &fs::read_to_string(format!("{FILES}/enum_as_number/level.tmx")).unwrap(),
    )]);
    assert!(folder.run("check map").passed().row("  remedy").contains("--tiled-project"));
    fs::copy(format!("{FILES}/enum_as_number/game.tiled-project"), folder.path("types")).unwrap();
    folder.run("check map --strict --tiled-project types").passed();
}

#[test]
fn the_hero_is_sized_by_the_grid_that_collides() {
    bot(format!("{FILES}/fine_grid.ldtk"), &["--ticks", "9"]).passed();
}

#[test]
fn a_map_whose_ground_is_a_floor_is_played_from_above() {
    bot(format!("{FILES}/ground_is_floor.tmx"), &["--ticks", "9"]).passed();
}

#[test]
fn the_rules_file_does_what_the_flags_did() {
    let layer = |name| {
        format!(r#"<objectgroup name='{name}'><object width="16" height="16"/></objectgroup>"#)
    };
    let map = map_of(&["Rocks", r#"a"\é"#, "Ice", "collision"].map(layer).concat());
    let own = "version = 1 # mine\n[[rule]]\nlayer = 'Rocks'\nas = 'water'\n[[rule]]\nlayer = 'Ice'\nas = 'solid'";
    let folder = Folder::with(&[("map", &map), ("own.toml", own)]);
    let takes = |run: Run| {
        Vec::from_iter(
            run.passed().stdout.lines().filter(|it| it.contains("layer")).map(String::from),
        )
    };
    for flags in [
        "--plank Rocks",
        r#"--solid Rocks --plank a"\é --ignore collision"#,
        "--rules own.toml --solid Rocks",
    ] {
        let by_flags = takes(folder.run(&format!("check map {flags} --write-rules out.toml")));
        assert_eq!(takes(folder.run("check map --rules out.toml")), by_flags);
    }
    folder.run("check map --write-rules own.toml").failed_with("left as it is");
    folder
        .run("check map --rules out.toml --write-rules out.toml")
        .failed_with("also given as an input");
    assert_eq!(fs::read_to_string(folder.path("own.toml")).unwrap(), own);
}

#[test]
fn a_heap_of_shapes_does_not_hide_a_crack_elsewhere() {
    let heap = (0..5000).map(|it| [(it % 71) as f32 / 8.0, (it / 71) as f32 / 8.0, 32.0, 32.0]);
    let crack = [[100.0, 160.0, 64.0, 16.0], [164.5, 160.0, 64.0, 16.0]];
    let run = Folder::with(&[("map", &crate::boxes(&Vec::from_iter(heap.chain(crack)), ""))])
        .run("check map")
        .passed();
    assert!(run.stdout.contains("1 crack between") && run.stdout.contains("heaps"), "{run:#?}");
}
