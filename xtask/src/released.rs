//! Compiles the examples and the manual's snippets of the last release against today's library.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::build::{cargo, output, root};

const LAST_RELEASE: &str = "3c3a2cc";

pub(crate) fn check() -> Result<()> {
    let git = || {
        let mut git = Command::new("git");
        git.current_dir(root());
        git
    };
    let folder = root().join("target/released");
    let listed = ["ls-tree", "-r", "--name-only", LAST_RELEASE, "README.md", "docs", "examples"];
    let paths = output(git().args(listed))?;
    for path in paths.lines().filter(|path| !path.starts_with("docs/images")) {
        let shown = git().args(["show", &format!("{LAST_RELEASE}:{path}")]).output()?;
        ensure!(shown.status.success(), "git cannot show {path}");
        let mut bytes = shown.stdout;
        if path.ends_with(".md") {
            // A snippet may assert what has since been corrected, so it is only compiled.
            bytes = String::from_utf8(bytes)?.replace("```rust\n", "```rust,no_run\n").into();
        }
        let file = folder.join(path);
        fs::create_dir_all(file.parent().expect("it lies in the folder"))?;
        fs::write(file, bytes)?;
    }

    // Today's workspace, with the old examples as its one member.
    let mut manifest: toml::Table = fs::read_to_string(root().join("Cargo.toml"))?.parse()?;
    manifest.remove("profile");
    let workspace = &mut manifest["workspace"];
    for list in ["members", "default-members"] {
        workspace[list] = vec!["examples"].into();
    }
    for name in ["wallop", "wallop-import"] {
        workspace["dependencies"][name]["path"] = format!("../../crates/{name}").into();
    }
    fs::write(folder.join("Cargo.toml"), manifest.to_string())?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    for arguments in [["build", "--examples"], ["test", "--doc"]] {
        let status = cargo().args(arguments).current_dir(&folder).status()?;
        ensure!(status.success(), "a program written for {LAST_RELEASE} no longer compiles");
    }
    Ok(())
}
