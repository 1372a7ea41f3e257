//! Asking cargo to build, for this machine or another.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// `cargo build` for another target, by the compiler in `CROSS_RUSTC` if that is set.
pub(crate) fn cross_build(target: &str) -> Result<Command> {
    let rustc = env::var_os("CROSS_RUSTC").or(env::var_os("RUSTC")).unwrap_or("rustc".into());
    let folder =
        output(Command::new(&rustc).args(["--print", "target-libdir", "--target", target]))?;
    ensure!(
        Path::new(folder.trim_end()).is_dir(),
        "Rust's library for {target} is not installed: run `rustup target add {target}`"
    );
    let mut cargo = cargo();
    cargo.env("RUSTC", rustc).args(["build", "--target", target]);
    Ok(cargo)
}

/// Runs a `cargo build` of one program, and says where that was put.
pub(crate) fn program(build: &mut Command) -> Result<PathBuf> {
    let messages = output(build.args(["--locked", "--message-format=json-render-diagnostics"]))?;
    let path =
        |line| serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from);
    messages.lines().rev().find_map(path).context("cargo built no program")
}

/// What a command prints, if it succeeds. Its complaints go to the terminal.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run `{name}`: is it installed?"))?;
    ensure!(output.status.success(), "`{name}` failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
