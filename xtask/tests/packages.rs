//! Checks that no source file is left out of a package, as by an `exclude` that matches too much.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn each_package_has_all_its_sources() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")).unwrap() {
        let folder = entry.unwrap().path();
        let arguments = ["package", "--list", "--allow-dirty"];
        let listed = Command::new(env!("CARGO")).args(arguments).current_dir(&folder).output();
        let listed = listed.unwrap();
        assert!(listed.status.success(), "{}", String::from_utf8_lossy(&listed.stderr));
        let packed = String::from_utf8(listed.stdout).unwrap();
        let mut sources = files_under(folder.join("src"));
        sources.retain(|it| it.extension().is_some_and(|it| it == "rs"));
        assert!(!sources.is_empty());
        sources.retain(|it| !packed.lines().any(|line| folder.join(line) == *it));
        assert!(sources.is_empty(), "these are not packaged: {sources:?}");
    }
}
