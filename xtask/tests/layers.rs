//! Holds each crate's top-level modules to their order, so that none forms a circle.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use only those on earlier lines.
const CRATES: [(&str, &str); 5] = [
    (
        "wallop",
        "error checksum kinds fast_paths manual
         groups
         math snapshot
         settings handles height spatial
         geometry
         query mover
         store
         step visibility
         world
         controllers crowd shots
         combat horde
         format reflect",
    ),
    (
        "wallop-import",
        "error geometry
         limits
         files
         document bitmap
         map
         finding cell_data
         rules tiled ldtk
         level sheet
         build
         project
         references
         loader",
    ),
    (
        "wallop-nav",
        "aabb
         saved
         side above
         solve",
    ),
    (
        "wallop-cli",
        "runtime
         games tools
         arcade
         commands",
    ),
    (
        "bevy_wallop",
        "shape frame opaque smoothing clock asset_files navigation
         tracked piece controller
         velocity
         body
         space
         messages query
         fighter overlaps placement shifts motion horde
         bullet clips chase
         track gizmos
         plugin
         level
         art ggrs",
    ),
];

/// What the order would allow, and the design does not.
const KEPT_APART: [(&str, &str); 3] =
    [("mover", "handles"), ("controllers", "spatial"), ("controllers", "mover")];

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

/// What is wrong with the paths in `code`, which is a file `depth` modules below the crate's root.
fn faults(order: &str, module: &str, depth: usize, code: &str) -> Vec<String> {
    let line_of =
        |name: &str| order.lines().position(|it| it.split_whitespace().any(|it| it == name));
    let Some(own) = line_of(module) else { return vec![format!("`{module}` is in no layer")] };
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut faults = Vec::new();
    for line in code.lines().map(|line| line.split("//").next().unwrap()) {
        if line.starts_with(&format!("use {}", "super::".repeat(depth))) {
            faults.push(format!("`{line}` goes through the root"));
        }
        for (at, _) in line.match_indices("crate::").filter(|(at, _)| !line[..*at].ends_with('$')) {
            let mut words =
                line[at + "crate::".len()..].split(|it: char| !it.is_alphanumeric() && it != '_');
            let used = words.next().unwrap();
            match line_of(used) {
                _ if used == module => {}
                None => faults.push(format!("`{}` goes through the root", line.trim())),
                Some(line) if line < own && !KEPT_APART.contains(&(module, used)) => {}
                Some(_) => faults.push(format!("`{module}` may not use `{used}`")),
            }
        }
    }
    faults
}

#[test]
fn each_module_uses_only_those_below_it() {
    let (mut found, mut files) = (Vec::new(), 0);
    for (name, order) in CRATES {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name).join("src");
        for file in files_under(&source) {
            let path = file.strip_prefix(&source).unwrap().with_extension("");
            let steps: Vec<_> =
                path.iter().map(|it| it.to_str().unwrap()).filter(|&it| it != "mod").collect();
            if matches!(steps[..], ["lib" | "main"]) || steps.iter().any(|it| it.ends_with("tests"))
            {
                continue;
            }
            let code = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
            let faults = faults(order, steps[0], steps.len(), &code);
            found.extend(faults.iter().map(|fault| format!("{name}/{}: {fault}", path.display())));
            files += 1;
        }
    }
    assert!(files > 300, "only {files} files were found");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_way_round_the_order_is_caught() {
    let count = |module, code| faults(CRATES[0].1, module, 1, code).len();
    assert_eq!(count("mover", "use crate::geometry::Shape; // crate::world"), 0);
    for code in
        ["use crate::world::World;", "use crate::query::Cast;", "use crate::handles::BodyId;"]
    {
        assert_eq!(count("mover", code), 1, "{code}");
    }
    for code in ["use crate::World;", "use crate::{Vec2, World};", "use super::World;"] {
        assert_eq!(count("mover", code), 1, "{code}");
    }
    assert_eq!(count("newcomer", ""), 1);
}
