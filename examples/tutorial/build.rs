//! Follows `docs/tutorial.md` as a reader would, and writes out the project as it stands after each
//! step, for `test.rs` to compile and play.

use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../docs/tutorial.md";

fn main() {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let out = env::var_os("OUT_DIR").unwrap();
    let (out, mut main, mut game) = (Path::new(&out), String::new(), String::new());

    for (step, section) in page.split("\n## ").enumerate() {
        for block in section.split("```").skip(1).step_by(2) {
            let (language, code) = block.split_once('\n').unwrap();
            match (language, code.split_once('\n').unwrap()) {
                ("rust", ("// src/main.rs", code)) => main = code.into(),
                ("rust", ("// src/game.rs", code)) => game = code.into(),
                ("rust", ("// src/game.rs, at the end", code)) => game += code,
                ("diff", _) => code.split("@@\n").skip(1).for_each(|hunk| apply(hunk, &mut game)),
                ("xml", _) => fs::write(out.join("level.tmx"), code).unwrap(),
                ("toml", _) => {}
                _ => panic!("{PAGE} does not say where this goes:\n{code}"),
            }
        }
        let main = main.replace("mod game;", &format!("pub mod game {{\n{game}}}"));
        fs::write(out.join(format!("step{step}.rs")), main).unwrap();
    }
}

/// Replaces the hunk's lines of context, which must occur just once, with all its lines.
fn apply(hunk: &str, file: &mut String) {
    let [old, new] = [&[' '][..], &[' ', '+']].map(|marks| {
        hunk.split_inclusive('\n').filter_map(|line| line.strip_prefix(marks)).collect::<String>()
    });
    assert_eq!(file.matches(&old).count(), 1, "{PAGE} has a diff with no one place:\n{hunk}");
    *file = file.replace(&old, &new);
}
